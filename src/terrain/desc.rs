//! What a terrain is made from.

use crate::check::Check;
use crate::job::Job;
use crate::non_exhaustive::NonExhaustive;
use crate::{Error, Result};

/// The most cells along one side: up to here, `f32` tells every vertex from the next.
const MAX_SIDE: i32 = 1 << 23;
/// The coarsest level of detail.
const MAX_LOD: i32 = 16;
const MAX_CURVE: usize = 4096;
const MAX_LAYERS: usize = 32;
/// The greatest size of a value in a curve or a height map.
pub(super) const MAX_SHARE: f32 = 1e6;

/// A patch of an endless grid of heights. Its first vertex is at the origin, and it extends along
/// +X and +Z.
///
/// A vertex's height is found in steps: the noise or the height map gives a share from 0 to 1, the
/// island's falloff lowers it, the curve maps it, and `height` scales it.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainDesc<'a> {
    /// Picks the landscape. Default 0.
    pub seed: i32,
    /// Cells along Z. At least 1. Default 25.
    pub rows: i32,
    /// Cells along X. At least 1. Default 25.
    pub columns: i32,
    /// The column of the endless grid at which this patch starts. Positions stay local. Default 0.
    pub origin_column: i64,
    /// The row of the endless grid at which this patch starts. Default 0.
    pub origin_row: i64,
    /// The side of a cell, in metres. Above 0. Default 1.
    pub cell_size: f32,
    /// The ground lies between 0 and this, in metres. Default 3.
    pub height: f32,
    /// The broadest hills to a metre. Above 0. Default 0.25.
    pub noise_scale: f32,
    /// The metres over which a texture repeats. Above 0. Default 1.
    pub uv_scale: f32,
    /// Layers of noise, each finer and lower than the last. From 1 to 16. Default 1.
    pub octaves: i32,
    /// Default Perlin.
    pub noise: Noise,
    /// Default fBm.
    pub fractal: Fractal,
    /// How many times finer each octave is. From 1 to 8. Default 2.
    pub lacunarity: f32,
    /// Each octave's height, as a share of the last one's. From 0 to 1. Default 0.5.
    pub gain: f32,
    /// The furthest that a second noise pushes the first sideways, in metres. At least 0. Default 0.
    pub warp: f32,
    /// The second noise's swirls to a hill. From 1/64 to 64. Default 1.
    pub warp_scale: f32,
    /// The width of a round island, in metres, which fills the square of that size whose corner is
    /// the endless grid's origin. Outside it the share is 0. Default 0: no island.
    pub island_size: f32,
    /// The share of the island's radius over which it sinks. From 0 to 1. Default 0.5.
    pub island_falloff: f32,
    /// What evenly spaced shares from 0 to 1 become, with straight lines between. None, or from 2
    /// to 4,096. Default: none.
    pub curve: &'a [f32],
    /// Shares to use in place of the noise. Default: none.
    pub height_map: Option<HeightMap<'a>>,
    /// The level of detail: there is a vertex every 2^lod cells. From 0 to 16. Default 0.
    pub lod: i32,
    /// The levels of the patches at -X, +X, -Z and +Z. A side is as fine as the finer of its two
    /// patches. Default 0, which fits a neighbour of any level that has the default too.
    pub neighbor_lods: [i32; 4],
    /// If above 0, vertices are left out wherever the mesh stays within this many metres of them,
    /// up or down. The sides keep theirs. Default 0.
    pub max_error: f32,
    /// Whether each triangle has vertices of its own, with one normal and colour. Default false.
    pub flat_shading: bool,
    /// Vertex colours, each layer painted over those before it, on white. At most 32. Default: none.
    pub layers: &'a [Layer],
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// What one octave looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Noise {
    /// Rolling hills.
    #[default]
    Perlin,
    /// Rounder hills, which do not line up with the axes.
    Simplex,
    /// Plateaus and basins.
    Value,
    /// Bowls that meet in ridges: the distance to the nearest of scattered points.
    Cellular,
}

/// How the octaves add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fractal {
    /// As they are: fractional Brownian motion.
    #[default]
    Fbm,
    /// Folded into sharp crests.
    Ridged,
    /// Folded into round humps with creases between.
    Billow,
}

/// One share of the height for each vertex of the endless grid, from its origin on. Beyond the
/// map, its edge goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightMap<'a> {
    /// Row after row. Those that a build reads must be from -1,000,000 to 1,000,000.
    pub values: &'a [f32],
    /// The values in a row: one more than the cells that it covers.
    pub width: i32,
}

/// A colour for the ground within a range of heights and of slopes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Layer {
    /// sRGB and alpha.
    pub color: [u8; 4],
    /// As a share of the terrain's `height`. At 0 or below, there is no lower limit.
    pub min_height: f32,
    /// At 1 or above, there is no upper limit.
    pub max_height: f32,
    /// In degrees from level. At 0 or below, there is no lower limit.
    pub min_slope: f32,
    /// At 90 or above, there is no upper limit.
    pub max_slope: f32,
    /// The width of its soft edges, as a share of the height and of 90 degrees. From 0 to 1.
    pub blend: f32,
}

