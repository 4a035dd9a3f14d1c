//! A set of items that never allocates as they are marked, so that undo cannot fail.

use super::ItemId;
use crate::{Result, memory};

#[derive(Default)]
pub struct Marks {
    /// In the order in which they were marked.
    items: Vec<ItemId>,
    is_marked: Vec<bool>,
}

impl Marks {
    /// Makes room for every item below `count`.
    pub fn cover(&mut self, count: usize) -> Result<()> {
        let count = count.max(self.is_marked.len());
        let unmarked = count - self.items.len();
        memory::reserve(&mut self.items, unmarked)?;
        memory::resize(&mut self.is_marked, count, false)
    }

    pub fn mark(&mut self, id: ItemId) {
        if !std::mem::replace(&mut self.is_marked[id.0 as usize], true) {
            self.items.push(id);
        }
    }

    pub fn items(&self) -> &[ItemId] {
        &self.items
    }

    /// Takes out the last that was marked.
    pub fn pop(&mut self) -> Option<ItemId> {
        self.items.pop().inspect(|id| self.is_marked[id.0 as usize] = false)
    }

    /// Keeps the first `count` that were marked.
    pub fn truncate(&mut self, count: usize) {
        while self.items.len() > count {
            self.pop();
        }
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }
}
