//! The octaves of a description, and how they add up. Saved worlds depend on every bit of this file.
//!
//! An octave's noise `n` lies from -1 to 1, and the weights `w` add up to 1. The share of the
//! height is `(1 + sum of w n) / 2` for fBm, `sum of w (1 - |n|)^2` when ridged, and 1 less that
//! for billows.

use fearless_simd::prelude::*;

use super::lattice::Lattice;
use crate::terrain::{Fractal, Noise, TerrainDesc};

const MAX_OCTAVES: usize = 16;

/// The share of the height that is kept free at each end, so that rounding never leaves the range.
const MARGIN: f64 = 1.0 / 65536.0;

/// An octave this much lower than the first is left out, with all after it.
const LEAST_WEIGHT: f64 = 1e-12;

#[derive(Clone, Copy, Default)]
pub(super) struct Octave {
    pub lattice: Lattice,
    /// Lattice cells to a metre.
    pub frequency: f64,
    pub amplitude: f32,
}

/// A height is `base`, plus each octave's amplitude times its noise, or times its [`crest`].
#[derive(Default)]
pub(super) struct Recipe {
    pub noise: Noise,
    pub folded: bool,
    pub base: f32,
    octaves: [Octave; MAX_OCTAVES],
    count: usize,
}

impl Recipe {
    /// The ground of `desc`, from 0 to `top`.
    pub fn ground(desc: &TerrainDesc, top: f32) -> Self {
        let weights = std::iter::successors(Some(1.0), |last| Some(last * f64::from(desc.gain)))
            .take(desc.octaves as usize)
            .take_while(|&weight| weight >= LEAST_WEIGHT);
        let (base, span) = match desc.fractal {
            Fractal::Fbm => (0.5, 0.5 - MARGIN),
            Fractal::Ridged => (MARGIN, 1.0 - 2.0 * MARGIN),
            Fractal::Billow => (1.0 - MARGIN, 2.0 * MARGIN - 1.0),
        };
        let first_amplitude = f64::from(top) * span / weights.clone().sum::<f64>();
        let mut recipe = Self {
            noise: desc.noise,
            folded: desc.fractal != Fractal::Fbm,
            base: (f64::from(top) * base) as f32,
            ..Self::default()
        };
        let mut frequency = f64::from(desc.noise_scale);
        for (layer, weight) in (0..).zip(weights) {
            recipe.push(desc, layer, frequency, (first_amplitude * weight) as f32);
            frequency *= f64::from(desc.lacunarity);
        }
        recipe
    }

    /// The warp's push along `axis`, from -1 to 1: one octave of Perlin noise.
    pub fn warp(desc: &TerrainDesc, axis: usize) -> Self {
        let mut recipe = Self { noise: Noise::Perlin, ..Self::default() };
        let frequency = f64::from(desc.noise_scale) * f64::from(desc.warp_scale);
        recipe.push(desc, (MAX_OCTAVES + axis) as u32, frequency, 1.0);
        recipe
    }

    pub fn octaves(&self) -> &[Octave] {
        &self.octaves[..self.count]
    }

    fn push(&mut self, desc: &TerrainDesc, layer: u32, frequency: f64, amplitude: f32) {
        let lattice = Lattice::new(desc, layer, f64::from(desc.cell_size) * frequency);
        self.octaves[self.count] = Octave { lattice, frequency, amplitude };
        self.count += 1;
    }
}

/// 1 where `noise` is 0, falling steeply to either side and levelling out at 0.
#[inline(always)]
pub(super) fn crest<S: Simd>(_: S, noise: S::f32s) -> S::f32s {
    let below = noise.abs() - 1.0;
    below * below
}
