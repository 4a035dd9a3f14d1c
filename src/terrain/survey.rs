//! Fills a table with a patch's heights.

use super::TerrainDesc;
use super::landscape::{Landscape, Window};
use crate::Result;
use crate::job::Job;

/// The heights between two progress reports.
const BAND: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Survey {
    landscape: Landscape,
}

impl Survey {
    /// Fills `out` with the patch and `border` more vertices all round, and gives the least and
    /// greatest height of the patch itself.
    pub fn heights(
        &mut self,
        desc: &TerrainDesc,
        border: usize,
        out: &mut [f32],
        job: &Job,
    ) -> Result<(f32, f32)> {
        self.landscape.tune(desc)?;
        let (width, depth) =
            (desc.columns as usize + 1 + 2 * border, desc.rows as usize + 1 + 2 * border);
        let band_rows = BAND.div_ceil(width);
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        for (first, band) in (0..).step_by(band_rows).zip(out.chunks_mut(band_rows * width)) {
            if first > 0 {
                job.progress(first as f32 / depth as f32)?;
            }
            let window = Window {
                first: [-(border as i64), first as i64 - border as i64],
                step: 1,
                columns: width,
                rows: band.len() / width,
                measured: [
                    border..width - border,
                    border.saturating_sub(first)..(depth - border).saturating_sub(first),
                ],
            };
            let (least, most) =
                self.landscape.fill(job.options.simd.level, desc, &window, band, width)?;
            (low, high) = (low.min(least), high.max(most));
        }
        Ok((low, high))
    }
}
