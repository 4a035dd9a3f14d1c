//! The universal macOS library, and the static one for iOS.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use object::macho::{self, FAT_MAGIC};
use xshell::cmd;

use super::compile::{self, ARCHIVE, Job};
use super::{Binaries, Build};

const SHARED: &str = "libmeshkiln.dylib";
pub const INSTALL_NAME: &str = "@rpath/libmeshkiln.dylib";
/// The oldest that Unity 2022.3 builds for.
const IOS: &str = "12.0";

/// One processor's part of a universal file.
struct Slice {
    triple: &'static str,
    processor: &'static str,
    /// Mach-O's numbers for the processor: its type and subtype.
    cpu: [u32; 2],
    oldest_macos: &'static str,
}

const SLICES: [Slice; 2] = [
    Slice {
        triple: "x86_64-apple-darwin",
        processor: "x86_64",
        cpu: [macho::CPU_TYPE_X86_64, macho::CPU_SUBTYPE_X86_64_ALL],
        oldest_macos: "10.13",
    },
    Slice {
        triple: "aarch64-apple-darwin",
        processor: "arm64",
        cpu: [macho::CPU_TYPE_ARM64, macho::CPU_SUBTYPE_ARM64_ALL],
        oldest_macos: "11.0",
    },
];

pub fn build_macos(build: &Build) -> Result<Binaries> {
    let (mut libraries, mut archives) = (Vec::new(), Vec::new());
    for slice in &SLICES {
        let environment = &[("MACOSX_DEPLOYMENT_TARGET", slice.oldest_macos)];
        let archive =
            compile::run(build, &Job { environment, ..Job::new(slice.triple) })?.take_sealed()?;
        libraries.push(fs::read(link(build, slice, &archive)?)?);
        archives.push(fs::read(archive)?);
    }
    let [shared, archive] = [SHARED, ARCHIVE].map(|name| build.folder.join(name));
    fs::write(&shared, universal(&libraries)?)?;
    fs::write(&archive, universal(&archives)?)?;
    Ok(Binaries { shared: Some(shared), archive: Some(archive), import_library: None })
}

pub fn build_ios(build: &Build) -> Result<Binaries> {
    let environment = &[("IPHONEOS_DEPLOYMENT_TARGET", IOS)];
    let compiled = compile::run(build, &Job { environment, ..Job::new("aarch64-apple-ios") })?;
    Ok(Binaries { shared: None, archive: Some(compiled.take_sealed()?), import_library: None })
}

/// Links and signs one slice: with Apple's linker on a Mac, and with Rust's elsewhere.
fn link(build: &Build, slice: &Slice, archive: &Path) -> Result<PathBuf> {
    let Slice { processor, oldest_macos, .. } = *slice;
    // The file's name becomes the identifier in its signature.
    let output = build.sh.create_dir(build.folder.join(processor))?.join(SHARED);
    let symbols: String = build.functions.iter().map(|name| format!("_{name}\n")).collect();
    let exports = build.write("exports.txt", &symbols)?;
    let (linker, system) = if cfg!(target_os = "macos") {
        let sdk = cmd!(build.sh, "xcrun --sdk macosx --show-sdk-path").read()?;
        (cmd!(build.sh, "xcrun ld -syslibroot {sdk}"), "-lSystem".into())
    } else {
        let system = build.tools.zig_folder()?.join("lib/libc/darwin/libSystem.tbd");
        (build.tools.bundled("rust-lld")?.args(["-flavor", "darwin"]), system)
    };
    linker
        .args(["-dylib", "-arch", processor, "-install_name", INSTALL_NAME])
        .args(["-platform_version", "macos", oldest_macos, "11.0"])
        .args(["-dead_strip", "-S", "-x", "-adhoc_codesign", "-headerpad_max_install_names"])
        .args(symbols.lines().flat_map(|symbol| ["-u", symbol]))
        .arg("-exported_symbols_list")
        .args([&exports, archive, &system, "-o".as_ref(), &output])
        .run()?;
    Ok(output)
}

/// Joins one file for each of `SLICES`, as `lipo` does: a table, then each on a page of its own.
fn universal(files: &[Vec<u8>]) -> Result<Vec<u8>> {
    const PAGE_BITS: u32 = 14;
    let mut table = vec![FAT_MAGIC, files.len().try_into()?];
    let mut joined = vec![0];
    for (Slice { cpu: [kind, subtype], .. }, file) in SLICES.iter().zip(files) {
        joined.resize(joined.len().next_multiple_of(1 << PAGE_BITS), 0);
        table.extend([
            *kind,
            *subtype,
            joined.len().try_into()?,
            file.len().try_into()?,
            PAGE_BITS,
        ]);
        joined.extend(file);
    }
    joined.splice(..4 * table.len(), table.into_iter().flat_map(u32::to_be_bytes));
    Ok(joined)
}
