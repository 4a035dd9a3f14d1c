//! A group's triangles in one frame: what the steps of the optimiser hand to each other.

use glam::{Vec2, Vec3};

use crate::mesh::{Affine, OwnedMesh};

/// One placement of a shared mesh.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    /// Its index among the scene's meshes.
    pub mesh_index: u32,
    pub mesh: &'a OwnedMesh,
    /// For each submesh, the index of one of the scene's materials.
    pub materials: &'a [u32],
    /// Into the group's frame. It does not mirror.
    pub to_group: Affine,
}

/// Indexed triangles and lines, in any order. Vertices may be repeated or unused.
#[derive(Clone, Default)]
pub(crate) struct Soup {
    pub vertices: Vec<Vertex>,
    /// Clockwise from the front. The corners of each have one material.
    pub triangles: Vec<[u32; 3]>,
    pub lines: Vec<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Zero unless the material has a texture.
    pub uv: Vec2,
    /// The index of one of the source scene's materials.
    pub material: u32,
}
