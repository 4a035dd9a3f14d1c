//! A height field as a table of heights and slopes, and its expansion into vertices.

mod field;

use fearless_simd::dispatch;
use glam::{Vec3, Vec3Swizzles};

use self::field::Field;
use super::SurfaceDesc;
use super::holes::Remainder;
use super::sampler::Sampler;
use crate::formula::{Form, HEIGHT};
use crate::job::Job;
use crate::mesh::{
    Attributes, Block, IndexSink, Lanes, MINUS_ONE, Outline, Plan, SlopedRow, Slopes, VertexSink,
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
        dispatch!(sink.level(), _ => for (row, run) in self.remainder.runs() {
            let [y, slopes @ ..] = field.row(row, run.clone());
            let (x, u) = (&field.x.coordinates[run.clone()], &field.x.shares[run.clone()]);
            let (z, v) = (field.z.coordinates[row], field.z.shares[row]);
            if !self.upright && (SlopedRow { x, y, z, u, v, slopes }).write_packed(sink) {
                continue;
            }
            for part in blocks(run.len()) {
                let columns = run.start + part.start..run.start + part.end;
                // Whole vectors are quicker than a last few lanes on their own.
                let lanes = part.len().next_multiple_of(16);
                let [heights, slopes @ ..] = field.row(row, columns.start..columns.start + lanes);
                of_row[0][..lanes].fill(z);
                if sink.wants(Attribute::Uv0) {
                    of_row[1][..lanes].fill(v);
                }
                if sink.wants(Attribute::Normal) {
                    slopes.normals(lanes, sign, &mut normal);
                }
                if sink.wants(Attribute::Tangent) {
                    slopes.tangents(lanes, &mut tangent);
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
