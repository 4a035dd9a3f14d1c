//! The plain hose: a row of rings between two leads, smoothed.
//!
//! Smoothing is linear, and leaves an even row where it is. So each ring ends up off that row by a
//! share of how far the two leads' ends are off it, and the shares depend on the counts alone.

use glam::Vec3;

use super::PipeDesc;
use crate::job::Job;
use crate::{Result, memory};

/// The ring moves between two progress reports.
const WORK_A_REPORT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Relaxed {
    /// The (segments, steps) for which the shares hold.
    counts: (i32, i32),
    /// For each ring, its share of the offset at the start and at the end.
    shares: Vec<[f32; 2]>,
}

impl Relaxed {
    pub fn suits(desc: &PipeDesc) -> bool {
        desc.tolerance == 0.0 && desc.waypoints.is_empty() && !desc.closed
    }

    /// Smooths a unit offset at each end: a step moves each free ring, in order, halfway to the
    /// midpoint of its neighbours.
    pub fn prepare(&mut self, desc: &PipeDesc, job: &Job) -> Result<()> {
        let (n, steps) = (desc.segments as usize, desc.smoothing_steps);
        if self.counts == (desc.segments, steps) {
            return Ok(());
        }
        self.counts = (0, 0);
        memory::reset(&mut self.shares, n + 1, [0.0; 2])?;
        let shares = self.shares.as_mut_slice();
        (shares[1], shares[n - 1]) = ([1.0, 0.0], [0.0, 1.0]);
        let steps_a_report = (WORK_A_REPORT / n).max(1) as i32;
        for step in 1..=steps {
            let mut before = shares[1];
            for i in 2..n - 1 {
                // The tiny term keeps the shares out of the subnormal numbers, which are slow.
                before = [0, 1].map(|end| {
                    (shares[i][end] * 0.5 + shares[i + 1][end] * 0.25 + 1e-24) + before[end] * 0.25
                });
                shares[i] = before;
            }
            if step % steps_a_report == 0 {
                job.progress(0.5 * step as f32 / steps as f32)?;
            }
        }
        self.counts = (desc.segments, steps);
        Ok(())
    }

    pub fn place(&self, desc: &PipeDesc, centers: &mut Vec<Vec3>) -> Result<()> {
        let n = desc.segments as usize;
        memory::resize(centers, n + 1, Vec3::ZERO)?;
        let out = desc.start_direction * desc.start_lead;
        let back = desc.end_direction * desc.end_lead;
        let from = desc.start + out * 2.0;
        let step = (desc.end - back * 2.0 - from) / (n - 4) as f32;
        let (at_start, at_end) = (step - out, back - step);
        for (i, (center, [a, b])) in (0i32..).zip(centers[2..].iter_mut().zip(&self.shares[2..])) {
            *center = from + (step * i as f32 + (at_start * *a + at_end * *b));
        }
        centers[..2].copy_from_slice(&[desc.start, desc.start + out]);
        centers[n - 1..].copy_from_slice(&[desc.end - back, desc.end]);
        Ok(())
    }
}
