//! Vertices for any layout and space, a block at a time.

use fearless_simd::dispatch;

use super::VoxelPlan;
use super::view::{ORDERS, View, size_of_quad};
use super::watertight::Point;
use crate::Attribute;
use crate::mesh::{Block, Lanes, MINUS_ONE, ONE, VertexSink, ZERO};
use crate::voxel::quads::{Batch, Quad};

const QUADS_A_BLOCK: usize = 64;
const VERTICES_A_BLOCK: usize = QUADS_A_BLOCK * 4;

/// Scratch for one block.
pub(super) struct Scratch {
    /// Each vertex's quad.
    shapes: [u32; VERTICES_A_BLOCK],
    /// How many cells it lies along U and V from that quad's corner 0.
    steps: [[i32; VERTICES_A_BLOCK]; 2],
    colors: [u32; VERTICES_A_BLOCK],
    positions: Lanes<3>,
    uvs: Lanes<2>,
    /// The tile and the occlusion, which stays 0 if the plan has none.
    shading: Lanes<2>,
}

impl Scratch {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            shapes: [0; VERTICES_A_BLOCK],
            steps: [[0; VERTICES_A_BLOCK]; 2],
            colors: [0; VERTICES_A_BLOCK],
            positions: Lanes::new(),
            uvs: Lanes::new(),
            shading: Lanes::new(),
        }
    }
}

impl VoxelPlan {
    /// Writes the four corners of each of a batch's quads.
    pub(super) fn push_quads(&self, batch: &Batch, scratch: &mut Scratch, sink: &mut VertexSink) {
        let view = View::of(batch, &self.placement);
        for first in batch.quads.clone().step_by(QUADS_A_BLOCK) {
            let range = first..batch.quads.end.min(first + QUADS_A_BLOCK);
            let quads = &self.quads.store[range.clone()];
            let shades = self.quads.shades.get(range).unwrap_or_default();
            dispatch!(sink.level(), _ => {
                for (shapes, quad) in scratch.shapes.as_chunks_mut().0.iter_mut().zip(quads) {
                    *shapes = [quad.shape; 4];
                }
                for (way, steps) in scratch.steps.iter_mut().enumerate() {
                    for ((step, &shape), corner) in steps.iter_mut().zip(&scratch.shapes).zip(0u32..) {
                        let cells = Quad::unpack(Quad::REACH + way, shape) + 1;
                        *step = if corner >> way & 1 == 1 { cells } else { 0 };
                    }
                }
            });
            for (index, (quad, &shades)) in quads.iter().zip(shades).enumerate() {
                let (order, size) = (ORDERS[view.order(shades)], size_of_quad(quad.shape));
                for (way, steps) in scratch.steps.iter_mut().enumerate() {
                    steps.as_chunks_mut().0[index] =
                        order.map(|corner| (corner >> way & 1) as i32 * size[way]);
                }
                scratch.shading[1].as_chunks_mut().0[index] =
                    order.map(|corner| view.occlusion(shades, corner));
            }
            self.paint::<4>(batch, quads.iter().map(|quad| quad.value), scratch, sink);
            self.push_block(batch, &view, quads.len() * 4, scratch, sink);
        }
    }

    /// Writes points that were added to the edges of a batch's quads.
    pub(super) fn push_points(
        &self,
        batch: &Batch,
        points: &[Point],
        scratch: &mut Scratch,
        sink: &mut VertexSink,
    ) {
        let view = View::of(batch, &self.placement);
        let quad_of = |point: &Point| self.quads.store[point.quad as usize];
        for points in points.chunks(VERTICES_A_BLOCK) {
            for (index, point) in points.iter().enumerate() {
                let (shape, steps) = (quad_of(point).shape, point.steps.map(i32::from));
                scratch.shapes[index] = shape;
                [scratch.steps[0][index], scratch.steps[1][index]] = steps;
                if let Some(&shades) = self.quads.shades.get(point.quad as usize) {
                    let [u, v] =
                        [0, 1].map(|way| steps[way] as f32 / size_of_quad(shape)[way] as f32);
                    let [a, b, c, d] = ORDERS[0].map(|corner| view.occlusion(shades, corner));
                    let (low, high) = (a + (b - a) * u, c + (d - c) * u);
                    scratch.shading[1][index] = low + (high - low) * v;
                }
            }
            self.paint::<1>(batch, points.iter().map(|point| quad_of(point).value), scratch, sink);
            self.push_block(batch, &view, points.len(), scratch, sink);
        }
    }

