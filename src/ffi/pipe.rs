//! Pipes, and the rays that find their ground.

use std::ptr;

use glam::{Affine3, Mat3};
use libc::{c_void, size_t};

use super::arguments::{self, Description, write_value};
use super::guard::guard;
use super::{handle, mk_error, mk_mesh, mk_vec3};
use crate::pipe::{self, PipeDesc};
use crate::{Error, ErrorKind, Ground, Hit, Ray, Result};

/// A ray with no end. A pipe's point straight down.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_ray {
    pub origin: mk_vec3,
    /// A pipe's has length 1.
    pub direction: mk_vec3,
}

/// Where a ray first meets the ground.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_hit {
    pub point: mk_vec3,
    /// The ground's normal there, of any length. Zero for a miss.
    pub normal: mk_vec3,
}

// Rays and hits cross the boundary in place: on both sides each is six floats.
const _: () =
    assert!(size_of::<mk_ray>() == size_of::<Ray>() && size_of::<mk_hit>() == size_of::<Hit>());

/// The placement of an object: the columns of its matrix.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_transform {
    pub x_axis: mk_vec3,
    pub y_axis: mk_vec3,
    pub z_axis: mk_vec3,
    pub origin: mk_vec3,
}

/// # Safety
/// `transform` is null or readable.
pub(super) unsafe fn placement(transform: *const mk_transform) -> Option<Affine3> {
    (!transform.is_null()).then(|| {
        // SAFETY: the caller's promise.
        let at = unsafe { transform.read_unaligned() };
        let axes = Mat3::from_cols(at.x_axis.into(), at.y_axis.into(), at.z_axis.into());
        Affine3::from_mat3_translation(axes, at.origin.into())
    })
}

/// Answers all of a build's rays. `hits` come as misses. Returns 0, or anything else to cancel.
pub type mk_ground_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        rays: *const mk_ray,
        hits: *mut mk_hit,
        count: size_t,
    ) -> i32,
>;

/// A pipe between two ports, which bends softly and lies on the ground between them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_pipe_desc {
    pub size: u32,
    /// Where it begins. Default (0, 0.5, 0).
    pub start: mk_vec3,
    /// The way in which it leaves the start. Any length but 0. Default (1, 0, 0).
    pub start_direction: mk_vec3,
    /// Where it ends. Default (5, 0.5, 2).
    pub end: mk_vec3,
    /// The way in which it travels as it enters the end. Default (1, 0, 0).
    pub end_direction: mk_vec3,
    /// The length of the first segment, which stays straight, in metres. Above 0. Default 0.25.
    pub start_lead: f32,
    /// The same for the last segment. Default 0.25.
    pub end_lead: f32,
    /// Pieces along it. From 5 to 1,000,000. Default 32.
    pub segments: i32,
    /// Faces around it. From 3 to 4,096. Default 16.
    pub sides: i32,
    /// From the centre line to the wall, in metres. Above 0. Default 0.1.
    pub radius: f32,
    /// Passes that round its bends. From 0 to 100,000. Default 10.
    pub smoothing_steps: i32,
    /// Passes that lift it out of the ground's dips. From 0 to 100,000. Default 10.
    pub height_smoothing_steps: i32,
    /// How far above the higher port the rays start, in metres: lower hills are climbed, and higher
    /// roofs are not. Default -1: below 0 it stands for the distance between the ports.
    pub max_climb: f32,
    /// Not 0 to close the ends. Default 0.
    pub caps: u32,
    /// The placement of the object that will show the mesh. The ports and the rays are then in the
    /// world, and the vertices in that object's frame. Default null.
    pub local_to_world: *const mk_transform,
    /// Called once a build. Default null: the pipe hangs free.
    pub ground: mk_ground_fn,
    pub ground_user: *mut c_void,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_desc_init(desc: *mut mk_pipe_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Builds a pipe into `mesh`: position, normal, tangent and UV0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_build(
    mesh: *mut mk_mesh,
    desc: *const mk_pipe_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let desc = arguments::description(desc)?;
            let mut callback = Callback { cast: desc.ground, user: desc.ground_user };
            let ground = desc.ground.map(|_| &mut callback as &mut dyn Ground);
            handle::change(mesh, |mesh| pipe::build(mesh, &desc.convert(), ground))
        })
    }
}

/// The first half of a build, for an engine that answers rays later or on another thread: gives the
/// rays, and their number in `count`. That is `segments - 1`, and is set even if
/// `capacity` is less. What `mesh` holds does not change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_get_rays(
    mesh: *mut mk_mesh,
    desc: *const mk_pipe_desc,
    rays: *mut mk_ray,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers; no more than `capacity` rays are stored.
    unsafe {
        guard(error, || {
            let desc = arguments::description(desc)?.convert();
            handle::change(mesh, |mesh| {
                let found = pipe::rays(mesh, &desc)?;
                write_value(found.len(), count, "count")?;
                if (capacity as isize) < found.len() as isize {
                    let message = format!(
                        "pipe: capacity is {}; there are {} rays",
                        capacity as isize,
                        found.len()
                    );
                    return Err(Error::new(ErrorKind::BufferTooSmall, message));
                }
                if rays.is_null() {
                    return Err(arguments::null("rays"));
                }
                ptr::copy_nonoverlapping(
                    found.as_ptr().cast::<u8>(),
                    rays.cast(),
                    size_of_val(found),
                );
                Ok(())
            })
        })
    }
}

/// The second half: builds the same description on the hits of its rays. `desc->ground` is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_build_on_hits(
    mesh: *mut mk_mesh,
    desc: *const mk_pipe_desc,
    hits: *const mk_hit,
    count: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let desc = arguments::description(desc)?.convert();
            let mut hits = arguments::array(hits.cast::<Hit>(), count, "hits")?;
            handle::change(mesh, |mesh| pipe::build(mesh, &desc, Some(&mut hits)))
        })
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
unsafe impl Description for mk_pipe_desc {
    const NAME: &str = "mk_pipe_desc";

    fn defaults() -> Self {
        let desc = PipeDesc::default();
        Self {
            size: 0,
            start: desc.start.into(),
            start_direction: desc.start_direction.into(),
            end: desc.end.into(),
            end_direction: desc.end_direction.into(),
            start_lead: desc.start_lead,
            end_lead: desc.end_lead,
            segments: desc.segments,
            sides: desc.sides,
            radius: desc.radius,
            smoothing_steps: desc.smoothing_steps,
            height_smoothing_steps: desc.height_smoothing_steps,
            max_climb: desc.max_climb.unwrap_or(-1.0),
            caps: desc.caps.into(),
            local_to_world: ptr::null(),
            ground: None,
            ground_user: ptr::null_mut(),
        }
    }
}

impl mk_pipe_desc {
    /// # Safety
    /// `local_to_world` is null or readable.
    unsafe fn convert(&self) -> PipeDesc {
        // SAFETY: the caller's promise.
        let local_to_world = unsafe { placement(self.local_to_world) };
        PipeDesc {
            start: self.start.into(),
            start_direction: self.start_direction.into(),
            end: self.end.into(),
            end_direction: self.end_direction.into(),
            start_lead: self.start_lead,
            end_lead: self.end_lead,
            segments: self.segments,
            sides: self.sides,
            radius: self.radius,
            smoothing_steps: self.smoothing_steps,
            height_smoothing_steps: self.height_smoothing_steps,
            max_climb: if self.max_climb < 0.0 { None } else { Some(self.max_climb) },
            caps: self.caps != 0,
            local_to_world,
        }
    }
}
