//! Finds a part's studs by their shape, so that those of any library are found, and none is taken
//! whose loss would open a hole: a stud is a small, loose piece that stands on a face of the part.

use glam::Vec3;

use crate::bvh::{Bvh, Caster, Faces, Instance};
use crate::edit::{places, triangles};
use crate::job::Job;
use crate::lists::Lists;
use crate::mesh::{Affine, OwnedMesh, Plan};
use crate::pace::{LOOKUP, Pace};
use crate::sets::Sets;
use crate::{Attribute, Bounds, Ray, Result, memory};

// In LDraw units, each with room for rounding.
const HEIGHT: f32 = 4.2;
const STUD_RADIUS: f32 = 6.2;
/// That of the tubes under a plate. Below a round brick, one is its foot, and stays.
const TUBE_RADIUS: f32 = 8.2;
const SLACK: f32 = 0.1;

/// For each vertex of `mesh`, whether it is a stud's. `unit` is the length of an LDraw unit there.
pub fn find(mesh: &OwnedMesh, unit: f32, job: &Job) -> Result<Vec<bool>> {
    let count = mesh.outline().vertex_count;
    let pieces = pieces(mesh, job)?;
    let position = |vertex: u32| mesh.vector(Attribute::Position, vertex as usize) / unit;
    let (mut corners, mut bumps, mut body) = (Vec::new(), Vec::new(), None::<Bounds>);
    let bvh = Bvh::build(&[Instance { mesh, to_world: Affine::IDENTITY }], job)?;
    let mut caster = bvh.caster();
    let mut pace = Pace::new(job);
    for piece in 0..count {
        pace.tick(LOOKUP)?;
        memory::refill(&mut corners, pieces.of(piece).iter().map(|it| it.map(position)))?;
        let bounds = Bounds::around(corners.as_flattened().iter().copied());
        match radius_of_bump(&corners, &mut caster, unit) {
            Some(radius) => memory::push(&mut bumps, (piece, radius, bounds))?,
            None if corners.is_empty() => {}
            None => body = Some(body.map_or(bounds, |body| body.union(bounds))),
        }
    }
    let mut is_stud = memory::filled(count, false)?;
    let Some(body) = body else { return Ok(is_stud) };
    let body = Bounds { min: body.min - SLACK, max: body.max + SLACK };
    for (piece, radius, bounds) in bumps {
        if radius <= STUD_RADIUS || body.union(bounds) == body {
            pieces.of(piece).as_flattened().iter().for_each(|&it| is_stud[it as usize] = true);
        }
    }
    Ok(is_stud)
}

/// The triangles that hang together, listed at one of their vertices.
fn pieces(mesh: &OwnedMesh, job: &Job) -> Result<Lists<[u32; 3]>> {
    let places = places(mesh, job)?;
    let (mut sets, mut pairs) = (Sets::new(places.len())?, Vec::new());
    memory::reserve(&mut pairs, mesh.outline().triangle_count())?;
    let mut pace = Pace::new(job);
    for &triangle in mesh.outline().submeshes.iter().flat_map(|it| triangles(mesh, it)) {
        pace.tick(LOOKUP)?;
        let [a, b, c] = triangle.map(|vertex| places[vertex as usize]);
        sets.join(a, b);
        sets.join(a, c);
        pairs.push((a, triangle));
    }
    pairs.iter_mut().for_each(|(piece, _)| *piece = sets.root(*piece));
    Lists::new(places.len(), &pairs)
}

/// If `triangles`, in LDraw units, are no larger than a tube and have a face under all of their top,
/// how far they reach from their axis.
fn radius_of_bump(triangles: &[[Vec3; 3]], part: &mut Caster, unit: f32) -> Option<f32> {
    let area = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a);
    // The areas of a closed surface add up to nothing, so these add up to that of the open base.
    let up = triangles.iter().map(area).sum::<Vec3>().try_normalize()?;
    let (u, v) = up.any_orthonormal_pair();
    let local =
        || triangles.as_flattened().iter().map(|at| Vec3::new(at.dot(u), at.dot(v), at.dot(up)));
    let Bounds { min, max } = Bounds::around(local());
    let from_axis = |at: Vec3| (at - min.midpoint(max)).truncate().length();
    let radius = local().map(from_axis).max_by(f32::total_cmp)?;
    if radius > TUBE_RADIUS || !(SLACK..=HEIGHT).contains(&(max.z - min.z)) {
        return None;
    }
    let mut tops = triangles.iter().filter(|it| area(it).normalize_or_zero().dot(up) > 0.5);
    let has_floor = |&[a, b, c]: &[Vec3; 3]| {
        let middle = (a + b + c) / 3.0;
        let foot = middle + up * (min.z - middle.dot(up));
        let ray = Ray { origin: foot * unit, direction: -up * unit };
        part.first(ray, -SLACK..SLACK, Faces::Fronts).is_some()
    };
    tops.all(has_floor).then_some(radius)
}
