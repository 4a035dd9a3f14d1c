//! Takes from a route the bends that it can do without.

use std::ops::Range;

use glam::Vec3;

use super::search::Trip;
use crate::{Result, memory};

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec3,
    pub is_waypoint: bool,
}

impl Corner {
    pub fn free(at: Vec3) -> Self {
        Self { at, is_waypoint: false }
    }
}

enum Change {
    /// Leaves out this many corners in a row.
    Drop(usize),
    /// Joins two corners, at this share of the way from the first one's line to the second's.
    Join(f32),
}

const CHANGES: [Change; 5] =
    [Change::Drop(2), Change::Drop(1), Change::Join(0.5), Change::Join(0.0), Change::Join(1.0)];

/// Drops corners, and joins pairs of them into one. `line` runs from the start's tip to the end's,
/// and the corners next to those stay on the leads' lines.
pub(super) fn tidy(trip: &Trip, line: &mut Vec<Corner>, trial: &mut Vec<Corner>) -> Result<()> {
    trial.clear();
    memory::reserve(trial, line.len())?;
    for changes in [&CHANGES[..2], &CHANGES[..]] {
        let mut index = 1;
        while index + 2 < line.len() {
            let works = |change: &Change| {
                let made = match *change {
                    Change::Drop(count) => drop_corners(trip, line, index, count, trial),
                    Change::Join(share) => join_corners(trip, line, index, share, trial),
                };
                made.is_some() && fits(trip, trial, index)
            };
            if !line[index].is_waypoint && changes.iter().any(works) {
                line.clear();
                line.extend_from_slice(trial);
                index = (index - 1).max(1);
            } else {
                index += 1;
            }
        }
    }
    Ok(())
}

fn drop_corners(
    trip: &Trip,
    line: &[Corner],
    index: usize,
    count: usize,
    trial: &mut Vec<Corner>,
) -> Option<()> {
    if index == 1 || index + count + 2 > line.len() || line[index + count - 1].is_waypoint {
        return None;
    }
    without(line, index..index + count, trial);
    let (last, bend) = (trial.len() - 2, trip.scene.bend);
    match (index == 2, index == last) {
        (true, true) => [trial[1].at, trial[2].at] = trip.from.corners_with(&trip.to, bend)?,
        (true, false) => trial[1].at = trip.from.corner_for(trial[2].at, bend)?,
        (false, true) => trial[last].at = trip.to.corner_for(trial[last - 1].at, bend)?,
        (false, false) => {}
    }
    Some(())
}

/// Puts one corner where the runs before and after two corners pass nearest to each other.
fn join_corners(
    trip: &Trip,
    line: &[Corner],
    index: usize,
    share: f32,
    trial: &mut Vec<Corner>,
) -> Option<()> {
    let [a, b, c, d] = [index - 1, index, index + 1, index + 2].map(|index| line[index].at);
    let (is_first, is_last) = (index == 1, index + 3 == line.len());
    let out = if is_first { trip.from.outward } else { (b - a).normalize() };
    let back = if is_last { trip.to.outward } else { (c - d).normalize() };
    let normal = out.cross(back);
    let reach = |other: Vec3| (d - a).cross(other).dot(normal) / normal.length_squared();
    let (ahead, behind) = (reach(back), reach(out));
    let (on_out, on_back) = (a + out * ahead, d + back * behind);
    let at = on_out.lerp(on_back, share);
    if (is_first && share != 0.0) || (is_last && !is_first && share != 1.0) {
        return None;
    }
    let is_worth_it = match is_first && is_last {
        true => on_out.distance(on_back) <= behind * 1e-5 && out.dot(back) < 0.1,
        false => {
            let before = a.distance(b) + b.distance(c) + c.distance(d);
            a.distance(at) + at.distance(d) < before + 0.5 * trip.bend_cost
        }
    };
    (is_worth_it && ahead > 0.0 && behind > 0.0 && !line[index + 1].is_waypoint).then(|| {
        without(line, index..index + 1, trial);
        trial[index].at = at;
    })
}

fn without(line: &[Corner], gone: Range<usize>, trial: &mut Vec<Corner>) {
    trial.clear();
    trial.extend_from_slice(&line[..gone.start]);
    trial.extend_from_slice(&line[gone.end..]);
}

/// Whether the runs and arcs that a change at corner `index` can affect have room, and are clear.
fn fits(trip: &Trip, line: &[Corner], index: usize) -> bool {
    let (scene, last) = (trip.scene, line.len() - 2);
    let heading = |run: usize| match run {
        0 => trip.from.outward,
        _ if run == last => -trip.to.outward,
        _ => (line[run + 1].at - line[run].at).normalize(),
    };
    let room = |corner: usize| match (1..=last).contains(&corner) {
        true => scene.room(heading(corner - 1), heading(corner)),
        false => 0.0,
    };
    let has_room =
        |run: usize| room(run) + room(run + 1) <= line[run].at.distance(line[run + 1].at);
    let run_is_clear = |run: usize| {
        let from = line[run].at + heading(run) * room(run);
        scene.block(from, line[run + 1].at, [run <= 1, run + 1 >= last]).is_none()
    };
    let arc_is_clear = |corner: usize| {
        let leads = [corner == 1, corner == last];
        scene.arc_is_clear(line[corner].at, heading(corner - 1), heading(corner), leads)
    };
    let runs = index.saturating_sub(2)..=last.min(index + 1);
    runs.clone().all(has_room)
        && runs.into_iter().all(run_is_clear)
        && ((index - 1).max(1)..=last.min(index + 1)).all(arc_is_clear)
}
