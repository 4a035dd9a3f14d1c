//! The places where a pipe might turn: round a body, out of a tight spot, or into a port.

use glam::Vec3;

use super::port::{Port, tangent_room};
use super::scene::Scene;
use super::solid::{Solid, level_side};

/// A place for a corner.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Vec3,
    /// Spots of one body that share a key serve the same purpose, wherever exactly they are.
    pub key: u32,
    /// A line along which it may be moved, or zero.
    pub slide: Vec3,
}

/// A few spots.
pub(super) struct Spots {
    spots: [Spot; 12],
    count: usize,
}

impl Spots {
    fn new() -> Self {
        Self { spots: [Spot { at: Vec3::ZERO, key: 0, slide: Vec3::ZERO }; 12], count: 0 }
    }

    fn add(&mut self, at: Vec3, key: u32, slide: Vec3) {
        self.spots[self.count] = Spot { at, key, slide };
        self.count += 1;
    }

    pub fn as_slice(&self) -> &[Spot] {
        &self.spots[..self.count]
    }
}

/// The spots on a body's outline as seen from `from`, on the way to `target`.
pub(super) fn around(scene: &Scene, solid: &Solid, from: Vec3, target: Vec3) -> Spots {
    let (source, goal) = (scene.project(from), scene.project(target));
    let mut spots = match solid.is_sphere() {
        true => around_sphere(scene, solid, source, goal),
        false => around_box(scene, solid, source, goal),
    };
    if scene.flat {
        for Spot { at, .. } in &mut spots.spots[..spots.count] {
            let share = share(at.distance(source), at.distance(goal));
            at.y = from.y + (target.y - from.y) * share;
        }
    }
    spots
}

fn share(part: f32, rest: f32) -> f32 {
    part / (part + rest).max(f32::MIN_POSITIVE)
}

/// How far out from both faces at an edge a corner must be, for a right-angled bend to clear it.
fn margin(scene: &Scene, solid: &Solid) -> f32 {
    let keep = solid.radius + scene.roomy_gap();
    keep.max(scene.bend - (scene.bend - keep) * std::f32::consts::FRAC_1_SQRT_2)
}

/// One spot beside each edge of the outline, where the way over that edge is shortest.
fn around_box(scene: &Scene, solid: &Solid, from: Vec3, target: Vec3) -> Spots {
    // Neighbouring edges are at least a U-turn apart.
    let grown = (solid.half + margin(scene, solid)).max(Vec3::splat(scene.bend * 1.02));
    let (from, target) = (solid.local(from), solid.local(target));
    let faces = solid.half + (solid.radius + scene.gap);
    let sees_none = from.abs().cmple(faces).all();
    let mut spots = Spots::new();
    for along in if scene.flat { 2..3 } else { 0..3 } {
        let (u, v) = ((along + 1) % 3, (along + 2) % 3);
        for (edge, [su, sv]) in [[1., 1.], [1., -1.], [-1., 1.], [-1., -1.]].into_iter().enumerate()
        {
            if (from[u] * su > faces[u]) == (from[v] * sv > faces[v]) && !sees_none {
                continue;
            }
            let mut at = Vec3::ZERO;
            (at[u], at[v]) = (grown[u] * su, grown[v] * sv);
            let across = |point: Vec3| {
                let (du, dv) = (point[u] - at[u], point[v] - at[v]);
                (du * du + dv * dv).sqrt()
            };
            let best = from[along] + (target - from)[along] * share(across(from), across(target));
            at[along] = best.max(-grown[along]).min(grown[along]);
            let third = (at[along] / grown[along] * 1.49 + 1.5) as u32;
            let slide = if scene.flat { Vec3::ZERO } else { solid.axes[along] };
            let key = (along * 4 + edge) as u32 * 3 + third;
            spots.add(solid.center + solid.world_direction(at), key, slide);
        }
    }
    spots
}

/// Spots on the tangents from `from`: where they meet the target's, or after an eighth of a turn.
fn around_sphere(scene: &Scene, solid: &Solid, from: Vec3, target: Vec3) -> Spots {
    let radius = (solid.radius + scene.roomy_gap()).max(scene.bend * 1.03);
    let inward = (solid.center - from).normalize_or(Vec3::X);
    let distance = solid.center.distance(from).max(radius);
    let sine = radius / distance;
    let cosine = (1.0 - sine * sine).sqrt();
    let mut spots = Spots::new();
    for side in sides(scene, inward, target - from) {
        let (along, outward) = (inward * cosine + side * sine, side * cosine - inward * sine);
        let touch = solid.center + outward * radius;
        let (ahead, aside) = ((target - touch).dot(along), (touch - target).dot(outward));
        let room = tangent_room(ahead, aside, radius).unwrap_or(radius).max(0.0).min(radius * 0.7);
        let at = touch + along * room.max(scene.bend * 0.5 - distance * cosine);
        spots.add(at, direction_key(at - solid.center), along);
    }
    spots
}

