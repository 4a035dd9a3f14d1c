//! Uses a release as its users would, in a folder outside the checkout.

mod command;
mod sdk;
mod unity;

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

#[cfg(test)]
pub use self::unity::enabled_platforms;
use super::manifest::Manifest;
use super::native::{self, Binaries, Target};
use super::{Release, assemble, branch};
use crate::cargo::Built;
use crate::tools;

/// Packs this machine's library, and tries the Unity package and the C SDK.
pub fn test(sh: &Shell, library: &Built) -> Result<()> {
    let binaries = if cfg!(target_os = "linux") {
        let archive = Some(native::seal_for_this_machine(sh, library.archive()?)?);
        Binaries { shared: Some(library.shared()?.into()), archive, import_library: None }
    } else {
        // Here only a build with fat LTO can be sealed.
        native::build_for_this_machine(sh)?
    };
    let (output, libraries) = (tempfile::tempdir()?, [(Target::host(), binaries)].into());
    try_packages(sh, &assemble(sh, Manifest::read(sh)?, &libraries, output.path())?)
}

/// Also installs the command, which costs a release build of its own.
pub(super) fn verify(sh: &Shell, release: &Release) -> Result<()> {
    try_packages(sh, release)?;
    command::install_and_run(sh)
}

fn try_packages(sh: &Shell, release: &Release) -> Result<()> {
    let sdk = release.sdks.get(&Target::host());
    let sdk = sdk.with_context(|| format!("only {} can be tried here", Target::host().name()))?;
    let scratch = tempfile::tempdir()?;
    let home = sh.create_dir(scratch.path().join("a user's folder"))?;

    println!("The Unity package from its tarball");
    unpack(sh, &release.tarball, &home)?;
    unity::build_meshes(sh, &home.join("package"))?;

    println!("The Unity package from a git URL");
    let (origin, clone) = (scratch.path().join("origin"), home.join("clone"));
    branch::commit(&new_repository(&origin)?, &release.package, &release.manifest, ".", "upm")?;
    let url = file_url(&origin);
    // Git for Windows is installed with this setting.
    cmd!(sh, "git clone --quiet -c core.autocrlf=true --branch upm {url} {clone}").quiet().run()?;
    cmd!(sh, "diff --recursive --brief --exclude=.git {clone} {home}/package").quiet().run()?;
    unity::build_meshes(sh, &clone)?;

    println!("The C SDK through CMake and pkg-config");
    let folder = sh.create_dir(scratch.path().join("sdk"))?;
    unpack(sh, sdk, &folder)?;
    let root = sh.read_dir(&folder)?.pop().context("the SDK's archive is empty")?;
    sdk::build_programs(sh, &root, &release.manifest.version)
}

/// Uses the system's `tar`, which shares no code with the writer.
fn unpack(sh: &Shell, archive: &Path, folder: &Path) -> Result<()> {
    let tar = tools::require(sh, "tar", "tar")?;
    Ok(cmd!(sh, "{tar} -xzf {archive} -C {folder}").quiet().run()?)
}

/// A shell in a new repository, which commits whatever this machine's Git settings are.
pub fn new_repository(folder: &Path) -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(sh.create_dir(folder)?);
    cmd!(sh, "git init --quiet --initial-branch=main").quiet().run()?;
    let settings =
        [["user.name", "test"], ["user.email", "test@example.com"], ["commit.gpgSign", "false"]];
    for setting in settings {
        cmd!(sh, "git config {setting...}").quiet().run()?;
    }
    Ok(sh)
}

fn file_url(folder: &Path) -> String {
    format!("file:///{}", folder.to_string_lossy().replace('\\', "/").trim_start_matches('/'))
}

/// Where the system looks for shared libraries. Cargo adds its own build folders to it.
const LIBRARY_PATH: &str = if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else if cfg!(windows) {
    "PATH"
} else {
    "LD_LIBRARY_PATH"
};
