//! The files of a library that loads have already parsed.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use crate::ldraw::file::{Document, Kind};

/// The cache starts afresh once it holds what this much text became: some twenty large sets.
const MAX_TEXT_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Cache(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    files: HashMap<String, (Arc<Document>, Option<Kind>)>,
    text_bytes: usize,
}

impl Cache {
    pub fn get(&self, path: &str) -> Option<(Arc<Document>, Option<Kind>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).files.get(path).cloned()
    }

    pub fn keep(&self, path: String, document: &Arc<Document>, kind: Option<Kind>) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.text_bytes + document.text_bytes > MAX_TEXT_BYTES {
            *kept = Kept::default();
        }
        if kept.files.try_reserve(1).is_ok() {
            kept.text_bytes += document.text_bytes;
            kept.files.insert(path, (document.clone(), kind));
        }
    }
}
