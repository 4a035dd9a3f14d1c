//! Ambient occlusion at the corners of a plane's faces.
//!
//! Three cells in front of a face touch each corner: two beside it and one across. The corner's
//! shade is how many are opaque, but 3 if both of the first two are.
//!
//! Two faces may merge only if the shade of neither changes in the direction from one to the
//! other. They share two corners, so they are then shaded alike. A merged quad is thus even, or a
//! strip that changes only from one long edge to the other, and any triangles interpolate it exactly.

use fearless_simd::{Level, dispatch};

use super::plane::row_and_place;
use super::words::column;
use crate::voxel::quads::BRICK;

/// The shades of one plane.
pub struct Shades {
    /// For each row, a word for each bit of a quad's shades.
    bits: [[u64; 8]; BRICK],
    /// For each row, the faces whose shade is the same along their width, and along their height.
    even: [[u64; 2]; BRICK + 1],
}

impl Shades {
    pub const NONE: Self = Self { bits: [[0; 8]; BRICK], even: [[0; 2]; BRICK + 1] };

    /// Shades a row by the three rows in front of it. Each gives the opaque cells before, at and
    /// after each face.
    #[inline(always)]
    pub fn set_row(&mut self, row: usize, [below, level, above]: [[u64; 3]; 3]) {
        let corners = [
            corner(level[0], below[1], below[0]),
            corner(level[2], below[1], below[2]),
            corner(level[0], above[1], above[0]),
            corner(level[2], above[1], above[2]),
        ];
        let differ =
            |a: usize, b: usize| (corners[a][0] ^ corners[b][0]) | (corners[a][1] ^ corners[b][1]);
        self.even[row] = [!(differ(0, 1) | differ(2, 3)), !(differ(0, 2) | differ(1, 3))];
        self.bits[row] = bytemuck::cast(corners);
    }

    /// The faces of a row that may merge with the next one in width, and in height.
    #[inline(always)]
    pub fn may_merge(&self, row: usize) -> [u64; 2] {
        let [across, up] = self.even[row];
        [across & across >> 1, up & self.even[row + 1][1]]
    }

    /// Stores the four shades of each face in `spots`. They are also those of its whole quad.
    pub fn store(&self, level: Level, spots: &[u16], out: &mut [u8]) {
        dispatch!(level, simd => for (shades, &spot) in out.iter_mut().zip(spots) {
            let (row, place) = row_and_place(spot);
            *shades = column(simd, &self.bits[row], place);
        });
    }
}

/// The low and the high bit of the shade of one corner of each face.
#[inline(always)]
fn corner(beside: u64, other: u64, across: u64) -> [u64; 2] {
    let (both, one) = (beside & other, beside ^ other);
    [both | (one ^ across), both | (one & across)]
}
