//! Copies the triangles that stay out of their shared meshes, into the group's frame.

use glam::Vec2;

use super::soup::{Placed, Soup, Vertex};
use crate::job::Job;
use crate::lists::NONE;
use crate::mesh::{OwnedMesh, Plan};
use crate::pace::{LOOKUP, Pace};
use crate::table::Table;
use crate::welder::Welder;
use crate::{Attribute, Primitive, Result, memory};

impl Soup {
    /// The triangles of `placed` that `keep` wants, by their number among them all, and the lines
    /// that run along those. `unit` is the length of an LDraw unit.
    pub fn gather(
        placed: &[Placed],
        keep: impl Fn(usize) -> bool,
        unit: f32,
        job: &Job,
    ) -> Result<Self> {
        let mut soup = Self::default();
        let (mut copies, mut corners) = (Vec::new(), Vec::new());
        let mut places = Table::<*const OwnedMesh, Vec<u32>>::default();
        let (mut number, mut pace) = (0, Pace::over(job, 0.0..1.0));
        for (done, part) in placed.iter().enumerate() {
            let share = done as f32 / placed.len() as f32;
            let (mesh, outline) = (part.mesh, part.mesh.outline());
            memory::reset(&mut copies, outline.vertex_count, NONE)?;
            memory::reserve(&mut soup.vertices, outline.vertex_count)?;
            memory::reserve(&mut soup.triangles, outline.triangle_count())?;
            let for_normals = part.to_group.for_normals();
            let mut copy = |copies: &mut [u32], vertex: u32, material: u32| {
                let (copy, vertex) = (&mut copies[vertex as usize], vertex as usize);
                if *copy == NONE {
                    *copy = soup.vertices.len() as u32;
                    let [u, v] = mesh.get(Attribute::Uv0).map(|values| values.get(vertex));
                    let normal = for_normals.point(mesh.vector(Attribute::Normal, vertex));
                    soup.vertices.push(Vertex {
                        position: part.to_group.point(mesh.vector(Attribute::Position, vertex)),
                        normal: normal.normalize_or_zero(),
                        uv: u.zip(v).map_or(Vec2::ZERO, |(&u, &v)| Vec2::new(u, v)),
                        material,
                    });
                }
                *copy
            };

            let first = soup.triangles.len();
            for (submesh, material) in part.submeshes(Primitive::Triangles) {
                for triangle in mesh.indices_of(submesh).as_chunks::<3>().0 {
                    pace.step(LOOKUP, share)?;
                    if keep(number) {
                        soup.triangles.push(triangle.map(|it| copy(&mut copies, it, material)));
                    }
                    number += 1;
                }
            }
            if soup.triangles.len() == first || part.submeshes(Primitive::Lines).next().is_none() {
                continue;
            }
            let index = places.index_or_add(mesh, || places_of(mesh, unit))?;
            let places = &places.items[index as usize];
            mark_corners(part, places, &copies, &mut corners)?;
            for (submesh, material) in part.submeshes(Primitive::Lines) {
                for line in mesh.indices_of(submesh).as_chunks::<2>().0 {
                    if line
                        .iter()
                        .any(|&end| corners[places[end as usize] as usize] != Corner::Gone)
                    {
                        let line = line.map(|end| copy(&mut copies, end, material));
                        memory::push(&mut soup.lines, line)?;
                    }
                }
            }
        }
        Ok(soup)
    }
}

/// For each vertex, a number that it shares with those at the same place.
fn places_of(mesh: &OwnedMesh, unit: f32) -> Result<Vec<u32>> {
    let count = mesh.outline().vertex_count;
    let (mut welder, mut places) = (Welder::with_room(count)?, Vec::new());
    let place = |vertex| welder.add(mesh.vector(Attribute::Position, vertex) / unit);
    memory::refill(&mut places, (0..count).map(place))?;
    Ok(places)
}

/// What became of the triangles that meet at a place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Corner {
    NeverAny,
    Gone,
    SomeStay,
}

fn mark_corners(
    part: &Placed,
    places: &[u32],
    copies: &[u32],
    corners: &mut Vec<Corner>,
) -> Result<()> {
    memory::reset(corners, places.len(), Corner::NeverAny)?;
    for (submesh, _) in part.submeshes(Primitive::Triangles) {
        for &vertex in part.mesh.indices_of(submesh) {
            let fate =
                if copies[vertex as usize] == NONE { Corner::Gone } else { Corner::SomeStay };
            let corner = &mut corners[places[vertex as usize] as usize];
            *corner = fate.max(*corner);
        }
    }
    Ok(())
}
