//! Turns what is left of a shell back into vertices and indices.

use glam::Vec3;

use super::shell::{Shell, normal_and_area};
use crate::edit::copies::Copies;
use crate::edit::{set_normal, triangles};
use crate::job::Job;
use crate::lists::NONE;
use crate::mesh::{OwnedMesh, Plan};
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Primitive, Result, memory};

/// The cosine within which a vertex's normal is that of its triangle.
const FLAT: f32 = 0.9999;

/// The cosine past which a vertex's normal no longer suits its triangle.
const ASKEW: f32 = 0.05;

/// What a vertex of the result has beside its point.
#[derive(Clone, Copy, PartialEq)]
struct Vertex {
    skin: u32,
    shade: u32,
    /// In place of the shade's normal, unless it is zero.
    normal: Vec3,
}

/// `targets` has, for each point, the one that it moved to. `share` is the progress so far.
pub fn assemble(
    source: &OwnedMesh,
    shell: &Shell,
    targets: &mut [u32],
    job: &Job,
    share: f32,
) -> Result<OwnedMesh> {
    let mut vertices = Copies::new(shell.points.len())?;
    let (mut indices, mut counts, mut faces) = (Vec::new(), Vec::new(), 0..);
    let line_indices = source.indices.len() - 3 * shell.faces.len();
    memory::reserve(&mut indices, 3 * shell.left + line_indices)?;
    let mut pace = Pace::at(job, share);
    for part in &source.outline().submeshes {
        let start = indices.len();
        vertices.start_submesh();
        for (&original, face) in triangles(source, part).iter().zip(&mut faces) {
            pace.tick(LOOKUP)?;
            if shell.corners[face][0] != NONE {
                let corners = corners(source, shell, face, original);
                for (point, vertex) in shell.corners[face].into_iter().zip(corners) {
                    indices.push(vertices.of(point, vertex)?);
                }
            }
        }
        if part.primitive == Primitive::Lines {
            for ends in source.indices_of(part).as_chunks::<2>().0 {
                let points = ends.map(|end| follow(targets, shell.point_of[end as usize]));
                for (&end, point) in ends.iter().zip(points).filter(|_| points[0] != points[1]) {
                    let vertex = Vertex { skin: end, shade: end, normal: Vec3::ZERO };
                    indices.push(vertices.of(point, vertex)?);
                }
            }
        }
        memory::push(&mut counts, (indices.len() - start) as u32)?;
    }
    job.afford(vertices.list.len() as u64, 0, "simplify: the triangles", "Raise max_vertices")?;

    let mut mesh = OwnedMesh::new(source.outline().attributes);
    mesh.add_vertices(vertices.list.len())?;
    for attribute in source.outline().attributes.iter() {
        job.progress(share)?;
        let origins = vertices.list.iter().map(|copy| match attribute {
            Attribute::Position => shell.vertex_of[copy.source as usize],
            Attribute::Normal | Attribute::Tangent => copy.value.shade,
            _ => copy.value.skin,
        });
        mesh.copy(attribute, source, origins);
    }
    for (index, vertex) in vertices.list.iter().map(|copy| copy.value).enumerate() {
        if vertex.normal != Vec3::ZERO {
            set_normal(&mut mesh, index, vertex.normal);
        }
    }
    mesh.set_indices(source, indices, &counts)?;
    Ok(mesh)
}

/// The vertices of a triangle whose source had the vertices `original`. It takes its own normal
/// where it was a flat facet that has tilted, and where a corner's would light it from behind.
#[inline]
fn corners(source: &OwnedMesh, shell: &Shell, face: usize, original: [u32; 3]) -> [Vertex; 3] {
    let (points, face) = (shell.corners[face], &shell.faces[face]);
    let corner =
        |i: usize| Vertex { skin: face.skins[i], shade: face.shades[i], normal: Vec3::ZERO };
    let mut corners = [corner(0), corner(1), corner(2)];
    if source.outline().attributes.has(Attribute::Normal) {
        let normal_of = |vertex: u32| source.vector(Attribute::Normal, vertex as usize);
        let all_were = |cosine| original.iter().all(|&v| normal_of(v).dot(face.normal) > cosine);
        let side = |i: usize| shell.position(points[i]) - shell.position(points[0]);
        let (normal, _) = normal_and_area([side(1), side(2)]);
        let least = if face.is_bent && all_were(FLAT) { FLAT } else { ASKEW };
        for corner in &mut corners {
            if normal_of(corner.shade).dot(normal) <= least && all_were(least) {
                corner.normal = normal;
            }
        }
    }
    corners
}

/// Where a point has ended up.
fn follow(targets: &mut [u32], mut point: u32) -> u32 {
    while let Some(&further) = targets.get(targets[point as usize] as usize) {
        if further != NONE {
            targets[point as usize] = further;
        }
        point = targets[point as usize];
    }
    point
}
