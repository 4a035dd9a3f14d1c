//! Matches the names that a formula leaves open with the values that its caller gives.

use super::functions;
use super::lexer::Place;
use crate::suggest::{guess, quoted};
use crate::{Error, Result};

/// The most parameters that a formula may use, and that a caller may give.
pub(crate) const MAX_PARAMETERS: usize = 256;

/// A name that the formula uses and does not define.
pub(super) struct Parameter {
    /// In lower case.
    pub name: String,
    /// Its first use.
    pub place: Place,
}

/// The names in a formula.
#[derive(Default)]
pub(super) struct Names {
    pub axes: &'static [&'static str],
    pub parameters: Vec<Parameter>,
    /// Those that the formula defines, in lower case.
    pub locals: Vec<String>,
}

/// Names are compared in lower case.
pub(super) fn lower_case(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().flat_map(char::to_lowercase)
}

fn is(name: &str, lower: &str) -> bool {
    lower_case(name).eq(lower.chars())
}

impl Names {
    /// The axes, as words.
    pub fn coordinates(&self) -> String {
        let (last, others) = self.axes.split_last().expect("there are two or three");
        format!("{} and {last}", others.join(", "))
    }

    /// Refuses values that are not numbers, and those that could only be ignored.
    pub fn check(&self, given: &[(&str, f32)]) -> Result<()> {
        if given.len() > MAX_PARAMETERS {
            let count = given.len();
            return Err(Error::invalid(format!(
                "formula: {count} parameters are given; the limit is {MAX_PARAMETERS}"
            )));
        }
        for &(name, value) in given {
            let mut taken = self.axes.iter().copied().chain(functions::constant_names());
            let fault = if !value.is_finite() {
                format!("is {value}; it must be a finite number")
            } else if taken.any(|taken| is(name, taken)) {
                "has the name of a coordinate or a constant; give it another".into()
            } else {
                continue;
            };
            return Err(Error::invalid(format!("formula: the parameter {} {fault}", quoted(name))));
        }
        Ok(())
    }

    /// The last value given for a parameter, or else its default.
    pub fn value(
        &self,
        index: usize,
        given: &[(&str, f32)],
        defaults: &[(&str, f32)],
    ) -> Result<f32> {
        let parameter = &self.parameters[index];
        let named = |entry: &&(&str, f32)| is(entry.0, &parameter.name);
        let mut matches = given.iter().rev().filter(named);
        let Some(&(name, value)) = matches.next().or_else(|| defaults.iter().find(named)) else {
            return Err(self.unknown(parameter, given.iter().chain(defaults).map(|entry| entry.0)));
        };
        match matches.find(|other| other.0 != name) {
            None => Ok(value),
            Some(other) => Err(Error::invalid(format!(
                "formula: the parameters {} and {} are one name, as letter case is ignored; \
                 rename one",
                quoted(other.0),
                quoted(name)
            ))),
        }
    }

    fn unknown<'a>(&'a self, parameter: &Parameter, given: impl Iterator<Item = &'a str>) -> Error {
        let given: Vec<String> = given.map(|name| lower_case(name).collect()).collect();
        let mut values: Vec<&str> = given.iter().chain(&self.locals).map(String::as_str).collect();
        values.extend(self.axes.iter().copied().chain(functions::constant_names()));
        let functions: Vec<&str> = functions::function_names().collect();
        let advice = match guess(&parameter.name, &values, &functions) {
            Some(guess) if guess == parameter.name && functions.contains(&&*guess) => {
                format!("did you mean \"{guess}(x)\"?")
            }
            Some(guess) => format!("did you mean \"{guess}\"?"),
            None => format!(
                "give it a value as a parameter, or define it first. The coordinates are {}, \
                 and the time is t",
                self.coordinates()
            ),
        };
        parameter.place.error(format_args!("unknown name {}; {advice}", quoted(&parameter.name)))
    }
}
