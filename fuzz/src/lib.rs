//! The fuzz targets. Each is a client of the C ABI, which checks every result that it is given.
//!
//! With `MESHKILN_FUZZ_TRACE` set, a run prints its arguments and calls.

#[macro_use]
mod call;

mod builder;
pub mod calls;
mod descs;
mod dice;
pub mod formula;
pub mod ldraw;
mod limits;
mod mesh;
pub mod mutate;
mod options;
mod scene;
pub mod vox;
