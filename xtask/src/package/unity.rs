//! Lays out the Unity package as users get it: the sources, the libraries and the licences.

use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;
use xshell::Shell;

use super::notices::Notices;
use super::plugin::{self, Plugin};
use super::{Libraries, copy};
use crate::csharp::{PACKAGE, meta};

/// Keeps Git from changing line ends, or from handing a library to Git LFS.
const ATTRIBUTES: &str = "* -text -filter\n";

/// Fills `package`, which must not exist.
pub fn lay_out(sh: &Shell, libraries: &Libraries, notices: &Notices, package: &Path) -> Result<()> {
    // A source file's GUID must come from the repository, so that it stays when the file moves.
    meta::check(sh, PACKAGE.as_ref())?;
    let sources = sh.current_dir().join(PACKAGE);
    let walk = WalkDir::new(&sources).into_iter();
    for entry in walk.filter_entry(|it| !it.file_name().to_string_lossy().starts_with('.')) {
        let path = entry?.into_path();
        if path.is_file() {
            copy(sh, &path, &package.join(path.strip_prefix(&sources)?))?;
        }
    }
    for (&target, binaries) in libraries {
        let (plugin, library) = (Plugin::of(target), plugin::library(target, binaries)?);
        let asset = package.join(plugin::asset(target));
        copy(sh, library, &asset)?;
        meta::create(sh, package, &asset, &plugin.importer()?)?;
    }
    notices.write(sh, package)?;
    sh.write_file(package.join(".gitattributes"), ATTRIBUTES)?;
    meta::create_missing(sh, package)?;
    meta::check(sh, package)
}
