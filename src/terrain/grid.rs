//! The whole smooth grid as a table of heights, and its expansion into vertices.

use std::ops::Range;

use fearless_simd::dispatch;

use super::TerrainDesc;
use super::frame::{Between, Frame};
use super::paint::Paint;
use super::query::GridIndex;
use super::survey::Survey;
use crate::job::Job;
use crate::mesh::{
    BLOCK, Block, Cells, IndexSink, Lanes, MINUS_ONE, Outline, Plan, SlopedRow, Slopes, VertexSink,
    ZERO, blocks,
};
use crate::{Attribute, Result, memory};

#[derive(Default)]
pub(super) struct GridPlan {
    outline: Outline,
    pub rows: usize,
    pub columns: usize,
    pub frame: Frame,
    /// Row after row, with one more vertex all round. Normals come from the neighbours, so two
    /// patches agree along their border.
    heights: Vec<f32>,
    /// The X and the U of each column.
    xs: Vec<f32>,
    us: Vec<f32>,
    paint: Paint,
    survey: Survey,
    pub index: GridIndex,
}

impl GridPlan {
    pub fn plan(
        &mut self,
        desc: &TerrainDesc,
        last: Option<&mut Self>,
        job: &mut Job,
    ) -> Result<()> {
        let (rows, columns) = (desc.rows as u64, desc.columns as u64);
        let (vertices, indices) = ((rows + 1) * (columns + 1), rows * columns * 6);
        let what = format_args!("terrain: {columns} x {rows} cells");
        job.afford(vertices, indices, what, "Build it as chunks")?;

        self.lay_out(desc)?;
        self.paint.set(desc)?;
        self.survey.prepare(desc, 1, job)?;
        let count = (self.rows + 3) * (self.columns + 3);
        if let Some(last) = last.filter(|_| !self.survey.may_fail()) {
            // The last mesh will not be needed again, so one table serves both.
            let more = count.saturating_sub(last.heights.len());
            memory::reserve(&mut last.heights, more)?;
            std::mem::swap(&mut self.heights, &mut last.heights);
        }
        memory::resize(&mut self.heights, count, 0.0)?;
        let range = self.survey.fill(desc, &mut self.heights, job)?;

        let bounds = self.frame.bounds(desc, range);
        self.outline.set_triangles(vertices as usize, indices as usize, bounds);
        self.outline.attributes = self.paint.attributes();
        self.outline.topology_key = Some([self.rows, self.columns, 0]);
        Ok(())
    }

    /// Fills `out` with the heights of `desc`, or leaves it untouched. `self` is scratch.
    pub fn copy_heights(&mut self, desc: &TerrainDesc, out: &mut [f32], job: &Job) -> Result<()> {
        self.survey.prepare(desc, 0, job)?;
        if !self.survey.may_fail() {
            return self.survey.fill(desc, out, job).map(drop);
        }
        memory::resize(&mut self.heights, out.len(), 0.0)?;
        self.survey.fill(desc, &mut self.heights, job)?;
        out.copy_from_slice(&self.heights);
        Ok(())
    }

    fn lay_out(&mut self, desc: &TerrainDesc) -> Result<()> {
        (self.rows, self.columns) = (desc.rows as usize, desc.columns as usize);
        self.frame = Frame::new(desc);
        self.index.clear();
        memory::resize(&mut self.xs, self.columns + 1, 0.0)?;
        memory::resize(&mut self.us, self.columns + 1, 0.0)?;
        for (column, (x, u)) in (0..).zip(self.xs.iter_mut().zip(&mut self.us)) {
            *x = self.frame.place(column);
            *u = self.frame.uv(0, *x);
        }
        Ok(())
    }

    /// The heights of `columns` in `row`, or of their neighbours one step away.
    #[inline(always)]
    pub fn heights(&self, row: usize, columns: &Range<usize>, dx: isize, dz: isize) -> &[f32] {
        let row = (row + 1).wrapping_add_signed(dz);
        let column = (columns.start + 1).wrapping_add_signed(dx);
        &self.heights[row * (self.columns + 3) + column..][..columns.len()]
    }

    #[inline(always)]
    fn row(&self, row: usize, columns: Range<usize>) -> SlopedRow<'_, Between<'_>> {
        let near = |dx, dz| self.heights(row, &columns, dx, dz);
        let slopes = self.frame.slopes([near(-1, 0), near(1, 0), near(0, -1), near(0, 1)]);
        let (y, z) = (near(0, 0), self.frame.place(row as i32));
        let (x, u) = (&self.xs[columns.clone()], &self.us[columns]);
        SlopedRow { x, y, z, u, v: self.frame.uv(1, z), slopes }
    }

    fn write_rows(&self, rows: Range<usize>, sink: &mut VertexSink) {
        let (mut normals, mut tangents) = (Lanes::<3>::new(), Lanes::<2>::new());
        let (mut of_row, mut colors) = (Lanes::<2>::new(), [u32::MAX; BLOCK]);
        let painted = sink.wants(Attribute::Color) && !self.paint.is_empty();
        dispatch!(sink.level(), _ => for row in rows {
            let whole = self.row(row, 0..self.columns + 1);
            if whole.write_packed(sink) {
                continue;
            }
            of_row[0].fill(whole.z);
            of_row[1].fill(whole.v);
            let [z, v] = of_row.slices();
            for columns in blocks(self.columns + 1) {
                let SlopedRow { x, y, u, slopes, .. } = self.row(row, columns);
                if sink.wants(Attribute::Normal) || painted {
                    slopes.normals(x.len(), 1.0, &mut normals);
                }
                if sink.wants(Attribute::Tangent) {
                    slopes.tangents(x.len(), &mut tangents);
                }
                if painted {
                    self.paint.colors(sink.level(), y, &normals[1], &mut colors);
                }
                let mut block = Block::new(x.len());
                block.set(Attribute::Position, [x, y, z]);
                block.set(Attribute::Normal, normals.slices());
                block.set(Attribute::Tangent, [&tangents[0], &tangents[1], &ZERO, &MINUS_ONE]);
                block.set(Attribute::Uv0, [u, v]);
                block.set_colors(&colors);
                sink.push(&block);
            }
        });
    }
}

impl Plan for GridPlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        sink.rows(self.rows + 1, self.columns + 1, |rows, sink| self.write_rows(rows, sink));
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        sink.cells(Cells::grid(self.columns, self.rows, [0, 2, 1, 1, 2, 3]));
    }
}
