//! Perlin's gradient noise ("Improving Noise", 2002) on a regular grid.
//!
//! Between two lattice lines, a column's noise is `a + t b + fade(t) (c + t d)`, where `t` depends
//! on the row alone. The four coefficients are found once a lattice line, so that a sample costs
//! three multiplications an octave, and no hashing.

use fearless_simd::{f32x16, prelude::*};

use super::TerrainDesc;
use super::lattice::{self, LatticeAxis, gradient_signs};
use crate::mesh::BLOCK;
use crate::{Result, memory};

/// Sums the octaves over a strip of up to [`BLOCK`] columns, row after row.
#[derive(Default)]
pub(super) struct Strip {
    octaves: Vec<Octave>,
    /// The height at which the noise is zero.
    middle: f32,
    /// The strip's width, rounded up to whole vectors.
    width: usize,
}

#[derive(Clone)]
#[repr(C, align(64))]
struct Octave {
    /// `a`, `b`, `c` and `d`, for sixteen columns at a time.
    coefficients: [[[f32; 16]; 4]; BLOCK / 16],
    /// For each column, the share of the way across its lattice cell, and that share faded.
    across: [f32; BLOCK],
    faded: [f32; BLOCK],
    /// For each column, the hashes of the lattice lines on its two sides.
    hashes: [[u32; BLOCK]; 2],
    axes: [LatticeAxis; 2],
    amplitude: f32,
    /// The lattice line that the coefficients start from.
    line: Option<u32>,
    /// `t` and `fade(t)` of the current row.
    row: (f32, f32),
}

impl Strip {
    /// Sets up the octaves of `desc`.
    pub fn tune(&mut self, desc: &TerrainDesc) -> Result<()> {
        memory::resize(&mut self.octaves, desc.octaves as usize, Octave::EMPTY)?;
        self.middle = desc.height / 2.0;
        // The amplitudes halve, and add up to half the height. One octave spans -1 to 1.
        let mut amplitude = self.middle / (2.0 - 2.0 / (1 << desc.octaves) as f32);
        for (index, octave) in self.octaves.iter_mut().enumerate() {
            octave.axes = lattice::axes(desc, index as u32);
            octave.amplitude = amplitude;
            amplitude /= 2.0;
        }
        Ok(())
    }

    /// Moves to `count` columns of the patch, `step` apart.
    #[inline(always)]
    pub fn move_to(&mut self, first: isize, step: isize, count: usize) {
        self.width = count.next_multiple_of(16).min(BLOCK);
        for octave in &mut self.octaves {
            octave.line = None;
            let [left, right] = &mut octave.hashes;
            let axis = octave.axes[0];
            for (i, line) in left[..self.width].iter_mut().enumerate() {
                (*line, octave.across[i]) = axis.locate(first + i as isize * step);
            }
            for i in 0..self.width.min(BLOCK) {
                (left[i], right[i]) = (axis.hash(left[i]), axis.hash(left[i].wrapping_add(1)));
                octave.faded[i] = fade(octave.across[i]);
            }
        }
    }

    /// Gives the heights along `row` of the patch.
    #[inline(always)]
    pub fn heights<S: Simd>(&mut self, simd: S, row: isize, out: &mut [f32; BLOCK]) {
        for octave in &mut self.octaves {
            let (line, t) = octave.axes[1].locate(row);
            if octave.line != Some(line) {
                octave.start_at(line, self.width);
            }
            octave.row = (t, fade(t));
        }
        for (group, out) in out[..self.width].as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let mut sum = f32x16::splat(simd, self.middle);
            for octave in &self.octaves {
                let load =
                    |which: usize| f32x16::load_array_ref(simd, &octave.coefficients[group][which]);
                let (t, faded) = octave.row;
                sum += (load(0) + load(1) * t) + (load(2) + load(3) * t) * faded;
            }
            sum.store_array(out);
        }
    }
}

impl Octave {
    const EMPTY: Self = Self {
        coefficients: [[[0.0; 16]; 4]; BLOCK / 16],
        across: [0.0; BLOCK],
        faded: [0.0; BLOCK],
        hashes: [[0; BLOCK]; 2],
        axes: [LatticeAxis::ZERO; 2],
        amplitude: 0.0,
        line: None,
        row: (0.0, 0.0),
    };

