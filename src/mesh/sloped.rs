//! A row of a height field, whose normals and tangents follow from its slopes.

use fearless_simd::{f32x8, prelude::*};

use super::{DirectRow, Eight};

/// The slopes along a row.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX2 has the kernel"))]
pub(crate) trait Slopes: Copy {
    /// Minus the slope along X (axis 0) or Z (axis 1).
    fn fall<S: Simd>(&self, simd: S, axis: usize, at: Eight) -> f32x8<S>;

    /// The slope along X. It may differ from minus the fall in the sign of a zero.
    fn rise_along_x<S: Simd>(&self, simd: S, at: Eight) -> f32x8<S>;
}

/// The slopes along X and along Z, as they are.
impl Slopes for [&[f32]; 2] {
    #[inline(always)]
    fn fall<S: Simd>(&self, simd: S, axis: usize, at: Eight) -> f32x8<S> {
        -at.of(simd, self[axis])
    }

    #[inline(always)]
    fn rise_along_x<S: Simd>(&self, simd: S, at: Eight) -> f32x8<S> {
        at.of(simd, self[0])
    }
}

/// It runs along X, and is as long as `x`.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX2 has the kernel"))]
pub(crate) struct SlopedRow<'a, T> {
    pub x: &'a [f32],
    pub y: &'a [f32],
    pub z: f32,
    pub u: &'a [f32],
    pub v: f32,
    pub slopes: T,
}

impl<T: Slopes> DirectRow for SlopedRow<'_, T> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.x.len()
    }

    #[inline(always)]
    fn position<S: Simd>(&self, simd: S, at: Eight) -> [f32x8<S>; 3] {
        [at.of(simd, self.x), at.of(simd, self.y), f32x8::splat(simd, self.z)]
    }

    #[inline(always)]
    fn normal<S: Simd>(&self, simd: S, at: Eight) -> [f32x8<S>; 3] {
        let (x, z) = (self.slopes.fall(simd, 0, at), self.slopes.fall(simd, 1, at));
        let y = f32x8::splat(simd, 1.0) / (x * x + z * z + 1.0).sqrt();
        [x * y, y, z * y]
    }

    #[inline(always)]
    fn tangent<S: Simd>(&self, simd: S, at: Eight) -> [f32x8<S>; 4] {
        let rise = self.slopes.rise_along_x(simd, at);
        let x = f32x8::splat(simd, 1.0) / (rise * rise + 1.0).sqrt();
        [x, rise * x, f32x8::splat(simd, 0.0), f32x8::splat(simd, -1.0)]
    }

    #[inline(always)]
    fn uv<S: Simd>(&self, simd: S, at: Eight) -> [f32x8<S>; 2] {
        [at.of(simd, self.u), f32x8::splat(simd, self.v)]
    }
}
