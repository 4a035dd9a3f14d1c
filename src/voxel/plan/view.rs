//! Where a quad's corners lie, and the order in which they are written.
//!
//! A corner is numbered by two bits: 1 if it is at the end of U, and 2 if at the end of V.

use glam::Vec3;

use crate::voxel::quads::{Batch, Quad, X, Y, Z};

/// The triangles of a quad, among its four vertices.
pub(super) const TRIANGLES: [u32; 6] = [0, 2, 1, 1, 2, 3];

/// The corners that a quad's four vertices take: as they are numbered, or a quarter turn on, which
/// gives the same [`TRIANGLES`] the other diagonal.
pub(super) const ORDERS: [[usize; 4]; 2] = [[0, 1, 2, 3], [1, 3, 0, 2]];

/// The light that each step of shade shuts out: a quarter for each of the cells around a corner.
/// So occlusion is never a whole number above 0, as V is, and a shader that takes a UV2 equal to UV0
/// for a missing one loses nothing.
const OCCLUSION: [f32; 4] = [0.0, 0.25, 0.5, 0.75];

/// Where a grid lies: a corner of its cells is at (corner - `pivot`) × `scale` + `offset`.
#[derive(Clone, Copy, Default)]
pub(in crate::voxel) struct Placement {
    pub pivot: Vec3,
    pub scale: Vec3,
    pub offset: Vec3,
}

impl Placement {
    pub(super) fn place(&self, corner: [i32; 3]) -> Vec3 {
        (Vec3::from_array(corner.map(|c| c as f32)) - self.pivot) * self.scale + self.offset
    }
}

/// A quad's width and height, in cells.
#[inline(always)]
pub(super) fn size_of_quad(shape: u32) -> [i32; 2] {
    [Quad::unpack(Quad::REACH, shape) + 1, Quad::unpack(Quad::REACH + 1, shape) + 1]
}

/// A side as it is seen from outside, once the grid is placed: U runs to the right and V up, or
/// forward on a top or a bottom. Going by that, a mirrored grid needs no other winding.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub normal: [f32; 3],
    pub tangent: [f32; 4],
    /// For U and V, whether it grows toward the grid's lower coordinates.
    pub runs_backward: [bool; 2],
}

impl View {
    pub fn of(batch: &Batch, placement: &Placement) -> Self {
        let (side, scale) = (batch.side, placement.scale);
        let [across, up] = side.plane();
        let faces_high = side.is_high != (scale[side.axis] < 0.0);
        let u_rises = faces_high != (side.axis == Z);
        let unit = |along: usize, rises: bool| {
            [X, Y, Z].map(|axis| match (axis == along, rises) {
                (false, _) => 0.0,
                (true, true) => 1.0,
                (true, false) => -1.0,
            })
        };
        let [x, y, z] = unit(across, u_rises);
        Self {
            normal: unit(side.axis, faces_high),
            tangent: [x, y, z, -1.0],
            runs_backward: [u_rises == (scale[across] < 0.0), scale[up] < 0.0],
        }
    }

    /// From 0 to 3, the shade at `corner` among a quad's `shades`.
    #[inline(always)]
    fn shade(&self, shades: u8, corner: usize) -> u8 {
        let flip = usize::from(self.runs_backward[0]) | usize::from(self.runs_backward[1]) << 1;
        shades >> (2 * (corner ^ flip)) & 3
    }

    #[inline(always)]
    pub fn occlusion(&self, shades: u8, corner: usize) -> f32 {
        OCCLUSION[usize::from(self.shade(shades, corner))]
    }

    /// Which of the [`ORDERS`] puts the diagonal between the two lighter corners. A shadow then has
    /// the same shape whichever corner it falls on.
    #[inline(always)]
    pub fn order(&self, shades: u8) -> usize {
        let shade = |corner| self.shade(shades, corner);
        usize::from(shade(0) + shade(3) < shade(1) + shade(2))
    }
}
