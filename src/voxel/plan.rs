//! Quads with their place and colours, and their expansion into vertices.

use fearless_simd::dispatch;
use glam::Vec3;

use super::mesher::{Mesher, Task};
use super::quads::{Batch, Quad, Quads, Side, X, Y, Z};
use super::{BlockType, VoxelDesc, VoxelGrid};
use crate::job::Job;
use crate::mesh::{
    Attributes, BLOCK, Block, Cells, IndexSink, Lanes, MINUS_ONE, ONE, Outline, Plan, VertexSink,
    ZERO,
};
use crate::{Attribute, Bounds, Result, memory};

const QUADS_A_BLOCK: usize = 64;
const VERTICES_A_BLOCK: usize = QUADS_A_BLOCK * 4;

/// A word for each vertex of a block.
type Words = [u32; VERTICES_A_BLOCK];

/// Where a grid lies: a corner of its cells is at (corner - `pivot`) × `scale` + `offset`.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub pivot: Vec3,
    pub scale: Vec3,
    pub offset: Vec3,
}

/// What UV0 points into.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mapping {
    /// A texture that repeats on each cell's face. UV2.x says which.
    #[default]
    Tiles,
    /// A texture that is the palette, as one row.
    Palette,
}

/// How quads become vertices. Each list is for the values 1, 2 and so on.
#[derive(Clone, Copy, Default)]
#[allow(dead_code)]
pub(super) struct Look<'a> {
    pub mapping: Mapping,
    /// Not empty. Higher values go round again.
    pub palette: &'a [[u8; 4]],
    /// Their colours and tiles. Their kinds are not read.
    pub blocks: &'a [BlockType],
    /// Each value's `Submesh::material`, which is 0 past the end. Submeshes come in its order.
    pub groups: &'a [u32],
    pub watertight: bool,
    /// Columns and rows, or zeros.
    pub atlas: [u32; 2],
}

#[derive(Default)]
pub(super) struct VoxelPlan {
    outline: Outline,
    pub quads: Quads,
    placement: Placement,
    mapping: Mapping,
    /// The colours of the values 1, 2 and so on. Not empty.
    palette: Vec<u32>,
    mesher: Mesher,
}

impl VoxelPlan {
    pub fn plan(&mut self, grid: &VoxelGrid, desc: &VoxelDesc, job: &mut Job) -> Result<()> {
        desc.validate()?;
        let task = Task {
            grid,
            greedy: desc.greedy,
            occlusion: false,
            kinds: &[],
            may_be_solid: &|_| true,
            quads_before: 0,
            progress: [0.0, 1.0],
        };
        self.mesher.mesh(&task, &mut self.quads, job)?;
        let offset = job.options.space.point_in(desc.offset);
        let pivot = 0.5 - Vec3::from_array(desc.first_cell.map(|cell| cell as f32));
        let placement = Placement { pivot, scale: desc.voxel_size, offset };
        self.finish(placement, &Look { palette: desc.colors(), ..Look::default() }, job)
    }

    /// Completes a plan whose quads are there.
    pub fn finish(&mut self, placement: Placement, look: &Look, _job: &Job) -> Result<()> {
        let Look { mapping, palette, .. } = *look;
        (self.placement, self.mapping) = (placement, mapping);
        memory::refill(&mut self.palette, palette.iter().copied().map(u32::from_ne_bytes))?;

        let Placement { pivot, scale, offset } = placement;
        let place = |corner: [usize; 3]| {
            (Vec3::from_array(corner.map(|c| c as f32)) - pivot) * scale + offset
        };
        let corners = self.quads.solid.map(|solid| [solid.min, solid.max.map(|cell| cell + 1)]);
        let bounds = Bounds::around(corners.into_iter().flatten().map(place));
        let count = self.quads.count;
        self.outline.set_triangles(count * 4, count * 6, bounds);
        self.outline.attributes = Attributes::SURFACE.with(Attribute::Color);
        if mapping == Mapping::Tiles {
            self.outline.attributes = self.outline.attributes.with(Attribute::Uv2);
        }
        self.outline.topology_key = Some([count, 0, 0]);
        Ok(())
    }

    #[inline(always)]
    fn positions(&self, batch: &Batch, view: &View, shapes: &[u32], out: &mut [[f32; BLOCK]; 3]) {
        let Placement { pivot, scale, offset } = self.placement;
        let [across, up] = batch.side.plane();
        for (axis, out) in out.iter_mut().enumerate() {
            let (pivot, scale, offset) = (pivot[axis], scale[axis], offset[axis]);
            let origin = batch.origin[axis] as i32;
            let place = |corner: i32| ((origin + corner) as f32 - pivot) * scale + offset;
            if axis != across && axis != up {
                let step = i32::from(batch.side.is_high);
                for (out, &shape) in out.iter_mut().zip(shapes) {
                    *out = place(Quad::unpack(axis, shape) + step);
                }
                continue;
            }
            let way = usize::from(axis == up);
            let is_low = u32::from(view.runs_backward[way]);
            for ((out, &shape), vertex) in out.iter_mut().zip(shapes).zip(0u32..) {
                let back = Quad::unpack(Quad::REACH + way, shape) + 1;
                let back = if vertex >> way & 1 == is_low { back } else { 0 };
                *out = place(Quad::unpack(axis, shape) + 1 - back);
            }
        }
    }

