//! Frames along a course.

use glam::Vec3;

/// A ring's place along the pipe. `across`, `beside` and `forward` are of length 1, and each is the
/// cross product of the next two.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub centre: Vec3,
    pub forward: Vec3,
    /// Towards the ring's first vertex.
    pub across: Vec3,
    pub beside: Vec3,
    /// Along the centre line from the start.
    pub distance: f32,
}

impl Frame {
    /// `towards` is far from parallel to `forward`.
    #[inline(always)]
    pub fn new(centre: Vec3, forward: Vec3, towards: Vec3, distance: f32) -> Self {
        let across = (towards - forward * towards.dot(forward)).normalize();
        Self { centre, forward, across, beside: forward.cross(across), distance }
    }

    #[inline(always)]
    pub fn carried(&self, centre: Vec3, forward: Vec3) -> Self {
        let alignment = 1.0 + self.forward.dot(forward);
        // A full reversal has no least turn: it turns about `across`.
        let share = if alignment > 1e-3 { 1.0 / alignment } else { 0.0 };
        let towards = self.across - (self.forward + forward) * (self.across.dot(forward) * share);
        Self::new(centre, forward, towards, self.distance + self.centre.distance(centre))
    }
}
