//! Merged quads without T-junctions.
//!
//! An edge gets a point wherever the corner of any quad lies on it, so all the edges along one line
//! of the grid are cut alike. Each such point adds one vertex and one triangle, the least it can.
//! A line's corners within a brick are the bits of one word, so the work is linear in the quads.

use std::collections::HashMap;

use super::groups::Run;
use super::view::{ORDERS, Placement, TRIANGLES, View, size_of_quad};
use crate::bits::Ones;
use crate::job::Job;
use crate::voxel::VoxelGrid;
use crate::voxel::quads::{BRICK, Batch, Quad, Quads, Side, X, Y, Z};
use crate::{Error, Result, memory};

/// The corners along one side of a brick.
const CORNERS: usize = BRICK + 1;

/// On one quad's edges.
const MOST_POINTS: usize = 4 * (BRICK - 1);

/// The quads between two chances to cancel.
const QUADS_A_REPORT: usize = 1 << 17;

/// A vertex that was added to a quad's edge.
#[derive(Clone, Copy)]
pub(super) struct Point {
    /// The quad's place in the store.
    pub quad: u32,
    /// The cells along U and V from its corner 0.
    pub steps: [u8; 2],
}

/// Where a grid meets cells that are meshed apart from it. Their corners are not known, so there
/// both sides cut their edges at every cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Seams {
    size: [usize; 3],
    /// A bit for each of the 27 directions, set if the side or edge that lies that way is a seam.
    directions: u32,
}

impl Seams {
    pub fn of(grid: &VoxelGrid) -> Self {
        let size = grid.region_size;
        let has_cells = |way: [usize; 3]| {
            let beyond = [X, Y, Z].map(|axis| [-1, 0, size[axis] as isize][way[axis]]);
            way != [1; 3] && grid.locate(beyond).is_some()
        };
        let mut directions = 0;
        for direction in 0..27 {
            let way = [direction % 3, direction / 3 % 3, direction / 9];
            // An edge of the grid also belongs to the two sides that meet there.
            let without = |axis: usize| [X, Y, Z].map(|a| if a == axis { 1 } else { way[a] });
            let is_seam = has_cells(way) || [X, Y, Z].map(without).into_iter().any(has_cells);
            directions |= u32::from(is_seam) << direction;
        }
        Self { size, directions }
    }

    fn hold(&self, line: Line, origin: [usize; 3]) -> bool {
        let way = |axis: usize| {
            let at = origin[axis] + line.through[axis];
            let is_across = axis != line.axis;
            1 + usize::from(is_across && at == self.size[axis]) - usize::from(is_across && at == 0)
        };
        self.directions != 0 && self.directions >> (way(X) + way(Y) * 3 + way(Z) * 9) & 1 == 1
    }
}

/// A line of the grid, as far as it runs through one brick.
#[derive(Clone, Copy)]
struct Line {
    axis: usize,
    /// A corner on it, counted in the brick.
    through: [usize; 3],
}

impl Line {
    fn across(self) -> [usize; 2] {
        [self.through[(self.axis + 1) % 3], self.through[(self.axis + 2) % 3]]
    }

    /// Whether it lies on the brick's surface, where other bricks have it too.
    fn is_shared(self) -> bool {
        self.across().iter().any(|at| at % BRICK == 0)
    }

    /// Its place among a brick's lines.
    fn index(self) -> usize {
        let [a, b] = self.across();
        (self.axis * CORNERS + a) * CORNERS + b
    }

    /// Its name among all bricks' lines.
    fn key(self, origin: [usize; 3]) -> [u32; 4] {
        let start =
            |axis: usize| origin[axis] + if axis == self.axis { 0 } else { self.through[axis] };
        [start(X), start(Y), start(Z), self.axis].map(|word| word as u32)
    }

    /// The bit of the corner that it goes through. One at either end cuts no edge, and shares bit 0.
    fn bit(self) -> u64 {
        1 << (self.through[self.axis] % BRICK)
    }
}

/// A quad's corners in its brick, numbered along the grid's own axes.
#[inline(always)]
fn corners_of(quad: Quad, side: Side) -> [[usize; 3]; 4] {
    let field = |field| Quad::unpack(field, quad.shape) as usize;
    let [across, up] = side.plane();
    let mut corners = [[field(X), field(Y), field(Z)]; 4];
    for (number, corner) in corners.iter_mut().enumerate() {
        corner[side.axis] += usize::from(side.is_high);
        for (way, axis) in [across, up].into_iter().enumerate() {
            let is_high = number >> way & 1 == 1;
            corner[axis] =
                if is_high { field(axis) + 1 } else { field(axis) - field(Quad::REACH + way) };
        }
    }
    corners
}

