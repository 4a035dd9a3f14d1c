//! The ways of choosing lines that may show a triangle for the first time. Lengths are in LDraw
//! units, and the numbers of lines were chosen on real models.

use glam::Vec3;

use super::Kept;
use super::eye::{Eye, HEADROOM, Outcome, Sighting};
use super::model::Face;
use crate::optimize::dice::Dice;
use crate::{Ray, Result, memory};

/// The patience for lines in random directions, from a triangle about which nothing is known.
const UNKNOWN: f32 = 10.0;
/// And from one that has a seen neighbour.
const BESIDE: f32 = 20.0;
/// The patience for lines in about the direction from which that neighbour was seen.
const GUIDED: f32 = 24.0;

/// A triangle gets that patience for each so much of its perimeter, up to `MOST` times.
const PERIMETER: f32 = 12.0;
const MOST: f32 = 16.0;

/// A model of fewer triangles has more patience for each, up to 32 times, as that costs little.
const FEW: f32 = 2000.0;

/// The lines that are sent through each gap.
const THROUGH_GAP: usize = 32;
/// How far they stray from the one that found it, in radians.
const STRAY: f32 = 0.2;

/// A triangle of more area is kept however little of it shows. Such triangles are few.
const LARGE: f32 = 8.0;
/// The lines of a beam.
const BEAM: usize = 10;
/// The width of a spot, as a share of its triangle's.
const SPOT: f32 = 0.3;

/// What one task found.
#[derive(Default)]
pub struct Finds {
    /// What a line in a random direction showed, which mostly lies in the open.
    pub open: Vec<Sighting>,
    /// What may show through a gap.
    pub framed: Vec<Sighting>,
    /// What was seen, but by too few lines to be worth its place so far.
    pub faint: Vec<Sighting>,
    pub tally: Tally,
}

/// Counts of the random lines that stand for a picture's pixels.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Those that met the model.
    pub covered: u32,
    /// Those that showed a triangle which was not kept.
    pub wrong: u32,
}

/// One task's lines.
pub struct Probe<'a, 'b> {
    pub eye: &'b mut Eye<'a>,
    pub dice: Dice,
    pub kept: &'b Kept,
    /// The width of the beam that [`weigh`](Self::weigh) asks for: a length times an angle.
    pub beam: f32,
    pub finds: Finds,
}

impl Probe<'_, '_> {
    /// Tries a triangle about which nothing is known.
    pub fn alone(&mut self, face: Face) -> Result<()> {
        self.by_chance(face, None, UNKNOWN).map(drop)
    }

    /// Looks along a random line. Most are spread evenly over the model, as pixels are. The others
    /// aim at a part, for models that are mostly empty space, and may start in a room.
    pub fn at_random(&mut self) -> Result<()> {
        let model = self.eye.model;
        let is_even = self.dice.share() < if model.is_entered { 0.5 } else { 0.9 };
        let line = model.random_line(is_even, &mut self.dice);
        let is_within = model.is_entered && !is_even;
        let reach = if is_within { HEADROOM * model.unit } else { f32::INFINITY };
        let before = self.finds.framed.len();
        let end = self.eye.look_at(line, reach, self.kept, &mut self.finds.framed)?;
        if is_even || is_within {
            let is_new = self.finds.framed.len() > before;
            self.finds.tally.covered += u32::from(is_new || end.is_some());
            self.finds.tally.wrong += u32::from(is_new);
        }
        Ok(())
    }

    /// Tries the neighbours of a triangle that was seen.
    pub fn beside(&mut self, seen: &Sighting) -> Result<()> {
        let model = self.eye.model;
        for (face, side) in model.neighbors(seen.face) {
            if !self.kept.get(model.number(face))
                && !self.by_chance(face, Some(side), BESIDE)?
                && let Some(sighting) = self.guided(face, side, seen)
            {
                self.weigh(sighting)?;
            }
        }
        Ok(())
    }

    /// Looks along lines near that of a sighting. They turn about a point of it, which moves to
    /// wherever one of them is stopped early: that is where the gap is.
    pub fn through_gap(&mut self, seen: &Sighting) -> Result<()> {
        let (unit, Ray { origin, direction }) = (self.eye.model.unit, seen.line);
        let (mut pivot, mut radius) = (self.guess_pivot(seen), 3.0 * unit);
        let mut found = Vec::<Sighting>::new();
        for _ in 0..THROUGH_GAP {
            let turn = self.dice.across(direction) * (radius / pivot + STRAY);
            let turned = (direction + turn).normalize_or(direction);
            let line = Ray { origin: origin + (direction - turned) * pivot, direction: turned };
            match self.eye.look_at(line, seen.reach, self.kept, &mut found)? {
                Some(end) if end > 2.0 * radius => (pivot, radius) = (end, radius * 0.7),
                _ => radius = (radius * 1.3).min(64.0 * unit),
            }
        }
        found.into_iter().try_for_each(|sighting| self.weigh(sighting))
    }

