//! The flags that weld, simplify and unwrap a generator's mesh.

use clap::Args;
use meshkiln::edit::{self, Atlas, SimplifyDesc, WeldDesc};
use meshkiln::{Mesh, Result};

use crate::given::{Checked, Given};
use crate::lightmap::Lightmap;

#[derive(Args)]
#[command(next_help_heading = "Editing")]
pub struct Edits {
    /// Join the vertices that are at one place and look alike
    #[arg(long)]
    weld: bool,
    /// Positions this near become one
    #[arg(long, value_name = "METRES", default_value_t = WeldDesc::default().distance)]
    weld_distance: f32,
    /// Normals this near become their mean
    #[arg(long, value_name = "DEGREES", default_value_t = WeldDesc::default().crease_angle)]
    crease_angle: f32,
    /// Keep this share of the triangles, from 0 to 1
    #[arg(long, value_name = "SHARE")]
    simplify: Option<f32>,
    /// Keep at most so many triangles
    #[arg(long, value_name = "N", conflicts_with = "simplify", value_parser = clap::value_parser!(i32).range(1..))]
    simplify_triangles: Option<i32>,
    /// Simplify only as far as this error allows
    #[arg(long, value_name = "METRES")]
    simplify_error: Option<f32>,
    /// Leave open edges as they are when simplifying
    #[arg(long)]
    lock_borders: bool,
    #[command(flatten)]
    lightmap: Lightmap,
}

/// What the edits that were made have to report.
pub struct Edited {
    pub source_triangles: u64,
    pub simplify_error: Option<f32>,
    pub atlas: Option<Atlas>,
}

impl Edits {
    /// The flags, any of which asks for an edit.
    pub const FLAGS: [&str; 5] =
        ["weld", "simplify", "simplify_triangles", "simplify_error", "lightmap_uv"];

    pub fn check(&self, given: &Given) -> Checked {
        given.only_with("weld-distance crease-angle", "weld")?;
        let goals = "--simplify, --simplify-triangles or --simplify-error";
        given.only_if("lock-borders", self.simplify_desc().is_some(), goals)?;
        Lightmap::check(given)
    }

    pub fn are_asked_for(&self) -> bool {
        self.weld || self.simplify_desc().is_some() || self.lightmap.desc().is_some()
    }

    /// Unwrapping comes last, since the others would spoil its charts.
    pub fn apply(&self, mesh: &mut Mesh) -> Result<Edited> {
        let source_triangles = mesh.triangle_count() as u64;
        if self.weld {
            let (distance, crease_angle) = (self.weld_distance, self.crease_angle);
            edit::weld(mesh, &WeldDesc { distance, crease_angle, ..Default::default() })?;
        }
        let simplify_error =
            self.simplify_desc().map(|desc| edit::simplify(mesh, &desc)).transpose()?;
        let atlas = self.lightmap.desc().map(|desc| edit::unwrap(mesh, &desc)).transpose()?;
        Ok(Edited { source_triangles, simplify_error, atlas })
    }

    pub fn simplify_desc(&self) -> Option<SimplifyDesc> {
        let Self { simplify: share, simplify_triangles: triangles, simplify_error: error, .. } =
            *self;
        (share.is_some() || triangles.is_some() || error.is_some()).then(|| SimplifyDesc {
            share: share.unwrap_or(0.0),
            triangles: triangles.unwrap_or(0),
            // Here 0 is a bound, while the library takes it for none.
            max_error: error
                .map_or(0.0, |error| if error == 0.0 { f32::MIN_POSITIVE } else { error }),
            lock_borders: self.lock_borders,
            ..Default::default()
        })
    }
}
