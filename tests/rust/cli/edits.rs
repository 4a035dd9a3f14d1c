//! `--weld`, `--simplify` and `--lightmap-uv` on the generators' commands.

use super::fixtures::two_voxels;
use super::read::Triangles;
use super::shell::Shell;

const PIPE: &str = "pipe --from 0,0,0 --from-dir 1,0,0 --to 4,1,2 --to-dir 1,0,0";

#[test]
fn every_generator_takes_the_edits() {
    let shell = Shell::new();
    for command in [PIPE, "surface", "terrain", "voxels"] {
        let whole = shell.report(command)["triangles"].as_u64().unwrap();
        let report =
            shell.report(&format!("{command} --weld --simplify 0.5 --lightmap-uv -o a.glb"));
        let left = Triangles::of_glb(&shell.read("a.glb")).0.len() as u64;
        assert!(
            report["triangles"] == left && left.abs_diff(whole / 2) <= 2,
            "{command}: {left} of {whole}"
        );
        assert!(report["simplify_error"].is_f64() && report["atlas"]["fill"].as_f64() > Some(0.0));
        let file = gltf::Gltf::from_slice(&shell.read("a.glb")).unwrap();
        let mut primitives = file.meshes().flat_map(|mesh| mesh.primitives());
        assert!(primitives.all(|primitive| primitive.get(&gltf::Semantic::TexCoords(1)).is_some()));
    }
}

#[test]
fn each_flag_reaches_its_field() {
    let shell = Shell::new();
    let number = |line: &str, key: &str| shell.report(line)[key].as_f64().unwrap();
    assert_eq!(number("terrain --flat-shading --weld --crease-angle 180", "vertices"), 676.0);
    assert!(number("terrain --weld --weld-distance 3", "triangles") < 400.0);
    assert!((99.0..=100.0).contains(&number("terrain --simplify-triangles 100", "triangles")));
    assert!((0.05..=0.1).contains(&number("terrain --simplify-error 0.1", "simplify_error")));
    assert_eq!(number("terrain --simplify-error 0", "simplify_error"), 0.0);
    assert_eq!(number("surface 0 --cells 8,8 --simplify-error 0", "triangles"), 2.0);
    // A border of 32 edges takes 30 triangles, and two more for each vertex within it.
    assert!(
        (30.0..=34.0)
            .contains(&number("surface 0 --cells 8,8 --simplify 0 --lock-borders", "triangles"))
    );
    for (line, code) in [
        ("terrain --simplify 2", 1),
        ("terrain --lock-borders", 2),
        ("terrain --simplify-triangles 0", 2),
        ("terrain --lightmap-uv --show-atlas -o a.glb", 2),
        ("voxels a.vox --animated --weld", 2),
    ] {
        assert_eq!(shell.command(line).output().unwrap().status.code(), Some(code), "{line}");
    }
}

#[test]
fn a_vox_file_keeps_its_shape_and_palette() {
    let shell = Shell::new();
    shell.write("two.vox", two_voxels());
    let read = |flags: &str| {
        shell.run(&format!("voxels two.vox {flags} -o a.glb"));
        let (bytes, mut uvs) = (shell.read("a.glb"), Vec::new());
        let triangles = Triangles::of_glb(&bytes);
        uvs.extend(triangles.corners().iter().map(|corner| corner.uv.unwrap().map(f32::to_bits)));
        uvs.sort();
        uvs.dedup();
        (
            triangles.bounds(),
            triangles.volume().round(),
            uvs,
            gltf::Gltf::from_slice(&bytes).unwrap().textures().count(),
        )
    };
    assert_eq!(read("--weld --simplify-error 0.01 --lightmap-uv"), read(""));
}

#[test]
fn greedy_voxels_are_simplified_without_t_junctions() {
    let shell = Shell::new();
    shell.run("voxels --greedy --simplify 0.5 -o a.glb");
    shell.run("voxels --greedy --watertight --simplify 0.5 -o b.glb");
    assert_eq!(shell.read("a.glb"), shell.read("b.glb"));
}

#[test]
fn a_weld_that_leaves_nothing_says_so() {
    let report = Shell::new().report("terrain --weld --weld-distance 100");
    assert!(report["warnings"][0].as_str().unwrap().contains("nothing is left"), "{report}");
}
