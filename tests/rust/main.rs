//! The Rust tests, as one program so that they link once.

mod bake;
#[cfg(feature = "cli")]
mod cli;
mod edit;
mod editing;
mod fit;
mod formula;
mod layers;
mod ldraw;
mod optimize;
mod pipe;
mod reader;
mod support;
mod surface;
mod terrain;
mod unwrap;
mod voxel;
mod writer;
