//! What is made from a voxel world: lists of chunks, meshes, boxes and the hits of rays.

use libc::size_t;

use super::arguments::hand_over;
use super::guard::guard;
use super::{
    arguments, handle, mk_error, mk_int3, mk_mesh, mk_ray, mk_voxel_box, mk_voxel_desc,
    mk_voxel_grid, mk_voxel_world,
};
use crate::voxel::{self, VoxelHit, World};

/// Where a ray first meets a cell.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_voxel_hit {
    pub cell: mk_int3,
    /// Out of the face that the ray enters by: cell + normal is where to build. Zero if it starts inside.
    pub normal: mk_int3,
    /// From the ray's origin, in cells.
    pub distance: f32,
    /// What the cell holds. 0 for a miss, which is all zeros.
    pub value: u32,
}

/// Moves up to `capacity` chunks whose mesh may have changed to `chunks`, the longest waiting first,
/// and sets `count` to how many. The rest stay for the next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_take_changed(
    world: *mut mk_voxel_world,
    chunks: *mut mk_int3,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers. A `mk_int3` is laid out as three integers.
    unsafe {
        guard(error, || {
            let chunks = arguments::array_mut(chunks.cast::<[i32; 3]>(), capacity, "chunks")?;
            handle::change(world, |world| {
                // First, so that no chunk is lost if `count` is null.
                arguments::write_value(capacity.min(world.changed_count()), count, "count")?;
                world.take_changed(chunks);
                Ok(())
            })
        })
    }
}

/// Lists every chunk that may have faces. `count` is set even if `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_get_chunks(
    world: *const mk_voxel_world,
    chunks: *mut mk_int3,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            hand_over(
                &handle::read(world, World::chunks)?,
                (chunks, "chunks"),
                capacity,
                (count, "count"),
            )
        })
    }
}

/// Builds the faces of one chunk, as mk_voxel_build does. Its first cell, chunk * MK_VOXEL_CHUNK_SIDE, is
/// the mesh's (0, 0, 0). The world is only read, so many threads may build from it at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_build_chunk(
    world: *const mk_voxel_world,
    chunk: *const mk_int3,
    desc: *const mk_voxel_desc,
    mesh: *mut mk_mesh,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let chunk = arguments::value(chunk, "chunk")?.into();
            let desc = arguments::description(desc)?.convert()?;
            handle::read(world, |world| {
                handle::change(mesh, |mesh| world.build_chunk(mesh, chunk, &desc))
            })
        })
    }
}

/// Gives merged boxes, for colliders, that cover the cells that `grid` draws exactly and with no
/// overlap, but for those that are empty or whose value is in `passable`.
///
/// `count` is set even if `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_get_boxes(
    grid: *const mk_voxel_grid,
    passable: *const u32,
    passable_count: size_t,
    boxes: *mut mk_voxel_box,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (grid, mut found) = (arguments::description(grid)?.convert()?, Vec::new());
            voxel::boxes(
                &grid,
                arguments::array(passable, passable_count, "passable")?,
                &mut found,
            )?;
            hand_over(&found, (boxes, "boxes"), capacity, (count, "count"))
        })
    }
}

/// As mk_voxel_get_boxes, for one chunk. The boxes are counted from its first cell. There are at
/// most 16,384.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_get_chunk_boxes(
    world: *const mk_voxel_world,
    chunk: *const mk_int3,
    passable: *const u32,
    passable_count: size_t,
    boxes: *mut mk_voxel_box,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (chunk, mut found) = (arguments::value(chunk, "chunk")?.into(), Vec::new());
            let passable = arguments::array(passable, passable_count, "passable")?;
            handle::read(world, |world| world.chunk_boxes(chunk, passable, &mut found))?;
            hand_over(&found, (boxes, "boxes"), capacity, (count, "count"))
        })
    }
}

/// Finds the first cell within `max_distance` that is not empty and whose value is not in `passable`.
///
/// The direction may have any length, and `max_distance` may be infinite. A ray with no direction, or
/// one that is not finite, misses. `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_raycast(
    world: *const mk_voxel_world,
    ray: *const mk_ray,
    max_distance: f32,
    passable: *const u32,
    passable_count: size_t,
    hit: *mut mk_voxel_hit,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let convert = |VoxelHit { cell, normal, distance, value }| mk_voxel_hit {
        cell: cell.into(),
        normal: normal.into(),
        distance,
        value: value.into(),
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let mk_ray { origin, direction } = arguments::value(ray, "ray")?;
            let passable = arguments::array(passable, passable_count, "passable")?;
            let found = handle::read(world, |world| {
                Ok(world.raycast(origin.into(), direction.into(), max_distance, passable))
            })?;
            arguments::write_struct(
                found.map(convert).unwrap_or_default(),
                hit,
                size,
                "mk_voxel_hit",
            )
        })
    }
}
