//! Flattening by a look from one side.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3};

use super::MOST;
use crate::edit::unwrap::surface::{Surface, corners};

/// The cosine of the steepest face that is projected, 50 degrees. Its texels are 1.56 times as
/// long as they are wide.
pub const STEEPEST: f32 = 0.6428;

/// Projects `piece`, if all its faces are within the cosine `steepest` of their mean.
pub fn plane(surface: &mut Surface, piece: Range<usize>, steepest: f32) -> bool {
    let triangles = &surface.order[piece.clone()];
    let axis = mean_normal(surface, triangles);
    let is_plane = triangles.iter().all(|&it| surface.normals[it as usize].dot(axis) >= steepest);
    if is_plane {
        along(surface, piece, axis);
    }
    is_plane
}

/// Projects the faces of `piece` that are not too steep, if that is most of them.
pub fn most(surface: &mut Surface, piece: Range<usize>, is_laid: &mut [bool]) {
    let triangles = &surface.order[piece.clone()];
    let axis = mean_normal(surface, triangles);
    let (mut suited, mut all, mut end) = (0.0, 0.0, piece.start);
    for at in piece.clone() {
        let triangle = surface.order[at] as usize;
        all += surface.areas[triangle];
        if surface.normals[triangle].dot(axis) >= STEEPEST {
            suited += surface.areas[triangle];
            surface.order.swap(end, at);
            end += 1;
        }
    }
    if suited >= MOST * all {
        surface.order[piece.start..end].iter().for_each(|&it| is_laid[it as usize] = true);
        along(surface, piece.start..end, axis);
    }
}

/// Zero if the faces cancel each other.
pub fn mean_normal(surface: &Surface, triangles: &[u32]) -> Vec3 {
    let weighted = |&it: &u32| surface.normals[it as usize].as_dvec3() * surface.areas[it as usize];
    triangles.iter().map(weighted).sum::<DVec3>().normalize_or_zero().as_vec3()
}

/// Projects a `range` of the order, which faces `axis`, and enlarges it to its true area.
pub fn along(surface: &mut Surface, range: Range<usize>, axis: Vec3) {
    let (mut area, mut seen) = (0.0, 0.0);
    for &triangle in &surface.order[range.clone()] {
        let triangle = triangle as usize;
        area += surface.areas[triangle];
        seen += surface.areas[triangle] * f64::from(surface.normals[triangle].dot(axis));
    }
    let (u, v) = axis.as_dvec3().normalize().any_orthonormal_pair();
    let [u, v] = [u, v].map(|direction| direction * (area / seen).sqrt());
    let origin = surface.position(surface.order[range.start] as usize * 3);
    for at in range {
        for corner in corners(surface.order[at]) {
            let offset = surface.position(corner) - origin;
            surface.points[corner] = DVec2::new(offset.dot(u), offset.dot(v));
        }
    }
}
