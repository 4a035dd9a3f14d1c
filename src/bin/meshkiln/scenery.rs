//! The ground and the obstacles in a picture of pipes.

use std::f32::consts::PI;

use meshkiln::export::Model;
use meshkiln::glam::Vec3;
use meshkiln::pipe::Obstacle;
use meshkiln::surface::{self, Function, Kind, SurfaceDesc};
use meshkiln::{Attribute, Bounds, Format, Formula, Inputs, Mesh, Result};

const SAND: [u8; 4] = [214, 190, 140, 255];
const STEEL: [u8; 4] = [140, 152, 166, 255];

/// Adds boxes and spheres, and the ground under them and under the pipes within `bounds`.
pub fn add(
    mut model: Model,
    mut bounds: Bounds,
    ground: Option<&Formula>,
    obstacles: &[Obstacle],
) -> Result<Model> {
    for obstacle in obstacles {
        let mesh = if obstacle.shape == Obstacle::BOX { cuboid(obstacle) } else { ball(obstacle) }?;
        bounds = bounds.union(mesh.bounds());
        model = model.with_mesh("obstacle", &mesh, STEEL);
    }
    Ok(match ground {
        Some(ground) => model.with_mesh("ground", &patch(ground, bounds)?, SAND),
        None => model,
    })
}

fn patch(ground: &Formula, Bounds { min, max }: Bounds) -> Result<Mesh> {
    let span = (max - min).max_element();
    // A pole of the formula would shrink the pipe to a speck.
    let shown = min.y - span..=max.y + span;
    let place = |points: &[f32], places: &mut [f32]| {
        for (&[x, z], place) in points.as_chunks().0.iter().zip(places.as_chunks_mut().0) {
            let y = ground.height(x, z);
            if shown.contains(&y) {
                *place = [x, y, z];
            }
        }
        Ok(())
    };
    let margin = span / 12.0;
    built(&SurfaceDesc {
        kind: Kind::Parametric,
        function: Some(Function(&place)),
        u_range: [min.x - margin, max.x + margin],
        v_range: [min.z - margin, max.z + margin],
        ..SurfaceDesc::default()
    })
}

fn ball(&Obstacle { center, radius, .. }: &Obstacle) -> Result<Mesh> {
    built(&SurfaceDesc {
        kind: Kind::Parametric,
        formula: "x = a + r*sin(v)*cos(u); y = b + r*cos(v); z = c - r*sin(v)*sin(u)",
        parameters: &[("a", center.x), ("b", center.y), ("c", center.z), ("r", radius)],
        cells_x: 48,
        cells_z: 24,
        v_range: [0.0, PI],
        ..SurfaceDesc::default()
    })
}

fn built(desc: &SurfaceDesc) -> Result<Mesh> {
    let mut mesh = Mesh::new();
    surface::build(&mut mesh, desc).map(|()| mesh)
}

fn cuboid(&Obstacle { center, axes, .. }: &Obstacle) -> Result<Mesh> {
    let mut vertices = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [out, across, along] = [0, 1, 2].map(|turn| axes[(axis + turn) % 3]);
        let out = out * side;
        let along = if across.cross(along).dot(out) < 0.0 { -along } else { along };
        let normal = across.cross(along).normalize_or(Vec3::Y);
        let corners = [-across - along, across - along, across + along, along - across];
        vertices
            .extend(corners.map(|corner| [center + out + corner, normal].map(<[f32; 3]>::from)));
    }
    let indices: Vec<u16> =
        (0..6).flat_map(|face| [0, 1, 2, 0, 2, 3].map(|corner| 4 * face + corner)).collect();
    let layout = [Attribute::Position, Attribute::Normal].map(|it| (it, Format::Float32x3));
    let inputs = Inputs::new().vertices(&vertices, &layout).indices16(&indices);
    let mut mesh = Mesh::new();
    mesh.read(inputs, vertices.len(), indices.len()).map(|()| mesh)
}
