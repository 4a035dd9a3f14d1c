//! Bakes a group's levels. Rays meet its parts as they were, with the faces that have been removed:
//! without those, no wall would have a back.

use super::soup::Placed;
use super::{Level, faces};
use crate::bake::{self, Surface, Surroundings};
use crate::bvh::Hit;
use crate::job::Job;
use crate::scene::Material;
use crate::{Result, memory};

/// Fills the shades of each level's soup. `unit` is the length of an LDraw unit.
pub(super) fn bake(
    levels: &mut [Level],
    placed: &[Placed],
    materials: &[Material],
    unit: f32,
    job: &mut Job,
) -> Result<()> {
    let (bvh, mut has_glass) = (faces::bvh(placed, job)?, Vec::new());
    memory::refill(&mut has_glass, placed.iter().map(|part| part.has_glass(materials)))?;
    let is_opaque = |Hit { instance, triangle, .. }| {
        !has_glass[instance as usize] || placed[instance as usize].is_opaque(triangle, materials)
    };
    let around = Surroundings { bvh: &bvh, is_opaque: &is_opaque, unit };

    let total: usize = levels.iter().map(|level| level.soup.triangles.len()).sum();
    let (share, mut done) = (|done: usize| done as f32 / total.max(1) as f32, 0);
    for Level { soup, error } in levels {
        let surface = Surface {
            vertex_count: soup.vertices.len(),
            vertex: &|index| (soup.vertices[index].position, soup.vertices[index].normal),
            triangles: &soup.triangles,
            error: *error,
        };
        let shares = share(done)..share(done + soup.triangles.len());
        done += soup.triangles.len();
        soup.shades = job.within(shares, |job| bake::shades(&surface, &around, job))?;
    }
    Ok(())
}
