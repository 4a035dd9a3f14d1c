//! The rays under a pipe, and the floor that their hits give it.
//!
//! Each hit stands for a patch of the plane that its normal gives. The floor at a place is the
//! lowest that a ball of the tube's radius can be there without entering a patch. A tube whose
//! centre line keeps above the floor is inside such balls, so it is out of the ground.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::pieces::Mark;
use super::{Obstacle, PipeDesc, Sizes, counted, report};
use crate::check::Check;
use crate::job::Job;
use crate::{Hit, Ray, Result, Space, memory};

/// The floor where the rays missed.
pub(super) const NO_FLOOR: f32 = f32::NEG_INFINITY;

/// A wall would lift the tube without end. Slopes count up to this, about 84 degrees.
const STEEPEST_GROUND: f32 = 10.0;

/// Where a sounding's rays are, across the pipe, in radii.
const ACROSS: [f32; 3] = [0.0, -2.0 / 3.0, 2.0 / 3.0];

/// How far the patch of each reaches to its two sides, in radii.
const PATCH_WIDTHS: [[f32; 2]; 3] = [[-0.34, 0.34], [f32::MIN, 0.34], [-0.34, f32::MAX]];

/// The slope at which a pipe climbs from a lead that is too low.
const RAMP: f32 = 0.6;

/// The soundings that are tested together against a capsule.
const GROUP: usize = 32;

/// Three rays in a row across the pipe.
#[derive(Clone, Copy)]
struct Sounding {
    at: Vec2,
    /// The pipe's way, as seen from above.
    along: Vec2,
    /// The ground's height under each ray, or [`NO_FLOOR`].
    heights: [f32; 3],
    /// The ground's rise for each metre along the pipe, and across it.
    slopes: [Vec2; 3],
    /// Where a ball of radius 1 touches each slope, from its centre.
    contacts: [Vec2; 3],
    /// The height at which the centre line clears the capsules, or [`NO_FLOOR`].
    over: f32,
}

impl Sounding {
    /// `point` as (along, across) from the middle ray.
    fn local(&self, point: Vec3) -> Vec2 {
        let offset = point.xz() - self.at;
        Vec2::new(offset.dot(self.along), offset.dot(self.along.perp()))
    }
}

/// The inner end of a lead.
#[derive(Clone, Copy, Default)]
struct Lead {
    track: f32,
    height: f32,
    /// How far under the floor it is, with no elevation.
    depth: f32,
}

#[derive(Default)]
pub(super) struct Soundings {
    /// Evenly spaced along the pipe as seen from above, from port to port.
    list: Vec<Sounding>,
    /// Between two soundings, in metres.
    pub spacing: f32,
    /// The most that it may be.
    pub widest_spacing: f32,
    sizes: Sizes,
    elevation: f32,
    leads: [Lead; 2],
    /// The height at which the rays start.
    top: f32,
}

/// The height from which rays find the hills that the pipe is to climb.
pub(super) fn top(desc: &PipeDesc, centers: &[Vec3]) -> f32 {
    if desc.routed && !desc.closed {
        // The route has taken whatever is above this for a roof.
        let climb = desc.max_climb.unwrap_or(desc.start.distance(desc.end));
        return desc.start.y.max(desc.end.y) + climb;
    }
    let spans = centers.iter().map(|center| center.distance_squared(desc.start));
    let farthest = || spans.max_by(f32::total_cmp).unwrap_or(0.0).sqrt();
    let heights = [&desc.start, &desc.end].into_iter().chain(desc.waypoints).map(|point| point.y);
    heights.max_by(f32::total_cmp).unwrap_or(0.0) + desc.max_climb.unwrap_or_else(farthest)
}

impl Soundings {
    /// Spaces the soundings along `centers`, and gives each ring its track.
    pub fn place(
        &mut self,
        desc: &PipeDesc,
        sizes: &Sizes,
        centers: &[Vec3],
        marks: &mut [Mark],
    ) -> Result<()> {
        let step = |ring: usize| centers[ring + 1].xz() - centers[ring].xz();
        let rings = 0..centers.len() - 1;
        let length: f64 = rings.clone().map(|ring| f64::from(step(ring).length())).sum();
        let wanted = if desc.ray_spacing > 0.0 { desc.ray_spacing } else { sizes.reach };
        let gaps = (length as f32 / wanted * (1.0 - 1e-6)).ceil().max(1.0);
        let count = counted((gaps + 1.0) * 3.0, "rays", "ray_spacing")? / 3;
        let spacing = (length / f64::from(gaps)).max(1e-3 * f64::from(wanted.min(sizes.reach)));
        (self.spacing, self.widest_spacing) = (spacing as f32, wanted);
        (self.sizes, self.elevation) = (*sizes, desc.elevation);

        self.list.clear();
        memory::reserve(&mut self.list, count)?;
        let (mut passed, mut along) = (0.0, Vec2::X);
        let sounding = |at, along| Sounding {
            at,
            along,
            heights: [NO_FLOOR; 3],
            slopes: [Vec2::ZERO; 3],
            contacts: [Vec2::ZERO; 3],
            over: NO_FLOOR,
        };
        for ring in rings {
            along = step(ring).try_normalize().filter(|unit| unit.is_normalized()).unwrap_or(along);
            let end = passed + f64::from(step(ring).length());
            while self.list.len() < count - 1 && self.list.len() as f64 * spacing <= end {
                let ahead = (self.list.len() as f64 * spacing - passed) as f32;
                self.list.push(sounding(centers[ring].xz() + along * ahead, along));
            }
            (marks[ring + 1].track, passed) = ((end / spacing) as f32, end);
        }
        self.list.resize(count, sounding(desc.end.xz(), along));
        Ok(())
    }

