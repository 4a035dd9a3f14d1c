//! Work on a whole [`Mesh`](crate::Mesh), whichever generator built it, or one that was
//! [read](crate::Mesh::read). Each call changes it in place, or fails and leaves it as it was.

mod copies;
mod places;
mod simplify;
mod snap;
mod unwrap;
mod weld;

pub use simplify::{SimplifyDesc, simplify};
pub use unwrap::{Atlas, UnwrapDesc, unwrap, unwrap_scene};
pub use weld::{WeldDesc, weld};

pub(crate) use places::{firsts, places};
pub(crate) use simplify::{Restraints, simplified, simplified_under};
pub(crate) use weld::welded;

use glam::Vec3;

use crate::mesh::{OwnedMesh, Plan};
use crate::{Attribute, Primitive, Submesh};

/// A submesh's triangles. One of lines has none.
pub(crate) fn triangles<'a>(mesh: &'a OwnedMesh, part: &Submesh) -> &'a [[u32; 3]] {
    if part.primitive == Primitive::Triangles { mesh.indices_of(part).as_chunks().0 } else { &[] }
}

/// Gives a vertex a unit normal, and turns its tangent to stay square to that.
fn set_normal(mesh: &mut OwnedMesh, vertex: usize, normal: Vec3) {
    mesh.set(Attribute::Normal, vertex, normal.to_array());
    if mesh.outline().attributes.has(Attribute::Tangent) {
        let across = normal.cross(mesh.vector(Attribute::Tangent, vertex));
        let across =
            if across.length_squared() > 1e-4 { across } else { normal.any_orthogonal_vector() };
        mesh.set(Attribute::Tangent, vertex, across.cross(normal).normalize().to_array());
    }
}