/// Calls `work` with a side whose axis is a constant, which keeps a quad's corners in registers.
#[inline(always)]
fn with_fixed_axis<R>(side: Side, mut work: impl FnMut(Side) -> R) -> R {
    match side.axis {
        X => work(Side { axis: X, ..side }),
        Y => work(Side { axis: Y, ..side }),
        _ => work(Side { axis: Z, ..side }),
    }
}

/// The points that a plan's quads need, and the triangles that use them.
#[derive(Default)]
pub(super) struct Stitches {
    pub seams: Seams,
    /// Where the job's progress stands, if sewing is all that is left of it.
    pub progress_from: Option<f32>,
    pub points: Vec<Point>,
    /// For each run that has points, all its indices, counted from its first vertex.
    pub indices: Vec<u32>,
    /// The corners on each line of the brick in hand.
    lines: Vec<u64>,
    /// The same for the lines between bricks, if there are several bricks. It is only looked up.
    shared_lines: HashMap<[u32; 4], u64, foldhash::fast::FixedState>,
    has_several_bricks: bool,
}

impl Stitches {
    /// Gives `runs`, which are still in the order of their bricks, their points and indices.
    pub fn sew(
        &mut self,
        runs: &mut [Run],
        quads: &Quads,
        placement: &Placement,
        job: &Job,
    ) -> Result<()> {
        let same_brick = |a: &Run, b: &Run| a.batch.origin == b.batch.origin;
        self.points.clear();
        self.indices.clear();
        self.shared_lines.clear();
        self.has_several_bricks = runs.chunk_by(same_brick).nth(1).is_some();
        if self.has_several_bricks {
            for Run { batch, .. } in &*runs {
                with_fixed_axis(
                    batch.side,
                    #[inline(always)]
                    |side| self.mark_shared_lines(batch, side, quads),
                )?;
            }
        }
        let mut reported = 0;
        for runs in runs.chunk_by_mut(same_brick) {
            memory::reset(&mut self.lines, 3 * CORNERS * CORNERS, 0)?;
            for Run { batch, .. } in &*runs {
                with_fixed_axis(
                    batch.side,
                    #[inline(always)]
                    |side| self.mark_lines(batch, side, quads),
                );
            }
            for run in runs {
                let view = View::of(&run.batch, placement);
                with_fixed_axis(
                    run.batch.side,
                    #[inline(always)]
                    |side| self.sew_run(run, side, quads, &view),
                )?;
                let (faces, points) = (quads.count as u64, self.points.len() as u64);
                job.afford(
                    faces * 4 + points,
                    faces * 6 + points * 3,
                    format_args!(
                        "voxels: {faces} faces and the first {points} points on their edges"
                    ),
                    "Turn off watertight, or build it as chunks",
                )?;
                if let Some(from) = self.progress_from
                    && run.batch.quads.end >= reported + QUADS_A_REPORT
                {
                    reported = run.batch.quads.end;
                    job.progress(from + (1.0 - from) * (reported as f32 / faces as f32))?;
                }
            }
        }
        Ok(())
    }

    pub fn drop_scratch(&mut self) {
        (self.lines, self.shared_lines) = Default::default();
    }

