//! Levels of detail: a grid of cubes of 2^lod cells a side.
//!
//! A cube is opaque if any of its cells is, so what is solid only grows with the level. At the grid's
//! edge, a cube's face is hidden only if all the cells that touch it are opaque. Whatever level the
//! neighbour has, it covers those, so there is no hole. And only one layer of its cells is read.

use super::{BlockType, VoxelDesc, VoxelGrid};
use crate::job::Job;
use crate::{Result, memory};

/// The cells between two chances to cancel.
const CELLS_A_REPORT: usize = 1 << 20;

/// Scratch for making a grid coarse.
#[derive(Default)]
pub(super) struct Coarse {
    /// The cubes, with a rim of one.
    cubes: Vec<u32>,
    /// For one layer of `cubes`.
    votes: Vec<Vote>,
    /// The layer above the one that is voting, that one, and the one below.
    layers: [Layer; 3],
}

/// One Y of the cells, with a rim of one.
#[derive(Default)]
struct Layer {
    values: Vec<u32>,
    classes: Vec<u8>,
}

// What a cell is. A cube takes the highest class among its cells.
const EMPTY: u8 = 0;
const TRANSPARENT: u8 = 1;
const CUTOUT: u8 = 2;
const OPAQUE: u8 = 3;

/// Chooses among the values of the highest rank: the one that most have, if more than half do.
#[derive(Clone, Copy, Default)]
struct Vote {
    rank: u8,
    lead: u16,
    value: u32,
}

impl Vote {
    #[inline(always)]
    fn cast(&mut self, rank: u8, value: u32) {
        if rank > self.rank || rank == self.rank && self.lead == 0 {
            *self = Self { rank, lead: 1, value };
        } else if rank == self.rank {
            self.lead = if value == self.value { self.lead + 1 } else { self.lead - 1 };
        }
    }
}

impl Layer {
    fn read(&mut self, grid: &VoxelGrid, y: isize, blocks: &[BlockType]) -> Result<()> {
        let [width, _, depth] = grid.region_size.map(|side| side + 2);
        memory::resize(&mut self.values, width * depth, 0)?;
        for (row, z) in self.values.chunks_exact_mut(width).zip(-1..) {
            grid.read_row([-1, y, z], row);
        }
        let class = |&value: &u32| match blocks.get(value.wrapping_sub(1) as usize) {
            Some(block) if block.kind == BlockType::TRANSPARENT => TRANSPARENT,
            Some(block) if block.kind != BlockType::OPAQUE => CUTOUT,
            _ if value == 0 => EMPTY,
            _ => OPAQUE,
        };
        memory::refill(&mut self.classes, self.values.iter().map(class))
    }

    /// Whether a cell of `value` shows beside the cell at `index`.
    #[inline(always)]
    fn shows(&self, index: usize, value: u32) -> bool {
        self.classes[index] != OPAQUE && self.values[index] != value
    }
}

impl Coarse {
    /// `grid` at the level of `desc`, which is valid.
    pub fn reduce<'a>(
        &'a mut self,
        grid: &VoxelGrid<'a>,
        desc: &VoxelDesc,
        job: &Job,
    ) -> Result<VoxelGrid<'a>> {
        if desc.lod == 0 || grid.region_size.contains(&0) {
            return Ok(*grid);
        }
        let (lod, size) = (desc.lod as u32, grid.region_size);
        let counts = size.map(|side| side.div_ceil(1 << lod));
        let padded = counts.map(|count| count + 2);
        let cubes_a_layer = padded[0] * padded[2];
        memory::reset(&mut self.cubes, cubes_a_layer.saturating_mul(padded[1]), 0)?;
        memory::reset(&mut self.votes, cubes_a_layer, Vote::default())?;

        let mut unreported = 0;
        self.layers[2].read(grid, size[1] as isize, desc.blocks)?;
        for y in (0..size[1] + 2).rev() {
            self.layers.rotate_left(1);
            if y > 0 {
                self.layers[2].read(grid, y as isize - 2, desc.blocks)?;
            }
            let Some(layer) = cube_of(y, size[1], lod) else { continue };
            self.vote(size, lod, y == 0 || y > size[1]);
            if y == 0 || cube_of(y - 1, size[1], lod) != Some(layer) {
                for (cube, vote) in
                    self.cubes[layer * cubes_a_layer..].iter_mut().zip(&mut self.votes)
                {
                    *cube = std::mem::take(vote).value;
                }
            }
            unreported += self.layers[1].values.len();
            if unreported >= CELLS_A_REPORT {
                unreported = 0;
                job.progress(0.0)?;
            }
        }
        VoxelGrid::new(&self.cubes, padded)?.with_region([1; 3], counts)
    }

    /// Has each cell of the middle layer vote for its cube.
    fn vote(&mut self, [width, _, depth]: [usize; 3], lod: u32, is_rim: bool) {
        let ([above, here, below], across) = (&self.layers, width + 2);
        let cubes_across = width.div_ceil(1 << lod) + 2;
        for z in 0..depth + 2 {
            let Some(row) = cube_of(z, depth, lod) else { continue };
            let votes = &mut self.votes[row * cubes_across..][..cubes_across];
            let is_rim = is_rim || z == 0 || z > depth;
            for x in (0..across).step_by(if is_rim { 1 } else { width + 1 }) {
                let (Some(cube), index) = (cube_of(x, width, lod), z * across + x) else {
                    continue;
                };
                // One gap makes it open. Water counts, or a lake would have walls between its chunks.
                match here.classes[index] {
                    OPAQUE => votes[cube].cast(1, here.values[index]),
                    TRANSPARENT => votes[cube].cast(3, here.values[index]),
                    _ => votes[cube].cast(2, 0),
                }
            }
            if is_rim {
                continue;
            }
            let first = z * across + 1;
            for (x, &class) in here.classes[first..first + width].iter().enumerate() {
                if class == EMPTY {
                    continue;
                }
                // Within a class, cells that show from above rank first, then those that show at all.
                let (vote, index, rank) = (&mut votes[(x >> lod) + 1], first + x, class * 3);
                let value = here.values[index];
                if above.shows(index, value) {
                    vote.cast(rank + 2, value);
                } else if vote.rank <= rank + 1 {
                    let beside = [index - 1, index + 1, index - across, index + across];
                    let shows =
                        below.shows(index, value) || beside.iter().any(|&at| here.shows(at, value));
                    vote.cast(rank + u8::from(shows), value);
                }
            }
        }
    }
}

/// The cube of a cell along a side of `cells`, both counted from the rim. A last cube that juts out
/// past the side has no rim beyond it.
fn cube_of(cell: usize, cells: usize, lod: u32) -> Option<usize> {
    (cell <= cells || cells.is_multiple_of(1 << lod)).then_some((cell + (1 << lod) - 1) >> lod)
}
