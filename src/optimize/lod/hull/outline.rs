//! Finds the vertices of a hull that are most often seen against the sky. An error there changes the
//! silhouette, where one in a niche only changes a shade.

use std::cmp::Reverse;

use glam::Vec3;

use crate::bvh::{Bvh, Caster, Faces};
use crate::edit::places;
use crate::job::Job;
use crate::mesh::OwnedMesh;
use crate::optimize::dice::Dice;
use crate::optimize::faces::Face;
use crate::pace::{LOOKUP, Pace, RAY};
use crate::{Attribute, Ray, Result, memory};

/// The random lines that are tried past each vertex.
const LINES: usize = 16;

/// The most that one rises for each step along the surface. Steeper ones meet the vertex's own faces.
const SLOPE: f32 = 0.3;

/// At most `count` vertices of `hull`: those that the most lines pass, at `clearance` from them,
/// without meeting any of `parts`.
pub fn on_outline(
    hull: &OwnedMesh,
    parts: &Bvh,
    clearance: f32,
    count: usize,
    job: &Job,
) -> Result<Vec<u32>> {
    let places = places(hull, job)?;
    let position = |vertex: u32| hull.vector(Attribute::Position, vertex as usize);
    let mut normals = memory::filled(places.len(), Vec3::ZERO)?;
    let mut pace = Pace::new(job);
    for triangle in hull.indices.as_chunks::<3>().0 {
        pace.tick(LOOKUP)?;
        let normal = Face { corners: triangle.map(position), material: 0 }.normal();
        triangle.iter().for_each(|&it| normals[places[it as usize] as usize] += normal);
    }
    let (mut dice, mut caster, mut scores) = (Dice::new(0), parts.caster(), Vec::new());
    pace.until(1.0);
    for vertex in 0..places.len() as u32 {
        pace.step(8 * RAY, vertex as f32 / places.len() as f32)?;
        let Some(normal) = normals[vertex as usize].try_normalize() else { continue };
        let (origin, mut score) = (position(vertex) + normal * clearance, 0);
        for _ in 0..LINES {
            let direction = dice.across(normal).normalize_or_zero() + normal * dice.share() * SLOPE;
            score += usize::from(is_clear(Ray { origin, direction }, &mut caster));
        }
        if score > 0 {
            memory::push(&mut scores, (Reverse(score), dice.share().to_bits(), vertex))?;
        }
    }
    scores.sort_unstable();
    memory::collect(scores.iter().take(count).map(|&(.., vertex)| vertex))
}

fn is_clear(line: Ray, parts: &mut Caster) -> bool {
    let mut is_clear = true;
    parts.cast(line, f32::NEG_INFINITY..f32::INFINITY, Faces::Both, &mut |_| {
        is_clear = false;
        f32::NEG_INFINITY
    });
    is_clear
}
