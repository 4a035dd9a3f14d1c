//! Rays, and the ground that answers them.

use glam::Vec3;

use crate::Result;

/// A ray with no end, in the mesh's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// A pipe's points straight down, and has length 1.
    pub direction: Vec3,
}

/// Where a [`Ray`] first meets the ground, in the mesh's space. The default is a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Hit {
    /// The point on the ground. To a pipe, one above the ray's origin is a hill too high to climb: a miss.
    pub point: Vec3,
    /// The ground's normal there, of any length. Zero for a miss.
    pub normal: Vec3,
}

/// Answers a build's rays, all in one call.
pub trait Ground {
    /// Fills in one hit for each ray. They come as misses. An error ends the build.
    fn cast(&mut self, rays: &[Ray], hits: &mut [Hit]) -> Result<()>;
}
