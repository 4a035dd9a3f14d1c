//! A tree of boxes that takes and gives up leaves one at a time, each in logarithmic time. A leaf
//! goes where it adds the least area, and rotations keep the heights of siblings within one.

use crate::lists::NONE;
use crate::{Bounds, Result, memory};

#[derive(Clone, Copy)]
struct Node {
    bounds: Bounds,
    /// Of a free node, the next free one.
    parent: u32,
    children: [u32; 2],
    /// 0 for a leaf.
    height: u32,
}

pub struct Boxes<T> {
    nodes: Vec<Node>,
    /// For each node that is a leaf.
    items: Vec<T>,
    root: u32,
    free: u32,
}

impl<T> Default for Boxes<T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), items: Vec::new(), root: NONE, free: NONE }
    }
}

impl<T: Copy> Boxes<T> {
    /// Gives the leaf, which is good until it is removed.
    pub fn insert(&mut self, bounds: Bounds, item: T) -> Result<u32> {
        memory::reserve(&mut self.nodes, 2)?;
        memory::reserve(&mut self.items, 2)?;
        let leaf = self.allocate(bounds, item);
        if self.root == NONE {
            self.root = leaf;
            return Ok(leaf);
        }
        let mut sibling = self.root;
        while self.node(sibling).height > 0 {
            let [a, b] = self.node(sibling).children;
            let cost = |child: u32| {
                let own = self.node(child).bounds;
                let grown = own.union(bounds).half_area();
                (grown - own.half_area(), grown)
            };
            sibling = if cost(b) < cost(a) { b } else { a };
        }
        let fork = self.allocate(bounds, item);
        self.replace(sibling, fork);
        self.adopt(fork, [sibling, leaf]);
        self.mend(self.node(fork).parent);
        Ok(leaf)
    }

    pub fn remove(&mut self, leaf: u32) {
        let fork = self.node(leaf).parent;
        if fork == NONE {
            self.root = NONE;
        } else {
            let [a, b] = self.node(fork).children;
            self.replace(fork, if a == leaf { b } else { a });
            self.mend(self.node(fork).parent);
            self.release(fork);
        }
        self.release(leaf);
    }

    pub fn get(&self, leaf: u32) -> &T {
        &self.items[leaf as usize]
    }

    /// The leaves that meet `region`.
    pub fn within(&self, region: Bounds) -> impl Iterator<Item = &T> {
        self.search(move |bounds| overlap(bounds, region).min_element() >= 0.0)
    }

    /// The leaves whose boxes are `wanted`, which every box around a wanted one must be too.
    /// Their order depends on the tree's history.
    pub fn search(&self, wanted: impl Fn(Bounds) -> bool) -> impl Iterator<Item = &T> {
        let mut next = self.root;
        std::iter::from_fn(move || {
            while next != NONE {
                let (at, node) = (next, self.node(next));
                let is_wanted = wanted(node.bounds);
                next = if is_wanted && node.height > 0 { node.children[0] } else { self.after(at) };
                if is_wanted && node.height == 0 {
                    return Some(self.get(at));
                }
            }
            None
        })
    }

    /// The node that follows all that is below `at`.
    fn after(&self, mut at: u32) -> u32 {
        while at != self.root {
            let parent = self.node(at).parent;
            match self.node(parent).children {
                [first, second] if first == at => return second,
                _ => at = parent,
            }
        }
        NONE
    }

    fn node(&self, at: u32) -> &Node {
        &self.nodes[at as usize]
    }

    fn allocate(&mut self, bounds: Bounds, item: T) -> u32 {
        let node = Node { bounds, parent: NONE, children: [NONE; 2], height: 0 };
        if self.free == NONE {
            self.nodes.push(node);
            self.items.push(item);
            return self.nodes.len() as u32 - 1;
        }
        let at = self.free;
        self.free = self.node(at).parent;
        (self.nodes[at as usize], self.items[at as usize]) = (node, item);
        at
    }

