//! The questions that a ray can ask.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::Bvh;
use super::pack::Shear;
use super::walk::{self, Stack, Walk};
use crate::Ray;
use crate::bits::Ones;

/// The sides of triangles that a ray can hit. A front is clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Faces {
    Fronts,
    Backs,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    /// The index of one of the instances that the hierarchy was built from.
    pub instance: u32,
    /// It counts through the mesh's submeshes of triangles, in their order.
    pub triangle: u32,
    /// From the ray's origin, in lengths of its direction.
    pub distance: f32,
    pub is_front: bool,
}

/// Casts one thread's rays, and allocates nothing. A range of distances includes both its ends,
/// and may begin behind the ray's origin. A ray that is not finite, or has no direction, hits nothing.
pub(crate) struct Caster<'a> {
    bvh: &'a Bvh,
    stacks: [Stack; 2],
    /// The leaves that it may still visit, which bounds its time. Without any, rays hit nothing.
    pub fuel: u64,
}

impl Bvh {
    pub fn caster(&self) -> Caster<'_> {
        Caster { bvh: self, stacks: [[(0, 0.0); _]; 2], fuel: u64::MAX }
    }
}

impl Caster<'_> {
    /// The nearest hit.
    pub fn first(&mut self, ray: Ray, range: Range<f32>, faces: Faces) -> Option<Hit> {
        let mut first = None;
        self.cast(ray, range, faces, &mut |hit| first.insert(hit).distance);
        first
    }

    /// Shows `visit` the hits, roughly the nearer first. It answers with the distance past which it
    /// wants no more: infinity changes nothing, and minus infinity ends the cast.
    pub fn cast(
        &mut self,
        ray: Ray,
        range: Range<f32>,
        faces: Faces,
        visit: &mut dyn FnMut(Hit) -> f32,
    ) {
        if let Some(range) = finite(ray, range) {
            dispatch!(self.bvh.level, simd => self.cast_with(simd, ray, range, faces, visit));
        }
    }

    #[inline(always)]
    fn cast_with<S: Simd>(
        &mut self,
        simd: S,
        ray: Ray,
        Range { start, mut end }: Range<f32>,
        faces: Faces,
        visit: &mut dyn FnMut(Hit) -> f32,
    ) {
        let [outer, inner] = &mut self.stacks;
        let mut bodies = Walk::new(simd, &self.bvh.tree, outer, ray, start);
        while let Some(instance) = bodies.next_leaf(end) {
            let Some(left) = self.fuel.checked_sub(1) else { return };
            self.fuel = left;
            let body = &self.bvh.bodies[instance];
            let (shape, ray) = (&self.bvh.shapes[body.shape as usize], body.local(ray));
            if !is_sound(ray) {
                continue;
            }
            let shear = Shear::of(ray);
            let mut packs = Walk::new(simd, &shape.tree, inner, ray, start);
            while let Some(pack) = packs.next_leaf(end) {
                let Some(left) = self.fuel.checked_sub(1) else { return };
                self.fuel = left;
                let pack = &shape.packs[pack];
                let Some(crossings) = shear.cross(simd, pack, faces) else { continue };
                for lane in Ones(crossings.lanes) {
                    let distance = crossings.distances[lane];
                    if (start..=end).contains(&distance) {
                        end = end.min(visit(Hit {
                            instance: instance as u32,
                            triangle: pack.triangles[lane],
                            distance,
                            is_front: crossings.fronts >> lane & 1 == 1,
                        }));
                        if end < start {
                            return;
                        }
                    }
                }
            }
        }
    }

    /// Shows `visit` each instance whose box, as it is placed, the ray crosses within `range`, with
    /// the distances at which it is inside. They come in no order.
    pub fn cross_boxes(
        &mut self,
        ray: Ray,
        range: Range<f32>,
        visit: &mut dyn FnMut(usize, Range<f32>),
    ) {
        let Some(Range { start, end }) = finite(ray, range) else { return };
        let (bvh, stack) = (self.bvh, &mut self.stacks[0]);
        dispatch!(bvh.level, simd => {
            let mut bodies = Walk::new(simd, &bvh.tree, stack, ray, start);
            while let Some(instance) = bodies.next_leaf(end) {
                let Some(left) = self.fuel.checked_sub(1) else { return };
                self.fuel = left;
                let body = &bvh.bodies[instance];
                let (bounds, ray) = (bvh.shapes[body.shape as usize].bounds, body.local(ray));
                let inverse = walk::inverse(ray.direction);
                let (a, b) = ((bounds.min - ray.origin) * inverse, (bounds.max - ray.origin) * inverse);
                let inside = a.min(b).max_element().max(start)..a.max(b).min_element().min(end);
                if inside.start <= inside.end {
                    visit(instance, inside);
                }
            }
        });
    }
}

/// `range` with finite ends, if the ray can hit anything in it.
fn finite(ray: Ray, range: Range<f32>) -> Option<Range<f32>> {
    let range = range.start.clamp(-1e37, 1e37)..range.end.clamp(-1e37, 1e37);
    (is_sound(ray) && range.start <= range.end).then_some(range)
}

#[inline(always)]
fn is_sound(ray: Ray) -> bool {
    let size = ray.direction.abs().element_sum();
    size > 0.0 && size + ray.origin.abs().element_sum() < 1e37
}
