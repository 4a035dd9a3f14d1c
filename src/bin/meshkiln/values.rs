//! Values of flags that are more than one plain number.

use std::fmt::{self, Display};
use std::str::FromStr;

/// A number, or a formula of none but numbers, such as `2pi`.
#[derive(Clone, Copy)]
pub struct Constant(pub f32);

impl FromStr for Constant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let formula = meshkiln::Formula::parse(text).map_err(|error| error.to_string())?;
        let value = Some(formula.height(f32::NAN, f32::NAN)).filter(|value| value.is_finite());
        value.map(Self).ok_or_else(|| "it is not a number".into())
    }
}

impl Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Any number of numbers, with commas between them.
#[derive(Clone)]
pub struct Numbers<T>(pub Vec<T>);

impl<T: FromStr<Err: Display>> FromStr for Numbers<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |item: &str| item.trim().parse().map_err(|error| format!("{item:?}: {error}"));
        // Unity prints a vector in brackets.
        let bare = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        bare.unwrap_or(text).split(',').map(parse).collect::<Result<_, _>>().map(Self)
    }
}

/// The numbers of a flag, or none if it was not given.
pub fn numbers<T>(flag: &Option<Numbers<T>>) -> &[T] {
    flag.as_ref().map_or(&[], |Numbers(items)| items)
}

/// Just `N` numbers.
#[derive(Clone, Copy)]
pub struct List<T, const N: usize>(pub [T; N]);

impl<T: FromStr<Err: Display>, const N: usize> FromStr for List<T, N> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong_count = |items: Vec<T>| {
            format!("it takes {N} numbers with commas between them, not {}", items.len())
        };
        text.parse::<Numbers<T>>()?.0.try_into().map(Self).map_err(wrong_count)
    }
}

impl<T: Display, const N: usize> Display for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.each_ref().map(T::to_string).join(","))
    }
}
