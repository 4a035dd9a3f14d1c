//! The formula language, and its compiler. Nothing here knows of meshes.
//!
//! Text becomes tokens, then a graph of operations in which equal terms are one node. Derivatives
//! are more nodes in that graph. A [`Program`] sorts the nodes by how often they change over a
//! grid, and a [`Machine`] runs it on many points at once.

mod derivative;
mod functions;
mod graph;
mod kernels;
mod lexer;
mod machine;
mod noise;
mod parameters;
mod parser;
mod program;
mod register;
mod transcendental;

use std::sync::{Mutex, PoisonError};

pub(crate) use machine::{BATCH, External, Machine};
pub(crate) use parameters::MAX_PARAMETERS;
pub(crate) use parser::Signature;
pub(crate) use program::{Form, Program};
pub(crate) use register::{LANES, Source, Vector};

use crate::{Result, SimdLevel};

/// A height over the ground plane.
pub(crate) static HEIGHT: Signature =
    Signature { axes: &["x", "z"], results: &["y"], is_equation: false };
/// A point of a sheet.
pub(crate) static PARAMETRIC: Signature =
    Signature { axes: &["u", "v"], results: &["x", "y", "z"], is_equation: false };
/// A value that is 0 on a surface.
pub(crate) static IMPLICIT: Signature =
    Signature { axes: &["x", "y", "z"], results: &["f"], is_equation: true };
/// A distance for each point of space.
pub(crate) static DISPLACEMENT: Signature =
    Signature { axes: &["x", "y", "z"], results: &["d"], is_equation: false };

/// The names that `text` uses and leaves open, but for likely slips such as `xz`, `sinx` and `p.x`:
/// those are better left without a value, so that a build says what was meant.
pub(crate) fn parameters(text: &str, signature: &Signature) -> Result<Vec<String>> {
    let used = parser::parse(text, signature)?.names.parameters;
    let is_slip = |name: &str| {
        let is_axis = |letter: char| signature.axes.iter().any(|axis| axis.starts_with(letter));
        let stem = name.trim_end_matches(is_axis);
        let is_call = stem != name && ["sin", "cos", "tan", "sqrt", "abs", "exp"].contains(&stem);
        stem.is_empty() || is_call || name.contains('.') || ["x", "y", "z"].contains(&name)
    };
    Ok(used.into_iter().map(|parameter| parameter.name).filter(|name| !is_slip(name)).collect())
}

/// A formula of `x` and `z`, compiled once. It gives the same heights as a surface does.
///
/// ```
/// let ground = meshkiln::Formula::parse("y = 2x + z²")?;
/// assert_eq!(ground.height(1.0, 3.0), 11.0);
/// # Ok::<(), meshkiln::Error>(())
/// ```
pub struct Formula(Mutex<Machine>);

impl Formula {
    /// Compiles `text`, which has no parameters. In it, `t` is 0.
    pub fn parse(text: &str) -> Result<Self> {
        let form = Form { signature: &HEIGHT, derivatives: false, scattered: true };
        let mut machine = Machine::new(Program::compile(text, form)?)?;
        machine.bind(SimdLevel::default().level, &[], &[("t", 0.0)])?;
        Ok(Self(Mutex::new(machine)))
    }

    /// The value at a point, or NaN where it is undefined or infinite.
    pub fn height(&self, x: f32, z: f32) -> f32 {
        let mut machine = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        machine.run_points(&[&[x], &[z]]);
        let height = machine.outputs::<1>()[0].get(0).0[0];
        if height.is_finite() { height } else { f32::NAN }
    }
}
