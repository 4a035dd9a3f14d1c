//! The angles at a face's corners, all four at once.

use std::f32::consts::PI;

use fearless_simd::{f32x4, prelude::*};
use glam::Vec3;

use super::Polygon;

type Vectors<S> = [f32x4<S>; 3];

/// The angle at each corner. Of a corner that is repeated, the first has all of it.
#[inline(always)]
pub fn angles<S: Simd>(simd: S, polygon: &Polygon, points: &[Vec3]) -> [f32; 4] {
    let at = |corner: usize| points[polygon.points[corner] as usize];
    let (a, b, c, d) = (at(0), at(1), at(2), at(3));
    // A triangle has its last side twice.
    let sides = [b - a, c - b, d - c, a - if polygon.count == 3 { c } else { d }];
    let [x, y, z] = columns(simd, sides);
    let scale = f32x4::splat(simd, 1.0) / dot([x, y, z], [x, y, z]).sqrt();
    let has_length = scale.simd_gt(0.0) & scale.simd_lt(f32::INFINITY);
    let scale = has_length.select(scale, f32x4::splat(simd, 0.0));
    let after = [x * scale, y * scale, z * scale];
    let before = rotated::<S, 3>(after);

    let angles = arc_cosine(-dot(before, after));
    let is_dent = dot(cross(before, after), columns(simd, [polygon.normal; 4])).simd_lt(0.0);
    let mut angles = is_dent.select(f32x4::splat(simd, 2.0 * PI) - angles, angles).to_array();
    if !has_length.all_true() {
        let first = has_length.to_bitmask().trailing_ones() as usize;
        let across = arc_cosine(-dot(before, rotated::<S, 1>(after)));
        (angles[first], angles[(first + 1) % 4]) = (across[first], 0.0);
    }
    angles
}

/// Within 0.0001 (Abramowitz and Stegun, 4.4.45).
#[inline(always)]
fn arc_cosine<S: Simd>(cosine: f32x4<S>) -> f32x4<S> {
    let x = cosine.abs().min(1.0);
    let series = x * (x * (x * -0.018_729_3 + 0.074_261) - 0.212_114_4) + 1.570_728_8;
    let angle = (-x + 1.0).sqrt() * series;
    cosine.simd_lt(0.0).select(-angle + PI, angle)
}

#[inline(always)]
fn columns<S: Simd>(simd: S, [a, b, c, d]: [Vec3; 4]) -> Vectors<S> {
    [
        f32x4::load_array(simd, [a.x, b.x, c.x, d.x]),
        f32x4::load_array(simd, [a.y, b.y, c.y, d.y]),
        f32x4::load_array(simd, [a.z, b.z, c.z, d.z]),
    ]
}

/// Each lane takes the vector that is `BY` lanes further round.
#[inline(always)]
fn rotated<S: Simd, const BY: usize>([x, y, z]: Vectors<S>) -> Vectors<S> {
    [x.slide::<BY>(x), y.slide::<BY>(y), z.slide::<BY>(z)]
}

#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> f32x4<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn cross<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
