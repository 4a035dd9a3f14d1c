//! The vertices of a mesh that share a position: which way they move, and which are shaded as one.

use glam::{DVec3, Vec3};

use super::triangles;
use crate::job::Job;
use crate::mesh::{OwnedMesh, Plan};
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Result, memory};

/// The cosine of one degree. Normals that are this near are the same.
pub(super) const SAME: f32 = 0.99985;

/// The cosine of just over 45 degrees. In a mesh with no normals, a sharper edge is a hard one.
const CREASE: f32 = 0.7;

/// How many different normals at one position a vertex is compared with. It bounds the time.
const MAX_SIDES: usize = 16;

#[derive(Default)]
pub(super) struct Joints {
    /// For each vertex, its unit normal: the mesh's own, or else that of its triangles.
    pub normals: Vec<Vec3>,
    /// For each vertex, the unit vector along which all at its position move.
    pub directions: Vec<Vec3>,
    /// For each vertex, the first that has its position and its normal.
    pub leaders: Vec<u32>,
    /// For each vertex, the angles of its corners, and their triangles' normals times those, added up.
    corners: Vec<(f32, Vec3)>,
    /// The bits of each position, and its vertex.
    order: Vec<([u32; 3], u32)>,
}

impl Joints {
    pub fn find(&mut self, mesh: &OwnedMesh, job: &Job) -> Result<()> {
        let count = mesh.outline().vertex_count;
        let has_normals = mesh.outline().attributes.has(Attribute::Normal);
        memory::resize(&mut self.normals, count, Vec3::ZERO)?;
        memory::resize(&mut self.directions, count, Vec3::ZERO)?;
        memory::resize(&mut self.leaders, count, 0)?;
        memory::resize(&mut self.order, count, ([0; 3], 0))?;
        self.add_up_corners(mesh, job)?;
        for vertex in 0..count {
            let given = has_normals.then(|| mesh.vector(Attribute::Normal, vertex)).and_then(unit);
            self.normals[vertex] =
                given.or_else(|| unit(self.corners[vertex].1)).unwrap_or(Vec3::Y);
            let position = mesh.vector(Attribute::Position, vertex);
            self.order[vertex] = (position.to_array().map(f32::to_bits), vertex as u32);
        }
        let mut order = std::mem::take(&mut self.order);
        order.sort_unstable();
        for joint in order.chunk_by(|a, b| a.0 == b.0) {
            let vertices = joint.iter().map(|&(_, vertex)| vertex as usize);
            self.choose_leaders(vertices.clone(), if has_normals { SAME } else { CREASE });
            if !has_normals {
                self.smooth(vertices.clone());
            }
            let direction = self.direction(vertices.clone(), self.normals[joint[0].1 as usize]);
            vertices.for_each(|vertex| self.directions[vertex] = direction);
        }
        self.order = order;
        Ok(())
    }

    /// Angles, unlike areas or counts, do not depend on how a face was cut into triangles.
    fn add_up_corners(&mut self, mesh: &OwnedMesh, job: &Job) -> Result<()> {
        memory::reset(&mut self.corners, mesh.outline().vertex_count, (0.0, Vec3::ZERO))?;
        let mut pace = Pace::new(job);
        for corners in triangles(mesh.outline(), &mesh.indices) {
            pace.tick(LOOKUP)?;
            let [a, b, c] =
                corners.map(|vertex| mesh.vector(Attribute::Position, vertex).as_dvec3());
            let area = (b - a).cross(c - a);
            let Some(normal) = area.try_normalize() else { continue };
            let cosines = [(b - a).dot(c - a), (c - b).dot(a - b), (a - c).dot(b - c)];
            for (vertex, cosine) in corners.into_iter().zip(cosines) {
                let angle = libm::atan2f(1.0, (cosine / area.length()) as f32);
                self.corners[vertex].0 += angle;
                self.corners[vertex].1 += normal.as_vec3() * angle;
            }
        }
        Ok(())
    }

    fn choose_leaders(&mut self, joint: impl Iterator<Item = usize>, least_cosine: f32) {
        let (mut sides, mut count) = ([0; MAX_SIDES], 0);
        for vertex in joint {
            let is_near =
                |&&side: &&usize| self.normals[side].dot(self.normals[vertex]) > least_cosine;
            let leader = sides[..count].iter().find(is_near).copied();
            if leader.is_none() && count < MAX_SIDES {
                sides[count] = vertex;
                count += 1;
            }
            self.leaders[vertex] = leader.unwrap_or(vertex) as u32;
        }
    }

    /// Gives all vertices that have one leader the normal of all their triangles.
    fn smooth(&mut self, joint: impl Iterator<Item = usize> + Clone) {
        for vertex in joint.clone() {
            let (leader, fan) = (self.leaders[vertex] as usize, self.corners[vertex].1);
            if leader != vertex {
                self.corners[leader].1 += fan;
            }
        }
        for vertex in joint {
            self.normals[vertex] =
                unit(self.corners[self.leaders[vertex] as usize].1).unwrap_or(Vec3::Y);
        }
    }

    /// The mean of a joint's normals. Where they are opposed, as on a sheet with two sides, it is
    /// the `first` of them.
    fn direction(&self, joint: impl Iterator<Item = usize>, first: Vec3) -> Vec3 {
        let (mut sum, mut total, mut in_line) = (DVec3::ZERO, 0.0, true);
        for vertex in joint {
            let (normal, angle) = (self.normals[vertex], f64::from(self.corners[vertex].0));
            sum += normal.as_dvec3() * angle;
            total += angle;
            in_line &= normal.dot(first).abs() > SAME;
        }
        if in_line || sum.length() <= total * 1e-3 { first } else { sum.normalize().as_vec3() }
    }
}

fn unit(vector: Vec3) -> Option<Vec3> {
    Some(vector.as_dvec3().try_normalize()?.as_vec3())
}
