//! Where files are looked for.

use std::fs;
use std::io::Write;
use std::path::Path;

use meshkiln::ErrorKind;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::*;

/// A library in mixed letter case. `MODEL` draws 5 of its triangles, in 3 parts.
const FILES: [(&str, &str); 7] = [
    ("LDraw/LDConfig.ldr", "0 !COLOUR Red CODE 4 VALUE #FF0001 EDGE #333333"),
    ("LDraw/PARTS/One.DAT", "0 BFC CERTIFY\n1 16 HERE S\\one-s01.dat\n1 16 HERE 48\\FACE.dat"),
    ("LDraw/PARTS/old.dat", "0 ~Moved to one\n0 BFC CERTIFY\n1 16 HERE one.dat"),
    ("LDraw/PARTS/S/one-s01.dat", "0 BFC CERTIFY\n3 16 UP"),
    ("LDraw/p/48/face.dat", "0 BFC CERTIFY\n3 16 UP"),
    ("LDraw/UnOfficial/parts/new.dat", "0 BFC CERTIFY\n3 16 UP"),
    ("LDraw/UnOfficial/parts/one.dat", "0 a draft that the official part hides"),
];

const MODEL: &str = "1 4 HERE one.dat\n1 4 HERE OLD.DAT\n1 4 HERE new.dat";

pub fn write(folder: &Path, files: &[(&str, &str)]) {
    for (path, text) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, spelled(text)).unwrap();
    }
}

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (path, text) in files {
        let file = archive.new_file(*path).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer =
            config.wrap(flate2::write::DeflateEncoder::new(&mut entry, <_>::default()));
        writer.write_all(spelled(text).as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

fn load_path(library: &Library, path: &Path) -> Result<Scene> {
    let mut scene = Scene::new();
    ldraw::load_file(&mut scene, library, path, &in_units())?;
    Ok(scene)
}

#[test]
fn a_library_is_a_zip_a_folder_or_its_parent_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &FILES);
    fs::write(folder.path().join("complete.zip"), zip(&FILES)).unwrap();
    let paths = ["", "LDraw", "complete.zip"].map(|path| Library::open(folder.path().join(path)));
    let rootless = FILES.map(|(path, text)| (&path["LDraw/".len()..], text));
    for library in paths.into_iter().chain([Library::from_zip_bytes(zip(&rootless))]) {
        let scene = try_bytes(&library.unwrap(), spelled(MODEL).as_bytes()).unwrap();
        assert_eq!(warnings(&scene), [""; 0]);
        assert_eq!((scene.totals().triangles, scene.totals().parts), (5, 3));
        assert_eq!(colors_of(&scene), [[255, 0, 1, 255]; 3]);
    }
}

#[test]
fn blocks_come_before_the_models_folder_and_that_before_the_library() {
    let folder = tempfile::tempdir().unwrap();
    let model = "0 FILE m\n1 4 HERE a.ldr\n1 4 HERE brick-1x1.dat\n1 4 HERE sub\\WING.mpd
        0 FILE a.ldr\n3 1 UP";
    let files = [
        ("My Model.MPD", model),
        ("a.ldr", "3 1 UP\n3 1 UP"),
        ("Brick-1x1.dat", "3 1 UP"),
        ("Sub/Wing.mpd", "0 FILE wing\n1 16 HERE a.ldr\n0 FILE a.ldr\n0 BFC CERTIFY\n3 1 UP"),
    ];
    write(folder.path(), &files);
    let scene = load_path(&Library::builtin(), &folder.path().join("My Model.MPD")).unwrap();
    assert_eq!(scene.totals().triangles, 2 + 2 + 1);
}

#[test]
fn a_reference_cannot_leave_the_folders_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("outside.dat");
    write(folder.path(), &FILES);
    write(folder.path(), &[("outside.dat", "3 1 UP"), ("models/sub/empty.ldr", "")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, folder.path().join("models/link.dat")).unwrap();
    let library = Library::open(folder.path()).unwrap();
    let absolute = outside.to_str().unwrap();
    for name in ["../outside.dat", "sub\\..\\..\\outside.dat", absolute, "link.dat", "sub"] {
        write(folder.path(), &[("models/m.ldr", &format!("1 4 HERE new.dat\n1 4 HERE {name}"))]);
        let scene = load_path(&library, &folder.path().join("models/m.ldr")).unwrap();
        assert_eq!((scene.totals().triangles, scene.missing().len()), (1, 1), "{name}");
    }
}

