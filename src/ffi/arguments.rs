//! Reading what C passes in and writing what it asks for, trusting as little as can be.

use std::ffi::CStr;
use std::path::Path;
use std::ptr;

use libc::{c_char, size_t};

use super::guard::guard;
use crate::{Error, ErrorKind, Result, Text, memory};

/// No struct will grow past this, so a larger size is one that was never set.
const MAX_STRUCT_SIZE: usize = 4096;

/// A `#[repr(C)]` struct that begins with its own size as a `u32`, and grows only at its end.
///
/// # Safety
/// It is laid out so, has no padding, and any bits are a valid value of it.
pub(super) unsafe trait Description: Copy {
    /// Its name in C.
    const NAME: &str;

    /// The offset of its first field of 64 bits or of a pointer's width, if it has one. A version
    /// that holds that field is padded to its alignment, so any other size would cut one in two.
    const FIRST_WIDE_FIELD: usize = usize::MAX;

    /// Where the fields end that make no sense without each other.
    const LEAST_SIZE: usize = 0;

    /// The defaults. The size in them does not matter.
    fn defaults() -> Self;
}

pub(super) fn null(name: &str) -> Error {
    Error::invalid(format!("{name} is null"))
}

/// Gives a description its defaults and its size: the body of every `_init` call.
///
/// # Safety
/// `out` is null or has `size` writable bytes.
pub(super) unsafe fn init<D: Description>(out: *mut D, size: size_t) -> i32 {
    // SAFETY: the caller's promise.
    unsafe { guard(ptr::null_mut(), || write_description(D::defaults(), out, size)) }
}

/// # Safety
/// `out` is null or has `size` writable bytes.
pub(super) unsafe fn write_description<D: Description>(
    value: D,
    out: *mut D,
    size: size_t,
) -> Result<()> {
    // SAFETY: the caller's promise; `write_struct` refuses a size with no room for the size.
    unsafe {
        write_struct(value, out, size, D::NAME)?;
        out.cast::<u32>().write_unaligned(size as u32);
    }
    Ok(())
}

/// Copies a description in. An older, shorter one gets defaults for the rest. A newer, longer one
/// is taken if it asks for nothing new.
///
/// # Safety
/// `from` is null, or has as many readable bytes as its first field says.
pub(super) unsafe fn description<D: Description>(from: *const D) -> Result<D> {
    let name = D::NAME;
    if from.is_null() {
        return Err(null(name));
    }
    // SAFETY: the caller's promise.
    let size = unsafe { from.cast::<u32>().read_unaligned() } as usize;
    check_size::<D>(size, name)?;
    let is_cut = size > D::FIRST_WIDE_FIELD && !size.is_multiple_of(align_of::<D>());
    if size < D::LEAST_SIZE || (is_cut && size < size_of::<D>()) {
        return Err(wrong_size(size, name));
    }
    // SAFETY: the caller's promise.
    let bytes = unsafe { std::slice::from_raw_parts(from.cast::<u8>(), size) };
    let (known, tail) = bytes.split_at(size.min(size_of::<D>()));
    if tail.iter().any(|&byte| byte != 0) {
        return Err(Error::invalid(format!(
            "{name} sets fields past its first {} bytes, which this library does not know. \
             Use a newer meshkiln",
            known.len()
        )));
    }
    let mut value = D::defaults();
    // SAFETY: `known` is no longer than a `D`, and any bits are a valid one.
    unsafe { ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut value).cast(), known.len()) };
    Ok(value)
}

/// Stores as much of `value` as the caller's version of the struct holds, and zeros after it.
///
/// # Safety
/// `out` is null or has `size` writable bytes.
pub(super) unsafe fn write_struct<T: Copy>(
    value: T,
    out: *mut T,
    size: size_t,
    name: &str,
) -> Result<()> {
    if out.is_null() {
        return Err(null(name));
    }
    check_size::<T>(size, name)?;
    let known = size.min(size_of::<T>());
    // SAFETY: the caller's promise.
    unsafe {
        ptr::copy_nonoverlapping((&raw const value).cast::<u8>(), out.cast(), known);
        out.cast::<u8>().add(known).write_bytes(0, size - known);
    }
    Ok(())
}

