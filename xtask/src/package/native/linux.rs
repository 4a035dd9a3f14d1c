//! The Linux libraries. Zig links them against an old glibc, whichever this machine has.

use anyhow::Result;
use xshell::Cmd;

use super::compile::{self, Job};
use super::{Binaries, Build, Reach};

pub const SHARED: &str = "libmeshkiln.so";
/// The oldest that Rust supports.
pub const GLIBC: [u32; 2] = [2, 17];

/// A C compiler for Linux on `processor`, against the old glibc.
pub fn compiler<'a>(build: &Build<'a>, processor: &str) -> Result<Cmd<'a>> {
    let [major, minor] = GLIBC;
    build.tools.zig_cc(&format!("{processor}-linux-gnu.{major}.{minor}"))
}

pub(super) fn build(build: &Build, processor: &str, reach: Reach) -> Result<Binaries> {
    let triple = format!("{processor}-unknown-linux-gnu");
    let archive = compile::run(build, &Job::new(&triple))?.take_sealed()?;
    let (linker, unwinder) = match reach {
        Reach::ThisMachine => (build.sh.cmd("cc").quiet(), "-lgcc_s"),
        Reach::Everywhere => (compiler(build, processor)?, "-lunwind"),
    };
    let shared = build.folder.join(SHARED);
    linker
        .args(["-shared", "-O2", "-s"])
        .args(linker_flags(build)?.iter().flat_map(|flag| ["-Xlinker", flag]))
        .arg(&archive)
        .args([unwinder, "-lpthread", "-ldl", "-lm", "-o"])
        .arg(&shared)
        .run()?;
    Ok(Binaries { shared: Some(shared), archive: Some(archive), import_library: None })
}

/// What makes an ELF library of the static one, which exports the header's functions alone.
pub fn linker_flags(build: &Build) -> Result<Vec<String>> {
    let names = build.functions.join("; ");
    let script = build.write("exports.map", &format!("{{ global: {names}; local: *; }};\n"))?;
    let script = script.display().to_string();
    let flags = [
        "-soname",
        SHARED,
        "--version-script",
        &script,
        "--gc-sections",
        "--eh-frame-hdr",
        "-z",
        "defs",
        "-z",
        "now",
    ];
    let wanted = build.functions.iter().flat_map(|name| ["-u", name]);
    Ok(flags.into_iter().chain(wanted).map(String::from).collect())
}
