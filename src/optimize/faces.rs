//! Walks the triangles of placed meshes in their group's frame, without storing them.

use std::ops::Range;

use glam::Vec3;

use super::soup::Placed;
use crate::bvh::{Bvh, Instance};
use crate::job::Job;
use crate::mesh::Plan;
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Bounds, Primitive, Result, memory};

/// A placed triangle.
pub struct Face {
    /// Clockwise from the front.
    pub corners: [Vec3; 3],
    /// The index of one of the scene's materials.
    pub material: u32,
}

impl Face {
    /// Zero if it has no area.
    pub fn normal(&self) -> Vec3 {
        self.cross().normalize_or_zero().as_vec3()
    }

    pub fn area(&self) -> f64 {
        self.cross().length() / 2.0
    }

    /// Its square is out of an `f32`'s range at the smallest and the largest scales.
    fn cross(&self) -> glam::DVec3 {
        let [a, b, c] = self.corners;
        (b - a).as_dvec3().cross((c - a).as_dvec3())
    }
}

/// Visits each triangle, while progress moves through `shares`.
pub fn each(
    placed: &[Placed],
    job: &Job,
    shares: Range<f32>,
    mut visit: impl FnMut(&Face),
) -> Result<()> {
    let (mut positions, mut pace) = (Vec::new(), Pace::over(job, shares));
    for (index, part @ Placed { mesh, to_group, .. }) in placed.iter().enumerate() {
        let share = index as f32 / placed.len() as f32;
        let position = |vertex| to_group.point(mesh.vector(Attribute::Position, vertex));
        memory::refill(&mut positions, (0..mesh.outline().vertex_count).map(position))?;
        for (submesh, material) in part.submeshes(Primitive::Triangles) {
            for triangle in mesh.indices_of(submesh).as_chunks::<3>().0 {
                pace.step(4 * LOOKUP, share)?;
                visit(&Face { corners: triangle.map(|it| positions[it as usize]), material });
            }
        }
    }
    Ok(())
}

/// What rays are cast at. Its instances are numbered as `placed` is.
pub fn bvh(placed: &[Placed], job: &Job) -> Result<Bvh> {
    let placements = placed.iter().map(|it| Instance { mesh: it.mesh, to_world: it.to_group });
    let instances = memory::collect(placements)?;
    Bvh::build(&instances, job)
}

/// What some triangles come to.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    /// `None` if there are none.
    pub bounds: Option<Bounds>,
    pub area: f64,
}

/// Surveys the triangles whose material `counts`.
pub fn survey(
    placed: &[Placed],
    job: &Job,
    shares: Range<f32>,
    counts: impl Fn(u32) -> bool,
) -> Result<Survey> {
    let mut survey = Survey::default();
    each(placed, job, shares, |face| {
        if counts(face.material) {
            let own = Bounds::around(face.corners);
            survey.bounds = Some(survey.bounds.map_or(own, |bounds| bounds.union(own)));
            survey.area += face.area();
        }
    })?;
    Ok(survey)
}
