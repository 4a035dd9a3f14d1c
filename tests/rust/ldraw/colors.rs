//! Colour codes and materials.

use super::*;

const DEFINED: &str = "0 !COLOUR One CODE 501 VALUE #010101 EDGE #111111
0 !COLOUR Two CODE 502 VALUE #020202 EDGE #222222";

fn grey(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}

#[test]
fn a_submodels_color_reaches_whatever_inside_is_16() {
    let scene = load(&format!(
        "{DEFINED}
        1 501 HERE outer.ldr
        0 FILE outer.ldr
        1 16 HERE inner.ldr
        0 FILE inner.ldr
        1 16 HERE corner.dat
        1 502 HERE corner.dat"
    ));
    assert_eq!(colors_of(&scene), [grey(1), grey(2)]);
    assert_eq!((scene.meshes().len(), scene.materials().len()), (1, 2));
}

#[test]
fn a_print_keeps_its_color_and_24_is_the_edge() {
    let scene = load(&format!(
        "{DEFINED}
        1 501 HERE print.dat
        1 502 HERE print.dat
        0 FILE print.dat
        3 0x2ABCDEF UP
        3 24 UP
        3 16 UP"
    ));
    let print = [0xAB, 0xCD, 0xEF, 255];
    assert_eq!(colors_of(&scene), [grey(1), grey(0x11), print, grey(2), grey(0x22), print]);
    assert_eq!(scene.meshes().len(), 1);
}

#[test]
fn a_definition_holds_from_its_line_on_and_not_above_its_file() {
    let red = colors_of(&load("1 4 HERE corner.dat"))[0];
    assert!(red[0] > 150 && red[1] < 50 && red[2] < 50);
    let scene = load(
        "1 16 HERE sub.ldr
        1 4 HERE corner.dat
        0 FILE sub.ldr
        1 4 HERE corner.dat
        0 !COLOUR Mine CODE 4 VALUE #050505 EDGE 0
        1 4 HERE corner.dat",
    );
    assert_eq!(colors_of(&scene), [red, grey(5), red]);
}

#[test]
fn finishes_reach_the_material() {
    let material = |finish: &str| {
        let line = format!("0 !COLOUR It CODE 600 VALUE #102030 EDGE #333333 {finish}");
        load(&format!("{line}\n1 600 HERE corner.dat")).materials()[0].clone()
    };
    let plastic = material("");
    assert_eq!((&*plastic.name, plastic.color), ("It", [16, 32, 48, 255]));
    assert_eq!((plastic.metallic, plastic.emission), (0.0, 0.0));
    assert_eq!(material("ALPHA 128").color[3], 128);
    assert_eq!(material("LUMINANCE 51").emission, 0.2);
    assert_eq!((material("CHROME").metallic, material("metal").metallic), (1.0, 1.0));
    assert!(material("CHROME").roughness < material("METAL").roughness);
    assert!(material("PEARLESCENT").metallic > 0.0);
    assert!(material("RUBBER").roughness > plastic.roughness);
    let glitter = material("MATERIAL GLITTER VALUE #FFFFFF ALPHA 9 FRACTION 0.2 SIZE 1");
    assert_eq!((glitter.color, glitter.speck_color), (plastic.color, [255; 4]));
    let sizes =
        ["SIZE 0.5", "MINSIZE 1 MAXSIZE 3", "", "SIZE -1", "SIZE 5000", "SIZE 1e30", "SIZE"];
    let size = |words| material(&format!("MATERIAL SPECKLE FRACTION 0.4 {words}")).speck_size;
    assert_eq!(sizes.map(size), [0.5, 2.0, 1.0, 1.0, 1e3, 1.0, 1.0]);
    assert_eq!((plastic.speck_size, plastic.ldraw_unit > 0.0), (0.0, true));
}

#[test]
fn an_unknown_code_is_grey_and_warned_of_once() {
    let scene = load("1 100123 HERE corner.dat\n1 100123 HERE corner.dat");
    assert_eq!(warnings(&scene), ["test.mpd:2: colour 100123 is not defined; it is drawn grey"]);
    assert_eq!(colors_of(&scene), [grey(0xA0); 2]);
}
