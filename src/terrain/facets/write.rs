//! Expands points and triangles into smooth or flat-shaded vertices.

use fearless_simd::dispatch;

use super::FacetPlan;
use super::lattice::Point;
use crate::mesh::{
    BLOCK, Block, Cells, IndexSink, Lanes, MINUS_ONE, Outline, Plan, Slopes, VertexSink, ZERO,
    blocks,
};
use crate::{Attribute, Primitive};

/// The square of a steeper slope would overflow.
const MAX_SLOPE: f64 = 1e18;

impl Plan for FacetPlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        dispatch!(sink.level(), _ => match self.flat {
            true => self.write_flat(sink),
            false => self.write_smooth(sink),
        });
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        if !self.flat {
            return sink.push(Primitive::Triangles, self.triangles.as_flattened(), 0);
        }
        let pairs = self.triangles.len() / 2;
        let first = [0, 1, 2, 3, 4, 5];
        sink.cells(Cells { first, columns: pairs, column_step: 6, rows: 1, row_step: 0 });
        sink.push(Primitive::Triangles, &first[..self.triangles.len() % 2 * 3], pairs as u32 * 6);
    }
}

/// A block of vertices, before they are placed and shaded.
struct Corners<'a> {
    points: &'a [Point],
    heights: &'a [f32],
    /// The heights that choose their colours.
    paint_heights: &'a [f32],
    /// The heights one cell away at -X, +X, -Z and +Z. Only their differences count.
    neighbors: [&'a [f32]; 4],
}

struct Scratch {
    /// X, Z, U and V.
    places: Lanes<4>,
    normals: Lanes<3>,
    tangents: Lanes<2>,
    colors: [u32; BLOCK],
}

impl Scratch {
    fn new() -> Self {
        let colors = [u32::MAX; BLOCK];
        Self { places: Lanes::new(), normals: Lanes::new(), tangents: Lanes::new(), colors }
    }
}

impl FacetPlan {
    #[inline(always)]
    fn write_smooth(&self, sink: &mut VertexSink) {
        let mut scratch = Scratch::new();
        for block in blocks(self.points.len()) {
            let heights = &self.heights[block.clone()];
            let neighbors = self.neighbors.each_ref().map(|heights| &heights[block.clone()]);
            let points = &self.points[block];
            let corners = Corners { points, heights, paint_heights: heights, neighbors };
            self.write_block(&corners, &mut scratch, sink);
        }
    }

    #[inline(always)]
    fn write_flat(&self, sink: &mut VertexSink) {
        let mut scratch = Scratch::new();
        let (mut points, mut lanes) = ([[[0; 2]; 3]; BLOCK / 3], Lanes::<4>::new());
        let most = MAX_SLOPE * f64::from(self.frame.cell_size);
        let across_two_cells = |rise: f64| [(2.0 * rise.clamp(-most, most)) as f32; 3];
        for triangles in self.triangles.chunks(BLOCK / 3) {
            let [heights, middles, east, north] =
                lanes.each_mut().map(|lane| lane.as_chunks_mut::<3>().0);
            for (i, &[a, b, c]) in triangles.iter().enumerate() {
                let [a, b, c] = [a as usize, b as usize, c as usize];
                points[i] = [self.points[a], self.points[b], self.points[c]];
                heights[i] = [self.heights[a], self.heights[b], self.heights[c]];
                middles[i] = [(heights[i][0] + heights[i][1] + heights[i][2]) / 3.0; 3];
                let [along_x, along_z] = rises(points[i], heights[i]);
                (east[i], north[i]) = (across_two_cells(along_x), across_two_cells(along_z));
            }
            let len = triangles.len() * 3;
            let [heights, paint_heights, east, north] = lanes.slices().map(|lane| &lane[..len]);
            let neighbors = [&ZERO[..len], east, &ZERO[..len], north];
            let points = &points.as_flattened()[..len];
            let corners = Corners { points, heights, paint_heights, neighbors };
            self.write_block(&corners, &mut scratch, sink);
        }
    }

    #[inline(always)]
    fn write_block(&self, corners: &Corners, scratch: &mut Scratch, sink: &mut VertexSink) {
        let Scratch { places, normals, tangents, colors } = scratch;
        let Corners { points, heights, paint_heights, neighbors } = *corners;
        let (frame, len) = (self.frame, points.len().min(BLOCK));
        let [x, z, u, v] = &mut **places;
        for i in 0..len {
            (x[i], z[i]) = (frame.place(points[i][0] as i32), frame.place(points[i][1] as i32));
        }
        if sink.wants(Attribute::Uv0) {
            for i in 0..len {
                (u[i], v[i]) = (frame.uv(0, x[i]), frame.uv(1, z[i]));
            }
        }
        let painted = sink.wants(Attribute::Color) && !self.paint.is_empty();
        if sink.wants(Attribute::Normal) || painted {
            frame.slopes(neighbors).normals(len, 1.0, normals);
        }
        if sink.wants(Attribute::Tangent) {
            frame.slopes(neighbors).tangents(len, tangents);
        }
        if painted {
            self.paint.colors(sink.level(), paint_heights, &normals[1], colors);
        }
        let mut block = Block::new(len);
        block.set(Attribute::Position, [x, heights, z]);
        block.set(Attribute::Normal, normals.slices());
        block.set(Attribute::Tangent, [&tangents[0], &tangents[1], &ZERO, &MINUS_ONE]);
        block.set(Attribute::Uv0, [u, v]);
        block.set_colors(colors);
        sink.push(&block);
    }
}

/// How much a triangle rises in one cell along X, and along Z.
#[inline(always)]
pub(super) fn rises(corners: [Point; 3], heights: [f32; 3]) -> [f64; 2] {
    let edge = |to: usize| {
        let along = |axis: usize| f64::from(corners[to][axis] as i32 - corners[0][axis] as i32);
        (along(0), f64::from(heights[to]) - f64::from(heights[0]), along(1))
    };
    let ((x1, y1, z1), (x2, y2, z2)) = (edge(1), edge(2));
    let per_area = 1.0 / (x1 * z2 - x2 * z1);
    [(y1 * z2 - y2 * z1) * per_area, (x1 * y2 - x2 * y1) * per_area]
}
