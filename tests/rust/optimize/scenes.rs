//! Small models for the tests of combining, in LDraw units.

use meshkiln::ldraw::{self, LdrawDesc, Library};
use meshkiln::optimize::{OptimizeDesc, Removal};
use meshkiln::{Result, Scene};

pub const TRAIN: &str = include_str!("../../../src/ldraw/builtin/sample.mpd");

/// Combines, and does no more.
pub fn keeping_all() -> OptimizeDesc {
    OptimizeDesc { remove: Removal::Nothing, merge_faces: false, ..Default::default() }
}

pub fn in_units(optimize: Option<OptimizeDesc>) -> LdrawDesc {
    LdrawDesc { scale: 1.0, optimize, ..Default::default() }
}

pub fn load_into(scene: &mut Scene, model: &str, desc: &LdrawDesc) -> Result<()> {
    ldraw::load_bytes(scene, &Library::builtin(), "test.mpd", model.as_bytes(), desc)
}

#[track_caller]
pub fn load_as(model: &str, desc: &LdrawDesc) -> Scene {
    let mut scene = Scene::new();
    load_into(&mut scene, model, desc).unwrap();
    scene
}

#[track_caller]
pub fn load(model: &str, optimize: Option<OptimizeDesc>) -> Scene {
    load_as(model, &in_units(optimize))
}

/// A line that places `name` upright.
pub fn place(color: u32, [x, y, z]: [i32; 3], name: &str) -> String {
    format!("1 {color} {x} {y} {z} 1 0 0 0 1 0 0 0 1 {name}\n")
}
