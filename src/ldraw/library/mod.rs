//! Where the files that a model places come from.

mod archive;
mod builtin;
mod cache;
mod catalog;
mod folder;
mod installed;
mod pack;
mod search;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use archive::Archive;
use cache::Cache;
pub use catalog::{Catalog, PartInfo};
pub(super) use folder::{Folder, read_file};
pub(super) use pack::{Packer, unpack};
pub(super) use search::{Located, Search};

use super::color::Color;
use super::file::File;
use super::file::Kind;
use super::parse::parse;
use crate::scene::Material;
use crate::table::Table;
use crate::{Error, ErrorKind, Result, Text, memory};

/// A library's folders in the order in which they are searched, and what the files in each are.
const SHELVES: [(&str, Kind); 5] = [
    ("parts/", Kind::Part),
    ("p/", Kind::Piece),
    ("models/", Kind::Model),
    ("unofficial/parts/", Kind::Part),
    ("unofficial/p/", Kind::Piece),
];

/// Where a Studio file holds the parts that its author made.
const CUSTOM_SHELVES: [(&str, Kind); 3] = [
    ("customparts/", Kind::Part),
    ("customparts/parts/", Kind::Part),
    ("customparts/p/", Kind::Piece),
];

const COLORS: &str = "ldconfig.ldr";

/// A library of parts and colours. A clone shares it, and any number of threads may load from it
/// at once. It keeps the files that it has parsed, so open it again to see changes to them.
#[derive(Clone)]
pub struct Library(Arc<Contents>);

struct Contents {
    /// What messages call it.
    name: Text,
    store: Store,
    /// Its `LDConfig.ldr`.
    colors: Option<Arc<File>>,
    common_colors: Arc<File>,
    cache: Cache,
    catalog: OnceLock<Catalog>,
}

type Read = dyn Fn(&str) -> Result<Option<Vec<u8>>> + Send + Sync;

enum Store {
    Builtin,
    Folder(Folder),
    Archive(Archive),
    /// The zip around a model.
    Bundle(Archive),
    Reader(Box<Read>),
}

/// A file's text, and what its place in the library makes it.
pub(super) struct Found {
    pub bytes: Cow<'static, [u8]>,
    pub kind: Option<Kind>,
}

impl Library {
    /// Opens a zip such as ldraw.org's `complete.zip`, an `ldraw` folder, or the folder above one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let store = if path.is_dir() {
            Folder::library(path).map(Store::Folder).ok_or_else(not_a_library)
        } else {
            Archive::open(path).and_then(Archive::at_library).map(Store::Archive)
        };
        Self::new(path.display().to_string(), store)
    }

    /// Opens a zip that is in memory.
    pub fn from_zip_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let archive = Archive::from_bytes(bytes.into()).and_then(Archive::at_library);
        Self::new("zip in memory".into(), archive.map(Store::Archive))
    }

    /// A library in a file system of your own, which messages call `name`. `read` gets a path in
    /// lower case, such as `parts/3001.dat`, and gives that file, or `None` if there is none. It is
    /// called on the thread that opens or loads, and its error ends that call.
    pub fn from_reader(
        name: &str,
        read: impl Fn(&str) -> Result<Option<Vec<u8>>> + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::new(name.into(), Ok(Store::Reader(Box::new(read))))
    }

    /// A few bricks and the common colours, which need no download. Every other library falls back
    /// on them.
    pub fn builtin() -> Self {
        Self::new("the built-in bricks".into(), Ok(Store::Builtin))
            .expect("the built-in colours are a few kilobytes of sound text")
    }

    fn new(name: String, store: Result<Store>) -> Result<Self> {
        let colors_of = |bytes: &[u8]| {
            parse(bytes, &Table::default()).map(|mut read| read.files.swap_remove(0))
        };
        let store = store.map_err(|error| error.at(&name, 0))?;
        let colors = store.read(COLORS, true)?.map(|text| colors_of(&text)).transpose()?;
        let common_colors = colors_of(builtin::COLORS)?;
        let (name, cache, catalog) = (Text::new(name), Cache::default(), OnceLock::new());
        Ok(Self(Arc::new(Contents { name, store, colors, common_colors, cache, catalog })))
    }

    /// The codes of the colours that a part can be given, in order. 16 and 24, which stand for
    /// other colours, are not among them.
    pub fn colors(&self) -> Result<Vec<u32>> {
        let mut codes = Vec::new();
        let files = self.0.colors.iter().chain([&self.0.common_colors]);
        for &code in files.flat_map(|file| file.colors.keys()) {
            memory::push(&mut codes, code)?;
        }
        codes.retain(|code| !matches!(code, 16 | 24));
        codes.sort_unstable();
        codes.dedup();
        Ok(codes)
    }

    /// The name and the look of a colour, if the library defines it.
    pub fn material(&self, code: u32) -> Option<&Material> {
        self.color(code).map(|color| &color.surface)
    }

    pub(crate) fn name(&self) -> &Text {
        &self.0.name
    }

    pub(super) fn has_colors(&self) -> bool {
        self.0.colors.is_some() || matches!(self.0.store, Store::Builtin)
    }

    pub(super) fn color(&self, code: u32) -> Option<&Color> {
        self.0.colors.iter().chain([&self.0.common_colors]).find_map(|file| file.colors.get(&code))
    }

    fn find(&self, path: &str) -> Result<Option<Found>> {
        // Libraries come in lower case, and trying that first spares a listing of 16,000 parts.
        let is_folder = matches!(self.0.store, Store::Folder(_));
        let custom = CUSTOM_SHELVES.iter().filter(|_| matches!(self.0.store, Store::Bundle(_)));
        for any_case in [false, true].into_iter().take(1 + usize::from(is_folder)) {
            for &(shelf, kind) in SHELVES.iter().chain(custom.clone()) {
                if let Some(bytes) = self.0.store.read(&format!("{shelf}{path}"), any_case)? {
                    let is_subpart = kind == Kind::Part && path.starts_with("s/");
                    let kind = Some(if is_subpart { Kind::Piece } else { kind });
                    return Ok(Some(Found { bytes, kind }));
                }
            }
        }
        Ok(None)
    }

    fn find_primitive(&self, path: &str) -> Result<Option<Found>> {
        let bytes = self.0.store.read(&format!("p/{path}"), true)?;
        Ok(bytes.map(|bytes| Found { bytes, kind: Some(Kind::Piece) }))
    }
}

/// Shows where the library is.
impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Library").field(&self.0.name).finish()
    }
}

impl Store {
    /// The file at `path`, which is in lower case. A folder finds other spellings if `any_case`.
    fn read(&self, path: &str, any_case: bool) -> Result<Option<Cow<'static, [u8]>>> {
        Ok(match self {
            Self::Builtin => builtin::read(path).map(Cow::Borrowed),
            Self::Archive(archive) | Self::Bundle(archive) => archive.read(path)?.map(Cow::Owned),
            Self::Reader(read) => read(path)?.map(Cow::Owned),
            Self::Folder(folder) if any_case => folder.read(path)?.map(Cow::Owned),
            Self::Folder(folder) => folder.read_as_spelled(path)?.map(Cow::Owned),
        })
    }
}

fn not_a_library() -> Error {
    let message = "this is not an LDraw library: it has no \"parts\" or \"p\" folder. \
                   Give complete.zip, the \"ldraw\" folder, or the folder above that";
    Error::new(ErrorKind::Io, message)
}
