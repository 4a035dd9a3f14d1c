//! The least box around the tubes, to the bit, from only the rings that could touch it.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use glam::Vec2;

use super::Tubes;
use super::frames::Group;
use super::ring::Batch;
use crate::Bounds;
use crate::mesh::{Affine, Extent, Lanes};

impl Tubes {
    pub(super) fn bounds(&self, level: Level) -> Bounds {
        if self.solids.is_empty() {
            return Bounds::default();
        }
        if let Some(distortion) = &self.distortion {
            return self.distorted_bounds(level, &distortion.points);
        }
        let mut bounds = Bounds::default();
        for axis in 0..3 {
            (bounds.min[axis], bounds.max[axis]) = dispatch!(level, simd => self.range(simd, axis));
        }
        bounds
    }

    /// (least, greatest)
    #[inline(always)]
    fn range<S: Simd>(&self, simd: S, axis: usize) -> (f32, f32) {
        // A ring lies within a ball, so the box reaches at least the near side of each ball.
        let (mut least, mut most) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MIN));
        for solid in &self.solids {
            let reach = self.sections.list[solid.section].reach;
            for group in &self.groups[solid.groups()] {
                let (low, high) = balls(simd, group, axis, reach);
                (least, most) = (least.min(high), most.max(low));
            }
        }
        let (floor, ceiling) = (least.reduce_min(), most.reduce_max());
        for solid in &self.solids {
            let section = &self.sections.list[solid.section];
            for group in &self.groups[solid.groups()] {
                let (low, high) = balls(simd, group, axis, section.reach);
                if (low.simd_lt(floor) | high.simd_gt(ceiling)).any_true() {
                    let (low, high) = rings(simd, group, axis, &section.wall.points[1..]);
                    (least, most) = (least.min(low), most.max(high));
                }
            }
        }
        // Adding zero turns -0 into 0, between which `min` and `max` may choose either way.
        (least.reduce_min() + 0.0, most.reduce_max() + 0.0)
    }

    fn distorted_bounds(&self, level: Level, map: &Affine) -> Bounds {
        let (mut extents, mut moved) = ([Extent::EMPTY; 3], Lanes::<3>::new());
        self.sweep(level, &self.solids, Batch::new(false, false, false), &mut |batch| {
            dispatch!(level, _ => {
                map.points(batch.positions.slices(), &mut moved);
                for (extent, values) in extents.iter_mut().zip(moved.iter()) {
                    extent.take(&values[..batch.len]);
                }
            });
        });
        Bounds::of_extents(extents)
    }
}

/// Limits that no corner of each ring passes, with room for rounding.
#[inline(always)]
fn balls<S: Simd>(simd: S, group: &Group, axis: usize, reach: f32) -> (f32x8<S>, f32x8<S>) {
    let center = f32x8::load_array_ref(simd, &group.center[axis]);
    let radius = f32x8::load_array_ref(simd, &group.radius) * (reach * 1.01);
    (center - radius, center + radius)
}

/// Each ring's least and greatest corner, rounded as the vertices are.
#[inline(always)]
fn rings<S: Simd>(simd: S, group: &Group, axis: usize, points: &[Vec2]) -> (f32x8<S>, f32x8<S>) {
    let load = |values| f32x8::load_array_ref(simd, values);
    let a = load(&group.across[axis]) * load(&group.radius);
    let b = load(&group.beside[axis]) * load(&group.radius);
    let (mut low, mut high) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MIN));
    for point in points {
        let offset = a * point.x + b * point.y;
        (low, high) = (low.min(offset), high.max(offset));
    }
    (low + load(&group.center[axis]), high + load(&group.center[axis]))
}
