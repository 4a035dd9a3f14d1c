//! What the gallery shows of each generator.

use meshkiln::export::Model;
use meshkiln::glam::{Mat3, Vec3};
use meshkiln::pipe::{Obstacle, PipeDesc, Style};
use meshkiln::surface::{self, SurfaceDesc};
use meshkiln::terrain::{self, Fractal, TerrainDesc};
use meshkiln::voxel::{self, VoxelDesc, VoxelGrid};
use meshkiln::{Bounds, Formula, Mesh, Result, Scene, ldraw};

use super::island;
use crate::pipe::ORANGE;
use crate::scenery;
use crate::surface::BLUE;
use crate::terrain::{GRASS, LAYERS};

fn built(build: impl FnOnce(&mut Mesh) -> Result<()>) -> Result<Mesh> {
    let mut mesh = Mesh::new();
    build(&mut mesh).map(|()| mesh)
}

/// On dunes, a pipeline on posts that goes around a tank, and a hose that lies in the sand.
pub fn pipe() -> Result<Model> {
    let dunes = Formula::parse("0.25*sin(1.3*x + 0.6*z) + 0.15*cos(1.5*z - 0.5*x)")?;
    let machine =
        |x, z| Obstacle::cuboid(Vec3::new(x, 0.7, z), Mat3::IDENTITY, Vec3::new(1.2, 2.0, 1.6));
    let things =
        [machine(-4.6, 0.2), machine(4.6, 0.2), Obstacle::sphere(Vec3::new(0.0, 0.9, 0.8), 1.15)];
    let pipeline = PipeDesc {
        style: Style::Rigid,
        start: Vec3::new(-4.0, 1.2, 0.5),
        end: Vec3::new(4.0, 1.2, 0.5),
        start_lead: 0.6,
        end_lead: 0.6,
        radius: 0.2,
        sides: 24,
        bend_radius: 0.55,
        flanges: true,
        elevation: 0.3,
        support_spacing: 1.5,
        routed: true,
        clearance: 0.25,
        caps: true,
        ..PipeDesc::default()
    };
    let hose = PipeDesc {
        start: Vec3::new(-4.6, 0.7, -0.6),
        start_direction: Vec3::NEG_Z,
        end: Vec3::new(4.6, 0.7, -0.6),
        end_direction: Vec3::Z,
        waypoints: &[(-3.0, -2.6), (-0.5, -1.9), (2.4, -2.9)].map(|(x, z)| Vec3::new(x, -0.4, z)),
        radius: 0.13,
        tolerance: 0.003,
        caps: true,
        ..PipeDesc::default()
    };
    let pipeline = crate::pipe::build(Mesh::new(), &[pipeline], Some(&dunes), &things[2..])?;
    let hose = crate::pipe::build(Mesh::new(), &[hose], Some(&dunes), &[])?;
    let model =
        Model::default().with_mesh("pipe", &pipeline, ORANGE).with_mesh("hose", &hose, BLUE);
    let around = Bounds { max: hose.bounds().max.max(pipeline.bounds().max), ..hose.bounds() };
    scenery::add(model, around, Some(&dunes), &things)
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
    Model::of_scene(&scene)
}
