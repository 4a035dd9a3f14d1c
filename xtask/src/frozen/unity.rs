//! What the Unity package promises: its C# API, and what users' scenes and assets hold of it.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::Shell;

use super::Listing;
use crate::csharp::package::{self, Build};
use crate::csharp::{Assembly, PACKAGE, Runtime, Toolchain, empty_folder, meta, sources_in};
use crate::package::native::Target;
use crate::package::plugin;

pub fn listings(sh: &Shell) -> Result<[Listing; 4]> {
    let [api, serialized] = reflect(sh)?;
    let (mut guids, mut properties) = (plugin_guids(), Vec::new());
    for (path, guid) in meta::guids(sh, PACKAGE.as_ref())? {
        if is_referred_to(&path, &serialized) {
            let name = path.file_name().context("an asset has no name")?;
            guids.push(format!("{}: {guid}", name.display()));
        }
        if path.extension() == Some(OsStr::new("shader")) {
            properties.extend(shader_properties(&sh.read_file(&path)?)?);
        }
    }
    Ok([
        Listing { name: "csharp-api", facts: api },
        Listing { name: "unity-fields", facts: serialized },
        Listing { name: "unity-guids", facts: guids },
        Listing { name: "unity-shaders", facts: properties },
    ])
}

/// Compiles the package as the Editor does, and has `tests/csharp/Frozen` list it.
fn reflect(sh: &Shell) -> Result<[Vec<String>; 2]> {
    let (tools, output) = (Toolchain::find(sh)?, &empty_folder(sh, "target/csharp/frozen")?);
    let build =
        Build { package: PACKAGE.as_ref(), output, defines: &["UNITY_EDITOR"], nunit: None };
    let lister = Assembly {
        output: output.join("Frozen.exe"),
        sources: sources_in(sh, "tests/csharp/Frozen")?,
        references: package::compile(sh, &tools, &build)?,
        flags: Vec::new(),
    };
    tools.compile(sh, &lister)?;
    let list = |kind: &str| -> Result<Vec<String>> {
        let command = tools.command(sh, Runtime::DotNet, &lister.output);
        let text = command.args([kind, "Meshkiln", "Meshkiln.Editor"]).read()?;
        Ok(text.lines().map(String::from).collect())
    };
    Ok([list("api")?, list("serialized")?])
}

/// Whether a user's file can hold the asset's GUID. Of the package's own C# files, that is only
/// the saved components, assets and importers, so the others are free to come and go.
fn is_referred_to(asset: &Path, serialized: &[String]) -> bool {
    let stem = asset.file_stem().unwrap_or_default().display();
    asset.extension() != Some(OsStr::new("cs"))
        || asset.iter().any(|folder| folder == "Samples~")
        || serialized.contains(&format!("{stem} is a script"))
}

/// The libraries get their `.meta` files only when they are packaged.
fn plugin_guids() -> Vec<String> {
    let fact = |&target: &Target| {
        format!("the plugin for {}: {}", target.name(), meta::guid_for(&plugin::asset(target)))
    };
    Target::value_variants().iter().map(fact).collect()
}

/// Materials hold their values by these names, and take the default for any that they lack.
fn shader_properties(source: &str) -> Result<Vec<String>> {
    let mut lines = source.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let shader =
        lines.find_map(|line| line.strip_prefix("Shader ")).context("a nameless shader")?;
    let block =
        lines.skip_while(|&line| line != "Properties").skip(2).take_while(|&line| line != "}");
    let fact = |line: &str| {
        let (marked_name, rest) = line.split_once(" (\"")?;
        let (kind, default) = rest.split_once("\", ")?.1.split_once(") = ")?;
        let kind = if kind.starts_with("Range") { "Float" } else { kind };
        Some(format!("{shader} {}: {kind} = {default}", marked_name.rsplit([' ', ']']).next()?))
    };
    block
        .filter(|line| !line.is_empty())
        .map(|line| fact(line).with_context(|| format!("{shader}: not a property: {line}")))
        .collect()
}
