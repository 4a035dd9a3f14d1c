//! The placed triangles, as the search asks about them.

use glam::Vec3;

use super::neighbors::neighbors;
use crate::bvh::Bvh;
use crate::job::Job;
use crate::mesh::{Affine, OwnedMesh, Plan};
use crate::optimize::dice::Dice;
use crate::optimize::faces;
use crate::optimize::soup::Placed;
use crate::pace::{LOOKUP, Pace};
use crate::scene::Material;
use crate::table::Table;
use crate::{Attribute, Bounds, Ray, Result, memory};

/// A part that is wider than this on every side, in LDraw units, may have a room in it.
const ROOMY: f32 = 50.0;

/// A placed triangle.
#[derive(Clone, Copy, PartialEq)]
pub struct Face {
    pub part: u32,
    pub triangle: u32,
}

pub struct Model<'a> {
    pub bvh: Bvh,
    /// The length of an LDraw unit.
    pub unit: f32,
    /// Whether an eye may be in any room, and not only outside.
    pub is_entered: bool,
    /// The placed triangles.
    pub count: usize,
    bounds: Bounds,
    parts: Vec<Part<'a>>,
    /// For each distinct mesh.
    neighbors: Vec<Vec<[u32; 3]>>,
    materials: &'a [Material],
}

struct Part<'a> {
    placed: &'a Placed<'a>,
    /// The number of its first triangle, among all.
    first: usize,
    neighbors: usize,
    /// The area of its box and of all those before it.
    area_so_far: f64,
    /// Its box's sides.
    size: Vec3,
    has_glass: bool,
}

impl<'a> Model<'a> {
    pub fn new(
        placed: &'a [Placed<'a>],
        materials: &'a [Material],
        unit: f32,
        is_entered: bool,
        job: &Job,
    ) -> Result<Self> {
        let bvh = faces::bvh(placed, job)?;

        let (mut parts, mut lists) = (Vec::new(), Table::<*const OwnedMesh, _>::default());
        let (mut count, mut area_so_far) = (0, 0.0);
        let mut pace = Pace::new(job);
        for placed in placed {
            pace.tick(8 * LOOKUP)?;
            let list = lists.index_or_add(placed.mesh, || neighbors(placed.mesh, job))? as usize;
            let bounds = placed.mesh.outline().bounds();
            let scale = Vec3::from([0, 1, 2].map(|axis| placed.to_group.linear.col(axis).length()));
            let size = (bounds.max - bounds.min) * scale;
            area_so_far += side_areas(size).iter().sum::<f64>();
            let has_glass = placed.has_glass(materials);
            let part = Part { placed, first: count, neighbors: list, area_so_far, size, has_glass };
            memory::push(&mut parts, part)?;
            count += lists.items[list].len();
        }
        let boxes = placed.iter().map(|it| it.to_group.bounds(it.mesh.outline().bounds()));
        let bounds = boxes.reduce(Bounds::union).unwrap_or_default();
        Ok(Self { bvh, unit, is_entered, count, bounds, parts, neighbors: lists.items, materials })
    }

    /// Its place among all the placed triangles.
    #[inline]
    pub fn number(&self, face: Face) -> usize {
        self.parts[face.part as usize].first + face.triangle as usize
    }

    /// The triangle that has `number`.
    pub fn face(&self, number: usize) -> Face {
        let part = self.parts.partition_point(|part| part.first <= number) - 1;
        Face { part: part as u32, triangle: (number - self.parts[part].first) as u32 }
    }

    pub fn corners(&self, face: Face) -> [Vec3; 3] {
        let Placed { mesh, to_group, .. } = self.parts[face.part as usize].placed;
        let indices = mesh.indices.as_chunks::<3>().0[face.triangle as usize];
        indices.map(|index| to_group.point(mesh.vector(Attribute::Position, index as usize)))
    }

    /// Its corners, and its normal, which is zero if it has no area.
    pub fn shape(&self, face: Face) -> ([Vec3; 3], Vec3) {
        let Placed { mesh, to_group, .. } = self.parts[face.part as usize].placed;
        let indices = mesh.indices.as_chunks::<3>().0[face.triangle as usize];
        let corners = indices.map(|index| mesh.vector(Attribute::Position, index as usize));
        // The edges are taken before the move, which would round a small triangle's away.
        let edge = |to: usize| (to_group.linear * (corners[to] - corners[0])).as_dvec3();
        let normal = edge(1).cross(edge(2)).normalize_or_zero().as_vec3();
        (corners.map(|corner| to_group.point(corner)), normal)
    }

    /// Each with the corner at which the edge starts that it shares.
    pub fn neighbors(&self, face: Face) -> [(Face, usize); 3] {
        let list = &self.neighbors[self.parts[face.part as usize].neighbors];
        list[face.triangle as usize]
            .map(|edge| (Face { triangle: edge / 3, ..face }, edge as usize % 3))
    }

    #[inline]
    pub fn is_opaque(&self, face: Face) -> bool {
        let Part { placed, has_glass, .. } = self.parts[face.part as usize];
        !has_glass || placed.is_opaque(face.triangle, self.materials)
    }

    /// Whether an eye may be within the part's box.
    pub fn is_roomy(&self, part: usize) -> bool {
        self.parts[part].size.min_element() > ROOMY * self.unit
    }

    /// How far rounding may have moved a point of a triangle.
    pub fn rounding(&self, face: Face, point: Vec3) -> f32 {
        let part = &self.parts[face.part as usize];
        let reach = point.abs().max(part.placed.to_group.translation.abs()).max(part.size);
        reach.max_element() * 3.0 * f32::EPSILON
    }

    /// One of all the lines that meet the model's box if `is_even`, or else a part's, from where it
    /// leaves that box.
    pub fn random_line(&self, is_even: bool, dice: &mut Dice) -> Ray {
        let (bounds, size, to_group) = if is_even {
            (self.bounds, self.bounds.max - self.bounds.min, Affine::IDENTITY)
        } else {
            let last = self.parts.len() - 1;
            let at = dice.fine_share() * self.parts[last].area_so_far;
            let part = &self.parts[self.parts[..last].partition_point(|it| it.area_so_far <= at)];
            (part.placed.mesh.outline().bounds(), part.size, part.placed.to_group)
        };
        let [x, y, z] = side_areas(size);
        let at = dice.fine_share() * (x + y + z);
        let axis = usize::from(at >= x) + usize::from(at >= x + y);
        let mut shares = Vec3::new(dice.share(), dice.share(), dice.share());
        shares[axis] = f32::from(shares[axis] < 0.5);
        let outward = to_group.linear.col(axis).normalize_or(Vec3::Y) * (2.0 * shares[axis] - 1.0);
        Ray {
            origin: to_group.point(bounds.min + (bounds.max - bounds.min) * shares),
            direction: dice.away_from(outward),
        }
    }
}

/// The areas of the sides across x, y and z.
fn side_areas(size: Vec3) -> [f64; 3] {
    let size = size.as_dvec3();
    [size.y * size.z, size.z * size.x, size.x * size.y]
}
