//! Refuses a flag that would do nothing as the command line stands.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::report::print_warnings;

/// Scripts pass these whatever else they ask for, so an idle one only gets a warning.
const FORGIVEN: [&str; 5] = ["height-smooth", "scale", "optimize", "lod", "lightmap-uv"];

/// What is wrong with the command line, if anything is.
pub type Checked = Result<(), String>;

/// The flags that the user typed.
pub struct Given<'a> {
    pub command: &'a Command,
    pub matches: &'a ArgMatches,
}

impl Given<'_> {
    /// None of `flags`, which have spaces between them, may be given unless `is_met`. `need` says how
    /// to meet it.
    pub fn only_if(&self, flags: &str, is_met: bool, need: &str) -> Checked {
        for flag in flags.split_whitespace().filter(|flag| self.has(flag) && !is_met) {
            let fault = format!("--{flag} does nothing without {need}");
            if !FORGIVEN.contains(&flag) {
                return Err(fault);
            }
            print_warnings(&[fault]);
        }
        Ok(())
    }

    /// None of `flags` may be given without the flag `needed`.
    pub fn only_with(&self, flags: &str, needed: &str) -> Checked {
        self.only_if(flags, self.has(needed), &format!("--{needed}"))
    }

    pub fn has(&self, flag: &str) -> bool {
        let arg = self.command.get_arguments().find(|arg| arg.get_long() == Some(flag));
        let id = arg.expect("each rule names a flag of its command").get_id();
        self.matches.value_source(id.as_str()) == Some(ValueSource::CommandLine)
    }
}
