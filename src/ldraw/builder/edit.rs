//! The edits. Each checks what it is given, and then makes a few [`Change`]s.

use glam::DAffine3;

use super::document::{BlockId, LineId, MAIN, NameId, Placed, Role};
use super::history::Change;
use super::inline::INHERITED;
use super::pose::{is_writable, tidied};
use super::{Builder, ItemId, Pose, line};
use crate::check::Check;
use crate::ldraw::limits;
use crate::{Error, ErrorKind, Result, memory};

const CHECK: Check = Check("builder");

impl Builder {
    /// Places a part or a submodel, at the end of `step`. Steps are made up to that one.
    pub fn add(&mut self, name: &str, color: u32, pose: Pose, step: u32) -> Result<ItemId> {
        let (color, placement) =
            (self.checked_color(color, self.is_strict)?, self.frame().placement_in(pose)?);
        let name = self.document.name_id(name)?;
        self.check_step(step)?;
        self.check_nesting_with(name)?;
        self.refuse_unknown(name)?;
        if self.is_strict {
            self.refuse_collision(name, &placement, None)?;
        }
        self.edit(|builder| builder.place(Placed::new(name, color, placement, step)))
    }

    /// Moves, turns or scales an item.
    pub fn set_pose(&mut self, id: ItemId, pose: Pose) -> Result<()> {
        let old = self.require(id)?;
        let placement = self.frame().moved(&old.placement, pose)?;
        if placement == old.placement {
            return Ok(());
        }
        if self.is_strict {
            self.refuse_collision(old.name, &placement, Some(id))?;
        }
        self.edit(|builder| builder.reword(id, Placed { placement, ..old }))
    }

    /// Gives an item an LDraw colour code, or a colour of its own as `0x2RRGGBB`.
    pub fn set_color(&mut self, id: ItemId, color: u32) -> Result<()> {
        let old = self.require(id)?;
        if color == old.color {
            return Ok(());
        }
        let color = self.checked_color(color, self.is_strict)?;
        self.edit(|builder| builder.reword(id, Placed { color, ..old }))
    }

    /// Moves an item to the end of another step. Steps are made up to that one.
    pub fn set_step(&mut self, id: ItemId, step: u32) -> Result<()> {
        if step == self.require(id)?.step {
            return Ok(());
        }
        self.check_step(step)?;
        self.edit(|builder| {
            builder.change(Change::Unlink(id.0 as LineId))?;
            builder.append(id.0 as LineId, builder.open, step)
        })
    }

    /// Takes an item away. A submodel stays in the model when its last item goes.
    pub fn remove(&mut self, id: ItemId) -> Result<()> {
        self.require(id)?;
        self.edit(|builder| builder.change(Change::Unlink(id.0 as LineId)))
    }

    /// Writes a comment at the end of `step`, a line for each line of `text`.
    pub fn add_comment(&mut self, text: &str, step: u32) -> Result<()> {
        self.check_step(step)?;
        let mut lines = self.document.text();
        lines.comment(if text.is_empty() { "\n" } else { text })?;
        self.edit(|builder| {
            let line = builder.document.new_line(lines.bytes, Role::Other)?;
            builder.append(line, builder.open, step)
        })
    }

    /// Makes an empty step, which gets the number `step`. The items of later steps are renumbered.
    pub fn insert_step(&mut self, step: u32) -> Result<()> {
        let count = self.step_count();
        if step > count {
            return Err(CHECK.fail("step", step, format_args!("from 0 to {count}")));
        }
        self.check_step(count)?;
        let (document, block) = (&self.document, &self.document.blocks[self.open]);
        let before = match step {
            _ if step == count => block.tail,
            // The header stays at the top.
            0 => (document.following(block.head))
                .find(|(_, line)| !matches!(line.role, Role::Other))
                .map_or(block.tail, |(id, _)| id),
            _ => document.lines[block.end_of(step - 1)].next,
        };
        self.edit(|builder| builder.end_step(before, step.min(count - 1)))
    }

