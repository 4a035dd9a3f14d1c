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
    /// The side of a voxel, in metres. Above 0. Default 1.
    pub voxel_size: f32,
    /// If not 0, neighbouring faces of one colour merge into rectangles. Default 0.
    pub greedy: u32,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_vox_desc_init(desc: *mut mk_vox_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Loads what a .vox file shows at frame 0 into `scene`. UV0 points into a palette texture.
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
    byte_count: size_t,
    desc: *const mk_vox_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let name = arguments::text(name, "name")?;
            let bytes = arguments::array(bytes, byte_count, "bytes")?;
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
        Self { size: 0, voxel_size: desc.voxel_size, greedy: desc.greedy.into() }
    }
}

impl mk_vox_desc {
    fn convert(self) -> VoxDesc {
        VoxDesc { voxel_size: self.voxel_size, greedy: self.greedy != 0 }
    }
}
