//! The vertices of an edit's result, numbered in the order of their first use.

use crate::lists::NONE;
use crate::{Result, memory};

/// So many of a source's latest copies are looked at before another is made. It bounds the time.
const LOOK_BACK: usize = 16;

/// Each source is copied once for each value that it is used with, and again for each submesh.
pub struct Copies<V> {
    pub list: Vec<Copied<V>>,
    /// For each source, its last copy.
    latest: Vec<u32>,
    /// The first copy of the submesh at hand.
    first: u32,
}

pub struct Copied<V> {
    pub source: u32,
    pub value: V,
    /// The copy of the same source before this one.
    earlier: u32,
}

impl<V: PartialEq> Copies<V> {
    pub fn new(sources: usize) -> Result<Self> {
        Ok(Self { list: Vec::new(), latest: memory::filled(sources, NONE)?, first: 0 })
    }

    /// From here on, no earlier copy is used again.
    pub fn start_submesh(&mut self) {
        self.first = self.list.len() as u32;
    }

    /// The number of a copy of `source` that has `value`.
    #[inline]
    pub fn of(&mut self, source: u32, value: V) -> Result<u32> {
        let latest = &mut self.latest[source as usize];
        let mut number = *latest;
        for _ in 0..LOOK_BACK {
            match self.list.get(number as usize).filter(|_| number >= self.first) {
                Some(copy) if copy.value == value => return Ok(number),
                Some(copy) => number = copy.earlier,
                None => break,
            }
        }
        let earlier = std::mem::replace(latest, self.list.len() as u32);
        memory::push(&mut self.list, Copied { source, value, earlier })?;
        Ok(*latest)
    }
}
