//! Meshes for the models that a scene shows: each once, and once more if it is also mirrored.

use std::sync::Arc;

use glam::Vec3;

use super::broken;
use super::file::{File, Model};
use super::graph::Shape;
use crate::job::Job;
use crate::mesh::Plan;
use crate::scene::Node;
use crate::voxel::mesher::{Mesher, Task};
use crate::voxel::plan::{Look, Mapping, Placement, VoxelPlan};
use crate::voxel::quads::{BRICK, X, Y, Z};
use crate::voxel::{VoxDesc, VoxelGrid};
use crate::{Result, Text, memory};

/// Gives the scene's meshes, and points `nodes` to them.
pub(super) fn mesh(
    file: &File,
    shapes: &[Shape],
    nodes: &mut [Node],
    desc: &VoxDesc,
    job: &Job,
) -> Result<Vec<(Text, Arc<dyn Plan>)>> {
    let mut meshes: Vec<(Text, Arc<dyn Plan>)> = Vec::new();
    let mut mesh_of = memory::filled(file.models.len(), [None; 2])?;
    let mut builder =
        Builder { file, desc, job, mesher: Mesher::default(), cells: Vec::new(), quads: 0 };
    let materials: Arc<[u32]> = Arc::new([0]);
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
            *mesh = Some(meshes.len() as u32);
            memory::push(&mut meshes, (name, Arc::new(plan)))?;
        }
        (node.mesh, node.materials) = (*mesh, materials.clone());
    }
    Ok(meshes)
}

struct Builder<'a> {
    file: &'a File<'a>,
    desc: &'a VoxDesc,
    job: &'a Job<'a>,
    mesher: Mesher,
    /// All 0 between two models, so that a sparse one costs no more than its voxels.
    cells: Vec<u8>,
    /// In all the meshes so far.
    quads: usize,
}

impl Builder<'_> {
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
            occlusion: false,
            kinds: &[],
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
        let look =
            Look { mapping: Mapping::Palette, palette: &self.file.palette, ..Look::default() };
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
