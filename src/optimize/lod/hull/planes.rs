//! The point that lies nearest to some planes.

use glam::{Mat3, Vec3};

#[derive(Clone, Copy)]
pub struct Planes {
    normals: Mat3,
    offsets: Vec3,
    weight: f32,
}

impl Planes {
    pub const NONE: Self = Self { normals: Mat3::ZERO, offsets: Vec3::ZERO, weight: 0.0 };

    /// Adds the plane that lies `offset` from the origin along its unit normal.
    pub fn add(&mut self, normal: Vec3, offset: f32, weight: f32) {
        let n = normal * weight;
        self.normals += Mat3::from_cols(n * normal.x, n * normal.y, n * normal.z);
        self.offsets += n * offset;
        self.weight += weight;
    }

    /// Three steps from `start` towards their meeting point. Each is held back with the share `pull`
    /// of their weight, so that planes that are almost parallel send it nowhere far.
    pub fn nearest(&self, start: Vec3, pull: f32) -> Vec3 {
        if self.weight < f32::MIN_POSITIVE {
            return start;
        }
        let inverse = (self.normals / self.weight + Mat3::IDENTITY * pull).inverse();
        (0..3).fold(start, |at, _| inverse * (self.offsets / self.weight + at * pull))
    }
}
