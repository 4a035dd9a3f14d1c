//! Lays out a C SDK. It finds its own files by relative paths, so it works wherever it is unpacked.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use super::binaries::name_of;
use super::copy;
use super::native::{Binaries, Target};

const TEMPLATES: [(&str, &str); 5] = [
    ("README.md", include_str!("README.md.in")),
    ("examples/CMakeLists.txt", include_str!("example.cmake.in")),
    ("lib/cmake/meshkiln/meshkiln-config.cmake", include_str!("config.cmake.in")),
    ("lib/cmake/meshkiln/meshkiln-config-version.cmake", include_str!("version.cmake.in")),
    ("lib/pkgconfig/meshkiln.pc", include_str!("meshkiln.pc.in")),
];

/// Fills `sdk` with the headers, the libraries, an example, and the files for CMake and pkg-config.
pub fn lay_out(
    sh: &Shell,
    target: Target,
    binaries: &Binaries,
    version: &str,
    sdk: &Path,
) -> Result<()> {
    for source in ["include/meshkiln.h", "include/meshkiln.hpp", "examples/level.c"] {
        copy(sh, source.as_ref(), &sdk.join(source))?;
    }
    // Gives the path in the SDK, which is empty for a library that the platform does not have.
    let place = |file: &Option<PathBuf>, folder: &str| -> Result<String> {
        let Some(file) = file else { return Ok(String::new()) };
        let path = format!("{folder}/{}", name_of(file)?);
        copy(sh, file, &sdk.join(&path))?;
        Ok(path)
    };
    // On Windows, the plain name would find the static library.
    let (shared_folder, link_name) =
        if target == Target::WindowsX64 { ("bin", "meshkiln.dll") } else { ("lib", "meshkiln") };
    let system: Vec<String> = system_libraries(target).iter().map(|it| format!("-l{it}")).collect();
    let values = [
        ("@SHARED@", place(&binaries.shared, shared_folder)?),
        ("@STATIC@", place(&binaries.archive, "lib")?),
        ("@IMPORT@", place(&binaries.import_library, "lib")?),
        ("@LINK_NAME@", link_name.into()),
        ("@SYSTEM_NAMES@", system_libraries(target).join(";")),
        ("@SYSTEM_FLAGS@", system.join(" ")),
        ("@TARGET@", target.name().into()),
        ("@VERSION@", version.into()),
        ("@POINTER_BYTES@", if target == Target::Webgl { "4" } else { "8" }.into()),
    ];
    for (path, template) in TEMPLATES {
        let fill = |text: String, (mark, value): &(&str, String)| text.replace(mark, value);
        sh.write_file(sdk.join(path), values.iter().fold(template.into(), fill))?;
    }
    Ok(())
}

/// What the static library needs beyond the libraries that a C compiler links unasked.
fn system_libraries(target: Target) -> &'static [&'static str] {
    match target {
        Target::WindowsX64 => &["ntdll", "userenv", "ws2_32", "dbghelp"],
        Target::LinuxX64 | Target::LinuxArm64 => &["pthread", "dl", "m", "rt", "util"],
        Target::AndroidArm64 => &["dl", "log", "m"],
        Target::Macos | Target::Ios | Target::Webgl => &[],
    }
}
