//! The centre line: its rings' places.

use glam::Vec3;

use super::PipeDesc;
use crate::job::Job;
use crate::{Result, memory};

/// The ring moves between two progress reports.
const WORK_A_REPORT: usize = 1 << 20;

/// The ring centres. The first two and the last two are the leads, which never move.
#[derive(Default)]
pub(super) struct Path {
    pub centres: Vec<Vec3>,
}

impl Path {
    /// Two leads out of each port, and a straight line between.
    pub fn lay_out(&mut self, desc: &PipeDesc) -> Result<()> {
        let n = desc.segments as usize;
        memory::resize(&mut self.centres, n + 1, Vec3::ZERO)?;
        for leads in 0..3 {
            self.centres[leads] =
                desc.start + desc.start_direction * (desc.start_lead * leads as f32);
            self.centres[n - leads] =
                desc.end - desc.end_direction * (desc.end_lead * leads as f32);
        }
        let (from, to) = (self.centres[2], self.centres[n - 2]);
        for (i, centre) in (1i32..).zip(&mut self.centres[3..n - 2]) {
            *centre = from + (to - from) * (i as f32 / (n - 4) as f32);
        }
        Ok(())
    }

    /// Moves each free ring halfway to the midpoint of its neighbours, `steps` times over.
    pub fn smooth(&mut self, steps: i32, job: &Job) -> Result<()> {
        self.relax(steps, job, 0.0, |_, before, centre, after| {
            // Only the last term waits for the ring before.
            (centre * 0.5 + after * 0.25) + before * 0.25
        })
    }

    /// Visits the free rings in order, `steps` times over, and moves each where `rule` says, given
    /// its index and the three centres. Its progress is the half that starts at `done`.
    #[inline(always)]
    pub fn relax(
        &mut self,
        steps: i32,
        job: &Job,
        done: f32,
        rule: impl Fn(usize, Vec3, Vec3, Vec3) -> Vec3,
    ) -> Result<()> {
        let centres = self.centres.as_mut_slice();
        let steps_a_report = (WORK_A_REPORT / centres.len()).max(1) as i32;
        for step in 1..=steps {
            let mut before = centres[1];
            for i in 2..centres.len() - 2 {
                before = rule(i, before, centres[i], centres[i + 1]);
                centres[i] = before;
            }
            if step % steps_a_report == 0 {
                job.progress(done + 0.5 * step as f32 / steps as f32)?;
            }
        }
        Ok(())
    }
}
