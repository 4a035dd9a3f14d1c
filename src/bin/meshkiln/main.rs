//! The `meshkiln` command: each generator as a subcommand. docs/command-line.md is its manual.

mod edits;
mod gallery;
mod height_map;
mod ldraw;
mod lightmap;
mod optimize;
mod output;
mod pipe;
mod report;
mod scenery;
mod surface;
mod terrain;
mod values;
mod voxels;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser};

/// Builds procedural meshes, and writes them as .glb, .obj or .png.
///
/// Positions and formulas are in Unity's axes: left-handed, with Y up. Mesh files are right-handed.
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

/// Lets the value of a flag start with a minus, as in `--origin -5,-5`.
fn allow_negative_value(arg: Arg) -> Arg {
    let is_flag_with_value = !arg.is_positional() && arg.get_action().takes_values();
    if is_flag_with_value { arg.allow_hyphen_values(true) } else { arg }
}

fn main() -> ExitCode {
    let parser =
        Command::command().mut_subcommands(|command| command.mut_args(allow_negative_value));
    let command = Command::from_arg_matches(&parser.get_matches()).unwrap_or_else(|e| e.exit());
    match command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // If stderr is closed too, the exit code is all that is left.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
