//! Heights, normals and rays on a built terrain.

mod facets;
mod grid;
mod lazy;
mod probe;

use glam::{Affine3, DAffine3, DMat3, DVec3, Vec3};

use super::{FacetPlan, GridPlan};
use crate::check::Check;
use crate::{Error, ErrorKind, Ground, Hit, Mesh, Ray, Result};
use lazy::Lazy;
use probe::{Probe, Scale};

/// What a plan keeps for its queries. It is cleared by each build, and made by the first query
/// that needs it.
pub(super) type GridIndex = Lazy<grid::Pyramid>;
pub(super) type FacetIndex = Lazy<facets::Tree>;

/// Questions about the triangles of a mesh that holds a terrain, in the mesh's space.
///
/// A hit has the upward normal of its triangle, of length 1. A question that misses the terrain,
/// or has a number that is not finite, gets the default [`Hit`]. Many threads may ask at once.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    shape: Shape<'a>,
    scale: Scale,
    /// From Unity's axes, in the mesh's units, to where the questions are asked.
    to_world: DAffine3,
    to_local: DAffine3,
    /// Takes Unity's axes to those of the mesh's space.
    axes: DMat3,
}

#[derive(Clone, Copy)]
enum Shape<'a> {
    Grid(&'a GridPlan),
    Facets(&'a FacetPlan),
}

impl<'a> Query<'a> {
    /// Fails unless the last good build of `mesh` was a terrain.
    pub fn new(mesh: &'a Mesh) -> Result<Self> {
        let shape = mesh.plan().map(Shape::Grid).or(mesh.plan().map(Shape::Facets));
        let shape = shape.ok_or_else(|| {
            Error::invalid("terrain: the mesh holds no terrain. Build one, and do not edit it")
        })?;
        let space = mesh.options().space;
        let [x, y, z] = Vec3::AXES.map(|axis| space.direction_out(axis).as_dvec3());
        let axes = DMat3::from_cols(x, y, z);
        Ok(Self {
            shape,
            scale: Scale::new(space.units_per_meter, mesh.outline().bounds()),
            to_world: DAffine3::from_mat3(axes),
            to_local: DAffine3::from_mat3(axes.transpose()),
            axes,
        })
    }

    /// The same terrain, shown by an object with this placement. Questions and hits are then in
    /// the world.
    pub fn placed(self, local_to_world: Affine3) -> Result<Self> {
        let check = Check("terrain");
        check.point("local_to_world's origin", local_to_world.translation)?;
        let linear = check.scaling("local_to_world", local_to_world.matrix3)? * self.axes;
        let to_world = DAffine3::from_mat3_translation(linear, local_to_world.translation.into());
        Ok(Self { to_world, to_local: to_world.inverse(), ..self })
    }

    /// For each point, the highest ground straight below or above it. `hits` is at least as long.
    pub fn sample(&self, points: &[Vec3], hits: &mut [Hit]) -> Result<()> {
        self.sample_each(points.iter().copied(), hits)
    }

    /// For each ray, its nearest hit, from above or below. `hits` is at least as long.
    /// A direction may have any length but 0.
    pub fn raycast(&self, rays: &[Ray], hits: &mut [Hit]) -> Result<()> {
        let probes = rays.iter().map(|ray| {
            let origin = self.to_local.transform_point3(ray.origin.into());
            Probe::ray(origin, self.to_local.transform_vector3(ray.direction.into()), self.scale)
        });
        self.answer(probes, false, hits)
    }

    fn sample_each(
        &self,
        points: impl ExactSizeIterator<Item = Vec3> + Clone,
        hits: &mut [Hit],
    ) -> Result<()> {
        let up = self.axes.y_axis;
        let (vertical, down) = (up.cmpne(DVec3::ZERO), self.to_local.transform_vector3(-up));
        let probes = points.clone().map(|point| {
            let level = DVec3::select(vertical, self.to_world.translation, point.into());
            Probe::line(self.to_local.transform_point3(level), down, self.scale)
        });
        self.answer(probes, down.x == 0.0 && down.z == 0.0, hits)?;
        for (point, hit) in points.zip(hits).filter(|(_, hit)| hit.normal != Vec3::ZERO) {
            hit.point = Vec3::select(vertical, hit.point, point);
        }
        Ok(())
    }

    /// If it fails, `hits` are as they were.
    fn answer(
        &self,
        probes: impl ExactSizeIterator<Item = Option<Probe>>,
        all_plumb: bool,
        hits: &mut [Hit],
    ) -> Result<()> {
        if hits.len() < probes.len() {
            let (room, count) = (hits.len(), probes.len());
            let message = format!("terrain: there is room for {room} hits, and {count} are needed");
            return Err(Error::new(ErrorKind::BufferTooSmall, message));
        }
        let answer_by = |search: &dyn Fn(&mut Probe)| {
            for (probe, hit) in probes.zip(hits) {
                let found = probe.and_then(|mut probe| {
                    search(&mut probe);
                    probe.hit()
                });
                *hit = found.map_or_else(Hit::default, |found| self.in_world(found));
            }
        };
        match self.shape {
            Shape::Grid(plan) if all_plumb => answer_by(&|probe| grid::test_plumb(plan, probe)),
            Shape::Grid(plan) => {
                let pyramid = plan.index.get(|pyramid| pyramid.make(plan))?;
                answer_by(&|probe| pyramid.search(plan, probe));
            }
            Shape::Facets(plan) => {
                let tree = plan.index.get(|tree| tree.make(plan))?;
                answer_by(&|probe| tree.search(plan, probe));
            }
        }
        Ok(())
    }

    fn in_world(&self, (point, normal): (DVec3, DVec3)) -> Hit {
        let normal = self.to_local.matrix3.transpose() * normal;
        // Adding zero clears the sign of a negated 0.
        Hit {
            point: self.to_world.transform_point3(point).as_vec3() + 0.0,
            normal: normal.normalize_or(self.axes.y_axis).as_vec3() + 0.0,
        }
    }
}

/// A hill above a ray's origin is a hit too, so that the pipe can warn of it.
impl Ground for Query<'_> {
    fn cast(&mut self, rays: &[Ray], hits: &mut [Hit]) -> Result<()> {
        if rays.iter().any(|ray| ray.direction.as_dvec3() != -self.axes.y_axis) {
            let message = "terrain: a pipe's rays must point down. Give both meshes one space";
            return Err(Error::invalid(message));
        }
        self.sample_each(rays.iter().map(|ray| ray.origin), hits)
    }
}
