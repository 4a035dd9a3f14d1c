//! Finds which corners of a part share a vertex, and that vertex's normal.
//!
//! Points are welded, faces are linked across their smooth edges, and each *fan* of linked corners
//! around a point becomes one vertex. Coplanar linked faces form a *facet*, however a print has
//! cut it up, and normals come from the facets: so a print does not show in the shading.

mod angles;
mod links;
mod loose;
mod normals;

use glam::Vec3;

use super::file::{Face, Line};
use crate::welder::{WELD, Welder};
use crate::{Result, memory};

/// Points this near to a line or a plane lie on it.
const ON: f32 = 0.02;

/// A point of the welded faces and a normal there.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
}

pub struct Smoothed {
    /// For corner `c` of face `f`, at `4 * f + c`, the index of its vertex.
    pub corners: Vec<u32>,
    pub vertices: Vec<Vertex>,
    /// Whether every open edge is hard, so that nothing around the faces could change the result.
    pub is_sealed: bool,
}

/// A face, after welding.
struct Polygon {
    points: [u32; 4],
    count: usize,
    normal: Vec3,
    /// 0 for a sliver, whose normal means nothing and which takes no part in smoothing.
    area: f32,
}

/// What the steps share.
struct Surface {
    points: Vec<Vec3>,
    polygons: Vec<Polygon>,
}

/// Smooths flat faces, each with one front, by the `lines` along them.
pub fn smooth(faces: &[Face], lines: &[Line]) -> Result<Smoothed> {
    let mut welder = Welder::with_room(faces.len() * 4)?;
    let mut polygons = Vec::new();
    memory::reserve(&mut polygons, faces.len())?;
    for face in faces {
        let [a, b, c] = [0, 1, 2].map(|corner| welder.add(face.corners[corner]));
        let points = [a, b, c, if face.is_quad { welder.add(face.corners[3]) } else { a }];
        polygons.push(Polygon::new(points, face.is_quad, &welder.points));
    }
    let mut ends = Vec::new();
    memory::reserve(&mut ends, lines.len())?;
    ends.extend(lines.iter().map(|line| line.ends.map(|end| welder.find(end))));

    let surface = Surface { points: welder.points, polygons };
    let links = links::link(&surface, lines, &ends)?;
    let is_sealed = links.is_sealed;
    let (corners, vertices) = normals::vertices(&surface, links)?;
    Ok(Smoothed { corners, vertices, is_sealed })
}

impl Polygon {
    fn new(points: [u32; 4], is_quad: bool, positions: &[Vec3]) -> Self {
        let [a, b, c, d] = points.map(|point| positions[point as usize]);
        let (one, other) = (c - a, d - b);
        let across = one.cross(other);
        let twice_area = across.length();
        let longest = one.length_squared().max(other.length_squared()).max(b.distance_squared(c));
        let is_sound = twice_area * twice_area > longest * (WELD * WELD / 4.0) && twice_area < 1e18;
        Self {
            points,
            count: 3 + usize::from(is_quad),
            normal: if is_sound { across / twice_area } else { sliver_normal(one, other) },
            area: if is_sound { twice_area / 2.0 } else { 0.0 },
        }
    }

    /// The points before and after `corner`, unless it repeats the one before it.
    #[inline]
    fn beside(&self, corner: usize) -> Option<(u32, u32)> {
        let at = |step: usize| {
            let place = corner + step;
            self.points[if place >= self.count { place - self.count } else { place } & 3]
        };
        let (before, here) = (at(self.count - 1), at(0));
        (before != here).then(|| (before, if at(1) == here { at(2) } else { at(1) }))
    }
}

/// What has no area shows nothing, and any normal will do.
#[cold]
fn sliver_normal(one: Vec3, other: Vec3) -> Vec3 {
    one.as_dvec3()
        .cross(other.as_dvec3())
        .try_normalize()
        .map_or(Vec3::NEG_Y, |unit| unit.as_vec3())
}
