//! Casts rays at placed meshes, through a bounding volume hierarchy of two levels: a tree over the
//! placements, and one for each distinct mesh. So memory follows the meshes, not their placements.
//!
//! No ray slips between triangles of a mesh that share an edge, and every CPU finds the same hits
//! in the same order.

mod cast;
mod nearest;
mod pack;
mod shortlist;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

use fearless_simd::Level;
use glam::{Mat3, Vec3};

pub(crate) use cast::{Caster, Faces, Hit};
use pack::Pack;
pub(crate) use shortlist::Shortlist;
use tree::{LANES, Tree};

use crate::job::Job;
use crate::mesh::{Affine, OwnedMesh, Plan};
use crate::table::Table;
use crate::{Attribute, Bounds, Primitive, Ray, Result, memory};

/// One placement of a mesh. Those of one mesh, by its address, share a tree.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub mesh: &'a OwnedMesh,
    /// A mirror leaves the fronts outside. No ray hits a mesh that this flattens.
    pub to_world: Affine,
}

/// What rays are cast at. It holds its own copy of the triangles.
pub(crate) struct Bvh {
    /// Each leaf is the index of a body.
    tree: Tree,
    /// One for each instance.
    bodies: Vec<Body>,
    shapes: Vec<Shape>,
    level: Level,
}

/// An instance, with the way into its mesh's frame.
struct Body {
    shape: u32,
    origin: Vec3,
    to_mesh: Mat3,
}

/// A mesh's triangles.
struct Shape {
    /// Each leaf is the index of a pack.
    tree: Tree,
    packs: Vec<Pack>,
    bounds: Bounds,
}

impl Bvh {
    /// Lines are left out, and so is what is not finite. It lets the job cancel, at a share of 0.
    pub fn build(instances: &[Instance], job: &Job) -> Result<Self> {
        let (mut bodies, mut boxes) = (Vec::new(), Vec::new());
        let mut shapes = Table::<*const OwnedMesh, Shape>::default();
        for (index, Instance { mesh, to_world }) in instances.iter().enumerate() {
            if index % 4096 == 0 {
                job.progress(0.0)?;
            }
            let shape = shapes.index_or_add(*mesh, || Shape::of(mesh, job))?;
            let Shape { bounds, packs, .. } = &shapes.items[shape as usize];
            let linear = to_world.linear.as_dmat3();
            let to_mesh = linear.try_inverse().map_or(Mat3::NAN, |inverse| inverse.as_mat3());
            let bounds = padded(to_world.bounds(*bounds));
            let is_sound = to_mesh.is_finite() && (bounds.max - bounds.min).is_finite();
            if is_sound && !packs.is_empty() {
                memory::push(&mut boxes, (bounds, index as u32))?;
            }
            let body = Body { shape, origin: to_world.translation, to_mesh };
            memory::push(&mut bodies, body)?;
        }
        let tree = Tree::build(&mut boxes, 1, job, |leaf| Ok(leaf[0].1))?;
        Ok(Self { tree, bodies, shapes: shapes.items, level: job.options.simd.level })
    }
}

impl Body {
    /// `ray` in the mesh's frame, where distances along it are the same numbers.
    #[inline(always)]
    fn local(&self, ray: Ray) -> Ray {
        Ray {
            origin: self.to_mesh * (ray.origin - self.origin),
            direction: self.to_mesh * ray.direction,
        }
    }
}

impl Shape {
    fn of(mesh: &OwnedMesh, job: &Job) -> Result<Self> {
        let corners = |triangle: u32| {
            let indices = &mesh.indices[triangle as usize..][..3];
            [0, 1, 2].map(|corner| mesh.vector(Attribute::Position, indices[corner] as usize))
        };
        // Each triangle's first index, and its box with its number.
        let (mut firsts, mut boxes) = (Vec::new(), Vec::new());
        memory::reserve(&mut firsts, mesh.outline().triangle_count())?;
        memory::reserve(&mut boxes, mesh.outline().triangle_count())?;
        for part in &mesh.outline().submeshes {
            if part.primitive != Primitive::Triangles {
                continue;
            }
            for first in (part.first_index..part.first_index + part.index_count).step_by(3) {
                if firsts.len() % 65536 == 0 {
                    job.progress(0.0)?;
                }
                let corners = corners(first);
                if corners.iter().all(|corner| corner.is_finite()) {
                    boxes.push((padded(Bounds::around(corners)), firsts.len() as u32));
                }
                firsts.push(first);
            }
        }
        let bounds = boxes.iter().map(|item| item.0).reduce(Bounds::union).unwrap_or_default();
        let mut packs = Vec::new();
        let tree = Tree::build(&mut boxes, LANES, job, |leaf| {
            let mut pack = Pack::EMPTY;
            for (lane, &(_, triangle)) in leaf.iter().enumerate() {
                pack.set(lane, triangle, corners(firsts[triangle as usize]));
            }
            memory::push(&mut packs, pack)?;
            Ok(packs.len() as u32 - 1)
        })?;
        Ok(Self { tree, packs, bounds })
    }
}

/// `bounds`, grown by a few roundings, so that a ray along one of its sides is inside.
fn padded(Bounds { min, max }: Bounds) -> Bounds {
    let pad = min.abs().max(max.abs()).max_element() * 4.0 * f32::EPSILON;
    Bounds { min: min - pad, max: max + pad }
}
