//! What the command says about a mesh, to programs and to people.

use std::fmt::Display;
use std::io::{self, Write};

use meshkiln::export::Credits;
use meshkiln::{Error, ErrorKind, Mesh, Result, Scene, Text, edit};
use serde::Serialize;

use crate::edits::Edited;
use crate::wording::in_flags;

/// The object that `--json` prints. Every placement is counted.
#[derive(Serialize)]
pub struct Report<'a> {
    vertices: u64,
    triangles: u64,
    source_triangles: u64,
    draw_calls: u64,
    bounds: Bounds,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    atlas: Option<Atlas>,
    #[serde(skip_serializing_if = "Option::is_none")]
    simplify_error: Option<f32>,
    #[serde(flatten)]
    parts: Option<Parts<'a>>,
}

#[derive(Serialize)]
struct Parts<'a> {
    parts: u32,
    lod_error: f32,
    missing: Vec<&'a str>,
    #[serde(flatten)]
    credits: Credits<'a>,
}

#[derive(Serialize)]
struct Atlas {
    charts: u32,
    fill: f32,
    texels_per_meter: f32,
    resolution: u32,
}

/// In Unity's axes.
#[derive(Serialize)]
struct Bounds {
    min: [f32; 3],
    max: [f32; 3],
}

impl From<meshkiln::Bounds> for Bounds {
    fn from(bounds: meshkiln::Bounds) -> Self {
        // Adding zero turns -0 into 0.
        Self { min: (bounds.min + 0.0).into(), max: (bounds.max + 0.0).into() }
    }
}

fn reworded(warnings: &[Text]) -> Vec<String> {
    warnings.iter().map(|warning| in_flags(warning)).collect()
}

impl<'a> Report<'a> {
    pub fn of_mesh(mesh: &'a Mesh) -> Self {
        Self {
            vertices: mesh.vertex_count() as u64,
            triangles: mesh.triangle_count() as u64,
            source_triangles: mesh.triangle_count() as u64,
            draw_calls: mesh.submeshes().len() as u64,
            bounds: mesh.bounds().into(),
            warnings: reworded(mesh.warnings()),
            frames: None,
            atlas: None,
            simplify_error: None,
            parts: None,
        }
    }

    pub fn of_scene(scene: &'a Scene) -> Self {
        let totals = scene.totals();
        Self {
            vertices: totals.vertices,
            triangles: totals.triangles,
            source_triangles: totals.source_triangles,
            draw_calls: totals.draw_calls,
            bounds: totals.bounds.into(),
            warnings: reworded(scene.warnings()),
            frames: None,
            atlas: None,
            simplify_error: None,
            parts: None,
        }
    }

    /// For a scene whose kind of file may hold an animation.
    pub fn of_frames(scene: &'a Scene) -> Self {
        Self { frames: Some(scene.frame_count()), ..Self::of_scene(scene) }
    }

    /// For a scene that is made of parts from a library.
    pub fn of_parts(scene: &'a Scene) -> Self {
        let parts = Parts {
            parts: scene.totals().parts,
            lod_error: scene.nodes().map(|node| node.lod_error).fold(0.0, f32::max),
            missing: scene.missing().iter().map(|name| &**name).collect(),
            credits: Credits::new(scene.sources(), scene.parts()),
        };
        Self { parts: Some(parts), ..Self::of_scene(scene) }
    }

    /// For the frame of `scene` that was flattened into `mesh`.
    pub fn of_flat_frame(scene: &'a Scene, mesh: &'a Mesh) -> Self {
        let warnings = [reworded(scene.warnings()), reworded(mesh.warnings())].concat();
        Self { warnings, frames: Some(scene.frame_count()), ..Self::of_mesh(mesh) }
    }

    pub fn with(self, Edited { source_triangles, simplify_error, atlas }: Edited) -> Self {
        Self { source_triangles, simplify_error, ..self.with_atlas(atlas) }
    }

    /// With what unwrapping gave, if that was asked for.
    pub fn with_atlas(self, atlas: Option<edit::Atlas>) -> Self {
        let atlas =
            atlas.map(|edit::Atlas { charts, fill, texels_per_meter, resolution, .. }| Atlas {
                charts,
                fill,
                texels_per_meter,
                resolution,
            });
        Self { atlas, ..self }
    }

    pub fn print_warnings(&self) {
        print_warnings(&self.warnings);
    }

    pub fn print_json(&self) -> Result<()> {
        print_line(serde_json::to_string(self).expect("a report is plain numbers and strings"))
    }

    pub fn print_summary(&self) -> Result<()> {
        let Self { vertices, triangles, draw_calls, bounds: Bounds { min, max }, parts, .. } = self;
        let source = Some(self.source_triangles).filter(|count| count != triangles);
        let source = source.map_or(String::new(), |count| format!(" (of {count})"));
        let calls =
            if *draw_calls > 1 { format!(", {draw_calls} draw calls") } else { String::new() };
        let parts = parts.as_ref().map_or(String::new(), |list| match list.missing.len() {
            0 => format!("{} parts, ", list.parts),
            missing => format!("{} parts ({missing} files are missing), ", list.parts),
        });
        let frames = self.frames.filter(|&count| count > 1);
        let frames = frames.map_or(String::new(), |count| format!("{count} frames, "));
        let error =
            self.simplify_error.map_or(String::new(), |it| format!(", with an error of {it}"));
        print_line(format_args!(
            "{frames}{parts}{vertices} vertices, {triangles} triangles{source}{calls}, from {min:?} to {max:?}{error}\n\
             Add -o NAME.glb, NAME.obj or NAME.png to write a file."
        ))
    }
}

/// Prints a line on stdout. A reader that has left, as `head` does, is no failure.
pub fn print_line(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(ErrorKind::Io, format!("cannot write to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_warnings(warnings: &[impl std::fmt::Display]) {
    for warning in warnings {
        // A warning that nobody can read is no reason to fail.
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
}
