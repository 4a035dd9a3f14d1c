//! Draws bricks in OpenGL with the Unity package's own shader files.

#![allow(clippy::disallowed_methods, reason = "pixels are compared within a tolerance")]

mod board;
mod picture;
mod pixels;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::viewer::{self, FOLDER};
use crate::{csharp, tools};
use picture::Picture;

const FINISHES: &str = "examples/viewer/finishes.mpd";
const TRAIN: &str = "src/ldraw/builtin/sample.mpd";

/// A picture of the documentation.
struct Shown {
    path: &'static str,
    /// It may place the blocks of [`FINISHES`] and [`TRAIN`].
    model: &'static str,
    settings: &'static str,
}

const SHOWN: [Shown; 3] = [
    Shown {
        path: "docs/images/plastic.png",
        model: "1 16 0 0 0 1 0 0 0 1 0 0 0 1 steam-train.ldr\n\
                1 16 0 0 -170 1 0 0 0 1 0 0 0 1 finishes.ldr",
        settings: "width=1200 height=640 samples=24 zoom=1.38 turn=-12 tilt=22 rise=-0.12 gap=0.8",
    },
    Shown {
        path: "unity-package/Documentation~/images/finishes.png",
        model: "1 16 0 0 0 1 0 0 0 1 0 0 0 1 finishes.ldr",
        settings: "width=1200 height=260 samples=16 zoom=1.98 turn=0 tilt=22 rise=-0.03",
    },
    Shown {
        path: "unity-package/Documentation~/images/finishes-backlit.png",
        model: "1 16 0 0 0 1 0 0 0 1 0 0 0 1 finishes.ldr",
        settings: "width=1200 height=260 samples=16 zoom=1.98 turn=0 tilt=22 rise=-0.03 \
                   sun_turn=170 sun_tilt=2 sun=2 sky=0.12 backdrop=0.02",
    },
];

/// The viewer, with its shaders beside it.
struct Studio<'a> {
    sh: &'a Shell,
    program: PathBuf,
}

impl<'a> Studio<'a> {
    fn build(sh: &'a Shell, library: &Path) -> Result<Self> {
        let glslang = tools::require(sh, "glslangValidator", "glslang-tools")?;
        let cross = tools::require(sh, "spirv-cross", "spirv-cross")?;
        let spirv = sh.create_dir(FOLDER)?.join("studio.spv");
        for (stage, entry) in [("vert", "Vertex"), ("frag", "Fragment")] {
            cmd!(sh, "{glslang} --quiet -D -V -Os --auto-map-bindings -S {stage} -e {entry} -o {spirv} examples/viewer/studio.hlsl")
                .quiet()
                .run()?;
            cmd!(sh, "{cross} --version 410 --no-es --no-420pack-extension {spirv} --output {FOLDER}/studio.{stage}")
                .quiet()
                .run()?;
        }
        Ok(Self { sh, program: viewer::compile(sh, "plastic", library)? })
    }

    fn draw_file<'s>(
        &self,
        model: &Path,
        settings: impl IntoIterator<Item = &'s str>,
    ) -> Result<Picture> {
        let picture = format!("{FOLDER}/plastic.ppm");
        let command = viewer::headless(self.sh, &self.program).arg(FOLDER).arg(model);
        command.args(settings).arg(format!("picture={picture}")).quiet().run()?;
        Picture::from_ppm(&self.sh.read_binary_file(picture)?)
    }

    fn draw(&self, model: &str, settings: &str) -> Result<Picture> {
        let path = Path::new(FOLDER).join("plastic.mpd");
        self.sh.write_file(&path, model)?;
        self.draw_file(&path, settings.split_whitespace())
    }

    fn draw_shown(&self, shown: &Shown) -> Result<Picture> {
        let (finishes, train) = (self.sh.read_file(FINISHES)?, self.sh.read_file(TRAIN)?);
        self.draw(&format!("0 FILE shown.ldr\n{}\n{finishes}{train}", shown.model), shown.settings)
    }
}

/// Tests the shader's pixels, and that the documentation shows what it draws.
pub fn test(sh: &Shell, library: &Path) -> Result<()> {
    if !cfg!(target_os = "linux") {
        eprintln!("The plastic's test needs Xvfb, so it runs on Linux alone");
        return Ok(());
    }
    let studio = Studio::build(sh, library)?;
    pixels::test(&studio)?;
    for shown in &SHOWN {
        // Drivers round differently.
        let stored = Picture::from_png(&sh.read_binary_file(shown.path)?)?;
        let is_fresh = stored.distance(&studio.draw_shown(shown)?) < 0.5;
        ensure!(is_fresh, "{} is stale: run `cargo xtask pictures`", shown.path);
    }
    println!("The plastic shader's pixels passed");
    Ok(())
}

/// Draws the documentation's pictures anew.
pub fn draw_pictures(sh: &Shell) -> Result<()> {
    let studio = Studio::build(sh, &csharp::dev_library(sh)?)?;
    for shown in &SHOWN {
        sh.write_file(shown.path, studio.draw_shown(shown)?.to_png()?)?;
    }
    Ok(())
}

/// Shows a model in a window, or saves it as the PNG that a setting names. With no model, tests.
pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    let library = csharp::dev_library(sh)?;
    let [model, settings @ ..] = arguments else { return test(sh, &library) };
    let studio = Studio::build(sh, &library)?;
    match settings.iter().find_map(|setting| setting.strip_prefix("picture=")) {
        Some(path) => {
            let picture = studio.draw_file(model.as_ref(), settings.iter().map(String::as_str))?;
            Ok(sh.write_file(path, picture.to_png()?)?)
        }
        None => Ok(sh.cmd(&studio.program).arg(FOLDER).args(arguments).run()?),
    }
}
