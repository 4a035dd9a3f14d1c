//! Finding the triangles that a ray may hit, among ones of any size.

use glam::Vec3;

use super::probe::Probe;
use crate::terrain::FacetPlan;
use crate::{Bounds, Result, memory};

/// The most triangles in a leaf.
const LEAF: usize = 8;

fn corners(facets: &FacetPlan, triangle: u32) -> [Vec3; 3] {
    facets.triangles[triangle as usize].map(|point| {
        let [x, z] = facets.points[point as usize].map(|line| facets.frame.place(line as i32));
        Vec3::new(x, facets.heights[point as usize], z)
    })
}

/// A balanced hierarchy of boxes. Node 0 holds all of `order`, and the children `2n + 1` and
/// `2n + 2` of node `n` hold the two halves of its share.
#[derive(Default)]
pub(in crate::terrain) struct Tree {
    nodes: Vec<Node>,
    order: Vec<Item>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    bounds: Bounds,
    /// The axis along which its first child comes before its second: 0 for X, 1 for Z.
    axis: u8,
}

/// A triangle, and three times its centre in cells.
#[derive(Clone, Copy)]
struct Item {
    centre: [u32; 2],
    triangle: u32,
}

impl Tree {
    pub(super) fn make(&mut self, facets: &FacetPlan) -> Result<()> {
        let count = facets.triangles.len();
        let leaves = count.div_ceil(LEAF).next_power_of_two();
        memory::resize(&mut self.nodes, 2 * leaves - 1, Node::default())?;
        self.order.clear();
        memory::reserve(&mut self.order, count)?;
        self.order.extend((0..).zip(&facets.triangles).map(|(triangle, corners)| {
            let sum = |axis| corners.iter().map(|&i| facets.points[i as usize][axis]).sum::<u32>();
            Item { centre: [0, 1].map(sum), triangle }
        }));
        split(&mut self.nodes, 0, &mut self.order, facets);
        Ok(())
    }

    /// Tests the triangles that the ray comes near, roughly in the order in which it passes them.
    pub(super) fn search(&self, facets: &FacetPlan, probe: &mut Probe) {
        self.visit(0, &self.order, facets, probe);
    }

    fn visit(&self, node: usize, items: &[Item], facets: &FacetPlan, probe: &mut Probe) {
        let Node { bounds, axis } = self.nodes[node];
        if !probe.reaches(bounds) {
            return;
        }
        if items.len() <= LEAF {
            return items.iter().for_each(|item| probe.test(corners(facets, item.triangle)));
        }
        let halves: [_; 2] = items.split_at(items.len() / 2).into();
        let first = usize::from(probe.descends(2 * usize::from(axis)));
        for half in [first, 1 - first] {
            self.visit(2 * node + 1 + half, halves[half], facets, probe);
        }
    }
}

/// Orders `items`, fills in `node` and those below it, and gives its box.
fn split(nodes: &mut [Node], node: usize, items: &mut [Item], facets: &FacetPlan) -> Bounds {
    if items.len() <= LEAF {
        // Selection promises no order, and of two equally near triangles the first is kept.
        items.sort_unstable_by_key(|item| item.triangle);
        let corners = items.iter().flat_map(|item| corners(facets, item.triangle));
        nodes[node].bounds = Bounds::around(corners);
    } else {
        let [width, depth] = [0, 1].map(|axis| {
            let centres = items.iter().map(|item| item.centre[axis]);
            let (least, most) = centres.fold((u32::MAX, 0), |(a, b), c| (a.min(c), b.max(c)));
            most - least
        });
        let (axis, middle) = (usize::from(depth > width), items.len() / 2);
        let key = |item: &Item| u64::from(item.centre[axis]) << 32 | u64::from(item.triangle);
        items.select_nth_unstable_by_key(middle, key);
        let (first, second) = items.split_at_mut(middle);
        let bounds = split(nodes, 2 * node + 1, first, facets);
        let bounds = bounds.union(split(nodes, 2 * node + 2, second, facets));
        nodes[node] = Node { bounds, axis: axis as u8 };
    }
    nodes[node].bounds
}
