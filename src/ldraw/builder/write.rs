//! Writes a [`Document`], or the blocks of it that some names need, as an MPD file.

use glam::DAffine3;

use super::document::{BlockId, Document, MAIN, NameId, Role};
use super::line::Lines;
use super::read::BYTE_ORDER_MARK;
use crate::job::Job;
use crate::ldraw::name::Key;
use crate::{Result, memory};

impl Document {
    /// All of it. An MPD file that has not been edited comes out as it went in.
    pub fn whole(&self, job: &Job) -> Result<Vec<u8>> {
        let mut out = self.text();
        out.copy(&self.preamble.text)?;
        for (id, block) in self.blocks.iter().enumerate().filter(|(_, block)| block.is_live) {
            if id % 256 == 255 {
                job.progress(id as f32 / self.blocks.len() as f32)?;
            }
            self.write_block(id, &mut out)?;
            out.copy(&block.after.text)?;
        }
        self.finish(out)
    }

    /// A model that places each of `names` at its origin, with the colours that hold in `open`.
    /// It has only the blocks that they need, so its size does not follow the document's.
    pub fn excerpt(&self, names: &[&[u8]], color: u32, open: BlockId) -> Result<Vec<u8>> {
        let mut out = self.text();
        self.write_preamble_data(&mut out)?;
        out.line("0 FILE ", self.unused_name("item").as_bytes())?;
        out.copy(&self.blocks[MAIN].colors)?;
        if open != MAIN {
            out.copy(&self.blocks[open].colors)?;
        }
        let mut known = Vec::new();
        for name in names {
            out.place(name, color, &DAffine3::IDENTITY)?;
            if let Some(index) = self.names.index(&Key::new(name)) {
                memory::push(&mut known, NameId(index))?;
            }
        }
        let needed = self.needed_by(&known)?;
        for &block in &needed {
            self.write_block(block, &mut out)?;
        }
        if !needed.is_empty() {
            self.write_data(&mut out)?;
        }
        Ok(out.bytes)
    }

    /// The blocks that `names` lead to, in the file's order. Parts that no line names are among
    /// them, since they stand in for files that the library's parts place.
    pub fn needed_by(&self, names: &[NameId]) -> Result<Vec<BlockId>> {
        let mut is_needed = memory::filled(self.blocks.len(), false)?;
        let (mut pending, mut needed) = (memory::copied(names)?, Vec::new());
        for block in self.blocks.iter().skip(1).filter(|block| block.is_part) {
            if self.names.items[block.name.0 as usize].use_count == 0 {
                memory::push(&mut pending, block.name)?;
            }
        }
        while let Some(name) = pending.pop() {
            let Some(block) = self.block(name).filter(|&block| !is_needed[block]) else { continue };
            is_needed[block] = true;
            memory::push(&mut needed, block)?;
            for (name, _) in self.blocks[block].used() {
                memory::push(&mut pending, name)?;
            }
        }
        needed.sort_unstable();
        Ok(needed)
    }

    /// A block, from its `0 FILE` line on.
    pub fn write_block(&self, id: BlockId, out: &mut Lines) -> Result<()> {
        self.write_file_line(id, out)?;
        for (_, line) in self.following(self.blocks[id].head) {
            if !matches!(line.role, Role::Stray) {
                out.copy(&line.text)?;
            }
        }
        self.write_strays(id, out)
    }

    pub fn write_file_line(&self, id: BlockId, out: &mut Lines) -> Result<()> {
        match &self.lines[self.blocks[id].head].text[..] {
            [] => out.line("0 FILE ", self.spelling(self.blocks[id].name)),
            own => out.copy(own),
        }
    }

    /// The lines that must follow a block, where they stood within it.
    pub fn write_strays(&self, id: BlockId, out: &mut Lines) -> Result<()> {
        let lines = self.following(self.blocks[id].head).map(|(_, line)| line);
        lines.filter(|line| matches!(line.role, Role::Stray)).try_for_each(|it| out.copy(&it.text))
    }

    pub fn write_preamble_data(&self, out: &mut Lines) -> Result<()> {
        out.copy(if self.preamble.has_data { &self.preamble.text } else { &[] })
    }

    /// The images that follow blocks.
    pub fn write_data(&self, out: &mut Lines) -> Result<()> {
        let afters = self.blocks.iter().map(|block| &block.after);
        afters.filter(|after| after.has_data).try_for_each(|after| out.copy(&after.text))
    }

    pub fn finish(&self, Lines { mut bytes, .. }: Lines) -> Result<Vec<u8>> {
        if self.has_byte_order_mark {
            memory::extend(&mut bytes, BYTE_ORDER_MARK)?;
            bytes.rotate_right(BYTE_ORDER_MARK.len());
        }
        Ok(bytes)
    }
}
