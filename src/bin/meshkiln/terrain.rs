//! `meshkiln terrain`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use meshkiln::Result;
use meshkiln::terrain::{self, Fractal, Layer, Noise, TerrainDesc};

use crate::edits::Edits;
use crate::given::{Checked, Given};
use crate::height_map::HeightPicture;
use crate::limits::Limits;
use crate::output::Output;
use crate::values::{List, Numbers, numbers};

pub const GRASS: [u8; 4] = [122, 168, 88, 255];

const ROCK: [u8; 4] = [122, 114, 106, 255];

/// Sand, grass, rock high up and on the slopes, and snow: `ColorLayer.Natural()` of the Unity package.
pub const LAYERS: [Layer; 5] = [
    layer([214, 198, 148, 255], 0.0, [0.0, 90.0], 0.05),
    layer([92, 140, 62, 255], 0.36, [0.0, 90.0], 0.05),
    layer(ROCK, 0.6, [0.0, 90.0], 0.05),
    layer(ROCK, 0.0, [38.0, 90.0], 0.1),
    layer([244, 246, 250, 255], 0.67, [0.0, 45.0], 0.05),
];

const fn layer(
    color: [u8; 4],
    min_height: f32,
    [min_slope, max_slope]: [f32; 2],
    blend: f32,
) -> Layer {
    Layer { color, min_height, max_height: 1.0, min_slope, max_slope, blend }
}

/// Hills from noise or a height map, as a patch of an endless grid
#[derive(Args)]
pub struct Terrain {
    /// Picks the landscape: any 32-bit number, signed or not
    #[arg(long, value_name = "N", default_value_t = TerrainDesc::default().seed.into(),
        value_parser = i64::from(i32::MIN)..=i64::from(u32::MAX))]
    seed: i64,
    /// Cells along Z [default: 25, or as many as the height map has]
    #[arg(long, value_name = "N")]
    rows: Option<i32>,
    /// Cells along X [default: 25, or as many as the height map has]
    #[arg(long, value_name = "N")]
    columns: Option<i32>,
    /// The side of a cell
    #[arg(long, value_name = "METRES", default_value_t = TerrainDesc::default().cell_size)]
    cell_size: f32,
    /// The ground lies between 0 and this
    #[arg(long, value_name = "METRES", default_value_t = TerrainDesc::default().height)]
    height: f32,
    /// The first cell, in the endless grid. Positions stay local
    #[arg(long, value_name = "COLUMN,ROW",
        default_value_t = List([TerrainDesc::default().origin_column, TerrainDesc::default().origin_row]))]
    origin: List<i64, 2>,
    #[command(flatten)]
    landscape: Landscape,
    #[command(flatten)]
    facets: Facets,
    #[command(flatten)]
    edits: Edits,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Args)]
#[command(next_help_heading = "Landscape")]
struct Landscape {
    /// What one octave looks like
    #[arg(long, value_name = "KIND", value_enum, default_value_t = NoiseName::Perlin)]
    noise: NoiseName,
    /// The broadest hills to a metre
    #[arg(long, value_name = "F", default_value_t = TerrainDesc::default().noise_scale)]
    noise_scale: f32,
    /// Layers of noise, each finer and lower than the last
    #[arg(long, value_name = "N", default_value_t = TerrainDesc::default().octaves)]
    octaves: i32,
    /// How the octaves add up
    #[arg(long, value_name = "KIND", value_enum, default_value_t = FractalName::Fbm)]
    fractal: FractalName,
    /// How many times finer each octave is
    #[arg(long, value_name = "F", default_value_t = TerrainDesc::default().lacunarity)]
    lacunarity: f32,
    /// Each octave's height, as a share of the last one's
    #[arg(long, value_name = "SHARE", default_value_t = TerrainDesc::default().gain)]
    gain: f32,
    /// The furthest that a second noise pushes the first sideways
    #[arg(long, value_name = "METRES", default_value_t = TerrainDesc::default().warp)]
    warp: f32,
    /// The second noise's swirls to a hill
    #[arg(long, value_name = "F", default_value_t = TerrainDesc::default().warp_scale)]
    warp_scale: f32,
    /// A grey PNG to use in place of the noise, with a pixel for each vertex and +Z at its top
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "seed", "noise", "noise_scale", "octaves", "fractal", "lacunarity", "gain", "warp", "warp_scale",
    ])]
    height_map: Option<PathBuf>,
    /// The width of a round island, which fills the square of that size at the grid's origin
    #[arg(long, value_name = "METRES", default_value_t = TerrainDesc::default().island_size)]
    island_size: f32,
    /// The share of the island's radius over which it sinks
    #[arg(long, value_name = "SHARE", default_value_t = TerrainDesc::default().island_falloff)]
    island_falloff: f32,
    /// What evenly spaced shares of the height, from 0 to 1, become
    #[arg(long, value_name = "A,B,...")]
    curve: Option<Numbers<f32>>,
}

