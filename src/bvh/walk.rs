//! Finds the leaves of a tree that a ray meets, the nearer first.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::tree::{LANES, LEAF, MAX_DEPTH, Tree};
use crate::Ray;
use crate::bits::Ones;

/// The children still to visit, each with the distance at which the ray enters it.
pub type Stack = [(u32, f32); MAX_DEPTH * LANES];

/// One ray's way through one tree.
pub struct Walk<'a, S: Simd> {
    tree: &'a Tree,
    stack: &'a mut Stack,
    height: usize,
    origin: [f32x8<S>; 3],
    inverse: [f32x8<S>; 3],
    /// On each axis, the sides of a box by which the ray enters and leaves.
    sides: [(usize, usize); 3],
    start: f32x8<S>,
}

/// One over each component. It stays finite, so that no product with it is NaN.
#[inline(always)]
pub fn inverse(direction: Vec3) -> Vec3 {
    direction.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30))
}

impl<'a, S: Simd> Walk<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, tree: &'a Tree, stack: &'a mut Stack, ray: Ray, start: f32) -> Self {
        let (at, by) = (ray.origin, inverse(ray.direction));
        let sides = |axis: usize| if by[axis] < 0.0 { (axis + 3, axis) } else { (axis, axis + 3) };
        stack[0] = (0, start);
        Self {
            tree,
            stack,
            height: 1,
            origin: [f32x8::splat(simd, at.x), f32x8::splat(simd, at.y), f32x8::splat(simd, at.z)],
            inverse: [f32x8::splat(simd, by.x), f32x8::splat(simd, by.y), f32x8::splat(simd, by.z)],
            sides: [sides(0), sides(1), sides(2)],
            start: f32x8::splat(simd, start),
        }
    }

    /// The next leaf that the ray enters by `end`, which is finite.
    #[inline(always)]
    pub fn next_leaf(&mut self, end: f32) -> Option<usize> {
        let simd = self.start.simd;
        let end = end + end.abs() * SLACK;
        'stack: loop {
            self.height = self.height.checked_sub(1)?;
            let (mut child, entry) = self.stack[self.height];
            if entry > end {
                continue;
            }
            while child & LEAF == 0 {
                let node = &self.tree.nodes[child as usize];
                let (mut enter, mut leave) = (self.start, f32x8::splat(simd, end));
                for axis in 0..3 {
                    let (origin, inverse) = (self.origin[axis], self.inverse[axis]);
                    let near = f32x8::from_slice(simd, &node.sides[self.sides[axis].0]);
                    let far = f32x8::from_slice(simd, &node.sides[self.sides[axis].1]);
                    enter = enter.max((near - origin) * inverse);
                    leave = leave.min((far - origin) * inverse);
                }
                let met = enter.simd_le(leave + leave.abs() * SLACK).to_bitmask() & 0xff;
                let mut lanes = Ones(met);
                let Some(first) = lanes.next() else { continue 'stack };
                child = node.children[first];
                if lanes.0 == 0 {
                    continue;
                }
                // The nearest goes on, and the others are stacked in order.
                let (entries, floor) = (enter.to_array(), self.height);
                let mut nearest = (child, entries[first]);
                for lane in lanes {
                    let mut other = (node.children[lane], entries[lane]);
                    if other.1 < nearest.1 {
                        (nearest, other) = (other, nearest);
                    }
                    let mut at = self.height;
                    while at > floor && self.stack[at - 1].1 < other.1 {
                        self.stack[at] = self.stack[at - 1];
                        at -= 1;
                    }
                    self.stack[at] = other;
                    self.height += 1;
                }
                child = nearest.0;
            }
            return Some((child & !LEAF) as usize);
        }
    }
}

/// Rounding moves the distances to a box's sides by less than this share of them (Ize, "Robust BVH
/// ray traversal", 2013).
const SLACK: f32 = 4.0 * f32::EPSILON;
