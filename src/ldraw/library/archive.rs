//! A library in a zip. Only its directory is read at first, and threads read entries at once.

use std::fs;
use std::io::{BufReader, Read};
use std::path::Path;

use flate2::bufread::DeflateDecoder;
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

    /// The paths below `folder`, which ends in a slash, in no fixed order.
    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = &[u8]> {
        let start = [&self.root, folder.as_bytes()].concat();
        self.entries.keys().filter_map(move |path| path.bytes().strip_prefix(&*start))
    }

    /// The file at `path`.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some(entry) = self.entry(path) else { return Ok(None) };
        let size = entry.place.uncompressed_size_hint();
        let bytes = self.unpack(entry, 32 << 10).and_then(|reader| read_all(reader, size));
        bytes.map(Some).map_err(|error| error.at(format!("{path} in the library's zip"), 0))
    }

    /// A reader of the file at `path` that unpacks little more than is asked of it.
    pub fn peek(&self, path: &str) -> Option<Result<impl Read>> {
        self.entry(path).map(|entry| self.unpack(entry, 512))
    }

    /// Takes `step` packed bytes at a time.
    fn unpack(&self, entry: Entry, step: usize) -> Result<Box<dyn Read + '_>> {
        let Entry { place, method, .. } = entry;
        let entry = self.zip.get_entry(place).map_err(broken)?;
        match method {
            CompressionMethod::STORE => Ok(Box::new(entry.verifying_reader(entry.reader()))),
            CompressionMethod::DEFLATE => {
                let packed = BufReader::with_capacity(step, entry.reader());
                Ok(Box::new(entry.verifying_reader(DeflateDecoder::new(packed))))
            }
            _ => Err(broken(format_args!("it is packed with {method:?}; unpack it first"))),
        }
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
