//! Lightmap UVs.

use libc::size_t;

use super::arguments::{self, Description};
use super::guard::guard;
use super::handle::{self, Handle};
use super::{mk_error, mk_mesh, mk_scene};
use crate::Result;
use crate::edit::{self, Atlas, UnwrapDesc};

/// The lightmap that a mesh is unwrapped for.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_unwrap_desc {
    pub size: u32,
    /// Texels along each side. From 16 to 16384. Default 1024.
    pub resolution: i32,
    /// The least gap between two charts, in texels along U or V. Half of it is left at the edge.
    /// From 0 to 64. Default 2, with which bilinear filtering never mixes two charts.
    pub padding: f32,
    /// An edge is a seam if the normals on its two sides differ by more degrees than this.
    /// From 0 to 180. Default 40.
    pub hard_angle: f32,
    /// Above 0, a mesh gets the least resolution that holds so many texels to a metre, if that
    /// is no more than `resolution`. Default 0.
    pub texels_per_meter: f32,
}

/// How a mesh lies in its lightmap. It is all zeros if no triangle has an area.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_atlas {
    /// The connected pieces.
    pub chart_count: u32,
    /// The share of the lightmap that triangles cover, from 0 to 1.
    pub fill: f32,
    /// Texels to a metre, at `resolution`.
    pub texels_per_meter: f32,
    /// The texels a side at which the padding holds. It is more than was asked for, with a warning,
    /// if that had no room for so many charts.
    pub resolution: u32,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_unwrap_desc_init(desc: *mut mk_unwrap_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Gives `mesh` lightmap UVs in MK_UV1: within 0..1, with no overlaps, padded, and of even density.
/// Vertices are split along the seams. Triangles keep their order and their submeshes.
/// `atlas` may be null. Otherwise `size` is `sizeof *atlas`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_unwrap(
    mesh: *mut mk_mesh,
    desc: *const mk_unwrap_desc,
    atlas: *mut mk_atlas,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || run(mesh, desc, atlas, size, edit::unwrap)) }
}

/// As mk_mesh_unwrap, for each mesh of `scene`, in a square of its own. `atlas` gets the charts of
/// all, their mean fill, and the least density and the greatest resolution among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_unwrap(
    scene: *mut mk_scene,
    desc: *const mk_unwrap_desc,
    atlas: *mut mk_atlas,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || run(scene, desc, atlas, size, edit::unwrap_scene)) }
}

/// # Safety
/// The header's rules for pointers.
unsafe fn run<H: Handle>(
    target: *mut H,
    desc: *const mk_unwrap_desc,
    atlas: *mut mk_atlas,
    size: size_t,
    unwrap: fn(&mut H::Value, &UnwrapDesc) -> Result<Atlas>,
) -> Result<()> {
    if !atlas.is_null() {
        arguments::check_size::<mk_atlas>(size, "mk_atlas")?;
    }
    // SAFETY: the caller's promise.
    unsafe {
        let mk_unwrap_desc { resolution, padding, hard_angle, texels_per_meter, size: _ } =
            arguments::description(desc)?;
        let desc =
            UnwrapDesc { resolution, padding, hard_angle, texels_per_meter, ..Default::default() };
        let Atlas { charts, fill, texels_per_meter, resolution } =
            handle::change(target, |target| unwrap(target, &desc))?;
        let made = mk_atlas { chart_count: charts, fill, texels_per_meter, resolution };
        if atlas.is_null() {
            Ok(())
        } else {
            arguments::write_struct(made, atlas, size, "mk_atlas")
        }
    }
}

// SAFETY: it begins with its size, and holds numbers with no gaps.
unsafe impl Description for mk_unwrap_desc {
    const NAME: &str = "mk_unwrap_desc";

    fn defaults() -> Self {
        let UnwrapDesc { resolution, padding, hard_angle, texels_per_meter, .. } =
            UnwrapDesc::default();
        Self { size: 0, resolution, padding, hard_angle, texels_per_meter }
    }
}
