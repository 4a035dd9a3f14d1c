//! Builds the C and C++ examples against an unpacked SDK, and runs them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::LIBRARY_PATH;
use crate::package::copy;
use crate::tools;

/// Finds the SDK in `root` through CMake and through pkg-config. Takes its shared library away.
pub fn build_programs(sh: &Shell, root: &Path, version: &str) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (project, build) = (scratch.path(), &scratch.path().join("build"));
    for source in
        ["tests/package/CMakeLists.txt", "tests/package/beside_rust.c", "examples/bricks.cpp"]
    {
        let source = Path::new(source);
        copy(sh, source, &project.join(source.file_name().unwrap_or_default()))?;
    }
    let cmake = tools::require(sh, "cmake", "cmake")?;
    tools::require(sh, "make", "make")?;

    // As the SDK's README has it.
    let example = &root.join("build");
    cmd!(sh, "{cmake} -S {root}/examples -B {example}").quiet().ignore_stdout().run()?;
    cmd!(sh, "{cmake} --build {example}").quiet().ignore_stdout().run()?;

    // With LTO its standard library is one object, of which the linker cannot take just a part.
    let neighbour = project.join("libneighbour.a");
    cmd!(sh, "rustc --edition=2024 --crate-type=staticlib -Clto tests/package/neighbour.rs")
        .arg("-o")
        .arg(&neighbour)
        .quiet()
        .run()?;
    cmd!(sh, "{cmake} -S {project} -B {build} -DCMAKE_PREFIX_PATH={root} -DSDK_VERSION={version}")
        .arg(format!("-DNEIGHBOUR={}", neighbour.display()))
        .quiet()
        .ignore_stdout()
        .run()?;
    cmd!(sh, "{cmake} --build {build}").quiet().ignore_stdout().run()?;

    let pkg_config = tools::require(sh, "pkg-config", "pkg-config")?;
    let flags = cmd!(sh, "{pkg_config} --cflags --libs")
        .arg(format!("meshkiln = {version}"))
        .env("PKG_CONFIG_PATH", root.join("lib/pkgconfig"))
        .quiet()
        .read()?;
    let (flags, libraries) = (flags.split_whitespace(), root.join("lib"));
    cmd!(
        sh,
        "cc {root}/examples/level.c {flags...} -lm -Wl,-rpath,{libraries} -o {build}/level_pkg_config"
    )
    .quiet()
    .run()?;

    let run = |name: &str| sh.cmd(build.join(name)).env_remove(LIBRARY_PATH).quiet();
    let run_example = || sh.cmd(example.join("level")).env_remove(LIBRARY_PATH).quiet();
    let level = run_example().read()?;
    ensure!(level.lines().count() >= 5, "the example built too few meshes:\n{level}");
    ensure!(run("level_pkg_config").read()? == level, "pkg-config found another library");
    run("bricks").read()?;

    sh.remove_path(libraries.join(format!("libmeshkiln{}", std::env::consts::DLL_SUFFIX)))?;
    ensure!(run_example().output().is_err(), "the example did not use the SDK's library");
    ensure!(run("level_static").read()? == level, "the static library gives other meshes");
    for name in ["ours_first", "ours_last"] {
        run(name).run().context("the static library fails beside another Rust library")?;
    }
    Ok(())
}
