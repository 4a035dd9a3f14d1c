//! One octave of each kind of noise, at any group of points. Each lies from -1 to 1. Saved worlds
//! depend on every bit of this file: a change of noise is a new kind.

use std::f32::consts::FRAC_1_SQRT_2;

use fearless_simd::prelude::*;

use super::lattice::{LINE_STRIDES, fade, flipped, point_hash, signed_share};

/// Simplex noise's lattice coordinates are `(x, z) + (x + z) SKEW`, with (sqrt 3 - 1) / 2.
pub(super) const SKEW: f64 = 0.366_025_403_784_438_6;
/// And back, with (3 - sqrt 3) / 6.
const UNSKEW: f32 = 0.211_324_87;

/// Places on a lattice: the hashes of the lines at or before them, and the shares of the way on.
#[derive(Clone, Copy)]
pub(super) struct Points<S: Simd> {
    pub lines: [S::u32s; 2],
    pub shares: [S::f32s; 2],
}

impl<S: Simd> Points<S> {
    /// The hash of the lattice point so many lines on.
    #[inline(always)]
    fn hash(&self, x: i32, z: i32) -> S::u32s {
        point_hash::<S>(
            self.lines[0] + LINE_STRIDES[0].wrapping_mul(x as u32),
            self.lines[1] + LINE_STRIDES[1].wrapping_mul(z as u32),
        )
    }

    /// Blends the four corners, first along X.
    #[inline(always)]
    fn blend(&self, [near, far]: [[S::f32s; 2]; 2]) -> S::f32s {
        let (x, z) = (fade::<S>(self.shares[0]), fade::<S>(self.shares[1]));
        let (near, far) = (near[0] + (near[1] - near[0]) * x, far[0] + (far[1] - far[0]) * x);
        near + (far - near) * z
    }

    /// Perlin's gradient noise ("Improving Noise", 2002). A gradient is (±1, ±1): the top two bits
    /// of the hash are its signs.
    #[inline(always)]
    pub fn perlin(&self) -> S::f32s {
        self.blend([[self.ramp(0, 0), self.ramp(1, 0)], [self.ramp(0, 1), self.ramp(1, 1)]])
    }

    #[inline(always)]
    fn ramp(&self, x: i32, z: i32) -> S::f32s {
        let hash = self.hash(x, z);
        flipped::<S>(self.shares[0] - x as f32, hash)
            + flipped::<S>(self.shares[1] - z as f32, hash << 1)
    }

    /// The hashes, as signed numbers, blended as Perlin's ramps are.
    #[inline(always)]
    pub fn value(&self) -> S::f32s {
        self.blend([
            [signed_share::<S>(self.hash(0, 0)), signed_share::<S>(self.hash(1, 0))],
            [signed_share::<S>(self.hash(0, 1)), signed_share::<S>(self.hash(1, 1))],
        ])
    }

    /// Simplex noise (Gustavson, "Simplex noise demystified", 2005), with the falloff of the
    /// `noise` crate. It peaks at 0.9895. The points are on the skewed lattice.
    #[inline(always)]
    pub fn simplex(&self) -> S::f32s {
        let [u, v] = self.shares;
        let unskew = (u + v) * UNSKEW;
        let (x, z) = (u - unskew, v - unskew);
        // The middle corner of the triangle is one line on in either X or Z.
        let x_first = u.simd_gt(v);
        let [x_line, z_line] = self.lines;
        let middle = point_hash::<S>(
            x_first.select(x_line + LINE_STRIDES[0], x_line),
            x_first.select(z_line, z_line + LINE_STRIDES[1]),
        );
        let (middle_x, middle_z) = (x_first.select(x - 1.0, x), x_first.select(z, z - 1.0));
        let last = 2.0 * UNSKEW - 1.0;
        surflet::<S>(self.hash(0, 0), x, z)
            + surflet::<S>(middle, middle_x + UNSKEW, middle_z + UNSKEW)
            + surflet::<S>(self.hash(1, 1), x + last, z + last)
    }

    /// Worley's F1 ("A Cellular Texture Basis Function", 1996): twice the distance to the nearest
    /// site, less 1. Each cell has a site anywhere in it. The distance is cut off at 1, and so the
    /// nine cells around a point hold every site that matters.
    #[inline(always)]
    pub fn cellular(&self) -> S::f32s {
        // No loop: Rust 1.95's loop vectoriser loses a site from the minimum at the scalar level.
        let nearest = self.nearest_in(-1).min(self.nearest_in(0)).min(self.nearest_in(1));
        nearest.min(4.0).sqrt() - 1.0
    }

    #[inline(always)]
    fn nearest_in(&self, row: i32) -> S::f32s {
        self.site(-1, row).min(self.site(0, row)).min(self.site(1, row))
    }

    /// The square of the distance to a cell's site, in half cells.
    #[inline(always)]
    fn site(&self, column: i32, row: i32) -> S::f32s {
        let (x, z) = (self.shares[0] * 2.0 - 1.0, self.shares[1] * 2.0 - 1.0);
        let hash = self.hash(column, row);
        let dx = x - (2 * column) as f32 - signed_share::<S>(hash);
        let dz = z - (2 * row) as f32 - signed_share::<S>(hash << 12);
        dx * dx + dz * dz
    }
}

/// What a corner adds at (`x`, `z`) from it. Its gradient is one of eight unit vectors. From the
/// top down, the bits of `hash` negate it, turn it a quarter, and make it a diagonal.
#[inline(always)]
fn surflet<S: Simd>(hash: S::u32s, x: S::f32s, z: S::f32s) -> S::f32s {
    let straight = (hash << 1).cast_signed().simd_lt(0).select(z, x);
    let diagonal = (x + flipped::<S>(z, hash << 1)) * FRAC_1_SQRT_2;
    let ramp = flipped::<S>((hash << 2).cast_signed().simd_lt(0).select(diagonal, straight), hash);
    let t = ((x * x + z * z) * -2.0 + 1.0).max(0.0);
    let squared = t * t;
    (squared + 2.0) * squared * ramp
}
