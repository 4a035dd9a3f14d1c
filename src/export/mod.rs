//! Mesh files and pictures, for the `meshkiln` command. The command is a crate of its own, so this
//! module is public, but it is no part of the stable API. The plugin takes only thumbnails from it.
#![cfg_attr(not(feature = "export"), allow(dead_code, reason = "only files need all of a model"))]

#[cfg(feature = "export")]
mod animation;
mod color;
#[cfg(feature = "export")]
mod credits;
#[cfg(feature = "export")]
mod finish;
mod geometry;
#[cfg(feature = "export")]
mod glb;
#[cfg(feature = "export")]
mod gltf;
mod image;
mod model;
#[cfg(feature = "export")]
mod obj;
mod picture;

#[cfg(feature = "export")]
pub use credits::Credits;
#[cfg(feature = "export")]
pub use glb::write_glb;
pub use image::Image;
pub use model::Model;
#[cfg(feature = "export")]
pub use obj::write_obj;
pub use picture::{View, render, render_atlas, thumbnail};
