//! Spaces, and the options of a handle.

use std::ops::ControlFlow;
use std::ptr;
use std::sync::Arc;

use libc::{c_void, size_t};

use super::arguments::{self, Description, choice};
use super::guard::guard;
use crate::{Axis, Options, Progress, Result, Space, UvOrigin, Winding};

/// Left-handed, Y up, clockwise fronts, metres, V up.
pub const MK_SPACE_UNITY: u32 = 0;
/// Right-handed (Unity's X negated), Y up, counter-clockwise fronts, metres, V down.
pub const MK_SPACE_GLTF: u32 = 1;
/// As glTF, with clockwise fronts.
pub const MK_SPACE_GODOT: u32 = 2;
/// Left-handed, X forward, Z up, counter-clockwise fronts, centimetres, V down.
pub const MK_SPACE_UNREAL: u32 = 3;

/// The axes of a space, for its `right`, `up` and `forward`.
pub const MK_AXIS_POSITIVE_X: u32 = 0;
pub const MK_AXIS_NEGATIVE_X: u32 = 1;
pub const MK_AXIS_POSITIVE_Y: u32 = 2;
pub const MK_AXIS_NEGATIVE_Y: u32 = 3;
pub const MK_AXIS_POSITIVE_Z: u32 = 4;
pub const MK_AXIS_NEGATIVE_Z: u32 = 5;

/// The way in which a front face's corners turn on screen.
pub const MK_WINDING_CLOCKWISE: u32 = 0;
pub const MK_WINDING_COUNTER_CLOCKWISE: u32 = 1;

/// The corner of an image at which U and V are 0.
pub const MK_UV_ORIGIN_BOTTOM_LEFT: u32 = 0;
pub const MK_UV_ORIGIN_TOP_LEFT: u32 = 1;

/// An engine's conventions.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_space {
    pub size: u32,
    /// Where Unity's +X points: an MK_AXIS_ constant.
    pub right: u32,
    /// Where Unity's +Y points.
    pub up: u32,
    /// Where Unity's +Z points.
    pub forward: u32,
    /// How a front face looks on screen: an MK_WINDING_ constant.
    pub winding: u32,
    /// 1 for metres, 100 for centimetres. From 1e-6 to 1e6.
    pub units_per_meter: f32,
    /// The corner of an image at which UV0 and UV1 are (0, 0): an MK_UV_ORIGIN_ constant.
    pub uv_origin: u32,
    /// Not 0 to give a tangent's fourth component the opposite sign to Unity's.
    pub flip_tangent_sign: u32,
}

/// Hears how far a build has come, from 0 to 1. Returns 0 to go on, anything else to cancel.
pub type mk_progress_fn = Option<unsafe extern "C" fn(user: *mut c_void, share: f32) -> i32>;

/// How a mesh or a scene builds and reports.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_options {
    pub size: u32,
    /// The most threads that a build may use, the caller's included. From 1 to 256. Default 1.
    pub threads: i32,
    /// A build that needs more vertices is refused before it allocates. Default 2^28.
    pub max_vertices: size_t,
    /// The space of every point and direction, in and out. Default null: Unity's.
    pub space: *const mk_space,
    /// Called as each build starts, and now and then during a long one. Default null.
    /// The handle keeps it, and `progress_user`, until its options are set again.
    pub progress: mk_progress_fn,
    /// Handed to `progress`.
    pub progress_user: *mut c_void,
}

/// Sets `space` to an MK_SPACE_ preset. `size` is `sizeof *space`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_space_init(space: *mut mk_space, size: size_t, preset: u32) -> i32 {
    let presets = [Space::UNITY, Space::GLTF, Space::GODOT, Space::UNREAL];
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(ptr::null_mut(), || {
            arguments::write_description(choice(&presets, preset, "preset")?.into(), space, size)
        })
    }
}

/// Sets `options` to the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_options_init(options: *mut mk_options, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(options, size) }
}

// SAFETY: it begins with its size, and holds 32-bit numbers alone.
unsafe impl Description for mk_space {
    const NAME: &str = "mk_space";

    fn defaults() -> Self {
        Space::UNITY.into()
    }
}

// SAFETY: it begins with its size, and holds numbers and nullable pointers with no gaps.
unsafe impl Description for mk_options {
    const NAME: &str = "mk_options";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, max_vertices);

    fn defaults() -> Self {
        let options = Options::default();
        Self {
            size: 0,
            threads: options.threads,
            max_vertices: options.max_vertices as size_t,
            space: ptr::null(),
            progress: None,
            progress_user: ptr::null_mut(),
        }
    }
}

impl From<Space> for mk_space {
    fn from(space: Space) -> Self {
        Self {
            size: 0,
            right: space.right as u32,
            up: space.up as u32,
            forward: space.forward as u32,
            winding: space.winding as u32,
            units_per_meter: space.units_per_meter,
            uv_origin: space.uv_origin as u32,
            flip_tangent_sign: space.flip_tangent_sign.into(),
        }
    }
}

impl mk_space {
    fn convert(self) -> Result<Space> {
        let windings = [Winding::Clockwise, Winding::CounterClockwise];
        let origins = [UvOrigin::BottomLeft, UvOrigin::TopLeft];
        Ok(Space {
            right: choice(&Axis::ALL, self.right, "space: right")?,
            up: choice(&Axis::ALL, self.up, "space: up")?,
            forward: choice(&Axis::ALL, self.forward, "space: forward")?,
            winding: choice(&windings, self.winding, "space: winding")?,
            units_per_meter: self.units_per_meter,
            uv_origin: choice(&origins, self.uv_origin, "space: uv_origin")?,
            flip_tangent_sign: self.flip_tangent_sign != 0,
        })
    }
}

/// # Safety
/// The header's rules for pointers.
pub(super) unsafe fn read_options(options: *const mk_options) -> Result<Options> {
    // SAFETY: the caller's promise.
    let options = unsafe { arguments::description(options) }?;
    let space = if options.space.is_null() {
        Space::UNITY
    } else {
        // SAFETY: the caller's promise.
        unsafe { arguments::description(options.space) }?.convert()?
    };
    let user = options.progress_user.expose_provenance();
    let progress = options.progress.map(|report| -> Progress {
        Arc::new(move |share| {
            // SAFETY: the caller keeps the callback and its pointer good while the options are set.
            match unsafe { report(ptr::with_exposed_provenance_mut(user), share) } {
                0 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        })
    });
    let max_vertices = options.max_vertices.try_into().unwrap_or(u32::MAX);
    Ok(Options { space, max_vertices, threads: options.threads, progress, ..Options::default() })
}
