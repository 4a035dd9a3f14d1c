//! Sums of squared distances from planes (Garland and Heckbert, 1997).

use std::ops::AddAssign;

use fearless_simd::{Simd, f32x8};
use glam::{Vec3, Vec3Swizzles};

use super::lanes::Vectors;

/// A sum about one point. It is a function of the step from that point, not of a position, so
/// `f32` is as exact for a small detail of a large mesh as for a mesh of that detail alone.
#[derive(Clone, Copy, Default)]
pub struct Quadric {
    /// The matrix's xx, yy and zz.
    diagonal: Vec3,
    /// Its xy, yz and zx.
    mixed: Vec3,
    linear: Vec3,
    constant: f32,
    /// What the sum is a mean over.
    area: f32,
}

impl Quadric {
    /// A piece of surface through the point.
    #[inline]
    pub fn of_surface(normal: Vec3, area: f32) -> Self {
        Self { area, ..Self::of_plane(normal, area) }
    }

    /// A plane through the point that adds to the cost, and not to the area.
    #[inline]
    pub fn of_plane(normal: Vec3, weight: f32) -> Self {
        let weighted = normal * weight;
        Self { diagonal: weighted * normal, mixed: weighted * normal.yzx(), ..Self::default() }
    }

    /// The mean squared distance from the planes after each of `steps`. It is below 0 where it is
    /// lost in rounding.
    #[inline(always)]
    pub fn mean<S: Simd>(&self, simd: S, steps: Vectors<S>) -> f32x8<S> {
        /// The share of the largest term that may be rounding.
        const NOISE: f32 = 3e-7;
        let squares = (Vectors::splat(simd, self.diagonal) * steps).dot(steps);
        let mixed = Vectors::splat(simd, self.mixed) * steps.yzx();
        let rest = (mixed + Vectors::splat(simd, self.linear)).dot(steps);
        (squares * (1.0 - NOISE) + rest * 2.0 + self.constant) * (1.0 / (self.area + 1e-30))
    }

    /// The same sum, about the point that `step` leads to.
    #[inline]
    pub fn moved(&self, step: Vec3) -> Self {
        let turned = self.diagonal * step + self.mixed * step.yzx() + (self.mixed * step).zxy();
        let linear = self.linear + turned;
        Self { linear, constant: self.constant + (self.linear + linear).dot(step), ..*self }
    }
}

impl AddAssign for Quadric {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.diagonal += other.diagonal;
        self.mixed += other.mixed;
        self.linear += other.linear;
        self.constant += other.constant;
        self.area += other.area;
    }
}
