//! The static library that Unity links with its own Emscripten.

use anyhow::Result;

use super::compile::{self, Job};
use super::{Binaries, Build};

/// Emscripten has two ways to unwind, which cannot be linked together, and each Unity project
/// picks its own. So nothing here unwinds: a panic traps. The tools of older Editors know only the
/// first instruction set. Rust's ready-made standard library meets neither need.
pub fn build(build: &Build) -> Result<Binaries> {
    let job = Job {
        flags: &["-Cpanic=abort", "-Ctarget-cpu=mvp", "-Crelocation-model=static"],
        own_std: Some("std,panic_abort"),
        ..Job::new("wasm32-unknown-emscripten")
    };
    let archive = compile::run(build, &job)?.take_sealed()?;
    Ok(Binaries { shared: None, archive: Some(archive), import_library: None })
}
