//! Formula surfaces.

use std::ptr;

use libc::{c_char, c_void, size_t};

use super::arguments::{self, Description};
use super::guard::guard;
use super::{handle, mk_error, mk_mesh};
use crate::check::Check;
use crate::formula::MAX_PARAMETERS;
use crate::surface::{self, Function, Kind, SurfaceDesc};
use crate::{Error, ErrorKind, Result};

/// y in terms of x and z, over a grid that is centred on the origin.
pub const MK_SURFACE_HEIGHT: u32 = 0;
/// x, y and z in terms of u and v.
pub const MK_SURFACE_PARAMETRIC: u32 = 1;
/// A value in terms of x, y and z, in a box that is centred on the origin. The surface is where it
/// is 0, and the inside where it is less.
pub const MK_SURFACE_IMPLICIT: u32 = 2;
/// How far to move each vertex of `source` outwards, in terms of its x, y and z.
pub const MK_SURFACE_DISPLACEMENT: u32 = 3;
const KINDS: [Kind; 4] = [Kind::Height, Kind::Parametric, Kind::Implicit, Kind::Displacement];

/// Stands in for a formula. `points` holds `count` points, each as the two or three coordinates that
/// the kind names. It stores each one's result, or three for a parametric surface. They come as NaN,
/// which is "undefined". Returns 0, or anything else to cancel.
pub type mk_surface_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        points: *const f32,
        results: *mut f32,
        count: size_t,
    ) -> i32,
>;

/// A surface from a formula. Formulas are in Unity's axes, in metres, whatever the mesh's space.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_surface_desc {
    pub size: u32,
    /// An MK_SURFACE_ constant. Default MK_SURFACE_HEIGHT.
    pub kind: u32,
    /// Cells along X, or along u. At least 1. Default 128.
    pub cells_x: i32,
    /// Cells along Y, for an implicit surface. At least 1. Default 128.
    pub cells_y: i32,
    /// Cells along Z, or along v. At least 1. Default 128.
    pub cells_z: i32,
    /// The extent along X, in metres. Above 0. Default 1.
    pub size_x: f32,
    /// The extent along Y, for an implicit surface. Above 0. Default 1.
    pub size_y: f32,
    /// The extent along Z. Above 0. Default 1.
    pub size_z: f32,
    /// Where u starts and ends. Default 0 and 2 pi.
    pub u_range: [f32; 2],
    /// Where v starts and ends. Default 0 and 2 pi.
    pub v_range: [f32; 2],
    /// The formula's t, in seconds. Default 0.
    pub time: f32,
    /// If not 0, a height field writes (x, z, y): a sheet that stands, and faces -Z. Default 0.
    pub upright: u32,
    /// In terms of the kind's coordinates, t and the parameters. Default "a*x^2 + b*z^2".
    pub formula: *const c_char,
    /// Unless they are named here, a is 0.8, b is 0.1 and t is `time`. Default null.
    pub parameter_names: *const *const c_char,
    /// One for each name. Default null.
    pub parameter_values: *const f32,
    /// At most 256.
    pub parameter_count: size_t,
    /// Used in place of `formula`. Normals then come from the neighbours. Default null.
    pub function: mk_surface_fn,
    /// Handed to `function`.
    pub function_user: *mut c_void,
    /// The mesh that a displacement moves: another than the one being built. Default null.
    pub source: *const mk_mesh,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_surface_desc_init(desc: *mut mk_surface_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Builds a surface into `mesh`: position, normal, tangent and UV0. Where the formula is undefined
/// or infinite, the triangles are left out, with a warning. The mesh keeps the compiled formula.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_surface_build(
    mesh: *mut mk_mesh,
    desc: *const mk_surface_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let mut parameters = [("", 0.0); MAX_PARAMETERS];
            let given = arguments::description(desc)?;
            let desc = given.convert(&mut parameters)?;
            let call = |points: &[f32], results: &mut [f32]| given.call(desc.kind, points, results);
            let function = given.function.map(|_| Function(&call));
            let build = |source: Option<&crate::Mesh>| {
                let desc = SurfaceDesc { function, source, ..desc };
                handle::change(mesh, |mesh| surface::build(mesh, &desc))
            };
            match given.source {
                source if source.is_null() || desc.kind != Kind::Displacement => build(None),
                source if ptr::eq(source, mesh) => {
                    Err(Error::invalid("surface: source must not be the mesh being built"))
                }
                source => handle::read(source, |source| build(Some(source))),
            }
        })
    }
}

