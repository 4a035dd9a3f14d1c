//! Voxels: arrays of cells.

use std::ptr;

use libc::{c_void, size_t};

use super::arguments::{self, Description};
use super::guard::guard;
use super::{handle, mk_error, mk_mesh, mk_vec3};
use crate::Result;
use crate::check::Check;
use crate::voxel::{self, BlockType, Cell, PYRAMID, VoxelDesc, VoxelGrid};

/// A block that hides the faces beside it, and shades corners.
pub const MK_BLOCK_OPAQUE: u32 = 0;
/// A block with holes, as leaves have. It hides nothing.
pub const MK_BLOCK_CUTOUT: u32 = 1;
/// A see-through block, as water is. It hides only the faces of equal cells.
pub const MK_BLOCK_TRANSPARENT: u32 = 2;

/// A box of cells, read in place. Its X is right, Y up and Z forward. The defaults describe a
/// sample, a small pyramid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_voxel_grid {
    pub size: u32,
    /// 1, 2 or 4. Default 1.
    pub bytes_per_cell: i32,
    /// Unsigned integers, as in `cells[y][z][x]`. 0 is empty.
    pub cells: *const c_void,
    /// The length of `cells` in bytes: exactly size_x * size_y * size_z * bytes_per_cell.
    pub cells_bytes: size_t,
    /// Null, or 27 pointers, as in `neighbors[y][z][x]`: the arrays around this one, each null or
    /// of the same size and width. The middle one is not used. The six that share a side hide
    /// faces; occlusion uses all. Default null.
    pub neighbors: *const *const c_void,
    /// Cells along X. From 0 to 2^23.
    pub size_x: i32,
    /// Cells along Y. From 0 to 2^23.
    pub size_y: i32,
    /// Cells along Z. From 0 to 2^23.
    pub size_z: i32,
    /// The x, y and z of the first cell that is drawn, which is the mesh's (0, 0, 0). Cells that
    /// are not drawn still hide faces and shade corners. Default 0.
    pub region_min: [i32; 3],
    /// How many cells are drawn along each axis. Default -1, which stands for all the rest.
    pub region_size: [i32; 3],
    /// Must be 0.
    pub reserved: u32,
}

/// The look of the cells of one value. Its faces come in the order -X, +X, -Y, +Y, -Z, +Z, along
/// the grid's axes. It never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_block_type {
    /// An MK_BLOCK_ constant. It is also the `material` of the submesh that holds its faces.
    pub kind: u32,
    /// Four bytes a face: sRGB and alpha.
    pub colors: [u8; 24],
    /// Each face's tile of an atlas, or layer of a texture array. Below 2^24.
    pub tiles: [u32; 6],
}

const _: () = assert!(size_of::<mk_block_type>() == size_of::<BlockType>());

/// How to mesh cells. The voxel at (x, y, z) is centred on
/// ((x, y, z) + first_cell) * voxel_size + offset.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_voxel_desc {
    pub size: u32,
    /// If not 0, neighbouring faces of equal cells merge into rectangles. Default 0.
    pub greedy: u32,
    /// Four bytes a colour (sRGB and alpha), for the cell values 1, 2 and so on; higher values go
    /// round again. Default null.
    pub palette: *const u8,
    /// The colours in `palette`. Default 0, which stands for twelve of our own.
    pub palette_count: size_t,
    /// For the values 1, 2 and so on. A value past its end is opaque, with the palette's colour
    /// and the tile value - 1. Default null.
    pub blocks: *const mk_block_type,
    /// At most 65,536. Default 0.
    pub block_count: size_t,
    /// In metres, along the grid's axes. Not 0; below 0 mirrors. Default 1.
    pub voxel_size: mk_vec3,
    /// Moves the mesh, in its space. Default 0.
    pub offset: mk_vec3,
    /// Moves the mesh by whole cells, up to 2^22 either way. Chunks that differ in this alone have
    /// the same bits where they meet, whatever voxel_size is. Default 0.
    pub first_cell: [i32; 3],
    /// If not 0, UV2.y holds the share of light that is shut out at each corner. Default 0.
    pub occlusion: u32,
    /// If not 0, merged rectangles get a vertex wherever another ends on their edge, so that there
    /// are no T-junctions. Default 0.
    pub watertight: u32,
    /// The columns and rows of an atlas whose tile 0 is at the top left, each up to 4,096. If they
    /// are set, UV0 points straight into it. Not with `greedy`. Default 0, 0.
    pub atlas: [i32; 2],
    /// From 0 to 5: the mesh is made of cubes of 2^lod cells a side. Default 0.
    pub lod: i32,
}

/// Sets `grid` to the defaults. `size` is `sizeof *grid`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_grid_init(grid: *mut mk_voxel_grid, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(grid, size) }
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_desc_init(desc: *mut mk_voxel_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Builds the exposed faces of the cells into `mesh`: position, normal, tangent, colour, UV0, UV2.
/// Each kind of block that shows has a submesh. No array is needed once it returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_voxel_build(
    mesh: *mut mk_mesh,
    grid: *const mk_voxel_grid,
    desc: *const mk_voxel_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let grid = arguments::description(grid)?.convert()?;
            let desc = arguments::description(desc)?.convert()?;
            handle::change(mesh, |mesh| voxel::build(mesh, &grid, &desc))
        })
    }
}

