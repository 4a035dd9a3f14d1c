//! Perlin and value noise on a grid that follows the lattice's axes. [`kinds`](super::kinds)
//! defines them; saved worlds depend on the order of the operations here.
//!
//! Between two lattice lines, a column's noise is `a + t b + fade(t) c + t fade(t) d`, where `t`
//! depends on the row alone. The four coefficients are found once a lattice line, so that a sample
//! costs three multiplications an octave, and no hashing.

use std::ops::Range;

use fearless_simd::{Level, f32x8, prelude::*, u32x8};

use super::lattice::{LINE_STRIDES, Ruler, crossing_hash, fade, flipped, signed_share, stirred};
use super::recipe::{Recipe, crest};
use super::{GROUPS, LANES, Row, Window};
use crate::mesh::blocks;
use crate::terrain::Noise;
use crate::{Result, memory};

/// The octaves that one pass over a row adds: their `t` and `fade(t)` stay in registers.
const PASS: usize = 4;

/// The rows that are placed on the lattice at once.
const BAND: usize = 64;

static ZEROS: Row = Row([[0.0; LANES]; GROUPS]);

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

#[derive(Clone, Default)]
struct Octave {
    a: Row,
    b: Row,
    c: Row,
    d: Row,
    /// The noise where each column crosses the far line, and its slope along the column.
    far_values: Row,
    far_slopes: Row,
    /// The stirred hashes of the lattice lines to the left and right of each column.
    lines: [Row<u32>; 2],
    /// The weights of those two lines, and those times the way from each line.
    weights: [Row; 2],
    moments: [Row; 2],
    rulers: [Ruler; 2],
    amplitude: f32,
    /// The rows still to come, and the hash of the line that the coefficients start from.
    rows: Ruler,
    near_line: Option<u32>,
    /// For the rows of the band: the hash of the line before each, `t` and `fade(t)`.
    row_lines: [[u32; LANES]; BAND / LANES],
    t: [[f32; LANES]; BAND / LANES],
    faded: [[f32; LANES]; BAND / LANES],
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
        for strip in blocks(window.columns) {
            let groups = strip.len().div_ceil(LANES);
            for octave in &mut self.octaves {
                // Unless they are to be folded, the coefficients carry the amplitude.
                let scale = if self.folded { 1.0 } else { octave.amplitude };
                octave.move_to(level, window, &strip, scale);
            }
            self.base[..groups].fill([self.offset; LANES]);
            for first in (0..window.rows).step_by(BAND) {
                let rows = BAND.min(window.rows - first);
                for octave in &mut self.octaves {
                    octave.next_band(level, rows);
                }
                for row in 0..rows {
                    self.reach(level, row, groups);
                    self.sum(level, row, &mut out[(first + row) * stride..][strip.clone()]);
                }
            }
        }
    }

    /// Brings the coefficients up to `row` of the band.
    #[inline(always)]
    fn reach(&mut self, level: Level, row: usize, groups: usize) {
        let mut crossed = false;
        for octave in &mut self.octaves {
            let line = octave.row_lines.as_flattened()[row];
            if octave.near_line == Some(line) {
                continue;
            }
            if octave.near_line != Some(line.wrapping_sub(LINE_STRIDES[1])) {
                octave.step_to(level, line, self.gradients, groups);
            }
            octave.step_to(level, line.wrapping_add(LINE_STRIDES[1]), self.gradients, groups);
            (octave.near_line, crossed) = (Some(line), true);
        }
        if crossed && !self.folded {
            self.find_base(level, groups);
        }
    }

    /// In a plain sum, every octave's `a` is added ahead of the rest, and only when one changes.
    #[inline(never)]
    fn find_base(&mut self, level: Level, groups: usize) {
        for (pass, octaves) in self.octaves.chunks(PASS).enumerate() {
            let [a, b, c, d] = [0, 1, 2, 3].map(|i| octaves.get(i).map_or(&ZEROS, |at| &at.a));
            let (base, offset) = (&mut self.base, self.offset);
            kernel!(level, simd => for group in 0..groups.min(GROUPS) {
                let offset = f32x8::splat(simd, offset);
                let start = if pass == 0 { offset } else { base.get(simd, group) };
                let half = start + a.get(simd, group) + b.get(simd, group);
                base.set(group, half + c.get(simd, group) + d.get(simd, group));
            });
        }
    }

    /// Adds the octaves to the base, along `row` of the band.
    #[inline(always)]
    fn sum(&mut self, level: Level, row: usize, out: &mut [f32]) {
        if self.octaves.len() <= PASS && out.len() >= LANES {
            return pass(level, &self.octaves, self.folded, row, &self.base, out);
        }
        let width = out.len().next_multiple_of(LANES);
        let [mut sums, mut spare] = self.sums.each_mut();
        for (index, octaves) in self.octaves.chunks(PASS).enumerate() {
            let start = if index == 0 { &self.base } else { &*sums };
            if (index + 1) * PASS >= self.octaves.len() && out.len() >= LANES {
                return pass(level, octaves, self.folded, row, start, out);
            }
            pass(level, octaves, self.folded, row, start, &mut spare.as_flattened_mut()[..width]);
            std::mem::swap(&mut sums, &mut spare);
        }
        out.copy_from_slice(&sums[0][..out.len()]);
    }
}

/// Stores `start` plus up to [`PASS`] octaves in `out`, which is at least a group long.
#[inline(always)]
fn pass(level: Level, octaves: &[Octave], folded: bool, row: usize, start: &Row, out: &mut [f32]) {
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
    add(level, octaves, row, start, out);
}

