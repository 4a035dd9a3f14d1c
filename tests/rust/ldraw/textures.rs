//! `!TEXMAP` and `!DATA`.

use base64::Engine;
use meshkiln::glam::Vec2;
use meshkiln::ldraw::{LdrawDesc, Library};
use meshkiln::{ErrorKind, Scene};

use super::{in_units, library_of, load_as, try_bytes, warnings};
use crate::support::{Geometry, corpus};

const GREEN: [u8; 4] = [0, 255, 0, 255];
const PLASTIC: [u8; 4] = [0x10, 0x20, 0xF0, 255];

fn png(size: [u32; 2], color: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(color);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

/// Two by two: green at the top left, and clear elsewhere.
fn decal() -> Vec<u8> {
    png([2, 2], png::ColorType::Rgba, [GREEN, [0; 4], [0; 4], [0; 4]].as_flattened())
}

fn with_decal(desc: &LdrawDesc, text: &str) -> Scene {
    let library = library_of(&[("parts/textures/my decal.png", &decal()), ("ldconfig.ldr", b"")]);
    load_as(desc, &library, &format!("0 BFC CERTIFY\n{}", text.replace("BLUE", "0x21020F0")))
}

/// For each vertex, where it lies in the image itself: 0 to 1, with V up.
fn image_uvs(scene: &Scene) -> Vec<Vec2> {
    Geometry::of_scene(scene).uvs.iter().map(|uv| (uv * 4.0 - 1.0) / 2.0).collect()
}

#[track_caller]
fn assert_corners(projection: &str, triangle: &str, expected: [[f32; 2]; 3]) {
    let scene = with_decal(
        &in_units(),
        &format!("0 !TEXMAP NEXT {projection} My Decal.png\n3 BLUE {triangle}"),
    );
    assert_eq!(warnings(&scene), [""; 0]);
    for (uv, expected) in image_uvs(&scene).into_iter().zip(expected) {
        assert!(uv.abs_diff_eq(expected.into(), 1e-5), "{projection}: {uv}, not {expected:?}");
    }
}

#[test]
fn each_projection_reads_upright_and_unmirrored_from_outside() {
    // Seen from -Z with -Y up, +X is to the right.
    assert_corners(
        "PLANAR 0 0 0 8 0 0 0 4 0",
        "0 0 5 2 4 0 16 1 0",
        [[0.0, 1.0], [0.25, 0.0], [2.0, 0.75]],
    );
    assert_corners(
        "CYLINDRICAL 0 8 0 0 0 0 0 8 -5 180",
        "0 8 -5 5 0 0 -3 6 -3",
        [[0.5, 0.0], [1.0, 1.0], [0.25, 0.25]],
    );
    assert_corners(
        "SPHERICAL 0 0 0 0 0 -5 5 0 0 180 90",
        "0 0 -5 3 0 -3 0 -3 -3",
        [[0.5, 0.5], [0.75, 0.5], [0.5, 1.0]],
    );
    // Across the back seam, a face does not sweep through the whole image.
    assert_corners(
        "CYLINDRICAL 0 8 0 0 0 0 0 8 -5 360",
        "3 8 3 3 0 3 -3 8 3",
        [[0.875, 0.0], [0.875, 1.0], [1.125, 0.0]],
    );
}

#[test]
fn a_texture_is_the_image_on_the_plastic_with_a_bare_border() {
    let scene = with_decal(
        &in_units(),
        "0 !TEXMAP NEXT PLANAR 0 0 0 8 0 0 0 4 0 \"my decal.png\" GLOSSMAP x.png\n3 BLUE UP\n3 BLUE UP",
    );
    let mut expected = [PLASTIC; 16];
    expected[5] = GREEN;
    assert_eq!(scene.textures()[0].pixels, expected);
    let looks: Vec<_> =
        scene.materials().iter().map(|material| (material.color, material.texture)).collect();
    assert_eq!(looks, [(PLASTIC, None), ([255; 4], Some(0))]);
    assert!(Geometry::of_scene(&scene).colors.iter().all(|color| *color == PLASTIC));
}

const BLOCK: &str = "0 !TEXMAP START PLANAR 0 0 0 8 0 0 0 4 0 my decal.png GLOSSMAP gloss.png
0 !: 3 BLUE UP
0 !: 1 BLUE 4 0 0 1 0 0 0 1 0 0 0 1 piece.dat
3 BLUE UP
0 !TEXMAP FALLBACK
4 BLUE 0 0 0 9 0 0 9 0 9 0 0 9
0 !TEXMAP END
3 BLUE UP
0 FILE piece.dat
0 !LDRAW_ORG Subpart
0 BFC CERTIFY
3 16 UP";

#[test]
fn hidden_lines_are_drawn_or_the_fallback_is_and_never_both() {
    let area = |scene: &Scene| Geometry::of_scene(scene).area();
    let textured = with_decal(&in_units(), BLOCK);
    assert_eq!((area(&textured), textured.textures().len()), (12.0, 1));
    // A placed file takes the texture, where it was placed.
    assert!(image_uvs(&textured).iter().any(|uv| uv.abs_diff_eq(Vec2::new(7.0 / 8.0, 1.0), 1e-5)));

    let plain = with_decal(&LdrawDesc { textures: false, ..in_units() }, BLOCK);
    assert_eq!((area(&plain), plain.textures().len(), warnings(&plain).len()), (87.0, 0, 0));
    let missing = with_decal(&in_units(), &BLOCK.replace("my decal", "lost"));
    assert_eq!(area(&missing), 87.0);
    assert!(warnings(&missing)[0].starts_with("test.mpd:3: texture \"lost.png\" is not in"));
}

fn embedded(png: &[u8]) -> String {
    let text = base64::engine::general_purpose::STANDARD.encode(png);
    let lines: String = text
        .as_bytes()
        .chunks(20)
        .map(|line| format!("0 !: {}\r\n", str::from_utf8(line).unwrap()))
        .collect();
    format!("{}\n0 !DATA own.png\n{lines}", BLOCK.replace("my decal", "own"))
}

#[test]
fn an_embedded_image_of_any_png_type_is_used() {
    let scene = with_decal(&in_units(), &embedded(&decal()));
    assert_eq!(scene.textures()[0].pixels[5], GREEN);
    let scene =
        with_decal(&in_units(), &embedded(&png([2, 1], png::ColorType::Grayscale, &[7, 9])));
    assert_eq!(scene.textures()[0].pixels[5..7], [[7, 7, 7, 255], [9, 9, 9, 255]]);
}

#[test]
fn a_broken_image_is_a_warning_and_a_huge_one_is_refused() {
    let whole = decal();
    for length in 0..whole.len() - 20 {
        let scene = with_decal(&in_units(), &embedded(&whole[..length]));
        assert!(warnings(&scene)[0].contains("not a sound PNG") && scene.textures().is_empty());
    }
    let wide = embedded(&png([9000, 1], png::ColorType::Grayscale, &[0; 9000]));
    let error =
        try_bytes(&Library::builtin(), format!("0 FILE a\n{wide}").as_bytes()).err().unwrap();
    assert_eq!((error.kind(), error.file()), (ErrorKind::TooLarge, Some("own.png")));
}

#[test]
fn every_real_textured_part_finds_its_images() {
    let Some(zip) = corpus("ldraw/complete.zip") else { return };
    let library = Library::open(zip).unwrap();
    let table = std::fs::read_to_string(corpus("ldraw/parts.tsv").unwrap()).unwrap();
    let rows =
        table.lines().map(|row| row.split('\t').collect::<Vec<_>>()).filter(|row| row[6] == "1");
    let mut count = 0;
    for row in rows {
        let scene = load_as(&in_units(), &library, &format!("1 15 HERE {}", row[0]));
        assert!(!scene.textures().is_empty(), "{}: {:?}", row[0], warnings(&scene));
        let inside = |uv: &Vec2| uv.min_element() > 0.0 && uv.max_element() < 1.0;
        assert!(Geometry::of_scene(&scene).uvs.iter().any(inside), "{}", row[0]);
        count += 1;
    }
    assert!(count > 50);
}

#[test]
fn an_embedded_image_that_is_not_base64_leaves_the_fallback() {
    let scene = with_decal(&in_units(), &embedded(&decal()).replace("iVBOR", "iV*OR"));
    assert!(scene.textures().is_empty() && warnings(&scene)[0].contains("is not base64"));
}

#[test]
fn images_that_claim_too_many_pixels_between_them_are_refused() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 8000, 8000).write_header().unwrap());
    let library =
        library_of(&[("parts/textures/a.png", &header), ("parts/textures/b.png", &header)]);
    let face =
        |name| format!("0 !TEXMAP NEXT PLANAR 0 0 0 1 0 0 0 1 0 {name}\n3 4 0 0 0 1 0 0 0 1 0\n");
    assert!(try_bytes(&library, face("a.png").as_bytes()).is_ok());
    let error = try_bytes(&library, (face("a.png") + &face("b.png")).as_bytes()).err().unwrap();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("pixels"), "{error}");
}
