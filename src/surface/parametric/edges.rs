//! Finds the edges of a sheet that meet or are one point, and makes them exactly so.

use glam::DVec3;

use super::sheet::Sheet;
use crate::surface::frames::Part;
use crate::surface::holes::Poles;

/// A gap of this share of the way across the sheet counts as rounding. It lets 6.283 stand for 2 pi.
const GAP: f64 = 5e-5;

/// What a few operations in single precision lose, as a share of their operands.
const ROUNDING: f64 = 8.0 * f32::EPSILON as f64;

/// How the two edges at the ends of u, or of v, meet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seam {
    Straight,
    /// The start of one is the end of the other, as in a Möbius strip.
    Reversed,
}

impl Seam {
    /// The place on one edge that meets `place` on the other. Each has `count`.
    pub fn opposite(self, place: usize, count: usize) -> usize {
        match self {
            Self::Straight => place,
            Self::Reversed => count - 1 - place,
        }
    }
}

/// The points at which u, or v, is at one of its ends.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// 0 for u, 1 for v.
    axis: usize,
    first: usize,
    step: usize,
    /// From one of its points to the next one inside the sheet.
    inwards: isize,
    pub count: usize,
}

impl Edge {
    /// In the order of [`Poles`].
    pub fn all(sheet: &Sheet) -> [Self; 4] {
        let (size, steps) = (sheet.size(), [1, sheet.point([0, 1])]);
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(axis, end)| Self {
            axis,
            first: end * (size[axis] - 1) * steps[axis],
            step: steps[1 - axis],
            inwards: steps[axis] as isize * [1, -1][end],
            count: size[1 - axis],
        })
    }

    pub fn point(self, place: usize) -> usize {
        self.first + place * self.step
    }

    /// The line of points next to it.
    pub fn inner(self) -> Self {
        Self { first: self.first.wrapping_add_signed(self.inwards), ..self }
    }

    /// The defined ones.
    fn positions(self, sheet: &Sheet) -> impl Iterator<Item = DVec3> {
        (0..self.count).filter_map(move |place| sheet.frames.position(self.point(place)))
    }

    /// How far its points lie from the first of them.
    fn spread(self, sheet: &Sheet) -> Option<f64> {
        let mut positions = self.positions(sheet);
        let first = positions.next()?;
        positions.map(|position| position.distance_squared(first)).reduce(f64::max).map(f64::sqrt)
    }

    /// How far rounding may have moved its points. It is always well below the size of a cell.
    fn tolerance(self, sheet: &Sheet) -> f64 {
        let (mut square, mut reach) = (0.0, 0.0);
        for place in 0..self.count {
            let [outer, inner] =
                [self, self.inner()].map(|edge| sheet.frames.position(edge.point(place)));
            if let Some((outer, inner)) = outer.zip(inner) {
                square = outer.distance_squared(inner).max(square);
                reach = outer.abs().max_element().max(reach);
            }
        }
        let (cell, span) = (square.sqrt(), &sheet.spans[self.axis]);
        let offset = f64::from(span.range[0].abs().max(span.range[1].abs()) / span.length().abs());
        let across = cell * (sheet.size()[self.axis] - 1) as f64;
        (across * (GAP + offset * ROUNDING) + reach * ROUNDING).min(cell / 4.0)
    }

    /// The point that it collapses to, if it does.
    fn pole(self, sheet: &Sheet, tolerance: f64) -> Option<DVec3> {
        let spread = self.spread(sheet).filter(|&spread| spread <= tolerance)?;
        // The end of a long, thin wire is small too, but no smaller than the rest of it.
        if spread > self.inner().spread(sheet).unwrap_or(0.0) / 4.0 {
            return None;
        }
        Some(self.positions(sheet).sum::<DVec3>() / self.positions(sheet).count() as f64)
    }

    /// Whether it lies on `other`, wherever both are defined.
    fn meets(self, other: Self, seam: Seam, sheet: &Sheet, tolerance: f64) -> bool {
        let gap = |place| {
            let opposite = sheet.frames.position(other.point(seam.opposite(place, self.count)))?;
            Some(sheet.frames.position(self.point(place))?.distance_squared(opposite))
        };
        let mut gaps = (0..self.count).filter_map(gap).peekable();
        gaps.peek().is_some() && gaps.all(|square| square <= tolerance * tolerance)
    }
}

/// What a sheet's edges turned out to be.
pub(super) struct Edges {
    pub poles: Poles,
    /// At the ends of u, and of v.
    pub seams: [Option<Seam>; 2],
}

impl Edges {
    /// Finds the poles and the seams, and gives the points that meet the same bits.
    pub fn close(sheet: &mut Sheet) -> Self {
        let edges = Edge::all(sheet);
        let tolerances = edges.map(|edge| edge.tolerance(sheet));
        let mut poles: [Option<DVec3>; 4] = [None; 4];
        for (i, edge) in edges.into_iter().enumerate() {
            let Some(found) = edge.pole(sheet, tolerances[i]) else { continue };
            let same =
                poles.into_iter().flatten().find(|pole| pole.distance(found) <= tolerances[i]);
            let pole = poles[i].insert(same.unwrap_or(found)).as_vec3();
            for point in (0..edge.count).map(|place| edge.point(place)) {
                if sheet.frames.position(point).is_some() {
                    sheet.frames.set(Part::Position, point, pole);
                }
            }
        }

        let seams = [0, 2].map(|i| {
            let tolerance = tolerances[i].max(tolerances[i + 1]);
            let meets = |&seam: &Seam| edges[i].meets(edges[i + 1], seam, sheet, tolerance);
            let are_lines = poles[i].is_none() && poles[i + 1].is_none();
            [Seam::Straight, Seam::Reversed].into_iter().filter(|_| are_lines).find(meets)
        });
        let found = Self { poles: poles.map(|pole| pole.is_some()), seams };
        found.join(sheet, |sheet, from, to, _| {
            sheet.frames.set(Part::Position, to, sheet.frames.get(Part::Position, from));
        });
        found
    }

    /// Calls `copy` from each defined point on the first edge of a seam to the one that it meets.
    pub fn join(&self, sheet: &mut Sheet, copy: impl Fn(&mut Sheet, usize, usize, Seam)) {
        let edges = Edge::all(sheet);
        // The seam of v can undo that of u at the corners, if one of them is reversed.
        for axis in [0, 1, 0] {
            let Some(seam) = self.seams[axis] else { continue };
            let (first, last) = (edges[2 * axis], edges[2 * axis + 1]);
            for place in 0..first.count {
                let (from, to) =
                    (first.point(place), last.point(seam.opposite(place, first.count)));
                if sheet.frames.position(from).and(sheet.frames.position(to)).is_some() {
                    copy(sheet, from, to, seam);
                }
            }
        }
    }
}
