//! The voxel calls of the C ABI.
#![expect(unsafe_code, reason = "it calls the C boundary")]

use std::ffi::CStr;
use std::mem::zeroed;
use std::ptr::{null, null_mut};

use meshkiln::ffi::*;

use super::fixture::{file, sample};

/// Builds the defaults after `change`, and gives the vertex count or the error's message.
fn build(change: impl FnOnce(&mut mk_voxel_grid, &mut mk_voxel_desc)) -> Result<u32, String> {
    // SAFETY: the structs hold only numbers and raw pointers, and each pointer is null or good.
    unsafe {
        let (mut desc, mut info, mut error): (mk_voxel_desc, mk_mesh_info, mk_error) = zeroed();
        mk_voxel_desc_init(&mut desc, size_of_val(&desc));
        let mut grid: mk_voxel_grid = zeroed();
        mk_voxel_grid_init(&mut grid, size_of_val(&grid));
        change(&mut grid, &mut desc);
        let mesh = mk_mesh_create();
        let code = mk_voxel_build(mesh, &grid, &desc, &mut error);
        mk_mesh_get_info(mesh, &mut info, size_of_val(&info));
        mk_mesh_destroy(mesh);
        let message = || CStr::from_ptr(error.message.as_ptr()).to_string_lossy().into_owned();
        (code == MK_OK).then_some(info.vertex_count).ok_or_else(message)
    }
}

#[test]
fn the_defaults_are_the_pyramid_and_other_cells_are_read_at_their_width() {
    assert_eq!(build(|_, _| {}), Ok(102 * 4));
    let cells = [1i32 << 24, 0, -1];
    let two_voxels = build(|grid, _| {
        (grid.cells, grid.cells_bytes, grid.bytes_per_cell) = (cells.as_ptr().cast(), 12, 4);
        (grid.size_x, grid.size_y, grid.size_z) = (1, 3, 1);
    });
    assert_eq!(two_voxels, Ok(12 * 4));
}

#[test]
fn a_bad_description_is_named() {
    for (outcome, cause) in [
        (build(|grid, _| grid.size_y = 4), "has 100 cells, but the array holds 75"),
        (build(|grid, _| grid.size_x = -5), "size_x is -5"),
        (build(|grid, _| grid.cells = null()), "cells is null"),
        (build(|grid, _| grid.bytes_per_cell = 3), "bytes_per_cell is 3"),
        (build(|grid, _| grid.bytes_per_cell = 2), "cells_bytes is 75"),
        (build(|_, desc| desc.palette_count = 1), "palette is null"),
    ] {
        assert!(outcome.as_ref().is_err_and(|message| message.contains(cause)), "{outcome:?}");
    }
}

#[test]
fn a_file_loads_from_memory_and_outlasts_a_failed_load() {
    let bytes = file(&sample());
    // SAFETY: the structs hold only numbers, and each pointer is null or good.
    unsafe {
        let (mut desc, mut info): (mk_vox_desc, mk_scene_info) = zeroed();
        mk_vox_desc_init(&mut desc, size_of_val(&desc));
        let scene = mk_scene_create();
        let load =
            |data| mk_vox_load_bytes(scene, c"a".as_ptr(), data, bytes.len(), &desc, null_mut());
        assert_eq!(load(bytes.as_ptr()), MK_OK);
        assert_eq!(load(null()), MK_ERROR_INVALID_ARGUMENT);
        let load = |path: &CStr| mk_vox_load_file(scene, path.as_ptr(), &desc, null_mut());
        assert_eq!(load(c""), MK_ERROR_INVALID_ARGUMENT);
        assert_eq!(load(c"nowhere/a.vox"), MK_ERROR_IO);
        mk_scene_get_info(scene, &mut info, size_of_val(&info));
        assert_eq!(info.triangle_count, 3 * 12);
        mk_scene_destroy(scene);
    }
}
