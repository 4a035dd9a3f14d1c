//! LDraw models and libraries.

mod arranging;
mod catalog;
mod colors;
mod corpus;
mod credits;
mod facing;
mod hierarchy;
mod library;
mod limits;
mod options;
mod packs;
mod sample;
mod shading;
mod text;
mod textures;

use meshkiln::ldraw::{self, LdrawDesc, Library};
use meshkiln::{Error, Result, Scene};

use crate::support::Geometry;

fn in_units() -> LdrawDesc {
    LdrawDesc { scale: 1.0, ..Default::default() }
}

/// The twelve numbers of a placement that changes nothing.
const HERE: &str = "0 0 0 1 0 0 0 1 0 0 0 1";

/// A triangle of area 3 that faces up (-Y) where fronts are counter-clockwise.
const UP: &str = "0 0 0 3 0 0 0 0 2";

/// A part of volume 4, with no symmetry: the corner cut off at x = 2, y = 3 and z = 4.
const CORNER: &str = "0 FILE corner.dat
0 !LDRAW_ORG Unofficial_Part
0 BFC CERTIFY CCW
3 16 0 0 0 0 3 0 2 0 0
3 16 0 0 0 2 0 0 0 0 4
3 16 0 0 0 0 0 4 0 3 0
3 16 2 0 0 0 3 0 0 0 4
";

/// Writes out `HERE` and `UP`.
fn spelled(text: &str) -> String {
    text.replace("HERE", HERE).replace("UP", UP)
}

fn try_bytes(library: &Library, bytes: &[u8]) -> Result<Scene> {
    let mut scene = Scene::new();
    ldraw::load_bytes(&mut scene, library, "test.mpd", bytes, &in_units())?;
    Ok(scene)
}

/// Loads a model that begins with `text`, and may place `corner.dat`. Its first line is line 2.
fn try_load(text: &str) -> Result<Scene> {
    let text = spelled(&format!("0 FILE main.ldr\n{text}\n{CORNER}"));
    try_bytes(&Library::builtin(), text.as_bytes())
}

#[track_caller]
fn load(text: &str) -> Scene {
    try_load(text).unwrap()
}

/// As [`load`], with other options.
#[track_caller]
fn load_as(desc: &LdrawDesc, library: &Library, text: &str) -> Scene {
    let (mut scene, text) = (Scene::new(), spelled(&format!("0 FILE main.ldr\n{text}\n{CORNER}")));
    ldraw::load_bytes(&mut scene, library, "test.mpd", text.as_bytes(), desc).unwrap();
    scene
}

/// A library of `files`, by their paths.
fn library_of(files: &[(&str, &[u8])]) -> Library {
    let files: Vec<_> =
        files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect();
    let read =
        move |path: &str| Ok(files.iter().find(|file| file.0 == path).map(|file| file.1.clone()));
    Library::from_reader("test files", read).unwrap()
}

#[track_caller]
fn refusal(text: &str) -> Error {
    try_load(text).err().expect("the model should be refused")
}

#[track_caller]
fn geometry(text: &str) -> Geometry {
    Geometry::of_scene(&load(text))
}

fn warnings(scene: &Scene) -> Vec<&str> {
    scene.warnings().iter().map(|warning| &**warning).collect()
}

/// The colour of each submesh of each node.
fn colors_of(scene: &Scene) -> Vec<[u8; 4]> {
    let materials = scene.nodes().flat_map(|node| node.materials.to_vec());
    materials.map(|index| scene.materials()[index as usize].color).collect()
}