pub(super) fn check_size<T>(size: usize, name: &str) -> Result<()> {
    // No longer struct was ever as short as a pointer, whose size is a usual slip.
    let least = size_of::<T>().min(12);
    if (least..=MAX_STRUCT_SIZE).contains(&size) && size.is_multiple_of(4) {
        return Ok(());
    }
    Err(wrong_size(size, name))
}

fn wrong_size(size: usize, name: &str) -> Error {
    Error::invalid(format!(
        "the size of {name} is given as {size}; it must be sizeof({name}). An _init call sets it"
    ))
}

/// Copies in one value that never grows.
///
/// # Safety
/// `from` is null or readable.
pub(super) unsafe fn value<T: Copy>(from: *const T, name: &str) -> Result<T> {
    if from.is_null() {
        return Err(null(name));
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { from.read_unaligned() })
}

/// Stores one value that never grows.
///
/// # Safety
/// `out` is null or writable.
pub(super) unsafe fn write_value<T>(value: T, out: *mut T, name: &str) -> Result<()> {
    if out.is_null() {
        return Err(null(name));
    }
    // SAFETY: the caller's promise.
    unsafe { out.write_unaligned(value) };
    Ok(())
}

/// Borrows an array, which may be null if it is empty.
///
/// # Safety
/// `data` is null, or has `count` readable items for as long as the result is used.
pub(super) unsafe fn array<'a, T>(data: *const T, count: size_t, name: &str) -> Result<&'a [T]> {
    // SAFETY: the caller's promise, and the checks of `array_start`.
    Ok(unsafe { std::slice::from_raw_parts(array_start(data.cast_mut(), count, name)?, count) })
}

/// As [`array()`], for one to write to.
///
/// # Safety
/// `data` is null, or has `count` writable items that nothing else uses while the result is used.
pub(super) unsafe fn array_mut<'a, T>(
    data: *mut T,
    count: size_t,
    name: &str,
) -> Result<&'a mut [T]> {
    // SAFETY: the caller's promise, and the checks of `array_start`.
    Ok(unsafe { std::slice::from_raw_parts_mut(array_start(data, count, name)?, count) })
}

/// Borrows a batch's questions, and the room for their answers. Each pointer comes with its name.
///
/// # Safety
/// Each pointer is null or has `count` items for as long as the result is used.
pub(super) unsafe fn batch<'a, Q, A>(
    (questions, questions_name): (*const Q, &str),
    (answers, answers_name): (*mut A, &str),
    count: size_t,
) -> Result<(&'a [Q], &'a mut [A])> {
    let span = |start: usize, size: usize| start..start.saturating_add(size.saturating_mul(count));
    // SAFETY: the caller's promise.
    let items = unsafe { array(questions, count, questions_name) }?;
    let (read, written) =
        (span(questions.addr(), size_of::<Q>()), span(answers.addr(), size_of::<A>()));
    if !answers.is_null() && read.start < written.end && written.start < read.end {
        return Err(Error::invalid(format!("{answers_name} overlaps {questions_name}")));
    }
    // SAFETY: the caller's promise, and the two arrays lie apart.
    Ok((items, unsafe { array_mut(answers, count, answers_name) }?))
}

/// Tells how many `items` there are, and stores them if there is room.
///
/// # Safety
/// `count` is null or writable, and `out` is null or has `capacity` writable items.
pub(super) unsafe fn hand_over<T: Copy + Into<U>, U>(
    items: &[T],
    out: (*mut U, &str),
    capacity: size_t,
    count: (*mut size_t, &str),
) -> Result<()> {
    // SAFETY: the caller's promise.
    let out = unsafe { room_for(items.len(), out, capacity, count) }?;
    out.iter_mut().zip(items).for_each(|(out, &item)| *out = item.into());
    Ok(())
}

