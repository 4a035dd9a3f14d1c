//! The mesh core: what a plan is, and how one is written in any layout and space.

mod affine;
mod attribute;
mod block;
mod bounds;
mod buffers;
mod extent;
mod handle;
mod indices;
mod interleave;
mod mover;
mod owned;
mod plan;
mod read;
mod rearrange;
mod sloped;
mod space;
mod vertices;
mod word;

pub use attribute::{Attribute, Format};
pub use bounds::Bounds;
pub use buffers::Buffers;
pub use handle::Mesh;
pub use plan::{Primitive, Submesh};
pub use read::Inputs;
pub use space::{Axis, Space, UvOrigin, Winding};

pub(crate) use affine::Affine;
pub(crate) use attribute::Attributes;
pub(crate) use block::{BLOCK, Block, Lanes, MINUS_ONE, ONE, ZERO, blocks};
pub(crate) use buffers::Stream;
pub(crate) use extent::Extent;
pub(crate) use handle::Stamp;
pub(crate) use indices::{Cells, IndexSink};
pub(crate) use mover::{Move, Mover};
pub(crate) use owned::OwnedMesh;
pub(crate) use plan::{CUTOUT, Outline, Plan, TRANSPARENT};
pub(crate) use sloped::{Place, SlopedRow, Slopes};
pub(crate) use vertices::VertexSink;
