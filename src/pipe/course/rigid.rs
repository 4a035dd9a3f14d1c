//! Straight runs between corners, and the elbows that round them.

use glam::{DVec3, Vec3};

use super::hose::between_leads;
use super::pieces::{Piece, Pieces, Pose, angle, totals};
use super::{PipeDesc, Sizes, report, turns};
use crate::job::Job;
use crate::{Result, memory};

/// The widest turn of an elbow that is not on a waypoint, in radians: a little over a right angle.
const WIDEST_ELBOW: f64 = 1.75;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: DVec3,
    /// Whether it lies on a port's line, and so cannot be raised.
    pub is_fixed: bool,
    pub is_waypoint: bool,
    /// As a [`Mark`](super::pieces::Mark)'s.
    pub track: f32,
    /// How far it is to be raised.
    pub lift: f32,
    /// Where it belongs in the list, while corners are added.
    pub order: f64,
}

impl Corner {
    pub fn at(at: DVec3) -> Self {
        Self { at, is_fixed: false, is_waypoint: false, track: 0.0, lift: 0.0, order: 0.0 }
    }
}

/// Fills `corners`: the inner end of the first lead, a corner on that lead's line, any others, and
/// the same two at the end. `route` counts only if the pipe is routed.
pub(super) fn find_corners(
    desc: &PipeDesc,
    sizes: &Sizes,
    route: &[Vec3],
    corners: &mut Vec<Corner>,
    job: &Job,
) -> Result<()> {
    let [from, to] = sizes.leads;
    let is_apart = |a: DVec3, b: DVec3| a.distance(b) > 0.01 * f64::from(sizes.reach);
    let points = between_leads(desc, sizes);
    corners.clear();
    memory::reserve(corners, route.len() + 32)?;
    corners.push(Corner::at(from.at));
    if desc.routed {
        let mut waypoints = desc.waypoints.iter().peekable();
        for point in route {
            let mut corner = Corner::at(point.as_dvec3());
            while waypoints.next_if(|next| !is_apart(next.as_dvec3(), corner.at)).is_some() {
                corner.is_waypoint = true;
            }
            corners.push(corner);
        }
    } else if let (Some(first), Some(last)) = (points.clone().next(), points.clone().last()) {
        leave(from, first, sizes, corners);
        for (index, at) in points.enumerate() {
            report(job, index, 0.0)?;
            if is_apart(at, corners[corners.len() - 1].at) {
                corners.push(Corner { is_waypoint: true, ..Corner::at(at) });
            }
        }
        let count = corners.len();
        leave(to.reversed(), last, sizes, corners);
        corners[count..].reverse();
    } else {
        bridge(from, to, sizes, corners);
    }
    corners.push(Corner::at(to.at));
    let count = corners.len();
    for index in [0, 1, count - 2, count - 1] {
        corners[index].is_fixed = true;
    }
    Ok(())
}

/// The corners from a lead towards a waypoint.
fn leave(lead: Pose, target: DVec3, sizes: &Sizes, corners: &mut Vec<Corner>) {
    let (offset, bend) = (target - lead.at, f64::from(sizes.bend));
    let (along, aside) = (offset.dot(lead.way), lead.across(offset).length());
    if along >= 2.0 * bend || aside < 0.02 * along {
        return corners.push(Corner::at(lead.ahead(bend.min(along / 2.0)).at));
    }
    // An arc of twice this radius would end on the target.
    let fitting = offset.length_squared() / (4.0 * aside);
    let radius = if fitting >= sizes.tightest().into() { bend.min(fitting) } else { bend };
    push_arc(&turns::aim(lead, target, radius), corners);
}

