//! Meshes that stand in for a group's own, and the coarse form of each part.

use std::ops::Range;

use super::{stitch, studs};
use crate::edit::{SimplifyDesc, simplified};
use crate::job::Job;
use crate::mesh::{Affine, OwnedMesh, Plan};
use crate::optimize::soup::Placed;
use crate::table::Table;
use crate::{Bounds, Primitive, Result, Submesh, memory};

/// In LDraw units. The turned pieces of a tyre miss each other by up to this much.
const STITCH: f32 = 0.1;

#[derive(Default)]
pub struct StandIn {
    meshes: Vec<OwnedMesh>,
    /// Each has the index of its mesh, and its range of `materials`.
    placements: Vec<(u32, Range<usize>, Affine)>,
    materials: Vec<u32>,
}

impl StandIn {
    /// The parts of `placed`, each simplified to within `tolerance` LDraw units if that is above 0.
    /// Edge lines go with the studs. `unit` is the length of an LDraw unit.
    pub fn of_parts(
        placed: &[Placed],
        has_studs: bool,
        tolerance: f32,
        unit: f32,
        job: &mut Job,
    ) -> Result<Self> {
        // Each mesh, with the most that a placement enlarges it.
        let mut parts = Table::<u32, (&OwnedMesh, f32)>::default();
        let mut indices = Vec::new();
        for part in placed {
            let index = parts.index_or_add(part.mesh_index, || Ok((part.mesh, 0.0)))?;
            let stretch = &mut parts.items[index as usize].1;
            *stretch = stretch.max(part.to_group.stretch());
            memory::push(&mut indices, index)?;
        }
        let mut stand_in = Self::default();
        for (done, &(mesh, stretch)) in parts.items.iter().enumerate() {
            let share = done as f32 / parts.items.len() as f32;
            let mesh = job.within(share..share, |job| {
                job.progress(0.0)?;
                coarsen(mesh, has_studs, tolerance, unit / stretch, job)
            })?;
            memory::push(&mut stand_in.meshes, mesh)?;
        }
        for (part, index) in placed.iter().zip(indices) {
            stand_in.place(index, part.to_group, |submesh| part.materials[submesh as usize])?;
        }
        Ok(stand_in)
    }

    /// The parts of `placed` as they are, but for their studs and edge lines.
    pub fn without_studs(placed: &[Placed], unit: f32, job: &mut Job) -> Result<Self> {
        Self::of_parts(placed, false, 0.0, unit, job)
    }

    /// `meshes`, which are in the group's frame and whose submeshes name the scene's materials.
    pub fn of_whole(meshes: Vec<OwnedMesh>) -> Result<Self> {
        let mut stand_in = Self { meshes, ..Self::default() };
        for index in 0..stand_in.meshes.len() as u32 {
            stand_in.place(index, Affine::IDENTITY, |material| material)?;
        }
        Ok(stand_in)
    }

    pub fn placed(&self) -> Result<Vec<Placed<'_>>> {
        let place = |&(mesh_index, ref materials, to_group): &(u32, Range<usize>, Affine)| Placed {
            mesh_index,
            mesh: &self.meshes[mesh_index as usize],
            materials: &self.materials[materials.clone()],
            to_group,
        };
        memory::collect(self.placements.iter().map(place))
    }

    /// `material` gives the scene's material for what a submesh names.
    fn place(&mut self, mesh: u32, to_group: Affine, material: impl Fn(u32) -> u32) -> Result<()> {
        let (submeshes, first) =
            (&self.meshes[mesh as usize].outline().submeshes, self.materials.len());
        memory::reserve(&mut self.materials, submeshes.len())?;
        self.materials.extend(submeshes.iter().map(|submesh| material(submesh.material)));
        memory::push(&mut self.placements, (mesh, first..self.materials.len(), to_group))
    }
}

/// Each submesh of the result has, for its material, the index of the one of `mesh` that it was.
fn coarsen(
    mesh: &OwnedMesh,
    has_studs: bool,
    tolerance: f32,
    unit: f32,
    job: &mut Job,
) -> Result<OwnedMesh> {
    let is_stud = if has_studs { Vec::new() } else { studs::find(mesh, unit, job)? };
    let (mut indices, mut counts) = (Vec::new(), Vec::new());
    memory::reserve(&mut indices, mesh.indices.len())?;
    for submesh in &mesh.outline().submeshes {
        let (own, before) = (mesh.indices_of(submesh), indices.len());
        if has_studs {
            indices.extend(own);
        } else if submesh.primitive == Primitive::Triangles {
            let triangles = own.as_chunks::<3>().0.iter();
            indices.extend(triangles.filter(|it| !is_stud[it[0] as usize]).flatten());
        }
        memory::push(&mut counts, (indices.len() - before) as u32)?;
    }
    let mut coarse = mesh.duplicate()?;
    coarse.indices = indices;
    let all = mesh.outline().submeshes.iter().zip(counts).zip(0..);
    coarse.set_submeshes(all.map(|((&it, index_count), material)| Submesh {
        index_count,
        material,
        ..it
    }))?;
    if tolerance > 0.0 {
        let desc = SimplifyDesc { share: 0.0, max_error: tolerance * unit, ..Default::default() };
        let Bounds { min, max } = coarse.outline().bounds();
        // A speck is not welded away.
        let reach = (STITCH * unit).min((max - min).max_element() / 100.0);
        coarse = simplified(&stitch::stitched(&coarse, reach, job)?, &desc, job)?.0;
    }
    Ok(coarse)
}
