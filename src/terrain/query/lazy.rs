//! An index that the first query to need it makes.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::Result;

/// Any number of threads may ask for the value at once. Its memory outlives [`clear`](Self::clear).
#[derive(Default)]
pub(in crate::terrain) struct Lazy<T> {
    made: OnceLock<T>,
    /// An outdated or half-made value. Its lock is held while the next is made.
    spare: Mutex<T>,
}

impl<T: Default> Lazy<T> {
    pub fn clear(&mut self) {
        if let Some(outdated) = self.made.take() {
            self.spare = Mutex::new(outdated);
        }
    }

    /// `make` overwrites an earlier value. If it fails, the next call tries again.
    pub fn get(&self, make: impl FnOnce(&mut T) -> Result<()>) -> Result<&T> {
        if let Some(made) = self.made.get() {
            return Ok(made);
        }
        let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        if self.made.get().is_none() {
            make(&mut spare)?;
        }
        Ok(self.made.get_or_init(|| std::mem::take(&mut spare)))
    }
}
