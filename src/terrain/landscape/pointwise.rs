//! Noise found vertex by vertex: simplex, cellular, and any kind that is warped. Saved worlds
//! depend on the order of the operations here.
//!
//! A place on a lattice is the sum of its column's part, its row's and the warp's. Whole lines add
//! up as integers and only the rest as floats, so it is as exact far out as at the origin.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::Window;
use super::kinds::{Points, SKEW};
use super::lattice::{LINE_STRIDES, Ruler};
use super::recipe::{Recipe, crest};
use super::row::{Row, get, groups, lanes};
use super::separable::Separable;
use crate::mesh::{BLOCK, blocks};
use crate::terrain::{Noise, TerrainDesc};
use crate::{Result, memory};

/// The rows of a strip whose warp is found at once.
const BAND: usize = 32;

/// The most lattice cells that the warp pushes an octave: a float then still has a fraction.
const MAX_REACH: f64 = 65536.0;

/// A row's part of the two lattice coordinates.
type Place = [(u32, f32); 2];
/// The warp along a row, in X and in Z.
type Pushes<'a> = [&'a [f32]; 2];

#[derive(Default)]
pub(super) struct Pointwise {
    octaves: Vec<Octave>,
    sums: Row,
    style: Style,
    base: f32,
    /// For X and Z, the warp's noise and its values over a band. Empty without a warp.
    warp: Vec<(Separable, Vec<f32>)>,
}

#[derive(Clone, Copy, Default)]
struct Style {
    noise: Noise,
    folded: bool,
    warped: bool,
}

#[derive(Clone, Default)]
struct Octave {
    /// Each column's part of the two lattice coordinates.
    lines: [Row<u32>; 2],
    shares: [Row; 2],
    /// How those two follow the columns, and the rows.
    rulers: [[Ruler; 2]; 2],
    /// The rows still to come.
    rows: [Ruler; 2],
    amplitude: f32,
    /// The lattice cells that a push of 1 stands for.
    reach: f32,
}

impl Pointwise {
    pub fn tune(&mut self, desc: &TerrainDesc, recipe: &Recipe) -> Result<()> {
        if self.octaves.len() != recipe.octaves().len() {
            memory::resize(&mut self.octaves, recipe.octaves().len(), Octave::default())?;
        }
        self.style = Style { noise: recipe.noise, folded: recipe.folded, warped: desc.warp > 0.0 };
        self.base = recipe.base;
        let skew = if recipe.noise == Noise::Simplex { SKEW } else { 0.0 };
        for (octave, from) in self.octaves.iter_mut().zip(recipe.octaves()) {
            let along = |axis| from.lattice.along(axis, 1.0 + skew);
            let across = |axis| from.lattice.across(axis, skew);
            octave.rulers = [[along(0), across(1)], [across(0), along(1)]];
            octave.amplitude = from.amplitude;
            // The longest push is (1, 1).
            let reach = f64::from(desc.warp) * FRAC_1_SQRT_2 * from.frequency;
            octave.reach = reach.min(MAX_REACH) as f32;
        }
        if self.style.warped {
            while self.warp.len() < 2 {
                let pushes = memory::filled(BAND * BLOCK, 0.0)?;
                memory::push(&mut self.warp, (Separable::default(), pushes))?;
            }
            for (axis, (noise, _)) in self.warp.iter_mut().enumerate() {
                noise.tune(&Recipe::warp(desc, axis))?;
            }
        }
        Ok(())
    }

    pub fn fill(&mut self, level: Level, window: &Window, out: &mut [f32], stride: usize) {
        for strip in blocks(window.columns) {
            let width = strip.len().next_multiple_of(dispatch!(level, simd => lanes(simd)));
            for octave in &mut self.octaves {
                octave.move_to(level, window, strip.start, width);
            }
            for row in 0..window.rows {
                let mut pushes: Pushes = [&[]; 2];
                if self.style.warped {
                    if row % BAND == 0 {
                        let columns = strip.start..strip.start + width;
                        self.find_warp(level, window, columns, row..window.rows.min(row + BAND));
                    }
                    for (pushes, (_, band)) in pushes.iter_mut().zip(&self.warp) {
                        *pushes = &band[row % BAND * width..][..width];
                    }
                }
                self.sums[..width].fill(self.base);
                for octave in &mut self.octaves {
                    octave.add_next_row(level, self.style, pushes, &mut self.sums, width);
                }
                out[row * stride..][strip.clone()].copy_from_slice(&self.sums[..strip.len()]);
            }
        }
    }

