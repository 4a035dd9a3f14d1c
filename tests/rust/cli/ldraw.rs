//! `meshkiln ldraw`: its flags, and the credits, lines and textures in what it writes.

use gltf::mesh::Mode;
use gltf::texture::WrappingMode;
use gltf::{Glb, Gltf};
use serde_json::{Value, json};

use super::fixtures::cubes;
use super::pictures::{hue, picture};
use super::read::Triangles;
use super::shell::{Shell, assert_near, bounds_of};

const TURN: &str = "1 0 0 0 1 0 0 0 1";
const TRIANGLE: &str = "3 16 0 0 0 1 0 0 0 1 0\n";

fn triangles(count: usize) -> String {
    format!("0 BFC CERTIFY CCW\n{}", TRIANGLE.repeat(count))
}

fn json_of_glb(shell: &Shell, line: &str) -> Value {
    shell.run(&format!("{line} -o a.glb"));
    serde_json::from_slice(&Glb::from_slice(&shell.read("a.glb")).unwrap().json).unwrap()
}

#[test]
fn a_glb_and_the_report_have_the_authors_and_the_parts_list() {
    let shell = Shell::new();
    let part = |name, title, author| {
        let header = format!("0 FILE {name}\n0 {title}\n0 Author: {author}\n");
        format!("{header}0 !LDRAW_ORG Unofficial_Part\n{}", triangles(1))
    };
    let main = format!(
        "0 FILE main.ldr\n0 A \"wall\"\n0 Author: The builder\n\
         0 !COLOUR Mine CODE 600 VALUE #FF0000 EDGE #000000\n\
         1 600 0 0 0 {TURN} a.dat\n0 STEP\n1 600 2 0 0 {TURN} b.dat\n\
         0 STEP\n1 600 4 0 0 {TURN} a.dat\n"
    );
    let parts = [part("a.dat", "Tile", "A moulder"), part("b.dat", "Plate", "A moulder")];
    shell.write("a.mpd", main + &parts.concat());

    let (file, report) = (json_of_glb(&shell, "ldraw a.mpd"), shell.report("ldraw a.mpd"));
    assert_eq!(file["asset"]["copyright"], "The builder, A moulder");
    for credits in [&file["scenes"][0]["extras"], &report] {
        assert_eq!(credits["authors"], json!(["The builder", "A moulder"]));
        let expected = json!([
            {"part": "a.dat", "title": "Tile", "color_code": 600, "color_name": "Mine", "count": 2},
            {"part": "b.dat", "title": "Plate", "color_code": 600, "color_name": "Mine", "count": 1},
        ]);
        assert_eq!(credits["parts_list"], expected);
    }
    let extras = file["nodes"].as_array().unwrap().iter().map(|node| node["extras"].clone());
    let expected = json!([
        {"step": 0, "title": "A \"wall\"", "author": "The builder"},
        {"step": 0, "title": "Tile", "author": "A moulder"},
        {"step": 1, "title": "Plate", "author": "A moulder"},
        {"step": 2, "title": "Tile", "author": "A moulder"},
    ]);
    assert_eq!(Value::from_iter(extras), expected);

    let terrain = json_of_glb(&shell, "terrain");
    assert!(terrain["asset"]["copyright"].is_null() && terrain["scenes"][0]["extras"].is_null());
}

#[test]
fn a_glb_names_each_finish() {
    let shell = Shell::new();
    let placed = [600, 603, 604, 605].map(|color| format!("{color} 0 0 0 {TURN}"));
    let speckled = "0 !COLOUR Specks CODE 605 VALUE #000000 EDGE #000000 \
                    MATERIAL SPECKLE VALUE #102030 FRACTION 0.25 MINSIZE 1 MAXSIZE 3\n1 600";
    let model = cubes(&placed.each_ref().map(String::as_str));
    shell.write("a.mpd", model.replacen("1 600", speckled, 1));
    let file = json_of_glb(&shell, "ldraw a.mpd");
    let extras = file["materials"].as_array().unwrap().iter().map(|it| it["extras"].clone());
    let expected = json!([
        {"finish": "solid"},
        {"finish": "transparent"},
        {"finish": "chrome"},
        {"finish": "speckle", "speck_color": [16, 32, 48, 255], "speck_share": 0.25},
    ]);
    assert_eq!(Value::from_iter(extras), expected);
    assert!(file["extensionsRequired"].is_null());
}

