//! Mesh files and pictures, for the `meshkiln` command. The command is a crate of its own, so this
//! module is public, but it is no part of the stable API.

mod animation;
mod color;
mod credits;
mod finish;
mod geometry;
mod glb;
mod gltf;
mod image;
mod model;
mod obj;
mod picture;

pub use credits::Credits;
pub use glb::write_glb;
pub use image::Image;
pub use model::Model;
pub use obj::write_obj;
pub use picture::{View, render, render_atlas};
