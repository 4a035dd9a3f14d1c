//! Laying a hose on the ground. Only heights change, so it stays over its rays.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use super::pieces::Mark;
use super::rings::folds;
use super::soundings::NO_FLOOR;
use super::{Course, PipeDesc, counted, lerp, report, sag, scale_at};
use crate::job::Job;
use crate::{Result, memory};

/// How far under its floor a line may be left by each step of the work, in radii.
pub(super) const SLACK: f32 = 0.003;

/// The most times that a hose is laid down again because its radii moved along it.
const MAX_ROUNDS: usize = 8;

/// The height steps between two progress reports.
const WORK_A_REPORT: usize = 1 << 20;

/// The floor at `share` of the way from a ring to the next.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub ring: u32,
    pub share: f32,
    pub floor: f32,
}

#[derive(Default)]
pub(super) struct Drape {
    /// The rings between which the ground sets the heights. With none it only lifts.
    pub pins: Option<[usize; 2]>,
    /// From lead to lead, at every ring and at half the soundings' spacing.
    pub probes: Vec<Probe>,
    /// These have one item for each ring.
    floors: Vec<f32>,
    reaches: Vec<f32>,
    before: Vec<f32>,
    places: Vec<f32>,
    heights: Vec<f32>,
    hull: Vec<usize>,
}

impl Course {
    pub(super) fn lay_down(&mut self, desc: &PipeDesc, job: &Job) -> Result<()> {
        if desc.tolerance > 0.0 {
            self.refine(desc)?;
        }
        memory::refill(&mut self.drape.before, self.centers.iter().map(|center| center.y))?;
        self.reach_everywhere()?;
        for round in 0..MAX_ROUNDS {
            self.probe(false, job)?;
            self.try_shapes(desc, job)?;
            if desc.radii.len() < 2 || !self.follow_reaches(desc, round == 0)? {
                break;
            }
        }
        if desc.tolerance > 0.0 {
            self.thin(desc.tolerance / 2.0, job)?;
        }
        Ok(())
    }

    /// Puts rings on the pieces closely enough to stand for the true curve over any ground.
    fn refine(&mut self, desc: &PipeDesc) -> Result<()> {
        let tolerance = (desc.tolerance / 4.0).min(0.02 * self.sizes.reach);
        let longest = self.soundings.widest_spacing.min((8.0 * tolerance * self.sizes.bend).sqrt());
        let count = self.centers.len();
        let pins = self.drape.pins.map(|pins| pins.map(|ring| self.centers[ring]));
        let (track, end, last) =
            (self.marks[1].track, self.marks[count - 2], self.marks[count - 1]);
        self.keep_rings(1);
        self.curve_rings(tolerance.into(), longest.into())?;
        self.push_ring(self.sizes.leads[1], end)?;
        self.push_ring(super::Pose::new(desc.end, desc.end_direction), last)?;

        // The finer line is a little longer than the one that was sounded.
        let count = self.centers.len();
        let mut track = track;
        for ring in 1..count - 2 {
            self.marks[ring].track = track;
            let step = self.centers[ring].xz().distance(self.centers[ring + 1].xz());
            track = self
                .soundings
                .follow(self.centers[ring + 1], track + step / self.soundings.spacing);
        }
        let away = |pin: Vec3, ring: usize| self.centers[ring].distance_squared(pin);
        let nearest = |pin, a: &usize, b: &usize| away(pin, *a).total_cmp(&away(pin, *b));
        self.drape.pins = pins.and_then(|[first, last]| {
            let first = (1..count - 1).min_by(|a, b| nearest(first, a, b))?;
            Some([first, (first + 1..count - 1).rev().min_by(|a, b| nearest(last, a, b))?])
        });
        Ok(())
    }

    /// Gives every ring the greatest reach.
    pub(super) fn reach_everywhere(&mut self) -> Result<()> {
        memory::refill(&mut self.drape.reaches, self.centers.iter().map(|_| self.sizes.reach))
    }

