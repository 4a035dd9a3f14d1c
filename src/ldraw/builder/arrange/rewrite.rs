//! Changes a submodel's lines into a group's.

use glam::DAffine3;

use super::Group;
use super::pairing::{Objects, Wanted};
use crate::job::Job;
use crate::ldraw::builder::document::{BlockId, LineId, NameId, Placed, Role};
use crate::ldraw::builder::history::Change;
use crate::ldraw::builder::inline::INHERITED;
use crate::ldraw::builder::pose::shortened;
use crate::ldraw::builder::{Builder, ItemId};
use crate::{Error, Result, memory};

impl Builder {
    /// Opens `block`, makes it equal to `group`, and gives the item of each of the group's lines.
    pub(super) fn rewrite(
        &mut self,
        block: BlockId,
        group: &Group,
        objects: &mut Objects,
        job: &mut Job,
    ) -> Result<Vec<ItemId>> {
        self.open = block;
        let pairing = self.pair(block, group, objects, job)?;
        for id in pairing.gone {
            self.change(Change::Unlink(id.0 as LineId))?;
        }
        let mut items = Vec::new();
        memory::reserve(&mut items, group.lines.len())?;
        for (wanted, source) in group.lines.iter().zip(pairing.sources) {
            if items.len() % 4096 == 4095 {
                job.progress(1.0)?;
            }
            self.check_step(wanted.step)?;
            let color = if wanted.color == group.color { INHERITED } else { wanted.color };
            let Some((id, old)) = source else {
                let placement = self.written(wanted, None)?;
                items.push(self.place(Placed::new(wanted.name, color, placement, wanted.step))?);
                continue;
            };
            let color = if wanted.is_colored(old.color, group.color) { old.color } else { color };
            if color != old.color || !wanted.lies_at(&old.placement) {
                let placement = self.written(wanted, Some(&old.placement))?;
                self.reword(id, Placed { color, placement, ..old })?;
            }
            if wanted.step != old.step {
                self.change(Change::Unlink(id.0 as LineId))?;
                self.append(id.0 as LineId, block, wanted.step)?;
            }
            items.push(id);
        }
        Ok(items)
    }

    /// A new submodel with all the lines of `original`.
    pub(super) fn copy_block(&mut self, original: BlockId, name: NameId) -> Result<BlockId> {
        let mut file_line = self.document.text();
        file_line.line("0 FILE ", self.document.spelling(name))?;
        let copy = self.document.new_block(name, file_line.bytes)?;
        let from = &self.document.blocks[original];
        let scope = (memory::copied(&from.colors)?, from.draws, from.needs_scope);
        let (mut line, tail) = (self.document.lines[from.head].next, from.tail);
        let to = &mut self.document.blocks[copy];
        (to.colors, to.draws, to.needs_scope) = scope;
        let before = to.tail;
        self.change(Change::SetLive(copy, true))?;

        while line != tail {
            let source = &self.document.lines[line];
            let (role, mut text) = (source.role, self.document.text());
            line = source.next;
            if matches!(role, Role::Stray) {
                continue;
            }
            for row in source.text.split_inclusive(|&byte| byte == b'\n') {
                // In a file whose lines end in CR alone, a row is many of them.
                if row.starts_with(b"0 Name:") && !row.trim_ascii_end().contains(&b'\r') {
                    text.line("0 Name: ", self.document.spelling(name))?;
                } else {
                    text.copy(row)?;
                }
            }
            let line = self.document.new_line(text.bytes, role)?;
            let step = self.document.blocks[copy].step_ends.len() as u32;
            self.change(Change::Link { line, before, step })?;
        }
        Ok(copy)
    }

    /// The numbers to write: each of `old` that still holds, and short ones for the rest.
    fn written(&self, wanted: &Wanted, old: Option<&DAffine3>) -> Result<DAffine3> {
        let (new, slack) = (wanted.placement.to_cols_array(), wanted.slack());
        let placement = DAffine3::from_cols_array(&std::array::from_fn(|i| {
            let kept = old.map(|old| old.to_cols_array()[i]);
            let kept = kept.filter(|kept| (kept - new[i]).abs() <= slack[i]);
            kept.unwrap_or_else(|| shortened(new[i], slack[i] / 2.0))
        }));
        if placement.matrix3.determinant() == 0.0
            && old.is_none_or(|old| old.matrix3 != placement.matrix3)
        {
            let name = self.document.name(wanted.name);
            return Err(Error::invalid(format!("arrange: a \"{name}\" is flat. Is a scale 0?")));
        }
        Ok(placement)
    }
}
