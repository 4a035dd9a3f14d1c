//! The flags that make a model ready for a game.

use clap::{Args, ValueEnum};
use meshkiln::optimize::{OptimizeDesc, Removal};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For games")]
pub struct Optimize {
    /// Leave out what cannot be seen, merge faces, and make one mesh. The flags below imply it
    #[arg(long)]
    optimize: bool,
    /// What is left out [default: unseen]
    #[arg(long, value_name = "WHAT", value_enum)]
    remove: Option<Remove>,
    /// Leave faces that lie in one plane as they are
    #[arg(long)]
    no_merge_faces: bool,
    /// Keep this submodel or part a node of its own, so that it can move. Any number of times
    #[arg(long, value_name = "NAME")]
    separate: Vec<String>,
    /// Cut the model into cells of about this size, for culling
    #[arg(long, value_name = "METRES")]
    split_size: Option<f32>,
    /// The level of detail, from 0, the full model, to 4
    #[arg(long, value_name = "N")]
    lod: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Remove {
    /// What cannot be seen from outside
    Unseen,
    /// Only what touching parts cover, so that a camera can go inside
    Covered,
    /// No triangle
    Nothing,
}

impl Optimize {
    /// How to optimise, if any flag asks for it.
    pub fn desc(&self) -> Option<OptimizeDesc> {
        (*self != Self::default()).then(|| OptimizeDesc {
            remove: match self.remove {
                None | Some(Remove::Unseen) => Removal::Unseen,
                Some(Remove::Covered) => Removal::Covered,
                Some(Remove::Nothing) => Removal::Nothing,
            },
            merge_faces: !self.no_merge_faces,
            separate: self.separate.clone(),
            split_size: self.split_size.unwrap_or_default(),
            lod: self.lod.unwrap_or_default(),
            ..OptimizeDesc::default()
        })
    }
}
