//! What a pipe is made from.

use glam::{Vec2, Vec3};

use crate::check::{Check, MAX_LENGTH};
use crate::job::Job;
use crate::non_exhaustive::NonExhaustive;
use crate::{Error, ErrorKind, Result, Space, memory};

/// The most ring moves in one kind of smoothing: about a second's work.
const MAX_SMOOTHING_WORK: u64 = 1 << 28;
/// The most waypoints, radii or obstacles.
pub(super) const MAX_LIST: usize = 100_000;
/// The most sides, and the most points in a profile.
const MAX_SIDES: usize = 4096;
/// The greatest factor of the radius.
const MAX_FACTOR: f32 = 1000.0;

/// The cosine of 10 degrees. A tee's axis that is nearer to its branch makes no junction.
const PARALLEL: f32 = 0.985;

pub(super) const CHECK: Check = Check("pipe");

/// How a pipe gets from one point to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// In soft curves.
    #[default]
    Hose,
    /// In straight runs, joined by elbows.
    Rigid,
}

/// The pipe on whose centre line another one ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tee {
    /// Its direction there. Any length but 0.
    pub axis: Vec3,
    /// Its radius, in metres. Above 0.
    pub radius: f32,
}

/// A pipe. Its points and directions are in the mesh's [`Space`].
#[derive(Clone, Debug, PartialEq)]
pub struct PipeDesc<'a> {
    /// Where it begins. Default (0, 0.5, 0).
    pub start: Vec3,
    /// The way in which it leaves the start. Any length but 0. Default (1, 0, 0).
    pub start_direction: Vec3,
    /// Where it ends. Default (5, 0.5, 2).
    pub end: Vec3,
    /// The way in which it travels as it enters the end. Default (1, 0, 0).
    pub end_direction: Vec3,
    /// The length of the first segment, which stays straight, in metres. Above 0. Default 0.25.
    pub start_lead: f32,
    /// The same for the last segment. Default 0.25.
    pub end_lead: f32,
    /// Pieces along a hose that has no `tolerance`. From 5 to 1,000,000. Default 32.
    pub segments: i32,
    /// Faces around it, and around its posts and its tee. From 3 to 4,096. Default 16.
    pub sides: i32,
    /// From the centre line to the wall, in metres. Above 0. Default 0.1.
    pub radius: f32,
    /// Passes that round its bends. From 0 to 100,000. Default 10.
    pub smoothing_steps: i32,
    /// Passes that lift it out of the ground's dips. From 0 to 100,000. Default 10.
    pub height_smoothing_steps: i32,
    /// How far above the higher port the rays start, in metres: lower hills are climbed, and higher
    /// roofs are not. Default `None`: the distance between the ports.
    pub max_climb: Option<f32>,
    /// Whether the ends are closed. Default `false`.
    pub caps: bool,
    /// Default [`Style::Hose`].
    pub style: Style,
    /// A hose passes through them, and rigid pipe has its corners there. At most 100,000. Default
    /// none.
    pub waypoints: &'a [Vec3],
    /// Whether it is a loop: from the start through the waypoints and back to the start. The end
    /// port and the tee are then not used. Default `false`.
    pub closed: bool,
    /// The radius of elbows and of a hose's U-turns, and the least in a route, in metres. Default
    /// 0: three times the pipe's greatest radius.
    pub bend_radius: f32,
    /// If above 0, rings are placed by curvature, within this many metres of the true curve, and
    /// `segments` is not used. Default 0.
    pub tolerance: f32,
    /// Factors of `radius` at evenly spaced places along it, with straight lines between. At most
    /// 100,000, each from 0.001 to 1,000. Default none.
    pub radii: &'a [f32],
    /// A closed outline in place of the circle, in radii, with x to the right and y up, in either
    /// winding. From 3 to 4,096 points, and it must not cross itself. Default none.
    pub profile: &'a [Vec2],
    /// Whether it has flanges: at its ends, at both ends of each elbow, and every `flange_spacing`.
    /// Default `false`.
    pub flanges: bool,
    /// The metres between flanges. Default 0: only at ends and elbows.
    pub flange_spacing: f32,
    /// The metres between posts down to the ground. Default 0: no posts.
    pub support_spacing: f32,
    /// The gap kept between the pipe and the ground, in metres. Default 0.
    pub elevation: f32,
    /// The metres between the ground's soundings along it. Default 0: the greatest radius.
    pub ray_spacing: f32,
    /// Whether it goes around the site's obstacles and the earlier pipes of the same build. Default
    /// `false`.
    pub routed: bool,
    /// The gap that a routed pipe keeps to them, in metres. Default 0.1.
    pub clearance: f32,
    /// If set, the end lies on the centre line of another pipe, and gets a sleeve round that one.
    /// Default `None`.
    pub tee: Option<Tee>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for PipeDesc<'_> {
    fn default() -> Self {
        Self {
            start: Vec3::new(0.0, 0.5, 0.0),
            start_direction: Vec3::X,
            end: Vec3::new(5.0, 0.5, 2.0),
            end_direction: Vec3::X,
            start_lead: 0.25,
            end_lead: 0.25,
            segments: 32,
            sides: 16,
            radius: 0.1,
            smoothing_steps: 10,
            height_smoothing_steps: 10,
            max_climb: None,
            caps: false,
            style: Style::Hose,
            waypoints: &[],
            closed: false,
            bend_radius: 0.0,
            tolerance: 0.0,
            radii: &[],
            profile: &[],
            flanges: false,
            flange_spacing: 0.0,
            support_spacing: 0.0,
            elevation: 0.0,
            ray_spacing: 0.0,
            routed: false,
            clearance: 0.1,
            tee: None,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl PipeDesc<'_> {
    /// The bend radius in force. It may cost as much as [`reach`](Self::reach).
    pub(super) fn bend(&self) -> f32 {
        if self.bend_radius > 0.0 { self.bend_radius } else { 3.0 * self.reach() }
    }

    /// The greatest distance from the centre line to the wall. It reads the radii and the profile.
    pub(super) fn reach(&self) -> f32 {
        let widest = self.radii.iter().copied().max_by(f32::total_cmp);
        let farthest = self.profile.iter().map(|point| point.length()).max_by(f32::total_cmp);
        self.radius * widest.unwrap_or(1.0) * farthest.unwrap_or(1.0)
    }

    /// `segments`, if it has a say in the number of rings. Otherwise 1.
    pub(super) fn fixed_segments(&self) -> u64 {
        if self.style == Style::Hose && self.tolerance == 0.0 { self.segments as u64 } else { 1 }
    }

    /// Refuses a number of segments whose wall alone would be past the budget.
    pub(super) fn afford(&self, segments: u64, job: &Job) -> Result<()> {
        let sides = if self.profile.is_empty() { self.sides as u64 } else { 3 };
        let vertices = segments.saturating_add(1).saturating_mul(sides + 1);
        let what = format_args!("pipe: {segments} segments of {sides} sides");
        job.afford(vertices, segments.saturating_mul(6 * sides), what, "Use fewer")
    }

    /// Its directions have length 1.
    pub(super) fn warn_of_parallel_tee(&self, job: &mut Job) {
        if self.tee.is_some_and(|tee| tee.axis.dot(self.end_direction).abs() > PARALLEL) {
            job.warn(
                "pipe: the tee's axis is parallel to end_direction, so the pipe ends along the \
                 other one. Point end_direction into that one's side",
            );
        }
    }

    fn check(&self) -> Result<()> {
        CHECK.point("start", self.start)?;
        CHECK.positive("start_lead", self.start_lead)?;
        if !self.closed {
            CHECK.point("end", self.end)?;
            CHECK.positive("end_lead", self.end_lead)?;
        }
        CHECK.count("segments", self.segments, 5..=1_000_000)?;
        CHECK.count("sides", self.sides, 3..=MAX_SIDES as i32)?;
        CHECK.positive("radius", self.radius)?;
        self.check_steps("smoothing_steps", self.smoothing_steps)?;
        self.check_steps("height_smoothing_steps", self.height_smoothing_steps)?;
        let lengths = [
            ("max_climb", self.max_climb.unwrap_or(0.0)),
            ("bend_radius", self.bend_radius),
            ("tolerance", self.tolerance),
            ("flange_spacing", self.flange_spacing),
            ("support_spacing", self.support_spacing),
            ("elevation", self.elevation),
            ("ray_spacing", self.ray_spacing),
            ("clearance", self.clearance),
        ];
        if let Some(&(field, value)) = lengths.iter().find(|x| !(0.0..=MAX_LENGTH).contains(&x.1)) {
            CHECK.length(field, value)?;
        }
        check_list("waypoints", self.waypoints, MAX_LIST, |name, point| CHECK.point(name, point))?;
        check_list("radii", self.radii, MAX_LIST, |name, factor| {
            CHECK.within(name, factor, 0.001..=MAX_FACTOR)
        })?;
        check_list("profile", self.profile, MAX_SIDES, |name, point| {
            point
                .to_array()
                .into_iter()
                .try_for_each(|coordinate| CHECK.within(name, coordinate, -MAX_FACTOR..=MAX_FACTOR))
        })?;
        CHECK.positive("the greatest radius, with radii and profile,", self.reach())
    }

    fn check_steps(&self, field: &str, steps: i32) -> Result<()> {
        let segments = self.segments as u64;
        if CHECK.count(field, steps, 0..=100_000)? as u64 * segments <= MAX_SMOOTHING_WORK {
            return Ok(());
        }
        let most = MAX_SMOOTHING_WORK / segments;
        let message =
            format!("pipe: {field} is {steps}; with {segments} segments the limit is {most}");
        Err(Error::new(ErrorKind::TooLarge, message))
    }
}

pub(super) fn check_list<T: Copy>(
    field: &str,
    items: &[T],
    most: usize,
    check: impl Fn(&str, T) -> Result<()>,
) -> Result<()> {
    if items.len() > most {
        let message = format!("pipe: {field} has {} items; the limit is {most}", items.len());
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    match items.iter().position(|&item| check(field, item).is_err()) {
        Some(at) => check(&format!("{field}[{at}]"), items[at]),
        None => Ok(()),
    }
}

/// A checked description that owns its lists. It is in Unity's space, its directions have length
/// 1, and a loop's end port is its start port.
#[derive(Default)]
pub(super) struct Checked {
    fields: PipeDesc<'static>,
    waypoints: Vec<Vec3>,
    radii: Vec<f32>,
    profile: Vec<Vec2>,
}

impl Checked {
    pub fn set(&mut self, desc: &PipeDesc, space: &Space) -> Result<()> {
        desc.check()?;
        memory::refill(
            &mut self.waypoints,
            desc.waypoints.iter().map(|&point| space.point_in(point)),
        )?;
        memory::refill(&mut self.radii, desc.radii.iter().copied())?;
        memory::refill(&mut self.profile, desc.profile.iter().copied())?;
        let fields = &mut self.fields;
        *fields = PipeDesc { waypoints: &[], radii: &[], profile: &[], tee: None, ..*desc };
        fields.start = space.point_in(desc.start);
        fields.start_direction = space.direction_in(unit("start_direction", desc.start_direction)?);
        if desc.closed {
            (fields.end, fields.end_direction) = (fields.start, fields.start_direction);
            fields.end_lead = fields.start_lead;
            return Ok(());
        }
        fields.end = space.point_in(desc.end);
        fields.end_direction = space.direction_in(unit("end_direction", desc.end_direction)?);
        if let Some(Tee { axis, radius }) = desc.tee {
            CHECK.positive("the tee's radius", radius)?;
            let axis = space.direction_in(unit("the tee's axis", axis)?);
            fields.tee = Some(Tee { axis, radius });
        }
        Ok(())
    }

    pub fn get(&self) -> PipeDesc<'_> {
        let Self { fields, waypoints, radii, profile } = self;
        PipeDesc { waypoints, radii, profile, ..*fields }
    }
}

fn unit(field: &str, direction: Vec3) -> Result<Vec3> {
    let Vec3 { x, y, z } = direction;
    let unit = direction.as_dvec3().try_normalize().map(|unit| unit.as_vec3());
    unit.ok_or_else(|| CHECK.fail(field, format!("({x:?}, {y:?}, {z:?})"), "finite and not zero"))
}
