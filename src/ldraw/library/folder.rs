//! A folder whose files are found in any letter case, on a disk that tells cases apart too.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use crate::ldraw::limits;
use crate::ldraw::name::Key;
use crate::{Error, Result, memory};

/// A folder's entries, by the form in which names are compared.
type Listing = HashMap<Key, OsString>;

pub struct Folder {
    root: PathBuf,
    /// Links are the user's own doing in a library. Beside a model they may have come with it.
    trusts_links: bool,
    listings: Mutex<HashMap<PathBuf, Listing>>,
}

impl Folder {
    /// The folder that holds the model at `path`.
    pub fn around(path: &Path) -> Self {
        let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let root = parent.unwrap_or(Path::new(".")).into();
        Self { root, trusts_links: false, listings: Mutex::default() }
    }

    /// The library at `path`, or in its `ldraw` folder.
    pub fn library(path: &Path) -> Option<Self> {
        let at = |root| Self { root, trusts_links: true, listings: Mutex::default() };
        let given = at(path.into());
        let inner = given.locate("ldraw").map(at);
        inner.into_iter().chain([given]).find(|folder| {
            ["parts", "p"].iter().any(|shelf| folder.locate(shelf).is_some_and(|it| it.is_dir()))
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The file at `path` below the folder, in any letter case.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let found = self.locate(path).filter(|path| path.is_file() && self.may_read(path));
        found.map(|path| read_file(&path)).transpose()
    }

    /// The file at `path` below a library's folder, if the disk finds it under that spelling.
    pub fn read_as_spelled(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let path = self.root.join(path);
        path.is_file().then(|| read_file(&path)).transpose()
    }

    /// The file at `path` below a library's folder, in any letter case, opened.
    pub fn peek(&self, path: &str) -> Option<Result<fs::File>> {
        let found = self.locate(path).filter(|path| path.is_file())?;
        Some(fs::File::open(found).map_err(unreadable))
    }

    /// The names in the folder at `path`, which ends in a slash, in no fixed order.
    pub fn names_in(&self, path: &str) -> impl Iterator<Item = Key> {
        self.locate(path.trim_end_matches('/')).into_iter().flat_map(|it| list(&it).into_keys())
    }

    fn may_read(&self, path: &Path) -> bool {
        let is_inside =
            || Some(path.canonicalize().ok()?.starts_with(self.root.canonicalize().ok()?));
        self.trusts_links || is_inside() == Some(true)
    }

    fn locate(&self, path: &str) -> Option<PathBuf> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        path.split('/').try_fold(self.root.clone(), |folder, step| {
            let listing = listings.entry(folder.clone()).or_insert_with(|| list(&folder));
            Some(folder.join(listing.get(&Key::new(step.as_bytes()))?))
        })
    }
}

/// What cannot be listed is empty.
fn list(folder: &Path) -> Listing {
    let entries = fs::read_dir(folder).into_iter().flatten().map_while(io::Result::ok);
    let mut names: Vec<OsString> = entries.map(|entry| entry.file_name()).collect();
    // Of names that differ only in case, the same one wins on every disk.
    names.sort_unstable();
    names.into_iter().map(|name| (Key::new(name.to_string_lossy().as_bytes()), name)).collect()
}

/// The whole of a file that is no larger than a model may be.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = fs::File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        read_all(file, size)
    };
    read().map_err(|error| error.at(path.display().to_string(), 0))
}

/// All that `reader` gives, which should be `size` bytes.
pub fn read_all(reader: impl Read, size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= limits::TEXT_BYTES {
        memory::reserve(&mut bytes, size as usize)?;
        reader.take(limits::TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if size.max(bytes.len() as u64) > limits::TEXT_BYTES {
        return Err(limits::too_much_text());
    }
    Ok(bytes)
}

pub fn unreadable(cause: io::Error) -> Error {
    Error::io("cannot read the file", cause)
}
