//! Decides which edges are smooth. An edge line makes one hard, a conditional line makes it smooth,
//! and elsewhere the angle decides.
//!
//! The work is done point by point, on the directions in which edges and lines leave it. So two
//! faces meet at a T-junction just as they do along edges of equal length.

use glam::Vec3;

use super::loose::LooseLines;
use super::{ON, Surface};
use crate::ldraw::file::Line;
use crate::lists::{Lists, NONE};
use crate::sets::Sets;
use crate::{Result, memory};

/// With no line along it, an edge is smooth if the cosine between its faces is above this (40
/// degrees): a 16-sided cylinder is round, and a 45-degree slope is not.
const GENTLE: f32 = 0.766;

/// Faces that fold further back than this (135 degrees) are two sides of a sheet, and never linked.
const FOLDED: f32 = -0.707;

/// Faces whose cosine is above this (1.5 degrees) are coplanar.
const COPLANAR: f32 = 0.999_66;

/// A corner is compared with at most this many corners and lines of its point.
const CROWD: usize = 256;

pub struct Links {
    /// Of corners, numbered `4 * face + corner`.
    pub fans: Sets,
    /// Of faces. The largest stands for each.
    pub facets: Sets,
    pub is_sealed: bool,
}

/// A face's corner, as seen from its point.
#[derive(Clone, Copy, Default)]
struct Corner {
    id: u32,
    before: u32,
    after: u32,
}

/// A line, as seen from one of its ends.
#[derive(Clone, Copy, Default)]
struct Spoke {
    far: u32,
    line: u32,
}

/// Links the faces of `surface`. `ends` are the points of each of `lines`, or `NONE`.
pub fn link(surface: &Surface, lines: &[Line], ends: &[[u32; 2]]) -> Result<Links> {
    let mut links = Links {
        fans: Sets::new(surface.polygons.len() * 4)?,
        facets: Sets::new(surface.polygons.len())?,
        is_sealed: true,
    };
    let corners = corners_by_point(surface, &mut links.fans)?;
    let spokes = spokes_by_point(surface, ends)?;
    let mut is_loose = memory::filled(lines.len(), true)?;
    let mut undecided = Vec::new();

    for (point, &here) in surface.points.iter().enumerate() {
        let spokes = spokes.of(point);
        let spokes = &spokes[..spokes.len().min(CROWD)];
        for around in corners.of(point).chunks(CROWD) {
            for corner in around {
                let mut is_hard = None;
                for spoke in spokes.iter().filter(|spoke| spoke.far == corner.after) {
                    is_loose[spoke.line as usize] = false;
                    is_hard = is_hard.max(Some(lines[spoke.line as usize].is_hard));
                }
                if is_hard == Some(true) {
                    continue;
                }
                let Some((other, cosine)) = neighbor(surface, here, corner, around) else {
                    links.is_sealed = false;
                    continue;
                };
                if is_hard.is_none() && other.before != corner.after {
                    let along_other = spokes.iter().filter(|spoke| spoke.far == other.before);
                    is_hard = along_other.map(|spoke| lines[spoke.line as usize].is_hard).max();
                }
                match is_hard {
                    Some(true) => {}
                    None if cosine < COPLANAR => {
                        memory::push(&mut undecided, (here, *corner, other, cosine))?;
                    }
                    _ => links.join(surface, corner.id, other.id),
                }
            }
        }
    }

    if !undecided.is_empty() {
        let loose =
            lines.iter().zip(is_loose).filter_map(|(line, is_loose)| is_loose.then_some(line));
        let mut loose = LooseLines::new(loose, undecided.len())?;
        for (here, corner, other, cosine) in undecided {
            let [one, another] =
                [corner.after, other.before].map(|far| surface.points[far as usize]);
            let nearer = if here.distance_squared(one) < here.distance_squared(another) {
                one
            } else {
                another
            };
            if !loose.is_hard(here, nearer).unwrap_or(cosine < GENTLE) {
                links.join(surface, corner.id, other.id);
            }
        }
    }
    Ok(links)
}

