//! The brick builder: the handle, its files, its items and what to draw of them.

use std::ptr;
use std::sync::RwLock;

use libc::{c_char, c_void, size_t};

use super::arguments::{self, hand_over_texts, room_for, write_struct, write_value};
use super::files::deliver;
use super::guard::guard;
use super::handle::{self, Handle};
use super::library::borrow;
use super::options::read_options;
use super::rays::placement;
use super::{
    mk_error, mk_ldraw_desc, mk_ldraw_library, mk_options, mk_scene, mk_transform, mk_write_fn,
};
use crate::Result;
use crate::ldraw::{Builder, FileFormat, Item, ItemId, Pose};

/// In place of an item, where there is none.
pub const MK_NO_ITEM: u32 = 0;

/// One file of the model and its submodels.
pub const MK_LDRAW_MPD: u32 = 0;
/// One list of parts: each placed submodel is replaced by what it holds.
pub const MK_LDRAW_LDR: u32 = 1;

/// An LDraw model that can be edited. An item is one placed part or submodel, and its number holds
/// through edits, undo and redo. Calls act on the submodel that is open, and poses are in its frame.
///
/// An edit that fails changes nothing. The texts that its calls give out last until it opens
/// another file or is destroyed.
pub struct mk_builder(RwLock<Builder>);

impl Handle for mk_builder {
    const NAME: &str = "builder";
    type Value = Builder;

    fn lock(&self) -> &RwLock<Builder> {
        &self.0
    }
}

/// The state of a builder.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_builder_info {
    /// Names the model as it stands. An edit gives a new one, and undoing it gives the old one back.
    pub revision: u64,
    /// Of the open submodel.
    pub item_count: u32,
    /// Of the open submodel. At least 1.
    pub step_count: u32,
    /// The items that mk_builder_take_changed has to give.
    pub changed_count: u32,
    /// Of the last file that was opened.
    pub warning_count: u32,
    /// 1 or 0.
    pub can_undo: u32,
    /// 1 or 0.
    pub can_redo: u32,
    /// 1 or 0: see mk_builder_set_strict.
    pub is_strict: u32,
    /// 0.
    pub reserved: u32,
}

/// A placed part or submodel.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_builder_item {
    /// What it places: "3001.dat".
    pub name: *const c_char,
    /// Its number, or MK_NO_ITEM.
    pub id: u32,
    /// LDraw's code for its colour.
    pub color: u32,
    /// The building step, from 0, in which it is added.
    pub step: u32,
    /// 1 if it places a submodel.
    pub is_submodel: u32,
    /// It may mirror, stretch or shear.
    pub pose: mk_transform,
}

/// Makes a builder with an empty model. It shares `library`, which may then be destroyed, though a
/// reader's callback must outlast both. A null library is the few built-in bricks. `desc` gives the
/// scale of all poses, and how scenes are loaded. `*builder` is set only on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_create(
    library: *const mk_ldraw_library,
    desc: *const mk_ldraw_desc,
    builder: *mut *mut mk_builder,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let made = Builder::new(&borrow(library)?, &arguments::description(desc)?.convert()?)?;
            handle::hand_out(mk_builder(RwLock::new(made)), builder)
        })
    }
}

/// Frees a builder. Null is allowed. Scenes loaded from it stay good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_destroy(builder: *mut mk_builder) {
    // SAFETY: the header's rules for pointers.
    unsafe { handle::destroy(builder) }
}

/// Changes a builder's options. A new space holds for what is already placed, too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_set_options(
    builder: *mut mk_builder,
    options: *const mk_options,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::change(builder, |builder| builder.set_options(read_options(options)?))
        })
    }
}

/// Replaces the model with an .ldr, .mpd or Studio .io file, and forgets the edits that could be
/// undone. Parts that run into each other stay where they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_open_file(
    builder: *mut mk_builder,
    path: *const c_char,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::change(builder, |builder| builder.open_file(arguments::path(path)?))
        })
    }
}

/// As mk_builder_open_file, from memory. `name` stands for the model in messages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_open_bytes(
    builder: *mut mk_builder,
    name: *const c_char,
    bytes: *const u8,
    length: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (name, bytes) =
                (arguments::text(name, "name")?, arguments::array(bytes, length, "bytes")?);
            handle::change(builder, |builder| builder.open_bytes(name, bytes))
        })
    }
}

/// Saves the model as .ldr or .mpd, by the ending of `path`. A failure leaves an earlier file whole.
/// The built-in bricks that it uses are appended as blocks, which mk_builder_save leaves out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_save_file(
    builder: *const mk_builder,
    path: *const c_char,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || handle::read(builder, |builder| builder.save_file(arguments::path(path)?)))
    }
}

/// Hands `write` the model as a file. `format` is MK_LDRAW_MPD or MK_LDRAW_LDR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_save(
    builder: *const mk_builder,
    format: u32,
    write: mk_write_fn,
    user: *mut c_void,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let format = arguments::choice(&[FileFormat::Mpd, FileFormat::Ldr], format, "format")?;
            deliver(write, user, || handle::read(builder, |builder| builder.to_bytes(format)))
        })
    }
}

