//! Has LeoCAD open the LDraw files that we write, and compares the parts that it finds in them.
//!
//! Debian 12's LeoCAD cannot write a parts list from its command line. Its COLLADA export tells
//! more: each placed part's name, colour and matrix.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{cargo, tools};

const BUILTIN: &str = "src/ldraw/builtin";

/// LeoCAD composes in `f32`, and prints six digits. In LDraw units.
const SLACK: f64 = 0.05;

#[derive(Debug)]
struct Part {
    name: String,
    /// Empty for a part whose faces all have colours of their own.
    color: String,
    matrix: Vec<f64>,
}

/// Checks the built-in model, one that a builder made, and the corpus's whose names hold `filter`.
pub fn test(sh: &Shell, filter: &str) -> Result<()> {
    if !cfg!(target_os = "linux") {
        eprintln!("LeoCAD's check needs Xvfb, so it runs on Linux alone");
        return Ok(());
    }
    if ["leocad", "xvfb-run"].iter().any(|program| which::which(program).is_err()) {
        tools::install(sh, &["leocad", "xvfb", "xauth", "libgl1-mesa-dri"])?;
    }
    let built = cargo::build(sh, &["build", "--locked", "--lib", "--bins", "--example", "tower"])?;
    let program = built.rust_library()?.with_file_name("meshkiln");
    let scratch = tempfile::tempdir()?;
    let (scratch, example) = (scratch.path(), program.with_file_name("examples/tower"));

    let (bricks, tower) = (unpack_bricks(sh, scratch)?, scratch.join("tower.mpd"));
    cmd!(sh, "{example} {tower}").quiet().run()?;
    // LeoCAD draws the bricks that end the file, but lists only a library's.
    let saved = sh.read_file(&tower)?;
    sh.write_file(&tower, saved.split_once("0 NOFILE").context("the tower has no bricks")?.0)?;
    let mut models = vec![(Path::new(BUILTIN).join("sample.mpd"), bricks.clone()), (tower, bricks)];
    if let Some(corpus) = sh.var_os("MESHKILN_CORPUS").map(PathBuf::from) {
        let sets = sh.read_dir(corpus.join("ldraw/models"))?.into_iter();
        let sets = sets.filter(|set| set.to_string_lossy().contains(filter));
        models.extend(sets.map(|set| (set, corpus.join("ldraw/complete.zip"))));
    }
    let mut failures = 0;
    for (model, library) in models {
        match check(sh, &program, &model, &library, scratch) {
            Ok(count) => eprintln!("{}: LeoCAD agrees on {count} parts", model.display()),
            Err(error) => {
                eprintln!("{}: {error:#}", model.display());
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "LeoCAD disagrees on {failures} models");
    Ok(())
}

/// Gives the number of parts.
fn check(
    sh: &Shell,
    program: &Path,
    model: &Path,
    library: &Path,
    scratch: &Path,
) -> Result<usize> {
    let (ldr, mpd) = (scratch.join("export.ldr"), scratch.join("export.mpd"));
    let export = || cmd!(sh, "{program} ldraw {model} --library {library} -o").quiet();
    export().arg(&mpd).ignore_stderr().run()?;
    let report: Value =
        serde_json::from_str(&export().arg(&ldr).arg("--json").ignore_stderr().read()?)?;

    let nested = parts_in(sh, &mpd, library, scratch)?;
    let mut counts = BTreeMap::<(String, String), i64>::new();
    for part in &nested {
        *counts.entry((part.name.clone(), part.color.clone())).or_default() += 1;
    }
    // LeoCAD takes the file's own parts for submodels, and lists the library's parts within them.
    let text = String::from_utf8_lossy(&sh.read_binary_file(&mpd)?).into_owned();
    let blocks = text.lines().filter_map(|line| line.strip_prefix("0 FILE "));
    let blocks: Vec<_> = blocks.map(|name| identifier(name.trim())).collect();
    let mut has_own_parts = false;
    for row in report["parts_list"].as_array().context("no parts list")? {
        let text = |key: &str| identifier(row[key].as_str().unwrap_or_default());
        if blocks.contains(&text("part")) {
            has_own_parts = true;
            continue;
        }
        let takes_color = !counts.contains_key(&(text("part"), String::new()));
        let color = if takes_color { text("color_name") } else { String::new() };
        *counts.entry((text("part"), color)).or_default() -=
            row["count"].as_i64().context("no count")?;
    }
    counts.retain(|_, surplus| *surplus < 0 || (*surplus > 0 && !has_own_parts));
    ensure!(counts.is_empty() && !nested.is_empty(), "LeoCAD's list less ours is {counts:?}");

    // LeoCAD composes the submodels of the one file, and we have composed those of the other.
    let mut flat = parts_in(sh, &ldr, library, scratch)?;
    for part in &nested {
        let is_same = |other: &Part| {
            (&other.name, &other.color) == (&part.name, &part.color)
                && other.matrix.iter().zip(&part.matrix).all(|(a, b)| (a - b).abs() < SLACK)
        };
        let index =
            flat.iter().position(is_same).with_context(|| format!("the .ldr lacks {part:?}"))?;
        flat.swap_remove(index);
    }
    ensure!(flat.is_empty(), "only the .ldr has {flat:?}");
    Ok(nested.len())
}

fn parts_in(sh: &Shell, model: &Path, library: &Path, scratch: &Path) -> Result<Vec<Part>> {
    let out = scratch.join("parts.dae");
    sh.remove_path(&out)?;
    // Its settings and caches go to the scratch folder, and not among the user's.
    let homes = ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"];
    cmd!(sh, "xvfb-run --auto-servernum leocad --libpath {library} --export-collada {out} {model}")
        .envs(homes.map(|name| (name, scratch)))
        .quiet()
        .ignore_stdout()
        .run()?;
    let text = sh.read_file(out)?;
    let (_, scene) = text.split_once("<visual_scene").context("LeoCAD wrote no scene")?;
    let part = |node: &str| {
        let between = |start, end| Some(node.split_once(start)?.1.split_once(end)?.0);
        let numbers = between("<matrix>", "</matrix>")?.split_whitespace();
        let inherited = between("\"Main_Colour\" target=\"#", "-material\"")
            .or_else(|| between("\"Main_Color\" target=\"#", "-material\""));
        let name = identifier(between("url=\"#", "\"")?);
        // A flexible hose has a mesh of its own, whose address follows its name. The export gives it
        // its submodel's matrix and colour, so only its name can be compared.
        if let Some((stem, _)) = name.split_once("_dat_") {
            return Some(Part {
                name: format!("{stem}_dat"),
                color: String::new(),
                matrix: vec![],
            });
        }
        Some(Part {
            name,
            color: identifier(inherited.unwrap_or_default()),
            matrix: numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?,
        })
    };
    scene.split("<node>").skip(1).map(|node| part(node).context("an odd node")).collect()
}

/// A name as both programs spell it.
fn identifier(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

/// Writes the built-in bricks as a library folder.
fn unpack_bricks(sh: &Shell, scratch: &Path) -> Result<PathBuf> {
    let folder = scratch.join("ldraw");
    for block in sh.read_file(Path::new(BUILTIN).join("bricks.mpd"))?.split("0 FILE ").skip(1) {
        let (path, text) = block.split_once('\n').context("an empty block")?;
        sh.write_file(folder.join(path.trim()), text)?;
    }
    sh.copy_file(Path::new(BUILTIN).join("colors.ldr"), folder.join("LDConfig.ldr"))?;
    Ok(folder)
}
