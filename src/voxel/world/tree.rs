//! The cells of a world, as a tree of nine levels. A cube of one value is one node, whatever its size.

use glam::IVec3;

use super::chunk::Chunk;
use super::span::{CHILDREN, Cube, Span};
use crate::{Error, Result};

/// Between edits, only a uniform node is all one value.
pub(super) enum Node {
    Uniform(u16),
    Branch(Box<[Node; CHILDREN]>),
    /// An array, because only those can be boxed without aborting when memory runs out.
    Chunk(Box<[Chunk; 1]>),
}

pub(super) const BRANCH_BYTES: usize = size_of::<[Node; CHILDREN]>();

pub(super) fn boxed<T, const N: usize>(items: [T; N]) -> Result<Box<[T; N]>> {
    let mut vec = Vec::new();
    let has_room = vec.try_reserve_exact(N).is_ok();
    if has_room {
        vec.extend(items);
    }
    vec.try_into().map_err(|_| Error::out_of_memory())
}

impl Node {
    /// A branch whose children are all `value`.
    pub fn children(value: u16) -> Result<Box<[Self; CHILDREN]>> {
        boxed(std::array::from_fn(|_| Self::Uniform(value)))
    }

    pub fn is(&self, value: u16) -> bool {
        matches!(*self, Self::Uniform(own) if own == value)
    }

    /// The memory of all that is below it.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Uniform(_) => 0,
            Self::Branch(children) => {
                BRANCH_BYTES + children.iter().map(Self::bytes).sum::<usize>()
            }
            Self::Chunk(chunk) => chunk[0].bytes(),
        }
    }

    /// Makes a branch uniform if its children are one value, and says whether it did.
    pub fn merge(&mut self) -> bool {
        let Self::Branch(children) = self else { return false };
        let Self::Uniform(value) = children[0] else { return false };
        let is_uniform = children.iter().all(|child| child.is(value));
        if is_uniform {
            *self = Self::Uniform(value);
        }
        is_uniform
    }

    /// Merges the branches above `cell` that have become uniform, and gives the bytes freed.
    pub fn merge_above(&mut self, cube: Cube, cell: IVec3) -> usize {
        let Self::Branch(children) = self else { return 0 };
        let (index, child) = cube.child_at(cell);
        let freed = children[index].merge_above(child, cell);
        let may_merge = matches!(children[index], Self::Uniform(_));
        freed + if may_merge && self.merge() { BRANCH_BYTES } else { 0 }
    }

    /// The node under the root that holds `cell` and is no branch, with its place.
    pub fn leaf(&self, cell: IVec3) -> (&Self, Cube) {
        let (mut node, mut cube) = (self, Cube::ROOT);
        while let Self::Branch(children) = node {
            let (index, child) = cube.child_at(cell);
            (node, cube) = (&children[index], child);
        }
        (node, cube)
    }

    /// The node under the root at `place`, or the uniform one that holds it.
    pub fn at(&mut self, place: Cube) -> &mut Self {
        let (mut node, mut cube) = (self, Cube::ROOT);
        while cube.side() > place.side() {
            let Self::Branch(children) = node else { break };
            let (index, child) = cube.child_at(place.min);
            (node, cube) = (&mut children[index], child);
        }
        node
    }

    /// Whether the cells of `span` that lie in `cube` are all `value`. There must be some.
    pub fn holds_only(&self, cube: Cube, span: Span, value: u16) -> bool {
        match self {
            Self::Uniform(own) => *own == value,
            Self::Branch(children) => cube
                .children_in(span)
                .all(|(index, child)| children[index].holds_only(child, span, value)),
            Self::Chunk(chunk) => {
                chunk[0].holds_only(span.overlap(cube.span()).seen_from(cube.min), value)
            }
        }
    }

    /// Copies the cells of `span` that lie in `cube` to `out`, which is zeroed and has all of `span`.
    pub fn copy(&self, cube: Cube, span: Span, out: &mut [u16]) {
        let inside = span.overlap(cube.span());
        if inside.is_empty() {
            return;
        }
        let (size, start) = (span.size().as_uvec3(), (inside.min - span.min).as_uvec3());
        let strides = [size.x as usize * size.z as usize, size.x as usize];
        let first =
            start.y as usize * strides[0] + start.z as usize * strides[1] + start.x as usize;
        match self {
            Self::Uniform(0) => {}
            Self::Uniform(value) => {
                let [width, height, depth] = inside.size().to_array().map(|side| side as usize);
                for y in 0..height {
                    for z in 0..depth {
                        out[first + y * strides[0] + z * strides[1]..][..width].fill(*value);
                    }
                }
            }
            Self::Branch(children) => {
                for (index, child) in cube.children_in(span) {
                    children[index].copy(child, span, out);
                }
            }
            Self::Chunk(chunk) => {
                chunk[0].copy(inside.seen_from(cube.min), &mut out[first..], strides);
            }
        }
    }

    /// Grows `bounds` around the cells that are not empty.
    pub fn grow_bounds(&self, cube: Cube, bounds: &mut Span) {
        match self {
            Self::Uniform(0) => {}
            _ if bounds.contains(cube.span()) => {}
            Self::Uniform(_) => *bounds = bounds.union(cube.span()),
            Self::Branch(children) => {
                for (index, child) in children.iter().enumerate() {
                    child.grow_bounds(cube.child(index), bounds);
                }
            }
            Self::Chunk(chunk) => *bounds = bounds.union(chunk[0].span_unlike(0, cube.min)),
        }
    }
}
