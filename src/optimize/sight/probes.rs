//! The ways of choosing lines that may show a triangle for the first time.

use glam::Vec3;

use super::Kept;
use super::dice::Dice;
use super::eye::{Eye, Outcome, Sighting};
use super::model::Face;
use crate::{Ray, Result, memory};

/// What one task found.
#[derive(Default)]
pub struct Finds {
    /// Those that a line in a random direction showed, and that are likely to lie in the open.
    pub open: Vec<Sighting>,
    /// Those that may show through a gap.
    pub hidden: Vec<Sighting>,
    /// How many random lines met the model, and how many of them something new.
    pub tally: [u64; 2],
}

/// One task's lines.
pub struct Probe<'a, 'b> {
    pub eye: &'b mut Eye<'a>,
    pub dice: Dice,
    pub known: &'b Kept,
    pub finds: Finds,
}

impl Probe<'_, '_> {
    /// Tries lines from `face` in random directions. One that ends soon, as within a brick, uses up
    /// more of the `patience` than one that crosses a room. Says whether one was clear.
    pub fn by_chance(&mut self, face: Face, mut patience: i32) -> Result<bool> {
        let (corners, normal) = self.eye.model.shape(face);
        while patience > 0 && normal != Vec3::ZERO {
            let line =
                Ray { origin: self.dice.within(corners), direction: self.dice.away_from(normal) };
            match self.eye.look_from(face, normal, line) {
                Outcome::Seen(sighting) => {
                    return memory::push(&mut self.finds.open, sighting).map(|()| true);
                }
                Outcome::Blocked(distance) => {
                    patience -= if distance > 30.0 * self.eye.model.unit { 1 } else { 4 };
                }
            }
        }
        Ok(false)
    }

    /// Looks along a random line.
    pub fn at_random(&mut self) -> Result<()> {
        let model = self.eye.model;
        let inward = model.random_line(&mut self.dice);
        let line = Ray { direction: -inward.direction, ..inward };
        let is_within = model.is_entered && self.dice.share() < 0.5;
        let reach = if is_within { 10.0 * model.unit } else { f32::INFINITY };
        let before = self.finds.hidden.len();
        let end = self.eye.look_at(line, reach, self.known, &mut self.finds.hidden)?;
        let is_new = self.finds.hidden.len() > before;
        self.finds.tally[0] += u64::from(is_new || end.is_some());
        self.finds.tally[1] += u64::from(is_new);
        Ok(())
    }

    /// Tries the neighbours of a triangle that was seen, from about where it was.
    pub fn beside(&mut self, seen: &Sighting) -> Result<()> {
        let model = self.eye.model;
        for face in model.neighbors(seen.face) {
            if self.known.get(model.number(face)) || self.by_chance(face, 8)? {
                continue;
            }
            let (corners, normal) = model.shape(face);
            let mut pivot = self.pivot(seen);
            for _ in 0..6 {
                let anywhere = self.dice.within(corners);
                let origin = anywhere;
                let spread = self.dice.across(seen.line.direction) * pivot / self.dice.scale(6);
                let target = seen.line.origin + seen.line.direction * pivot + spread;
                let direction = (target - origin).normalize_or_zero();
                if direction.dot(normal) <= 0.0 {
                    continue;
                }
                match self.eye.look_from(face, normal, Ray { origin, direction }) {
                    Outcome::Seen(sighting) => {
                        memory::push(&mut self.finds.hidden, sighting)?;
                        break;
                    }
                    Outcome::Blocked(distance) => {
                        let depth = (origin + direction * distance - seen.line.origin)
                            .dot(seen.line.direction);
                        pivot = if depth > model.unit { depth } else { self.pivot(seen) };
                    }
                }
            }
        }
        Ok(())
    }

    /// Looks along lines near that of a sighting. They turn about a point of it, which moves to
    /// wherever one of them is stopped early: that is where the gap is.
    pub fn through_gap(&mut self, seen: &Sighting) -> Result<()> {
        let (unit, Ray { origin, direction }) = (self.eye.model.unit, seen.line);
        let (mut pivot, mut radius) = (self.pivot(seen), 8.0 * unit);
        for _ in 0..12 {
            let aside = self.dice.across(direction) * radius;
            let target = origin + direction * pivot;
            let from = origin + aside;
            let line = Ray { origin: from, direction: (target - from).normalize_or(direction) };
            match self.eye.look_at(line, seen.reach, self.known, &mut self.finds.hidden)? {
                Some(end) if end > 2.0 * radius => (pivot, radius) = (end, radius * 0.7),
                _ => radius = (radius * 1.3).min(64.0 * unit),
            }
        }
        Ok(())
    }

    /// A guess at how far from a triangle the gap is through which it was seen.
    fn pivot(&mut self, seen: &Sighting) -> f32 {
        (4.0 * self.eye.model.unit * self.dice.scale(7)).min(seen.reach)
    }
}
