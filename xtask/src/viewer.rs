//! Runs the OpenGL viewer under Xvfb, as each engine, and compares the pictures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{c, tools};

pub const FOLDER: &str = "target/viewer";
const PACKAGES: [&str; 6] =
    ["pkg-config", "libglfw3-dev", "libgl-dev", "libgl1-mesa-dri", "xvfb", "xauth"];
const HEADER: &[u8] = b"P6 1280 256 255\n";
const TILES: usize = 5;
const TILE: usize = 256;

/// Each space preset, drawn by its own engine's conventions with culling on, must look like Unity's.
pub fn test(sh: &Shell, library: &Path) -> Result<()> {
    if !cfg!(target_os = "linux") {
        eprintln!("The viewer's test needs Xvfb, so it runs on Linux alone");
        return Ok(());
    }
    let (viewer, folder) = (compile(sh, "viewer", library)?, sh.create_dir(FOLDER)?);
    let draw = |engine: &str| -> Result<Vec<u8>> {
        let picture = folder.join(engine).with_extension("ppm");
        headless(sh, &viewer).arg(engine).arg(&picture).run()?;
        let bytes = sh.read_binary_file(picture)?;
        Ok(bytes.strip_prefix(HEADER).context("the picture has another size")?.to_vec())
    };
    let unity = draw("unity")?;
    for tile in 0..TILES {
        // The terrain and the surface have one side, and would vanish if it were the wrong one.
        let pixels = unity.chunks(TILE * 3).skip(tile).step_by(TILES).flat_map(|row| row.chunks(3));
        let drawn = pixels.filter(|pixel| *pixel != [0; 3]).count();
        ensure!(drawn > TILE * TILE / 25, "the viewer drew {drawn} pixels of exhibit {tile}");
    }
    for engine in ["gltf", "godot", "unreal"] {
        let differing =
            draw(engine)?.iter().zip(&unity).filter(|(a, b)| a.abs_diff(**b) > 4).count();
        ensure!(
            differing < unity.len() / 2000,
            "as {engine}, {differing} values differ from Unity's"
        );
    }
    Ok(())
}

/// Builds `examples/viewer/NAME.c`, and installs what it takes to run that with no display.
pub fn compile(sh: &Shell, name: &str, library: &Path) -> Result<PathBuf> {
    let has_glfw = cmd!(sh, "pkg-config --exists glfw3 gl").quiet().run().is_ok();
    if !has_glfw || which::which("xvfb-run").is_err() {
        tools::install(sh, &PACKAGES)?;
    }
    let (compiler, warnings) = (tools::require(sh, "cc", "gcc")?, c::WARNINGS);
    let program = sh.create_dir(FOLDER)?.join(name);
    cmd!(sh, "{compiler} -std=c99 -O1 {warnings...} -Iinclude examples/viewer/{name}.c {library} -lglfw -lm -o {program}")
        .quiet()
        .run()?;
    Ok(program)
}

/// Runs `program` on a display of its own.
pub fn headless<'a>(sh: &'a Shell, program: &Path) -> Cmd<'a> {
    cmd!(sh, "xvfb-run --auto-servernum --server-args='-screen 0 1400x400x24' {program}")
}
