//! Meshes to edit, and slow, plain measures of what comes back.

use std::collections::BTreeMap;

use meshkiln::edit::{self, SimplifyDesc};
use meshkiln::glam::{DVec3, Vec3};
use meshkiln::surface::{self, Kind, SurfaceDesc};
use meshkiln::terrain::{self, TerrainDesc};
use meshkiln::{Attribute, Format, Inputs, Mesh};

use crate::support::Geometry;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Triangles that share no vertex, with flat normals. `color` gets a corner and its triangle's centre.
pub fn soup(triangles: &[[Vec3; 3]], color: impl Fn(Vec3, Vec3) -> [u8; 4]) -> Mesh {
    let (mut vertices, mut colors) = (Vec::new(), Vec::new());
    for &[a, b, c] in triangles {
        let normal = (b - a).as_dvec3().cross((c - a).as_dvec3()).normalize_or(DVec3::Y).as_vec3();
        vertices.extend([a, b, c].map(|corner| [corner.to_array(), normal.to_array()]));
        colors.extend([a, b, c].map(|corner| color(corner, (a + b + c) / 3.0)));
    }
    let indices: Vec<u32> = (0..vertices.len() as u32).collect();
    let layout = [(Attribute::Position, Format::Float32x3), (Attribute::Normal, Format::Float32x3)];
    let inputs = Inputs::new().vertices(&vertices, &layout).indices32(&indices);
    let inputs = inputs.vertices(&colors, &[(Attribute::Color, Format::Unorm8x4)]);
    let mut mesh = Mesh::new();
    mesh.read(inputs, indices.len(), indices.len()).unwrap();
    mesh
}

pub fn plain(triangles: &[[Vec3; 3]]) -> Mesh {
    soup(triangles, |_, _| RED)
}

/// A sheet of cells, whose corners `place` is given as whole numbers. It faces up where it is (x, 0, z).
pub fn sheet(cells: [i32; 2], place: impl Fn(f32, f32) -> Vec3) -> Vec<[Vec3; 3]> {
    let cell = |i: i32| {
        let at = |x, z| place((i % cells[0] + x) as f32, (i / cells[0] + z) as f32);
        [[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]]
    };
    (0..cells[0] * cells[1]).flat_map(cell).collect()
}

pub fn floor(cells: i32) -> Vec<[Vec3; 3]> {
    sheet([cells; 2], |x, z| Vec3::new(x, 0.0, z))
}

/// A closed box from the origin to `size`, in cells of 1.
pub fn cuboid(size: [i32; 3]) -> Vec<[Vec3; 3]> {
    let side = |side: usize| {
        let (axis, is_far) = (side / 2, side % 2);
        let (u, v) = ((axis + 1 + is_far) % 3, (axis + 2 - is_far) % 3);
        let start = Vec3::AXES[axis] * (size[axis] * is_far as i32) as f32;
        sheet([size[u], size[v]], move |a, b| start + Vec3::AXES[u] * a + Vec3::AXES[v] * b)
    };
    (0..6).flat_map(side).collect()
}

pub fn hills(change: impl FnOnce(&mut TerrainDesc)) -> Mesh {
    let mut desc = TerrainDesc { seed: 7, rows: 40, columns: 40, octaves: 3, ..Default::default() };
    change(&mut desc);
    let mut mesh = Mesh::new();
    terrain::build(&mut mesh, &desc).unwrap();
    mesh
}

/// The surface where `formula` is 0, within 1.2 of the origin.
pub fn implicit(formula: &str) -> Mesh {
    let (size_x, size_y, size_z, cells_x, cells_y, cells_z) = (2.4, 2.4, 2.4, 24, 24, 24);
    let sized =
        SurfaceDesc { size_x, size_y, size_z, cells_x, cells_y, cells_z, ..Default::default() };
    let mut mesh = Mesh::new();
    surface::build(&mut mesh, &SurfaceDesc { kind: Kind::Implicit, formula, ..sized }).unwrap();
    mesh
}

pub fn to_share(share: f32) -> SimplifyDesc {
    SimplifyDesc { share, ..Default::default() }
}

pub fn to_error(max_error: f32) -> SimplifyDesc {
    SimplifyDesc { share: 0.0, max_error, ..Default::default() }
}

/// The mesh before and after, and the error.
pub fn simplify(mut mesh: Mesh, desc: SimplifyDesc) -> (Geometry, Geometry, f32) {
    let before = Geometry::of(&mesh);
    let error = edit::simplify(&mut mesh, &desc).unwrap();
    (before, Geometry::of(&mesh), error)
}

pub fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize()
}

pub fn from_segment(point: Vec3, [a, b]: [Vec3; 2]) -> f32 {
    let (point, edge) = ((point - a).as_dvec3(), (b - a).as_dvec3());
    point.distance(edge * (point.dot(edge) / edge.length_squared()).clamp(0.0, 1.0)) as f32
}

/// How far the furthest of `points` is from a surface.
pub fn furthest(points: &[Vec3], surface: &Geometry) -> f32 {
    let triangles: Vec<_> = surface.corners().collect();
    let distance = |point: Vec3, [a, b, c]: [Vec3; 3]| {
        let (edges, normal) = ([[a, b], [b, c], [c, a]], normal([a, b, c]));
        match edges.iter().all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0) {
            true => (point - a).dot(normal).abs(),
            false => {
                edges.into_iter().map(|edge| from_segment(point, edge)).fold(f32::MAX, f32::min)
            }
        }
    };
    points.iter().fold(0.0, |worst, &point| {
        let mut all = triangles.iter().map(|&corners| distance(point, corners));
        all.try_fold(f32::MAX, |least, one| (one > worst).then(|| least.min(one))).unwrap_or(worst)
    })
}

/// How often each edge is run along, with equal positions taken as one vertex.
pub fn edges(geometry: &Geometry) -> BTreeMap<[[u32; 3]; 2], usize> {
    let mut edges = BTreeMap::new();
    for corners in geometry.corners() {
        let [a, b, c] = corners.map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
        [[a, b], [b, c], [c, a]].into_iter().for_each(|edge| *edges.entry(edge).or_default() += 1);
    }
    edges
}

/// The edges that no triangle runs back along.
pub fn border(geometry: &Geometry) -> Vec<[Vec3; 2]> {
    let edges = edges(geometry);
    let open = edges.keys().filter(|&&[a, b]| !edges.contains_key(&[b, a]));
    open.map(|edge| edge.map(|end| Vec3::from(end.map(f32::from_bits)))).collect()
}
