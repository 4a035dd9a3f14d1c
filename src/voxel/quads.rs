//! Faces in their compact form: eight bytes a rectangle.

use std::ops::Range;

/// The cells along one side of a brick, the unit in which a grid is meshed. A row of it is one word.
pub(super) const BRICK: usize = 64;

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const Z: usize = 2;

/// One of a cell's six sides.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub axis: usize,
    /// Whether it looks toward higher coordinates.
    pub is_high: bool,
}

impl Side {
    /// The axes along which a quad's width and height run.
    pub fn plane(self) -> [usize; 2] {
        [[Z, Y], [X, Z], [X, Y]][self.axis]
    }
}

/// A rectangle of faces of equal cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Quad {
    /// Five fields of six bits, from the lowest: the x, y and z in its brick of its last cell, and
    /// how many more cells it reaches back in width and in height.
    pub shape: u32,
    /// What its cells hold.
    pub value: u32,
}

impl Quad {
    /// The field of the width. That of the height follows it.
    pub const REACH: usize = 3;

    #[inline(always)]
    pub fn pack(field: usize, value: usize) -> u32 {
        (value as u32) << (6 * field)
    }

    #[inline(always)]
    pub fn unpack(field: usize, shape: u32) -> i32 {
        (shape >> (6 * field) & 63) as i32
    }
}

/// The quads on one side of the cells of one brick.
#[derive(Clone)]
pub(super) struct Batch {
    /// The brick's first cell.
    pub origin: [usize; 3],
    pub side: Side,
    pub quads: Range<usize>,
    /// The least and the greatest corner of its quads, if they are known.
    pub corners: Option<[[i32; 3]; 2]>,
}

/// The exposed faces of a grid.
#[derive(Default)]
pub(super) struct Quads {
    /// The first `count` are in use. The rest is room, which a rebuild need not clear.
    pub store: Vec<Quad>,
    pub count: usize,
    /// With occlusion, a byte for each quad in use; otherwise empty. Each corner has two bits, from
    /// 0 for open to 3 for shut. From the lowest: (low, low), (high width, low), (low, high height)
    /// and (high, high), along the grid's own axes.
    pub shades: Vec<u8>,
    pub batches: Vec<Batch>,
}