/// As [`hand_over`], for texts that outlast the call.
///
/// # Safety
/// As for [`hand_over`].
pub(super) unsafe fn hand_over_texts<'a>(
    texts: impl IntoIterator<Item = &'a Text>,
    out: (*mut *const c_char, &str),
    capacity: size_t,
    count: *mut size_t,
) -> Result<()> {
    let mut pointers = Vec::new();
    texts.into_iter().try_for_each(|text| memory::push(&mut pointers, text.as_c_ptr()))?;
    // SAFETY: the caller's promise.
    unsafe { hand_over(&pointers, out, capacity, (count, "count")) }
}

/// Tells that `needed` items are to come, and borrows the room for them.
///
/// # Safety
/// As for [`hand_over`], for as long as the result is used.
pub(super) unsafe fn room_for<'a, U>(
    needed: usize,
    (out, name): (*mut U, &str),
    capacity: size_t,
    (count, count_name): (*mut size_t, &str),
) -> Result<&'a mut [U]> {
    // A negative number that was cast is no room.
    let capacity = capacity as isize;
    let fits = needed as isize <= capacity;
    // SAFETY: the caller's promise.
    let room = fits.then(|| unsafe { array_mut(out, needed, name) }).transpose()?;
    // SAFETY: the caller's promise.
    unsafe { write_value(needed, count, count_name) }?;
    room.ok_or_else(|| {
        let message = format!("capacity is {capacity}; there are {needed} {name}");
        Error::new(ErrorKind::BufferTooSmall, message)
    })
}

/// A pointer that a slice of `count` items may start at.
fn array_start<T>(data: *mut T, count: size_t, name: &str) -> Result<*mut T> {
    if count == 0 {
        Ok(ptr::dangling_mut())
    } else if data.is_null() {
        Err(null(name))
    } else if !data.is_aligned() {
        Err(Error::invalid(format!("{name} is not aligned to {} bytes", align_of::<T>())))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Error::invalid(format!(
            "the length of {name} is negative or too large ({})",
            count as isize
        )))
    } else {
        Ok(data)
    }
}

/// Borrows a UTF-8 string.
///
/// # Safety
/// `text` is null, or ends in a zero and is readable for as long as the result is used.
pub(super) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|cause| Error::invalid(format!("{name} is not UTF-8: {cause}")))
}

/// The argument `path`. Emscripten's versions differ in the size of `struct stat`, so there a look
/// at a file could write past ours.
///
/// # Safety
/// As for [`text`].
pub(super) unsafe fn path<'a>(path: *const c_char) -> Result<&'a Path> {
    // SAFETY: the caller's promise.
    let path = unsafe { text(path, "path") }?;
    if path.is_empty() {
        return Err(Error::invalid("path is empty"));
    }
    if cfg!(target_os = "emscripten") {
        let message = "files cannot be opened on WebGL: use bytes in memory";
        return Err(Error::new(ErrorKind::Io, message).at(path, 0));
    }
    Ok(Path::new(path))
}

/// The item at `index` of a list that the caller counts through.
pub(super) fn item<'a, T>(list: &'a [T], index: u32, name: &str) -> Result<&'a T> {
    list.get(index as usize).ok_or_else(|| {
        Error::invalid(format!("there is no {name} {index}: the {name} count is {}", list.len()))
    })
}

/// What a constant stands for, where the constants count from 0 through `meanings`.
pub(super) fn choice<T: Copy>(meanings: &[T], value: u32, field: &str) -> Result<T> {
    meanings.get(value as usize).copied().ok_or_else(|| {
        Error::invalid(format!("{field} is {value}; it must be one of its MK_ constants"))
    })
}

/// Refuses a value in a field that only fills a gap, so that a later version can give it a meaning.
pub(super) fn reserved(value: u32, name: &str) -> Result<()> {
    match value {
        0 => Ok(()),
        _ => Err(Error::invalid(format!("{name}: reserved is {value}; it must be 0"))),
    }
}

/// What a callback's return value means. `callback` names it.
pub(super) fn callback_status(status: i32, callback: &str) -> Result<()> {
    match status {
        0 => Ok(()),
        _ => Err(Error::new(ErrorKind::Canceled, format!("{callback} returned {status}"))),
    }
}
