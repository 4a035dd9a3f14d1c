//! A sparse world of cells that can be edited, and meshed a chunk at a time.

mod chunk;
mod edit;
mod exposed;
mod file;
mod ray;
mod shapes;
mod span;
mod tree;

use std::{fmt, mem};

use glam::{IVec3, Vec3};

pub use ray::VoxelHit;
pub use shapes::Stratum;

use super::plan::VoxelPlan;
use super::{VoxelBox, VoxelDesc, VoxelGrid};
use crate::check::Check;
use crate::{Error, Mesh, Result, memory};
use chunk::{Fit, SIDE};
use exposed::ChunkQueue;
use shapes::{Array, Block, Ground, Sphere};
use span::{Cube, Span};
use tree::Node;

const CHECK: Check = Check("voxel world");

/// Cells of 16 bits, all empty (0) at first. Space that holds one value takes almost no memory.
///
/// Everything is counted in cells, with X right, Y up and Z forward, and the cell (x, y, z) is centred
/// on (x, y, z). An edit that fails leaves the world as it was.
///
/// ```
/// use meshkiln::Mesh;
/// use meshkiln::voxel::{VoxelDesc, World};
///
/// let (mut world, mut mesh) = (World::new(), Mesh::new());
/// world.set([40, 5, 5], 1)?;
/// let mut changed = [[0; 3]; 8];
/// assert_eq!(world.take_changed(&mut changed), 1);
/// world.build_chunk(&mut mesh, changed[0], &VoxelDesc::default())?;
/// assert_eq!((changed[0], mesh.triangle_count()), ([1, 0, 0], 12));
/// # Ok::<(), meshkiln::Error>(())
/// ```
pub struct World {
    root: Node,
    /// The memory of the tree.
    bytes: usize,
    budget: usize,
    changed: ChunkQueue,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}

impl World {
    /// The cells along a side of a chunk. The chunk (x, y, z) starts at the cell (x, y, z) × `CHUNK`.
    pub const CHUNK: i32 = SIDE as i32;

    /// A cell's coordinates run from `-REACH` to `REACH - 1`. Beyond, cells are empty and stay so.
    pub const REACH: i32 = 1 << 22;

    /// An empty world, with a budget of 1 GiB.
    pub fn new() -> Self {
        Self { root: Node::Uniform(0), bytes: 0, budget: 1 << 30, changed: ChunkQueue::default() }
    }

    /// The chunk that holds `cell`.
    pub fn chunk_of(cell: [i32; 3]) -> [i32; 3] {
        cell.map(|at| at.div_euclid(Self::CHUNK))
    }

    /// The memory that the cells take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The most that [`bytes`](Self::bytes) may be. One edit may change a chunk for each 4 KiB of it.
    pub fn budget(&self) -> usize {
        self.budget
    }

    /// Changes the budget, to no less than is in use.
    pub fn set_budget(&mut self, bytes: usize) -> Result<()> {
        if bytes < self.bytes {
            let rule = format!("at least the {} bytes in use", self.bytes);
            return Err(CHECK.fail("the budget", bytes, rule));
        }
        self.budget = bytes;
        Ok(())
    }

    /// The least box around the cells that are not empty, if there are any. It searches for them.
    pub fn bounds(&self) -> Option<VoxelBox> {
        let mut span = Span::NONE;
        self.root.grow_bounds(Cube::ROOT, &mut span);
        (!span.is_empty()).then(|| VoxelBox { min: span.min.into(), size: span.size().into() })
    }

    /// What a cell holds.
    pub fn get(&self, cell: [i32; 3]) -> u16 {
        let cell = IVec3::from(cell);
        match Span::WORLD.holds(cell).then(|| self.root.leaf(cell)) {
            Some((Node::Uniform(value), _)) => *value,
            Some((Node::Chunk(chunk), cube)) => chunk[0].get(cell - cube.min),
            _ => 0,
        }
    }

    /// Changes a cell.
    pub fn set(&mut self, cell: [i32; 3], value: u16) -> Result<()> {
        let span = span_of("the cell", cell, [1; 3])?;
        if self.get(cell) == value || self.set_in_place(span.min, value)? {
            return Ok(());
        }
        self.draw(&Block { span, value }, Fit::Roomy)
    }

    /// Gives `value` to the `size` cells from `min` on.
    pub fn fill_box(&mut self, min: [i32; 3], size: [usize; 3], value: u16) -> Result<()> {
        self.draw(&Block { span: span_of("the box", min, size)?, value }, Fit::Tight)
    }

    /// Gives `value` to the cells whose centre is no further than `radius` from `center`.
    pub fn fill_sphere(&mut self, center: Vec3, radius: f32, value: u16) -> Result<()> {
        self.draw(&Sphere::new(center, radius, value)?, Fit::Tight)
    }

