//! The C ABI. These files convert and call; the geometry is elsewhere. Their doc comments become
//! those of `meshkiln.h`, whose opening states the rules that every pointer here must keep.
#![expect(unsafe_code, reason = "the C boundary")]
#![allow(non_camel_case_types, reason = "these are the names in C")]
#![allow(missing_docs, reason = "a comment that repeats a name would only pad the header")]
#![allow(clippy::missing_safety_doc, reason = "the header states the rules once")]

mod arguments;
mod arrange;
mod builder;
mod builder_edits;
mod builder_queries;
mod catalog;
mod credits;
mod edit;
mod error;
mod files;
mod float_mode;
mod guard;
mod handle;
mod ldraw;
mod library;
mod mesh;
mod optimize;
mod options;
mod pipe;
mod pipe_site;
mod rays;
mod scene;
mod scene_tracks;
mod surface;
mod terrain;
mod terrain_queries;
mod thumbnail;
mod unwrap;
mod values;
mod vox;
mod voxel;
mod voxel_world;
mod voxel_world_queries;

pub use arrange::*;
pub use builder::*;
pub use builder_edits::*;
pub use builder_queries::*;
pub use catalog::*;
pub use credits::*;
pub use edit::*;
pub use error::*;
pub use files::*;
pub use ldraw::*;
pub use library::*;
pub use mesh::*;
pub use optimize::*;
pub use options::*;
pub use pipe::*;
pub use pipe_site::*;
pub use rays::*;
pub use scene::*;
pub use scene_tracks::*;
pub use surface::*;
pub use terrain::*;
pub use terrain_queries::*;
pub use thumbnail::*;
pub use unwrap::*;
pub use values::*;
pub use vox::*;
pub use voxel::*;
pub use voxel_world::*;
pub use voxel_world_queries::*;

/// The version of the ABI that this header describes. It rises whenever something is added.
pub const MK_ABI_VERSION: u32 = 1;

/// The library's MK_ABI_VERSION. It serves any program whose own is no higher.
#[unsafe(no_mangle)]
pub extern "C" fn mk_abi_version() -> u32 {
    MK_ABI_VERSION
}
