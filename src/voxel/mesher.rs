//! From a brick's masks to quads.
//!
//! Greedy meshing has two steps, both done for a word of faces at once. Equal neighbours along a
//! side's width join into *runs*. A run then *goes on* into the next row if that holds a run with
//! the same two ends and the same value. A quad is made where a run does not go on, so the only
//! work done face by face is to store the quads. Vectors of 64 bytes count how far each has come.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::VoxelGrid;
use super::grid::Cells;
use super::masks::{Brick, Faces, Lane, Layer};
use super::quads::{BRICK, Batch, Quad, Quads, Side, X, Y, Z};
use crate::bits::Ones;
use crate::job::Job;
use crate::{Result, memory};

/// The rows of cells and the quads, together, between two progress reports.
const WORK_A_REPORT: usize = 1 << 18;

/// Scratch for meshing.
#[derive(Default)]
pub(super) struct Mesher {
    brick: Brick,
    work_since_report: usize,
}

/// One grid to mesh.
pub(super) struct Task<'a> {
    pub grid: &'a VoxelGrid<'a>,
    pub greedy: bool,
    /// Whether to find [`Quads::shades`].
    pub occlusion: bool,
    /// The kind of each value from 1: 0 opaque, 1 cut-out, 2 transparent. Past its end, opaque.
    pub kinds: &'a [u8],
    /// Says of a brick's first cell whether the brick may hold anything.
    pub may_be_solid: &'a dyn Fn([usize; 3]) -> bool,
    /// The quads that the job has made from other grids, which count toward its budget.
    pub quads_before: usize,
    /// The job's progress at the start and at the end of this grid.
    pub progress: [f32; 2],
}

impl Mesher {
    pub fn mesh(&mut self, task: &Task, quads: &mut Quads, job: &Job) -> Result<()> {
        quads.batches.clear();
        (quads.count, quads.solid) = (0, None);
        if task.quads_before == 0 {
            self.work_since_report = 0;
        }
        let [across, high, deep] = task.grid.size.map(|side| side.div_ceil(BRICK));
        let bricks = across.saturating_mul(high).saturating_mul(deep);
        for index in 0..bricks {
            let origin = [index % across, index / across / deep, index / across % deep];
            let origin = origin.map(|brick| brick * BRICK);
            if !(task.may_be_solid)(origin) {
                continue;
            }
            let before = quads.count;
            self.brick.move_to(task.grid, origin)?;
            match task.grid.cells {
                Cells::U8(cells) => self.mesh_brick(cells, task, quads, job),
                Cells::U16(cells) => self.mesh_brick(cells, task, quads, job),
                Cells::U32(cells) => self.mesh_brick(cells, task, quads, job),
            }?;
            self.work_since_report += self.brick.size[Y] * BRICK + quads.count - before;
            if self.work_since_report >= WORK_A_REPORT {
                self.work_since_report = 0;
                let [start, end] = task.progress;
                job.progress(start + (end - start) * (index as f32 / bricks as f32))?;
            }
        }
        memory::reset(&mut quads.shades, if task.occlusion { quads.count } else { 0 }, 0)
    }

    fn mesh_brick<C: Lane>(
        &mut self,
        cells: &[C],
        task: &Task,
        quads: &mut Quads,
        job: &Job,
    ) -> Result<()> {
        let (brick, grid, level) = (&mut self.brick, task.grid, job.options.simd.level);
        let Some(solid) = dispatch!(level, simd => brick.scan(simd, grid, cells, task.greedy))
        else {
            return Ok(());
        };
        quads.solid = Some(quads.solid.map_or(solid, |before| before.union(solid)));
        for is_high in [false, true] {
            for axis in [X, Y, Z] {
                let first = quads.count;
                let mut sweep = Sweep { brick, task, cells, quads };
                match axis {
                    X => dispatch!(level, simd => sweep.side::<_, X>(simd, is_high)),
                    Y => dispatch!(level, simd => sweep.side::<_, Y>(simd, is_high)),
                    _ => dispatch!(level, simd => sweep.side::<_, Z>(simd, is_high)),
                }?;
                if quads.count > first {
                    afford(task.quads_before + quads.count, task.greedy, job)?;
                    let (origin, side) = (brick.origin, Side { axis, is_high });
                    let batch = Batch { origin, side, quads: first..quads.count };
                    memory::push(&mut quads.batches, batch)?;
                }
            }
        }
        Ok(())
    }
}

/// Refuses more quads than the job's budget holds.
pub(super) fn afford(quads: usize, greedy: bool, job: &Job) -> Result<()> {
    let cure = if greedy { "Build it as chunks" } else { "Turn on greedy, or build it as chunks" };
    let quads = quads as u64;
    job.afford(quads * 4, quads * 6, format_args!("voxels: the first {quads} faces"), cure)
}

/// A pass over one side of a brick, layer by layer.
struct Sweep<'a, C> {
    brick: &'a Brick,
    task: &'a Task<'a>,
    cells: &'a [C],
    quads: &'a mut Quads,
}

/// For each X, a number of cells.
type Counts = [u8; BRICK];

