//! Splits a file into a [`Document`]. Each byte goes to one place, so writing gives the file again.

use std::mem::take;

use super::document::{BlockId, Document, MAIN, NameId, Outside, Placed, Role};
use super::line::checked_name;
use crate::job::Job;
use crate::ldraw::color::Color;
use crate::ldraw::file::{Kind, Reference};
use crate::ldraw::gather::{Model, ROOT};
use crate::ldraw::parse;
use crate::ldraw::words::{self, Words};
use crate::{Result, memory};

pub const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Meta lines that speak of the next line alone: the format's, and editors' own.
const PREFIXES: [[&str; 2]; 4] =
    [["!TEXMAP", "NEXT"], ["!LDCAD", "GROUP_NXT"], ["MLCAD", "BTG"], ["!LEOCAD", "PIECE"]];

impl Document {
    /// `name` names the model if the file does not.
    pub fn read(name: &str, bytes: &[u8], job: &Job) -> Result<Self> {
        let narrowed = words::narrowed(bytes)?;
        let text = narrowed.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&narrowed);
        let mut document = Self {
            has_byte_order_mark: text.len() < narrowed.len(),
            ending: match memchr::memchr2(b'\n', b'\r', text).map(|at| text[at]) {
                Some(b'\n') => b"\n",
                _ => b"\r\n",
            },
            ..Self::default()
        };
        let is_mpd = words::lines(text).any(|(_, line)| meta(line, &["FILE"]).is_some());
        // Its name must be one that no line has, so that is chosen last.
        let block = (!is_mpd).then(|| document.new_block(NameId(0), Vec::new())).transpose()?;
        let mut reader = Splitter { document, is_mpd, block, ..Splitter::default() };

        let (mut rest, mut count) = (text, 0u32);
        while !rest.is_empty() {
            count += 1;
            if count % 8192 == 0 {
                job.progress(1.0 - rest.len() as f32 / text.len() as f32)?;
            }
            let (words, after) = words::split_line(rest);
            reader.read(&rest[..rest.len() - after.len()], words)?;
            rest = after;
        }
        reader.end_block();

        let mut document = reader.document;
        if !is_mpd {
            let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
            let stem = checked_name(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
            let stem = stem.ok().filter(|stem| stem.len() < 200).unwrap_or("main");
            document.blocks[MAIN].name = document.name_id(&document.unused_name(stem))?;
            document.set_live(MAIN, true);
        }
        Ok(document)
    }

    /// Takes what the loader has found out about each block. Its first files are those blocks.
    pub fn learn_from(&mut self, model: &Model) {
        let is_certified = model.files[ROOT].file.references.iter().any(|it| it.has_front);
        for (block, entry) in self.blocks.iter_mut().zip(&model.files) {
            block.is_part = entry.kind != Kind::Model;
            block.draws = !(entry.file.faces.is_empty() && entry.file.lines.is_empty());
            // A part answers for its own fronts, but a primitive's depend on who places it.
            let depends = |reference: &Reference| {
                (is_certified || reference.has_front)
                    && entry.target(reference).is_some_and(|it| model.files[it].kind == Kind::Piece)
            };
            block.needs_scope |= entry.is_used && entry.file.references.iter().any(depends);
        }
    }
}

/// What follows `0` and `keywords`, if the line begins so.
fn meta<'a>(mut words: Words<'a>, keywords: &[&str]) -> Option<Words<'a>> {
    (words.take_keyword("0") && keywords.iter().all(|it| words.take_keyword(it))).then_some(words)
}

#[derive(Default)]
struct Splitter {
    document: Document,
    is_mpd: bool,
    /// `None` between blocks.
    block: Option<BlockId>,
    is_in_data: bool,
    prefix: Prefix,
}

/// Meta lines that wait for the line of which they speak.
#[derive(Default)]
struct Prefix {
    text: Vec<u8>,
    inverts: bool,
    textures: bool,
}

