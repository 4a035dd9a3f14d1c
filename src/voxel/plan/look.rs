//! Colours, tiles and texture coordinates, by a cell's value.

use crate::voxel::BlockType;
use crate::voxel::quads::Side;
use crate::{Result, memory};

/// The share of a tile that UV0 stays inside its edges. It keeps an unfiltered texture from showing
/// the next tile, and U from being a whole number, which UV2.x is.
const ATLAS_INSET: f32 = 1.0 / 1024.0;

/// What UV0 points into.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::voxel) enum Mapping {
    /// A texture that repeats on each cell's face, or an atlas of them. UV2.x says which.
    #[default]
    Tiles,
    /// A texture that is the palette, as one row.
    Palette,
}

/// How quads become vertices. Each list is for the values 1, 2 and so on.
#[derive(Clone, Copy, Default)]
pub(in crate::voxel) struct Look<'a> {
    pub mapping: Mapping,
    /// Not empty. Higher values go round again.
    pub palette: &'a [[u8; 4]],
    /// Their colours and tiles. Their kinds are not read.
    pub blocks: &'a [BlockType],
    /// Each value's `Submesh::material`, a small number, which is 0 past the end. Submeshes come in
    /// its order.
    pub groups: &'a [u32],
    pub watertight: bool,
    /// Columns and rows, or zeros.
    pub atlas: [u32; 2],
}

/// What a plan keeps of its [`Look`].
#[derive(Default)]
pub(super) struct Paints {
    mapping: Mapping,
    atlas: [u32; 2],
    palette: Vec<[u8; 4]>,
    blocks: Vec<BlockType>,
}

impl Paints {
    pub fn keep(&mut self, look: &Look) -> Result<()> {
        (self.mapping, self.atlas) = (look.mapping, look.atlas);
        memory::refill(&mut self.palette, look.palette.iter().copied())?;
        memory::refill(&mut self.blocks, look.blocks.iter().copied())
    }

    /// The packed colour and the tile of one side of a cell.
    #[inline(always)]
    pub fn color_and_tile(&self, value: u32, side: Side) -> (u32, u32) {
        let index = value.wrapping_sub(1) as usize;
        let face = side.axis * 2 + usize::from(side.is_high);
        let (color, tile) = match (self.blocks.get(index), self.palette.get(index)) {
            (Some(block), _) => (block.colors[face], block.tiles[face]),
            (None, Some(&color)) => (color, index as u32),
            (None, None) => (self.palette[index % self.palette.len()], index as u32),
        };
        (u32::from_ne_bytes(color), tile)
    }

    /// Whether UV0 is simply the number of cells from a quad's first corner.
    pub fn uvs_count_cells(&self) -> bool {
        self.mapping == Mapping::Tiles && self.atlas == [0; 2]
    }

    /// Otherwise, UV0 at `steps` cells from that corner.
    #[inline(always)]
    pub fn uv(&self, value: u32, tile: u32, steps: [i32; 2]) -> [f32; 2] {
        if self.mapping == Mapping::Palette {
            return [(value as f32 - 0.5) * (1.0 / self.palette.len() as f32), 0.5];
        }
        let [columns, rows] = self.atlas;
        let within = steps.map(|step| if step == 0 { ATLAS_INSET } else { 1.0 - ATLAS_INSET });
        let (column, row) = (tile % columns, rows - 1 - tile / columns % rows);
        [(column as f32 + within[0]) / columns as f32, (row as f32 + within[1]) / rows as f32]
    }
}
