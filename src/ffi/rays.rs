//! Rays, hits and placements, which pipes and terrain queries share.

use glam::{Affine3, Mat3};

use super::mk_vec3;
use crate::{Hit, Ray};

/// A ray with no end. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_ray {
    pub origin: mk_vec3,
    /// Of any length. Those that a pipe asks about point straight down, and have length 1.
    pub direction: mk_vec3,
}

/// Where a ray first meets the ground. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_hit {
    pub point: mk_vec3,
    /// The ground's normal there, of any length. Zero for a miss.
    pub normal: mk_vec3,
}

// Rays and hits cross the boundary in place: on both sides each is six floats.
const _: () =
    assert!(size_of::<mk_ray>() == size_of::<Ray>() && size_of::<mk_hit>() == size_of::<Hit>());

/// The placement of an object: the columns of its matrix. It never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_transform {
    pub x_axis: mk_vec3,
    pub y_axis: mk_vec3,
    pub z_axis: mk_vec3,
    pub origin: mk_vec3,
}

/// # Safety
/// `transform` is null or readable.
pub(super) unsafe fn placement(transform: *const mk_transform) -> Option<Affine3> {
    (!transform.is_null()).then(|| {
        // SAFETY: the caller's promise.
        let at = unsafe { transform.read_unaligned() };
        let axes = Mat3::from_cols(at.x_axis.into(), at.y_axis.into(), at.z_axis.into());
        Affine3::from_mat3_translation(axes, at.origin.into())
    })
}
