//! Closes the solid where it meets the box, by marching squares on each wall.
//!
//! A cap has vertices of its own, for its flat normal. Those on its rim have the very positions of
//! the surface's, and it joins inside corners as a cell's face does.

use glam::Vec3;

use super::grid::Grid;
use super::shell::Shell;
use super::slice::Slice;
use crate::job::Job;
use crate::{Result, memory};

const NO_VERTEX: u32 = u32::MAX;

/// For the walls across each axis, the axes of their columns and their rows.
const WALL_AXES: [[usize; 2]; 3] = [[1, 2], [0, 2], [0, 1]];

/// The squares between two checks for cancelling.
const SQUARES_A_REPORT: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Caps {
    /// The samples on the low and the high wall across each axis, row after row.
    walls: [[Vec<f32>; 2]; 3],
    /// For two rows of a wall, in turn: each sample's vertex on the edge to the next column, on the
    /// edge to the next row, and on itself.
    numbers: [Vec<[u32; 3]>; 2],
}

/// One wall, while its cap is made.
struct Wall<'a> {
    grid: &'a Grid,
    values: &'a [f32],
    numbers: &'a mut [Vec<[u32; 3]>; 2],
    axes: [usize; 2],
    width: usize,
    /// A point in the wall's plane.
    origin: Vec3,
    normal: Vec3,
    /// A square's corners, turning positively about the normal.
    corners: [[usize; 2]; 4],
}

impl Caps {
    /// Keeps the samples of the slice `z` that lie on walls. The slices come in order.
    pub fn keep_walls(&mut self, grid: &Grid, slice: &Slice, z: usize) -> Result<()> {
        let counts @ [width, height, depth] = grid.counts();
        if z == 0 {
            for (walls, [u, v]) in self.walls.iter_mut().zip(WALL_AXES) {
                for wall in walls {
                    wall.clear();
                    memory::reserve(wall, counts[u] * counts[v])?;
                }
            }
        }
        let row = |y| &slice.row(y).values[..width];
        let [across_x, across_y, across_z] = &mut self.walls;
        for end in 0..2 {
            across_x[end].extend((0..height).map(|y| row(y)[end * (width - 1)]));
            across_y[end].extend_from_slice(row(end * (height - 1)));
            if z == end * (depth - 1) {
                (0..height).for_each(|y| across_z[end].extend_from_slice(row(y)));
            }
        }
        Ok(())
    }

    /// Adds the caps to `shell`, whose vertices all have their normals.
    pub fn close(&mut self, grid: &Grid, shell: &mut Shell, job: &Job) -> Result<()> {
        let counts = grid.counts();
        for (axis, axes) in WALL_AXES.into_iter().enumerate() {
            for (end, values) in self.walls[axis].iter().enumerate() {
                if values.iter().fold(true, |outside, &value| outside & !is_inside(value)) {
                    continue;
                }
                let mut normal = Vec3::ZERO;
                normal[axis] = [-1.0, 1.0][end];
                let mut corners = [[0, 0], [1, 0], [1, 1], [0, 1]];
                if Vec3::AXES[axes[0]].cross(Vec3::AXES[axes[1]]) != normal {
                    corners.reverse();
                }
                let origin = Vec3::splat(grid.coordinates(axis)[end * (counts[axis] - 1)]);
                let (numbers, width) = (&mut self.numbers, counts[axes[0]]);
                Wall { grid, values, numbers, axes, width, origin, normal, corners }
                    .close(shell, job)?;
            }
        }
        Ok(())
    }
}

fn is_inside(value: f32) -> bool {
    value < 0.0
}

impl Wall<'_> {
    fn close(&mut self, shell: &mut Shell, job: &Job) -> Result<()> {
        for row in 0..self.values.len() / self.width {
            self.numbers[row % 2].clear();
            memory::resize(&mut self.numbers[row % 2], self.width, [NO_VERTEX; 3])?;
            if row > 0 {
                shell.make_room(4 * self.width, 12 * self.width)?;
                shell.make_room_for_normals()?;
                (0..self.width - 1).for_each(|column| self.add_square([column, row - 1], shell));
                shell.afford(job)?;
            }
            if (row + 1) % SQUARES_A_REPORT.div_ceil(self.width) == 0 {
                job.progress(1.0)?;
            }
        }
        Ok(())
    }

    /// The inside of a square is one convex polygon, of at most six corners.
    fn add_square(&mut self, [column, row]: [usize; 2], shell: &mut Shell) {
        let corners = self.corners.map(|[right, up]| [column + right, row + up]);
        let inside = corners.map(|corner| is_inside(self.value(corner)));
        let (mut polygon, mut length) = ([0; 6], 0);
        for (here, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            if inside[here] {
                polygon[length] = self.vertex(corners[here], None, shell);
                length += 1;
            }
            if inside[here] != inside[next] {
                let along = usize::from(corners[here][0] == corners[next][0]);
                polygon[length] = self.vertex(corners[here].min(corners[next]), Some(along), shell);
                length += 1;
            }
        }
        for last in 2..length {
            shell.add_triangle([polygon[0], polygon[last - 1], polygon[last]]);
        }
    }

    fn value(&self, [column, row]: [usize; 2]) -> f32 {
        self.values[row * self.width + column]
    }

    /// The vertex on a sample, or on the edge that leaves it `along` one of the wall's two axes.
    #[inline]
    fn vertex(&mut self, sample: [usize; 2], along: Option<usize>, shell: &mut Shell) -> u32 {
        let ([column, row], kind) = (sample, along.unwrap_or(2));
        if self.numbers[row % 2][column][kind] == NO_VERTEX {
            let position = self.position(sample, along);
            self.numbers[row % 2][column][kind] = shell.add_vertex(position, self.normal);
        }
        self.numbers[row % 2][column][kind]
    }

    fn position(&self, sample: [usize; 2], along: Option<usize>) -> Vec3 {
        let value = self.value(sample);
        let mut position = if value.is_finite() { self.origin } else { Vec3::NAN };
        for (axis, place) in self.axes.into_iter().zip(sample) {
            position[axis] = self.grid.coordinates(axis)[place];
        }
        if let Some(along) = along {
            let (axis, mut end) = (self.axes[along], sample);
            end[along] += 1;
            position[axis] = self.grid.edge(axis, sample[along]).crossing(value, self.value(end));
        }
        position
    }
}
