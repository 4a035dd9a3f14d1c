//! Voxel worlds: the handle, its cells and its edits.

use std::ptr;
use std::sync::RwLock;

use libc::{c_char, c_void, size_t};

use super::files::deliver;
use super::guard::guard;
use super::handle::{self, Handle};
use super::{arguments, mk_error, mk_vec3, mk_voxel_grid, mk_write_fn};
use crate::check::Check;
use crate::voxel::{Stratum, VoxelBox, World};
use crate::{Result, memory};

/// The cells along a side of a world's chunk.
pub const MK_VOXEL_CHUNK_SIDE: i32 = 32;
/// A world's cells run from -MK_VOXEL_REACH to MK_VOXEL_REACH - 1 along each axis.
pub const MK_VOXEL_REACH: i32 = 4_194_304;

const _: () = assert!(MK_VOXEL_CHUNK_SIDE == World::CHUNK && MK_VOXEL_REACH == World::REACH);

const CHECK: Check = Check("voxel world");

/// A sparse world of cells, which hold values up to 65,535 and are all empty (0) at first.
///
/// Its calls count in cells, with X right, Y up and Z forward whatever the space of a mesh is. The
/// cell (x, y, z) is centred on (x, y, z). An edit that fails leaves it as it was.
pub struct mk_voxel_world(RwLock<World>);

impl Handle for mk_voxel_world {
    const NAME: &str = "world";
    type Value = World;

    fn lock(&self) -> &RwLock<World> {
        &self.0
    }
}

/// The coordinates of a cell or a chunk, or a count of cells along each axis. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_int3 {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// A box of cells. As cells are centred on whole numbers, its corner is at `min` less a half.
/// It never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_voxel_box {
    /// Its first cell.
    pub min: mk_int3,
    /// Its cells along each axis.
    pub size: mk_int3,
}

/// A band of ground. It never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_voxel_stratum {
    /// How many cells thick it is. The last stratum goes all the way down, whatever this says.
    pub depth: i32,
    /// What its cells hold.
    pub value: u32,
}

/// The state of a world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_voxel_world_info {
    /// The memory that its cells take.
    pub bytes: u64,
    /// The most that `bytes` may be.
    pub budget: u64,
    /// The chunks that mk_voxel_world_take_changed has to give.
    pub changed_count: u64,
}

/// Makes an empty world, with a budget of 1 GiB.
#[unsafe(no_mangle)]
pub extern "C" fn mk_voxel_world_create() -> *mut mk_voxel_world {
    mk_voxel_world(RwLock::default()).into_raw()
}

/// Frees a world. Null is allowed. Meshes built from it stay good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_destroy(world: *mut mk_voxel_world) {
    // SAFETY: the header's rules for pointers.
    unsafe { handle::destroy(world) }
}

/// Sets the most memory that the cells may take, to no less than is in use. One edit may change a
/// chunk for each 4 KiB of it. Past either, the error is MK_ERROR_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_set_budget(
    world: *mut mk_voxel_world,
    bytes: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || handle::change(world, |world| world.set_budget(bytes))) }
}

/// Gives the state of a world. `size` is `sizeof *info`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_get_info(
    world: *const mk_voxel_world,
    info: *mut mk_voxel_world_info,
    size: size_t,
) -> i32 {
    let describe = |world: &World| {
        Ok(mk_voxel_world_info {
            bytes: world.bytes() as u64,
            budget: world.budget() as u64,
            changed_count: world.changed_count() as u64,
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(ptr::null_mut(), || {
            arguments::write_struct(
                handle::read(world, describe)?,
                info,
                size,
                "mk_voxel_world_info",
            )
        })
    }
}

/// Searches for the least box around the cells that are not empty. With none, it is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_get_bounds(
    world: *const mk_voxel_world,
    bounds: *mut mk_voxel_box,
    error: *mut mk_error,
) -> i32 {
    let search = |world: &World| Ok(world.bounds().unwrap_or_default().into());
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || arguments::write_value(handle::read(world, search)?, bounds, "bounds"))
    }
}

/// Gives what a cell holds. Beyond the world, that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_get(
    world: *const mk_voxel_world,
    x: i32,
    y: i32,
    z: i32,
    value: *mut u32,
    error: *mut mk_error,
) -> i32 {
    let get = |world: &World| Ok(world.get([x, y, z]).into());
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || arguments::write_value(handle::read(world, get)?, value, "value")) }
}

/// Changes a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_set(
    world: *mut mk_voxel_world,
    x: i32,
    y: i32,
    z: i32,
    value: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::change(world, |world| world.set([x, y, z], narrow("value", value)?))
        })
    }
}