    /// Joins a step to the one before, or the first to the second. No item is removed.
    pub fn remove_step(&mut self, step: u32) -> Result<()> {
        match self.step_count() {
            1 => return Err(Error::invalid("builder: the only step cannot be removed")),
            count if step >= count => {
                return Err(CHECK.fail("step", step, format_args!("from 0 to {}", count - 1)));
            }
            _ => {}
        }
        let end = self.document.blocks[self.open].end_of(step.saturating_sub(1));
        self.edit(|builder| builder.change(Change::Unlink(end)))
    }

    /// Makes an empty submodel, to [`enter`](Self::enter) and to [`add`](Self::add). By custom its
    /// name ends in `.ldr`.
    pub fn add_submodel(&mut self, name: &str) -> Result<()> {
        let name = self.free_name(name)?;
        self.edit(|builder| builder.declare(name).map(drop))
    }

    /// Moves `items` into a new submodel, and places that so that nothing seems to move. Its origin
    /// is the first item's, its step is their earliest, and within it they keep their steps' order.
    pub fn group(&mut self, items: &[ItemId], name: &str) -> Result<ItemId> {
        let first = items.first().ok_or_else(|| CHECK.fail("items", "empty", "one or more"))?;
        let origin = DAffine3::from_translation(self.require(*first)?.placement.translation);
        let mut members = Vec::new();
        for (index, &id) in items.iter().enumerate() {
            memory::push(&mut members, (self.require(id)?.step, index, id))?;
        }
        members.sort_unstable();
        let name = self.free_name(name)?;
        self.edit(|builder| {
            let block = builder.declare(name)?;
            for (step, together) in (0..).zip(members.chunk_by(|a, b| a.0 == b.0)) {
                for &(.., id) in together {
                    // One that was given twice has gone already.
                    if builder.placed(id).is_some() {
                        builder.move_into(id, &origin, block, step)?;
                    }
                }
            }
            let id = builder.place(Placed::new(name, INHERITED, origin, members[0].0))?;
            builder.check_nesting().map(|()| id)
        })
    }

    pub(super) fn require(&self, id: ItemId) -> Result<Placed> {
        let rule = || format!("an item of the current submodel, \"{}\"", self.current());
        self.placed(id).ok_or_else(|| CHECK.fail("item", id.0 as i32, rule()))
    }

    /// Unless `is_strict`, it takes a code that some other library may have.
    pub(super) fn checked_color(&self, color: u32, is_strict: bool) -> Result<u32> {
        let unusual = if is_strict { line::CLASSIC_CODES } else { line::KNOWN_CODES };
        line::checked_color(color, unusual, || {
            let mut libraries = self.origin.bundle.iter().chain([&self.library]);
            self.document.codes.index(&color).is_some()
                || libraries.any(|it| it.color(color).is_some())
        })
    }

    /// A strict builder takes only what it can find.
    pub(super) fn refuse_unknown(&mut self, name: NameId) -> Result<()> {
        if !self.is_strict || self.exists(name)? {
            return Ok(());
        }
        let (name, search) = (self.document.name(name), self.origin.search(&self.library));
        let advice = if name.contains('.') { "" } else { ". A part's name ends in \".dat\"" };
        Err(Error::new(ErrorKind::Io, format!("part \"{name}\" is not in {search}{advice}")))
    }

    pub(super) fn check_step(&self, step: u32) -> Result<()> {
        if step < self.step_count().max(limits::STEPS) {
            return Ok(());
        }
        Err(CHECK.fail("step", step as i32, format_args!("from 0 to {}", limits::STEPS - 1)))
    }

    /// The current submodel may be one that the main model does not place.
    pub(super) fn check_nesting(&self) -> Result<()> {
        const MOST: usize = limits::DEPTH - limits::PART_DEPTH;
        let in_main = if self.open == MAIN { Ok(0) } else { self.document.depth(MAIN) };
        if self.document.depth(self.open)?.max(in_main?) > MOST {
            return Err(limits::exceeded("submodels are nested too deeply", MOST));
        }
        Ok(())
    }

