//! LDraw parts libraries.

use std::ffi::CString;
use std::ptr;
use std::sync::RwLock;

use libc::{c_char, c_void, size_t};

use super::arguments;
use super::guard::guard;
use super::handle::{self, Handle};
use super::mk_error;
use crate::ldraw::Library;
use crate::{Error, ErrorKind, Result, memory};

/// Finds the file at `path`, which is in lower case: "parts/3001.dat". If it is there, it sets
/// `*bytes` and `*length`; they are copied before anything else happens on this thread. Returns 0
/// whether it is there or not, or anything else to cancel.
pub type mk_read_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        path: *const c_char,
        bytes: *mut *const u8,
        length: *mut size_t,
    ) -> i32,
>;

/// A library of LDraw parts and colours. Any number of threads may load from it at once.
/// It keeps the files that it has parsed, so open it again to see changes to them.
pub struct mk_ldraw_library(RwLock<Library>);

impl Handle for mk_ldraw_library {
    const NAME: &str = "library";
    type Value = Library;

    fn lock(&self) -> &RwLock<Library> {
        &self.0
    }
}

/// Opens a zip such as ldraw.org's complete.zip, an ldraw folder, or the folder above one.
/// `*library` is set only on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_open(
    path: *const c_char,
    library: *mut *mut mk_ldraw_library,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || hand_out(Library::open(arguments::path(path)?)?, library)) }
}

/// Opens a zip that is in memory, and keeps a copy of it. `*library` is set only on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_open_bytes(
    bytes: *const u8,
    length: size_t,
    library: *mut *mut mk_ldraw_library,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let copy = memory::copied(arguments::array(bytes, length, "bytes")?)?;
            hand_out(Library::from_zip_bytes(copy)?, library)
        })
    }
}

/// Opens the few built-in bricks, for the calls that take no null library. `*library` is set only
/// on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_open_builtin(
    library: *mut *mut mk_ldraw_library,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || hand_out(Library::builtin(), library)) }
}

/// Frees a library. Null is allowed. Scenes loaded from it stay good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_destroy(library: *mut mk_ldraw_library) {
    // SAFETY: the header's rules for pointers.
    unsafe { handle::destroy(library) }
}

/// Opens the library that the environment variable LDRAWDIR names, or else the first in the usual
/// folders of LDraw and Studio. If there is none, `*library` is set to null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_open_installed(
    library: *mut *mut mk_ldraw_library,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || match Library::installed()? {
            Some(found) => hand_out(found, library),
            None => arguments::write_value(ptr::null_mut(), library, "library"),
        })
    }
}

/// Opens a library in a file system of your own, which messages call `name`. It keeps `read` and
/// `user` until it is destroyed, and calls on whichever threads load from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_open_reader(
    name: *const c_char,
    read: mk_read_fn,
    user: *mut c_void,
    library: *mut *mut mk_ldraw_library,
    error: *mut mk_error,
) -> i32 {
    let user = user.expose_provenance();
    // SAFETY: the header's rules for pointers; the caller keeps the callback good.
    unsafe {
        guard(error, || {
            let read = read.ok_or_else(|| arguments::null("read"))?;
            let reader = move |path: &str| {
                let Ok(c_path) = CString::new(path) else { return Ok(None) };
                let (mut bytes, mut length) = (ptr::null(), 0);
                match read(
                    ptr::with_exposed_provenance_mut(user),
                    c_path.as_ptr(),
                    &mut bytes,
                    &mut length,
                ) {
                    0 if bytes.is_null() => Ok(None),
                    0 => memory::copied(arguments::array(bytes, length, "bytes")?).map(Some),
                    status => Err(Error::new(
                        ErrorKind::Canceled,
                        format!("the read callback returned {status}"),
                    )
                    .at(path, 0)),
                }
            };
            hand_out(Library::from_reader(arguments::text(name, "name")?, reader)?, library)
        })
    }
}

/// Gives what messages call a library: its path, if it has one. The text lasts as long as it does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_library_get_name(
    library: *const mk_ldraw_library,
    name: *mut *const c_char,
    error: *mut mk_error,
) -> i32 {
    let find = |library: &Library| Ok(library.name().as_c_ptr());
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || arguments::write_value(handle::read(library, find)?, name, "name")) }
}

/// # Safety
/// `out` is null or writable.
unsafe fn hand_out(library: Library, out: *mut *mut mk_ldraw_library) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe { handle::hand_out(mk_ldraw_library(RwLock::new(library)), out) }
}

/// # Safety
/// The header's rules for pointers.
pub(super) unsafe fn borrow(library: *const mk_ldraw_library) -> Result<Library> {
    if library.is_null() {
        return Ok(Library::builtin());
    }
    // SAFETY: the caller's promise.
    unsafe { handle::read(library, |library| Ok(library.clone())) }
}
