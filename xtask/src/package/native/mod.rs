//! Builds the library as it is shipped, for any platform, and checks what was built.
//!
//! Cargo makes a static library, from which the shared one is linked here. That way no platform's
//! SDK is needed. Only for Windows does Cargo link.

mod android;
mod apple;
mod check;
mod compile;
pub mod emulate;
mod linux;
mod seal;
mod symbols;
mod target;
mod toolchain;
mod webgl;
mod windows;

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::Shell;

pub use self::target::Target;
use self::toolchain::Tools;

/// One platform's libraries, each under the name that it ships with.
pub struct Binaries {
    /// Missing for iOS and WebGL, where Unity links the static library into the player.
    pub shared: Option<PathBuf>,
    /// The static library. For Windows it suits the toolchain that built it: MSVC or MinGW.
    pub archive: Option<PathBuf>,
    /// What a Windows program links to use the DLL, with MSVC or MinGW.
    pub import_library: Option<PathBuf>,
}

impl Binaries {
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.shared, &self.archive, &self.import_library].into_iter().flatten()
    }
}

/// The Linux systems that a library is meant for.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    ThisMachine,
    /// Any whose glibc Rust supports.
    Everywhere,
}

/// What every step of one platform's build needs.
struct Build<'a> {
    sh: &'a Shell,
    tools: Tools<'a>,
    /// Where the results go. It starts empty.
    folder: PathBuf,
    /// The functions that the header declares, in order of name.
    functions: Vec<String>,
}

impl<'a> Build<'a> {
    fn new(sh: &'a Shell, name: &str) -> Result<Self> {
        let folder = format!("target/native/{name}");
        sh.remove_path(&folder)?;
        Ok(Self {
            sh,
            tools: Tools::new(sh),
            folder: sh.create_dir(folder)?,
            functions: check::declared_functions(&sh.read_file("include/meshkiln.h")?),
        })
    }

    /// Writes a file for a tool to read, and gives its path.
    fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        self.sh.write_file(&path, text)?;
        Ok(path)
    }
}

/// Builds the libraries that a release holds for `target`, installing the tools that this takes.
pub fn build(sh: &Shell, target: Target) -> Result<Binaries> {
    let build = Build::new(sh, target.name())?;
    let binaries = match target {
        Target::WindowsX64 => windows::build(&build),
        Target::Macos => apple::build_macos(&build),
        Target::LinuxX64 => linux::build(&build, "x86_64", Reach::Everywhere),
        Target::LinuxArm64 => linux::build(&build, "aarch64", Reach::Everywhere),
        Target::AndroidArm64 => android::build(&build),
        Target::Ios => apple::build_ios(&build),
        Target::Webgl => webgl::build(&build),
    };
    let binaries = binaries.with_context(|| format!("{} did not build", target.name()))?;
    check::all(&build, target, Reach::Everywhere, &binaries)?;
    Ok(binaries)
}

/// Builds with nothing but what Rust itself needs. On Linux that is this machine's C library, so
/// the result may not load on an older system.
pub fn build_for_this_machine(sh: &Shell) -> Result<Binaries> {
    let target = Target::host();
    if matches!(target, Target::WindowsX64 | Target::Macos) {
        return build(sh, target);
    }
    let build = Build::new(sh, "this-machine")?;
    let binaries = linux::build(&build, ARCH, Reach::ThisMachine)?;
    check::all(&build, target, Reach::ThisMachine, &binaries)?;
    Ok(binaries)
}

/// Seals and checks a static library that Cargo made for this Linux machine.
pub fn seal_for_this_machine(sh: &Shell, archive: &Path) -> Result<PathBuf> {
    let build = Build::new(sh, "sealed")?;
    let sealed = seal::run(&build, archive)?;
    check::sealed(&build, &sealed)?;
    Ok(sealed)
}

/// Holds libraries from another machine to the checks of a release, and to this checkout's header.
pub fn check_carried(sh: &Shell, target: Target, binaries: &Binaries) -> Result<()> {
    check::all(&Build::new(sh, "carried")?, target, Reach::Everywhere, binaries)
}

/// Builds each target, or else for this machine, and lists the files.
pub fn build_and_list(sh: &Shell, targets: &[Target]) -> Result<()> {
    let list = |built: Binaries| built.files().for_each(|path| println!("{}", path.display()));
    if targets.is_empty() {
        return build_for_this_machine(sh).map(list);
    }
    targets.iter().try_for_each(|&target| build(sh, target).map(list))
}
