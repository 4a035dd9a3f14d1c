//! A group's triangles in one frame: what the steps of the optimiser hand to each other.

use glam::{Vec2, Vec3};

use crate::mesh::{Affine, OwnedMesh, Plan};
use crate::scene::Material;
use crate::{Primitive, Submesh};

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

impl<'a> Placed<'a> {
    /// Its submeshes of one kind, each with its material.
    pub fn submeshes(self, kind: Primitive) -> impl Iterator<Item = (&'a Submesh, u32)> {
        let all = self.mesh.outline().submeshes.iter().zip(self.materials.iter().copied());
        all.filter(move |(submesh, _)| submesh.primitive == kind)
    }

    pub fn has_glass(&self, materials: &[Material]) -> bool {
        self.materials.iter().any(|&index| materials[index as usize].is_see_through())
    }

    /// Whether the mesh's triangle of that number stops light.
    pub fn is_opaque(&self, triangle: u32, materials: &[Material]) -> bool {
        !materials[self.materials[self.mesh.submesh_of(triangle)] as usize].is_see_through()
    }
}

/// Indexed triangles and lines, in any order. Vertices may be repeated or unused.
#[derive(Clone, Default)]
pub(crate) struct Soup {
    pub vertices: Vec<Vertex>,
    /// Clockwise from the front. The corners of each have one material.
    pub triangles: Vec<[u32; 3]>,
    pub lines: Vec<[u32; 2]>,
    /// UV2 for each vertex, once it is baked. Nothing changes the soup after that.
    pub shades: Vec<[f32; 2]>,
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
