//! Geometry within one plane.

use glam::{DVec2, DVec3, Vec3};

use super::ON;

/// Axes in a plane, in which triangles run counter-clockwise.
#[derive(Clone, Copy)]
pub(super) struct Frame([DVec3; 2]);

impl Frame {
    /// The axes are askew, so that rows of bricks do not run along them.
    pub fn facing(normal: Vec3) -> Self {
        let normal = normal.as_dvec3().normalize();
        let (u, v) = normal.any_orthonormal_pair();
        let across = (u * 0.918_273 + v * 0.395_947).normalize();
        Self([across, normal.cross(across)])
    }

    pub fn point(&self, point: Vec3) -> DVec2 {
        self.0.map(|axis| axis.dot(point.as_dvec3())).into()
    }
}

/// Twice the area of a triangle: above 0 if `c` lies to the left of the line from `a` to `b`.
#[inline]
pub(super) fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

/// Whether `point` lies on the line from `a` to `b`, and between them.
#[inline]
pub(super) fn lies_between(point: DVec2, a: DVec2, b: DVec2) -> bool {
    let area = turn(a, b, point);
    area * area <= ON * ON * a.distance_squared(b) && (a - point).dot(b - point) < 0.0
}

/// Whether a triangle runs counter-clockwise, and is too wide for rounding to turn it over.
#[inline]
pub(super) fn is_sound(a: DVec2, b: DVec2, c: DVec2) -> bool {
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    let area = turn(a, b, c);
    area > 0.0 && area * area > ON * ON / 4.0 * longest
}

/// Rises from 0 to 4 with the counter-clockwise angle from `from` to `to`.
pub(super) fn sweep(from: DVec2, to: DVec2) -> f64 {
    let (along, across) = (from.dot(to), from.perp_dot(to));
    let share = along / (along.abs() + across.abs());
    if across >= 0.0 { 1.0 - share } else { 3.0 + share }
}
