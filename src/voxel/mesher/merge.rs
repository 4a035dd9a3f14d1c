//! Greedy merging of a plane's faces into rectangles, a row of 64 at a time.
//!
//! Each face carries on the *strip* of equal faces below it, or starts one. Equal strips that start
//! side by side in one row are *linked*. Where a strip can go no higher it ends, and takes along
//! the strips linked after it: together they are a rectangle. Those linked before it go on.
//!
//! All of that is a dozen operations on words. No size is counted on the way: a rectangle is known
//! by its last face, and is measured from there.

use fearless_simd::Simd;

use super::words::{column, spread};
use crate::voxel::quads::BRICK;

/// The rows that one look back covers.
const LOOK: usize = 8;

/// What one row hands to the next.
#[derive(Default)]
pub struct Strips {
    going_on: u64,
    /// The strips that are linked to the next one.
    links: u64,
}

/// What is kept of a plane's rows, to measure its rectangles.
pub struct Rectangles {
    /// The faces that are in one rectangle with the next in the row, where it ends in that row.
    joined: [u64; BRICK],
    /// The faces that carry on a strip. The rows start at [`LOOK`].
    carried: [u64; LOOK + BRICK],
}

impl Rectangles {
    pub const NONE: Self = Self { joined: [0; BRICK], carried: [0; LOOK + BRICK] };

    /// Takes the next row that has `faces`, and gives those that are the last of a rectangle.
    /// The faces in `across` may merge with the next in the row, if that is one too. Those in `up`
    /// have a face in the next row that they may merge with.
    #[inline(always)]
    pub fn add_row(
        &mut self,
        strips: &mut Strips,
        row: usize,
        faces: u64,
        [across, up]: [u64; 2],
    ) -> u64 {
        let carried = strips.going_on;
        let starts = faces & !carried;
        let links = across & (starts & starts >> 1 | strips.links & carried >> 1);
        let ends = spread(faces & !up, links);
        *strips = Strips { going_on: faces & !ends, links };
        (self.joined[row], self.carried[LOOK + row]) = (ends & links, carried);
        ends & !links
    }

    /// How many faces a rectangle reaches back from its last, in width and in height.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, simd: S, row: usize, place: usize) -> [usize; 2] {
        let width = (!(self.joined[row] << 1 << (63 - place))).leading_zeros() as usize;
        let (mut carried, mut height) = (column(simd, &self.carried[row + 1..], place), 0);
        while carried == u8::MAX {
            std::hint::cold_path();
            height += LOOK;
            carried = column(simd, &self.carried[row + 1 - height..], place);
        }
        [width, height + carried.leading_ones() as usize]
    }
}
