//! Compiles a Unity package by its `.asmdef` files, against the stand-ins for Unity.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use walkdir::WalkDir;
use xshell::Shell;

use super::toolchain::{Assembly, Toolchain, sources_in};

/// The fields of an `.asmdef` file that decide how it compiles.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    name: String,
    references: Vec<String>,
    precompiled_references: Vec<String>,
    include_platforms: Vec<String>,
    allow_unsafe_code: bool,
    define_constraints: Vec<String>,
    version_defines: Vec<VersionDefine>,
    #[serde(skip)]
    folder: PathBuf,
}

/// A symbol that is defined where the project has a package.
#[derive(Deserialize)]
struct VersionDefine {
    name: String,
    define: String,
}

impl Definition {
    fn is_test(&self) -> bool {
        self.define_constraints.iter().any(|name| name == "UNITY_INCLUDE_TESTS")
    }

    fn is_editor_only(&self) -> bool {
        self.include_platforms == ["Editor"]
    }
}

/// One compilation of a package.
pub struct Build<'a> {
    /// The folder that holds `package.json`.
    pub package: &'a Path,
    /// Where the assemblies go.
    pub output: &'a Path,
    /// The symbols that Unity would define. Without `UNITY_EDITOR` this is a player, which has
    /// neither `UnityEditor` nor the Editor-only assemblies.
    pub defines: &'a [&'a str],
    /// `nunit.framework.dll`. Without it, test assemblies are left out, as in a player.
    pub nunit: Option<&'a Path>,
}

/// Compiles the stand-ins and the package. Gives the assemblies, each after those that it needs.
pub fn compile(sh: &Shell, tools: &Toolchain, build: &Build) -> Result<Vec<PathBuf>> {
    let place = |name: &str| build.output.join(format!("{name}.dll"));
    let defines = || build.defines.iter().map(|name| format!("-define:{name}"));
    let engine = Assembly {
        output: place("UnityEngine"),
        sources: sources_in(sh, "tests/csharp/Engine")?,
        flags: defines().chain(["-unsafe".into()]).collect(),
        ..Assembly::default()
    };
    tools.compile(sh, &engine)?;
    let mut unity = vec![engine.output];
    let in_editor = build.defines.contains(&"UNITY_EDITOR");
    if in_editor {
        let editor = Assembly {
            output: place("UnityEditor"),
            sources: sources_in(sh, "tests/csharp/Editor")?,
            references: unity.clone(),
            ..Assembly::default()
        };
        tools.compile(sh, &editor)?;
        unity.push(editor.output);
    }

    let mut waiting = definitions(sh, build.package)?;
    let folders: Vec<PathBuf> = waiting.iter().map(|it| it.folder.clone()).collect();
    waiting.retain(|definition| build.nunit.is_some() || !definition.is_test());
    waiting.retain(|definition| in_editor || !definition.is_editor_only());
    let mut compiled = unity.clone();
    while !waiting.is_empty() {
        let waits = |name: &String| waiting.iter().any(|other| other.name == *name);
        let next = waiting.iter().position(|it| !it.references.iter().any(waits));
        let definition = waiting.remove(next.context("the .asmdef files refer in a circle")?);

        let mut assembly = Assembly {
            output: place(&definition.name),
            sources: sources_in(sh, &definition.folder)?,
            references: unity.clone(),
            flags: defines().collect(),
        };
        // A script belongs to the nearest definition above it.
        assembly.sources.retain(|source| {
            source.ancestors().find(|at| folders.iter().any(|folder| folder == at))
                == Some(&definition.folder)
        });
        // Unity's own test runner assemblies add nothing that the tests use.
        let ours = definition.references.iter().filter(|name| !name.ends_with(".TestRunner"));
        assembly.references.extend(ours.map(|name| place(name)));
        if definition.precompiled_references.iter().any(|name| name == "nunit.framework.dll") {
            assembly.references.extend(build.nunit.map(Path::to_owned));
        }
        // The Editor has the engine's optional modules and the players lack them, so both compile.
        for VersionDefine { name, define } in &definition.version_defines {
            if in_editor && name.starts_with("com.unity.modules.") {
                assembly.flags.push(format!("-define:{define}"));
            }
        }
        if definition.allow_unsafe_code {
            assembly.flags.push("-unsafe".into());
        }
        if !definition.is_test() {
            // Makes a public member without a doc comment an error.
            let manual = assembly.output.with_extension("xml");
            assembly.flags.push(format!("-doc:\"{}\"", manual.display()));
        }
        tools.compile(sh, &assembly)?;
        compiled.push(assembly.output);
    }
    Ok(compiled)
}

fn definitions(sh: &Shell, package: &Path) -> Result<Vec<Definition>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(sh.current_dir().join(package)).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|ending| ending == "asmdef") {
            let definition: Definition = serde_json::from_str(&sh.read_file(&path)?)
                .with_context(|| path.display().to_string())?;
            let folder = path.parent().context("an .asmdef file in no folder")?.to_owned();
            found.push(Definition { folder, ..definition });
        }
    }
    Ok(found)
}
