//! What is left of a grid that is undefined at some of its points, or has poles.

use std::hash::BuildHasher;
use std::ops::Range;

use crate::check::MAX_LENGTH;
use crate::mesh::{Cells, Extent, IndexSink, Outline};
use crate::{Bounds, Primitive, Result, memory};

/// A cell's two triangles. Corner 0 is its first, 1 the next in its row, and 2 and 3 the same in
/// the next row.
const CORNERS: [u32; 6] = [0, 2, 3, 1, 0, 3];

const UNUSED: u32 = u32::MAX;

/// Whether a sample can be drawn: it is a number, and no greater than any length may be.
pub(super) fn is_defined(sample: f32) -> bool {
    sample.abs() <= MAX_LENGTH
}

/// Whether each edge of a grid is a single point: its first and last column, then its first and
/// last row.
pub(super) type Poles = [bool; 4];

/// The triangles that have an area and whose corners are all defined, and the vertices that they use.
#[derive(Default)]
pub(super) struct Remainder {
    /// The points in a row, and the rows.
    size: [usize; 2],
    /// Whether it is less than the whole grid, which needs none of the lists.
    is_partial: bool,
    /// If only poles took triangles away: those poles. The lists then serve the next build too.
    made_for: Option<([usize; 2], Poles)>,
    /// The vertices in order, as a row and a range of its columns.
    runs: Vec<(usize, Range<usize>)>,
    indices: Vec<u32>,
    vertex_count: usize,
    digest: u64,
    /// For each point of the grid, its vertex.
    numbers: Vec<u32>,
}

impl Remainder {
    /// Finds what can be drawn of a grid of `size` points. If it `has_holes`, they are where the
    /// `samples` of a row are not defined.
    pub fn find<'a>(
        &mut self,
        size: [usize; 2],
        poles: Poles,
        has_holes: bool,
        samples: impl Fn(usize) -> &'a [f32],
    ) -> Result<()> {
        (self.size, self.is_partial) = (size, has_holes || poles.contains(&true));
        let wanted = (!has_holes).then_some((size, poles));
        if !self.is_partial || (wanted.is_some() && wanted == self.made_for) {
            return Ok(());
        }
        self.made_for = None;
        self.keep_triangles(poles, samples)?;
        self.number_vertices()?;
        for index in &mut self.indices {
            *index = self.numbers[*index as usize];
        }
        // The runs settle the UVs.
        self.digest =
            foldhash::quality::FixedState::default().hash_one((size, &self.runs, &self.indices));
        self.made_for = wanted;
        Ok(())
    }

    /// The vertices in order, as a row and a range of its columns.
    pub fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let [width, depth] = self.size;
        let (rows, parts) = match self.is_partial {
            false => (depth, [].as_slice()),
            true => (0, self.runs.as_slice()),
        };
        (0..rows).map(move |row| (row, 0..width)).chain(parts.iter().cloned())
    }

    /// The box around the vertices. `positions` gives the x, y and z that occur in one run.
    #[inline(always)]
    pub fn bounds<'a>(&self, positions: impl Fn(usize, Range<usize>) -> [&'a [f32]; 3]) -> Bounds {
        if self.is_partial && self.runs.is_empty() {
            return Bounds::default();
        }
        let mut extents = [Extent::EMPTY; 3];
        for (row, columns) in self.runs() {
            for (extent, values) in extents.iter_mut().zip(positions(row, columns)) {
                extent.take(values);
            }
        }
        Bounds::of_extents(extents)
    }

    /// Sets the counts, the submesh and the topology key.
    pub fn describe(&self, outline: &mut Outline, bounds: Bounds) {
        let [width, depth] = self.size;
        let (vertices, indices, key) = if self.is_partial {
            let key = [0, self.digest as usize, (self.digest >> 32) as usize];
            (self.vertex_count, self.indices.len(), key)
        } else {
            (width * depth, (width - 1) * (depth - 1) * 6, [width, depth, 0])
        };
        outline.set_triangles(vertices, indices, bounds);
        outline.topology_key = Some(key);
    }

    pub fn write_indices(&self, sink: &mut IndexSink) {
        if self.is_partial {
            sink.push(Primitive::Triangles, &self.indices, 0);
        } else {
            sink.cells(Cells::grid(self.size[0] - 1, self.size[1] - 1, CORNERS));
        }
    }

    /// Lists the triangles by the grid's points, and marks those points as used.
    fn keep_triangles<'a>(
        &mut self,
        poles: Poles,
        samples: impl Fn(usize) -> &'a [f32],
    ) -> Result<()> {
        let [width, depth] = self.size;
        memory::reset(&mut self.numbers, width * depth, UNUSED)?;
        self.indices.clear();
        memory::reserve(&mut self.indices, (width - 1) * (depth - 1) * 6)?;
        for row in 0..depth - 1 {
            let cells = samples(row).windows(2).zip(samples(row + 1).windows(2));
            for (column, (near, far)) in cells.enumerate() {
                let defined = [near[0], near[1], far[0], far[1]].map(is_defined);
                let points =
                    [0, 1, width, width + 1].map(|step| (row * width + column + step) as u32);
                // Each side of a cell belongs to one of its triangles.
                let collapsed = [
                    (poles[0] && column == 0) || (poles[3] && row == depth - 2),
                    (poles[1] && column == width - 2) || (poles[2] && row == 0),
                ];
                for (triangle, collapsed) in CORNERS.as_chunks::<3>().0.iter().zip(collapsed) {
                    if !collapsed && triangle.iter().all(|&corner| defined[corner as usize]) {
                        let triangle = triangle.map(|corner| points[corner as usize]);
                        triangle.iter().for_each(|&point| self.numbers[point as usize] = 0);
                        self.indices.extend(triangle);
                    }
                }
            }
        }
        Ok(())
    }

    fn number_vertices(&mut self) -> Result<()> {
        self.runs.clear();
        self.vertex_count = 0;
        for (row, numbers) in self.numbers.chunks_exact_mut(self.size[0]).enumerate() {
            let mut end = 0;
            for run in numbers.chunk_by_mut(|a, b| a == b) {
                let columns = end..end + run.len();
                end = columns.end;
                if run[0] == UNUSED {
                    continue;
                }
                run.iter_mut().zip(self.vertex_count as u32..).for_each(|(slot, n)| *slot = n);
                self.vertex_count += run.len();
                memory::push(&mut self.runs, (row, columns))?;
            }
        }
        Ok(())
    }
}
