//! Terrain.

use std::ptr;

use libc::size_t;

use super::arguments::{self, Description};
use super::guard::guard;
use super::{handle, mk_error, mk_mesh};
use crate::terrain::{self, Fractal, HeightMap, Layer, Noise, TerrainDesc};

/// Rolling hills.
pub const MK_NOISE_PERLIN: u32 = 0;
/// Rounder hills, which do not line up with the axes.
pub const MK_NOISE_SIMPLEX: u32 = 1;
/// Plateaus and basins.
pub const MK_NOISE_VALUE: u32 = 2;
/// Bowls that meet in ridges.
pub const MK_NOISE_CELLULAR: u32 = 3;
const NOISES: [Noise; 4] = [Noise::Perlin, Noise::Simplex, Noise::Value, Noise::Cellular];

/// The octaves add up as they are.
pub const MK_FRACTAL_FBM: u32 = 0;
/// They are folded into sharp crests.
pub const MK_FRACTAL_RIDGED: u32 = 1;
/// They are folded into round humps with creases between.
pub const MK_FRACTAL_BILLOW: u32 = 2;
const FRACTALS: [Fractal; 3] = [Fractal::Fbm, Fractal::Ridged, Fractal::Billow];

/// A colour for the ground within a range of heights and of slopes. It never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_terrain_layer {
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

// Layers cross the boundary in place.
const _: () = assert!(size_of::<mk_terrain_layer>() == size_of::<Layer>());

/// A patch of an endless grid of heights. The first vertex is at the origin, and the rest lie right
/// and forward of it. The noise or the height map gives each a share from 0 to 1, the island's
/// falloff lowers that, the curve maps it, and `height` scales it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_terrain_desc {
    pub size: u32,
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
    /// An MK_NOISE_ constant. Default MK_NOISE_PERLIN.
    pub noise: u32,
    /// An MK_FRACTAL_ constant. Default MK_FRACTAL_FBM.
    pub fractal: u32,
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
    /// The level of detail: there is a vertex every 2^lod cells. From 0 to 16. Default 0.
    pub lod: i32,
    /// The levels of the patches left, right, back and forward. A side is as fine as the finer of
    /// its two patches. Default 0, which fits a neighbour of any level that has the default too.
    pub neighbor_lods: [i32; 4],
    /// If above 0, vertices are left out wherever the mesh stays within this many metres of them,
    /// up or down. The sides keep theirs. Default 0.
    pub max_error: f32,
    /// Not 0 to give each triangle vertices of its own, with one normal and colour. Default 0.
    pub flat_shading: u32,
    /// The values in a row of `height_map`: one more than the cells that it covers.
    pub height_map_width: i32,
    /// Must be 0.
    pub reserved: u32,
    /// Shares to use in place of the noise, one for each vertex of the endless grid from its origin
    /// on, row after row. Beyond the map, its edge goes on. Default null.
    pub height_map: *const f32,
    pub height_map_count: size_t,
    /// What evenly spaced shares from 0 to 1 become, with straight lines between. None, or from 2
    /// to 4,096. Default null.
    pub curve: *const f32,
    pub curve_count: size_t,
    /// Vertex colours, each layer painted over those before it, on white. At most 32. Default null.
    pub layers: *const mk_terrain_layer,
    pub layer_count: size_t,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_terrain_desc_init(desc: *mut mk_terrain_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Builds a terrain into `mesh`: position, normal, tangent and UV0, and colour if it has layers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_terrain_build(
    mesh: *mut mk_mesh,
    desc: *const mk_terrain_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let desc = arguments::description(desc)?.convert()?;
            handle::change(mesh, |mesh| terrain::build(mesh, &desc))
        })
    }
}

/// Gives the heights of the whole grid, in metres, with no mesh: `rows + 1` rows of `columns + 1`.
/// `mesh` lends its options and scratch, and what it holds does not change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_terrain_get_heights(
    mesh: *mut mk_mesh,
    desc: *const mk_terrain_desc,
    heights: *mut f32,
    capacity: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let desc = arguments::description(desc)?.convert()?;
            let heights = arguments::array_mut(heights, capacity, "heights")?;
            handle::change(mesh, |mesh| terrain::heights(mesh, &desc, heights))
        })
    }
}

// SAFETY: it begins with its size, and holds numbers and nullable pointers with no gaps.
unsafe impl Description for mk_terrain_desc {
    const NAME: &str = "mk_terrain_desc";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, origin_column);

    fn defaults() -> Self {
        let desc = TerrainDesc::default();
        Self {
            size: 0,
            seed: desc.seed,
            rows: desc.rows,
            columns: desc.columns,
            origin_column: desc.origin_column,
            origin_row: desc.origin_row,
            cell_size: desc.cell_size,
            height: desc.height,
            noise_scale: desc.noise_scale,
            uv_scale: desc.uv_scale,
            octaves: desc.octaves,
            noise: MK_NOISE_PERLIN,
            fractal: MK_FRACTAL_FBM,
            lacunarity: desc.lacunarity,
            gain: desc.gain,
            warp: desc.warp,
            warp_scale: desc.warp_scale,
            island_size: desc.island_size,
            island_falloff: desc.island_falloff,
            lod: desc.lod,
            neighbor_lods: desc.neighbor_lods,
            max_error: desc.max_error,
            flat_shading: desc.flat_shading.into(),
            height_map_width: 0,
            reserved: 0,
            height_map: ptr::null(),
            height_map_count: 0,
            curve: ptr::null(),
            curve_count: 0,
            layers: ptr::null(),
            layer_count: 0,
        }
    }
}

impl mk_terrain_desc {
    /// # Safety
    /// Its arrays are readable for as long as the result is used.
    unsafe fn convert<'a>(self) -> crate::Result<TerrainDesc<'a>> {
        arguments::reserved(self.reserved, Self::NAME)?;
        // SAFETY: the caller's promise.
        let (values, curve, layers) = unsafe {
            (
                arguments::array(self.height_map, self.height_map_count, "height_map")?,
                arguments::array(self.curve, self.curve_count, "curve")?,
                arguments::array(self.layers.cast::<Layer>(), self.layer_count, "layers")?,
            )
        };
        let has_map = !values.is_empty() || !self.height_map.is_null();
        Ok(TerrainDesc {
            seed: self.seed,
            rows: self.rows,
            columns: self.columns,
            cell_size: self.cell_size,
            height: self.height,
            noise_scale: self.noise_scale,
            uv_scale: self.uv_scale,
            octaves: self.octaves,
            origin_column: self.origin_column,
            origin_row: self.origin_row,
            noise: arguments::choice(&NOISES, self.noise, "terrain: noise")?,
            fractal: arguments::choice(&FRACTALS, self.fractal, "terrain: fractal")?,
            lacunarity: self.lacunarity,
            gain: self.gain,
            warp: self.warp,
            warp_scale: self.warp_scale,
            island_size: self.island_size,
            island_falloff: self.island_falloff,
            curve,
            height_map: has_map.then_some(HeightMap { values, width: self.height_map_width }),
            lod: self.lod,
            neighbor_lods: self.neighbor_lods,
            max_error: self.max_error,
            flat_shading: self.flat_shading != 0,
            layers,
            ..Default::default()
        })
    }
}
