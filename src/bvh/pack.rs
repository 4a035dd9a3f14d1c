//! Tests a ray against eight triangles at once (Woop, Benthin and Wald, "Watertight ray/triangle
//! intersection", 2013). Space is sheared so that the ray is an axis. Two triangles then work out
//! the same number for the edge that they share, so that one of them has the ray.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::Faces;
use super::tree::LANES;
use crate::Ray;

/// Up to eight triangles. An unused lane is a point, which no ray hits.
#[repr(align(32))]
pub struct Pack {
    /// By corner, and then by axis.
    pub corners: [[[f32; LANES]; 3]; 3],
    /// Their numbers in the mesh. An unused lane has `u32::MAX`.
    pub triangles: [u32; LANES],
}

impl Pack {
    pub const EMPTY: Self = Self { corners: [[[0.0; LANES]; 3]; 3], triangles: [u32::MAX; LANES] };

    pub fn set(&mut self, lane: usize, triangle: u32, corners: [Vec3; 3]) {
        self.triangles[lane] = triangle;
        for (to, corner) in self.corners.iter_mut().zip(corners) {
            [to[0][lane], to[1][lane], to[2][lane]] = corner.to_array();
        }
    }
}

/// A ray, as the shear that makes it the last of three axes.
pub struct Shear {
    axes: [usize; 3],
    origin: [f32; 3],
    factors: [f32; 3],
}

/// Where a ray's line meets the triangles of a pack.
pub struct Crossings {
    /// A bit for each that it meets.
    pub lanes: u64,
    /// A bit for each whose front it meets.
    pub fronts: u64,
    pub distances: [f32; LANES],
}

impl Shear {
    #[inline(always)]
    pub fn of(ray: Ray) -> Self {
        let (origin, direction) = (ray.origin.to_array(), ray.direction.to_array());
        let z = ray.direction.abs().max_position();
        let (x, y) = [(1, 2), (2, 0), (0, 1)][z];
        // Looking down an axis is a mirror, which a swap undoes.
        let (x, y) = if direction[z] < 0.0 { (y, x) } else { (x, y) };
        let along = 1.0 / direction[z];
        Self {
            axes: [x, y, z],
            origin: [origin[x], origin[y], origin[z]],
            factors: [direction[x] * along, direction[y] * along, along],
        }
    }

    #[inline(always)]
    pub fn cross<S: Simd>(&self, simd: S, pack: &Pack, faces: Faces) -> Option<Crossings> {
        let a = self.apply(simd, &pack.corners[0]);
        let b = self.apply(simd, &pack.corners[1]);
        let c = self.apply(simd, &pack.corners[2]);
        let u = c[0] * b[1] - c[1] * b[0];
        let v = a[0] * c[1] - a[1] * c[0];
        let w = b[0] * a[1] - b[1] * a[0];
        let sum = u + v + w;
        let fronts =
            (u.simd_ge(0.0) & v.simd_ge(0.0) & w.simd_ge(0.0) & sum.simd_gt(0.0)).to_bitmask();
        let backs =
            (u.simd_le(0.0) & v.simd_le(0.0) & w.simd_le(0.0) & sum.simd_lt(0.0)).to_bitmask();
        let lanes = match faces {
            Faces::Fronts => fronts,
            Faces::Backs => backs,
            Faces::Both => fronts | backs,
        };
        if lanes == 0 {
            return None;
        }
        let distances = (u * a[2] + v * b[2] + w * c[2]) / sum * self.factors[2];
        Some(Crossings { lanes, fronts, distances: distances.to_array() })
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, corner: &[[f32; LANES]; 3]) -> [f32x8<S>; 3] {
        let x = f32x8::from_slice(simd, &corner[self.axes[0]]) - self.origin[0];
        let y = f32x8::from_slice(simd, &corner[self.axes[1]]) - self.origin[1];
        let z = f32x8::from_slice(simd, &corner[self.axes[2]]) - self.origin[2];
        [x - z * self.factors[0], y - z * self.factors[1], z]
    }
}
