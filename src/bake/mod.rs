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
pub(crate) use samples::Moments;

use crate::bits::key_of;
use crate::bvh::{Bvh, Instance};
use crate::edit::firsts;
use crate::job::Job;
use crate::mesh::{Affine, Attributes, OwnedMesh, Plan};
use crate::scene::Content;
use crate::{Attribute, Result, memory, workers};

/// The triangles in a task: a fifth of a millisecond's worth, or some tens if all are huge.
const TASK: usize = 32;

/// The share of a mesh's work that goes into rays.
const MEASURED: f32 = 0.95;

/// Triangles to bake.
pub(crate) trait Surface: Sync {
    fn vertex_count(&self) -> usize;
    fn position(&self, vertex: usize) -> Vec3;
    fn normal(&self, vertex: usize) -> Vec3;
    /// Clockwise from the front.
    fn triangles(&self) -> &[[u32; 3]];
}

/// A part's mesh has its lines after its triangles.
impl Surface for OwnedMesh {
    fn vertex_count(&self) -> usize {
        self.outline().vertex_count
    }

    fn position(&self, vertex: usize) -> Vec3 {
        self.vector(Attribute::Position, vertex)
    }

    fn normal(&self, vertex: usize) -> Vec3 {
        self.vector(Attribute::Normal, vertex)
    }

    fn triangles(&self) -> &[[u32; 3]] {
        &self.indices.as_chunks().0[..self.outline().triangle_count()]
    }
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

fn alone(mesh: &OwnedMesh, unit: f32, job: &mut Job) -> Result<OwnedMesh> {
    let bvh = Bvh::build(&[Instance { mesh, to_world: Affine::IDENTITY }], job)?;
    let around = Surroundings { bvh: &bvh, is_opaque: &|_| true, unit, error: 0.0 };
    let mut moments = Vec::new();
    job.within(0.0..MEASURED, |job| measure(mesh, &around, f32::INFINITY, &mut moments, job))?;
    let shades = job.within(MEASURED..1.0, |job| shades(mesh, &moments, unit, job))?;

    let mut baked = mesh.duplicate()?;
    baked.add_attributes(Attributes::of(&[Attribute::Uv2]))?;
    for (vertex, shade) in shades.into_iter().enumerate() {
        baked.set(Attribute::Uv2, vertex, shade);
    }
    Ok(baked)
}

/// Gives `moments` an item for each triangle. Those that it has already are kept. Those longer
/// than `long`, in LDraw units, are searched more closely for contrast.
pub(crate) fn measure(
    surface: &dyn Surface,
    around: &Surroundings,
    long: f32,
    moments: &mut Vec<Option<Moments>>,
    job: &Job,
) -> Result<()> {
    let triangles = surface.triangles();
    memory::resize(moments, triangles.len(), None)?;
    let count = triangles.len().div_ceil(TASK);
    workers::share(
        &mut [(); workers::MAX_THREADS][..count.min(job.options.threads as usize)],
        triangles.chunks(TASK).zip(moments.chunks_mut(TASK)),
        |done| job.progress(done as f32 / count as f32),
        |(), (triangles, moments)| {
            let mut probe = Probe::new(around);
            for (triangle, moments) in triangles.iter().zip(moments) {
                let corners = || triangle.map(|it| surface.position(it as usize));
                moments.get_or_insert_with(|| Moments::of(corners(), long, &mut probe));
            }
            Ok(())
        },
    )
}

/// UV2 for each vertex: the thickness in LDraw units, and the share of light that is shut out.
/// A vertex that is on no face gets zeros.
pub(crate) fn shades(
    surface: &dyn Surface,
    moments: &[Option<Moments>],
    unit: f32,
    job: &Job,
) -> Result<Vec<[f32; 2]>> {
    let knots = knots(surface, unit, job)?;
    let values = fit::solve(&knots, surface.triangles(), moments, &|| job.progress(0.0))?;
    let mut shades = Vec::new();
    let shade = |&knot: &u32| values[knot as usize].map_or([0.0; 2], probe::to_uv);
    memory::refill(&mut shades, knots.iter().map(shade))?;
    Ok(shades)
}

/// For each vertex, the first with its place and its normal. Those get one value, so that no seam
/// shows where only the colour changes.
fn knots(surface: &dyn Surface, unit: f32, job: &Job) -> Result<Vec<u32>> {
    let steps = |vector: Vec3| key_of(vector.round());
    firsts(surface.vertex_count(), job, |vertex| {
        (steps(surface.position(vertex) / unit * 16.0), steps(surface.normal(vertex) * 64.0))
    })
}