    fn release(&mut self, at: u32) {
        self.nodes[at as usize].parent = std::mem::replace(&mut self.free, at);
    }

    /// Hangs `new` where `old` hangs.
    fn replace(&mut self, old: u32, new: u32) {
        let parent = self.node(old).parent;
        self.nodes[new as usize].parent = parent;
        match self.nodes.get_mut(parent as usize) {
            Some(Node { children, .. }) => children[usize::from(children[1] == old)] = new,
            None => self.root = new,
        }
    }

    fn adopt(&mut self, fork: u32, children: [u32; 2]) {
        let [a, b] = children.map(|child| {
            self.nodes[child as usize].parent = fork;
            *self.node(child)
        });
        let (bounds, height) = (a.bounds.union(b.bounds), a.height.max(b.height) + 1);
        self.nodes[fork as usize] = Node { bounds, children, height, ..*self.node(fork) };
    }

    /// Fits and balances `fork` and all above it.
    fn mend(&mut self, mut fork: u32) {
        while fork != NONE {
            let [low, high] = self.by_height(fork);
            if self.node(high).height > self.node(low).height + 1 {
                let [mut stays, mut rises] = self.by_height(high);
                let area = |at: u32| self.node(at).bounds.union(self.node(low).bounds).half_area();
                if self.node(stays).height == self.node(rises).height && area(rises) < area(stays) {
                    (stays, rises) = (rises, stays);
                }
                self.adopt(high, [low, stays]);
                self.adopt(fork, [rises, high]);
            } else {
                self.adopt(fork, [low, high]);
            }
            fork = self.node(fork).parent;
        }
    }

    fn by_height(&self, fork: u32) -> [u32; 2] {
        let [a, b] = self.node(fork).children;
        if self.node(a).height <= self.node(b).height { [a, b] } else { [b, a] }
    }
}

/// How far two boxes reach into each other on each axis. It is negative across a gap.
pub fn overlap(a: Bounds, b: Bounds) -> glam::Vec3 {
    a.max.min(b.max) - a.min.max(b.min)
}

/// The cube that reaches `radius` from `center`.
pub fn cube(center: glam::Vec3, radius: f32) -> Bounds {
    Bounds { min: center - radius, max: center + radius }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn it_finds_what_a_list_does_through_any_edits() {
        let mut random = fastrand::Rng::with_seed(1);
        let any_box = |random: &mut fastrand::Rng| {
            cube(Vec3::from([(); 3].map(|()| random.f32() * 100.0)), random.f32() * 20.0)
        };
        let (mut boxes, mut list) = (Boxes::default(), Vec::<(u32, Bounds, u32)>::new());
        for turn in 0..4000 {
            // It grows and then empties, twice.
            if random.u32(..10) < if turn % 2000 < 900 { 2 } else { 8 } && !list.is_empty() {
                boxes.remove(list.remove(random.usize(..list.len())).0);
            } else {
                let bounds = any_box(&mut random);
                list.push((boxes.insert(bounds, turn).unwrap(), bounds, turn));
            }
            let region = any_box(&mut random);
            let mut found: Vec<u32> = boxes.within(region).copied().collect();
            found.sort_unstable();
            let meets = |it: &&(u32, Bounds, u32)| {
                it.1.min.cmple(region.max).all() && region.min.cmple(it.1.max).all()
            };
            assert_eq!(found, list.iter().filter(meets).map(|it| it.2).collect::<Vec<_>>());
        }
        assert!(boxes.nodes.len() < 1500, "freed nodes are used again");
    }

    #[test]
    fn rows_and_heaps_leave_it_shallow() {
        for step in [0.0, 1.0] {
            let mut boxes = Boxes::default();
            for index in 0..4096 {
                boxes.insert(cube(Vec3::X * step * index as f32, 0.5), ()).unwrap();
            }
            // The bound of Adelson-Velsky and Landis is 1.44 times the least height.
            assert!(boxes.node(boxes.root).height <= 17);
        }
    }
}
