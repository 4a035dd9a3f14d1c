//! The range of many values, found sixteen at a time.

use fearless_simd::{Level, dispatch};
use glam::Vec3;

use super::Bounds;

/// The least and the greatest of the values taken so far, none of which is NaN. It keeps sixteen
/// of each, so that it vectorises where it is inlined.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    least: [f32; 16],
    most: [f32; 16],
}

impl Extent {
    pub const EMPTY: Self = Self { least: [f32::INFINITY; 16], most: [f32::NEG_INFINITY; 16] };

    #[inline(always)]
    pub fn take(&mut self, values: &[f32]) {
        // Lanes of its own, so that one call need not wait for the last.
        let mut lanes = Self::EMPTY;
        for chunk in values.as_chunks().0 {
            lanes.widen(chunk, chunk);
        }
        match values.last_chunk() {
            Some(last) => lanes.widen(last, last),
            None => values.iter().for_each(|&value| lanes.widen(&[value; 16], &[value; 16])),
        }
        self.widen(&lanes.least, &lanes.most);
    }

    #[inline(always)]
    fn widen(&mut self, least: &[f32; 16], most: &[f32; 16]) {
        for lane in 0..16 {
            self.least[lane] = lesser(self.least[lane], least[lane]);
            self.most[lane] = greater(self.most[lane], most[lane]);
        }
    }

    /// (least, greatest)
    pub fn range(self) -> (f32, f32) {
        // Adding zero turns -0 into 0, whichever of them came first.
        let least = self.least.into_iter().fold(f32::INFINITY, lesser) + 0.0;
        (least, self.most.into_iter().fold(f32::NEG_INFINITY, greater) + 0.0)
    }
}

/// Not `f32::min`, whose loops Rust 1.95 has miscompiled.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Bounds {
    /// The box around one or more points, given axis by axis.
    #[inline(never)]
    pub(crate) fn of_axes(level: Level, axes: [&[f32]; 3]) -> Self {
        let mut extents = [Extent::EMPTY; 3];
        dispatch!(level, _ => for (extent, values) in extents.iter_mut().zip(axes) {
            extent.take(values);
        });
        Self::of_extents(extents)
    }

    /// The box with these extents along x, y and z.
    pub(crate) fn of_extents(extents: [Extent; 3]) -> Self {
        let [x, y, z] = extents.map(Extent::range);
        Self { min: Vec3::new(x.0, y.0, z.0), max: Vec3::new(x.1, y.1, z.1) }
    }
}
