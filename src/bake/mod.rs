//! Bakes the thickness of the plastic, and ambient occlusion, into vertices.
//!
//! A brick's vertices all lie in corners and on edges, where neither is what it is on the faces
//! between them. So the faces are measured, and the vertices get the values whose interpolation
//! comes nearest (Kavan, Bargteil and Sloan, "Least squares vertex baking", 2011).

mod fit;
mod probe;
mod samples;

use std::sync::Arc;

use glam::Vec3;
use probe::Probe;
pub(crate) use probe::Surroundings;
use samples::Moments;

use crate::bvh::{Bvh, Instance};
use crate::edit::{firsts, triangles};
use crate::job::Job;
use crate::mesh::{Affine, Attributes, OwnedMesh, Plan};
use crate::scene::Content;
use crate::{Attribute, Result, memory, workers};

/// The triangles in a task: about a millisecond's worth.
const TASK: usize = 128;

/// The share of a surface's work that goes into rays.
const MEASURED: f32 = 0.95;

/// The triangles to bake.
pub(crate) struct Surface<'a> {
    pub vertex_count: usize,
    /// A vertex's position and normal.
    pub vertex: &'a (dyn Fn(usize) -> (Vec3, Vec3) + Sync),
    /// Clockwise from the front.
    pub triangles: &'a [[u32; 3]],
    /// How far they may lie from the faces of their surroundings, for which they stand.
    pub error: f32,
}

/// Gives each mesh of `content` UV2, as if it were alone. `unit` is the length of an LDraw unit.
pub(crate) fn each_mesh(content: &mut Content, unit: f32, job: &mut Job) -> Result<()> {
    let size = |plan: &dyn Plan| plan.outline().triangle_count() as u64;
    let total: u64 = content.meshes.iter().map(|(_, plan)| size(&**plan)).sum();
    let (share, mut done) = (|done: u64| done as f32 / total.max(1) as f32, 0);
    for (_, plan) in &mut content.meshes {
        let shares = share(done)..share(done + size(&**plan));
        done += size(&**plan);
        let mesh = OwnedMesh::of(&**plan, job.options.simd)?;
        let baked = job.within(shares, |job| alone(&mesh, unit, job))?;
        *plan = Arc::new(baked);
    }
    Ok(())
}

fn alone(mesh: &OwnedMesh, unit: f32, job: &Job) -> Result<OwnedMesh> {
    let bvh = Bvh::build(&[Instance { mesh, to_world: Affine::IDENTITY }], job)?;
    let (outline, mut faces) = (mesh.outline(), Vec::new());
    memory::reserve(&mut faces, outline.triangle_count())?;
    faces.extend(outline.submeshes.iter().flat_map(|submesh| triangles(mesh, submesh)));
    let surface = Surface {
        vertex_count: outline.vertex_count,
        vertex: &|it| (mesh.vector(Attribute::Position, it), mesh.vector(Attribute::Normal, it)),
        triangles: &faces,
        error: 0.0,
    };
    let shades = shades(&surface, &Surroundings { bvh: &bvh, is_opaque: &|_| true, unit }, job)?;

    let mut baked = mesh.duplicate()?;
    baked.add_attributes(Attributes::of(&[Attribute::Uv2]))?;
    for (vertex, shade) in shades.into_iter().enumerate() {
        baked.set(Attribute::Uv2, vertex, shade);
    }
    Ok(baked)
}

/// UV2 for each vertex: the thickness in LDraw units, and the share of light that is shut out.
/// A vertex that is on no face gets zeros.
pub(crate) fn shades(surface: &Surface, around: &Surroundings, job: &Job) -> Result<Vec<[f32; 2]>> {
    let Surface { triangles, vertex, .. } = *surface;
    let knots = knots(surface, around.unit, job)?;

    let mut moments = memory::filled(triangles.len(), Moments::default())?;
    let count = triangles.len().div_ceil(TASK);
    workers::share(
        &mut [(); workers::MAX_THREADS][..count.min(job.options.threads as usize)],
        triangles.chunks(TASK).zip(moments.chunks_mut(TASK)),
        |done| job.progress(MEASURED * done as f32 / count as f32),
        |(), (triangles, moments)| {
            let mut probe = Probe::new(around, surface.error);
            for (triangle, moments) in triangles.iter().zip(moments) {
                *moments = Moments::of(triangle.map(|it| vertex(it as usize).0), &mut probe);
            }
            Ok(())
        },
    )?;

    let values = fit::solve(&knots, triangles, &moments, &|| job.progress(MEASURED))?;
    let mut shades = Vec::new();
    let shade = |&knot: &u32| values[knot as usize].map_or([0.0; 2], probe::to_uv);
    memory::refill(&mut shades, knots.iter().map(shade))?;
    Ok(shades)
}

/// For each vertex, the first with its place and its normal. Those get one value, so that no seam
/// shows where only the colour changes.
fn knots(surface: &Surface, unit: f32, job: &Job) -> Result<Vec<u32>> {
    // Adding zero turns -0 into 0.
    let steps = |vector: Vec3| (vector.round() + 0.0).to_array().map(f32::to_bits);
    firsts(surface.vertex_count, job, |index| {
        let (position, normal) = (surface.vertex)(index);
        (steps(position / unit * 16.0), steps(normal * 64.0))
    })
}
