//! The way from a loaded model's nodes, through an engine's hierarchy, back into a builder.

use glam::Vec3;
use libc::{c_char, size_t};

use super::arguments::{batch, item, reserved, text, write_struct};
use super::builder::read_pose;
use super::guard::guard;
use super::{MK_NO_ITEM, MK_NONE, handle, mk_builder, mk_error, mk_scene, mk_transform};
use crate::ldraw::{Arranged, ItemId, Pose};
use crate::{Scene, memory};

/// What a node of an LDraw model must remember to become a line again.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_node_origin {
    /// LDraw's code for the node's colour, with an inherited one filled in.
    pub color: u32,
    /// Its step as a builder counts them. The node's own count leaves out the empty ones.
    pub step: u32,
    /// The length of an LDraw unit in the scene's space. 0 if the scene is not LDraw's, or is
    /// optimised.
    pub unit: f32,
    /// The mirror, shear or rounding that the node could not hold. The line places its file as this
    /// does, followed by the node and all its parents.
    pub rest: mk_transform,
}

/// One object of a hierarchy. It never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_builder_node {
    /// The part or the submodel.
    pub name: *const c_char,
    /// The index of an earlier node that is a group, or MK_NONE.
    pub parent: i32,
    /// Not 0 for a submodel that consists of its children. With 0 it is placed as it is.
    pub is_group: u32,
    /// The LDraw colour that it shows. 16 is that of its parent.
    pub color: u32,
    /// The building step of its parent that adds it, from 0.
    pub step: u32,
    /// The item that it stands for, if it has no parent and that is known. Otherwise MK_NO_ITEM.
    pub item: u32,
    /// Must be 0.
    pub reserved: u32,
    /// In the frame of the top, and not in its parent's.
    pub pose: mk_transform,
}

/// Describes the origin of one node. `size` is `sizeof *origin`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_origin(
    scene: *const mk_scene,
    node: u32,
    origin: *mut mk_node_origin,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        item(&scene.content().nodes, node, "node")?;
        Ok(match scene.origin(node as usize) {
            Some(found) => mk_node_origin {
                color: found.color,
                step: found.step,
                unit: found.unit,
                rest: Pose { position: Vec3::ZERO, axes: found.rest }.into(),
            },
            None => mk_node_origin { color: 0, step: 0, unit: 0.0, rest: Pose::IDENTITY.into() },
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            write_struct(handle::read(scene, describe)?, origin, size, "mk_node_origin")
        })
    }
}

/// Makes the open submodel equal to a hierarchy, as one edit that changes as few lines as it can.
/// Parts may collide or be missing. `unit` is the length of an LDraw unit in the poses. `items` gets
/// `count` numbers: the item of each node that has no parent, and MK_NO_ITEM for the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_arrange(
    builder: *mut mk_builder,
    nodes: *const mk_builder_node,
    count: size_t,
    unit: f32,
    items: *mut u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (nodes, items) = batch((nodes, "nodes"), (items, "items"), count)?;
            let mut converted = Vec::new();
            memory::reserve(&mut converted, count)?;
            for node in nodes {
                reserved(node.reserved, "mk_builder_node")?;
                converted.push(Arranged {
                    parent: (node.parent != MK_NONE).then_some(node.parent as u32),
                    is_group: node.is_group != 0,
                    name: text(node.name, "a node's name")?,
                    color: node.color,
                    pose: read_pose(&node.pose, "a node's pose")?,
                    step: node.step,
                    item: (node.item != MK_NO_ITEM).then_some(ItemId(node.item)),
                });
            }
            let found = handle::change(builder, |builder| builder.arrange(&converted, unit))?;
            for (item, found) in items.iter_mut().zip(found) {
                *item = found.map_or(MK_NO_ITEM, |id| id.0);
            }
            Ok(())
        })
    }
}