// SAFETY: it begins with its size, and holds numbers and raw pointers with no gaps.
unsafe impl Description for mk_voxel_grid {
    const NAME: &str = "mk_voxel_grid";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, cells);
    const LEAST_SIZE: usize = std::mem::offset_of!(Self, region_min);

    fn defaults() -> Self {
        let [size_x, size_y, size_z] = PYRAMID.1.map(|side| side as i32);
        Self {
            size: 0,
            bytes_per_cell: 1,
            cells: PYRAMID.0.as_ptr().cast(),
            cells_bytes: PYRAMID.0.len(),
            neighbors: ptr::null(),
            size_x,
            size_y,
            size_z,
            region_min: [0; 3],
            region_size: [-1; 3],
            reserved: 0,
        }
    }
}

impl mk_voxel_grid {
    /// # Safety
    /// The cells and the neighbors are readable for as long as the result is used.
    pub(super) unsafe fn convert<'a>(self) -> Result<VoxelGrid<'a>> {
        arguments::reserved(self.reserved, Self::NAME)?;
        // SAFETY: the caller's promise.
        unsafe {
            match self.bytes_per_cell {
                1 => self.grid::<u8>(),
                2 => self.grid::<u16>(),
                4 => self.grid::<u32>(),
                other => Err(Check("voxels").fail("bytes_per_cell", other, "1, 2 or 4")),
            }
        }
    }

    /// # Safety
    /// As for [`Self::convert`].
    unsafe fn grid<'a, C: Cell + 'a>(self) -> Result<VoxelGrid<'a>> {
        let check = Check("voxels");
        let side = |field, cells| check.count(field, cells, 0..=i32::MAX);
        let size = [
            side("size_x", self.size_x)?,
            side("size_y", self.size_y)?,
            side("size_z", self.size_z)?,
        ];
        if !self.cells_bytes.is_multiple_of(size_of::<C>()) {
            return Err(check.fail(
                "cells_bytes",
                self.cells_bytes,
                "a multiple of bytes_per_cell",
            ));
        }
        let count = self.cells_bytes / size_of::<C>();
        // SAFETY: the caller's promise.
        let array = |cells: *const c_void, name| unsafe {
            arguments::array(cells.cast::<C>(), count, name)
        };
        let mut grid = VoxelGrid::new(array(self.cells, "cells")?, size)?;

        if !self.neighbors.is_null() {
            let mut neighbors = [None; 27];
            // SAFETY: the caller's promise.
            let pointers = unsafe { arguments::array(self.neighbors, 27, "neighbors") }?;
            for (place, &cells) in pointers.iter().enumerate() {
                if place != 13 && !cells.is_null() {
                    neighbors[place] = Some(array(cells, "an array in neighbors")?);
                }
            }
            grid = grid.with_neighbors(&neighbors)?;
        }

        let (mut min, mut drawn) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            min[axis] = side("region_min", self.region_min[axis])?;
            drawn[axis] = match self.region_size[axis] {
                -1 => size[axis].saturating_sub(min[axis]),
                cells => side("region_size", cells)?,
            };
        }
        grid.with_region(min, drawn)
    }
}

// SAFETY: it begins with its size, and holds numbers and raw pointers with no gaps.
unsafe impl Description for mk_voxel_desc {
    const NAME: &str = "mk_voxel_desc";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, palette);

    fn defaults() -> Self {
        let desc = VoxelDesc::default();
        Self {
            size: 0,
            greedy: desc.greedy.into(),
            palette: ptr::null(),
            palette_count: 0,
            blocks: ptr::null(),
            block_count: 0,
            voxel_size: desc.voxel_size.into(),
            offset: desc.offset.into(),
            first_cell: desc.first_cell,
            occlusion: desc.occlusion.into(),
            watertight: desc.watertight.into(),
            atlas: desc.atlas,
            lod: desc.lod,
        }
    }
}

impl mk_voxel_desc {
    /// # Safety
    /// The palette and the blocks are readable for as long as the result is used.
    pub(super) unsafe fn convert<'a>(self) -> Result<VoxelDesc<'a>> {
        // SAFETY: the caller's promise. A `BlockType` is laid out as a `mk_block_type`.
        unsafe {
            Ok(VoxelDesc {
                voxel_size: self.voxel_size.into(),
                offset: self.offset.into(),
                first_cell: self.first_cell,
                greedy: self.greedy != 0,
                palette: arguments::array(self.palette.cast(), self.palette_count, "palette")?,
                blocks: arguments::array(self.blocks.cast(), self.block_count, "blocks")?,
                occlusion: self.occlusion != 0,
                watertight: self.watertight != 0,
                atlas: self.atlas,
                lod: self.lod,
                ..Default::default()
            })
        }
    }
}
