//! The steps of a build, for any number of pipes.

use std::ops::Range;

use glam::Vec3;

use super::course::Course;
use super::desc::Checked;
use super::route::warn_of_ports_that_face_in;
use super::surroundings::Surroundings;
use super::tube::{FLANGE_WIDTH, Tubes};
use super::{Describe, Site, Station};
use crate::job::Job;
use crate::mesh::{IndexSink, Outline, Plan, VertexSink};
use crate::{Bounds, Error, ErrorKind, Ground, Hit, Ray, Result, memory};

/// The most pipes in one build.
const MAX_PIPES: usize = 1_000_000;
/// The pipes between two progress reports.
const PIPES_A_REPORT: usize = 64;

#[derive(Default)]
pub(super) struct PipePlan {
    outline: Outline,
    /// Those from `count` on are kept for their memory.
    pipes: Vec<Pipe>,
    count: usize,
    /// The index of the last routed pipe, or 0. Only the pipes before it are in anyone's way.
    last_routed: usize,
    tubes: Tubes,
    surroundings: Surroundings,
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
        self.check(count, describe, &site, job)?;
        self.tubes.clear();
        match site.ground {
            Some(ground) => self.lay_on(ground, job)?,
            None => self.each(0.0..1.0, job, |plan, index, job| {
                plan.lay_out(index, false, job)?;
                plan.finish(index, job)
            })?,
        }
        if let Some(to_local) = to_local {
            self.tubes.place(to_local, job);
        }
        self.tubes.describe(&mut self.outline, job);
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
        self.check(count, describe, site, job)?;
        self.aim_all(0.0..1.0, job)
    }

    pub fn rays(&self) -> &[Ray] {
        &self.rays
    }

    pub fn pipe(&self, index: usize) -> Result<&Pipe> {
        let count = self.count;
        let missing = || format!("pipe: there is no pipe {index}; the mesh holds {count}");
        self.pipes[..count].get(index).ok_or_else(|| Error::invalid(missing()))
    }

    /// Takes in the descriptions and the obstacles, so that bad input costs no other work.
    fn check(
        &mut self,
        count: usize,
        describe: Describe,
        site: &Site,
        job: &mut Job,
    ) -> Result<()> {
        if count > MAX_PIPES {
            let message = format!("pipe: there are {count} pipes; the limit is {MAX_PIPES}");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.surroundings.set(site, &job.options.space)?;
        (self.count, self.last_routed) = (count, 0);
        let mut spans = 0.0;
        self.each(0.0..0.0, job, |plan, index, job| {
            if index == plan.pipes.len() {
                memory::push(&mut plan.pipes, Pipe::default())?;
            }
            let desc = describe(index)?;
            plan.pipes[index].desc.set(&desc, &job.options.space)?;
            if desc.routed {
                plan.last_routed = index;
            }
            let desc = plan.pipes[index].desc.get();
            spans += desc.start.distance(desc.end) + 8.0 * desc.radius;
            Ok(())
        })?;
        let is_routed = self.pipes[..count].get(self.last_routed).map(|it| it.desc.get().routed);
        if is_routed == Some(false) && !site.obstacles.is_empty() {
            job.warn("pipe: the obstacles have no effect, as no pipe is routed. Turn on routed");
        }
        self.surroundings.neighbors.reset(self.last_routed, spans / count.max(1) as f32)
    }

    /// Runs `step` for each pipe, as the `shares` of the job, and names the pipe in what it says.
    fn each(
        &mut self,
        shares: Range<f32>,
        job: &mut Job,
        mut step: impl FnMut(&mut Self, usize, &mut Job) -> Result<()>,
    ) -> Result<()> {
        let (count, several) = (self.count, self.count > 1);
        let share =
            |index| shares.start + (shares.end - shares.start) * (index as f32 / count as f32);
        for index in 0..count {
            job.span = share(index)..share(index + 1);
            if (index + 1) % PIPES_A_REPORT == 0 {
                job.progress(0.0)?;
            }
            let named = |message: &str| {
                format!("pipe {index}: {}", message.strip_prefix("pipe: ").unwrap_or(message))
            };
            let warnings = job.warning_count();
            match step(self, index, job) {
                Err(error) if several && error.kind() != ErrorKind::Canceled => {
                    return Err(Error::new(error.kind(), named(&error.to_string())));
                }
                result => result?,
            }
            if several {
                job.reword_warnings(warnings, named);
            }
        }
        Ok(())
    }

    fn aim_all(&mut self, shares: Range<f32>, job: &mut Job) -> Result<()> {
        self.rays.clear();
        let mut segments = 0;
        self.each(shares, job, |plan, index, job| {
            plan.lay_out(index, true, job)?;
            let (Pipe { desc, course, rays, .. }, first) =
                (&mut plan.pipes[index], plan.rays.len());
            course.aim(&desc.get(), &job.options.space, &mut plan.rays)?;
            *rays = first..plan.rays.len();
            // No tube is counted until the ground has answered, so the batch has its own guard.
            segments += desc.get().fixed_segments();
            let what = "pipe: its rings, and all before them,";
            job.afford(4 * segments, 18 * segments, what, "Use fewer")
        })
    }

    fn lay_on(&mut self, ground: &mut dyn Ground, job: &mut Job) -> Result<()> {
        self.aim_all(0.0..0.5, job)?;
        memory::reset(&mut self.hits, self.rays.len(), Hit::default())?;
        if self.count > 0 {
            ground.cast(&self.rays, &mut self.hits)?;
        }
        self.each(0.5..1.0, job, |plan, index, job| {
            let Pipe { desc, course, rays, area } = &mut plan.pipes[index];
            let desc = &desc.get();
            let below = if desc.routed { plan.surroundings.capsules_under(*area)? } else { &[] };
            course.rest(desc, &plan.rays[rays.clone()], &plan.hits[rays.clone()], below, job)?;
            plan.finish(index, job)
        })
    }

    fn lay_out(&mut self, index: usize, grounded: bool, job: &mut Job) -> Result<()> {
        let Pipe { desc, course, area, .. } = &mut self.pipes[index];
        let desc = &desc.get();
        if !desc.routed {
            return course.lay_out(desc, desc.waypoints, job);
        }
        warn_of_ports_that_face_in(desc, self.surroundings.fixed(), job);
        *area = self.surroundings.route(desc, grounded, job)?;
        course.lay_out(desc, &self.surroundings.corners, job)
    }

    fn finish(&mut self, index: usize, job: &mut Job) -> Result<()> {
        let Pipe { desc, course, .. } = &mut self.pipes[index];
        let desc = &desc.get();
        course.finish(desc, job)?;
        desc.warn_of_parallel_tee(job);
        self.tubes.add(desc, course, job)?;
        if index < self.last_routed {
            let reach = desc.reach() * if desc.flanges { FLANGE_WIDTH } else { 1.0 };
            self.surroundings.neighbors.add(&course.centers, reach)?;
        }
        Ok(())
    }
}

