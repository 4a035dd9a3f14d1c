//! Boxes of cells, and the cubes that the world's tree divides space into.

use glam::IVec3;

use super::World;

/// The cells from `min` up to, but not including, `end`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub min: IVec3,
    pub end: IVec3,
}

impl Span {
    pub const WORLD: Self =
        Self { min: IVec3::splat(-World::REACH), end: IVec3::splat(World::REACH) };

    /// No cells. Its union with any span is that span.
    pub const NONE: Self = Self { min: IVec3::MAX, end: IVec3::MIN };

    pub fn cell(cell: IVec3) -> Self {
        Self { min: cell, end: cell + 1 }
    }

    pub fn size(self) -> IVec3 {
        self.end - self.min
    }

    pub fn volume(self) -> u128 {
        self.size().to_array().into_iter().map(|side| side as u128).product()
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.end).any()
    }

    pub fn holds(self, cell: IVec3) -> bool {
        self.min.cmple(cell).all() && cell.cmplt(self.end).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.overlap(other) == other
    }

    pub fn overlap(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), end: self.end.min(other.end) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), end: self.end.max(other.end) }
    }

    /// The same cells, counted from `origin`.
    pub fn seen_from(self, origin: IVec3) -> Self {
        Self { min: self.min - origin, end: self.end - origin }
    }

    pub fn with_rim(self) -> Self {
        Self { min: self.min - 1, end: self.end + 1 }
    }

    /// The cells of all the chunks that it reaches into.
    pub fn whole_chunks(self) -> Self {
        let last = World::CHUNK - 1;
        Self { min: self.min & !last, end: (self.end + last) & !last }
    }

    /// The layer of cells just outside one side: -X, +X, -Y and so on.
    pub fn beyond(mut self, side: usize) -> Self {
        let axis = side / 2;
        let layer = if side.is_multiple_of(2) { self.min[axis] - 1 } else { self.end[axis] };
        (self.min[axis], self.end[axis]) = (layer, layer + 1);
        self
    }
}

/// The place of a node: `1 << shift` cells a side. It divides into 4 x 4 x 4, down to chunks.
#[derive(Clone, Copy)]
pub(super) struct Cube {
    pub min: IVec3,
    shift: u32,
}

/// The cubes in a cube.
pub(super) const CHILDREN: usize = 64;

impl Cube {
    pub const ROOT: Self = Self { min: Span::WORLD.min, shift: World::REACH.ilog2() + 1 };

    pub fn chunk_at(cell: IVec3) -> Self {
        Self { min: cell & !(World::CHUNK - 1), shift: World::CHUNK.ilog2() }
    }

    pub fn side(self) -> i32 {
        1 << self.shift
    }

    pub fn is_chunk(self) -> bool {
        self.side() == World::CHUNK
    }

    pub fn span(self) -> Span {
        Span { min: self.min, end: self.min + self.side() }
    }

    /// X runs fastest, then Z, then Y.
    pub fn child(self, index: usize) -> Self {
        let (index, shift) = (index as i32, self.shift - 2);
        Self { min: self.min + (IVec3::new(index & 3, index >> 4, index >> 2 & 3) << shift), shift }
    }

    /// The child that holds `cell`, with its index.
    pub fn child_at(self, cell: IVec3) -> (usize, Self) {
        let shift = self.shift - 2;
        let step = (cell - self.min) >> shift;
        let index = step.y << 4 | step.z << 2 | step.x;
        (index as usize, Self { min: self.min + (step << shift), shift })
    }

    /// The children that reach into `span`, with their indices.
    pub fn children_in(self, span: Span) -> impl Iterator<Item = (usize, Self)> {
        let inside = self.span().overlap(span);
        let mut children = 0;
        if !inside.is_empty() {
            let inside = inside.seen_from(self.min);
            let (first, last) =
                (inside.min >> (self.shift - 2), (inside.end - 1) >> (self.shift - 2));
            // Every `stride`th bit, from the first child along an axis to the last.
            let along = |axis: usize, stride: i32, ones: u64| {
                (ones >> ((3 - last[axis] + first[axis]) * stride)) << (first[axis] * stride)
            };
            children = along(0, 1, 0xF) * along(2, 4, 0x1111) * along(1, 16, 0x0001_0001_0001_0001);
        }
        crate::bits::Ones(children).map(move |index| (index, self.child(index)))
    }
}
