//! The flags that every generator shares, which say what becomes of its mesh.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, Args};
use meshkiln::export::{self, Model, View};
use meshkiln::save::save;
use meshkiln::{Mesh, Result};

use crate::edits::Edits;
use crate::given::{Checked, Given};
use crate::report::Report;
use crate::values::List;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The file to write: .glb, .obj or .png
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Target::new))]
    output: Option<Target>,
    /// Print the counts, bounds and warnings as one JSON object
    #[arg(long)]
    json: bool,
    /// Where a .png is seen from, in degrees: 0,0 is from -Z, 90,0 from +X, 0,90 from above
    #[arg(long, value_name = "AZIMUTH,ELEVATION",
        default_value_t = List([View::default().azimuth, View::default().elevation]))]
    view: List<f32, 2>,
    /// The size of a .png, in pixels
    #[arg(long, value_name = "WIDTH,HEIGHT", default_value_t = List(View::default().size))]
    image_size: List<u32, 2>,
    /// Draw every triangle's edges in a .png, hidden ones too
    #[arg(long)]
    wireframe: bool,
    /// Draw the lightmap UVs of the first mesh in a .png, in place of the model
    #[arg(long, conflicts_with_all = ["wireframe", "view"])]
    show_atlas: bool,
}

#[derive(Clone)]
struct Target {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Glb,
    Obj,
    Png,
    /// Only `ldraw` takes it, and writes it itself.
    Ldraw,
}

impl Target {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("glb") => Format::Glb,
            Some("obj") => Format::Obj,
            Some("png") => Format::Png,
            _ => return Err("the name must end in .glb, .obj or .png"),
        };
        Ok(Self { path, format })
    }

    fn or_ldraw(path: PathBuf) -> Result<Self, &'static str> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("ldr" | "mpd") => Ok(Self { path, format: Format::Ldraw }),
            _ => Self::new(path).or(Err("the name must end in .ldr, .mpd, .glb, .obj or .png")),
        }
    }
}

impl Output {
    /// Lets `-o` take LDraw files too.
    pub fn with_ldraw(output: Arg) -> Arg {
        output
            .help("The file to write: .glb, .obj or .png, or the model itself as .mpd, or as .ldr with its submodels inlined")
            .value_parser(PathBufValueParser::new().try_map(Target::or_ldraw))
    }

    /// The LDraw file to write, if that is what `-o` names.
    pub fn ldraw_path(&self) -> Option<&Path> {
        let target = self.output.as_ref().filter(|target| matches!(target.format, Format::Ldraw));
        target.map(|target| &*target.path)
    }

    pub fn wants_report(&self) -> bool {
        self.json
    }

    pub fn is_picture(&self) -> bool {
        self.format() == Some(Format::Png)
    }

    pub fn format(&self) -> Option<Format> {
        self.output.as_ref().map(|target| target.format)
    }

    pub fn check(&self, given: &Given) -> Checked {
        given.only_if("view image-size wireframe show-atlas", self.is_picture(), "-o NAME.png")?;
        given.only_with("show-atlas", "lightmap-uv")?;
        let shows_uvs =
            self.json || self.show_atlas || matches!(self.format(), None | Some(Format::Glb));
        given.only_if("lightmap-uv", shows_uvs, "-o NAME.glb, --show-atlas or --json")
    }

    /// Edits, writes and reports a mesh. If it has no colours, it is shown in `tint`.
    pub fn deliver_mesh(
        &self,
        name: &str,
        mut mesh: Mesh,
        edits: &Edits,
        tint: [u8; 4],
    ) -> Result<()> {
        let edited = edits.apply(&mut mesh)?;
        let report = Report::of_mesh(&mesh).with(edited);
        self.deliver(&Model::default().with_mesh(name, &mesh, tint), &report)
    }

    pub fn deliver(&self, model: &Model, report: &Report) -> Result<()> {
        let List([azimuth, elevation]) = self.view;
        let view = View { azimuth, elevation, size: self.image_size.0, wireframe: self.wireframe };
        view.validate()?;
        report.print_warnings();
        if let Some(Target { path, format }) = &self.output {
            match format {
                Format::Glb => save(path, |out| export::write_glb(model, out))?,
                Format::Obj => save(path, |out| export::write_obj(model, out))?,
                Format::Ldraw => {}
                Format::Png => {
                    let render =
                        if self.show_atlas { export::render_atlas } else { export::render };
                    let image = render(model, &view)?;
                    save(path, |out| image.write_png(out))?;
                }
            }
        }
        match (self.json, &self.output) {
            (true, _) => report.print_json(),
            (false, None) => report.print_summary(),
            (false, Some(_)) => Ok(()),
        }
    }
}
