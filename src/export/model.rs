//! What every exporter reads: a scene, or loose meshes that are given the shape of one.

use glam::DAffine3;

use crate::check::Check;
use crate::mesh::{CUTOUT, TRANSPARENT};
use crate::scene::placement::place;
use crate::scene::{Finish, Layer, Material, Node, PartLine, Source, Texture, Track, VertexAlpha};
use crate::{Attribute, Mesh, Result, Scene, Space, Text, memory};

/// Nodes that share meshes and materials, in glTF's space. It holds plans, and copies no vertices.
#[derive(Default)]
pub struct Model {
    /// A parent comes before its children.
    pub(super) nodes: Vec<Node>,
    pub(super) shapes: Vec<Shape>,
    pub(super) materials: Vec<Material>,
    pub(super) textures: Vec<Texture>,
    pub(super) sources: Vec<Source>,
    pub(super) parts: Vec<PartLine>,
    pub(super) layers: Vec<Layer>,
    pub(super) tracks: Vec<Track>,
    pub(super) frame_count: u32,
    /// Frames a second.
    pub(super) frame_rate: f32,
}

/// A mesh that is not empty.
pub(super) struct Shape {
    pub name: Text,
    pub mesh: Mesh,
    pub paint: Paint,
}

/// Where a shape's colours come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    /// A scene's materials. Any colours in the vertices only repeat them.
    Materials,
    /// Its vertices. Its material is white.
    Vertices,
    /// It has none of its own. Its material is only there to look good.
    Tint,
}

/// A node that draws a shape.
pub(super) struct Placement<'a> {
    pub node: &'a Node,
    pub shape: usize,
    /// It never mirrors.
    pub to_model: DAffine3,
}

impl Model {
    /// The frames a second at which a scene plays, unless it is told otherwise.
    pub const FRAME_RATE: f32 = 10.0;

    /// All of `scene`.
    pub fn of_scene(scene: &Scene) -> Result<Self> {
        Ok(Self {
            sources: memory::copied(scene.sources())?,
            parts: memory::copied(scene.parts())?,
            layers: memory::copied(scene.layers())?,
            tracks: scene.content().tracks.iter().map(|it| it.in_space(&Space::GLTF)).collect(),
            frame_count: scene.frame_count(),
            frame_rate: Self::FRAME_RATE,
            ..Self::still_of(scene)?
        })
    }

    /// What a picture of `scene` needs.
    pub(super) fn still_of(scene: &Scene) -> Result<Self> {
        let node = |node: &Node| node.in_space(&Space::GLTF);
        let shape = |(name, mesh): (&Text, Mesh)| Shape {
            name: name.clone(),
            mesh: mesh.in_space(Space::GLTF),
            paint: Paint::Materials,
        };
        let texture = |it: &Texture| {
            Ok(Texture { name: it.name.clone(), pixels: memory::copied(&it.pixels)?, ..*it })
        };
        Ok(Self {
            nodes: memory::collect(scene.content().nodes.iter().map(node))?,
            shapes: memory::collect(scene.meshes().map(shape))?,
            materials: memory::copied(scene.materials())?,
            textures: memory::try_collect(scene.textures().iter().map(texture))?,
            ..Self::default()
        })
    }

    /// `mesh`, which was flattened from `scene`, in that scene's materials.
    pub fn of_flat_scene(scene: &Scene, mesh: &Mesh) -> Self {
        let name = scene.content().nodes.first().map_or(Text::new(""), |root| root.name.clone());
        let mut model = Self::default().with_mesh(&name, mesh, [u8::MAX; 4]);
        model.nodes[0].materials = mesh.submeshes().map(|part| part.material).collect();
        model.shapes.iter_mut().for_each(|shape| shape.paint = Paint::Materials);
        Self { materials: scene.materials().to_vec(), textures: scene.textures().to_vec(), ..model }
    }

    /// Sets the frames a second of its animation.
    pub fn with_frame_rate(self, frame_rate: f32) -> Result<Self> {
        Check("animation").within("fps", frame_rate, 0.001..=1000.0)?;
        Ok(Self { frame_rate, ..self })
    }

    /// Adds `mesh` at the origin. If it has no colours it is given `tint`: sRGB and alpha.
    /// Voxels get a material for each kind of block.
    #[must_use]
    pub fn with_mesh(mut self, name: &str, mesh: &Mesh, tint: [u8; 4]) -> Self {
        let name = Text::new(name);
        let mut node = Node::group(name.clone(), None);
        if mesh.index_count() > 0 {
            let (paint, color) = match mesh.has(Attribute::Color) {
                true => (Paint::Vertices, [u8::MAX; 4]),
                false => (Paint::Tint, tint),
            };
            node.mesh = Some(self.shapes.len() as u32);
            let (first, has_kinds) = (self.materials.len() as u32, mesh.outline().has_block_kinds);
            node.materials = (0..mesh.submeshes().len() as u32)
                .map(|part| first + if has_kinds { part } else { 0 })
                .collect();
            let plain = Material::plain(name.clone(), color);
            if has_kinds {
                self.materials.extend(mesh.submeshes().map(|part| of_kind(&plain, part.material)));
            } else {
                self.materials.push(plain);
            }
            self.shapes.push(Shape { name, mesh: mesh.in_space(Space::GLTF), paint });
        }
        self.nodes.push(node);
        self
    }

    pub(super) fn placements(&self) -> Result<Vec<Placement<'_>>> {
        place(&self.nodes, |node, shape, to_model| Placement { node, shape, to_model })
    }
}

/// `plain`, as it suits one kind of block.
fn of_kind(plain: &Material, kind: u32) -> Material {
    let (suffix, finish, vertex_alpha) = match kind {
        CUTOUT => (" cut-out", Finish::Solid, VertexAlpha::Cuts),
        TRANSPARENT => (" transparent", Finish::Transparent, VertexAlpha::Blends),
        _ => return plain.clone(),
    };
    let name = Text::new(format_args!("{}{suffix}", plain.name));
    Material { name, finish, vertex_alpha, ..plain.clone() }
}
