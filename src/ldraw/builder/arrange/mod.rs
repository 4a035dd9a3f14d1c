//! Makes a model equal to a hierarchy that was rearranged in an engine, and changes as few lines as
//! that takes.
//!
//! Groups are settled from the leaves up. One that still equals its submodel keeps it. One that
//! differs is written into the submodel if nothing else needs that as it was, and else into a copy.

mod pairing;
mod rewrite;

use glam::{DAffine3, DMat3, DVec3};

use self::pairing::{Objects, Wanted};
use super::document::{BlockId, MAIN, NameId};
use super::history::Change;
use super::inline::INHERITED;
use super::pose::{Frame, is_writable};
use super::{Builder, ItemId, Pose};
use crate::check::Check;
use crate::job::Job;
use crate::ldraw::limits;
use crate::table::Table;
use crate::{Error, Result, memory};

/// The most unequal groups of one name that a new one is compared with.
const MOST_VERSIONS: usize = 16;

/// One object of a hierarchy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arranged<'a> {
    /// The index of an earlier node that is a group, or `None` at the top.
    pub parent: Option<u32>,
    /// Whether it is a submodel that consists of its children. If not, it is placed as it is.
    pub is_group: bool,
    /// The part or the submodel.
    pub name: &'a str,
    /// The LDraw colour that it shows. 16 is that of its parent.
    pub color: u32,
    /// Where it is in the frame of the top, and not in its parent's.
    pub pose: Pose,
    /// The building step of its parent that adds it, from 0.
    pub step: u32,
    /// The item that it stands for, if it is at the top and that is known.
    pub item: Option<ItemId>,
}

/// The top of the hierarchy, or one of its groups.
struct Group {
    /// The parent's index, and its own among the parent's lines.
    place: Option<(usize, usize)>,
    /// The colour that 16 stands for within it.
    color: u32,
    /// From the top's frame into its own.
    inward: DAffine3,
    /// How far from the top's origin it lies, which its rounding grows with.
    reach: f64,
    lines: Vec<Wanted>,
    is_unchanged: bool,
}

/// The submodels that groups of one name have become.
#[derive(Default)]
struct Versions {
    blocks: Vec<BlockId>,
    /// The last number that a copy's name was given.
    number: u32,
}

impl Builder {
    /// Makes the current submodel equal to a hierarchy, as one edit, and gives the item of each node
    /// at the top. `unit` is the length of an LDraw unit in the poses. Parts may collide or be missing.
    ///
    /// A line that a loaded scene has no node for stays: a primitive, or a part that is missing.
    /// So does a submodel that is no longer placed.
    pub fn arrange(&mut self, nodes: &[Arranged], unit: f32) -> Result<Vec<Option<ItemId>>> {
        Check("arrange").within("unit", unit, 1e-9..=1e9)?;
        if nodes.len() as u64 > limits::NODES {
            return Err(limits::too_many_nodes(nodes.len() as u64));
        }
        let options = self.options.clone();
        let mut job = Job::start(&options)?;
        let mut frame = self.frame();
        frame.unit = unit.into();
        let mut groups = self.groups_of(nodes, frame)?;
        let mut objects = Objects::of(groups.iter().flat_map(|group| &group.lines))?;
        let kept = self.find_unchanged(&mut groups, &mut objects, &mut job)?;

        let (top, mut items) = (self.open, memory::filled(nodes.len(), None)?);
        self.edit(|builder| {
            let has_changed = builder.settle(&mut groups, &kept, &mut objects, &mut job);
            builder.open = top;
            if has_changed? {
                builder.change(Change::Refresh)?;
            }
            report(&mut job, 1.0)?;
            let placed = builder.rewrite(top, &groups[0], &mut objects, &mut job)?;
            let at_top = items.iter_mut().zip(nodes).filter(|(_, node)| node.parent.is_none());
            at_top.zip(placed).for_each(|((item, _), id)| *item = Some(id));
            builder.check_nesting()
        })?;
        Ok(items)
    }

    /// Checks the nodes, and sorts them into the top and its groups. A parent comes first.
    fn groups_of(&mut self, nodes: &[Arranged], frame: Frame) -> Result<Vec<Group>> {
        let group = |place, color, inward, reach| Group {
            place,
            color,
            inward,
            reach,
            lines: Vec::new(),
            is_unchanged: true,
        };
        let mut groups = vec![group(None, INHERITED, DAffine3::IDENTITY, 0.0)];
        let mut group_of = memory::filled(nodes.len(), None)?;
        for (index, node) in nodes.iter().enumerate() {
            let fault = |what: &str| {
                Error::invalid(format!("arrange: node {index} ({:?}) {what}", node.name))
            };
            let parent = node.parent.map_or(Some(0), |parent| *group_of.get(parent as usize)?);
            let parent = parent.ok_or_else(|| fault("has a parent that is no earlier group"))?;
            let placement = unrounded(node.pose, frame);
            let local = groups[parent].inward * placement;
            if !is_writable(&placement) || !is_writable(&local) {
                return Err(fault("is not within 1e9 LDraw units of its parent and the top"));
            }
            if node.is_group && !placement.inverse().is_finite() {
                return Err(fault("is flat. Is a scale 0?"));
            }
            let (color, reach) =
                (self.checked_color(node.color, false)?, placement.translation.length());
            let color = if color == INHERITED { groups[parent].color } else { color };
            let wanted = Wanted {
                name: self.document.name_id(node.name)?,
                is_group: node.is_group,
                color,
                placement: local,
                reach: reach + groups[parent].reach,
                step: node.step,
                item: node.item.filter(|_| parent == 0),
            };
            let place = (parent, groups[parent].lines.len());
            memory::push(&mut groups[parent].lines, wanted)?;
            if node.is_group {
                group_of[index] = Some(groups.len());
                memory::push(&mut groups, group(Some(place), color, placement.inverse(), reach))?;
            }
        }
        Ok(groups)
    }

