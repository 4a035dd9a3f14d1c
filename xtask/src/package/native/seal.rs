//! Hides Rust's standard library inside a static library, so that it links beside any other.
//!
//! What Cargo makes is many objects, which reach each other through global symbols. Sealing leaves
//! one object, which needs none of them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ar_archive_writer::{ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, ObjectReader};
use object::FileKind;
use object::read::archive::ArchiveFile;

use super::Build;
use super::compile::ARCHIVE;
use super::symbols::{self, is_import, is_wasm};

/// Starts the name of each symbol that has to stay global.
pub const PRIVATE: &str = "meshkiln_private_";
const OBJECT: &str = "meshkiln.o";

/// Lists a member's symbols for the archive's index. The usual reader knows no WebAssembly.
const WASM_READER: ObjectReader = ObjectReader {
    get_symbols: |bytes, add| {
        let names = symbols::globals(bytes).map_err(std::io::Error::other)?;
        names.iter().try_for_each(|name| add(name.as_bytes())).map(|()| true)
    },
    ..DEFAULT_OBJECT_READER
};

/// Writes the sealed form of `archive` among the build's results, and gives its path. Unless its
/// objects are ELF, it must have been built with fat LTO.
pub fn run(build: &Build, archive: &Path) -> Result<PathBuf> {
    let bytes = fs::read(archive)?;
    let (mut own, mut imports) = (Vec::new(), Vec::new());
    // The rest are the compiler's helpers, such as 128-bit arithmetic, which C toolchains have too.
    for member in ArchiveFile::parse(&*bytes)?.members() {
        let member = member?;
        let (name, data) = (str::from_utf8(member.name())?, member.data(&*bytes)?);
        if is_import(name) {
            imports.push(NewArchiveMember::new(data, &DEFAULT_OBJECT_READER, name.into()));
        } else if name.starts_with("meshkiln") {
            own.push(data);
        }
    }
    let first = *own.first().context("the static library has no object of meshkiln's")?;
    let format = FileKind::parse(first).ok();
    let object = if format == Some(FileKind::Elf64) {
        join_and_localize(build, archive)?
    } else {
        ensure!(own.len() == 1, "the static library was built without fat LTO");
        match is_wasm(first) {
            true => symbols::localize_wasm(first, &build.functions)?,
            false => rename(build, first, format == Some(FileKind::MachO64))?,
        }
    };

    let reader = if is_wasm(first) { &WASM_READER } else { &DEFAULT_OBJECT_READER };
    let mut members = vec![NewArchiveMember::new(object, reader, OBJECT.into())];
    members.extend(imports);
    let kind = match format {
        Some(FileKind::MachO64) => ArchiveKind::Darwin,
        _ => ArchiveKind::Gnu,
    };
    let sealed = build.folder.join(ARCHIVE);
    let mut file = File::create(&sealed)?;
    ar_archive_writer::write_archive_to_stream(&mut file, &members, kind, false, None)?;
    Ok(sealed)
}

/// A partial link of all that the header's functions need, the compiler's helpers included.
fn join_and_localize(build: &Build, archive: &Path) -> Result<Vec<u8>> {
    let object = build.folder.join(OBJECT);
    // A section group could be dropped for another library's of the same name. `--gc-sections`
    // would drop the unwind tables.
    let linker = build.tools.bundled("rust-lld")?;
    linker
        .args(["-flavor", "gnu", "--relocatable", "--force-group-allocation"])
        .args(build.functions.iter().flat_map(|name| ["-u", name]))
        .args([archive, "-o".as_ref(), &object])
        .run()?;
    let kept = build.functions.iter().map(|name| format!("--keep-global-symbol={name}"));
    let dropped = ["--strip-debug", "--remove-section=.llvmbc", "--remove-section=.llvmcmd"];
    build.tools.objcopy()?.args(kept).args(dropped).arg(&object).run()?;
    Ok(fs::read(object)?)
}

/// Gives the few globals that fat LTO leaves names of our own. LLVM cannot make a symbol local in
/// COFF, and in Mach-O the unwind tables reach the personality routine as a global.
fn rename(build: &Build, bytes: &[u8], is_macho: bool) -> Result<Vec<u8>> {
    let object = build.folder.join(OBJECT);
    fs::write(&object, bytes)?;
    let lead = if is_macho { "_" } else { "" };
    let renames = symbols::globals(bytes)?.into_iter().filter_map(|symbol| {
        let name = symbol.strip_prefix(lead).unwrap_or(&symbol);
        let is_public = build.functions.iter().any(|function| function == name);
        (!is_public).then(|| format!("--redefine-sym={symbol}={lead}{PRIVATE}{name}"))
    });
    // A standard library from rustup brings debug sections, and those name the build's folder.
    build.tools.objcopy()?.args(renames).arg("--strip-debug").arg(&object).run()?;
    Ok(fs::read(object)?)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use xshell::{Shell, cmd};

    use super::super::{Binaries, Reach, Target, check};
    use super::*;

    const PROGRAM: &str = "
int mk_catches(void), neighbour_catches(void);
int main(void) { return !(mk_catches() && neighbour_catches() && mk_catches()); }
";

    /// No input makes meshkiln panic, so a small library that does stands in for it.
    #[test]
    fn a_sealed_library_catches_its_panic_beside_another() -> Result<()> {
        let sh = Shell::new()?;
        let neighbour = sh.read_file("../tests/package/neighbour.rs")?;
        let folder = sh.create_temp_dir()?;
        sh.change_dir(folder.path());
        sh.write_file("include/meshkiln.h", "int mk_catches(void);\n")?;
        sh.write_file("meshkiln.rs", neighbour.replace("neighbour_catches", "mk_catches"))?;
        sh.write_file("neighbour.rs", neighbour)?;
        sh.write_file("main.c", PROGRAM)?;
        for source in ["meshkiln.rs", "neighbour.rs"] {
            cmd!(sh, "rustc --edition=2024 --crate-type=staticlib {source}").run()?;
        }
        let build = Build::new(&sh, "test")?;
        let check = |archive: &Path| {
            let archive = Some(archive.into());
            let binaries = Binaries { shared: None, archive, import_library: None };
            check::all(&build, Target::host(), Reach::ThisMachine, &binaries)
        };
        let raw = folder.path().join(ARCHIVE);
        let fault = format!("{:#}", check(&raw).unwrap_err());
        assert!(fault.contains("as a global symbol"), "{fault}");

        let sealed = run(&build, &raw)?;
        check(&sealed)?;
        let other = &folder.path().join("libneighbour.a");
        for archives in [[&sealed, other], [other, &sealed]] {
            cmd!(sh, "cc main.c {archives...} -lpthread -ldl -lm -o main").run()?;
            sh.cmd(folder.path().join("main")).run()?;
        }
        Ok(())
    }
}
