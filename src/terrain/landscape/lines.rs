//! One octave of [separable](super::separable) noise over a strip: its coefficients, from one
//! lattice line to the next. Saved worlds depend on the order of the operations here.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::Window;
use super::lattice::{LINE_STRIDES, Ruler, crossing_hash, fade, flipped, signed_share, stirred};
use super::row::{MAX_LANES, Row, get, groups, lanes};
use crate::mesh::BLOCK;

/// The rows that are placed on the lattice at once.
pub(super) const BAND: usize = 64;

/// What an octave knows of a column: the four coefficients, and then the noise where the column
/// crosses the far line, and its slope along the column.
#[derive(Clone, Copy)]
pub(super) enum Term {
    A,
    B,
    C,
    D,
    FarValue,
    FarSlope,
}

const TERMS: usize = Term::FarSlope as usize + 1;

#[derive(Clone, Default)]
pub(super) struct Octave {
    /// A group's terms lie together, so that one pointer steps through those of all octaves. With a
    /// row for each, the compiler indexes every load, which Intel's cores take twice as long to issue.
    terms: Row<f32, { TERMS * BLOCK }>,
    /// The stirred hashes of the lattice lines to the left and right of each column.
    lines: [Row<u32>; 2],
    /// The weights of those two lines, and those times the way from each line.
    weights: [Row; 2],
    moments: [Row; 2],
    pub rulers: [Ruler; 2],
    pub amplitude: f32,
    /// The rows still to come, and the hash of the line that the coefficients start from.
    rows: Ruler,
    pub near_line: Option<u32>,
    /// For the rows of the band: the hash of the line before each, `t` and `fade(t)`.
    pub row_lines: Row<u32, { BAND + MAX_LANES }>,
    pub t: Row<f32, BAND>,
    pub faded: Row<f32, BAND>,
}

impl Octave {
    #[inline(always)]
    pub fn term<S: Simd>(&self, simd: S, term: Term, group: usize) -> S::f32s {
        self.terms.get(simd, group * TERMS + term as usize)
    }

    /// Moves to the top of `strip` of `window`. Its last group of `lanes` overlaps the one before it
    /// rather than hang over the end, so that all are stored whole.
    #[inline(never)]
    pub fn move_to(
        &mut self,
        level: Level,
        lanes: usize,
        window: &Window,
        strip: &Range<usize>,
        scale: f32,
    ) {
        self.rows = self.rulers[1].every(window.step, window.first[1]);
        self.near_line = None;
        let last = (strip.len() - 1) & !(lanes - 1);
        let last_start = strip.start + strip.len().saturating_sub(lanes);
        for (column, part) in [(strip.start, 0..last), (last_start, last..last + lanes)] {
            let mut columns = self.rulers[0].every(window.step, window.cell(0, column));
            columns.lay(level, &mut self.lines[0][part.clone()], &mut self.moments[0][part]);
        }
        dispatch!(level, simd => self.weigh(simd, strip.len(), scale));
    }

    /// Finds the columns' two lines and their weights, from their places.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, width: usize, scale: f32) {
        for group in 0..groups(simd, width) {
            let line = self.lines[0].get(simd, group);
            self.lines[0].set(simd, group, stirred::<S>(line));
            self.lines[1].set(simd, group, stirred::<S>(line + LINE_STRIDES[0]));
            let across = self.moments[0].get(simd, group);
            let right = fade::<S>(across) * scale;
            let left = S::f32s::splat(simd, scale) - right;
            self.weights[0].set(simd, group, left);
            self.weights[1].set(simd, group, right);
            self.moments[0].set(simd, group, left * across);
            self.moments[1].set(simd, group, right * (across - 1.0));
        }
    }

    /// Places the next `rows` rows on the lattice. They are whole groups. Gives a bit for each row
    /// after which a line is crossed; that of the last may be either.
    #[inline(never)]
    pub fn next_band(&mut self, level: Level, rows: usize) -> u64 {
        self.rows.lay(level, &mut self.row_lines[..rows], &mut self.t[..rows]);
        dispatch!(level, simd => self.fade_rows(simd, rows))
    }

    #[inline(always)]
    fn fade_rows<S: Simd>(&mut self, simd: S, rows: usize) -> u64 {
        let mut crossings = 0;
        for group in 0..groups(simd, rows) {
            self.faded.set(simd, group, fade::<S>(self.t.get(simd, group)));
            let after: S::u32s = get(simd, &self.row_lines[1..], group);
            let crossed = after.simd_ne(self.row_lines.get(simd, group));
            crossings |= crossed.to_bitmask() << (group * lanes(simd));
        }
        crossings
    }

    /// Makes the far line the near one and `line` the far one, and finds the coefficients between.
    #[inline(never)]
    pub fn step_to(&mut self, level: Level, line: u32, gradients: bool, width: usize) {
        dispatch!(level, simd => {
            // Copies, which the compiler knows that no store can change.
            let (octave, line, gradients) = (&mut *self, line, gradients);
            for group in 0..groups(simd, width) {
                let near_value = octave.term(simd, Term::FarValue, group);
                let near_slope = octave.term(simd, Term::FarSlope, group);
                let (value, slope) = octave.on_line(simd, line, gradients, group);
                let (c, d) = (value - slope - near_value, slope - near_slope);
                for (term, values) in [near_value, near_slope, c, d, value, slope].into_iter().enumerate() {
                    octave.terms.set(simd, group * TERMS + term, values);
                }
            }
        })
    }

    /// The noise where a group of columns crosses `line`, and its slope along the columns.
    #[inline(always)]
    fn on_line<S: Simd>(
        &self,
        simd: S,
        line: u32,
        gradients: bool,
        group: usize,
    ) -> (S::f32s, S::f32s) {
        let line = S::u32s::splat(simd, line);
        let left = crossing_hash::<S>(self.lines[0].get(simd, group), line);
        let right = crossing_hash::<S>(self.lines[1].get(simd, group), line);
        let weights = [self.weights[0].get(simd, group), self.weights[1].get(simd, group)];
        if !gradients {
            let value =
                signed_share::<S>(left) * weights[0] + signed_share::<S>(right) * weights[1];
            return (value, S::f32s::splat(simd, 0.0));
        }
        let moments = [self.moments[0].get(simd, group), self.moments[1].get(simd, group)];
        (
            flipped::<S>(moments[0], left) + flipped::<S>(moments[1], right),
            flipped::<S>(weights[0], left << 1) + flipped::<S>(weights[1], right << 1),
        )
    }
}
