//! What is left of a grid whose formula is undefined at some of its points.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::field::{Field, is_defined};
use crate::mesh::Extent;
use crate::{Bounds, Result, memory};

/// A cell's two triangles. Corner 0 is its first, 1 the next along x, and 2 and 3 those after
/// them along z.
pub(super) const CORNERS: [u32; 6] = [0, 2, 3, 1, 0, 3];

const UNUSED: u32 = u32::MAX;

/// The triangles whose corners are all defined, and the vertices that they use.
#[derive(Default)]
pub(super) struct Remainder {
    /// The vertices in order, as a row and a range of its columns.
    pub runs: Vec<(usize, Range<usize>)>,
    pub indices: Vec<u32>,
    pub vertex_count: usize,
    /// For each point of the grid, its vertex.
    numbers: Vec<u32>,
}

impl Remainder {
    /// Finds what can be drawn of `field`. Gives its bounds, lying flat.
    pub fn find(&mut self, field: &Field) -> Result<Bounds> {
        self.keep_triangles(field)?;
        let bounds = self.number_vertices(field)?;
        for index in &mut self.indices {
            *index = self.numbers[*index as usize];
        }
        Ok(bounds)
    }

    /// A digest of the vertices in use. They settle the triangles: any whose corners are all in use
    /// is drawn.
    pub fn digest(&self) -> usize {
        let mut hasher = DefaultHasher::new();
        self.runs.hash(&mut hasher);
        hasher.finish() as usize
    }

    /// Lists the triangles by the grid's points, and marks those points as used.
    fn keep_triangles(&mut self, field: &Field) -> Result<()> {
        let (width, depth) = (field.x.len(), field.z.len());
        self.numbers.clear();
        memory::resize(&mut self.numbers, width * depth, UNUSED)?;
        self.indices.clear();
        memory::reserve(&mut self.indices, (width - 1) * (depth - 1) * 6)?;
        for row in 0..depth - 1 {
            let cells = field.heights(row).windows(2).zip(field.heights(row + 1).windows(2));
            for (first, (near, far)) in (row * width..).zip(cells) {
                let defined = [near[0], near[1], far[0], far[1]].map(is_defined);
                let points = [0, 1, width, width + 1].map(|step| (first + step) as u32);
                for triangle in CORNERS.as_chunks::<3>().0 {
                    if triangle.iter().all(|&corner| defined[corner as usize]) {
                        let triangle = triangle.map(|corner| points[corner as usize]);
                        triangle.iter().for_each(|&point| self.numbers[point as usize] = 0);
                        self.indices.extend(triangle);
                    }
                }
            }
        }
        Ok(())
    }

    fn number_vertices(&mut self, field: &Field) -> Result<Bounds> {
        self.runs.clear();
        self.vertex_count = 0;
        let [mut xs, mut heights, mut zs] = [Extent::EMPTY; 3];
        for (row, numbers) in self.numbers.chunks_exact_mut(field.x.len()).enumerate() {
            let mut end = 0;
            for run in numbers.chunk_by_mut(|a, b| a == b) {
                let columns = end..end + run.len();
                end = columns.end;
                if run[0] == UNUSED {
                    continue;
                }
                run.iter_mut().zip(self.vertex_count as u32..).for_each(|(slot, n)| *slot = n);
                self.vertex_count += run.len();
                xs.take(&field.x.coordinates[columns.clone()]);
                heights.take(&field.heights(row)[columns.clone()]);
                zs.take(&field.z.coordinates[row..=row]);
                memory::push(&mut self.runs, (row, columns))?;
            }
        }
        Ok(match self.vertex_count {
            0 => Bounds::default(),
            _ => Bounds::of_extents([xs, heights, zs]),
        })
    }
}
