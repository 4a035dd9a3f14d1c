//! How nodes change from frame to frame.

use glam::Vec3;

use crate::Space;

/// What a track changes in the nodes that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackKind {
    /// Their position, rotation and scale.
    Pose,
    /// Whether they are hidden.
    Visibility,
}

/// Key frames. From one key to the next the position moves evenly, and all else holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Track {
    /// Which of a key's fields count.
    pub kind: TrackKind,
    /// At least one, with rising frames.
    pub keys: Vec<Key>,
    /// Whether the frames from its first key to its last repeat, before and after. If not, those
    /// two keys hold.
    pub loops: bool,
}

/// A node's state at one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Key {
    /// From 0.
    pub frame: u32,
    /// In its parent's frame.
    pub position: Vec3,
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Below 0 on one axis where the node is a mirror image of what the scene lists.
    pub scale: Vec3,
    /// Whether the node, with all below it, is not drawn.
    pub is_hidden: bool,
}

impl Key {
    /// A key that shows a node at its parent's origin.
    pub(crate) fn at_rest(frame: u32) -> Self {
        let rotation = [0.0, 0.0, 0.0, 1.0];
        Self { frame, position: Vec3::ZERO, rotation, scale: Vec3::ONE, is_hidden: false }
    }

    pub(crate) fn in_space(&self, space: &Space) -> Self {
        Self {
            position: space.point_out(self.position),
            rotation: space.rotation_out(self.rotation),
            scale: space.scale_out(self.scale),
            ..*self
        }
    }
}

impl Track {
    /// The key in force at `frame`, which may lie between two frames, with the position reached.
    pub fn at(&self, frame: f64) -> Key {
        let (from, to, share) = between(&self.keys, |key| key.frame, self.loops, frame);
        let position = from.position.as_dvec3().lerp(to.position.as_dvec3(), share);
        Key { position: position.as_vec3(), ..*from }
    }

    pub(crate) fn in_space(&self, space: &Space) -> Self {
        Self { keys: self.keys.iter().map(|key| key.in_space(space)).collect(), ..*self }
    }
}

/// The key in force at `frame`, the one that it moves toward, and the share of the way that is done.
pub(crate) fn between<K>(
    keys: &[K],
    frame_of: impl Fn(&K) -> u32,
    loops: bool,
    frame: f64,
) -> (&K, &K, f64) {
    let time = |key: &K| f64::from(frame_of(key));
    let (first, last) = (time(&keys[0]), time(&keys[keys.len() - 1]));
    let frame = if loops { first + (frame - first).rem_euclid(last - first + 1.0) } else { frame };
    let passed = keys.partition_point(|key| time(key) <= frame);
    match (passed.checked_sub(1).map(|index| &keys[index]), keys.get(passed)) {
        (Some(from), Some(to)) => (from, to, (frame - time(from)) / (time(to) - time(from))),
        (held, _) => (held.unwrap_or(&keys[0]), held.unwrap_or(&keys[0]), 0.0),
    }
}
