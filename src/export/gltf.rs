//! The part of glTF 2.0's JSON that we write, under the specification's own names.
//! <https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html>
//!
//! The schema forbids an empty list, so those are left out. What glTF has no field for is in
//! `extras`, under names of our own.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Credits;

pub const UNSIGNED_SHORT: u32 = 5123;
pub const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;
pub const ARRAY_BUFFER: u32 = 34962;
pub const ELEMENT_ARRAY_BUFFER: u32 = 34963;
pub const LINES: u32 = 1;
pub const TRIANGLES: u32 = 4;
pub const NEAREST: u32 = 9728;
pub const LINEAR: u32 = 9729;
pub const LINEAR_MIPMAP_LINEAR: u32 = 9987;
pub const CLAMP_TO_EDGE: u32 = 33071;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Document<'a> {
    pub asset: Asset,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub extensions_used: BTreeSet<&'static str>,
    pub scene: usize,
    pub scenes: [Scene<'a>; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Node<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub meshes: Vec<Mesh<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub animations: Vec<Animation>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<Material<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub textures: Vec<Texture>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub samplers: Vec<Sampler>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<Image<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub accessors: Vec<Accessor>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub buffer_views: Vec<BufferView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub buffers: Vec<Buffer>,
}

#[derive(Serialize)]
pub struct Asset {
    version: &'static str,
    generator: &'static str,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub copyright: String,
}

impl Default for Asset {
    fn default() -> Self {
        Self {
            version: "2.0",
            generator: concat!("meshkiln ", env!("CARGO_PKG_VERSION")),
            copyright: String::new(),
        }
    }
}

#[derive(Default, Serialize)]
pub struct Scene<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Credits<'a>>,
}

#[derive(Serialize)]
pub struct Node<'a> {
    pub name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translation: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<NodeExtras<'a>>,
}

#[derive(Default, PartialEq, Serialize)]
pub struct NodeExtras<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub title: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub author: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

#[derive(Serialize)]
pub struct Animation {
    pub name: String,
    pub samplers: Vec<AnimationSampler>,
    pub channels: Vec<Channel>,
}

#[derive(Serialize)]
pub struct AnimationSampler {
    pub input: usize,
    pub output: usize,
    pub interpolation: &'static str,
}

#[derive(Serialize)]
pub struct Channel {
    pub sampler: usize,
    pub target: Target,
}

#[derive(Serialize)]
pub struct Target {
    pub node: usize,
    pub path: &'static str,
}

#[derive(Serialize)]
pub struct Mesh<'a> {
    pub name: &'a str,
    pub primitives: Vec<Primitive>,
}

#[derive(Clone, Serialize)]
pub struct Primitive {
    pub attributes: BTreeMap<&'static str, usize>,
    pub indices: usize,
    pub material: u32,
    pub mode: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Material<'a> {
    pub name: &'a str,
    pub pbr_metallic_roughness: PbrMetallicRoughness,
    pub emissive_factor: [f32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emissive_texture: Option<TextureInfo>,
    pub alpha_mode: &'static str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub extensions: BTreeMap<&'static str, serde_json::Value>,
    pub extras: MaterialExtras,
}

#[derive(Serialize)]
pub struct MaterialExtras {
    pub finish: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speck_color: Option<[u8; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speck_share: Option<f32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PbrMetallicRoughness {
    pub base_color_factor: [f32; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_color_texture: Option<TextureInfo>,
    pub metallic_factor: f32,
    pub roughness_factor: f32,
}

#[derive(Clone, Copy, Serialize)]
pub struct TextureInfo {
    pub index: u32,
}

#[derive(Serialize)]
pub struct Texture {
    pub sampler: usize,
    pub source: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sampler {
    pub mag_filter: u32,
    pub min_filter: u32,
    pub wrap_s: u32,
    pub wrap_t: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Image<'a> {
    pub name: &'a str,
    pub buffer_view: usize,
    pub mime_type: &'static str,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: usize,
    pub byte_offset: usize,
    pub component_type: u32,
    pub count: u32,
    pub r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<Vec<f32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<Vec<f32>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: usize,
    pub byte_offset: usize,
    pub byte_length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub byte_stride: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer {
    pub byte_length: usize,
}