fn corners_by_point(surface: &Surface, fans: &mut Sets) -> Result<Lists<Corner>> {
    let mut pairs = Vec::new();
    memory::reserve(&mut pairs, surface.polygons.len() * 4)?;
    for (face, polygon) in (0u32..).zip(&surface.polygons).filter(|(_, polygon)| polygon.area > 0.0)
    {
        for corner in 0..polygon.count {
            let id = face * 4 + corner as u32;
            match polygon.beside(corner) {
                Some((before, after)) => {
                    pairs.push((polygon.points[corner], Corner { id, before, after }))
                }
                None => {
                    fans.join(id, face * 4 + ((corner + polygon.count - 1) % polygon.count) as u32)
                }
            }
        }
    }
    Lists::new(surface.points.len(), &pairs)
}

fn spokes_by_point(surface: &Surface, ends: &[[u32; 2]]) -> Result<Lists<Spoke>> {
    let mut pairs = Vec::new();
    memory::reserve(&mut pairs, ends.len() * 2)?;
    for (line, &[a, b]) in (0..).zip(ends).filter(|(_, ends)| !ends.contains(&NONE)) {
        pairs.extend([(a, Spoke { far: b, line }), (b, Spoke { far: a, line })]);
    }
    Lists::new(surface.points.len(), &pairs)
}

/// The corner across the edge that leaves `corner`, and the cosine between their faces. Of several,
/// it is the one that bends least.
#[inline]
fn neighbor(
    surface: &Surface,
    here: Vec3,
    corner: &Corner,
    around: &[Corner],
) -> Option<(Corner, f32)> {
    let normal = |corner: &Corner| surface.polygons[corner.id as usize / 4].normal;
    let mut best = (None, FOLDED);
    let mut consider = |other: &Corner| {
        let cosine = normal(corner).dot(normal(other));
        if cosine > best.1 && other.id / 4 != corner.id / 4 {
            best = (Some(*other), cosine);
        }
        best.0.is_some()
    };
    let same_edge = around.iter().filter(|other| other.before == corner.after);
    if !same_edge.fold(false, |_, other| consider(other)) {
        let edge = surface.points[corner.after as usize] - here;
        for other in around {
            if overlap(edge, surface.points[other.before as usize] - here) {
                consider(other);
            }
        }
    }
    Some((best.0?, best.1))
}

/// Whether the shorter of two edges from one point lies along the longer.
#[inline]
fn overlap(one: Vec3, other: Vec3) -> bool {
    let (a, b, off) =
        (one.length_squared(), other.length_squared(), one.cross(other).length_squared());
    // The second bound keeps a tiny edge from lying along everything.
    one.dot(other) > 0.0 && off <= ON * ON * a.max(b) && off <= 0.01 * a * b
}

impl Links {
    #[inline]
    fn join(&mut self, surface: &Surface, corner: u32, other: u32) {
        self.fans.join(corner, other);
        let roots = [corner, other].map(|corner| self.facets.root(corner / 4));
        if roots[0] == roots[1] {
            return;
        }
        let [a, b] = roots.map(|root| (root, &surface.polygons[root as usize]));
        let ((small_root, small), (large_root, large)) =
            if a.1.area < b.1.area { (a, b) } else { (b, a) };
        let cosine = small.normal.dot(large.normal);
        // Rounding tilts a small face, so it is judged by its distance from the plane too.
        let lies_on_it = || {
            let origin = surface.points[large.points[0] as usize];
            let height = |point: &u32| (surface.points[*point as usize] - origin).dot(large.normal);
            small.points.iter().all(|point| height(point).abs() < ON)
        };
        if cosine > COPLANAR || (cosine > 0.95 && lies_on_it()) {
            self.facets.merge(small_root, large_root);
        }
    }
}
