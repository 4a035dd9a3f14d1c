//! Ways from one pose to another, in closed form.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};

use super::pieces::{Piece, Pose, angle, totals};

/// From 0 to a full turn. What rounding leaves just short of one is none.
fn wrapped(angle: f64) -> f64 {
    let angle = angle - TAU * (angle / TAU).floor();
    if angle > TAU - 1e-5 { 0.0 } else { angle }
}

fn bearing(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// The arc after which `target` is straight ahead. If that is inside the turn, it goes the other
/// way round.
pub(super) fn aim(from: Pose, target: DVec3, radius: f64) -> Piece {
    let offset = target - from.at;
    let mut inward = from.side(offset);
    let mut from_center = DVec2::new(offset.dot(from.way), offset.dot(inward) - radius);
    if from_center.length() < radius * (1.0 - 1e-9) {
        (inward, from_center.y) = (-inward, -from_center.y - 2.0 * radius);
    }
    let run = (from_center.length_squared() - radius * radius).max(0.0).sqrt();
    Piece::arc(from, inward, radius, wrapped(bearing(from_center) + libm::atan2(radius, run)))
}

/// A short way between any two poses, with arcs of `radius`. The first arc aims at a point on the
/// line through `to`, which leaves the rest in one plane. That point is moved until the rest is a
/// run and one arc, where it can be.
pub(super) fn connect(from: Pose, to: Pose, radius: f64) -> [Piece; 4] {
    let mut best = ([Piece::default(); 4], f64::INFINITY);
    let mut consider = |first: Piece| {
        let [a, b, c] = in_plane(first.end(), to, radius);
        let pieces = [first, a, b, c];
        let length = totals(&pieces).0;
        if length < best.1 * (1.0 - 1e-9) {
            best = (pieces, length);
        }
    };
    let offset = to.at - from.at;
    if from.way.cross(to.way).dot(offset).abs() < 1e-6 * radius {
        consider(Piece::run(from, 0.0));
        return best.0;
    }
    let (mut back, mut first) = (0.0, aim(from, to.at, radius));
    for _ in 0..24 {
        let next = radius * libm::tan(angle(first.end().way, to.way).min(3.0) / 2.0);
        if (next - back).abs() < 1e-6 * radius {
            break;
        }
        back = next;
        first = aim(from, to.ahead(-back).at, radius);
    }
    consider(first);
    for back in [-2.0, 0.0, 1.0, 3.0] {
        consider(aim(from, to.ahead(-back * radius).at, radius));
    }
    best.0
}

/// The shortest way between two poses in one plane (Dubins, 1957): two arcs, with a run or a third
/// arc between them.
fn in_plane(from: Pose, to: Pose, radius: f64) -> [Piece; 3] {
    let offset = (to.at - from.at) / radius;
    let is_aside = from.across(offset).length_squared() > from.across(to.way).length_squared();
    let (ahead, left) = (from.way, from.side(if is_aside { offset } else { to.way }));
    let flat = |vector: DVec3| DVec2::new(vector.dot(ahead), vector.dot(left));
    let (target, way) = (flat(offset), flat(to.way));
    let heading = bearing(way);

    // Each part is a hand (1 left, -1 right, 0 straight) and a length in radii.
    let mut best = [(0.0, f64::INFINITY); 3];
    let mut consider = |parts: [(f64, f64); 3]| {
        let length = |parts: [(f64, f64); 3]| parts[0].1 + parts[1].1 + parts[2].1;
        if length(parts) < length(best) - 1e-6 {
            best = parts;
        }
    };
    let turn = |hand: f64, from: f64, to: f64| (hand, wrapped(hand * (to - from)));
    for (first, last) in [(1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)] {
        let between = target + way.perp() * last - DVec2::Y * first;
        let (apart, shift) = (between.length(), first - last);
        if apart >= f64::abs(shift) - 1e-9 {
            let run = (apart * apart - shift * shift).max(0.0).sqrt();
            let along = if apart < 1e-6 { 0.0 } else { bearing(between) + libm::atan2(shift, run) };
            consider([turn(first, 0.0, along), (0.0, run), turn(last, along, heading)]);
        }
        if first == last && (1e-6..4.0).contains(&apart) {
            let aside = first * (4.0 - apart * apart / 4.0).sqrt() / apart;
            let middle = between / 2.0 + between.perp() * aside;
            let [a, b] = [middle, middle - between].map(|to| bearing(to) + first * FRAC_PI_2);
            consider([turn(first, 0.0, a), turn(-first, a, b), turn(last, b, heading)]);
        }
    }
    let (normal, mut pose) = (ahead.cross(left), from);
    best.map(|(hand, length)| {
        let piece = if hand == 0.0 {
            Piece::run(pose, length * radius)
        } else {
            Piece::arc(pose, normal.cross(pose.way) * hand, radius, length)
        };
        pose = piece.end();
        piece
    })
}

/// The two arcs with equal tangents that join two poses, unless they would swing far out.
pub(super) fn biarc(from: Pose, to: Pose) -> Option<[Piece; 2]> {
    let chord = to.at - from.at;
    let (along, square) = (chord.dot(from.way + to.way), chord.length_squared());
    let spread = 2.0 * (1.0 - from.way.dot(to.way)).max(0.0);
    let tangent = square / (along + (along * along + spread * square).sqrt());
    if !(tangent > 0.0 && tangent < 0.6 * chord.length()) {
        return None;
    }
    let (a, b) = (from.ahead(tangent).at, to.ahead(-tangent).at);
    let middle = Pose { at: a.midpoint(b), way: (b - a).try_normalize()? };
    Some([(from, middle.way), (middle, to.way)].map(|(from, way)| {
        let half = libm::tan(angle(from.way, way) / 2.0);
        if half < 1e-6 {
            Piece::run(from, 2.0 * tangent)
        } else {
            Piece::turn(from, way, tangent / half)
        }
    }))
}