impl Plan for PipePlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        self.tubes.write_vertices(sink);
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        self.tubes.write_indices(sink);
    }
}

#[derive(Default)]
pub(super) struct Pipe {
    desc: Checked,
    course: Course,
    /// Its share of the batch.
    rays: Range<usize>,
    /// If it is routed, the box in which a neighbour could touch it.
    area: Bounds,
}

impl Pipe {
    pub fn length(&self) -> f32 {
        self.course.distances[self.course.distances.len() - 1]
    }

    /// In Unity's space. `distance` is finite.
    pub fn station(&self, distance: f32) -> Station {
        let (desc, length) = (self.desc.get(), self.length());
        let Course { centers, forwards, distances, scales, .. } = &self.course;
        let wraps = desc.closed && length > 0.0;
        let at = if wraps { distance.rem_euclid(length) } else { distance.clamp(0.0, length) };
        let to = distances.partition_point(|&ring| ring <= at).clamp(1, distances.len() - 1);
        let step = distances[to] - distances[to - 1];
        let share = if step > 0.0 { (at - distances[to - 1]) / step } else { 1.0 };
        let blend =
            |from: Vec3, to: Vec3| if share < 1.0 { from + (to - from) * share } else { to };
        let direction = blend(forwards[to - 1], forwards[to]);
        let scale = scales.get(to - 1..=to).map_or(1.0, |two| two[0] + (two[1] - two[0]) * share);
        Station {
            position: blend(centers[to - 1], centers[to]),
            direction: direction.try_normalize().unwrap_or(forwards[to]),
            radius: desc.radius * scale,
        }
    }
}