    pub fn aim(&mut self, top: f32, space: &Space, rays: &mut Vec<Ray>) -> Result<()> {
        self.top = top;
        // Adding zero clears the sign of a negated 0.
        let direction = space.direction_out(Vec3::NEG_Y) + 0.0;
        memory::reserve(rays, self.list.len() * 3)?;
        for sounding in &self.list {
            rays.extend(ACROSS.map(|across| {
                let at = sounding.at + sounding.along.perp() * (across * self.sizes.reach);
                Ray { origin: space.point_out(Vec3::new(at.x, top, at.y)), direction }
            }));
        }
        Ok(())
    }

    pub fn read(&mut self, rays: &[Ray], hits: &[Hit], job: &mut Job) -> Result<()> {
        let (space, mut is_tunnelled) = (&job.options.space, false);
        for (index, (ray, hit)) in rays.iter().zip(hits).enumerate() {
            if hit.normal == Vec3::ZERO {
                continue;
            }
            Check("pipe").point("a hit's point", hit.point)?;
            if !hit.normal.is_finite() {
                return Err(Check("pipe").fail("a hit's normal", hit.normal, "finite"));
            }
            // A ground that knows its heights can tell of a hill in which the ray starts.
            if (hit.point - ray.origin).dot(ray.direction) < 0.0 {
                is_tunnelled = true;
                continue;
            }
            let normal = space.direction_in(hit.normal).as_dvec3();
            let up = normal.y.abs().max(normal.xz().length() / f64::from(STEEPEST_GROUND));
            let slope = (normal.xz() / -up.copysign(normal.y)).as_vec2();
            let sounding = &mut self.list[index / 3];
            sounding.heights[index % 3] = space.point_in(hit.point).y;
            let slope = Vec2::new(slope.dot(sounding.along), slope.dot(sounding.along.perp()));
            sounding.slopes[index % 3] = slope;
            sounding.contacts[index % 3] = slope / (1.0 + slope.length_squared()).sqrt();
        }
        if is_tunnelled {
            job.warn("pipe: it runs through a hill that is too high to climb. Raise max_climb");
        }
        Ok(())
    }

    /// Notes how high the centre line must be to clear each capsule that is not above the rays.
    pub fn pass_over(&mut self, capsules: &[Obstacle], desc: &PipeDesc, job: &Job) -> Result<()> {
        if capsules.is_empty() {
            return Ok(());
        }
        let (slack, top) = (self.spacing / 2.0, self.top);
        let around = self.sizes.reach + desc.clearance;
        // A branch runs into its trunk, even at a slant, and not over it.
        let junction = desc.tee.map_or(0.0, |tee| 2.0 * (tee.radius + around + slack));
        let is_free = |sounding: &&mut Sounding| sounding.at.distance(desc.end.xz()) >= junction;
        for (index, group) in self.list.chunks_mut(GROUP).enumerate() {
            let middle = group[group.len() / 2].at;
            for (count, capsule) in capsules.iter().enumerate() {
                report(job, index * capsules.len() + count, 0.5)?;
                let (half, radius) = (capsule.axes[0], capsule.radius + around);
                let near = half.xz().length() + radius + slack * (GROUP + 2) as f32;
                let is_roof = capsule.center.y - half.y.abs() - capsule.radius > top;
                if !is_roof && capsule.center.xz().distance(middle) < near {
                    for sounding in group.iter_mut().filter(is_free) {
                        let top =
                            capsule_top(sounding.at - capsule.center.xz(), half, radius, slack);
                        sounding.over = sounding.over.max(capsule.center.y + top);
                    }
                }
            }
        }
        Ok(())
    }

    pub fn any_hit(&self, from: f32, to: f32) -> bool {
        let between = &self.list[self.index(from)..=self.index(to)];
        between.iter().any(|sounding| sounding.heights != [NO_FLOOR; 3])
    }