impl Default for TerrainDesc<'_> {
    fn default() -> Self {
        Self {
            seed: 0,
            rows: 25,
            columns: 25,
            origin_column: 0,
            origin_row: 0,
            cell_size: 1.0,
            height: 3.0,
            noise_scale: 0.25,
            uv_scale: 1.0,
            octaves: 1,
            noise: Noise::default(),
            fractal: Fractal::default(),
            lacunarity: 2.0,
            gain: 0.5,
            warp: 0.0,
            warp_scale: 1.0,
            island_size: 0.0,
            island_falloff: 0.5,
            curve: &[],
            height_map: None,
            lod: 0,
            neighbor_lods: [0; 4],
            max_error: 0.0,
            flat_shading: false,
            layers: &[],
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

const CHECK: Check = Check("terrain");

impl TerrainDesc<'_> {
    /// Whether the mesh is the whole grid, with shared vertices.
    pub(super) fn is_plain_grid(&self) -> bool {
        self.lod == 0 && self.max_error == 0.0 && !self.flat_shading
    }

    /// Whether every share is from 0 to 1. A curve or a height map may go beyond.
    pub(super) fn keeps_to_height(&self) -> bool {
        self.curve.is_empty() && self.height_map.is_none()
    }

    /// Checks all but the height map's values, which are checked as they are read.
    pub(super) fn validate(&self) -> Result<()> {
        for (field, cells) in [("rows", self.rows), ("columns", self.columns)] {
            if CHECK.count(field, cells, 1..=i32::MAX)? > MAX_SIDE as usize {
                let rule = format!("at most {MAX_SIDE}. Build it as chunks");
                return Err(CHECK.fail(field, cells, rule));
            }
        }
        CHECK.positive("cell_size", self.cell_size)?;
        CHECK.signed("height", self.height)?;
        CHECK.positive("uv_scale", self.uv_scale)?;
        CHECK.count("lod", self.lod, 0..=MAX_LOD)?;
        for lod in self.neighbor_lods {
            CHECK.count("a level in neighbor_lods", lod, 0..=MAX_LOD)?;
        }
        CHECK.length("max_error", self.max_error)?;
        self.validate_landscape()?;
        self.validate_layers()
    }

    fn validate_landscape(&self) -> Result<()> {
        CHECK.positive("noise_scale", self.noise_scale)?;
        CHECK.count("octaves", self.octaves, 1..=16)?;
        CHECK.within("lacunarity", self.lacunarity, 1.0..=8.0)?;
        CHECK.within("gain", self.gain, 0.0..=1.0)?;
        CHECK.length("warp", self.warp)?;
        CHECK.within("warp_scale", self.warp_scale, 1.0 / 64.0..=64.0)?;
        CHECK.length("island_size", self.island_size)?;
        CHECK.within("island_falloff", self.island_falloff, 0.0..=1.0)?;
        if self.curve.len() == 1 || self.curve.len() > MAX_CURVE {
            let rule = format!("0, or from 2 to {MAX_CURVE}");
            return Err(CHECK.fail("the length of curve", self.curve.len(), rule));
        }
        for &share in self.curve {
            CHECK.within("a value in curve", share, -MAX_SHARE..=MAX_SHARE)?;
        }
        if let Some(HeightMap { values, width }) = self.height_map {
            let width = CHECK.count("the width of height_map", width, 1..=i32::MAX)?;
            if values.is_empty() || !values.len().is_multiple_of(width) {
                let rule = format!("one or more whole rows of {width}");
                return Err(CHECK.fail("the length of height_map", values.len(), rule));
            }
        }
        Ok(())
    }

    fn validate_layers(&self) -> Result<()> {
        if self.layers.len() > MAX_LAYERS {
            let rule = format!("at most {MAX_LAYERS}");
            return Err(CHECK.fail("the length of layers", self.layers.len(), rule));
        }
        for (index, layer) in self.layers.iter().enumerate() {
            let Layer { min_height, max_height, min_slope, max_slope, blend, .. } = *layer;
            let check = || {
                CHECK.signed("min_height", min_height)?;
                CHECK.signed("max_height", max_height)?;
                CHECK.signed("min_slope", min_slope)?;
                CHECK.signed("max_slope", max_slope)?;
                CHECK.within("blend", blend, 0.0..=1.0)
            };
            check().map_err(|error| Error::invalid(format!("{error}, in layer {index}")))?;
        }
        Ok(())
    }

    /// Warns of each layer that no ground can fall within.
    pub(super) fn warn_of_idle_layers(&self, job: &mut Job) {
        let top = if self.keeps_to_height() { 1.0 } else { f32::MAX };
        for (index, layer) in self.layers.iter().enumerate() {
            let no_height = layer.max_height < 1.0 && layer.min_height >= layer.max_height;
            let no_slope = layer.min_slope > layer.max_slope.min(90.0);
            if no_height || no_slope || layer.min_height > top {
                job.warn(format_args!(
                    "terrain: layer {index} has an empty range. Its heights are shares from 0 to \
                     1, its slopes are degrees from 0 to 90, and each minimum is below its maximum"
                ));
            }
        }
    }
}