#[derive(Args)]
#[command(next_help_heading = "Mesh")]
struct Facets {
    /// The level of detail: there is a vertex every 2^N cells
    #[arg(long, value_name = "N", default_value_t = TerrainDesc::default().lod)]
    lod: i32,
    /// The levels of the four patches around it
    #[arg(long, value_name = "-X,+X,-Z,+Z", default_value_t = List(TerrainDesc::default().neighbor_lods))]
    neighbor_lods: List<i32, 4>,
    /// Leave out vertices wherever the mesh stays within this height of them
    #[arg(long, value_name = "METRES", default_value_t = TerrainDesc::default().max_error)]
    max_error: f32,
    /// Give each triangle one normal and one colour
    #[arg(long)]
    flat_shading: bool,
    /// Colour it with sand, grass, rock and snow, by height and slope
    #[arg(long)]
    colors: bool,
    /// The distance over which a texture repeats
    #[arg(long, value_name = "METRES", default_value_t = TerrainDesc::default().uv_scale)]
    uv_scale: f32,
}

#[derive(Clone, Copy, ValueEnum)]
enum NoiseName {
    Perlin,
    Simplex,
    Value,
    Cellular,
}

#[derive(Clone, Copy, ValueEnum)]
enum FractalName {
    Fbm,
    Ridged,
    Billow,
}

impl Terrain {
    pub fn check(&self, given: &Given) -> Checked {
        given.only_if("lacunarity gain", self.landscape.octaves != 1, "--octaves above 1")?;
        given.only_with("warp-scale", "warp")?;
        given.only_with("island-falloff", "island-size")?;
        given.only_with("neighbor-lods", "lod")?;
        self.edits.check(given)?;
        self.output.check(given)
    }

    pub fn run(self) -> Result<()> {
        let mut mesh = self.limits.mesh()?;
        let picture = self.landscape.height_map.as_deref().map(HeightPicture::open).transpose()?;
        terrain::build(&mut mesh, &self.desc(picture.as_ref()))?;
        self.output.deliver_mesh("terrain", mesh, &self.edits, GRASS)
    }

    fn desc<'a>(&'a self, picture: Option<&'a HeightPicture>) -> TerrainDesc<'a> {
        let Self { landscape, facets, origin: List([origin_column, origin_row]), .. } = self;
        let plain = TerrainDesc::default();
        let [columns, rows] = picture.map_or([plain.columns, plain.rows], HeightPicture::cells);
        TerrainDesc {
            seed: self.seed as i32,
            rows: self.rows.unwrap_or(rows),
            columns: self.columns.unwrap_or(columns),
            origin_column: *origin_column,
            origin_row: *origin_row,
            cell_size: self.cell_size,
            height: self.height,
            noise: match landscape.noise {
                NoiseName::Perlin => Noise::Perlin,
                NoiseName::Simplex => Noise::Simplex,
                NoiseName::Value => Noise::Value,
                NoiseName::Cellular => Noise::Cellular,
            },
            noise_scale: landscape.noise_scale,
            octaves: landscape.octaves,
            fractal: match landscape.fractal {
                FractalName::Fbm => Fractal::Fbm,
                FractalName::Ridged => Fractal::Ridged,
                FractalName::Billow => Fractal::Billow,
            },
            lacunarity: landscape.lacunarity,
            gain: landscape.gain,
            warp: landscape.warp,
            warp_scale: landscape.warp_scale,
            height_map: picture.map(HeightPicture::map),
            island_size: landscape.island_size,
            island_falloff: landscape.island_falloff,
            curve: numbers(&landscape.curve),
            lod: facets.lod,
            neighbor_lods: facets.neighbor_lods.0,
            max_error: facets.max_error,
            flat_shading: facets.flat_shading,
            layers: if facets.colors { &LAYERS } else { &[] },
            uv_scale: facets.uv_scale,
            ..Default::default()
        }
    }
}
