//! Chooses few vertices that keep a mesh within a height error, by greedy Delaunay insertion:
//! Garland and Heckbert, "Fast Polygonal Approximation of Terrains and Height Fields", 1995.
//!
//! Each triangle knows the grid vertex that is furthest from it, and the furthest of those are
//! added until none is too far. It differs from the paper in two ways:
//!
//! - It starts from a coarse grid. Splits and Delaunay flips only lower the triangulation's lift
//!   onto the paraboloid, so no edge grows longer than a coarse cell's diagonal. That bounds the
//!   work of one insertion, where the paper's worst case rescans the whole map each time.
//! - It has no heap. Each round adds the vertices whose error is near the greatest.

use std::hint::select_unpredictable;

use super::delaunay::Links;
use super::lattice::{Lattice, Point, Region};
use super::write::rises;
use super::{Budget, UNFINISHED};
use crate::pace::Pace;
use crate::{Result, memory};

/// The starting grid has a vertex every 2^this of those to choose from.
pub(super) const SEED_LEVELS: u32 = 6;

/// A round adds the vertices that have at least this share of the greatest error. At 0.9 a mesh has
/// about 2% fewer triangles, and a large one takes a third longer.
const ROUND_SHARE: f32 = 0.6;

/// What visiting a triangle costs, in visits of a vertex.
const TRIANGLE_WORK: usize = 32;

#[derive(Default)]
pub(super) struct Refiner {
    /// The heights of the lattice's inside, from which vertices are chosen.
    pub grid: Vec<f32>,
    links: Links,
    /// For each triangle.
    misses: Vec<Miss>,
    /// Triangles that this round may have to split.
    pending: Vec<u32>,
    /// Triangles or points to be sorted, each below its key.
    order: Vec<u64>,
    /// Where sorting has put each point of the inside.
    renumbered: Vec<u32>,
}

/// The grid vertex that is furthest from a triangle.
#[derive(Clone, Copy, Default)]
struct Miss {
    /// 0 if it is near enough.
    error: f32,
    point: Point,
}

impl Refiner {
    /// Adds vertices of the grid to a mesh until it is within `max_error` of all the others.
    pub fn refine(
        &mut self,
        budget: &Budget,
        points: &mut Vec<Point>,
        heights: &mut Vec<f32>,
        triangles: &mut Vec<[u32; 3]>,
        pace: &mut Pace,
    ) -> Result<()> {
        let Self { grid, links, misses, pending, order, .. } = self;
        let max_error = budget.desc.max_error;
        let field = Field { heights: grid, region: budget.lattice.inside(), max_error };
        links.connect(triangles)?;
        memory::resize(misses, triangles.len(), Miss::default())?;
        for (miss, &triangle) in misses.iter_mut().zip(&*triangles) {
            let mut work = 0;
            *miss = field.scan(triangle, points, heights, &mut work);
            pace.step(work, 0.0)?;
        }

        let mut done = 0.0;
        loop {
            let greatest = misses.iter().fold(0.0, |most, miss| miss.error.max(most));
            if greatest == 0.0 {
                return Ok(());
            }
            // On smooth ground, the error falls in inverse proportion to the vertices.
            done = (max_error / greatest).max(done);
            let least = (greatest * ROUND_SHARE).max(max_error);
            order.clear();
            for (triangle, miss) in (0..).zip(&*misses) {
                if miss.error >= least {
                    memory::push(order, u64::from(field.tile(miss.point)) << 32 | triangle)?;
                }
            }
            order.sort_unstable();
            memory::refill(pending, order.iter().map(|&key| key as u32))?;
            pace.step(misses.len(), done)?;

            while let Some(home) = pending.pop() {
                let Miss { error, point } = misses[home as usize];
                if error < least {
                    continue;
                }
                budget.afford(points.len() as u64 + 1, UNFINISHED)?;
                memory::push(points, point)?;
                memory::push(heights, field.height(point))?;
                memory::resize(misses, triangles.len() + 2, Miss::default())?;
                let mut work = 0;
                links.insert(points, triangles, home, |triangle, corners| {
                    let miss = field.scan(corners, points, heights, &mut work);
                    misses[triangle as usize] = miss;
                    if miss.error >= least { memory::push(pending, triangle) } else { Ok(()) }
                })?;
                pace.step(work, done)?;
            }
        }
    }

    /// Puts the points in the order of `lattice`, and the triangles in that of their last points.
    pub fn sort(
        &mut self,
        lattice: &Lattice,
        points: &mut [Point],
        triangles: &mut [[u32; 3]],
    ) -> Result<()> {
        let border = lattice.border_count();
        let inside = &mut points[border as usize..];
        self.order.clear();
        memory::reserve(&mut self.order, inside.len())?;
        let keys = inside.iter().map(|&point| u64::from(lattice.vertex(point) - border) << 32);
        self.order.extend(keys.zip(0..).map(|(key, old)| key | old));
        self.order.sort_unstable();

        memory::resize(&mut self.renumbered, inside.len(), 0)?;
        let Region { columns, lod, .. } = lattice.inside();
        for ((new, key), point) in (border..).zip(&self.order).zip(inside) {
            let (at, old) = ((key >> 32) as u32, *key as u32);
            *point = [at % columns.count, at / columns.count].map(|index| (index + 1) << lod);
            self.renumbered[old as usize] = new;
        }
        for triangle in &mut *triangles {
            let [a, b, c] = triangle.map(|old| match old.checked_sub(border) {
                Some(old) => self.renumbered[old as usize],
                None => old,
            });
            *triangle = [a, b, c].max([b, c, a]).max([c, a, b]);
        }
        // No two triangles share a directed edge, so the order is the same for any sort.
        triangles.sort_unstable_by_key(|&[a, b, _]| u64::from(a) << 32 | u64::from(b));
        Ok(())
    }
}

