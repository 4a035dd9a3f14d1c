//! Reads `package.json`, and checks it against the crate and the code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

use crate::csharp::{PACKAGE, sources_in};

/// Engine modules that a project can turn off, and names that give each one away.
const MODULES: [(&str, &[&str]); 8] = [
    ("ai", &["NavMesh", "NavMeshBuilder", "NavMeshAgent"]),
    ("imageconversion", &["ImageConversion", "LoadImage", "EncodeToPNG"]),
    ("imgui", &["GUI", "GUIContent", "GUILayout", "GUIUtility"]),
    ("jsonserialize", &["JsonUtility"]),
    ("physics", &["Physics", "Collider", "MeshCollider", "RaycastCommand", "Rigidbody"]),
    ("terrain", &["TerrainData"]),
    ("uielements", &["UIElements"]),
    ("unitywebrequest", &["UnityWebRequest"]),
];

/// The fields of `package.json` that packaging reads.
#[derive(Deserialize)]
pub struct Manifest {
    pub name: String,
    pub version: String,
    #[serde(default)]
    dependencies: BTreeMap<String, String>,
    #[serde(default)]
    samples: Vec<Sample>,
}

#[derive(Deserialize)]
struct Sample {
    path: PathBuf,
}

impl Manifest {
    /// Fails if the version is not the crate's, or a sample or an engine module is not listed.
    pub fn read(sh: &Shell) -> Result<Self> {
        let id = cmd!(sh, "cargo pkgid --quiet --package meshkiln").quiet().read()?;
        let version = id.rsplit(['#', '@']).next().context("Cargo gave no version")?;
        Self::checked(sh, &sh.current_dir().join(PACKAGE), version)
    }

    fn checked(sh: &Shell, package: &Path, crate_version: &str) -> Result<Self> {
        let text = sh.read_file(package.join("package.json"))?;
        let manifest: Self = serde_json::from_str(&text).context("package.json")?;
        let version = &manifest.version;
        ensure!(
            version == crate_version,
            "package.json has version {version}, and Cargo.toml has {crate_version}"
        );
        manifest.check_samples(sh, package)?;
        manifest.check_modules(sh, package)?;
        Ok(manifest)
    }

    fn check_samples(&self, sh: &Shell, package: &Path) -> Result<()> {
        let listed: Vec<PathBuf> = self.samples.iter().map(|it| package.join(&it.path)).collect();
        for folder in &listed {
            ensure!(folder.is_dir(), "package.json lists {}, which is missing", folder.display());
        }
        for folder in sh.read_dir(package.join("Samples~")).unwrap_or_default() {
            let is_unlisted = folder.is_dir() && !listed.contains(&folder);
            ensure!(!is_unlisted, "package.json does not list the sample {}", folder.display());
        }
        Ok(())
    }

    fn check_modules(&self, sh: &Shell, package: &Path) -> Result<()> {
        for source in sources_in(sh, package)? {
            let text = sh.read_file(&source)?;
            let words: Vec<&str> = text
                .lines()
                // Leaves out comments, and every other piece between quotes: the strings.
                .flat_map(|line| line.split("//").take(1).flat_map(|it| it.split('"').step_by(2)))
                .flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric()))
                .collect();
            for (module, names) in MODULES {
                // The .asmdef sets this define only in a project that has the module.
                if text.lines().next() == Some(&format!("#if MESHKILN_{}", module.to_uppercase())) {
                    continue;
                }
                let module = format!("com.unity.modules.{module}");
                if let Some(name) = names.iter().find(|name| words.contains(name)) {
                    ensure!(
                        self.dependencies.contains_key(&module),
                        "{} uses {name}: add {module} to the dependencies in package.json",
                        source.display()
                    );
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stale_version_sample_list_or_module_list_is_named() -> Result<()> {
        let (sh, folder) = (Shell::new()?, tempfile::tempdir()?);
        sh.change_dir(folder.path());
        let fault = |version| match Manifest::checked(&sh, folder.path(), version) {
            Ok(_) => String::new(),
            Err(error) => error.to_string(),
        };
        let json = r#"{"name": "a", "version": "1.2.0", "samples": [{"path": "Samples~/A"}]}"#;
        sh.write_file("package.json", json)?;
        assert!(fault("1.3.0").contains("Cargo.toml has 1.3.0"));
        assert!(fault("1.2.0").contains("which is missing"));
        sh.write_file("Samples~/A/A.cs", "Log(\"Physics\"); // or a NavMesh")?;
        assert_eq!(fault("1.2.0"), "");
        sh.write_file("B.cs", "#if MESHKILN_TERRAIN\nTerrainData data;\n#endif")?;
        assert_eq!(fault("1.2.0"), "");
        sh.write_file("B.cs", "JsonUtility.ToJson(b);")?;
        assert!(fault("1.2.0").contains("add com.unity.modules.jsonserialize"));
        sh.create_dir("Samples~/B")?;
        assert!(fault("1.2.0").contains("does not list the sample"));
        Ok(())
    }
}
