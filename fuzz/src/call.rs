//! Calls to the library, and what must hold of each.

use std::ffi::{CStr, c_char};
use std::sync::LazyLock;

use meshkiln::ffi::*;

pub static IS_TRACING: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("MESHKILN_FUZZ_TRACE").is_some());

macro_rules! trace {
    ($($words:tt)*) => {
        if *$crate::call::IS_TRACING {
            eprintln!($($words)*);
        }
    };
}

/// Calls a function that has no `error`.
macro_rules! raw {
    ($call:expr) => {
        // SAFETY: the targets keep the header's rules. Values may be wild, but a pointer is null or
        // leads to as much as its count says.
        unsafe { $call }
    };
}

/// Calls a function with an `error` as its last argument, and gives its status.
macro_rules! status {
    ($function:ident($($argument:expr),*)) => {{
        let mut error = $crate::call::zeroed();
        let status = raw!($function($($argument,)* &raw mut error));
        $crate::call::judge(stringify!($function), status, &error)
    }};
}

/// As `status!`, and tells whether it succeeded.
macro_rules! call {
    ($($call:tt)*) => { status!($($call)*) == MK_OK };
}

/// As `status!`, for a call that has no reason to fail.
macro_rules! must {
    ($($call:tt)*) => { assert_eq!(status!($($call)*), MK_OK, "{}", stringify!($($call)*)) };
}

/// Gives the struct that a call fills, whose last arguments are that and its size.
macro_rules! get {
    ($function:ident($($argument:expr),*)) => {{
        let mut value = $crate::call::zeroed();
        let size = size_of_val(&value);
        must!($function($($argument,)* &raw mut value, size));
        value
    }};
}

/// As `get!`, for a call that has no `error`.
macro_rules! info {
    ($function:ident($handle:expr)) => {{
        let mut value = $crate::call::zeroed();
        let size = size_of_val(&value);
        assert_eq!(raw!($function($handle, &raw mut value, size)), MK_OK);
        value
    }};
}

/// Gives the list that a call fills, whose last arguments are that, its capacity and its count.
macro_rules! list {
    ($function:ident($($argument:expr),*)) => {{
        let (mut items, mut count) = (Vec::new(), 0);
        let mut status = status!($function($($argument,)* items.as_mut_ptr(), 0, &mut count));
        if status == MK_ERROR_BUFFER_TOO_SMALL {
            items.resize_with(count, $crate::call::zeroed);
            status = status!($function($($argument,)* items.as_mut_ptr(), items.len(), &mut count));
            assert!(status != MK_OK || count == items.len(), "the count changed");
        }
        (status == MK_OK).then_some(items)
    }};
}

/// Gives a description with its defaults, and now and then another value for each named field.
macro_rules! desc {
    ($init:ident) => {{
        let mut desc = $crate::call::zeroed();
        let size = size_of_val(&desc);
        assert_eq!(raw!($init(&raw mut desc, size)), MK_OK);
        desc
    }};
    ($init:ident, $dice:ident: $($field:ident = $value:expr),* $(,)?) => {{
        let mut desc = desc!($init);
        $(if $dice.chance(3) {
            desc.$field = $value;
            trace!("  {} = {:?}", stringify!($field), desc.$field);
        })*
        desc
    }};
}

/// One of the header's structs, all of which may be zeros.
pub fn zeroed<T>() -> T {
    raw!(std::mem::zeroed())
}

pub fn judge(function: &str, status: i32, error: &mk_error) -> i32 {
    let message = text(error.message.as_ptr());
    if status != MK_OK || !(function.contains("_get_") || function == "mk_mesh_write") {
        trace!("{function}: {status} {message}");
    }
    let is_fault = [MK_ERROR_INTERNAL, MK_ERROR_OUT_OF_MEMORY, MK_ERROR_BUSY].contains(&status);
    assert!(!is_fault, "{function}: {message}");
    assert_eq!((error.code, message.is_empty()), (status, status == MK_OK), "{function}");
    text(error.file.as_ptr());
    status
}

/// A copy of a text that the library gave.
pub fn text(text: *const c_char) -> String {
    assert!(!text.is_null(), "a text is null");
    raw!(CStr::from_ptr(text)).to_str().expect("a text is not UTF-8").into()
}

/// An `mk_write_fn` whose `user` is a `Vec<u8>`, or null for one that fails.
pub unsafe extern "C" fn keep(user: *mut std::ffi::c_void, bytes: *const u8, length: usize) -> i32 {
    let Some(file) = raw!(user.cast::<Vec<u8>>().as_mut()) else { return 1 };
    file.extend(raw!(std::slice::from_raw_parts(bytes, length)));
    0
}
