//! The shape of a hose: as it hangs free, and as seen from above when it will lie on the ground.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::pieces::{Mark, Piece, Pieces, Pose, totals};
use super::relaxed::Relaxed;
use super::rings::{bisector, folds};
use super::{Course, PipeDesc, Sizes, report, turns};
use crate::job::Job;
use crate::{Result, memory};

/// The sine of the steepest slope from which a hose is draped. A steeper port gets an arc first.
const STEEPEST_PIN: f64 = 0.72;

/// The sine of the slope at which that arc ends.
const EASED_PIN: f64 = 0.3;

impl Course {
    /// Makes the rings of a hose that is not routed, as it hangs free.
    pub(super) fn hang(&mut self, desc: &PipeDesc, job: Option<&Job>) -> Result<()> {
        self.pieces.reset(self.sizes.reach);
        self.is_relaxed = false;
        if Relaxed::suits(desc) {
            self.marks.clear();
            self.relaxed.place(desc, &mut self.centers)?;
            self.is_relaxed = self.face_across(desc)?;
            if self.is_relaxed {
                return Ok(());
            }
        }
        let points = between_leads(desc, &self.sizes).map(|point| (point, point.y as f32));
        thread(self.sizes.leads, points, &self.sizes, &mut self.pieces, job)?;
        self.place_rings(desc)
    }

    /// Settles the line as seen from above, and the two pins between which the ground sets its
    /// heights. A hose that is too upright to lie down gets no pins, and keeps its shape.
    pub(super) fn plan_drape(&mut self, desc: &PipeDesc) -> Result<()> {
        memory::resize(&mut self.marks, self.centers.len(), Mark::PLAIN)?;
        let is_steep = |way: Vec3| f64::from(way.y.abs()) > STEEPEST_PIN;
        let lead_ends = [1, self.centers.len() - 2];
        self.drape.pins = None;
        if desc.routed {
            let is_gentle = |&ring: &usize| f64::from(self.forwards[ring].y.abs()) <= EASED_PIN;
            let mut gentle = (lead_ends[0]..=lead_ends[1]).filter(is_gentle);
            if let (Some(first), Some(last)) = (gentle.next(), gentle.next_back()) {
                self.drape.pins = Some([first, last]).filter(|&pins| self.can_lie(pins));
            }
            return Ok(());
        }
        let has_steep_port = is_steep(desc.start_direction) || is_steep(desc.end_direction);
        if self.is_relaxed && !has_steep_port && self.can_lie(lead_ends) {
            self.drape.pins = Some(lead_ends);
            return Ok(());
        }
        let climbs = |[a, b]: &[Vec3; 2]| {
            (a.y - b.y).abs() > 2.0 * a.xz().distance(b.xz()) + self.sizes.reach
        };
        if desc.waypoints.array_windows().any(climbs) {
            return Ok(());
        }

        self.lay_flat(desc)?;
        self.is_relaxed = false;
        self.place_rings(desc)?;
        let mut pins = (0..self.marks.len()).filter(|&ring| self.marks[ring].is_pin);
        if let (Some(first), Some(last)) = (pins.next(), pins.next()) {
            self.drape.pins = Some([first, last]).filter(|&pins| self.has_room_to_slope(pins));
        }
        if self.drape.pins.is_none() {
            self.hang(desc, None)?;
            memory::resize(&mut self.marks, self.centers.len(), Mark::PLAIN)?;
        }
        Ok(())
    }

    /// Makes the pieces: an arc out of each steep port, and a level curve between the two.
    fn lay_flat(&mut self, desc: &PipeDesc) -> Result<()> {
        let (sizes, [from, to]) = (&self.sizes, self.sizes.leads);
        let points = between_leads(desc, sizes);
        let out = level_off(from, points.clone().next().unwrap_or(to.at), sizes.bend);
        let back = level_off(to.reversed(), points.clone().last().unwrap_or(from.at), sizes.bend);
        let pins = [out.end(), back.end().reversed()];
        let height = pins[0].at.y;
        let flat = pins.map(|Pose { at, way }| Pose {
            at: at.with_y(height),
            way: way.with_y(0.0).normalize(),
        });

        self.pieces.reset(sizes.reach);
        self.pieces.push(out)?;
        self.pieces.next.is_pin = true;
        let points = points.map(|point| (point.with_y(height), point.y as f32));
        thread(flat, points, sizes, &mut self.pieces, None)?;
        self.pieces.next.is_pin = true;
        self.pieces.push(Piece::turn(pins[1], to.way, sizes.bend.into())).map(drop)
    }

    /// Whether the line between `pins` would be sound on level ground.
    fn can_lie(&self, pins: [usize; 2]) -> bool {
        let flat = |ring: usize| self.centers[ring].with_y(0.0);
        let forward = |ring: usize| bisector(flat(ring - 1), flat(ring), flat(ring + 1));
        let is_sound =
            |i| !folds(flat(i + 1) - flat(i), forward(i), forward(i + 1), self.sizes.reach);
        (pins[0]..pins[1]).all(is_sound) && self.has_room_to_slope(pins)
    }

