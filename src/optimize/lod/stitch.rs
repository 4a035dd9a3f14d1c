//! Joins the faces of a part that only seem to meet: corners that rounding has parted, and corners
//! that lie along another face's edge. Left apart, the two sides would be simplified in two ways, and
//! a gap would open between them.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::edit::{WeldDesc, places, triangles, welded};
use crate::job::Job;
use crate::mesh::{Attributes, OwnedMesh, Plan};
use crate::pace::{LOOKUP, Pace};
use crate::table::Table;
use crate::{Attribute, Primitive, Result, memory};

/// Corners are sorted along this direction, which no row of them is likely to lie across.
const SWEEP: Vec3 = Vec3::new(0.48, 0.6, 0.64);

/// The corners that are looked at for each open edge, in the mean. It bounds the time.
const LOOKS: usize = 1024;

/// A new vertex on the edge between two others.
struct Joint {
    ends: [u32; 2],
    along: f32,
    position: Vec3,
}

/// For the two vertices of an edge, its range of joints.
type Seams = Table<[u32; 2], Range<u32>>;

/// `mesh`, with what is within `reach` joined.
pub fn stitched(mesh: &OwnedMesh, reach: f32, job: &mut Job) -> Result<OwnedMesh> {
    let mesh = welded(mesh, &WeldDesc { distance: reach, ..Default::default() }, job)?;
    let (joints, seams) = find_joints(&mesh, reach, job)?;
    let first = mesh.outline().vertex_count as u32;
    let (mut indices, mut counts, mut pending) = (Vec::new(), Vec::new(), Vec::new());
    let mut pace = Pace::at(job, 1.0);
    for submesh in &mesh.outline().submeshes {
        let before = indices.len();
        if submesh.primitive == Primitive::Lines {
            memory::reserve(&mut indices, submesh.index_count as usize)?;
            indices.extend(mesh.indices_of(submesh));
        }
        for &triangle in triangles(&mesh, submesh).iter() {
            pace.tick(LOOKUP)?;
            pending.push(triangle);
            while let Some(triangle) = pending.pop() {
                let seam = |[a, b, c]: [u32; 3]| Some(([a, b, c], seams.get(&[a, b])?.clone()));
                let Some(([mut a, b, c], seam)) = turns(triangle).into_iter().find_map(seam) else {
                    memory::reserve(&mut indices, 3)?;
                    indices.extend(triangle);
                    continue;
                };
                for next in seam.map(|joint| first + joint).chain([b]) {
                    memory::push(&mut pending, [std::mem::replace(&mut a, next), next, c])?;
                }
            }
        }
        memory::push(&mut counts, (indices.len() - before) as u32)?;
    }

    let mut sources = Vec::new();
    memory::reserve(&mut sources, first as usize + joints.len())?;
    sources.extend((0..first).chain(joints.iter().map(|joint| joint.ends[0])));
    let mut result = mesh.rearranged(Attributes::default(), &sources, indices, &counts)?;
    for (vertex, Joint { ends, along, position }) in (first as usize..).zip(joints) {
        let [a, b] = ends.map(|end| mesh.vector(Attribute::Normal, end as usize));
        result.set(Attribute::Position, vertex, position.to_array());
        result.set(Attribute::Normal, vertex, a.lerp(b, along).normalize_or(a).to_array());
        if mesh.outline().attributes.has(Attribute::Uv0) {
            let [a, b] = ends.map(|end| mesh.get(Attribute::Uv0).map(|it| it[end as usize]));
            result.set(Attribute::Uv0, vertex, Vec2::from(a).lerp(b.into(), along).to_array());
        }
    }
    Ok(result)
}

fn turns([a, b, c]: [u32; 3]) -> [[u32; 3]; 3] {
    [[a, b, c], [b, c, a], [c, a, b]]
}

/// Where the ends of open edges lie along other open edges.
fn find_joints(mesh: &OwnedMesh, reach: f32, job: &Job) -> Result<(Vec<Joint>, Seams)> {
    let places = places(mesh, job)?;
    let position = |vertex: u32| mesh.vector(Attribute::Position, vertex as usize);
    let open = open_edges(mesh, &places, job)?;
    let starts = open.iter().map(|edge| places[edge[0] as usize]);
    let mut corners = memory::collect(starts.map(|place| (position(place).dot(SWEEP), place)))?;
    corners.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    corners.dedup();

    let (mut joints, mut seams, mut looks) = (Vec::new(), Seams::default(), 0);
    let mut pace = Pace::at(job, 1.0);
    for &[a, b, c] in &open {
        let (from, to, first) = (position(a), position(b), joints.len());
        let (start, end) = (from.dot(SWEEP), to.dot(SWEEP));
        let [least, most] = [start.min(end) - reach, start.max(end) + reach]
            .map(|bound| corners.partition_point(|corner| corner.0 < bound));
        for &(_, place) in &corners[least..most] {
            pace.tick(LOOKUP)?;
            looks += 1;
            let (offset, edge) = ((position(place) - from) / reach, (to - from) / reach);
            let along = offset.dot(edge) / edge.length_squared();
            let is_own = [a, b, c].iter().any(|&own| places[own as usize] == place);
            if along > 0.0 && along < 1.0 && offset.distance_squared(edge * along) <= 1.0 && !is_own
            {
                let position = position(place);
                memory::push(&mut joints, Joint { ends: [a, b], along, position })?;
            }
        }
        if joints.len() > first {
            // Positive floats are in the order of their bits.
            memory::sort_by_key(&mut joints[first..], |joint| joint.along.to_bits())?;
            seams.add([a, b], first as u32..joints.len() as u32)?;
        }
        if looks / LOOKS > open.len() || joints.len() / 4 > open.len() {
            break;
        }
    }
    Ok((joints, seams))
}

/// Each edge that no triangle runs back along, with the third corner of its own.
fn open_edges(mesh: &OwnedMesh, places: &[u32], job: &Job) -> Result<Vec<[u32; 3]>> {
    let all = mesh.outline().submeshes.iter().flat_map(|submesh| triangles(mesh, submesh));
    let edges = || all.clone().flat_map(|&triangle| turns(triangle));
    let (mut known, mut open) = (Table::<[u32; 2], ()>::default(), Vec::new());
    let mut pace = Pace::at(job, 1.0);
    for [a, b, _] in edges() {
        pace.tick(LOOKUP)?;
        known.index_or_add([a, b].map(|end| places[end as usize]), || Ok(()))?;
    }
    for edge @ [a, b, _] in edges() {
        pace.tick(LOOKUP)?;
        if known.get(&[b, a].map(|end| places[end as usize])).is_none() {
            memory::push(&mut open, edge)?;
        }
    }
    Ok(open)
}
