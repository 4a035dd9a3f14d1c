//! The obstacles as one pipe sees them, and whether a run or an arc keeps clear of them.

use glam::Vec3;

use super::solid::Solid;
use crate::pipe::{Obstacle, PipeDesc};
use crate::{Result, memory};

/// The tangent of half the sharpest turn at one corner, which is about 127 degrees.
pub(super) const SHARPEST: f32 = 2.0;

/// An arc is checked as this many chords, each with a margin for the arc's bulge.
const CHORDS: usize = 8;

const LANES: usize = 8;

/// Whether a piece of the line adjoins the start's lead, and the end's.
pub(super) type Leads = [bool; 2];

pub(super) struct Body {
    pub solid: Solid,
    /// Its place among the caller's obstacles.
    pub index: usize,
    pub is_capsule: bool,
    /// The gap next to each lead: less than the scene's, if that lead lies alongside.
    pub eased: [f32; 2],
}

/// The spheres round some bodies and their gaps, laid out to be tested together.
#[derive(Clone, Copy, Default)]
struct Spheres {
    center: [[f32; LANES]; 3],
    radius_squared: [f32; LANES],
}

/// The bodies in the way of a run.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub first: usize,
    /// One that is too near the run's end.
    pub at_end: Option<usize>,
}

/// Its points are measured from the pipe's start, so that a far-off site loses no precision.
#[derive(Default)]
pub(super) struct Scene {
    pub bodies: Vec<Body>,
    spheres: Vec<Spheres>,
    /// Whether heights are ignored.
    pub flat: bool,
    /// The least distance from the centre line to a body.
    pub gap: f32,
    pub bend: f32,
}

impl Scene {
    pub fn load(&mut self, desc: &PipeDesc, obstacles: &[Obstacle], flat: bool) -> Result<()> {
        // Both have a little to spare, for the rounding of the corners that are handed back.
        let rounding = desc.start.abs().max(desc.end.abs()).max_element() * 2.0 * f32::EPSILON;
        self.bend = desc.bend() * 1.001 + rounding;
        self.gap = desc.reach() + desc.clearance + desc.bend() * 0.002 + 2.0 * rounding;
        self.flat = flat;
        self.bodies.clear();
        memory::reserve(&mut self.bodies, obstacles.len())?;
        for (index, obstacle) in obstacles.iter().enumerate() {
            if let Some(solid) = self.solid_of(obstacle, desc) {
                let is_capsule = obstacle.shape == Obstacle::CAPSULE;
                self.bodies.push(Body { solid, index, is_capsule, eased: [self.gap; 2] });
            }
        }
        memory::reset(&mut self.spheres, self.bodies.len().div_ceil(LANES), Spheres::default())?;
        let margin = self.roomy_gap();
        for (spheres, bodies) in self.spheres.iter_mut().zip(self.bodies.chunks(LANES)) {
            for (lane, Body { solid, .. }) in bodies.iter().enumerate() {
                let radius = solid.half.length() + solid.radius + margin;
                spheres.radius_squared[lane] = radius * radius;
                for axis in 0..3 {
                    spheres.center[axis][lane] = solid.center[axis];
                }
            }
        }
        Ok(())
    }

    /// `None` for what a grounded pipe need not go around: a capsule, a high roof, or a floor or
    /// ceiling that spans both ports.
    fn solid_of(&self, obstacle: &Obstacle, desc: &PipeDesc) -> Option<Solid> {
        let (extents, radius) = obstacle.rounded_box();
        let center = obstacle.center - desc.start;
        if !self.flat {
            return Some(Solid::new(center, extents, radius));
        }
        if obstacle.shape == Obstacle::CAPSULE {
            return None;
        }
        let shadow = Solid::shadow(center, extents, radius);
        let end = if desc.closed { Vec3::ZERO } else { desc.end - desc.start };
        let height = extents.iter().map(|extent| extent.y.abs()).sum::<f32>() + radius;
        let (headroom, top) = (center.y - height - end.y.max(0.0), center.y + height);
        let covers = |port: Vec3| shadow.distance(port, port) <= 0.0;
        let spans = || covers(Vec3::ZERO) && covers(end.with_y(0.0));
        let climb = desc.max_climb.unwrap_or(if desc.closed { f32::MAX } else { end.length() });
        let ignored = headroom > climb.max(self.gap)
            || ((headroom > 0.0 || top <= end.y.min(0.0)) && spans());
        (!ignored).then_some(shadow)
    }

    /// A gap at which a run, or an arc's chord with its margin, is surely clear.
    pub fn roomy_gap(&self) -> f32 {
        self.gap * 1.01 + self.bend * 0.02
    }

