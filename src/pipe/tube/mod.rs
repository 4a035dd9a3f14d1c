//! The surface around a course.

mod frames;
mod ring;

use fearless_simd::{Level, dispatch};
use glam::Vec3;

use super::PipeDesc;
use super::course::Course;
use crate::mesh::{
    Block, Cells, Extent, IndexSink, Lanes, MINUS_ONE, Move, Mover, ONE, VertexSink,
};
use crate::{Attribute, Bounds, Primitive, Result, memory};
use frames::Frame;
use ring::{Batch, Polygon, Ring};

#[derive(Default)]
pub(super) struct Tube {
    frames: Vec<Frame>,
    polygon: Polygon,
    radius: f32,
    caps: bool,
    pub to_local: Option<Move>,
    pub mirrored: bool,
}

impl Tube {
    pub fn shape(&mut self, desc: &PipeDesc, course: &Course) -> Result<()> {
        self.frames.clear();
        memory::reserve(&mut self.frames, course.centres.len())?;
        let forward = course.forwards[0];
        let towards = if forward.y.abs() < 0.999 { Vec3::NEG_Y } else { Vec3::X };
        let mut frame = Frame::new(course.centres[0], forward, towards, 0.0);
        self.frames.push(frame);
        for (&centre, &forward) in course.centres.iter().zip(&course.forwards).skip(1) {
            frame = frame.carried(centre, forward);
            self.frames.push(frame);
        }
        (self.radius, self.caps) = (desc.radius, desc.caps && !desc.closed);
        self.polygon.set_sides(desc.sides as usize)
    }

    /// (vertices, indices)
    pub fn counts(&self) -> (u64, u64) {
        let (rings, sides, caps) =
            (self.frames.len() as u64, self.polygon.sides as u64, 2 * u64::from(self.caps));
        (rings * (sides + 1) + caps * (sides + 2), (2 * (rings - 1) + caps) * sides * 3)
    }

    /// Runs every vertex through `batch`: the wall from the start, then the two caps.
    fn sweep(&self, level: Level, mut batch: Batch, flush: &mut dyn FnMut(&Batch)) {
        let (radius, sides) = (self.radius, self.polygon.sides);
        dispatch!(level, simd => {
            for frame in &self.frames {
                batch.add(simd, &self.polygon, &Ring::wall(frame, radius, sides), flush);
            }
            let ends = [(&self.frames[0], -1.0), (&self.frames[self.frames.len() - 1], 1.0)];
            for (frame, facing) in ends.into_iter().filter(|_| self.caps) {
                for ring in &Ring::cap(frame, radius, sides, facing) {
                    batch.add(simd, &self.polygon, ring, flush);
                }
            }
        });
        flush(&batch);
    }

    pub fn bounds(&self, level: Level) -> Bounds {
        let mut extents = [Extent::EMPTY; 3];
        let mut moved = None;
        self.sweep(level, Batch::new(false, false, false), &mut |batch| {
            dispatch!(level, _ => {
                let mut positions = &batch.positions;
                if let Some(to_local) = &self.to_local {
                    let moved = moved.get_or_insert_with(Lanes::<3>::new);
                    to_local.points.points(positions.slices(), moved);
                    positions = moved;
                }
                for (extent, values) in extents.iter_mut().zip(positions.iter()) {
                    extent.take(&values[..batch.len]);
                }
            });
        });
        Bounds::of_extents(extents)
    }

    pub fn write_vertices(&self, sink: &mut VertexSink) {
        use Attribute::{Normal, Position, Tangent, Uv0};
        let batch = Batch::new(sink.wants(Normal), sink.wants(Tangent), sink.wants(Uv0));
        let mut mover = None;
        self.sweep(sink.level(), batch, &mut |batch| {
            let mut block = Block::new(batch.len);
            block.set(Position, batch.positions.slices());
            if let Some(normals) = &batch.normals {
                block.set(Normal, normals.slices());
            }
            if let Some([x, y, z]) = batch.tangents.as_ref().map(Lanes::slices) {
                block.set(Tangent, [x, y, z, if self.mirrored { &MINUS_ONE } else { &ONE }]);
            }
            if let Some(uvs) = &batch.uvs {
                block.set(Uv0, uvs.slices());
            }
            match &self.to_local {
                Some(to_local) => mover.get_or_insert_with(Mover::new).push(sink, &block, to_local),
                None => sink.push(&block),
            }
        });
    }

    pub fn write_indices(&self, sink: &mut IndexSink, base: u32) {
        let sides = self.polygon.sides;
        let corners = if self.mirrored { [2, 1, 0, 2, 3, 1] } else { [0, 1, 2, 1, 3, 2] };
        let cells = Cells::grid(sides, self.frames.len() - 1, corners);
        sink.cells(Cells { first: cells.first.map(|index| index + base), ..cells });

        for cap in (0..2).filter(|_| self.caps) {
            let centre = self.frames.len() * (sides + 1) + cap * (sides + 2);
            for side in 1..=sides as u32 {
                let faces_forward = (cap == 1) != self.mirrored;
                let fan = if faces_forward { [0, side, side + 1] } else { [0, side + 1, side] };
                sink.push(Primitive::Triangles, &fan, base + centre as u32);
            }
        }
    }
}
