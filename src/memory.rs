//! Allocation that reports failure. Whatever an input sizes goes through here, because a failed
//! ordinary allocation would abort the host.

use std::collections::TryReserveError;
use std::io;

use crate::{Error, Result};

/// Makes room in `vec` for `additional` more items.
pub(crate) fn reserve<T>(vec: &mut Vec<T>, additional: usize) -> Result<()> {
    vec.try_reserve(additional).map_err(refused)
}

/// The error for a collection that could not grow.
pub(crate) fn refused(_: TryReserveError) -> Error {
    Error::out_of_memory()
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

/// As [`collect`], for items that can fail.
pub(crate) fn try_collect<T>(items: impl ExactSizeIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut vec = Vec::new();
    reserve(&mut vec, items.len())?;
    for item in items {
        vec.push(item?);
    }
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
    if std::mem::needs_drop::<T>() {
        keep_headroom(vec.len())?;
    }
    vec.push(item);
    Ok(())
}

/// For a long run of items that each take a little memory of their own, such as a name or an `Arc`,
/// which Rust cannot allocate fallibly. Now and then it fails unless there is room for many more.
pub(crate) fn keep_headroom(items_done: usize) -> Result<()> {
    const ITEMS: usize = 256;
    if items_done % ITEMS == ITEMS - 1 {
        let mut room = Vec::<u8>::new();
        reserve(&mut room, ITEMS * 4096)?;
        std::hint::black_box(&room);
    }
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

/// A stable sort. The standard one aborts if it cannot have its scratch.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) -> Result<()> {
    if items.is_sorted_by_key(&key) {
        return Ok(());
    }
    let mut sources = collect(items.iter().enumerate().map(|(place, item)| (key(item), place)))?;
    sources.sort_unstable();
    for start in 0..items.len() {
        let mut place = start;
        while let source = std::mem::replace(&mut sources[place].1, place)
            && source != start
            && source != place
        {
            items.swap(place, source);
            place = source;
        }
    }
    Ok(())
}

/// Bytes to write to, which report a lack of memory.
pub(crate) struct Growing(pub Vec<u8>);

impl io::Write for Growing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sort_is_stable() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..100 {
            let mut ours: Vec<_> = (0..count).map(|place| (rng.u8(..9), place)).collect();
            let mut standard = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0).unwrap();
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
