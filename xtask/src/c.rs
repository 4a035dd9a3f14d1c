//! Compiles and runs the C and C++ tests and examples.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::cargo::Built;
use crate::{guards, tools};

pub const WARNINGS: [&str; 6] =
    ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"];

/// What Rust's standard library needs beside the static library.
const SYSTEM_LIBRARIES: [&str; 3] = ["-lpthread", "-ldl", "-lm"];

pub const FOLDER: &str = "target/c";

/// Runs each program. On Linux, valgrind must find no leak and no invalid access in it.
pub fn test(sh: &Shell, library: &Built) -> Result<()> {
    let (shared, archive) = (library.shared()?, library.archive()?);
    let folder = sh.create_dir(FOLDER)?;
    let opening = folder.join("header_opening.c");
    sh.write_file(&opening, opening_program(&sh.read_file("include/meshkiln.h")?))?;
    check_no_padding(sh)?;

    let programs = [
        (test_sources(sh)?, shared),
        (vec!["tests/cpp/wrapper.cpp".into()], shared),
        (vec![opening], shared),
        (vec!["examples/level.c".into()], shared),
        (vec!["examples/bricks.cpp".into()], archive),
    ];
    for (sources, library) in programs {
        let program = compile(sh, &sources, "include".as_ref(), library)?;
        // Valgrind's processor has neither AVX-512 nor rounding modes, so each runs natively too.
        cmd!(sh, "{program}").run()?;
        let is_the_tests = sources[0].starts_with(sh.current_dir().join("tests/c"));
        if is_the_tests && cfg!(target_arch = "x86_64") {
            at_each_level(&["sse2", "sse4.2", "avx2"], || cmd!(sh, "{program}"))?;
        }
        if cfg!(target_os = "linux") {
            // Only the tests use threads. The examples must be clean as they are.
            valgrind(sh, is_the_tests)?.arg(program).run()?;
        }
    }
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        try_guards(sh, library, &folder)?;
    }
    Ok(())
}

/// Runs the tests once for each level of vector instructions. An unknown name picks the best.
pub fn at_each_level<'a>(levels: &[&str], command: impl Fn() -> Cmd<'a>) -> Result<()> {
    for level in levels {
        let command = command().env("MESHKILN_SIMD", level);
        eprintln!("MESHKILN_SIMD={level} {command}");
        command.quiet().run()?;
    }
    Ok(())
}

/// Runs `tests/guards`: whole on a release library, and a sample of it under valgrind.
fn try_guards(sh: &Shell, library: &Built, folder: &Path) -> Result<()> {
    sh.write_file(folder.join("api.h"), guards::api(&sh.read_file("include/meshkiln.h")?)?)?;
    let shared = library.shared()?;
    let mut sources = sources_in(sh, "tests/guards")?;
    // The first names the program.
    sources.sort_by_key(|source| !source.ends_with("guards.c"));
    let program = compile(sh, &sources, "include".as_ref(), shared)?;
    let checked = valgrind(sh, true)?;
    let _samples = sh.push_dir(sh.create_dir(folder.join("samples"))?);
    if !shared.parent().is_some_and(|profile| profile.ends_with("release")) {
        return Ok(cmd!(sh, "{program} --quick --roomy").run()?);
    }
    cmd!(sh, "{program}").run()?;
    Ok(checked.arg(program).arg("--quick").run()?)
}

/// Fails on a leak or an invalid access in the program that is added to it.
fn valgrind(sh: &Shell, has_threads: bool) -> Result<Cmd<'_>> {
    let valgrind = tools::require(sh, "valgrind", "valgrind")?;
    let known = sh.current_dir().join("tests/c/valgrind.supp");
    let known = has_threads.then(|| format!("--suppressions={}", known.display()));
    Ok(cmd!(sh, "{valgrind} --quiet --error-exitcode=99 --leak-check=full {known...}")
        .ignore_stdout())
}

/// The files of the C tests, which make one program.
pub fn test_sources(sh: &Shell) -> Result<Vec<PathBuf>> {
    sources_in(sh, "tests/c")
}

fn sources_in(sh: &Shell, folder: &str) -> Result<Vec<PathBuf>> {
    let mut sources = sh.read_dir(folder)?;
    sources.retain(|path| path.extension().is_some_and(|ending| ending == "c"));
    Ok(sources)
}

/// Builds one program, with the headers in the folder `headers`.
pub fn compile(sh: &Shell, sources: &[PathBuf], headers: &Path, library: &Path) -> Result<PathBuf> {
    let first = sources.first().context("a program has no sources")?;
    let (compiler, standard) = match first.extension() {
        Some(ending) if ending == "cpp" => (tools::require(sh, "c++", "g++")?, "-std=c++17"),
        _ => (tools::require(sh, "cc", "gcc")?, "-std=c99"),
    };
    let folder = sh.create_dir(FOLDER)?;
    let program = folder.join(first.file_stem().context("a source has no name")?);
    cmd!(sh, "{compiler} {standard} -O1 -g {WARNINGS...} -I{headers} -I{folder} {sources...} {library} {SYSTEM_LIBRARIES...} -o {program}")
        .quiet()
        .run()?;
    Ok(program)
}

/// No struct may have a gap, with pointers of either width: a later field could not tell the bytes
/// in it from a value.
fn check_no_padding(sh: &Shell) -> Result<()> {
    let compiler = tools::require(sh, "cc", "gcc")?;
    // The second aligns 64-bit numbers as 32-bit Arm and WebAssembly do.
    let narrow = cfg!(target_arch = "x86_64").then_some(["-m32", "-malign-double"].as_slice());
    for width in [[].as_slice()].into_iter().chain(narrow) {
        cmd!(sh, "{compiler} {width...} -ffreestanding -fsyntax-only -Wpadded -Werror -x c include/meshkiln.h")
            .quiet()
            .run()?;
    }
    Ok(())
}

/// The indented lines of the header's first comment.
fn opening_program(header: &str) -> String {
    let comment = header.lines().take_while(|line| !line.ends_with("*/"));
    comment.filter_map(|line| line.strip_prefix(" *     ")).flat_map(|line| [line, "\n"]).collect()
}
