//! A height field as a table of heights and slopes, and its expansion into vertices.

mod field;
mod holes;

use std::ops::Range;

use fearless_simd::dispatch;
use glam::{Vec3, Vec3Swizzles};

use self::field::Field;
use self::holes::{CORNERS, Remainder};
use super::SurfaceDesc;
use super::sampler::Sampler;
use crate::formula::{Form, HEIGHT};
use crate::job::Job;
use crate::mesh::{
    Attributes, BLOCK, Block, Cells, IndexSink, Lanes, MINUS_ONE, Outline, Plan, VertexSink, ZERO,
    blocks,
};
use crate::{Attribute, Bounds, Primitive, Result};

#[derive(Default)]
pub(super) struct HeightPlan {
    outline: Outline,
    sampler: Sampler,
    field: Field,
    upright: bool,
    /// Whether `remainder` is drawn, in place of the whole grid.
    has_holes: bool,
    remainder: Remainder,
}

impl HeightPlan {
    pub fn plan(&mut self, desc: &SurfaceDesc, job: &mut Job) -> Result<()> {
        let (columns, rows) = (desc.cells_x as u64, desc.cells_z as u64);
        let (vertices, indices) = ((columns + 1) * (rows + 1), columns * rows * 6);
        let what = format_args!("surface: {columns} x {rows} cells");
        job.afford(vertices, indices, what, "Use fewer cells")?;

        let form = Form { signature: &HEIGHT, derivatives: true, scattered: false };
        let range = self.field.sample(desc, &mut self.sampler.start(desc, form, job)?, job)?;
        (self.upright, self.has_holes) = (desc.upright, range.is_none());

        let (vertices, indices, mut bounds, holes) = if let Some((low, high)) = range {
            let (x, z) = (self.field.x.coordinates[0], self.field.z.coordinates[0]);
            let bounds = Bounds { min: Vec3::new(x, low, z), max: Vec3::new(-x, high, -z) };
            (vertices as usize, indices as usize, bounds, 0)
        } else {
            let bounds = self.remainder.find(&self.field)?;
            self.sampler.warn_of_holes(job);
            let remainder = &self.remainder;
            (remainder.vertex_count, remainder.indices.len(), bounds, remainder.digest())
        };
        if desc.upright {
            bounds = Bounds { min: bounds.min.xzy(), max: bounds.max.xzy() };
        }
        self.outline.set_triangles(vertices, indices, bounds);
        self.outline.attributes = Attributes::SURFACE;
        self.outline.topology_key = Some([columns as usize, vertices, holes]);
        Ok(())
    }

    /// The vertices in order, as a row and a range of its columns.
    fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (rows, parts) = match self.has_holes {
            false => (self.field.z.len(), [].as_slice()),
            true => (0, self.remainder.runs.as_slice()),
        };
        (0..rows).map(|row| (row, 0..self.field.x.len())).chain(parts.iter().cloned())
    }
}

/// The unit vectors along (-slope x, 1, -slope z), times `sign`.
#[inline(always)]
fn normals(along_x: &[f32], along_z: &[f32], sign: f32, [x, y, z]: &mut [[f32; BLOCK]; 3]) {
    for i in 0..along_x.len().min(along_z.len()).min(BLOCK) {
        y[i] = sign / (along_x[i] * along_x[i] + along_z[i] * along_z[i] + 1.0).sqrt();
        (x[i], z[i]) = (-along_x[i] * y[i], -along_z[i] * y[i]);
    }
}

/// The unit vectors along (1, slope x).
#[inline(always)]
fn tangents(along_x: &[f32], [x, y]: &mut [[f32; BLOCK]; 2]) {
    for i in 0..along_x.len().min(BLOCK) {
        x[i] = 1.0 / (along_x[i] * along_x[i] + 1.0).sqrt();
        y[i] = along_x[i] * x[i];
    }
}

impl Plan for HeightPlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        let (mut normal, mut tangent) = (Lanes::<3>::new(), Lanes::<2>::new());
        let mut of_row = Lanes::<2>::new();
        let field = &self.field;
        // Standing the sheet up is a mirror image, which turns its front to the other side.
        let (up, forward, sign) = if self.upright { (2, 1, -1.0) } else { (1, 2, 1.0) };
        dispatch!(sink.level(), _ => for (row, run) in self.runs() {
            for part in blocks(run.len()) {
                let columns = run.start + part.start..run.start + part.end;
                let [heights, along_x, along_z] = field.row(row, columns.clone());
                of_row[0].fill(field.z.coordinates[row]);
                if sink.wants(Attribute::Uv0) {
                    of_row[1].fill(field.z.shares[row]);
                }
                if sink.wants(Attribute::Normal) {
                    normals(along_x, along_z, sign, &mut normal);
                }
                if sink.wants(Attribute::Tangent) {
                    tangents(along_x, &mut tangent);
                }
                let p: [&[f32]; 3] = [&field.x.coordinates[columns.clone()], heights, &of_row[0]];
                let t: [&[f32]; 3] = [&tangent[0], &tangent[1], &ZERO];
                let mut block = Block::new(columns.len());
                block.set(Attribute::Position, [p[0], p[up], p[forward]]);
                block.set(Attribute::Normal, [&normal[0], &normal[up], &normal[forward]]);
                block.set(Attribute::Tangent, [t[0], t[up], t[forward], &MINUS_ONE]);
                block.set(Attribute::Uv0, [&field.x.shares[columns], &of_row[1]]);
                sink.push(&block);
            }
        });
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        if self.has_holes {
            sink.push(Primitive::Triangles, &self.remainder.indices, 0);
        } else {
            sink.cells(Cells::grid(self.field.x.len() - 1, self.field.z.len() - 1, CORNERS));
        }
    }
}
