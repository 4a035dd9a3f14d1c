//! A pipe's centre line, from its ports to its rings.
//!
//! A free line is either a smoothed row of rings (`relaxed`) or rings placed (`rings`) on lines and
//! arcs (`pieces`), which `hose` or `rigid` chose. On the ground (`soundings`), a hose is draped
//! (`drape`) and rigid pipe is raised (`raise`).

mod drape;
mod hose;
mod pieces;
mod raise;
mod relaxed;
mod rigid;
mod rings;
mod sag;
mod soundings;
mod turns;

use glam::Vec3;

use super::{Obstacle, PipeDesc, Style};
use crate::job::Job;
use crate::{Error, ErrorKind, Hit, Ray, Result, Space, memory};
use drape::Drape;
use pieces::{Mark, Pieces, Pose};
use relaxed::Relaxed;
use rigid::Corner;
use soundings::Soundings;

/// The most rings, rays or supports of one pipe.
const MAX_COUNT: usize = 1 << 21;

/// The items of long work between two progress reports.
const ITEMS_A_REPORT: usize = 1 << 14;

/// A post under a pipe.
#[derive(Clone, Copy)]
pub(super) struct Support {
    /// Along the centre line.
    pub distance: f32,
    pub ground_y: f32,
}

/// The lists hold once it is finished. No two centres in a row are equal, and a loop's last equals
/// its first.
#[derive(Default)]
pub(super) struct Course {
    pub centers: Vec<Vec3>,
    /// Each has length 1.
    pub forwards: Vec<Vec3>,
    /// From the start to each centre.
    pub distances: Vec<f32>,
    /// The factor of the radius at each centre. Empty if there are no radii.
    pub scales: Vec<f32>,
    /// The distances of the elbows' ends, in order.
    pub joints: Vec<f32>,
    pub supports: Vec<Support>,
    /// One for each centre, but none for a relaxed hose with no ground.
    marks: Vec<Mark>,
    sizes: Sizes,
    /// Whether the rings are those of `relaxed`, which were found sound.
    is_relaxed: bool,
    /// Whether it has been put on ground that some ray found.
    is_grounded: bool,
    relaxed: Relaxed,
    corners: Vec<Corner>,
    pieces: Pieces,
    soundings: Soundings,
    drape: Drape,
}

/// What follows from a description, in metres.
#[derive(Clone, Copy, Default)]
struct Sizes {
    reach: f32,
    /// The reach where the factor of the radius is 1.
    girth: f32,
    bend: f32,
    /// The inner ends of the two leads, which face the way of travel.
    leads: [Pose; 2],
}

impl Sizes {
    fn of(desc: &PipeDesc) -> Self {
        let (from, to) = (desc.start_direction, desc.end_direction);
        let chord = desc.end - desc.start;
        let (gap, both) = (chord.length(), desc.start_lead + desc.end_lead);
        // Ports that face each other from close by share what room there is.
        let is_cramped = gap < both * 1.25 && chord.dot(from).min(chord.dot(to)) > 0.9 * gap;
        let share = if is_cramped && desc.waypoints.is_empty() { gap / (3.0 * both) } else { 1.0 };
        let leads = [
            Pose::new(desc.start, from).ahead((desc.start_lead * share).into()),
            Pose::new(desc.end, to).ahead((-desc.end_lead * share).into()),
        ];
        let girth = PipeDesc { radii: &[], ..*desc }.reach();
        Self { reach: desc.reach(), girth, bend: desc.bend(), leads }
    }

    /// The least radius to which a bend is shrunk by choice.
    fn tightest(&self) -> f32 {
        self.bend.min(1.3 * self.reach)
    }
}

impl Course {
    /// Makes the line as it would hang free.
    pub fn lay_out(&mut self, desc: &PipeDesc, corners: &[Vec3], job: &mut Job) -> Result<()> {
        self.sizes = Sizes::of(desc);
        (self.is_relaxed, self.is_grounded) = (false, false);
        self.joints.clear();
        self.supports.clear();
        self.scales.clear();
        self.pieces.reset(self.sizes.reach);
        if desc.style == Style::Rigid || desc.routed {
            rigid::find_corners(desc, &self.sizes, corners, &mut self.corners, job)?;
            rigid::round(&self.corners, &self.sizes, &mut self.pieces)?;
            if desc.style == Style::Hose {
                self.pieces.drop_stubs(0.3 * f64::from(self.sizes.reach));
            }
            self.place_rings(desc)?;
        } else {
            if desc.tolerance == 0.0 {
                desc.afford(desc.segments as u64, job)?;
            }
            if Relaxed::suits(desc) {
                self.relaxed.prepare(desc, job)?;
            }
            self.hang(desc, Some(job))?;
        }
        desc.afford(self.centers.len() as u64 - 1, job)
    }

