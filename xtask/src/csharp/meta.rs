//! The package's `.meta` files. Unity ignores a file without one, and users' scenes refer to
//! scripts by the GUIDs in them: move a `.meta` with its file, and never make it anew.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use uuid::Uuid;
use walkdir::WalkDir;
use xshell::Shell;

/// Writes a `.meta` for each file and folder that has none, with a GUID made from its path.
pub fn create_missing(sh: &Shell, package: &Path) -> Result<()> {
    let package = sh.current_dir().join(package);
    for asset in imported(&package)?.iter().filter(|it| !is_meta(it) && !meta_of(it).exists()) {
        create(sh, &package, asset, importer(asset))?;
    }
    Ok(())
}

/// Writes one asset's `.meta`: a GUID made from its path in `package`, and then `importer`.
pub fn create(sh: &Shell, package: &Path, asset: &Path, importer: &str) -> Result<()> {
    let name = asset.strip_prefix(package)?.to_string_lossy().replace('\\', "/");
    let text = format!("fileFormatVersion: 2\nguid: {}\n{importer}", guid_for(&name));
    Ok(sh.write_file(meta_of(asset), text)?)
}

/// The GUID that a new asset gets at this path in the package.
pub fn guid_for(path: &str) -> String {
    Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("meshkiln/{path}").as_bytes()).simple().to_string()
}

/// Each file that Unity imports, with its GUID.
pub fn guids(sh: &Shell, package: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut files = imported(&sh.current_dir().join(package))?;
    files.retain(|path| path.is_file() && !is_meta(path));
    files.into_iter().map(|path| guid_in(sh, &meta_of(&path)).map(|guid| (path, guid))).collect()
}

/// Fails if a `.meta` is missing, has lost its file, or shares its GUID.
pub fn check(sh: &Shell, package: &Path) -> Result<()> {
    let mut owners = BTreeMap::new();
    for path in imported(&sh.current_dir().join(package))? {
        let shown = path.display().to_string();
        if !is_meta(&path) {
            ensure!(meta_of(&path).exists(), "{shown} has no .meta: run `cargo xtask metas`");
            continue;
        }
        ensure!(path.with_extension("").exists(), "{shown} has lost its file: move or delete it");
        if let Some(other) = owners.insert(guid_in(sh, &path)?, shown.clone()) {
            bail!("{shown} and {other} have the same GUID");
        }
    }
    Ok(())
}

fn guid_in(sh: &Shell, meta: &Path) -> Result<String> {
    let text = sh.read_file(meta)?;
    let guid = text.lines().find_map(|line| line.strip_prefix("guid: "));
    Ok(guid.with_context(|| format!("{} has no GUID", meta.display()))?.to_owned())
}

/// What Unity sees of a package, and what it copies into a project from each sample's folder.
fn imported(package: &Path) -> Result<Vec<PathBuf>> {
    let mut assets = visible(package)?;
    for sample in package.join("Samples~").read_dir().into_iter().flatten() {
        assets.extend(visible(&sample?.path())?);
    }
    Ok(assets)
}

/// All within `folder` but what starts with a dot or ends with a tilde.
fn visible(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !name.ends_with('~')
    })
    .map(|entry| Ok(entry?.into_path()))
    .collect()
}

fn is_meta(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "meta")
}

fn meta_of(asset: &Path) -> PathBuf {
    let mut name = asset.as_os_str().to_owned();
    name.push(".meta");
    name.into()
}

/// The lines after the GUID. Without any, Unity picks the importer and its default settings.
fn importer(asset: &Path) -> &'static str {
    if asset.is_dir() { "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n" } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_orphaned_and_copied_metas_are_found() -> Result<()> {
        let (sh, folder) = (Shell::new()?, tempfile::tempdir()?);
        sh.change_dir(folder.path());
        let fault = || check(&sh, folder.path()).unwrap_err().to_string();
        sh.write_file("Runtime/A.cs", "")?;
        sh.write_file("Samples~/B/B.cs", "")?;
        sh.write_file("Documentation~/index.md", "")?;
        assert!(fault().contains("has no .meta"));

        create_missing(&sh, folder.path())?;
        check(&sh, folder.path())?;
        assert!(sh.path_exists("Samples~/B/B.cs.meta"));
        assert!(!sh.path_exists("Documentation~/index.md.meta"));

        sh.copy_file("Runtime/A.cs.meta", "Runtime/C.cs.meta")?;
        assert!(fault().contains("has lost its file"));
        sh.write_file("Runtime/C.cs", "")?;
        assert!(fault().contains("the same GUID"));
        Ok(())
    }
}
