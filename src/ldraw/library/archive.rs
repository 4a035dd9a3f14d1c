//! A library in a zip. Only its directory is read at first, and threads read entries at once.

use std::fs;
use std::path::Path;

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ReaderAt, ZipArchive, ZipLocator};

use super::folder::{read_all, unreadable};
use super::not_a_library;
use crate::ldraw::name::Key;
use crate::table::Table;
use crate::{Error, ErrorKind, Result};

type Source = Box<dyn ReaderAt + Send + Sync>;

pub struct Archive {
    zip: ZipArchive<Source>,
    entries: Table<Key, Entry>,
    /// The folder that paths start from.
    root: Vec<u8>,
    /// The library's folder, if it holds one: mostly `ldraw/`.
    library: Option<Vec<u8>>,
}

#[derive(Clone, Copy)]
struct Entry {
    place: rawzip::ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let file = fs::File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        Self::new(Box::new(FileReader::from(file)), size)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let size = bytes.len() as u64;
        Self::new(Box::new(bytes), size)
    }

    fn new(source: Source, size: u64) -> Result<Self> {
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let zip = ZipLocator::new().locate_in_reader(source, &mut buffer, size);
        let zip = zip.map_err(|(_, cause)| broken(cause))?;
        let (mut entries, mut root) = (Table::default(), None::<Vec<u8>>);
        let mut records = zip.entries(&mut buffer);
        while let Some(record) = records.next_entry().map_err(broken)? {
            let key = Key::new(record.file_path().as_bytes());
            if let Some(above) = above_shelf(key.bytes())
                && root.as_ref().is_none_or(|root| above.len() < root.len())
            {
                root = Some(above.into());
            }
            let (place, method) = (record.wayfinder(), record.compression_method());
            entries
                .add(key, Entry { place, method, is_encrypted: record.flags().is_encrypted() })?;
        }
        Ok(Self { zip, entries, root: Vec::new(), library: root })
    }

    /// Makes paths start from the library in it.
    pub fn at_library(mut self) -> Result<Self> {
        self.root = self.library.take().ok_or_else(not_a_library)?;
        Ok(self)
    }

    pub fn is_encrypted(&self, path: &str) -> bool {
        self.entry(path).is_some_and(|entry| entry.is_encrypted)
    }

    fn entry(&self, path: &str) -> Option<Entry> {
        self.entries.get(&Key::new(&[&self.root, path.as_bytes()].concat())).copied()
    }

    /// The file at `path`.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some(Entry { place, method, .. }) = self.entry(path) else { return Ok(None) };
        let size = place.uncompressed_size_hint();
        let bytes = self.zip.get_entry(place).map_err(broken).and_then(|entry| match method {
            CompressionMethod::STORE => read_all(entry.verifying_reader(entry.reader()), size),
            CompressionMethod::DEFLATE => {
                read_all(entry.verifying_reader(DeflateDecoder::new(entry.reader())), size)
            }
            _ => Err(broken(format_args!("it is packed with {method:?}; unpack it first"))),
        });
        bytes.map(Some).map_err(|error| error.at(format!("{path} in the library's zip"), 0))
    }
}

/// What comes before the first `parts` or `p` folder of a path.
fn above_shelf(path: &[u8]) -> Option<&[u8]> {
    let mut length = 0;
    for step in path.split_inclusive(|&byte| byte == b'/') {
        if matches!(step, b"parts/" | b"p/") {
            return Some(&path[..length]);
        }
        length += step.len();
    }
    None
}

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Parse, format!("it cannot be read as a zip: {cause}"))
}
