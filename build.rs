//! Generates the C header and the C# imports from `src/ffi`, into `OUT_DIR`.
//! `cargo xtask generate` copies them to their committed places.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The header's sections, and the files of `src/ffi` in each. A type comes before its first use.
const SECTIONS: [(&str, &str); 11] = [
    ("Errors, values and options", "mod error values rays files options"),
    ("Meshes", "mesh"),
    ("Scenes", "scene scene_tracks credits thumbnail"),
    ("Terrain", "terrain terrain_queries"),
    ("Pipes", "pipe_site pipe"),
    ("Formula surfaces", "surface"),
    ("Voxels and .vox files", "voxel vox"),
    ("Voxel worlds", "voxel_world voxel_world_queries"),
    ("LDraw", "library optimize ldraw catalog"),
    ("The brick builder", "builder builder_edits builder_queries arrange"),
    ("Editing any mesh", "edit unwrap"),
];

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["src/ffi", "cbindgen.toml"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    write_header(&out.join("meshkiln.h"))?;
    write_csharp(&out.join("NativeMethods.g.cs"))
}

fn write_header(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("src/ffi/mod.rs")
        .generate()?
        .write(&mut text);
    // cbindgen gives a constant no type, and these two need theirs.
    let text = String::from_utf8(text)?
        .replace("MK_NONE -1", "MK_NONE (-1)")
        .replace("MK_LAST_STEP 4294967295", "MK_LAST_STEP 0xFFFFFFFFu");
    Ok(fs::write(path, in_sections(&text)?)?)
}

/// Orders the declarations as [`SECTIONS`] and their sources do. cbindgen orders them by kind.
fn in_sections(header: &str) -> Result<String, Box<dyn Error>> {
    const INCLUDES_END: &str = "#include <stdint.h>\n\n";
    let (opening, rest) = header.split_once(INCLUDES_END).ok_or("the header has no includes")?;
    let (guards, mut declarations): (Vec<_>, Vec<_>) =
        rest.split("\n\n").partition(|block| declared_name(block).is_none());
    let (enter_c, closing) = guards.split_first().ok_or("the header has no guards")?;

    let mut text = format!("{opening}{INCLUDES_END}{enter_c}\n");
    for (title, files) in SECTIONS {
        text += &format!("\n/* {:-<95} */\n", format!("{title} "));
        for file in files.split(' ') {
            let source = fs::read_to_string(format!("src/ffi/{file}.rs"))?;
            for line in source.lines().filter(|line| line.starts_with("pub ")) {
                let found =
                    declarations.iter().position(|it| declared_name(it) == first_name(line));
                let Some(block) = found.map(|index| declarations.remove(index)) else { continue };
                // A constant with no comment belongs with the one before.
                text +=
                    &format!("{}{block}\n", if block.starts_with("#define") { "" } else { "\n" });
            }
        }
    }
    match declarations.first() {
        Some(block) => {
            Err(format!("no section of build.rs has the file that declares\n{block}").into())
        }
        None => Ok(format!("{text}\n{}", closing.join("\n\n"))),
    }
}

/// What a block of the header declares.
fn declared_name(block: &str) -> Option<&str> {
    let line = block.lines().find(|line| !line.starts_with("///"))?;
    // A function's result may be a struct of ours.
    first_name(line.strip_prefix("struct mk_").unwrap_or(line))
}

fn first_name(line: &str) -> Option<&str> {
    let mut words = line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.find(|word| word.starts_with("mk_") || word.starts_with("MK_"))
}

fn write_csharp(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut sources = fs::read_dir("src/ffi")?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<PathBuf>, std::io::Error>>()?;
    sources.retain(|source| source.extension().is_some_and(|ending| ending == "rs"));
    sources.sort();
    sources
        .iter()
        .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
        .csharp_file_header("#pragma warning disable CS1591 // Obvious members have no comment.")
        .csharp_namespace("Meshkiln.Native")
        .csharp_class_name("NativeMethods")
        .csharp_class_accessibility("public")
        .csharp_dll_name("meshkiln")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .csharp_type_rename(|name| if name == "size_t" { "nuint".into() } else { name })
        .csharp_generate_const_filter(|name| name.starts_with("MK_"))
        .generate_csharp_file(path)
}