#[test]
fn each_finish_has_its_extensions_whether_or_not_it_is_optimised() {
    let shell = Shell::new();
    shell.write("a.mpd", include_bytes!("../../gltf/finishes.mpd"));
    let expected = [
        ("solid", "ior"),
        ("transparent", "ior transmission volume"),
        ("chrome", ""),
        ("metal", "clearcoat"),
        ("pearl", "clearcoat ior iridescence"),
        ("rubber", "sheen specular"),
        ("glitter", "clearcoat ior iridescence transmission volume"),
        ("speckle", "clearcoat ior sheen"),
        ("glow", "emissive_strength ior transmission volume"),
    ];
    for flags in ["", "--optimize"] {
        let file = json_of_glb(&shell, &format!("ldraw a.mpd --scale 0.5 {flags}"));
        let of = |finish: &str| {
            let mut materials = file["materials"].as_array().unwrap().iter();
            &materials.find(|it| it["extras"]["finish"] == finish).unwrap()["extensions"]
        };
        for (finish, names) in expected {
            let found = of(finish).as_object().into_iter().flat_map(|all| all.keys());
            let found = Vec::from_iter(found.map(|name| &name["KHR_materials_".len()..]));
            assert_eq!(found.join(" "), names, "{finish} {flags}");
        }
        assert_eq!(of("transparent")["KHR_materials_volume"]["thicknessFactor"], 2.0);
        assert_eq!(of("glitter")["KHR_materials_iridescence"]["iridescenceFactor"], 0.5);
        let specks = of("speckle")["KHR_materials_sheen"]["sheenColorFactor"].clone();
        assert_eq!(serde_json::from_value::<[f32; 3]>(specks).unwrap(), [0.4, 0.0, 0.0]);
        assert_eq!(file["extensionsUsed"].as_array().unwrap().len(), 8);
        assert!(file["extensionsRequired"].is_null());
    }
}

#[test]
fn baked_occlusion_darkens_a_glb_where_parts_face_each_other() {
    let shell = Shell::new();
    shell.write("a.mpd", cubes(&[&format!("600 0 0 0 {TURN}"), &format!("600 2.2 0 0 {TURN}")]));
    let light = |flags: &str| {
        shell.run(&format!("ldraw a.mpd {flags} -o a.glb"));
        let triangles = Triangles::of_glb(&shell.read("a.glb"));
        let colors = triangles.corners().iter().filter_map(|corner| corner.color);
        colors.map(|color| color[0]).reduce(f32::min)
    };
    assert_eq!((light(""), light("--bake")), (None, Some(1.0)));
    assert!(light("--bake --remove nothing").unwrap() < 0.3);
}

/// A red cube with green edge lines: one across the middle of its front, and one down its back.
fn lined_cube() -> Shell {
    let shell = Shell::new();
    let cube = cubes(&[&format!("600 0 0 0 {TURN}")]).replacen("EDGE #000000", "EDGE #00FF00", 1);
    shell.write("a.mpd", cube + "2 24 -1 0 -1 1 0 -1\n2 24 0 -1 1 0 1 1\n");
    shell
}

