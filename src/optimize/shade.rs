//! Bakes a group's levels. Rays meet its parts as they were, with the faces that have been removed:
//! without those, no wall would have a back.

use glam::Vec3;

use super::soup::{Placed, Soup};
use super::{Level, faces, refine};
use crate::bake::{self, Surface, Surroundings};
use crate::bvh::Hit;
use crate::job::Job;
use crate::scene::Material;
use crate::{Result, memory};

/// How often triangles may be cut. Two rounds halve a face's sides.
const ROUNDS: usize = 12;

/// Fills the shades of each level's soup. The first is refined, if it `is_full`: the full model.
/// `unit` is the length of an LDraw unit.
pub(super) fn bake(
    levels: &mut [Level],
    is_full: bool,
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

    let total: usize = levels.iter().map(|level| level.soup.triangles.len()).sum();
    let (share, mut done) = (|done: usize| done as f32 / total.max(1) as f32, 0);
    for (index, Level { soup, error }) in levels.iter_mut().enumerate() {
        let around = Surroundings { bvh: &bvh, is_opaque: &is_opaque, unit, error: *error };
        let rounds = if is_full && index == 0 { ROUNDS } else { 0 };
        let shares = share(done)..share(done + soup.triangles.len());
        done += soup.triangles.len();
        job.within(shares, |job| bake_soup(soup, &around, rounds, job))?;
    }
    Ok(())
}

fn bake_soup(soup: &mut Soup, around: &Surroundings, rounds: usize, job: &mut Job) -> Result<()> {
    let (mut moments, most) = (Vec::new(), refine::most_triangles(soup));
    let share = |rounds_done: usize| 0.95 * (1.0 - 1.0 / (1.0 + 2.0 * rounds_done as f32));
    for round in 0..=rounds {
        let long = if round < rounds { refine::SHORT } else { f32::INFINITY };
        let is_cut = job.within(share(round)..share(round + 1), |job| {
            bake::measure(&*soup, around, long, &mut moments, job)?;
            let cut = |job: &mut Job| refine::cut(soup, &mut moments, most, around.unit, job);
            if round < rounds { job.within(1.0..1.0, cut) } else { Ok(false) }
        })?;
        if !is_cut {
            break;
        }
    }
    let (vertices, indices) = (moments.len() as u64 / 2, moments.len() as u64 * 3);
    job.afford(vertices, indices, "bake: the faces that hold shadows", "Raise max_vertices")?;
    soup.shades = job.within(0.95..1.0, |job| bake::shades(&*soup, &moments, around.unit, job))?;
    Ok(())
}

impl Surface for Soup {
    fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    fn position(&self, vertex: usize) -> Vec3 {
        self.vertices[vertex].position
    }

    fn normal(&self, vertex: usize) -> Vec3 {
        self.vertices[vertex].normal
    }

    fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }
}
