//! Binary glTF. Each shape's vertices are stored once, whatever its placements and colours.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use bytemuck::{cast_slice, cast_slice_mut};
use glam::{DQuat, Vec3};

use super::animation::{self, Clip};
use super::color::to_linear;
use super::model::{Model, Paint, Shape};
use super::{Credits, Image, finish, geometry, gltf};
use crate::scene::{Key, Material, Node, Texture, TrackKind, VertexAlpha};
use crate::{
    Attribute, Bounds, Buffers, Error, ErrorKind, Format, Primitive, Result, Submesh, memory,
};

/// An accessor's type, for items of 1 to 4 numbers.
const TYPES: [&str; 4] = ["SCALAR", "VEC2", "VEC3", "VEC4"];

/// Writes `model` as a .glb file that requires no extension.
pub fn write_glb(model: &Model, mut out: impl Write) -> io::Result<()> {
    let mut file = Glb::with_shapes(&model.shapes).map_err(io::Error::other)?;
    file.add_nodes(model);
    file.add_animations(model).map_err(io::Error::other)?;
    file.add_credits(model);
    file.document.materials = model.materials.iter().map(material).collect();
    let extensions = file.document.materials.iter().flat_map(|it| it.extensions.keys().copied());
    file.document.extensions_used = extensions.collect();
    model.textures.iter().try_for_each(|texture| file.add_texture(texture))?;

    let binary: &[u8] = cast_slice(&file.words);
    if !binary.is_empty() {
        file.document.buffers.push(gltf::Buffer { byte_length: binary.len() });
    }
    let mut json = serde_json::to_vec(&file.document)?;
    json.resize(json.len().next_multiple_of(4), b' ');

    let chunks = [(b"JSON", &*json), (b"BIN\0", binary)];
    let chunks = chunks.iter().filter(|(_, data)| !data.is_empty());
    let length = 12 + chunks.clone().map(|(_, data)| 8 + data.len() as u64).sum::<u64>();
    let length = within_limit(length).map_err(io::Error::other)?;
    out.write_all([*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
    for &(kind, data) in chunks {
        out.write_all([(data.len() as u32).to_le_bytes(), *kind].as_flattened())?;
        out.write_all(data)?;
    }
    Ok(())
}

fn within_limit(bytes: u64) -> Result<u32> {
    bytes.try_into().map_err(|_| {
        let message =
            format!("the model needs {bytes} bytes; a .glb holds 4 GB. Build it as chunks");
        Error::new(ErrorKind::TooLarge, message)
    })
}

/// How one attribute is stored.
struct Column {
    attribute: Attribute,
    format: Format,
    semantic: &'static str,
}

fn columns(shape: &Shape) -> impl Iterator<Item = Column> {
    let columns = [
        (Attribute::Position, Format::Float32x3, "POSITION"),
        (Attribute::Normal, Format::Float32x3, "NORMAL"),
        (Attribute::Uv0, Format::Float32x2, "TEXCOORD_0"),
        (Attribute::Uv1, Format::Float32x2, "TEXCOORD_1"),
        // Bytes would be too coarse for dark colours, once they are linear.
        (Attribute::Color, Format::Float32x4, "COLOR_0"),
    ];
    let columns =
        columns.map(|(attribute, format, semantic)| Column { attribute, format, semantic });
    columns.into_iter().filter(|column| match column.attribute {
        // A scene's mesh has UV2 only for the sake of its occlusion.
        Attribute::Color => shape.paint == Paint::Vertices || shape.mesh.has(Attribute::Uv2),
        // glTF allows no gap in the numbers of the sets.
        Attribute::Uv0 => shape.mesh.has(Attribute::Uv0) || shape.mesh.has(Attribute::Uv1),
        other => shape.mesh.has(other),
    })
}

/// The bytes in one index. glTF reserves the index 65,535.
fn index_size(submesh: &Submesh) -> usize {
    if submesh.vertex_count <= u16::MAX.into() { 2 } else { 4 }
}

fn stored_size(shape: &Shape) -> u64 {
    let vertex: usize = columns(shape).map(|column| column.format.words() * 4).sum();
    let indices = shape.mesh.submeshes().map(|submesh| {
        (u64::from(submesh.index_count) * index_size(&submesh) as u64).next_multiple_of(4)
    });
    shape.mesh.vertex_count() as u64 * vertex as u64 + indices.sum::<u64>()
}

/// A file in the making.
#[derive(Default)]
struct Glb<'a> {
    document: gltf::Document<'a>,
    /// The binary chunk. As words, it keeps every view aligned.
    words: Vec<u32>,
    /// For each shape, its submeshes, with no material yet.
    primitives: Vec<Vec<gltf::Primitive>>,
}

impl<'a> Glb<'a> {
    fn with_shapes(shapes: &[Shape]) -> Result<Self> {
        let size = within_limit(shapes.iter().map(stored_size).sum())?;
        let mut file = Self::default();
        memory::reserve(&mut file.words, size as usize / 4)?;
        let mut indices = Vec::new();
        for shape in shapes {
            memory::resize(&mut indices, shape.mesh.index_count(), 0)?;
            shape.mesh.write(Buffers::new().indices32(&mut indices))?;
            let primitives =
                shape.mesh.submeshes().map(|submesh| file.add_indices(&submesh, &indices));
            let mut primitives = primitives.collect::<Result<Vec<_>>>()?;
            for column in columns(shape) {
                file.add_column(shape, &column, &mut primitives)?;
            }
            file.primitives.push(primitives);
        }
        Ok(file)
    }

    /// Appends a buffer view of zeros, and gives its number and its words.
    fn add_view(
        &mut self,
        byte_length: usize,
        byte_stride: Option<usize>,
        target: Option<u32>,
    ) -> Result<(usize, &mut [u32])> {
        let start = self.words.len();
        memory::resize(&mut self.words, start + byte_length.div_ceil(4), 0)?;
        let view = gltf::BufferView {
            buffer: 0,
            byte_offset: start * 4,
            byte_length,
            byte_stride,
            target,
        };
        Ok((append(&mut self.document.buffer_views, view), &mut self.words[start..]))
    }

    /// Stores a submesh's share of `indices`, counted from its own first vertex.
    fn add_indices(&mut self, submesh: &Submesh, indices: &[u32]) -> Result<gltf::Primitive> {
        let (count, size) = (submesh.index_count, index_size(submesh));
        let indices = indices[submesh.first_index as usize..][..count as usize].iter();
        let indices = indices.map(|index| index - submesh.first_vertex);
        let target = Some(gltf::ELEMENT_ARRAY_BUFFER);
        let (buffer_view, words) = self.add_view(count as usize * size, None, target)?;
        let component_type = if size == 2 {
            let shorts: &mut [u16] = cast_slice_mut(words);
            shorts.iter_mut().zip(indices).for_each(|(short, index)| *short = index as u16);
            gltf::UNSIGNED_SHORT
        } else {
            words.iter_mut().zip(indices).for_each(|(word, index)| *word = index);
            gltf::UNSIGNED_INT
        };
        let accessor = gltf::Accessor {
            buffer_view,
            component_type,
            count,
            r#type: "SCALAR",
            ..Default::default()
        };
        Ok(gltf::Primitive {
            attributes: BTreeMap::new(),
            indices: append(&mut self.document.accessors, accessor),
            material: 0,
            mode: match submesh.primitive {
                Primitive::Triangles => gltf::TRIANGLES,
                Primitive::Lines => gltf::LINES,
            },
        })
    }

    /// Stores one attribute of a shape, and gives each of its `primitives` its own range of it.
    fn add_column(
        &mut self,
        shape: &Shape,
        column: &Column,
        primitives: &mut [gltf::Primitive],
    ) -> Result<()> {
        let &Column { attribute, format, semantic } = column;
        let (stride, start) = (format.words() * 4, self.words.len());
        let length = shape.mesh.vertex_count() * stride;
        let (buffer_view, words) = self.add_view(length, Some(stride), Some(gltf::ARRAY_BUFFER))?;
        shape.mesh.write(Buffers::new().vertices(words, &[(attribute, format)]))?;
        if attribute == Attribute::Color {
            to_vertex_light(shape, cast_slice_mut(words))?;
        }

        for (submesh, primitive) in shape.mesh.submeshes().zip(primitives) {
            // Viewers draw a line that has no normals unlit. Its UVs count only in a palette.
            let is_needless = match attribute {
                Attribute::Uv0 => !shape.mesh.has(Attribute::Color),
                other => matches!(other, Attribute::Normal | Attribute::Uv1),
            };
            if submesh.primitive == Primitive::Lines && is_needless {
                continue;
            }
            let (first, count) = (submesh.first_vertex as usize, submesh.vertex_count);
            // These must hold every vertex of the range, even one that no index uses.
            let bounds = (attribute == Attribute::Position).then(|| {
                let positions: &[[f32; 3]] = cast_slice(&self.words[start..]);
                Bounds::around(positions[first..][..count as usize].iter().copied().map(Vec3::from))
            });
            let accessor = gltf::Accessor {
                buffer_view,
                byte_offset: first * stride,
                component_type: gltf::FLOAT,
                count,
                r#type: TYPES[format.words() - 1],
                min: bounds.map(|bounds| bounds.min.to_array().into()),
                max: bounds.map(|bounds| bounds.max.to_array().into()),
            };
            primitive.attributes.insert(semantic, append(&mut self.document.accessors, accessor));
        }
        Ok(())
    }

    /// glTF keeps materials in the mesh, so a shape gets a mesh for each way in which it is painted.
    fn add_nodes(&mut self, model: &'a Model) {
        let Model { nodes, shapes, .. } = model;
        let gltf::Document { scenes: [scene], nodes: written, meshes, .. } = &mut self.document;
        let mut painted = HashMap::new();
        for (index, node) in nodes.iter().enumerate() {
            let mesh = node.mesh.map(|shape| {
                *painted.entry((shape, &*node.materials)).or_insert_with(|| {
                    let mut primitives = self.primitives[shape as usize].clone();
                    for (primitive, &material) in primitives.iter_mut().zip(&*node.materials) {
                        primitive.material = material;
                    }
                    append(meshes, gltf::Mesh { name: &shapes[shape as usize].name, primitives })
                })
            });
            let rotation = DQuat::from_array(node.rotation.map(f64::from)).normalize();
            // Without an extension, glTF can hide a node only by shrinking it to nothing.
            let scale = if node.is_hidden { Vec3::ZERO } else { node.scale };
            written.push(gltf::Node {
                name: &node.name,
                mesh,
                translation: (node.position != Vec3::ZERO).then(|| node.position.into()),
                rotation: (rotation != DQuat::IDENTITY)
                    .then(|| rotation.to_array().map(|c| c as f32)),
                scale: (scale != Vec3::ONE).then(|| scale.into()),
                children: Vec::new(),
                extras: extras(node, model),
            });
            match node.parent {
                Some(parent) => written[parent as usize].children.push(index),
                None => scene.nodes.push(index),
            }
        }
    }

    /// Each track is stored once, for all the nodes that follow it.
    fn add_animations(&mut self, model: &Model) -> Result<()> {
        let mut followers = memory::filled(model.tracks.len(), Vec::new())?;
        for (index, node) in model.nodes.iter().enumerate() {
            if let Some(track) = node.track {
                followers[track as usize].push(index);
            }
        }
        for clip in animation::clips(&model.tracks, model.frame_count) {
            self.add_clip(model, &clip, &followers)?;
        }
        Ok(())
    }

    fn add_clip(&mut self, model: &Model, clip: &Clip, followers: &[Vec<usize>]) -> Result<()> {
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for &index in &clip.tracks {
            let track = &model.tracks[index];
            let states = animation::timeline(track, clip, model.frame_rate)?;
            let input = self.add_values(states.iter().map(|&(time, _)| [time]))?;
            let accessor = &mut self.document.accessors[input];
            accessor.min = Some(vec![0.0]);
            accessor.max = states.last().map(|&(time, _)| vec![time]);

            let keys = states.iter().map(|(_, key)| key);
            let scale = |key: &Key| if key.is_hidden { [0.0; 3] } else { key.scale.into() };
            let mut outputs = vec![("scale", "STEP", self.add_values(keys.clone().map(scale))?)];
            if track.kind == TrackKind::Pose {
                let positions = self.add_values(keys.clone().map(|key| key.position.to_array()))?;
                let rotations = self.add_values(keys.map(|key| key.rotation))?;
                outputs.extend([
                    ("translation", "LINEAR", positions),
                    ("rotation", "STEP", rotations),
                ]);
            }
            for (path, interpolation, output) in outputs {
                let sampler = gltf::AnimationSampler { input, output, interpolation };
                let sampler = append(&mut samplers, sampler);
                // A pose's scale would show a node that is to stay hidden.
                let keeps_scale = |node: usize| {
                    path == "scale" && track.kind == TrackKind::Pose && model.nodes[node].is_hidden
                };
                let nodes = followers[index].iter().filter(|&&node| !keeps_scale(node));
                channels.extend(
                    nodes.map(|&node| gltf::Channel {
                        sampler,
                        target: gltf::Target { node, path },
                    }),
                );
            }
        }
        let name = clip.name.clone();
        self.document.animations.push(gltf::Animation { name, samplers, channels });
        Ok(())
    }

    /// Stores numbers that are not vertices, and gives their accessor.
    fn add_values<const N: usize>(
        &mut self,
        values: impl ExactSizeIterator<Item = [f32; N]>,
    ) -> Result<usize> {
        let count = values.len();
        let (buffer_view, words) = self.add_view(count * N * 4, None, None)?;
        words.iter_mut().zip(values.flatten()).for_each(|(word, value)| *word = value.to_bits());
        let accessor = gltf::Accessor {
            buffer_view,
            component_type: gltf::FLOAT,
            count: count as u32,
            r#type: TYPES[N - 1],
            ..Default::default()
        };
        Ok(append(&mut self.document.accessors, accessor))
    }

    fn add_credits(&mut self, model: &'a Model) {
        let credits = Credits::new(&model.sources, &model.parts);
        self.document.asset.copyright = credits.authors.join(", ");
        self.document.scenes[0].extras = (!model.sources.is_empty()).then_some(credits);
    }

    fn add_texture(&mut self, texture: &'a Texture) -> io::Result<()> {
        let mut png = Vec::new();
        let size = [texture.width, texture.height];
        Image { size, pixels: texture.pixels.clone() }.write_png(&mut png)?;
        let (buffer_view, words) =
            self.add_view(png.len(), None, None).map_err(io::Error::other)?;
        cast_slice_mut(words)[..png.len()].copy_from_slice(&png);

        let image = gltf::Image { name: &texture.name, buffer_view, mime_type: "image/png" };
        let (mag_filter, min_filter) = match texture.is_palette {
            true => (gltf::NEAREST, gltf::NEAREST),
            false => (gltf::LINEAR, gltf::LINEAR_MIPMAP_LINEAR),
        };
        let [wrap_s, wrap_t] = [gltf::CLAMP_TO_EDGE; 2];
        let sampler = gltf::Sampler { mag_filter, min_filter, wrap_s, wrap_t };
        self.document.textures.push(gltf::Texture {
            sampler: append(&mut self.document.samplers, sampler),
            source: append(&mut self.document.images, image),
        });
        Ok(())
    }
}

/// Turns a shape's sRGB colours into what multiplies its material: linear light, less occlusion.
fn to_vertex_light(shape: &Shape, colors: &mut [[f32; 4]]) -> Result<()> {
    let shades: Vec<[f32; 2]> = geometry::read(&shape.mesh, Attribute::Uv2)?;
    for (vertex, color) in colors.iter_mut().enumerate() {
        if shape.paint != Paint::Vertices {
            *color = [1.0; 4];
        }
        let bytes = color.map(|share| (share * 255.0 + 0.5) as u8);
        let light = shades.get(vertex).map_or(1.0, |[_, shut]| 1.0 - shut);
        (to_linear(bytes) * light).write_to_slice(color);
    }
    Ok(())
}

fn extras<'a>(node: &Node, model: &'a Model) -> Option<gltf::NodeExtras<'a>> {
    let source = node.source.map(|source| &model.sources[source as usize]);
    let extras = gltf::NodeExtras {
        step: source.map(|_| node.step),
        title: source.map_or("", |source| &source.title),
        author: source.map_or("", |source| &source.author),
        layer: node.layer.map(|layer| &*model.layers[layer as usize].name),
        hidden: node.is_hidden,
    };
    (extras != gltf::NodeExtras::default()).then_some(extras)
}

