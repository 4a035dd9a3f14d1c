//! What the gallery shows of each generator.

use meshkiln::export::Model;
use meshkiln::glam::Vec3;
use meshkiln::pipe::PipeDesc;
use meshkiln::surface::{self, SurfaceDesc};
use meshkiln::terrain::{self, Fractal, TerrainDesc};
use meshkiln::voxel::{self, VoxelDesc, VoxelGrid};
use meshkiln::{Mesh, Result, Scene, ldraw};

use super::island;
use crate::pipe::ORANGE;
use crate::surface::BLUE;
use crate::terrain::{GRASS, LAYERS};

const SAND: [u8; 4] = [214, 190, 140, 255];

fn built(build: impl FnOnce(&mut Mesh) -> Result<()>) -> Result<Mesh> {
    let mut mesh = Mesh::new();
    build(&mut mesh).map(|()| mesh)
}

/// A pipe over dunes.
pub fn pipe() -> Result<Model> {
    const DUNES: &str = "0.42*sin(1.7*x + 0.6*z) + 0.22*cos(1.5*z - 0.5*x)";
    let desc = PipeDesc {
        start: Vec3::new(-4.2, 0.06, -1.8),
        start_direction: Vec3::new(1.0, 0.1, 0.4),
        end: Vec3::new(4.2, 0.88, 1.6),
        end_direction: Vec3::new(1.0, -0.05, 0.4),
        start_lead: 0.15,
        end_lead: 0.15,
        segments: 64,
        sides: 24,
        radius: 0.24,
        height_smoothing_steps: 6,
        caps: true,
        ..PipeDesc::default()
    };
    let dunes = SurfaceDesc { formula: DUNES, size_x: 9.0, size_z: 6.0, ..SurfaceDesc::default() };
    Ok(Model::default()
        .with_mesh("pipe", &crate::pipe::build(&desc, Some(DUNES))?, ORANGE)
        .with_mesh("ground", &built(|mesh| surface::build(mesh, &dunes))?, SAND))
}

/// A ripple.
pub fn surface() -> Result<Model> {
    let formula = "0.13*cos(40*sqrt(x^2 + z^2)) * exp(-4.5*sqrt(x^2 + z^2 + 0.002))";
    let desc = SurfaceDesc { formula, cells_x: 192, cells_z: 192, ..SurfaceDesc::default() };
    Ok(Model::default().with_mesh("surface", &built(|mesh| surface::build(mesh, &desc))?, BLUE))
}

/// A ridged mountain in a desert, coloured by height and slope.
pub fn terrain() -> Result<Model> {
    let land = TerrainDesc {
        seed: 7,
        rows: 256,
        columns: 256,
        cell_size: 0.25,
        height: 14.0,
        noise_scale: 0.035,
        octaves: 5,
        gain: 0.42,
        fractal: Fractal::Ridged,
        island_size: 64.0,
        island_falloff: 0.6,
        layers: &LAYERS,
        ..TerrainDesc::default()
    };
    Ok(Model::default().with_mesh("terrain", &built(|mesh| terrain::build(mesh, &land))?, GRASS))
}

/// An island.
pub fn voxels() -> Result<Model> {
    let cells = island::cells()?;
    let grid = VoxelGrid::new(&cells, island::SIZE)?;
    let desc = VoxelDesc { greedy: true, palette: &island::PALETTE, ..VoxelDesc::default() };
    let mesh = built(|mesh| voxel::build(mesh, &grid, &desc))?;
    Ok(Model::default().with_mesh("voxels", &mesh, [u8::MAX; 4]))
}

/// The built-in model.
pub fn ldraw() -> Result<Model> {
    let mut scene = Scene::new();
    ldraw::load_sample(&mut scene, &ldraw::LdrawDesc::default())?;
    Ok(Model::of_scene(&scene))
}