    /// Gives each ring the reach that its distance now has, or keeps a greater one unless `is_first`.
    /// Gives whether the hose has to be laid down again.
    fn follow_reaches(&mut self, desc: &PipeDesc, is_first: bool) -> Result<bool> {
        self.measure()?;
        let (last, mut has_grown) = (self.centers.len() - 1, is_first);
        let share = |ring: usize| self.distances[ring.min(last)] / self.distances[last];
        for (ring, reach) in self.drape.reaches.iter_mut().enumerate() {
            let mut scale = scale_at(desc.radii, share(ring));
            if desc.tolerance > 0.0 {
                // There will be rings on the radii's own places too.
                let knot = |ring| (share(ring) * (desc.radii.len() - 1) as f32).ceil() as usize;
                let knots = desc.radii.get(knot(ring.saturating_sub(1))..knot(ring + 1));
                scale = knots.unwrap_or(&[]).iter().fold(scale, |most, &knot| most.max(knot));
            }
            let now = self.sizes.girth * scale;
            has_grown |= now > *reach + SLACK * desc.radius;
            *reach = if is_first { now } else { reach.max(now) };
        }
        Ok(has_grown)
    }

    /// Finds the floors under the line between the leads, which `is_moved` if its tracks are guesses.
    pub(super) fn probe(&mut self, is_moved: bool, job: &Job) -> Result<()> {
        let Self { drape, soundings, centers, marks, .. } = self;
        drape.probes.clear();
        memory::reset(&mut drape.floors, centers.len(), NO_FLOOR)?;
        for ring in 1..centers.len() - 2 {
            let (from, to) = (centers[ring], centers[ring + 1]);
            let steps = 2.0 * from.xz().distance(to.xz()) / soundings.widest_spacing;
            let steps =
                counted(steps / 2.0, "rays", "ray_spacing").map(|_| steps.ceil().max(1.0))?;
            memory::reserve(&mut drape.probes, steps as usize)?;
            for share in (0..steps as i32).map(|step| step as f32 / steps) {
                report(job, drape.probes.len(), 0.5)?;
                let at = from.lerp(to, share);
                let mut track = lerp(marks[ring].track, marks[ring + 1].track, share);
                if is_moved {
                    track = soundings.follow(at, track);
                }
                let reach = lerp(drape.reaches[ring], drape.reaches[ring + 1], share);
                let floor = soundings.floor(at, track, reach);
                drape.probes.push(Probe { ring: ring as u32, share, floor });
            }
            drape.floors[ring] = drape.probes[drape.probes.len() - steps as usize].floor;
        }
        Ok(())
    }

