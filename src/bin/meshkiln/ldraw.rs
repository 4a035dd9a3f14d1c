//! `meshkiln ldraw`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use meshkiln::export::Model;
use meshkiln::ldraw::{self, Builder, LdrawDesc, Library, Resolution};
use meshkiln::optimize::{OptimizeDesc, Removal};
use meshkiln::save::save;
use meshkiln::{Error, ErrorKind, Result, edit};

use crate::given::{Checked, Given};
use crate::lightmap::Lightmap;
use crate::limits::Limits;
use crate::optimize::Optimize;
use crate::output::Output;
use crate::report::{Report, print_warnings};

const SAMPLE_NAME: &str = "sample.mpd";

const NO_LIBRARY: &str = "no parts library was found. Get complete.zip from ldraw.org, and name it with --library or LDRAWDIR";

/// An LDraw model, as parts that share their meshes
#[derive(Args)]
#[command(mut_arg("output", Output::with_ldraw))]
pub struct Ldraw {
    /// An .ldr, .mpd, .dat or Studio .io file, or a pack. Without one, a built-in model
    file: Option<PathBuf>,
    /// The parts library [default: the one that LDRAWDIR names, else an installed one, else the one around FILE]
    #[arg(long, value_name = "ZIP_OR_DIR")]
    library: Option<PathBuf>,
    /// The length of an LDraw unit, of which a stud is 20. The default is the real size
    #[arg(long, value_name = "METRES", default_value_t = LdrawDesc::default().scale)]
    scale: f32,
    /// Make each part this many LDraw units smaller, so that seams show. Real bricks have 0.5
    #[arg(long, value_name = "UNITS", default_value_t = LdrawDesc::default().gap)]
    gap: f32,
    /// The sides to a primitive's circle: 8, mostly 16, or 48
    #[arg(long, value_enum, default_value_t = Sides::Standard)]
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
    /// Darken corners with baked ambient occlusion. With --optimize, parts shade each other
    #[arg(long)]
    bake: bool,
    /// Also write a zip of the model and just the parts that it needs, which loads with no library
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(pack_path))]
    pack: Option<PathBuf>,
    #[command(flatten)]
    optimize: Optimize,
    #[command(flatten)]
    lightmap: Lightmap,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limits: Limits,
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
    pub fn check(&self, given: &Given) -> Checked {
        given.only_if("pack resolution stud-logos no-textures", self.file.is_some(), "a FILE")?;
        let has_meshes = self.output.ldraw_path().is_none() || self.output.wants_report();
        let need = "meshes, which an .ldr or .mpd file does not hold";
        given.only_if(
            "resolution stud-logos no-textures",
            has_meshes || self.pack.is_some(),
            need,
        )?;
        let for_meshes =
            "scale gap edge-lines bake optimize remove no-merge-faces separate split-size lod";
        given.only_if(for_meshes, has_meshes, need)?;
        Lightmap::check(given)?;
        self.output.check(given)
    }

    pub fn run(self) -> Result<()> {
        let mut scene = self.limits.scene()?;
        let desc = self.desc();
        let library = match (&self.library, &self.file) {
            (Some(given), _) => Some(Library::open(given)?),
            (None, Some(file)) => default_library(file)?,
            (None, None) => None,
        };
        let has_library = library.is_some();
        let library = library.unwrap_or_else(Library::builtin);

        let mut text = None;
        if let Some(path) = self.output.ldraw_path() {
            let builder = self.open(&library)?;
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
            ldraw::load_bytes(&mut scene, &library, SAMPLE_NAME, ldraw::SAMPLE, &desc)?;
        }
        let lightmap = self.lightmap.desc();
        let atlas = lightmap.map(|desc| edit::unwrap_scene(&mut scene, &desc)).transpose()?;
        let report = Report::of_parts(&scene).with_atlas(atlas);
        text.map(|(builder, path)| builder.save_file(path)).transpose()?;
        self.output.deliver(&Model::of_scene(&scene)?, &report)?;
        pack.map_or(Ok(()), |(path, zip)| save(&path, |out| out.write_all(&zip)))
    }

    fn open(&self, library: &Library) -> Result<Builder> {
        let mut builder = Builder::new(library, &self.desc())?;
        builder.set_options(self.limits.options())?;
        match &self.file {
            Some(file) => builder.open_file(file)?,
            None => builder.open_bytes(SAMPLE_NAME, ldraw::SAMPLE)?,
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
            ..Default::default()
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
