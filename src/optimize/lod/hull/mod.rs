//! Wraps a group in one surface, which knows no parts and so can be simplified across them.

mod contour;
mod fit;
mod lattice;
mod lids;
mod outline;
mod planes;
mod shade;

use self::contour::Contour;
use self::lattice::Lattice;
use self::lids::Lids;
use crate::bvh::Bvh;
use crate::edit::{Restraints, SimplifyDesc, simplified_under};
use crate::job::Job;
use crate::mesh::OwnedMesh;
use crate::optimize::faces::{self, Survey};
use crate::optimize::soup::Placed;
use crate::scene::Content;
use crate::{Bounds, Result};

/// Cells grow until a lattice has no more points than this, in all and along one axis.
const MAX_POINTS: (f64, u32) = ((40 << 20) as f64, 4096);

/// And until all the faces, hidden ones too, cover no more cells than this.
const MAX_AREA: f64 = 2.0e6;

/// A cell is at most this share of a group's diagonal, so that a small one keeps a shape.
const MAX_CELL: f32 = 0.04;

/// In cells: how far the surface may move at first, and then in each round that spares its outline.
const TOLERANCES: (f32, [f32; 2]) = (0.625, [1.25, 2.25]);

/// In cells: how far one step of any round may move the surface between its vertices.
const MAX_STRAY: f32 = 1.25;

/// In cells. A vertex is on the outline where a line that passes it this near meets nothing.
const CLEARANCE: f32 = 0.75;

/// One vertex is spared for each so many triangles that are left at first.
const TRIANGLES_A_PIN: usize = 18;

/// Enough for the corners of a box or the ends of a mast.
const LEAST_PINS: usize = 8;

#[derive(Clone, Copy)]
pub struct HullDesc {
    /// The size of the lattice's cells, which the error follows. It grows for a large group and shrinks for a small one.
    pub cell: f32,
    /// If set, closed spaces that are wider than this get their walls too.
    pub room: Option<f32>,
}

/// A hull for what is opaque and one for the glass, if there is any of each. Their submeshes name the
/// scene's materials. `unit` is the length of an LDraw unit.
pub fn around(
    placed: &[Placed],
    source: &Content,
    desc: HullDesc,
    unit: f32,
    job: &mut Job,
) -> Result<Vec<OwnedMesh>> {
    let lids = job.within(0.0..0.0, |job| Lids::of(placed, unit, job))?;
    let placed = &lids.added_to(placed)?;
    let is_glass = |material: u32| source.materials[material as usize].is_see_through();
    let opaque = faces::survey(placed, job, 0.0..0.02, |it| !is_glass(it))?;
    let glass = faces::survey(placed, job, 0.02..0.04, is_glass)?;
    let bounds = opaque.bounds.into_iter().chain(glass.bounds).reduce(Bounds::union);
    let desc = desc.fitted(Survey { bounds, area: opaque.area + glass.area });
    let split =
        0.04 + 0.96 * (opaque.area / (opaque.area + glass.area).max(f64::MIN_POSITIVE)) as f32;

    let parts = job.within(0.04..0.04, |job| faces::bvh(placed, job))?;
    let mut hulls = Vec::new();
    for (survey, wants_glass, shares) in [(opaque, false, 0.04..split), (glass, true, split..1.0)] {
        let Some(bounds) = survey.bounds.filter(|_| survey.area > 0.0) else { continue };
        let counts = |material| is_glass(material) == wants_glass;
        let hull = job.within(shares, |job| {
            let fine = job.within(0.0..0.3, |job| wrap(placed, counts, bounds, desc, job))?;
            let coarse =
                job.within(0.3..1.0, |job| coarsen(fine, &parts, bounds, desc.cell, job))?;
            job.within(1.0..1.0, |job| shade::shaded(&coarse, source, job))
        })?;
        hulls.extend((!hull.indices.is_empty()).then_some(hull));
    }
    Ok(hulls)
}

impl HullDesc {
    fn fitted(self, Survey { bounds, area }: Survey) -> Self {
        let bounds = bounds.unwrap_or_default();
        let diagonal = (bounds.max - bounds.min).as_dvec3().length() as f32;
        let mut cell = self.cell.min(diagonal * MAX_CELL);
        cell = cell.max((area / MAX_AREA).sqrt() as f32).max(f32::MIN_POSITIVE);
        while {
            let size = Lattice::size_around(bounds, cell);
            size.as_dvec3().element_product() > MAX_POINTS.0 || size.max_element() > MAX_POINTS.1
        } {
            cell *= 1.05;
        }
        Self { cell, ..self }
    }
}

/// The fine hull of the faces whose material `counts`, which lie within `bounds`.
fn wrap(
    placed: &[Placed],
    counts: impl Fn(u32) -> bool,
    bounds: Bounds,
    desc: HullDesc,
    job: &Job,
) -> Result<OwnedMesh> {
    let mut lattice = Lattice::around(bounds, desc.cell)?;
    faces::each(placed, job, 0.0..0.25, |face| {
        if counts(face.material) {
            lattice.cut(face.corners);
        }
    })?;
    lattice.flood(job, 0.3)?;
    if let Some(span) = desc.room {
        lattice.flood_rooms(span, job, 0.35)?;
    }
    let mut contour = Contour::of(&lattice, job, 0.4)?;
    faces::each(placed, job, 0.4..0.7, |face| {
        if counts(face.material) {
            contour.meet(face);
        }
    })?;
    contour.mesh(job, 0.8)
}

/// Simplifies the fine hull of what lies within `bounds`: a little on its outline, and much elsewhere.
fn coarsen(
    mut hull: OwnedMesh,
    parts: &Bvh,
    bounds: Bounds,
    cell: f32,
    job: &mut Job,
) -> Result<OwnedMesh> {
    let simplify = |hull: &OwnedMesh, cells: f32, pinned: &[u32], job: &Job| {
        let desc = SimplifyDesc { share: 0.0, max_error: cells * cell, ..Default::default() };
        let restraints = Restraints { pinned, max_stray: Some(MAX_STRAY * cell) };
        simplified_under(hull, &desc, restraints, job)
    };
    let (first, rounds) = TOLERANCES;
    hull = job.within(0.0..0.7, |job| simplify(&hull, first, &[], job))?.0;
    let pins = (hull.indices.len() / 3 / TRIANGLES_A_PIN).max(LEAST_PINS);
    for (tolerance, start) in rounds.into_iter().zip([0.7, 0.84]) {
        let find = |job: &mut Job| outline::on_outline(&hull, parts, cell * CLEARANCE, pins, job);
        let pinned = job.within(start..start + 0.1, find)?;
        hull = job
            .within(start + 0.1..start + 0.13, |job| simplify(&hull, tolerance, &pinned, job))?
            .0;
    }
    job.within(1.0..1.0, |job| fit::fit(&mut hull, parts, bounds, rounds[0] * cell, job))?;
    Ok(hull)
}
