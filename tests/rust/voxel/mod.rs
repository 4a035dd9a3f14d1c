//! Voxels, from arrays and from `.vox` files.

mod abi;
mod animation;
mod arrays;
mod blocks;
mod boxes;
mod broken_files;
mod coarse;
mod corpus;
mod faces;
mod files;
pub mod fixture;
mod materials;
mod surroundings;
mod watertight;
mod world;
