//! Which chunks may have faces, and the list of those whose mesh may have changed.
//!
//! A chunk is *buried* if it is all one value, and so is every cell that touches its six sides. A
//! chunk that is neither empty nor buried is *exposed*. No kind of block changes that.

use std::collections::{HashSet, VecDeque};

use foldhash::fast::FixedState;

use super::World;
use super::span::{Cube, Span};
use super::tree::Node;
use crate::bits::Ones;
use crate::{Error, Result};

const ALL_SIDES: u64 = 0b11_1111;

/// Gives `found` each exposed chunk that reaches into `span`, until it fails.
pub(super) fn find(
    root: &Node,
    span: Span,
    found: impl FnMut([i32; 3]) -> Result<()>,
) -> Result<()> {
    Search { root, span: span.whole_chunks(), found }.node(root, Cube::ROOT)
}

/// Whether one chunk, in the world, is exposed.
pub(super) fn is_exposed(root: &Node, chunk: Cube) -> bool {
    match *root.leaf(chunk.min).0 {
        Node::Uniform(0) => false,
        Node::Uniform(value) => (0..6).any(|side| is_open(root, chunk.span(), side, value)),
        _ => true,
    }
}

/// Whether anything but `value` touches a side of `span`.
fn is_open(root: &Node, span: Span, side: usize, value: u16) -> bool {
    let beyond = span.beyond(side);
    !Span::WORLD.contains(beyond) || !root.holds_only(Cube::ROOT, beyond, value)
}

struct Search<'a, F> {
    root: &'a Node,
    span: Span,
    found: F,
}

impl<F: FnMut([i32; 3]) -> Result<()>> Search<'_, F> {
    fn node(&mut self, node: &Node, cube: Cube) -> Result<()> {
        match node {
            Node::Uniform(0) => Ok(()),
            Node::Uniform(value) => self.solid(*value, cube, cube.span(), ALL_SIDES),
            Node::Branch(children) => cube
                .children_in(self.span)
                .try_for_each(|(index, child)| self.node(&children[index], child)),
            Node::Chunk(_) => (self.found)(World::chunk_of(cube.min.to_array())),
        }
    }

    /// Searches `cube`, a part of the uniform `whole`, which is closed on all but `sides`.
    fn solid(&mut self, value: u16, cube: Cube, whole: Span, sides: u64) -> Result<()> {
        let part = cube.span().overlap(self.span);
        let open = Ones(sides)
            .filter(|&side| !whole.contains(part.beyond(side)))
            .filter(|&side| is_open(self.root, part, side, value))
            .fold(0, |open, side| open | 1 << side);
        match open {
            0 => Ok(()),
            _ if cube.is_chunk() => (self.found)(World::chunk_of(cube.min.to_array())),
            _ => cube
                .children_in(self.span)
                .try_for_each(|(_, child)| self.solid(value, child, whole, open)),
        }
    }
}

/// Chunks, each once, in the order in which they were added.
#[derive(Default)]
pub(super) struct ChunkQueue {
    order: VecDeque<[i32; 3]>,
    members: HashSet<[i32; 3], FixedState>,
}

impl ChunkQueue {
    /// An empty queue keeps room for this many, so that play allocates nothing.
    const KEPT_ROOM: usize = 256;

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn reserve(&mut self, more: usize) -> Result<()> {
        if self.order.try_reserve(more).is_err() || self.members.try_reserve(more).is_err() {
            return Err(Error::out_of_memory());
        }
        Ok(())
    }

    pub fn add(&mut self, chunk: [i32; 3]) -> Result<()> {
        self.reserve(1)?;
        if self.members.insert(chunk) {
            self.order.push_back(chunk);
        }
        Ok(())
    }

    /// Forgets all but the first `len`.
    pub fn truncate(&mut self, len: usize) {
        for chunk in self.order.drain(len..) {
            self.members.remove(&chunk);
        }
        self.release();
    }

    /// Moves the first chunks to `out`, and says how many.
    pub fn take(&mut self, out: &mut [[i32; 3]]) -> usize {
        let count = out.len().min(self.len());
        for (out, chunk) in out.iter_mut().zip(self.order.drain(..count)) {
            self.members.remove(&chunk);
            *out = chunk;
        }
        self.release();
        count
    }

    fn release(&mut self) {
        if self.order.is_empty() && self.order.capacity() > Self::KEPT_ROOM {
            *self = Self::default();
        }
    }
}
