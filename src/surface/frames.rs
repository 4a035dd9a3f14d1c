//! Positions, normals and tangents that are computed sixteen at a time, and mended one by one.

use std::ops::Range;

use fearless_simd::{f32x16, mask32x16, prelude::*};
use glam::{DVec3, Vec3};

use super::holes::is_defined;
use crate::formula::Vector;
use crate::{Result, memory};

/// Sixteen vectors of space, as their x, y and z.
pub(super) type Vectors<S> = [f32x16<S>; 3];

/// Two derivatives give no normal if the square of their cross product is a lesser share than this
/// of their own squares' sum, squared. It is then mostly rounding.
const LEAST_SPREAD: f32 = 1e-11;

/// What a point holds. The value is the first of its three tables.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Position = 0,
    Normal = 3,
    Tangent = 6,
}

/// A table for each component. A normal whose x is NaN still needs mending.
#[derive(Default)]
pub(super) struct Frames([Vec<Vector>; 9]);

#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> f32x16<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Frames {
    pub fn resize(&mut self, vectors: usize) -> Result<()> {
        self.0.iter_mut().try_for_each(|table| memory::resize(table, vectors, Vector::splat(0.0)))
    }

    /// Stores sixteen points, with the tangent `along` and the normal `along` x `across`. Says
    /// which of them have a normal.
    #[inline(always)]
    pub fn store<S: Simd>(
        &mut self,
        simd: S,
        vector: usize,
        position: Vectors<S>,
        along: Vectors<S>,
        across: Vectors<S>,
    ) -> mask32x16<S> {
        let normal = [
            along[1] * across[2] - along[2] * across[1],
            along[2] * across[0] - along[0] * across[2],
            along[0] * across[1] - along[1] * across[0],
        ];
        let (normal_square, along_square) = (dot(normal, normal), dot(along, along));
        let size = along_square + dot(across, across);
        let sound = normal_square.simd_gt(size * size * LEAST_SPREAD + 1e-30) & size.simd_lt(1e19);
        let one = f32x16::splat(simd, 1.0);
        let to_normal = sound.select(one / normal_square.sqrt(), f32x16::splat(simd, f32::NAN));
        let to_tangent = one / along_square.sqrt();
        for c in 0..3 {
            self.0[Part::Position as usize + c][vector] = Vector::of(position[c]);
            self.0[Part::Normal as usize + c][vector] = Vector::of(normal[c] * to_normal);
            self.0[Part::Tangent as usize + c][vector] = Vector::of(along[c] * to_tangent);
        }
        sound
    }

    #[inline(always)]
    pub fn slices(&self, part: Part, points: Range<usize>) -> [&[f32]; 3] {
        let slice = |c: usize| &bytemuck::cast_slice(&self.0[part as usize + c])[points.clone()];
        [slice(0), slice(1), slice(2)]
    }

    #[inline]
    pub fn get(&self, part: Part, point: usize) -> Vec3 {
        let [x, y, z] = self.slices(part, point..point + 1);
        Vec3::new(x[0], y[0], z[0])
    }

    #[inline]
    pub fn set(&mut self, part: Part, point: usize, value: Vec3) {
        for (table, value) in self.0[part as usize..].iter_mut().zip(value.to_array()) {
            bytemuck::cast_slice_mut(table)[point] = value;
        }
    }

    /// A point's position, unless its x is undefined.
    #[inline]
    pub fn position(&self, point: usize) -> Option<DVec3> {
        let position = self.get(Part::Position, point);
        is_defined(position.x).then(|| position.as_dvec3())
    }

    #[inline]
    pub fn lacks_normal(&self, point: usize) -> bool {
        self.slices(Part::Normal, point..point + 1)[0][0].is_nan()
    }

    /// Sets a unit normal, and the tangent that is square to it and nearest to `along`.
    pub fn orient(&mut self, point: usize, normal: Vec3, along: DVec3) {
        self.set(Part::Normal, point, normal);
        self.set(Part::Tangent, point, square_to(normal, along));
    }
}

/// The unit vector that is square to the unit `normal` and nearest to `along`, or any if none is.
pub(super) fn square_to(normal: Vec3, along: DVec3) -> Vec3 {
    let rest = along.reject_from(normal.as_dvec3());
    match rest.length_squared() > along.length_squared() * 1e-12 {
        true => rest.normalize().as_vec3(),
        false => normal.any_orthonormal_vector(),
    }
}
