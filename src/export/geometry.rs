//! Shapes written out into plain arrays, once each, for the exporters that place every triangle.

use std::ops::Range;

use bytemuck::Pod;
use glam::{DMat3, Vec2, Vec3};

use super::color::to_linear;
use super::model::{Model, Paint, Placement, Shape};
use crate::scene::{Material, Texture, VertexAlpha};
use crate::{Attribute, Buffers, Primitive, Result, Space, Submesh, UvOrigin, memory};

/// A shape in glTF's axes, with V up. An attribute that it lacks is empty.
pub(super) struct Geometry {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub uvs: Vec<[f32; 2]>,
    colors: Vec<[u8; 4]>,
    /// The second of each pair is the share of light that is shut out.
    shades: Vec<[f32; 2]>,
    indices: Vec<u32>,
    submeshes: Vec<Submesh>,
}

/// One placement of one submesh, which has triangles or lines.
pub(super) struct Piece<'a> {
    pub placement: &'a Placement<'a>,
    pub geometry: &'a Geometry,
    /// The vertices that it uses lie within these.
    pub vertices: Range<usize>,
    pub triangles: &'a [[u32; 3]],
    pub lines: &'a [[u32; 2]],
    pub material: &'a Material,
    texture: Option<&'a Texture>,
}

impl Geometry {
    /// One for each of the model's shapes.
    pub fn of_shapes(model: &Model) -> Result<Vec<Self>> {
        memory::try_collect(model.shapes.iter().map(Self::of))
    }

    fn of(shape: &Shape) -> Result<Self> {
        let mesh = shape.mesh.in_space(Space { uv_origin: UvOrigin::BottomLeft, ..Space::GLTF });
        let mut indices = memory::filled(mesh.index_count(), 0)?;
        mesh.write(Buffers::new().indices32(&mut indices))?;
        Ok(Self {
            positions: read(&mesh, Attribute::Position)?,
            normals: read(&mesh, Attribute::Normal)?,
            uvs: read(&mesh, Attribute::Uv0)?,
            colors: match shape.paint {
                Paint::Vertices => read(&mesh, Attribute::Color)?,
                Paint::Materials | Paint::Tint => Vec::new(),
            },
            shades: read(&mesh, Attribute::Uv2)?,
            indices,
            submeshes: memory::collect(mesh.submeshes())?,
        })
    }
}

/// One attribute of every vertex, or nothing if the mesh lacks it.
pub(super) fn read<T: Pod>(mesh: &crate::Mesh, attribute: Attribute) -> Result<Vec<T>> {
    if !mesh.has(attribute) {
        return Ok(Vec::new());
    }
    let mut values = memory::filled(mesh.vertex_count(), T::zeroed())?;
    mesh.write(Buffers::new().vertices(&mut values, &[(attribute, attribute.formats()[0])]))?;
    Ok(values)
}

impl<'a> Piece<'a> {
    /// The pieces that `placement` draws.
    pub fn all_of(
        placement: &'a Placement,
        model: &'a Model,
        geometries: &'a [Geometry],
    ) -> impl Iterator<Item = Self> {
        let geometry = &geometries[placement.shape];
        let submeshes = geometry.submeshes.iter().zip(&*placement.node.materials);
        submeshes.map(move |(submesh, &material)| {
            let material = &model.materials[material as usize];
            let first_vertex = submesh.first_vertex as usize;
            let indices = &geometry.indices[submesh.first_index as usize..];
            let indices = &indices[..submesh.index_count as usize];
            let (triangles, lines) = match submesh.primitive {
                Primitive::Triangles => (indices.as_chunks().0, [].as_slice()),
                Primitive::Lines => ([].as_slice(), indices.as_chunks().0),
            };
            Self {
                placement,
                geometry,
                vertices: first_vertex..first_vertex + submesh.vertex_count as usize,
                triangles,
                lines,
                material,
                texture: material.texture.map(|texture| &model.textures[texture as usize]),
            }
        })
    }

    /// Takes its normals into the model's frame, where they need normalising.
    pub fn for_normals(&self) -> DMat3 {
        self.placement.to_model.matrix3.inverse().transpose()
    }

    /// Whether it lets light through.
    pub fn is_glass(&self) -> bool {
        self.material.is_see_through() || self.material.vertex_alpha == VertexAlpha::Blends
    }

    /// How solid it is at a vertex before any texture, from 0 to 1.
    pub fn alpha_at(&self, vertex: usize) -> f32 {
        let color = match self.material.vertex_alpha {
            VertexAlpha::Unused => self.material.color,
            VertexAlpha::Cuts | VertexAlpha::Blends => self.geometry.colors[vertex],
        };
        f32::from(color[3]) / 255.0
    }

    /// Its colour at a vertex before any texture, with any occlusion, in linear light.
    pub fn color_at(&self, vertex: usize) -> Vec3 {
        let factors = [Some(self.material.color), self.geometry.colors.get(vertex).copied()];
        let light = self.geometry.shades.get(vertex).map_or(1.0, |[_, shut]| 1.0 - shut);
        factors.into_iter().flatten().map(to_linear).product::<Vec3>() * light
    }

    pub fn uv_at(&self, vertex: usize) -> Vec2 {
        self.geometry.uvs.get(vertex).map_or(Vec2::ZERO, |&uv| uv.into())
    }

    /// The pixel of its texture that is nearest to `uv`, or white if it has no texture.
    pub fn texel(&self, uv: Vec2) -> [u8; 4] {
        let Some(texture) = self.texture else { return [u8::MAX; 4] };
        // The casts clamp at 0.
        let column = ((uv.x * texture.width as f32) as u32).min(texture.width - 1);
        let row = (((1.0 - uv.y) * texture.height as f32) as u32).min(texture.height - 1);
        texture.pixels[row as usize * texture.width as usize + column as usize]
    }
}
