//! A short list for each of many keys, all in one array.

use crate::{Result, memory};

/// In place of an index, in any list of them.
pub const NONE: u32 = u32::MAX;

pub struct Lists<T> {
    /// Where each key's list starts, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts `pairs` by their keys, which are below `keys`. Each list keeps their order.
    pub fn new(keys: usize, pairs: &[(u32, T)]) -> Result<Self> {
        let mut starts = memory::filled(keys + 2, 0u32)?;
        pairs.iter().for_each(|&(key, _)| starts[key as usize + 2] += 1);
        (2..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut items = memory::filled(pairs.len(), T::default())?;
        for &(key, item) in pairs {
            let next = &mut starts[key as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        Ok(Self { starts, items })
    }

    #[inline]
    pub fn of(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

impl Lists<u32> {
    /// For each of so many vertices, the indices of the `triangles` that use it.
    pub fn around(vertices: usize, triangles: &[[u32; 3]]) -> Result<Self> {
        let numbered = triangles.as_flattened().iter().enumerate();
        let corners =
            memory::collect(numbered.map(|(corner, &vertex)| (vertex, corner as u32 / 3)))?;
        Self::new(vertices, &corners)
    }
}
