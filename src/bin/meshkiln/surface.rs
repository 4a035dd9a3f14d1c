//! `meshkiln surface`

use std::collections::BTreeMap;

use clap::Args;
use meshkiln::surface::{self, SurfaceDesc};
use meshkiln::{Error, ErrorKind, Mesh, Result};

use crate::output::Output;
use crate::values::List;

pub const BLUE: [u8; 4] = [70, 138, 222, 255];

/// A grid bent by a formula
#[derive(Args)]
pub struct Surface {
    /// The height in terms of x and z, such as "0.1*sin(20*x) - z^2"
    #[arg(allow_hyphen_values = true, default_value = SurfaceDesc::default().formula)]
    formula: String,
    /// Gives a name in the formula a value. The last one for a name holds
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    set: Vec<(String, f32)>,
    /// Cells along X and along Z
    #[arg(long, value_name = "NX,NZ",
        default_value_t = List([SurfaceDesc::default().cells_x, SurfaceDesc::default().cells_z]))]
    cells: List<i32, 2>,
    /// The extent along X and along Z, centred on the origin
    #[arg(long, value_name = "X,Z",
        default_value_t = List([SurfaceDesc::default().size_x, SurfaceDesc::default().size_z]))]
    size: List<f32, 2>,
    /// Stand the sheet up, facing -Z
    #[arg(long)]
    upright: bool,
    #[command(flatten)]
    output: Output,
}

fn parameter(text: &str) -> Result<(String, f32), String> {
    let (name, value) = text.split_once('=').ok_or("it has no \"=\"")?;
    let value = value.trim().parse().map_err(|_| format!("{value:?} is not a number"))?;
    Ok((name.trim().into(), value))
}

impl Surface {
    pub fn run(self) -> Result<()> {
        let latest: BTreeMap<_, _> =
            self.set.iter().map(|(name, value)| (&**name, *value)).collect();
        let (List([cells_x, cells_z]), List([size_x, size_z])) = (self.cells, self.size);
        let desc = SurfaceDesc {
            formula: &self.formula,
            parameters: &Vec::from_iter(latest),
            cells_x,
            cells_z,
            size_x,
            size_z,
            upright: self.upright,
            ..SurfaceDesc::default()
        };
        let mut mesh = Mesh::new();
        surface::build(&mut mesh, &desc)?;
        // A misspelt `a`, `b` or `t` would otherwise leave its default in force, unnoticed.
        let used = surface::parameters(desc.kind, desc.formula)?;
        for (name, _) in desc.parameters {
            if !used.contains(&name.trim().to_lowercase()) {
                let message = format!("--set: the formula has no parameter {name:?}");
                return Err(Error::new(ErrorKind::InvalidArgument, message));
            }
        }
        self.output.deliver_mesh("surface", &mesh, BLUE)
    }
}
