//! A file as its lines, each with the bytes that it came with.
//!
//! A block's lines are a doubly linked list within one array. A line that is taken out keeps its
//! index, which is its item's id, so taking out and putting back cost the same in any model.

use std::iter::successors;

use glam::DAffine3;

use super::ItemId;
use super::line::{self, Lines};
use crate::ldraw::limits;
use crate::ldraw::name::{Key, shown};
use crate::table::Table;
use crate::{Result, Text, memory};

/// An index into [`Document::lines`].
pub type LineId = usize;

/// An index into [`Document::blocks`].
pub type BlockId = usize;

/// The model itself.
pub const MAIN: BlockId = 0;

/// An index into [`Document::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NameId(pub u32);

#[derive(Default)]
pub struct Document {
    pub lines: Vec<Line>,
    pub blocks: Vec<Block>,
    pub names: Table<Key, Name>,
    /// Names that are not UTF-8, or very long, by what callers are shown of them.
    pub aliases: Table<Key, NameId>,
    /// The colour codes that the file used or defined when it was read.
    pub codes: Table<u32, ()>,
    pub has_byte_order_mark: bool,
    /// What ends the file's first line, and so each new one.
    pub ending: &'static [u8],
    /// What comes before the first `0 FILE`.
    pub preamble: Outside,
}

/// Text that belongs to no block.
#[derive(Default)]
pub struct Outside {
    pub text: Vec<u8>,
    /// Whether there is a `0 !DATA` in it.
    pub has_data: bool,
}

/// One or more lines of the file, which stay together.
pub struct Line {
    pub text: Vec<u8>,
    pub role: Role,
    /// `None` while it is taken out.
    pub block: Option<BlockId>,
    pub previous: LineId,
    pub next: LineId,
}

#[derive(Clone, Copy)]
pub enum Role {
    /// A type 1 line, after the meta lines that speak of it alone, such as `0 BFC INVERTNEXT`.
    Item(Placed),
    /// The `0 STEP` or `0 ROTSTEP` that ends this step.
    StepEnd(u32),
    /// Comments, other meta lines, geometry, and what cannot be read.
    Other,
    /// `0 NOFILE` or `0 !DATA` in a file with no `0 FILE`. Within a block they would end it.
    Stray,
    /// The head or the tail of a block's list.
    End,
}

/// What a type 1 line says.
#[derive(Clone, Copy)]
pub struct Placed {
    pub name: NameId,
    pub color: u32,
    /// In LDraw's axes and units.
    pub placement: DAffine3,
    pub step: u32,
    /// Whether it follows `0 BFC INVERTNEXT`.
    pub is_inverted: bool,
    /// Whether it follows `0 !TEXMAP NEXT`.
    pub is_textured: bool,
}

pub struct Block {
    pub name: NameId,
    /// Its text is the `0 FILE` line, or nothing in a file without one.
    pub head: LineId,
    pub tail: LineId,
    pub step_ends: Vec<LineId>,
    pub item_count: usize,
    /// How often it places each name. A count may be 0.
    pub uses: Table<NameId, (NameId, u32)>,
    /// Its `0 !COLOUR` lines.
    pub colors: Vec<u8>,
    /// What lies between it and the next block.
    pub after: Outside,
    /// False once its making is undone.
    pub is_live: bool,
    /// Whether it is a part, a subpart or a primitive.
    pub is_part: bool,
    /// Whether it has faces or lines of its own.
    pub draws: bool,
    /// Whether its lines would mean something else in another block.
    pub needs_scope: bool,
}

pub struct Name {
    /// As it was first written.
    pub spelling: Vec<u8>,
    pub shown: Text,
    /// The first block of this name.
    pub block: Option<BlockId>,
    /// How many lines place it.
    pub use_count: u32,
    /// Whether it has been found outside the document.
    pub is_found: bool,
}

impl Name {
    pub fn key(&self) -> Key {
        Key::new(&self.spelling)
    }
}

impl Placed {
    pub fn new(name: NameId, color: u32, placement: DAffine3, step: u32) -> Self {
        Self { name, color, placement, step, is_inverted: false, is_textured: false }
    }
}

impl Line {
    pub fn placed(&self) -> Option<&Placed> {
        if let Role::Item(placed) = &self.role { Some(placed) } else { None }
    }
}

