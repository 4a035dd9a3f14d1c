//! Rolling frames about the centre line: to keep a profile upright, and to close a loop.

use std::f64::consts::TAU;

use glam::Vec3;

use super::frames::Frame;
use crate::{Result, memory};

/// The sine of 65 degrees. On a steeper run, a profile has no way up.
const STEEP: f32 = 0.906;
/// The most that keeping upright rolls a profile, in radians for each reach of its length.
const MAX_RATE: f64 = 0.4;
/// The most roll between two rings, in radians. More would pinch the wall.
const MAX_STEP: f64 = 0.2;

/// An angle for each frame of a wall.
#[derive(Default)]
pub(super) struct Roll {
    angles: Vec<f64>,
    /// The least and the greatest angle that the others allow at each frame.
    limits: Vec<[f64; 2]>,
}

impl Roll {
    pub fn reset(&mut self, count: usize) -> Result<()> {
        memory::reset(&mut self.angles, count, 0.0)
    }

    /// Turns each frame upright, give or take `1 / symmetry` of a turn. A steep run takes up the
    /// roll between its ends, and borrows from its neighbours if it is short.
    pub fn keep_upright(&mut self, frames: &[Frame], symmetry: usize, reach: f32) -> Result<()> {
        let (angles, period) = (&mut self.angles, TAU / symmetry as f64);
        let mut held: Option<usize> = None;
        for (i, frame) in frames.iter().enumerate() {
            if frame.forward().y.abs() > STEEP {
                angles[i] = held.map_or(0.0, |held| angles[held]);
                continue;
            }
            let angle = angle_to(frame, Vec3::NEG_Y);
            let Some(from) = held.replace(i) else {
                angles[..=i].fill(angle);
                continue;
            };
            let change = libm::remainder(angle - angles[from], period);
            angles[i] = angles[from] + change;
            for between in from + 1..i {
                angles[between] += change * share(&frames[from], &frames[between], frame);
            }
        }
        self.limit_rate(frames, MAX_RATE / f64::from(reach))
    }

    /// Takes the middle of the two nearest curves, below and above, that are no steeper than `rate`.
    fn limit_rate(&mut self, frames: &[Frame], rate: f64) -> Result<()> {
        self.limits.clear();
        memory::reserve(&mut self.limits, frames.len())?;
        self.limits.extend(self.angles.iter().map(|&angle| [angle; 2]));
        let forth = (1..frames.len()).map(|i| (i - 1, i));
        for (from, to) in forth.clone().chain(forth.rev().map(|(to, from)| (from, to))) {
            let room = rate * f64::from((frames[to].distance - frames[from].distance).abs());
            let ([low, high], here) = (self.limits[from], &mut self.limits[to]);
            *here = [here[0].min(low + room), here[1].max(high - room)];
        }
        for (angle, [low, high]) in self.angles.iter_mut().zip(&self.limits) {
            *angle = low.midpoint(*high);
        }
        Ok(())
    }

    /// Spreads evenly the roll that is left between the last frame and the first.
    pub fn close(&mut self, frames: &[Frame]) {
        let (first, last) = (&frames[0], &frames[frames.len() - 1]);
        let gap = angle_to(last, first.across) + self.angles[0] - self.angles[frames.len() - 1];
        let gap = libm::remainder(gap, TAU);
        for (angle, frame) in self.angles.iter_mut().zip(frames) {
            *angle += gap * share(first, frame, last);
        }
    }

    /// How many frames [`apply`](Self::apply) gives.
    pub fn count(&self) -> usize {
        1 + self.angles.array_windows().map(|&[from, to]| pieces(from, to)).sum::<usize>()
    }

    /// Fills `out` with the rolled frames, and more between those that roll far.
    pub fn apply(&self, frames: &[Frame], out: &mut Vec<Frame>) -> Result<()> {
        out.clear();
        memory::reserve(out, self.count())?;
        out.push(rolled(frames[0], self.angles[0]));
        for ([before, after], &[from, to]) in
            frames.array_windows().zip(self.angles.array_windows())
        {
            let pieces = pieces(from, to);
            for share in (1..pieces).map(|piece| piece as f64 / pieces as f64) {
                out.push(rolled(before.towards(after, share as f32), from + (to - from) * share));
            }
            out.push(rolled(*after, to));
        }
        Ok(())
    }
}

fn pieces(from: f64, to: f64) -> usize {
    ((to - from).abs() / MAX_STEP) as usize + 1
}

/// The roll that brings a frame's `across` nearest to `direction`.
fn angle_to(frame: &Frame, direction: Vec3) -> f64 {
    libm::atan2f(frame.beside.dot(direction), frame.across.dot(direction)).into()
}

fn share(from: &Frame, at: &Frame, to: &Frame) -> f64 {
    f64::from((at.distance - from.distance) / (to.distance - from.distance).max(f32::MIN_POSITIVE))
}

fn rolled(frame: Frame, angle: f64) -> Frame {
    let (sin, cos) = libm::sincos(angle);
    let (sin, cos, Frame { across, beside, .. }) = (sin as f32, cos as f32, frame);
    Frame { across: across * cos + beside * sin, beside: beside * cos - across * sin, ..frame }
}
