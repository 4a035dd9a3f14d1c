//! All that is known of one part's shape, and how two placed parts meet.

use glam::{DAffine3, Vec3};

use super::boxes::{cube, overlap};
use super::connectors::{Connectors, TEST_WORK};
use super::probes::Probes;
use super::seat::{HEIGHT, Seat};
use super::surface::{Feeler, Side, Surface, Touch, normal};
use crate::check::MAX_LENGTH;
use crate::job::Job;
use crate::ldraw::file::Face;
use crate::mesh::Affine;
use crate::pace::Pace;
use crate::{Bounds, Result};

/// Two parts collide if some point lies this far within both, in LDraw units. So they may overlap
/// by nearly twice as much, which rounded matrices and polygons that stand for circles need.
pub const SLACK: f32 = 0.4;

/// They also collide if a probe lies this far within the other part: stickers and cloth are too
/// thin to have an inside.
const DEEP: f32 = 1.3;

pub struct Solid {
    pub surface: Surface,
    pub connectors: Connectors,
    probes: Probes,
}

/// A solid where it stands.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub solid: &'a Solid,
    /// It has an inverse.
    pub placement: DAffine3,
}

impl Solid {
    /// There is none without a face that has an area and is within range.
    pub fn of(mut faces: Vec<Face>, job: &Job) -> Result<Option<Self>> {
        let is_near = |corner: &Vec3| corner.abs().cmple(Vec3::splat(MAX_LENGTH)).all();
        faces.retain(|face| face.corners.iter().all(is_near) && normal(face) != Vec3::ZERO);
        if faces.is_empty() {
            return Ok(None);
        }
        let (surface, pace) = (Surface::of(&faces, job)?, &mut Pace::new(job));
        let connectors = Connectors::of(&faces, &surface, pace)?;
        Ok(Some(Self { surface, connectors, probes: Probes::of(&faces, pace)? }))
    }

    /// The first face on a ray.
    pub fn touch(&self, origin: Vec3, direction: Vec3) -> Option<Touch> {
        self.surface.feeler().touch(origin, direction, 0.0..f32::INFINITY)
    }

    /// The same if hollow studs were solid: whoever points into one means the stud.
    pub fn touch_with_full_studs(&self, origin: Vec3, direction: Vec3) -> Option<Touch> {
        let hollow = self.connectors.studs.search(|_| true).filter(|stud| stud.is_cored);
        let tops = hollow.filter_map(|stud| stud.seat.touch_top(origin, direction));
        tops.chain(self.touch(origin, direction)).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

impl Body<'_> {
    pub fn bounds(self) -> Bounds {
        Affine::rounded(self.placement).bounds(self.solid.surface.bounds)
    }

    pub fn collides(self, other: Self, pace: &mut Pace) -> Result<bool> {
        Ok(self.pierces(other, pace)? || other.pierces(self, pace)?)
    }

    /// The studs of either that the other holds.
    pub fn studs_with(self, other: Self, pace: &mut Pace) -> Result<u32> {
        Ok(self.studs_in(other, pace)? + other.studs_in(self, pace)?)
    }

    /// From this frame to that of `other`. It stays exact however far out both stand.
    fn map_to(self, other: Self) -> Affine {
        Affine::rounded(other.placement.inverse() * self.placement)
    }

    /// Whether one of this part's probes shows a collision.
    fn pierces(self, other: Self, pace: &mut Pace) -> Result<bool> {
        let (there, back) = (self.map_to(other), other.map_to(self));
        let Bounds { min, max } = other.solid.surface.bounds;
        let core = Bounds { min: min + SLACK, max: max - SLACK };
        let (mut own, mut theirs) = (self.solid.surface.feeler(), other.solid.surface.feeler());
        let mut is_shared = |theirs: &mut Feeler, point: Vec3| match theirs.depth(point) {
            DEEP.. => true,
            depth => depth >= SLACK && own.depth(back.point(point)) >= SLACK,
        };
        for line in self.solid.probes.within(back.bounds(core)) {
            let line = line.map(|end| there.point(end));
            if overlap(Bounds::around(line), core).min_element() >= 0.0
                && any_point_inside(line, &mut theirs, &mut is_shared, pace)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn studs_in(self, other: Self, pace: &mut Pace) -> Result<u32> {
        let (there, back) = (self.map_to(other), other.map_to(self));
        // A stud that is scaled fits nothing.
        if !(there.linear.transpose() * there.linear).abs_diff_eq(glam::Mat3::IDENTITY, 0.1) {
            return Ok(0);
        }
        let (bounds, mut theirs) = (other.solid.surface.bounds, other.solid.surface.feeler());
        let Bounds { min, max } = back.bounds(bounds);
        let mut held = 0;
        for stud in
            self.solid.connectors.studs.within(Bounds { min: min - HEIGHT, max: max + HEIGHT })
        {
            let axis = (there.linear * stud.seat.axis).normalize();
            let seat = Seat { center: there.point(stud.seat.center), axis };
            if overlap(cube(seat.at(HEIGHT / 2.0), 0.0), bounds).min_element() >= 0.0 {
                pace.tick(TEST_WORK)?;
                held += u32::from(seat.hold(&mut theirs).is_some_and(|socket| stud.enters(socket)));
            }
        }
        Ok(held)
    }
}

/// Tries `test` on each stretch of `line` that may be within `part`: one that begins at a front
/// or ends at a back.
fn any_point_inside(
    [start, end]: [Vec3; 2],
    part: &mut Feeler,
    test: &mut impl FnMut(&mut Feeler, Vec3) -> bool,
    pace: &mut Pace,
) -> Result<bool> {
    let (direction, length) = (end - start).normalize_and_length();
    let (mut from, mut has_entered) = (0.0, false);
    while from <= length {
        pace.tick(30)?;
        let Some(touch) = part.touch(start, direction, from..f32::INFINITY) else { break };
        if has_entered || touch.side != Side::Front {
            pace.tick(TEST_WORK)?;
            // A stretch is deepest in its middle, or at an end of the line.
            let ends = [(from == 0.0).then_some(start), (touch.distance > length).then_some(end)];
            let middle = start + direction * from.midpoint(touch.distance.min(length));
            if [middle].into_iter().chain(ends.into_iter().flatten()).any(|it| test(part, it)) {
                return Ok(true);
            }
        }
        (from, has_entered) = (touch.distance * 1.000_01 + 0.01, touch.side == Side::Front);
    }
    Ok(false)
}