    /// Appends its rays, which are in `space`.
    pub fn aim(&mut self, desc: &PipeDesc, space: &Space, rays: &mut Vec<Ray>) -> Result<()> {
        let top = soundings::top(desc, &self.centers);
        if desc.style == Style::Hose {
            self.plan_drape(desc)?;
        }
        self.soundings.place(desc, &self.sizes, &self.centers, &mut self.marks)?;
        self.soundings.aim(top, space, rays)
    }

    /// Rests it on the hits of its own rays, and lifts it over the capsules `below`.
    pub fn rest(
        &mut self,
        desc: &PipeDesc,
        rays: &[Ray],
        hits: &[Hit],
        below: &[Obstacle],
        job: &mut Job,
    ) -> Result<()> {
        self.soundings.read(rays, hits, job)?;
        self.soundings.pass_over(below, desc, job)?;
        let last = self.centers.len() - 1;
        let lead_ends = [1, last - 1].map(|ring| (self.centers[ring], self.marks[ring].track));
        if !self.soundings.any_hit(lead_ends[0].1, lead_ends[1].1) {
            job.warn(
                "pipe: no ray between the leads found ground, so the pipe hangs free. \
                 Is the ground under it, and lower than max_climb above the ports?",
            );
            if desc.style == Style::Hose && !desc.routed {
                return self.hang(desc, Some(job));
            }
            self.drape.pins = None;
        }
        self.soundings.meet_leads(desc, lead_ends, job);
        self.is_grounded = true;
        match desc.style {
            Style::Hose => self.lay_down(desc, job),
            Style::Rigid => self.raise(desc, job),
        }
    }

    /// Fills the lists.
    pub fn finish(&mut self, desc: &PipeDesc, job: &mut Job) -> Result<()> {
        let mut is_checked = self.is_relaxed && !self.is_grounded;
        if !is_checked {
            self.drop_repeats()?;
        }
        self.measure()?;
        if desc.style == Style::Rigid {
            let joints = self.marks.iter().zip(&self.distances).filter(|(mark, _)| mark.is_joint);
            memory::reserve(&mut self.joints, joints.clone().count())?;
            self.joints.extend(joints.map(|(_, distance)| distance));
        }
        if self.is_grounded && desc.support_spacing > 0.0 {
            self.place_supports(desc)?;
        }
        if !desc.radii.is_empty() {
            self.follow_radii(desc)?;
            is_checked = false;
        }
        let fold = if is_checked { None } else { self.first_fold() };
        if let Some(at) = fold.or(self.pieces.pinch) {
            let Vec3 { x, y, z } = job.options.space.point_out(at);
            job.warn(format_args!(
                "pipe: it bends tighter than its radius near ({x:.2}, {y:.2}, {z:.2}), and folds \
                 through itself. Give it more room, or a smaller radius"
            ));
        }
        Ok(())
    }

    /// Puts a post at each multiple of the spacing where the pipe is clear of the ground, and not
    /// so steep that a post would run along it.
    fn place_supports(&mut self, desc: &PipeDesc) -> Result<()> {
        let length = self.distances[self.distances.len() - 1];
        let count = counted(length / desc.support_spacing, "supports", "support_spacing")?;
        let mut ring = 0;
        for distance in (1..count).map(|post| post as f32 * desc.support_spacing) {
            while ring + 2 < self.distances.len() && self.distances[ring + 1] < distance {
                ring += 1;
            }
            let (from, to) = (self.centers[ring], self.centers[ring + 1]);
            let share = ((distance - self.distances[ring]) / from.distance(to)).min(1.0);
            let at = from.lerp(to, share);
            let track = lerp(self.marks[ring].track, self.marks[ring + 1].track, share);
            let Some((ground_y, slope)) = self.soundings.ground(at, track) else { continue };
            let reach = self.sizes.girth * scale_at(desc.radii, distance / length);
            let gap = at.y - ground_y - reach * (1.0 + slope.length_squared()).sqrt();
            if gap > 0.25 * reach && (to.y - from.y).abs() < 0.8 * from.distance(to) {
                memory::push(&mut self.supports, Support { distance, ground_y })?;
            }
        }
        Ok(())
    }
}

/// Rounds up a number of `things`, or refuses it and names the field to raise.
fn counted(count: f32, things: &str, field: &str) -> Result<usize> {
    if count <= MAX_COUNT as f32 {
        return Ok(count.ceil() as usize);
    }
    let message =
        format!("pipe: it needs {count:.0} {things}; the limit is {MAX_COUNT}. Raise {field}");
    Err(Error::new(ErrorKind::TooLarge, message))
}

/// Lets the caller cancel, once in a long while. `share` is the progress so far.
fn report(job: &Job, item: usize, share: f32) -> Result<()> {
    if (item + 1).is_multiple_of(ITEMS_A_REPORT) { job.progress(share) } else { Ok(()) }
}

fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The factor of the radius at `share` of the way along.
fn scale_at(radii: &[f32], share: f32) -> f32 {
    let Some(last) = radii.len().checked_sub(1) else { return 1.0 };
    let place = share * last as f32;
    let index = (place as usize).min(last);
    lerp(radii[index], radii[(index + 1).min(last)], place - index as f32)
}
