//! A program of the first release, and the files that it stored, on today's library.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::FOLDER;
use crate::c;
use crate::cargo::Built;

const SOURCE: &str = "tests/released/client.c";

/// Keeps today's header, and has the client store its files, unless that has been done.
pub fn record(sh: &Shell, built: &Built) -> Result<()> {
    let header = Path::new(FOLDER).join("meshkiln.h");
    if sh.path_exists(&header) && sh.path_exists(Path::new(FOLDER).join("c.txt")) {
        return Ok(());
    }
    sh.create_dir(FOLDER)?;
    sh.copy_file(built.generated.join("meshkiln.h"), header)?;
    let program = c::compile(sh, &[SOURCE.into()], FOLDER.as_ref(), built.shared()?)?;
    Ok(cmd!(sh, "{program} store").quiet().run()?)
}

/// Runs the client, which checks its results, and gives what it found of stored seeds and names.
pub fn facts(sh: &Shell, built: &Built) -> Result<Vec<String>> {
    let run = |headers: &Path| -> Result<String> {
        let program = c::compile(sh, &[SOURCE.into()], headers, built.shared()?)?;
        Ok(cmd!(sh, "{program}").quiet().read()?)
    };
    let found = run(FOLDER.as_ref()).context("a program built with the released header fails")?;
    run(&built.generated).context("a released program fails when it is built again")?;
    Ok(found.lines().map(String::from).collect())
}
