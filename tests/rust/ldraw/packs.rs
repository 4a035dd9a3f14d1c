//! Packs, Studio files, the file callback and the cache.

use std::sync::{Arc, Mutex};
use std::thread;

use meshkiln::ldraw::{self, LdrawDesc, Library, Resolution};
use meshkiln::{Error, ErrorKind, Options, Scene};

use super::library::{write, zip};
use super::{in_units, library_of, spelled, try_bytes, warnings};
use crate::support::{Geometry, corpus};

fn assert_packs(library: &Library, model: &std::path::Path, desc: &LdrawDesc) -> Vec<u8> {
    let mut scene = Scene::new();
    // The first load fills the cache, which must hide nothing from the pack.
    ldraw::load_file(&mut scene, library, model, desc).unwrap();
    let pack = ldraw::pack_file(&mut scene, library, model, desc).unwrap();
    let alone = try_bytes(&library_of(&[]), &pack).unwrap();
    assert_eq!(warnings(&alone), [""; 0]);
    assert!(Geometry::of_scene(&alone) == Geometry::of_scene(&scene));
    assert_eq!(
        (alone.parts(), alone.materials(), alone.textures()),
        (scene.parts(), scene.materials(), scene.textures())
    );
    pack
}

#[test]
fn a_pack_holds_what_the_model_needs_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path(),
        &[
            ("ldraw/LDConfig.ldr", "0 !COLOUR Odd CODE 4 VALUE #123456 EDGE 0"),
            ("ldraw/parts/a.dat", "0 BFC CERTIFY\n1 16 HERE s\\a1.dat\n1 16 HERE ring.dat"),
            ("ldraw/parts/s/a1.dat", "3 16 UP"),
            ("ldraw/parts/unused.dat", "3 16 UP"),
            ("ldraw/p/ring.dat", "3 16 UP"),
            ("ldraw/p/48/ring.dat", "3 16 UP\n3 16 0 9 0 3 9 0 0 9 2"),
            ("work/model.ldr", "1 4 HERE Wing.ldr\n1 4 HERE a.dat"),
            ("work/wing.ldr", "1 16 5 0 0 1 0 0 0 1 0 0 0 1 a.dat"),
        ],
    );
    let (library, model) =
        (Library::open(folder.path()).unwrap(), folder.path().join("work/model.ldr"));
    let pack =
        assert_packs(&library, &model, &LdrawDesc { resolution: Resolution::High, ..in_units() });
    assert!(!pack.windows(6).any(|name| name == b"unused"));
    for length in 0..pack.len() {
        assert!(try_bytes(&library, &pack[..length]).is_err(), "cut at {length}");
    }
}

#[test]
fn a_real_set_packs_small() {
    let Some(zip) = corpus("ldraw/complete.zip") else { return };
    let (library, folder) = (Library::open(zip).unwrap(), tempfile::tempdir().unwrap());
    let x_wing = corpus("ldraw/models/30051-1-x-wing-fighter-mini.mpd").unwrap();
    assert!(assert_packs(&library, &x_wing, &in_units()).len() < 100_000);
    write(folder.path(), &[("globe.ldr", "1 1 HERE 61287p01.dat")]);
    assert_packs(&library, &folder.path().join("globe.ldr"), &in_units());
}

#[test]
fn a_studio_file_loads_with_its_custom_parts_unless_it_is_encrypted() {
    let mut file = zip(&[
        ("thumbnail.png", ""),
        (
            "model.ldr",
            "\u{FEFF}0 FILE house.io\r\n1 4 HERE Mine.dat\r\n1 4 HERE brick-1x1.dat\r\n0 NOFILE",
        ),
        ("CustomParts/Mine.dat", "3 16 UP"),
    ]);
    let scene = try_bytes(&Library::builtin(), &file).unwrap();
    assert_eq!((scene.totals().parts, warnings(&scene).len()), (2, 0));

    let records: Vec<usize> =
        (0..file.len()).filter(|&at| file[at..].starts_with(b"PK\x01\x02")).collect();
    records.into_iter().for_each(|record| file[record + 8] |= 1);
    let error = try_bytes(&Library::builtin(), &file).err().unwrap();
    assert!(error.to_string().contains("save it again"), "{error}");
    let error = try_bytes(&Library::builtin(), &zip(&[("notes.txt", "")])).err().unwrap();
    assert!(error.to_string().contains("no model.ldr"), "{error}");
}

#[test]
fn a_reader_is_called_on_the_callers_thread_and_once_for_each_file() {
    let (caller, found) = (thread::current().id(), Arc::new(Mutex::new(Vec::new())));
    let log = found.clone();
    let library = Library::from_reader("pak", move |path| {
        assert_eq!(thread::current().id(), caller);
        if path == "parts/bad.dat" {
            return Err(Error::new(ErrorKind::Io, "the disc is out"));
        }
        log.lock().unwrap().extend(path.starts_with("parts/").then(|| path.to_string()));
        Ok(path.starts_with("parts/").then(|| spelled("3 16 UP").into_bytes()))
    })
    .unwrap();
    let (mut scene, mut options) = (Scene::new(), Options::default());
    options.threads = 4;
    scene.set_options(options).unwrap();
    let mut load = |text: &str| {
        ldraw::load_bytes(&mut scene, &library, "a.ldr", spelled(text).as_bytes(), &in_units())
    };
    load("1 4 HERE A.dat\n1 4 HERE b.dat\n1 4 HERE c.dat").unwrap();
    load("1 4 HERE a.dat\n1 4 HERE d.dat").unwrap();
    assert_eq!(
        *found.lock().unwrap(),
        ["parts/a.dat", "parts/b.dat", "parts/c.dat", "parts/d.dat"]
    );
    assert_eq!(load("1 4 HERE bad.dat").unwrap_err().to_string(), "the disc is out");
    assert_eq!(scene.totals().parts, 2);
}

#[test]
fn an_accent_matches_however_it_is_composed() {
    let text = spelled("0 FILE a\n1 4 HERE CAFE\u{301}.ldr\n0 FILE caf\u{E9}.ldr\n3 16 UP");
    assert_eq!(warnings(&try_bytes(&Library::builtin(), text.as_bytes()).unwrap()), [""; 0]);
}
