//! The surface on which a formula is 0, by marching cubes (Lorensen and Cline, 1987).
//!
//! The box is swept along z, two slices of samples at a time. A sample below 0 is inside, and any
//! other is outside. Each edge between the two kinds has one vertex, which is NaN if either sample
//! is undefined; those go at the end, with their triangles.

mod caps;
mod cases;
mod grid;
mod normals;
mod shell;
mod slice;
mod sweep;

use fearless_simd::dispatch;

use self::caps::Caps;
use self::grid::Grid;
use self::shell::Shell;
use self::sweep::Sweep;
use super::SurfaceDesc;
use super::sampler::Sampler;
use crate::formula::{Form, IMPLICIT};
use crate::job::Job;
use crate::mesh::{
    Attributes, BLOCK, Block, IndexSink, Lanes, Outline, Plan, VertexSink, ZERO, blocks,
};
use crate::{Attribute, Mesh, Primitive, Result, Text};

/// The share of a build's progress that the sweep takes. The normals take the rest.
const SWEEP_SHARE: f32 = 0.8;

const EMPTY: &str = "surface: the mesh is empty, since the formula never changes sign from one \
    sample in the box to the next. Use a larger box, or more cells";
const FULL: &str = "surface: the mesh is the whole box, since the formula is below 0 at every \
    sample in it. Use a larger box, or more cells";

pub(super) fn build(mesh: &mut Mesh, desc: &SurfaceDesc) -> Result<()> {
    let last_key = mesh.outline().topology_key.unwrap_or_default()[0];
    mesh.rebuild_after(|plan: &mut ImplicitPlan, last, job| {
        plan.plan(desc, job)?;
        let same = last.is_some_and(|last| last.shell.indices() == plan.shell.indices());
        plan.outline.topology_key = Some([last_key.wrapping_add(usize::from(!same)), 0, 0]);
        Ok(())
    })
}

#[derive(Default)]
struct ImplicitPlan {
    outline: Outline,
    values: Sampler,
    gradients: Sampler,
    grid: Grid,
    sweep: Sweep,
    caps: Caps,
    shell: Shell,
    empty_warning: Option<Text>,
    full_warning: Option<Text>,
}

impl ImplicitPlan {
    fn plan(&mut self, desc: &SurfaceDesc, job: &mut Job) -> Result<()> {
        let Self { grid, caps, shell, .. } = self;
        grid.lay_out(desc)?;
        shell.clear();

        let form = Form { signature: &IMPLICIT, derivatives: false, scattered: false };
        let mut values = self.values.start(desc, form, job)?;
        let has_holes = self.sweep.run(grid, &mut values, caps, shell, job)?;
        let has_crossings = shell.vertex_count > 0;

        let lacks_normals = if desc.function.is_some() {
            normals::leave_open(shell)?;
            true
        } else {
            let form = Form { derivatives: true, scattered: true, ..form };
            normals::from_gradients(shell, &mut self.gradients.start(desc, form, job)?, job)?
        };
        caps.close(grid, shell, job)?;
        if has_holes {
            shell.leave_out_undefined()?;
            self.values.warn_of_holes(job);
        }
        if lacks_normals {
            normals::from_neighbours(shell, grid.longest_step(), job)?;
        }

        if shell.index_count == 0 {
            job.warn_again(self.empty_warning.get_or_insert_with(|| Text::new(EMPTY)));
        } else if !has_crossings {
            job.warn_again(self.full_warning.get_or_insert_with(|| Text::new(FULL)));
        }
        let bounds = shell.bounds(job.options.simd.level);
        self.outline.set_triangles(shell.vertex_count, shell.index_count, bounds);
        self.outline.attributes = Attributes::SURFACE;
        Ok(())
    }
}

/// The x, y and w of the tangents: the way along the surface in which x grows and z stays.
#[inline(always)]
fn tangents(normal_x: &[f32], normal_y: &[f32], [x, y, w]: &mut [[f32; BLOCK]; 3]) {
    for i in 0..normal_x.len().min(normal_y.len()).min(BLOCK) {
        let square = normal_x[i] * normal_x[i] + normal_y[i] * normal_y[i];
        w[i] = if normal_y[i] < 0.0 { 1.0 } else { -1.0 };
        let scale = w[i] / square.sqrt();
        let faces_z = square < 1e-12;
        x[i] = if faces_z { 1.0 } else { -normal_y[i] * scale };
        y[i] = if faces_z { 0.0 } else { normal_x[i] * scale };
    }
}

/// How far across a side of the box each coordinate is, from 0 to 1.
#[inline(always)]
fn shares(coordinates: &[f32], size: f32, shares: &mut [f32; BLOCK]) {
    for (share, coordinate) in shares.iter_mut().zip(coordinates) {
        *share = coordinate / size + 0.5;
    }
}

impl Plan for ImplicitPlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        let (mut tangent, mut uv) = (Lanes::<3>::new(), Lanes::<2>::new());
        for part in blocks(self.shell.vertex_count) {
            let position = self.shell.positions.each_ref().map(|axis| &axis[part.clone()]);
            let normal = self.shell.normals.each_ref().map(|axis| &axis[part.clone()]);
            dispatch!(sink.level(), _ => {
                if sink.wants(Attribute::Tangent) {
                    tangents(normal[0], normal[1], &mut tangent);
                }
                if sink.wants(Attribute::Uv0) {
                    shares(position[0], self.grid.size[0], &mut uv[0]);
                    shares(position[2], self.grid.size[2], &mut uv[1]);
                }
            });
            let mut block = Block::new(part.len());
            block.set(Attribute::Position, position);
            block.set(Attribute::Normal, normal);
            block.set(Attribute::Tangent, [&tangent[0], &tangent[1], &ZERO, &tangent[2]]);
            block.set(Attribute::Uv0, uv.slices());
            sink.push(&block);
        }
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        sink.push(Primitive::Triangles, self.shell.indices(), 0);
    }
}
