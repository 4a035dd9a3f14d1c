//! The Android library: linked by the NDK if there is one, else against stubs of Android's libraries.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::Cmd;

use super::compile::{self, Job};
use super::linux::{self, SHARED};
use super::{Binaries, Build};

const TRIPLE: &str = "aarch64-linux-android";
/// Android 6.
const API_LEVEL: u32 = 23;
/// Newer devices have pages of this size, and Google Play requires it.
pub const PAGE: u64 = 16 * 1024;
/// For each system library, the symbols that the stubs offer.
const SYSTEM_SYMBOLS: &str = include_str!("bionic.txt");

pub fn build(build: &Build) -> Result<Binaries> {
    let ndk = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"].into_iter().find_map(env::var_os);
    let mut flags = linux::linker_flags(build)?;
    flags.extend(["-shared".into(), "-s".into(), "-z".into(), format!("max-page-size={PAGE}")]);
    let (archive, linker) = if let Some(ndk) = ndk {
        let archive = compile::run(build, &Job::new(TRIPLE))?.take_sealed()?;
        let linker = ndk_compiler(build, ndk.as_ref())?
            .args(flags.iter().flat_map(|flag| ["-Xlinker", flag]))
            .arg(&archive)
            .args(["-shared", "-lm"]);
        (archive, linker)
    } else {
        eprintln!("ANDROID_NDK_HOME is not set: linking against stubs");
        // Android's thread-local variables need the NDK's runtime. Pthread keys don't.
        let job =
            Job { flags: &["-Zhas-thread-local=no"], own_std: Some("std"), ..Job::new(TRIPLE) };
        let archive = compile::run(build, &job)?.take_sealed()?;
        let linker = build.tools.bundled("rust-lld")?.args(["-flavor", "gnu"]).args(flags);
        let linker = linker.arg(&archive).args(unwinder(build)?).arg("--as-needed");
        (archive, linker.args(stubs(build)?))
    };
    let shared = build.folder.join(SHARED);
    linker.arg("-o").arg(&shared).run()?;
    Ok(Binaries { shared: Some(shared), archive: Some(archive), import_library: None })
}

fn ndk_compiler<'a>(build: &Build<'a>, ndk: &Path) -> Result<Cmd<'a>> {
    let hosts = build.sh.read_dir(ndk.join("toolchains/llvm/prebuilt"))?;
    let clang = hosts.iter().find_map(|host| which::which(host.join("bin/clang")).ok());
    let clang = clang.with_context(|| format!("the NDK in {} has no clang", ndk.display()))?;
    Ok(build.sh.cmd(clang).arg(format!("--target={TRIPLE}{API_LEVEL}")).quiet())
}

/// A compiler for the same processor. What the unwinder uses of musl's headers is as in Android's.
fn compiler<'a>(build: &Build<'a>) -> Result<Cmd<'a>> {
    // Android keeps register x18 for itself.
    let flags = ["-c", "-O2", "-g0", "-fPIC", "-mcpu=generic+reserve_x18"];
    Ok(build.tools.zig_cc("aarch64-linux-musl")?.args(flags))
}

/// LLVM's unwinder, through which a panic reaches the C boundary. Android has none before version
/// 11, so the NDK too links it into each library.
fn unwinder(build: &Build) -> Result<Vec<PathBuf>> {
    let folder = build.tools.zig_folder()?.join("lib/libunwind");
    let sources = [
        "libunwind.cpp",
        "UnwindLevel1.c",
        "UnwindLevel1-gcc-ext.c",
        "UnwindRegistersRestore.S",
        "UnwindRegistersSave.S",
    ];
    // With no heap it has no cache, and so nothing to lock.
    let settings = ["IS_NATIVE_ONLY", "NO_HEAP", "HAS_NO_THREADS", "HIDE_SYMBOLS"];
    let compile = |source: &str| {
        let object = build.folder.join(source).with_extension("o");
        let exceptions = if source.ends_with(".cpp") { "-fno-exceptions" } else { "-fexceptions" };
        compiler(build)?
            .args(["-DNDEBUG", "-funwind-tables", "-fno-rtti", "-fno-stack-protector", exceptions])
            // The one name that differs between musl and Android.
            .arg("-D__errno_location=__errno")
            .args(settings.map(|setting| format!("-D_LIBUNWIND_{setting}")))
            .arg("-I")
            .args([&folder.join("include"), &folder.join("src").join(source)])
            .arg("-o")
            .arg(&object)
            .run()?;
        Ok(object)
    };
    sources.into_iter().map(compile).collect()
}

/// Libraries with the names and symbols of Android's, and no code.
fn stubs(build: &Build) -> Result<Vec<PathBuf>> {
    let stub = |paragraph: &str| {
        let (library, symbols) = paragraph.split_once(':').context("a library has no symbols")?;
        let define = |symbol: &str| format!(".globl {symbol}\n{symbol}:\n");
        let text: String = symbols.split_whitespace().map(define).collect();
        let source = build.write(&format!("stubs/{library}.s"), &text)?;
        let (object, output) = (source.with_extension("o"), source.with_extension(""));
        compiler(build)?.arg(&source).arg("-o").arg(&object).run()?;
        let linker = build.tools.bundled("rust-lld")?.args(["-flavor", "gnu", "-shared"]);
        linker.args(["-soname", library]).arg(&object).arg("-o").arg(&output).run()?;
        Ok(output)
    };
    let text = SYSTEM_SYMBOLS.replace('\r', "");
    text.split("\n\n").filter(|paragraph| !paragraph.starts_with('#')).map(stub).collect()
}
