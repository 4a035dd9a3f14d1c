//! MagicaVoxel's `.vox` files, after the two format notes in `ephtracy/voxel-model`.
//!
//! The file is right-handed with Z up. Its (x, y, z) is our (x, z, y), from the moment it is read.

mod bytes;
mod desc;
mod file;
mod graph;
mod materials;
mod models;
mod nodes;
mod palette;
mod tracks;

use std::path::Path;

pub use desc::VoxDesc;

use crate::job::Job;
use crate::scene::{Content, Texture};
use crate::{Error, ErrorKind, Result, Text, memory};

pub(super) const MAX_FILE_BYTES: u64 = 1 << 30;

pub(super) fn load(name: &str, bytes: &[u8], desc: &VoxDesc, job: &mut Job) -> Result<Content> {
    let mut file = file::File::parse(bytes, job)?;
    let frame_count = file.frame_count();
    desc.check_frame(frame_count)?;
    if desc.opaque {
        file.surfaces = file.surfaces.map(materials::Surface::made_opaque);
    }
    let root = Text::new(Path::new(name).file_stem().unwrap_or("vox".as_ref()).display());
    let graph::Layout { mut nodes, shapes, tracks } = graph::lay_out(&file, root, desc)?;
    let materials = materials::Materials::of(&file.surfaces, &models::values_in(&file, &shapes)?);
    let meshes = models::mesh(&file, &shapes, &materials, &mut nodes, desc, job)?;
    if meshes.is_empty() {
        job.warn(format_args!("{name}: there is nothing to draw: every model is hidden or empty"));
    }
    let palette = Texture {
        name: Text::new("palette"),
        width: file.palette.len() as u32,
        height: 1,
        pixels: file.palette.to_vec(),
        is_palette: true,
    };
    Ok(Content {
        nodes,
        meshes,
        materials: materials.list,
        textures: vec![palette],
        layers: memory::collect(file.layers.into_iter().map(|(_, layer)| layer))?,
        tracks,
        last_frame: frame_count - 1,
        ..Content::default()
    })
}

fn broken(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Parse, message)
}