/// The vertices to choose from.
struct Field<'a> {
    heights: &'a [f32],
    /// It starts one step from the patch's first vertex, along both axes.
    region: Region,
    max_error: f32,
}

impl Field<'_> {
    /// The heights of a row, counted in steps from the patch's side.
    fn row(&self, row: u32) -> &[f32] {
        let width = self.region.columns.count as usize;
        &self.heights[(row as usize - 1) * width..][..width]
    }

    fn height(&self, point: Point) -> f32 {
        let [column, row] = point.map(|cell| cell >> self.region.lod);
        self.row(row)[column as usize - 1]
    }

    /// Numbers squares of 32 x 32 vertices. A round takes one after another, to stay in the cache.
    fn tile(&self, point: Point) -> u32 {
        let [column, row] = point.map(|cell| cell >> self.region.lod >> 5);
        row * ((self.region.columns.count >> 5) + 1) + column
    }

    /// Finds a triangle's miss, and adds the effort to `work`. A vertex on an edge belongs to the
    /// triangle east of it, or north of it if the edge runs along X.
    fn scan(
        &self,
        triangle: [u32; 3],
        points: &[Point],
        heights: &[f32],
        work: &mut usize,
    ) -> Miss {
        let corners = triangle.map(|vertex| points[vertex as usize]);
        let heights = triangle.map(|vertex| heights[vertex as usize]);
        let [rise_x, rise_z] = rises(corners, heights);
        let lod = self.region.lod;
        let steps_to = |cell: u32| (cell + (1 << lod) - 1) >> lod;
        let from_corner =
            |steps: u32, axis: usize| f64::from((steps << lod) as i32 - corners[0][axis] as i32);
        let rise_a_step = rise_x * f64::from(1 << lod);
        // The errors along a row. As they are never negative, their bits sort as they do.
        let errors = |row: u32, start: u32, end: u32| {
            let mut plane = f64::from(heights[0])
                + rise_x * from_corner(start, 0)
                + rise_z * from_corner(row, 1);
            self.row(row)[start as usize - 1..end as usize - 1].iter().map(move |&height| {
                let error = (f64::from(height) - plane).abs();
                plane += rise_a_step;
                error.to_bits()
            })
        };

        let [low, middle, high] = by_row(corners);
        let long = Edge::new(low, high);
        let short = [Edge::new(low, middle), Edge::new(middle, high)];
        let (mut greatest, mut worst_row) = (f64::from(self.max_error).to_bits(), 0);
        let span = |row: u32| {
            let z = row << lod;
            let short = short[usize::from(z >= middle[1])];
            let (a, b) = (steps_to(long.crossing(z)), steps_to(short.crossing(z)));
            let start = a.min(b).max(1);
            (start, a.max(b).max(start))
        };
        *work += TRIANGLE_WORK;
        for row in steps_to(low[1]).max(1)..steps_to(high[1]) {
            let (start, end) = span(row);
            *work += (1 + end - start) as usize;
            let error = errors(row, start, end).fold(0, u64::max);
            worst_row = select_unpredictable(error > greatest, row, worst_row);
            greatest = greatest.max(error);
        }
        if worst_row == 0 {
            return Miss::default();
        }

        let (row, (start, end)) = (worst_row, span(worst_row));
        let along = errors(row, start, end).position(|error| error == greatest);
        let point = [(start + along.expect("it was found there") as u32) << lod, row << lod];
        // A corner is off the plane by rounding alone, and then so is all the rest.
        let error = if corners.contains(&point) { 0.0 } else { f64::from_bits(greatest) as f32 };
        Miss { error, point }
    }
}

fn by_row([a, b, c]: [Point; 3]) -> [Point; 3] {
    let ordered = |p: Point, q: Point| if p[1] <= q[1] { (p, q) } else { (q, p) };
    let (a, b) = ordered(a, b);
    let (b, c) = ordered(b, c);
    let (a, b) = ordered(a, b);
    [a, b, c]
}

/// An edge of a triangle. One that runs along X is never crossed.
#[derive(Clone, Copy)]
struct Edge {
    first_row: u32,
    /// Its column there, plus what makes truncation round up.
    start: f64,
    columns_a_row: f64,
}

impl Edge {
    /// `from` has the lesser row.
    fn new(from: Point, to: Point) -> Self {
        let per_row = 1.0 / f64::from(to[1] - from[1]);
        let columns_a_row = f64::from(to[0] as i32 - from[0] as i32) * per_row;
        Self { first_row: from[1], start: f64::from(from[0] + 1) - 0.5 * per_row, columns_a_row }
    }

    /// The first column at or east of where it crosses `row`. This is exact: crossings are whole
    /// multiples of 1 / rows, and rounding stays far below the half of that which `start` spares.
    fn crossing(self, row: u32) -> u32 {
        (self.start + self.columns_a_row * f64::from(row - self.first_row)) as u32
    }
}
