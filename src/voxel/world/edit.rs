//! Drawing a shape into a world, wholly or not at all.
//!
//! An edit is first weighed, which touches no cell. Its new nodes are then made beside the tree, and
//! swapped in. Swapping again undoes it.

use std::mem;

use glam::IVec3;

use super::chunk::{self, Cuts, Fit, Packer, SIDE};
use super::shapes::{Cover, Shape};
use super::span::{Cube, Span};
use super::tree::{BRANCH_BYTES, Node};
use super::{World, exposed};
use crate::{Error, ErrorKind, Result, memory};

/// One edit may work on a chunk for each of this many bytes of the budget.
const BYTES_A_CHUNK: usize = 4096;

/// The error for a job past the budget. `what` says what it takes.
pub(super) fn over_budget(what: impl std::fmt::Display, budget: usize) -> Error {
    let message = format!("voxel world: {what} than its budget of {budget} bytes allows");
    Error::new(ErrorKind::TooLarge, message + ". Raise the budget")
}

/// Refuses a uniform cube under which there must be more than `limit` exposed chunks: each column
/// of chunks through it ends in one.
pub(super) fn is_too_wide(cube: Cube, value: u16, limit: usize) -> bool {
    value != 0 && ((cube.side() / World::CHUNK) as u64).pow(2) > limit as u64
}

impl World {
    pub(super) fn draw(&mut self, shape: &dyn Shape, fit: Fit) -> Result<()> {
        if shape.span().is_empty() {
            return Ok(());
        }
        let (budget, limit) = (self.budget, (self.budget / BYTES_A_CHUNK).max(64));
        let too_many =
            || over_budget(format_args!("the edit changes more chunks (over {limit})"), budget);
        Scales { shape, limit, left: limit }.weigh(&self.root, Cube::ROOT).ok_or_else(too_many)?;

        let (packer, swaps, touched) = Default::default();
        let mut edit = Edit { shape, fit, budget, packer, swaps, touched, added: 0 };
        edit.visit(&self.root, Cube::ROOT)?;
        let Edit { mut swaps, touched, added, .. } = edit;
        let removed: usize = swaps.iter().map(|swap| swap.old_bytes).sum();
        let bytes = (self.bytes - removed).saturating_add(added);
        if bytes > budget {
            return Err(over_budget(
                format_args!("the edit needs more memory ({bytes} bytes)"),
                budget,
            ));
        }
        self.commit(&mut swaps, &touched, limit, &too_many)?;
        self.bytes = bytes;
        for swap in &swaps {
            self.bytes -= self.root.merge_above(Cube::ROOT, swap.cube.min);
        }
        Ok(())
    }

    /// Swaps new nodes in, and marks the chunks around `touched` that are exposed before or after.
    /// At most `limit` may be newly exposed.
    pub(super) fn commit(
        &mut self,
        swaps: &mut [Swap],
        touched: &[Span],
        limit: usize,
        too_many: &dyn Fn() -> Error,
    ) -> Result<()> {
        let marked = self.changed.len();
        let outcome = self.mark(touched, usize::MAX, too_many).and_then(|()| {
            self.swap(swaps);
            self.mark(touched, limit, too_many).inspect_err(|_| self.swap(swaps))
        });
        outcome.inspect_err(|_| self.changed.truncate(marked))
    }

    fn swap(&mut self, swaps: &mut [Swap]) {
        for swap in swaps {
            mem::swap(self.root.at(swap.cube), &mut swap.node);
        }
    }

    fn mark(&mut self, touched: &[Span], limit: usize, too_many: &dyn Fn() -> Error) -> Result<()> {
        let most = self.changed.len().saturating_add(limit);
        touched.iter().try_for_each(|span| {
            exposed::find(&self.root, span.with_rim(), |chunk| {
                self.changed.add(chunk)?;
                if self.changed.len() > most { Err(too_many()) } else { Ok(()) }
            })
        })
    }

    /// Changes one cell, which is not `value` yet, without making its chunk anew. False if it cannot.
    pub(super) fn set_in_place(&mut self, cell: IVec3, value: u16) -> Result<bool> {
        let (cube, near) = (Cube::chunk_at(cell), Span::cell(cell).with_rim());
        let marked = self.changed.len();
        // With this room, no mark below fails.
        self.changed.reserve(9)?;
        let is_inner = cube.span().contains(near);
        if !is_inner {
            exposed::find(&self.root, near, |chunk| self.changed.add(chunk))?;
        }
        let node = self.root.at(cube);
        let Node::Chunk(chunk) = node else {
            self.changed.truncate(marked);
            return Ok(false);
        };
        if !chunk[0].try_set(cell - cube.min, value) {
            self.changed.truncate(marked);
            return Ok(false);
        }
        if chunk[0].is_all_like(cell - cube.min) {
            self.bytes -= mem::replace(node, Node::Uniform(value)).bytes();
            self.bytes -= self.root.merge_above(Cube::ROOT, cell);
        }
        self.changed.add(Self::chunk_of(cell.to_array()))?;
        if !is_inner {
            exposed::find(&self.root, near, |chunk| self.changed.add(chunk))?;
        }
        Ok(true)
    }
}

/// What `shape` does to `node`.
fn cover(shape: &dyn Shape, node: &Node, cube: Cube) -> Cover {
    match (node, shape.cover(cube.span())) {
        (&Node::Uniform(own), _) if shape.draws_only(own) => Cover::Nothing,
        (&Node::Uniform(own), Cover::All(value)) if own == value => Cover::Nothing,
        (_, cover) => cover,
    }
}

/// Counts the chunks and the new branches that a shape cuts through.
struct Scales<'a> {
    shape: &'a dyn Shape,
    limit: usize,
    left: usize,
}

