//! Refusals of what parses, but is likely to mean something else.

use super::Parser;
use crate::Result;
use crate::formula::lexer::{Kind, Token};
use crate::suggest::quoted;

impl<'a> Parser<'a> {
    /// Letter case is ignored, but a textbook's `R` and `r` are two things.
    pub(super) fn check_spelling(&mut self, name: Token<'a>) -> Result<()> {
        if name.text.chars().count() > 1 {
            return Ok(());
        }
        let lower = name.text.to_lowercase();
        match self.letters.iter().find(|first| first.text.to_lowercase() == lower) {
            Some(first) if first.text != name.text => {
                let (this, that) = (quoted(name.text), quoted(first.text));
                let message = format!("{this} and {that} are one name, as letter case is ignored");
                return Err(name.place.error(format_args!("{message}; rename one")));
            }
            Some(_) => {}
            None => self.letters.push(name),
        }
        Ok(())
    }

    /// Once a formula has a value named `f`, `2f` is no longer plainly C#'s 2.
    pub(super) fn check_no_suffix(&mut self, name: &str) -> Result<()> {
        if name != "f" || std::mem::replace(&mut self.reads_f, true) {
            return Ok(());
        }
        let has_suffix = |token: &&Token| {
            matches!(token.kind, Kind::Number(_)) && token.text.ends_with(['f', 'F'])
        };
        self.tokens.iter().find(has_suffix).map_or(Ok(()), |number| {
            let digits = &number.text[..number.text.len() - 1];
            let cure = format!("write {digits}*f, or {digits}");
            Err(number.place.error(format_args!("{} is ambiguous; {cure}", quoted(number.text))))
        })
    }

    /// `xy = z` would define a name, where an equation was meant.
    pub(super) fn check_not_a_product(&self, name: Token) -> Result<()> {
        let is_axis = |letter: char| self.axis(&letter.to_lowercase().to_string()).is_some();
        if !name.text.chars().all(|letter| is_axis(letter) || letter.is_ascii_digit()) {
            return Ok(());
        }
        let cure = "write a product as x*y, and a power as x^2";
        Err(name.place.error(format_args!("unknown name {}; {cure}", quoted(name.text))))
    }
}
