//! The scene handle, and what it lists.

use std::ptr;
use std::sync::RwLock;

use libc::{c_char, size_t};

use super::arguments::{item, write_struct, write_value};
use super::guard::guard;
use super::handle::{self, Handle};
use super::options::read_options;
use super::{mk_bounds, mk_error, mk_mesh, mk_options, mk_vec3};
use crate::Scene;
use crate::scene::Material;

/// In place of an index, where there is none.
pub const MK_NONE: i32 = -1;

/// The kinds of material, by LDraw's names for its plastics.
pub const MK_FINISH_SOLID: u32 = 0;
pub const MK_FINISH_TRANSPARENT: u32 = 1;
pub const MK_FINISH_CHROME: u32 = 2;
pub const MK_FINISH_METAL: u32 = 3;
pub const MK_FINISH_PEARL: u32 = 4;
pub const MK_FINISH_RUBBER: u32 = 5;
pub const MK_FINISH_GLITTER: u32 = 6;
pub const MK_FINISH_SPECKLE: u32 = 7;
pub const MK_FINISH_GLOW: u32 = 8;

/// Named nodes that share meshes, materials and textures. The pointers that its calls give out
/// last until it is loaded again or destroyed.
pub struct mk_scene(RwLock<Scene>);

impl Handle for mk_scene {
    const NAME: &str = "scene";
    type Value = Scene;

    fn lock(&self) -> &RwLock<Scene> {
        &self.0
    }
}

/// What a scene holds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_scene_info {
    /// As drawn, with every placement counted.
    pub vertex_count: u64,
    /// As drawn, with every placement counted.
    pub triangle_count: u64,
    pub node_count: u32,
    /// The parts that are drawn, whether or not they are nodes.
    pub part_count: u32,
    /// The nodes that have no parent.
    pub root_count: u32,
    pub mesh_count: u32,
    pub material_count: u32,
    pub texture_count: u32,
    pub warning_count: u32,
    /// The files that were referred to and not found.
    pub missing_count: u32,
    pub source_count: u32,
    /// The lines of the parts list.
    pub part_line_count: u32,
    /// Around all that is drawn.
    pub bounds: mk_bounds,
    pub layer_count: u32,
    /// 0 unless the animation was asked for.
    pub track_count: u32,
    /// The frames in the file, whether or not they were loaded. At least 1.
    pub frame_count: u32,
    /// 0 unless they were asked for in mk_optimize_desc.
    pub collider_count: u32,
    /// The triangles before the model was optimised.
    pub source_triangle_count: u64,
    /// The submeshes that are drawn, with every placement counted.
    pub draw_call_count: u64,
}

/// A place in the hierarchy. A point of it is scaled, rotated and then moved into its parent's frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_node {
    pub name: *const c_char,
    /// For each submesh of its mesh, the index of a material.
    pub materials: *const u32,
    pub material_count: u32,
    /// The index of an earlier node, or MK_NONE.
    pub parent: i32,
    /// The index of a mesh, or MK_NONE.
    pub mesh: i32,
    /// 1 if it is one piece of the model: a brick, or a voxel model.
    pub is_part: u32,
    /// The index of the source that it was made from, or MK_NONE.
    pub source: i32,
    /// The building step, from 0, in which it is added to its parent.
    pub step: u32,
    /// In its parent's frame.
    pub position: mk_vec3,
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Above 0 on each axis. What is mirrored has a mesh of its own.
    pub scale: mk_vec3,
    /// 1 if it, with all below it, is not drawn.
    pub is_hidden: u32,
    /// The index of a layer, or MK_NONE.
    pub layer: i32,
    /// The index of the track that it follows, or MK_NONE.
    pub track: i32,
    /// The level of detail that it draws, or MK_NONE. Siblings that have one stand for each other,
    /// and all but the first are hidden.
    pub lod: i32,
    /// How far its mesh was measured to lie from the full model, in metres of its own frame.
    /// 0 at level 0.
    pub lod_error: f32,
    /// 0.
    pub reserved: u32,
}

/// A set of nodes that an editor shows or hides together.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_layer {
    pub name: *const c_char,
    /// 1 if its nodes are hidden, or were left out.
    pub is_hidden: u32,
    /// 0.
    pub reserved: u32,
}

