//! Cuts a polygon with holes into triangles that use each of its points, by ear clipping (Eberly,
//! "Triangulation by Ear Clipping", 2002). It may touch itself, and run straight through a point.

use std::ops::Range;

use glam::DVec2;

use super::flips::Flipper;
use super::plane::{is_sound, turn};
use super::strips::Strips;
use super::{ON, bridges};
use crate::pace::Pace;
use crate::{Result, memory};

/// A polygon that takes more steps than this for each of its points is given up.
const STEPS_A_POINT: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: DVec2,
    /// The same wherever the polygon comes to this point.
    pub place: u32,
    pub vertex: u32,
}

/// A corner in a ring, which has the polygon on its left.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub corner: Corner,
    pub before: usize,
    pub after: usize,
}

#[derive(Default)]
pub(super) struct Cutter {
    links: Vec<Link>,
    /// Each ring's links, and whether it is a hole.
    rings: Vec<(Range<usize>, bool)>,
    is_cut_off: Vec<bool>,
    strips: Strips,
    triangles: Vec<[Corner; 3]>,
    flipper: Flipper,
}

impl Cutter {
    pub fn clear(&mut self) {
        self.links.clear();
        self.rings.clear();
        self.triangles.clear();
    }

    /// Adds a ring of at least three corners.
    pub fn add_ring(&mut self, corners: impl Iterator<Item = Corner>) -> Result<()> {
        let first = self.links.len();
        for (index, corner) in (first..).zip(corners) {
            let link = Link { corner, before: index.wrapping_sub(1), after: index + 1 };
            memory::push(&mut self.links, link)?;
        }
        let last = self.links.len() - 1;
        (self.links[first].before, self.links[last].after) = (last, first);
        let point = |index: usize| self.links[index].corner.point;
        let area: f64 = (first..last).map(|i| turn(point(first), point(i), point(i + 1))).sum();
        memory::push(&mut self.rings, (first..last + 1, area < 0.0))
    }

    /// Appends the triangles' vertices, or nothing if the rings are not one outline and its holes.
    pub fn cut(&mut self, out: &mut Vec<[u32; 3]>, pace: &mut Pace) -> Result<bool> {
        // Each hole's bridge takes a look at every point.
        if self.rings.len() > STEPS_A_POINT
            || !bridges::join(&mut self.links, &self.rings, pace)?
            || !self.clip_ears(pace)?
        {
            return Ok(false);
        }
        self.flipper.widen(&mut self.triangles, pace)?;
        memory::reserve(out, self.triangles.len())?;
        out.extend(self.triangles.iter().map(|triangle| triangle.map(|corner| corner.vertex)));
        Ok(true)
    }

    fn clip_ears(&mut self, pace: &mut Pace) -> Result<bool> {
        let mut left = self.links.len();
        memory::reset(&mut self.is_cut_off, left, false)?;
        memory::reserve(&mut self.triangles, left)?;
        self.strips.fill((0..).zip(self.links.iter().map(|link| link.corner.point)))?;
        let (mut tip, mut refused, mut steps_left) = (0, 0, STEPS_A_POINT.saturating_mul(left));
        while left > 2 {
            let Link { corner, before, after } = self.links[tip];
            let ear = [self.links[before].corner, corner, self.links[after].corner];
            let (is_ear, steps) = self.try_ear(ear);
            pace.tick(steps)?;
            steps_left = steps_left.saturating_sub(steps);
            if is_ear {
                self.triangles.push(ear);
                (self.links[before].after, self.links[after].before) = (after, before);
                self.is_cut_off[tip] = true;
                // Skipping a corner halves the ring on each round, where the next would make a fan.
                (tip, left, refused) = (self.links[after].after, left - 1, 0);
            } else {
                (tip, refused) = (after, refused + 1);
            }
            if refused == left || steps_left == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the triangle holds no other corner, not even on the side that would be cut; and
    /// the steps that it took to tell.
    fn try_ear(&self, ear: [Corner; 3]) -> (bool, usize) {
        let [a, b, c] = ear.map(|corner| corner.point);
        let mut steps = 4;
        let is_ear = is_sound(a, b, c) && {
            let margin = ON * a.distance(c);
            !self.strips.within(a.min(b).min(c) - ON, a.max(b).max(c) + ON).any(|index| {
                steps += 1;
                let Corner { point, place, .. } = self.links[index as usize].corner;
                !self.is_cut_off[index as usize]
                    && turn(c, a, point) >= -margin
                    && turn(a, b, point) >= 0.0
                    && turn(b, c, point) >= 0.0
                    && ear.iter().all(|corner| corner.place != place)
            })
        };
        (is_ear, steps)
    }
}