    /// Fills in what depends on the cells' values, each of which serves `N` vertices.
    #[inline(always)]
    fn paint<const N: usize>(
        &self,
        batch: &Batch,
        values: impl Iterator<Item = u32>,
        scratch: &mut Scratch,
        sink: &VertexSink,
    ) {
        let maps_uvs = sink.wants(Attribute::Uv0) && !self.paints.uvs_count_cells();
        if !(maps_uvs || sink.wants(Attribute::Color) || sink.wants(Attribute::Uv2)) {
            return;
        }
        let has_tiles = self.outline.attributes.has(Attribute::Uv2);
        for (index, value) in values.enumerate() {
            let (color, tile) = self.paints.color_and_tile(value, batch.side);
            scratch.colors.as_chunks_mut().0[index] = [color; N];
            if has_tiles {
                scratch.shading[0].as_chunks_mut().0[index] = [tile as f32; N];
            }
            if maps_uvs {
                for vertex in index * N..(index + 1) * N {
                    let steps = [scratch.steps[0][vertex], scratch.steps[1][vertex]];
                    [scratch.uvs[0][vertex], scratch.uvs[1][vertex]] =
                        self.paints.uv(value, tile, steps);
                }
            }
        }
    }

    /// Places the first `count` vertices of `scratch`, and hands them over.
    fn push_block(
        &self,
        batch: &Batch,
        view: &View,
        count: usize,
        scratch: &mut Scratch,
        sink: &mut VertexSink,
    ) {
        let Scratch { shapes, steps, colors, positions, uvs, shading } = scratch;
        let counts_cells = sink.wants(Attribute::Uv0) && self.paints.uvs_count_cells();
        dispatch!(sink.level(), _ => {
            for (axis, out) in positions.iter_mut().enumerate() {
                self.place_along(axis, batch, view, &shapes[..count], steps, out);
            }
            for (out, steps) in uvs.iter_mut().zip(&*steps).filter(|_| counts_cells) {
                out.iter_mut().zip(steps).for_each(|(out, &step)| *out = step as f32);
            }
        });
        let lane = |unit: f32| match unit {
            0.0 => ZERO.as_slice(),
            1.0 => &ONE,
            _ => &MINUS_ONE,
        };
        let mut block = Block::new(count);
        block.set(Attribute::Position, positions.slices());
        block.set(Attribute::Normal, view.normal.map(lane));
        block.set(Attribute::Tangent, view.tangent.map(lane));
        block.set(Attribute::Uv0, uvs.slices());
        block.set(Attribute::Uv2, shading.slices());
        block.set_colors(colors);
        sink.push(&block);
    }

    #[inline(always)]
    fn place_along(
        &self,
        axis: usize,
        batch: &Batch,
        view: &View,
        shapes: &[u32],
        steps: &[[i32; VERTICES_A_BLOCK]; 2],
        out: &mut [f32],
    ) {
        let placement = &self.placement;
        let (pivot, scale, offset) =
            (placement.pivot[axis], placement.scale[axis], placement.offset[axis]);
        let (origin, side) = (batch.origin[axis] as i32, batch.side);
        let way = usize::from(axis == side.plane()[1]);
        // From the last cell to corner 0, and on from there. A branch would keep the loop scalar.
        let (start, each_reach, each_step) = match view.runs_backward[way] {
            _ if axis == side.axis => (i32::from(side.is_high), 0, 0),
            false => (0, -1, 1),
            true => (1, 0, -1),
        };
        for ((out, &shape), &step) in out.iter_mut().zip(shapes).zip(&steps[way]) {
            let (last, reach) = (Quad::unpack(axis, shape), Quad::unpack(Quad::REACH + way, shape));
            let corner = last + start + reach * each_reach + step * each_step;
            *out = ((origin + corner) as f32 - pivot) * scale + offset;
        }
    }
}
