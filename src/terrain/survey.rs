//! Fills a table with a patch's heights, a band of rows at a time, on the job's threads.

use super::TerrainDesc;
use super::landscape::{Landscape, Window};
use crate::job::Job;
use crate::{Result, memory, workers};

/// About this many heights are one thread's task, and come between two progress reports.
const BAND: usize = 1 << 18;
/// A band has at least this many rows, over which to spread the cost of setting up its columns.
const LEAST_ROWS: usize = 16;

#[derive(Default)]
pub(super) struct Survey {
    /// One for each thread. Those past `threads` are kept for later.
    surveyors: Vec<Surveyor>,
    threads: usize,
    /// The table has this many vertices more than the patch on each side.
    border: usize,
    width: usize,
    depth: usize,
    band_rows: usize,
    may_fail: bool,
}

#[derive(Default)]
struct Surveyor {
    landscape: Landscape,
    /// The least and the greatest height that it has seen.
    range: (f32, f32),
}

const NO_RANGE: (f32, f32) = (f32::INFINITY, f32::NEG_INFINITY);

impl Survey {
    /// Gets ready for the patch of `desc`, with `border` more vertices all round.
    pub fn prepare(&mut self, desc: &TerrainDesc, border: usize, job: &Job) -> Result<()> {
        self.border = border;
        self.width = desc.columns as usize + 1 + 2 * border;
        self.depth = desc.rows as usize + 1 + 2 * border;
        self.band_rows = BAND.div_ceil(self.width).max(LEAST_ROWS);
        let bands = self.depth.div_ceil(self.band_rows);
        self.may_fail = desc.height_map.is_some() || (bands > 1 && job.options.progress.is_some());
        self.threads = bands.min(job.options.threads as usize);
        while self.surveyors.len() < self.threads {
            memory::push(&mut self.surveyors, Surveyor::default())?;
        }
        self.surveyors[..self.threads].iter_mut().try_for_each(|surveyor| {
            surveyor.range = NO_RANGE;
            surveyor.landscape.tune(desc)
        })
    }

    /// Whether [`fill`](Self::fill) could stop halfway: at a bad value in a map, or if cancelled.
    pub fn may_fail(&self) -> bool {
        self.may_fail
    }

    /// Fills the table, and gives the least and the greatest height inside its border, if it has one.
    pub fn fill(&mut self, desc: &TerrainDesc, out: &mut [f32], job: &Job) -> Result<(f32, f32)> {
        let Self { border, width, depth, band_rows, .. } = *self;
        let (level, surveyors) = (job.options.simd.level, &mut self.surveyors[..self.threads]);
        let bands = (0..).step_by(band_rows).zip(out.chunks_mut(band_rows * width));
        let report = |band| match band {
            0 => Ok(()),
            _ => job.progress((band * band_rows) as f32 / depth as f32),
        };
        workers::share(surveyors, bands, report, |surveyor, (first, band): (usize, _)| {
            let window = Window {
                first: [-(border as i64), first as i64 - border as i64],
                step: 1,
                columns: width,
                rows: band.len() / width,
                measured: [
                    if border > 0 { border..width - border } else { 0..0 },
                    border.saturating_sub(first)..(depth - border).saturating_sub(first),
                ],
            };
            let range = surveyor.landscape.fill(level, desc, &window, band, width)?;
            surveyor.range = union(surveyor.range, range);
            Ok(())
        })?;
        Ok(surveyors.iter().map(|surveyor| surveyor.range).fold(NO_RANGE, union))
    }
}

fn union(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.min(b.0), a.1.max(b.1))
}
