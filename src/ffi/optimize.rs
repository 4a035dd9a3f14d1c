//! Making a model ready for a game, and the boxes that it then collides with.

use std::ptr;

use libc::{c_char, size_t};

use super::arguments::{self, Description, item, write_struct};
use super::guard::guard;
use super::{handle, mk_bounds, mk_error, mk_scene};
use crate::optimize::{OptimizeDesc, Removal};
use crate::{Result, Scene, memory};

/// Leaves out what cannot be seen from outside the model.
pub const MK_REMOVE_UNSEEN: u32 = 0;
/// Leaves out only what touching parts cover, so that a camera can go inside.
pub const MK_REMOVE_COVERED: u32 = 1;
/// Keeps every triangle.
pub const MK_REMOVE_NOTHING: u32 = 2;

/// How a model is made ready for a game. The scene then has a node for each group: the model, each
/// separate submodel, and each cell. With one level of detail that node holds the group's mesh.
/// With more, it has a child for each level. A mesh has a submesh for each finish and each print,
/// and its colours both in the vertices and in a palette texture.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_optimize_desc {
    pub size: u32,
    /// Which triangles are left out: an MK_REMOVE_ constant. Default MK_REMOVE_UNSEEN.
    pub remove: u32,
    /// Not 0 to draw faces of one colour in one plane with fewer triangles. Default 1.
    pub merge_faces: u32,
    /// Above 0, the model is cut into cells of about this many metres, for culling. Default 0.
    pub split_size: f32,
    /// The first level of detail that is made, from 0, the full model, to 4. Default 0.
    pub lod: i32,
    /// How many levels are made. At least 1, and they end at level 4. Default 1.
    pub lod_count: i32,
    /// The model, and each separate submodel, gets at most this many boxes to collide with.
    /// From 0 to 1,024. Default 0.
    pub collider_boxes: i32,
    /// Must be 0.
    pub reserved: u32,
    /// Submodels or parts that stay nodes of their own, so that they can move. They hide nothing of
    /// the rest, and the rest hides nothing of them. A name matches in any case, with or without
    /// its ending. One that matches nothing is an error. Default null.
    pub separate: *const *const c_char,
    pub separate_count: size_t,
}

/// A box to collide with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_collider {
    /// The index of the node that it moves with.
    pub node: u32,
    /// In that node's frame.
    pub bounds: mk_bounds,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_optimize_desc_init(desc: *mut mk_optimize_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Describes one collider. They are in the order of their nodes. `size` is `sizeof *collider`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_collider(
    scene: *const mk_scene,
    index: u32,
    collider: *mut mk_collider,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        let collider = item(&scene.content().colliders, index, "collider")?;
        let bounds = scene.options().space.bounds_out(collider.bounds);
        Ok(mk_collider { node: collider.node, bounds: bounds.into() })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(handle::read(scene, describe)?, collider, size, "mk_collider"))
    }
}

// SAFETY: it begins with its size, and holds numbers and a nullable pointer with no gaps.
unsafe impl Description for mk_optimize_desc {
    const NAME: &str = "mk_optimize_desc";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, separate);

    fn defaults() -> Self {
        let desc = OptimizeDesc::default();
        Self {
            size: 0,
            remove: desc.remove as u32,
            merge_faces: desc.merge_faces.into(),
            split_size: desc.split_size,
            lod: desc.lod,
            lod_count: desc.lod_count,
            collider_boxes: desc.collider_boxes,
            reserved: 0,
            separate: ptr::null(),
            separate_count: 0,
        }
    }
}

/// Null stands for no optimising.
///
/// # Safety
/// The header's rules for pointers.
pub(super) unsafe fn read_optimize(desc: *const mk_optimize_desc) -> Result<Option<OptimizeDesc>> {
    if desc.is_null() {
        return Ok(None);
    }
    let mut separate = Vec::new();
    // SAFETY: the caller's promise.
    let desc = unsafe {
        let desc = arguments::description(desc)?;
        arguments::reserved(desc.reserved, mk_optimize_desc::NAME)?;
        for &name in arguments::array(desc.separate, desc.separate_count, "optimize: separate")? {
            let name = arguments::text(name, "optimize: a name in separate")?;
            memory::push(&mut separate, name.to_owned())?;
        }
        desc
    };
    let removals = [Removal::Unseen, Removal::Covered, Removal::Nothing];
    Ok(Some(OptimizeDesc {
        remove: arguments::choice(&removals, desc.remove, "optimize: remove")?,
        merge_faces: desc.merge_faces != 0,
        separate,
        split_size: desc.split_size,
        lod: desc.lod,
        lod_count: desc.lod_count,
        collider_boxes: desc.collider_boxes,
        ..Default::default()
    }))
}
