//! `meshkiln ldraw --optimize`, with its levels and lightmaps.

use std::collections::BTreeSet;

use gltf::{Gltf, Semantic};

use super::read::{Picture, Triangles};
use super::shell::Shell;

fn count(report: &serde_json::Value, key: &str) -> usize {
    report[key].as_u64().unwrap() as usize
}

#[test]
fn the_report_tells_what_the_file_holds_and_what_it_came_from() {
    let shell = Shell::new();
    let (source, report) = (shell.report("ldraw"), shell.report("ldraw --optimize -o a.glb"));
    let bytes = shell.read("a.glb");
    assert_eq!(Triangles::of_glb(&bytes).0.len(), count(&report, "triangles"));
    assert!(count(&report, "triangles") < count(&source, "triangles") * 3 / 4);
    assert_eq!(report["source_triangles"], source["triangles"]);
    for key in ["parts", "parts_list", "authors", "bounds"] {
        assert_eq!(report[key], source[key]);
    }
    // The train is solid, transparent, pearl and rubber.
    let file = Gltf::from_slice(&bytes).unwrap();
    assert_eq!(file.meshes().flat_map(|mesh| mesh.primitives()).count(), 4);
    assert_eq!((count(&report, "draw_calls"), report["lod_error"].as_f64()), (4, Some(0.0)));

    let coarse = shell.report("ldraw --lod 2");
    assert!(count(&coarse, "triangles") < count(&report, "triangles"));
    assert!(coarse["lod_error"].as_f64().unwrap() > 0.0);
}

#[test]
fn an_obj_and_a_picture_have_the_colours_of_the_source() {
    let shell = Shell::new();
    let made = |flags: &str, name: &str| {
        let size = if name.ends_with(".png") { "--image-size 160,90" } else { "" };
        shell.run(&format!("ldraw --edge-lines {size} {flags} -o {name}"));
        shell.read(name)
    };
    let colors = |flags| {
        let triangles = Triangles::of_obj(&made(flags, "a.obj"));
        BTreeSet::from_iter(
            triangles.corners().iter().map(|it| it.color.unwrap().map(f32::to_bits)),
        )
    };
    assert_eq!(colors("--remove nothing"), colors(""));
    let [source, result] = ["", "--optimize"].map(|flags| Picture::of_png(&made(flags, "a.png")));
    let differs = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|c| a[c].abs_diff(b[c]) > 24);
    let changed = source.pixels.iter().zip(&result.pixels).filter(differs).count();
    assert!(changed < source.pixels.len() / 200, "{changed}");

    // A line finds its colour in the palette, as a face does.
    let file = Gltf::from_slice(&made("--remove nothing", "a.glb")).unwrap();
    let lines = file.meshes().flat_map(|mesh| mesh.primitives()).last().unwrap();
    assert!(
        lines.mode() == gltf::mesh::Mode::Lines && lines.get(&Semantic::TexCoords(0)).is_some()
    );
}

#[test]
fn a_wireframe_shows_what_is_hidden_too() {
    let shell = Shell::new();
    let tile = |y| format!("0 BFC CERTIFY\n4 15 0 {y} 0 9 {y} 0 9 {y} 9 0 {y} 9\n");
    shell.write("a.ldr", tile(0));
    shell.write("b.ldr", tile(0) + "3 15 1 1 4 8 1 4 8 1 5\n");
    let light = |line: &str| {
        shell.run(&format!("ldraw {line} --view 0,90 --image-size 64,64 -o a.png"));
        let pixels = Picture::of_png(&shell.read("a.png")).pixels;
        pixels.as_flattened().iter().map(|&byte| u32::from(byte)).sum::<u32>()
    };
    assert_eq!(light("b.ldr"), light("a.ldr"));
    assert!(light("b.ldr --wireframe") < light("a.ldr --wireframe"));
}

#[test]
fn separate_submodels_and_cells_are_nodes() {
    let shell = Shell::new();
    shell.run("ldraw --remove nothing --separate wagon --separate cab --split-size 0.1 -o a.glb");
    let file = Gltf::from_slice(&shell.read("a.glb")).unwrap();
    let names: Vec<_> = file.nodes().skip(1).map(|node| node.name().unwrap()).collect();
    assert_eq!(names, ["cell 0,0,0", "cell 1,0,0", "cab.ldr", "wagon.ldr"]);
}

#[test]
fn a_lightmap_alone_makes_one_mesh_and_keeps_every_triangle() {
    let shell = Shell::new();
    let report = shell.report("ldraw --lightmap-uv --lightmap-resolution 2048 -o a.glb");
    assert_eq!(report["triangles"], report["source_triangles"]);
    let file = Gltf::from_slice(&shell.read("a.glb")).unwrap();
    assert_eq!((file.meshes().len(), count(&report["atlas"], "resolution")), (1, 2048));
    let mut fill = 0.0;
    for primitive in file.meshes().flat_map(|mesh| mesh.primitives()) {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let uvs = Vec::from_iter(reader.read_tex_coords(1).unwrap().into_f32());
        let indices = Vec::from_iter(reader.read_indices().unwrap().into_u32());
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] =
                triangle.map(|it| meshkiln::glam::Vec2::from(uvs[it as usize]).as_dvec2());
            fill += (b - a).perp_dot(c - a).abs() / 2.0;
        }
    }
    assert!((fill - report["atlas"]["fill"].as_f64().unwrap()).abs() < 1e-3, "{fill}");
}

#[test]
fn a_bad_flag_is_named_and_no_file_is_written() {
    let shell = Shell::new();
    for (flags, words) in [
        ("--lod 5", "lod is 5"),
        ("--lod -1", "lod is -1"),
        ("--split-size -1", "--split-size is -1"),
        ("--separate wagin", "\"wagon.ldr\""),
        ("--lightmap-padding 3", "--lightmap-uv"),
        ("--lightmap-uv --lightmap-resolution 3", "resolution is 3"),
    ] {
        let output = shell.command(&format!("ldraw {flags} -o a.glb")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && message.contains(words),
            "{message}"
        );
        assert_eq!(shell.list(""), [""; 0]);
    }
}