#[test]
fn a_missing_part_is_named_once_and_the_rest_loads() {
    let scene = load("1 4 HERE corner.dat\n1 4 HERE 3001x.dat\n1 4 HERE 3001X.DAT");
    let warning = "test.mpd:3: part \"3001x.dat\" is not in the model or in the library \
                   (the built-in bricks; for real parts, open LDraw.org's complete.zip)";
    assert_eq!(warnings(&scene), [warning]);
    assert_eq!((&*scene.missing()[0], scene.missing().len()), ("3001x.dat", 1));
    assert_eq!(scene.totals().parts, 1);
}

#[test]
fn if_nothing_loads_the_error_says_where_we_looked() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("m.ldr", "1 4 HERE 3001.dat")]);
    let error = load_path(&Library::builtin(), &folder.path().join("m.ldr")).err().unwrap();
    for piece in ["3001.dat", folder.path().to_str().unwrap(), "the built-in bricks"] {
        assert!(error.to_string().contains(piece), "{error}");
    }
}

#[test]
fn a_library_without_colors_warns_and_uses_the_common_ones() {
    let library = Library::from_zip_bytes(zip(&FILES[1..])).unwrap();
    let scene = try_bytes(&library, spelled(MODEL).as_bytes()).unwrap();
    assert!(matches!(warnings(&scene)[..], [warning] if warning.contains("no LDConfig.ldr")));
    assert_eq!(&*scene.materials()[0].name, "Red");
}

#[test]
fn what_is_not_a_library_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[("text.zip", "hello")]);
    fs::write(folder.path().join("other.zip"), zip(&[("a.txt", "")])).unwrap();
    let (io, parse) = (ErrorKind::Io, ErrorKind::Parse);
    for (name, kind) in [("", io), ("absent", io), ("other.zip", io), ("text.zip", parse)] {
        let path = folder.path().join(name);
        let error = Library::open(&path).unwrap_err();
        assert_eq!((error.kind(), error.file()), (kind, path.to_str()));
    }
}

#[test]
fn a_damaged_zip_never_gives_other_geometry_in_silence() {
    let whole = zip(&FILES);
    let load =
        |bytes: &[u8]| try_bytes(&Library::from_zip_bytes(bytes)?, spelled(MODEL).as_bytes());
    let expected = Geometry::of_scene(&load(&whole).unwrap());
    for at in 0..whole.len() {
        assert!(load(&whole[..at]).is_err());
        let mut damaged = whole.clone();
        damaged[at] ^= 0x55;
        // A damaged name makes the official part give way to its empty draft.
        if let Ok(scene) = load(&damaged)
            && scene.warnings().is_empty()
            && scene.totals().triangles > 1
        {
            assert_eq!(Geometry::of_scene(&scene), expected, "byte {at}");
        }
    }
}

#[test]
fn a_zip_need_not_be_compressed() {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (path, text) in FILES {
        let file = archive.new_file(path).compression_method(CompressionMethod::STORE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(spelled(text).as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    let library = Library::from_zip_bytes(bytes).unwrap();
    let scene = try_bytes(&library, spelled(MODEL).as_bytes()).unwrap();
    assert_eq!((scene.totals().triangles, scene.totals().parts), (5, 3));
}

#[test]
fn warnings_past_a_hundred_are_counted_and_every_missing_part_is_listed() {
    let lost: String = (0..130).map(|part| format!("\n1 4 HERE lost-{part}.dat")).collect();
    let scene = load(&format!("1 4 HERE corner.dat{lost}"));
    assert_eq!(warnings(&scene)[100..], ["and 30 more warnings"]);
    assert_eq!(scene.missing().len(), 130);
}
