//! The endless grid's heights. A vertex has the same bits in whatever window it is asked for.

mod lattice;
mod perlin;

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::TerrainDesc;
use crate::Result;
use crate::mesh::{Extent, Lanes, blocks};

/// Evenly spaced vertices of the endless grid.
#[derive(Clone)]
pub(super) struct Window {
    /// The first one's column and row, counted from the description's origin.
    pub first: [i64; 2],
    /// The cells from one to the next.
    pub step: u32,
    /// How many there are in a row.
    pub columns: usize,
    pub rows: usize,
    /// The columns and rows of the window whose least and greatest height is wanted.
    pub measured: [Range<usize>; 2],
}

/// Scratch for finding heights. One thread uses it at a time.
#[derive(Default)]
pub(super) struct Landscape {
    strip: perlin::Strip,
}

impl Landscape {
    /// Sets up for a valid `desc`. All that allocates happens here.
    pub fn tune(&mut self, desc: &TerrainDesc) -> Result<()> {
        self.strip.tune(desc)
    }

    /// Stores the heights of `window` in rows `stride` apart, and gives the least and greatest of
    /// those measured: infinity and minus infinity for none. `desc` is the one last tuned for. Only
    /// a bad value in its height map is an error.
    pub fn fill(
        &mut self,
        level: Level,
        _desc: &TerrainDesc,
        window: &Window,
        out: &mut [f32],
        stride: usize,
    ) -> Result<(f32, f32)> {
        let mut extent = Extent::EMPTY;
        let mut line = Lanes::<1>::new();
        let [column, row] = window.first.map(|cell| cell as isize);
        let (step, [columns, rows]) = (window.step as isize, &window.measured);
        dispatch!(level, simd => for strip in blocks(window.columns) {
            self.strip.move_to(column + strip.start as isize * step, step, strip.len());
            let within = |at: usize| at.clamp(strip.start, strip.end) - strip.start;
            for i in 0..window.rows {
                self.strip.heights(simd, row + i as isize * step, &mut line[0]);
                out[i * stride..][strip.clone()].copy_from_slice(&line[0][..strip.len()]);
                if rows.contains(&i) {
                    extent.take(&line[0][within(columns.start)..within(columns.end)]);
                }
            }
        });
        Ok(extent.range())
    }
}
