//! The Windows DLL: by MSVC on Windows, and by MinGW elsewhere.

use anyhow::Result;

use super::compile::{self, Job, MSVC_ARCHIVE};
use super::{Binaries, Build};
use crate::tools;

pub const SHARED: &str = "meshkiln.dll";

/// MinGW's C compiler.
pub fn mingw(build: &Build) -> Result<std::path::PathBuf> {
    tools::require(build.sh, "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")
}

pub fn build(build: &Build) -> Result<Binaries> {
    let job = if cfg!(target_env = "msvc") {
        // Players would otherwise need the Visual C++ runtime installed.
        let flags = &["-Ctarget-feature=+crt-static"];
        Job { flags, ..Job::new("x86_64-pc-windows-msvc") }
    } else {
        if !cfg!(windows) {
            mingw(build)?;
        }
        Job::new("x86_64-pc-windows-gnu")
    };
    let compiled = compile::run(build, &Job { links: true, ..job })?;
    // Sealing drops Rust's helpers for 128-bit numbers, and Microsoft's runtime has none.
    let archive = match cfg!(target_env = "msvc") {
        true => compiled.take(MSVC_ARCHIVE)?,
        false => compiled.take_sealed()?,
    };

    // In Microsoft's format, which MinGW reads too.
    let import_library = format!("{SHARED}.lib");
    build.write(
        "exports.def",
        &format!("LIBRARY {SHARED}\nEXPORTS\n{}\n", build.functions.join("\n")),
    )?;
    let _inside = build.sh.push_dir(&build.folder);
    let linker = build.tools.bundled("rust-lld")?.args(["-flavor", "link", "-lib", "-machine:x64"]);
    linker.arg("-def:exports.def").arg(format!("-out:{import_library}")).run()?;
    Ok(Binaries {
        shared: Some(compiled.take(SHARED)?),
        archive: Some(archive),
        import_library: Some(build.folder.join(import_library)),
    })
}