#[test]
fn edge_lines_are_lines_in_a_glb_and_an_obj() {
    const ENDS: [[f32; 3]; 4] =
        [[1.0, 0.0, -1.0], [-1.0, 0.0, -1.0], [0.0, 1.0, 1.0], [0.0, -1.0, 1.0]];
    let shell = lined_cube();
    shell.run("ldraw a.mpd --scale 1 --edge-lines -o a.glb");
    let file = Gltf::from_slice(&shell.read("a.glb")).unwrap();
    let primitives = Vec::from_iter(file.meshes().flat_map(|mesh| mesh.primitives()));
    let [faces, lines] = &primitives[..] else { panic!("{primitives:?}") };
    assert_eq!((faces.mode(), lines.mode()), (Mode::Triangles, Mode::Lines));
    assert_eq!(lines.material().pbr_metallic_roughness().base_color_factor(), [0.0, 1.0, 0.0, 1.0]);
    let reader = lines.reader(|_| file.blob.as_deref());
    assert!(reader.read_normals().is_none(), "a viewer would light them");
    let positions = Vec::from_iter(reader.read_positions().unwrap());
    let indices = reader.read_indices().unwrap().into_u32();
    assert_eq!(Vec::from_iter(indices.map(|index| positions[index as usize])), ENDS);

    shell.run("ldraw a.mpd --scale 1 --edge-lines -o a.obj");
    let text = String::from_utf8(shell.read("a.obj")).unwrap();
    let numbers_after = |keyword| -> Vec<Vec<f32>> {
        let rests = text.lines().filter_map(|line| line.strip_prefix::<&str>(keyword));
        rests.map(|rest| rest.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
    };
    let (positions, ends) = (numbers_after("v "), numbers_after("l ").concat());
    assert_eq!(Vec::from_iter(ends.iter().map(|&end| &positions[end as usize - 1][..3])), ENDS);
    assert_eq!(Triangles::of_obj(text.as_bytes()).0.len(), 12);

    let plain = json_of_glb(&shell, "ldraw a.mpd");
    assert_eq!(plain["meshes"][0]["primitives"].as_array().unwrap().len(), 1);
}

#[test]
fn a_picture_has_the_edge_lines_that_nothing_hides() {
    let shell = lined_cube();
    // Whether a line crosses the upper left quarter's lower side, and its right side.
    let crossings = |flags| {
        let picture = picture(&shell, &format!("ldraw a.mpd {flags}"));
        let is_green = |x, y| picture.at(x, y)[1] > 128;
        let middle = [0.495, 0.505];
        [middle.iter().any(|&y| is_green(0.3, y)), middle.iter().any(|&x| is_green(x, 0.3))]
    };
    assert_eq!(crossings("--view 0,0"), [false, false]);
    assert_eq!(crossings("--view 0,0 --edge-lines"), [true, false]);
    assert_eq!(crossings("--view 180,0 --edge-lines"), [false, true]);
}

/// A red square that faces -Z, with an image on its middle: green at the top left, blue at the top
/// right and clear below. The square is three times as wide and high as the image.
fn printed_tile() -> Shell {
    let shell = Shell::new();
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 2, 2);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = [[0, 255, 0, 255], [0, 0, 255, 255], [0; 4], [0; 4]];
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    shell.write("lib/parts/textures/print.png", image);
    let square = "4 16 -3 -3 0 -3 3 0 3 3 0 3 -3 0";
    shell.write(
        "lib/parts/tile.dat",
        format!(
            "0 BFC CERTIFY CCW\n0 !TEXMAP START PLANAR -1 -1 0 1 -1 0 -1 1 0 print.png\n\
             0 !: {square}\n0 !TEXMAP FALLBACK\n{square}\n{TRIANGLE}0 !TEXMAP END\n"
        ),
    );
    shell.write("a.ldr", format!("1 0x2FF0000 0 0 0 {TURN} tile.dat\n"));
    shell
}

#[test]
fn a_print_is_drawn_upright_unmirrored_and_once() {
    let picture = picture(&printed_tile(), "ldraw a.ldr --library lib --view 0,0");
    // The middles of a grid of six by six, each cell the size of one of the image's pixels.
    let middles = || (0..6u8).map(|nth| 0.04 + 0.92 * (f32::from(nth) + 0.5) / 6.0);
    let row = |y| String::from_iter(middles().map(|x| hue(picture.at(x, y)).unwrap_or('?')));
    let expected = ["rrrrrr", "rrrrrr", "rrgbrr", "rrrrrr", "rrrrrr", "rrrrrr"];
    assert_eq!(Vec::from_iter(middles().map(row)), expected);
}

#[test]
fn a_glb_clamps_a_print_and_no_textures_draws_its_fallback() {
    let shell = printed_tile();
    assert_eq!(shell.report("ldraw a.ldr --library lib -o a.glb")["triangles"], 2);
    let file = Gltf::from_slice(&shell.read("a.glb")).unwrap();
    let sampler = file.textures().next().unwrap().sampler();
    assert_eq!([sampler.wrap_s(), sampler.wrap_t()], [WrappingMode::ClampToEdge; 2]);

    assert_eq!(shell.report("ldraw a.ldr --library lib --no-textures -o a.glb")["triangles"], 3);
    assert_eq!(Gltf::from_slice(&shell.read("a.glb")).unwrap().textures().len(), 0);
}

