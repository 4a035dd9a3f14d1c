//! A pipe between two ports, which bends softly and lies on the ground between them.

mod desc;
mod ground;
mod path;
mod plan;
mod rest;
mod ring;

pub use desc::PipeDesc;
pub use ground::HeightGround;

use crate::{Ground, Mesh, Ray, Result};
use plan::PipePlan;

/// Builds a pipe into `mesh`: position, normal, tangent and UV0. Without `ground` it hangs free.
pub fn build(mesh: &mut Mesh, desc: &PipeDesc, ground: Option<&mut dyn Ground>) -> Result<()> {
    mesh.rebuild(|plan: &mut PipePlan, job| plan.plan(desc, ground, job))
}

/// The rays that [`build`] would cast, for an engine that answers them later or on another thread.
/// A slice of their hits is a [`Ground`]. What `mesh` holds does not change.
pub fn rays<'a>(mesh: &'a mut Mesh, desc: &PipeDesc) -> Result<&'a [Ray]> {
    mesh.prepare(|plan: &mut PipePlan, job| plan.aim(desc, job)).map(PipePlan::rays)
}
