//! Flanges, posts and a tee's sleeve. Each is a closed prism of its own.

use glam::{Vec2, Vec3};

use super::frames::{self, Frame};
use super::{Solid, Tubes};
use crate::job::Job;
use crate::pipe::course::Course;
use crate::pipe::{PipeDesc, Tee};
use crate::{Result, memory};

/// A flange's radius, over the pipe's.
pub(in crate::pipe) const FLANGE_WIDTH: f32 = 1.35;
/// A flange's thickness, over the pipe's reach.
const FLANGE_THICKNESS: f32 = 0.4;
/// A post's width, over the pipe's.
const POST_WIDTH: f32 = 0.4;
/// A sleeve's radius, over that of the thicker of its two pipes.
const SLEEVE_WIDTH: f32 = 1.25;
/// A sleeve's length, over its radius.
const SLEEVE_LENGTH: f32 = 3.0;

impl Tubes {
    pub(super) fn add_fittings(
        &mut self,
        desc: &PipeDesc,
        course: &Course,
        wall: &Solid,
        job: &Job,
    ) -> Result<()> {
        if desc.flanges {
            self.add_flanges(desc, course, wall, job)?;
        }
        if !course.supports.is_empty() {
            self.add_posts(desc, course, wall, job)?;
        }
        desc.tee.map_or(Ok(()), |tee| self.add_sleeve(desc, tee, wall, job))
    }

    /// A profile's flange is a plate: the box around it, with a rim.
    fn add_flanges(
        &mut self,
        desc: &PipeDesc,
        course: &Course,
        wall: &Solid,
        job: &Job,
    ) -> Result<()> {
        let (section, width) = if desc.profile.is_empty() {
            (wall.section, FLANGE_WIDTH)
        } else {
            let [least, most] = self.sections.list[wall.section].extent;
            let rim = (FLANGE_WIDTH - 1.0) * 0.5 * (most - least).min_element();
            let (least, most) = (least - rim, most + rim);
            let plate = [least, Vec2::new(most.x, least.y), most, Vec2::new(least.x, most.y)];
            (self.sections.find(0, &plate)?, 1.0)
        };
        let thickness = FLANGE_THICKNESS * desc.reach();
        let length = course.distances[course.distances.len() - 1];
        let spacing = desc.flange_spacing.max(1.5 * thickness);
        let spaced = if desc.flange_spacing > 0.0 { (length / spacing) as u64 } else { 0 };
        self.afford(&self.prism(section, 1.0), spaced.saturating_sub(2), "flanges", job)?;

        // One at an end stands a little back, so that its face does not lie in the cap's.
        let inset = (0.6 * thickness).min(0.5 * length);
        let (first, last) = if desc.closed { (0.0, length) } else { (inset, length - inset) };
        let has_ends = [!desc.closed || spaced > 0, !desc.closed && desc.tee.is_none()];
        let ends = [first, last].into_iter().zip(has_ends).filter(|end| end.1).map(|end| end.0);
        let inner = (1..=spaced).map(|i| i as f32 * spacing).chain(course.joints.iter().copied());
        self.flanges.clear();
        memory::reserve(&mut self.flanges, spaced as usize + course.joints.len() + 2)?;
        self.flanges.extend(ends.chain(inner.filter(|&at| at < last - thickness)));
        self.flanges.sort_unstable_by(f32::total_cmp);
        self.flanges.iter_mut().for_each(|at| *at = at.max(first));
        self.flanges.dedup_by(|later, earlier| *later - *earlier < 1.01 * thickness);

        self.afford(&self.prism(section, 1.0), self.flanges.len() as u64, "flanges", job)?;
        for i in 0..self.flanges.len() {
            let frame = self.frame_at(wall, self.flanges[i]);
            self.add_prism(section, Frame { radius: frame.radius * width, ..frame }, thickness)?;
        }
        Ok(())
    }

    /// A post reaches its own width into the ground, so that no gap shows on a slope.
    fn add_posts(
        &mut self,
        desc: &PipeDesc,
        course: &Course,
        wall: &Solid,
        job: &Job,
    ) -> Result<()> {
        let section = self.sections.find(desc.sides, &[])?;
        self.afford(&self.prism(section, 1.0), course.supports.len() as u64, "posts", job)?;
        let shape = &self.sections.list[wall.section];
        let (seat, half_width) =
            (shape.seat, 0.5 * (shape.extent[1] - shape.extent[0]).min_element());
        for support in &course.supports {
            let frame = self.frame_at(wall, support.distance);
            let top = frame.center + (frame.beside * seat.x - frame.across * seat.y) * frame.radius;
            let radius = POST_WIDTH * half_width * frame.radius;
            if top.y > support.ground_y {
                let height = top.y - support.ground_y + 2.0 * radius;
                let middle = Frame::facing(top.with_y(top.y - 0.5 * height), Vec3::Y, radius);
                self.add_prism(section, middle, height)?;
            }
        }
        Ok(())
    }

    fn add_sleeve(&mut self, desc: &PipeDesc, tee: Tee, wall: &Solid, job: &Job) -> Result<()> {
        let section = self.sections.find(desc.sides, &[])?;
        self.afford(&self.prism(section, 1.0), 1, "tee's rings", job)?;
        let end = frames::get(&self.groups[wall.groups()], wall.rings - 1);
        let radius =
            SLEEVE_WIDTH * tee.radius.max(end.radius * self.sections.list[wall.section].reach);
        self.add_prism(section, Frame::facing(end.center, tee.axis, radius), SLEEVE_LENGTH * radius)
    }

    fn prism(&self, section: usize, radius: f32) -> Solid {
        let v_rate = 1.0 / (self.sections.list[section].perimeter * radius).max(1e-20);
        let first_group = self.groups_used();
        Solid { section, first_group, rings: 2, v_rate, caps: true, closed: false, tapers: false }
    }

    fn add_prism(&mut self, section: usize, middle: Frame, length: f32) -> Result<()> {
        let (solid, half) = (self.prism(section, middle.radius), middle.forward() * (0.5 * length));
        let start = Frame { center: middle.center - half, distance: 0.0, ..middle };
        let end = Frame { center: middle.center + half, distance: length, ..middle };
        frames::set(self.room(&solid)?, &[start, end]);
        self.push(solid)
    }

    fn frame_at(&self, wall: &Solid, distance: f32) -> Frame {
        let groups = &self.groups[wall.groups()];
        let group = groups.partition_point(|group| group.distance[7] < distance);
        let lane =
            groups.get(group).map_or(0, |it| it.distance.partition_point(|&at| at < distance));
        let next = (group * 8 + lane).clamp(1, wall.rings - 1);
        let (before, after) = (frames::get(groups, next - 1), frames::get(groups, next));
        let step = (after.distance - before.distance).max(f32::MIN_POSITIVE);
        before.towards(&after, ((distance - before.distance) / step).clamp(0.0, 1.0))
    }
}
