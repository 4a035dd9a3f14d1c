//! Engines' conventions, and the way between them and Unity's, in which every plan is kept.

use glam::Vec3;

use super::Bounds;
use crate::Result;
use crate::check::Check;

/// A direction along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Axis {
    PositiveX,
    NegativeX,
    PositiveY,
    NegativeY,
    PositiveZ,
    NegativeZ,
}

/// The order of a triangle's corners on screen, seen from its front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Winding {
    Clockwise,
    CounterClockwise,
}

/// The corner of an image at which UV0 and UV1 are (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum UvOrigin {
    BottomLeft,
    TopLeft,
}

/// An engine's conventions. Start from a preset.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Space {
    /// Where Unity's +X points.
    pub right: Axis,
    /// Where Unity's +Y points.
    pub up: Axis,
    /// Where Unity's +Z points.
    pub forward: Axis,
    /// How a front face looks on screen.
    pub winding: Winding,
    /// 1 for metres, 100 for centimetres. From 1e-6 to 1e6.
    pub units_per_meter: f32,
    /// Where V is 0.
    pub uv_origin: UvOrigin,
    /// Whether a tangent's fourth component has the opposite sign to Unity's.
    pub flip_tangent_sign: bool,
}

impl Axis {
    pub(crate) const ALL: [Self; 6] = [
        Self::PositiveX,
        Self::NegativeX,
        Self::PositiveY,
        Self::NegativeY,
        Self::PositiveZ,
        Self::NegativeZ,
    ];

    pub(crate) fn index(self) -> usize {
        self as usize / 2
    }

    pub(crate) fn sign(self) -> f32 {
        [1.0, -1.0][self as usize % 2]
    }
}

impl Space {
    /// Left-handed, Y up, clockwise fronts, metres, V up.
    pub const UNITY: Self = Self {
        right: Axis::PositiveX,
        up: Axis::PositiveY,
        forward: Axis::PositiveZ,
        winding: Winding::Clockwise,
        units_per_meter: 1.0,
        uv_origin: UvOrigin::BottomLeft,
        flip_tangent_sign: false,
    };

    /// Right-handed (Unity's X negated), Y up, counter-clockwise fronts, metres, V down.
    pub const GLTF: Self = Self {
        right: Axis::NegativeX,
        winding: Winding::CounterClockwise,
        uv_origin: UvOrigin::TopLeft,
        flip_tangent_sign: true,
        ..Self::UNITY
    };

    /// As glTF, with clockwise fronts.
    pub const GODOT: Self = Self { winding: Winding::Clockwise, ..Self::GLTF };

    /// Left-handed, X forward, Z up, counter-clockwise fronts, centimetres, V down, and normal
    /// maps whose green points down.
    pub const UNREAL: Self = Self {
        right: Axis::PositiveY,
        up: Axis::PositiveZ,
        forward: Axis::PositiveX,
        winding: Winding::CounterClockwise,
        units_per_meter: 100.0,
        uv_origin: UvOrigin::TopLeft,
        flip_tangent_sign: true,
    };

    pub(crate) fn validate(&self) -> Result<()> {
        let check = Check("space");
        let [a, b, c] = self.axes().map(Axis::index);
        if a == b || b == c || a == c {
            let value = format!("{:?}", self.axes());
            return Err(check.fail("[right, up, forward]", value, "three different axes"));
        }
        check.within("units_per_meter", self.units_per_meter, 1e-6..=1e6)
    }

    /// Where each of Unity's axes points.
    pub(crate) fn axes(&self) -> [Axis; 3] {
        [self.right, self.up, self.forward]
    }

    /// A direction of Unity's space, in this one.
    pub(crate) fn direction_out(&self, unity: Vec3) -> Vec3 {
        let mut out = Vec3::ZERO;
        for (i, axis) in self.axes().into_iter().enumerate() {
            out[axis.index()] = unity[i] * axis.sign();
        }
        out
    }

    /// A direction of this space, in Unity's.
    pub(crate) fn direction_in(&self, here: Vec3) -> Vec3 {
        Vec3::from(self.axes().map(|axis| here[axis.index()] * axis.sign()))
    }

    /// A point of Unity's space, in this one.
    pub(crate) fn point_out(&self, unity: Vec3) -> Vec3 {
        self.direction_out(unity) * self.units_per_meter
    }

    /// A point of this space, in Unity's.
    pub(crate) fn point_in(&self, here: Vec3) -> Vec3 {
        self.direction_in(here) / self.units_per_meter
    }

    /// A box of Unity's space, in this one.
    pub(crate) fn bounds_out(&self, unity: Bounds) -> Bounds {
        Bounds::around([unity.min, unity.max].map(|corner| self.point_out(corner)))
    }

    /// A quaternion (x, y, z, w) of Unity's space, in this one.
    pub(crate) fn rotation_out(&self, [x, y, z, w]: [f32; 4]) -> [f32; 4] {
        // A rotation's axis turns round in a mirror.
        let [a, b, c] = Vec3::AXES.map(|axis| self.direction_out(axis));
        let axis = self.direction_out(Vec3::new(x, y, z)) * a.cross(b).dot(c);
        [axis.x, axis.y, axis.z, w]
    }

    /// Factors along Unity's axes, along this space's.
    pub(crate) fn scale_out(&self, unity: Vec3) -> Vec3 {
        self.direction_out(unity) * self.direction_out(Vec3::ONE)
    }
}