/// How a surface looks. Where a scene's mesh has vertex colours, they give the same look to a
/// shader that uses no material: the two are not to be multiplied.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_material {
    pub name: *const c_char,
    /// sRGB and alpha. An alpha below 255 is see-through.
    pub color: [u8; 4],
    /// The index of a texture that is read at UV0 and multiplies `color`, or MK_NONE.
    pub texture: i32,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// The share of its colour that it gives off in the dark, from 0 to 1.
    pub emission: f32,
    /// What the numbers above stand for: an MK_FINISH_ constant.
    pub finish: u32,
    /// The colour of the specks in glitter or speckle: sRGB and alpha.
    pub speck_color: [u8; 4],
    /// The share of the surface that they cover, from 0 to 1.
    pub speck_share: f32,
    /// How wide they are, in LDraw units.
    pub speck_size: f32,
    /// For the plastic of a brick, the length of an LDraw unit in the scene's space. Otherwise 0.
    pub ldraw_unit: f32,
}

/// An image. It does not repeat: clamp it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_texture {
    pub name: *const c_char,
    /// Four bytes a pixel, sRGB and alpha, row after row from the top.
    pub pixels: *const u8,
    pub width: u32,
    pub height: u32,
    /// 1 if it is a table of colours, to be read with no filtering and no mipmaps.
    pub is_palette: u32,
    /// 0.
    pub reserved: u32,
}

impl From<&Material> for mk_material {
    fn from(material: &Material) -> Self {
        Self {
            name: material.name.as_c_ptr(),
            color: material.color,
            texture: or_none(material.texture),
            metallic: material.metallic,
            roughness: material.roughness,
            emission: material.emission,
            finish: material.finish as u32,
            speck_color: material.speck_color,
            speck_share: material.speck_share,
            speck_size: material.speck_size,
            ldraw_unit: material.ldraw_unit,
        }
    }
}

fn or_none(index: Option<u32>) -> i32 {
    index.map_or(MK_NONE, |index| index as i32)
}

/// A new, empty scene.
#[unsafe(no_mangle)]
pub extern "C" fn mk_scene_create() -> *mut mk_scene {
    mk_scene(RwLock::default()).into_raw()
}

/// Frees a scene. Null is allowed. Meshes taken from it stay good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_destroy(scene: *mut mk_scene) {
    // SAFETY: the header's rules for pointers.
    unsafe { handle::destroy(scene) }
}

/// Changes a scene's options. A new space holds for what is already loaded, too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_set_options(
    scene: *mut mk_scene,
    options: *const mk_options,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || handle::change(scene, |scene| scene.set_options(read_options(options)?)))
    }
}

/// Tells what a scene holds. `size` is `sizeof *info`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_info(
    scene: *const mk_scene,
    info: *mut mk_scene_info,
    size: size_t,
) -> i32 {
    let describe = |scene: &Scene| {
        let (totals, content) = (scene.totals(), scene.content());
        Ok(mk_scene_info {
            vertex_count: totals.vertices,
            triangle_count: totals.triangles,
            node_count: content.nodes.len() as u32,
            part_count: totals.parts,
            root_count: content.nodes.iter().filter(|node| node.parent.is_none()).count() as u32,
            mesh_count: content.meshes.len() as u32,
            material_count: content.materials.len() as u32,
            texture_count: content.textures.len() as u32,
            warning_count: scene.warnings().len() as u32,
            missing_count: content.missing.len() as u32,
            source_count: content.sources.len() as u32,
            part_line_count: content.parts.len() as u32,
            bounds: totals.bounds.into(),
            layer_count: content.layers.len() as u32,
            track_count: content.tracks.len() as u32,
            frame_count: scene.frame_count(),
            collider_count: content.colliders.len() as u32,
            source_triangle_count: totals.source_triangles,
            draw_call_count: totals.draw_calls,
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(ptr::null_mut(), || {
            write_struct(handle::read(scene, describe)?, info, size, "mk_scene_info")
        })
    }
}

/// Describes one node. `size` is `sizeof *node`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_node(
    scene: *const mk_scene,
    index: u32,
    node: *mut mk_node,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        // The copy shares its name and materials with the scene's own node.
        let node = item(&scene.content().nodes, index, "node")?.in_space(&scene.options().space);
        Ok(mk_node {
            name: node.name.as_c_ptr(),
            materials: node.materials.as_ptr(),
            material_count: node.materials.len() as u32,
            parent: or_none(node.parent),
            mesh: or_none(node.mesh),
            is_part: node.is_part.into(),
            source: or_none(node.source),
            step: node.step,
            position: node.position.into(),
            rotation: node.rotation,
            scale: node.scale.into(),
            is_hidden: node.is_hidden.into(),
            layer: or_none(node.layer),
            track: or_none(node.track),
            lod: or_none(node.lod),
            lod_error: node.lod_error,
            reserved: 0,
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || write_struct(handle::read(scene, describe)?, node, size, "mk_node")) }
}

/// Makes `mesh` one of the scene's meshes, with no copy of its vertices. It is written in
/// the space of `mesh`, so give that the scene's. `name` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_mesh(
    scene: *const mk_scene,
    index: u32,
    mesh: *mut mk_mesh,
    name: *mut *const c_char,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::read(scene, |scene| {
                let (text, plan) = item(&scene.content().meshes, index, "mesh")?;
                handle::change(mesh, |mesh| {
                    mesh.share(plan.clone());
                    Ok(())
                })?;
                if name.is_null() { Ok(()) } else { write_value(text.as_c_ptr(), name, "name") }
            })
        })
    }
}

