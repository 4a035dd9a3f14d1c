//! Welding and simplifying.

use libc::size_t;

use super::arguments::{self, Description};
use super::guard::guard;
use super::{handle, mk_error, mk_mesh};
use crate::edit::{self, SimplifyDesc, WeldDesc};

/// Which vertices to weld.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_weld_desc {
    pub size: u32,
    /// Positions this near become one, in metres. None moves further. Default 0.00001.
    pub distance: f32,
    /// Normals this near become their mean, in degrees from 0 to 180. Default 1.
    pub crease_angle: f32,
    /// If not 0, vertices that differ in colour or UVs stay apart. If 0, the first one's are kept.
    /// Default 1.
    pub keep_seams: u32,
}

/// How far to simplify. It stops at the count of triangles or at `max_error`, whichever comes first.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_simplify_desc {
    pub size: u32,
    /// The share of the triangles to keep, from 0 to 1. Default 0.5.
    pub share: f32,
    /// If above 0, the most triangles to keep, in place of `share`. Default 0.
    pub triangles: i32,
    /// If above 0, the greatest error, in metres. Default 0.
    pub max_error: f32,
    /// If not 0, open edges stay as they are, so that the mesh still meets its neighbours. Default 0.
    pub lock_borders: u32,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_weld_desc_init(desc: *mut mk_weld_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_simplify_desc_init(desc: *mut mk_simplify_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Joins the vertices of each submesh that are at one place and look alike. Unused vertices go, and
/// so do triangles and lines with two corners at one place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_weld(
    mesh: *mut mk_mesh,
    desc: *const mk_weld_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let mk_weld_desc { distance, crease_angle, keep_seams, size: _ } =
                arguments::description(desc)?;
            let desc = WeldDesc {
                distance,
                crease_angle,
                keep_seams: keep_seams != 0,
                ..Default::default()
            };
            handle::change(mesh, |mesh| edit::weld(mesh, &desc))
        })
    }
}

/// Removes the triangles that matter least. None flips, and no submesh is emptied. `deviation`, unless
/// it is null, gets the error in metres: no vertex of the source is further than that from the
/// result, and no border or seam has moved further. A loose piece that small may vanish.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_simplify(
    mesh: *mut mk_mesh,
    desc: *const mk_simplify_desc,
    deviation: *mut f32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let mk_simplify_desc { share, triangles, max_error, lock_borders, size: _ } =
                arguments::description(desc)?;
            let desc = SimplifyDesc {
                share,
                triangles,
                max_error,
                lock_borders: lock_borders != 0,
                ..Default::default()
            };
            let found = handle::change(mesh, |mesh| edit::simplify(mesh, &desc))?;
            if deviation.is_null() {
                Ok(())
            } else {
                arguments::write_value(found, deviation, "deviation")
            }
        })
    }
}

// SAFETY: it begins with its size, and holds numbers with no gaps.
unsafe impl Description for mk_weld_desc {
    const NAME: &str = "mk_weld_desc";

    fn defaults() -> Self {
        let WeldDesc { distance, crease_angle, keep_seams, .. } = WeldDesc::default();
        Self { size: 0, distance, crease_angle, keep_seams: keep_seams.into() }
    }
}

// SAFETY: it begins with its size, and holds numbers with no gaps.
unsafe impl Description for mk_simplify_desc {
    const NAME: &str = "mk_simplify_desc";

    fn defaults() -> Self {
        let SimplifyDesc { share, triangles, max_error, lock_borders, .. } =
            SimplifyDesc::default();
        Self { size: 0, share, triangles, max_error, lock_borders: lock_borders.into() }
    }
}
