//! Flattening by the mesh's own texture coordinates, where some linear map makes them even. They
//! follow a bent pipe or a hillside better than any projection does.

use std::ops::Range;

use glam::{DMat2, DVec2};

use super::MOST;
use crate::edit::unwrap::surface::{Surface, corners, next};
use crate::lists::NONE;
use crate::mesh::Plan;
use crate::pace::Pace;
use crate::{Attribute, Result, memory};

/// Smaller islands would only add seams.
const LEAST_TRIANGLES: usize = 32;

/// The most by which a triangle's area may grow or shrink.
const AREA_RATIO: f64 = 1.55;

/// The most by which a texel may be longer than it is wide.
const ASPECT: f64 = 2.0;

/// An island is scaled at most so many times.
const ROUNDS: usize = 4;

#[derive(Default)]
pub struct Islands {
    is_reached: Vec<bool>,
    island: Vec<u32>,
}

impl Islands {
    /// Lays what it can of each part of `piece` over which UV0 is continuous.
    pub fn lay(
        &mut self,
        surface: &mut Surface,
        piece: Range<usize>,
        is_laid: &mut [bool],
        pace: &mut Pace,
    ) -> Result<()> {
        if piece.len() < LEAST_TRIANGLES || !surface.mesh.outline().attributes.has(Attribute::Uv0) {
            return Ok(());
        }
        memory::resize(&mut self.is_reached, surface.areas.len(), false)?;
        for at in piece {
            self.gather(surface, surface.order[at], pace)?;
            if self.island.len() >= LEAST_TRIANGLES {
                lay_island(surface, &self.island, is_laid, pace)?;
            }
        }
        Ok(())
    }

    /// Finds the island of `seed`, or nothing if that was found before.
    fn gather(&mut self, surface: &Surface, seed: u32, pace: &mut Pace) -> Result<()> {
        self.island.clear();
        let mut reach = |island: &mut Vec<u32>, triangle: u32| {
            let was_reached = std::mem::replace(&mut self.is_reached[triangle as usize], true);
            if was_reached { Ok(()) } else { memory::push(island, triangle) }
        };
        reach(&mut self.island, seed)?;
        let mut done = 0;
        while let Some(&triangle) = self.island.get(done) {
            pace.tick(6)?;
            for edge in corners(triangle) {
                let twin = surface.twins[edge];
                if twin != NONE
                    && uv(surface, edge) == uv(surface, next(twin as usize))
                    && uv(surface, next(edge)) == uv(surface, twin as usize)
                {
                    reach(&mut self.island, twin / 3)?;
                }
            }
            done += 1;
        }
        Ok(())
    }
}

fn lay_island(
    surface: &mut Surface,
    island: &[u32],
    is_laid: &mut [bool],
    pace: &mut Pace,
) -> Result<()> {
    let Some(mut map) = evening_map(surface, island, pace)? else { return Ok(()) };
    let origin = uv(surface, island[0] as usize * 3);
    let (mut suited, mut all) = (0.0, 0.0);
    // What is left out no longer counts towards the scale, which changes what is left out.
    for _ in 0..ROUNDS {
        let mut covered = 0.0;
        (suited, all) = (0.0, 0.0);
        for &triangle in island {
            pace.tick(6)?;
            for corner in corners(triangle) {
                surface.points[corner] = map * (uv(surface, corner) - origin);
            }
            let area = surface.areas[triangle as usize];
            is_laid[triangle as usize] = is_even(surface, triangle);
            if is_laid[triangle as usize] {
                suited += area;
                covered += surface.flat_area(triangle);
            }
            all += area;
        }
        if (suited - covered).abs() <= 0.02 * suited {
            break;
        }
        map *= (suited / covered).sqrt();
    }
    if suited < MOST * all {
        island.iter().for_each(|&triangle| is_laid[triangle as usize] = false);
    }
    Ok(())
}

/// The map that gives the island its true area, and its true proportions on average: the Cholesky
/// factor of its mean metric. There is none if UV0 covers no area, as a palette's does.
fn evening_map(surface: &Surface, island: &[u32], pace: &mut Pace) -> Result<Option<DMat2>> {
    let ([mut uu, mut uv_, mut vv], mut area, mut covered) = ([0.0; 3], 0.0, 0.0);
    for &triangle in island {
        pace.tick(6)?;
        let [a, b, c] = corners(triangle).map(|corner| surface.position(corner));
        let [p, q, r] = corners(triangle).map(|corner| uv(surface, corner));
        let (q, r) = (q - p, r - p);
        // The derivatives, each times the triangle's area in UV0, so that a sliver counts for little.
        let along_u = (b - a) * r.y - (c - a) * q.y;
        let along_v = (c - a) * q.x - (b - a) * r.x;
        uu += along_u.length_squared();
        uv_ += along_u.dot(along_v);
        vv += along_v.length_squared();
        area += surface.areas[triangle as usize];
        covered += q.perp_dot(r) / 2.0;
    }
    let (shear, height) = (uv_ / uu, (vv / uu - (uv_ / uu) * (uv_ / uu)).sqrt());
    let map = DMat2::from_cols(DVec2::X, DVec2::new(shear, height.copysign(covered)))
        * (area / (covered.abs() * height)).sqrt();
    Ok(map.is_finite().then_some(map))
}

/// Whether a triangle lies right side up, and near enough to its true size and shape.
fn is_even(surface: &Surface, triangle: u32) -> bool {
    let [a, b, c] = corners(triangle).map(|corner| surface.position(corner));
    let [p, q, r] = surface.flat(triangle);
    let (b, c, q, r) = (b - a, c - a, q - p, r - p);
    let (area, flat_area) = (2.0 * surface.areas[triangle as usize], q.perp_dot(r));
    // The sum of the squared singular values, times the squared area.
    let energy = q.dot(q) * c.dot(c) - 2.0 * q.dot(r) * b.dot(c) + r.dot(r) * b.dot(b);
    (area / AREA_RATIO..=area * AREA_RATIO).contains(&flat_area)
        && energy <= (ASPECT + 1.0 / ASPECT) * area * flat_area
}

#[inline]
fn uv(surface: &Surface, corner: usize) -> DVec2 {
    let vertex = surface.vertices[corner] as usize;
    surface.mesh.get::<2>(Attribute::Uv0).map(|values| f64::from(values[vertex])).into()
}
