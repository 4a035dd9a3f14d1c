//! Turns a name into a parsed file with its images, within one load's limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::file::{Document, Kind, Mention};
use super::image::Image;
use super::library::{Located, Search};
use super::name::Key;
use super::parse::parse;
use super::{LdrawDesc, limits};
use crate::table::Table;
use crate::{Error, ErrorKind, Result, memory};

/// Any number of threads may use it at once.
pub struct Reader<'a> {
    pub search: &'a Search<'a>,
    desc: &'a LdrawDesc,
    text_bytes: AtomicU64,
    pixels: AtomicU64,
}

impl<'a> Reader<'a> {
    pub fn new(search: &'a Search, desc: &'a LdrawDesc) -> Self {
        Self { search, desc, text_bytes: 0.into(), pixels: 0.into() }
    }

    /// The file that `key` names, and what its place makes it.
    pub fn fetch(&self, key: &Key, name: &str) -> Result<Option<(Arc<Document>, Option<Kind>)>> {
        let Some(path) = key.path_below() else { return Ok(None) };
        Ok(match self.search.locate(&path, &self.desc.stand_ins(&path))? {
            None => None,
            Some(Located::Parsed(document, kind)) => {
                self.count_text(document.text_bytes)?;
                Some((document, kind))
            }
            Some(Located::Text(found, keeper)) => {
                let document = Arc::new(self.read(name, &found.bytes)?);
                // What a textured file becomes depends on the load.
                if let Some(keeper) = keeper.filter(|_| document.images.items.is_empty()) {
                    keeper.keep(&document, found.kind);
                }
                Some((document, found.kind))
            }
        })
    }

    /// Parses a file. One with images is read twice: first as its fallback, which tells what
    /// images it names and holds, and then with those that could be had.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<Document> {
        self.count_text(bytes.len())?;
        let located = |error: Error| error.at(name, 0);
        let plain = parse(bytes, &Table::default()).map_err(located)?;
        if !self.desc.textures || plain.images.items.is_empty() {
            return Ok(plain);
        }
        let (mut images, mut warnings) = (Table::default(), Vec::new());
        for mention in &plain.images.items {
            match self.image(mention, &plain)? {
                Ok(image) => drop(images.add(mention.key.clone(), Arc::new(image))?),
                Err(fault) => {
                    let warning =
                        format!("texture \"{}\" {fault}, so its fallback is drawn", mention.name);
                    memory::push(&mut warnings, (mention.line, warning))?;
                }
            }
        }
        let document =
            if images.items.is_empty() { plain } else { parse(bytes, &images).map_err(located)? };
        Ok(Document { warnings, ..document })
    }

    fn count_text(&self, bytes: usize) -> Result<()> {
        if self.text_bytes.fetch_add(bytes as u64, Relaxed) + bytes as u64 > limits::TEXT_BYTES {
            return Err(limits::too_much_text());
        }
        Ok(())
    }

    /// The image, or what is wrong with it. Only excess, or a failure to read, ends the load.
    fn image(&self, mention: &Mention, within: &Document) -> Result<Result<Image, String>> {
        let png = if let Some(text) = within.data.get(&mention.key) {
            let padding = text.iter().rev().take_while(|&&byte| byte == b'=').count();
            let mut png = Vec::new();
            memory::reserve(&mut png, base64::decoded_len_estimate(text.len()))?;
            match STANDARD_NO_PAD.decode_vec(&text[..text.len() - padding], &mut png) {
                Ok(()) => png.into(),
                Err(cause) => return Ok(Err(format!("is not base64 ({cause})"))),
            }
        } else {
            match mention.key.path_below().map(|path| self.search.image(&path)).transpose()? {
                Some(Some(png)) => png,
                _ => return Ok(Err(format!("is not in {}", self.search))),
            }
        };
        self.count_text(png.len())?;
        let afford = |pixels| match self.pixels.fetch_add(pixels, Relaxed) + pixels {
            ..=limits::PIXELS => Ok(()),
            _ => Err(limits::too_many_pixels()),
        };
        match Image::decode(mention.key.clone(), mention.name.clone(), &png, afford) {
            Err(error) if error.kind() == ErrorKind::Parse => Ok(Err(error.to_string())),
            outcome => outcome.map(Ok).map_err(|error| error.at(&*mention.name, 0)),
        }
    }
}
