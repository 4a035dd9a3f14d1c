//! Finding the cells of the full grid that a ray may hit.

use glam::Vec3;

use super::probe::{Probe, Scale};
use crate::terrain::GridPlan;
use crate::{Bounds, Result, memory};

/// The finest level of a [`Pyramid`] has squares of 2^this cells a side.
const FINEST: u32 = 2;

/// Tests the one cell that a ray straight up or down goes through.
pub(super) fn test_plumb(plan: &GridPlan, probe: &mut Probe) {
    if let Some(place) = probe.plumb() {
        let grid = Grid::of(plan);
        grid.test_cell([0, 1].map(|axis| grid.cell_at(place[axis], axis, probe.scale)), probe);
    }
}

struct Grid<'a> {
    plan: &'a GridPlan,
    /// Columns and rows.
    cells: [usize; 2],
}

impl<'a> Grid<'a> {
    fn of(plan: &'a GridPlan) -> Self {
        Self { plan, cells: [plan.columns, plan.rows] }
    }

    fn metres(&self, line: usize) -> f32 {
        self.plan.frame.place(line as i32)
    }

    /// The first cell that ends at or past `place`, or the last one.
    fn cell_at(&self, place: f64, axis: usize, scale: Scale) -> usize {
        let (line, last) = (|line| scale.length(self.metres(line)), self.cells[axis] - 1);
        // The cast clamps at 0. The lines are rounded, so the guess may be a cell or two off.
        let mut cell = ((place / line(1)) as usize).min(last);
        while cell > 0 && line(cell) >= place {
            cell -= 1;
        }
        while cell < last && line(cell + 1) < place {
            cell += 1;
        }
        cell
    }

    fn test_cell(&self, [column, row]: [usize; 2], probe: &mut Probe) {
        let [[a, d], [b, c]] = [row, row + 1].map(|row| {
            let heights = self.plan.heights(row, &(column..column + 2), 0, 0);
            [0, 1].map(|i| Vec3::new(self.metres(column + i), heights[i], self.metres(row)))
        });
        probe.test([a, b, d]);
        probe.test([d, b, c]);
    }

    /// How many squares of 2^`level` cells cover each side.
    fn squares(&self, level: u32) -> [usize; 2] {
        self.cells.map(|cells| ((cells - 1) >> level) + 1)
    }

    /// The first and the last vertex of a square.
    fn corners(&self, level: u32, square: [usize; 2]) -> [[usize; 2]; 2] {
        [0, 1].map(|end| [0, 1].map(|axis| ((square[axis] + end) << level).min(self.cells[axis])))
    }
}

/// The least and the greatest height in squares of cells, whose side doubles from level to level.
#[derive(Default)]
pub(in crate::terrain) struct Pyramid {
    /// Level after level, and row after row.
    ranges: Vec<[f32; 2]>,
    /// Where each level starts, from [`FINEST`] to the one that is a single square.
    starts: Vec<usize>,
}

impl Pyramid {
    pub(super) fn make(&mut self, plan: &GridPlan) -> Result<()> {
        let grid = &Grid::of(plan);
        let longest = grid.cells[0].max(grid.cells[1]);
        let levels = FINEST..=longest.next_power_of_two().ilog2().max(FINEST);
        let total = levels.clone().map(|level| grid.squares(level).iter().product::<usize>()).sum();
        self.ranges.clear();
        self.starts.clear();
        memory::reserve(&mut self.ranges, total)?;
        for level in levels {
            self.starts.push(self.ranges.len());
            let [across, along] = grid.squares(level);
            for square in (0..along).flat_map(|z| (0..across).map(move |x| [x, z])) {
                self.ranges.push(self.measure(grid, level, square));
            }
        }
        Ok(())
    }

    fn measure(&self, grid: &Grid, level: u32, square: [usize; 2]) -> [f32; 2] {
        let none = [f32::INFINITY, f32::NEG_INFINITY];
        let join = |a: [f32; 2], b: [f32; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        if level > FINEST {
            let parts = quarters(grid, level, square, [false; 2]);
            return parts.map(|part| self.range(grid, level - 1, part)).fold(none, join);
        }
        let [[left, near], [right, far]] = grid.corners(level, square);
        let heights = (near..=far).flat_map(|row| grid.plan.heights(row, &(left..right + 1), 0, 0));
        heights.map(|&height| [height; 2]).fold(none, join)
    }

    /// Below the finest level, that of the square around it.
    fn range(&self, grid: &Grid, level: u32, square: [usize; 2]) -> [f32; 2] {
        let kept = level.max(FINEST);
        let [x, z] = square.map(|place| place >> (kept - level));
        self.ranges[self.starts[(kept - FINEST) as usize] + z * grid.squares(kept)[0] + x]
    }

    /// Tests the cells that the ray comes near, in the order in which it passes them.
    pub(super) fn search(&self, plan: &GridPlan, probe: &mut Probe) {
        match probe.plumb() {
            Some(_) => test_plumb(plan, probe),
            None => {
                self.visit(&Grid::of(plan), FINEST + self.starts.len() as u32 - 1, [0, 0], probe)
            }
        }
    }

    fn visit(&self, grid: &Grid, level: u32, square: [usize; 2], probe: &mut Probe) {
        let (corners, range) = (grid.corners(level, square), self.range(grid, level, square));
        let [min, max] = [0, 1].map(|end| {
            Vec3::new(grid.metres(corners[end][0]), range[end], grid.metres(corners[end][1]))
        });
        if !probe.reaches(Bounds { min, max }) {
            return;
        }
        if level == 0 {
            return grid.test_cell(square, probe);
        }
        for part in quarters(grid, level, square, [probe.descends(0), probe.descends(2)]) {
            self.visit(grid, level - 1, part, probe);
        }
    }
}

/// Those of a square's four parts that lie on the grid, with each axis taken forwards or backwards.
fn quarters(
    grid: &Grid,
    level: u32,
    square: [usize; 2],
    backwards: [bool; 2],
) -> impl Iterator<Item = [usize; 2]> {
    let [across, along] = grid.squares(level - 1);
    let part = move |i: usize| {
        [0, 1].map(|axis| 2 * square[axis] + ((i >> axis & 1) ^ usize::from(backwards[axis])))
    };
    (0..4).map(part).filter(move |&[x, z]| x < across && z < along)
}