    /// `vector` as the bodies see it.
    pub fn project(&self, vector: Vec3) -> Vec3 {
        if self.flat { vector.with_y(0.0) } else { vector }
    }

    /// What is too near the run from `a` to `b`.
    pub fn block(&self, a: Vec3, b: Vec3, leads: Leads) -> Option<Block> {
        let (a, along) = (self.project(a), self.project(b - a));
        let (mut first, mut at_end) = (None, None);
        let mut first_entry = f32::INFINITY;
        self.each_near(a, along, 0.0, |index| {
            let body = &self.bodies[index];
            let (solid, keep) = (&body.solid, self.keep(body, leads));
            let (from, along) = (solid.local(a), solid.local_direction(along));
            let (entry, exit) = solid.span(from, along, keep);
            if keep <= 0.0 || entry > exit.min(1.0) || exit < 0.0 {
                return;
            }
            let holds_end = solid.excess(from + along).length_squared() < keep * keep;
            if holds_end {
                at_end = Some(index);
            }
            if entry < first_entry && (holds_end || solid.nearest(from, along).1 < keep * keep) {
                (first, first_entry) = (Some(index), entry);
            }
        });
        first.map(|first| Block { first, at_end })
    }

    /// The length that the arc between two unit headings takes from each of its runs. It is
    /// infinite for a turn that is too sharp.
    pub fn room(&self, before: Vec3, after: Vec3) -> f32 {
        let tangent =
            ((after - before).length_squared() / (after + before).length_squared()).sqrt();
        if tangent <= SHARPEST { tangent * self.bend } else { f32::INFINITY }
    }

    /// Whether the arc that rounds `corner` is clear.
    pub fn arc_is_clear(&self, corner: Vec3, before: Vec3, after: Vec3, leads: Leads) -> bool {
        let room = self.room(before, after);
        let cosine = (before + after).length() * 0.5;
        // The arc is a rational Bézier curve, whose middle weight is the cosine of half the turn.
        let point = |step: usize| {
            let t = step as f32 / CHORDS as f32;
            let (first, middle, last) =
                ((1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t) * cosine, t * t);
            corner + (after * last - before * first) * (room / (first + middle + last))
        };
        let is_near = |body: &Body, a: Vec3, b: Vec3, bulge: f32| {
            let (solid, keep) = (&body.solid, self.keep(body, leads) + bulge);
            let along = solid.local_direction(self.project(b - a));
            keep > 0.0 && solid.nearest(solid.local(self.project(a)), along).1 < keep * keep
        };
        let (a, b, bulge) = (point(0), point(CHORDS), self.bend * (1.0 - cosine));
        let mut clear = true;
        self.each_near(self.project(a), self.project(b - a), bulge, |index| {
            let body = &self.bodies[index];
            if clear && is_near(body, a, b, bulge) {
                clear = !(0..CHORDS).any(|step| {
                    let (a, b) = (point(step), point(step + 1));
                    is_near(body, a, b, a.distance_squared(b) / (7.9 * self.bend))
                });
            }
        });
        clear
    }

    /// The least distance from the centre line to the box within `body`.
    fn keep(&self, body: &Body, leads: Leads) -> f32 {
        let gap = |port: usize| if leads[port] { body.eased[port] } else { self.gap };
        body.solid.radius + gap(0).min(gap(1))
    }

    /// Visits at least the bodies whose roomy gap comes within `margin` of a projected segment.
    pub fn each_near(&self, from: Vec3, along: Vec3, margin: f32, mut visit: impl FnMut(usize)) {
        let scaled = along / along.length_squared().max(1e-30);
        // (r + margin)² is at most 1.25 r² + 5 margin², which needs no square root.
        let (factor, term) = if margin > 0.0 { (1.25, 5.0 * margin * margin) } else { (1.0, 0.0) };
        for (group, Spheres { center: [x, y, z], radius_squared }) in
            self.spheres.iter().enumerate()
        {
            let mut overlap = [0.0; LANES];
            for (lane, overlap) in overlap.iter_mut().enumerate() {
                let offset = Vec3::new(x[lane], y[lane], z[lane]) - from;
                let miss = offset - along * offset.dot(scaled).clamp(0.0, 1.0);
                *overlap = miss.length_squared() - (radius_squared[lane] * factor + term);
            }
            let signs = overlap.iter().fold(0, |signs, overlap| signs | overlap.to_bits());
            if signs >> 31 != 0 {
                let bodies = group * LANES..self.bodies.len();
                for (index, overlap) in bodies.zip(overlap) {
                    if overlap < 0.0 {
                        visit(index);
                    }
                }
            }
        }
    }
}
