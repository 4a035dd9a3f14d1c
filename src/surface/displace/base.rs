//! All that a displacement needs of its source, kept while the source stays the same.

use glam::{DVec3, Vec3};

use super::curvature::Curvature;
use super::joints::Joints;
use crate::formula::{LANES, Vector};
use crate::job::Job;
use crate::mesh::{OwnedMesh, Plan, Stamp};
use crate::surface::frames::square_to;
use crate::{Attribute, Mesh, Result, memory};

/// For sixteen vertices, the x, y and z of: the position; the direction in which it moves; the
/// tangent; the normal x the tangent; and how the direction changes along each of those two.
pub(super) type Seats = [[Vector; 3]; 6];

#[derive(Default)]
pub(super) struct Base {
    /// The build of the source that the rest was made from.
    stamp: Option<Stamp>,
    pub mesh: OwnedMesh,
    pub topology_key: Option<[usize; 3]>,
    /// For each submesh, whether it uses every vertex of its range.
    pub dense: Vec<bool>,
    pub joints: Joints,
    /// The last vertex repeats, to fill its vector.
    pub seats: Vec<Seats>,
    curvature: Curvature,
    packed: Vec<f32>,
    used: Vec<bool>,
}

impl Base {
    /// Catches up with `source`, if it is not the build that was last seen.
    pub fn follow(&mut self, source: &Mesh, job: &Job) -> Result<()> {
        let stamp = Some(source.stamp());
        if self.stamp == stamp {
            return Ok(());
        }
        self.stamp = None;
        self.mesh.expand(source.any_plan(), job.options.simd, &mut self.packed)?;
        self.topology_key = Some(self.mesh.outline().key_from(&self.mesh.indices));
        // A formula can tell -0 from 0, and would part vertices that differ only in that.
        for axis in self.mesh.get_mut::<3>(Attribute::Position, 0..source.vertex_count()) {
            axis.iter_mut().for_each(|coordinate| *coordinate += 0.0);
        }
        self.find_dense_submeshes()?;
        self.joints.find(&self.mesh, job)?;
        self.curvature.fit(&self.mesh, &self.joints, job)?;
        self.seat_vertices()?;
        self.stamp = stamp;
        Ok(())
    }

    pub fn direction_and_tangent(&self, vertex: usize) -> (DVec3, DVec3) {
        let [_, direction, tangent, ..] = &self.seats[vertex / LANES];
        let lane =
            |[x, y, z]: &[Vector; 3]| Vec3::from([x, y, z].map(|c| c.0[vertex % LANES])).as_dvec3();
        (lane(direction), lane(tangent))
    }

    fn find_dense_submeshes(&mut self) -> Result<()> {
        self.dense.clear();
        for submesh in &self.mesh.outline().submeshes {
            memory::reset(&mut self.used, submesh.vertex_count as usize, false)?;
            for index in self.mesh.indices_of(submesh) {
                self.used[(index - submesh.first_vertex) as usize] = true;
            }
            memory::push(&mut self.dense, !self.used.contains(&false))?;
        }
        Ok(())
    }

    fn seat_vertices(&mut self) -> Result<()> {
        let (mesh, joints) = (&self.mesh, &self.joints);
        let (count, attributes) = (mesh.outline().vertex_count, mesh.outline().attributes);
        memory::resize(&mut self.seats, count.div_ceil(LANES), [[Vector::splat(0.0); 3]; 6])?;
        for place in 0..count.next_multiple_of(LANES) {
            let vertex = place.min(count - 1);
            let given =
                attributes.has(Attribute::Tangent).then(|| mesh.vector(Attribute::Tangent, vertex));
            let normal = joints.normals[vertex];
            let tangent = square_to(normal, given.unwrap_or_default().as_dvec3());
            let bitangent = normal.cross(tangent);
            let [along, across] = self.curvature.turns(joints, vertex, [tangent, bitangent]);
            let position = mesh.vector(Attribute::Position, vertex);
            let values = [position, joints.directions[vertex], tangent, bitangent, along, across];
            for (seat, value) in self.seats[place / LANES].iter_mut().zip(values) {
                (0..3).for_each(|c| seat[c].0[place % LANES] = value[c]);
            }
        }
        Ok(())
    }
}
