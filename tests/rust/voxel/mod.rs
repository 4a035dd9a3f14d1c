//! Voxels, from arrays and from `.vox` files.

mod abi;
mod animation;
mod arrays;
mod blocks;
mod broken_files;
mod corpus;
mod faces;
mod files;
pub mod fixture;
mod materials;
mod surroundings;
mod watertight;
