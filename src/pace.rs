//! Progress through the stages of one build.

use std::ops::Range;

use crate::Result;
use crate::job::Job;

/// The work between two reports, in vertices visited: about a millisecond.
const WORK_A_REPORT: usize = 1 << 17;

/// The work of a quick step, such as looking up a vertex or a triangle.
pub(crate) const LOOKUP: usize = 4;

/// The work of casting a ray.
pub(crate) const RAY: usize = 64;

pub(crate) struct Pace<'a> {
    job: &'a Job<'a>,
    /// The shares of the build at which the current stage starts and ends.
    stage: Range<f32>,
    /// The share of that stage that is done.
    done: f32,
    unreported: usize,
}

impl<'a> Pace<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self::at(job, 0.0)
    }

    /// For work that stays at `share`, and only lets the caller cancel.
    pub fn at(job: &'a Job, share: f32) -> Self {
        Self::over(job, share..share)
    }

    /// Starts with the stage that moves through `shares`.
    pub fn over(job: &'a Job, shares: Range<f32>) -> Self {
        Self { job, stage: shares, done: 0.0, unreported: 0 }
    }

    /// Starts the next stage, which ends at the share `end` of the build.
    pub fn until(&mut self, end: f32) -> &mut Self {
        (self.stage, self.done) = (self.stage.end..end, 0.0);
        self
    }

    /// Notes `work` that has brought the stage to the share `done`. Fails if the caller cancels.
    #[inline]
    pub fn step(&mut self, work: usize, done: f32) -> Result<()> {
        self.done = self.done.max(done);
        self.tick(work)
    }

    /// As [`step`](Self::step), for work that does not know its share.
    #[inline]
    pub fn tick(&mut self, work: usize) -> Result<()> {
        self.unreported += work;
        if self.unreported < WORK_A_REPORT {
            return Ok(());
        }
        self.unreported = 0;
        let Range { start, end } = self.stage;
        self.job.progress((start + (end - start) * self.done).min(end))
    }
}
