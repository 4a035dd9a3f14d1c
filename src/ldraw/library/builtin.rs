//! The bricks and colours that need no download. Saved models name these parts, so none may be
//! renamed, removed or moved about its origin. LDraw.org's parts have numbers, and clash with none.

use super::{Found, SHELVES};

/// Each block is one file, named with its folder.
const BRICKS: &str = include_str!("../builtin/bricks.mpd");

pub const COLORS: &[u8] = include_bytes!("../builtin/colors.ldr");

/// The path and the text of each file.
pub fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let blocks = BRICKS.split("0 FILE ").filter_map(|block| block.split_once('\n'));
    blocks.map(|(path, text)| (path.trim_end(), text.as_bytes()))
}

pub fn read(path: &str) -> Option<&'static [u8]> {
    files().find(|file| file.0 == path).map(|(_, text)| text)
}

/// The part or primitive that a line calls `name`, which is in lower case.
pub fn find(name: &str) -> Option<Found> {
    files().find_map(|(path, text)| {
        let folder = path.strip_suffix(name)?;
        let &(_, kind) = SHELVES.iter().find(|shelf| shelf.0 == folder)?;
        Some(Found { bytes: text.into(), kind: Some(kind) })
    })
}
