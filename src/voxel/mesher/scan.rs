//! From the cells of a brick, and of its rim, to masks.

use fearless_simd::prelude::*;

use super::Task;
use super::masks::{Masks, SLAB, Volume, word_at};
use super::rows::{Lane, Rows};
use super::words::spread;
use crate::bits::Ones;
use crate::voxel::quads::{BRICK, X, Y, Z};

/// Two of the three kinds of cell. The third, cut-out, hides nothing.
pub const OPAQUE: u8 = 0;
const TRANSPARENT: u8 = 2;

/// A part of a grid's region, of up to [`BRICK`] cells a side.
pub struct Brick<'a, C> {
    pub task: &'a Task<'a>,
    /// Its first cell, counted from the region's.
    pub origin: [usize; 3],
    /// From its first cell to the end of the array.
    pub cells: &'a [C],
    /// For each axis, how far the next cell is in an array.
    pub steps: [usize; 3],
}

impl<'a, C: Lane> Brick<'a, C> {
    pub fn new(task: &'a Task, array: &'a [C], origin: [usize; 3]) -> Self {
        let grid = task.grid;
        let first = grid.index([X, Y, Z].map(|axis| grid.region_min[axis] + origin[axis]));
        let steps = [1, grid.index([0, 1, 0]), grid.index([0, 0, 1])];
        Self { task, origin, cells: &array[first..], steps }
    }

    /// From a cell of the rim to the end of the array that holds it, if there is one.
    pub fn rim_from(&self, cell: [isize; 3]) -> Option<&'a [C]> {
        let grid = self.task.grid;
        let (place, index) = grid.locate([X, Y, Z].map(|i| self.origin[i] as isize + cell[i]))?;
        Some(&grid.array(place)[index..])
    }

    /// Fills in the brick's own cells, and says whether any is not empty.
    #[inline(always)]
    pub fn scan<S: Simd>(&self, simd: S, masks: &mut Masks) -> bool {
        let ([width, height, depth], [_, y_step, z_step]) = (masks.size, self.steps);
        let (rows, cells) = (Rows { simd, len: width }, self.cells);
        let compares = self.task.greedy || masks.see_through.is_some();
        let mut used = [0u64; 3];
        for y in 0..height {
            let (layer, first_word) = (&cells[y * y_step..], word_at(0, y as isize));
            let opaque = layer_from(masks.opaque, first_word);
            let (mut used_rows, mut used_bits) = (0, 0);
            for z in 0..depth.min(BRICK) {
                let filled = rows.filled(&layer[z * z_step..]);
                opaque[z * SLAB] = filled;
                used_bits |= filled;
                used_rows |= u64::from(filled != 0) << z;
            }
            used = [
                used[X] | used_bits,
                used[Y] | u64::from(used_rows != 0) << y,
                used[Z] | used_rows,
            ];
            if compares {
                // Above the last layer there may be no array, and reading past its end is slow.
                let steps = [1, if y + 1 < height { y_step } else { 0 }, z_step];
                let [same_x, same_y, same_z] =
                    masks.same.each_mut().map(|same| layer_from(same, first_word));
                for z in Ones(used_rows) {
                    [same_x[z * SLAB], same_y[z * SLAB], same_z[z * SLAB]] =
                        rows.same(&layer[z * z_step..], steps);
                }
            }
            if let Some(see_through) = &mut masks.see_through {
                for z in Ones(used_rows) {
                    let word = first_word + z * SLAB;
                    let filled = masks.opaque[word];
                    see_through.filled[word] = filled;
                    [masks.opaque[word], see_through.transparent[word]] =
                        self.sort_kinds(&layer[z * z_step..], filled, masks.same[X][word]);
                }
            }
        }
        masks.used = used;
        used[X] != 0
    }

    /// Fills in the opaque cells of the rim: its six walls, and for occlusion its edges and corners.
    /// Each of those parts lies within one array.
    #[inline(always)]
    pub fn scan_rim<S: Simd>(&self, simd: S, masks: &mut Masks) {
        for part in 0..27 {
            let toward = [part % 3, part / 9, part / 3 % 3];
            let outward = toward.iter().filter(|&&way| way != 1).count();
            if outward == 0 || outward > 1 && !self.task.occlusion {
                continue;
            }
            let first = [X, Y, Z].map(|axis| [-1, 0, masks.size[axis] as isize][toward[axis]]);
            let [width, height, depth] =
                [X, Y, Z].map(|axis| [1, masks.size[axis], 1][toward[axis]]);
            let Some(cells) = self.rim_from(first) else { continue };
            masks.has_rim = true;
            let rows = Rows { simd, len: width };
            for y in 0..height {
                let (at, y) = (y * self.steps[Y], first[Y] + y as isize);
                if toward[X] == 1 {
                    for z in 0..depth {
                        let (at, word) =
                            (at + z * self.steps[Z], word_at(first[Z] + z as isize, y));
                        let mut opaque = rows.filled(&cells[at..]);
                        if masks.see_through.is_some() {
                            [opaque, _] = self.sort_kinds(
                                &cells[at..],
                                opaque,
                                rows.same(&cells[at..], [1])[0],
                            );
                        }
                        masks.opaque[word] = opaque;
                    }
                } else {
                    let opaque = (0..depth).rev().fold(0, |bits, z| {
                        let cell = cells[at + z * self.steps[Z]];
                        bits * 2 + u64::from((cell != C::default()) & (self.kind(cell) == OPAQUE))
                    });
                    masks.ends[toward[X] / 2][(y + 1) as usize] |=
                        u128::from(opaque) << (first[Z] + 1);
                }
            }
        }
    }

    /// The opaque and the transparent cells of a row. It looks up one cell of each run of equals.
    #[inline(always)]
    fn sort_kinds(&self, row: &[C], filled: u64, same: u64) -> [u64; 2] {
        let links = same & filled >> 1;
        let (mut opaque, mut transparent) = (0, 0);
        for x in Ones(filled & !(links << 1)) {
            let kind = self.kind(row[x]);
            opaque |= u64::from(kind == OPAQUE) << x;
            transparent |= u64::from(kind == TRANSPARENT) << x;
        }
        [spread(opaque, links), spread(transparent, links)]
    }

    #[inline(always)]
    fn kind(&self, cell: C) -> u8 {
        let index = cell.into().wrapping_sub(1) as usize;
        self.task.kinds.get(index).copied().unwrap_or(OPAQUE)
    }
}

/// The words from a layer's first to its last. With a length that is known, indexing needs no check.
#[inline(always)]
fn layer_from(volume: &mut Volume, first: usize) -> &mut [u64] {
    &mut volume[first..][..BRICK * SLAB]
}
