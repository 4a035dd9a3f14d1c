//! Where the rings go, and which way they face.

use glam::{DVec3, Vec3};

use super::pieces::{Mark, Piece, Pose, totals};
use super::{Course, PipeDesc, Style, counted, scale_at};
use crate::{Error, Result, memory};

/// The tolerance of rigid or routed pipe that states none, in radii.
const USUAL_TOLERANCE: f32 = 0.02;

/// The widest turn between two rings that are placed by curvature, in radians.
const WIDEST_STEP: f64 = 0.7;

/// Whether a ring is not wholly ahead of the one before it. Not a number counts as a fold.
#[inline(always)]
pub(super) fn folds(step: Vec3, from: Vec3, to: Vec3, reach: f32) -> bool {
    // On the inside of a bend, the wall falls short of the centre line by the root of this.
    let lost = reach * reach * from.cross(to).length_squared();
    let [a, b] = [step.dot(from), step.dot(to)];
    !((a * a.abs() > lost) & (b * b.abs() > lost))
}

/// The direction halfway between those of the two steps at `at`.
pub(super) fn bisector(before: Vec3, at: Vec3, after: Vec3) -> Vec3 {
    halfway(at, unit(at - before), unit(after - at))
}

fn unit(step: Vec3) -> DVec3 {
    step.as_dvec3().normalize_or_zero()
}

#[inline(always)]
fn halfway(at: Vec3, from: DVec3, to: DVec3) -> Vec3 {
    let pose = Pose { at: at.as_dvec3(), way: from };
    (from + to).try_normalize().unwrap_or_else(|| pose.side(to)).as_vec3()
}

impl Course {
    /// Puts rings on the leads and the pieces.
    pub(super) fn place_rings(&mut self, desc: &PipeDesc) -> Result<()> {
        self.centers.clear();
        self.forwards.clear();
        self.marks.clear();
        self.push_ring(Pose::new(desc.start, desc.start_direction), Mark::PLAIN)?;
        let is_counted = desc.style == Style::Hose && desc.tolerance == 0.0;
        if is_counted && !desc.routed {
            self.spread_rings(desc.segments as usize - 2)?;
        } else {
            let length = totals(self.pieces.list.iter().map(|(piece, _)| piece)).0;
            let longest = if is_counted { length / f64::from(desc.segments) } else { f64::MAX };
            let tolerance = match desc.tolerance {
                0.0 => USUAL_TOLERANCE * self.sizes.reach,
                given => given,
            };
            self.curve_rings(tolerance.into(), longest)?;
        }
        self.push_ring(self.sizes.leads[1], self.pieces.next)?;
        let corner = self.pieces.next.corner;
        self.push_ring(Pose::new(desc.end, desc.end_direction), Mark { corner, ..Mark::PLAIN })?;
        if is_counted && !desc.routed {
            self.face_between(desc);
        }
        Ok(())
    }

    pub(super) fn push_ring(&mut self, pose: Pose, mark: Mark) -> Result<()> {
        memory::push(&mut self.centers, pose.at.as_vec3())?;
        memory::push(&mut self.forwards, pose.way.as_vec3())?;
        memory::push(&mut self.marks, mark)
    }

    /// Gives each piece as few rings as keep its outer wall within `tolerance`, no more than
    /// `longest` apart.
    pub(super) fn curve_rings(&mut self, tolerance: f64, longest: f64) -> Result<()> {
        let reach = f64::from(self.sizes.reach);
        let steps = |piece: &Piece| {
            let sag = piece.angle * (piece.length + piece.angle * reach) / 8.0;
            let steps = (sag / tolerance).sqrt().max(piece.angle / WIDEST_STEP);
            steps.max(piece.length / longest).ceil().max(1.0)
        };
        let total: f64 = self.pieces.list.iter().map(|(piece, _)| steps(piece)).sum();
        counted(total as f32, "rings", "tolerance")?;
        for index in 0..self.pieces.list.len() {
            let (piece, mut mark) = self.pieces.list[index];
            let steps = steps(&piece);
            for step in 0..steps as i32 {
                self.push_ring(piece.pose(f64::from(step) / steps), mark)?;
                mark = Mark { corner: mark.corner, is_in_elbow: mark.is_in_elbow, ..Mark::PLAIN };
            }
        }
        Ok(())
    }