fn material(material: &Material) -> gltf::Material<'_> {
    let (color, alpha) = (to_linear(material.color), material.color[3]);
    let texture = material.texture.map(|index| gltf::TextureInfo { index });
    let has_specks = material.speck_share > 0.0;
    gltf::Material {
        name: &material.name,
        pbr_metallic_roughness: gltf::PbrMetallicRoughness {
            base_color_factor: [color.x, color.y, color.z, f32::from(alpha) / 255.0],
            base_color_texture: texture,
            metallic_factor: material.metallic,
            roughness_factor: material.roughness,
        },
        emissive_factor: (color * material.emission).into(),
        emissive_texture: texture.filter(|_| material.emission > 0.0),
        alpha_mode: match material.vertex_alpha {
            VertexAlpha::Cuts => "MASK",
            VertexAlpha::Unused if alpha == u8::MAX => "OPAQUE",
            VertexAlpha::Unused | VertexAlpha::Blends => "BLEND",
        },
        extensions: finish::extensions(material),
        extras: gltf::MaterialExtras {
            finish: material.finish.name(),
            speck_color: has_specks.then_some(material.speck_color),
            speck_share: has_specks.then_some(material.speck_share),
        },
    }
}

/// Appends `item`, and gives its index.
fn append<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::mesh::{Attributes, IndexSink, Outline, Plan, VertexSink};
    use crate::{Mesh, Options};

    /// Counts alone: a real mesh of this size is too slow for a test.
    struct Huge(Outline);

    impl Plan for Huge {
        fn outline(&self) -> &Outline {
            &self.0
        }

        fn write_vertices(&self, _: &mut VertexSink) {
            panic!("the vertices were asked for");
        }

        fn write_indices(&self, _: &mut IndexSink) {
            panic!("the indices were asked for");
        }
    }

    #[test]
    fn a_model_past_4_gb_is_refused_before_any_of_it_is_written() {
        let mut outline = Outline { attributes: Attributes::SURFACE, ..Outline::default() };
        outline.set_triangles(1 << 27, 3, Bounds::default());
        let mesh = Mesh::of_plan(Arc::new(Huge(outline)), Options::default());
        let model = Model::default().with_mesh("huge", &mesh, [0; 4]);
        let error = write_glb(&model, io::sink()).unwrap_err();
        assert!(error.to_string().contains("4 GB"), "{error}");
    }
}
