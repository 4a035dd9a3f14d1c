//! Follows submodels into submodels, and refuses cycles and excess.

use glam::DAffine3;

use super::document::{BlockId, Document, NameId};
use crate::ldraw::limits;
use crate::{Error, Result, memory};

/// What one block expands to. A depth of 0 is one that has not been measured.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: u64,
    depth: usize,
}

impl Document {
    /// The block of this name, if it is a submodel that is no more than its items.
    pub fn divisible(&self, name: NameId) -> Option<BlockId> {
        self.block(name).filter(|&id| !(self.blocks[id].is_part || self.blocks[id].draws))
    }

    /// Visits each part of the submodel `name` at `placement`. A part is its own only part, and so
    /// is a submodel with faces of its own.
    pub fn leaves(
        &self,
        name: NameId,
        placement: &DAffine3,
        visit: &mut dyn FnMut(NameId, &DAffine3) -> Result<()>,
    ) -> Result<()> {
        let lines_of = |name| self.divisible(name).map(|id| self.following(self.blocks[id].head));
        let Some(lines) = lines_of(name) else { return visit(name, placement) };
        let (mut chain, mut work) = (vec![(lines, *placement)], 0);
        while let Some((lines, outer)) = chain.last_mut() {
            let Some((_, line)) = lines.next() else {
                chain.pop();
                continue;
            };
            work += 1;
            if work > limits::WALKED_LINES {
                return Err(limits::too_many_walked_lines());
            }
            let Some(placed) = line.placed() else { continue };
            let placement = *outer * placed.placement;
            match lines_of(placed.name) {
                Some(_) if chain.len() >= limits::DEPTH => return Err(limits::too_deep()),
                Some(lines) => chain.push((lines, placement)),
                None => visit(placed.name, &placement)?,
            }
        }
        Ok(())
    }

    /// Refuses a block that would not load. It takes time by the submodels, not by their parts.
    pub fn check_nesting(&self, top: BlockId) -> Result<()> {
        self.depth(top).map(drop)
    }

    /// As [`check_nesting`](Self::check_nesting), and gives the files in its longest chain.
    pub fn depth(&self, top: BlockId) -> Result<usize> {
        const LEAF: Size = Size { nodes: 1, depth: 1 };
        let mut sizes = memory::filled(self.blocks.len(), Size::default())?;
        let mut chain = vec![(top, self.blocks[top].used())];
        while let Some((id, uses)) = chain.last_mut() {
            let id = *id;
            if let Some(inner) =
                uses.find_map(|it| self.block(it.0).filter(|&b| sizes[b].depth == 0))
            {
                if let Some(start) = chain.iter().position(|link| link.0 == inner) {
                    let ids = chain[start..].iter().map(|link| link.0).chain([inner]);
                    let names: Vec<&str> =
                        ids.map(|id| &**self.name(self.blocks[id].name)).collect();
                    let cycle = names.join(" -> ");
                    return Err(Error::invalid(format!("a submodel cannot hold itself: {cycle}")));
                }
                if chain.len() >= limits::DEPTH {
                    return Err(limits::too_deep());
                }
                chain.push((inner, self.blocks[inner].used()));
                continue;
            }
            let mut size = LEAF;
            for (name, count) in self.blocks[id].used() {
                let inner = self.block(name).map_or(LEAF, |block| sizes[block]);
                size.depth = size.depth.max(inner.depth + 1);
                if !self.blocks[id].is_part {
                    size.nodes =
                        size.nodes.saturating_add(inner.nodes.saturating_mul(count.into()));
                }
            }
            sizes[id] = size;
            chain.pop();
        }
        match sizes[top] {
            Size { depth, .. } if depth > limits::DEPTH => Err(limits::too_deep()),
            Size { nodes, .. } if nodes > limits::NODES => Err(limits::too_many_nodes(nodes)),
            Size { depth, .. } => Ok(depth),
        }
    }
}