    /// Lays ground. `size` is the columns along X and the rows along Z, and `heights` holds row after
    /// row, in cells above `origin`, as [`terrain::heights`](crate::terrain::heights) gives them.
    ///
    /// Each column is filled from `origin` up to the last cell whose centre is at or below its height,
    /// with `strata` from the top down. The cells above it stay as they are.
    pub fn fill_heights(
        &mut self,
        origin: [i32; 3],
        size: [usize; 2],
        heights: &[f32],
        strata: &[Stratum],
    ) -> Result<()> {
        self.draw(&Ground::new(origin, size, heights, strata)?, Fit::Tight)
    }

    /// Copies in the cells that `grid` draws, the empty ones too, with the first at `origin`.
    pub fn write(&mut self, origin: [i32; 3], grid: &VoxelGrid) -> Result<()> {
        self.draw(&Array::new(origin, grid)?, Fit::Tight)
    }

    /// Copies out the `size` cells from `origin` on, as `[y][z][x]`. `out` holds exactly that many.
    pub fn read(&self, origin: [i32; 3], size: [usize; 3], out: &mut [u16]) -> Result<()> {
        let span = span_of("the box", origin, size)?;
        if span.volume() != out.len() as u128 {
            let rule = format!("{} x {} x {} cells", size[0], size[1], size[2]);
            return Err(CHECK.fail("the array's length", out.len(), rule));
        }
        out.fill(0);
        self.root.copy(Cube::ROOT, span, out);
        Ok(())
    }

    /// Empties the world.
    pub fn clear(&mut self) -> Result<()> {
        self.draw(&Block { span: Span::WORLD, value: 0 }, Fit::Tight)
    }

    /// How many chunks [`take_changed`](Self::take_changed) has to give.
    pub fn changed_count(&self) -> usize {
        self.changed.len()
    }

    /// Moves chunks whose mesh may have changed to `out`, the longest waiting first, and says how many.
    /// Those that do not fit stay for the next call.
    pub fn take_changed(&mut self, out: &mut [[i32; 3]]) -> usize {
        self.changed.take(out)
    }

    /// Every chunk that may have faces, in an order that depends on the cells alone.
    pub fn chunks(&self) -> Result<Vec<[i32; 3]>> {
        let mut chunks = Vec::new();
        exposed::find(&self.root, Span::WORLD, |chunk| memory::push(&mut chunks, chunk))?;
        Ok(chunks)
    }

    /// Builds the faces of one chunk, whose first cell is the mesh's (0, 0, 0). The chunks around it
    /// hide faces and shade corners.
    pub fn build_chunk(&self, mesh: &mut Mesh, chunk: [i32; 3], desc: &VoxelDesc) -> Result<()> {
        mesh.rebuild(|plan: &mut VoxelPlan, job| {
            let Some(cube) = cube_of(chunk).filter(|&cube| exposed::is_exposed(&self.root, cube))
            else {
                return plan.plan(&VoxelGrid::new::<u16>(&[], [0; 3])?, desc, job);
            };
            const PADDED: usize = SIDE + 2;
            let mut cells = mem::take(&mut plan.chunk_cells);
            memory::reset(&mut cells, PADDED.pow(3), 0)?;
            self.root.copy(Cube::ROOT, cube.span().with_rim(), &mut cells);
            let grid = VoxelGrid::new(&cells, [PADDED; 3])?.with_region([1; 3], [SIDE; 3])?;
            let outcome = plan.plan(&grid, desc, job);
            plan.chunk_cells = cells;
            outcome
        })
    }

    /// As [`boxes`](super::boxes), for one chunk. They are counted from its first cell.
    pub fn chunk_boxes(
        &self,
        chunk: [i32; 3],
        passable: &[u32],
        out: &mut Vec<VoxelBox>,
    ) -> Result<()> {
        let Some(cube) = cube_of(chunk).filter(|cube| !self.root.leaf(cube.min).0.is(0)) else {
            out.clear();
            return Ok(());
        };
        let mut cells = memory::filled(SIDE.pow(3), 0)?;
        self.root.copy(Cube::ROOT, cube.span(), &mut cells);
        super::boxes(&VoxelGrid::new(&cells, [SIDE; 3])?, passable, out)
    }
}

/// The place of a chunk, if it is in the world.
fn cube_of(chunk: [i32; 3]) -> Option<Cube> {
    let first = IVec3::from(chunk).saturating_mul(IVec3::splat(World::CHUNK));
    Span::WORLD.holds(first).then(|| Cube::chunk_at(first))
}

/// The `size` cells from `min` on, if they lie in the world. `what` names them.
fn span_of(what: &str, min: [i32; 3], size: [usize; 3]) -> Result<Span> {
    for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
        let (first, last) = (min[axis], i128::from(min[axis]) + size[axis] as i128 - 1);
        if first < -World::REACH || last >= World::REACH.into() {
            return Err(Error::invalid(format!(
                "voxel world: {what} reaches {} along {name}; a world's cells run from {} to {}",
                if first < -World::REACH { first.into() } else { last },
                -World::REACH,
                World::REACH - 1
            )));
        }
    }
    let min = IVec3::from(min);
    Ok(Span { min, end: min + IVec3::from(size.map(|side| side as i32)) })
}
