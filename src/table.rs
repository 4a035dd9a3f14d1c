//! A list with one item for each key, in the order in which the keys were first seen.

use std::borrow::Borrow;
use std::hash::Hash;

use foldhash::HashMap;

use crate::{Result, memory};

pub struct Table<K, T> {
    indices: HashMap<K, u32>,
    pub items: Vec<T>,
}

impl<K, T> Default for Table<K, T> {
    fn default() -> Self {
        Self { indices: HashMap::default(), items: Vec::new() }
    }
}

impl<K: Hash + Eq, T> Table<K, T> {
    pub fn index<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<u32>
    where
        K: Borrow<Q>,
    {
        self.indices.get(key).copied()
    }

    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&T>
    where
        K: Borrow<Q>,
    {
        self.index(key).map(|index| &self.items[index as usize])
    }

    /// In no fixed order.
    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.indices.keys()
    }

    /// Appends `item`, which `key` stands for from now on, and gives its index.
    pub fn add(&mut self, key: K, item: T) -> Result<u32> {
        let index = self.items.len() as u32;
        self.indices.try_reserve(1).map_err(memory::refused)?;
        memory::push(&mut self.items, item)?;
        self.indices.insert(key, index);
        Ok(index)
    }

    /// The index of the item for `key`, which is made if there is none.
    pub fn index_or_add(&mut self, key: K, make: impl FnOnce() -> Result<T>) -> Result<u32> {
        match self.index(&key) {
            Some(index) => Ok(index),
            None => self.add(key, make()?),
        }
    }
}
