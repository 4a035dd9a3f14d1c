//! Gives each fan its normal.
//!
//! A fan at a corner of its facets is an *anchor*: it takes their normals, weighted by angle. A fan
//! inside a facet, or along its side, is there for a print or a T-junction. It takes what the
//! facet would show at that spot if it were whole, interpolated from the anchors.

use std::f32::consts::PI;

use fearless_simd::{Level, Simd, dispatch};
use glam::{Mat3, Vec3};

use super::angles::angles;
use super::links::Links;
use super::{Surface, Vertex};
use crate::lists::{Lists, NONE};
use crate::{Result, memory};

/// A facet smaller than the largest at its fan by more than this counts for less, so that a wall
/// stays flat beside a rounded corner.
const LIKE_AREAS: f32 = 4.0;

/// How near to a half or a whole turn a facet's angle is where it has no corner, in radians.
const STRAIGHT: f32 = 0.05;

/// An inner fan is interpolated from at most this many anchors of a facet.
const ANCHORS: usize = 48;

#[derive(Clone, Copy)]
struct Fan {
    /// The first two facets at it, or `NONE`, and the angle that each has there.
    facets: [u32; 2],
    angles: [f32; 2],
    has_more_facets: bool,
    largest_area: f32,
    sum: Vec3,
}

#[derive(Clone, Copy, Default)]
struct Facet {
    area: f32,
    /// Whether it is linked to another.
    is_curved: bool,
    has_inner_fans: bool,
}

struct Shader<'a> {
    surface: &'a Surface,
    /// For each face.
    facet_of: Vec<u32>,
    /// By the face that stands for it.
    facets: Vec<Facet>,
    corners: Vec<u32>,
    fans: Vec<Fan>,
    vertices: Vec<Vertex>,
}

/// For each corner the index of its vertex, and the vertices.
pub fn vertices(surface: &Surface, mut links: Links) -> Result<(Vec<u32>, Vec<Vertex>)> {
    let faces = surface.polygons.len();
    let mut shader = Shader {
        surface,
        facet_of: memory::filled(faces, 0)?,
        facets: memory::filled(faces, Facet::default())?,
        corners: memory::filled(faces * 4, NONE)?,
        fans: Vec::new(),
        vertices: Vec::new(),
    };
    for (face, polygon) in surface.polygons.iter().enumerate() {
        let facet = links.facets.root(face as u32);
        shader.facet_of[face] = facet;
        shader.facets[facet as usize].area += polygon.area;
    }
    shader.list_fans(&mut links)?;
    // Four lanes need no more than every CPU has.
    dispatch!(Level::baseline(), simd => shader.weigh_curved_facets(simd));
    shader.interpolate_inner_fans()?;
    Ok((shader.corners, shader.vertices))
}