    #[inline(always)]
    fn mark_shared_lines(&mut self, batch: &Batch, side: Side, quads: &Quads) -> Result<()> {
        for &quad in &quads.store[batch.quads.clone()] {
            for through in corners_of(quad, side) {
                let lines = [X, Y, Z].map(|axis| Line { axis, through });
                for line in lines.into_iter().filter(|line| line.is_shared()) {
                    self.shared_lines.try_reserve(1).map_err(|_| Error::out_of_memory())?;
                    *self.shared_lines.entry(line.key(batch.origin)).or_default() |= line.bit();
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn mark_lines(&mut self, batch: &Batch, side: Side, quads: &Quads) {
        for &quad in &quads.store[batch.quads.clone()] {
            for through in corners_of(quad, side) {
                for line in [X, Y, Z].map(|axis| Line { axis, through }) {
                    self.lines[line.index()] |= line.bit();
                }
            }
        }
    }

    /// Where to cut the edge that runs `length` cells up `line` from its corner: bit n for n cells.
    #[inline(always)]
    fn cuts(&self, line: Line, length: i32, origin: [usize; 3]) -> u64 {
        let corners = if self.seams.hold(line, origin) {
            u64::MAX
        } else if self.has_several_bricks && line.is_shared() {
            self.shared_lines.get(&line.key(origin)).copied().unwrap_or(0)
        } else {
            self.lines[line.index()]
        };
        corners >> line.through[line.axis] & u64::MAX >> (64 - length) & !1
    }

    #[inline(always)]
    fn sew_run(&mut self, run: &mut Run, side: Side, quads: &Quads, view: &View) -> Result<()> {
        let (batch, first_point, first_index) = (&run.batch, self.points.len(), self.indices.len());
        let [across, up] = side.plane();
        for (index, first_vertex) in batch.quads.clone().zip((0..).step_by(4)) {
            let quad = quads.store[index];
            let (corners, size) = (corners_of(quad, side), size_of_quad(quad.shape));
            let cuts = |axis, corner: usize, length| {
                self.cuts(Line { axis, through: corners[corner] }, length, batch.origin)
            };
            let cuts = [
                [cuts(across, 0, size[0]), cuts(across, 2, size[0])],
                [cuts(up, 0, size[1]), cuts(up, 1, size[1])],
            ];
            memory::reserve(&mut self.indices, 6 + 3 * MOST_POINTS)?;
            if cuts == [[0; 2]; 2] {
                self.indices.extend(TRIANGLES.map(|vertex| first_vertex + vertex));
                continue;
            }
            memory::reserve(&mut self.points, MOST_POINTS)?;
            let order = ORDERS[view.order(quads.shades.get(index).copied().unwrap_or(0))];
            let next_vertex = (batch.quads.len() * 4 + self.points.len() - first_point) as u32;
            let rim = Rim { quad: index as u32, size, cuts, view, order };
            self.zip(&rim, first_vertex, next_vertex);
        }
        run.points = first_point..self.points.len();
        if run.points.is_empty() {
            self.indices.truncate(first_index);
        }
        run.listed = first_index..self.indices.len();
        Ok(())
    }

    /// Covers a quad with a strip from its first vertex to its last, between the two ways round.
    /// Only those two are in line with points of both ways, and each is in one triangle, with its
    /// two neighbours. So no triangle is flat.
    #[inline(never)]
    fn zip(&mut self, rim: &Rim, first_vertex: u32, mut next_vertex: u32) {
        let mut ways = [1, 2].map(|middle| rim.way_round(middle).peekable());
        let mut vertex_at = |middle: usize, stop: Stop| match stop.steps {
            None => first_vertex + middle as u32,
            Some(steps) => {
                self.points.push(Point { quad: rim.quad, steps });
                next_vertex += 1;
                next_vertex - 1
            }
        };
        let mut heads = [0, 1]
            .map(|way| vertex_at(way + 1, ways[way].next().expect("each way passes a corner")));
        self.indices.extend([first_vertex, heads[1], heads[0]]);
        loop {
            let [a, b] =
                ways.each_mut().map(|way| way.peek().map_or(u32::MAX, |stop| stop.distance));
            let way = usize::from(b < a);
            let Some(stop) = ways[way].next() else { break };
            let vertex = vertex_at(way + 1, stop);
            self.indices.extend([heads[0], heads[1], vertex]);
            heads[way] = vertex;
        }
        self.indices.extend([heads[0], heads[1], first_vertex + 3]);
    }
}

/// A quad's four edges.
struct Rim<'a> {
    quad: u32,
    size: [i32; 2],
    /// For the edges along the width and along the height, the low one's cuts and the high one's.
    cuts: [[u64; 2]; 2],
    view: &'a View,
    order: [usize; 4],
}

/// A vertex on the way round a quad.
struct Stop {
    /// In cells, along the edges from the first vertex.
    distance: u32,
    /// As [`Point::steps`], or none at a corner.
    steps: Option<[u8; 2]>,
}

impl Rim<'_> {
    /// What lies between the first vertex and the last, by way of the vertex `middle`.
    fn way_round(&self, middle: usize) -> impl Iterator<Item = Stop> {
        let [first, middle, last] = [0, middle, 3].map(|vertex| self.order[vertex]);
        let distance = self.size[(first ^ middle) >> 1] as u32;
        let corner = Stop { distance, steps: None };
        self.edge(first, middle, 0).chain([corner]).chain(self.edge(middle, last, distance))
    }

    /// The points from one corner to the next, the first of which is `distance` along the way.
    fn edge(&self, from: usize, to: usize, distance: u32) -> impl Iterator<Item = Stop> + use<> {
        let along = (from ^ to) >> 1;
        let is_at_end = [from & 1 == 1, from & 2 == 2];
        let is_high = |way: usize| is_at_end[way] != self.view.runs_backward[way];
        let (cuts, length) = (self.cuts[along][usize::from(is_high(1 - along))], self.size[along]);
        let cuts = if is_high(along) { cuts.reverse_bits() >> (64 - length) << 1 } else { cuts };
        let start = [0, 1].map(|way| if is_at_end[way] { self.size[way] as u8 } else { 0 });
        Ones(cuts).map(move |cells| {
            let mut steps = start;
            steps[along] = start[along].abs_diff(cells as u8);
            Stop { distance: distance + cells as u32, steps: Some(steps) }
        })
    }
}
