//! What counts as seen: follows one line, from a triangle to an eye or from an eye to what it sees.

use std::ops::Range;

use glam::Vec3;

use super::Kept;
use super::model::{Face, Model};
use crate::bvh::{Caster, Faces, Hit, Shortlist};
use crate::{Ray, Result, memory};

/// Faces this near, in LDraw units, lie in one plane: a renderer may draw either.
const FILM: f32 = 0.004;

/// An eye within a model needs a stretch of this many LDraw units that no part takes up.
pub const HEADROOM: f32 = 10.0;

/// A line looks through no more panes, and no more parts, than this.
const MAX_CROSSINGS: usize = 256;

/// A clear line from a triangle to an eye.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub face: Face,
    /// From a point of the triangle. The direction has length 1.
    pub line: Ray,
    /// How far away the eye is: infinity, if it is outside.
    pub reach: f32,
}

/// How a line from a triangle ends.
pub enum Outcome {
    Seen(Sighting),
    /// By something this far away.
    Blocked(f32),
}

/// One thread's means of following lines.
pub struct Eye<'a> {
    pub model: &'a Model<'a>,
    caster: Caster<'a>,
    blockers: Shortlist,
    hits: Vec<Hit>,
    taken: Vec<Range<f32>>,
}

impl<'a> Eye<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        Self {
            model,
            caster: model.bvh.caster(),
            blockers: model.bvh.shortlist(),
            hits: Vec::new(),
            taken: Vec::new(),
        }
    }

    /// Forgets the last task, which depends on the thread, and takes the fuel for the next.
    pub fn start(&mut self, fuel: u64) {
        (self.blockers, self.caster.fuel) = (self.model.bvh.shortlist(), fuel);
    }

    /// What is left of the fuel. Once that is none, what the eye says is worthless.
    pub fn fuel(&self) -> u64 {
        self.caster.fuel
    }

    /// Follows `line` from a point of `face`, on the side of `normal`. What lies in the face's own
    /// plane does not hide it.
    pub fn look_from(&mut self, face: Face, normal: Vec3, line: Ray) -> Outcome {
        let film = (FILM * self.model.unit).max(2.0 * self.model.rounding(face, line.origin));
        self.follow(face, normal * film, line)
    }

    /// Starts `lift` off the face: inside a part that touches it, and so past any crack between them.
    fn follow(&mut self, face: Face, lift: Vec3, line: Ray) -> Outcome {
        let (model, lifted) = (self.model, Ray { origin: line.origin + lift, ..line });
        // What faces the eye has its back to this ray.
        if let Some(end) = self.blockers.hit(lifted, Faces::Backs)
            && (!model.is_entered || end < HEADROOM * model.unit)
        {
            return Outcome::Blocked(end);
        }
        let mut blocked = None;
        self.caster.cast(lifted, 0.0..f32::INFINITY, Faces::Backs, &mut |hit| {
            if !model.is_opaque(face_of(hit)) || face_of(hit) == face {
                return f32::INFINITY;
            }
            blocked = Some(hit);
            if model.is_entered { hit.distance } else { f32::NEG_INFINITY }
        });
        let Some(hit @ Hit { distance, .. }) = blocked else {
            return Outcome::Seen(Sighting { face, line, reach: f32::INFINITY });
        };
        self.blockers.add(model.corners(face_of(hit)));
        match model.is_entered.then(|| self.room_along(lifted, distance)).flatten() {
            Some(reach) => Outcome::Seen(Sighting { face, line, reach }),
            None => Outcome::Blocked(distance),
        }
    }

    /// The distance to a place for an eye, before `end`. The hollows of bricks are none, as they lie
    /// within the bricks' boxes.
    fn room_along(&mut self, line: Ray, end: f32) -> Option<f32> {
        let (model, taken) = (self.model, &mut self.taken);
        let headroom = HEADROOM * model.unit;
        if end < headroom {
            return None;
        }
        taken.clear();
        self.caster.cross_boxes(line, 0.0..end, &mut |part, inside| {
            if !model.is_roomy(part) && taken.len() < MAX_CROSSINGS {
                taken.push(inside);
            }
        });
        taken.push(end..end);
        taken.sort_unstable_by(|a, b| a.start.total_cmp(&b.start));
        let mut free_from = 0.0;
        for inside in taken {
            if inside.start - free_from >= headroom {
                return Some(f32::midpoint(free_from, inside.start));
            }
            free_from = inside.end.max(free_from);
        }
        None
    }

    /// Looks back along `line` from an eye that is `reach` away, and adds what it sees to `found`,
    /// unless that is `kept`. Gives the distance along `line` of the opaque face that ends the view.
    pub fn look_at(
        &mut self,
        line: Ray,
        reach: f32,
        kept: &Kept,
        found: &mut Vec<Sighting>,
    ) -> Result<Option<f32>> {
        let (model, hits) = (self.model, &mut self.hits);
        let (ray, behind) = (Ray { direction: -line.direction, ..line }, 4.0 * FILM * model.unit);
        let mut end = f32::INFINITY;
        hits.clear();
        // An opaque back shows where a part is open or inside out, to shaders that draw both sides.
        self.caster.cast(ray, -reach..f32::INFINITY, Faces::Both, &mut |hit| {
            let is_opaque = model.is_opaque(face_of(hit));
            if is_opaque && hit.is_front {
                end = end.min(hit.distance);
            }
            let is_new = (hit.is_front || is_opaque) && !kept.get(model.number(face_of(hit)));
            if is_new && hits.len() < MAX_CROSSINGS {
                hits.push(hit);
            }
            end + behind
        });
        for index in 0..self.hits.len() {
            let hit = self.hits[index];
            if hit.distance > end + behind || (!hit.is_front && hit.distance > end - behind) {
                continue;
            }
            let face = face_of(hit);
            let line = Ray { origin: ray.origin + ray.direction * hit.distance, ..line };
            let normal = model.shape(face).1 * if hit.is_front { 1.0 } else { -1.0 };
            // Following the line back tells a view from a leak through a crack of rounding.
            let outcome = if hit.distance > end {
                self.look_from(face, normal, line)
            } else {
                self.follow(face, normal * model.rounding(face, line.origin), line)
            };
            if let Outcome::Seen(sighting) = outcome {
                memory::push(found, sighting)?;
            }
        }
        Ok(end.is_finite().then_some(-end))
    }
}

#[inline]
fn face_of(hit: Hit) -> Face {
    Face { part: hit.instance, triangle: hit.triangle }
}
