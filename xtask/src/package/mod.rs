//! Makes what is shipped: the Unity package, and a C SDK for each platform.

mod binaries;
mod branch;
mod manifest;
pub mod native;
mod notices;
pub mod plugin;
pub mod proof;
mod sdk;
mod tarball;
mod unity;

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use xshell::Shell;

use self::manifest::Manifest;
use self::native::{Binaries, Target};
use self::notices::Notices;

const OUTPUT: &str = "target/package";

/// The flags of `cargo xtask package`.
#[derive(clap::Args)]
pub struct Options {
    /// A platform to include; may be repeated [default: this machine's]
    #[arg(long, value_name = "NAME")]
    target: Vec<Target>,
    /// Include every platform
    #[arg(long, conflicts_with = "target")]
    all: bool,
    /// Build nothing: take each platform's libraries from FOLDER/NAME
    #[arg(long, value_name = "FOLDER")]
    binaries: Option<PathBuf>,
    /// Try the results as a user would, and `cargo install --git` on the last commit
    #[arg(long)]
    verify: bool,
    /// Commit the Unity package to this branch, for "Add package from git URL"
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// The path, URL or remote that holds the branch [default: this checkout]
    #[arg(long, value_name = "WHERE", requires = "branch")]
    repository: Option<String>,
}

/// Each platform's libraries.
type Libraries = BTreeMap<Target, Binaries>;

/// What one run made.
struct Release {
    manifest: Manifest,
    /// The Unity package as a folder.
    package: PathBuf,
    tarball: PathBuf,
    /// Each C SDK's archive.
    sdks: BTreeMap<Target, PathBuf>,
}

/// Builds, packs, and then verifies and commits if asked to.
pub fn run(sh: &Shell, options: &Options) -> Result<()> {
    let manifest = Manifest::read(sh)?;
    let libraries = libraries(sh, options)?;
    let release = assemble(sh, manifest, &libraries, &sh.current_dir().join(OUTPUT))?;
    for file in [&release.tarball].into_iter().chain(release.sdks.values()) {
        println!("{}", file.display());
    }
    if options.verify {
        proof::verify(sh, &release)?;
    }
    if let Some(name) = &options.branch {
        let repository = match options.repository.as_deref() {
            // A path is relative to where the task was started.
            Some(it) if Path::new(it).exists() => path::absolute(it)?.display().to_string(),
            other => other.unwrap_or(".").into(),
        };
        let commit = branch::commit(sh, &release.package, &release.manifest, &repository, name)?;
        println!("Branch {name} is at {commit}");
    }
    Ok(())
}

fn libraries(sh: &Shell, options: &Options) -> Result<Libraries> {
    let named = if options.all { Target::value_variants() } else { &options.target };
    if let Some(folder) = &options.binaries {
        let found = binaries::load(sh, &path::absolute(folder)?, named)?;
        found.iter().try_for_each(|(&target, it)| native::check_carried(sh, target, it))?;
        return Ok(found);
    }
    if named.is_empty() {
        // Not stored: it would pass for a release's library.
        return Ok([(Target::host(), native::build_for_this_machine(sh)?)].into());
    }
    let built = named.iter().map(|&target| Ok((target, native::build(sh, target)?)));
    let built = built.collect::<Result<_>>()?;
    binaries::store(sh, &built, &Path::new(OUTPUT).join("binaries"))?;
    Ok(built)
}

fn assemble(sh: &Shell, manifest: Manifest, libraries: &Libraries, to: &Path) -> Result<Release> {
    let Manifest { name, version, .. } = &manifest;
    let notices = Notices::gather(sh)?;

    let package = to.join(name);
    sh.remove_path(&package)?;
    unity::lay_out(sh, libraries, &notices, &package)?;
    let tarball = to.join(format!("{name}-{version}.tgz"));
    tarball::pack(&package, "package", &tarball)?;

    let mut sdks = BTreeMap::new();
    for (&target, binaries) in libraries {
        let name = format!("meshkiln-{version}-{}", target.name());
        let (folder, archive) = (to.join(&name), to.join(format!("{name}.tar.gz")));
        sh.remove_path(&folder)?;
        sdk::lay_out(sh, target, binaries, version, &folder)?;
        notices.write(sh, &folder)?;
        tarball::pack(&folder, &name, &archive)?;
        sdks.insert(target, archive);
    }
    Ok(Release { manifest, package, tarball, sdks })
}

/// Copies a file's bytes, making the folders above it. Its permissions stay behind.
fn copy(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    Ok(sh.write_file(to, sh.read_binary_file(from)?)?)
}
