//! Writes a [`Document`] as one list of parts, with each submodel's lines in the place of its own.

use super::document::{BlockId, Document, Line, MAIN, NameId, Placed, Role};
use super::line::{Lines, split_last};
use super::pose::{is_writable, tidied};
use crate::job::Job;
use crate::ldraw::limits;
use crate::{Result, memory};

/// The colour that stands for the placer's.
pub const INHERITED: u32 = 16;

struct Inliner<'a> {
    document: &'a Document,
    out: Lines,
    /// For each block, whether its comments have been written. Once is enough.
    is_quoted: Vec<bool>,
    /// For each name, whether a line that is written places it.
    is_placed: Vec<bool>,
    /// How many lines have been looked at.
    work: u64,
}

impl Document {
    /// The main model's own lines stay as they are, and a submodel's parts join the step that
    /// placed it.
    pub fn inlined(&self, job: &Job) -> Result<Vec<u8>> {
        self.check_nesting(MAIN)?;
        let mut inliner = Inliner {
            document: self,
            out: self.text(),
            is_quoted: memory::filled(self.blocks.len(), false)?,
            is_placed: memory::filled(self.names.items.len(), false)?,
            work: 0,
        };
        let is_mpd = self.blocks.iter().filter(|block| block.is_live).count() > 1
            || !self.lines[self.blocks[MAIN].head].text.is_empty();
        let (main, mut done) = (&self.blocks[MAIN], 0);
        for (_, line) in self.following(main.head) {
            let share = done as f32 / main.item_count.max(1) as f32;
            done += usize::from(line.placed().is_some());
            inliner.count_line(share, job)?;
            match line.placed().map(|placed| (placed, inliner.enter(placed))) {
                Some((placed, Some(block))) => inliner.inline(line, *placed, block, share, job)?,
                _ if is_mpd && matches!(line.role, Role::Stray) => {}
                _ => inliner.out.copy(&line.text)?,
            }
        }
        if is_mpd { inliner.add_blocks() } else { self.finish(inliner.out) }
    }

    /// The block that `name` places, if its items can stand in another.
    fn plain_block(&self, name: NameId) -> Option<BlockId> {
        self.divisible(name).filter(|&block| !self.blocks[block].needs_scope)
    }
}

impl Inliner<'_> {
    /// The block to inline for an item. If there is none, notes that its file is needed.
    fn enter(&mut self, placed: &Placed) -> Option<BlockId> {
        let block = self.document.plain_block(placed.name).filter(|_| !placed.is_textured);
        self.is_placed[placed.name.0 as usize] |= block.is_none();
        block
    }

    fn count_line(&mut self, share: f32, job: &Job) -> Result<()> {
        self.work += 1;
        if self.work > limits::WALKED_LINES {
            return Err(limits::too_many_walked_lines());
        }
        if self.work.is_multiple_of(2048) { job.progress(share) } else { Ok(()) }
    }

    /// Writes the parts of `block`, which `line` places.
    fn inline(
        &mut self,
        line: &Line,
        at: Placed,
        block: BlockId,
        share: f32,
        job: &Job,
    ) -> Result<()> {
        let document = self.document;
        let level = |is_quoted: &mut [bool], block: BlockId, at: Placed| {
            let quotes = !std::mem::replace(&mut is_quoted[block], true);
            (document.following(document.blocks[block].head), at, quotes)
        };
        self.out.quote(split_last(&line.text).0)?;
        let mut chain = vec![level(&mut self.is_quoted, block, at)];
        while let Some((lines, outer, quotes)) = chain.last_mut() {
            let Some((_, line)) = lines.next() else {
                chain.pop();
                continue;
            };
            self.count_line(share, job)?;
            let (notes, own) = if line.placed().is_some() {
                split_last(&line.text)
            } else {
                (&*line.text, &[][..])
            };
            if *quotes && !matches!(line.role, Role::StepEnd(_)) {
                self.out.quote(notes)?;
            }
            let Some(inner) = line.placed() else { continue };
            let composed = Placed {
                color: if inner.color == INHERITED { outer.color } else { inner.color },
                placement: outer.placement * inner.placement,
                is_inverted: outer.is_inverted != inner.is_inverted,
                ..*inner
            };
            match self.enter(inner) {
                Some(block) => chain.push(level(&mut self.is_quoted, block, composed)),
                None => self.write_part(own, inner, composed)?,
            }
        }
        Ok(())
    }

    fn write_part(&mut self, line: &[u8], old: &Placed, new: Placed) -> Result<()> {
        let placement = tidied(new.placement);
        if !is_writable(&placement) {
            return Err(limits::too_far().at(&**self.document.name(new.name), 0));
        }
        if new.is_inverted {
            self.out.line("0 BFC INVERTNEXT", &[])?;
        }
        self.out.reword(line, old, &Placed { placement, ..new })
    }

    /// Ends the file with the blocks and images that its lines still need, if they need any.
    fn add_blocks(mut self) -> Result<Vec<u8>> {
        let (document, main) = (self.document, &self.document.blocks[MAIN]);
        // A name that no item places is drawn by a texture, and that line is as it was.
        let mut counts = memory::filled(self.is_placed.len(), 0)?;
        document.items(MAIN).for_each(|(_, placed)| counts[placed.name.0 as usize] += 1);
        for (NameId(name), count) in main.used() {
            self.is_placed[name as usize] |= count > counts[name as usize];
        }
        let mut names = Vec::new();
        for (name, _) in (0..).zip(&self.is_placed).filter(|(_, is_placed)| **is_placed) {
            memory::push(&mut names, NameId(name))?;
        }
        let needed = document.needed_by(&names)?;
        if !document.preamble.has_data {
            self.out.quote(&document.preamble.text)?;
        }
        let has_data =
            document.preamble.has_data || document.blocks.iter().any(|it| it.after.has_data);
        if needed.is_empty() && !has_data {
            document.write_strays(MAIN, &mut self.out)?;
            return document.finish(self.out);
        }
        let mut out = document.text();
        document.write_preamble_data(&mut out)?;
        document.write_file_line(MAIN, &mut out)?;
        out.copy(&self.out.bytes)?;
        document.write_strays(MAIN, &mut out)?;
        needed.iter().try_for_each(|&block| document.write_block(block, &mut out))?;
        document.write_data(&mut out)?;
        document.finish(out)
    }
}
