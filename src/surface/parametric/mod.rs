//! A sheet whose x, y and z are given in terms of u and v.

mod edges;
mod normals;
mod sheet;

use fearless_simd::dispatch;

use self::edges::Edges;
use self::sheet::Sheet;
use super::SurfaceDesc;
use super::frames::Part;
use super::holes::Remainder;
use super::sampler::Sampler;
use crate::formula::{Form, PARAMETRIC};
use crate::job::Job;
use crate::mesh::{
    Attributes, Block, IndexSink, Lanes, MINUS_ONE, Outline, Plan, VertexSink, blocks,
};
use crate::{Attribute, Mesh, Result};

pub(super) fn build(mesh: &mut Mesh, desc: &SurfaceDesc) -> Result<()> {
    mesh.rebuild(|plan: &mut ParametricPlan, job| plan.plan(desc, job))
}

#[derive(Default)]
struct ParametricPlan {
    outline: Outline,
    sampler: Sampler,
    sheet: Sheet,
    remainder: Remainder,
}

impl ParametricPlan {
    fn plan(&mut self, desc: &SurfaceDesc, job: &mut Job) -> Result<()> {
        desc.afford_grid(job)?;
        let form = Form { signature: &PARAMETRIC, derivatives: true, scattered: false };
        let sheet = &mut self.sheet;
        let has_holes = sheet.sample(desc, &mut self.sampler.start(desc, form, job)?, job)?;
        if has_holes {
            self.sampler.warn_of_holes(job);
        }
        let edges = Edges::close(sheet);
        normals::mend(sheet, &edges, job)?;

        let positions = |row, columns| sheet.row(Part::Position, row, columns);
        let size @ [width, _] = sheet.size();
        self.remainder.find(size, edges.poles, has_holes, |row| positions(row, 0..width)[0])?;
        let bounds = dispatch!(job.options.simd.level, _ => self.remainder.bounds(positions));
        self.remainder.describe(&mut self.outline, bounds);
        self.outline.attributes = Attributes::SURFACE;
        Ok(())
    }
}

impl Plan for ParametricPlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        let (sheet, mut of_row) = (&self.sheet, Lanes::<1>::new());
        for (row, run) in self.remainder.runs() {
            if sink.wants(Attribute::Uv0) {
                of_row[0].fill(sheet.spans[1].shares[row]);
            }
            for part in blocks(run.len()) {
                let columns = run.start + part.start..run.start + part.end;
                let [x, y, z] = sheet.row(Part::Tangent, row, columns.clone());
                let mut block = Block::new(columns.len());
                block.set(Attribute::Position, sheet.row(Part::Position, row, columns.clone()));
                block.set(Attribute::Normal, sheet.row(Part::Normal, row, columns.clone()));
                block.set(Attribute::Tangent, [x, y, z, &MINUS_ONE]);
                block.set(Attribute::Uv0, [&sheet.spans[0].shares[columns], &of_row[0]]);
                sink.push(&block);
            }
        }
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        self.remainder.write_indices(sink);
    }
}
