//! What a builder draws. The loader reads the builder's own text, so that is what a save shows too.

use super::document::NameId;
use super::inline::INHERITED;
use super::{Builder, FileFormat, line};
use crate::job::Job;
use crate::ldraw::gather::Model;
use crate::ldraw::reader::Reader;
use crate::ldraw::{self, LdrawDesc};
use crate::scene::Content;
use crate::{Result, Scene, memory};

impl Builder {
    /// Loads one part or submodel into `scene`, at the origin and never optimised: what to draw for
    /// an item, or for a thumbnail. An empty submodel gives an empty scene.
    pub fn load_part(&self, name: &str, color: u32, scene: &mut Scene) -> Result<()> {
        let known = self.document.find(name);
        let spelling = match known {
            Some(id) => self.document.spelling(id),
            None => line::checked_name(name)?.as_bytes(),
        };
        let text =
            self.document.excerpt(&[spelling], self.checked_color(color, false)?, self.open)?;
        self.load(known, name, &text, &LdrawDesc { optimize: None, ..self.desc.clone() }, scene)
    }

    /// Loads the whole model into `scene`, as loading its saved file would. An empty model gives an
    /// empty scene.
    pub fn load_model(&self, scene: &mut Scene) -> Result<()> {
        let main = self.document.blocks[super::MAIN].name;
        let text = self.to_bytes(FileFormat::Mpd)?;
        self.load(Some(main), self.document.name(main), &text, &self.desc, scene)
    }

    /// Loads `text`, which draws `top`.
    fn load(
        &self,
        top: Option<NameId>,
        name: &str,
        text: &[u8],
        desc: &LdrawDesc,
        scene: &mut Scene,
    ) -> Result<()> {
        if top.map(|top| self.is_empty(top)).transpose()? == Some(true) {
            return scene.reload(|_| Ok(Content::default()));
        }
        scene.reload(|job| ldraw::load(name, text, self.origin.search(&self.library), desc, job))
    }

    /// Whether `name` is a submodel that holds nothing but empty submodels.
    fn is_empty(&self, name: NameId) -> Result<bool> {
        let document = &self.document;
        let is_bare = |&block: &usize| {
            let block = &document.blocks[block];
            block.is_part || block.used().all(|(name, _)| document.divisible(name).is_some())
        };
        Ok(document.divisible(name).is_some() && document.needed_by(&[name])?.iter().all(is_bare))
    }

    /// The files of `parts`, with plain primitives. The root places each of them once, in order.
    pub(super) fn gather(&self, parts: &[NameId], job: &mut Job) -> Result<Model> {
        let mut names = Vec::new();
        memory::refill(&mut names, parts.iter().map(|&part| self.document.spelling(part)))?;
        let text = self.document.excerpt(&names, INHERITED, self.open)?;
        let search = self.origin.search(&self.library);
        let plain = LdrawDesc { textures: false, ..LdrawDesc::default() };
        Model::gather(self.current(), &text, &Reader::new(&search, &plain), job)
    }
}
