//! Allocation that reports failure. Whatever an input sizes goes through here, because a failed
//! ordinary allocation would abort the host.

use std::collections::TryReserveError;

use crate::{Error, ErrorKind, Result};

/// Makes room in `vec` for `additional` more items.
pub(crate) fn reserve<T>(vec: &mut Vec<T>, additional: usize) -> Result<()> {
    vec.try_reserve(additional).map_err(|_| {
        let bytes = (vec.len() as u128 + additional as u128) * size_of::<T>() as u128;
        Error::new(ErrorKind::OutOfMemory, format!("out of memory: {bytes} bytes were needed"))
    })
}

/// The error for a map, a set or a queue that could not grow.
pub(crate) fn refused(cause: TryReserveError) -> Error {
    Error::new(ErrorKind::OutOfMemory, format!("out of memory: {cause}"))
}

/// Sets the length of `vec`. Items that it already holds keep their values; new ones are `fill`.
pub(crate) fn resize<T: Clone>(vec: &mut Vec<T>, len: usize, fill: T) -> Result<()> {
    reserve(vec, len.saturating_sub(vec.len()))?;
    vec.resize(len, fill);
    Ok(())
}

/// Makes `vec` hold `len` copies of `fill`, in the memory that it has.
pub(crate) fn reset<T: Clone>(vec: &mut Vec<T>, len: usize, fill: T) -> Result<()> {
    vec.clear();
    resize(vec, len, fill)
}

/// Makes `vec` hold `items`, in the memory that it has.
pub(crate) fn refill<T>(vec: &mut Vec<T>, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
    vec.clear();
    reserve(vec, items.len())?;
    vec.extend(items);
    Ok(())
}

/// A new vector of what `items` gives.
pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut vec = Vec::new();
    refill(&mut vec, items)?;
    Ok(vec)
}

/// A new vector of `len` copies of `fill`.
pub(crate) fn filled<T: Clone>(len: usize, fill: T) -> Result<Vec<T>> {
    let mut vec = Vec::new();
    resize(&mut vec, len, fill)?;
    Ok(vec)
}

/// Appends `item` to `vec`.
pub(crate) fn push<T>(vec: &mut Vec<T>, item: T) -> Result<()> {
    reserve(vec, 1)?;
    vec.push(item);
    Ok(())
}

/// Appends `items` to `vec`.
pub(crate) fn extend<T: Clone>(vec: &mut Vec<T>, items: &[T]) -> Result<()> {
    reserve(vec, items.len())?;
    vec.extend_from_slice(items);
    Ok(())
}

/// A new vector of `items`.
pub(crate) fn copied<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut vec = Vec::new();
    extend(&mut vec, items)?;
    Ok(vec)
}
