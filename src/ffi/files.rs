//! Handing a file to the caller.

use libc::{c_void, size_t};

use super::arguments::{callback_status, null};
use crate::Result;

/// Takes a whole file, whose bytes last for the call. Returns 0, or anything else to report failure.
pub type mk_write_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, bytes: *const u8, length: size_t) -> i32>;

/// Gives `write` the file that `make` gives. A null callback is refused before any work.
///
/// # Safety
/// `write` keeps the header's rules for callbacks.
pub(super) unsafe fn deliver(
    write: mk_write_fn,
    user: *mut c_void,
    make: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<()> {
    let write = write.ok_or_else(|| null("write"))?;
    let bytes = make()?;
    // SAFETY: the caller's promise.
    callback_status(unsafe { write(user, bytes.as_ptr(), bytes.len()) }, "the write callback")
}
