//! Where each platform's library lies in the Unity package, and what its `.meta` tells Unity.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::native::{Binaries, Target};

/// Unity's desktop players. A new plugin is in all of them unless its `.meta` says otherwise.
const DESKTOPS: [&str; 4] =
    ["Standalone: Linux64", "Standalone: OSXUniversal", "Standalone: Win", "Standalone: Win64"];

/// A library's place and import settings.
pub struct Plugin {
    /// Under `Plugins`. Its GUID is made from this: it must stay the same in every release.
    pub folder: &'static str,
    /// Unity's platform group and build target.
    player: &'static str,
    cpu: &'static str,
    /// The Editor that loads it, if Unity has one for the platform.
    editor_os: Option<&'static str>,
}

impl Plugin {
    pub fn of(target: Target) -> Self {
        let (folder, player, cpu, editor_os) = match target {
            Target::WindowsX64 => {
                ("Windows/x86_64", "Standalone: Win64", "x86_64", Some("Windows"))
            }
            Target::Macos => ("macOS", "Standalone: OSXUniversal", "AnyCPU", Some("OSX")),
            Target::LinuxX64 => ("Linux/x86_64", "Standalone: Linux64", "x86_64", Some("Linux")),
            // Two libraries of one name in the Linux desktop player can stop its build.
            Target::LinuxArm64 => ("Linux/ARM64", "EmbeddedLinux: EmbeddedLinux", "ARM64", None),
            Target::AndroidArm64 => ("Android/arm64-v8a", "Android: Android", "ARM64", None),
            Target::Ios => ("iOS", "iPhone: iOS", "AnyCPU", None),
            Target::Webgl => ("WebGL", "WebGL: WebGL", "AnyCPU", None),
        };
        Self { folder, player, cpu, editor_os }
    }

    /// The lines of its `.meta` after the GUID, in the form of Unity 2022.3, which Unity 6 reads.
    pub fn importer(&self) -> Result<String> {
        let cpu = format!("CPU: {}", self.cpu);
        let os = format!("OS: {}", self.editor_os.unwrap_or("AnyOS"));
        let editor_cpu = if self.editor_os.is_some() { &cpu } else { "CPU: AnyCPU" };
        let editor = vec![editor_cpu, "DefaultValueInitialized: true", &os];
        let mut player = vec![cpu.as_str()];
        // Without it, Unity warns that the library is unfit for Android's 16 KB pages.
        player.extend(self.player.starts_with("Android").then_some("Is16KbAligned: true"));

        let mut platforms = vec![
            ("Any: ", false, vec![]),
            ("Editor: Editor", self.editor_os.is_some(), editor),
            (self.player, true, player),
        ];
        let others = DESKTOPS.into_iter().filter(|name| *name != self.player);
        platforms.extend(others.map(|name| (name, false, vec!["CPU: None"])));
        platforms.sort();

        let mut text = String::from(HEAD);
        for (name, enabled, settings) in platforms {
            let enabled = u8::from(enabled);
            write!(text, "  - first:\n      {name}\n    second:\n      enabled: {enabled}\n")?;
            writeln!(text, "      settings:{}", if settings.is_empty() { " {}" } else { "" })?;
            settings.iter().try_for_each(|setting| writeln!(text, "        {setting}"))?;
        }
        Ok(text + "  userData: \n  assetBundleName: \n  assetBundleVariant: \n")
    }
}

const HEAD: &str = "PluginImporter:
  externalObjects: {}
  serializedVersion: 2
  iconMap: {}
  executionOrder: {}
  defineConstraints: []
  isPreloaded: 0
  isOverridable: 1
  isExplicitlyReferenced: 0
  validateReferences: 1
  platformData:
";

/// The path of a platform's library in the package, from which its GUID is made.
pub fn asset(target: Target) -> String {
    format!("Plugins/{}/{}", Plugin::of(target).folder, file_name(target))
}

fn file_name(target: Target) -> &'static str {
    match target {
        Target::Ios | Target::Webgl => "libmeshkiln.a",
        Target::WindowsX64 => "meshkiln.dll",
        Target::Macos => "libmeshkiln.dylib",
        _ => "libmeshkiln.so",
    }
}

/// The one library that Unity takes for `target`.
pub fn library(target: Target, binaries: &Binaries) -> Result<&Path> {
    let name = file_name(target);
    let file = if name.ends_with(".a") { &binaries.archive } else { &binaries.shared };
    let file = file.as_deref().filter(|file| file.ends_with(name));
    file.with_context(|| format!("the libraries for {} lack {name}", target.name()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use clap::ValueEnum;

    use super::*;
    use crate::package::proof::enabled_platforms;

    #[test]
    fn no_player_and_no_editor_gets_two_libraries() -> Result<()> {
        let mut taken = BTreeSet::new();
        for &target in Target::value_variants() {
            for platform in enabled_platforms(&Plugin::of(target).importer()?)? {
                assert!(taken.insert(platform), "{target:?}");
            }
        }
        let expected = [
            "Android ARM64",
            "Editor Linux x86_64",
            "Editor OSX AnyCPU",
            "Editor Windows x86_64",
            "EmbeddedLinux ARM64",
            "Linux64 x86_64",
            "OSXUniversal AnyCPU",
            "WebGL AnyCPU",
            "Win64 x86_64",
            "iOS AnyCPU",
        ];
        assert_eq!(Vec::from_iter(taken), expected);
        Ok(())
    }
}
