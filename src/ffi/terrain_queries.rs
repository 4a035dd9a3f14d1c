//! Heights, normals and rays on a built terrain.

use std::ptr;

use glam::Vec3;
use libc::{c_void, size_t};

use super::guard::guard;
use super::pipe::placement;
use super::{arguments, handle, mk_error, mk_hit, mk_mesh, mk_ray, mk_transform, mk_vec3};
use crate::terrain::Query;
use crate::{Error, Ground, Hit, Ray, Result};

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
            let (points, hits) = batch(points.cast::<Vec3>(), "points", hits, count)?;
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
            let (rays, hits) = batch(rays.cast::<Ray>(), "rays", hits, count)?;
            query(mesh, local_to_world, |terrain| terrain.raycast(rays, hits))
        })
    }
}

/// A mk_ground_fn that rests a pipe on a terrain at the origin. `user` is the terrain's mk_mesh,
/// which is not the pipe's own and has the same space. Returns MK_OK or an MK_ERROR_ code. For a
/// terrain that stands elsewhere, call mk_terrain_raycast from a callback of your own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_terrain_ground(
    user: *mut c_void,
    rays: *const mk_ray,
    hits: *mut mk_hit,
    count: size_t,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(ptr::null_mut(), || {
            let (rays, hits) = batch(rays.cast::<Ray>(), "rays", hits, count)?;
            query(user.cast(), ptr::null(), |mut terrain| terrain.cast(rays, hits))
        })
    }
}

/// # Safety
/// `mesh` is null or a live handle, and `local_to_world` is null or readable.
unsafe fn query(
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

/// Borrows a batch's questions, and the room for their answers.
///
/// # Safety
/// Each pointer is null or has `count` items for as long as the result is used.
unsafe fn batch<'a, T>(
    questions: *const T,
    name: &str,
    hits: *mut mk_hit,
    count: size_t,
) -> Result<(&'a [T], &'a mut [Hit])> {
    let span = |start: usize, size: usize| start..start.saturating_add(size.saturating_mul(count));
    // SAFETY: the caller's promise.
    let items = unsafe { arguments::array(questions, count, name) }?;
    let (read, written) =
        (span(questions.addr(), size_of::<T>()), span(hits.addr(), size_of::<Hit>()));
    if !hits.is_null() && read.start < written.end && written.start < read.end {
        return Err(Error::invalid(format!("hits overlaps {name}")));
    }
    // SAFETY: the caller's promise, and the two arrays lie apart.
    Ok((items, unsafe { arguments::array_mut(hits.cast(), count, "hits") }?))
}