#[test]
fn a_pack_needs_no_library() {
    let shell = printed_tile();
    shell.run("ldraw a.ldr --library lib --pack packed.zip -o whole.glb");
    std::fs::remove_dir_all(shell.path("lib")).unwrap();
    std::fs::remove_file(shell.path("a.ldr")).unwrap();
    assert_eq!(shell.report("ldraw packed.zip -o packed.glb")["missing"], json!([]));
    let [whole, packed] = ["whole.glb", "packed.glb"].map(|name| {
        let file = Gltf::from_slice(&shell.read(name)).unwrap();
        assert_eq!(file.textures().len(), 1);
        file.blob
    });
    assert_eq!(whole, packed);
}

#[test]
fn a_gap_shrinks_a_part() {
    let shell = Shell::new();
    shell.write("a.mpd", cubes(&[&format!("600 0 0 0 {TURN}")]));
    let report = shell.report("ldraw a.mpd --scale 1 --gap 0.5");
    assert_near(bounds_of(&report), [-0.75; 3], [0.75; 3], 1e-6);
}

#[test]
fn resolution_and_logos_pick_the_primitives() {
    let shell = Shell::new();
    for (name, count) in
        [("ring", 2), ("8/ring", 1), ("48/ring", 6), ("stud", 10), ("stud-logo3", 30)]
    {
        shell.write(&format!("lib/p/{name}.dat"), triangles(count));
    }
    let pieces = ["ring", "stud"].map(|name| format!("1 16 0 0 0 {TURN} {name}.dat\n"));
    shell.write("lib/parts/a.dat", triangles(0) + &pieces.concat());
    shell.write("a.ldr", format!("1 4 0 0 0 {TURN} a.dat\n"));
    for (flags, expected) in
        [("", 12), ("--resolution low", 11), ("--resolution High", 16), ("--stud-logos", 32)]
    {
        let report = shell.report(&format!("ldraw a.ldr --library lib {flags}"));
        assert_eq!(report["triangles"], expected, "{flags}");
    }
}

#[test]
fn a_library_in_the_home_folder_is_found() {
    let shell = Shell::new();
    shell.write("ldraw/parts/only-here.dat", triangles(7));
    shell.write("models/a.ldr", format!("1 4 0 0 0 {TURN} only-here.dat\n"));
    assert_eq!(shell.report("ldraw models/a.ldr")["triangles"], 7);
}

#[test]
fn a_model_is_written_as_mpd_or_ldr_with_no_library() {
    let shell = Shell::new();
    let model =
        format!("0 FILE a.ldr\n1 4 5 0 0 {TURN} b.ldr\n0 FILE b.ldr\n1 16 1 0 0 {TURN} 3001.dat\n");
    shell.write("a.mpd", &model);
    let said = String::from_utf8(shell.run("ldraw a.mpd -o b.MPD").stderr).unwrap();
    assert!(said.contains("a.mpd:4: part \"3001.dat\""), "{said}");
    assert_eq!(shell.read("b.MPD"), model.as_bytes());
    shell.run("ldraw a.mpd -o b.ldr");
    assert_eq!(shell.read("b.ldr"), format!("1 4 6 0 0 {TURN} 3001.dat\n").as_bytes());

    let (before, after) = (shell.report("ldraw -o train.ldr"), shell.report("ldraw train.ldr"));
    for key in ["parts_list", "triangles"] {
        assert_eq!(before[key], after[key]);
    }
    shell.write("empty.ldr", "");
    for line in [
        "ldraw empty.ldr -o no.ldr",
        "terrain -o no.ldr",
        "ldraw --wireframe -o no.ldr",
        "ldraw a.mpd --json -o no.ldr",
    ] {
        assert!(!shell.command(line).output().unwrap().status.success(), "{line}");
        assert!(!shell.path("no.ldr").exists());
    }
}
