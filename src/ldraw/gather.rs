//! Finds and parses every file that a model needs, each once, a level of nesting at a time.

use std::sync::Arc;

use super::file::{Document, File, Kind, Mention, Reference};
use super::name::Key;
use super::reader::Reader;
use crate::job::Job;
use crate::table::Table;
use crate::workers;
use crate::{Result, Text, memory};

/// An index into [`Model::files`].
pub type FileId = usize;

/// The model itself.
pub const ROOT: FileId = 0;

/// The share of a load that gathering is taken to be.
pub const PROGRESS: f32 = 0.5;

#[derive(Default)]
pub struct Model {
    pub files: Vec<Entry>,
    pub missing: Vec<Text>,
}

/// A file, and how it is tied to the others.
pub struct Entry {
    pub file: Arc<File>,
    pub name: Text,
    pub kind: Kind,
    /// The file on disk that holds it, whose lines messages count.
    pub source: Text,
    /// The first block of that file.
    scope: FileId,
    /// False for a block that nothing places.
    pub is_used: bool,
    /// The file whose colour definitions it inherits.
    pub first_placer: Option<FileId>,
    /// For each mention, unless it is missing.
    targets: Vec<Option<FileId>>,
}

impl Entry {
    /// The file that one of its references places, unless that is missing.
    pub fn target(&self, reference: &Reference) -> Option<FileId> {
        self.targets[reference.mention as usize]
    }

    /// How a warning about one of its lines begins.
    pub fn place(&self, line: u32) -> String {
        format!("{}:{line}", self.source)
    }
}

impl Model {
    pub fn gather(name: &str, bytes: &[u8], reader: &Reader, job: &mut Job) -> Result<Self> {
        let (model, blocks, outside) = Default::default();
        let mut gatherer = Gatherer { model, blocks, outside, reader };
        gatherer.add(Text::new(name), &reader.read(name, bytes)?, None, job)?;
        gatherer.model.files[ROOT].is_used = true;

        let (mut level, mut done) = (vec![ROOT], 0.0);
        while !level.is_empty() {
            // Nobody knows how many levels there are, so each takes a third of what is left.
            let shares = done..done + (PROGRESS - done) / 3.0;
            done = shares.end;
            gatherer.fetch(&level, shares, job)?;
            level = gatherer.link(&level, job)?;
        }
        Ok(gatherer.model)
    }
}

struct Gatherer<'a> {
    model: Model,
    /// The blocks of MPD files, by scope and name.
    blocks: Table<(FileId, Key), FileId>,
    /// What was looked for in folders and the library.
    outside: Table<Key, Option<FileId>>,
    reader: &'a Reader<'a>,
}

impl Gatherer<'_> {
    /// Takes in the blocks of one file on disk. `shelved_as` is what its folder makes it.
    fn add(
        &mut self,
        source: Text,
        document: &Document,
        mut shelved_as: Option<Kind>,
        job: &mut Job,
    ) -> Result<FileId> {
        let scope = self.model.files.len();
        for (line, warning) in &document.warnings {
            job.warn(format_args!("{source}:{line}: {warning}"));
        }
        for file in &document.files {
            let id = self.model.files.len();
            let mut name = &source;
            if let Some(block @ Mention { key, line, .. }) = &file.block {
                name = &block.name;
                let first = self.blocks.index_or_add((scope, key.clone()), || Ok(id))?;
                if self.blocks.items[first as usize] != id {
                    job.warn(format_args!(
                        "{source}:{line}: an earlier block is named \"{name}\" too, and is used"
                    ));
                }
            }
            let kind = match (shelved_as.take(), file.kind) {
                (Some(Kind::Part), _) => Kind::Part,
                (shelved_as, declared) => declared.or(shelved_as).unwrap_or_default(),
            };
            let entry = Entry {
                name: name.clone(),
                file: file.clone(),
                kind,
                source: source.clone(),
                scope,
                is_used: false,
                first_placer: None,
                targets: Vec::new(),
            };
            memory::push(&mut self.model.files, entry)?;
        }
        Ok(scope)
    }

    /// The block that `key` names within `entry`: one beside it, or else one of the model's.
    fn block(&self, entry: &Entry, key: &Key) -> Option<FileId> {
        [entry.scope, ROOT]
            .iter()
            .find_map(|&scope| self.blocks.get(&(scope, key.clone())).copied())
    }

    /// Reads and parses the files that `level` is the first to name.
    fn fetch(
        &mut self,
        level: &[FileId],
        shares: std::ops::Range<f32>,
        job: &mut Job,
    ) -> Result<()> {
        let first_slot = self.outside.items.len();
        let mut wanted = Vec::new();
        for &id in level {
            let entry = &self.model.files[id];
            for Mention { key, name, line } in &entry.file.mentions {
                if self.outside.index(key).is_none() && self.block(entry, key).is_none() {
                    self.outside.add(key.clone(), None)?;
                    memory::push(&mut wanted, (key.clone(), name.clone(), id, *line))?;
                }
            }
        }
        let threads =
            if self.reader.search.needs_callers_thread() { 1 } else { job.options.threads };
        let fetch = |(key, name, ..): &(Key, Text, FileId, u32)| self.reader.fetch(key, name);
        let fetched = workers::map_on(threads, job, shares, &wanted, fetch)?;
        for (slot, ((key, name, id, line), fetched)) in
            (first_slot..).zip(wanted.into_iter().zip(fetched))
        {
            if let Some((document, kind)) = fetched {
                self.outside.items[slot] = Some(self.add(name, &document, kind, job)?);
                continue;
            }
            let place = self.model.files[id].place(line);
            if key.path_below().is_some() {
                job.warn(format_args!("{place}: part \"{name}\" is not in {}", self.reader.search));
            } else {
                job.warn(format_args!(
                    "{place}: \"{name}\" leads outside the model's folder and the library, \
                     so it is not read"
                ));
            }
            memory::push(&mut self.model.missing, name)?;
        }
        Ok(())
    }

    /// Ties the files of `level` to those that they name, and gives the ones that are new.
    fn link(&mut self, level: &[FileId], job: &mut Job) -> Result<Vec<FileId>> {
        let mut next = Vec::new();
        for &id in level {
            let entry = &self.model.files[id];
            for &(line, rule) in &entry.file.faults {
                job.warn(format_args!("{}: skipped: {rule}", entry.place(line)));
            }
            let mut targets = memory::filled(entry.file.mentions.len(), None)?;
            for (target, Mention { key, .. }) in targets.iter_mut().zip(&entry.file.mentions) {
                *target = self.block(entry, key).or_else(|| *self.outside.get(key)?);
            }
            for &target in targets.iter().flatten() {
                let placed = &mut self.model.files[target];
                if !placed.is_used {
                    (placed.is_used, placed.first_placer) = (true, Some(id));
                    memory::push(&mut next, target)?;
                }
            }
            self.model.files[id].targets = targets;
        }
        Ok(next)
    }
}
