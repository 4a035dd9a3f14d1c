//! Adds the built-in bricks to a file that places them, since no other program has them.

use std::borrow::Cow;

use super::document::{Document, MAIN};
use super::{Builder, FileFormat};
use crate::job::Job;
use crate::ldraw::library::Search;
use crate::ldraw::words::{Words, lines};
use crate::{Result, memory};

/// A built-in file's name and text.
type Brick = (String, Cow<'static, [u8]>);

impl Builder {
    /// As [`to_bytes`](Self::to_bytes), with a block for each built-in file that it needs.
    pub(super) fn to_portable_bytes(&self, format: FileFormat) -> Result<Vec<u8>> {
        let (mut job, search) = (Job::start(&self.options)?, self.origin.search(&self.library));
        let bytes = self.spell_out(format, &job)?;
        if self.document.builtin_bricks(&search)?.is_empty() {
            return Ok(bytes);
        }
        // Inlining may have left out a submodel, and the only `0 FILE` line.
        job.span = 1.0..1.0;
        let name = self.document.name(self.document.blocks[MAIN].name);
        let saved = Document::read(name, &bytes, &job)?;
        let bricks = saved.builtin_bricks(&search)?;
        if bricks.is_empty() {
            return Ok(bytes);
        }
        let mut out = saved.text();
        out.bytes = saved.whole(&job)?;
        out.line("0 NOFILE", &[])?;
        out.comment("Meshkiln's built-in bricks, for programs that lack them.")?;
        for (name, text) in &bricks {
            out.line("0 FILE ", name.as_bytes())?;
            for (_, Words(line)) in lines(text.trim_ascii_end()) {
                out.copy(line)?;
                out.end_line()?;
            }
        }
        Ok(out.bytes)
    }
}

impl Document {
    /// The files that it needs and that only the built-in bricks have, each once.
    fn builtin_bricks(&self, search: &Search) -> Result<Vec<Brick>> {
        let mut bricks = Vec::new();
        let add = |bricks: &mut Vec<Brick>, path: String| {
            let is_own = self.find(&path).is_some_and(|name| self.block(name).is_some());
            if is_own || bricks.iter().any(|brick| brick.0 == path) {
                return Ok(());
            }
            search.builtin(&path)?.map_or(Ok(()), |text| memory::push(bricks, (path, text)))
        };
        let placed = self.names.items.iter().filter(|name| name.use_count > 0);
        for path in placed.filter_map(|name| name.key().path_below()) {
            add(&mut bricks, path)?;
        }
        let mut next = 0;
        while let Some((_, text)) = bricks.get(next).cloned() {
            next += 1;
            for (_, mut words) in lines(&text) {
                if let (Some(b"1"), Some(name)) = (words.next(), words.last()) {
                    add(&mut bricks, String::from_utf8_lossy(name).into())?;
                }
            }
        }
        Ok(bricks)
    }
}