impl Block {
    /// The line before which a new line of `step` goes.
    pub fn end_of(&self, step: u32) -> LineId {
        self.step_ends.get(step as usize).copied().unwrap_or(self.tail)
    }

    /// The names that it places, each with how often.
    pub fn used(&self) -> impl Iterator<Item = (NameId, u32)> {
        self.uses.items.iter().copied().filter(|&(_, count)| count > 0)
    }
}

impl Document {
    /// The id of a name that a caller gives.
    pub fn name_id(&mut self, name: &str) -> Result<NameId> {
        self.find(name).map_or_else(|| self.intern(line::checked_name(name)?.as_bytes()), Ok)
    }

    /// The id of a name that is known, and that a line can end with.
    pub fn find(&self, name: &str) -> Option<NameId> {
        let key = Key::new(name.as_bytes());
        if key.bytes().is_empty() || name.contains(['\n', '\r']) {
            return None;
        }
        self.names.index(&key).map(NameId).or_else(|| self.aliases.get(&key).copied())
    }

    pub fn intern(&mut self, spelling: &[u8]) -> Result<NameId> {
        let key = Key::new(spelling);
        if let Some(index) = self.names.index(&key) {
            return Ok(NameId(index));
        }
        let (shown, spelling) = (shown(spelling), memory::copied(spelling)?);
        let alias = (shown.as_bytes() != spelling).then(|| Key::new(shown.as_bytes()));
        let name = Name { spelling, shown, block: None, use_count: 0, is_found: false };
        let id = NameId(self.names.add(key, name)?);
        alias.map(|alias| self.aliases.index_or_add(alias, || Ok(id))).transpose()?;
        Ok(id)
    }

    /// `stem.ldr`, with a number if that is taken.
    pub fn unused_name(&self, stem: &str) -> String {
        let mut name = format!("{stem}.ldr");
        for number in 2u32.. {
            if self.find(&name).is_none() {
                break;
            }
            name = format!("{stem}-{number}.ldr");
        }
        name
    }

    pub fn name(&self, id: NameId) -> &Text {
        &self.names.items[id.0 as usize].shown
    }

    pub fn spelling(&self, id: NameId) -> &[u8] {
        &self.names.items[id.0 as usize].spelling
    }

    pub fn block(&self, id: NameId) -> Option<BlockId> {
        self.names.items[id.0 as usize].block
    }

    /// The block of this name, if it can be edited.
    pub fn submodel(&self, id: NameId) -> Option<BlockId> {
        self.block(id).filter(|&block| block == MAIN || !self.blocks[block].is_part)
    }

    /// No text yet, with the file's line ending.
    pub fn text(&self) -> Lines {
        Lines::new(self.ending)
    }