    /// Shares `segments` among the pieces, by their length and their turning, with a ring on every
    /// knot. It takes more only if there are more knots.
    fn spread_rings(&mut self, segments: usize) -> Result<()> {
        let list = std::mem::take(&mut self.pieces.list);
        let (length, angle) = totals(list.iter().map(|(piece, _)| piece));
        let a_radian = (0.7 * length / angle).min(6.0 * f64::from(self.sizes.bend));
        let weight = |(piece, _): &(Piece, Mark)| piece.length + piece.angle * a_radian;
        let spans = list.chunk_by(|_, (_, mark)| !mark.is_knot());
        let mut weight_left = length + angle * a_radian;
        let mut spare = segments.saturating_sub(spans.clone().count());
        let mut spans_left = spans.clone().count();
        let placed = spans.into_iter().try_for_each(|span| {
            let own: f64 = span.iter().map(weight).sum();
            let fair = ((spare + spans_left) as f64 * own / weight_left).round() as usize;
            let steps = if spans_left == 1 { spare + 1 } else { fair.clamp(1, spare + 1) };
            (spare, spans_left, weight_left) =
                (spare + 1 - steps, spans_left - 1, weight_left - own);
            let (mut index, mut passed) = (0, 0.0);
            (0..steps).try_for_each(|step| {
                let place = own * step as f64 / steps as f64;
                while index + 1 < span.len() && passed + weight(&span[index]) < place {
                    (index, passed) = (index + 1, passed + weight(&span[index]));
                }
                let pose = span[index].0.pose((place - passed) / weight(&span[index]));
                self.push_ring(pose, if step == 0 { span[0].1 } else { Mark::PLAIN })
            })
        });
        self.pieces.list = list;
        placed
    }

    /// Faces each inner ring from the centre before it to the one after. Gives whether the tube is
    /// then sound; if not, some forwards may be no numbers.
    pub(super) fn face_across(&mut self, desc: &PipeDesc) -> Result<bool> {
        let last = self.centers.len() - 1;
        memory::resize(&mut self.forwards, last + 1, Vec3::ZERO)?;
        let (centers, forwards) = (self.centers.as_slice(), self.forwards.as_mut_slice());
        (forwards[0], forwards[last]) = (desc.start_direction, desc.end_direction);
        for (forward, (before, after)) in
            forwards[1..].iter_mut().zip(centers.iter().zip(&centers[2..]))
        {
            let span = after - before;
            *forward = span * span.length().recip();
        }
        let (reach, mut folded) = (self.sizes.reach, 0);
        for i in 0..last {
            let step = centers[i + 1] - centers[i];
            folded += u32::from(folds(step, forwards[i], forwards[i + 1], reach));
        }
        Ok(folded == 0)
    }

    /// Faces each inner ring halfway between its two steps, which suits steps of unequal length.
    pub(super) fn face_between(&mut self, desc: &PipeDesc) {
        let last = self.centers.len() - 1;
        (self.forwards[0], self.forwards[last]) = (desc.start_direction, desc.end_direction);
        let mut from = unit(self.centers[1] - self.centers[0]);
        for (forward, &[at, after]) in
            self.forwards[1..].iter_mut().zip(self.centers[1..].array_windows())
        {
            let to = unit(after - at);
            (*forward, from) = (halfway(at, from, to), to);
        }
    }

    pub(super) fn first_fold(&self) -> Option<Vec3> {
        let is_folded = |&i: &usize| {
            let reach = match self.scales.get(i..i + 2) {
                Some(scales) => self.sizes.girth * scales[0].max(scales[1]),
                None => self.sizes.reach,
            };
            let step = self.centers[i + 1] - self.centers[i];
            folds(step, self.forwards[i], self.forwards[i + 1], reach)
        };
        (0..self.centers.len() - 1).find(is_folded).map(|i| self.centers[i + 1])
    }

