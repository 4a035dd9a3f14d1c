//! Rids a triangulation of needless slivers, which are slow to draw, by Lawson's edge flips.

use glam::DVec2;

use super::ears::Corner;
use super::plane::{is_sound, turn};
use crate::lists::NONE;
use crate::pace::Pace;
use crate::{Result, memory};

/// It stops after this many flips for each triangle.
const MOST_FLIPS: usize = 16;

/// A flip must gain this much, so that the corners of a disc, which lie on one circle, cause none.
const LEAST_GAIN: f64 = 0.02;

/// Edge `3 * t + k` leaves corner `k` of triangle `t`.
#[derive(Default)]
pub(super) struct Flipper {
    /// Each edge's places, the lesser first, and its number.
    keys: Vec<([u32; 2], u32)>,
    /// For each edge, the one that runs back along it, or [`NONE`].
    twins: Vec<u32>,
    unchecked: Vec<u32>,
}

impl Flipper {
    /// Brings `triangles` near to the Delaunay triangulation of the same outline.
    pub fn widen(&mut self, triangles: &mut [[Corner; 3]], pace: &mut Pace) -> Result<()> {
        self.find_twins(triangles)?;
        let mut flips_left = MOST_FLIPS * triangles.len();
        while let Some(edge) = self.unchecked.pop().filter(|_| flips_left > 0) {
            pace.tick(4)?;
            let twin = self.twins[edge as usize];
            if twin == NONE {
                continue;
            }
            // The four sides round the two triangles, each with the corner that it leaves.
            let sides = [step(edge, 2), step(twin, 1), step(twin, 2), step(edge, 1)];
            let [c, a, d, b] = sides.map(|side| triangles.as_flattened()[side as usize]);
            if !gains([a, d, b, c].map(|corner| corner.point)) {
                continue;
            }
            let (near, far) = (edge / 3, twin / 3);
            (triangles[near as usize], triangles[far as usize]) = ([c, a, d], [d, b, c]);
            let beyond = sides.map(|side| self.twins[side as usize]);
            let sides = [near * 3, near * 3 + 1, far * 3, far * 3 + 1];
            sides.into_iter().zip(beyond).for_each(|(side, twin)| self.link(side, twin));
            self.link(near * 3 + 2, far * 3 + 2);
            memory::reserve(&mut self.unchecked, 4)?;
            self.unchecked.extend(sides);
            flips_left -= 1;
        }
        Ok(())
    }

    fn find_twins(&mut self, triangles: &[[Corner; 3]]) -> Result<()> {
        let place = |edge: u32| triangles.as_flattened()[edge as usize].place;
        let key = |edge: u32| {
            let (from, to) = (place(edge), place(step(edge, 1)));
            ([from.min(to), from.max(to)], edge)
        };
        memory::refill(&mut self.keys, (0..triangles.len() as u32 * 3).map(key))?;
        self.keys.sort_unstable();
        memory::reset(&mut self.twins, self.keys.len(), NONE)?;
        self.unchecked.clear();
        for alike in self.keys.chunk_by(|a, b| a.0 == b.0) {
            if let [(_, a), (_, b)] = *alike
                && place(a) != place(b)
            {
                (self.twins[a as usize], self.twins[b as usize]) = (b, a);
                memory::push(&mut self.unchecked, a)?;
            }
        }
        Ok(())
    }

    fn link(&mut self, edge: u32, twin: u32) {
        self.twins[edge as usize] = twin;
        if twin != NONE {
            self.twins[twin as usize] = edge;
        }
    }
}

/// The edge that comes `by` after `edge` in its triangle.
fn step(edge: u32, by: u32) -> u32 {
    edge - edge % 3 + (edge + by) % 3
}

/// Whether a quadrilateral is better cut from `d` to `c` than from `a` to `b`: whether its angles at
/// those two come to more than a half turn.
fn gains([a, d, b, c]: [DVec2; 4]) -> bool {
    let cotangent =
        |at: DVec2, from: DVec2, to: DVec2| (from - at).dot(to - at) / turn(at, from, to);
    cotangent(c, a, b) + cotangent(d, b, a) < -LEAST_GAIN && is_sound(c, a, d) && is_sound(d, b, c)
}
