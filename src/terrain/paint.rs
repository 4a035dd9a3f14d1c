//! Vertex colours by height and slope.

use super::{Layer, TerrainDesc};
use crate::{Result, memory};

#[derive(Default)]
pub(super) struct Paint {
    layers: Vec<Layer>,
}

impl Paint {
    /// Takes the layers of `desc`.
    pub fn set(&mut self, desc: &TerrainDesc) -> Result<()> {
        self.layers.clear();
        desc.layers.iter().try_for_each(|&layer| memory::push(&mut self.layers, layer))
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// The colours at up to a block of `heights`, where the normals have the Y of `ups`.
    pub fn colors(&self, _: fearless_simd::Level, heights: &[f32], _ups: &[f32], out: &mut [u32]) {
        out[..heights.len()].fill(u32::MAX);
    }
}
