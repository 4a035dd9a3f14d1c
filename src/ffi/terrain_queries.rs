//! Heights, normals and rays on a built terrain.

use libc::size_t;

use super::guard::guard;
use super::rays::placement;
use super::{arguments, handle, mk_error, mk_hit, mk_mesh, mk_ray, mk_transform, mk_vec3};
use crate::Result;
use crate::terrain::Query;

/// For each point, the ground straight below or above it, and the upward normal of the triangle
/// there, of length 1. A point that is off the terrain or not finite gets a miss, which is all zeros.
///
/// `mesh` holds a terrain, and is only read. With a `local_to_world`, the placement of the object
/// that shows it, points and hits are in the world. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_terrain_sample(
    mesh: *const mk_mesh,
    local_to_world: *const mk_transform,
    points: *const mk_vec3,
    hits: *mut mk_hit,
    count: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (points, hits) =
                arguments::batch((points.cast(), "points"), (hits.cast(), "hits"), count)?;
            query(mesh, local_to_world, |terrain| terrain.sample(points, hits))
        })
    }
}

/// As mk_terrain_sample, for the nearest hit of each ray, from above or below. A direction may have
/// any length. One that is zero gives a miss.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_terrain_raycast(
    mesh: *const mk_mesh,
    local_to_world: *const mk_transform,
    rays: *const mk_ray,
    hits: *mut mk_hit,
    count: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (rays, hits) =
                arguments::batch((rays.cast(), "rays"), (hits.cast(), "hits"), count)?;
            query(mesh, local_to_world, |terrain| terrain.raycast(rays, hits))
        })
    }
}

/// # Safety
/// `mesh` is null or a live handle, and `local_to_world` is null or readable.
pub(super) unsafe fn query(
    mesh: *const mk_mesh,
    local_to_world: *const mk_transform,
    ask: impl FnOnce(Query) -> Result<()>,
) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        let placement = placement(local_to_world);
        handle::read(mesh, |mesh| {
            let terrain = Query::new(mesh)?;
            ask(placement.map_or(Ok(terrain), |placement| terrain.placed(placement))?)
        })
    }
}
