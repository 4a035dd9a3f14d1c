//! The things that a scene lists.

use std::sync::Arc;

use glam::{DAffine3, DQuat, Vec3};

use crate::{Bounds, Space, Text};

/// A named place in the hierarchy, which may draw a mesh. A point of it is scaled, rotated and
/// then moved into its parent's frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Not unique.
    pub name: Text,
    /// The index of an earlier node.
    pub parent: Option<u32>,
    /// Where its origin lies.
    pub position: Vec3,
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Above 0 on each axis. What is mirrored has a mesh of its own.
    pub scale: Vec3,
    /// The index of one of the scene's meshes.
    pub mesh: Option<u32>,
    /// For each submesh of that mesh, the index of one of the scene's materials.
    pub materials: Arc<[u32]>,
    /// Whether it is one piece of the model: a brick, or a voxel model.
    pub is_part: bool,
    /// The index of the scene's source that it was made from.
    pub source: Option<u32>,
    /// The building step, from 0, in which it is added to its parent.
    pub step: u32,
    /// Whether it, with all below it, is not drawn.
    pub is_hidden: bool,
    /// The index of one of the scene's layers.
    pub layer: Option<u32>,
    /// The index of the scene's track that it follows.
    pub track: Option<u32>,
    /// The level of detail that it draws. Siblings that have one stand for each other, and all but
    /// the first are hidden.
    pub lod: Option<u32>,
    /// How far that level was measured to lie from the full model, in metres of the node's frame.
    pub lod_error: f32,
}

/// A box to collide with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The index of the node that it moves with.
    pub node: u32,
    /// In that node's frame.
    pub bounds: Bounds,
}

impl Node {
    /// A node at its parent's origin that draws nothing.
    pub(crate) fn group(name: Text, parent: Option<u32>) -> Self {
        Self {
            name,
            parent,
            position: Vec3::ZERO,
            rotation: [0.0, 0.0, 0.0, 1.0],
            scale: Vec3::ONE,
            mesh: None,
            materials: Arc::default(),
            is_part: false,
            source: None,
            step: 0,
            is_hidden: false,
            layer: None,
            track: None,
            lod: None,
            lod_error: 0.0,
        }
    }

    /// The map from its own frame into its parent's.
    pub(crate) fn to_parent(&self) -> DAffine3 {
        let rotation = DQuat::from_array(self.rotation.map(f64::from)).normalize();
        DAffine3::from_scale_rotation_translation(
            self.scale.as_dvec3(),
            rotation,
            self.position.as_dvec3(),
        )
    }

    pub(crate) fn in_space(&self, space: &Space) -> Self {
        Self {
            position: space.point_out(self.position),
            rotation: space.rotation_out(self.rotation),
            scale: space.scale_out(self.scale),
            ..self.clone()
        }
    }
}

/// How a surface looks. Where a scene's mesh has vertex colours, they give the same look to a
/// shader that uses no material: the two are not to be multiplied.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Not unique.
    pub name: Text,
    /// sRGB and alpha. An alpha below 255 is see-through.
    pub color: [u8; 4],
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// The share of its colour that it gives off in the dark, from 0 to 1.
    pub emission: f32,
    /// The index of a texture that is read at UV0 and multiplies `color`.
    pub texture: Option<u32>,
    /// What the numbers above stand for, for a shader that can do better than they can.
    pub finish: Finish,
    /// The colour of the specks in glitter or speckle: sRGB and alpha.
    pub speck_color: [u8; 4],
    /// The share of the surface that they cover, from 0 to 1.
    pub speck_share: f32,
    /// How wide they are, in LDraw units.
    pub speck_size: f32,
    /// For the plastic of a brick, the metres in an LDraw unit. Otherwise 0.
    pub ldraw_unit: f32,
    pub(crate) vertex_alpha: VertexAlpha,
}

/// What the alpha in a mesh's vertex colours does. In a scene, nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum VertexAlpha {
    Unused,
    Cuts,
    Blends,
}

/// A kind of plastic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Finish {
    #[default]
    Solid,
    Transparent,
    Chrome,
    Metal,
    Pearl,
    Rubber,
    Glitter,
    Speckle,
    Glow,
}

impl Finish {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Transparent => "transparent",
            Self::Chrome => "chrome",
            Self::Metal => "metal",
            Self::Pearl => "pearl",
            Self::Rubber => "rubber",
            Self::Glitter => "glitter",
            Self::Speckle => "speckle",
            Self::Glow => "glow",
        }
    }
}

impl Material {
    /// Whether what lies behind it shows.
    pub(crate) fn is_see_through(&self) -> bool {
        self.color[3] < u8::MAX
    }

    /// A plain, half-rough material.
    pub(crate) fn plain(name: Text, color: [u8; 4]) -> Self {
        Self {
            name,
            color,
            metallic: 0.0,
            roughness: 0.5,
            emission: 0.0,
            texture: None,
            finish: Finish::Solid,
            speck_color: [0; 4],
            speck_share: 0.0,
            speck_size: 0.0,
            ldraw_unit: 0.0,
            vertex_alpha: VertexAlpha::Unused,
        }
    }
}

/// An image. It does not repeat: beyond its sides, it is read as at them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// Not unique.
    pub name: Text,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// sRGB and alpha, row after row from the top.
    pub pixels: Vec<[u8; 4]>,
    /// Whether it is a table of colours, to be read with no filtering and no mipmaps.
    pub is_palette: bool,
}

/// A set of nodes that an editor shows or hides together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Not unique.
    pub name: Text,
    /// Whether its nodes are hidden, or were left out.
    pub is_hidden: bool,
}

/// A file, or a block of one, that nodes were made from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// As the model names it: `3001.dat`.
    pub name: Text,
    /// As it describes itself: `Brick  2 x  4`. May be empty.
    pub title: Text,
    /// Whom to credit. May be empty.
    pub author: Text,
}

/// One line of a parts list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartLine {
    /// The index of one of the scene's sources.
    pub source: u32,
    /// LDraw's code for the colour in which it is placed.
    pub color_code: u32,
    /// That colour's name.
    pub color_name: Text,
    /// How many there are.
    pub count: u32,
}
