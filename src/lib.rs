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
pub use formula::Formula;
pub use glam;
pub use ground::{Ground, Hit, Ray};
pub use mesh::{
    Attribute, Axis, Bounds, Buffers, Format, Inputs, Mesh, Primitive, Space, Submesh, UvOrigin,
    Winding,
};
pub use options::{Options, Progress};
pub use scene::Scene;
pub use simd::SimdLevel;
pub use text::Text;
