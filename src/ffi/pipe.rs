//! Pipes: what one is made from, and the calls that build and measure them.

use std::ptr;

use libc::size_t;

use super::arguments::{self, Description, write_value};
use super::guard::guard;
use super::pipe_site::{site, with_ground};
use super::{handle, mk_error, mk_mesh, mk_pipe_site, mk_ray, mk_vec2, mk_vec3};
use crate::pipe::{self, PipeDesc, Site, Station, Style, Tee};
use crate::{Error, Result};

/// It bends softly, and passes through its waypoints.
pub const MK_PIPE_HOSE: u32 = 0;
/// Straight runs and elbows, with its corners at the waypoints.
pub const MK_PIPE_RIGID: u32 = 1;
const STYLES: [Style; 2] = [Style::Hose, Style::Rigid];

/// A pipe between two ports.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_pipe_desc {
    pub size: u32,
    /// An MK_PIPE_ constant. Default MK_PIPE_HOSE.
    pub style: u32,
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
    /// Pieces along a hose. From 5 to 1,000,000. Default 32.
    pub segments: i32,
    /// Faces around it. From 3 to 4,096. Default 16.
    pub sides: i32,
    /// From the centre line to the wall, in metres. Above 0. Default 0.1.
    pub radius: f32,
    /// Passes that round a hose's bends. From 0 to 100,000. Default 10.
    pub smoothing_steps: i32,
    /// Passes that lift it out of the ground's dips. From 0 to 100,000. Default 10.
    pub height_smoothing_steps: i32,
    /// How far above the higher port the rays start, in metres: lower hills are climbed, and higher
    /// roofs are not. Default -1: below 0 it stands for the distance between the ports.
    pub max_climb: f32,
    /// Not 0 to close the ends. Default 0.
    pub caps: u32,
    /// Not 0 for a loop, from the start through the waypoints and back. The end port is then not
    /// used. Default 0.
    pub closed: u32,
    /// The radius of elbows and of a hose's U-turns, and the least in a route, in metres. Default 0:
    /// three times the pipe's greatest radius.
    pub bend_radius: f32,
    /// Above 0, rings are placed by curvature, within this many metres of the true curve, and
    /// `segments` is not used. Default 0.
    pub tolerance: f32,
    /// Not 0 for flanges at the ends, at both ends of each elbow, and every `flange_spacing`.
    /// Default 0.
    pub flanges: u32,
    /// Metres between flanges. Default 0: only at ends and elbows.
    pub flange_spacing: f32,
    /// Metres between posts down to the ground. Default 0: none.
    pub support_spacing: f32,
    /// The gap kept between the pipe and the ground, in metres. Default 0.
    pub elevation: f32,
    /// Metres between the ground's soundings along it. Default 0: the greatest radius.
    pub ray_spacing: f32,
    /// Not 0 to go around the site's obstacles and the earlier pipes of the same call. Default 0.
    pub routed: u32,
    /// The gap that a routed pipe keeps to them, in metres. Default 0.1.
    pub clearance: f32,
    /// For a T-junction, the direction of the pipe on whose centre line this one ends.
    /// Default (0, 0, 1).
    pub tee_axis: mk_vec3,
    /// That pipe's radius, in metres. It gets a sleeve. Default 0: no T-junction.
    pub tee_radius: f32,
    /// Must be 0.
    pub reserved: u32,
    /// Points on the way, in order. Default null.
    pub waypoints: *const mk_vec3,
    pub waypoint_count: size_t,
    /// Factors of `radius` at evenly spaced places along it, with straight lines between.
    /// Default null.
    pub radii: *const f32,
    pub radius_count: size_t,
    /// A closed outline in place of the circle, in radii, with x to the right and y up. It may wind
    /// either way. Default null.
    pub profile: *const mk_vec2,
    pub profile_count: size_t,
}

/// A place on a pipe's centre line. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_pipe_station {
    pub position: mk_vec3,
    /// Towards the end, of length 1.
    pub direction: mk_vec3,
    /// The pipe's radius there, in metres.
    pub radius: f32,
}

const _: () = assert!(size_of::<mk_pipe_station>() == size_of::<Station>());

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_desc_init(desc: *mut mk_pipe_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Builds `count` pipes into `mesh`, as one submesh and with one batch of rays: position, normal,
/// tangent and UV0. `descs` is an array, whose stride is the `size` that each holds. With a null
/// `site` they hang free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_build(
    mesh: *mut mk_mesh,
    descs: *const mk_pipe_desc,
    count: size_t,
    site: *const mk_pipe_site,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let describe = describer(descs, count)?;
            let (given, Site { obstacles, local_to_world, .. }) = self::site(site)?;
            with_ground(&given, mesh, &mut |ground| {
                // The cast shortens the ground's lifetime to that of its borrow.
                let ground = ground.map(|ground| ground as _);
                let site = Site { ground, obstacles, local_to_world, ..Default::default() };
                handle::change(mesh, |mesh| pipe::build_each(mesh, count, &describe, site))
            })
        })
    }
}

