//! The samples at one z: their values, and a bit for each that is inside.

use std::ops::Range;

use fearless_simd::{dispatch, mask32x16, prelude::*};

use super::SWEEP_SHARE;
use super::grid::Grid;
use crate::formula::{BATCH, LANES, Source, Vector};
use crate::job::Job;
use crate::surface::sampler::Sampling;
use crate::{Result, memory};

/// The columns that one word of signs serves. They are whole bytes, and leave room in the word for
/// the column after them.
const SPAN: usize = 56;

/// The bits for samples that are inside, and for those that are outside.
pub(super) const BOTH_SIDES: u8 = 0b11;

#[derive(Default)]
pub(super) struct Slice {
    /// Row after row, each filled up to whole vectors.
    values: Vec<Vector>,
    /// A bit for each of `values`, and then room for reading the last word.
    signs: Vec<[u8; 2]>,
    /// For each row, which of [`BOTH_SIDES`] it has.
    sides: Vec<u8>,
    vectors_a_row: usize,
}

/// The samples along x.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub values: &'a [f32],
    signs: &'a [u8],
}

impl Slice {
    /// Samples the slice `z`. Says whether any value is undefined or infinite.
    pub fn sample(
        &mut self,
        grid: &Grid,
        z: usize,
        sampling: &mut Sampling,
        job: &Job,
    ) -> Result<bool> {
        let [width, height, _] = grid.counts();
        self.vectors_a_row = width.div_ceil(LANES);
        memory::resize(&mut self.values, self.vectors_a_row * height, Vector::splat(0.0))?;
        memory::resize(&mut self.signs, self.values.len() + 4, [0; 2])?;
        memory::reset(&mut self.sides, height, 0)?;
        dispatch!(job.options.simd.level, simd => self.fill(simd, grid, z, sampling, job))
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        z: usize,
        sampling: &mut Sampling,
        job: &Job,
    ) -> Result<bool> {
        let [.., depth] = grid.counts();
        let zs = [grid.coordinates(2)[z]; BATCH];
        let mut has_holes = false;
        for (first_row, ys) in (0..).step_by(BATCH).zip(grid.coordinates(1).chunks(BATCH)) {
            sampling.set_rows(&[ys, &zs[..ys.len()]]);
            for (batch, xs) in grid.coordinates(0).chunks(BATCH).enumerate() {
                sampling.set_columns(xs);
                for row in 0..ys.len() {
                    sampling.run_row(row)?;
                    let start = (first_row + row) * self.vectors_a_row + batch * BATCH / LANES;
                    let vectors = start..start + xs.len().div_ceil(LANES);
                    let [values] = sampling.outputs();
                    has_holes |= self.keep(simd, values, first_row + row, vectors);
                    sampling.report(job, || SWEEP_SHARE * z as f32 / depth as f32)?;
                }
            }
        }
        Ok(has_holes)
    }

    /// Says whether any value is undefined or infinite.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, simd: S, source: Source, y: usize, vectors: Range<usize>) -> bool {
        let (mut finite, mut any, mut all) = (mask32x16::splat(simd, true), 0, u16::MAX);
        let places = self.values[vectors.clone()].iter_mut().zip(&mut self.signs[vectors]);
        for (i, (kept, signs)) in places.enumerate() {
            let values = source.get(i).load(simd);
            *kept = Vector::of(values);
            let inside = values.simd_lt(0.0).to_bitmask() as u16;
            *signs = inside.to_le_bytes();
            (any, all) = (any | inside, all & inside);
            finite &= values.is_finite();
        }
        self.sides[y] |= u8::from(any != 0) | u8::from(all != u16::MAX) << 1;
        !finite.all_true()
    }

    /// Which of [`BOTH_SIDES`] a row has.
    #[inline]
    pub fn sides(&self, y: usize) -> u8 {
        self.sides[y]
    }

    #[inline]
    pub fn row(&self, y: usize) -> Row<'_> {
        let start = y * self.vectors_a_row;
        Row {
            values: bytemuck::cast_slice(&self.values[start..][..self.vectors_a_row]),
            signs: self.signs[start..].as_flattened(),
        }
    }
}

impl Row<'_> {
    /// A bit for each sample, from the first column of a span on.
    #[inline]
    pub fn signs(self, first: usize) -> u64 {
        u64::from_le_bytes(*self.signs[first / 8..].first_chunk().expect("there is room"))
    }
}

/// Splits `count` columns into spans, each as its first column and a bit for each of its own.
#[inline]
pub(super) fn spans(count: usize) -> impl Iterator<Item = (usize, u64)> {
    let firsts = (0..count.div_ceil(SPAN)).map(|span| span * SPAN);
    firsts.map(move |first| (first, (1 << SPAN.min(count - first)) - 1))
}
