//! Checks a shell block: runs its `meshkiln` commands, and parses the rest.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use xshell::{Shell, cmd};

use super::page::{Block, Page};
use crate::Task;
use crate::cargo::Built;

/// The endings of the files that `meshkiln` reads.
const INPUTS: [&str; 6] = [".dat", ".io", ".ldr", ".mpd", ".vox", ".zip"];

/// What to do when a command writes `NAME.png`, and its page shows `images/NAME.png`.
#[derive(Clone, Copy)]
pub enum Pictures {
    Compare,
    Replace,
}

pub fn run(
    sh: &Shell,
    page: &Page,
    block: &Block,
    built: &Built,
    pictures: Pictures,
) -> Result<()> {
    cmd!(sh, "sh -n").stdin(&block.code).quiet().run()?;
    let program = built.program()?;
    let scratch = sh.create_temp_dir()?;
    for line in block.code.replace("\\\n", " ").lines() {
        let words = shlex::split(line).with_context(|| format!("{line}: a quote is left open"))?;
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        for command in words.split(|word| ["&&", "||", "|", ";", ">"].contains(word)) {
            let result = match command {
                ["cargo", "run", "--release", "--", arguments @ ..] => {
                    run_meshkiln(sh, &program, arguments, scratch.path())
                }
                [name, arguments @ ..] if name.rsplit('/').next() == Some("meshkiln") => {
                    run_meshkiln(sh, &program, arguments, scratch.path())
                }
                ["cargo", "xtask", ..] => parse_task(&command[1..]),
                _ => Ok(()),
            };
            result.with_context(|| line.to_owned())?;
        }
    }

    for link in &page.links {
        let drawn = link.target.strip_prefix("images/").map(|name| scratch.path().join(name));
        let Some(drawn) = drawn.filter(|path| path.exists()) else { continue };
        let (shown, drawn) = (page.folder().join(&link.target), sh.read_binary_file(drawn)?);
        match pictures {
            Pictures::Replace => sh.write_file(shown, drawn)?,
            Pictures::Compare => ensure!(
                sh.read_binary_file(shown)? == drawn,
                "{} is not what this command draws: run `cargo xtask pictures`",
                link.target
            ),
        }
    }
    Ok(())
}

/// A command whose input is not in the project must get as far as missing that file.
fn run_meshkiln(sh: &Shell, program: &Path, arguments: &[&str], scratch: &Path) -> Result<()> {
    let mut command = sh.cmd(program).env_remove("LDRAWDIR");
    let mut missing = Vec::new();
    for &argument in arguments {
        let is_input = INPUTS.iter().any(|ending| argument.ends_with(ending));
        if is_input && sh.path_exists(argument) {
            command = command.arg(sh.current_dir().join(argument));
        } else {
            missing.extend(is_input.then_some(argument));
            command = command.arg(argument);
        }
    }
    let output = std::process::Command::from(command).current_dir(scratch).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let lacks_input = output.status.code() == Some(1) && missing.iter().any(|it| said.contains(it));
    ensure!(output.status.success() || lacks_input, "{}", said.trim());
    Ok(())
}

fn parse_task(words: &[&str]) -> Result<()> {
    match Task::try_parse_from(words) {
        // Help comes as an error too.
        Err(error) if error.use_stderr() => Err(error.into()),
        _ => Ok(()),
    }
}
