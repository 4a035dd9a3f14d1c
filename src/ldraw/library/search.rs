//! The places outside a model in which one load looks, in their order.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::pack::Packer;
use super::{Folder, Found, Library, SHELVES, Store, builtin};
use crate::Result;
use crate::ldraw::file::{Document, Kind};

pub struct Search<'a> {
    /// The zip that the model came in.
    pub bundle: Option<Library>,
    /// The model's own.
    pub folder: Option<Folder>,
    pub library: &'a Library,
    /// Takes a copy of each file that is read.
    pub packer: Option<&'a Packer>,
}

pub enum Located<'a> {
    /// An earlier load has parsed it.
    Parsed(Arc<Document>, Option<Kind>),
    Text(Found, Option<Keeper<'a>>),
}

/// The way to keep a library's file for later loads.
pub struct Keeper<'a> {
    library: &'a Library,
    path: String,
}

impl Keeper<'_> {
    pub fn keep(self, document: &Arc<Document>, kind: Option<Kind>) {
        self.library.0.cache.keep(self.path, document, kind);
    }
}

impl Search<'_> {
    /// The file at `path`. In the library, the first of `stand_ins` that it has comes before that.
    /// The built-in bricks come last.
    pub fn locate(&self, path: &str, stand_ins: &[String]) -> Result<Option<Located<'_>>> {
        let located = match self.beside_model(path)? {
            Some(found) => Some(Located::Text(found, None)),
            None => (self.in_library(path, stand_ins)?)
                .or_else(|| Some(Located::Text(builtin::find(path)?, None))),
        };
        if let (Some(packer), Some(Located::Text(found, _))) = (self.packer, &located) {
            let kind = found.kind.unwrap_or_default();
            let shelf =
                SHELVES.iter().find(|shelf| shelf.1 == kind).expect("each kind has a shelf");
            packer.add(format!("{}{path}", shelf.0), &found.bytes)?;
        }
        Ok(located)
    }

    /// The built-in file at `path`, if that is the one that a load would find.
    pub fn builtin(&self, path: &str) -> Result<Option<Cow<'static, [u8]>>> {
        let Some(found) = builtin::find(path) else { return Ok(None) };
        let is_hidden = self.beside_model(path)?.is_some()
            || (!matches!(self.library.0.store, Store::Builtin)
                && self.library.find(path)?.is_some());
        Ok((!is_hidden).then_some(found.bytes))
    }

    /// The image at `path`, in a `textures` folder or else beside the other files.
    pub fn image(&self, path: &str) -> Result<Option<Cow<'static, [u8]>>> {
        let in_textures = format!("textures/{path}");
        for place in [in_textures.as_str(), path] {
            let found = self
                .beside_model(place)?
                .map_or_else(|| self.library.find(place), |it| Ok(Some(it)))?;
            if let Some(Found { bytes, .. }) = found {
                if let Some(packer) = self.packer {
                    packer.add(format!("p/{in_textures}"), &bytes)?;
                }
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }

    /// The library whose colours hold.
    pub fn colors(&self) -> &Library {
        self.bundle.as_ref().filter(|bundle| bundle.has_colors()).unwrap_or(self.library)
    }

    /// Whether reading calls the user back, which is only done on the calling thread.
    pub fn needs_callers_thread(&self) -> bool {
        matches!(self.library.0.store, Store::Reader(_))
    }

    fn beside_model(&self, path: &str) -> Result<Option<Found>> {
        if let Some(found) =
            self.bundle.as_ref().map(|bundle| bundle.find(path)).transpose()?.flatten()
        {
            return Ok(Some(found));
        }
        let bytes = self.folder.as_ref().map(|folder| folder.read(path)).transpose()?.flatten();
        Ok(bytes.map(|bytes| Found { bytes: bytes.into(), kind: None }))
    }

    fn in_library(&self, path: &str, stand_ins: &[String]) -> Result<Option<Located<'_>>> {
        let library = self.library;
        let choices = stand_ins.iter().map(|path| (path.as_str(), true)).chain([(path, false)]);
        for (path, is_stand_in) in choices {
            if let Some((document, kind)) =
                library.0.cache.get(path).filter(|_| self.packer.is_none())
            {
                return Ok(Some(Located::Parsed(document, kind)));
            }
            let found =
                if is_stand_in { library.find_primitive(path)? } else { library.find(path)? };
            if let Some(found) = found {
                return Ok(Some(Located::Text(found, Some(Keeper { library, path: path.into() }))));
            }
        }
        Ok(None)
    }
}

/// Completes "it is not in ...".
impl fmt::Display for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the model")?;
        if let Some(folder) = &self.folder {
            write!(f, ", in its folder ({})", folder.root().display())?;
        }
        let is_builtin = matches!(self.library.0.store, Store::Builtin);
        let advice =
            if is_builtin { "; for real parts, open LDraw.org's complete.zip" } else { "" };
        write!(f, " or in the library ({}{advice})", self.library)
    }
}
