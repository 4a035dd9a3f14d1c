//! Finds or installs the compilers and linkers for other platforms.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Cmd, Shell, cmd};

/// Names the folder for the tools and for Cargo's builds, in place of `target/tools/cross`.
const FOLDER_VARIABLE: &str = "MESHKILN_CROSS_TOOLS";
const CONDA_RUST: [&str; 2] = ["rust=1.95.0", "rust-src=1.95.0"];
/// Pinned, because Rust's linker cannot read the list of macOS's functions in every later Zig.
const ZIG: &str = "ziglang==0.15.2";

/// A Rust toolchain that can build for some target.
pub struct Rust {
    pub sysroot: PathBuf,
    /// Whether the standard library has to be compiled from its source.
    pub builds_std: bool,
}

impl Rust {
    pub fn program(&self, name: &str) -> PathBuf {
        self.sysroot.join("bin").join(name).with_extension(env::consts::EXE_EXTENSION)
    }
}

pub struct Tools<'a> {
    sh: &'a Shell,
    pub folder: PathBuf,
}

impl<'a> Tools<'a> {
    pub fn new(sh: &'a Shell) -> Self {
        let folder = env::var_os(FOLDER_VARIABLE).unwrap_or("target/tools/cross".into());
        // `cargo xtask` puts its own toolchain's libraries here. Another rustc of the same version
        // would load those, and take that toolchain for its own.
        sh.set_var("LD_LIBRARY_PATH", "");
        Self { sh, folder: sh.current_dir().join(folder) }
    }

    /// A toolchain with a standard library for `triple`: rustup's if it can be had.
    pub fn rust_for(&self, triple: &str) -> Result<Rust> {
        let sysroot = PathBuf::from(self.ask_rustc("rustc", "sysroot")?);
        let is_there = sysroot.join("lib/rustlib").join(triple).join("lib").exists();
        // conda-forge's Rust is installed only after rustup has failed.
        if is_there || !self.conda_rustc().exists() && self.rustup_add("target", triple) {
            return Ok(Rust { sysroot, builds_std: false });
        }
        self.rust_with_source()
    }

    /// A toolchain that has the standard library's source.
    pub fn rust_with_source(&self) -> Result<Rust> {
        let (sh, rustc) = (self.sh, self.conda_rustc());
        if !rustc.exists() {
            let sysroot = PathBuf::from(self.ask_rustc("rustc", "sysroot")?);
            if sysroot.join("lib/rustlib/src").exists() || self.rustup_add("component", "rust-src")
            {
                return Ok(Rust { sysroot, builds_std: true });
            }
            let Ok(micromamba) = which::which("micromamba") else {
                bail!(
                    "rustup could not add what this target needs. Make `rustup component add \
                     rust-src` work, or install micromamba and this task will fetch Rust's source"
                );
            };
            let folder = self.folder.join("rust");
            eprintln!("Downloading Rust and its source from conda-forge to {}", folder.display());
            cmd!(
                sh,
                "{micromamba} create --yes --quiet -p {folder} -c conda-forge {CONDA_RUST...}"
            )
            .run()?;
        }
        Ok(Rust { sysroot: self.ask_rustc(rustc, "sysroot")?.into(), builds_std: true })
    }

    /// A program that comes with every Rust toolchain: `rust-lld` or `rust-objcopy`.
    pub fn bundled(&self, name: &str) -> Result<Cmd<'a>> {
        let libraries = PathBuf::from(self.ask_rustc("rustc", "target-libdir")?);
        Ok(self.sh.cmd(libraries.with_file_name("bin").join(name)).quiet())
    }

    /// LLVM's objcopy. It expects to be told where the toolchain's libraries are, as it is
    /// when rustc runs it.
    pub fn objcopy(&self) -> Result<Cmd<'a>> {
        let libraries = Path::new(&self.ask_rustc("rustc", "sysroot")?).join("lib");
        let objcopy = self.bundled("rust-objcopy")?;
        Ok(objcopy.env("LD_LIBRARY_PATH", &libraries).env("DYLD_FALLBACK_LIBRARY_PATH", &libraries))
    }

    /// The folder that holds Zig, and its descriptions of each system's C library under `lib`.
    pub fn zig_folder(&self) -> Result<PathBuf> {
        let (sh, folder) = (self.sh, self.folder.join("zig"));
        if !folder.join("ziglang").exists() {
            let python = which::which("python3").or_else(|_| which::which("python"));
            let python = python.context("Zig comes through pip: put Python on PATH")?;
            eprintln!("Downloading Zig from PyPI to {}", folder.display());
            cmd!(sh, "{python} -m pip install --quiet --target {folder} {ZIG}").run()?;
        }
        Ok(folder.join("ziglang"))
    }

    /// Zig's C compiler and linker, for a target as Zig names it.
    pub fn zig_cc(&self, target: &str) -> Result<Cmd<'a>> {
        let cache = self.folder.join("zig-cache");
        let zig = self.sh.cmd(self.zig_folder()?.join("zig")).args(["cc", "-target", target]);
        Ok(zig.env("ZIG_GLOBAL_CACHE_DIR", &cache).env("ZIG_LOCAL_CACHE_DIR", &cache).quiet())
    }

    fn conda_rustc(&self) -> PathBuf {
        self.folder.join("rust/bin/rustc")
    }

    fn ask_rustc(&self, rustc: impl AsRef<Path>, what: &str) -> xshell::Result<String> {
        self.sh.cmd(rustc).args(["--print", what]).read()
    }

    fn rustup_add(&self, kind: &str, name: &str) -> bool {
        cmd!(self.sh, "rustup {kind} add {name}").run().is_ok()
    }
}

/// Where Cargo unpacks the crates that it downloads.
pub fn registry_sources() -> Result<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    Ok(home.context("CARGO_HOME is not set")?.join("registry").join("src"))
}
