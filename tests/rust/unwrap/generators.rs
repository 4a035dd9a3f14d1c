//! Each generator's meshes: sound, in few charts, and otherwise as they were.

use meshkiln::edit::{self, UnwrapDesc};
use meshkiln::pipe::{self, PipeDesc, Style};
use meshkiln::surface::{self, Kind, SurfaceDesc};
use meshkiln::terrain::{self, TerrainDesc};
use meshkiln::voxel::{self, VoxelDesc, VoxelGrid};
use meshkiln::{Attribute, Format, Mesh, Options, SimdLevel};

use super::checked;
use crate::support::{Geometry, read};

/// Unwraps `mesh` into at most `charts` that cover at least `fill`.
#[track_caller]
fn assert_unwraps(mesh: &mut Mesh, charts: u32, fill: f32) {
    let corners = |mesh: &Mesh| {
        let it = Geometry::of(mesh);
        let vertices = it.triangles.as_flattened().iter().map(|&i| i as usize);
        let whole =
            |i: usize| (it.positions[i], it.normals[i], it.tangents[i], it.colors[i], it.uvs[i]);
        vertices.map(whole).collect::<Vec<_>>()
    };
    let before = corners(mesh);
    let atlas = checked(mesh);
    assert!(atlas.charts <= charts && atlas.fill >= fill, "{atlas:?}");
    assert!(corners(mesh) == before);
}

fn hills(mesh: &mut Mesh, height: f32, flat_shading: bool) {
    let desc =
        TerrainDesc { rows: 64, columns: 64, noise_scale: 0.04, octaves: 4, ..Default::default() };
    terrain::build(mesh, &TerrainDesc { height, flat_shading, ..desc }).unwrap();
}

fn formula(mesh: &mut Mesh, kind: Kind, formula: &str) {
    let desc = SurfaceDesc { cells_x: 32, cells_y: 32, cells_z: 32, ..Default::default() };
    surface::build(mesh, &SurfaceDesc { kind, formula, ..desc }).unwrap();
}

#[test]
fn terrain_is_one_chart_unless_it_has_cliffs() {
    let mut mesh = Mesh::new();
    for flat_shading in [false, true] {
        hills(&mut mesh, 8.0, flat_shading);
        assert_unwraps(&mut mesh, 1, 0.95);
    }
    for (height, charts, fill) in [(25.0, 10, 0.85), (60.0, 300, 0.45)] {
        hills(&mut mesh, height, false);
        assert_unwraps(&mut mesh, charts, fill);
    }
}

#[test]
fn a_pipe_is_a_few_strips() {
    let mut mesh = Mesh::new();
    // A rigid pipe's straight run is one row of triangles, which no seam can shorten.
    for (style, fill) in [(Style::Hose, 0.8), (Style::Rigid, 0.1)] {
        let desc = PipeDesc { style, caps: true, ..Default::default() };
        pipe::build(&mut mesh, &[desc], Default::default()).unwrap();
        assert_unwraps(&mut mesh, 6, fill);
    }
}

#[test]
fn curved_surfaces_are_sound() {
    let mut mesh = Mesh::new();
    let torus = "r = 3 + cos(v); x = r*cos(u); y = sin(v); z = r*sin(u)";
    let globe = "x = sin(v/2)*cos(u); y = cos(v/2); z = sin(v/2)*sin(u)";
    let band = "r = 3 + (v/3 - 1)*cos(u/2); x = r*cos(u); y = (v/3 - 1)*sin(u/2); z = r*sin(u)";
    for (kind, text, charts, fill) in [
        (Kind::Parametric, torus, 4, 0.7),
        (Kind::Parametric, globe, 5, 0.5),
        (Kind::Parametric, band, 5, 0.85),
        (Kind::Implicit, "x^2 + y^2 + z^2 = 0.2", 24, 0.7),
        (Kind::Implicit, "sin(9x)cos(9y) + sin(9y)cos(9z) + sin(9z)cos(9x)", 250, 0.5),
    ] {
        formula(&mut mesh, kind, text);
        assert_unwraps(&mut mesh, charts, fill);
    }
}

#[test]
fn voxel_faces_in_one_plane_share_a_chart() {
    let mut mesh = Mesh::new();
    let cells: Vec<u8> = (0..64).map(|i| 1 + i % 3).collect();
    voxel::build(&mut mesh, &VoxelGrid::new(&cells, [4; 3]).unwrap(), &Default::default()).unwrap();
    assert_unwraps(&mut mesh, 6, 0.65);
    let greedy = VoxelDesc { greedy: true, ..Default::default() };
    voxel::build(&mut mesh, &VoxelGrid::pyramid(), &greedy).unwrap();
    assert_unwraps(&mut mesh, 38, 0.8);
}

#[test]
fn the_bits_are_the_same_on_every_level_and_thread_count() {
    for (simd, threads) in SimdLevel::available().zip([1, 3].into_iter().cycle()) {
        let (mut mesh, mut options) = (Mesh::new(), Options::default());
        (options.simd, options.threads) = (simd, threads);
        mesh.set_options(options).unwrap();
        hills(&mut mesh, 25.0, false);
        edit::unwrap(&mut mesh, &UnwrapDesc::default()).unwrap();
        let mut geometry = Geometry::of(&mesh);
        let uvs: Vec<[f32; 2]> = read(&mesh, Attribute::Uv1, Format::Float32x2);
        geometry.uvs = uvs.into_iter().map(Into::into).collect();
        assert_eq!(geometry.hash(), 0x22d1_87cb_4a7e_804c, "{:#018x}", geometry.hash());
    }
}
