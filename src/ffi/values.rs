//! Small values that never grow.

use glam::Vec3;

use crate::Bounds;

/// A point in a plane. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct mk_vec2 {
    pub x: f32,
    pub y: f32,
}

/// A point or a direction. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct mk_vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// The least box around some points. Around none, it is a point at the origin. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct mk_bounds {
    pub min: mk_vec3,
    pub max: mk_vec3,
}

impl From<Vec3> for mk_vec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<mk_vec3> for Vec3 {
    fn from(mk_vec3 { x, y, z }: mk_vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Bounds> for mk_bounds {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}
