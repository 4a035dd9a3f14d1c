//! Which parts of the source may know which.

use std::fs;
use std::path::{Path, PathBuf};

const GENERATORS: [&str; 5] = ["ldraw", "pipe", "surface", "terrain", "voxel"];

/// What presents the generators to users.
const FRONTS: [&str; 4] = ["bin", "export", "ffi", "lib.rs"];

/// The crate's top modules that `code` names, if it is a module so many levels below the root.
fn modules_named(code: &str, depth: usize) -> Vec<String> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<String>().replace(&"super::".repeat(depth), "crate::");
    let word = |text: &str| -> String {
        text.trim_start().chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect()
    };
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        names.push(word(path));
        let mut braces = 0;
        for (at, letter) in path.char_indices() {
            braces += i32::from(letter == '{') - i32::from(letter == '}');
            match (braces, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn rust_files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then_some(path)),
    }
}

#[test]
fn every_way_to_name_a_module_is_seen() {
    let code = "use crate::{mesh::{a, voxel},\n pipe};\n// crate::ldraw\n\
                use super::surface; let _ = super::super::terrain::f(crate::job::x());";
    assert_eq!(modules_named(code, 2), ["mesh", "pipe", "terrain", "job"]);
}

#[test]
fn no_generator_knows_another_and_shared_code_knows_none() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut faults, mut tops) = (Vec::new(), Vec::new());
    for file in rust_files(root.clone()) {
        let path = file.strip_prefix(&root).unwrap();
        let top = path.iter().next().unwrap().to_str().unwrap();
        if FRONTS.contains(&top) {
            continue;
        }
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        for name in modules_named(&fs::read_to_string(&file).unwrap(), depth) {
            if name != top && (GENERATORS.contains(&&*name) || FRONTS.contains(&&*name)) {
                faults.push(format!("{} names {name}", path.display()));
            }
        }
        tops.push(top.to_owned());
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(GENERATORS.iter().all(|name| tops.iter().any(|top| top == name)));
}