impl<C: Lane> Sweep<'_, C> {
    #[inline(always)]
    fn side<S: Simd, const AXIS: usize>(&mut self, simd: S, is_high: bool) -> Result<()> {
        let (brick, side) = (self.brick, Side { axis: AXIS, is_high });
        let (mut here, mut above) = (&mut { Faces::NONE }, &mut { Faces::NONE });
        let mut heights = [[0; BRICK]; BRICK];
        brick.expose(side, 0, here);
        for y in 0..brick.size[Y] {
            brick.expose(side, y + 1, above);
            if here.occupied != 0 {
                self.make_room(here.occupied.count_ones() as usize * BRICK)?;
                let [x0, y0, z0] = brick.origin;
                let mut out = Output {
                    room: &mut self.quads.store[self.quads.count..],
                    count: 0,
                    cells: &self.cells[self.task.grid.index([x0, y0 + y, z0])..],
                    row_step: self.task.grid.size[X],
                    y,
                };
                let layers = [brick.layer(y), brick.layer(y + 1)];
                match AXIS {
                    _ if !self.task.greedy => out.single_faces(here),
                    X => out.runs_along_z(simd, [here, above], layers, &mut heights),
                    _ => out.runs_along_x::<_, AXIS>(simd, [here, above], layers, &mut heights),
                }
                self.quads.count += out.count;
            }
            std::mem::swap(&mut here, &mut above);
        }
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, quads: usize) -> Result<()> {
        let needed = self.quads.count + quads;
        if needed <= self.quads.store.len() {
            return Ok(());
        }
        memory::resize(&mut self.quads.store, needed, Quad::default())
    }
}

/// Takes the quads that end in one layer.
struct Output<'a, C> {
    room: &'a mut [Quad],
    count: usize,
    /// From the layer's first cell on.
    cells: &'a [C],
    row_step: usize,
    y: usize,
}

impl<C: Lane> Output<'_, C> {
    #[inline(always)]
    fn single_faces(&mut self, faces: &Faces) {
        for z in Ones(faces.occupied) {
            self.store(z, faces.rows[z], |_| [0, 0]);
        }
    }

    /// For the sides that face along Y or Z. A run lies within a word.
    #[inline(always)]
    fn runs_along_x<S: Simd, const AXIS: usize>(
        &mut self,
        simd: S,
        [here, above]: [&Faces; 2],
        [layer, layer_above]: [&Layer; 2],
        heights: &mut [Counts; BRICK],
    ) {
        for z in Ones(here.occupied) {
            let faces = here.rows[z];
            let (next, next_same_x, same, heights) = match AXIS {
                Y => (
                    here.rows[z + 1],
                    layer.same[X][(z + 1) % BRICK],
                    layer.same[Z][z],
                    &mut heights[0],
                ),
                _ => (above.rows[z], layer_above.same[X][z], layer.same[Y][z], &mut heights[z]),
            };
            let joins = faces & faces >> 1 & layer.same[X][z];
            let next_joins = next & next >> 1 & next_same_x;
            let starts = faces & !(joins << 1) & !(next_joins << 1);
            let alike = faces & next & same & !(joins ^ next_joins);
            // A carry from a run's start reaches its end only if the rows are alike all the way.
            let goes_on = (alike & joins).wrapping_add(starts) & alike & !joins;
            self.store(z, faces & !joins & !goes_on, |x| {
                [(!(joins << 1) << (63 - x)).leading_zeros() as usize, heights[x].into()]
            });
            count_on(simd, heights, goes_on);
        }
    }

    /// For the sides that face along X. Each bit of a word is in a plane of its own, and a run
    /// goes from word to word.
    #[inline(always)]
    fn runs_along_z<S: Simd>(
        &mut self,
        simd: S,
        [here, above]: [&Faces; 2],
        [layer, layer_above]: [&Layer; 2],
        heights: &mut [Counts; BRICK],
    ) {
        let mut widths = [0; BRICK];
        let (mut joined, mut alike_so_far) = (0, 0);
        for z in Ones(here.occupied) {
            let (faces, next) = (here.rows[z], above.rows[z]);
            let joins = faces & here.rows[z + 1] & layer.same[Z][z];
            let next_joins = next & above.rows[z + 1] & layer_above.same[Z][z];
            let next_joined = match z {
                0 => 0,
                _ => above.rows[z - 1] & next & layer_above.same[Z][z - 1],
            };
            let starts = faces & !joined & !next_joined;
            let alike = faces & next & layer.same[Y][z] & !(joins ^ next_joins);
            alike_so_far = alike & (starts | alike_so_far & joined);
            let goes_on = alike_so_far & !joins;
            self.store(z, faces & !joins & !goes_on, |x| [widths[x].into(), heights[z][x].into()]);
            count_on(simd, &mut widths, joins);
            count_on(simd, &mut heights[z], goes_on);
            joined = joins;
        }
    }

    /// Stores a quad for each bit of `ends` in row `z`. `reach` gives its width and height, less 1.
    #[inline(always)]
    fn store(&mut self, z: usize, mut ends: u64, reach: impl Fn(usize) -> [usize; 2]) {
        let row = Quad::pack(Y, self.y) | Quad::pack(Z, z);
        let cells = &self.cells[z * self.row_step..];
        let count = ends.count_ones() as usize;
        for quad in &mut self.room[self.count..self.count + count] {
            let x = ends.trailing_zeros() as usize % BRICK;
            ends &= ends.wrapping_sub(1);
            let [width, height] = reach(x);
            let reach = Quad::pack(Quad::REACH, width) | Quad::pack(Quad::REACH + 1, height);
            *quad = Quad { shape: row | Quad::pack(X, x) | reach, value: cells[x].into() };
        }
        self.count += count;
    }
}

/// Adds 1 to the counts that `bits` picks, and sets the rest to 0.
#[inline(always)]
fn count_on<S: Simd>(simd: S, counts: &mut Counts, bits: u64) {
    let more = u8x64::load_array(simd, *counts) + 1;
    *counts = mask8x64::from_bitmask(simd, bits).select(more, u8x64::splat(simd, 0)).into();
}
