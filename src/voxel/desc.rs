//! How voxels are meshed, placed and coloured.

use glam::Vec3;

use super::BlockType;
use crate::check::{Check, MAX_LENGTH, MIN_LENGTH};
use crate::non_exhaustive::NonExhaustive;
use crate::{Error, Result};

const MAX_PALETTE: usize = 1 << 24;
const MAX_BLOCKS: usize = 1 << 16;
/// Up to here, the `f32` in UV2 holds every tile exactly.
const MAX_TILES: u32 = 1 << 24;
const MAX_ATLAS_SIDE: i32 = 1 << 12;
const MAX_LOD: i32 = 5;
/// Up to here, `f32` holds a cell's corners exactly.
const MAX_FIRST_CELL: u32 = 1 << 22;

const DEFAULT_PALETTE: [[u8; 4]; 12] = [
    [226, 192, 128, 255], // sand
    [112, 172, 84, 255],  // grass
    [142, 102, 70, 255],  // earth
    [146, 150, 158, 255], // stone
    [76, 144, 210, 255],  // water
    [196, 84, 68, 255],   // brick
    [240, 242, 245, 255], // snow
    [54, 116, 76, 255],   // leaves
    [244, 196, 60, 255],  // gold
    [140, 104, 184, 255], // violet
    [232, 136, 60, 255],  // orange
    [58, 60, 68, 255],    // coal
];

/// How to mesh a [`VoxelGrid`](super::VoxelGrid). The voxel at (x, y, z) is centred on
/// ((x, y, z) + `first_cell`) × `voxel_size` + `offset`.
#[derive(Clone, Debug, PartialEq)]
pub struct VoxelDesc<'a> {
    /// In metres, along the grid's axes: right, up and forward. Not 0; below 0 mirrors. Default 1.
    pub voxel_size: Vec3,
    /// Moves the mesh, in its own space. Default 0.
    pub offset: Vec3,
    /// Moves the mesh by whole cells, up to 2^22 either way. Chunks that differ in this alone have
    /// the same bits where they meet, whatever `voxel_size` is. Default 0.
    pub first_cell: [i32; 3],
    /// Whether neighbouring faces of equal cells merge into rectangles. Default false.
    pub greedy: bool,
    /// sRGB and alpha for the cell values 1, 2 and so on; higher values go round again. Default:
    /// empty, which stands for twelve colours of our own.
    pub palette: &'a [[u8; 4]],
    /// For the values 1, 2 and so on; at most 65,536. A value past its end is opaque, with the
    /// palette's colour and the tile value - 1. Default none.
    pub blocks: &'a [BlockType],
    /// Whether UV2.y holds the share of light that is shut out at each corner. Default false.
    pub occlusion: bool,
    /// Whether merged rectangles get a vertex wherever another ends on their edge, so that there
    /// are no T-junctions. Default false.
    pub watertight: bool,
    /// The columns and rows of an atlas whose tile 0 is at the top left, each up to 4,096. If they
    /// are set, UV0 points straight into it. Not with `greedy`. Default 0, 0.
    pub atlas: [i32; 2],
    /// From 0 to 5: the mesh is made of cubes of 2^lod cells a side. Default 0.
    pub lod: i32,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for VoxelDesc<'_> {
    fn default() -> Self {
        Self {
            voxel_size: Vec3::ONE,
            offset: Vec3::ZERO,
            first_cell: [0; 3],
            greedy: false,
            palette: &[],
            blocks: &[],
            occlusion: false,
            watertight: false,
            atlas: [0; 2],
            lod: 0,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl VoxelDesc<'_> {
    pub(super) fn validate(&self) -> Result<()> {
        let check = Check("voxels");
        let fields = ["voxel_size.x", "voxel_size.y", "voxel_size.z"];
        for (field, size) in fields.into_iter().zip(self.voxel_size.to_array()) {
            if !(MIN_LENGTH..=MAX_LENGTH).contains(&size.abs()) {
                let rule = format!("from {MIN_LENGTH:?} to {MAX_LENGTH:?}, of either sign");
                return Err(check.fail(field, format!("{size:?}"), rule));
            }
        }
        if self.palette.len() > MAX_PALETTE {
            let rule = format!("at most {MAX_PALETTE}");
            return Err(check.fail("the palette's length", self.palette.len(), rule));
        }
        check.count("lod", self.lod, 0..=MAX_LOD)?;
        if self.first_cell.iter().any(|cell| cell.unsigned_abs() > MAX_FIRST_CELL) {
            let rule = format!("three numbers from -{MAX_FIRST_CELL} to {MAX_FIRST_CELL}");
            return Err(check.fail("first_cell", format!("{:?}", self.first_cell), rule));
        }
        check.point("offset", self.offset)?;
        self.validate_blocks(self.tile_count()?)
    }

    /// How many tiles the blocks can choose from, if the atlas is a good one.
    fn tile_count(&self) -> Result<u32> {
        let [columns, rows] = self.atlas;
        if self.atlas == [0; 2] {
            return Ok(MAX_TILES);
        }
        if !self.atlas.iter().all(|side| (1..=MAX_ATLAS_SIDE).contains(side)) {
            let rule = format!("0 x 0, or from 1 to {MAX_ATLAS_SIDE} tiles each way");
            return Err(Check("voxels").fail("atlas", format!("{columns} x {rows}"), rule));
        }
        if self.greedy {
            return Err(Error::invalid(
                "voxels: atlas cannot be set with greedy, as a merged face must repeat its tile. \
                 Turn off greedy, or leave atlas at 0 x 0 and draw with Meshkiln/Lit, which tiles \
                 an atlas or a texture array from UV0 and UV2.x",
            ));
        }
        Ok((columns * rows) as u32)
    }

    fn validate_blocks(&self, tile_count: u32) -> Result<()> {
        let check = Check("voxels");
        if self.blocks.len() > MAX_BLOCKS {
            let rule = format!("at most {MAX_BLOCKS}");
            return Err(check.fail("the number of blocks", self.blocks.len(), rule));
        }
        for (index, block) in self.blocks.iter().enumerate() {
            if block.kind > BlockType::TRANSPARENT {
                let rule = "0 (opaque), 1 (cut-out) or 2 (transparent)";
                return Err(check.fail(&format!("blocks[{index}].kind"), block.kind, rule));
            }
            if let Some(face) = block.tiles.iter().position(|&tile| tile >= tile_count) {
                let field = format!("blocks[{index}].tiles[{face}]");
                let rule = format!("below {tile_count}, the number of tiles");
                return Err(check.fail(&field, block.tiles[face], rule));
            }
        }
        Ok(())
    }

    pub(super) fn colors(&self) -> &[[u8; 4]] {
        if self.palette.is_empty() { &DEFAULT_PALETTE } else { self.palette }
    }
}