#[inline(never)]
fn add<const N: usize, const FOLDED: bool>(
    level: Level,
    octaves: &[Octave],
    row: usize,
    start: &Row,
    out: &mut [f32],
) {
    kernel!(level, simd => {
        let (octaves, out) = (&octaves[..N], &mut *out);
        // Copies, which stay in registers.
        let mut factors = [[0.0; 4]; N];
        for (factors, Octave { t, faded, amplitude, .. }) in factors.iter_mut().zip(octaves) {
            let (t, faded) = (t.as_flattened()[row], faded.as_flattened()[row]);
            *factors = [t, faded, t * faded, *amplitude];
        }
        let last = (out.len().saturating_sub(1) / LANES).min(GROUPS - 1);
        for (group, out) in out.as_chunks_mut().0[..last].iter_mut().enumerate() {
            add_group::<_, N, FOLDED>(simd, octaves, &factors, start, group).store_array(out);
        }
        let end = out.last_chunk_mut().expect("a pass is at least a group long");
        add_group::<_, N, FOLDED>(simd, octaves, &factors, start, last).store_array(end);
    })
}

#[inline(always)]
fn add_group<S: Simd, const N: usize, const FOLDED: bool>(
    simd: S,
    octaves: &[Octave],
    factors: &[[f32; 4]; N],
    start: &Row,
    group: usize,
) -> f32x8<S> {
    // Two sums, of the even octaves and of the odd, wait less on each other than one would.
    let mut sums = [start.get(simd, group); 2];
    for i in 0..N {
        let (Octave { a, b, c, d, .. }, [t, faded, both, amplitude]) = (&octaves[i], factors[i]);
        let rise = b.get(simd, group) * t + c.get(simd, group) * faded + d.get(simd, group) * both;
        let term = if FOLDED { crest(a.get(simd, group) + rise) * amplitude } else { rise };
        sums[i % 2] = if i == 1 { term } else { sums[i % 2] + term };
    }
    if N == 1 { sums[0] } else { sums[0] + sums[1] }
}

impl Octave {
    /// Moves to the top of `strip` of `window`. Its last group overlaps the one before it rather
    /// than hang over the end, so that all are stored whole.
    #[inline(never)]
    fn move_to(&mut self, level: Level, window: &Window, strip: &Range<usize>, scale: f32) {
        self.rows = self.rulers[1].every(window.step, window.first[1]);
        self.near_line = None;
        let last = (strip.len() - 1) / LANES;
        let last_start = strip.start + strip.len().saturating_sub(LANES);
        for (column, groups) in [(strip.start, 0..last), (last_start, last..last + 1)] {
            let mut columns = self.rulers[0].every(window.step, window.cell(0, column));
            columns.lay(level, &mut self.lines[0][groups.clone()], &mut self.moments[0][groups]);
        }
        kernel!(level, simd => for group in 0..GROUPS.min(last + 1) {
            let line = u32x8::load_array_ref(simd, &self.lines[0][group]);
            stirred(line).store_array(&mut self.lines[0][group]);
            stirred(line + LINE_STRIDES[0]).store_array(&mut self.lines[1][group]);
            let across = self.moments[0].get(simd, group);
            let right = fade(across) * scale;
            let left = f32x8::splat(simd, scale) - right;
            self.weights[0].set(group, left);
            self.weights[1].set(group, right);
            self.moments[0].set(group, left * across);
            self.moments[1].set(group, right * (across - 1.0));
        })
    }

    /// Places the next `rows` rows on the lattice.
    #[inline(never)]
    fn next_band(&mut self, level: Level, rows: usize) {
        let groups = rows.div_ceil(LANES);
        self.rows.lay(level, &mut self.row_lines[..groups], &mut self.t[..groups]);
        kernel!(level, simd => for (t, faded) in self.t[..groups].iter().zip(&mut self.faded) {
            fade(f32x8::load_array_ref(simd, t)).store_array(faded);
        })
    }

    /// Makes the far line the near one and `line` the far one, and finds the coefficients between.
    #[inline(never)]
    fn step_to(&mut self, level: Level, line: u32, gradients: bool, groups: usize) {
        kernel!(level, simd => {
            let (octave, line, gradients) = (&mut *self, u32x8::splat(simd, line), gradients);
            for group in 0..groups.min(GROUPS) {
                let near_value = octave.far_values.get(simd, group);
                let near_slope = octave.far_slopes.get(simd, group);
                let (value, slope) = octave.on_line(simd, line, gradients, group);
                octave.a.set(group, near_value);
                octave.b.set(group, near_slope);
                octave.c.set(group, value - slope - near_value);
                octave.d.set(group, slope - near_slope);
                octave.far_values.set(group, value);
                octave.far_slopes.set(group, slope);
            }
        })
    }

    /// The noise where a group of columns crosses `line`, and its slope along the columns.
    #[inline(always)]
    fn on_line<S: Simd>(
        &self,
        simd: S,
        line: u32x8<S>,
        gradients: bool,
        group: usize,
    ) -> (f32x8<S>, f32x8<S>) {
        let left = crossing_hash(u32x8::load_array_ref(simd, &self.lines[0][group]), line);
        let right = crossing_hash(u32x8::load_array_ref(simd, &self.lines[1][group]), line);
        let weights = [self.weights[0].get(simd, group), self.weights[1].get(simd, group)];
        if !gradients {
            let value = signed_share(left) * weights[0] + signed_share(right) * weights[1];
            return (value, f32x8::splat(simd, 0.0));
        }
        let moments = [self.moments[0].get(simd, group), self.moments[1].get(simd, group)];
        (
            flipped(moments[0], left) + flipped(moments[1], right),
            flipped(weights[0], left << 1) + flipped(weights[1], right << 1),
        )
    }
}
