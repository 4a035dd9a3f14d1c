//! Finds the nearest placement at which a held thing joins the model. Each pair of a stud and a
//! socket that are near each other proposes one, and the first that collides with nothing wins.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::ItemId;
use super::boxes::{Boxes, cube};
use super::index::{Index, Part};
use super::seat::{Connector, Seat};
use super::solid::Body;
use crate::mesh::Affine;
use crate::pace::Pace;
use crate::table::Table;
use crate::{Bounds, Result, memory};

/// The search widens from the first radius to the last, which is sixteen studs.
const FIRST_RADIUS: f64 = 15.0;
const LAST_RADIUS: f64 = 320.0;

/// The cosine of the largest angle by which a thing is tilted: a little over 45 degrees.
pub const TILT: f64 = 0.7;

/// The cosine of the twist below which a thing is always set square to the studs: 20 degrees.
const NEARLY_SQUARE: f64 = 0.94;

/// A search ends once it has so many proposals, or has tested so many placements.
const MAX_PROPOSED: usize = 100_000;
const MAX_TESTED: usize = 2000;

/// A part or a submodel that is being placed.
pub struct Held<'a> {
    pub index: &'a Index,
    /// In its own frame.
    pub parts: &'a [Part],
    /// The item that it is, if it is in the model already.
    pub ignore: Option<ItemId>,
}

/// A placement, and the studs that it joins.
pub type Seated = (DAffine3, u32);

struct Proposal {
    placement: DAffine3,
    /// The sum of the squares of how far it moves the corners of the held thing's box.
    cost: f64,
}

/// A seat in the model's frame.
#[derive(Clone, Copy)]
pub struct Site {
    pub center: DVec3,
    pub axis: DVec3,
    row: DVec3,
}

impl Site {
    pub fn of(seat: Seat, body: Body) -> Self {
        let direction = |local: glam::Vec3| body.placement.matrix3 * local.as_dvec3();
        let axis = direction(seat.axis).normalize();
        let row = direction(seat.grid()[0]).reject_from_normalized(axis).normalize();
        Self { center: body.placement.transform_point3(seat.center.as_dvec3()), axis, row }
    }

    fn axes(self, row: DVec3) -> DMat3 {
        DMat3::from_cols(row, self.axis, row.cross(self.axis))
    }

    /// The least turn that sets this site square to `other`, and then the one that only tilts it,
    /// if that is very different.
    pub fn turns_to(self, other: Self) -> (DMat3, Option<DMat3>) {
        let tilted = DQuat::from_rotation_arc(self.axis, other.axis) * self.row;
        let column = other.axis.cross(other.row);
        let square = [other.row, column, -other.row, -column]
            .into_iter()
            .max_by(|a, b| a.dot(tilted).total_cmp(&b.dot(tilted)))
            .unwrap_or(tilted);
        let turn = |row: DVec3| other.axes(row) * self.axes(self.row).transpose();
        (turn(square), (square.dot(tilted) < NEARLY_SQUARE).then(|| turn(tilted)))
    }
}

/// The connectors of `body` that may be within `radius` of `point`.
pub fn around<'a>(
    connectors: &'a Boxes<Connector>,
    body: Body,
    point: DVec3,
    radius: f64,
) -> impl Iterator<Item = &'a Connector> + use<'a> {
    let to_part = Affine::rounded(body.placement.inverse() * DAffine3::from_translation(point));
    connectors.within(to_part.bounds(cube(glam::Vec3::ZERO, radius as f32 + 0.01)))
}

