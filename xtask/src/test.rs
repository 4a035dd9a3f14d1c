//! Every check that a change must pass.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    c, cargo, csharp, docs, frozen, generate, gltf, leocad, package, plastic, shader, tools, viewer,
};

/// Runs the linters, the Rust, C, C++ and C# tests, and then tries the packages.
pub fn all(sh: &Shell) -> Result<()> {
    lint(sh)?;
    cmd!(sh, "cargo test --workspace --locked --features scalar").run()?;
    frozen::check(sh)?;
    docs::test(sh)?;
    gltf::test(sh)?;
    leocad::test(sh, "")?;
    shader::test(sh)?;
    let plugin = cargo::plugin(sh)?;
    c::test(sh, &plugin)?;
    viewer::test(sh, plugin.shared()?)?;
    plastic::test(sh, plugin.shared()?)?;
    csharp::test(sh, plugin.shared()?)?;
    package::proof::test(sh, &plugin)
}

fn lint(sh: &Shell) -> Result<()> {
    tools::require_component(sh, "fmt", "rustfmt")?;
    tools::require_component(sh, "clippy", "clippy")?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    for apart in ["benches", "fuzz"] {
        cmd!(sh, "cargo fmt --manifest-path {apart}/Cargo.toml --check").run()?;
    }
    for targets in [
        "--workspace --all-targets",
        "--lib --no-default-features",
        "--manifest-path benches/Cargo.toml --target-dir target",
        "--manifest-path fuzz/Cargo.toml --target-dir target",
    ] {
        let targets = targets.split(' ');
        cmd!(sh, "cargo clippy --locked {targets...} -- --deny warnings").run()?;
    }
    cmd!(sh, "cargo doc --locked --no-deps").env("RUSTDOCFLAGS", "--deny warnings").run()?;
    generate::check(sh)
}