impl Shader<'_> {
    /// Makes a vertex for each fan, with the normal of its first facet.
    fn list_fans(&mut self, links: &mut Links) -> Result<()> {
        memory::reserve(&mut self.fans, self.corners.len())?;
        memory::reserve(&mut self.vertices, self.corners.len())?;
        for (face, polygon) in self.surface.polygons.iter().enumerate() {
            let facet = self.facet_of[face];
            let area = self.facets[facet as usize].area;
            for (id, &point) in (face * 4..).zip(&polygon.points[..polygon.count]) {
                let first = links.fans.root(id as u32) as usize;
                if first == id {
                    self.corners[id] = self.fans.len() as u32;
                    self.fans.push(Fan::new(facet, area));
                    let normal = self.surface.polygons[facet as usize].normal;
                    self.vertices
                        .push(Vertex { position: self.surface.points[point as usize], normal });
                    continue;
                }
                self.corners[id] = self.corners[first];
                let fan = &mut self.fans[self.corners[id] as usize];
                if !fan.facets.contains(&facet) {
                    fan.has_more_facets = fan.facets[1] != NONE;
                    fan.facets[1] = if fan.has_more_facets { fan.facets[1] } else { facet };
                    fan.largest_area = fan.largest_area.max(area);
                    self.facets[facet as usize].is_curved = true;
                    self.facets[fan.facets[0] as usize].is_curved = true;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn weigh_curved_facets(&mut self, simd: impl Simd) {
        for (face, polygon) in self.surface.polygons.iter().enumerate() {
            let id = self.facet_of[face];
            let facet = self.facets[id as usize];
            if !facet.is_curved {
                continue;
            }
            let normal = self.surface.polygons[id as usize].normal;
            let angles = angles(simd, polygon, &self.surface.points);
            for (&fan, angle) in self.corners[face * 4..][..polygon.count].iter().zip(angles) {
                let fan = &mut self.fans[fan as usize];
                fan.angles[usize::from(fan.facets[0] != id)] += angle;
                fan.sum += normal * (angle * (facet.area * LIKE_AREAS / fan.largest_area).min(1.0));
            }
        }
        for (vertex, fan) in self.vertices.iter_mut().zip(&self.fans) {
            if fan.facets[1] != NONE && fan.sum.length_squared() > 1e-8 {
                vertex.normal = fan.sum.normalize();
            }
        }
    }

    fn interpolate_inner_fans(&mut self) -> Result<()> {
        let mut inner = Vec::new();
        for (index, fan) in self.fans.iter().enumerate().filter(|(_, fan)| fan.is_inner()) {
            memory::push(&mut inner, index)?;
            fan.own_facets().for_each(|facet| self.facets[facet].has_inner_fans = true);
        }
        if inner.is_empty() {
            return Ok(());
        }
        let mut pairs = Vec::new();
        for (corners, &facet) in self.corners.chunks(4).zip(&self.facet_of) {
            if self.facets[facet as usize].has_inner_fans {
                for &fan in corners
                    .iter()
                    .filter(|&&fan| fan != NONE && !self.fans[fan as usize].is_inner())
                {
                    memory::push(&mut pairs, (facet, fan))?;
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let anchors = Lists::new(self.facets.len(), &pairs)?;

        for index in inner {
            let at = self.vertices[index].position;
            let from_facet = |facet: usize| {
                let anchors = anchors.of(facet);
                let spread = anchors.iter().step_by(anchors.len().div_ceil(ANCHORS).max(1));
                let plane = self.surface.polygons[facet].normal;
                interpolate(at, plane, spread.map(|&fan| self.vertices[fan as usize]))
            };
            let sum: Vec3 = self.fans[index].own_facets().filter_map(from_facet).sum();
            if sum.length_squared() > 0.25 {
                self.vertices[index].normal = sum.normalize();
            }
        }
        Ok(())
    }
}

impl Fan {
    fn new(facet: u32, largest_area: f32) -> Self {
        Self {
            facets: [facet, NONE],
            angles: [0.0; 2],
            has_more_facets: false,
            largest_area,
            sum: Vec3::ZERO,
        }
    }

    fn own_facets(&self) -> impl Iterator<Item = usize> + use<> {
        self.facets.into_iter().filter(|&facet| facet != NONE).map(|facet| facet as usize)
    }

    /// Only fans of curved facets have angles, so no other is inner.
    fn is_inner(&self) -> bool {
        let is_straight = |angle: f32| (angle - PI).abs() < STRAIGHT || angle > 2.0 * PI - STRAIGHT;
        is_straight(self.angles[0])
            && !self.has_more_facets
            && (self.facets[1] == NONE || is_straight(self.angles[1]))
    }
}

/// Moving least squares (Lancaster and Salkauskas, 1981): the value `at` a point of the linear
/// field that fits the anchors best, the near ones most. A field that is linear comes out exactly.
fn interpolate(
    at: Vec3,
    plane: Vec3,
    anchors: impl Iterator<Item = Vertex> + Clone,
) -> Option<Vec3> {
    let weighted = anchors.map(|anchor| {
        let offset = anchor.position - at;
        (1.0 / (offset.length_squared() + 1e-4), offset, anchor.normal)
    });
    let (total, center, mean) =
        weighted.clone().fold((0.0, Vec3::ZERO, Vec3::ZERO), |sums, (weight, offset, normal)| {
            (sums.0 + weight, sums.1 + offset * weight, sums.2 + normal * weight)
        });
    let (center, mean) = (center / total, mean / total);
    let outer = |a: Vec3, b: Vec3| Mat3::from_cols(a * b.x, a * b.y, a * b.z);
    let (mut spread, mut change) = (Mat3::ZERO, Mat3::ZERO);
    for (weight, offset, normal) in weighted {
        spread += outer((offset - center) * weight, offset - center);
        change += outer((normal - mean) * weight, offset - center);
    }
    // Nothing is known across the plane, nor across anchors that are all in a row.
    let size = spread.x_axis.x + spread.y_axis.y + spread.z_axis.z + 1e-6;
    spread += outer(plane * size, plane) + Mat3::from_diagonal(Vec3::splat(size * 1e-4));
    let normal = mean - change * (spread.inverse() * center);
    (normal.dot(plane) > 0.5 && normal.length_squared() < 2.0).then_some(normal)
}
