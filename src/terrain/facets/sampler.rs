//! Finds the heights at a lattice's vertices, and those beside them from which normals come.

use fearless_simd::Level;

use super::lattice::{Lattice, Point, Region};
use crate::job::Job;
use crate::pace::Pace;
use crate::terrain::TerrainDesc;
use crate::terrain::landscape::{Landscape, Window};
use crate::{Result, memory};

/// A vertex, then its neighbours at -X, +X, -Z and +Z.
const CROSS: [[i64; 2]; 5] = [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]];

pub(super) struct Sampler {
    landscape: Landscape,
    level: Level,
    /// The heights of one band.
    table: Vec<f32>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { landscape: Landscape::default(), level: Level::baseline(), table: Vec::new() }
    }
}

/// Where a band's heights are in the table.
struct Layout {
    /// Those of its first vertex, in the order of [`CROSS`].
    starts: [usize; 5],
    /// What the next vertex adds, along X (1 or 2) and along Z.
    strides: [usize; 2],
}

impl Sampler {
    pub fn tune(&mut self, desc: &TerrainDesc, job: &Job) -> Result<()> {
        self.level = job.options.simd.level;
        self.landscape.tune(desc)
    }

    /// Gives the height of every vertex of `region`.
    pub fn heights(
        &mut self,
        desc: &TerrainDesc,
        region: Region,
        heights: &mut Vec<f32>,
        pace: &mut Pace,
    ) -> Result<()> {
        memory::resize(heights, region.len(), 0.0)?;
        let mut done = 0;
        for band in region.bands() {
            let window = window(band, CROSS[0]);
            self.landscape.fill(self.level, desc, &window, &mut heights[done..], window.columns)?;
            done += band.len();
            pace.step(band.len(), done as f32 / region.len() as f32)?;
        }
        Ok(())
    }

    /// Gives the heights of `points`, and those of their neighbours if asked. The points are the
    /// vertices of `lattice` in order, though some of its inside may be left out.
    pub fn measure(
        &mut self,
        desc: &TerrainDesc,
        lattice: &Lattice,
        points: &[Point],
        heights: &mut Vec<f32>,
        neighbors: Option<&mut [Vec<f32>; 4]>,
        pace: &mut Pace,
    ) -> Result<()> {
        let smooth = neighbors.is_some();
        let mut outputs = [Some(heights), None, None, None, None];
        for (output, neighbor) in outputs[1..].iter_mut().zip(neighbors.into_iter().flatten()) {
            *output = Some(neighbor);
        }
        for output in outputs.iter_mut().flatten() {
            output.clear();
            memory::reserve(output, points.len())?;
        }

        let mut rest = points;
        for band in lattice.regions().into_iter().flat_map(Region::bands) {
            let Layout { starts, strides } = match band.lod {
                0 | 1 if smooth => self.fill_every_cell(desc, band)?,
                _ => self.fill_shifted(desc, band, if smooth { &CROSS } else { &CROSS[..1] })?,
            };
            let end = band.rows.first + (band.rows.count << band.lod);
            let count = rest[..band.len().min(rest.len())].partition_point(|point| point[1] < end);
            let within = rest.split_off(..count).expect("they were counted in it");
            let steps = |cell: u32, first: u32| ((cell - first) >> band.lod) as usize;
            for (output, start) in outputs.iter_mut().flatten().zip(starts) {
                let table = &self.table[start..];
                if count == band.len() {
                    for row in table.chunks(strides[1]).take(band.rows.count as usize) {
                        let row = &row[..band.columns.count as usize * strides[0]];
                        match strides[0] {
                            1 => output.extend_from_slice(row),
                            _ => output.extend(row.as_chunks().0.iter().map(|&[first, _]| first)),
                        }
                    }
                } else {
                    output.extend(within.iter().map(|&[column, row]| {
                        let along_x = steps(column, band.columns.first) * strides[0];
                        table[along_x + steps(row, band.rows.first) * strides[1]]
                    }));
                }
            }
            pace.step(band.len(), 1.0 - rest.len() as f32 / points.len() as f32)?;
        }
        Ok(())
    }

    /// Fills the table with the band once for each of `shifts`.
    fn fill_shifted(
        &mut self,
        desc: &TerrainDesc,
        band: Region,
        shifts: &[[i64; 2]],
    ) -> Result<Layout> {
        let width = band.columns.count as usize;
        self.make_room(band.len() * shifts.len())?;
        for (&shift, table) in shifts.iter().zip(self.table.chunks_mut(band.len())) {
            self.landscape.fill(self.level, desc, &window(band, shift), table, width)?;
        }
        Ok(Layout { starts: std::array::from_fn(|i| i * band.len()), strides: [1, width] })
    }

    /// Fills the table with the full grid under the band and one cell around. At the finest levels
    /// that is less than five shifted copies.
    fn fill_every_cell(&mut self, desc: &TerrainDesc, band: Region) -> Result<Layout> {
        let [columns, rows] =
            [band.columns, band.rows].map(|run| ((run.count as usize - 1) << band.lod) + 3);
        let window = Window { step: 1, columns, rows, ..window(band, [-1, -1]) };
        self.make_room(columns * rows)?;
        self.landscape.fill(self.level, desc, &window, &mut self.table, columns)?;
        let starts = CROSS.map(|[x, z]| (z + 1) as usize * columns + (x + 1) as usize);
        Ok(Layout { starts, strides: [1 << band.lod, columns << band.lod] })
    }

    fn make_room(&mut self, len: usize) -> Result<()> {
        let len = len.max(self.table.len());
        memory::resize(&mut self.table, len, 0.0)
    }
}

/// The vertices of `region`, moved by some cells along X and Z.
fn window(region: Region, [x, z]: [i64; 2]) -> Window {
    Window {
        first: [i64::from(region.columns.first) + x, i64::from(region.rows.first) + z],
        step: 1 << region.lod,
        columns: region.columns.count as usize,
        rows: region.rows.count as usize,
        measured: [0..0, 0..0],
    }
}
