//! One plane of faces, taken from the masks row by row.

use fearless_simd::{Level, Simd, dispatch};

use super::masks::{Masks, Volume, word_at, word_steps};
use super::merge::{Rectangles, Strips};
use super::shade::Shades;
use super::words::{SLACK, list_ones};
use crate::bits::Ones;
use crate::voxel::quads::{BRICK, Side};

/// Room for each face of a plane, as `row * BRICK + place`.
pub type Spots = [u16; BRICK * BRICK + SLACK];

#[inline(always)]
pub fn row_and_place(spot: u16) -> (usize, usize) {
    (usize::from(spot) / BRICK % BRICK, usize::from(spot) % BRICK)
}

/// A plane that faces along `AXIS`. The bits of its words run along a quad's width, and its rows
/// along the height.
#[derive(Clone, Copy)]
pub struct Plane<'a, const AXIS: usize> {
    pub masks: &'a Masks<'a>,
    pub is_high: bool,
    /// Its coordinate in the brick.
    pub index: usize,
    /// A bit for each row that has faces.
    pub rows: u64,
}

impl<'a, const AXIS: usize> Plane<'a, AXIS> {
    /// The axes of its width and its height.
    #[inline(always)]
    pub fn axes() -> [usize; 2] {
        Side { axis: AXIS, is_high: false }.plane()
    }

    #[inline(always)]
    fn first_word(self) -> usize {
        word_at(0, 0) + self.index * word_steps(AXIS)[0]
    }

    /// Gives the word of `volume` for any row, up to the one after the last.
    #[inline(always)]
    pub fn words(self, volume: &'a Volume) -> impl Fn(usize) -> u64 {
        let words = &volume[self.first_word()..][..=BRICK * word_steps(AXIS)[1]];
        move |row| words[row * word_steps(AXIS)[1]]
    }

    pub fn shade(self, level: Level, shades: &mut Shades) {
        dispatch!(level, _ => {
            let ([plane_step, row_step], first) = (word_steps(AXIS), self.first_word());
            let front = if self.is_high { first + plane_step } else { first - plane_step };
            let (masks, len) = (self.masks, self.masks.size[Self::axes()[0]]);
            for row in Ones(self.rows) {
                let at = front + row * row_step;
                let below = masks.opaque_around(at - row_step, len);
                let above = masks.opaque_around(at + row_step, len);
                shades.set_row(row, [below, masks.opaque_around(at, len), above]);
            }
        });
    }

    /// Lists its faces.
    pub fn list(self, level: Level, spots: &mut Spots) -> &[u16] {
        let (faces, mut count) = (self.words(self.masks.faces), 0);
        dispatch!(level, simd => for row in Ones(self.rows) {
            count = list_ones(simd, faces(row), spots, count, (row * BRICK) as u16);
        });
        &spots[..count]
    }

    /// Finds the rectangles, and lists the last face of each.
    pub fn merge<'s>(
        self,
        level: Level,
        shades: Option<&Shades>,
        rectangles: &mut Rectangles,
        lasts: &'s mut Spots,
    ) -> &'s [u16] {
        let count = dispatch!(level, simd => match shades {
            Some(shades) => self.merge_where(simd, |row| shades.may_merge(row), rectangles, lasts),
            None => self.merge_where(simd, |_| [u64::MAX; 2], rectangles, lasts),
        });
        &lasts[..count]
    }

    #[inline(always)]
    fn merge_where(
        self,
        simd: impl Simd,
        may_merge: impl Fn(usize) -> [u64; 2],
        rectangles: &mut Rectangles,
        lasts: &mut Spots,
    ) -> usize {
        let (faces, [across, up]) = (self.words(self.masks.faces), Self::axes());
        let (same_across, same_up) =
            (self.words(self.masks.same[across]), self.words(self.masks.same[up]));
        let (mut strips, mut count) = (Strips::default(), 0);
        for row in Ones(self.rows) {
            let next = faces(row + 1) & (self.rows >> 1 >> row & 1).wrapping_neg();
            let [across, up] = may_merge(row);
            let may_merge = [across & same_across(row), up & same_up(row) & next];
            let ends = rectangles.add_row(&mut strips, row, faces(row), may_merge);
            count = list_ones(simd, ends, lasts, count, (row * BRICK) as u16);
        }
        count
    }
}
