//! The builder's document: what edits write, what undo restores, and what saving keeps.

mod builtin;
mod corpus;
mod edits;
mod history;
mod inlining;
mod lossless;
mod poses;
mod saving;
mod submodels;

use meshkiln::Scene;
use meshkiln::glam::Vec3;
use meshkiln::ldraw::{Builder, FileFormat, ItemId, LdrawDesc, Library, Pose};

const BRICK: &str = "brick-2x4.dat";

fn units() -> LdrawDesc {
    LdrawDesc { scale: 1.0, ..LdrawDesc::default() }
}

/// Writes out `TURN`, a matrix that changes nothing, and `HERE`, which is that at the origin.
fn spelled(text: &str) -> String {
    text.replace("HERE", "0 0 0 TURN").replace("TURN", "1 0 0 0 1 0 0 0 1")
}

/// A builder in LDraw units that refuses no placement.
#[track_caller]
fn open_bytes(bytes: &[u8]) -> Builder {
    let mut builder = Builder::new(&Library::builtin(), &units()).unwrap();
    builder.set_strict(false);
    builder.open_bytes("test.ldr", bytes).unwrap();
    builder
}

#[track_caller]
fn open(text: &str) -> Builder {
    open_bytes(spelled(text).as_bytes())
}

#[track_caller]
fn assert_saves(builder: &Builder, format: FileFormat, expected: &str) {
    assert_eq!(String::from_utf8(builder.to_bytes(format).unwrap()).unwrap(), spelled(expected));
}

fn ids(builder: &Builder) -> Vec<ItemId> {
    builder.items().map(|item| item.id).collect()
}

fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::at(Vec3::new(x, y, z))
}

fn scene_of(builder: &Builder) -> Scene {
    let mut scene = Scene::new();
    builder.load_model(&mut scene).unwrap();
    scene
}

/// The message of an edit that must fail, and must leave no trace.
#[track_caller]
fn refusal<T>(
    builder: &mut Builder,
    edit: impl FnOnce(&mut Builder) -> meshkiln::Result<T>,
) -> String {
    let state = |builder: &Builder| {
        let text = builder.to_bytes(FileFormat::Mpd).unwrap();
        (text, builder.revision(), builder.can_redo(), builder.changed_count())
    };
    let before = state(builder);
    let error = edit(builder).err().expect("it should be refused");
    assert!(state(builder) == before, "{error}, and yet something changed");
    error.to_string()
}
