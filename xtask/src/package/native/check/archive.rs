//! Static libraries, and Windows's import library.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use object::read::archive::ArchiveFile;
use object::read::coff::ImportFile;
use object::read::macho::{LoadCommandVariant, MachOFile64};
use object::{Architecture, BinaryFormat, LittleEndian as LE, Object, macho};

use super::super::seal::PRIVATE;
use super::super::{Target, symbols};
use super::Library;

/// What code imports to unwind in either of Emscripten's ways.
const UNWINDING: [&str; 2] = ["__cpp_exception", "__cxa_find_matching_catch"];

pub(super) fn read(bytes: &[u8], target: Target) -> Result<Library> {
    let archive = ArchiveFile::parse(bytes)?;
    let mut processor = None;
    for member in archive.members() {
        let member = member?;
        let name = String::from_utf8_lossy(member.name());
        let own = read_member(member.data(bytes)?, target).with_context(|| format!("in {name}"))?;
        ensure!(*processor.get_or_insert(own) == own, "{name} is for {own:?}, unlike the rest");
    }
    // Other names are for `is_sealed` to judge.
    let mut exports = BTreeSet::new();
    for symbol in archive.symbols()?.context("it has no index")? {
        let name = String::from_utf8_lossy(symbol?.name());
        let name = name.strip_prefix('_').unwrap_or(&name);
        exports.extend(name.starts_with("mk_").then(|| name.into()));
    }
    Ok(Library { processor: processor.context("it is empty")?, exports })
}

/// Fails on a global symbol that another library could define too, on bitcode, and on an object
/// that a panic could not unwind through.
pub(super) fn is_sealed(bytes: &[u8], functions: &[String]) -> Result<()> {
    for member in ArchiveFile::parse(bytes)?.members() {
        let member = member?;
        let (name, object) = (str::from_utf8(member.name())?, member.data(bytes)?);
        if !symbols::is_import(name) {
            is_sealed_object(object, functions).with_context(|| format!("in {name}"))?;
        }
    }
    Ok(())
}

fn is_sealed_object(bytes: &[u8], functions: &[String]) -> Result<()> {
    let file = (!symbols::is_wasm(bytes)).then(|| object::File::parse(bytes)).transpose()?;
    let format = file.as_ref().map(object::File::format);
    let lead = if format == Some(BinaryFormat::MachO) { "_" } else { "" };
    let is_renamed = matches!(format, Some(BinaryFormat::MachO | BinaryFormat::Coff));
    for symbol in symbols::globals(bytes)? {
        let name = symbol.strip_prefix(lead).unwrap_or(&symbol);
        let is_ours =
            functions.iter().any(|it| it == name) || is_renamed && name.starts_with(PRIVATE);
        ensure!(is_ours, "it defines {name} as a global symbol");
    }
    if let Some(file) = file {
        let has = |sections: &[&str]| sections.iter().any(|it| file.section_by_name(it).is_some());
        ensure!(!has(&[".llvmbc", "__bitcode"]), "it holds bitcode");
        ensure!(has(&[".eh_frame", "__eh_frame", ".pdata"]), "it has no unwind tables");
    }
    Ok(())
}

fn read_member(bytes: &[u8], target: Target) -> Result<Architecture> {
    if symbols::is_wasm(bytes) {
        let unwinds = UNWINDING.iter().any(|name| memmem::find(bytes, name.as_bytes()).is_some());
        ensure!(!unwinds, "it unwinds, which only some Unity projects could link");
        return Ok(Architecture::Wasm32);
    }
    if let Ok(import) = ImportFile::parse(bytes) {
        return Ok(import.architecture());
    }
    if target == Target::Ios {
        ensure!(is_for_ios(bytes)?, "it is not built for iOS");
    }
    Ok(object::File::parse(bytes)?.architecture())
}

fn is_for_ios(bytes: &[u8]) -> Result<bool> {
    for command in MachOFile64::<LE>::parse(bytes)?.macho_load_commands()? {
        match command?.variant()? {
            LoadCommandVariant::BuildVersion(it) => {
                return Ok(it.platform.get(LE) == macho::PLATFORM_IOS);
            }
            LoadCommandVariant::VersionMin(it) => {
                return Ok(it.cmd.get(LE) == macho::LC_VERSION_MIN_IPHONEOS);
            }
            _ => {}
        }
    }
    Ok(false)
}