    #[inline(always)]
    fn uvs(&self, quads: &[Quad], shapes: &[u32], out: &mut [[f32; BLOCK]; 2]) {
        if self.mapping == Mapping::Palette {
            let texel = 1.0 / self.palette.len() as f32;
            for (us, quad) in out[0].as_chunks_mut().0.iter_mut().zip(quads) {
                *us = [(quad.value as f32 - 0.5) * texel; 4];
            }
            return out[1].fill(0.5);
        }
        for (way, out) in out.iter_mut().enumerate() {
            for ((out, &shape), vertex) in out.iter_mut().zip(shapes).zip(0u32..) {
                let cells = Quad::unpack(Quad::REACH + way, shape) + 1;
                *out = if vertex >> way & 1 == 1 { cells as f32 } else { 0.0 };
            }
        }
    }

    #[inline(always)]
    fn colors(&self, quads: &[Quad], out: &mut Words) {
        for (colors, quad) in out.as_chunks_mut().0.iter_mut().zip(quads) {
            let index = quad.value.wrapping_sub(1) as usize;
            let color = self.palette.get(index);
            *colors = [*color.unwrap_or_else(|| &self.palette[index % self.palette.len()]); 4];
        }
    }
}

/// The texture layer of each vertex: its cell's value less one.
#[inline(always)]
fn layers(quads: &[Quad], out: &mut [f32; BLOCK]) {
    for (layers, quad) in out.as_chunks_mut().0.iter_mut().zip(quads) {
        *layers = [quad.value.wrapping_sub(1) as f32; 4];
    }
}

/// A side as it is seen from outside, once the grid is placed: U runs to the right and V up, or
/// forward on a top or a bottom. Going by that, a mirrored grid needs no other winding.
struct View {
    normal: [&'static [f32]; 3],
    tangent: [&'static [f32]; 4],
    /// For U and V, whether it grows toward the grid's lower coordinates.
    runs_backward: [bool; 2],
}

impl View {
    fn of(side: Side, scale: Vec3) -> Self {
        let [across, up] = side.plane();
        let faces_high = side.is_high != (scale[side.axis] < 0.0);
        let u_rises = faces_high != (side.axis == Z);
        let unit = |along: usize, rises: bool| {
            [X, Y, Z].map(|axis| match (axis == along, rises) {
                (false, _) => ZERO.as_slice(),
                (true, true) => &ONE,
                (true, false) => &MINUS_ONE,
            })
        };
        let [x, y, z] = unit(across, u_rises);
        Self {
            normal: unit(side.axis, faces_high),
            tangent: [x, y, z, &MINUS_ONE],
            runs_backward: [u_rises == (scale[across] < 0.0), scale[up] < 0.0],
        }
    }
}

impl Plan for VoxelPlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        let (mut positions, mut uvs) = (Lanes::<3>::new(), Lanes::<2>::new());
        // Its second component, the occlusion, stays 0.
        let mut shading = Lanes::<2>::new();
        let [mut shapes, mut colors]: [Words; 2] = [[0; VERTICES_A_BLOCK]; 2];
        dispatch!(sink.level(), _ => for batch in &self.quads.batches {
            let view = View::of(batch.side, self.placement.scale);
            for quads in self.quads.store[batch.quads.clone()].chunks(QUADS_A_BLOCK) {
                for (shapes, quad) in shapes.as_chunks_mut().0.iter_mut().zip(quads) {
                    *shapes = [quad.shape; 4];
                }
                self.positions(batch, &view, &shapes, &mut positions);
                if sink.wants(Attribute::Uv0) {
                    self.uvs(quads, &shapes, &mut uvs);
                }
                if self.mapping == Mapping::Tiles && sink.wants(Attribute::Uv2) {
                    layers(quads, &mut shading[0]);
                }
                if sink.wants(Attribute::Color) {
                    self.colors(quads, &mut colors);
                }
                let mut block = Block::new(quads.len() * 4);
                block.set(Attribute::Position, positions.slices());
                block.set(Attribute::Normal, view.normal);
                block.set(Attribute::Tangent, view.tangent);
                block.set(Attribute::Uv0, uvs.slices());
                block.set(Attribute::Uv2, shading.slices());
                block.set_colors(&colors);
                sink.push(&block);
            }
        });
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        let (first, columns) = ([0, 2, 1, 1, 2, 3], self.quads.count);
        sink.cells(Cells { first, columns, column_step: 4, rows: 1, row_step: 0 });
    }
}