    /// The lines after `line`, up to and with its block's tail.
    pub fn following(&self, line: LineId) -> impl Iterator<Item = (LineId, &Line)> + use<'_> {
        let next = |&id: &LineId| Some(self.lines[id].next).filter(|&next| next != id);
        successors(next(&line), next).map(|id| (id, &self.lines[id]))
    }

    pub fn items(&self, block: BlockId) -> impl Iterator<Item = (ItemId, &Placed)> + use<'_> {
        let lines = self.following(self.blocks[block].head);
        lines.filter_map(|(id, line)| Some((ItemId(id as u32), line.placed()?)))
    }

    /// A new line, which is in no block yet.
    pub fn new_line(&mut self, text: Vec<u8>, role: Role) -> Result<LineId> {
        let id = self.lines.len();
        if id >= limits::EDITED_LINES {
            return Err(limits::exceeded("there are too many lines to edit", limits::EDITED_LINES));
        }
        memory::push(&mut self.lines, Line { text, role, block: None, previous: id, next: id })?;
        Ok(id)
    }

    /// A new and empty block, which is not live yet.
    pub fn new_block(&mut self, name: NameId, file_line: Vec<u8>) -> Result<BlockId> {
        let id = self.blocks.len();
        if id >= limits::BLOCKS {
            return Err(limits::exceeded("there are too many submodels", limits::BLOCKS));
        }
        let (head, tail) =
            (self.new_line(file_line, Role::End)?, self.new_line(vec![], Role::End)?);
        (self.lines[head].next, self.lines[tail].previous) = (tail, head);
        (self.lines[head].block, self.lines[tail].block) = (Some(id), Some(id));
        let block = Block {
            name,
            head,
            tail,
            step_ends: Vec::new(),
            item_count: 0,
            uses: Table::default(),
            colors: Vec::new(),
            after: Outside::default(),
            is_live: false,
            is_part: false,
            draws: false,
            needs_scope: false,
        };
        memory::push(&mut self.blocks, block)?;
        Ok(id)
    }

    pub fn set_live(&mut self, id: BlockId, is_live: bool) {
        self.blocks[id].is_live = is_live;
        let named = &mut self.names.items[self.blocks[id].name.0 as usize].block;
        *named = if is_live { named.or(Some(id)) } else { None };
    }

    /// Allocates all that linking `line` into `block` takes, now and after any undo.
    pub fn make_room(&mut self, line: LineId, block: BlockId) -> Result<()> {
        match self.lines[line].role {
            Role::Item(Placed { name, .. }) => self.make_room_to_count(name, block),
            Role::StepEnd(_) => memory::reserve(&mut self.blocks[block].step_ends, 1),
            _ => Ok(()),
        }
    }

    pub fn make_room_to_count(&mut self, name: NameId, block: BlockId) -> Result<()> {
        self.blocks[block].uses.index_or_add(name, || Ok((name, 0))).map(drop)
    }

    /// Puts `line` before another, as a line of `step`. `renumbered` hears of each later item whose
    /// step that changes.
    pub fn link(&mut self, id: LineId, before: LineId, step: u32, renumbered: impl FnMut(ItemId)) {
        let Line { previous, block, .. } = self.lines[before];
        (self.lines[previous].next, self.lines[before].previous) = (id, id);
        let line = &mut self.lines[id];
        (line.previous, line.next, line.block) = (previous, before, block);
        if let Role::Item(Placed { step: own, .. }) | Role::StepEnd(own) = &mut line.role {
            *own = step;
        }
        self.account_for(id, 1, renumbered);
    }

    /// Takes a line out, and gives what [`link`](Self::link) needs to put it back.
    pub fn unlink(&mut self, id: LineId, renumbered: impl FnMut(ItemId)) -> (LineId, u32) {
        self.account_for(id, -1, renumbered);
        let Line { previous, next, role, .. } = self.lines[id];
        (self.lines[previous].next, self.lines[next].previous) = (next, previous);
        self.lines[id].block = None;
        match role {
            Role::Item(Placed { step, .. }) | Role::StepEnd(step) => (next, step),
            _ => (next, 0),
        }
    }

    /// Notes that `block` places `name` once more, or once less.
    pub fn count(&mut self, name: NameId, block: BlockId, change: i32) {
        let uses = &mut self.blocks[block].uses;
        let index = uses.index(&name).expect("room was made for the count");
        let in_all = &mut self.names.items[name.0 as usize].use_count;
        for count in [&mut uses.items[index as usize].1, in_all] {
            *count = count.wrapping_add_signed(change);
        }
    }

    /// Brings counts and step numbers up to date with a line that comes (1) or goes (-1).
    fn account_for(&mut self, id: LineId, change: i32, mut renumbered: impl FnMut(ItemId)) {
        let block = self.lines[id].block.expect("the line is linked");
        let Block { step_ends, item_count, tail, .. } = &mut self.blocks[block];
        match self.lines[id].role {
            Role::Item(placed) => {
                *item_count = item_count.wrapping_add_signed(change as isize);
                self.count(placed.name, block, change);
            }
            Role::StepEnd(step) => {
                if change > 0 {
                    step_ends.insert(step as usize, id);
                } else {
                    step_ends.remove(step as usize);
                }
                let mut later = self.lines[id].next;
                while later != *tail {
                    let line = &mut self.lines[later];
                    if let Role::Item(Placed { step, .. }) | Role::StepEnd(step) = &mut line.role {
                        *step = step.wrapping_add_signed(change);
                    }
                    line.placed().inspect(|_| renumbered(ItemId(later as u32)));
                    later = line.next;
                }
            }
            _ => {}
        }
    }
}
