//! Builds and runs the benchmarks in `benches/`.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::csharp::package::{self, Build};
use crate::csharp::{Assembly, PACKAGE, Runtime, Toolchain, sources_in};
use crate::package::native;
use crate::{cargo, tools};

/// Times the shipped library beside its peers, on the workloads whose names hold `filter`.
pub fn run(sh: &Shell, filter: Option<String>) -> Result<()> {
    let library = native::build_for_this_machine(sh)?.shared.context("no shared library")?;
    let built = cargo::build(sh, &["build", "--release", "--locked"])?;
    let command = built.shared()?.with_file_name(format!("meshkiln{EXE_SUFFIX}"));
    let folder = sh.create_dir("target/bench")?;
    let python = python_with_peer(sh)?;

    let toolchain = Toolchain::find(sh)?;
    let player = Build { package: PACKAGE.as_ref(), output: &folder, defines: &[], nunit: None };
    let references = package::compile(sh, &toolchain, &player)?;
    sh.copy_file(&library, &folder)?;
    let managed = Assembly {
        output: folder.join("Managed.exe"),
        sources: sources_in(sh, "benches/managed")?,
        references,
        ..Assembly::default()
    };
    toolchain.compile(sh, &managed)?;
    let on_mono =
        std::process::Command::from(toolchain.command(sh, Runtime::Mono, &managed.output));
    let (mono, arguments) = (on_mono.get_program(), on_mono.get_args());

    // The peers are built for this CPU. Our side is the library above, which runs on any.
    cmd!(
        sh,
        "cargo run --release --locked --manifest-path benches/Cargo.toml --target-dir {folder} --"
    )
    .env("RUSTFLAGS", "-C target-cpu=native")
    .arg("--library")
    .arg(library)
    .arg("--command")
    .arg(command)
    .arg("--python")
    .arg(python)
    .arg("--scratch")
    .arg(&folder)
    .args(filter.map(|filter| format!("--filter={filter}")))
    .arg("--")
    .arg(mono)
    .args(arguments)
    .quiet()
    .run()?;
    Ok(())
}

/// A Python with ldraw2mesh and xatlas, which are installed if the real models are there.
fn python_with_peer(sh: &Shell) -> Result<PathBuf> {
    let folder = sh.current_dir().join("target/tools/ldraw2mesh");
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let is_installed =
        || cmd!(sh, "{python} -c 'import ldraw2mesh, numpy, xatlas'").quiet().output().is_ok();
    if std::env::var_os("MESHKILN_CORPUS").is_some() && !is_installed() {
        eprintln!("Downloading ldraw2mesh and xatlas from PyPI to {}", folder.display());
        let system = tools::require(sh, "python3", "python3-venv")?;
        cmd!(sh, "{system} -m venv {folder}").run()?;
        cmd!(sh, "{python} -m pip install --quiet ldraw2mesh==0.1.1 numpy xatlas==0.0.11").run()?;
    }
    Ok(python)
}
