//! Builds a tree of boxes with eight children a node, by the surface area heuristic over bins
//! (Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007).

use std::ops::Range;

use glam::Vec3;

use crate::job::Job;
use crate::{Bounds, Result, memory};

/// The children of a node, and the triangles of a pack.
pub const LANES: usize = 8;

/// Set in a child that is a leaf. Its other bits are then what the builder's caller gave.
pub const LEAF: u32 = 1 << 31;

/// From this depth on, items are halved by count, so that no input makes a tree deep.
const FREE_DEPTH: usize = 12;

/// No tree is deeper: halving leaves an eighth at each level, of fewer than 2^31 items.
pub const MAX_DEPTH: usize = FREE_DEPTH + 12;

const BINS: usize = 16;

/// The box that is a union's zero, and that no ray meets.
const NOWHERE: Bounds = Bounds { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

/// A box, and the number of what it holds.
pub type Item = (Bounds, u32);

pub struct Tree {
    /// The first is the root.
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Node {
    /// The children's least x, y and z, and then their greatest. An unused lane is inside out.
    pub sides: [[f32; LANES]; 6],
    /// Indices of nodes, or leaves.
    pub children: [u32; LANES],
}

impl Node {
    const EMPTY: Self = {
        let (least, most) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
        Self { sides: [least, least, least, most, most, most], children: [0; LANES] }
    };
}

impl Tree {
    /// Reorders `items`, and asks `leaf` for the number of each run of at most `leaf_size`.
    pub fn build(
        items: &mut [Item],
        leaf_size: usize,
        job: &Job,
        mut leaf: impl FnMut(&[Item]) -> Result<u32>,
    ) -> Result<Self> {
        let mut nodes = vec![Node::EMPTY];
        let mut waiting = Vec::from_iter((!items.is_empty()).then_some((0, 0..items.len(), 0)));
        let mut unreported = 0;
        while let Some((node, range, depth)) = waiting.pop() {
            let mut children = Vec::with_capacity(LANES);
            children.push((around(&items[range.clone()]), range));
            while children.len() < LANES {
                let is_free = depth < FREE_DEPTH;
                let Some(widest) = next_to_split(&children, leaf_size, is_free) else { break };
                let range = children.swap_remove(widest).1;
                unreported += range.len();
                if unreported > 1 << 15 {
                    job.progress(0.0)?;
                    unreported = 0;
                }
                let middle = range.start + split(&mut items[range.clone()], leaf_size, is_free);
                let halves = [range.start..middle, middle..range.end];
                children.extend(halves.map(|half| (around(&items[half.clone()]), half)));
            }
            for (lane, (bounds, range)) in children.into_iter().enumerate() {
                for axis in 0..3 {
                    nodes[node].sides[axis][lane] = bounds.min[axis];
                    nodes[node].sides[axis + 3][lane] = bounds.max[axis];
                }
                nodes[node].children[lane] = if range.len() <= leaf_size {
                    LEAF | leaf(&items[range])?
                } else {
                    waiting.push((nodes.len(), range, depth + 1));
                    memory::push(&mut nodes, Node::EMPTY)?;
                    nodes.len() as u32 - 1
                };
            }
        }
        Ok(Self { nodes })
    }
}

/// Of the children that are too large for a leaf, the one with the most area, or else the most items.
fn next_to_split(
    children: &[(Bounds, Range<usize>)],
    leaf_size: usize,
    by_area: bool,
) -> Option<usize> {
    let size = |index: &usize| {
        let (bounds, range) = &children[*index];
        if by_area { bounds.half_area() } else { range.len() as f64 }
    };
    let large = (0..children.len()).filter(|&index| children[index].1.len() > leaf_size);
    large.max_by(|a, b| size(a).total_cmp(&size(b)))
}

/// Moves the items of one half to the front, and says how many they are. Neither half is empty.
fn split(items: &mut [Item], leaf_size: usize, by_area: bool) -> usize {
    let center = |item: &Item| item.0.min * 0.5 + item.0.max * 0.5;
    let centers = Bounds::around(items.iter().map(center));
    let scale = BINS as f32 / (centers.max - centers.min);
    let bins_of = |item: &Item| {
        ((center(item) - centers.min) * scale).to_array().map(|at| (at as usize).min(BINS - 1))
    };
    if by_area && let Some((axis, last_bin)) = cheapest_cut(items, leaf_size, bins_of) {
        let mut count = 0;
        for index in 0..items.len() {
            if bins_of(&items[index])[axis] <= last_bin {
                items.swap(count, index);
                count += 1;
            }
        }
        return count;
    }
    // A whole sort by a key without ties, as a selection's order may change with Rust's version.
    let axis = (centers.max - centers.min).max_position();
    items.sort_unstable_by(|a, b| center(a)[axis].total_cmp(&center(b)[axis]).then(a.1.cmp(&b.1)));
    items.len() / 2
}

/// The axis, and the last bin of the first half. There is none if all items fall into one bin.
fn cheapest_cut(
    items: &[Item],
    leaf_size: usize,
    bins_of: impl Fn(&Item) -> [usize; 3],
) -> Option<(usize, usize)> {
    let mut bins = [[(NOWHERE, 0usize); BINS]; 3];
    for item in items {
        for (bins, bin) in bins.iter_mut().zip(bins_of(item)) {
            bins[bin] = (bins[bin].0.union(item.0), bins[bin].1 + 1);
        }
    }
    let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.union(b.0), a.1 + b.1);
    let cost =
        |(bounds, count): (Bounds, usize)| bounds.half_area() * count.div_ceil(leaf_size) as f64;
    let mut best = (f64::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let mut from = *bins;
        (0..BINS - 1).rev().for_each(|bin| from[bin] = join(from[bin], from[bin + 1]));
        let mut until = (NOWHERE, 0);
        for bin in (0..BINS - 1).filter(|&bin| bins[bin].1 > 0 && from[bin + 1].1 > 0) {
            until = join(until, bins[bin]);
            let sum = cost(until) + cost(from[bin + 1]);
            if sum < best.0 {
                best = (sum, Some((axis, bin)));
            }
        }
    }
    best.1
}

fn around(items: &[Item]) -> Bounds {
    items.iter().fold(NOWHERE, |bounds, item| bounds.union(item.0))
}
