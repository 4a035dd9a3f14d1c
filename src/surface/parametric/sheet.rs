//! A formula's points, normals and tangents over a grid of u and v.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, mask32x16, prelude::*};

use crate::check::MAX_LENGTH;
use crate::formula::{BATCH, LANES, Source};
use crate::job::Job;
use crate::surface::SurfaceDesc;
use crate::surface::frames::{Frames, Part};
use crate::surface::sampler::Sampling;
use crate::{Result, memory};

/// The samples of u, or of v.
#[derive(Default)]
pub(super) struct Span {
    pub range: [f32; 2],
    values: Vec<f32>,
    /// From 0 to 1.
    pub shares: Vec<f32>,
}

impl Span {
    fn lay_out(&mut self, cells: i32, range: [f32; 2]) -> Result<()> {
        memory::resize(&mut self.values, cells as usize + 1, 0.0)?;
        memory::resize(&mut self.shares, cells as usize + 1, 0.0)?;
        self.range = range;
        let ([start, end], count) = (range.map(f64::from), f64::from(cells));
        for (i, (value, share)) in (0..).zip(self.values.iter_mut().zip(&mut self.shares)) {
            // This form gives both ends exactly, and the middle of a range around 0.
            *value = ((start * f64::from(cells - i) + end * f64::from(i)) / count) as f32;
            *share = i as f32 / cells as f32;
        }
        Ok(())
    }

    /// Below 0 if the range runs backwards.
    pub fn length(&self) -> f32 {
        self.range[1] - self.range[0]
    }
}

#[derive(Default)]
pub(super) struct Sheet {
    /// Along u, which runs across the columns, and along v.
    pub spans: [Span; 2],
    /// Each row fills whole vectors. An undefined point's x is NaN.
    pub frames: Frames,
    /// For each row, whether it has a point that lacks a normal.
    pub kinked: Vec<bool>,
}

impl Sheet {
    /// Samples the formula, and says whether any point is undefined.
    pub fn sample(
        &mut self,
        desc: &SurfaceDesc,
        sampling: &mut Sampling,
        job: &Job,
    ) -> Result<bool> {
        self.spans[0].lay_out(desc.cells_x, desc.u_range)?;
        self.spans[1].lay_out(desc.cells_z, desc.v_range)?;
        let [width, depth] = self.size();
        self.frames.resize(self.point([0, depth]) / LANES)?;
        memory::reset(&mut self.kinked, depth, false)?;

        let mut has_holes = false;
        for start in (0..width).step_by(BATCH) {
            let count = BATCH.min(width - start);
            sampling.set_columns(&self.spans[0].values[start..][..count]);
            for row in 0..depth {
                if row % BATCH == 0 {
                    sampling.set_rows(&[&self.spans[1].values[row..depth.min(row + BATCH)]]);
                }
                sampling.run_row(row % BATCH)?;
                let first = self.point([start, row]) / LANES;
                let vectors = first..first + count.div_ceil(LANES);
                let (defined, sound) =
                    self.store(job.options.simd.level, &sampling.outputs(), vectors);
                has_holes |= !defined;
                self.kinked[row] |= !sound;
                sampling.report(job, || {
                    (start * depth + count * row) as f32 / (width * depth) as f32
                })?;
            }
        }
        Ok(has_holes)
    }

    /// The points in a row, and the rows.
    pub fn size(&self) -> [usize; 2] {
        [self.spans[0].values.len(), self.spans[1].values.len()]
    }

    /// Where a column of a row is in `frames`.
    #[inline(always)]
    pub fn point(&self, [column, row]: [usize; 2]) -> usize {
        row * self.spans[0].values.len().next_multiple_of(LANES) + column
    }

    #[inline(always)]
    pub fn row(&self, part: Part, row: usize, columns: Range<usize>) -> [&[f32]; 3] {
        self.frames.slices(part, self.point([columns.start, row])..self.point([columns.end, row]))
    }

    /// Keeps one run's outputs. Says whether all its points are defined, and all have normals.
    #[inline(never)]
    fn store(
        &mut self,
        level: Level,
        outputs: &[Source; 9],
        vectors: Range<usize>,
    ) -> (bool, bool) {
        // Derivatives by the UVs. The second is negated, to face as a height field does.
        let (per_u, per_v) = (self.spans[0].length(), -self.spans[1].length());
        dispatch!(level, simd => {
            let mut all_defined = mask32x16::splat(simd, true);
            let mut all_sound = all_defined;
            for (i, vector) in vectors.enumerate() {
                let [mut point, mut along, mut across] = [[f32x16::splat(simd, 0.0); 3]; 3];
                let mut defined = mask32x16::splat(simd, true);
                for c in 0..3 {
                    point[c] = outputs[c].get(i).load(simd);
                    along[c] = outputs[3 + c].get(i).load(simd) * per_u;
                    across[c] = outputs[6 + c].get(i).load(simd) * per_v;
                    defined &= point[c].abs().simd_le(MAX_LENGTH);
                }
                point[0] = defined.select(point[0], f32x16::splat(simd, f32::NAN));
                all_defined &= defined;
                all_sound &= self.frames.store(simd, vector, point, along, across);
            }
            (all_defined.all_true(), all_sound.all_true())
        })
    }
}
