//! Makes a scene of many parts ready for a game: few meshes, with only what can be seen.
#![allow(dead_code)]

mod desc;
mod soup;

pub use desc::{OptimizeDesc, Removal};
