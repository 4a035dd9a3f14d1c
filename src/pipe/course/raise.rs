//! Keeping rigid pipe above the ground, as straight runs and elbows.
//!
//! First a corner rises if its elbow is too low. Then a run that is still too low gets one more
//! corner, or two with a level run between. What rounding then cuts off is made up by raising again.

use glam::Vec3Swizzles;

use super::drape::{Probe, SLACK, greatest};
use super::pieces::angle;
use super::rigid::{self, Corner};
use super::{Course, PipeDesc, lerp};
use crate::job::Job;
use crate::{Result, memory};

const MAX_ROUNDS: usize = 12;

/// What is added to each lift, in radii, so that few rounds are needed.
const MARGIN: f32 = 0.1;

impl Course {
    pub(super) fn raise(&mut self, desc: &PipeDesc, job: &Job) -> Result<()> {
        self.track_corners();
        for round in 0..=MAX_ROUNDS {
            self.reach_everywhere()?;
            self.probe(true, job)?;
            let deepest = greatest(self.drape.probes.iter().map(|probe| self.depth(probe)));
            if deepest <= SLACK * self.sizes.reach {
                return Ok(());
            }
            if round < MAX_ROUNDS {
                self.move_corners(round)?;
                rigid::round(&self.corners, &self.sizes, &mut self.pieces)?;
                self.place_rings(desc)?;
                self.track_rings();
            }
        }
        // Only a port that faces into the ground gets here. Its elbow is bent out of shape.
        self.lift(self.sizes.tightest(), self.sizes.tightest())?;
        self.face_between(desc);
        Ok(())
    }

    /// Gives each corner the track of its elbow.
    fn track_corners(&mut self) {
        let mut marks = self.marks[1..].iter().peekable();
        for (index, corner) in self.corners.iter_mut().enumerate() {
            while marks.next_if(|mark| (mark.corner as usize) < index).is_some() {}
            let guess = marks.peek().map_or(0.0, |mark| mark.track);
            corner.track = self.soundings.follow(corner.at.as_vec3(), guess);
        }
    }

    /// Gives each ring the track of the place on the sounded line that it is over.
    fn track_rings(&mut self) {
        for (mark, &center) in self.marks.iter_mut().zip(&self.centers) {
            mark.track = self.soundings.follow(center, self.corners[mark.corner as usize].track);
        }
    }

    /// How far under the floor the line is at `probe`.
    fn depth(&self, probe: &Probe) -> f32 {
        let ring = probe.ring as usize;
        probe.floor - lerp(self.centers[ring].y, self.centers[ring + 1].y, probe.share)
    }

    /// One round of raising corners and adding them.
    fn move_corners(&mut self, round: usize) -> Result<()> {
        let (count, reach) = (self.corners.len(), self.sizes.reach);
        let probes = std::mem::take(&mut self.drape.probes);
        let part = |probe: &Probe| {
            let mark = self.marks[probe.ring as usize];
            (mark.corner as usize, mark.is_in_elbow)
        };
        let mut is_added = Ok(());
        let mut corners = std::mem::take(&mut self.corners);
        for probes in probes.chunk_by(|a, b| part(a) == part(b)) {
            let deepest = greatest(probes.iter().map(|probe| self.depth(probe)));
            if deepest <= SLACK * reach {
                continue;
            }
            let (mut index, is_in_elbow) = part(&probes[0]);
            let lift = deepest + MARGIN * reach;
            if is_in_elbow && !corners[index].is_fixed {
                // Corners that are close together rise together, and so keep their elbows.
                let at = corners[index].at;
                for corner in &mut corners[index - 1..=index + 1] {
                    if !corner.is_fixed && corner.at.distance(at) < 3.0 * f64::from(self.sizes.bend)
                    {
                        corner.lift = corner.lift.max(lift);
                    }
                }
            } else if is_in_elbow && round == 0 {
                self.draw_back(&mut corners, index, lift);
            } else if round > 0 {
                // At a lead, it is the run on the inner side that has to steepen.
                if count < 4 {
                    continue;
                }
                index = index.clamp(1, count - 3);
                let added = self.raise_run(&mut corners, index, probes, !is_in_elbow && round < 3);
                is_added = is_added.and(added);
            }
        }
        (self.corners, self.drape.probes) = (corners, probes);

        for (index, corner) in self.corners[..count].iter_mut().enumerate() {
            corner.at.y += f64::from(std::mem::take(&mut corner.lift));
            corner.order = index as f64;
        }
        self.corners.sort_unstable_by(|a, b| a.order.total_cmp(&b.order));
        is_added
    }

