//! Levels of detail. Each is a stand-in for a group's parts, which is then combined as they would be.
//!
//! Levels 1 and 2 simplify each part on its own, so parts keep their flat faces and their colours
//! end where they did. That cannot go below a dozen triangles a part, so levels 3 and 4 wrap the whole
//! group in a hull and simplify that.

mod gauge;
mod hull;
mod parts;
mod stitch;
mod studs;

use gauge::Gauge;
pub(super) use parts::StandIn;

use super::soup::{Placed, Soup};
use super::{Level, OptimizeDesc, Removal, combine};
use crate::job::Job;
use crate::scene::Content;
use crate::{Result, memory};

/// What a level may do. Lengths are in LDraw units.
#[derive(Clone, Copy)]
enum Recipe {
    Full,
    Parts { has_studs: bool, tolerance: f32 },
    Hull { has_studs: bool, cell: f32 },
}

const RECIPES: [Recipe; 5] = [
    Recipe::Full,
    // With eight sides, a stud loses 0.46 between two corners and a tube 0.61.
    Recipe::Parts { has_studs: true, tolerance: 0.75 },
    Recipe::Parts { has_studs: false, tolerance: 2.0 },
    // The cell divides the sizes of studs, plates and bricks, so colours end where they did.
    // Studs are smoothed away with all else, and what is left of them fills out the silhouette.
    Recipe::Hull { has_studs: true, cell: 4.0 },
    Recipe::Hull { has_studs: false, cell: 8.0 },
];

/// The levels of one group that `desc` asks for. Each has fewer triangles than the one before and
/// no less error, or else is a copy of it. `unit` is the length of an LDraw unit.
pub(super) fn levels(
    placed: &[Placed],
    source: &Content,
    desc: &OptimizeDesc,
    unit: f32,
    job: &mut Job,
) -> Result<Vec<Level>> {
    let recipes = &RECIPES[desc.lod as usize..][..desc.lod_count as usize];
    let (mut levels, mut gauge) = (Vec::<Level>::new(), None);
    for (index, &recipe) in recipes.iter().enumerate() {
        let share = |done: f32| (index as f32 + done) / recipes.len() as f32;
        let make = |job: &mut Job| make(recipe, placed, source, desc, unit, job);
        if matches!(recipe, Recipe::Full) || placed.is_empty() {
            levels.push(Level { soup: job.within(share(0.0)..share(1.0), make)?, error: 0.0 });
            continue;
        }
        let soup = job.within(share(0.0)..share(0.9), make)?;
        let level = match levels.last() {
            Some(last) if soup.triangles.len() >= last.soup.triangles.len() => copy(last)?,
            last => {
                let gauge = match &mut gauge {
                    Some(gauge) => gauge,
                    none => none
                        .insert(job.within(share(0.9)..share(0.95), |job| Gauge::of(placed, job))?),
                };
                let error =
                    job.within(share(0.95)..share(1.0), |job| gauge.error_of(&soup, job))?;
                Level { soup, error: last.map_or(error, |last| error.max(last.error)) }
            }
        };
        levels.push(level);
    }
    Ok(levels)
}

fn make(
    recipe: Recipe,
    placed: &[Placed],
    source: &Content,
    desc: &OptimizeDesc,
    unit: f32,
    job: &mut Job,
) -> Result<Soup> {
    let (stand_in, share) = match recipe {
        Recipe::Full => return combine(placed, &source.materials, desc, unit, job),
        Recipe::Parts { has_studs, tolerance } => {
            let parts = |job: &mut Job| StandIn::of_parts(placed, has_studs, tolerance, unit, job);
            (job.within(0.0..0.1, parts)?, 0.1)
        }
        Recipe::Hull { has_studs, cell } => {
            let parts =
                job.within(0.0..0.02, |job| StandIn::of_parts(placed, has_studs, 0.0, unit, job))?;
            let desc = hull::HullDesc {
                cell: cell * unit,
                // No part is hollow or solid across this much: the height of a brick.
                room: (desc.remove != Removal::Unseen).then_some(24.0 * unit),
            };
            let hulls = job
                .within(0.02..0.7, |job| hull::around(&parts.placed()?, source, desc, unit, job))?;
            // Specks that lie far apart may all slip through the lattice.
            (if hulls.is_empty() { parts } else { StandIn::of_whole(hulls)? }, 0.7)
        }
    };
    job.within(share..1.0, |job| combine(&stand_in.placed()?, &source.materials, desc, unit, job))
}

fn copy(Level { soup, error }: &Level) -> Result<Level> {
    let soup = Soup {
        vertices: memory::copied(&soup.vertices)?,
        triangles: memory::copied(&soup.triangles)?,
        lines: memory::copied(&soup.lines)?,
        shades: Vec::new(),
    };
    Ok(Level { soup, error: *error })
}
