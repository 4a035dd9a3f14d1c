//! Perlin and value noise on a grid that follows the lattice's axes. [`kinds`](super::kinds)
//! defines them; saved worlds depend on the order of the operations here.
//!
//! Between two lattice lines, a column's noise is `a + t b + fade::<S>(t) c + t fade::<S>(t) d`, where `t`
//! depends on the row alone. The four coefficients are found once a lattice line, so that a sample
//! costs three multiplications an octave, and no hashing.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::Window;
use super::lattice::LINE_STRIDES;
use super::lines::{BAND, Octave, Term};
use super::recipe::{Recipe, crest};
use super::row::{Row, groups, lanes};
use crate::bits::Ones;
use crate::mesh::{BLOCK, blocks};
use crate::terrain::Noise;
use crate::{Result, memory};

/// The octaves that one pass over a row adds: their `t` and `fade(t)` stay in registers.
const PASS: usize = 4;

/// Sums octaves over a strip of columns, row after row.
#[derive(Default)]
pub(super) struct Separable {
    octaves: Vec<Octave>,
    /// What a row starts from, and its sums between passes.
    base: Row,
    sums: [Row; 2],
    offset: f32,
    gradients: bool,
    folded: bool,
}

/// Rows of the band, and where their sums go.
struct Run<'a> {
    rows: Range<usize>,
    columns: usize,
    /// From the first row's first column on.
    values: &'a mut [f32],
    stride: usize,
}

impl<'a> Run<'a> {
    fn one(row: usize, values: &'a mut [f32]) -> Self {
        Self { rows: row..row + 1, columns: values.len(), values, stride: 0 }
    }
}

impl Separable {
    pub fn tune(&mut self, recipe: &Recipe) -> Result<()> {
        if self.octaves.len() != recipe.octaves().len() {
            memory::resize(&mut self.octaves, recipe.octaves().len(), Octave::default())?;
        }
        (self.offset, self.folded) = (recipe.base, recipe.folded);
        self.gradients = recipe.noise == Noise::Perlin;
        for (octave, from) in self.octaves.iter_mut().zip(recipe.octaves()) {
            octave.rulers = [0, 1].map(|axis| from.lattice.along(axis, 1.0));
            octave.amplitude = from.amplitude;
        }
        Ok(())
    }

    pub fn fill(&mut self, level: Level, window: &Window, out: &mut [f32], stride: usize) {
        let lanes = dispatch!(level, simd => lanes(simd));
        for strip in blocks(window.columns) {
            let width = strip.len().next_multiple_of(lanes);
            for octave in &mut self.octaves {
                // Unless they are to be folded, the coefficients carry the amplitude.
                let scale = if self.folded { 1.0 } else { octave.amplitude };
                octave.move_to(level, lanes, window, &strip, scale);
            }
            self.base[..width].fill(self.offset);
            for first in (0..window.rows).step_by(BAND) {
                let rows = BAND.min(window.rows - first);
                let mut crossings = 1 << (rows - 1);
                for octave in &mut self.octaves {
                    crossings |= octave.next_band(level, rows.next_multiple_of(lanes));
                }
                // The rows from one crossing to the next share their coefficients.
                let mut start = 0;
                for last in Ones(crossings).take_while(|&last| last < rows) {
                    self.reach(level, start, width);
                    let values = &mut out[(first + start) * stride + strip.start..];
                    let run = Run { rows: start..last + 1, columns: strip.len(), values, stride };
                    self.sum(level, lanes, run);
                    start = last + 1;
                }
            }
        }
    }

    /// Brings the coefficients up to `row` of the band.
    #[inline(always)]
    fn reach(&mut self, level: Level, row: usize, width: usize) {
        let mut crossed = false;
        for octave in &mut self.octaves {
            let line = octave.row_lines[row];
            if octave.near_line == Some(line) {
                continue;
            }
            if octave.near_line != Some(line.wrapping_sub(LINE_STRIDES[1])) {
                octave.step_to(level, line, self.gradients, width);
            }
            octave.step_to(level, line.wrapping_add(LINE_STRIDES[1]), self.gradients, width);
            (octave.near_line, crossed) = (Some(line), true);
        }
        if crossed && !self.folded {
            self.find_base(level, width);
        }
    }

    /// In a plain sum, every octave's `a` is added ahead of the rest, and only when one changes.
    #[inline(never)]
    fn find_base(&mut self, level: Level, width: usize) {
        dispatch!(level, simd => {
            let (base, octaves, offset) = (&mut self.base, self.octaves.as_slice(), self.offset);
            for (pass, octaves) in octaves.chunks(PASS).enumerate() {
                for group in 0..groups(simd, width) {
                    let a = octaves[0].term(simd, Term::A, group);
                    let mut sum = if pass == 0 { a + offset } else { a + base.get(simd, group) };
                    for i in 1..PASS {
                        sum = match octaves.get(i) {
                            Some(octave) => sum + octave.term(simd, Term::A, group),
                            None => sum + 0.0,
                        };
                    }
                    base.set(simd, group, sum);
                }
            }
        });
    }

