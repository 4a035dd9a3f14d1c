//! `meshkiln surface`

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use clap::{Args, ValueEnum};
use meshkiln::surface::{self, Kind, SurfaceDesc};
use meshkiln::{Error, ErrorKind, Result};

use crate::edits::Edits;
use crate::given::{Checked, Given};
use crate::limits::Limits;
use crate::output::Output;
use crate::values::{Constant, List};

pub const BLUE: [u8; 4] = [70, 138, 222, 255];

/// A surface from a formula
#[derive(Args)]
pub struct Surface {
    /// Such as "0.1*sin(20*x) - z^2". --kind says what it stands for
    #[arg(allow_hyphen_values = true, default_value = SurfaceDesc::default().formula,
        required_if_eq_any = [("kind", "parametric"), ("kind", "implicit")], ignore_case = true)]
    formula: String,
    /// Give a name in the formula a value, such as a=2pi. The time is t. Any number of times
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    set: Vec<(String, f32)>,
    /// What the formula gives
    #[arg(long, value_enum, default_value_t = KindName::Height)]
    kind: KindName,
    /// Cells along X and Z, or u and v. For an implicit surface: NX,NY,NZ [default: 128 each]
    #[arg(long, value_name = "NX,NZ")]
    cells: Option<String>,
    /// The extent along X and Z, centred on the origin. For an implicit surface: X,Y,Z [default: 1 each]
    #[arg(long, value_name = "X,Z")]
    size: Option<String>,
    /// Where a parametric surface's u starts and ends, such as 0,2pi
    #[arg(long, value_name = "FROM,TO", default_value_t = List(SurfaceDesc::default().u_range.map(Constant)))]
    u_range: List<Constant, 2>,
    /// The same for v
    #[arg(long, value_name = "FROM,TO", default_value_t = List(SurfaceDesc::default().v_range.map(Constant)))]
    v_range: List<Constant, 2>,
    /// Stand a height field up, facing -Z
    #[arg(long)]
    upright: bool,
    #[command(flatten)]
    edits: Edits,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum KindName {
    /// y in terms of x and z
    Height,
    /// x, y and z in terms of u and v
    Parametric,
    /// An equation in x, y and z
    Implicit,
}

/// The X, Y and Z that `flag` gives, if it does. Only an implicit surface has a Y.
fn sides<T: Copy + FromStr<Err: Display>>(
    flag: &str,
    text: Option<&str>,
    kind: Kind,
    defaults: [T; 3],
) -> Result<[T; 3]> {
    let given = match text {
        None => Ok(defaults),
        Some(text) if kind == Kind::Implicit => text.parse().map(|List(sides)| sides),
        Some(text) => text.parse().map(|List([x, z])| [x, defaults[1], z]),
    };
    given.map_err(|fault| Error::new(ErrorKind::InvalidArgument, format!("{flag}: {fault}")))
}

fn parameter(text: &str) -> Result<(String, f32), String> {
    let (name, value) = text.split_once('=').ok_or("it has no \"=\"")?;
    let Constant(value) = value.trim().parse().map_err(|_| format!("{value:?} is not a number"))?;
    Ok((name.trim().into(), value))
}

impl Surface {
    pub fn check(&self, given: &Given) -> Checked {
        let is_parametric = self.kind == KindName::Parametric;
        given.only_if("u-range v-range", is_parametric, "--kind parametric")?;
        given.only_if("size", !is_parametric, "--kind height or implicit")?;
        given.only_if("upright", self.kind == KindName::Height, "--kind height")?;
        self.edits.check(given)?;
        self.output.check(given)
    }

    pub fn run(self) -> Result<()> {
        let latest: BTreeMap<_, _> =
            self.set.iter().map(|(name, value)| (&**name, *value)).collect();
        let kind = match self.kind {
            KindName::Height => Kind::Height,
            KindName::Parametric => Kind::Parametric,
            KindName::Implicit => Kind::Implicit,
        };
        let usual = SurfaceDesc::default();
        let cells = [usual.cells_x, usual.cells_y, usual.cells_z];
        let [cells_x, cells_y, cells_z] = sides("--cells", self.cells.as_deref(), kind, cells)?;
        let size = [usual.size_x, usual.size_y, usual.size_z];
        let [size_x, size_y, size_z] = sides("--size", self.size.as_deref(), kind, size)?;
        let desc = SurfaceDesc {
            formula: &self.formula,
            parameters: &Vec::from_iter(latest),
            kind,
            cells_x,
            cells_y,
            cells_z,
            size_x,
            size_y,
            size_z,
            u_range: self.u_range.0.map(|Constant(end)| end),
            v_range: self.v_range.0.map(|Constant(end)| end),
            upright: self.upright,
            ..usual
        };
        let mut mesh = self.limits.mesh()?;
        surface::build(&mut mesh, &desc)?;
        // A misspelt `a`, `b` or `t` would otherwise leave its default in force, unnoticed.
        let used = surface::parameters(desc.kind, desc.formula)?;
        for (name, _) in desc.parameters {
            if !used.contains(&name.trim().to_lowercase()) {
                let message = format!("--set: the formula has no parameter {name:?}");
                return Err(Error::new(ErrorKind::InvalidArgument, message));
            }
        }
        self.output.deliver_mesh("surface", mesh, &self.edits, BLUE)
    }
}
