//! The flags that ask for lightmap UVs.

use clap::Args;
use meshkiln::edit::UnwrapDesc;

use crate::given::{Checked, Given};

#[derive(Args)]
#[command(next_help_heading = "Lightmap")]
pub struct Lightmap {
    /// Add lightmap UVs, which a .glb holds as TEXCOORD_1
    #[arg(long)]
    lightmap_uv: bool,
    /// The texels along each side of the lightmap
    #[arg(long, value_name = "TEXELS", default_value_t = UnwrapDesc::default().resolution)]
    lightmap_resolution: i32,
    /// The least gap between two charts
    #[arg(long, value_name = "TEXELS", default_value_t = UnwrapDesc::default().padding)]
    lightmap_padding: f32,
}

impl Lightmap {
    pub fn check(given: &Given) -> Checked {
        given.only_with("lightmap-resolution lightmap-padding", "lightmap-uv")
    }

    /// How to unwrap, if that was asked for.
    pub fn desc(&self) -> Option<UnwrapDesc> {
        self.lightmap_uv.then(|| UnwrapDesc {
            resolution: self.lightmap_resolution,
            padding: self.lightmap_padding,
            ..UnwrapDesc::default()
        })
    }
}
