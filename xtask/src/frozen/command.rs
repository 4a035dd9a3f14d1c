//! The command's flags with their defaults and choices, from its help, and the keys of `--json`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::Listing;
use crate::cargo;

const COMMANDS: [&str; 6] = ["gallery", "pipe", "surface", "terrain", "voxels", "ldraw"];

/// Between them they print every key.
const REPORTS: [&str; 3] =
    ["surface --cells 2,2 --simplify 0.5 --lightmap-uv", "voxels frames.vox", "ldraw"];

pub fn listing(sh: &Shell) -> Result<Listing> {
    let (program, mut facts) = (cargo::build(sh, &["build"])?.program()?, Vec::new());
    for command in COMMANDS {
        let help = cmd!(sh, "{program} {command} -h").read()?;
        let flags: Vec<_> = help.lines().flat_map(facts_of_flag).collect();
        ensure!(!flags.is_empty(), "the help of {command} lists no flag");
        facts.extend(flags.iter().map(|fact| format!("{command} {fact}")));
    }
    facts.extend(keys(sh, &program)?);
    Ok(Listing { name: "command", facts })
}

/// What a line such as `-o, --output <DIR>  The folder [default: gallery]` promises.
fn facts_of_flag(line: &str) -> Vec<String> {
    let (usage, about) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
    if !usage.starts_with('-') {
        return Vec::new();
    }
    let (names, value) = usage.split_once(" <").map_or((usage, ""), |it| (it.0, " VALUE"));
    let mut facts: Vec<_> = names.split(", ").map(|name| format!("{name}{value}")).collect();
    let flag = names.rsplit(' ').next().unwrap_or(names);
    let noted = |label| Some(about.split_once(label)?.1.split_once(']')?.0);
    // One in words may be reworded.
    let default = noted("[default: ").filter(|default| !default.contains(' '));
    facts.extend(default.map(|default| format!("{flag} defaults to {default}")));
    let choices = noted("[possible values: ").into_iter().flat_map(|list| list.split(", "));
    facts.extend(choices.map(|choice| format!("{flag} takes {choice}")));
    facts
}

fn keys(sh: &Shell, program: &Path) -> Result<Vec<String>> {
    let folder = sh.create_temp_dir()?;
    let _inside = sh.push_dir(folder.path());
    sh.write_file("frames.vox", crate::gltf::frames_vox())?;
    let mut facts = Vec::new();
    for line in REPORTS {
        let arguments = line.split(' ');
        let report: Value =
            serde_json::from_str(&cmd!(sh, "{program} {arguments...} --json").read()?)?;
        for (key, value) in report.as_object().context("a report is no object")? {
            facts.push(format!("--json has {key}"));
            let inner = value.get(0).unwrap_or(value).as_object().into_iter().flatten();
            facts.extend(inner.map(|(inner, _)| format!("--json has {key}.{inner}")));
        }
    }
    Ok(facts)
}
