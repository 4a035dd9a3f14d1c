//! Moves a simplified hull back onto the parts. Simplifying keeps corners and cuts across what lay
//! between them, so whatever is round or thin has shrunk.

use glam::Vec3;

use super::planes::Planes;
use crate::bvh::{Bvh, Caster, Faces};
use crate::edit::places;
use crate::job::Job;
use crate::mesh::OwnedMesh;
use crate::optimize::faces::Face;
use crate::pace::{LOOKUP, Pace, RAY};
use crate::{Attribute, Bounds, Ray, Result, memory};

/// No vertex moves further than this share of the tolerance.
const MAX_STEP: f32 = 0.5;

/// Less than this share of it is no reason to move, so that a wall stays exactly flat.
const MIN_RISE: f32 = 0.01;

/// Moves each vertex of `hull` to where its faces lie best on `parts`, which are within `tolerance`.
/// None ends up outside `bounds`, so a model stays on the ground.
pub fn fit(
    hull: &mut OwnedMesh,
    parts: &Bvh,
    bounds: Bounds,
    tolerance: f32,
    job: &Job,
) -> Result<()> {
    let (places, mut caster) = (places(hull, job)?, parts.caster());
    let mut wishes = memory::filled(places.len(), Planes::NONE)?;
    let mut pace = Pace::at(job, 1.0);
    for triangle in hull.indices.as_chunks::<3>().0 {
        pace.tick(3 * RAY)?;
        let corners = triangle.map(|vertex| hull.vector(Attribute::Position, vertex as usize));
        let face = Face { corners, material: 0 };
        let (normal, middle) = (face.normal(), corners.iter().sum::<Vec3>() / 3.0);
        let weight = (face.area() / f64::from(tolerance) / f64::from(tolerance)) as f32;
        for (corner, &vertex) in corners.into_iter().zip(triangle) {
            let rise = rise(corner.midpoint(middle), normal * tolerance, &mut caster);
            wishes[places[vertex as usize] as usize].add(normal, rise, weight);
        }
    }
    for (vertex, &place) in places.iter().enumerate() {
        pace.tick(LOOKUP)?;
        let step = wishes[place as usize].nearest(Vec3::ZERO, 0.2).clamp_length_max(MAX_STEP);
        let moved = hull.vector(Attribute::Position, vertex) + step * tolerance;
        hull.set(Attribute::Position, vertex, moved.clamp(bounds.min, bounds.max).to_array());
    }
    Ok(())
}

/// How many times `out` the nearest face that looks that way lies from `point`: from -1 to 1, or 0
/// if there is none.
fn rise(point: Vec3, out: Vec3, parts: &mut Caster) -> f32 {
    let mut nearest = f32::INFINITY;
    parts.cast(Ray { origin: point, direction: out }, -1.0..1.0, Faces::Backs, &mut |hit| {
        if hit.distance.abs() < nearest.abs() {
            nearest = hit.distance;
        }
        nearest.abs()
    });
    if (MIN_RISE..=1.0).contains(&nearest.abs()) { nearest } else { 0.0 }
}
