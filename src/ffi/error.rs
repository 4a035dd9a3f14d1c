//! Status codes and the caller's error struct.

use std::fmt::{self, Display};

use libc::c_char;

use crate::{Error, ErrorKind};

/// The call succeeded.
pub const MK_OK: i32 = 0;
/// A field or an argument is null or out of its range.
pub const MK_ERROR_INVALID_ARGUMENT: i32 = 1;
/// A buffer is too short.
pub const MK_ERROR_BUFFER_TOO_SMALL: i32 = 2;
/// The job is past the vertex budget, or past a stated limit.
pub const MK_ERROR_TOO_LARGE: i32 = 3;
/// The system refused an allocation.
pub const MK_ERROR_OUT_OF_MEMORY: i32 = 4;
/// A formula or a file's content is broken.
pub const MK_ERROR_PARSE: i32 = 5;
/// A file could not be found, read or written.
pub const MK_ERROR_IO: i32 = 6;
/// A callback returned something other than 0.
pub const MK_ERROR_CANCELED: i32 = 7;
/// The handle is in use by another call.
pub const MK_ERROR_BUSY: i32 = 8;
/// A fault in meshkiln itself.
pub const MK_ERROR_INTERNAL: i32 = 9;
/// A routed pipe has no way around its obstacles.
pub const MK_ERROR_NO_ROUTE: i32 = 10;
/// A part would run into another.
pub const MK_ERROR_COLLISION: i32 = 11;

/// Why a call failed. After a call that did not, it holds MK_OK and empty strings.
/// It never grows.
#[repr(C)]
pub struct mk_error {
    /// What the call returned.
    pub code: i32,
    /// The line at fault, from 1; 0 if there is none.
    pub line: u32,
    /// The file at fault, or an empty string.
    pub file: [c_char; 512],
    /// The whole message, file and line included.
    pub message: [c_char; 1024],
}

/// Tells the caller how a call went, and gives the status to return.
///
/// # Safety
/// `out` is null or writable.
pub(super) unsafe fn report(outcome: Option<Error>, out: *mut mk_error) -> i32 {
    let code = outcome.as_ref().map_or(MK_OK, |error| code(error.kind()));
    if !out.is_null() {
        let error = outcome.as_ref();
        // SAFETY: the caller's promise. The struct may be uninitialised, so nothing reads it.
        unsafe {
            (&raw mut (*out).code).write_unaligned(code);
            (&raw mut (*out).line).write_unaligned(error.map_or(0, Error::line));
            (&raw mut (*out).file).cast::<u8>().write(0);
            (&raw mut (*out).message).cast::<u8>().write(0);
            if let Some(error) = error {
                write_text(&error.file().unwrap_or(""), &raw mut (*out).file);
                write_text(error, &raw mut (*out).message);
            }
        }
    }
    code
}

fn code(kind: ErrorKind) -> i32 {
    match kind {
        ErrorKind::InvalidArgument => MK_ERROR_INVALID_ARGUMENT,
        ErrorKind::BufferTooSmall => MK_ERROR_BUFFER_TOO_SMALL,
        ErrorKind::TooLarge => MK_ERROR_TOO_LARGE,
        ErrorKind::OutOfMemory => MK_ERROR_OUT_OF_MEMORY,
        ErrorKind::Parse => MK_ERROR_PARSE,
        ErrorKind::Io => MK_ERROR_IO,
        ErrorKind::Canceled => MK_ERROR_CANCELED,
        ErrorKind::Busy => MK_ERROR_BUSY,
        ErrorKind::NoRoute => MK_ERROR_NO_ROUTE,
        ErrorKind::Collision => MK_ERROR_COLLISION,
        ErrorKind::Internal => MK_ERROR_INTERNAL,
    }
}

/// Stores as many whole characters as fit before a closing zero. It allocates nothing.
///
/// # Safety
/// `out` is writable.
unsafe fn write_text<const N: usize>(text: &dyn Display, out: *mut [c_char; N]) {
    let mut length = 0;
    let mut keep = |piece: &str| {
        let kept = &piece.as_bytes()[..piece.floor_char_boundary(N - 1 - length)];
        for &byte in kept {
            // SAFETY: the caller's promise; the length stays below N.
            unsafe { out.cast::<u8>().add(length).write(if byte == 0 { b'?' } else { byte }) };
            length += 1;
        }
        if kept.len() == piece.len() { Ok(()) } else { Err(fmt::Error) }
    };
    // A failure only says that the text was cut.
    let _ = fmt::write(&mut Pieces(&mut keep), format_args!("{text}"));
    // SAFETY: as above.
    unsafe { out.cast::<u8>().add(length).write(0) };
}

/// Hands on the pieces of a text as it is formatted.
struct Pieces<'a>(&'a mut dyn FnMut(&str) -> fmt::Result);

impl fmt::Write for Pieces<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0(piece)
    }
}
