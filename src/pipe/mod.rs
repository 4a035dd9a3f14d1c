//! Pipes between ports: soft hoses and rigid runs that lie on the ground and go around things.

mod course;
mod desc;
mod ground;
mod neighbors;
mod obstacle;
mod plan;
mod route;
mod site;
mod surroundings;
mod tube;

pub use desc::{PipeDesc, Style, Tee};
pub use ground::HeightGround;
pub use obstacle::Obstacle;
pub use site::Site;

use glam::Vec3;

use crate::{Error, Mesh, Ray, Result};
use plan::PipePlan;

/// A place on a pipe's centre line, in the frame and the units of its ports.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Station {
    /// The point on the centre line.
    pub position: Vec3,
    /// The way from the start to the end. It has length 1.
    pub direction: Vec3,
    /// The pipe's radius there, in metres.
    pub radius: f32,
}

/// Gives the description of each pipe of a build.
pub(crate) type Describe<'f, 'a> = &'f dyn Fn(usize) -> Result<PipeDesc<'a>>;

/// Builds `pipes` into `mesh`, as one submesh with position, normal, tangent and UV0. The site's
/// ground is asked once, for all of them. If there are several, errors and warnings name the pipe
/// by its index.
pub fn build(mesh: &mut Mesh, pipes: &[PipeDesc], site: Site) -> Result<()> {
    build_each(mesh, pipes.len(), &|pipe| Ok(pipes[pipe].clone()), site)
}

/// The rays that [`build`] would cast if the site had a ground, for an engine that answers them
/// later or on another thread. A slice of their hits is a [`Ground`](crate::Ground). What `mesh`
/// holds does not change.
pub fn rays<'m>(mesh: &'m mut Mesh, pipes: &[PipeDesc], site: Site) -> Result<&'m [Ray]> {
    rays_each(mesh, pipes.len(), &|pipe| Ok(pipes[pipe].clone()), site)
}

/// As [`build`]. `describe` is called once for each pipe.
pub(crate) fn build_each(
    mesh: &mut Mesh,
    count: usize,
    describe: Describe,
    site: Site,
) -> Result<()> {
    mesh.rebuild(|plan: &mut PipePlan, job| plan.plan(count, describe, site, job))
}

/// As [`rays`]. `describe` is called once for each pipe.
pub(crate) fn rays_each<'m>(
    mesh: &'m mut Mesh,
    count: usize,
    describe: Describe,
    site: Site,
) -> Result<&'m [Ray]> {
    mesh.prepare(|plan: &mut PipePlan, job| plan.aim(count, describe, &site, job))
        .map(PipePlan::rays)
}

/// The length in metres of the centre line of a pipe, given by its index in the last good build.
pub fn length(mesh: &Mesh, pipe: usize) -> Result<f32> {
    Ok(plan_of(mesh)?.pipe(pipe)?.length())
}

/// Finds the station at each of `distances`, in metres from the start of a pipe. A distance past
/// an end gives that end, or on a loop goes round again. `out` is as long as `distances`.
pub fn sample(mesh: &Mesh, pipe: usize, distances: &[f32], out: &mut [Station]) -> Result<()> {
    let pipe = plan_of(mesh)?.pipe(pipe)?;
    if distances.len() != out.len() {
        let (given, needed) = (out.len(), distances.len());
        return Err(Error::invalid(format!("pipe: {needed} distances have {given} stations")));
    }
    if let Some(distance) = distances.iter().find(|distance| !distance.is_finite()) {
        return Err(desc::CHECK.fail("a distance", distance, "finite"));
    }
    let space = &mesh.options().space;
    for (&distance, out) in distances.iter().zip(out) {
        let Station { position, direction, radius } = pipe.station(distance);
        let (position, direction) = (space.point_out(position), space.direction_out(direction));
        *out = Station { position, direction, radius };
    }
    Ok(())
}

fn plan_of(mesh: &Mesh) -> Result<&PipePlan> {
    mesh.plan().ok_or_else(|| Error::invalid("pipe: the mesh holds no pipes. Build some first"))
}