    /// Refuses to place `name` once more, if the model would then not load.
    fn check_nesting_with(&mut self, name: NameId) -> Result<()> {
        let is_flat = |block: BlockId| {
            let block = &self.document.blocks[block];
            block.is_part && block.used().all(|(name, _)| self.document.block(name).is_none())
        };
        if self.document.block(name).is_none_or(|block| block != self.open && is_flat(block)) {
            return Ok(());
        }
        self.document.make_room_to_count(name, self.open)?;
        self.document.count(name, self.open, 1);
        let outcome = self.check_nesting();
        self.document.count(name, self.open, -1);
        outcome
    }

    /// A name for a new submodel, which must not change what any line places.
    fn free_name(&mut self, name: &str) -> Result<NameId> {
        let id = self.document.name_id(line::checked_name(name)?)?;
        let known = &self.document.names.items[id.0 as usize];
        if known.block.is_some() || known.use_count > 0 || (self.is_strict && self.exists(id)?) {
            let rule = "one that no submodel or part has, in the model or in the library";
            return Err(CHECK.fail("name", format_args!("{name:?}"), rule));
        }
        Ok(id)
    }

    pub(super) fn declare(&mut self, name: NameId) -> Result<BlockId> {
        let (mut file_line, mut header) = (self.document.text(), self.document.text());
        file_line.line("0 FILE ", self.document.spelling(name))?;
        header.line("0 Name: ", self.document.spelling(name))?;
        let block = self.document.new_block(name, file_line.bytes)?;
        self.change(Change::SetLive(block, true))?;
        let header = self.document.new_line(header.bytes, Role::Other)?;
        self.append(header, block, 0).map(|()| block)
    }

    pub(super) fn place(&mut self, placed: Placed) -> Result<ItemId> {
        let mut text = self.document.text();
        text.place(self.document.spelling(placed.name), placed.color, &placed.placement)?;
        let line = self.document.new_line(text.bytes, Role::Item(placed))?;
        self.append(line, self.open, placed.step).map(|()| ItemId(line as u32))
    }

    pub(super) fn reword(&mut self, id: ItemId, new: Placed) -> Result<()> {
        let (old, line) = (self.require(id)?, id.0 as LineId);
        let (prefix, own) = line::split_last(&self.document.lines[line].text);
        let mut text = self.document.text();
        text.copy(prefix)?;
        text.reword(own, &old, &new)?;
        self.change(Change::Reword { line, text: text.bytes, role: Role::Item(new) })
    }

    /// Moves an item into `block`, which will be placed at `origin`.
    fn move_into(
        &mut self,
        id: ItemId,
        origin: &DAffine3,
        block: BlockId,
        step: u32,
    ) -> Result<()> {
        let mut placed = self.require(id)?;
        placed.placement.translation = tidied(origin.inverse() * placed.placement).translation;
        if !is_writable(&placed.placement) {
            return Err(limits::too_far());
        }
        self.reword(id, placed)?;
        self.change(Change::Unlink(id.0 as LineId))?;
        self.document.blocks[block].needs_scope |= placed.is_textured;
        self.append(id.0 as LineId, block, step)
    }

    /// Links `line` at the end of `step`, which is made if need be.
    pub(super) fn append(&mut self, line: LineId, block: BlockId, step: u32) -> Result<()> {
        for last in self.document.blocks[block].step_ends.len() as u32..step {
            self.end_step(self.document.blocks[block].tail, last)?;
        }
        self.change(Change::Link { line, before: self.document.blocks[block].end_of(step), step })
    }

    fn end_step(&mut self, before: LineId, step: u32) -> Result<()> {
        let mut text = self.document.text();
        text.line("0 STEP", &[])?;
        let line = self.document.new_line(text.bytes, Role::StepEnd(step))?;
        self.change(Change::Link { line, before, step })
    }
}
