//! Meshes for the models that a scene shows: each once, and once more if it is also mirrored.

use std::sync::Arc;

use glam::Vec3;

use super::broken;
use super::file::{File, Model};
use super::graph::Shape;
use super::materials::Materials;
use crate::job::Job;
use crate::mesh::Plan;
use crate::scene::Node;
use crate::voxel::mesher::{Mesher, Task};
use crate::voxel::plan::{Look, Mapping, Placement, VoxelPlan};
use crate::voxel::quads::{BRICK, X, Y, Z};
use crate::voxel::{VoxDesc, VoxelGrid};
use crate::{Result, Text, memory};

/// The mesher's kind for a cell that is see-through.
const TRANSPARENT: u8 = 2;

/// For the values 1, 2 and so on, whether one of `shapes` has it.
pub(super) fn values_in(file: &File, shapes: &[Shape]) -> Result<[bool; 255]> {
    let (mut is_read, mut is_used) = (memory::filled(file.models.len(), false)?, [false; 256]);
    for shape in shapes {
        if !std::mem::replace(&mut is_read[shape.model], true) {
            let voxels = file.models[shape.model].voxels;
            voxels.iter().for_each(|&[.., value]| is_used[usize::from(value)] = true);
        }
    }
    let [_, values @ ..] = is_used;
    Ok(values)
}

/// Gives the scene's meshes, and points `nodes` to them.
pub(super) fn mesh(
    file: &File,
    shapes: &[Shape],
    materials: &Materials,
    nodes: &mut [Node],
    desc: &VoxDesc,
    job: &Job,
) -> Result<Vec<(Text, Arc<dyn Plan>)>> {
    let mut meshes: Vec<(Text, Arc<dyn Plan>)> = Vec::new();
    let mut mesh_of = memory::filled(file.models.len(), [None, None])?;
    let mut builder = Builder::new(file, materials, desc, job);
    for (done, shape) in shapes.iter().enumerate() {
        let node = &mut nodes[shape.node];
        node.is_part = true;
        if file.models[shape.model].voxels.is_empty() {
            continue;
        }
        let mesh = &mut mesh_of[shape.model][usize::from(shape.is_mirrored)];
        if mesh.is_none() {
            let progress = [done, done + 1].map(|count| count as f32 / shapes.len() as f32);
            let plan = builder.plan(shape, progress)?;
            let mirrored = if shape.is_mirrored { " mirrored" } else { "" };
            let name = Text::new(format_args!("model {}{mirrored}", shape.model));
            let submeshes = plan.outline().submeshes.iter();
            let slots: Arc<[u32]> = submeshes.map(|submesh| submesh.material).collect();
            *mesh = Some((meshes.len() as u32, slots));
            memory::push(&mut meshes, (name, Arc::new(plan)))?;
        }
        if let Some((mesh, slots)) = mesh {
            (node.mesh, node.materials) = (Some(*mesh), slots.clone());
        }
    }
    Ok(meshes)
}

struct Builder<'a> {
    file: &'a File<'a>,
    desc: &'a VoxDesc,
    job: &'a Job<'a>,
    mesher: Mesher,
    /// For the values 1, 2 and so on, as are the next two. Empty if all are opaque.
    kinds: Vec<u8>,
    /// Empty if there is one material.
    groups: &'a [u32],
    /// With the alpha of their materials.
    colors: [[u8; 4]; 256],
    /// All 0 between two models, so that a sparse one costs no more than its voxels.
    cells: Vec<u8>,
    /// In all the meshes so far.
    quads: usize,
}

impl<'a> Builder<'a> {
    fn new(file: &'a File, materials: &'a Materials, desc: &'a VoxDesc, job: &'a Job) -> Self {
        let mut colors = file.palette;
        for (color, surface) in colors.iter_mut().zip(file.surfaces) {
            color[3] = surface.alpha();
        }
        let mut kinds = Vec::new();
        if materials.list.iter().any(|material| material.is_see_through()) {
            kinds.extend(file.surfaces.map(|surface| u8::from(surface.is_clear()) * TRANSPARENT));
        }
        let groups = if materials.list.len() > 1 { &materials.of_value[..] } else { &[] };
        let (mesher, cells) = (Mesher::default(), Vec::new());
        Self { file, desc, job, mesher, kinds, groups, colors, cells, quads: 0 }
    }

    fn plan(&mut self, shape: &Shape, progress: [f32; 2]) -> Result<VoxelPlan> {
        let model = &self.file.models[shape.model];
        let size = used_size(model, shape.model)?;
        let (count, room) = (size[X] * size[Y] * size[Z], self.cells.len());
        memory::resize(&mut self.cells, count.max(room), 0)?;
        let index = |[x, y, z]: [usize; 3]| (y * size[Z] + z) * size[X] + x;
        // A model has at most four bricks a side.
        let brick_bit =
            |[x, y, z]: [usize; 3]| 1u64 << (x / BRICK + y / BRICK * 4 + z / BRICK * 16);
        let mut bricks = 0;
        for &voxel in model.voxels {
            if let value @ 1.. = voxel[3] {
                self.cells[index(cell_of(voxel))] = value;
            }
            bricks |= brick_bit(cell_of(voxel));
        }

        let mut plan = VoxelPlan::default();
        let task = Task {
            grid: &VoxelGrid::new(&self.cells[..count], size)?,
            greedy: self.desc.greedy,
            occlusion: self.desc.occlusion,
            kinds: &self.kinds,
            may_be_solid: &|origin| bricks & brick_bit(origin) != 0,
            quads_before: self.quads,
            progress,
        };
        self.mesher.mesh(&task, &mut plan.quads, self.job)?;
        self.quads += plan.quads.count;
        model.voxels.iter().for_each(|&voxel| self.cells[index(cell_of(voxel))] = 0);

        let flip = Vec3::new(if shape.is_mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        let placement = Placement {
            pivot: Vec3::from_array(model.size.map(|side| (side / 2) as f32)),
            scale: flip * self.desc.voxel_size,
            offset: Vec3::ZERO,
        };
        let look = Look {
            mapping: Mapping::Palette,
            palette: &self.colors,
            groups: self.groups,
            watertight: self.desc.watertight,
            ..Look::default()
        };
        plan.finish(placement, &look, self.job)?;
        Ok(plan)
    }
}

fn cell_of([x, y, z, _]: [u8; 4]) -> [usize; 3] {
    [x, z, y].map(usize::from)
}

/// The size of the least grid that holds the model's voxels.
fn used_size(model: &Model, index: usize) -> Result<[usize; 3]> {
    let most = |most: [u8; 4], voxel: &[u8; 4]| std::array::from_fn(|i| most[i].max(voxel[i]));
    let used = cell_of(model.voxels.iter().fold([0; 4], most)).map(|last| last + 1);
    if used.iter().zip(model.size).any(|(&used, size)| used > size) {
        let ([x, z, y], [used_x, used_z, used_y]) = (model.size, used);
        return Err(broken(format!(
            "model {index} has a size of {x} x {y} x {z}, but its voxels need {used_x} x {used_y} x {used_z}"
        )));
    }
    Ok(used)
}
