//! A scene's sources and its parts list.

use libc::{c_char, size_t};

use super::arguments::{item, write_struct};
use super::guard::guard;
use super::{handle, mk_error, mk_scene};
use crate::Scene;

/// An LDraw file, or a block of one, that nodes were made from.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_source {
    /// As the model names it: "3001.dat".
    pub name: *const c_char,
    /// As it describes itself. May be empty.
    pub title: *const c_char,
    /// Whom to credit. May be empty.
    pub author: *const c_char,
}

/// One line of a parts list: a part in one colour.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_part_line {
    pub color_name: *const c_char,
    /// LDraw's code for the colour.
    pub color_code: u32,
    /// The index of a source.
    pub source: u32,
    /// How many of them the model has.
    pub count: u32,
    /// 0.
    pub reserved: u32,
}

/// Describes one source. `size` is `sizeof *source`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_source(
    scene: *const mk_scene,
    index: u32,
    source: *mut mk_source,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        let source = item(scene.sources(), index, "source")?;
        Ok(mk_source {
            name: source.name.as_c_ptr(),
            title: source.title.as_c_ptr(),
            author: source.author.as_c_ptr(),
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(handle::read(scene, describe)?, source, size, "mk_source"))
    }
}

/// Gives one line of the parts list. `size` is `sizeof *line`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_get_part_line(
    scene: *const mk_scene,
    index: u32,
    line: *mut mk_part_line,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |scene: &Scene| {
        let line = item(scene.parts(), index, "part line")?;
        Ok(mk_part_line {
            color_name: line.color_name.as_c_ptr(),
            color_code: line.color_code,
            source: line.source,
            count: line.count,
            reserved: 0,
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(handle::read(scene, describe)?, line, size, "mk_part_line"))
    }
}
