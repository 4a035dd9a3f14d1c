//! Quads with their place and look, and their expansion into vertices.

mod groups;
mod lanes;
mod look;
mod packed;
mod view;
mod watertight;

use glam::Vec3;

use super::coarse::Coarse;
use super::mesher::{Mesher, Task};
use super::quads::Quads;
use super::{VoxelDesc, VoxelGrid};
use crate::job::Job;
use crate::mesh::{Attributes, Cells, IndexSink, Outline, Plan, VertexSink};
use crate::{Attribute, Primitive, Result, memory};
use groups::{Run, Sorter};
use look::Paints;
use watertight::{Seams, Stitches};

pub(super) use look::{Look, Mapping};
pub(super) use view::Placement;

#[derive(Default)]
pub(super) struct VoxelPlan {
    outline: Outline,
    pub quads: Quads,
    /// All the quads, in the order in which they are written.
    runs: Vec<Run>,
    stitches: Stitches,
    placement: Placement,
    paints: Paints,
    mesher: Mesher,
    sorter: Sorter,
    /// The blocks' kinds, as the mesher takes them and as a look does.
    kinds: Vec<u8>,
    groups: Vec<u32>,
    coarse: Coarse,
    /// Scratch for a world's chunk, with its rim.
    pub chunk_cells: Vec<u16>,
}

impl VoxelPlan {
    pub fn plan(&mut self, grid: &VoxelGrid, desc: &VoxelDesc, job: &mut Job) -> Result<()> {
        desc.validate()?;
        let grid = &self.coarse.reduce(grid, desc, job)?;
        memory::refill(&mut self.kinds, desc.blocks.iter().map(|block| block.kind as u8))?;
        memory::refill(&mut self.groups, desc.blocks.iter().map(|block| block.kind))?;
        let watertight = desc.watertight && desc.greedy;
        let meshed = if watertight { 0.5 } else { 1.0 };
        let task = Task {
            grid,
            greedy: desc.greedy,
            occlusion: desc.occlusion,
            kinds: &self.kinds,
            may_be_solid: &|_| true,
            quads_before: 0,
            progress: [0.0, meshed],
        };
        self.mesher.mesh(&task, &mut self.quads, job)?;
        if watertight {
            (self.stitches.seams, self.stitches.progress_from) = (Seams::of(grid), Some(meshed));
        }

        let offset = job.options.space.point_in(desc.offset);
        let pivot = 0.5 - Vec3::from_array(desc.first_cell.map(|cell| cell as f32));
        let cube = (1 << desc.lod) as f32;
        let placement = Placement { pivot: pivot / cube, scale: desc.voxel_size * cube, offset };
        let groups = std::mem::take(&mut self.groups);
        let look = Look {
            mapping: Mapping::Tiles,
            palette: desc.colors(),
            blocks: desc.blocks,
            groups: &groups,
            watertight,
            atlas: desc.atlas.map(i32::cast_unsigned),
        };
        let finished = self.complete(placement, &look, job);
        (self.groups, self.outline.has_block_kinds) = (groups, true);
        finished
    }

    /// Completes a plan whose quads are there. It keeps no scratch, as a scene holds many plans and
    /// builds none again.
    pub fn finish(&mut self, placement: Placement, look: &Look, job: &Job) -> Result<()> {
        self.complete(placement, look, job)?;
        self.sorter = Sorter::default();
        self.stitches.drop_scratch();
        Ok(())
    }

    fn complete(&mut self, placement: Placement, look: &Look, job: &Job) -> Result<()> {
        self.placement = placement;
        self.paints.keep(look)?;
        self.sorter.split(&mut self.quads, look.groups, &mut self.runs)?;
        if look.watertight {
            self.stitches.sew(&mut self.runs, &self.quads, &placement, job)?;
        }
        let (outline, level) = (&mut self.outline, job.options.simd.level);
        groups::outline_submeshes(outline, &mut self.runs, &self.quads, &placement, level)?;
        outline.attributes = Attributes::SURFACE.with(Attribute::Color);
        if look.mapping == Mapping::Tiles || !self.quads.shades.is_empty() {
            outline.attributes = outline.attributes.with(Attribute::Uv2);
        }
        let is_all_quads = outline.vertex_count == self.quads.count * 4;
        outline.topology_key = is_all_quads.then(|| outline.key_from(&[]));
        Ok(())
    }
}

impl Plan for VoxelPlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        let mut scratch = None;
        for Run { batch, points, .. } in &self.runs {
            if !self.pack_quads(batch, sink) {
                self.push_quads(batch, scratch.get_or_insert_with(lanes::Scratch::new), sink);
            }
            if !points.is_empty() {
                let points = &self.stitches.points[points.clone()];
                self.push_points(
                    batch,
                    points,
                    scratch.get_or_insert_with(lanes::Scratch::new),
                    sink,
                );
            }
        }
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        let mut base = 0;
        for runs in self.runs.chunk_by(|a, b| a.points.is_empty() && b.points.is_empty()) {
            let vertices: usize = runs.iter().map(Run::vertex_count).sum();
            if runs[0].points.is_empty() {
                let first = view::TRIANGLES.map(|vertex| base + vertex);
                sink.cells(Cells {
                    first,
                    columns: vertices / 4,
                    column_step: 4,
                    rows: 1,
                    row_step: 0,
                });
            } else {
                sink.push(
                    Primitive::Triangles,
                    &self.stitches.indices[runs[0].listed.clone()],
                    base,
                );
            }
            base += vertices as u32;
        }
    }
}
