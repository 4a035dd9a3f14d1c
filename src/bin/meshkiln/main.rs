//! The `meshkiln` command: each generator as a subcommand. docs/command-line.md is its manual.

mod edits;
mod gallery;
mod given;
mod height_map;
mod ldraw;
mod lightmap;
mod limits;
mod optimize;
mod output;
mod pipe;
mod report;
mod scenery;
mod surface;
mod terrain;
mod values;
mod voxels;
mod wording;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};
use given::{Checked, Given};

/// Builds procedural meshes, and writes them as .glb, .obj or .png.
///
/// Positions and formulas are in Unity's axes: left-handed, with Y up, in metres. Mesh files are right-handed.
#[derive(Parser)]
#[command(version)]
enum Command {
    Gallery(gallery::Gallery),
    Pipe(pipe::Pipe),
    Surface(surface::Surface),
    Terrain(terrain::Terrain),
    Voxels(voxels::Voxels),
    Ldraw(ldraw::Ldraw),
}

impl Command {
    fn check(&self, given: &Given) -> Checked {
        match self {
            Self::Gallery(_) => Ok(()),
            Self::Pipe(command) => command.check(given),
            Self::Surface(command) => command.check(given),
            Self::Terrain(command) => command.check(given),
            Self::Voxels(command) => command.check(given),
            Self::Ldraw(command) => command.check(given),
        }
    }

    fn run(self) -> meshkiln::Result<()> {
        match self {
            Self::Gallery(command) => command.run(),
            Self::Pipe(command) => command.run(),
            Self::Surface(command) => command.run(),
            Self::Terrain(command) => command.run(),
            Self::Voxels(command) => command.run(),
            Self::Ldraw(command) => command.run(),
        }
    }
}

/// Lets the value of a flag start with a minus, as in `--origin -5,-5`, and have any letter case.
fn lenient(arg: Arg) -> Arg {
    let is_flag_with_value = !arg.is_positional() && arg.get_action().takes_values();
    if is_flag_with_value { arg.allow_hyphen_values(true).ignore_case(true) } else { arg }
}

/// Ends the program if the command line is wrong.
fn parse() -> Command {
    let mut parser = Command::command().mut_subcommands(|command| command.mut_args(lenient));
    let matches = parser.get_matches_mut();
    let parsed = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let (name, matches) = matches.subcommand().expect("it parsed as a subcommand");
    let command = parser.find_subcommand_mut(name).expect("it parsed as a subcommand");
    match parsed.check(&Given { command, matches }) {
        Ok(()) => parsed,
        Err(fault) => command.error(ErrorKind::MissingRequiredArgument, fault).exit(),
    }
}

fn main() -> ExitCode {
    match parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // If stderr is closed too, the exit code is all that is left.
            let _ = writeln!(io::stderr(), "error: {}", wording::in_flags(&error.to_string()));
            ExitCode::FAILURE
        }
    }
}
