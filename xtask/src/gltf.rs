//! Runs Khronos's validator on .glb files of every generator and every finish.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{cargo, tools};

const VALIDATOR: &str = "gltf-validator@2.0.0-dev.3.10";
const FOLDER: &str = "target/gltf";

/// The first has every finish.
const COMMANDS: [&str; 17] = [
    "ldraw finishes.mpd",
    "ldraw finishes.mpd --bake --edge-lines --gap 0.5",
    "ldraw finishes.mpd --bake --edge-lines --optimize --separate print",
    "ldraw finishes.mpd --lightmap-uv --edge-lines",
    "ldraw finishes.mpd --bake --lod 3 --split-size 0.05",
    "ldraw",
    "pipe --from -4,1,0 --from-dir 1,0,0 --to 4,1,2 --to-dir 1,0,0 --caps --flanges",
    "surface",
    "surface x^2+y^2+z^2-0.1 --kind implicit --cells 12,12,12 --size 1,1,1",
    "surface cos(u)*v,v,sin(u)*v --kind parametric --u-range 0,6.2831853 --v-range 0,1",
    "terrain --rows 256 --columns 256",
    "terrain --rows 16 --columns 16 --colors --flat-shading",
    "terrain --rows 16 --columns 16 --simplify 0.5 --lightmap-uv",
    "voxels --greedy --occlusion",
    "voxels frames.vox --occlusion",
    "voxels frames.vox --animated",
    "voxels frames.vox --greedy --watertight --weld",
];

/// Real files up to this many bytes are validated too.
const REAL_SIZE: u64 = 50_000;

/// No file may have an error or a warning.
pub fn test(sh: &Shell) -> Result<()> {
    let node = tools::require(sh, "node", "nodejs")?;
    let modules = install_validator(sh)?;
    let program = cargo::build(sh, &["build"])?.program()?;
    let script = sh.current_dir().join("tests/gltf/validate.js");
    sh.remove_path(FOLDER)?;
    let folder = sh.create_dir(FOLDER)?;
    sh.copy_file("tests/gltf/finishes.mpd", &folder)?;
    let _inside = sh.push_dir(folder);
    sh.write_file("frames.vox", frames_vox())?;

    let own = COMMANDS.iter().map(|line| line.split(' ').map(PathBuf::from).collect());
    let mut files = Vec::new();
    for arguments in own.chain(real_commands(sh)?) {
        let file = format!("{}-{}.glb", files.len(), arguments[0].display());
        cmd!(sh, "{program} {arguments...} -o {file}").quiet().ignore_stdout().run()?;
        files.push(file);
    }
    let validate = |files: &[String]| {
        cmd!(sh, "{node} {script} {files...}").env("NODE_PATH", &modules).quiet().read()
    };
    let faults = validate(&files)?;
    ensure!(faults.is_empty(), "in {FOLDER}, the validator finds:\n{faults}");

    // It must read the extensions too: a finish that is out of range has to be found.
    let (mut spoilt, field) = (sh.read_binary_file(&files[0])?, b"\"clearcoatFactor\":");
    let at = memchr::memmem::find(&spoilt, field).context("no finish has a clear coat")?;
    spoilt[at + field.len()] = b'7';
    sh.write_file("spoilt.glb", spoilt)?;
    let faults = validate(&["spoilt.glb".into()])?;
    ensure!(faults.contains("VALUE_NOT_IN_RANGE"), "the validator passes a spoilt file");
    println!("{} files passed {VALIDATOR}", files.len());
    Ok(())
}

/// Gives the folder of modules that holds it.
fn install_validator(sh: &Shell) -> Result<PathBuf> {
    let prefix = sh.create_dir(Path::new("target/tools").join(VALIDATOR))?;
    let modules = prefix.join("node_modules");
    if !modules.join("gltf-validator/index.js").exists() {
        let npm = tools::require(sh, "npm", "npm")?;
        let flags = ["--no-audit", "--no-fund", "--ignore-scripts"];
        cmd!(sh, "{npm} install {flags...} --prefix {prefix} {VALIDATOR}").run()?;
    }
    Ok(modules)
}

/// The arguments for the smaller files of the corpus, if there is one.
fn real_commands(sh: &Shell) -> Result<Vec<Vec<PathBuf>>> {
    let Some(corpus) = sh.var_os("MESHKILN_CORPUS").map(PathBuf::from) else { return Ok(vec![]) };
    let mut commands = Vec::new();
    for file in
        [sh.read_dir(corpus.join("ldraw/models"))?, sh.read_dir(corpus.join("vox"))?].concat()
    {
        if file.metadata()?.len() > REAL_SIZE {
            continue;
        }
        match file.extension().and_then(|ending| ending.to_str()) {
            Some("mpd") => {
                let library = corpus.join("ldraw/complete.zip");
                commands.push(vec!["ldraw".into(), file, "--library".into(), library]);
            }
            Some("vox") => commands.push(vec!["voxels".into(), file, "--animated".into()]),
            _ => {}
        }
    }
    Ok(commands)
}

/// A .vox file of two frames, with a plain, a glass and a glowing voxel.
pub fn frames_vox() -> Vec<u8> {
    let word = |value: usize| (value as u32).to_le_bytes().to_vec();
    let text = |text: &str| [word(text.len()), text.into()].concat();
    let chunk = |id: &[u8], content: &[u8], children: &[u8]| {
        [id, &word(content.len()), &word(children.len()), content, children].concat()
    };
    let frame = |y: u8| {
        let voxels = [3, 0, 0, 0, 0, 0, 0, 1, 1, y, 0, 2, 1, 0, 1, 3];
        [chunk(b"SIZE", &[2; 3].map(word).concat(), &[]), chunk(b"XYZI", &voxels, &[])].concat()
    };
    let material = |value: usize, kind: &str, amount: &str| {
        let pairs = ["_type", kind, amount, "0.5"].map(text).concat();
        chunk(b"MATL", &[word(value), word(2), pairs].concat(), &[])
    };
    let chunks =
        [frame(0), frame(1), material(2, "_glass", "_trans"), material(3, "_emit", "_emit")];
    [b"VOX ".to_vec(), word(150), chunk(b"MAIN", &[], &chunks.concat())].concat()
}
