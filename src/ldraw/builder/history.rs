//! Undo and redo. Every edit is a few [`Change`]s, and making a change turns it into its inverse.

use std::mem::{swap, take};

use super::document::{BlockId, LineId, Role};
use super::{Builder, ItemId};
use crate::{Result, memory};

pub enum Change {
    Link {
        line: LineId,
        before: LineId,
        step: u32,
    },
    Unlink(LineId),
    /// Gives an item's line another colour or placement.
    Reword {
        line: LineId,
        text: Vec<u8>,
        role: Role,
    },
    SetLive(BlockId, bool),
    /// Comes with changes inside submodels that the current one may place.
    Refresh,
}

#[derive(Default)]
pub struct History {
    /// What undoes each of the first `done`, and then what redoes the rest.
    entries: Vec<Entry>,
    done: usize,
    /// What undoes the edit that is under way.
    pending: Vec<Change>,
    open_groups: usize,
    /// Whether the next edit joins the last.
    joins: bool,
    /// The revision with all undone.
    first_revision: u64,
    last_revision: u64,
}

struct Entry {
    change: Change,
    /// The submodel that was current.
    open: BlockId,
    /// Whether one undo takes it and the entry before.
    joins: bool,
    /// After its edit.
    revision: u64,
}

impl History {
    fn revision(&self) -> u64 {
        self.entries[..self.done].last().map_or(self.first_revision, |entry| entry.revision)
    }

    pub fn clear(&mut self) {
        self.first_revision = self.revision();
        (self.entries, self.done, self.joins) = (Vec::new(), 0, false);
    }

    /// For another model.
    pub fn start_anew(&mut self) {
        let revision = self.last_revision + 1;
        *self = Self { first_revision: revision, last_revision: revision, ..Self::default() };
    }

    /// Makes the pending changes the last edit, in place of all that could be redone.
    fn commit(&mut self, open: BlockId) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        memory::reserve(&mut self.entries, self.pending.len())?;
        self.entries.truncate(self.done);
        self.last_revision += 1;
        for change in self.pending.drain(..) {
            let joins = std::mem::replace(&mut self.joins, true);
            self.entries.push(Entry { change, open, joins, revision: self.last_revision });
        }
        (self.done, self.joins) = (self.entries.len(), self.open_groups > 0);
        Ok(())
    }
}

impl Builder {
    /// Makes all edits until the matching [`end_undo_group`](Self::end_undo_group) one undo. Groups nest.
    pub fn begin_undo_group(&mut self) {
        self.history.open_groups += 1;
    }

    /// Ends a group, if one is open.
    pub fn end_undo_group(&mut self) {
        self.history.open_groups = self.history.open_groups.saturating_sub(1);
        self.history.joins &= self.history.open_groups > 0;
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        self.history.done > 0
    }

    /// Whether there is an edit to redo.
    pub fn can_redo(&self) -> bool {
        self.history.done < self.history.entries.len()
    }

    /// Takes back the last edit or group, in the submodel where it was made, which becomes the
    /// current one. Ends any open group. False if there was nothing to undo.
    pub fn undo(&mut self) -> bool {
        let can = self.can_undo();
        self.replay(|history, is_first| {
            let goes_on = if is_first { can } else { history.entries[history.done].joins };
            history.done -= usize::from(goes_on);
            goes_on.then_some(history.done)
        });
        can
    }

    /// Makes again what [`undo`](Self::undo) took back. False if there was nothing to redo.
    pub fn redo(&mut self) -> bool {
        let can = self.can_redo();
        self.replay(|history, is_first| {
            history.entries.get(history.done).filter(|entry| is_first || entry.joins)?;
            history.done += 1;
            Some(history.done - 1)
        });
        can
    }

    /// Forgets all that could be undone or redone.
    pub fn clear_history(&mut self) {
        self.history.clear();
    }

    /// A number for the model as it is. Each edit or open gives one that is new, and undo and redo
    /// bring old ones back. So the model is as it was saved if this is as it was then.
    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    /// Makes the change of each entry that `next` chooses.
    fn replay(&mut self, next: impl Fn(&mut History, bool) -> Option<usize>) {
        let mut history = take(&mut self.history);
        (history.open_groups, history.joins) = (0, false);
        let mut is_first = true;
        while let Some(index) = next(&mut history, take(&mut is_first)) {
            self.switch_to(history.entries[index].open);
            self.apply(&mut history.entries[index].change);
        }
        self.history = history;
    }

    /// Runs one edit. If it fails, the changes that it made are taken back.
    pub(super) fn edit<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let marked = self.changed.items().len();
        let outcome = run(self).and_then(|made| self.history.commit(self.open).map(|()| made));
        if outcome.is_err() {
            while let Some(mut change) = self.history.pending.pop() {
                self.apply(&mut change);
            }
            self.changed.truncate(marked);
        }
        outcome
    }

    /// Makes one change of an [`edit`](Self::edit).
    pub(super) fn change(&mut self, mut change: Change) -> Result<()> {
        memory::reserve(&mut self.history.pending, 1)?;
        self.changed.cover(self.document.lines.len())?;
        self.moved.cover(self.document.lines.len())?;
        if let Change::Link { line, before, .. } = change {
            let block = self.document.lines[before].block.expect("a line goes before a linked one");
            self.document.make_room(line, block)?;
        }
        self.apply(&mut change);
        self.history.pending.push(change);
        Ok(())
    }

    /// Makes `change`, and leaves its inverse there. It allocates nothing.
    fn apply(&mut self, change: &mut Change) {
        let renumbered = |id| self.changed.mark(id);
        let (id, has_moved) = match *change {
            Change::Link { line, before, step } => {
                self.document.link(line, before, step, renumbered);
                *change = Change::Unlink(line);
                (line, true)
            }
            Change::Unlink(line) => {
                let (before, step) = self.document.unlink(line, renumbered);
                *change = Change::Link { line, before, step };
                (line, true)
            }
            Change::Reword { line: id, ref mut text, ref mut role } => {
                let line = &mut self.document.lines[id];
                let before = line.placed().map(|placed| placed.placement);
                swap(&mut line.text, text);
                swap(&mut line.role, role);
                (id, before != line.placed().map(|placed| placed.placement))
            }
            Change::Refresh => return self.arrive_in(self.open),
            Change::SetLive(block, is_live) => {
                *change = Change::SetLive(block, !is_live);
                return self.document.set_live(block, is_live);
            }
        };
        if self.document.lines[id].placed().is_some() {
            self.changed.mark(ItemId(id as u32));
            if has_moved {
                self.moved.mark(ItemId(id as u32));
            }
        }
    }
}
