//! Axis-aligned boxes.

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
