//! Range checks on a description's fields, worded alike for every generator.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::{DMat3, Mat3, Vec3};

use crate::{Error, Result};

/// The largest length or coordinate that a description may hold, in metres. Sums and squares of
/// such numbers stay finite in `f32`.
pub(crate) const MAX_LENGTH: f32 = 1e9;

/// The smallest size that a description may hold, in metres.
pub(crate) const MIN_LENGTH: f32 = 1e-9;

/// Checks the fields of one description. It holds the name that its messages begin with.
#[derive(Clone, Copy)]
pub(crate) struct Check(pub &'static str);

impl Check {
    /// The error for a `field` that holds `value` and must be as `rule` says.
    pub fn fail(self, field: &str, value: impl Display, rule: impl Display) -> Error {
        Error::invalid(format!("{}: {field} is {value}; it must be {rule}", self.0))
    }

    /// A whole number within `range`.
    pub fn count(self, field: &str, value: i32, range: RangeInclusive<i32>) -> Result<usize> {
        match (*range.start(), *range.end()) {
            _ if range.contains(&value) => Ok(value as usize),
            (least, i32::MAX) => Err(self.fail(field, value, format!("at least {least}"))),
            (least, most) => Err(self.fail(field, value, format!("from {least} to {most}"))),
        }
    }

    /// A number within `range`, which NaN never is.
    pub fn within(self, field: &str, value: f32, range: RangeInclusive<f32>) -> Result<()> {
        if range.contains(&value) {
            return Ok(());
        }
        let rule = format!("a number from {:?} to {:?}", range.start(), range.end());
        Err(self.fail(field, format!("{value:?}"), rule))
    }

    /// A size above zero.
    pub fn positive(self, field: &str, value: f32) -> Result<()> {
        if value <= 0.0 {
            return Err(self.fail(field, format!("{value:?}"), "above 0"));
        }
        self.within(field, value, MIN_LENGTH..=MAX_LENGTH)
    }

    /// A length that may be zero.
    pub fn length(self, field: &str, value: f32) -> Result<()> {
        self.within(field, value, 0.0..=MAX_LENGTH)
    }

    /// A length or coordinate of either sign.
    pub fn signed(self, field: &str, value: f32) -> Result<()> {
        self.within(field, value, -MAX_LENGTH..=MAX_LENGTH)
    }

    /// The axes of a placement, which can be inverted.
    pub fn scaling(self, field: &str, value: Mat3) -> Result<DMat3> {
        let linear = value.as_dmat3();
        let moderate =
            |matrix: DMat3| matrix.to_cols_array().iter().all(|entry| entry.abs() <= 1e9);
        if moderate(linear) && linear.determinant() != 0.0 && moderate(linear.inverse()) {
            return Ok(linear);
        }
        let rule = "one that scales by 1e-9 to 1e9 on every axis. Is the object's scale 0?";
        Err(self.fail(field, value, rule))
    }

    /// A point or an offset.
    pub fn point(self, field: &str, value: Vec3) -> Result<()> {
        if value.abs().cmple(Vec3::splat(MAX_LENGTH)).all() {
            return Ok(());
        }
        let Vec3 { x, y, z } = value;
        let rule = format!("three numbers from {:?} to {MAX_LENGTH:?}", -MAX_LENGTH);
        Err(self.fail(field, format!("({x:?}, {y:?}, {z:?})"), rule))
    }
}
