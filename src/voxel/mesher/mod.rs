//! From cells to quads, a brick of 64 x 64 x 64 at a time, and 64 cells to an instruction.
//!
//! 1. [`scan`] compares whole rows of cells, and leaves [`masks`]: which cells are opaque, and
//!    which equal the next along each axis. After that a cell is read only for a quad's value.
//! 2. [`exposed`] finds the open faces on one side of the cells, and the rows that have any.
//! 3. [`sweep`] visits those rows alone, plane by plane. For each [`plane`], [`shade`] finds the
//!    occlusion and [`merge`] the rectangles, and the quads are stored.
//!
//! The last two steps need words that lie within the planes. Words along X do for the sides that
//! face along Y and Z. For the other two, the masks are transposed.

mod exposed;
mod masks;
mod merge;
mod plane;
mod rows;
mod scan;
mod shade;
mod sweep;
mod words;

use fearless_simd::dispatch;

use super::VoxelGrid;
use super::grid::Cells;
use super::quads::{BRICK, Batch, Quads, Side, X, Y, Z};
use crate::job::Job;
use crate::{Result, memory};
use masks::Masks;
use rows::Lane;
use scan::Brick;

/// The rows of cells and the quads, together, between two progress reports.
const WORK_A_REPORT: usize = 1 << 18;

/// Scratch for meshing.
#[derive(Default)]
pub(super) struct Mesher {
    words: Vec<u64>,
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
    /// Says of a brick's first cell, counted from the region's, whether the brick may hold anything.
    pub may_be_solid: &'a dyn Fn([usize; 3]) -> bool,
    /// The quads that the job has made from other grids, which count toward its budget.
    pub quads_before: usize,
    /// The job's progress at the start and at the end of this grid.
    pub progress: [f32; 2],
}

impl Mesher {
    pub fn mesh(&mut self, task: &Task, quads: &mut Quads, job: &Job) -> Result<()> {
        quads.batches.clear();
        quads.count = 0;
        if task.quads_before == 0 {
            self.work_since_report = 0;
        }
        let sees_through = task.kinds.iter().any(|&kind| kind != scan::OPAQUE);
        let region = task.grid.region_size;
        let [across, high, deep] = region.map(|side| side.div_ceil(BRICK));
        let bricks = across.saturating_mul(high).saturating_mul(deep);
        for index in 0..bricks {
            let origin = [index % across, index / across / deep, index / across % deep];
            let origin = origin.map(|brick| brick * BRICK);
            if !(task.may_be_solid)(origin) {
                continue;
            }
            let before = quads.count;
            let size = [X, Y, Z].map(|axis| BRICK.min(region[axis] - origin[axis]));
            let masks = &mut Masks::new(&mut self.words, size, sees_through)?;
            match task.grid.cells {
                Cells::U8(cells) => mesh_brick(&Brick::new(task, cells, origin), masks, quads, job),
                Cells::U16(cells) => {
                    mesh_brick(&Brick::new(task, cells, origin), masks, quads, job)
                }
                Cells::U32(cells) => {
                    mesh_brick(&Brick::new(task, cells, origin), masks, quads, job)
                }
            }?;
            self.work_since_report += size[Y] * BRICK + quads.count - before;
            if self.work_since_report >= WORK_A_REPORT {
                self.work_since_report = 0;
                let [start, end] = task.progress;
                job.progress(start + (end - start) * (index as f32 / bricks as f32))?;
            }
        }
        quads.shades.truncate(if task.occlusion { quads.count } else { 0 });
        Ok(())
    }
}

fn mesh_brick<C: Lane>(
    brick: &Brick<C>,
    masks: &mut Masks,
    quads: &mut Quads,
    job: &Job,
) -> Result<()> {
    let (task, level) = (brick.task, job.options.simd.level);
    if !dispatch!(level, simd => brick.scan(simd, masks)) {
        return Ok(());
    }
    dispatch!(level, simd => brick.scan_rim(simd, masks));
    let scratch = &mut sweep::Scratch::new(task.occlusion);
    for axis in [Y, Z, X] {
        if axis == X {
            masks.turn(level, task.greedy);
        }
        for side in [false, true].map(|is_high| Side { axis, is_high }) {
            let mut rows = exposed::find(level, masks, side);
            exposed::hide_twins_in_rim(brick, masks, side, &mut rows);
            let Some(corners) = exposed::corners(masks, side, &rows, brick.origin) else {
                continue;
            };
            let first = quads.count;
            let sweep = [sweep::side::<C, X>, sweep::side::<C, Y>, sweep::side::<C, Z>][axis];
            sweep(level, brick, masks, side.is_high, &rows, scratch, quads)?;
            afford(task.quads_before + quads.count, task.greedy, job)?;
            let (origin, corners) = (brick.origin, Some(corners));
            memory::push(
                &mut quads.batches,
                Batch { origin, side, quads: first..quads.count, corners },
            )?;
        }
    }
    Ok(())
}

/// Refuses more quads than the job's budget holds.
pub(super) fn afford(quads: usize, greedy: bool, job: &Job) -> Result<()> {
    let cure = if greedy { "Build it as chunks" } else { "Turn on greedy, or build it as chunks" };
    let quads = quads as u64;
    job.afford(quads * 4, quads * 6, format_args!("voxels: the first {quads} faces"), cure)
}
