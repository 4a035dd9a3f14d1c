//! A height field's normals and tangents, which follow from its slopes. Rows and blocks, of any
//! generator and at any width of vector, get them here, and so agree to the bit.

use std::ops::{Add, Mul, Neg, Sub};

use super::BLOCK;

/// An `f32`, or a vector of them.
pub(crate) trait Real:
    Copy
    + Neg<Output = Self>
    + Sub<Output = Self>
    + Add<Output = Self>
    + Add<f32, Output = Self>
    + Mul<Output = Self>
    + Mul<f32, Output = Self>
{
    fn inverse_root(self) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn inverse_root(self) -> Self {
        1.0 / self.sqrt()
    }
}

/// Some of a run of vertices.
pub(crate) trait Place: Copy {
    type Value: Real;

    /// Their values among the run's.
    fn of(self, values: &[f32]) -> Self::Value;
}

/// One vertex of a block.
#[derive(Clone, Copy)]
struct One {
    index: usize,
    len: usize,
}

impl Place for One {
    type Value = f32;

    #[inline(always)]
    fn of(self, values: &[f32]) -> f32 {
        values[..self.len][self.index]
    }
}

/// The slopes at a run of vertices.
pub(crate) trait Slopes: Copy {
    /// Minus the slope along X (axis 0) or Z (axis 1).
    fn fall<P: Place>(&self, axis: usize, at: P) -> P::Value;

    /// The slope along X. It may differ from minus the fall in the sign of a zero.
    fn rise_along_x<P: Place>(&self, at: P) -> P::Value;

    #[inline(always)]
    fn normal<P: Place>(&self, at: P) -> [P::Value; 3] {
        let (x, z) = (self.fall(0, at), self.fall(1, at));
        let y = (x * x + z * z + 1.0).inverse_root();
        [x * y, y, z * y]
    }

    /// The tangent's X and Y. Its Z is 0, and its sign -1.
    #[inline(always)]
    fn tangent<P: Place>(&self, at: P) -> [P::Value; 2] {
        let rise = self.rise_along_x(at);
        let x = (rise * rise + 1.0).inverse_root();
        [x, rise * x]
    }

    /// Stores the first `len` normals, each times `sign`.
    #[inline(always)]
    fn normals(self, len: usize, sign: f32, [xs, ys, zs]: &mut [[f32; BLOCK]; 3]) {
        for index in 0..len.min(BLOCK) {
            let [x, y, z] = self.normal(One { index, len });
            (xs[index], ys[index], zs[index]) = (x * sign, y * sign, z * sign);
        }
    }

    /// Stores the X and Y of the first `len` tangents.
    #[inline(always)]
    fn tangents(self, len: usize, [xs, ys]: &mut [[f32; BLOCK]; 2]) {
        for index in 0..len.min(BLOCK) {
            [xs[index], ys[index]] = self.tangent(One { index, len });
        }
    }
}

/// The slopes along X and along Z, as they are.
impl Slopes for [&[f32]; 2] {
    #[inline(always)]
    fn fall<P: Place>(&self, axis: usize, at: P) -> P::Value {
        -at.of(self[axis])
    }

    #[inline(always)]
    fn rise_along_x<P: Place>(&self, at: P) -> P::Value {
        at.of(self[0])
    }
}

/// It runs along X, and is as long as `x`.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86-64 has the kernels"))]
pub(crate) struct SlopedRow<'a, T> {
    pub x: &'a [f32],
    pub y: &'a [f32],
    pub z: f32,
    pub u: &'a [f32],
    pub v: f32,
    pub slopes: T,
}

#[cfg(not(target_arch = "x86_64"))]
impl<T: Slopes> SlopedRow<'_, T> {
    /// This CPU has no kernel that writes a row whole, so its vertices must be pushed as blocks.
    pub fn write_packed(&self, _: &mut super::VertexSink) -> bool {
        false
    }
}