    /// Whether each pin is far enough, as seen from above, from the other and from any waypoint
    /// that is higher.
    fn has_room_to_slope(&self, [first, last]: [usize; 2]) -> bool {
        let room = |rise: f32| 2.0 * (self.sizes.bend * rise.max(0.0)).sqrt() + rise / 3.0;
        let step = |ring: usize| self.centers[ring].xz().distance(self.centers[ring + 1].xz());
        let total: f32 = (first..last).map(step).sum();
        let (from, to) = (self.centers[first].y, self.centers[last].y);
        let mut along = 0.0;
        total > room((to - from).abs())
            && (first..last).all(|ring| {
                along += step(ring);
                let least = self.marks[ring + 1].least;
                ring + 1 == last
                    || (along >= room(least - from) && total - along >= room(least - to))
            })
    }
}

/// The arc that brings a steep pose down to [`EASED_PIN`]. An upright one turns to `target`.
fn level_off(from: Pose, target: DVec3, bend: f32) -> Piece {
    if from.way.y.abs() <= STEEPEST_PIN {
        return Piece::run(from, 0.0);
    }
    let heading = if from.way.y.abs() < 0.9 { from.way } else { target - from.at };
    let heading = heading.with_y(0.0).try_normalize().unwrap_or(DVec3::X);
    let level = (1.0 - EASED_PIN * EASED_PIN).sqrt();
    Piece::turn(from, (heading * level).with_y(EASED_PIN.copysign(from.way.y)), bend.into())
}

/// The waypoints, without those at either end of the list that only repeat a port or its lead.
pub(super) fn between_leads<'a>(
    desc: &PipeDesc<'a>,
    sizes: &Sizes,
) -> impl Iterator<Item = DVec3> + Clone + use<'a> {
    let is_on = |port: Vec3, lead: Pose, point: &Vec3| {
        let (offset, span) = (point.as_dvec3() - port.as_dvec3(), lead.at - port.as_dvec3());
        let share = (offset.dot(span) / span.length_squared()).clamp(0.0, 1.0);
        offset.distance(span * share) < 0.02 * f64::from(sizes.reach)
    };
    let [from, to] = sizes.leads;
    let points = desc.waypoints;
    let points =
        &points[points.iter().take_while(|point| is_on(desc.start, from, point)).count()..];
    let on_end = points.iter().rev().take_while(|point| is_on(desc.end, to, point)).count();
    points[..points.len() - on_end].iter().map(|point| point.as_dvec3())
}

/// A smooth curve through `points`, each with its least height. At each it faces along the circle
/// through that point and its two neighbours.
fn thread(
    [mut from, to]: [Pose; 2],
    points: impl Iterator<Item = (DVec3, f32)>,
    sizes: &Sizes,
    pieces: &mut Pieces,
    job: Option<&Job>,
) -> Result<()> {
    let is_apart = |a: DVec3, b: DVec3| a.distance(b) > 0.01 * f64::from(sizes.reach);
    let mut points = points.peekable();
    if points.peek().is_none() {
        return swing(from, to, sizes, pieces);
    }
    for index in 0.. {
        let Some((at, mut least)) = points.next() else { break };
        job.map_or(Ok(()), |job| report(job, index, 0.0))?;
        while let Some((_, height)) = points.next_if(|&(next, _)| !is_apart(at, next)) {
            least = least.max(height);
        }
        let next = points.peek().map_or(to.at, |next| next.0);
        if is_apart(from.at, at) && is_apart(at, next) {
            let (before, after) = (at - from.at, next - at);
            let way = before / before.length_squared() + after / after.length_squared();
            let aside = || Pose { at, way: before.normalize() }.side(after);
            let is_reversal = way.length() * before.length() < 1e-6;
            let pose = Pose { at, way: if is_reversal { aside() } else { way.normalize() } };
            join(from, pose, sizes, pieces)?;
            pieces.reach_waypoint(least);
            from = pose;
        }
    }
    join(from, to, sizes, pieces)
}

/// From one waypoint to the next: two arcs, unless they are too tight and turns of the bend radius
/// are no detour.
fn join(from: Pose, to: Pose, sizes: &Sizes, pieces: &mut Pieces) -> Result<()> {
    let arcs = turns::biarc(from, to);
    let allows = |radius: f32| arcs.filter(|[a, b]| a.radius().min(b.radius()) >= radius.into());
    if let Some(arcs) = allows(sizes.bend) {
        return pieces.extend(&arcs);
    }
    let turns = turns::connect(from, to, sizes.bend.into());
    match allows(sizes.tightest()) {
        Some(arcs) if totals(&arcs).1 + 2.0 < totals(&turns).1 => pieces.extend(&arcs),
        _ => pieces.extend(&turns),
    }
}

/// From lead to lead: a turn, a run and a turn, which are wide if both ports face the right way.
fn swing(from: Pose, to: Pose, sizes: &Sizes, pieces: &mut Pieces) -> Result<()> {
    let (chord, bend) = (to.at - from.at, f64::from(sizes.bend));
    if chord.length() < 4.0 * bend {
        return join(from, to, sizes, pieces);
    }
    let wide = chord.dot(from.way).min(chord.dot(to.way)) / 4.0;
    pieces.extend(&turns::connect(from, to, bend.max(wide)))
}