    /// Adds the octaves to the base. A group has `lanes` columns.
    #[inline(always)]
    fn sum(&mut self, level: Level, lanes: usize, run: Run) {
        let (is_wide, width) = (run.columns >= lanes, run.columns.next_multiple_of(lanes));
        if self.octaves.len() <= PASS && is_wide {
            return pass(level, &self.octaves, self.folded, &self.base, run);
        }
        'rows: for (place, row) in run.rows.enumerate() {
            let out = &mut run.values[place * run.stride..][..run.columns];
            let [mut sums, mut spare] = self.sums.each_mut();
            for (index, octaves) in self.octaves.chunks(PASS).enumerate() {
                let start = if index == 0 { &self.base } else { &*sums };
                if (index + 1) * PASS >= self.octaves.len() && is_wide {
                    pass(level, octaves, self.folded, start, Run::one(row, out));
                    continue 'rows;
                }
                pass(level, octaves, self.folded, start, Run::one(row, &mut spare[..width]));
                std::mem::swap(&mut sums, &mut spare);
            }
            out.copy_from_slice(&sums[..out.len()]);
        }
    }
}

/// Stores `start` plus up to [`PASS`] octaves in each row of `run`, which is at least a group wide.
#[inline(always)]
fn pass(level: Level, octaves: &[Octave], folded: bool, start: &Row, run: Run) {
    let add = match (octaves.len(), folded) {
        (1, false) => add::<1, false>,
        (2, false) => add::<2, false>,
        (3, false) => add::<3, false>,
        (_, false) => add::<PASS, false>,
        (1, true) => add::<1, true>,
        (2, true) => add::<2, true>,
        (3, true) => add::<3, true>,
        (_, true) => add::<PASS, true>,
    };
    add(level, octaves, start, run);
}

#[inline(never)]
fn add<const N: usize, const FOLDED: bool>(
    level: Level,
    octaves: &[Octave],
    start: &Row,
    run: Run,
) {
    dispatch!(level, simd => {
        // Copies, which the compiler knows that no store can change.
        let (octaves, start, Run { rows, columns, values, stride }) = (&octaves[..N], start, run);
        for (place, row) in rows.enumerate() {
            let out = &mut values[place * stride..][..columns];
            add_groups::<_, N, FOLDED>(simd, octaves, row, start, out);
        }
    })
}

#[inline(always)]
fn add_groups<S: Simd, const N: usize, const FOLDED: bool>(
    simd: S,
    octaves: &[Octave],
    row: usize,
    start: &Row,
    out: &mut [f32],
) {
    // Copies, which stay in registers.
    let mut factors = [[S::f32s::splat(simd, 0.0); 4]; N];
    for (factors, Octave { t, faded, amplitude, .. }) in factors.iter_mut().zip(octaves) {
        let (t, faded) = (S::f32s::splat(simd, t[row]), S::f32s::splat(simd, faded[row]));
        *factors = [t, faded, t * faded, S::f32s::splat(simd, *amplitude)];
    }
    let lanes = lanes(simd);
    let end = out.len().checked_sub(lanes).expect("a pass is at least a group long");
    let last = end.div_ceil(lanes).min(BLOCK / lanes - 1);
    for (group, out) in (0..last).zip(out.chunks_exact_mut(lanes)) {
        add_group::<_, N, FOLDED>(simd, octaves, &factors, start, group).store_slice(out);
    }
    add_group::<_, N, FOLDED>(simd, octaves, &factors, start, last).store_slice(&mut out[end..]);
}

#[inline(always)]
fn add_group<S: Simd, const N: usize, const FOLDED: bool>(
    simd: S,
    octaves: &[Octave],
    factors: &[[S::f32s; 4]; N],
    start: &Row,
    group: usize,
) -> S::f32s {
    // Two sums, of the even octaves and of the odd, wait less on each other than one would.
    let mut sums = [start.get(simd, group); 2];
    for i in 0..N {
        let (octave, [t, faded, both, amplitude]) = (&octaves[i], factors[i]);
        let rise = octave.term(simd, Term::B, group) * t
            + octave.term(simd, Term::C, group) * faded
            + octave.term(simd, Term::D, group) * both;
        let term = match FOLDED {
            true => crest(simd, octave.term(simd, Term::A, group) + rise) * amplitude,
            false => rise,
        };
        sums[i % 2] = if i == 1 { term } else { sums[i % 2] + term };
    }
    if N == 1 { sums[0] } else { sums[0] + sums[1] }
}
