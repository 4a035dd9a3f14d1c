//! Frames along a course, each the last one turned as little as it can be (parallel transport), so
//! that a tube neither twists nor flips.
//!
//! Every ring gets a reference frame from its direction alone. The roll from one reference to the
//! next is a complex number, and a running product of those gives each ring's frame. Only that
//! product waits for the rings before, so eight rings are made at a time.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use glam::Vec3;

use crate::mesh::Affine;
use crate::pipe::course::Course;

/// A ring's place. `across` and `beside` are of length 1, and their cross product points forward.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub center: Vec3,
    /// The section's x: down, on a frame that is upright.
    pub across: Vec3,
    pub beside: Vec3,
    pub radius: f32,
    /// Along the centre line from the start.
    pub distance: f32,
}

impl Frame {
    /// A frame that is upright unless it faces nearly straight up or down. `forward` has length 1.
    pub fn facing(center: Vec3, forward: Vec3, radius: f32) -> Self {
        let towards = if forward.y.abs() < 0.999 { Vec3::NEG_Y } else { Vec3::X };
        let across = (towards - forward * towards.dot(forward)).normalize();
        Self { center, across, beside: forward.cross(across), radius, distance: 0.0 }
    }

    #[inline(always)]
    pub fn forward(&self) -> Vec3 {
        self.across.cross(self.beside)
    }

    /// The frame `share` of the way to `next`.
    pub fn towards(&self, next: &Self, share: f32) -> Self {
        let nearer = if share < 0.5 { self } else { next };
        let blend = |a: Vec3, b: Vec3| a + (b - a) * share;
        let forward = blend(self.forward(), next.forward());
        let beside = forward.cross(blend(self.across, next.across));
        let (across, beside) = match beside.length_squared() > 1e-4 {
            true => (beside.cross(forward).normalize(), beside.normalize()),
            false => (nearer.across, nearer.beside),
        };
        Self {
            center: blend(self.center, next.center),
            across,
            beside,
            radius: self.radius + (next.radius - self.radius) * share,
            distance: self.distance + (next.distance - self.distance) * share,
        }
    }
}

/// Eight frames. A solid's last group is filled up with its last frame.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Group {
    pub center: [[f32; 8]; 3],
    pub across: [[f32; 8]; 3],
    pub beside: [[f32; 8]; 3],
    pub radius: [f32; 8],
    pub distance: [f32; 8],
}