/// Gives the names that a `formula` of this `kind` leaves open, as one string with a space between
/// two: in lower case, in the order of their first use, with t among them if the formula moves. A
/// `capacity` of `2 * strlen(formula) + 1` bytes is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_surface_get_parameters(
    kind: u32,
    formula: *const c_char,
    names: *mut c_char,
    capacity: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let kind = arguments::choice(&KINDS, kind, "surface: kind")?;
            let found = surface::parameters(kind, arguments::text(formula, "formula")?)?;
            let text = found.join(" ") + "\0";
            let room = arguments::array_mut(names.cast::<u8>(), capacity, "names")?;
            let too_small = || {
                let message = format!("surface: capacity is {capacity}; {} is needed", text.len());
                Error::new(ErrorKind::BufferTooSmall, message)
            };
            room.get_mut(..text.len()).ok_or_else(too_small)?.copy_from_slice(text.as_bytes());
            Ok(())
        })
    }
}

// SAFETY: it begins with its size, and holds numbers and nullable pointers, with no gaps.
unsafe impl Description for mk_surface_desc {
    const NAME: &str = "mk_surface_desc";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, formula);

    fn defaults() -> Self {
        let desc = SurfaceDesc::default();
        Self {
            size: 0,
            kind: MK_SURFACE_HEIGHT,
            cells_y: desc.cells_y,
            size_y: desc.size_y,
            u_range: desc.u_range,
            v_range: desc.v_range,
            function: None,
            function_user: ptr::null_mut(),
            source: ptr::null(),
            cells_x: desc.cells_x,
            cells_z: desc.cells_z,
            size_x: desc.size_x,
            size_z: desc.size_z,
            time: desc.time,
            upright: desc.upright.into(),
            parameter_count: 0,
            formula: surface::BOWL.as_ptr(),
            parameter_names: ptr::null(),
            parameter_values: ptr::null(),
        }
    }
}

impl mk_surface_desc {
    /// # Safety
    /// `function` keeps the header's rules.
    unsafe fn call(&self, kind: Kind, points: &[f32], results: &mut [f32]) -> Result<()> {
        let count = points.len() / kind.signature().axes.len();
        let status = self.function.map_or(0, |function| {
            // SAFETY: the caller's callback, given arrays of `count` points and results.
            unsafe { function(self.function_user, points.as_ptr(), results.as_mut_ptr(), count) }
        });
        arguments::callback_status(status, "surface: the function")
    }

    /// Pairs up the parameters in `room`. It leaves out the function and the source.
    ///
    /// # Safety
    /// The pointers keep the header's rules for as long as the result is used.
    unsafe fn convert<'a>(self, room: &'a mut [(&'a str, f32)]) -> Result<SurfaceDesc<'a>> {
        let count = self.parameter_count;
        if count > room.len() {
            let rule = format!("from 0 to {}", room.len());
            return Err(Check("surface").fail("parameter_count", count as isize, rule));
        }
        // SAFETY: the caller's promise.
        let formula = unsafe {
            let names = arguments::array(self.parameter_names, count, "parameter_names")?;
            let values = arguments::array(self.parameter_values, count, "parameter_values")?;
            for (pair, (&name, &value)) in room.iter_mut().zip(names.iter().zip(values)) {
                *pair = (arguments::text(name, "a name in parameter_names")?, value);
            }
            if self.function.is_some() { "" } else { arguments::text(self.formula, "formula")? }
        };
        Ok(SurfaceDesc {
            kind: arguments::choice(&KINDS, self.kind, "surface: kind")?,
            function: None,
            source: None,
            cells_y: self.cells_y,
            size_y: self.size_y,
            u_range: self.u_range,
            v_range: self.v_range,
            formula,
            parameters: &room[..count],
            time: self.time,
            cells_x: self.cells_x,
            cells_z: self.cells_z,
            size_x: self.size_x,
            size_z: self.size_z,
            upright: self.upright != 0,
            ..Default::default()
        })
    }
}
