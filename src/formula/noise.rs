//! Perlin's gradient noise in three dimensions ("Improving Noise", 2002), with its derivatives. The
//! gradients are the cube's diagonals. Users' saved formulas depend on every bit of this file.

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

/// Noise is 0 on its lattice, so the lattice is moved off the whole numbers.
const SHIFT: [f32; 3] = [0.375, 0.59375, 0.28125];
/// What a step along each axis adds to a corner's hash.
const STEPS: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];
/// The sum reaches 1.5 at most, in the middle of a cell.
const SCALE: f32 = 2.0 / 3.0;

/// A value and its derivative along each axis.
type Sample<S> = [f32x16<S>; 4];

/// The noise at a point, from -1 to 1, and then its derivatives.
#[inline(always)]
pub(super) fn noise<S: Simd>(simd: S, point: [f32x16<S>; 3]) -> Sample<S> {
    let (mut across, mut hash) = (point, u32x16::splat(simd, 0));
    for axis in 0..3 {
        let at = point[axis] + SHIFT[axis];
        let line = at.floor();
        across[axis] = at - line;
        // Out of range, the conversion would differ between CPUs.
        let line: i32x16<S> = line.max(-1e9).min(1e9).to_int();
        hash += line.bitcast::<u32x16<S>>() * STEPS[axis];
    }
    let mut samples = [[across[0]; 4]; 8];
    for (corner, sample) in samples.iter_mut().enumerate() {
        *sample = at_corner(simd, corner, hash, across);
    }
    for axis in (0..3).rev() {
        for near in 0..1 << axis {
            samples[near] = blend(samples[near], samples[near + (1 << axis)], axis, across[axis]);
        }
    }
    let [value, x, y, z] = samples[0];
    [value * SCALE, x * SCALE, y * SCALE, z * SCALE]
}

/// The plane through one corner of the cell. Bit `n` of `corner` is its place along axis `n`.
#[inline(always)]
fn at_corner<S: Simd>(
    simd: S,
    corner: usize,
    cell: u32x16<S>,
    across: [f32x16<S>; 3],
) -> Sample<S> {
    let far = |axis: usize| (corner >> axis & 1) as u32;
    let hash = cell + (0..3).fold(0u32, |sum, axis| sum.wrapping_add(far(axis) * STEPS[axis]));
    let hash = (hash ^ hash >> 16) * 0x7feb_352d;
    let hash = (hash ^ hash >> 15) * 0x846c_a68b;
    let mut sample = [f32x16::splat(simd, 0.0); 4];
    for axis in 0..3 {
        let slope: f32x16<S> = (hash << axis as u32 & 1 << 31 | 1f32.to_bits()).bitcast();
        sample[0] += slope * (across[axis] - far(axis) as f32);
        sample[1 + axis] = slope;
    }
    sample
}

/// From `near` to `far` along `axis`, by 6t^5 - 15t^4 + 10t^3.
#[inline(always)]
fn blend<S: Simd>(mut near: Sample<S>, far: Sample<S>, axis: usize, t: f32x16<S>) -> Sample<S> {
    let (faded, bump) = (t * t * t * (t * (t * 6.0 - 15.0) + 10.0), t * (t - 1.0));
    let rise = far[0] - near[0];
    for i in 0..4 {
        near[i] += (far[i] - near[i]) * faded;
    }
    near[1 + axis] += rise * (bump * bump * 30.0);
    near
}
