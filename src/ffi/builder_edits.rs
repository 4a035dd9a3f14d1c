//! The brick builder's edits, and their history.

use libc::{c_char, size_t};

use super::arguments::{self, text, write_value};
use super::builder::read_pose;
use super::guard::guard;
use super::{handle, mk_builder, mk_error, mk_transform};
use crate::ldraw::{Builder, ItemId};
use crate::{Result, memory};

/// In place of a step: the last that the open submodel has.
pub const MK_LAST_STEP: u32 = 0xFFFF_FFFF;

/// A strict builder, which each is at first, refuses to add a part that cannot be found, and gives
/// MK_ERROR_COLLISION for a pose that runs into another item. With 0, it reads no parts to edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_set_strict(
    builder: *mut mk_builder,
    is_strict: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            builder.set_strict(is_strict != 0);
            Ok(())
        })
    }
}

/// Places the part or submodel `name`, at the end of `step` or of MK_LAST_STEP. A step past the last
/// is made. `color` is LDraw's code. `item`, which may be null, gets the number of the new item.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_add(
    builder: *mut mk_builder,
    name: *const c_char,
    color: u32,
    pose: *const mk_transform,
    step: u32,
    item: *mut u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            let (name, pose) = (text(name, "name")?, read_pose(pose, "pose")?);
            tell(builder.add(name, color, pose, step_of(builder, step))?.0, item)
        })
    }
}

/// Moves and turns an item.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_set_pose(
    builder: *mut mk_builder,
    item: u32,
    pose: *const mk_transform,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| builder.set_pose(ItemId(item), read_pose(pose, "pose")?))
    }
}

/// Gives an item another colour, by LDraw's code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_set_color(
    builder: *mut mk_builder,
    item: u32,
    color: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { change(builder, error, |builder| builder.set_color(ItemId(item), color)) }
}

/// Moves an item to another building step, or to MK_LAST_STEP.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_set_step(
    builder: *mut mk_builder,
    item: u32,
    step: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| builder.set_step(ItemId(item), step_of(builder, step)))
    }
}

/// Takes an item out of the model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_remove(
    builder: *mut mk_builder,
    item: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { change(builder, error, |builder| builder.remove(ItemId(item))) }
}

/// Adds a comment at the end of `step` or of MK_LAST_STEP. Whatever it holds, it stays a comment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_add_comment(
    builder: *mut mk_builder,
    comment: *const c_char,
    step: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            builder.add_comment(text(comment, "comment")?, step_of(builder, step))
        })
    }
}

/// Inserts an empty building step, which gets the number `step`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_insert_step(
    builder: *mut mk_builder,
    step: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { change(builder, error, |builder| builder.insert_step(step)) }
}

/// Joins a building step to the one before, or the first to the second. No item is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_remove_step(
    builder: *mut mk_builder,
    step: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { change(builder, error, |builder| builder.remove_step(step_of(builder, step))) }
}

/// Adds an empty submodel, which can then be entered and placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_add_submodel(
    builder: *mut mk_builder,
    name: *const c_char,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { change(builder, error, |builder| builder.add_submodel(text(name, "name")?)) }
}

/// Moves `items` into the new submodel `name`, and places that so that they stay where they are.
/// `item`, which may be null, gets the number of that placement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_group(
    builder: *mut mk_builder,
    items: *const u32,
    count: size_t,
    name: *const c_char,
    item: *mut u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            let (items, mut ids) = (arguments::array(items, count, "items")?, Vec::new());
            memory::refill(&mut ids, items.iter().copied().map(ItemId))?;
            tell(builder.group(&ids, text(name, "name")?)?.0, item)
        })
    }
}

/// Opens a submodel for editing. An empty name opens the main model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_enter(
    builder: *mut mk_builder,
    name: *const c_char,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { change(builder, error, |builder| builder.enter(text(name, "name")?)) }
}

/// Makes the edits up to mk_builder_end_undo_group one for undo and redo. Such groups nest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_begin_undo_group(
    builder: *mut mk_builder,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            builder.begin_undo_group();
            Ok(())
        })
    }
}

/// Ends the group that was begun last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_end_undo_group(
    builder: *mut mk_builder,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            builder.end_undo_group();
            Ok(())
        })
    }
}

/// Takes back the last edit, and opens the submodel that it was made in. `done`, which may be null,
/// gets 1, or 0 if there was none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_undo(
    builder: *mut mk_builder,
    done: *mut u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { change(builder, error, |builder| tell(builder.undo().into(), done)) }
}

/// Makes the last edit that was undone again. Otherwise as mk_builder_undo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_redo(
    builder: *mut mk_builder,
    done: *mut u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { change(builder, error, |builder| tell(builder.redo().into(), done)) }
}

/// Forgets the edits that could be undone or redone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_clear_history(
    builder: *mut mk_builder,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        change(builder, error, |builder| {
            builder.clear_history();
            Ok(())
        })
    }
}

/// The body of each call that may change a builder.
///
/// # Safety
/// The header's rules for pointers.
pub(super) unsafe fn change(
    builder: *mut mk_builder,
    error: *mut mk_error,
    body: impl FnOnce(&mut Builder) -> Result<()>,
) -> i32 {
    // SAFETY: the caller's promise.
    unsafe { guard(error, || handle::change(builder, body)) }
}

fn step_of(builder: &Builder, step: u32) -> u32 {
    if step == MK_LAST_STEP { builder.step_count() - 1 } else { step }
}

/// Stores what an edit gave, if it is asked for. It cannot fail, as the edit has been made.
///
/// # Safety
/// `out` is null or writable.
unsafe fn tell(value: u32, out: *mut u32) -> Result<()> {
    // SAFETY: the caller's promise.
    if out.is_null() { Ok(()) } else { unsafe { write_value(value, out, "") } }
}
