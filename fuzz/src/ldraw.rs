//! The input is an LDraw file or a zip. It is loaded, packed, edited, and served as a library.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{null, null_mut};

use meshkiln::ffi::*;

use crate::builder::{Builder, Library};
use crate::call::{keep, text, zeroed};
use crate::dice::{self, Dice};
use crate::options::Options;
use crate::scene::Scene;
use crate::{descs, limits};

pub fn run(input: &[u8]) {
    dice::for_file(input, |dice| {
        let mut optimize = zeroed();
        let desc = descs::ldraw(dice, &mut optimize, 32);
        let scene = Scene::new(Options::any(dice));
        let loaded = scene.load_ldraw(Library::builtin(), input, &desc).then(|| scene.check());
        match dice.below(32) {
            _ if limits::is_late() => {}
            0 => pack(input, loaded, &desc, dice),
            1 | 2 => serve(input, dice),
            3..6 if input.starts_with(b"PK") => open_zip(input, dice),
            3..16 => edit(input, dice),
            _ => scene.go_on(dice),
        }
    });
}

fn edit(input: &[u8], dice: &mut Dice) {
    let mut builder = Builder::new();
    if builder.open(input) {
        builder.check_saving();
        for _ in 0..dice.below(6) {
            builder.act(dice);
        }
        builder.check_saving();
    }
}

/// A pack loads as its model did. Then it is damaged.
fn pack(input: &[u8], loaded: Option<u64>, desc: &mk_ldraw_desc, dice: &mut Dice) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.ldr");
    std::fs::write(&path, input).unwrap();
    let path = CString::new(path.to_str().unwrap()).unwrap();
    let (scene, mut zip) = (Scene::new(Options::default()), Vec::new());
    let user = (&raw mut zip).cast();
    if !call!(mk_ldraw_pack_file(scene.0, null(), path.as_ptr(), desc, Some(keep), user)) {
        return;
    }
    if scene.load_ldraw(null(), &zip, desc) {
        assert!(loaded.is_none_or(|loaded| loaded == scene.check()), "a pack is not its model");
    } else {
        assert!(limits::is_late(), "a pack does not load");
    }
    dice.damage(&mut zip);
    scene.load_ldraw(null(), &zip, desc);
    open_zip(&zip, dice);
}

fn open_zip(zip: &[u8], dice: &mut Dice) {
    let mut library = Library(null_mut());
    if call!(mk_ldraw_library_open_bytes(zip.as_ptr(), zip.len(), &mut library.0)) {
        browse(&library, dice);
    }
}

/// The input is a library's colours, its list of parts and its one part.
fn serve(input: &[u8], dice: &mut Dice) {
    unsafe extern "C" fn read(
        user: *mut c_void,
        path: *const c_char,
        bytes: *mut *const u8,
        length: *mut usize,
    ) -> i32 {
        let file = match &*text(path) {
            "parts.lst" => b"a.dat\nb.dat\n",
            "parts/a.dat" | "ldconfig.ldr" => raw!(*user.cast::<&[u8]>()),
            "parts/fails.dat" => return 1,
            _ => return 0,
        };
        raw!((*bytes, *length) = (file.as_ptr(), file.len()));
        0
    }
    let (mut library, user) = (Library(null_mut()), (&raw const input).cast_mut().cast());
    if call!(mk_ldraw_library_open_reader(c"input".as_ptr(), Some(read), user, &mut library.0)) {
        browse(&library, dice);
    }
}

fn browse(library: &Library, dice: &mut Dice) {
    const QUERIES: &[&CStr] = &[c"", c"brick 2x4", c"a", c"2 x", c"É ß"];
    let (library, query) = (library.0, dice.pick(QUERIES).as_ptr());
    let (mut parts, mut count) = ([0; 4], 0);
    status!(mk_ldraw_library_search(library, query, null(), parts.as_mut_ptr(), 4, &mut count));
    for &index in parts.iter().take(count) {
        let part: mk_ldraw_part = get!(mk_ldraw_library_get_part(library, index));
        drop([part.name, part.title, part.category].map(text));
    }
    for code in list!(mk_ldraw_library_get_colors(library)).into_iter().flatten().take(4) {
        let material: mk_material = get!(mk_ldraw_library_get_material(library, code));
        text(material.name);
    }
    let scene = Scene::new(Options::default());
    let model = b"1 4 0 0 0 1 0 0 0 1 0 0 0 1 a.dat";
    if scene.load_ldraw(library, model, &desc!(mk_ldraw_desc_init)) {
        scene.check();
    }
}
