//! Runs the C tests, with their golden hashes, against other platforms' shipped libraries.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Cmd, Shell, cmd};

use super::{Binaries, Build, Target, linux, windows};
use crate::c::{self, at_each_level};
use crate::tools;

/// Debian's C library for 64-bit Arm.
const ARM_ROOT: &str = "/usr/aarch64-linux-gnu";

/// Rust's standard library imports this from a DLL that Wine before 9 lacks.
const RANDOM_DLL: &str = "
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
";

/// Builds and runs each target, or else those that need nothing but Debian's packages.
pub fn run(sh: &Shell, targets: &[Target]) -> Result<()> {
    let usual = [Target::WindowsX64, Target::LinuxArm64, Target::LinuxX64];
    for &target in if targets.is_empty() { &usual } else { targets } {
        let test = match target {
            Target::WindowsX64 => under_wine,
            Target::LinuxArm64 => under_qemu,
            Target::LinuxX64 => on_an_old_processor,
            Target::Webgl => under_node,
            _ => bail!("nothing here can run {}", target.name()),
        };
        let binaries = super::build(sh, target)?;
        let place = Build::new(sh, &format!("{}-tests", target.name()))?;
        test(&place, &binaries).with_context(|| format!("{} failed its tests", target.name()))?;
    }
    Ok(())
}

fn under_wine(place: &Build, binaries: &Binaries) -> Result<()> {
    let (sh, mingw) = (place.sh, windows::mingw(place)?);
    let wine = tools::require(sh, "wine", "wine")?;
    let (source, random) =
        (place.write("random.c", RANDOM_DLL)?, place.folder.join("bcryptprimitives.dll"));
    cmd!(sh, "{mingw} -shared {source} -o {random}").quiet().run()?;
    sh.copy_file(binaries.shared.as_ref().context("there is no DLL")?, &place.folder)?;
    let program = compile(place, sh.cmd(&mingw), &binaries.import_library, &[], "tests.exe")?;
    let under_wine = |program: &Path| {
        cmd!(sh, "{wine} {program}")
            .env("WINEPREFIX", place.tools.folder.join("wine"))
            .env("WINEDEBUG", "-all,err+module")
            // Or else a new prefix offers to download .NET and a browser.
            .env("WINEDLLOVERRIDES", "mscoree,mshtml=")
    };
    at_each_level(&["sse2", "sse4.2", "avx2", "best"], || under_wine(&program))?;

    // The DLL is not linked from the static library, as the other platforms' shared ones are.
    let system = ["-lntdll", "-luserenv", "-lws2_32", "-ldbghelp"];
    let program = compile(place, sh.cmd(mingw), &binaries.archive, &system, "static.exe")?;
    at_each_level(&["best"], || under_wine(&program))
}

fn under_qemu(place: &Build, binaries: &Binaries) -> Result<()> {
    let sh = place.sh;
    let qemu = tools::require(sh, "qemu-aarch64", "qemu-user")?;
    if !Path::new(ARM_ROOT).join("lib/libc.so.6").exists() {
        tools::install(sh, &["libc6-arm64-cross"])?;
    }
    let (program, path) = compile_for_linux(place, binaries, "aarch64")?;
    at_each_level(&["neon"], || cmd!(sh, "{qemu} -L {ARM_ROOT} -E {path} {program}"))
}

/// A Core 2 has no SSE4, so an instruction that is used without asking for it ends the run.
fn on_an_old_processor(place: &Build, binaries: &Binaries) -> Result<()> {
    let sh = place.sh;
    let qemu = tools::require(sh, "qemu-x86_64", "qemu-user")?;
    let (program, path) = compile_for_linux(place, binaries, "x86_64")?;
    at_each_level(&["best"], || cmd!(sh, "{qemu} -cpu Conroe -E {path} {program}"))?;
    at_each_level(&["best"], || cmd!(sh, "env {path} {program}"))
}

/// Links with the Emscripten on PATH, which may be an Editor's own.
fn under_node(place: &Build, binaries: &Binaries) -> Result<()> {
    let sh = place.sh;
    let emcc = tools::require(sh, "emcc", "emscripten")?;
    let node = tools::require(sh, "node", "nodejs")?;
    eprintln!("Linking with Emscripten {}", cmd!(sh, "{emcc} -dumpversion").read()?);
    let compiler =
        cmd!(sh, "{emcc} -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sSINGLE_FILE -sTOTAL_STACK=524288");
    let program = compile(place, compiler, &binaries.archive, &[], "tests.js")?;
    at_each_level(&["scalar"], || cmd!(sh, "{node} {program}"))
}

/// Gives the program, and the setting through which it finds the library.
fn compile_for_linux(
    place: &Build,
    binaries: &Binaries,
    processor: &str,
) -> Result<(PathBuf, String)> {
    let program =
        compile(place, linux::compiler(place, processor)?, &binaries.shared, &[], "tests")?;
    let folder = binaries.shared.as_deref().and_then(Path::parent).context("no library")?;
    Ok((program, format!("LD_LIBRARY_PATH={}", folder.display())))
}

fn compile(
    place: &Build,
    compiler: Cmd,
    library: &Option<PathBuf>,
    system: &[&str],
    name: &str,
) -> Result<PathBuf> {
    let program = place.folder.join(name);
    compiler
        .args(["-std=c99", "-O2", "-Iinclude"])
        .args(c::WARNINGS)
        .args(c::test_sources(place.sh)?)
        .args(library)
        .args(system)
        .args(["-lm", "-o"])
        .arg(&program)
        .quiet()
        .run()?;
    Ok(program)
}
