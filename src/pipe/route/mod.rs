//! Finding a way around obstacles.

use glam::Vec3;

use super::{Obstacle, PipeDesc};
use crate::job::Job;
use crate::{Result, memory};

/// Scratch that serves every routed pipe of a build.
#[derive(Default)]
pub(super) struct Router {
    corners: Vec<Vec3>,
}

impl Router {
    /// The corners from one lead to the other, through the waypoints.
    pub fn find(
        &mut self,
        desc: &PipeDesc,
        _obstacles: &[Obstacle],
        _grounded: bool,
        _job: &mut Job,
    ) -> Result<&[Vec3]> {
        self.corners.clear();
        memory::reserve(&mut self.corners, desc.waypoints.len() + 2)?;
        self.corners.push(desc.start + desc.start_direction * (desc.start_lead + desc.bend()));
        self.corners.extend(desc.waypoints);
        self.corners.push(desc.end - desc.end_direction * (desc.end_lead + desc.bend()));
        Ok(&self.corners)
    }
}
