//! A height field as a table of heights and slopes, and its expansion into vertices.

mod field;

use fearless_simd::{dispatch, f32x8, prelude::*};
use glam::{Vec3, Vec3Swizzles};

use self::field::Field;
use super::SurfaceDesc;
use super::holes::Remainder;
use super::sampler::Sampler;
use crate::formula::{Form, HEIGHT};
use crate::job::Job;
use crate::mesh::{
    Attributes, BLOCK, Block, IndexSink, Lanes, MINUS_ONE, Outline, Plan, SlopedRow, VertexSink,
    ZERO, blocks,
};
use crate::{Attribute, Bounds, Result};

#[derive(Default)]
pub(super) struct HeightPlan {
    outline: Outline,
    sampler: Sampler,
    field: Field,
    upright: bool,
    remainder: Remainder,
}

impl HeightPlan {
    pub fn plan(&mut self, desc: &SurfaceDesc, job: &mut Job) -> Result<()> {
        desc.afford_grid(job)?;
        let form = Form { signature: &HEIGHT, derivatives: true, scattered: false };
        let range = self.field.sample(desc, &mut self.sampler.start(desc, form, job)?, job)?;
        self.upright = desc.upright;

        let (field, remainder) = (&self.field, &mut self.remainder);
        let (xs, zs) = (&field.x.coordinates, &field.z.coordinates);
        remainder
            .find([xs.len(), zs.len()], [false; 4], range.is_none(), |row| field.heights(row))?;
        let mut bounds = if let Some((low, high)) = range {
            Bounds { min: Vec3::new(xs[0], low, zs[0]), max: Vec3::new(-xs[0], high, -zs[0]) }
        } else {
            self.sampler.warn_of_holes(job);
            remainder.bounds(|row, columns| {
                [&xs[columns.clone()], &field.heights(row)[columns], &zs[row..=row]]
            })
        };
        if desc.upright {
            bounds = Bounds { min: bounds.min.xzy(), max: bounds.max.xzy() };
        }
        remainder.describe(&mut self.outline, bounds);
        self.outline.attributes = Attributes::SURFACE;
        Ok(())
    }
}

/// The unit vectors along (-slope x, 1, -slope z), times `sign`.
#[inline(always)]
fn normals<S: Simd>(simd: S, along_x: &[f32], along_z: &[f32], sign: f32, out: &mut Lanes<3>) {
    let [x, y, z] = &mut **out;
    let outputs = x.as_chunks_mut().0.iter_mut().zip(y.as_chunks_mut().0).zip(z.as_chunks_mut().0);
    let slopes = along_x.as_chunks().0.iter().zip(along_z.as_chunks().0);
    for ((along_x, along_z), ((x, y), z)) in slopes.zip(outputs) {
        let along_x = f32x8::load_array_ref(simd, along_x);
        let along_z = f32x8::load_array_ref(simd, along_z);
        let up = f32x8::splat(simd, sign) / (along_x * along_x + along_z * along_z + 1.0).sqrt();
        (-along_x * up).store_array(x);
        up.store_array(y);
        (-along_z * up).store_array(z);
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
        dispatch!(sink.level(), simd => for (row, run) in self.remainder.runs() {
            let [y, slopes @ ..] = field.row(row, run.clone());
            let (x, u) = (&field.x.coordinates[run.clone()], &field.x.shares[run.clone()]);
            let (z, v) = (field.z.coordinates[row], field.z.shares[row]);
            if !self.upright && sink.push_direct(&SlopedRow { x, y, z, u, v, slopes }) {
                continue;
            }
            for part in blocks(run.len()) {
                let columns = run.start + part.start..run.start + part.end;
                // Whole vectors are quicker than a last few lanes on their own.
                let lanes = part.len().next_multiple_of(8);
                let [heights, along_x, along_z] = field.row(row, columns.start..columns.start + lanes);
                of_row[0][..lanes].fill(z);
                if sink.wants(Attribute::Uv0) {
                    of_row[1][..lanes].fill(v);
                }
                if sink.wants(Attribute::Normal) {
                    normals(simd, along_x, along_z, sign, &mut normal);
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
        self.remainder.write_indices(sink);
    }
}
