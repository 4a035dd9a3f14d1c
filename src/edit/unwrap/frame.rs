//! Boxes in the plane, and the turn that gives a chart its least one.

use std::ops::Range;

use glam::DVec2;

use super::surface::{Surface, corners};
use crate::{Result, memory};

/// At most so many of a hull's edges are tried as the box's side.
const TURNS: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    #[inline]
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, it| all.union(Self { min: it, max: it }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }
}

/// Scratch for convex hulls.
#[derive(Default)]
pub struct Framer {
    points: Vec<DVec2>,
    hull: Vec<DVec2>,
}

impl Framer {
    /// Turns and moves `piece` so that its box starts at the origin, is at least as wide as it is
    /// high, and takes the least room with `padding`. Gives that box's size.
    pub fn frame(
        &mut self,
        surface: &mut Surface,
        piece: Range<usize>,
        padding: f64,
    ) -> Result<DVec2> {
        self.points.clear();
        memory::reserve(&mut self.points, piece.len() * 3)?;
        let border = || surface.border(&surface.order[piece.clone()]).map(|it| surface.points[it]);
        // Adding zero turns -0 into 0, which would be sorted apart.
        self.points.extend(border().map(|point| point + 0.0));
        self.find_hull()?;

        // The least box has a side along an edge of the hull.
        let Self { points: edges, hull } = self;
        edges.clear();
        edges.extend(hull.windows(2).map(|ends| ends[1] - ends[0]));
        if edges.len() > TURNS {
            let key =
                |it: &DVec2| (!it.length_squared().to_bits(), it.to_array().map(f64::to_bits));
            edges.sort_unstable_by_key(key);
            edges.truncate(TURNS);
        }
        let mut best = (f64::INFINITY, DVec2::X);
        for turn in edges.iter().filter_map(|edge| DVec2::new(edge.x, -edge.y).try_normalize()) {
            let size = Rect::around(hull.iter().map(|&point| turn.rotate(point))).size();
            let room = (size + padding).element_product();
            if room < best.0 {
                best = (room, turn);
            }
        }
        // Rounding may cost the hull a point, so the box itself is taken from all of them.
        let turned = |turn: DVec2| (turn, Rect::around(border().map(|point| turn.rotate(point))));
        let (turn, rect) = match turned(best.1) {
            (turn, rect) if rect.size().x < rect.size().y => turned(turn.perp()),
            lying => lying,
        };
        for corner in surface.order[piece].iter().flat_map(|&triangle| corners(triangle)) {
            surface.points[corner] = turn.rotate(surface.points[corner]) - rect.min;
        }
        Ok(rect.size())
    }

    /// Andrew's monotone chain. The hull ends with its first point again.
    fn find_hull(&mut self) -> Result<()> {
        let Self { points, hull } = self;
        points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        hull.clear();
        memory::reserve(hull, points.len() * 2)?;
        let add = |hull: &mut Vec<DVec2>, kept: usize, point: DVec2| {
            while let [.., a, b] = hull[kept..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        };
        points.iter().for_each(|&point| add(hull, 0, point));
        let lower = hull.len().saturating_sub(1);
        points.iter().rev().skip(1).for_each(|&point| add(hull, lower, point));
        Ok(())
    }
}