/// Gives the state of a builder. `size` is `sizeof *info`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_get_info(
    builder: *const mk_builder,
    info: *mut mk_builder_info,
    size: size_t,
) -> i32 {
    let describe = |builder: &Builder| {
        Ok(mk_builder_info {
            revision: builder.revision(),
            item_count: builder.item_count() as u32,
            step_count: builder.step_count(),
            changed_count: builder.changed_count() as u32,
            warning_count: builder.warnings().len() as u32,
            can_undo: builder.can_undo().into(),
            can_redo: builder.can_redo().into(),
            is_strict: builder.is_strict().into(),
            reserved: 0,
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(ptr::null_mut(), || {
            write_struct(handle::read(builder, describe)?, info, size, "mk_builder_info")
        })
    }
}

/// Gives one warning of the last file that was opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_get_warning(
    builder: *const mk_builder,
    index: u32,
    text: *mut *const c_char,
    error: *mut mk_error,
) -> i32 {
    let find =
        |builder: &Builder| Ok(arguments::item(builder.warnings(), index, "warning")?.as_c_ptr());
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || write_value(handle::read(builder, find)?, text, "text")) }
}

/// Lists the names of the model and, after it, of its submodels. `count` is set even if `capacity`
/// is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_get_submodels(
    builder: *const mk_builder,
    names: *mut *const c_char,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::read(builder, |builder| {
                hand_over_texts(builder.submodels(), (names, "names"), capacity, count)
            })
        })
    }
}

/// Gives the name of the submodel that is open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_get_current(
    builder: *const mk_builder,
    name: *mut *const c_char,
    error: *mut mk_error,
) -> i32 {
    let find = |builder: &Builder| Ok(builder.current().as_c_ptr());
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || write_value(handle::read(builder, find)?, name, "name")) }
}

/// Lists the items in the file's order. `count` is set even if `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_get_items(
    builder: *const mk_builder,
    items: *mut u32,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::read(builder, |builder| {
                let out =
                    room_for(builder.item_count(), (items, "items"), capacity, (count, "count"))?;
                out.iter_mut().zip(builder.items()).for_each(|(out, item)| *out = item.id.0);
                Ok(())
            })
        })
    }
}

/// Describes an item. If the open submodel has no such item, `item->id` is MK_NO_ITEM and its name
/// is empty. `size` is `sizeof *item`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_get_item(
    builder: *const mk_builder,
    id: u32,
    item: *mut mk_builder_item,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |builder: &Builder| Ok(builder.item(ItemId(id)).into());
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            write_struct(handle::read(builder, describe)?, item, size, "mk_builder_item")
        })
    }
}

/// Lists, each once, the items that have been added, altered or removed since the last call.
/// Opening a file or entering a submodel changes them all. If `capacity` is too small, `count` is
/// set and they are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_take_changed(
    builder: *mut mk_builder,
    items: *mut u32,
    capacity: size_t,
    count: *mut size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::change(builder, |builder| {
                let out = room_for(
                    builder.changed_count(),
                    (items, "items"),
                    capacity,
                    (count, "count"),
                )?;
                out.iter_mut().zip(builder.changed()).for_each(|(out, id)| *out = id.0);
                builder.forget_changed();
                Ok(())
            })
        })
    }
}

/// Loads one part or submodel, at the origin and in `color`, into `scene`: what to draw at the pose
/// of an item. Give the scene the builder's space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_load_part(
    builder: *const mk_builder,
    name: *const c_char,
    color: u32,
    scene: *mut mk_scene,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let name = arguments::text(name, "name")?;
            handle::read(builder, |builder| {
                handle::change(scene, |scene| builder.load_part(name, color, scene))
            })
        })
    }
}

/// Loads the whole model into `scene`, as if it were saved and loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_builder_load_model(
    builder: *const mk_builder,
    scene: *mut mk_scene,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            handle::read(builder, |builder| {
                handle::change(scene, |scene| builder.load_model(scene))
            })
        })
    }
}

impl From<Option<Item>> for mk_builder_item {
    fn from(item: Option<Item>) -> Self {
        let Some(item) = item else {
            let (name, pose) = (c"".as_ptr(), Pose::IDENTITY.into());
            return Self { name, id: MK_NO_ITEM, color: 0, step: 0, is_submodel: 0, pose };
        };
        Self {
            // The copy shares its name with the builder's own.
            name: item.name.as_c_ptr(),
            id: item.id.0,
            color: item.color,
            step: item.step,
            is_submodel: item.is_submodel.into(),
            pose: item.pose.into(),
        }
    }
}

impl From<Pose> for mk_transform {
    fn from(Pose { position, axes }: Pose) -> Self {
        let [x_axis, y_axis, z_axis] = [axes.x_axis, axes.y_axis, axes.z_axis].map(Into::into);
        Self { x_axis, y_axis, z_axis, origin: position.into() }
    }
}

/// # Safety
/// `from` is null or readable.
pub(super) unsafe fn read_pose(from: *const mk_transform, name: &str) -> Result<Pose> {
    // SAFETY: the caller's promise.
    let placement = unsafe { placement(from) }.ok_or_else(|| arguments::null(name))?;
    Ok(Pose { position: placement.translation, axes: placement.matrix3 })
}
