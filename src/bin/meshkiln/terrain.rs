//! `meshkiln terrain`

use clap::Args;
use meshkiln::terrain::{self, TerrainDesc};
use meshkiln::{Mesh, Result};

use crate::output::Output;
use crate::values::List;

pub const GRASS: [u8; 4] = [122, 168, 88, 255];

/// Hills from noise, as a patch of an endless grid
#[derive(Args)]
pub struct Terrain {
    /// Picks the landscape: any 32-bit number, signed or not
    #[arg(long, value_name = "N", default_value_t = TerrainDesc::default().seed.into(),
        value_parser = i64::from(i32::MIN)..=i64::from(u32::MAX))]
    seed: i64,
    /// Cells along Z
    #[arg(long, value_name = "N", default_value_t = TerrainDesc::default().rows)]
    rows: i32,
    /// Cells along X
    #[arg(long, value_name = "N", default_value_t = TerrainDesc::default().columns)]
    columns: i32,
    /// The side of a cell
    #[arg(long, value_name = "S", default_value_t = TerrainDesc::default().cell_size)]
    cell_size: f32,
    /// The ground lies between 0 and this
    #[arg(long, value_name = "H", default_value_t = TerrainDesc::default().height)]
    height: f32,
    /// The broadest hills to a unit
    #[arg(long, value_name = "S", default_value_t = TerrainDesc::default().noise_scale)]
    noise_scale: f32,
    /// Layers of noise, each twice as fine and half as high as the last
    #[arg(long, value_name = "N", default_value_t = TerrainDesc::default().octaves)]
    octaves: i32,
    /// The distance over which a texture repeats
    #[arg(long, value_name = "S", default_value_t = TerrainDesc::default().uv_scale)]
    uv_scale: f32,
    /// The first cell, in the endless grid. Positions stay local
    #[arg(long, value_name = "COLUMN,ROW",
        default_value_t = List([TerrainDesc::default().origin_column, TerrainDesc::default().origin_row]))]
    origin: List<i64, 2>,
    #[command(flatten)]
    output: Output,
}

impl Terrain {
    pub fn run(self) -> Result<()> {
        let List([origin_column, origin_row]) = self.origin;
        let desc = TerrainDesc {
            seed: self.seed as i32,
            rows: self.rows,
            columns: self.columns,
            cell_size: self.cell_size,
            height: self.height,
            noise_scale: self.noise_scale,
            uv_scale: self.uv_scale,
            octaves: self.octaves,
            origin_column,
            origin_row,
            ..TerrainDesc::default()
        };
        let mut mesh = Mesh::new();
        terrain::build(&mut mesh, &desc)?;
        self.output.deliver_mesh("terrain", &mesh, GRASS)
    }
}
