//! A scene's animation.

use libc::size_t;

use super::arguments::{item, write_struct};
use super::guard::guard;
use super::{handle, mk_error, mk_scene, mk_vec3};
use crate::Scene;

/// A track that sets its nodes' position, rotation and scale.
pub const MK_TRACK_POSE: u32 = 0;
/// A track that hides and shows its nodes.
pub const MK_TRACK_VISIBILITY: u32 = 1;

/// Key frames. From one key to the next the position moves evenly, and all else holds.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_track {
    /// Which of a key's fields count: an MK_TRACK_ constant.
    pub kind: u32,
    /// At least 1. Their frames rise.
    pub key_count: u32,
    /// 1 if the frames from its first key to its last repeat, before and after. If 0, those two
    /// keys hold.
    pub loops: u32,
}

/// A node's state at one frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_key {
    pub frame: u32,
    /// 1 if the node, with all below it, is not drawn.
    pub is_hidden: u32,
    pub position: mk_vec3,
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Below 0 on one axis where the node is a mirror image of what the scene lists.
    pub scale: mk_vec3,
}

/// Describes one track. `size` is `sizeof *track`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_track(
    scene: *const mk_scene,
    index: u32,
    track: *mut mk_track,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        let track = item(&scene.content().tracks, index, "track")?;
        let key_count = track.keys.len() as u32;
        Ok(mk_track { kind: track.kind as u32, key_count, loops: track.loops.into() })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(handle::read(scene, describe)?, track, size, "mk_track"))
    }
}

/// Describes one key of one track. `size` is `sizeof *key`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_key(
    scene: *const mk_scene,
    track: u32,
    index: u32,
    key: *mut mk_key,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        let keys = &item(&scene.content().tracks, track, "track")?.keys;
        let key = item(keys, index, "key")?.in_space(&scene.options().space);
        Ok(mk_key {
            frame: key.frame,
            is_hidden: key.is_hidden.into(),
            position: key.position.into(),
            rotation: key.rotation,
            scale: key.scale.into(),
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || write_struct(handle::read(scene, describe)?, key, size, "mk_key")) }
}
