//! The real `meshkiln` program, and the files that it writes.

mod atlas;
mod bad_input;
mod contract;
mod edits;
mod fixtures;
mod flags;
mod gallery;
mod ldraw;
mod mesh_files;
mod optimize;
mod pictures;
mod pipe;
mod read;
mod shell;
mod terrain;
mod voxels;