    /// Tries shapes from the softest to the tightest, and keeps the first that does not fold.
    fn try_shapes(&mut self, desc: &PipeDesc, job: &Job) -> Result<()> {
        if let Some(pins) = self.drape.pins.filter(|_| self.is_relaxed) {
            self.drop_to_floors(pins)?;
            self.smooth_heights(desc, job)?;
            self.clear_chords();
            if self.face_across(desc)? {
                return Ok(());
            }
        }
        let (bend, tightest) = (self.sizes.bend, self.sizes.tightest());
        let soft = bend * (1.0 + desc.height_smoothing_steps as f32 / 3.0);
        let wide = 2.0 * bend;
        for (edge, sag) in [(bend, soft), (bend, bend), (wide, wide), (tightest, tightest)] {
            for (center, &height) in self.centers.iter_mut().zip(&self.drape.before) {
                center.y = height;
            }
            if let Some(pins) = self.drape.pins {
                self.drop_to_floors(pins)?;
                self.round_heights(pins, edge, sag)?;
            }
            self.lift(edge, sag)?;
            let is_sound = self.is_relaxed && self.face_across(desc)?;
            if !is_sound {
                self.face_between(desc);
            }
            if is_sound || self.first_fold().is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Puts the rings between the pins on their floors, or on a straight span where there is none.
    fn drop_to_floors(&mut self, [first, last]: [usize; 2]) -> Result<()> {
        let Drape { places, heights, floors, .. } = &mut self.drape;
        let mut along = 0.0;
        let steps = (first..last + 1).map(|ring| {
            let place = along as f32;
            along += f64::from(self.centers[ring].xz().distance(self.centers[ring + 1].xz()));
            place
        });
        memory::refill(places, steps)?;
        memory::refill(heights, floors[first..=last].iter().copied())?;
        (heights[0], heights[last - first]) = (self.centers[first].y, self.centers[last].y);
        sag::span_gaps(places, heights);
        for ring in first + 1..last {
            heights[ring - first] = heights[ring - first].max(self.marks[ring].least);
            self.centers[ring].y = heights[ring - first];
        }
        Ok(())
    }

    /// A step gives each free ring, in order, the mean height of its neighbours or else its floor.
    fn smooth_heights(&mut self, desc: &PipeDesc, job: &Job) -> Result<()> {
        // With radii this is repeated, and progress must not go back.
        let (steps, span) =
            (desc.height_smoothing_steps, if desc.radii.len() < 2 { 0.5 } else { 0.0 });
        let centers = self.centers.as_mut_slice();
        let steps_a_report = (WORK_A_REPORT / centers.len()).max(1) as i32;
        for step in 1..=steps {
            let mut before = centers[1].y;
            for ring in 2..centers.len() - 2 {
                let (mean, floor) = ((before + centers[ring + 1].y) * 0.5, self.drape.floors[ring]);
                before = if mean > floor { mean } else { floor };
                centers[ring].y = before;
            }
            if step % steps_a_report == 0 {
                job.progress(0.5 + span * step as f32 / steps as f32)?;
            }
        }
        Ok(())
    }

    /// Rounds the dropped heights: over edges with the radius `edge`, and in dips with `sag`.
    fn round_heights(&mut self, [first, last]: [usize; 2], edge: f32, sag: f32) -> Result<()> {
        let Drape { places, heights, hull, .. } = &mut self.drape;
        let sine = |pin: usize, outer: usize| {
            (self.centers[pin] - self.centers[outer]).normalize_or_zero().y.min(0.75)
        };
        sag::round_edges(places, heights, [sine(first, first - 1), sine(last, last + 1)], edge);
        sag::hang(places, heights, sag, hull)?;
        for (center, &height) in self.centers[first..=last].iter_mut().zip(heights.iter()) {
            center.y = height;
        }
        Ok(())
    }

    /// Lifts whatever is still under its floor, by an amount that changes smoothly along the line.
    pub(super) fn lift(&mut self, edge: f32, sag: f32) -> Result<()> {
        let (last, slack) = (self.centers.len() - 1, SLACK * self.sizes.reach);
        let Drape { heights, floors, .. } = &mut self.drape;
        let depths =
            floors.iter().zip(&self.centers).map(|(floor, center)| (floor - center.y).max(0.0));
        memory::refill(heights, depths)?;
        heights[1] = 0.0;
        if heights.iter().any(|&depth| depth > slack) {
            self.measure()?;
            let (places, lifts) = (&self.distances[1..last], &mut self.drape.heights[1..last]);
            sag::round_edges(places, lifts, [0.0; 2], edge);
            sag::hang(places, lifts, sag, &mut self.drape.hull)?;
            for (center, lift) in self.centers[1..last].iter_mut().zip(lifts) {
                center.y += *lift;
            }
        }
        self.clear_chords();
        Ok(())
    }

    /// Lifts the ends of each segment that dips under the floor between its rings.
    fn clear_chords(&mut self) {
        let (last, reach) = (self.centers.len() - 1, self.sizes.reach);
        for probes in self.drape.probes.chunk_by(|a, b| a.ring == b.ring) {
            let (ring, inner) = (probes[0].ring as usize, &probes[1..]);
            let mut ends = [self.centers[ring].y, self.centers[ring + 1].y];
            let depth =
                |ends: [f32; 2], probe: &Probe| probe.floor - lerp(ends[0], ends[1], probe.share);
            let deepest = greatest(inner.iter().map(|probe| depth(ends, probe)));
            let is_free = [ring > 1, ring + 2 < last];
            if deepest <= SLACK * reach || is_free == [false; 2] {
                continue;
            }
            // The higher end rises little past the floor, as at the top of a cliff. The other does
            // the rest.
            let highest = greatest(inner.iter().map(|probe| probe.floor));
            let lever = if is_free == [true; 2] {
                usize::from(ends[1] < ends[0])
            } else {
                usize::from(is_free[1])
            };
            if is_free[1 - lever] {
                ends[1 - lever] += deepest.min((highest - ends[1 - lever]).max(0.0) + reach);
            }
            let arm = |probe: &Probe| if lever == 1 { probe.share } else { 1.0 - probe.share };
            let lift = greatest(inner.iter().map(|probe| depth(ends, probe) / arm(probe)));
            let run = self.centers[ring].xz().distance(self.centers[ring + 1].xz());
            ends[lever] = (ends[lever] + lift.max(0.0)).min(highest.max(ends[lever]) + 4.0 * run);
            [self.centers[ring].y, self.centers[ring + 1].y] = ends;
        }
    }

    /// Drops the rings that the curve can do without. The leads and the knots stay.
    fn thin(&mut self, tolerance: f32, job: &Job) -> Result<()> {
        let last = self.centers.len() - 1;
        let (mut from, mut kept, mut knot) = (1, 1, 1);
        while from < last {
            report(job, kept, 0.9)?;
            while knot <= from || (knot < last - 1 && !Mark::is_knot(&self.marks[knot])) {
                knot += 1;
            }
            // Doubles the stride while it fits, and then halves it.
            let (mut to, mut stride, mut is_growing) = (from + 1, 1, true);
            while stride > 0 {
                let fits = to + stride <= knot && self.fits(from..to + stride, tolerance);
                to += if fits { stride } else { 0 };
                is_growing &= fits;
                stride = if is_growing { stride * 2 } else { stride / 2 };
            }
            kept += 1;
            self.move_ring(to, kept);
            from = to;
        }
        self.keep_rings(kept + 1);
        Ok(())
    }

    /// Whether one segment from the start of `rings` to its end can stand for those between.
    fn fits(&self, rings: Range<usize>, tolerance: f32) -> bool {
        let (from, reach) = (self.centers[rings.start], self.sizes.reach);
        let chord = self.centers[rings.end] - from;
        let (first, last) = (self.forwards[rings.start], self.forwards[rings.end]);
        let is_gentle = first.dot(last) > 0.8 && !folds(chord, first, last, reach);
        is_gentle
            && (rings.start + 1..rings.end).all(|ring| {
                let center = self.centers[ring];
                let shift =
                    from + chord * ((center - from).dot(chord) / chord.length_squared()) - center;
                let ground = self.soundings.ground(center, self.marks[ring].track);
                let climb = ground.map_or(0.0, |(_, slope)| slope.dot(shift.xz()));
                // The ground may curve where the chord strays from the rays.
                let doubt = 0.1 * shift.xz().length_squared() / reach;
                let gap = (center.y - self.drape.floors[ring]).max(0.0);
                shift.length() <= tolerance.min(reach / 2.0)
                    && gap + shift.y - climb - doubt >= -SLACK * self.drape.reaches[ring]
            })
    }
}

pub(super) fn greatest(values: impl Iterator<Item = f32>) -> f32 {
    values.max_by(f32::total_cmp).unwrap_or(f32::NEG_INFINITY)
}