    fn find_warp(
        &mut self,
        level: Level,
        window: &Window,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        let band = Window {
            first: [window.cell(0, columns.start), window.cell(1, rows.start)],
            columns: columns.len(),
            rows: rows.len(),
            ..window.clone()
        };
        for (noise, pushes) in &mut self.warp {
            noise.fill(level, &band, pushes, columns.len());
        }
    }
}

impl Octave {
    /// Moves to the top of `width` of `window`'s columns, from its column `first` on.
    fn move_to(&mut self, level: Level, window: &Window, first: usize, width: usize) {
        for axis in 0..2 {
            self.rows[axis] = self.rulers[1][axis].every(window.step, window.first[1]);
            let mut columns = self.rulers[0][axis].every(window.step, window.cell(0, first));
            columns.lay(level, &mut self.lines[axis][..width], &mut self.shares[axis][..width]);
        }
    }

    fn add_next_row(
        &mut self,
        level: Level,
        style: Style,
        pushes: Pushes,
        sums: &mut Row,
        width: usize,
    ) {
        let row = [self.rows[0].advance(), self.rows[1].advance()];
        macro_rules! add {
            ($kind:ident, $skewed:literal) => {{
                #[inline(never)]
                fn add(
                    octave: &Octave,
                    level: Level,
                    style: Style,
                    row: Place,
                    pushes: Pushes,
                    sums: &mut Row, width: usize,
                ) {
                    let (pushes, amplitude) = (style.warped.then_some(pushes), octave.amplitude);
                    dispatch!(level, simd => for group in 0..groups(simd, width) {
                        let noise = octave.points::<_, $skewed>(simd, row, pushes, group).$kind();
                        let term = if style.folded { crest(simd, noise) } else { noise } * amplitude;
                        sums.set(simd, group, sums.get(simd, group) + term);
                    })
                }
                add(self, level, style, row, pushes, sums, width)
            }};
        }
        match style.noise {
            Noise::Perlin => add!(perlin, false),
            Noise::Simplex => add!(simplex, true),
            Noise::Value => add!(value, false),
            Noise::Cellular => add!(cellular, false),
        }
    }

    #[inline(always)]
    fn points<S: Simd, const SKEWED: bool>(
        &self,
        simd: S,
        row: Place,
        pushes: Option<Pushes>,
        group: usize,
    ) -> Points<S> {
        let mut lines =
            [self.lines[0].get(simd, group) + row[0].0, self.lines[1].get(simd, group) + row[1].0];
        let mut shares = [
            self.shares[0].get(simd, group) + row[0].1,
            self.shares[1].get(simd, group) + row[1].1,
        ];
        if let Some(pushes) = pushes {
            let mut x = get::<S, S::f32s>(simd, pushes[0], group) * self.reach;
            let mut z = get::<S, S::f32s>(simd, pushes[1], group) * self.reach;
            if SKEWED {
                let skew = (x + z) * SKEW as f32;
                (x, z) = (x + skew, z + skew);
            }
            shares = [shares[0] + x, shares[1] + z];
        }
        if SKEWED || pushes.is_some() {
            for axis in 0..2 {
                // Not every level has an instruction for the floor. A set mask is -1.
                let whole: S::i32s = shares[axis].to_int();
                let whole = whole + shares[axis].simd_lt(whole.to_float::<S::f32s>()).to_vector();
                lines[axis] += whole.cast_unsigned() * LINE_STRIDES[axis];
                shares[axis] -= whole.to_float::<S::f32s>();
            }
        }
        Points { lines, shares }
    }
}
