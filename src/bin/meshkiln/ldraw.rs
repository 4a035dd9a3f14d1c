//! `meshkiln ldraw`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use meshkiln::export::Model;
use meshkiln::ldraw::{self, Builder, LdrawDesc, Library, Resolution};
use meshkiln::optimize::{OptimizeDesc, Removal};
use meshkiln::save::save;
use meshkiln::{Error, ErrorKind, Options, Result, Scene, edit};

use crate::lightmap::Lightmap;
use crate::optimize::Optimize;
use crate::output::Output;
use crate::report::{Report, print_warnings};
use crate::values::cores;

const NO_LIBRARY: &str = "no parts library was found. Get complete.zip from ldraw.org, and name it with --library or LDRAWDIR";

/// An LDraw model, as parts that share their meshes
#[derive(Args)]
#[command(mut_arg("output", Output::with_ldraw))]
pub struct Ldraw {
    /// An .ldr, .mpd, .dat or Studio .io file, or a pack. Without one, a built-in model
    file: Option<PathBuf>,
    /// The parts library [default: the one that LDRAWDIR names, else an installed one or the one around FILE, else a few built-in bricks]
    #[arg(long, value_name = "ZIP_OR_DIR")]
    library: Option<PathBuf>,
    /// Metres to an LDraw unit, of which a stud is 20. The default is the real size
    #[arg(long, value_name = "S", default_value_t = LdrawDesc::default().scale)]
    scale: f32,
    /// Make each part this many LDraw units smaller, so that seams show. Real bricks have 0.5
    #[arg(long, value_name = "UNITS", default_value_t = LdrawDesc::default().gap)]
    gap: f32,
    /// The sides to a primitive's circle: 8, mostly 16, or 48
    #[arg(long, value_enum, ignore_case = true, default_value_t = Sides::Standard)]
    resolution: Sides,
    /// Give studs the library's logo
    #[arg(long)]
    stud_logos: bool,
    /// Add each part's edge lines, as lines
    #[arg(long)]
    edge_lines: bool,
    /// Draw the fallback geometry of textured parts
    #[arg(long)]
    no_textures: bool,
    /// Bake thickness and ambient occlusion into the vertices. With --optimize, parts shade each other
    #[arg(long)]
    bake: bool,
    /// Also write a zip of the model and just the parts that it needs, which loads with no library
    #[arg(long, value_name = "FILE", requires = "file", value_parser = PathBufValueParser::new().try_map(pack_path))]
    pack: Option<PathBuf>,
    /// The most threads to load with [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<i32>,
    #[command(flatten)]
    optimize: Optimize,
    #[command(flatten)]
    lightmap: Lightmap,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sides {
    Low,
    Standard,
    High,
}

/// Keeps a pack from taking the place of the model, or of the mesh file.
fn pack_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("zip" | "ldpack") => Ok(path),
        _ => Err("the name must end in .zip, or in .ldpack for Unity to import it"),
    }
}

impl Ldraw {
    pub fn run(self) -> Result<()> {
        let mut options = Options::default();
        options.threads = self.threads.unwrap_or_else(cores);
        let mut scene = Scene::new();
        scene.set_options(options.clone())?;

        let desc = self.desc();
        let library = match (&self.library, &self.file) {
            (Some(given), _) => Some(Library::open(given)?),
            (None, Some(file)) => default_library(file)?,
            (None, None) => None,
        };
        let has_library = library.is_some();
        let library = library.filter(|_| self.file.is_some()).unwrap_or_else(Library::builtin);

        let mut text = None;
        if let Some(path) = self.output.ldraw_path() {
            self.output.view()?;
            let builder = self.open(&library, options)?;
            // The text needs no meshes, and so no library. The loader judges a file with no parts.
            if !self.output.wants_report() && self.pack.is_none() && builder.item_count() > 0 {
                print_warnings(builder.warnings());
                return builder.save_file(path);
            }
            text = Some((builder, path));
        }
        let mut pack = None;
        if let Some(file) = self.file {
            let loaded = match self.pack {
                Some(path) => ldraw::pack_file(&mut scene, &library, &file, &desc)
                    .map(|zip| pack = Some((path, zip))),
                None => ldraw::load_file(&mut scene, &library, &file, &desc),
            };
            let lacks_parts = |error: &Error| error.kind() == ErrorKind::Io && file.is_file();
            if !has_library
                && (!scene.missing().is_empty() || loaded.as_ref().is_err_and(lacks_parts))
            {
                let _ = writeln!(io::stderr(), "note: {NO_LIBRARY}");
            }
            loaded?;
        } else {
            ldraw::load_sample(&mut scene, &desc)?;
        }
        let lightmap = self.lightmap.desc();
        let atlas = lightmap.map(|desc| edit::unwrap_scene(&mut scene, &desc)).transpose()?;
        let report = Report::of_parts(&scene).with_atlas(atlas);
        text.map(|(builder, path)| builder.save_file(path)).transpose()?;
        self.output.deliver(&Model::of_scene(&scene), &report)?;
        pack.map_or(Ok(()), |(path, zip)| save(&path, |out| out.write_all(&zip)))
    }

    fn open(&self, library: &Library, options: Options) -> Result<Builder> {
        let mut builder = Builder::new(library, &self.desc())?;
        builder.set_options(options)?;
        match &self.file {
            Some(file) => builder.open_file(file)?,
            None => builder.open_bytes("sample.mpd", ldraw::SAMPLE)?,
        }
        Ok(builder)
    }

    fn desc(&self) -> LdrawDesc {
        // Parts that share a mesh could not each have their own place in a lightmap.
        let combined =
            OptimizeDesc { remove: Removal::Nothing, merge_faces: false, ..Default::default() };
        LdrawDesc {
            scale: self.scale,
            gap: self.gap,
            resolution: match self.resolution {
                Sides::Low => Resolution::Low,
                Sides::Standard => Resolution::Standard,
                Sides::High => Resolution::High,
            },
            stud_logos: self.stud_logos,
            edge_lines: self.edge_lines,
            textures: !self.no_textures,
            bake: self.bake,
            optimize: self.optimize.desc().or(self.lightmap.desc().map(|_| combined)),
        }
    }
}

/// The installed library, or else the one among whose parts `file` lies.
fn default_library(file: &Path) -> Result<Option<Library>> {
    let around = || {
        let file = file.canonicalize().ok()?;
        let is_shelf = |folder: &&Path| {
            folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("parts"))
        };
        Library::open(file.ancestors().take(3).find(is_shelf)?.parent()?).ok()
    };
    Ok(Library::installed()?.or_else(around))
}