    /// Marks the groups that equal their submodels, and gives the names that must keep their meaning.
    fn find_unchanged(
        &self,
        groups: &mut [Group],
        objects: &mut Objects,
        job: &mut Job,
    ) -> Result<Table<NameId, ()>> {
        let document = &self.document;
        let mut needed = Vec::new();
        for index in (1..groups.len()).rev() {
            report(job, 0.5 - 0.5 * index as f32 / groups.len() as f32)?;
            let Some((parent, line)) = groups[index].place else { continue };
            let name = groups[parent].lines[line].name;
            let block = document.submodel(name).filter(|&it| it != self.open && it != MAIN);
            let is_unchanged = match block.filter(|_| groups[index].is_unchanged) {
                Some(block) => self.pair(block, &groups[index], objects, job)?.is_same,
                None => false,
            };
            groups[index].is_unchanged = is_unchanged;
            groups[parent].is_unchanged &= is_unchanged;
            if is_unchanged {
                memory::push(&mut needed, name)?;
            }
        }
        for line in groups.iter().flat_map(|group| &group.lines).filter(|line| !line.is_group) {
            memory::push(&mut needed, line.name)?;
        }
        // The hierarchy says nothing of the submodels that lie outside the current one.
        let top = document.blocks[self.open].name;
        let inside = document.needed_by(&[top])?;
        for (id, block) in document.blocks.iter().enumerate() {
            if block.is_live && inside.binary_search(&id).is_err() {
                memory::push(&mut needed, block.name)?;
            }
        }
        let below = document.needed_by(&needed)?.into_iter().map(|id| document.blocks[id].name);
        let mut kept = Table::default();
        for name in below.chain(needed).chain([top]) {
            kept.index_or_add(name, || Ok(()))?;
        }
        Ok(kept)
    }

    /// Gives each changed group a submodel, and its line that name. Tells whether there was any.
    /// It leaves another block open.
    fn settle(
        &mut self,
        groups: &mut [Group],
        kept: &Table<NameId, ()>,
        objects: &mut Objects,
        job: &mut Job,
    ) -> Result<bool> {
        let mut all = Table::<NameId, Versions>::default();
        for index in (1..groups.len()).rev() {
            let group = &groups[index];
            let Some((parent, line)) = group.place.filter(|_| !group.is_unchanged) else {
                continue;
            };
            report(job, 1.0 - 0.5 * index as f32 / groups.len() as f32)?;
            let name = groups[parent].lines[line].name;
            let known = all.index_or_add(name, || Ok(Versions::default()))?;
            let versions = &mut all.items[known as usize];
            let mut equal = None;
            for &block in versions.blocks.iter().take(MOST_VERSIONS) {
                if equal.is_none() && self.pair(block, group, objects, job)?.is_same {
                    equal = Some(block);
                }
            }
            let block = match equal {
                Some(block) => block,
                None => {
                    let is_free = versions.blocks.is_empty() && kept.get(&name).is_none();
                    let block = self.block_for(name, is_free, &mut versions.number)?;
                    memory::push(&mut versions.blocks, block)?;
                    self.rewrite(block, group, objects, job)?;
                    block
                }
            };
            groups[parent].lines[line].name = self.document.blocks[block].name;
        }
        Ok(!all.items.is_empty())
    }

    /// The submodel `name` if it is free to change, or else a copy of it under a new name.
    fn block_for(&mut self, name: NameId, is_free: bool, number: &mut u32) -> Result<BlockId> {
        let original = self.document.submodel(name);
        match original {
            Some(block) if is_free => return Ok(block),
            None if is_free && self.document.block(name).is_none() => return self.declare(name),
            _ => {}
        }
        let shown = self.document.name(name).clone();
        let stem = shown.rsplit_once('.').map_or(&*shown, |(stem, _)| stem);
        let stem: String = stem.chars().take(60).collect();
        let fresh = loop {
            *number = (*number).max(1) + 1;
            let fresh = format!("{stem}-{number}.ldr");
            if self.document.find(&fresh).is_none() {
                break self.document.name_id(&fresh)?;
            }
        };
        // The main model may be a part, and a copy of its header would make the group one.
        match original.filter(|&block| !self.document.blocks[block].is_part) {
            Some(block) => self.copy_block(block, fresh),
            None => self.declare(fresh),
        }
    }
}

/// Reports `share`, as does all that is called until the next report.
fn report(job: &mut Job, share: f32) -> Result<()> {
    job.span = share..share;
    job.progress(0.0)
}

/// `pose` in LDraw's axes and units, with all its digits.
fn unrounded(pose: Pose, frame: Frame) -> DAffine3 {
    let [x, y, z] = DVec3::AXES.map(|it| frame.direction_in(pose.axes * frame.direction_out(it)));
    DAffine3::from_mat3_translation(DMat3::from_cols(x, y, z), frame.point_in(pose.position))
}
