//! Where pipes are built: their ground, their obstacles and their object's placement.

use std::ptr;

use libc::{c_void, size_t};

use super::arguments::{self, Description};
use super::rays::placement;
use super::terrain_queries::query;
use super::{mk_hit, mk_mesh, mk_ray, mk_transform, mk_vec3};
use crate::pipe::{Obstacle, Site};
use crate::{Error, Ground, Hit, Ray, Result};

/// The three axes are its half extents, at right angles.
pub const MK_OBSTACLE_BOX: u32 = 0;
/// It has a centre and a radius.
pub const MK_OBSTACLE_SPHERE: u32 = 1;
/// All within the radius of the segment from `center - x_axis` to `center + x_axis`.
pub const MK_OBSTACLE_CAPSULE: u32 = 2;

/// Something that a routed pipe goes around, in the ports' frame. Set what its shape does not
/// use to 0. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_obstacle {
    /// An MK_OBSTACLE_ constant.
    pub shape: u32,
    pub center: mk_vec3,
    pub x_axis: mk_vec3,
    pub y_axis: mk_vec3,
    pub z_axis: mk_vec3,
    /// In metres.
    pub radius: f32,
}

// Obstacles cross the boundary in place.
const _: () = assert!(size_of::<mk_obstacle>() == size_of::<Obstacle>());

/// Answers all of a build's rays. `hits` come as misses. Returns 0, or anything else to cancel.
pub type mk_ground_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        rays: *const mk_ray,
        hits: *mut mk_hit,
        count: size_t,
    ) -> i32,
>;

/// What all the pipes of one call share. Every pointer is null by default. At most one of `ground`,
/// `terrain` and `hits` is set, and with none the pipes hang free.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_pipe_site {
    pub size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The placement of the object that will show the mesh. The ports, the obstacles and the rays
    /// are then in the world, and the vertices in that object's frame.
    pub local_to_world: *const mk_transform,
    /// Called once a build.
    pub ground: mk_ground_fn,
    /// Handed to `ground`.
    pub ground_user: *mut c_void,
    /// Another mesh, in the same space, that holds a terrain. For a height map, build one from it.
    pub terrain: *const mk_mesh,
    /// The placement of the object that shows `terrain`.
    pub terrain_to_world: *const mk_transform,
    /// The answers to mk_pipe_get_rays, for the same pipes and obstacles.
    pub hits: *const mk_hit,
    pub hit_count: size_t,
    /// What routed pipes go around.
    pub obstacles: *const mk_obstacle,
    pub obstacle_count: size_t,
}

/// Sets `site` to the defaults. `size` is `sizeof *site`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_site_init(site: *mut mk_pipe_site, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(site, size) }
}

/// A copy of the caller's site, and all of it but the ground in Rust's form.
///
/// # Safety
/// `site` is null or readable, and so is what it points to, for `'a`.
pub(super) unsafe fn site<'a>(site: *const mk_pipe_site) -> Result<(mk_pipe_site, Site<'a>)> {
    if site.is_null() {
        return Ok((mk_pipe_site::defaults(), Site::default()));
    }
    // SAFETY: the caller's promise. Any bits are an `Obstacle`.
    unsafe {
        let site = arguments::description(site)?;
        arguments::reserved(site.reserved, mk_pipe_site::NAME)?;
        let obstacles = arguments::array(site.obstacles.cast(), site.obstacle_count, "obstacles")?;
        Ok((
            site,
            Site {
                ground: None,
                obstacles,
                local_to_world: placement(site.local_to_world),
                ..Default::default()
            },
        ))
    }
}

/// Lends the site's ground to a build into `target`.
///
/// # Safety
/// The site's pointers are null or good.
pub(super) unsafe fn with_ground(
    site: &mk_pipe_site,
    target: *const mk_mesh,
    build: &mut dyn FnMut(Option<&mut dyn Ground>) -> Result<()>,
) -> Result<()> {
    let has_hits = !site.hits.is_null() || site.hit_count != 0;
    // SAFETY: the caller's promise.
    unsafe {
        match (site.ground.is_some(), !site.terrain.is_null(), has_hits) {
            (false, false, false) => build(None),
            (true, false, false) => {
                build(Some(&mut Callback { cast: site.ground, user: site.ground_user }))
            }
            (false, true, false) if site.terrain == target => {
                Err(Error::invalid("pipe: terrain is the mesh being built. Give each its own"))
            }
            (false, true, false) => {
                query(site.terrain, site.terrain_to_world, |mut terrain| build(Some(&mut terrain)))
            }
            (false, false, true) => {
                build(Some(&mut arguments::array(site.hits.cast::<Hit>(), site.hit_count, "hits")?))
            }
            _ => {
                Err(Error::invalid("pipe: the site sets more than one of ground, terrain and hits"))
            }
        }
    }
}

struct Callback {
    cast: mk_ground_fn,
    user: *mut c_void,
}

impl Ground for Callback {
    fn cast(&mut self, rays: &[Ray], hits: &mut [Hit]) -> Result<()> {
        let status = self.cast.map_or(0, |cast| {
            // SAFETY: the caller's callback, given two arrays of equal length in the C layout.
            unsafe { cast(self.user, rays.as_ptr().cast(), hits.as_mut_ptr().cast(), rays.len()) }
        });
        arguments::callback_status(status, "pipe: the ground callback")
    }
}

// SAFETY: it begins with its size, and holds numbers and nullable pointers with no gaps.
unsafe impl Description for mk_pipe_site {
    const NAME: &str = "mk_pipe_site";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, local_to_world);

    fn defaults() -> Self {
        Self {
            size: 0,
            reserved: 0,
            local_to_world: ptr::null(),
            ground: None,
            ground_user: ptr::null_mut(),
            terrain: ptr::null(),
            terrain_to_world: ptr::null(),
            hits: ptr::null(),
            hit_count: 0,
            obstacles: ptr::null(),
            obstacle_count: 0,
        }
    }
}
