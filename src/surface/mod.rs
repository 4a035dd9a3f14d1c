//! Surfaces from formulas, cheap enough to build again every frame.

mod desc;
mod displace;
mod frames;
mod height;
mod holes;
mod implicit;
mod parametric;
mod sampler;
mod side;

pub use desc::{Function, Kind, SurfaceDesc};

use crate::{Mesh, Result, formula};

/// Builds a surface into `mesh`: position, normal, tangent and UV0.
///
/// Where the formula is undefined or infinite, the triangles are left out, with a warning.
pub fn build(mesh: &mut Mesh, desc: &SurfaceDesc) -> Result<()> {
    desc.validate()?;
    match desc.kind {
        Kind::Height => mesh.rebuild(|plan: &mut height::HeightPlan, job| plan.plan(desc, job)),
        Kind::Parametric => parametric::build(mesh, desc),
        Kind::Implicit => implicit::build(mesh, desc),
        Kind::Displacement => displace::build(mesh, desc),
    }
}

/// The names that `formula` leaves open, in lower case, in the order of their first use. `t` is
/// among them if the formula moves.
pub fn parameters(kind: Kind, formula: &str) -> Result<Vec<String>> {
    formula::parameters(formula, kind.signature())
}

pub(crate) use desc::BOWL;
