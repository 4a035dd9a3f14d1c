//! Lightmap UVs: the surface is cut into charts that lie flat, and those are packed into a square.

mod atlas;
mod charts;
mod cut;
mod desc;
mod flatten;
mod frame;
mod gaps;
mod overlap;
mod pack;
mod surface;
mod vertices;

use std::fmt::Display;

pub use desc::{Atlas, UnwrapDesc};
use surface::Surface;

use crate::job::Job;
use crate::mesh::OwnedMesh;
use crate::pace::Pace;
use crate::{Mesh, Result, Scene, memory};

/// Gives `mesh` lightmap UVs in UV1: within 0..1, with no overlaps, padded, and of even density.
/// Vertices are split along the seams. Triangles keep their order and their submeshes.
pub fn unwrap(mesh: &mut Mesh, desc: &UnwrapDesc) -> Result<Atlas> {
    desc.validate()?;
    mesh.edit(|mesh, job| unwrapped(mesh, "the mesh", desc, job))
}

/// As [`unwrap`], for each mesh of `scene`, in a square of its own. The atlas has the charts of all,
/// their mean fill, and the least density and the greatest resolution among them.
pub fn unwrap_scene(scene: &mut Scene, desc: &UnwrapDesc) -> Result<Atlas> {
    desc.validate()?;
    let mut atlases = Vec::new();
    scene.edit_meshes(|name, mesh, job| {
        let (mesh, atlas) = unwrapped(mesh, format_args!("{name:?}"), desc, job)?;
        memory::push(&mut atlases, atlas)?;
        Ok(mesh)
    })?;
    Ok(Atlas::of_all(&atlases))
}

/// `name` stands for the mesh in messages.
fn unwrapped(
    mesh: &OwnedMesh,
    name: impl Display,
    desc: &UnwrapDesc,
    job: &mut Job,
) -> Result<(OwnedMesh, Atlas)> {
    let mut pace = Pace::new(job);
    let mut surface = Surface::of(mesh, desc.hard_angle, job, pace.until(0.15))?;
    flatten::flatten(&mut surface, pace.until(0.4))?;
    let charts = charts::find(&mut surface, desc, pace.until(0.65))?;
    let layout = atlas::lay_out(&charts, desc, pace.until(0.9))?;
    let mesh = vertices::split(&surface, &charts, &layout, job, pace.until(1.0))?;

    let Atlas { charts, resolution, .. } = layout.atlas;
    if resolution > desc.resolution as u32 {
        job.warn(format_args!(
            "unwrap: {name} has {charts} charts, too many for {} texels with a padding of {}, so \
             it is padded for {resolution}. Bake it that large, or simplify or split it",
            desc.resolution, desc.padding
        ));
    }
    Ok((mesh, layout.atlas))
}
