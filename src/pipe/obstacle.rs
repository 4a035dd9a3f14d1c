//! What a routed pipe goes around.

use glam::{Mat3, Vec3};

use super::desc::CHECK;
use crate::{Result, Space};

/// A box, a sphere or a capsule. Its centre and axes are in the mesh's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Obstacle {
    /// [`BOX`](Self::BOX), [`SPHERE`](Self::SPHERE) or [`CAPSULE`](Self::CAPSULE).
    pub shape: u32,
    /// Its middle.
    pub center: Vec3,
    /// A box's three half extents, at right angles. For a capsule, the first is half its segment.
    pub axes: [Vec3; 3],
    /// The radius of a sphere or a capsule, in metres.
    pub radius: f32,
}

impl Obstacle {
    /// The `shape` of a box.
    pub const BOX: u32 = 0;
    /// The `shape` of a sphere.
    pub const SPHERE: u32 = 1;
    /// The `shape` of a capsule.
    pub const CAPSULE: u32 = 2;

    /// A box whose edges are `size` long, and lie along the columns of `rotation`.
    pub fn cuboid(center: Vec3, rotation: Mat3, size: Vec3) -> Self {
        let axes = Vec3::AXES.map(|axis| rotation * (axis * size * 0.5));
        Self { shape: Self::BOX, center, axes, radius: 0.0 }
    }

    /// All within `radius` of `center`.
    pub fn sphere(center: Vec3, radius: f32) -> Self {
        Self { shape: Self::SPHERE, center, axes: [Vec3::ZERO; 3], radius }
    }

    /// All within `radius` of the segment from `a` to `b`.
    pub fn capsule(a: Vec3, b: Vec3, radius: f32) -> Self {
        let axes = [(b - a) * 0.5, Vec3::ZERO, Vec3::ZERO];
        Self { shape: Self::CAPSULE, center: (a + b) * 0.5, axes, radius }
    }

    /// The half extents and the radius that its shape uses: any shape is a box with rounded edges.
    pub(super) fn rounded_box(&self) -> ([Vec3; 3], f32) {
        match self.shape {
            Self::SPHERE => ([Vec3::ZERO; 3], self.radius),
            Self::CAPSULE => ([self.axes[0], Vec3::ZERO, Vec3::ZERO], self.radius),
            _ => (self.axes, 0.0),
        }
    }

    /// `name` is what an error calls it.
    pub(super) fn check(&self, name: &str) -> Result<()> {
        if self.shape > Self::CAPSULE {
            let rule = "0 (a box), 1 (a sphere) or 2 (a capsule)";
            return Err(CHECK.fail(&format!("{name}.shape"), self.shape, rule));
        }
        // The field's name is only made for a failure.
        let named = |field: &str, check: &dyn Fn(&str) -> Result<()>| {
            check(name).or_else(|_| check(&format!("{name}{field}")))
        };
        named(".center", &|name| CHECK.point(name, self.center))?;
        named("'s axis", &|name| self.axes.iter().try_for_each(|&axis| CHECK.point(name, axis)))?;
        named(".radius", &|name| CHECK.length(name, self.radius))
    }

    pub(super) fn in_unity(&self, space: &Space) -> Self {
        let axes = self.axes.map(|axis| space.point_in(axis));
        Self { center: space.point_in(self.center), axes, ..*self }
    }
}
