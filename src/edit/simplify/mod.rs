//! Fewer triangles, by moving points onto their neighbours. Quadrics say which to try first, and
//! each move is then measured against the source.
//!
//! There is no priority queue. Each sweep goes through the points in memory order and tries those
//! whose cost is among the lowest, which keeps the work in the cache.

mod assemble;
mod collapse;
mod fan;
mod harm;
mod lanes;
mod moves;
mod paint;
mod quadric;
mod shell;
mod strays;
mod witnesses;

use collapse::{Collapser, STALE};
use moves::NEVER;
use shell::Shell;
use strays::Strays;

use crate::check::Check;
use crate::job::Job;
use crate::lists::NONE;
use crate::mesh::{OwnedMesh, Plan};
use crate::non_exhaustive::NonExhaustive;
use crate::{Mesh, Result, memory};

/// A sweep tries one in so many of the points that can move.
const SWEEP_SHARE: usize = 2;

/// Far more than any mesh needs whose points do not each wait for the one before.
const MAX_SWEEPS: usize = 1000;

/// The share of the time that lies before the result is put together.
const COLLAPSED: f32 = 0.9;

/// How far to [`simplify`]. It stops at the count of triangles or at `max_error`, whichever comes
/// first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SimplifyDesc {
    /// The share of the triangles to keep, from 0 to 1. Default 0.5.
    pub share: f32,
    /// If above 0, the most triangles to keep, in place of `share`. Default 0.
    pub triangles: i32,
    /// If above 0, the greatest error, in metres. Default 0.
    pub max_error: f32,
    /// Whether open edges stay as they are, so that the mesh still meets its neighbours. Default false.
    pub lock_borders: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for SimplifyDesc {
    fn default() -> Self {
        Self {
            share: 0.5,
            triangles: 0,
            max_error: 0.0,
            lock_borders: false,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl SimplifyDesc {
    fn validate(&self) -> Result<()> {
        let check = Check("simplify");
        check.within("share", self.share, 0.0..=1.0)?;
        check.count("triangles", self.triangles, 0..=i32::MAX)?;
        check.length("max_error", self.max_error)
    }

    /// How many of `count` triangles may stay.
    fn goal(&self, count: usize) -> usize {
        match self.triangles {
            0 => (count as f64 * f64::from(self.share)).round() as usize,
            most => most as usize,
        }
    }
}

/// Removes the triangles that matter least, and gives the error in metres: no vertex of the
/// source is further than that from the result, and no border or seam has moved further. A loose
/// piece that small may vanish. No triangle flips, and no submesh is emptied.
///
/// ```
/// use meshkiln::{Mesh, edit, terrain};
///
/// let mut mesh = Mesh::new();
/// terrain::build(&mut mesh, &Default::default())?;
/// let error = edit::simplify(&mut mesh, &edit::SimplifyDesc { triangles: 500, ..Default::default() })?;
/// assert!(mesh.triangle_count() <= 500 && error > 0.0);
/// # Ok::<(), meshkiln::Error>(())
/// ```
pub fn simplify(mesh: &mut Mesh, desc: &SimplifyDesc) -> Result<f32> {
    desc.validate()?;
    mesh.edit(|source, job| {
        let (result, error) = simplified(source, desc, job)?;
        let goal = desc.goal(source.outline().triangle_count());
        let left = result.outline().triangle_count();
        if left > goal && goal > 0 && desc.max_error == 0.0 {
            job.warn(format_args!(
                "simplify: {left} triangles are left, not {goal}. \
                 Fewer would flip a triangle, empty a submesh or move a locked border"
            ));
        }
        Ok((result, error))
    })
}

/// As [`simplify`], with a valid `desc`.
pub(crate) fn simplified(
    mesh: &OwnedMesh,
    desc: &SimplifyDesc,
    job: &Job,
) -> Result<(OwnedMesh, f32)> {
    simplified_under(mesh, desc, Restraints::default(), job)
}

/// What holds a mesh back, beside its description.
#[derive(Clone, Copy, Default)]
pub(crate) struct Restraints<'a> {
    /// Vertices that do not move. Others may move onto them.
    pub pinned: &'a [u32],
    /// How far one move may take any of the surface, between its vertices too.
    pub max_stray: Option<f32>,
}

/// As [`simplified`], with restraints.
pub(crate) fn simplified_under(
    mesh: &OwnedMesh,
    desc: &SimplifyDesc,
    Restraints { pinned, max_stray }: Restraints,
    job: &Job,
) -> Result<(OwnedMesh, f32)> {
    let goal = desc.goal(mesh.outline().triangle_count());
    if goal >= mesh.outline().triangle_count() {
        return Ok((mesh.duplicate()?, 0.0));
    }
    let shell = Shell::new(mesh, job)?;
    let scale = shell.scale;
    let most = if desc.max_error > 0.0 { desc.max_error * scale } else { NEVER };
    let mut collapser = Collapser::new(shell, most, desc.lock_borders)?;
    collapser.strays = max_stray.map(|distance| Strays::within(distance * scale));
    shrink(&mut collapser, goal, pinned, job)?;
    let Collapser { shell, mut targets, error, .. } = collapser;
    Ok((assemble::assemble(mesh, &shell, &mut targets, job, COLLAPSED)?, error.sqrt() / scale))
}

fn shrink(collapser: &mut Collapser, goal: usize, pinned: &[u32], job: &Job) -> Result<()> {
    let start = collapser.shell.left;
    let report = |collapser: &mut Collapser| {
        if collapser.work < 1 << 18 {
            return Ok(());
        }
        collapser.work = 0;
        let done = (start - collapser.shell.left) as f32 / start.saturating_sub(goal).max(1) as f32;
        job.progress(COLLAPSED * done.min(1.0))
    };
    let mut points = memory::collect(0..collapser.costs.len() as u32)?;
    for &vertex in pinned {
        points[collapser.shell.point_of[vertex as usize] as usize] = NONE;
    }
    points.retain(|&point| point != NONE);
    for _ in 0..MAX_SWEEPS {
        let mut tally = Tally::new();
        let mut kept = 0;
        for place in 0..points.len() {
            let point = points[place];
            if collapser.costs[point as usize] == STALE {
                collapser.rate(point);
                report(collapser)?;
            }
            tally.add(collapser.costs[point as usize]);
            points[kept] = point;
            kept += usize::from(collapser.targets[point as usize] == NONE);
        }
        points.truncate(kept);
        collapser.work += kept / 4;
        // Most moves remove two triangles.
        let Some(limit) = tally.limit(collapser.shell.left.saturating_sub(goal).div_ceil(2)) else {
            break;
        };
        for &point in &points {
            if (0.0..=limit).contains(&collapser.costs[point as usize]) {
                collapser.attempt(point, limit)?;
                report(collapser)?;
                if collapser.shell.left <= goal {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// How many points have each cost, to within an eighth.
struct Tally([u32; Self::BINS + 1]);

impl Tally {
    const SHIFT: u32 = 20;
    /// Those below that of [`NEVER`].
    const BINS: usize = (NEVER.to_bits() >> Self::SHIFT) as usize;

    fn new() -> Self {
        Self([0; Self::BINS + 1])
    }

    #[inline]
    fn add(&mut self, cost: f32) {
        self.0[Self::BINS.min((cost.to_bits() >> Self::SHIFT) as usize)] += 1;
    }

    /// The cost up to which the next sweep goes, if any move is `needed` and any is left.
    fn limit(&self, needed: usize) -> Option<f32> {
        let bins = &self.0[..Self::BINS];
        let movable = bins.iter().sum::<u32>() as usize;
        let wanted = needed.min(movable.div_ceil(SWEEP_SHARE));
        let mut sum = 0;
        let last = bins.iter().position(|&count| {
            sum += count as usize;
            sum >= wanted
        })?;
        (wanted > 0).then(|| f32::from_bits(((last as u32 + 1) << Self::SHIFT) - 1))
    }
}
