//! Runs Cargo, and finds what it built.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

/// What a Cargo command made of the `meshkiln` library.
pub struct Built {
    /// Where the build script wrote the header and the C# imports.
    pub generated: PathBuf,
    /// The libraries themselves.
    pub files: Vec<PathBuf>,
}

impl Built {
    /// The shared library.
    pub fn shared(&self) -> Result<&Path> {
        self.file(&[std::env::consts::DLL_EXTENSION])
    }

    /// The static library.
    pub fn archive(&self) -> Result<&Path> {
        self.file(&["a", "lib"])
    }

    /// The library that Rust programs link.
    pub fn rust_library(&self) -> Result<&Path> {
        self.file(&["rlib"])
    }

    /// The `meshkiln` command, if that was built too.
    pub fn program(&self) -> Result<PathBuf> {
        let name = format!("meshkiln{}", std::env::consts::EXE_SUFFIX);
        Ok(self.rust_library()?.with_file_name(name))
    }

    fn file(&self, endings: &[&str]) -> Result<&Path> {
        // A DLL's import library has the ending of a static one, after ".dll".
        let is_wanted = |path: &&PathBuf| {
            path.file_stem().is_some_and(|stem| !stem.to_string_lossy().contains('.'))
                && endings.iter().any(|ending| path.extension() == Some(ending.as_ref()))
        };
        Ok(self
            .files
            .iter()
            .find(is_wanted)
            .with_context(|| format!("Cargo built no {endings:?}"))?)
    }
}

/// Builds the library as it is shipped: optimised, and without the command line.
pub fn plugin(sh: &Shell) -> Result<Built> {
    build(sh, &["build", "--release", "--locked", "--lib", "--no-default-features"])
}

/// Runs Cargo with `arguments`, which must compile the library.
pub fn build(sh: &Shell, arguments: &[&str]) -> Result<Built> {
    let command = cmd!(sh, "cargo {arguments...} --message-format=json-render-diagnostics");
    let mut process = std::process::Command::from(command);
    let output = process.stderr(std::process::Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cargo {} failed", arguments.join(" "));

    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let messages = messages.collect::<Result<Vec<_>, _>>()?;
    let library = messages
        .iter()
        .find(|message| {
            let target = &message["target"];
            target["name"] == "meshkiln" && target["kind"][0] != "bin"
        })
        .context("Cargo did not build the library")?;
    let script = messages
        .iter()
        .find(|message| {
            message["package_id"] == library["package_id"] && message["out_dir"].is_string()
        })
        .context("Cargo did not run the build script")?;
    Ok(Built {
        generated: serde_json::from_value(script["out_dir"].clone())?,
        files: serde_json::from_value(library["filenames"].clone())?,
    })
}
