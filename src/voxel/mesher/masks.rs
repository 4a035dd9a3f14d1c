//! One brick as bit masks.
//!
//! A word holds a row of cells along X. The words along Y make a *slab*, and the slabs lie along Z.
//! [`Masks::turn`] swaps the parts of X and Z. The *rim* is the shell of cells around the brick.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::words::{low_bits, transpose};
use crate::voxel::quads::{BRICK, Y};
use crate::{Result, memory};

/// The words before a slab's first row: the rim's, and three that keep vectors aligned.
const LEAD: usize = 4;
/// The words in a slab. They are an odd number of cache lines, so slabs share no cache sets.
pub const SLAB: usize = LEAD + BRICK + 4;
const WORDS: usize = (BRICK + 2) * SLAB;
const CACHE_LINE: usize = 64;

/// A bit for each cell of a brick, with room for the rim's rows and slabs.
pub type Volume = [u64; WORDS];

/// Where row `y` of `slab` lies in a volume. Both start from -1, in the rim.
#[inline(always)]
pub const fn word_at(slab: isize, y: isize) -> usize {
    ((slab + 1) * SLAB as isize + LEAD as isize + y) as usize
}

/// The words from one plane that faces along `axis` to the next, and from one row of it to the next.
#[inline(always)]
pub fn word_steps(axis: usize) -> [usize; 2] {
    if axis == Y { [1, SLAB] } else { [SLAB, 1] }
}

pub struct Masks<'a> {
    pub size: [usize; 3],
    /// The only one that holds the rim.
    pub opaque: &'a mut Volume,
    /// The opaque cells of the rim beyond the low and the high end of the words. Each has an item
    /// for each Y, and in that a bit for each slab, both from -1.
    pub ends: [[u128; BRICK + 2]; 2],
    /// Whether any array lies around the brick. If not, `ends` is empty.
    pub has_rim: bool,
    /// For each axis, the cells that equal the next one along it. A bit means something only if
    /// both cells are in the brick, and neither is empty.
    pub same: [&'a mut Volume; 3],
    /// There only if some kinds of cell are not opaque.
    pub see_through: Option<SeeThrough<'a>>,
    /// For each axis, the planes that have a cell.
    pub used: [u64; 3],
    /// The open faces on the side that is being meshed.
    pub faces: &'a mut Volume,
}

pub struct SeeThrough<'a> {
    /// The cells that are not empty.
    pub filled: &'a mut Volume,
    pub transparent: &'a mut Volume,
}

impl<'a> Masks<'a> {
    /// The masks of an empty brick, in `words`.
    pub fn new(words: &'a mut Vec<u64>, size: [usize; 3], sees_through: bool) -> Result<Self> {
        let needed = if sees_through { 7 } else { 5 } * WORDS + CACHE_LINE / 8;
        memory::resize(words, needed.max(words.len()), 0)?;
        let unaligned = words.as_ptr().addr().wrapping_neg() % CACHE_LINE / 8;
        let mut volumes = words[unaligned..].as_chunks_mut().0.iter_mut();
        let mut next = || volumes.next().expect("there is room for each");
        let (faces, same) = (next(), [next(), next(), next()]);
        let mut cleared = || {
            let volume: &mut Volume = next();
            volume.fill(0);
            volume
        };
        Ok(Self {
            size,
            opaque: cleared(),
            ends: [[0; BRICK + 2]; 2],
            has_rim: false,
            same,
            see_through: sees_through
                .then(|| SeeThrough { filled: cleared(), transparent: cleared() }),
            used: [0; 3],
            faces,
        })
    }

    /// Makes the words run along Z, and the slabs lie along X. Of `same`, it keeps only what
    /// the sides that face along X need.
    pub fn turn(&mut self, level: Level, greedy: bool) {
        let [width, height, depth] = self.size;
        let old_ends = self.ends;
        for (ends, z) in self.ends.iter_mut().zip([-1, depth as isize]) {
            for (i, end) in ends[..height + 2].iter_mut().enumerate() {
                let row = std::mem::take(&mut self.opaque[word_at(z, -1) + i]);
                let [low, high] = [0, 1].map(|side| old_ends[side][i] >> (z + 1) & 1);
                *end = low | u128::from(row) << 1 | high << (width + 1);
            }
        }

        let used = self.used[Y];
        let rows =
            LEAD + used.trailing_zeros() as usize..LEAD + BRICK - used.leading_zeros() as usize;
        turn(level, self.opaque, if self.has_rim { 0..LEAD + height + 1 } else { rows.clone() });
        let [same_x, same_y, same_z] = &mut self.same;
        if greedy {
            turn(level, same_y, rows.clone());
            turn(level, same_z, rows.clone());
        }
        if let Some(SeeThrough { filled, transparent }) = &mut self.see_through {
            for volume in [same_x, filled, transparent] {
                turn(level, volume, rows.clone());
            }
        }

        for (ends, x) in old_ends.iter().zip([-1, width as isize]) {
            for (row, end) in self.opaque[word_at(x, -1)..].iter_mut().zip(&ends[..height + 2]) {
                *row = (end >> 1) as u64 & low_bits(depth);
            }
        }
    }

    /// The opaque cells that are one before, at and one after each bit of the word at `at`.
    /// The words have `len` cells.
    #[inline(always)]
    pub fn opaque_around(&self, at: usize, len: usize) -> [u64; 3] {
        let row = self.opaque[at];
        if !self.has_rim {
            return [row << 1, row, row >> 1];
        }
        let (slab, y) = (at / SLAB, at % SLAB - (LEAD - 1));
        let (low, high) = (self.ends[0][y] >> slab & 1, self.ends[1][y] >> slab & 1);
        [row << 1 | low as u64, row, row >> 1 | (high as u64) << (len - 1)]
    }
}

/// Swaps bits and slabs, for these `words` of each slab and any that share a vector with them.
fn turn(level: Level, volume: &mut Volume, words: Range<usize>) {
    dispatch!(level, simd => turn_with(simd, volume, words));
}

#[inline(always)]
fn turn_with<S: Simd>(simd: S, volume: &mut Volume, words: Range<usize>) {
    let lanes = S::u64s::LEN;
    for vector in words.start / lanes..words.end.div_ceil(lanes) {
        transpose::<_, SLAB>(simd, &mut volume[SLAB + vector * lanes..]);
    }
}
