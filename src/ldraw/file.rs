//! One parsed file, or one block of an MPD file. It depends on no other file.

use std::sync::Arc;

use glam::{DAffine3, Vec3};

use super::color::Color;
use super::name::Key;
use super::texmap::Texmap;
use crate::Text;
use crate::table::Table;

/// What a file becomes when a model places it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// A node, with children.
    #[default]
    Model,
    /// A node, with all that it places in one mesh.
    Part,
    /// A primitive or a subpart: more faces in the mesh of whatever places it.
    Piece,
}

/// All that one file on disk holds.
#[derive(Default)]
pub struct Document {
    /// The blocks of an MPD file, or the one file that anything else is. There is at least one.
    pub files: Vec<Arc<File>>,
    /// The images that its `!TEXMAP` lines name, each once.
    pub images: Table<Key, Mention>,
    /// The base64 text of its `!DATA` blocks.
    pub data: Table<Key, Vec<u8>>,
    /// By line.
    pub warnings: Vec<(u32, String)>,
    pub text_bytes: usize,
}

#[derive(Default)]
pub struct File {
    /// What its `0 FILE` line calls it.
    pub block: Option<Mention>,
    /// What its header calls it.
    pub kind: Option<Kind>,
    /// Its first line, if that is a comment.
    pub title: Option<Text>,
    pub author: Option<Text>,
    pub faces: Vec<Face>,
    pub lines: Vec<Line>,
    /// What faces and references count through, from 1.
    pub texmaps: Vec<Texmap>,
    pub references: Vec<Reference>,
    /// The files that it places, each once.
    pub mentions: Vec<Mention>,
    /// The colours that it uses, each once.
    pub paints: Vec<Paint>,
    /// The colours that it defines, by code.
    pub colors: Table<u32, Color>,
    /// The lines that could not be read, each with what it should have been.
    pub faults: Vec<(u32, &'static str)>,
}

/// A file's name, where it first occurs.
pub struct Mention {
    pub key: Key,
    pub name: Text,
    pub line: u32,
}

/// A colour code, where it first occurs.
pub struct Paint {
    pub code: u32,
    pub line: u32,
    /// The index of the file's own definition, if one came before.
    pub definition: Option<u32>,
}

/// A triangle, or a quad of the triangles 0 1 2 and 0 2 3. Its front is where
/// cross(b - a, c - a) points.
#[derive(Clone, Copy)]
pub struct Face {
    /// A triangle's fourth is its first again.
    pub corners: [Vec3; 4],
    /// In a file, the index of one of its paints. Once flattened, an ink.
    pub color: u32,
    /// 0 if it has none of its own.
    pub texmap: u32,
    pub is_quad: bool,
    /// Whether it is known which side is the front.
    pub has_front: bool,
}

impl Face {
    /// Swaps its front and its back, and keeps a quad's diagonal.
    pub fn turn_over(&mut self) {
        self.corners.swap(1, if self.is_quad { 3 } else { 2 });
    }

    pub fn triangles(&self) -> u64 {
        1 + u64::from(self.is_quad)
    }
}

/// An edge line, along which faces meet sharply, or a conditional line, along which they do not.
#[derive(Clone, Copy)]
pub struct Line {
    pub ends: [Vec3; 2],
    /// As a face's.
    pub color: u32,
    pub is_hard: bool,
}

/// A line that places another file.
pub struct Reference {
    pub placement: DAffine3,
    /// The index of one of the file's mentions.
    pub mention: u32,
    /// The index of one of the file's paints.
    pub paint: u32,
    /// As a face's.
    pub texmap: u32,
    pub line: u32,
    /// The building step of its file, from 0.
    pub step: u32,
    /// The same with empty steps counted, as a builder does.
    pub written_step: u32,
    /// Whether the placed faces must be turned over: after `INVERTNEXT` or in a mirror, not both.
    pub turns_over: bool,
    /// Whether this file vouches for the fronts of what it places here.
    pub has_front: bool,
}
