//! Resting a path on the ground.

use glam::Vec3;

use super::PipeDesc;
use super::path::Path;
use crate::check::Check;
use crate::job::Job;
use crate::{Hit, Ray};
use crate::{Result, Space, memory};

/// A wall would lift the tube without end. Slopes count up to this many radii, about 84 degrees.
const MAX_LIFT: f64 = 10.0;

/// The floor of a ring whose ray missed.
const NO_FLOOR: f32 = f32::NEG_INFINITY;

/// One ray and one hit for each inner ring.
#[derive(Default)]
pub(super) struct Soundings {
    hits: Vec<Hit>,
    /// For every ring, the height of its centre when the tube touches the ground.
    floors: Vec<f32>,
}

impl Soundings {
    /// Starts the rays high enough to find a hill that stands above the path.
    pub fn aim(path: &Path, desc: &PipeDesc, space: &Space, rays: &mut Vec<Ray>) -> Result<()> {
        let climb = desc.max_climb.unwrap_or_else(|| desc.start.distance(desc.end));
        let top = desc.start.y.max(desc.end.y) + climb;
        // Adding zero clears the sign of a negated 0.
        let direction = space.direction_out(Vec3::NEG_Y) + 0.0;
        let inner = &path.centres[1..path.centres.len() - 1];
        memory::reserve(rays, inner.len())?;
        let origins = inner.iter().map(|centre| space.point_out(centre.with_y(top)));
        rays.extend(origins.map(|origin| Ray { origin, direction }));
        Ok(())
    }

    /// Drops the free rings to their floors, and smooths their heights.
    pub fn rest(
        &mut self,
        path: &mut Path,
        rays: &[Ray],
        hits: &[Hit],
        desc: &PipeDesc,
        job: &mut Job,
    ) -> Result<()> {
        self.hits.clear();
        memory::resize(&mut self.hits, rays.len(), Hit::default())?;
        self.hits.copy_from_slice(hits);
        self.drop_hits_overhead(rays, job);
        self.find_floors(desc.radius, &job.options.space)?;
        self.warn_of_buried_leads(path, job);

        let free = &self.floors[2..self.floors.len() - 2];
        if free.iter().all(|&floor| floor == NO_FLOOR) {
            job.warn(
                "pipe: no ray between the leads found ground, so the pipe hangs free. \
                 Is the ground under it, and lower than max_climb above the ports?",
            );
            return Ok(());
        }
        self.drop_to_floors(&mut path.centres);
        path.relax(desc.height_smoothing_steps, job, 0.5, |i, before, centre, after| {
            let (mean, floor) = ((before.y + after.y) * 0.5, self.floors[i]);
            centre.with_y(if mean > floor { mean } else { floor })
        })
    }

    /// A ground that knows its heights can tell of a hill in which the ray starts.
    fn drop_hits_overhead(&mut self, rays: &[Ray], job: &mut Job) {
        let mut has_warned = false;
        for (ray, hit) in rays.iter().zip(&mut self.hits) {
            if hit.normal != Vec3::ZERO && (hit.point - ray.origin).dot(ray.direction) < 0.0 {
                *hit = Hit::default();
                if !std::mem::replace(&mut has_warned, true) {
                    job.warn(
                        "pipe: it runs through a hill that is too high to climb. Raise max_climb",
                    );
                }
            }
        }
    }

    fn find_floors(&mut self, radius: f32, space: &Space) -> Result<()> {
        self.floors.clear();
        memory::resize(&mut self.floors, self.hits.len() + 2, NO_FLOOR)?;
        for (hit, floor) in self.hits.iter().zip(&mut self.floors[1..]) {
            if hit.normal != Vec3::ZERO {
                Check("pipe").point("a hit's point", hit.point)?;
                if !hit.normal.is_finite() {
                    return Err(Check("pipe").fail("a hit's normal", hit.normal, "finite"));
                }
                let normal = space.direction_in(hit.normal).as_dvec3();
                let lift = (normal.length() / normal.y.abs()).min(MAX_LIFT) as f32;
                *floor = space.point_in(hit.point).y + radius * lift;
            }
        }
        Ok(())
    }

    fn warn_of_buried_leads(&self, path: &Path, job: &mut Job) {
        for (port, ray) in [("start", 0), ("end", self.hits.len() - 1)] {
            let hit = self.hits[ray];
            let depth = job.options.space.point_in(hit.point).y - path.centres[ray + 1].y;
            if hit.normal != Vec3::ZERO && depth > 0.0 {
                job.warn(format_args!(
                    "pipe: the lead at the {port} is {depth:.3} m under the ground"
                ));
            }
        }
    }

    /// Rings with no floor span the gap, in a straight line between the rings on its two sides.
    fn drop_to_floors(&self, centres: &mut [Vec3]) {
        let last_lead = centres.len() - 2;
        let mut held = 1;
        for i in 2..=last_lead {
            if i < last_lead {
                if self.floors[i] == NO_FLOOR {
                    continue;
                }
                centres[i].y = self.floors[i];
            }
            let (from, to) = (centres[held].y, centres[i].y);
            for (step, centre) in (1i32..).zip(&mut centres[held + 1..i]) {
                centre.y = from + (to - from) * (step as f32 / (i - held) as f32);
            }
            held = i;
        }
    }
}
