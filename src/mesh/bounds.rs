//! Axis-aligned boxes.

use fearless_simd::{Level, dispatch};
use glam::Vec3;

/// The least box around some points. Around none, it is a point at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The least coordinate on each axis.
    pub min: Vec3,
    /// The greatest coordinate on each axis.
    pub max: Vec3,
}

impl Bounds {
    /// The box around `points`.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(Self::union).unwrap_or_default()
    }

    /// The box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Half the area of its sides, which tells how likely a ray is to meet it.
    pub(crate) fn half_area(self) -> f64 {
        let size = self.max.as_dvec3() - self.min.as_dvec3();
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    /// The eight corners.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|i| {
            Vec3::select(glam::BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0), self.max, self.min)
        })
    }
}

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
        let mut lanes = *self;
        for chunk in values.as_chunks().0 {
            lanes.take_lanes(chunk);
        }
        match values.last_chunk() {
            Some(last) => lanes.take_lanes(last),
            None => values.iter().for_each(|&value| lanes.take_lanes(&[value; 16])),
        }
        *self = lanes;
    }

    #[inline(always)]
    fn take_lanes(&mut self, values: &[f32; 16]) {
        for ((least, most), &value) in self.least.iter_mut().zip(&mut self.most).zip(values) {
            *least = if *least < value { *least } else { value };
            *most = if *most > value { *most } else { value };
        }
    }

    /// (least, greatest)
    pub fn range(self) -> (f32, f32) {
        // Adding zero turns -0 into 0, between which `min` and `max` may choose either way.
        let least = self.least.into_iter().fold(f32::INFINITY, f32::min) + 0.0;
        (least, self.most.into_iter().fold(f32::NEG_INFINITY, f32::max) + 0.0)
    }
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
