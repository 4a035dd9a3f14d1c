//! `meshkiln voxels`

use std::path::PathBuf;

use clap::Args;
use meshkiln::Result;
use meshkiln::export::Model;
use meshkiln::glam::Vec3;
use meshkiln::voxel::{self, VoxDesc, VoxelDesc, VoxelGrid};

use crate::edits::Edits;
use crate::given::{Checked, Given};
use crate::limits::Limits;
use crate::output::{Format, Output};
use crate::report::Report;

/// The exposed faces of a MagicaVoxel file
#[derive(Args)]
pub struct Voxels {
    /// A .vox file. Without one, a small pyramid
    file: Option<PathBuf>,
    /// Merge neighbouring faces of one colour into rectangles
    #[arg(long)]
    greedy: bool,
    /// Split merged faces so that there are no T-junctions
    #[arg(long)]
    watertight: bool,
    /// Darken the corners that neighbouring voxels shut in
    #[arg(long)]
    occlusion: bool,
    /// The side of a voxel
    #[arg(long, value_name = "METRES", default_value_t = VoxDesc::default().voxel_size)]
    voxel_size: f32,
    /// Make glass opaque, so that it hides the faces behind it
    #[arg(long)]
    opaque: bool,
    /// Keep hidden layers and nodes in a .glb, with a scale of 0
    #[arg(long, conflicts_with_all = Edits::FLAGS)]
    keep_hidden: bool,
    /// The frame to show, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    frame: i32,
    /// Write all frames to a .glb, as an animation
    #[arg(long, conflicts_with_all = Edits::FLAGS)]
    animated: bool,
    /// The animation's frames a second
    #[arg(long, value_name = "F", default_value_t = Model::FRAME_RATE)]
    fps: f32,
    #[command(flatten)]
    edits: Edits,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limits: Limits,
}

impl Voxels {
    pub fn check(&self, given: &Given) -> Checked {
        given.only_with("watertight", "greedy")?;
        given.only_if("opaque keep-hidden frame animated", self.file.is_some(), "a FILE")?;
        let is_glb = self.output.format() == Some(Format::Glb);
        given.only_if("keep-hidden animated", is_glb, "-o NAME.glb")?;
        given.only_with("fps", "animated")?;
        self.edits.check(given)?;
        self.output.check(given)
    }

    pub fn run(self) -> Result<()> {
        let Self { greedy, occlusion, voxel_size, .. } = self;
        // Simplifying would tear the T-junctions open.
        let watertight = self.watertight || self.edits.simplify_desc().is_some();
        if let Some(file) = &self.file {
            let Self { opaque, keep_hidden, frame, animated, .. } = self;
            let desc = VoxDesc {
                voxel_size,
                greedy,
                occlusion,
                watertight,
                opaque,
                keep_hidden,
                frame,
                animated,
                ..Default::default()
            };
            let mut scene = self.limits.scene()?;
            voxel::load_file(&mut scene, file, &desc)?;
            if self.edits.are_asked_for() {
                // Models that are placed twice can share neither a lightmap nor a count of triangles.
                let mut mesh = self.limits.mesh()?;
                scene.flatten(&mut mesh)?;
                let edited = self.edits.apply(&mut mesh)?;
                let report = Report::of_flat_frame(&scene, &mesh).with(edited);
                return self.output.deliver(&Model::of_flat_scene(&scene, &mesh), &report);
            }
            let model = Model::of_scene(&scene)?.with_frame_rate(self.fps)?;
            self.output.deliver(&model, &Report::of_frames(&scene))
        } else {
            let voxel_size = Vec3::splat(voxel_size);
            let desc =
                VoxelDesc { voxel_size, greedy, occlusion, watertight, ..Default::default() };
            let mut mesh = self.limits.mesh()?;
            voxel::build(&mut mesh, &VoxelGrid::pyramid(), &desc)?;
            self.output.deliver_mesh("voxels", mesh, &self.edits, [u8::MAX; 4])
        }
    }
}
