//! Makes the unwrapped mesh: a vertex is copied once for each place that it has in the atlas.

use glam::Vec2;

use super::atlas::Layout;
use super::charts::Charts;
use super::surface::{NONE, Surface, corners};
use crate::job::Job;
use crate::mesh::{Attributes, OwnedMesh, Plan};
use crate::pace::Pace;
use crate::{Attribute, Primitive, Result, memory};

/// So many of a vertex's latest copies are looked at before another is made.
const LOOK_BACK: usize = 16;

pub fn split(
    surface: &Surface,
    charts: &Charts,
    layout: &Layout,
    job: &Job,
    pace: &mut Pace,
) -> Result<OwnedMesh> {
    let (mesh, outline) = (surface.mesh, surface.mesh.outline());
    let mut corner_uvs = corner_uvs(surface, charts, layout, pace)?.into_iter();
    let mut copies =
        Copies { latest: memory::filled(outline.vertex_count, NONE)?, list: Vec::new() };
    memory::reserve(&mut copies.list, outline.vertex_count)?;
    let (mut indices, mut counts) = (Vec::new(), Vec::new());
    memory::reserve(&mut indices, mesh.indices.len())?;
    for submesh in &outline.submeshes {
        let first = copies.list.len() as u32;
        for &vertex in mesh.indices_of(submesh) {
            pace.step(1, indices.len() as f32 / mesh.indices.len() as f32)?;
            let uv = match submesh.primitive {
                Primitive::Triangles => corner_uvs.next().unwrap_or_default(),
                Primitive::Lines => Vec2::ZERO,
            };
            indices.push(copies.of(vertex, uv, first)?);
        }
        memory::push(&mut counts, submesh.index_count)?;
    }

    let list = copies.list;
    job.afford(list.len() as u64, 0, "unwrap: the charts", "Simplify or split the mesh")?;
    let mut sources = copies.latest;
    memory::refill(&mut sources, list.iter().map(|copy| copy.source))?;
    let mut mesh =
        mesh.rearranged(Attributes::of(&[Attribute::Uv1]), &sources, indices, &counts)?;
    for (vertex, copy) in list.iter().enumerate() {
        mesh.set(Attribute::Uv1, vertex, copy.uv.to_array());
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

struct Copies {
    /// For each old vertex.
    latest: Vec<u32>,
    list: Vec<NewVertex>,
}

struct NewVertex {
    source: u32,
    uv: Vec2,
    /// The copy of the same source before this one.
    earlier: u32,
}

impl Copies {
    /// A copy of `source` at `uv`, from the `first` on: submeshes share no vertices.
    #[inline]
    fn of(&mut self, source: u32, uv: Vec2, first: u32) -> Result<u32> {
        let earlier = self.latest[source as usize];
        let mut number = earlier;
        for _ in 0..LOOK_BACK {
            match self.list.get(number as usize).filter(|_| number >= first) {
                Some(copy) if copy.uv == uv => return Ok(number),
                Some(copy) => number = copy.earlier,
                None => break,
            }
        }
        self.latest[source as usize] = self.list.len() as u32;
        memory::push(&mut self.list, NewVertex { source, uv, earlier })?;
        Ok(self.list.len() as u32 - 1)
    }
}
