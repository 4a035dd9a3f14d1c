//! Finds the vertices and the triangles, slice by slice. Only set bits cost any work.
//!
//! The vertices on a line of parallel edges are numbered in the order of x. So a row of cells needs
//! only a running count for each line that it touches, and no table from edges to vertices, as in
//! Flying Edges (Schroeder, Maynard and Geveci, 2015).

use fearless_simd::{dispatch, prelude::*, u32x8};

use super::caps::Caps;
use super::cases::{CASES, Case, MAX_INDICES};
use super::grid::Grid;
use super::shell::Shell;
use super::slice::{BOTH_SIDES, Row, Slice, spans};
use crate::bits::Ones;
use crate::job::Job;
use crate::surface::sampler::Sampling;
use crate::{Result, memory};

#[derive(Default)]
pub(super) struct Sweep {
    near: Layer,
    far: Layer,
}

#[derive(Default)]
struct Layer {
    slice: Slice,
    /// For each row, the first vertex on its edges along x, on those from the row before it, and on
    /// those from the slice before it.
    firsts: Vec<[u32; 3]>,
}

impl Sweep {
    /// Adds the positions and the triangles to `shell`, and shows `caps` every slice. Says whether
    /// any sample is undefined or infinite.
    pub fn run(
        &mut self,
        grid: &Grid,
        sampling: &mut Sampling,
        caps: &mut Caps,
        shell: &mut Shell,
        job: &Job,
    ) -> Result<bool> {
        let [_, height, depth] = grid.counts();
        let mut has_holes = false;
        for z in 0..depth {
            std::mem::swap(&mut self.near, &mut self.far);
            has_holes |= self.far.slice.sample(grid, z, sampling, job)?;
            caps.keep_walls(grid, &self.far.slice, z)?;
            memory::resize(&mut self.far.firsts, height, [0; 3])?;
            dispatch!(job.options.simd.level, simd => self.add_layer(simd, grid, z, shell, job))?;
        }
        Ok(has_holes)
    }

    /// Adds the vertices and the cells that end in the slice `z`.
    #[inline(always)]
    fn add_layer<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        z: usize,
        shell: &mut Shell,
        job: &Job,
    ) -> Result<()> {
        let (Self { near, far }, [width, height, _], cases) = (self, grid.counts(), &*CASES);
        for y in 0..height {
            let sides =
                |layer: &Layer| layer.slice.sides(y.saturating_sub(1)) | layer.slice.sides(y);
            if sides(far) | if z > 0 { sides(near) } else { 0 } != BOTH_SIDES {
                // No edge that ends in this row has a vertex, so its counts are never used.
                continue;
            }
            shell.make_room(3 * width, MAX_INDICES * width)?;
            let (row, firsts) = (far.slice.row(y), &mut far.firsts[y]);
            firsts[0] = add_vertices::<0>(grid, [row, row], [y, z], shell);
            if y > 0 {
                firsts[1] = add_vertices::<1>(grid, [far.slice.row(y - 1), row], [y, z], shell);
            }
            if z > 0 {
                firsts[2] = add_vertices::<2>(grid, [near.slice.row(y), row], [y, z], shell);
            }
            if y > 0 && z > 0 {
                add_triangles(simd, cases, near, far, y, width - 1, shell);
            }
            shell.afford(job)?;
        }
        Ok(())
    }
}

/// Adds a vertex on each edge along `AXIS` whose ends differ, among those that end in the row at
/// `y` and `z`. Gives the number of the first.
#[inline(always)]
fn add_vertices<const AXIS: usize>(
    grid: &Grid,
    [from, to]: [Row; 2],
    [y, z]: [usize; 2],
    shell: &mut Shell,
) -> u32 {
    let step = usize::from(AXIS == 0);
    let columns = grid.coordinates(0);
    let count = columns.len() - step;
    let (columns, starts, ends) =
        (&columns[..count], &from.values[..count], &to.values[step..][..count]);
    let (at_y, at_z) = (grid.coordinates(1)[y], grid.coordinates(2)[z]);
    let across = (AXIS > 0).then(|| grid.edge(AXIS, [0, y, z][AXIS] - 1));

    let first_vertex = shell.vertex_count;
    let [xs, ys, zs] = &mut shell.positions;
    let room = first_vertex..first_vertex + count;
    let (xs, ys, zs) = (&mut xs[room.clone()], &mut ys[room.clone()], &mut zs[room]);
    let mut added = 0;
    for (first, own) in spans(count) {
        for place in Ones((from.signs(first) ^ (to.signs(first) >> step)) & own) {
            let x = first + place;
            let mut position = [columns[x], at_y, at_z];
            position[AXIS] = across.unwrap_or_else(|| grid.edge(0, x)).crossing(starts[x], ends[x]);
            [xs[added], ys[added], zs[added]] = position;
            added += 1;
        }
    }
    shell.vertex_count += added;
    first_vertex as u32
}

/// Adds the triangles of the `count` cells between the rows `y - 1` and `y` of two layers.
#[inline(always)]
fn add_triangles<S: Simd>(
    simd: S,
    cases: &[Case; 256],
    near: &Layer,
    far: &Layer,
    y: usize,
    count: usize,
    shell: &mut Shell,
) {
    let rows = [near.slice.row(y - 1), near.slice.row(y), far.slice.row(y - 1), far.slice.row(y)];
    let [a, b, c, d] = [near.firsts[y - 1], near.firsts[y], far.firsts[y - 1], far.firsts[y]];
    let mut next = u32x8::load_array(simd, [a[0], b[0], c[0], d[0], b[1], d[1], c[2], d[2]]);
    let (indices, mut index_count) = (shell.indices.as_mut_slice(), shell.index_count);
    for (first, own) in spans(count) {
        let (a, b) = (rows[0].signs(first), rows[1].signs(first));
        let (c, d) = (rows[2].signs(first), rows[3].signs(first));
        let (any, all) = (a | b | c | d, a & b & c & d);
        for place in Ones((any | any >> 1) & !(all & all >> 1) & own) {
            let pair = |signs: u64| (signs >> place) as usize & 3;
            let case = &cases[pair(a) | pair(b) << 2 | pair(c) << 4 | pair(d) << 6];
            let room = indices[index_count..].first_chunk_mut().expect("room was made");
            index_count += case.write(&mut next, room);
        }
    }
    shell.index_count = index_count;
}
