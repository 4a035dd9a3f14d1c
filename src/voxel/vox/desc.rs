//! What is asked of a load.

use crate::Result;
use crate::check::Check;
use crate::non_exhaustive::NonExhaustive;

/// How to load a `.vox` file. Each flag is off by default.
#[derive(Clone, Debug, PartialEq)]
pub struct VoxDesc {
    /// The side of a voxel, in metres. Above 0. Default 1; 0.1 suits most props.
    pub voxel_size: f32,
    /// Whether neighbouring faces of one colour merge into rectangles.
    pub greedy: bool,
    /// Whether UV2.y holds the share of light that is shut out at each corner.
    pub occlusion: bool,
    /// Whether merged faces are split so that a model has no T-junctions.
    pub watertight: bool,
    /// Whether glass is opaque, and hides the faces behind it.
    pub opaque: bool,
    /// Whether hidden layers and nodes are loaded, as nodes that are marked hidden.
    pub keep_hidden: bool,
    /// The frame that the nodes stand in. Below the file's count of frames. Default 0.
    pub frame: i32,
    /// Whether the other frames are loaded too, as tracks and hidden nodes.
    pub animated: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for VoxDesc {
    fn default() -> Self {
        Self {
            voxel_size: 1.0,
            greedy: false,
            occlusion: false,
            watertight: false,
            opaque: false,
            keep_hidden: false,
            frame: 0,
            animated: false,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl VoxDesc {
    pub(in crate::voxel) fn validate(&self) -> Result<()> {
        Check("vox").positive("voxel_size", self.voxel_size)
    }

    pub(super) fn check_frame(&self, frame_count: u32) -> Result<()> {
        if u32::try_from(self.frame).is_ok_and(|frame| frame < frame_count) {
            return Ok(());
        }
        let rule = format!("from 0 to {}, the file's last", frame_count - 1);
        Err(Check("vox").fail("frame", self.frame, rule))
    }
}
