//! How the direction of a displacement changes over its source. A mesh does not say, so it is
//! fitted to the edges around each vertex, by least squares.

use glam::{DVec3, Vec3};

use super::joints::{Joints, SAME};
use super::triangles;
use crate::job::Job;
use crate::mesh::{OwnedMesh, Plan};
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Result, memory};

/// Sums over the edges at a vertex. Each runs `a` and `b` along two axes of its tangent plane.
#[derive(Clone, Copy, Default)]
struct Sums {
    aa: f64,
    ab: f64,
    bb: f64,
    /// The change of direction, times `a` and times `b`.
    turns: [DVec3; 2],
}

/// The sums of each leading vertex.
#[derive(Default)]
pub(super) struct Curvature(Vec<Sums>);

fn axes(joints: &Joints, leader: usize) -> (DVec3, DVec3) {
    joints.normals[leader].as_dvec3().any_orthonormal_pair()
}

impl Curvature {
    pub fn fit(&mut self, mesh: &OwnedMesh, joints: &Joints, job: &Job) -> Result<()> {
        memory::reset(&mut self.0, mesh.outline().vertex_count, Sums::default())?;
        let mut pace = Pace::new(job);
        for corners in triangles(mesh.outline(), &mesh.indices) {
            pace.tick(LOOKUP)?;
            let positions =
                corners.map(|vertex| mesh.vector(Attribute::Position, vertex).as_dvec3());
            let directions = corners.map(|vertex| joints.directions[vertex].as_dvec3());
            for (from, ends) in [(0, [1, 2]), (1, [2, 0]), (2, [0, 1])] {
                let leader = joints.leaders[corners[from]] as usize;
                let (sums, (first, second)) = (&mut self.0[leader], axes(joints, leader));
                for to in ends {
                    let (edge, turn) =
                        (positions[to] - positions[from], directions[to] - directions[from]);
                    let (a, b) = (edge.dot(first), edge.dot(second));
                    (sums.aa, sums.ab, sums.bb) =
                        (sums.aa + a * a, sums.ab + a * b, sums.bb + b * b);
                    sums.turns = [sums.turns[0] + turn * a, sums.turns[1] + turn * b];
                }
            }
        }
        Ok(())
    }

    /// How a vertex's direction changes for each metre along `tangents`.
    pub fn turns(&self, joints: &Joints, vertex: usize, tangents: [Vec3; 2]) -> [Vec3; 2] {
        let leader = joints.leaders[vertex] as usize;
        let (Sums { aa, ab, bb, turns }, (first, second)) = (self.0[leader], axes(joints, leader));
        let determinant = aa * bb - ab * ab;
        if determinant <= (aa + bb) * (aa + bb) * 1e-10 {
            return [Vec3::ZERO; 2];
        }
        let along_first = (turns[0] * bb - turns[1] * ab) / determinant;
        let along_second = (turns[1] * aa - turns[0] * ab) / determinant;
        let normal = joints.normals[vertex];
        let is_smooth = normal.dot(joints.directions[vertex]).abs() > SAME;
        tangents.map(Vec3::as_dvec3).map(|tangent| {
            let turn = along_first * tangent.dot(first) + along_second * tangent.dot(second);
            // A normal only turns sideways, so the rest is an error of the fit. At a hard edge it
            // is real: the face tilts, since its corners rise from it by different amounts.
            (if is_smooth { turn.reject_from(normal.as_dvec3()) } else { turn }).as_vec3()
        })
    }
}
