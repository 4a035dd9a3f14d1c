//! The landscape's definition once more, plainly and in `f64`: the `noise` crate's functions with
//! our hash, and a search for the nearest site.

use std::f64::consts::SQRT_2;

use meshkiln::terrain::{Fractal, Noise, TerrainDesc};
use noise::core::{perlin::perlin_2d, simplex::simplex_2d, value::value_2d};
use noise::permutationtable::NoiseHasher;

fn mix(value: u32) -> u32 {
    let value = (value ^ value >> 16).wrapping_mul(0x85eb_ca6b);
    let value = (value ^ value >> 13).wrapping_mul(0xc2b2_ae35);
    value ^ value >> 16
}

struct Lattice {
    noise: Noise,
    keys: [u32; 2],
}

impl Lattice {
    fn new(noise: Noise, seed: i32, layer: u32) -> Self {
        let key = |axis| mix(mix(seed as u32).wrapping_add(mix(1 + 2 * layer + axis)));
        Self { noise, keys: [key(0), key(1)] }
    }

    fn bits(&self, x: isize, z: isize) -> u32 {
        let x = (x as u32).wrapping_mul(0x9e37_79b1).wrapping_add(self.keys[0]);
        let z = (z as u32).wrapping_mul(0x27d4_eb2f).wrapping_add(self.keys[1]);
        let hash = (x ^ x >> 16 ^ z.rotate_left(5)).wrapping_mul(0x85eb_ca6b);
        (hash ^ hash >> 15).wrapping_mul(0xc2b2_ae35)
    }

    /// From -1 to 1, unless the crate cut it off: it scales Perlin by the root of 2, and clamps.
    fn at(&self, point: [f64; 2]) -> Option<f64> {
        let mut shift =
            self.keys.map(|key| 0.25 + f64::from(mix(key ^ 0x5bd1_e995)) / 8_589_934_592.0);
        if self.noise == Noise::Simplex {
            let unskew = (shift[0] + shift[1]) * (3.0 - 3f64.sqrt()) / 6.0;
            shift = shift.map(|shift| shift - unskew);
        }
        let point = [point[0] + shift[0], point[1] + shift[1]];
        match self.noise {
            Noise::Perlin => {
                Some(perlin_2d(point.into(), self)).filter(|n| n.abs() < 1.0).map(|n| n / SQRT_2)
            }
            Noise::Simplex => Some(simplex_2d(point.into(), self).0),
            // The crate takes hashes to end at 255.
            Noise::Value => {
                Some((value_2d(point.into(), self) + 1.0) * 255.0 / 4_294_967_296.0 - 1.0)
            }
            _ => Some(2.0 * self.nearest_site(point).min(1.0) - 1.0),
        }
    }

    fn nearest_site(&self, [x, z]: [f64; 2]) -> f64 {
        let within = |bits: u32| 0.5 + f64::from(bits as i32) / 4_294_967_296.0;
        let distances = (0..25).map(|i| {
            let (column, row) = (x.floor() as isize + i % 5 - 2, z.floor() as isize + i / 5 - 2);
            let bits = self.bits(column, row);
            libm::hypot(x - column as f64 - within(bits), z - row as f64 - within(bits << 12))
        });
        distances.fold(f64::MAX, f64::min)
    }
}

impl NoiseHasher for Lattice {
    fn hash(&self, at: &[isize]) -> usize {
        let bits = self.bits(at[0], at[1]) as usize;
        match self.noise {
            Noise::Perlin => [0, 2, 1, 3][bits >> 30],
            Noise::Simplex => [0, 4, 2, 6, 1, 7, 3, 5][bits >> 29],
            _ => bits ^ 1 << 31,
        }
    }
}

/// The noise's share of the height at a vertex of the patch, unless the crate cut an octave off.
pub fn share(desc: &TerrainDesc, column: usize, row: usize) -> Option<f64> {
    let cells = [desc.origin_column + column as i64, desc.origin_row + row as i64];
    let mut metres = cells.map(|cell| cell as f64 * f64::from(desc.cell_size));
    let (mut frequency, mut weight) = (f64::from(desc.noise_scale), 1.0);
    if desc.warp > 0.0 {
        let at = metres.map(|metres| metres * frequency * f64::from(desc.warp_scale));
        for (layer, metres) in (16..).zip(&mut metres) {
            let push = Lattice::new(Noise::Perlin, desc.seed, layer).at(at)?;
            *metres += push * f64::from(desc.warp) / SQRT_2;
        }
    }
    let (mut sum, mut total) = (0.0, 0.0);
    for layer in 0..desc.octaves as u32 {
        let lattice = Lattice::new(desc.noise, desc.seed, layer);
        let noise = lattice.at(metres.map(|metres| metres * frequency))?;
        let crest = (1.0 - noise.abs()) * (1.0 - noise.abs());
        sum += weight
            * match desc.fractal {
                Fractal::Ridged => crest,
                Fractal::Billow => 1.0 - crest,
                _ => (noise + 1.0) / 2.0,
            };
        total += weight;
        frequency *= f64::from(desc.lacunarity);
        weight *= f64::from(desc.gain);
    }
    let margin = 1.0 / 65536.0;
    Some(margin + (1.0 - 2.0 * margin) * sum / total)
}
