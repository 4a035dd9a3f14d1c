//! A formula's heights and slopes at the points of a grid.

use std::ops::Range;

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*};

use crate::check::MAX_LENGTH;
use crate::formula::{BATCH, LANES, Vector};
use crate::job::Job;
use crate::surface::SurfaceDesc;
use crate::surface::holes::is_defined;
use crate::surface::sampler::Sampling;
use crate::surface::side::Side;
use crate::{Result, memory};

/// A steeper slope counts as undefined. The sum of the squares of two such stays finite.
const MAX_SLOPE: f32 = 1e18;

#[derive(Default)]
pub(super) struct Field {
    pub x: Side,
    pub z: Side,
    /// The heights, the slopes along x and the slopes along z. Each row fills whole vectors, and
    /// one more follows the last.
    tables: [Vec<Vector>; 3],
    /// For each row, whether it has a slope that is undefined.
    kinked: Vec<bool>,
}

impl Field {
    /// Samples the formula. Gives the least and the greatest height, unless some are undefined.
    pub fn sample(
        &mut self,
        desc: &SurfaceDesc,
        sampling: &mut Sampling,
        job: &Job,
    ) -> Result<Option<(f32, f32)>> {
        self.x.lay_out(desc.cells_x, desc.size_x)?;
        self.z.lay_out(desc.cells_z, desc.size_z)?;
        let vectors = self.stride() * self.z.len() + 1;
        for table in &mut self.tables {
            memory::resize(table, vectors, Vector::splat(0.0))?;
        }
        memory::reset(&mut self.kinked, self.z.len(), false)?;

        let range = dispatch!(job.options.simd.level, simd => self.fill(simd, sampling, job))?;
        self.mend_slopes();
        Ok(range)
    }

    /// The heights, the slopes along x and the slopes along z, at `columns` of a row. They may go up
    /// to a vector past its end.
    #[inline(always)]
    pub fn row(&self, row: usize, columns: Range<usize>) -> [&[f32]; 3] {
        let first = row * self.stride() * LANES + columns.start;
        let part =
            |table: usize| &bytemuck::cast_slice(&self.tables[table])[first..][..columns.len()];
        [part(0), part(1), part(2)]
    }

    pub fn heights(&self, row: usize) -> &[f32] {
        self.row(row, 0..self.x.len())[0]
    }

    /// The vectors in a row.
    fn stride(&self) -> usize {
        self.x.len().div_ceil(LANES)
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        sampling: &mut Sampling,
        job: &Job,
    ) -> Result<Option<(f32, f32)>> {
        let (stride, depth) = (self.stride(), self.z.len());
        let mut least = f32x16::splat(simd, f32::INFINITY);
        let mut most = -least;
        let mut whole = mask32x16::splat(simd, true);

        for (strip, xs) in self.x.coordinates.chunks(BATCH).enumerate() {
            sampling.set_columns(xs);
            let vectors = xs.len().div_ceil(LANES);
            for row in 0..depth {
                if row % BATCH == 0 {
                    sampling.set_rows(&[&self.z.coordinates[row..depth.min(row + BATCH)]]);
                }
                sampling.run_row(row % BATCH)?;

                let first = row * stride + strip * (BATCH / LANES);
                let [heights, along_x, along_z] = &mut self.tables;
                let heights = &mut heights[first..][..vectors];
                let (along_x, along_z) =
                    (&mut along_x[first..][..vectors], &mut along_z[first..][..vectors]);
                let outputs = sampling.outputs::<3>();
                let mut smooth = mask32x16::splat(simd, true);
                for i in 0..vectors {
                    let height = outputs[0].get(i).load(simd);
                    let slopes = (outputs[1].get(i).load(simd), outputs[2].get(i).load(simd));
                    heights[i] = Vector::of(height);
                    (along_x[i], along_z[i]) = (Vector::of(slopes.0), Vector::of(slopes.1));
                    (least, most) = (least.min(height), most.max(height));
                    whole &= height.abs().simd_le(MAX_LENGTH);
                    smooth &= (slopes.0.abs() + slopes.1.abs()).simd_le(MAX_SLOPE);
                }
                self.kinked[row] |= !smooth.all_true();

                let done = || strip * BATCH * depth + xs.len() * row;
                sampling.report(job, || done() as f32 / (self.x.len() * depth) as f32)?;
            }
        }
        // Adding zero turns -0 into 0, between which `min` and `max` may choose either way.
        let range = (least.reduce_min() + 0.0, most.reduce_max() + 0.0);
        Ok(whole.all_true().then_some(range))
    }

    /// Takes each undefined slope from the neighbours' heights.
    fn mend_slopes(&mut self) {
        let stride = self.stride() * LANES;
        let [heights, along_x, along_z] =
            self.tables.each_mut().map(|table| bytemuck::cast_slice_mut::<_, f32>(table));
        let is_sound = |slope: f32| slope.abs() <= MAX_SLOPE;
        for row in (0..self.z.len()).filter(|&row| self.kinked[row]) {
            for column in 0..self.x.len() {
                let at = row * stride + column;
                if !is_defined(heights[at]) {
                    continue;
                }
                if !is_sound(along_x[at]) {
                    along_x[at] =
                        secant(&self.x.coordinates, column, |i| heights[row * stride + i]);
                }
                if !is_sound(along_z[at]) {
                    along_z[at] =
                        secant(&self.z.coordinates, row, |i| heights[i * stride + column]);
                }
            }
        }
    }
}

/// The slope across the neighbours of `middle` along one axis, or from it to the only one.
fn secant(coordinates: &[f32], middle: usize, height: impl Fn(usize) -> f32) -> f32 {
    let usable = |&i: &usize| i < coordinates.len() && is_defined(height(i));
    let before = middle.checked_sub(1).filter(usable).unwrap_or(middle);
    let after = Some(middle + 1).filter(usable).unwrap_or(middle);
    if before == after {
        return 0.0;
    }
    let slope = (height(after) - height(before)) / (coordinates[after] - coordinates[before]);
    slope.clamp(-MAX_SLOPE, MAX_SLOPE)
}