    /// Raises the corner on the line of a port that faces down, by shrinking its elbow.
    fn draw_back(&self, corners: &mut [Corner], index: usize, lift: f32) {
        let (lead, inner) = if index == 1 { (0, 2) } else { (index + 1, index - 1) };
        let room = corners[lead].at - corners[index].at;
        if room.y > 0.2 * room.length() {
            let turn = angle(-room, corners[inner].at - corners[index].at);
            let least = f64::from(self.sizes.tightest()) * libm::tan((turn / 2.0 + 0.1).min(1.5));
            let most = (1.0 - least / room.length()).max(0.0);
            let shift = room * (f64::from(lift) / room.y).min(most);
            corners[index].at += shift;
            let is_near =
                corners[inner].at.distance(corners[index].at) < 3.0 * f64::from(self.sizes.bend);
            if is_near && !corners[inner].is_fixed {
                corners[inner].lift = corners[inner].lift.max(shift.y as f32);
            }
        }
    }

    /// Gets the run from corner `index` over the floors of `probes`. New corners go at the end.
    fn raise_run(
        &self,
        corners: &mut Vec<Corner>,
        index: usize,
        probes: &[Probe],
        may_add: bool,
    ) -> Result<()> {
        if corners.last().is_some_and(|added| !added.is_fixed && added.order as usize == index) {
            return Ok(());
        }
        let (from, to) = (corners[index], corners[index + 1]);
        let (span, margin) = ((to.at - from.at).as_vec3(), MARGIN * self.sizes.reach);
        let bend = (2.0 * self.sizes.bend / span.xz().length()).min(0.4);
        // Each is (share of the run, lift).
        let needs = probes.iter().filter(|probe| self.depth(probe) > 0.0).map(|probe| {
            let ring = probe.ring as usize;
            let at = self.centers[ring].lerp(self.centers[ring + 1], probe.share);
            let share = (at - from.at.as_vec3()).dot(span) / span.length_squared().max(1e-30);
            (share.clamp(bend / 4.0, 1.0 - bend / 4.0), self.depth(probe) + margin)
        });
        let most = greatest(needs.clone().map(|(_, lift)| lift));
        let up = greatest(needs.clone().map(|(share, lift)| lift / share));
        let down = greatest(needs.map(|(share, lift)| lift / (1.0 - share)));

        // What raising the run's own corners would take.
        let lifts = match (from.is_fixed, to.is_fixed) {
            (false, false) => [most, most],
            (true, false) => [0.0, up],
            (false, true) => [down, 0.0],
            (true, true) => [f32::INFINITY; 2],
        };
        let highest = lifts[0].max(lifts[1]);
        let is_slight =
            highest < 3.0 * self.sizes.reach || span.xz().length() < 4.0 * self.sizes.bend;
        if highest.is_finite() && (is_slight || !may_add) {
            for (corner, lift) in corners[index..].iter_mut().zip(lifts) {
                corner.lift = corner.lift.max(lift.min(4.0 * most));
            }
            return Ok(());
        }

        let apex = down / (up + down);
        let (first, second) = (most / up, 1.0 - most / down);
        let is_flat = up * apex > 1.3 * most + self.sizes.bend
            && second.min(1.0 - bend) - first.max(bend) > bend;
        let added = if is_flat { [(first, most), (second, most)] } else { [(apex, up * apex); 2] };
        for &(share, lift) in &added[..1 + usize::from(is_flat)] {
            let share = share.clamp(bend, 1.0 - bend);
            let at = from.at.lerp(to.at, share.into()) + glam::DVec3::Y * f64::from(lift);
            let track = self.soundings.follow(at.as_vec3(), lerp(from.track, to.track, share));
            memory::push(
                corners,
                Corner { track, order: index as f64 + f64::from(share), ..Corner::at(at) },
            )?;
        }
        Ok(())
    }
}