impl Held<'_> {
    /// The fit that is nearest to `near`, of those whose stud and socket are within `reach` there.
    pub fn snap(&self, near: DAffine3, reach: f64, pace: &mut Pace) -> Result<Option<Seated>> {
        // A hair more, so that no reach at all still finds a part that is in place.
        let reach = reach.min(LAST_RADIUS) + 0.01;
        let (mut tested, mut inner, mut outer) = (Table::default(), 0.0, FIRST_RADIUS);
        while inner < reach {
            let mut proposals = self.propose(near, inner..outer.min(reach), pace)?;
            let key = |it: &Proposal| key(&it.placement);
            proposals.sort_unstable_by(|a, b| {
                a.cost.total_cmp(&b.cost).then_with(|| key(a).cmp(&key(b)))
            });
            for proposal in &proposals {
                if tested.index(&key(proposal)).is_some() {
                    continue;
                }
                if tested.add(key(proposal), ())? as usize == MAX_TESTED {
                    return Ok(None);
                }
                if let Some(studs @ 1..) = self.studs_at(proposal.placement, pace)? {
                    return Ok(Some((proposal.placement, studs)));
                }
            }
            if proposals.len() >= MAX_PROPOSED {
                break;
            }
            (inner, outer) = (outer, outer * 2.0);
        }
        Ok(None)
    }

    /// The studs that it would join at `placement`, if there is room for it.
    pub fn studs_at(&self, placement: DAffine3, pace: &mut Pace) -> Result<Option<u32>> {
        let bodies = || self.index.bodies(self.parts, placement);
        if self.index.collision(bodies(), self.ignore, pace)?.is_some() {
            return Ok(None);
        }
        let joined = self.index.connections(bodies(), self.ignore, pace)?;
        Ok(Some(joined.iter().fold(0, |sum, it| it.studs.saturating_add(sum))))
    }

    /// The corners of its box, in its own frame.
    pub fn corners(&self) -> [DVec3; 8] {
        let boxes = self.index.bodies(self.parts, DAffine3::IDENTITY).map(Body::bounds);
        boxes.reduce(Bounds::union).unwrap_or_default().corners().map(|corner| corner.as_dvec3())
    }

    /// The placements that join a stud and a socket whose distance at `near` is within `gaps`.
    fn propose(
        &self,
        near: DAffine3,
        gaps: std::ops::Range<f64>,
        pace: &mut Pace,
    ) -> Result<Vec<Proposal>> {
        let (corners, mut proposals) = (self.corners(), Vec::new());
        let proposal = |own: Site, theirs: Site, turn: DMat3| {
            let moved = DAffine3::from_mat3_translation(turn, theirs.center - turn * own.center);
            let placement = moved * near;
            let shift = |&corner: &DVec3| {
                placement.transform_point3(corner).distance_squared(near.transform_point3(corner))
            };
            Proposal { placement, cost: corners.iter().map(shift).sum() }
        };
        for body in self.index.bodies(self.parts, near) {
            let connectors = &body.solid.connectors;
            let studs = connectors.studs.search(|_| true).map(|stud| (stud, true));
            for (&own, is_stud) in
                studs.chain(connectors.sockets.search(|_| true).map(|it| (it, false)))
            {
                pace.tick(100)?;
                let site = Site::of(own.seat, body);
                self.partners(own, is_stud, site, gaps.end, |theirs| {
                    pace.tick(30)?;
                    if gaps.contains(&site.center.distance(theirs.center)) {
                        let (square, twisted) = site.turns_to(theirs);
                        for turn in [square].into_iter().chain(twisted) {
                            memory::push(&mut proposals, proposal(site, theirs, turn))?;
                        }
                    }
                    Ok(())
                })?;
                if proposals.len() >= MAX_PROPOSED {
                    return Ok(proposals);
                }
            }
        }
        Ok(proposals)
    }

    /// Shows `visit` the model's connectors around `site` that `own` could join.
    fn partners(
        &self,
        own: Connector,
        is_stud: bool,
        site: Site,
        radius: f64,
        mut visit: impl FnMut(Site) -> Result<()>,
    ) -> Result<()> {
        let region = cube(site.center.as_vec3(), radius as f32);
        for (_, other) in self.index.within(region, 0.0, self.ignore)? {
            let connectors = &other.solid.connectors;
            let opposite = if is_stud { &connectors.sockets } else { &connectors.studs };
            for &partner in around(opposite, other, site.center, radius) {
                let theirs = Site::of(partner.seat, other);
                let enters = if is_stud { own.enters(partner) } else { partner.enters(own) };
                if enters && theirs.axis.dot(site.axis) > TILT {
                    visit(theirs)?;
                }
            }
        }
        Ok(())
    }
}

/// The same for placements that are the same but for rounding.
fn key(placement: &DAffine3) -> [i64; 12] {
    let entries = placement.to_cols_array();
    std::array::from_fn(|at| (entries[at] * if at < 9 { 256.0 } else { 8.0 }).round() as i64)
}
