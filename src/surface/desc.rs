//! What a surface is made from.

use std::f32::consts::TAU;
use std::ffi::CStr;

use crate::check::Check;
use crate::formula::{self, Signature};
use crate::job::Job;
use crate::non_exhaustive::NonExhaustive;
use crate::{Error, Mesh, Result};

/// The default formula.
pub(crate) const BOWL: &CStr = c"a*x^2 + b*z^2";

/// The most cells along one side.
const MAX_SIDE: i32 = 1 << 20;

/// What a formula stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// `y` in terms of `x` and `z`, over a grid that is centred on the origin.
    #[default]
    Height,
    /// `x`, `y` and `z` in terms of `u` and `v`.
    Parametric,
    /// A value in terms of `x`, `y` and `z`, in a box that is centred on the origin. The surface is
    /// where it is 0, and the inside where it is less.
    Implicit,
    /// How far to move each vertex of `source` outwards, in terms of its `x`, `y` and `z`.
    Displacement,
}

/// Stands in for a formula. It gets many points, each as the coordinates that its [`Kind`] names,
/// one after another, and stores each one's result, or three for a parametric surface. They come
/// as NaN, which is "undefined". An error ends the build.
#[derive(Clone, Copy)]
pub struct Function<'a>(pub &'a formula::External<'a>);

/// A surface of any [`Kind`]. Formulas are in Unity's axes, in metres, whatever the mesh's space.
#[derive(Clone)]
pub struct SurfaceDesc<'a> {
    /// Default: a height field.
    pub kind: Kind,
    /// In terms of the kind's coordinates, `t` and the parameters. Default `a*x^2 + b*z^2`.
    pub formula: &'a str,
    /// Used in place of `formula`. Normals then come from the neighbours. Default: none.
    pub function: Option<Function<'a>>,
    /// Names and their values, at most 256. Unless they are given here, `a` is 0.8, `b` is 0.1 and
    /// `t` is `time`. Default: none.
    pub parameters: &'a [(&'a str, f32)],
    /// The formula's `t`, in seconds. Default 0.
    pub time: f32,
    /// Cells along X, or along `u`. At least 1. Default 128.
    pub cells_x: i32,
    /// Cells along Y, for an implicit surface. At least 1. Default 128.
    pub cells_y: i32,
    /// Cells along Z, or along `v`. At least 1. Default 128.
    pub cells_z: i32,
    /// The extent along X, in metres. Above 0. Default 1.
    pub size_x: f32,
    /// The extent along Y, for an implicit surface. Above 0. Default 1.
    pub size_y: f32,
    /// The extent along Z. Above 0. Default 1.
    pub size_z: f32,
    /// Where `u` starts and ends. Default 0 and 2 pi.
    pub u_range: [f32; 2],
    /// Where `v` starts and ends. Default 0 and 2 pi.
    pub v_range: [f32; 2],
    /// A height field writes (x, z, y): a sheet that stands, and faces -Z. Default false.
    pub upright: bool,
    /// The mesh that a displacement moves. Default: none.
    pub source: Option<&'a Mesh>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for SurfaceDesc<'_> {
    fn default() -> Self {
        Self {
            kind: Kind::default(),
            formula: BOWL.to_str().expect("it is ASCII"),
            function: None,
            parameters: &[],
            time: 0.0,
            cells_x: 128,
            cells_y: 128,
            cells_z: 128,
            size_x: 1.0,
            size_y: 1.0,
            size_z: 1.0,
            u_range: [0.0, TAU],
            v_range: [0.0, TAU],
            upright: false,
            source: None,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl Kind {
    pub(crate) fn signature(self) -> &'static Signature {
        match self {
            Self::Height => &formula::HEIGHT,
            Self::Parametric => &formula::PARAMETRIC,
            Self::Implicit => &formula::IMPLICIT,
            Self::Displacement => &formula::DISPLACEMENT,
        }
    }
}

impl SurfaceDesc<'_> {
    /// Checks the fields that its kind uses.
    pub(super) fn validate(&self) -> Result<()> {
        let check = Check("surface");
        if self.kind != Kind::Displacement {
            check.count("cells_x", self.cells_x, 1..=MAX_SIDE)?;
            check.count("cells_z", self.cells_z, 1..=MAX_SIDE)?;
        }
        if matches!(self.kind, Kind::Height | Kind::Implicit) {
            check.positive("size_x", self.size_x)?;
            check.positive("size_z", self.size_z)?;
        }
        match self.kind {
            Kind::Height => {}
            Kind::Parametric => {
                for (field, [start, end]) in [("u_range", self.u_range), ("v_range", self.v_range)]
                {
                    check.signed(field, start)?;
                    check.signed(field, end)?;
                    if start == end {
                        let value = format!("{start:?} to {end:?}");
                        return Err(check.fail(field, value, "two different numbers"));
                    }
                }
            }
            Kind::Implicit => {
                check.count("cells_y", self.cells_y, 1..=MAX_SIDE)?;
                check.positive("size_y", self.size_y)?;
            }
            Kind::Displacement if self.source.is_none() => {
                return Err(Error::invalid("surface: a displacement needs a source mesh"));
            }
            Kind::Displacement => {}
        }
        check.within("time", self.time, f32::MIN..=f32::MAX)
    }

    /// Refuses a grid of `cells_x` by `cells_z` that is past the budget.
    pub(super) fn afford_grid(&self, job: &Job) -> Result<()> {
        let (columns, rows) = (self.cells_x as u64, self.cells_z as u64);
        let what = format_args!("surface: {columns} x {rows} cells");
        job.afford((columns + 1) * (rows + 1), columns * rows * 6, what, "Use fewer cells")
    }

    /// The values of the parameters that need not be given.
    pub(super) fn defaults(&self) -> [(&'static str, f32); 3] {
        [("t", self.time), ("a", 0.8), ("b", 0.1)]
    }
}
