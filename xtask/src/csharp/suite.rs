//! Compiles the Unity package and runs its tests on both runtimes.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::package::{self, Build};
use super::{Assembly, PACKAGE, Runtime, Toolchain, meta, nunit, sources_in};
use crate::cargo;

/// Checks the package, and runs every C# test against `native_library`.
pub fn test(sh: &Shell, native_library: &Path) -> Result<()> {
    meta::check(sh, PACKAGE.as_ref())?;
    let tools = Toolchain::find(sh)?;
    // A player has no Editor to call. These two differ in their imports, threads and object ids.
    for defines in [&["UNITY_IOS"][..], &["UNITY_WEBGL", "UNITY_6000_3_OR_NEWER"]] {
        let output = &empty_folder(sh, "target/csharp/player")?;
        let player = Build { package: PACKAGE.as_ref(), output, defines, nunit: None };
        package::compile(sh, &tools, &player)?;
    }

    let runner = compile_tests(sh, &tools)?;
    let plugin = plugin_beside(&runner);
    run(sh, &tools, &runner, &["MissingLibraryTests"])?;
    for (kind, tests) in [("old", "OldLibraryTests"), ("foreign", "ForeignLibraryTests")] {
        let source = "tests/csharp/old_library.rs";
        cmd!(sh, "rustc --crate-type cdylib --cfg {kind} {source} -o {plugin}").quiet().run()?;
        run(sh, &tools, &runner, &[tests])?;
    }
    sh.copy_file(native_library, &plugin)?;
    run(sh, &tools, &runner, &[])
}

/// Runs the tests whose names hold `filter`, against a dev build of the library.
pub fn test_named(sh: &Shell, filter: &str) -> Result<()> {
    let tools = Toolchain::find(sh)?;
    let runner = compile_tests(sh, &tools)?;
    sh.copy_file(dev_library(sh)?, plugin_beside(&runner))?;
    run(sh, &tools, &runner, &[filter])
}

/// Builds the shared library in the dev profile.
pub fn dev_library(sh: &Shell) -> Result<PathBuf> {
    let mut files = cargo::build(sh, &["build", "--lib"])?.files.into_iter();
    let library = files.find(|file| file.to_string_lossy().ends_with(DLL_SUFFIX));
    library.context("Cargo built no shared library")
}

/// Compiles the package as the Editor does, and the runner with the tests in `tests/csharp`.
fn compile_tests(sh: &Shell, tools: &Toolchain) -> Result<PathBuf> {
    let output = &empty_folder(sh, "target/csharp/editor")?;
    let nunit = output.join("nunit.framework.dll");
    sh.copy_file(nunit::find(sh)?, &nunit)?;
    let defines = &["UNITY_EDITOR"];
    let editor = Build { package: PACKAGE.as_ref(), output, defines, nunit: Some(&nunit) };
    let mut references = package::compile(sh, tools, &editor)?;
    references.push(nunit);

    let mut sources = sources_in(sh, "tests/csharp/Runner")?;
    sources.extend(sources_in(sh, "tests/csharp/Tests")?);
    let flags = vec!["-unsafe".into()];
    let runner = Assembly { output: output.join("Runner.exe"), sources, references, flags };
    tools.compile(sh, &runner)?;
    Ok(runner.output)
}

fn run(sh: &Shell, tools: &Toolchain, runner: &Path, filter: &[&str]) -> Result<()> {
    let mut failed = Vec::new();
    for runtime in [Runtime::Mono, Runtime::DotNet] {
        println!("C# on {runtime:?} {}", filter.join(" "));
        if tools.command(sh, runtime, runner).args(filter).run().is_err() {
            failed.push(runtime);
        }
    }
    ensure!(failed.is_empty(), "C# tests failed on {failed:?}");
    Ok(())
}

fn plugin_beside(program: &Path) -> PathBuf {
    program.with_file_name(format!("{DLL_PREFIX}meshkiln{DLL_SUFFIX}"))
}

pub fn empty_folder(sh: &Shell, folder: &str) -> Result<PathBuf> {
    sh.remove_path(folder)?;
    Ok(sh.create_dir(folder)?)
}
