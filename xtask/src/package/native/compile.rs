//! Runs Cargo for one target.

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::{Build, seal, toolchain};

/// The static library's name everywhere but under MSVC.
pub const ARCHIVE: &str = "libmeshkiln.a";
pub const MSVC_ARCHIVE: &str = "meshkiln.lib";

#[derive(Default)]
pub struct Job<'a> {
    pub triple: &'a str,
    /// Whether Cargo makes the shared library too.
    pub links: bool,
    /// For rustc, on every crate.
    pub flags: &'a [&'a str],
    /// The crates of the standard library to compile anew, when it needs `flags` too.
    pub own_std: Option<&'a str>,
    pub environment: &'a [(&'a str, &'a str)],
}

impl<'a> Job<'a> {
    pub fn new(triple: &'a str) -> Self {
        Self { triple, ..Self::default() }
    }
}

/// The folder in which Cargo left a job's libraries.
pub struct Compiled<'a> {
    build: &'a Build<'a>,
    folder: PathBuf,
}

impl Compiled<'_> {
    /// Copies a file to the results.
    pub fn take(&self, name: &str) -> Result<PathBuf> {
        let copy = self.build.folder.join(name);
        self.build.sh.copy_file(self.folder.join(name), &copy)?;
        Ok(copy)
    }

    /// Seals the static library, and puts it with the results.
    pub fn take_sealed(&self) -> Result<PathBuf> {
        seal::run(self.build, &self.folder.join(ARCHIVE))
    }
}

/// Compiles the plugin: optimised, without the command line, and with no path of this machine.
pub fn run<'a>(build: &'a Build<'a>, job: &Job) -> Result<Compiled<'a>> {
    let triple = job.triple;
    let rust = match job.own_std {
        Some(_) => build.tools.rust_with_source()?,
        None => build.tools.rust_for(triple)?,
    };
    let std = rust.builds_std.then(|| format!("-Zbuild-std={}", job.own_std.unwrap_or("std")));
    let mut flags = vec![
        format!("--remap-path-prefix={}=crates", toolchain::registry_sources()?.display()),
        format!("--remap-path-prefix={}=rust", rust.sysroot.display()),
    ];
    flags.extend(job.flags.iter().map(|&flag| flag.into()));
    // Without the `lib` type, Cargo optimises across crates.
    let types = if job.links { "cdylib,staticlib" } else { "staticlib" };
    // Sealing starts from one object, which for ELF the linker can make. MSVC's is not sealed.
    let needs_one_object = !triple.contains("-linux-") && !triple.ends_with("-msvc");
    let (cargo, folder) = (rust.program("cargo"), build.tools.folder.join("build"));

    eprintln!("Building the library for {triple}");
    cmd!(build.sh, "{cargo} rustc {std...} --release --locked --lib --no-default-features")
        .args(["--target", triple, "--crate-type", types, "--target-dir"])
        .arg(&folder)
        .args(["--", "-Cstrip=symbols"])
        .args(needs_one_object.then_some("-Clto=fat"))
        .env("RUSTC", rust.program("rustc"))
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        // For -Zbuild-std. The build scripts that all targets share would run again if it varied.
        .env("RUSTC_BOOTSTRAP", "1")
        .envs(job.environment.iter().copied())
        .quiet()
        .run()?;
    Ok(Compiled { build, folder: folder.join(triple).join("release") })
}
