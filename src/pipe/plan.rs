//! A pipe as a list of frames, and its expansion into a tube.

use fearless_simd::{Level, dispatch};
use glam::Vec3;

use super::PipeDesc;
use super::path::{self, Frame, Path};
use super::rest::Soundings;
use super::ring::{Batch, Polygon, Ring};
use crate::job::Job;
use crate::mesh::{
    Affine, Attributes, Block, Cells, Extent, IndexSink, Lanes, MINUS_ONE, Move, Mover, ONE,
    Outline, Plan, VertexSink,
};
use crate::{Attribute, Bounds, Primitive, Result};
use crate::{Ground, Ray};

#[derive(Default)]
pub(super) struct PipePlan {
    outline: Outline,
    path: Path,
    soundings: Soundings,
    frames: Vec<Frame>,
    polygon: Polygon,
    radius: f32,
    caps: bool,
    to_local: Option<Move>,
    /// Whether `to_local` mirrors, which would turn the tube inside out.
    mirrored: bool,
}

impl PipePlan {
    /// Lays out a pipe between two ports and rests it on `ground`.
    pub fn plan(
        &mut self,
        desc: &PipeDesc,
        ground: Option<&mut dyn Ground>,
        job: &mut Job,
    ) -> Result<()> {
        let desc = self.lay_out(desc, job)?;
        if let Some(ground) = ground {
            self.soundings.aim(&self.path, &desc, &job.options.space)?;
            self.soundings.rest(&mut self.path, ground, &desc, job)?;
        }
        self.path.frames(&desc, &mut self.frames)?;
        if let Some(at) = path::first_fold(&self.frames, desc.radius) {
            let Vec3 { x, y, z } = job.options.space.point_out(at);
            job.warn(format_args!(
                "pipe: it bends tighter than its radius near ({x:.2}, {y:.2}, {z:.2}), and folds \
                 through itself. Try other leads, more smoothing or a smaller radius"
            ));
        }
        self.polygon.set_sides(desc.sides as usize)?;
        (self.radius, self.caps) = (desc.radius, desc.caps);

        let (vertices, indices) = counts(&desc);
        let bounds = self.bounds(job.options.simd.level);
        self.outline.set_triangles(vertices as usize, indices as usize, bounds);
        self.outline.attributes = Attributes::SURFACE;
        let form = usize::from(self.caps) * 2 + usize::from(self.mirrored);
        self.outline.topology_key = Some([self.frames.len(), self.polygon.sides, form]);
        Ok(())
    }

    /// Goes only as far as the rays.
    pub fn aim(&mut self, desc: &PipeDesc, job: &Job) -> Result<()> {
        let desc = self.lay_out(desc, job)?;
        self.soundings.aim(&self.path, &desc, &job.options.space)
    }

    pub fn rays(&self) -> &[Ray] {
        &self.soundings.rays
    }

    /// Makes the path, as it would hang free. Gives the description in Unity's space.
    fn lay_out(&mut self, desc: &PipeDesc, job: &Job) -> Result<PipeDesc> {
        let desc = desc.in_unity(&job.options.space)?;
        let to_local = desc.world_to_local(&job.options.space)?;
        self.to_local = to_local.map(|map| Move::new(Affine::rounded(map)));
        self.mirrored = to_local.is_some_and(|map| map.matrix3.determinant() < 0.0);

        let (vertices, indices) = counts(&desc);
        let what = format_args!("pipe: {} segments of {} sides", desc.segments, desc.sides);
        job.afford(vertices, indices, what, "Use fewer")?;
        self.path.lay_out(&desc)?;
        self.path.smooth(desc.smoothing_steps, job)?;
        Ok(desc)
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

    fn bounds(&self, level: Level) -> Bounds {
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
}

/// (vertices, indices)
fn counts(desc: &PipeDesc) -> (u64, u64) {
    let (segments, sides, caps) =
        (desc.segments as u64, desc.sides as u64, 2 * u64::from(desc.caps));
    ((segments + 1) * (sides + 1) + caps * (sides + 2), (2 * segments + caps) * sides * 3)
}

impl Plan for PipePlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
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

    fn write_indices(&self, sink: &mut IndexSink) {
        let sides = self.polygon.sides;
        let corners = if self.mirrored { [2, 1, 0, 2, 3, 1] } else { [0, 1, 2, 1, 3, 2] };
        sink.cells(Cells::grid(sides, self.frames.len() - 1, corners));

        for cap in (0..2).filter(|_| self.caps) {
            let centre = self.frames.len() * (sides + 1) + cap * (sides + 2);
            for side in 1..=sides as u32 {
                let faces_forward = (cap == 1) != self.mirrored;
                let fan = if faces_forward { [0, side, side + 1] } else { [0, side + 1, side] };
                sink.push(Primitive::Triangles, &fan, centre as u32);
            }
        }
    }
}
