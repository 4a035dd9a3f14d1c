//! A pipe's centre line, from its ports to its rings.

mod path;
mod rest;

use glam::Vec3;

use super::{Obstacle, PipeDesc};
use crate::job::Job;
use crate::{Hit, Ray, Result, Space, memory};
use path::Path;
use rest::Soundings;

/// A post under a pipe.
#[derive(Clone, Copy)]
pub(super) struct Support {
    /// Along the centre line.
    pub distance: f32,
    pub ground_y: f32,
}

/// The lists hold once it is finished. No two centres in a row are equal, and a loop's last equals
/// its first.
#[derive(Default)]
pub(super) struct Course {
    pub centres: Vec<Vec3>,
    /// Each has length 1.
    pub forwards: Vec<Vec3>,
    /// From the start to each centre.
    pub distances: Vec<f32>,
    /// The factor of the radius at each centre. Empty if there are no radii.
    pub scales: Vec<f32>,
    /// The distances of the elbows' ends, in order.
    pub joints: Vec<f32>,
    pub supports: Vec<Support>,
    path: Path,
    soundings: Soundings,
}

impl Course {
    /// Makes the line as it would hang free.
    pub fn lay_out(&mut self, desc: &PipeDesc, _corners: &[Vec3], job: &mut Job) -> Result<()> {
        desc.afford(desc.segments as u64, job)?;
        self.path.lay_out(desc)?;
        self.path.smooth(desc.smoothing_steps, job)
    }

    /// Appends its rays, which are in `space`.
    pub fn aim(&mut self, desc: &PipeDesc, space: &Space, rays: &mut Vec<Ray>) -> Result<()> {
        Soundings::aim(&self.path, desc, space, rays)
    }

    /// Rests it on the hits of its own rays.
    pub fn rest(
        &mut self,
        desc: &PipeDesc,
        rays: &[Ray],
        hits: &[Hit],
        _below: &[Obstacle],
        job: &mut Job,
    ) -> Result<()> {
        self.soundings.rest(&mut self.path, rays, hits, desc, job)
    }

    /// Fills the lists.
    pub fn finish(&mut self, desc: &PipeDesc, job: &mut Job) -> Result<()> {
        let count = self.path.centres.len();
        memory::resize(&mut self.centres, count, Vec3::ZERO)?;
        memory::resize(&mut self.forwards, count, Vec3::ZERO)?;
        memory::resize(&mut self.distances, count, 0.0)?;
        self.centres.copy_from_slice(&self.path.centres);
        let Self { centres, forwards, distances, .. } = self;
        (forwards[0], forwards[count - 1]) = (desc.start_direction, desc.end_direction);
        let mut fold = None;
        for i in 1..count {
            if i < count - 1 {
                let forward = (centres[i + 1] - centres[i - 1]).try_normalize();
                forwards[i] =
                    forward.filter(|unit| unit.is_normalized()).unwrap_or(forwards[i - 1]);
            }
            let (step, from, to) = (centres[i] - centres[i - 1], forwards[i - 1], forwards[i]);
            distances[i] = distances[i - 1] + step.length();
            // On the inside of a bend, the wall falls short of the centre line by this much.
            let lost = desc.radius * from.cross(to).length();
            if step.dot(from).min(step.dot(to)) <= lost {
                fold.get_or_insert(centres[i]);
            }
        }
        if let Some(at) = fold {
            let Vec3 { x, y, z } = job.options.space.point_out(at);
            job.warn(format_args!(
                "pipe: it bends tighter than its radius near ({x:.2}, {y:.2}, {z:.2}), and folds \
                 through itself. Try other leads, more smoothing or a smaller radius"
            ));
        }
        Ok(())
    }
}
