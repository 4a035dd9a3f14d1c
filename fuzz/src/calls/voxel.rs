//! Arrays of cells, and how they are meshed.

use std::ffi::c_void;
use std::ptr::null;

use meshkiln::ffi::*;

use super::Build;
use crate::dice::Dice;

/// A grid, and the arrays that it points into.
pub struct Grid(
    pub mk_voxel_grid,
    #[expect(dead_code)] Vec<u32>,
    #[expect(dead_code)] Vec<*const c_void>,
);

/// One side may pass the width of a word, or of a brick.
pub fn grid(dice: &mut Dice) -> Grid {
    let mut grid = desc!(mk_voxel_grid_init, dice:
        bytes_per_cell = dice.pick(&[2, 4]),
        region_min = [(); 3].map(|()| dice.count(1)),
        region_size = [(); 3].map(|()| dice.count(3).saturating_sub(1)),
    );
    let mut size = [(); 3].map(|()| dice.below(6));
    size[dice.below(3)] += dice.pick(&[0, 0, 0, 1, 30, 60, 126]);
    [grid.size_x, grid.size_y, grid.size_z] = size.map(|side| side as i32);
    let width = grid.bytes_per_cell as usize;
    grid.cells_bytes = size.iter().product::<usize>() * width;
    let pattern = dice.list(13, |dice| dice.index(3));
    trace!("  {size:?} cells of {pattern:?}");
    let mut cells = vec![0u32; grid.cells_bytes.div_ceil(4)];
    let bytes =
        pattern.iter().cycle().flat_map(|value| value.to_le_bytes().into_iter().take(width));
    bytemuck::cast_slice_mut(&mut cells).iter_mut().zip(bytes).for_each(|(to, byte)| *to = byte);
    grid.cells = cells.as_ptr().cast();
    let present: u32 = dice.0.arbitrary().unwrap_or(0);
    let around = (0..27).map(|bit| if present >> bit & 1 == 1 { grid.cells } else { null() });
    let neighbors: Vec<_> = around.collect();
    grid.neighbors = if present >> 31 == 1 { neighbors.as_ptr() } else { null() };
    Grid(grid, cells, neighbors)
}

/// A description, and the blocks that it points to.
pub fn describe(dice: &mut Dice) -> (mk_voxel_desc, Vec<mk_block_type>) {
    let mut desc = desc!(mk_voxel_desc_init, dice:
        greedy = 1,
        voxel_size = dice.vector(),
        offset = dice.vector(),
        first_cell = [(); 3].map(|()| dice.count(64)),
        occlusion = 1,
        watertight = 1,
        atlas = [dice.count(2); 2],
        lod = dice.count(5),
    );
    let blocks = dice.list(3, |dice| mk_block_type {
        kind: dice.index(2),
        colors: [dice.byte(); 24],
        tiles: [dice.index(3); 6],
    });
    trace!("  kinds {:?}", blocks.iter().map(|block| block.kind).collect::<Vec<_>>());
    (desc.blocks, desc.block_count) = (blocks.as_ptr(), blocks.len());
    (desc, blocks)
}

pub fn build(dice: &mut Dice) -> Build<'static> {
    let arguments = (grid(dice), describe(dice));
    if dice.chance(4) {
        let passable = dice.list(2, |dice| dice.index(3));
        list!(mk_voxel_get_boxes(&arguments.0.0, passable.as_ptr(), passable.len()));
    }
    Box::new(move |mesh| {
        let (grid, desc) = &arguments;
        call!(mk_voxel_build(mesh, &grid.0, &desc.0))
    })
}
