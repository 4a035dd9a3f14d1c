//! What must hold for a binary to load where it is shipped. Most of them cannot be run here.

mod archive;
mod elf;
mod macho;
mod pe;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::read::macho::{FatArch, MachOFatFile32};
use object::{Architecture, FileKind};

use super::compile::MSVC_ARCHIVE;
use super::{Binaries, Build, Reach, Target, toolchain};

/// Fails unless each binary suits `target`.
pub(super) fn all(build: &Build, target: Target, reach: Reach, binaries: &Binaries) -> Result<()> {
    let folders =
        [build.sh.current_dir(), build.tools.folder.clone(), toolchain::registry_sources()?];
    for path in binaries.files() {
        let is_shared = binaries.shared.as_ref() == Some(path);
        let check = || {
            let bytes = fs::read(path)?;
            folders.iter().try_for_each(|folder| lacks_path(&bytes, folder))?;
            let mut processors = Vec::new();
            for slice in slices(&bytes)? {
                let library = match target {
                    _ if !is_shared => archive::read(slice, target)?,
                    Target::WindowsX64 => pe::read(slice)?,
                    Target::Macos => macho::read(slice)?,
                    _ => elf::read(slice, target, reach)?,
                };
                same_functions(&library.exports, &build.functions)?;
                if !is_shared && !path.ends_with(MSVC_ARCHIVE) {
                    archive::is_sealed(slice, &build.functions)?;
                }
                processors.push(library.processor);
            }
            let wanted = wanted_processors(target);
            ensure!(processors == wanted, "it is for {processors:?}, not {wanted:?}");
            Ok(())
        };
        check().with_context(|| format!("{} failed its check", path.display()))?;
    }
    Ok(())
}

/// Fails unless a static library keeps Rust's standard library to itself.
pub(super) fn sealed(build: &Build, path: &Path) -> Result<()> {
    archive::is_sealed(&fs::read(path)?, &build.functions)
}

/// What every format tells.
struct Library {
    processor: Architecture,
    /// As C names them.
    exports: BTreeSet<String>,
}

/// The names of the functions that a C header declares, in order.
pub fn declared_functions(header: &str) -> Vec<String> {
    // Comments and continued lines are indented.
    let declarations = header.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let names = declarations.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    let names: BTreeSet<_> = names.filter(|name| name.starts_with("mk_")).collect();
    names.into_iter().map(String::from).collect()
}

fn wanted_processors(target: Target) -> &'static [Architecture] {
    use Architecture::{Aarch64, Wasm32, X86_64};
    match target {
        Target::Macos => &[X86_64, Aarch64],
        Target::WindowsX64 | Target::LinuxX64 => &[X86_64],
        Target::LinuxArm64 | Target::AndroidArm64 | Target::Ios => &[Aarch64],
        Target::Webgl => &[Wasm32],
    }
}

/// The parts of a universal file, or else the whole.
fn slices(bytes: &[u8]) -> Result<Vec<&[u8]>> {
    if FileKind::parse(bytes)? != FileKind::MachOFat32 {
        return Ok(vec![bytes]);
    }
    MachOFatFile32::parse(bytes)?.arches().iter().map(|slice| Ok(slice.data(bytes)?)).collect()
}

fn same_functions(exports: &BTreeSet<String>, functions: &[String]) -> Result<()> {
    let functions: BTreeSet<_> = functions.iter().cloned().collect();
    let missing: Vec<_> = functions.difference(exports).collect();
    ensure!(missing.is_empty(), "it lacks {missing:?}, which the header declares");
    let extra: Vec<_> = exports.difference(&functions).collect();
    ensure!(extra.is_empty(), "it exports {extra:?}, which the header does not declare");
    Ok(())
}

fn lacks_path(bytes: &[u8], folder: &Path) -> Result<()> {
    // A folder as short as /src is part of innocent paths.
    let is_telling = folder.components().count() > 2;
    let is_named = memchr::memmem::find(bytes, folder.as_os_str().as_encoded_bytes()).is_some();
    ensure!(!(is_telling && is_named), "it names {}, a folder of this machine", folder.display());
    Ok(())
}

fn needs_only(library: &[u8], is_system: impl Fn(&str) -> bool) -> Result<()> {
    let library = str::from_utf8(library)?;
    ensure!(is_system(library), "it needs {library}, which is not part of the system");
    Ok(())
}

fn export_names<'a>(file: &impl object::Object<'a>) -> Result<BTreeSet<String>> {
    file.exports()?.iter().map(|export| Ok(str::from_utf8(export.name())?.into())).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use xshell::{Shell, cmd};

    use super::*;

    /// What the checks say of a library of one function, linked with `flags`.
    fn verdict(code: &str, flags: &[&str], reach: Reach) -> Result<()> {
        let sh = Shell::new()?;
        let folder = sh.create_temp_dir()?;
        sh.change_dir(folder.path());
        sh.write_file("include/meshkiln.h", "/*\n * mk_no(x)\n */\nstruct mk_a *mk_one(void);\n")?;
        sh.write_file("one.c", code.replace("HERE", &folder.path().display().to_string()))?;
        cmd!(sh, "cc -shared -fPIC -s -Wl,-soname,libmeshkiln.so one.c {flags...} -o one.so")
            .run()?;
        let shared = Some(folder.path().join("one.so"));
        let binaries = Binaries { shared, archive: None, import_library: None };
        all(&Build::new(&sh, "test")?, Target::host(), reach, &binaries)
    }

    #[test]
    fn each_fault_of_a_library_is_named() {
        const GOOD: &str = "void mk_one(void) {}";
        verdict(GOOD, &[], Reach::ThisMachine).unwrap();
        let modern = "#include <sys/random.h>\nlong mk_one(void) { return getrandom(0, 0, 0); }";
        for (code, flags, words) in [
            ("void mk_two(void) {}", [].as_slice(), "lacks [\"mk_one\"]"),
            ("void mk_one(void) {} void helper(void) {}", &[], "exports [\"helper\"]"),
            ("const char *mk_one(void) { return \"HERE/src\"; }", &[], "folder of this machine"),
            (GOOD, &["-Wl,--no-as-needed", "-lresolv"], "needs libresolv"),
            (GOOD, &["-Wl,-soname,other.so"], "soname"),
            (GOOD, &["-Wl,-rpath,/lib"], "search path"),
            (GOOD, &["-Wl,-z,execstack"], "executable stack"),
            (GOOD, &["-Wl,-z,max-page-size=1024,-z,common-page-size=1024"], "aligned to 1024"),
        ] {
            let fault = format!("{:#}", verdict(code, flags, Reach::ThisMachine).unwrap_err());
            assert!(fault.contains(words), "{fault}");
        }
        let fault = format!("{:#}", verdict(modern, &[], Reach::Everywhere).unwrap_err());
        assert!(fault.contains("GLIBC_2.25"), "{fault}");
    }
}