/// Describes one material. `size` is `sizeof *material`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_material(
    scene: *const mk_scene,
    index: u32,
    material: *mut mk_material,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        let material = mk_material::from(item(scene.materials(), index, "material")?);
        let ldraw_unit = material.ldraw_unit * scene.options().space.units_per_meter;
        Ok(mk_material { ldraw_unit, ..material })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(handle::read(scene, describe)?, material, size, "mk_material"))
    }
}

/// Describes one texture. `size` is `sizeof *texture`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_texture(
    scene: *const mk_scene,
    index: u32,
    texture: *mut mk_texture,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        let texture = item(scene.textures(), index, "texture")?;
        Ok(mk_texture {
            name: texture.name.as_c_ptr(),
            pixels: texture.pixels.as_ptr().cast(),
            width: texture.width,
            height: texture.height,
            is_palette: texture.is_palette.into(),
            reserved: 0,
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(handle::read(scene, describe)?, texture, size, "mk_texture"))
    }
}

/// Describes one layer. `size` is `sizeof *layer`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_layer(
    scene: *const mk_scene,
    index: u32,
    layer: *mut mk_layer,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        let layer = item(scene.layers(), index, "layer")?;
        Ok(mk_layer { name: layer.name.as_c_ptr(), is_hidden: layer.is_hidden.into(), reserved: 0 })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(handle::read(scene, describe)?, layer, size, "mk_layer"))
    }
}

/// Gives one warning of the last good load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_warning(
    scene: *const mk_scene,
    index: u32,
    text: *mut *const c_char,
    error: *mut mk_error,
) -> i32 {
    let find = |scene: &Scene| Ok(item(scene.warnings(), index, "warning")?.as_c_ptr());
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || write_value(handle::read(scene, find)?, text, "text")) }
}

/// Gives the name of one file that was referred to and not found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_missing(
    scene: *const mk_scene,
    index: u32,
    name: *mut *const c_char,
    error: *mut mk_error,
) -> i32 {
    let find = |scene: &Scene| Ok(item(scene.missing(), index, "missing file")?.as_c_ptr());
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || write_value(handle::read(scene, find)?, name, "name")) }
}

/// Builds all that is not hidden into `mesh`, with a submesh for each material and the colours in
/// the vertices too. The options that count are the mesh's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_flatten(
    scene: *const mk_scene,
    mesh: *mut mk_mesh,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::read(scene, |scene| handle::change(mesh, |mesh| scene.flatten(mesh)))
        })
    }
}

/// As mk_scene_flatten, for one submodel: the mesh of the node at `index` and those of its children
/// that are parts, and neither hidden nor animated, in that node's frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_flatten_group(
    scene: *const mk_scene,
    index: u32,
    mesh: *mut mk_mesh,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::read(scene, |scene| {
                handle::change(mesh, |mesh| scene.flatten_group(index as usize, mesh))
            })
        })
    }
}
