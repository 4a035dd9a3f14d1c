//! Opaque handles that survive misuse from callbacks and other threads.
//!
//! A call holds a count on its handle, so destroying that from a callback only takes effect once
//! the call returns. It holds a lock too, and a call that cannot have the lock is refused.

use std::sync::{Arc, RwLock, TryLockError, TryLockResult};

use super::arguments::{null, write_value};
use crate::{Error, ErrorKind, Result};

/// An opaque C type around a Rust value.
pub(super) trait Handle: Sized {
    /// What the header calls an argument of this type.
    const NAME: &str;
    type Value;

    fn lock(&self) -> &RwLock<Self::Value>;

    fn into_raw(self) -> *mut Self {
        Arc::into_raw(Arc::new(self)).cast_mut()
    }
}

/// # Safety
/// `handle` is null, or came from [`Handle::into_raw`] and has not been destroyed.
pub(super) unsafe fn destroy<H: Handle>(handle: *mut H) {
    if !handle.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { Arc::from_raw(handle) });
    }
}

/// Stores a new handle in `out`.
///
/// # Safety
/// `out` is null or writable.
pub(super) unsafe fn hand_out<H: Handle>(handle: H, out: *mut *mut H) -> Result<()> {
    let made = handle.into_raw();
    // SAFETY: the caller's promise. If it cannot be handed out, nobody else has `made`.
    unsafe { write_value(made, out, H::NAME).inspect_err(|_| destroy(made)) }
}

/// Lends the handle's value for reading.
///
/// # Safety
/// As for [`destroy`].
pub(super) unsafe fn read<H: Handle, T>(
    handle: *const H,
    body: impl FnOnce(&H::Value) -> Result<T>,
) -> Result<T> {
    // SAFETY: the caller's promise.
    let handle = unsafe { retain(handle) }?;
    body(&*unless_busy::<H, _>(handle.lock().try_read())?)
}

/// Lends the handle's value for changing.
///
/// # Safety
/// As for [`destroy`].
pub(super) unsafe fn change<H: Handle, T>(
    handle: *mut H,
    body: impl FnOnce(&mut H::Value) -> Result<T>,
) -> Result<T> {
    // SAFETY: the caller's promise.
    let handle = unsafe { retain(handle) }?;
    body(&mut *unless_busy::<H, _>(handle.lock().try_write())?)
}

/// # Safety
/// As for [`destroy`].
unsafe fn retain<H: Handle>(handle: *const H) -> Result<Arc<H>> {
    if handle.is_null() {
        return Err(null(H::NAME));
    }
    // SAFETY: the caller's promise. The new count belongs to the new `Arc`.
    unsafe {
        Arc::increment_strong_count(handle);
        Ok(Arc::from_raw(handle))
    }
}

fn unless_busy<H: Handle, G>(attempt: TryLockResult<G>) -> Result<G> {
    match attempt {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => Err(Error::new(
            ErrorKind::Busy,
            format!("{} is in use by another call, on this thread or another", H::NAME),
        )),
    }
}