    pub(super) fn measure(&mut self) -> Result<()> {
        memory::resize(&mut self.distances, self.centers.len(), 0.0)?;
        let steps = self.centers.iter().zip(&self.centers[1..]);
        for (distance, (from, to)) in self.distances[1..].iter_mut().zip(steps) {
            *distance = from.distance(*to);
        }
        // A million steps summed in single precision would be off by whole percents.
        let mut sum = 0.0;
        for distance in &mut self.distances[1..] {
            sum += f64::from(*distance);
            *distance = sum as f32;
        }
        Ok(())
    }

    /// Moves ring `from` to the earlier place `to`.
    pub(super) fn move_ring(&mut self, from: usize, to: usize) {
        self.centers[to] = self.centers[from];
        self.forwards[to] = self.forwards[from];
        self.marks[to] = self.marks[from];
    }

    pub(super) fn keep_rings(&mut self, count: usize) {
        self.centers.truncate(count);
        self.forwards.truncate(count);
        self.marks.truncate(count);
    }

    /// Drops the rings that rounding has put on their neighbours. The two at the ports stay.
    pub(super) fn drop_repeats(&mut self) -> Result<()> {
        let (last, mut kept) = (self.centers.len() - 1, 0);
        for ring in 1..=last {
            if self.centers[ring].distance_squared(self.centers[kept]) > 0.0 {
                kept += 1;
            } else if ring < last {
                continue;
            }
            self.move_ring(ring, kept);
        }
        self.keep_rings(kept + 1);
        if kept == 0 {
            return Err(Error::invalid("pipe: it is too short to tell its start from its end"));
        }
        Ok(())
    }

    /// Fills the scales. Rings that are placed by curvature get one more wherever the radii turn.
    pub(super) fn follow_radii(&mut self, desc: &PipeDesc) -> Result<()> {
        let (count, radii) = (self.centers.len(), desc.radii);
        let length = self.distances[count - 1];
        if radii.len() > 2 && (desc.tolerance > 0.0 || desc.style == Style::Rigid) {
            let is_turn = |&i: &usize| (radii[i - 1] + radii[i + 1] - 2.0 * radii[i]).abs() > 1e-6;
            let turns = (1..radii.len() - 1).filter(is_turn);
            let mut turns = turns.map(|i| length * i as f32 / (radii.len() - 1) as f32).peekable();
            let grain = 0.01 * self.sizes.reach + self.centers[0].abs().max_element() * 1e-6;
            // The new list grows after the old one.
            for ring in 0..count {
                let distance = self.distances[ring];
                while let Some(turn) = turns.next_if(|&turn| turn < distance) {
                    let placed = self.distances[self.distances.len() - 1];
                    if (turn - placed).min(distance - turn) > grain + length * 1e-6 {
                        let before = self.distances[ring - 1];
                        self.copy_ring(ring - 1, ring, (turn - before) / (distance - before))?;
                    }
                }
                self.copy_ring(ring, ring, 0.0)?;
            }
            self.centers.drain(..count);
            self.forwards.drain(..count);
            self.distances.drain(..count);
        }
        memory::reserve(&mut self.scales, self.distances.len())?;
        self.scales
            .extend(self.distances.iter().map(|distance| scale_at(radii, distance / length)));
        Ok(())
    }

    /// Appends the ring at `share` of the way between two others.
    fn copy_ring(&mut self, from: usize, to: usize, share: f32) -> Result<()> {
        let Self { centers, forwards, distances, .. } = self;
        let center = centers[from] + (centers[to] - centers[from]) * share;
        let forward = forwards[from].lerp(forwards[to], share).normalize_or(forwards[from]);
        let distance = super::lerp(distances[from], distances[to], share);
        memory::push(centers, center)?;
        memory::push(forwards, forward)?;
        memory::push(distances, distance)
    }
}
