//! Procedural meshes, written straight into the caller's buffers.
//!
//! A generator *plans* into a [`Mesh`] (or a [`Scene`] of them), after which the counts and bounds
//! are known. [`Mesh::write`] then expands the plan in the caller's layout and [`Space`].
//!
//! ```
//! use meshkiln::{Attribute, Buffers, Format, Mesh, terrain};
//!
//! let mut mesh = Mesh::new();
//! terrain::build(&mut mesh, &terrain::TerrainDesc { seed: 7, ..Default::default() })?;
//!
//! let mut vertices = vec![[0.0f32; 6]; mesh.vertex_count()];
//! let mut indices = vec![0u32; mesh.index_count()];
//! let layout = [(Attribute::Position, Format::Float32x3), (Attribute::Normal, Format::Float32x3)];
//! mesh.write(Buffers::new().vertices(&mut vertices, &layout).indices32(&mut indices))?;
//! # Ok::<(), meshkiln::Error>(())
//! ```
//!
//! # What is promised
//!
//! A program that uses what these pages show keeps compiling with later releases. Hidden items are
//! there for the C ABI, the `meshkiln` command and the tests, and may change in any release.
//!
//! A description may gain fields, so its literal must end in `..Default::default()`:
//!
//! ```compile_fail,E0063
//! let desc = meshkiln::edit::WeldDesc { distance: 0.1, crease_angle: 1.0, keep_seams: true };
//! ```
//!
//! Vectors and matrices are [`glam`]'s. Name them through this crate's re-export: it stays at one
//! compatible version, whichever `glam` the rest of your program moves to.

mod bake;
mod bits;
mod bvh;
mod check;
pub mod edit;
mod error;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod ffi;
mod formula;
mod ground;
mod job;
pub mod ldraw;
mod lists;
mod memory;
mod mesh;
mod non_exhaustive;
pub mod optimize;
mod options;
mod pace;
pub mod pipe;
#[doc(hidden)]
pub mod save;
pub mod scene;
mod sets;
mod simd;
mod suggest;
pub mod surface;
mod table;
pub mod terrain;
mod text;
pub mod voxel;
mod welder;
mod workers;

pub use error::{Error, ErrorKind, Result};
#[doc(hidden)]
pub use formula::Formula;
pub use glam;
pub use ground::{Ground, Hit, Ray};
pub use mesh::{
    Attribute, Axis, Bounds, Buffers, Format, Inputs, Mesh, Primitive, Space, Submesh, UvOrigin,
    Winding,
};
pub use options::{Options, Progress};
pub use scene::Scene;
#[doc(hidden)]
pub use simd::SimdLevel;
pub use text::Text;
