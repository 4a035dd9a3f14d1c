//! The steps of a build, for any number of pipes.

use super::course::Course;
use super::desc::Checked;
use super::route::Router;
use super::tube::Tube;
use super::{Describe, Obstacle, Site, Station};
use crate::job::Job;
use crate::mesh::{Affine, Attributes, IndexSink, Move, Outline, Plan, VertexSink};
use crate::{Bounds, Error, Hit, Ray, Result, memory};

#[derive(Default)]
pub(super) struct Pipe {
    desc: Checked,
    course: Course,
    tube: Tube,
    rays: std::ops::Range<usize>,
}

impl Pipe {
    pub fn length(&self) -> f32 {
        self.course.distances[self.course.distances.len() - 1]
    }

    pub fn station(&self, distance: f32) -> Station {
        let (desc, length) = (self.desc.get(), self.length());
        let Course { centres, forwards, distances, .. } = &self.course;
        let at =
            if desc.closed { distance.rem_euclid(length) } else { distance.clamp(0.0, length) };
        let to = distances.partition_point(|&ring| ring < at).clamp(1, distances.len() - 1);
        let share = (at - distances[to - 1]) / (distances[to] - distances[to - 1]);
        Station {
            position: centres[to - 1].lerp(centres[to], share),
            direction: forwards[to - 1].lerp(forwards[to], share).normalize_or(forwards[to]),
            radius: desc.radius,
        }
    }
}

#[derive(Default)]
pub(super) struct PipePlan {
    outline: Outline,
    /// Those from `count` on are kept for their memory.
    pipes: Vec<Pipe>,
    count: usize,
    obstacles: Vec<Obstacle>,
    router: Router,
    rays: Vec<Ray>,
    hits: Vec<Hit>,
}

impl PipePlan {
    pub fn plan(
        &mut self,
        count: usize,
        describe: Describe,
        site: Site,
        job: &mut Job,
    ) -> Result<()> {
        let to_local = site.world_to_local(&job.options.space)?;
        self.lay_out(count, describe, &site, site.ground.is_some(), job)?;
        let grounded = site.ground.is_some();
        if let Some(ground) = site.ground {
            self.hits.clear();
            memory::resize(&mut self.hits, self.rays.len(), Hit::default())?;
            ground.cast(&self.rays, &mut self.hits)?;
        }
        let (mut vertices, mut indices) = (0, 0);
        for Pipe { desc, course, tube, rays } in &mut self.pipes[..count] {
            let desc = &desc.get();
            if grounded {
                course.rest(desc, &self.rays[rays.clone()], &self.hits[rays.clone()], &[], job)?;
            }
            course.finish(desc, job)?;
            tube.shape(desc, course)?;
            tube.to_local = to_local.map(|map| Move::new(Affine::rounded(map)));
            tube.mirrored = to_local.is_some_and(|map| map.matrix3.determinant() < 0.0);
            (vertices, indices) = (vertices + tube.counts().0, indices + tube.counts().1);
            job.afford(vertices, indices, "pipe: the rings", "Use fewer")?;
        }
        let boxes = self.pipes[..count].iter().map(|pipe| pipe.tube.bounds(job.options.simd.level));
        let bounds = boxes.reduce(Bounds::union).unwrap_or_default();
        self.outline.set_triangles(vertices as usize, indices as usize, bounds);
        self.outline.attributes = Attributes::SURFACE;
        Ok(())
    }

    /// Goes only as far as the rays.
    pub fn aim(
        &mut self,
        count: usize,
        describe: Describe,
        site: &Site,
        job: &mut Job,
    ) -> Result<()> {
        self.lay_out(count, describe, site, true, job)
    }

    fn lay_out(
        &mut self,
        count: usize,
        describe: Describe,
        site: &Site,
        grounded: bool,
        job: &mut Job,
    ) -> Result<()> {
        let space = &job.options.space;
        site.obstacles_in(space, &mut self.obstacles)?;
        self.rays.clear();
        self.count = count;
        for index in 0..count {
            if index == self.pipes.len() {
                memory::push(&mut self.pipes, Pipe::default())?;
            }
            let pipe = &mut self.pipes[index];
            pipe.desc.set(&describe(index)?, space)?;
            let desc = &pipe.desc.get();
            let corners = match desc.routed {
                true => self.router.find(desc, &self.obstacles, grounded, job)?,
                false => desc.waypoints,
            };
            pipe.course.lay_out(desc, corners, job)?;
            let first = self.rays.len();
            if grounded {
                pipe.course.aim(desc, space, &mut self.rays)?;
            }
            pipe.rays = first..self.rays.len();
        }
        Ok(())
    }

    pub fn rays(&self) -> &[Ray] {
        &self.rays
    }

    pub fn pipe(&self, index: usize) -> Result<&Pipe> {
        let count = self.count;
        let missing = || format!("pipe: there is no pipe {index}; the mesh holds {count}");
        self.pipes[..count].get(index).ok_or_else(|| Error::invalid(missing()))
    }
}

impl Plan for PipePlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        self.pipes[..self.count].iter().for_each(|pipe| pipe.tube.write_vertices(sink));
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        let mut base = 0;
        for Pipe { tube, .. } in &self.pipes[..self.count] {
            tube.write_indices(sink, base);
            base += tube.counts().0 as u32;
        }
    }
}