impl Scales<'_> {
    /// None as soon as there are too many.
    fn weigh(&mut self, node: &Node, cube: Cube) -> Option<()> {
        match cover(self.shape, node, cube) {
            Cover::All(value) if is_too_wide(cube, value, self.limit) => return None,
            Cover::Nothing | Cover::All(_) => return Some(()),
            Cover::Some => {}
        }
        let mut children =
            cube.children_in(if cube.is_chunk() { Span::NONE } else { self.shape.span() });
        if let Node::Branch(nodes) = node {
            return children.try_for_each(|(index, child)| self.weigh(&nodes[index], child));
        }
        self.left = self.left.checked_sub(1)?;
        children.try_for_each(|(_, child)| self.weigh(node, child))
    }
}

/// A node to put in the place of another.
pub(super) struct Swap {
    pub cube: Cube,
    pub node: Node,
    pub old_bytes: usize,
}

struct Edit<'a> {
    shape: &'a dyn Shape,
    fit: Fit,
    budget: usize,
    packer: Packer,
    swaps: Vec<Swap>,
    /// Boxes around the cells that change. They do not overlap.
    touched: Vec<Span>,
    /// The memory of the new nodes.
    added: usize,
}

impl Edit<'_> {
    /// Lists the swaps that draw the shape on a node of the tree.
    fn visit(&mut self, node: &Node, cube: Cube) -> Result<()> {
        if let (Node::Branch(children), Cover::Some) = (node, cover(self.shape, node, cube)) {
            let first = self.touched.len();
            for (index, child) in cube.children_in(self.shape.span()) {
                self.visit(&children[index], child)?;
            }
            self.join_touched(first);
        } else if let Some(new) = self.redraw(node, cube)? {
            memory::push(&mut self.swaps, Swap { cube, node: new, old_bytes: node.bytes() })?;
        }
        Ok(())
    }

    /// What a node becomes, if it changes. It is no branch that the shape cuts through.
    fn redraw(&mut self, node: &Node, cube: Cube) -> Result<Option<Node>> {
        let new = match (cover(self.shape, node, cube), node) {
            (Cover::Nothing, _) => None,
            (Cover::All(value), _) => {
                self.touch_unlike(node, cube, value)?;
                Some(Node::Uniform(value))
            }
            (Cover::Some, &Node::Uniform(value)) if !cube.is_chunk() => self.split(value, cube)?,
            (Cover::Some, _) => self.redraw_chunk(node, cube)?,
        };
        if self.added > self.budget {
            return Err(over_budget("the edit needs more memory", self.budget));
        }
        Ok(new)
    }

    fn split(&mut self, value: u16, cube: Cube) -> Result<Option<Node>> {
        let (mut children, first) = (Node::children(value)?, self.touched.len());
        for (index, child) in cube.children_in(self.shape.span()) {
            if let Some(new) = self.redraw(&Node::Uniform(value), child)? {
                children[index] = new;
            }
        }
        self.join_touched(first);
        let mut branch = Node::Branch(children);
        if !branch.merge() {
            self.added += BRANCH_BYTES;
        }
        Ok((!branch.is(value)).then_some(branch))
    }

    fn redraw_chunk(&mut self, node: &Node, cube: Cube) -> Result<Option<Node>> {
        let span = self.shape.span().seen_from(cube.min);
        let mut cuts = [1, 2].map(|axis| match self.fit {
            Fit::Tight => self.shape.cuts(span.min[axis]..span.end[axis]),
            Fit::Roomy => Cuts::ALL,
        });
        if let Node::Chunk(chunk) = node {
            cuts = [0, 1].map(|way| Cuts(cuts[way].0 | chunk[0].cuts[way].0));
        }
        let (rows, mut changed) = (&mut self.packer.rows, Span::NONE);
        rows.clear();
        memory::reserve(rows, cuts[0].count() * cuts[1].count())?;
        for (ys, zs) in chunk::row_runs(cuts) {
            let old = match node {
                Node::Chunk(chunk) => chunk[0].row(chunk[0].row_index(ys.start, zs.start)),
                Node::Uniform(value) => [*value; SIDE],
                Node::Branch(_) => unreachable!("a chunk's cube has no children"),
            };
            let mut row = old;
            self.shape.draw_row(cube.min + IVec3::new(0, ys.start, zs.start), &mut row);
            changed = changed.union(chunk::difference(&old, &row, &ys, &zs, cube.min));
            rows.push(row);
        }
        if changed.is_empty() {
            return Ok(None);
        }
        memory::push(&mut self.touched, changed)?;
        let new = self.packer.pack(cuts, self.fit)?;
        self.added += new.bytes();
        Ok(Some(new))
    }

    /// Notes the cells under `node` that are not `value`.
    fn touch_unlike(&mut self, node: &Node, cube: Cube, value: u16) -> Result<()> {
        match node {
            Node::Uniform(own) if *own == value => Ok(()),
            Node::Uniform(_) => memory::push(&mut self.touched, cube.span()),
            Node::Chunk(chunk) => {
                memory::push(&mut self.touched, chunk[0].span_unlike(value, cube.min))
            }
            Node::Branch(children) => {
                let first = self.touched.len();
                for (index, child) in children.iter().enumerate() {
                    self.touch_unlike(child, cube.child(index), value)?;
                }
                self.join_touched(first);
                Ok(())
            }
        }
    }

    /// Makes one box of those from `first` on, if together they are one.
    fn join_touched(&mut self, first: usize) {
        let parts = &self.touched[first..];
        let whole = parts.iter().copied().fold(Span::NONE, Span::union);
        if parts.len() > 1 && whole.volume() == parts.iter().map(|part| part.volume()).sum() {
            self.touched.truncate(first + 1);
            self.touched[first] = whole;
        }
    }
}