    /// Keeps a triangle if a line of a beam about the sighting is clear too, for guided lines also get
    /// through gaps so narrow that no picture shows what is behind them. The beam stands for as many
    /// pixels on any triangle, so it is wider on a smaller one.
    pub fn weigh(&mut self, seen: Sighting) -> Result<()> {
        let (corners @ [a, b, c], normal) = self.eye.model.shape(seen.face);
        let (unit, Ray { origin, direction }) = (self.eye.model.unit, seen.line);
        let area = ((b - a) / unit).cross((c - a) / unit).length() / 2.0;
        let normal = normal * normal.dot(direction).signum();
        // In turn, all of the triangle from near one direction, and a spot of it from many.
        let mut is_clear = |spot: f32| {
            let angle = (self.beam / (area.sqrt() * spot)).min(0.8);
            let direction = (direction + self.dice.across(direction) * angle).normalize();
            let line = Ray { origin: origin.lerp(self.dice.within(corners), spot), direction };
            direction.dot(normal) > 0.0
                && matches!(self.eye.look_from(seen.face, normal, line), Outcome::Seen(_))
        };
        let is_worth = area > LARGE || (0..BEAM).any(|line| is_clear([1.0, SPOT][line % 2]));
        memory::push(if is_worth { &mut self.finds.framed } else { &mut self.finds.faint }, seen)
    }

    /// Tries lines in random directions, and says whether one was clear. One that ends soon, as within
    /// a brick, uses up more of the `patience` than one that crosses a room.
    fn by_chance(&mut self, face: Face, side: Option<usize>, patience: f32) -> Result<bool> {
        let (corners, normal) = self.eye.model.shape(face);
        let mut patience = patience * self.effort(corners);
        while patience > 0.0 && normal != Vec3::ZERO {
            let origin = self.point(corners, side);
            let line = Ray { origin, direction: self.dice.away_from(normal) };
            match self.eye.look_from(face, normal, line) {
                Outcome::Seen(seen) => {
                    return memory::push(&mut self.finds.open, seen).map(|()| true);
                }
                Outcome::Blocked(by) => {
                    patience -= if by > 30.0 * self.eye.model.unit { 1.0 } else { 4.0 }
                }
            }
        }
        Ok(false)
    }

    /// Tries lines that pass near a point of the line along which a neighbour was `seen`.
    fn guided(&mut self, face: Face, side: usize, seen: &Sighting) -> Option<Sighting> {
        let (unit, (corners, normal)) = (self.eye.model.unit, self.eye.model.shape(face));
        let (mut patience, mut pivot) = (GUIDED * self.effort(corners), self.guess_pivot(seen));
        while patience > 0.0 {
            patience -= 1.0;
            let spread = self.dice.across(seen.line.direction) / self.dice.scale(2);
            let target = seen.line.origin + (seen.line.direction + spread) * pivot;
            let origin = self.point(corners, Some(side));
            let direction = (target - origin).normalize_or_zero();
            if direction.dot(normal) <= 0.0 {
                continue;
            }
            match self.eye.look_from(face, normal, Ray { origin, direction }) {
                Outcome::Seen(sighting) => return Some(sighting),
                Outcome::Blocked(by) => {
                    let depth =
                        (origin + direction * by - seen.line.origin).dot(seen.line.direction);
                    pivot = if depth > unit { depth } else { self.guess_pivot(seen) };
                    patience -= if by > 6.0 * unit { 0.0 } else { 2.0 };
                }
            }
        }
        None
    }

    /// A point of a triangle, mostly near the edge from corner `side` if there is one.
    fn point(&mut self, corners: [Vec3; 3], side: Option<usize>) -> Vec3 {
        let side = side.filter(|_| self.dice.share() < 0.8);
        let side = side.unwrap_or_else(|| (self.dice.share() * 3.0) as usize);
        self.dice.near_edge(corners, side, 0.03 * self.eye.model.unit)
    }

    /// How many times the usual patience a triangle gets.
    fn effort(&self, [a, b, c]: [Vec3; 3]) -> f32 {
        let perimeter = a.distance(b) + b.distance(c) + c.distance(a);
        let model = self.eye.model;
        (perimeter / (PERIMETER * model.unit)).clamp(1.0, MOST)
            * (FEW / model.count as f32).clamp(1.0, 32.0)
    }

    /// A guess at how far from a triangle the gap is through which it was seen.
    fn guess_pivot(&mut self, seen: &Sighting) -> f32 {
        (4.0 * self.eye.model.unit * self.dice.scale(7)).min(seen.reach)
    }
}
