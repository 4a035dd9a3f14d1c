//! Routing one pipe among the site's obstacles and the pipes before it.

use glam::Vec3;

use super::neighbors::{Neighbors, grown, is_capsule_in};
use super::route::Router;
use super::{Obstacle, PipeDesc, Site};
use crate::job::Job;
use crate::{Bounds, Result, Space, memory};

/// What routed pipes keep clear of.
#[derive(Default)]
pub(super) struct Surroundings {
    /// The site's, which are the first `fixed`, and then capsules for one pipe.
    obstacles: Vec<Obstacle>,
    fixed: usize,
    pub neighbors: Neighbors,
    router: Router,
    pub corners: Vec<Vec3>,
}

impl Surroundings {
    /// Checks the site's obstacles, and takes them in.
    pub fn set(&mut self, site: &Site, space: &Space) -> Result<()> {
        site.obstacles_in(space, &mut self.obstacles)?;
        self.fixed = self.obstacles.len();
        Ok(())
    }

    /// The site's own obstacles.
    pub fn fixed(&self) -> &[Obstacle] {
        &self.obstacles[..self.fixed]
    }

    /// Fills `corners`, and gives the box in which a neighbour could touch the route. The router
    /// sees only the neighbours near the pipe, and more whenever its route strays towards them.
    pub fn route(&mut self, desc: &PipeDesc, grounded: bool, job: &mut Job) -> Result<Bounds> {
        let around = |corners: &[Vec3]| {
            let points = [desc.start, desc.end].into_iter().chain(corners.iter().copied());
            grown(Bounds::around(points), desc.reach() + desc.clearance)
        };
        self.router.site_count = self.fixed;
        let margin = desc.start_lead.max(desc.end_lead) + 2.0 * desc.bend();
        let mut searched = grown(around(desc.waypoints), margin);
        let (mut area, mut known) = (searched, None);
        loop {
            self.obstacles.truncate(self.fixed);
            if !grounded {
                self.neighbors.find(searched, &mut self.obstacles)?;
            }
            if known.replace(self.obstacles.len()) == Some(self.obstacles.len()) {
                return Ok(area);
            }
            let corners = self.router.find(desc, &self.obstacles, grounded, job)?;
            memory::refill(&mut self.corners, corners.iter().copied())?;
            area = around(corners);
            if searched.union(area) == searched {
                return Ok(area);
            }
            searched = grown(searched.union(area), margin);
        }
    }

    /// The capsules, the site's and the neighbours', at any height over or under `area`.
    pub fn capsules_under(&mut self, mut area: Bounds) -> Result<&[Obstacle]> {
        (area.min.y, area.max.y) = (f32::MIN, f32::MAX);
        self.obstacles.truncate(self.fixed);
        for index in 0..self.fixed {
            let obstacle = self.obstacles[index];
            if is_capsule_in(&obstacle, area) {
                memory::push(&mut self.obstacles, obstacle)?;
            }
        }
        self.neighbors.find(area, &mut self.obstacles)?;
        Ok(&self.obstacles[self.fixed..])
    }
}
