//! Places a held thing where a pointer meets the model.

use glam::{DAffine3, DVec3};

use super::index::Picked;
use super::seat::{HEIGHT, PITCH, RADIUS};
use super::snap::{Held, Seated, Site, TILT, around};
use crate::Result;
use crate::pace::Pace;

/// From the ceiling of a brick's cavity to its furthest socket, and a little more.
const REACH: f64 = 28.0;

/// The steps of a stud's height by which a thing backs out of a tight place: five bricks in all.
const RETREATS: u8 = 30;

impl Held<'_> {
    /// Rests it on what was picked, turned as `held`, and snaps it from there. On a stud that none
    /// of its sockets faces, it is turned to stand on that stud.
    pub fn rest(&self, on: &Picked, held: DAffine3, pace: &mut Pace) -> Result<Option<Seated>> {
        let (mut point, mut normal, mut axes) = (on.point, on.normal, held.matrix3);
        if let Some(stud) = picked_stud(on) {
            point -= (point - stud.center).project_onto_normalized(stud.axis);
            normal = stud.axis;
            if let Some(foot) = self.foot_to_turn(held, stud) {
                axes = foot.turns_to(stud).0 * axes;
            }
        }
        let corners = self.corners().map(|corner| axes * corner);
        let middle = corners[0].midpoint(corners[7]);
        let half = corners.iter().map(|&it| (middle - it).dot(normal)).fold(0.0, f64::max);
        let lifted = |lift: f64| {
            DAffine3::from_mat3_translation(axes, point - middle + normal * (half + lift))
        };
        if let Some(seated) = self.snap(lifted(0.0), REACH, pace)? {
            return Ok(Some(seated));
        }
        for step in 0..=RETREATS {
            let placement = lifted(f64::from(f32::from(step) * HEIGHT));
            if let Some(studs) = self.studs_at(placement, pace)? {
                let seated = if step > 0 { self.snap(placement, REACH, pace)? } else { None };
                return Ok(seated.or(Some((placement, studs))));
            }
        }
        Ok(None)
    }

    /// The socket that is most nearly underneath it, unless one already faces as `stud` does.
    fn foot_to_turn(&self, held: DAffine3, stud: Site) -> Option<Site> {
        let sockets = || {
            self.index.bodies(self.parts, held).flat_map(|body| {
                let sockets = body.solid.connectors.sockets.search(|_| true);
                sockets.map(move |socket| Site::of(socket.seat, body))
            })
        };
        let up = held.matrix3 * DVec3::NEG_Y;
        let foot = sockets().max_by(|a, b| a.axis.dot(up).total_cmp(&b.axis.dot(up)));
        foot.filter(|_| !sockets().any(|socket| socket.axis.dot(stud.axis) > TILT))
    }
}

/// The stud that was picked, or beside whose foot the pick is.
fn picked_stud(on: &Picked) -> Option<Site> {
    let studs = around(&on.body.solid.connectors.studs, on.body, on.point, PITCH.into());
    studs.map(|stud| Site::of(stud.seat, on.body)).find(|stud| {
        let offset = on.point - stud.center;
        let (height, aside) = (offset.dot(stud.axis), offset.cross(stud.axis).length());
        let is_on =
            aside < f64::from(RADIUS) + 0.1 && (-0.1..f64::from(HEIGHT) + 0.1).contains(&height);
        let is_beside = aside < 15.0 && height.abs() < 0.1 && on.normal.dot(stud.axis) > TILT;
        is_on || is_beside
    })
}
