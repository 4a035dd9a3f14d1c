//! Models of the built-in bricks, which open with any library and in other programs.

use std::fs;

use super::*;
use crate::support::{Geometry, corpus};

/// Saved models place these. Each has its least and its greatest corner, in Unity's axes.
const PARTS: [(&str, [i32; 3], [i32; 3]); 19] = [
    ("brick-1x1", [-10, -24, -10], [10, 4, 10]),
    ("brick-1x2", [-20, -24, -10], [20, 4, 10]),
    ("brick-1x4", [-40, -24, -10], [40, 4, 10]),
    ("brick-2x2", [-20, -24, -20], [20, 4, 20]),
    ("brick-2x4", [-40, -24, -20], [40, 4, 20]),
    ("plate-1x2", [-20, -8, -10], [20, 4, 10]),
    ("plate-1x4", [-40, -8, -10], [40, 4, 10]),
    ("plate-2x2", [-20, -8, -20], [20, 4, 20]),
    ("plate-2x4", [-40, -8, -20], [40, 4, 20]),
    ("plate-4x6", [-60, -8, -40], [60, 4, 40]),
    ("tile-1x2", [-20, -8, -10], [20, 0, 10]),
    ("tile-1x4", [-40, -8, -10], [40, 0, 10]),
    ("tile-2x2", [-20, -8, -20], [20, 0, 20]),
    ("slope-2x2", [-20, -24, -30], [20, 4, 10]),
    ("round-brick-1x1", [-10, -24, -10], [10, 4, 10]),
    ("round-brick-2x2", [-20, -24, -20], [20, 4, 20]),
    ("round-plate-1x1", [-10, -8, -10], [10, 4, 10]),
    ("cone-1x1", [-10, -24, -10], [10, 4, 10]),
    ("wheel-2x2", [-20, -12, -20], [20, 1, 20]),
];

/// A library with one triangle, under the name `part`.
fn library_with(part: &'static str) -> Library {
    let read = move |path: &str| Ok((path == part).then(|| b"3 16 0 0 0 1 0 0 0 0 1".to_vec()));
    Library::from_reader("one part", read).unwrap()
}

fn libraries() -> Vec<Library> {
    let real = corpus("ldraw/complete.zip").map(|path| Library::open(path).unwrap());
    [Library::builtin(), library_with("parts/3001.dat")].into_iter().chain(real).collect()
}

fn opened(library: &Library, text: &[u8]) -> Builder {
    let mut builder = Builder::new(library, &units()).unwrap();
    builder.open_bytes("a.ldr", text).unwrap();
    builder
}

fn saved(builder: &Builder, name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    builder.save_file(&folder.path().join(name)).unwrap();
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn each_keeps_its_name_and_its_place_with_any_library() {
    for library in libraries() {
        for (name, min, max) in PARTS {
            let text = spelled(&format!("1 4 HERE {name}.dat"));
            let scene = scene_of(&opened(&library, text.as_bytes()));
            let bounds = scene.totals().bounds;
            let found = [bounds.min, bounds.max].map(|it| it.round().as_ivec3().to_array());
            assert_eq!(found, [min, max], "{name} in {library}");
            assert!(scene.missing().is_empty(), "{name} in {library}");
        }
    }
}

#[test]
fn a_saved_file_holds_all_that_it_places_and_opens_the_same() {
    let all = PARTS.map(|part| spelled(&format!("1 4 HERE {}.DAT\r\n", part.0))).concat();
    let positions = |builder: &Builder| Geometry::of_scene(&scene_of(builder)).positions;
    let expected = positions(&open(&all));
    for library in libraries() {
        for name in ["a.ldr", "a.mpd"] {
            let text = saved(&opened(&library, all.as_bytes()), name);
            assert!(text.starts_with(&format!("0 FILE a.ldr\r\n{all}")), "{text}");
            assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
            for line in text.lines().filter(|line| line.starts_with("1 ")) {
                let block =
                    format!("0 FILE {}\r\n", line.rsplit(' ').next().unwrap().to_lowercase());
                assert_eq!(text.matches(&block).count(), 1, "{line}");
            }
            let again = opened(&library, text.as_bytes());
            assert!(again.items().all(|item| !item.is_submodel));
            assert!(positions(&again) == expected, "{name} in {library}");
            assert_eq!(saved(&again, "b.mpd"), text);
        }
    }
}

#[test]
fn only_what_is_placed_and_found_nowhere_else_is_added() {
    let text = "0 FILE a.ldr\n1 4 HERE tile-1x2.dat\n0 FILE spare.ldr\n1 4 HERE cone-1x1.dat\n";
    let has = |text: &str, part: &str| text.contains(&format!("0 FILE {part}.dat"));
    let mut builder = open(text);
    let (nested, flat) = (saved(&builder, "a.mpd"), saved(&builder, "a.ldr"));
    assert!(has(&nested, "cone-1x1") && has(&flat, "tile-1x2") && !has(&flat, "cone-1x1"));
    builder.remove(ids(&builder)[0]).unwrap();
    assert_eq!(saved(&builder, "a.ldr"), "");

    let own = opened(&library_with("parts/tile-1x2.dat"), spelled(text).as_bytes());
    assert_eq!(scene_of(&own).totals().triangles, 2);
    assert!(!has(&saved(&own, "a.mpd"), "tile-1x2"));

    let mut grown = open_bytes(flat.as_bytes());
    grown.add(BRICK, 1, at(0.0, 99.0, 0.0), 0).unwrap();
    let text = saved(&grown, "a.mpd");
    assert!(has(&text, "brick-2x4") && text.matches("0 FILE meshkiln-cup.dat").count() == 1);
}
