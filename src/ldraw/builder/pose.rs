//! Poses in the caller's space, and the way between them and LDraw's numbers.

use glam::{DAffine3, DMat3, DQuat, DVec3, Mat3, Vec3};

use crate::check::{Check, MAX_LENGTH};
use crate::ldraw::hierarchy::FLIP_Y;
use crate::ldraw::pose;
use crate::{Result, Space};

/// How far a position may move, in LDraw units, to be written with fewer decimals.
const POSITION_SLACK: f64 = 5e-4;

/// The same for a matrix's entries. A quaternion of `f32` leaves some 4e-7 in each.
const AXIS_SLACK: f64 = 2e-6;

/// Where an item is. It is a matrix, since files mirror and shear parts too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where the part's origin is.
    pub position: Vec3,
    /// The part's own axes, as columns.
    pub axes: Mat3,
}

impl Pose {
    /// At the origin, and not turned.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// At `position`, and not turned.
    pub const fn at(position: Vec3) -> Self {
        Self { position, axes: Mat3::IDENTITY }
    }

    /// Scaled, turned by a quaternion (x, y, z, w) of any length but 0, and then moved.
    pub fn from_trs(position: Vec3, rotation: [f32; 4], scale: Vec3) -> Self {
        let turn = DMat3::from_quat(DQuat::from_array(rotation.map(f64::from)).normalize());
        Self { position, axes: (turn * DMat3::from_diagonal(scale.as_dvec3())).as_mat3() }
    }

    /// The nearest position, rotation and scale. A mirror has a negative x scale; shear is lost.
    pub fn to_trs(&self) -> (Vec3, [f32; 4], Vec3) {
        let axes = self.axes.as_dmat3();
        let nearest = pose::Pose::nearest(&DAffine3::from_mat3(axes), false);
        let mirror = if axes.determinant() < 0.0 { -1.0 } else { 1.0 };
        (self.position, nearest.rotation, nearest.scale * Vec3::new(mirror, 1.0, 1.0))
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Converts between the caller's space (out) and LDraw's axes and units (in).
#[derive(Clone, Copy)]
pub struct Frame {
    /// LDraw's axes in the caller's space. Its transpose is its inverse.
    axes: DMat3,
    /// The caller's lengths to an LDraw unit.
    pub unit: f64,
    /// Metres to an LDraw unit.
    pub scale: f64,
}

impl Frame {
    pub fn new(space: &Space, scale: f32) -> Self {
        let [x, y, z] = Vec3::AXES.map(|axis| space.direction_out(axis).as_dvec3());
        Self {
            axes: DMat3::from_cols(x, y, z) * DMat3::from_diagonal(FLIP_Y),
            unit: f64::from(scale) * f64::from(space.units_per_meter),
            scale: scale.into(),
        }
    }

    pub fn direction_in(&self, direction: Vec3) -> DVec3 {
        self.axes.transpose() * direction.as_dvec3()
    }

    pub fn direction_out(&self, direction: DVec3) -> Vec3 {
        (self.axes * direction).as_vec3()
    }

    pub fn point_in(&self, point: Vec3) -> DVec3 {
        self.direction_in(point) / self.unit
    }

    pub fn point_out(&self, point: DVec3) -> Vec3 {
        self.direction_out(point * self.unit)
    }

    pub fn pose_out(&self, placement: &DAffine3) -> Pose {
        let axes = (self.axes * placement.matrix3 * self.axes.transpose()).as_mat3();
        Pose { position: self.point_out(placement.translation), axes }
    }

    /// The numbers that a line would hold for `pose`, unless no line can.
    pub fn placement_in(&self, pose: Pose) -> Result<DAffine3> {
        let (check, placement) = (Check("builder"), self.rounded(pose));
        if !is_writable(&DAffine3::from_translation(placement.translation)) {
            return Err(check.fail("position", pose.position, "within 1e9 LDraw units of 0"));
        }
        if !is_writable(&placement) || placement.matrix3.determinant() == 0.0 {
            let rule = "a matrix that scales by 1e-5 to 1e9 on every axis. Is a scale 0?";
            return Err(check.fail("axes", pose.axes, rule));
        }
        Ok(placement)
    }

    /// As [`placement_in`](Self::placement_in), for an item that is at `old`. A number that the
    /// caller has not changed keeps all its digits.
    pub fn moved(&self, old: &DAffine3, pose: Pose) -> Result<DAffine3> {
        let seen = self.pose_out(old);
        if pose == seen {
            return Ok(*old);
        }
        let [old, seen, new] =
            [*old, self.rounded(seen), self.placement_in(pose)?].map(|map| map.to_cols_array());
        let kept = std::array::from_fn(|i| if new[i] == seen[i] { old[i] } else { new[i] });
        Ok(DAffine3::from_cols_array(&kept))
    }

    fn rounded(&self, pose: Pose) -> DAffine3 {
        let axes = self.axes.transpose() * pose.axes.as_dmat3() * self.axes;
        // The digits past those of an `f32` are noise.
        let round = |value: f64, slack: f64| shortened(value, slack.max(value.abs() * 2e-7));
        DAffine3::from_mat3_translation(
            DMat3::from_cols_array(&axes.to_cols_array().map(|entry| round(entry, AXIS_SLACK))),
            self.point_in(pose.position).map(|length| round(length, POSITION_SLACK)),
        )
    }
}

/// Whether a line with these numbers could be read again.
pub fn is_writable(placement: &DAffine3) -> bool {
    placement.to_cols_array().iter().all(|number| number.abs() <= f64::from(MAX_LENGTH))
}

/// A placement that was computed from others, with no more than six decimals.
pub fn tidied(placement: DAffine3) -> DAffine3 {
    DAffine3::from_cols_array(&placement.to_cols_array().map(|number| shortened(number, 0.0)))
}

/// The number with the fewest decimals, six at most, that is within `slack` of `value`.
pub fn shortened(value: f64, slack: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    let round = |steps: f64| (value * steps).round() / steps + 0.0;
    let mut choices = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5].into_iter().map(round);
    choices.find(|short| (short - value).abs() <= slack).unwrap_or_else(|| round(1e6))
}
