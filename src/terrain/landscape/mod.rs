//! The endless grid's heights. A vertex has the same bits in whatever window it is asked for.
//!
//! Keep each `dispatch!` here small and in a function that is not inlined, since the time to compile
//! one grows faster than its length.

mod kinds;
mod lattice;
mod lines;
mod pointwise;
mod recipe;
mod row;
mod separable;
mod shaping;

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{Noise, TerrainDesc};
use crate::Result;
use crate::mesh::Extent;
use pointwise::Pointwise;
use recipe::Recipe;
use separable::Separable;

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

impl Window {
    /// The `index`th column (axis 0) or row (axis 1), counted from the description's origin.
    #[inline(always)]
    fn cell(&self, axis: usize, index: usize) -> i64 {
        self.first[axis].wrapping_add(index as i64 * i64::from(self.step))
    }
}

/// Scratch for finding heights. One thread uses it at a time.
#[derive(Default)]
pub(super) struct Landscape {
    separable: Separable,
    pointwise: Pointwise,
}

impl Landscape {
    /// Sets up for a valid `desc`. All that allocates happens here.
    pub fn tune(&mut self, desc: &TerrainDesc) -> Result<()> {
        if desc.height_map.is_some() {
            return Ok(());
        }
        // Noise that needs no shaping is summed in metres.
        let recipe = Recipe::ground(desc, if needs_shaping(desc) { 1.0 } else { desc.height });
        match is_separable(desc) {
            true => self.separable.tune(&recipe),
            false => self.pointwise.tune(desc, &recipe),
        }
    }

    /// Stores the heights of `window` in rows `stride` apart, and gives the least and greatest of
    /// those measured: infinity and minus infinity for none. `desc` is the one last tuned for. Only
    /// a bad value in its height map is an error.
    pub fn fill(
        &mut self,
        level: Level,
        desc: &TerrainDesc,
        window: &Window,
        out: &mut [f32],
        stride: usize,
    ) -> Result<(f32, f32)> {
        match desc.height_map {
            Some(map) => shaping::read_map(map, desc, window, out, stride)?,
            None if is_separable(desc) => self.separable.fill(level, window, out, stride),
            None => self.pointwise.fill(level, window, out, stride),
        }
        if needs_shaping(desc) {
            shaping::shape(level, desc, window, out, stride);
        }
        Ok(measure(level, window, out, stride))
    }
}

fn is_separable(desc: &TerrainDesc) -> bool {
    matches!(desc.noise, Noise::Perlin | Noise::Value) && desc.warp == 0.0
}

fn needs_shaping(desc: &TerrainDesc) -> bool {
    desc.height_map.is_some() || desc.island_size > 0.0 || !desc.curve.is_empty()
}

fn measure(level: Level, window: &Window, heights: &[f32], stride: usize) -> (f32, f32) {
    let [columns, rows] = &window.measured;
    let columns = columns.start..columns.end.min(window.columns);
    let rows = rows.start..if columns.is_empty() { 0 } else { rows.end.min(window.rows) };
    dispatch!(level, _ => {
        let mut extent = Extent::EMPTY;
        for row in rows {
            extent.take(&heights[row * stride..][columns.clone()]);
        }
        extent.range()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SimdLevel;
    use crate::terrain::{Fractal, HeightMap};

    /// Each window is held to a second one that is wider, has every vertex, and is filled on another
    /// level.
    #[test]
    fn a_vertex_has_the_same_bits_in_every_window() {
        let mut rng = fastrand::Rng::with_seed(2);
        let levels: Vec<Level> = SimdLevel::available().map(|simd| simd.level).collect();
        let values: Vec<f32> = (0..9000).map(|_| rng.f32()).collect();
        let mut landscape = Landscape::default();
        for case in 0..600 {
            let desc = TerrainDesc {
                seed: case,
                origin_row: [0, -1 << 40][rng.usize(..2)],
                noise_scale: rng.f32() * rng.f32() + 0.001,
                octaves: rng.i32(1..=9),
                noise: [Noise::Perlin, Noise::Simplex, Noise::Value, Noise::Cellular]
                    [rng.usize(..4)],
                fractal: [Fractal::Fbm, Fractal::Ridged, Fractal::Billow][rng.usize(..3)],
                warp: [0.0, 0.0, 5.0][rng.usize(..3)],
                island_size: [0.0, 0.0, 200.0][rng.usize(..3)],
                curve: &values[..[0, 0, 7][rng.usize(..3)]],
                height_map: (case % 10 == 0).then_some(HeightMap { values: &values, width: 300 }),
                ..Default::default()
            };
            let [columns, rows] =
                [[600, 4], [20, 50], [3, 3]][rng.usize(..3)].map(|most| rng.usize(1..most));
            let (step, before) = (rng.usize(1..5), [rng.usize(..20), rng.usize(..9)]);
            let first = [rng.i64(-50..50), rng.i64(-50..50)];
            let measured =
                [rng.usize(..2)..rng.usize(..=columns), rng.usize(..2)..rng.usize(..=rows)];
            let part = Window { first, step: step as u32, columns, rows, measured };
            let whole = Window {
                first: [first[0] - before[0] as i64, first[1] - before[1] as i64],
                step: 1,
                columns: before[0] + columns * step,
                rows: before[1] + rows * step,
                measured: [0..0, 0..0],
            };
            landscape.tune(&desc).unwrap();
            let mut fill = |window: &Window| {
                let (level, stride) = (levels[rng.usize(..levels.len())], window.columns + 1);
                let mut out = vec![f32::NAN; stride * window.rows];
                let range = landscape.fill(level, &desc, window, &mut out, stride).unwrap();
                (out, range)
            };
            let ((all, _), (some, range)) = (fill(&whole), fill(&part));
            let (mut least, mut most) = (f32::INFINITY, f32::NEG_INFINITY);
            for (row, heights) in some.chunks(columns + 1).enumerate() {
                assert!(heights[columns].is_nan(), "the gap between rows is left alone");
                let all = &all[(before[1] + row * step) * (whole.columns + 1) + before[0]..];
                for (column, &height) in heights[..columns].iter().enumerate() {
                    assert!(
                        height.is_finite() && height.to_bits() == all[column * step].to_bits(),
                        "case {case}, column {column}, row {row}"
                    );
                    if part.measured[0].contains(&column) && part.measured[1].contains(&row) {
                        (least, most) = (least.min(height), most.max(height));
                    }
                }
            }
            assert_eq!(range, (least, most), "case {case}");
        }
    }
}