    /// Finds the coefficients between `line` and the next.
    #[inline(always)]
    fn start_at(&mut self, line: u32, width: usize) {
        self.line = Some(line);
        let (near, far) = (self.axes[1].hash(line), self.axes[1].hash(line.wrapping_add(1)));
        for group in 0..width.min(BLOCK) / 16 {
            let mut coefficients = [[0.0; 16]; 4];
            let [a, b, c, d] = &mut coefficients;
            for lane in 0..16 {
                let (near_value, near_slope) = self.on_line(near, group * 16 + lane);
                let (far_value, far_slope) = self.on_line(far, group * 16 + lane);
                (a[lane], b[lane]) = (near_value, near_slope);
                (c[lane], d[lane]) = (far_value - far_slope - near_value, far_slope - near_slope);
            }
            self.coefficients[group] = coefficients;
        }
    }

    /// The noise where `column` crosses a lattice line, and its slope along the column.
    #[inline(always)]
    fn on_line(&self, line_hash: u32, column: usize) -> (f32, f32) {
        let signed = |value: f32, sign: u32| f32::from_bits(value.to_bits() ^ sign);
        let blend = |from: f32, to: f32| (from + (to - from) * self.faded[column]) * self.amplitude;
        let left = gradient_signs(self.hashes[0][column], line_hash);
        let right = gradient_signs(self.hashes[1][column], line_hash);
        let across = self.across[column];
        (
            blend(signed(across, left.0), signed(across - 1.0, right.0)),
            blend(signed(1.0, left.1), signed(1.0, right.1)),
        )
    }
}

/// 6t^5 - 15t^4 + 10t^3
#[inline(always)]
fn fade(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

#[cfg(test)]
mod tests {
    use noise::core::perlin::perlin_2d;
    use noise::permutationtable::NoiseHasher;

    use super::*;
    use crate::{Attribute, Buffers, Format, Mesh, terrain};

    /// Our gradients, for the `noise` crate's Perlin.
    struct Gradients([LatticeAxis; 2]);

    impl NoiseHasher for Gradients {
        fn hash(&self, at: &[isize]) -> usize {
            let (x, z) = gradient_signs(self.0[0].hash(at[0] as u32), self.0[1].hash(at[1] as u32));
            (x >> 31 | z >> 30) as usize
        }
    }

    /// The noise of one octave at a vertex, from -1 to 1, unless the crate cut it off: it scales by
    /// the root of 2, and then clamps.
    fn reference(desc: &TerrainDesc, octave: u32, column: usize, row: usize) -> Option<f64> {
        let axes =
            lattice::axes(&TerrainDesc { origin_column: 0, origin_row: 0, ..desc.clone() }, octave);
        let step = f64::from(desc.cell_size) * f64::from(desc.noise_scale) * f64::from(1 << octave);
        let at = |axis: LatticeAxis, cell: i64| f64::from(axis.locate(0).1) + cell as f64 * step;
        let x = at(axes[0], desc.origin_column + column as i64);
        let z = at(axes[1], desc.origin_row + row as i64);
        let value = perlin_2d([x, z].into(), &Gradients(axes));
        (value.abs() < 1.0).then_some(value / std::f64::consts::SQRT_2)
    }

    #[test]
    fn heights_agree_with_the_noise_crate() {
        let mut rng = fastrand::Rng::with_seed(1);
        for origin in [0, -300, 77_777, 1_000_000_000, -1_000_000_000] {
            let desc = TerrainDesc {
                seed: rng.i32(..),
                rows: 20,
                columns: rng.i32(250..600),
                cell_size: 0.1 + rng.f32(),
                noise_scale: 0.01 + rng.f32() / 2.0,
                octaves: rng.i32(1..=5),
                origin_column: origin,
                origin_row: -origin / 3,
                ..TerrainDesc::default()
            };
            let mut mesh = Mesh::new();
            terrain::build(&mut mesh, &desc).unwrap();
            let mut points = vec![[0.0f32; 3]; mesh.vertex_count()];
            let layout = [(Attribute::Position, Format::Float32x3)];
            mesh.write(Buffers::new().vertices(&mut points, &layout)).unwrap();

            let weights =
                (0..desc.octaves as u32).map(|octave| (octave, 1.0 / f64::from(1 << octave)));
            let total: f64 = weights.clone().map(|(_, weight)| weight).sum();
            let across = desc.columns as usize + 1;
            let mut compared = 0;
            for (i, point) in points.iter().enumerate() {
                let octaves = weights.clone().map(|(octave, weight)| {
                    Some(weight * reference(&desc, octave, i % across, i / across)?)
                });
                if let Some(sum) = octaves.sum::<Option<f64>>() {
                    let expected = 3.0 * (sum / total + 1.0) / 2.0;
                    assert!((f64::from(point[1]) - expected).abs() < 1e-5, "{desc:?}, vertex {i}");
                    compared += 1;
                }
            }
            assert!(compared > points.len() * 8 / 10);
        }
    }
}