    /// Warns of a buried lead, and eases the floor near a lead that is under it. Each lead is given
    /// by the place and the track of its inner end.
    pub fn meet_leads(&mut self, desc: &PipeDesc, ends: [(Vec3, f32); 2], job: &mut Job) {
        let ports = [("start", desc.start, 0.0), ("end", desc.end, self.list.len() as f32)];
        for (end, ((name, port, port_track), (at, track))) in
            ports.into_iter().zip(ends).enumerate()
        {
            let reach = self.sizes.girth * super::scale_at(desc.radii, end as f32);
            let depth = self.touching(at, track, reach) - at.y;
            let at_port = self.ground(port, port_track).map_or(0.0, |(height, _)| height - port.y);
            let deepest = depth.max(at_port);
            if deepest > 0.02 * reach {
                job.warn(format_args!(
                    "pipe: the lead at the {name} is {deepest:.3} m under the ground. If that is \
                     the port's own machine, leave it out of the ground"
                ));
            }
            self.leads[end] = Lead { track, height: at.y, depth };
        }
    }

    fn index(&self, track: f32) -> usize {
        ((track + 0.5) as usize).min(self.list.len() - 1)
    }

    /// The track of `point`, by the nearest of the soundings around `guess`.
    pub fn follow(&self, point: Vec3, guess: f32) -> f32 {
        let distance = |index: usize| self.list[index].at.distance_squared(point.xz());
        let mut index = self.index(guess);
        while index > 0 && distance(index - 1) < distance(index) {
            index -= 1;
        }
        while index + 1 < self.list.len() && distance(index + 1) < distance(index) {
            index += 1;
        }
        index as f32 + (self.list[index].local(point).x / self.spacing).clamp(-0.49, 0.49)
    }

    /// The ground's height under `point`, and its rise for each metre of x and z.
    pub fn ground(&self, point: Vec3, track: f32) -> Option<(f32, Vec2)> {
        let sounding = &self.list[self.index(self.follow(point, track))];
        let (height, slope) = (sounding.heights[0], sounding.slopes[0]);
        let here = height + slope.dot(sounding.local(point));
        (height != NO_FLOOR).then(|| (here, sounding.along.rotate(slope)))
    }

    /// The height of the centre of a ball that rests on the ground under `point`.
    fn touching(&self, point: Vec3, track: f32, radius: f32) -> f32 {
        let nearest = self.index(track);
        if self.list[nearest].heights == [NO_FLOOR; 3] {
            return NO_FLOOR;
        }
        let around = ((radius / self.spacing + 0.6) as usize).min(self.list.len());
        let stride = around.div_ceil(4).max(1);
        let half_length =
            (0.6 * self.spacing * stride as f32).max(0.6 * self.widest_spacing.min(radius));
        let first = nearest - around.min(nearest) / stride * stride;
        let mut floor = NO_FLOOR;
        for sounding in self.list[first..].iter().take(nearest - first + around + 1).step_by(stride)
        {
            let local = sounding.local(point);
            for ray in 0..3 {
                let slope = sounding.slopes[ray];
                let center = local - Vec2::Y * (ACROSS[ray] * self.sizes.reach);
                let [left, right] = PATCH_WIDTHS[ray].map(|width| width * self.sizes.reach);
                let contact = (center + sounding.contacts[ray] * radius)
                    .max(Vec2::new(-half_length, left))
                    .min(Vec2::new(half_length, right));
                // Out of the ball's reach this is no number, and so no higher.
                let rise = (radius * radius - contact.distance_squared(center)).sqrt();
                let height = sounding.heights[ray] + slope.dot(contact) + rise;
                floor = if height > floor { height } else { floor };
            }
        }
        floor
    }

    /// The least height of the centre line at `point`, where the tube has `radius`.
    pub fn floor(&self, point: Vec3, track: f32, radius: f32) -> f32 {
        let touching = self.touching(point, track, radius);
        let (mut floor, mut over) = (touching + self.elevation, self.list[self.index(track)].over);
        for lead in &self.leads {
            let away = (track - lead.track).abs() * self.spacing;
            let climbed = RAMP * (away - self.sizes.bend).max(0.0);
            let eased = touching + (self.elevation - (lead.depth + self.elevation - climbed));
            // A buried lead may dig its way out, but not down into lower ground.
            let level = if touching < lead.height { touching } else { lead.height };
            let eased = if lead.depth > 0.0 && eased < level { level } else { eased };
            floor = if eased < floor { eased } else { floor };
            over = over.min(lead.height + 1.5 * away);
        }
        floor.max(over)
    }
}

/// The top of the capsule around the segment from `-half` to `half`, within `slack` of `at`.
fn capsule_top(at: Vec2, half: Vec3, radius: f32, slack: f32) -> f32 {
    let (length, way) = (half.xz().length(), half.xz().normalize_or(Vec2::X));
    let aside = (at.perp_dot(way).abs() - slack).max(0.0);
    if aside >= radius {
        return NO_FLOOR;
    }
    let section = (radius * radius - aside * aside).sqrt();
    let ahead =
        at.dot(way) + (slack * half.y + section * half.y) / half.length().max(f32::MIN_POSITIVE);
    let share =
        if length > 1e-6 * radius { (ahead / length).clamp(-1.0, 1.0) } else { half.y.signum() };
    let off = ((at.dot(way) - share * length).abs() - slack).max(0.0);
    if off < section { share * half.y + (section * section - off * off).sqrt() } else { NO_FLOOR }
}