/// Gives `value` to the cells of `region`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_fill_box(
    world: *mut mk_voxel_world,
    region: *const mk_voxel_box,
    value: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (min, size) = arguments::value(region, "region")?.convert()?;
            handle::change(world, |world| world.fill_box(min, size, narrow("value", value)?))
        })
    }
}

/// Gives `value` to the cells whose centre is no further than `radius` from `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_fill_sphere(
    world: *mut mk_voxel_world,
    center: *const mk_vec3,
    radius: f32,
    value: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let center = arguments::value(center, "center")?.into();
            handle::change(world, |world| {
                world.fill_sphere(center, radius, narrow("value", value)?)
            })
        })
    }
}

/// Lays ground. `heights` holds `rows` rows along Z, each of `columns` along X, in cells above
/// `origin`. mk_terrain_get_heights gives such heights, with one more of each than the terrain has.
///
/// Each column is filled from `origin` up to the last cell whose centre is at or below its height,
/// with the strata (1 to 256) from the top down. The cells above it stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_fill_heights(
    world: *mut mk_voxel_world,
    origin: *const mk_int3,
    columns: i32,
    rows: i32,
    heights: *const f32,
    height_count: size_t,
    strata: *const mk_voxel_stratum,
    stratum_count: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let origin = arguments::value(origin, "origin")?.into();
            let size = [count("columns", columns)?, count("rows", rows)?];
            let heights = arguments::array(heights, height_count, "heights")?;
            let mut bands = Vec::new();
            for &mk_voxel_stratum { depth, value } in
                arguments::array(strata, stratum_count, "strata")?
            {
                memory::push(
                    &mut bands,
                    Stratum {
                        depth: count("a stratum's depth", depth)? as u32,
                        value: narrow("a stratum's value", value)?,
                    },
                )?;
            }
            handle::change(world, |world| world.fill_heights(origin, size, heights, &bands))
        })
    }
}

/// Copies in the cells that `grid` draws, the empty ones too, with the first at `origin`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_write(
    world: *mut mk_voxel_world,
    origin: *const mk_int3,
    grid: *const mk_voxel_grid,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let origin = arguments::value(origin, "origin")?.into();
            let grid = arguments::description(grid)?.convert()?;
            handle::change(world, |world| world.write(origin, &grid))
        })
    }
}

/// Copies out the cells of `region`, as in `cells[y][z][x]`. `cell_count` is exactly their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_read(
    world: *const mk_voxel_world,
    region: *const mk_voxel_box,
    cells: *mut u16,
    cell_count: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (min, size) = arguments::value(region, "region")?.convert()?;
            let cells = arguments::array_mut(cells, cell_count, "cells")?;
            handle::read(world, |world| world.read(min, size, cells))
        })
    }
}

/// Empties the world. The chunks that had faces count as changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_clear(
    world: *mut mk_voxel_world,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || handle::change(world, World::clear)) }
}

/// Saves the cells, compressed and with a checksum. A failure leaves an earlier file whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_save_file(
    world: *const mk_voxel_world,
    path: *const c_char,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || handle::read(world, |world| world.save_file(arguments::path(path)?))) }
}

/// Hands `write` the bytes of that file. Equal cells give equal bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_save(
    world: *const mk_voxel_world,
    write: mk_write_fn,
    user: *mut c_void,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || deliver(write, user, || handle::read(world, World::to_bytes))) }
}

/// Replaces the cells with saved ones. The budget stays. Every chunk that had faces, or has them
/// now, counts as changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_load_file(
    world: *mut mk_voxel_world,
    path: *const c_char,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || handle::change(world, |world| world.load_file(arguments::path(path)?)))
    }
}

/// As mk_voxel_world_load_file, from memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_world_load_bytes(
    world: *mut mk_voxel_world,
    bytes: *const u8,
    length: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let bytes = arguments::array(bytes, length, "bytes")?;
            handle::change(world, |world| world.load_bytes(bytes))
        })
    }
}

fn narrow(field: &str, value: u32) -> Result<u16> {
    value.try_into().map_err(|_| CHECK.fail(field, value, "at most 65535"))
}

fn count(field: &str, cells: i32) -> Result<usize> {
    CHECK.count(field, cells, 0..=i32::MAX)
}

impl mk_voxel_box {
    fn convert(self) -> Result<([i32; 3], [usize; 3])> {
        let mk_int3 { x, y, z } = self.size;
        Ok((self.min.into(), [count("size.x", x)?, count("size.y", y)?, count("size.z", z)?]))
    }
}

impl From<VoxelBox> for mk_voxel_box {
    fn from(VoxelBox { min, size }: VoxelBox) -> Self {
        Self { min: min.into(), size: size.into() }
    }
}

impl From<[i32; 3]> for mk_int3 {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<mk_int3> for [i32; 3] {
    fn from(mk_int3 { x, y, z }: mk_int3) -> Self {
        [x, y, z]
    }
}
