//! Where to cut a piece in two.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::frame::Rect;
use super::surface::{Surface, corners};
use crate::pace::Pace;
use crate::{Result, memory};

/// A piece is tried for a cut between so many bands along each axis.
const BANDS: usize = 16;

/// A straight cut. A triangle goes with the centre of its box, so the halves of a quad stay together.
#[derive(Clone, Copy)]
pub struct Cut {
    axis: usize,
    at: f64,
}

impl Cut {
    /// A cut across a strip of `size`, on the way to parts of at most `longest`. There is none if
    /// the triangles themselves run the strip's length.
    pub fn to_shorten(
        surface: &Surface,
        triangles: &[u32],
        size: DVec2,
        longest: f64,
    ) -> Option<Self> {
        let parts = (size.x / longest).ceil();
        let cut = Self { axis: 0, at: size.x * (parts / 2.0).floor() / parts };
        let mut sides = [Rect::EMPTY; 2];
        for flat in triangles.iter().map(|&triangle| surface.flat(triangle)) {
            let side = &mut sides[usize::from(cut.is_past(flat))];
            *side = side.union(Rect::around(flat));
        }
        sides.iter().all(|side| (0.0..0.9 * size.x).contains(&side.size().x)).then_some(cut)
    }

    /// The cut that leaves the least room in two padded boxes, and that room.
    pub fn to_save_room(
        surface: &Surface,
        triangles: &[u32],
        size: DVec2,
        padding: f64,
    ) -> Option<(Self, f64)> {
        let mut bands = [[Rect::EMPTY; BANDS]; 2];
        let per_metre = BANDS as f64 / size;
        for flat in triangles.iter().map(|&triangle| surface.flat(triangle)) {
            let (rect, place) = (Rect::around(flat), center(flat) * per_metre);
            for (axis, bands) in bands.iter_mut().enumerate() {
                let band = &mut bands[(place[axis] as usize).min(BANDS - 1)];
                *band = band.union(rect);
            }
        }
        // That of an empty box is infinite.
        let room = |rect: Rect| (rect.size() + padding).element_product();
        let mut best = (None, f64::INFINITY);
        for (axis, bands) in bands.iter().enumerate() {
            let mut from_here = *bands;
            (1..BANDS).rev().for_each(|i| from_here[i - 1] = from_here[i - 1].union(from_here[i]));
            let mut before = Rect::EMPTY;
            for band in 1..BANDS {
                before = before.union(bands[band - 1]);
                let both = room(before) + room(from_here[band]);
                if both < best.1 {
                    best = (Some(Self { axis, at: band as f64 / per_metre[axis] }), both);
                }
            }
        }
        Some((best.0?, best.1))
    }

    pub fn apply(self, surface: &mut Surface, piece: Range<usize>, pace: &mut Pace) -> Result<()> {
        surface.sever(piece, pace, |surface, a, b| {
            let [a, b] = [a, b].map(|edge| self.is_past(surface.flat(edge as u32 / 3)));
            a != b
        })
    }

    fn is_past(self, flat: [DVec2; 3]) -> bool {
        center(flat)[self.axis] >= self.at
    }
}

/// Cuts `piece` into equal numbers of triangles, across its longest axis in space. Unlike a cut in
/// the plane, that parts the layers of a spiral.
pub fn halve(surface: &mut Surface, piece: Range<usize>, pace: &mut Pace) -> Result<()> {
    let center = |surface: &Surface, triangle: u32| {
        corners(triangle).map(|corner| surface.position(corner)).iter().sum::<DVec3>()
    };
    let triangles = &surface.order[piece.clone()];
    let (min, max) = triangles
        .iter()
        .map(|&it| center(surface, it))
        .fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), point| {
            (min.min(point), max.max(point))
        });
    let axis = (max - min).max_position();
    let key = |surface: &Surface, triangle: u32| (center(surface, triangle)[axis], triangle);
    let mut keys = memory::collect(triangles.iter().map(|&triangle| key(surface, triangle)))?;
    let compare = |a: &(f64, u32), b: &(f64, u32)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    let median = *keys.select_nth_unstable_by(piece.len() / 2, compare).1;
    surface.sever(piece, pace, |surface, a, b| {
        let [a, b] = [a, b].map(|edge| compare(&key(surface, edge as u32 / 3), &median).is_lt());
        a != b
    })
}

#[inline]
fn center(flat: [DVec2; 3]) -> DVec2 {
    let rect = Rect::around(flat);
    (rect.min + rect.max) / 2.0
}