/// The first half of a build, for an engine that answers rays later or on another thread. The second
/// is mk_pipe_build, with their answers as the site's `hits`. The site's ground is not used here.
///
/// `ray_count` is set even if `capacity` is too small. What `mesh` holds does not change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_get_rays(
    mesh: *mut mk_mesh,
    descs: *const mk_pipe_desc,
    count: size_t,
    site: *const mk_pipe_site,
    rays: *mut mk_ray,
    capacity: size_t,
    ray_count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers; no more than `capacity` rays are stored.
    unsafe {
        guard(error, || {
            let describe = describer(descs, count)?;
            let (_, site) = self::site(site)?;
            handle::change(mesh, |mesh| {
                let found = pipe::rays_each(mesh, count, &describe, site)?;
                let (rays, ray_count) = ((rays.cast(), "rays"), (ray_count, "ray_count"));
                arguments::room_for(found.len(), rays, capacity, ray_count)?.copy_from_slice(found);
                Ok(())
            })
        })
    }
}

/// The length of a pipe's centre line, in metres. `pipe` is its index in the build that `mesh` holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_get_length(
    mesh: *const mk_mesh,
    pipe: u32,
    length: *mut f32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let meters = handle::read(mesh, |mesh| pipe::length(mesh, pipe as usize))?;
            write_value(meters, length, "length")
        })
    }
}

/// For each distance in metres from a pipe's start, the place on its centre line, in the ports'
/// frame. Distances past an end stop there, or wrap on a loop. Many threads may ask at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_pipe_sample(
    mesh: *const mk_mesh,
    pipe: u32,
    distances: *const f32,
    stations: *mut mk_pipe_station,
    count: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (distances, stations) =
                arguments::batch((distances, "distances"), (stations.cast(), "stations"), count)?;
            handle::read(mesh, |mesh| pipe::sample(mesh, pipe as usize, distances, stations))
        })
    }
}

/// Reads an array of descriptions by index. Its stride is the caller's size of one.
///
/// # Safety
/// `descs` is null, or has `count` descriptions whose arrays are readable for `'a`.
unsafe fn describer<'a>(
    descs: *const mk_pipe_desc,
    count: size_t,
) -> Result<impl Fn(usize) -> Result<PipeDesc<'a>>> {
    // SAFETY: the caller's promise.
    let stride = if count == 0 { 0 } else { unsafe { arguments::description(descs) }?.size };
    if count.checked_mul(stride as usize).is_none_or(|bytes| bytes > isize::MAX as usize) {
        let count = count as isize;
        return Err(Error::invalid(format!("pipe: count is negative or too large ({count})")));
    }
    // SAFETY: the caller's promise. A description is read once its size is known to be the stride.
    Ok(move |index: usize| unsafe {
        let desc = descs.byte_add(index * stride as usize);
        let size = desc.cast::<u32>().read_unaligned();
        if size != stride {
            return Err(Error::invalid(format!(
                "pipe: the size of descs[{index}] is given as {size}, and that of descs[0] as \
                 {stride}. mk_pipe_desc_init sets it"
            )));
        }
        arguments::description(desc)?.convert()
    })
}

// SAFETY: it begins with its size, and holds numbers and nullable pointers with no gaps.
unsafe impl Description for mk_pipe_desc {
    const NAME: &str = "mk_pipe_desc";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, waypoints);

    fn defaults() -> Self {
        let desc = PipeDesc::default();
        Self {
            size: 0,
            style: MK_PIPE_HOSE,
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
            closed: desc.closed.into(),
            bend_radius: desc.bend_radius,
            tolerance: desc.tolerance,
            flanges: desc.flanges.into(),
            flange_spacing: desc.flange_spacing,
            support_spacing: desc.support_spacing,
            elevation: desc.elevation,
            ray_spacing: desc.ray_spacing,
            routed: desc.routed.into(),
            clearance: desc.clearance,
            tee_axis: glam::Vec3::Z.into(),
            tee_radius: 0.0,
            reserved: 0,
            waypoints: ptr::null(),
            waypoint_count: 0,
            radii: ptr::null(),
            radius_count: 0,
            profile: ptr::null(),
            profile_count: 0,
        }
    }
}

impl mk_pipe_desc {
    /// # Safety
    /// Each array is null, or is readable to its count for `'a`.
    unsafe fn convert<'a>(&self) -> Result<PipeDesc<'a>> {
        arguments::reserved(self.reserved, Self::NAME)?;
        // SAFETY: the caller's promise. Vectors are plain floats on both sides.
        let (waypoints, radii, profile) = unsafe {
            (
                arguments::array(self.waypoints.cast(), self.waypoint_count, "waypoints")?,
                arguments::array(self.radii, self.radius_count, "radii")?,
                arguments::array(self.profile.cast(), self.profile_count, "profile")?,
            )
        };
        let tee = Tee { axis: self.tee_axis.into(), radius: self.tee_radius };
        Ok(PipeDesc {
            style: arguments::choice(&STYLES, self.style, "pipe: style")?,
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
            closed: self.closed != 0,
            bend_radius: self.bend_radius,
            tolerance: self.tolerance,
            flanges: self.flanges != 0,
            flange_spacing: self.flange_spacing,
            support_spacing: self.support_spacing,
            elevation: self.elevation,
            ray_spacing: self.ray_spacing,
            routed: self.routed != 0,
            clearance: self.clearance,
            tee: (self.tee_radius != 0.0).then_some(tee),
            waypoints,
            radii,
            profile,
            ..Default::default()
        })
    }
}