/// The directions at right angles to `axis`, of which the first is nearest to `towards`.
fn sides(scene: &Scene, axis: Vec3, towards: Vec3) -> impl Iterator<Item = Vec3> + use<> {
    let aside = towards.reject_from_normalized(axis);
    let is_level = scene.flat && axis.y.abs() < 0.9;
    let first = match is_level || aside.length_squared() <= towards.length_squared() * 1e-6 {
        true => level_side(axis),
        false => aside.normalize(),
    };
    let second = axis.cross(first);
    [first, -first, second, -second].into_iter().take(if is_level { 2 } else { 4 })
}

fn direction_key(direction: Vec3) -> u32 {
    let cell = (direction.normalize_or_zero() * 1.99 + 2.0).as_uvec3();
    cell.x + cell.y * 4 + cell.z * 16
}

/// The ways to move a spot that is too near `solid`: along its line, and straight out.
pub(super) fn out_of(scene: &Scene, solid: &Solid, spot: &Spot) -> Spots {
    let mut spots = Spots::new();
    let local = solid.local(scene.project(spot.at));
    let excess = solid.excess(local);
    let distance = excess.length();
    if distance > solid.radius && distance < solid.radius + scene.gap {
        let outward = solid.world_direction(excess / distance);
        spots.add(spot.at + outward * (solid.radius + scene.roomy_gap() - distance), 0, spot.slide);
    }
    // The spots of a body that is flush with this one count as too near.
    let margin = margin(scene, solid) * 1.02;
    let (back, on) = solid.span(local, solid.local_direction(spot.slide), margin);
    if spot.slide != Vec3::ZERO && back < 0.0 && on > 0.0 {
        spots.add(spot.at + spot.slide * back, 1, Vec3::ZERO);
        spots.add(spot.at + spot.slide * on, 2, Vec3::ZERO);
    }
    spots
}

/// If two solids leave a narrow passage near `near`: its middle, and a spot at each mouth.
pub(super) fn between(scene: &Scene, solids: [&Solid; 2], from: Vec3, near: Vec3) -> Spots {
    // Projecting onto each in turn closes in on their nearest points.
    let mut points = [scene.project(near); 2];
    for _ in 0..3 {
        points[0] = solids[0].nearest_point(points[1]);
        points[1] = solids[1].nearest_point(points[0]);
    }
    let apart = points[0].distance(points[1]);
    let width = apart - solids[0].radius - solids[1].radius;
    let mut spots = Spots::new();
    if width > 2.0 * scene.gap && width < 2.0 * (scene.gap + scene.bend) {
        let across = (points[1] - points[0]) / apart;
        let middle = points[0] + across * (solids[0].radius + width * 0.5);
        let through = (middle - scene.project(from)).reject_from_normalized(across);
        let step = through.normalize_or_zero() * (scene.gap + scene.bend);
        for offset in [-step, Vec3::ZERO, step] {
            let at = middle + offset;
            let at = if scene.flat { at.with_y(near.y) } else { at };
            spots.add(at, direction_key(offset), Vec3::ZERO);
        }
    }
    spots
}

/// A step straight on from `corner`, and one to each side after a turn that takes `room`. Each has
/// `spare` left for the turn at its end.
pub(super) fn swings(
    scene: &Scene,
    corner: Vec3,
    heading: Vec3,
    room: f32,
    spare: f32,
    target: Vec3,
) -> Spots {
    let tangent = room / scene.bend;
    let square = tangent * tangent;
    let (cosine, sine) = ((1.0 - square) / (1.0 + square), 2.0 * tangent / (1.0 + square));
    let mut spots = Spots::new();
    for side in sides(scene, heading, target - corner) {
        let step = (heading * cosine + side * sine) * (room + spare);
        spots.add(corner + step, direction_key(side), Vec3::ZERO);
    }
    spots.add(corner + heading * (scene.bend * 2.5), 64, Vec3::ZERO);
    spots
}

/// The swings out of a port, which are also the ways in.
pub(super) fn by_port(scene: &Scene, port: &Port, target: Vec3) -> Spots {
    let corner = port.tip + port.outward * (scene.bend * 1.02);
    swings(scene, corner, port.outward, scene.bend, scene.bend * 1.1, target)
}
