//! What a generator hands to the writer.

use std::any::Any;
use std::hash::BuildHasher;

use super::{Attributes, Bounds, IndexSink, VertexSink};

/// A mesh in its generator's own compact form. It is kept in Unity's space, and is complete:
/// writing it allocates nothing and cannot fail.
pub(crate) trait Plan: Any + Send + Sync {
    /// Counts, submeshes and bounds.
    fn outline(&self) -> &Outline;

    /// Hands over every vertex, in order. What the sink does not want need not be computed.
    fn write_vertices(&self, sink: &mut VertexSink);

    /// Hands over every index, in order.
    fn write_indices(&self, sink: &mut IndexSink);
}

/// What the indices of a [`Submesh`] draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Primitive {
    /// Three indices each.
    #[default]
    Triangles,
    /// Two indices each.
    Lines,
}

/// A range of indices that is drawn with one material.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Submesh {
    /// Triangles or lines.
    pub primitive: Primitive,
    /// Where its indices start.
    pub first_index: u32,
    /// How many indices it has. They count from the mesh's first vertex, not from `first_vertex`.
    pub index_count: u32,
    /// The start of a range of vertices that holds all that it uses.
    pub first_vertex: u32,
    /// The length of that range.
    pub vertex_count: u32,
    /// The box around its vertices.
    pub bounds: Bounds,
    /// In a flattened scene, the index of its material in that scene. For voxels, their
    /// [kind](crate::voxel::BlockType::kind). After [`set_submeshes`](crate::Mesh::set_submeshes),
    /// its place in that list. Otherwise 0.
    pub material: u32,
}

/// The `material` of blocks with holes.
pub(crate) const CUTOUT: u32 = 1;

/// The `material` of see-through blocks.
pub(crate) const TRANSPARENT: u32 = 2;

/// All that is known of a mesh before it is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub vertex_count: usize,
    /// The attributes that the plan gives values for.
    pub attributes: Attributes,
    /// In the order of their indices, with no gaps between them.
    pub submeshes: Vec<Submesh>,
    /// Whether each submesh's `material` is a kind of block: 0, [`CUTOUT`] or [`TRANSPARENT`].
    pub has_block_kinds: bool,
    /// Plans of one type with the same key have the same indices. `None` promises nothing.
    pub topology_key: Option<[usize; 3]>,
}

impl Outline {
    /// Describes a mesh that is one submesh of triangles, or none if it has no indices.
    pub fn set_triangles(&mut self, vertex_count: usize, index_count: usize, bounds: Bounds) {
        self.vertex_count = vertex_count;
        self.submeshes.clear();
        self.submeshes.extend((index_count > 0).then(|| Submesh {
            index_count: index_count as u32,
            vertex_count: vertex_count as u32,
            bounds,
            ..Submesh::default()
        }));
    }

    /// A topology key: a digest of the submeshes and of `indices`, which are all of theirs.
    pub fn key_from(&self, indices: &[u32]) -> [usize; 3] {
        let hasher = foldhash::quality::FixedState::default();
        let digest = self.submeshes.iter().fold(hasher.hash_one(indices), |digest, part| {
            hasher.hash_one((digest, part.primitive as u8, part.index_count))
        });
        [self.vertex_count, digest as usize, (digest >> 32) as usize]
    }

    pub fn index_count(&self) -> usize {
        self.submeshes.last().map_or(0, |last| (last.first_index + last.index_count) as usize)
    }

    pub fn triangle_count(&self) -> usize {
        let faces = self.submeshes.iter().filter(|part| part.primitive == Primitive::Triangles);
        faces.map(|part| part.index_count as usize / 3).sum()
    }

    pub fn bounds(&self) -> Bounds {
        self.submeshes.iter().map(|part| part.bounds).reduce(Bounds::union).unwrap_or_default()
    }
}
