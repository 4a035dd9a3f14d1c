//! What the brick builder finds from its parts' shapes: hits, fits, collisions and connections.
//! These calls bring its index up to date, so they count as changes.

use libc::{c_char, size_t};

use super::arguments::{self, hand_over, text, write_struct, write_value};
use super::builder::read_pose;
use super::builder_edits::change;
use super::{MK_NO_ITEM, mk_builder, mk_error, mk_ray, mk_transform, mk_vec3};
use crate::ldraw::{Connection, Fit, ItemId, Pick, Pose};
use crate::{Ray, Result};

/// Where a ray first meets an item.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_builder_hit {
    /// MK_NO_ITEM for a miss, and then all is 0.
    pub item: u32,
    pub point: mk_vec3,
    /// Of length 1, and facing the ray.
    pub normal: mk_vec3,
    /// From the ray's origin, in metres.
    pub distance: f32,
}

/// A pose in which a held part has room.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_builder_fit {
    /// 0 if there is none, and then `pose` is the one that was given.
    pub found: u32,
    /// The studs that join it to the model.
    pub studs: u32,
    pub pose: mk_transform,
}

/// An item that another is joined to. It never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_builder_connection {
    pub item: u32,
    /// The studs of either that are in the other.
    pub studs: u32,
}

/// Finds the first item that a ray meets, other than `ignore`, which may be MK_NO_ITEM.
/// `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_pick(
    builder: *mut mk_builder,
    ray: *const mk_ray,
    ignore: u32,
    hit: *mut mk_builder_hit,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            let found = builder.pick(read_ray(ray)?, item_or_none(ignore))?;
            write_struct(found.map(Into::into).unwrap_or_default(), hit, size, "mk_builder_hit")
        })
    }
}

/// Finds the pose nearest to `pose`, and within `reach` metres of it, in which `name` joins a stud
/// and runs into nothing. `ignore` is the item that is being moved, or MK_NO_ITEM.
/// `size` is `sizeof *fit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_snap(
    builder: *mut mk_builder,
    name: *const c_char,
    pose: *const mk_transform,
    reach: f32,
    ignore: u32,
    fit: *mut mk_builder_fit,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            let (name, pose) = (text(name, "name")?, read_pose(pose, "pose")?);
            let found = builder.snap(name, pose, reach, item_or_none(ignore))?;
            write_struct(mk_builder_fit::new(found, pose), fit, size, "mk_builder_fit")
        })
    }
}

/// For a mouse: rests `name`, turned as `pose` is, on what a ray meets, and snaps it from there. If
/// it only rests, `fit->studs` is 0. Otherwise as mk_builder_snap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_snap_to_ray(
    builder: *mut mk_builder,
    name: *const c_char,
    ray: *const mk_ray,
    pose: *const mk_transform,
    ignore: u32,
    fit: *mut mk_builder_fit,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            let (name, pose) = (text(name, "name")?, read_pose(pose, "pose")?);
            let found = builder.snap_to_ray(name, read_ray(ray)?, pose, item_or_none(ignore))?;
            write_struct(mk_builder_fit::new(found, pose), fit, size, "mk_builder_fit")
        })
    }
}

/// Gives an item other than `ignore` that `name` would run into at `pose`, or MK_NO_ITEM.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_find_collision(
    builder: *mut mk_builder,
    name: *const c_char,
    pose: *const mk_transform,
    ignore: u32,
    item: *mut u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            let (name, pose) = (text(name, "name")?, read_pose(pose, "pose")?);
            let found = builder.find_collision(name, pose, item_or_none(ignore))?;
            write_value(found.map_or(MK_NO_ITEM, |id| id.0), item, "item")
        })
    }
}

/// Lists the items that studs join to `item`, by their numbers. `count` is set even if `capacity` is
/// too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_get_connections(
    builder: *mut mk_builder,
    item: u32,
    connections: *mut mk_builder_connection,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            let found = builder.connections(ItemId(item))?;
            hand_over(&found, (connections, "connections"), capacity, (count, "count"))
        })
    }
}

fn item_or_none(item: u32) -> Option<ItemId> {
    (item != MK_NO_ITEM).then_some(ItemId(item))
}

/// # Safety
/// `ray` is null or readable.
unsafe fn read_ray(ray: *const mk_ray) -> Result<Ray> {
    // SAFETY: the caller's promise.
    let mk_ray { origin, direction } = unsafe { arguments::value(ray, "ray") }?;
    Ok(Ray { origin: origin.into(), direction: direction.into() })
}

impl mk_builder_fit {
    fn new(fit: Option<Fit>, given: Pose) -> Self {
        match fit {
            Some(fit) => Self { found: 1, studs: fit.studs, pose: fit.pose.into() },
            None => Self { found: 0, studs: 0, pose: given.into() },
        }
    }
}

impl From<Pick> for mk_builder_hit {
    fn from(pick: Pick) -> Self {
        let (point, normal) = (pick.point.into(), pick.normal.into());
        Self { item: pick.item.0, point, normal, distance: pick.distance }
    }
}

impl From<Connection> for mk_builder_connection {
    fn from(connection: Connection) -> Self {
        Self { item: connection.item.0, studs: connection.studs }
    }
}
