//! MagicaVoxel's `.vox` files.

use libc::{c_char, size_t};

use super::arguments::{self, Description};
use super::guard::guard;
use super::{handle, mk_error, mk_scene};
use crate::voxel::{self, VoxDesc};

/// How to load a MagicaVoxel file.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_vox_desc {
    pub size: u32,
    /// The side of a voxel, in metres. Above 0. Default 1; 0.1 suits most props.
    pub voxel_size: f32,
    /// If not 0, neighbouring faces of one colour merge into rectangles. Default 0.
    pub greedy: u32,
    /// If not 0, UV2.y holds the share of light that is shut out at each corner. Default 0.
    pub occlusion: u32,
    /// If not 0, merged faces are split so that a model has no T-junctions. Default 0.
    pub watertight: u32,
    /// If not 0, glass is opaque, and hides the faces behind it. Default 0.
    pub opaque: u32,
    /// If not 0, hidden layers and nodes are loaded, as nodes that are marked hidden. Default 0.
    pub keep_hidden: u32,
    /// The frame that the nodes stand in. From 0 to the file's last. Default 0.
    pub frame: i32,
    /// If not 0, the other frames are loaded too, as tracks and hidden nodes. Default 0.
    pub animated: u32,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_vox_desc_init(desc: *mut mk_vox_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Loads a .vox file into `scene`. UV0 points into a palette texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_vox_load_file(
    scene: *mut mk_scene,
    path: *const c_char,
    desc: *const mk_vox_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let path = arguments::path(path)?;
            let desc = arguments::description(desc)?.convert();
            handle::change(scene, |scene| voxel::load_file(scene, path, &desc))
        })
    }
}

/// As mk_vox_load_file, from memory. `name` is for errors and for the root node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_vox_load_bytes(
    scene: *mut mk_scene,
    name: *const c_char,
    bytes: *const u8,
    length: size_t,
    desc: *const mk_vox_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let name = arguments::text(name, "name")?;
            let bytes = arguments::array(bytes, length, "bytes")?;
            let desc = arguments::description(desc)?.convert();
            handle::change(scene, |scene| voxel::load_bytes(scene, name, bytes, &desc))
        })
    }
}

// SAFETY: it begins with its size, and holds numbers with no gaps.
unsafe impl Description for mk_vox_desc {
    const NAME: &str = "mk_vox_desc";

    fn defaults() -> Self {
        let desc = VoxDesc::default();
        Self {
            size: 0,
            voxel_size: desc.voxel_size,
            greedy: desc.greedy.into(),
            occlusion: desc.occlusion.into(),
            watertight: desc.watertight.into(),
            opaque: desc.opaque.into(),
            keep_hidden: desc.keep_hidden.into(),
            frame: desc.frame,
            animated: desc.animated.into(),
        }
    }
}

impl mk_vox_desc {
    fn convert(self) -> VoxDesc {
        VoxDesc {
            voxel_size: self.voxel_size,
            greedy: self.greedy != 0,
            occlusion: self.occlusion != 0,
            watertight: self.watertight != 0,
            opaque: self.opaque != 0,
            keep_hidden: self.keep_hidden != 0,
            frame: self.frame,
            animated: self.animated != 0,
            ..Default::default()
        }
    }
}