impl Splitter {
    /// Takes in one line. `text` is all of it, with its ending.
    fn read(&mut self, text: &[u8], words: Words) -> Result<()> {
        if let Some(name) = meta(words, &["FILE"]) {
            self.end_block();
            let name = self.document.intern(name.rest())?;
            let block = self.document.new_block(name, memory::copied(text)?)?;
            self.document.set_live(block, true);
            (self.block, self.is_in_data) = (Some(block), false);
            return Ok(());
        }
        let is_data = meta(words, &["!DATA"]).is_some();
        let ends_block = is_data || meta(words, &["NOFILE"]).is_some();
        if ends_block {
            self.is_in_data = is_data;
            if self.is_mpd {
                self.end_block();
            }
        }
        match self.block {
            None => {
                let Document { blocks, preamble, .. } = &mut self.document;
                let outside: &mut Outside = blocks.last_mut().map_or(preamble, |it| &mut it.after);
                outside.has_data |= is_data;
                memory::extend(&mut outside.text, text)
            }
            Some(block) if ends_block || (self.is_in_data && meta(words, &["!:"]).is_some()) => {
                self.add_loose(block, &[], Role::Other)?;
                self.add_loose(block, text, Role::Stray)
            }
            Some(block) => self.read_within(block, text, words),
        }
    }

    fn read_within(&mut self, id: BlockId, text: &[u8], words: Words) -> Result<()> {
        let step = self.document.blocks[id].step_ends.len() as u32;
        if let Some((color, placement, name)) = placing(words) {
            self.document.codes.index_or_add(color, || Ok(()))?;
            let placed = Placed {
                is_inverted: self.prefix.inverts,
                is_textured: self.prefix.textures,
                ..Placed::new(self.document.intern(name)?, color, placement, step)
            };
            return self.add(id, text, Role::Item(placed));
        }
        if meta(words, &["STEP"]).is_some_and(|rest| rest.rest().is_empty())
            || meta(words, &["ROTSTEP"]).is_some()
        {
            return self.add(id, text, Role::StepEnd(step));
        }
        // What a texture draws in place of its fallback is no item, but its file is needed.
        if let Some((.., name)) = meta(words, &["!:"]).and_then(placing) {
            let name = self.document.intern(name)?;
            self.document.make_room_to_count(name, id)?;
            self.document.count(name, id, 1);
        }
        if let Some(color) = meta(words, &["!COLOUR"]).and_then(Color::parse) {
            self.document.codes.index_or_add(color.code, || Ok(()))?;
        }
        let block = &mut self.document.blocks[id];
        if meta(words, &["!COLOUR"]).is_some() {
            block.needs_scope = true;
            memory::extend(&mut block.colors, text)?;
        }
        block.needs_scope |= meta(words, &["!TEXMAP"]).is_some();

        let inverts = meta(words, &["BFC", "INVERTNEXT"]).is_some();
        let is_prefix = inverts || PREFIXES.iter().any(|prefix| meta(words, prefix).is_some());
        let is_blank = words.rest().is_empty();
        if !(is_prefix || (is_blank && !self.prefix.text.is_empty())) {
            return self.add_loose(id, text, Role::Other);
        }
        // The loader forgets INVERTNEXT at any line that is not blank, but for a texture's.
        let textures = meta(words, &PREFIXES[0]).is_some();
        self.prefix.inverts = inverts || (self.prefix.inverts && (is_blank || textures));
        self.prefix.textures |= textures;
        memory::extend(&mut self.prefix.text, text)
    }

    /// Adds a line, with the prefix that waits for it. Nothing can come between them.
    fn add(&mut self, block: BlockId, text: &[u8], role: Role) -> Result<()> {
        let mut whole = take(&mut self.prefix).text;
        memory::extend(&mut whole, text)?;
        let line = self.document.new_line(whole, role)?;
        self.document.make_room(line, block)?;
        let block = &self.document.blocks[block];
        self.document.link(line, block.tail, block.step_ends.len() as u32, drop);
        Ok(())
    }

    /// As [`add`](Self::add), for lines that no edit needs to tell apart.
    fn add_loose(&mut self, block: BlockId, text: &[u8], role: Role) -> Result<()> {
        let last = self.document.lines[self.document.blocks[block].tail].previous;
        let last = &mut self.document.lines[last];
        match (last.role, role) {
            _ if text.is_empty() && self.prefix.text.is_empty() => Ok(()),
            (Role::Other, Role::Other) | (Role::Stray, Role::Stray) => {
                memory::extend(&mut last.text, &take(&mut self.prefix).text)?;
                memory::extend(&mut last.text, text)
            }
            _ => self.add(block, text, role),
        }
    }

    /// A prefix that found no line goes to the tail, where it cannot catch a new one.
    fn end_block(&mut self) {
        if let Some(block) = self.block.take() {
            self.document.lines[self.document.blocks[block].tail].text =
                take(&mut self.prefix).text;
        }
    }
}

/// The colour, placement and name of a sound type 1 line.
fn placing(mut words: Words<'_>) -> Option<(u32, glam::DAffine3, &[u8])> {
    words.take_keyword("1").then(|| parse::reference(words))?
}
