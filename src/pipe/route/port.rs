//! The straight lead out of a port, and the first corner after it.

use glam::Vec3;

use super::scene::{Body, Leads, SHARPEST, Scene};
use super::solid::Solid;
use crate::pipe::Obstacle;

/// The place where a pipe may begin to turn.
#[derive(Clone, Copy)]
pub(super) struct Port {
    pub tip: Vec3,
    /// Away from the port, for the end too.
    pub outward: Vec3,
    /// 0 for the start, 1 for the end.
    pub side: usize,
}

/// A lead as the description gives it.
pub(super) struct Lead {
    pub from: Vec3,
    pub outward: Vec3,
    pub length: f32,
    pub side: usize,
    /// Whether it starts within a trunk, which is a chain of capsules.
    pub is_tee: bool,
}

impl Lead {
    /// Whether it starts in or beside `obstacle`, and heads deeper at over 30 degrees. `origin` is
    /// the point from which it is measured.
    pub fn faces_into(&self, obstacle: &Obstacle, origin: Vec3, reach: f32) -> bool {
        let ((extents, radius), center) = (obstacle.rounded_box(), obstacle.center - origin);
        let half = extents[0].abs() + extents[1].abs() + extents[2].abs() + (radius + reach);
        let is_trunk = self.is_tee && obstacle.shape == Obstacle::CAPSULE;
        if is_trunk || (center - self.from).abs().cmpgt(half).any() {
            return false;
        }
        let solid = Solid::new(center, extents, radius);
        let [here, ahead] =
            [0.0, 2.0 * reach].map(|way| solid.depth(self.from + self.outward * way));
        here >= -reach && ahead > here + reach
    }

    /// Lengthens the lead until it is clear of the bodies that it starts in or beside, and eases the
    /// gap to those that it lies along. The error is the index of an obstacle that it runs into.
    pub fn open(&self, scene: &mut Scene, reach: f32) -> Result<Port, usize> {
        let (from, outward) = (scene.project(self.from), scene.project(self.outward));
        let (roomy, bend) = (scene.roomy_gap(), scene.bend);
        let at = |length: f32| from + outward * length;
        // From above, a steep lead may never leave its machine.
        let is_steep = outward.length_squared() < 0.25;
        let is_trunk = |body: &Body| self.is_tee && body.is_capsule;
        let mut length = self.length;
        for body in &mut scene.bodies {
            let solid = body.solid;
            let bound = solid.half.element_sum() + solid.radius + roomy + self.length;
            if solid.center.distance_squared(from) > bound * bound {
                continue;
            }
            let nearest = solid.distance(from, at(self.length));
            if nearest >= roomy {
                continue;
            }
            if nearest < reach * 0.99 && solid.distance(from, from) > reach && !is_trunk(body) {
                return Err(body.index);
            }
            let beyond = at(self.length + 2.0 * roomy);
            if nearest > reach * 0.5 && solid.distance(beyond, beyond) < roomy && !is_trunk(body) {
                body.eased[self.side] = (nearest * 0.99 - bend * 0.02).max(reach * 0.4);
            } else if is_steep {
                body.eased[self.side] = f32::NEG_INFINITY;
            } else {
                length = length.max(exit(body, from, outward, self.length, roomy));
            }
        }
        let port = Port { tip: self.from, outward: self.outward, side: self.side };
        if length > self.length {
            let mut added = length;
            for body in &scene.bodies {
                let is_met = body.solid.distance(at(self.length), at(length)) < scene.gap;
                if is_met && is_trunk(body) {
                    added = added.max(exit(body, from, outward, length, roomy));
                } else if is_met && body.solid.distance(from, at(self.length)) >= roomy {
                    return Err(body.index);
                }
            }
            length = added;
        }
        Ok(Port { tip: self.from + self.outward * length, ..port })
    }
}

/// How far along a ray, whose first `length` comes within `gap` of `body`, it leaves that gap.
fn exit(body: &Body, from: Vec3, outward: Vec3, length: f32, gap: f32) -> f32 {
    let solid = &body.solid;
    let (from, outward) = (solid.local(from), solid.local_direction(outward));
    let keep = solid.radius + gap;
    let mut inside = solid.nearest(from, outward * length).0 * length;
    let mut outside = solid.span(from, outward, keep).1;
    for _ in 0..16 {
        let middle = (inside + outside) * 0.5;
        let is_inside = solid.excess(from + outward * middle).length_squared() < keep * keep;
        *(if is_inside { &mut inside } else { &mut outside }) = middle;
    }
    outside
}

impl Port {
    pub fn leads(&self) -> Leads {
        [self.side == 0, self.side == 1]
    }

    /// The nearest corner on the lead's line that has room to turn towards `target`.
    pub fn corner_for(&self, target: Vec3, bend: f32) -> Option<Vec3> {
        let offset = target - self.tip;
        let ahead = offset.dot(self.outward);
        let aside = (offset - self.outward * ahead).length();
        let room = tangent_room(ahead, aside, bend * 1.01)?;
        (room <= bend * SHARPEST).then(|| self.tip + self.outward * room)
    }

    /// The corners of two leads that are joined by one run.
    pub fn corners_with(&self, other: &Self, bend: f32) -> Option<[Vec3; 2]> {
        let mut corners = [self.tip, other.tip + other.outward * (bend * 0.5)];
        for _ in 0..5 {
            corners[0] = self.corner_for(corners[1], bend)?;
            corners[1] = other.corner_for(corners[0], bend)?;
        }
        Some(corners)
    }
}

/// A line touches a circle, whose centre is `radius` aside. This is how far on it meets the tangent
/// that leads from the circle to a point, if that turn is less than a half circle.
pub(super) fn tangent_room(ahead: f32, aside: f32, radius: f32) -> Option<f32> {
    let tangent = (ahead * ahead + aside * (aside - 2.0 * radius)).sqrt();
    (ahead + tangent > 0.0).then(|| aside * radius / (ahead + tangent))
}
