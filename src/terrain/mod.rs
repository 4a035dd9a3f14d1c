//! Hills from noise, as patches of an endless grid.

mod desc;
mod facets;
mod frame;
mod grid;
mod landscape;
mod paint;
mod query;
mod survey;

pub use desc::{Fractal, HeightMap, Layer, Noise, TerrainDesc};
pub use query::Query;

use crate::{Error, ErrorKind, Mesh, Result};
use facets::FacetPlan;
use grid::GridPlan;

/// Builds a terrain into `mesh`: position, normal, tangent and UV0, and colour if it has layers.
pub fn build(mesh: &mut Mesh, desc: &TerrainDesc) -> Result<()> {
    desc.validate()?;
    if desc.is_plain_grid() {
        mesh.rebuild_after(|plan: &mut GridPlan, last, job| {
            desc.warn_of_idle_layers(job);
            plan.plan(desc, last, job)
        })
    } else {
        mesh.rebuild(|plan: &mut FacetPlan, job| {
            desc.warn_of_idle_layers(job);
            plan.plan(desc, job)
        })
    }
}

/// Gives the heights of the whole grid, in metres, with no mesh: `rows + 1` rows of `columns + 1`.
/// `mesh` lends its options and scratch, and what it holds does not change.
pub fn heights(mesh: &mut Mesh, desc: &TerrainDesc, out: &mut [f32]) -> Result<()> {
    desc.validate()?;
    let count = (desc.rows as u64 + 1) * (desc.columns as u64 + 1);
    if (out.len() as u64) < count {
        let message = format!("terrain: capacity is {}; there are {count} heights", out.len());
        return Err(Error::new(ErrorKind::BufferTooSmall, message));
    }
    let out = &mut out[..count as usize];
    mesh.prepare(|plan: &mut GridPlan, job| plan.copy_heights(desc, out, job))?;
    Ok(())
}
