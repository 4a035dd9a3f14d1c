//! Vertex colours by height and slope.

use std::f32::consts::FRAC_2_PI;

use fearless_simd::{Level, dispatch};

use super::{Layer, TerrainDesc};
use crate::mesh::{Attributes, BLOCK, Lanes};
use crate::{Attribute, Result, memory};

/// The narrowest soft edge. Below it, an edge is hard.
const MIN_BLEND: f32 = 1e-30;

#[derive(Default)]
pub(super) struct Paint {
    layers: Vec<Layer>,
    /// The terrain's `height`, of which the layers' heights are shares.
    height: f32,
}

impl Paint {
    /// Takes the layers of `desc`.
    pub fn set(&mut self, desc: &TerrainDesc) -> Result<()> {
        // Ground of no height is all at the share 0.
        self.height = if desc.height == 0.0 { 1.0 } else { desc.height };
        self.layers.clear();
        desc.layers.iter().try_for_each(|&layer| memory::push(&mut self.layers, layer))
    }

    /// Those of a terrain with this paint.
    pub fn attributes(&self) -> Attributes {
        match self.is_empty() {
            true => Attributes::SURFACE,
            false => Attributes::SURFACE.with(Attribute::Color),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// The colours at up to a block of `heights`, where the normals have the Y of `ups`.
    pub fn colors(&self, level: Level, heights: &[f32], ups: &[f32], out: &mut [u32]) {
        let len = heights.len().min(BLOCK);
        dispatch!(level, _ => self.mix(&heights[..len], &ups[..len], &mut out[..len]));
    }

    #[inline(always)]
    fn mix(&self, heights: &[f32], ups: &[f32], out: &mut [u32]) {
        let mut lanes = Lanes::<7>::new();
        let [shares, slopes, cover, channels @ ..] = &mut *lanes;
        let len = out.len();
        let (shares, slopes, cover) = (&mut shares[..len], &mut slopes[..len], &mut cover[..len]);
        for i in 0..len {
            (shares[i], slopes[i]) = (heights[i] / self.height, slope(ups[i]));
        }
        channels.as_flattened_mut().fill(255.0);

        for layer in &self.layers {
            cover.fill(1.0);
            limit(cover, shares, [layer.min_height, layer.max_height], layer.blend);
            limit(cover, slopes, [layer.min_slope / 90.0, layer.max_slope / 90.0], layer.blend);
            for (channel, byte) in channels.iter_mut().zip(layer.color) {
                for (value, cover) in channel.iter_mut().zip(&*cover) {
                    *value += (f32::from(byte) - *value) * cover;
                }
            }
        }

        // Adding 2^23 rounds to a whole number, and leaves that in the lowest bits.
        let byte = |value: f32| (value + 8_388_608.0).to_bits() & 0xff;
        let [r, g, b, a] = &*channels;
        for (i, color) in out.iter_mut().enumerate() {
            *color = (byte(r[i]) | byte(g[i]) << 8 | byte(b[i]) << 16 | byte(a[i]) << 24).to_le();
        }
    }
}

/// Fades `cover` out where `values` leave a range. Ends at or beyond 0 and 1 are open.
#[inline(always)]
fn limit(cover: &mut [f32], values: &[f32], [least, most]: [f32; 2], blend: f32) {
    if least > 0.0 {
        fade(cover, values, least, 1.0, blend);
    }
    if most < 1.0 {
        fade(cover, values, most, -1.0, blend);
    }
}

/// Multiplies `cover` by a smooth step that is `blend` wide, is centred on `edge`, and rises in the
/// direction `inward`. A hard edge counts as inside.
#[inline(always)]
fn fade(cover: &mut [f32], values: &[f32], edge: f32, inward: f32, blend: f32) {
    let at_edge = if blend < MIN_BLEND { 1.0 } else { 0.5 };
    let steepness = inward / blend.max(MIN_BLEND);
    for (cover, value) in cover.iter_mut().zip(values) {
        let t = ((value - edge) * steepness + at_edge).clamp(0.0, 1.0);
        *cover *= t * t * (3.0 - 2.0 * t);
    }
}

/// The angle from level, as a share of a right angle, of ground whose normal has the Y `up`. The
/// arccosine is formula 4.4.46 of Abramowitz and Stegun, Handbook of Mathematical Functions.
#[inline(always)]
fn slope(up: f32) -> f32 {
    const TERMS: [f32; 7] = [
        -0.001_262_491,
        0.006_670_09,
        -0.017_088_126,
        0.030_891_88,
        -0.050_174_303,
        0.088_978_99,
        -0.214_598_8,
    ];
    let series = TERMS.iter().fold(0.0, |sum, term| (sum + term) * up);
    (1.0 - up).sqrt() * (1.0 + series * FRAC_2_PI)
}