/// The frame at `index`.
#[inline(always)]
pub(super) fn get(groups: &[Group], index: usize) -> Frame {
    let (group, lane) = (&groups[index / 8], index % 8);
    let vector = |[x, y, z]: &[[f32; 8]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
    Frame {
        center: vector(&group.center),
        across: vector(&group.across),
        beside: vector(&group.beside),
        radius: group.radius[lane],
        distance: group.distance[lane],
    }
}

/// Fills `groups`, which are just enough, with `frames`.
pub(super) fn set(groups: &mut [Group], frames: &[Frame]) {
    for (group, frames) in groups.iter_mut().zip(frames.chunks(8)) {
        for lane in 0..8 {
            let frame = &frames[lane.min(frames.len() - 1)];
            for axis in 0..3 {
                group.center[axis][lane] = frame.center[axis];
                group.across[axis][lane] = frame.across[axis];
                group.beside[axis][lane] = frame.beside[axis];
            }
            (group.radius[lane], group.distance[lane]) = (frame.radius, frame.distance);
        }
    }
}

/// Fills `groups`, which are just enough, with a frame for each of the course's centres.
pub(super) fn carry(level: Level, course: &Course, radius: f32, groups: &mut [Group]) {
    let first = Frame::facing(course.centers[0], course.forwards[0], radius);
    dispatch!(level, simd => {
        let splat = |value| f32x8::splat(simd, value);
        let mut before = [first.across, first.beside].map(|axis| axis.to_array().map(splat));
        let mut roll = [splat(1.0), splat(0.0)];
        for (index, group) in groups.iter_mut().enumerate() {
            let at = index * 8;
            let reference = reference(columns(simd, &course.forwards[at..]));
            roll = running_product(roll, rolls(before, reference));
            before = reference;
            let ([x, y], [cos, sin]) = (reference, roll);
            let centers = columns(simd, &course.centers[at..]);
            for axis in 0..3 {
                group.center[axis] = centers[axis].to_array();
                group.across[axis] = (x[axis] * cos + y[axis] * sin).to_array();
                group.beside[axis] = (y[axis] * cos - x[axis] * sin).to_array();
            }
            group.distance = eight(&course.distances[at..]);
            let scales = course.scales.get(at..).filter(|scales| !scales.is_empty());
            let scales = scales.map_or([1.0; 8], eight);
            group.radius = (f32x8::load_array(simd, scales) * radius).to_array();
        }
    });
    // Rounding in the product may have moved the spare lanes off the last frame.
    let (last, lane) = (&mut groups[groups.len() - 1], (course.centers.len() - 1) % 8);
    for values in last.across.iter_mut().chain(&mut last.beside) {
        *values = std::array::from_fn(|i| values[i.min(lane)]);
    }
}

/// Moves frames by `points`, which is `scale` times the rotation or mirror `directions`.
pub(super) fn place(
    level: Level,
    groups: &mut [Group],
    points: &Affine,
    directions: &Affine,
    scale: f32,
) {
    dispatch!(level, simd => for group in groups.iter_mut() {
            map(simd, &mut group.center, points);
            map(simd, &mut group.across, directions);
            map(simd, &mut group.beside, directions);
            for lengths in [&mut group.radius, &mut group.distance] {
    *lengths = (f32x8::load_array(simd, *lengths) * scale).to_array();
    }
        });
}

#[inline(always)]
fn map<S: Simd>(simd: S, vectors: &mut [[f32; 8]; 3], by: &Affine) {
    let [x, y, z] = vectors.map(|values| f32x8::load_array(simd, values));
    for (axis, values) in vectors.iter_mut().enumerate() {
        let row = by.linear.row(axis);
        *values = (x * row.x + y * row.y + z * row.z + by.translation[axis]).to_array();
    }
}

type Vectors<S> = [f32x8<S>; 3];
type Complex<S> = [f32x8<S>; 2];

/// The first eight of `items`, with the last again if they are fewer.
#[inline(always)]
fn eight<T: Copy>(items: &[T]) -> [T; 8] {
    match items.first_chunk() {
        Some(chunk) => *chunk,
        None => std::array::from_fn(|lane| items[lane.min(items.len() - 1)]),
    }
}

#[inline(always)]
fn columns<S: Simd>(simd: S, vectors: &[Vec3]) -> Vectors<S> {
    let spare;
    let [a, b, c, d, e, f, g, h] = match vectors.first_chunk() {
        Some(chunk) => chunk,
        None => {
            spare = eight(vectors);
            &spare
        }
    };
    [
        f32x8::load_array(simd, [a.x, b.x, c.x, d.x, e.x, f.x, g.x, h.x]),
        f32x8::load_array(simd, [a.y, b.y, c.y, d.y, e.y, f.y, g.y, h.y]),
        f32x8::load_array(simd, [a.z, b.z, c.z, d.z, e.z, f.z, g.z, h.z]),
    ]
}

/// Two axes square to a direction (Duff and others, Building an Orthonormal Basis, Revisited).
#[inline(always)]
fn reference<S: Simd>([x, y, z]: Vectors<S>) -> [Vectors<S>; 2] {
    let one = f32x8::splat(x.simd, 1.0);
    let sign = one.copysign(z);
    let a = -one / (sign + z);
    let b = x * y * a;
    [[sign * x * x * a + one, sign * b, -(sign * x)], [b, y * y * a + sign, -y]]
}

/// The roll in each reference frame of the one before it, once that is turned to face its way.
#[inline(always)]
fn rolls<S: Simd>(before: [Vectors<S>; 2], [x, y]: [Vectors<S>; 2]) -> Complex<S> {
    let (last_x, last_y) = (shifted(before[0], x), shifted(before[1], y));
    let plain = [dot(last_x, x), dot(last_x, y)];
    let least = [plain[0] + dot(last_y, y), plain[1] - dot(last_y, x)];
    // A full reversal has no least turn: it turns about the reference's first axis.
    let reverses = norm(least).simd_lt(1e-6);
    let roll = [reverses.select(plain[0], least[0]), reverses.select(plain[1], least[1])];
    let length = norm(roll).sqrt();
    [roll[0] / length, roll[1] / length]
}

/// For each lane, the product of the last of `before` and the `steps` up to that lane.
#[inline(always)]
fn running_product<S: Simd>(before: Complex<S>, steps: Complex<S>) -> Complex<S> {
    let splat = |value| f32x8::splat(steps[0].simd, value);
    let (one, zero) = (splat(1.0), splat(0.0));
    let z = times(steps, [one.slide::<7>(steps[0]), zero.slide::<7>(steps[1])]);
    let z = times(z, [one.slide::<6>(z[0]), zero.slide::<6>(z[1])]);
    let z = times(z, [one.slide::<4>(z[0]), zero.slide::<4>(z[1])]);
    let z = times(z, [splat(before[0][7]), splat(before[1][7])]);
    // One step of Newton's method holds the length at 1.
    let factor = splat(1.5) - norm(z) * 0.5;
    [z[0] * factor, z[1] * factor]
}

/// The last lane of `before`, and then the first seven of `now`.
#[inline(always)]
fn shifted<S: Simd>(before: Vectors<S>, now: Vectors<S>) -> Vectors<S> {
    [before[0].slide::<7>(now[0]), before[1].slide::<7>(now[1]), before[2].slide::<7>(now[2])]
}

#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> f32x8<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn times<S: Simd>([a, b]: Complex<S>, [c, d]: Complex<S>) -> Complex<S> {
    [a * c - b * d, a * d + b * c]
}

#[inline(always)]
fn norm<S: Simd>([a, b]: Complex<S>) -> f32x8<S> {
    a * a + b * b
}
