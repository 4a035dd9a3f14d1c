//! Makes the unwrapped mesh: a vertex is copied once for each place that it has in the atlas.

use glam::Vec2;

use super::atlas::Layout;
use super::charts::Charts;
use super::surface::{Surface, corners};
use crate::edit::copies::Copies;
use crate::job::Job;
use crate::mesh::{Attributes, OwnedMesh, Plan};
use crate::pace::Pace;
use crate::{Attribute, Primitive, Result, memory};

pub fn split(
    surface: &Surface,
    charts: &Charts,
    layout: &Layout,
    job: &Job,
    pace: &mut Pace,
) -> Result<OwnedMesh> {
    let (mesh, outline) = (surface.mesh, surface.mesh.outline());
    let mut corner_uvs = corner_uvs(surface, charts, layout, pace)?.into_iter();
    let mut copies = Copies::new(outline.vertex_count)?;
    memory::reserve(&mut copies.list, outline.vertex_count)?;
    let (mut indices, mut counts) = (Vec::new(), Vec::new());
    memory::reserve(&mut indices, mesh.indices.len())?;
    for submesh in &outline.submeshes {
        copies.start_submesh();
        for &vertex in mesh.indices_of(submesh) {
            pace.step(1, indices.len() as f32 / mesh.indices.len() as f32)?;
            let uv = match submesh.primitive {
                Primitive::Triangles => corner_uvs.next().unwrap_or_default(),
                Primitive::Lines => Vec2::ZERO,
            };
            indices.push(copies.of(vertex, uv)?);
        }
        memory::push(&mut counts, submesh.index_count)?;
    }

    let list = copies.list;
    job.afford(list.len() as u64, 0, "unwrap: the charts", "Simplify or split the mesh")?;
    let sources = memory::collect(list.iter().map(|copy| copy.source))?;
    let mut mesh =
        mesh.rearranged(Attributes::of(&[Attribute::Uv1]), &sources, indices, &counts)?;
    for (vertex, copy) in list.iter().enumerate() {
        mesh.set(Attribute::Uv1, vertex, copy.value.to_array());
    }
    Ok(mesh)
}

/// A triangle without an area is in no chart, and stays at the origin.
fn corner_uvs(
    surface: &Surface,
    charts: &Charts,
    layout: &Layout,
    pace: &mut Pace,
) -> Result<Vec<Vec2>> {
    let mut uvs = memory::filled(surface.points.len(), Vec2::ZERO)?;
    let scale = layout.side.recip();
    for (chart, spot) in charts.list.iter().zip(&layout.spots) {
        pace.tick(chart.triangles.len() * 2)?;
        for corner in surface.order[chart.triangles.clone()].iter().flat_map(|&it| corners(it)) {
            let point = (spot.place(surface.points[corner], chart.size) * scale).as_vec2();
            // Fronts are clockwise, so this shows a chart as it looks from the front.
            uvs[corner] = Vec2::new(point.y, point.x);
        }
    }
    Ok(uvs)
}
