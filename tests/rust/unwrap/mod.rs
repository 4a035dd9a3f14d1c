//! Lightmap UVs.

mod generators;
mod judge;
mod limits;
mod models;
mod shapes;

use meshkiln::edit::{self, Atlas, UnwrapDesc};
use meshkiln::glam::Vec3;
use meshkiln::{Attribute, Format, Inputs, Mesh};

/// A mesh of loose triangles, with nothing but positions.
fn soup(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Mesh {
    let positions: Vec<_> = triangles.into_iter().flatten().map(|it| it.to_array()).collect();
    let indices: Vec<_> = (0..positions.len() as u32).collect();
    let layout = [(Attribute::Position, Format::Float32x3)];
    let inputs = Inputs::new().vertices(&positions, &layout).indices32(&indices);
    let mut mesh = Mesh::new();
    mesh.read(inputs, positions.len(), indices.len()).unwrap();
    mesh
}

/// The triangles of a grid of quads, whose corners `point` places.
fn sheet(columns: u32, rows: u32, point: impl Fn(u32, u32) -> Vec3) -> Vec<[Vec3; 3]> {
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    let quads =
        cells.map(|(i, j)| [point(i, j), point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)]);
    quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

/// Unwraps `mesh`, and checks the result.
#[track_caller]
fn checked_with(mesh: &mut Mesh, desc: &UnwrapDesc) -> Atlas {
    let atlas = edit::unwrap(mesh, desc).unwrap();
    judge::assert_sound(mesh, atlas, desc.padding);
    atlas
}

#[track_caller]
fn checked(mesh: &mut Mesh) -> Atlas {
    checked_with(mesh, &UnwrapDesc::default())
}
