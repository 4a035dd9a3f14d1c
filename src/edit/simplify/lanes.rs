//! Eight vectors of space at once. Most fans of triangles fit in that.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

pub const LANES: usize = 8;

/// Eight vectors at rest: their x, y and z.
pub type Stored = [[f32; LANES]; 3];

#[derive(Clone, Copy)]
pub struct Vectors<S: Simd>(pub f32x8<S>, pub f32x8<S>, pub f32x8<S>);

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, Vec3 { x, y, z }: Vec3) -> Self {
        Self(f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, z))
    }

    /// The vector of each of these `items`. An index past their end gives the last one's.
    #[inline(always)]
    pub fn gather<T>(
        simd: S,
        items: &[T],
        indices: &[u32; LANES],
        of: impl Fn(&T) -> Vec3,
    ) -> Self {
        let mut stored = [[0.0; LANES]; 3];
        if let Some(last) = items.len().checked_sub(1) {
            for (lane, &index) in indices.iter().enumerate() {
                let Vec3 { x, y, z } = of(&items[last.min(index as usize)]);
                (stored[0][lane], stored[1][lane], stored[2][lane]) = (x, y, z);
            }
        }
        Self::load(simd, &stored)
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &Stored) -> Self {
        Self(f32x8::from_slice(simd, x), f32x8::from_slice(simd, y), f32x8::from_slice(simd, z))
    }

    #[inline(always)]
    pub fn stored(self) -> Stored {
        [self.0.to_array(), self.1.to_array(), self.2.to_array()]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    #[inline(always)]
    pub fn square(self) -> f32x8<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        (self * other.yzx() - self.yzx() * other).yzx()
    }

    #[inline(always)]
    pub fn yzx(self) -> Self {
        Self(self.1, self.2, self.0)
    }

    #[inline(always)]
    pub fn scaled(self, by: f32x8<S>) -> Self {
        self * Self(by, by, by)
    }
}

macro_rules! by_component {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Vectors<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1), self.2.$method(other.2))
            }
        }
    )*};
}

by_component!(Add add, Sub sub, Mul mul);

#[inline(always)]
pub fn lane([x, y, z]: &Stored, lane: usize) -> Vec3 {
    Vec3::new(x[lane], y[lane], z[lane])
}
