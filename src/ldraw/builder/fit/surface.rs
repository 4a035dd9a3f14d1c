//! A part's faces, and what rays can feel of them. Parts are not watertight and have faces within
//! their plastic, so no single ray is trusted to tell inside from outside.

use std::ops::Range;

use glam::Vec3;

use crate::bvh::{Bvh, Caster, Faces, Instance};
use crate::job::Job;
use crate::ldraw::file::Face;
use crate::mesh::{Affine, Attributes, OwnedMesh};
use crate::{Attribute, Bounds, Primitive, Ray, Result, memory};

/// Along the axes and the diagonals, and a little askew, so that none runs along a seam.
const ALL_ROUND: [[f32; 3]; 14] = [
    [0.5630, 0.5910, 0.5777],
    [-0.5910, -0.5630, 0.5777],
    [0.5777, -0.5910, -0.5630],
    [-0.5630, 0.5777, -0.5910],
    [-0.5910, -0.5777, -0.5630],
    [0.5777, 0.5630, -0.5910],
    [-0.5777, 0.5910, 0.5630],
    [0.5910, -0.5777, 0.5630],
    [0.9993, 0.0310, 0.0190],
    [-0.9993, 0.0190, -0.0310],
    [0.0190, 0.9993, 0.0310],
    [-0.0310, -0.9993, 0.0190],
    [0.0310, -0.0190, 0.9993],
    [-0.0190, -0.0310, -0.9993],
];

/// A point from which more rays than this escape is outside.
const MAX_ESCAPES: u32 = 2;

/// A point from which this many rays meet backs is inside.
const MIN_BACKS: u32 = 6;

pub struct Surface {
    bvh: Bvh,
    /// For each triangle: its normal, and whether that is known to point out.
    fronts: Vec<(Vec3, bool)>,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
    Unknown,
}

/// Where a ray meets a face.
#[derive(Clone, Copy)]
pub struct Touch {
    pub distance: f32,
    pub side: Side,
    pub normal: Vec3,
}

/// Casts rays at one surface, in its own frame.
pub struct Feeler<'a> {
    caster: Caster<'a>,
    fronts: &'a [(Vec3, bool)],
}

/// The corners that a face has, in their order.
pub fn corners(face: &Face) -> &[Vec3] {
    &face.corners[..3 + usize::from(face.is_quad)]
}

/// Each edge's start and end.
pub fn edges(face: &Face) -> impl Iterator<Item = [Vec3; 2]> {
    let corners = corners(face);
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

/// Toward a face's front. Zero if it has no area.
pub fn normal(face: &Face) -> Vec3 {
    let [a, b, c, d] = face.corners;
    (c - a).cross(d - b).normalize_or_zero()
}

impl Surface {
    pub fn of(faces: &[Face], job: &Job) -> Result<Self> {
        let triangles = faces.iter().map(Face::triangles).sum::<u64>() as usize;
        let attributes = Attributes::of(&[Attribute::Position]);
        let mut mesh = OwnedMesh::with_room(attributes, faces.len() * 4, triangles * 3)?;
        let mut fronts = Vec::new();
        memory::reserve(&mut fronts, triangles)?;
        mesh.add_vertices(faces.len() * 4)?;
        for (first, face) in (0..).step_by(4).zip(faces) {
            for (vertex, corner) in (first as usize..).zip(face.corners) {
                mesh.set(Attribute::Position, vertex, corner.to_array());
            }
            for half in 0..face.triangles() as u32 {
                mesh.indices.extend([first, first + half + 1, first + half + 2]);
                fronts.push((normal(face), face.has_front));
            }
        }
        mesh.end_submesh(Primitive::Triangles)?;
        let bvh = Bvh::build(&[Instance { mesh: &mesh, to_world: Affine::IDENTITY }], job)?;
        let bounds = Bounds::around(faces.iter().flat_map(|face| face.corners));
        Ok(Self { bvh, fronts, bounds })
    }

    pub fn feeler(&self) -> Feeler<'_> {
        Feeler { caster: self.bvh.caster(), fronts: &self.fronts }
    }
}

impl Feeler<'_> {
    /// The first face within `range`, which counts in lengths of `direction`.
    pub fn touch(&mut self, origin: Vec3, direction: Vec3, range: Range<f32>) -> Option<Touch> {
        let hit = self.caster.first(Ray { origin, direction }, range, Faces::Both)?;
        let (normal, is_known) = self.fronts[hit.triangle as usize];
        let side = match (is_known, hit.is_front) {
            (false, _) => Side::Unknown,
            (true, true) => Side::Front,
            (true, false) => Side::Back,
        };
        Some(Touch { distance: hit.distance, side, normal })
    }

    pub fn is_clear(&mut self, origin: Vec3, direction: Vec3, range: Range<f32>) -> bool {
        self.touch(origin, direction, range).is_none()
    }

    /// How far `point` lies within the plastic, or up to a quarter more. 0 if it is outside.
    pub fn depth(&mut self, point: Vec3) -> f32 {
        let (mut depth, mut escapes, mut backs, mut unknown) = (f32::INFINITY, 0, 0, 0);
        for direction in ALL_ROUND {
            match self.touch(point, direction.into(), 0.0..f32::INFINITY) {
                None if escapes == MAX_ESCAPES => return 0.0,
                None => escapes += 1,
                Some(Touch { distance, side, .. }) => {
                    depth = depth.min(distance);
                    backs += u32::from(side == Side::Back);
                    unknown += u32::from(side == Side::Unknown);
                }
            }
        }
        let is_inside = backs >= MIN_BACKS || (backs + unknown >= MIN_BACKS && self.is_odd(point));
        if is_inside { depth } else { 0.0 }
    }

    /// Whether most rays from `point` cross an odd number of faces.
    fn is_odd(&mut self, origin: Vec3) -> bool {
        let odd = ALL_ROUND.into_iter().filter(|&direction| {
            // A face with no known front is there twice.
            let mut halves = 0u64;
            let ray = Ray { origin, direction: direction.into() };
            self.caster.cast(ray, 0.0..f32::INFINITY, Faces::Both, &mut |hit| {
                halves += 1 + u64::from(self.fronts[hit.triangle as usize].1);
                f32::INFINITY
            });
            halves / 2 % 2 == 1
        });
        odd.count() > ALL_ROUND.len() / 2
    }
}