/// The corners between two leads: one on each lead's line if that is enough, else those of the
/// shortest turns. Elbows are shrunk where that saves a loop.
fn bridge(from: Pose, to: Pose, sizes: &Sizes, corners: &mut Vec<Corner>) {
    let (bend, tightest) = (f64::from(sizes.bend), f64::from(sizes.tightest()));
    let room = bend.min(from.at.distance(to.at) / 4.0);
    let (a, b) = (from.ahead(room).at, to.ahead(-room).at);
    let [first, last] = [from, to].map(|lead| libm::tan(angle(lead.way, b - a) / 2.0));
    if room > 0.0 && bend * first.max(last) <= room * 1.001 && a != b {
        return corners.extend([a, b].map(Corner::at));
    }
    let mut best = turns::connect(from, to, bend);
    for radius in [bend.midpoint(tightest), tightest] {
        if totals(&best).1 > 4.0 {
            let tighter = turns::connect(from, to, radius);
            if totals(&tighter).1 + 2.0 < totals(&best).1 {
                best = tighter;
            }
        }
    }
    // An arc that goes on in the same circle is one elbow with the last.
    for index in 1..best.len() {
        let (before, piece) = (best[index - 1], best[index]);
        let center = |arc: Piece| arc.from.at + arc.inward * arc.radius();
        if before.angle.min(piece.angle) > 0.0
            && center(before).distance(center(piece)) < 1e-4 * bend
        {
            best[index - 1] = Piece::default();
            best[index] =
                Piece::arc(before.from, before.inward, before.radius(), before.angle + piece.angle);
        }
    }
    for arc in best.iter().filter(|piece| piece.angle > 1e-4) {
        push_arc(arc, corners);
    }
}

/// The corners whose elbows make `arc`.
fn push_arc(arc: &Piece, corners: &mut Vec<Corner>) {
    let count = (arc.angle / WIDEST_ELBOW).ceil().max(1.0);
    let half = libm::tan(arc.angle / count / 2.0);
    let tangent = if half > 0.0 { arc.radius() * half } else { 0.0 };
    for part in 0..count as i32 {
        corners.push(Corner::at(arc.pose(f64::from(part) / count).ahead(tangent).at));
    }
}

/// Makes the runs and elbows. Two elbows that have no room on the run between them share it.
pub(super) fn round(corners: &[Corner], sizes: &Sizes, pieces: &mut Pieces) -> Result<()> {
    let (bend, last) = (f64::from(sizes.bend), corners.len() - 1);
    let run = |index: usize| corners[index + 1].at - corners[index].at;
    let way = |index: usize| {
        let lead = sizes.leads[usize::from(index > 0)];
        let is_short = run(index).length() < 1e-3 * f64::from(sizes.reach);
        if is_short && (index == 0 || index == last - 1) {
            return lead.way;
        }
        run(index).try_normalize().unwrap_or(lead.way)
    };
    let half_turn = |index: usize| match index == 0 || index == last {
        true => 0.0,
        false => libm::tan(angle(way(index - 1), way(index)) / 2.0),
    };
    // The most of a run that an elbow at one end may take.
    let room = |length: f64, own: f64, other: f64| {
        let [own, other] = [own, other].map(|half| (bend * half).min(length));
        if own + other > length { length * own / (own + other) } else { own }
    };

    pieces.reset(sizes.reach);
    let (mut before, mut half, mut taken) = (0.0, half_turn(1), 0.0);
    for index in 1..=last {
        let (corner, length) = (corners[index], run(index - 1).length());
        let (mut tangent, after) = (0.0, half_turn(last.min(index + 1)));
        if half > 1e-3 {
            tangent = room(length, half, before).min(room(run(index).length(), half, after));
        }
        let from = Pose { at: corners[index - 1].at, way: way(index - 1) };
        pieces.next.corner = index as u32 - 1;
        pieces.push(Piece::run(from.ahead(taken), length - taken - tangent))?;
        if corner.is_waypoint {
            pieces.reach_waypoint(corner.at.y as f32);
        }
        if half > 1e-3 {
            let was = pieces.next;
            let next = &mut pieces.next;
            (next.corner, next.is_in_elbow, next.is_joint) = (index as u32, true, true);
            let from = Pose { at: corner.at, ..from }.ahead(-tangent);
            if pieces.push(Piece::turn(from, way(index), tangent / half))? {
                pieces.next.is_joint = true;
            } else {
                pieces.next = was;
            }
        }
        (before, half, taken) = (half, after, tangent);
    }
    pieces.next.corner = last as u32;
    Ok(())
}
