//! What a model may ask for. Each limit is far above what builders make.

use std::fmt::Display;

use crate::{Error, ErrorKind};

/// Bytes of text in one load, the library's included.
pub const TEXT_BYTES: u64 = 256 << 20;

/// `0 FILE` blocks in one file.
pub const BLOCKS: usize = 200_000;

/// Files within files.
pub const DEPTH: usize = 200;

/// How many of those levels edits leave for the files within a library's parts.
pub const PART_DEPTH: usize = 20;

/// Placed submodels and parts.
pub const NODES: u64 = 2_000_000;

/// Triangles and placed primitives in all distinct meshes together.
pub const STORED: u64 = 10_000_000;

/// Lines of both kinds, in all distinct meshes together.
pub const STORED_LINES: u64 = 20_000_000;

/// The width or height of an image.
pub const IMAGE_SIDE: u32 = 8190;

/// Pixels in a load's images, and again in the textures that are made of them.
pub const PIXELS: u64 = 1 << 26;

/// Submeshes, with every placement counted.
pub const SUBMESHES: u64 = 10_000_000;

/// Items, steps and runs of other lines in a builder, those that were removed included.
pub const EDITED_LINES: usize = 8_000_000;

/// The same, with every placement of a submodel counted.
pub const WALKED_LINES: u64 = 20_000_000;

/// The steps that edits can give a submodel.
pub const STEPS: u32 = 100_000;

/// The error for a model that `does` more than `limit`.
pub fn exceeded(does: impl Display, limit: impl Display) -> Error {
    Error::new(ErrorKind::TooLarge, format!("{does}; the limit is {limit}"))
}

/// The error for a model with more than [`TEXT_BYTES`].
pub fn too_much_text() -> Error {
    exceeded("there is too much text to read", format_args!("{} MB", TEXT_BYTES >> 20))
}

/// The error for a coordinate that is past [`crate::check::MAX_LENGTH`].
pub fn too_far() -> Error {
    exceeded("it is placed too far away or too large", "1e9 metres")
}

/// The error for a model with more than [`PIXELS`].
pub fn too_many_pixels() -> Error {
    exceeded("its textures have too many pixels", PIXELS)
}

/// The error for files that are nested past [`DEPTH`].
pub fn too_deep() -> Error {
    exceeded("files are nested too deeply", DEPTH)
}

/// The error for a model with more than [`NODES`].
pub fn too_many_nodes(nodes: u64) -> Error {
    exceeded(format_args!("it places at least {nodes} parts and submodels"), NODES)
}

/// The error for a model with more than [`WALKED_LINES`].
pub fn too_many_walked_lines() -> Error {
    exceeded("its placed submodels have too many lines between them", WALKED_LINES)
}
