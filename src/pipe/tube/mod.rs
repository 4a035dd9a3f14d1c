//! The surface of pipes. A wall, a flange, a post and a sleeve are each a solid: one section,
//! carried through a list of frames.

mod bounds;
mod fittings;
mod frames;
mod profile;
mod ring;
mod roll;
mod section;
mod write;

use std::hash::BuildHasher;
use std::ops::Range;

use glam::DAffine3;

use super::PipeDesc;
use super::course::Course;
use crate::job::Job;
use crate::mesh::{Affine, Attributes, Move, Outline};
use crate::{Result, memory};
pub(super) use fittings::FLANGE_WIDTH;
use frames::{Frame, Group};
use roll::Roll;
use section::Sections;

/// Every solid of one build.
#[derive(Default)]
pub(super) struct Tubes {
    solids: Vec<Solid>,
    sections: Sections,
    /// Those past the last solid's are kept so that they need no clearing.
    groups: Vec<Group>,
    vertices: u64,
    indices: u64,
    /// A move into the object's frame that bends right angles, and so is made on each vertex.
    distortion: Option<Move>,
    /// Whether the object's frame mirrors, which would turn the tubes inside out.
    mirrored: bool,
    roll: Roll,
    /// Scratch: a wall's frames before and after its roll.
    frames: [Vec<Frame>; 2],
    /// Scratch: the distances of a pipe's flanges.
    flanges: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Solid {
    section: usize,
    first_group: usize,
    rings: usize,
    /// What a metre adds to V.
    v_rate: f32,
    caps: bool,
    /// Whether its last ring is its first.
    closed: bool,
    /// Whether its radius changes along it.
    tapers: bool,
}

impl Solid {
    fn groups(&self) -> Range<usize> {
        self.first_group..self.first_group + self.rings.div_ceil(8)
    }
}

impl Tubes {
    pub fn clear(&mut self) {
        self.solids.clear();
        self.sections.clear();
        (self.vertices, self.indices, self.distortion, self.mirrored) = (0, 0, None, false);
    }

    /// Adds a pipe's wall and its fittings.
    pub fn add(&mut self, desc: &PipeDesc, course: &Course, job: &Job) -> Result<()> {
        let wall = self.add_wall(desc, course, job)?;
        self.add_fittings(desc, course, &wall, job)
    }

    fn add_wall(&mut self, desc: &PipeDesc, course: &Course, job: &Job) -> Result<Solid> {
        let section = self.sections.find(desc.sides, desc.profile)?;
        // V runs at the rate of U. Round a loop it comes to a whole number, so a texture meets itself.
        let mut v_rate = 1.0 / (self.sections.list[section].perimeter * desc.radius);
        if desc.closed {
            let length = course.distances[course.distances.len() - 1].max(f32::MIN_POSITIVE);
            v_rate = libm::roundf(length * v_rate).max(1.0) / length;
        }
        let mut wall = Solid {
            section,
            first_group: self.groups_used(),
            rings: course.centers.len(),
            v_rate,
            caps: desc.caps && !desc.closed,
            closed: desc.closed,
            tapers: course.scales.array_windows().any(|[a, b]| a != b),
        };
        self.afford(&wall, 1, "rings", job)?;
        frames::carry(job.options.simd.level, course, desc.radius, self.room(&wall)?);
        if desc.closed || !desc.profile.is_empty() {
            self.roll_wall(&mut wall, desc, job)?;
        }
        self.push(wall)?;
        Ok(wall)
    }

    fn roll_wall(&mut self, wall: &mut Solid, desc: &PipeDesc, job: &Job) -> Result<()> {
        let (groups, carried) = (&self.groups[wall.groups()], &mut self.frames[0]);
        memory::refill(carried, (0..wall.rings).map(|ring| frames::get(groups, ring)))?;
        self.roll.reset(wall.rings)?;
        if !desc.profile.is_empty() {
            // Round a loop, each corner has to come back to itself.
            let symmetry = if desc.closed { 1 } else { self.sections.list[wall.section].symmetry };
            self.roll.keep_upright(carried, symmetry, desc.reach())?;
        }
        if desc.closed {
            self.roll.close(carried);
        }
        wall.rings = self.roll.count();
        self.afford(wall, 1, "rings", job)?;
        self.room(wall)?;
        let [carried, rolled] = &mut self.frames;
        self.roll.apply(carried, rolled)?;
        if desc.closed {
            let last = wall.rings - 1;
            rolled[last] = Frame { distance: rolled[last].distance, ..rolled[0] };
        }
        frames::set(&mut self.groups[wall.groups()], rolled);
        Ok(())
    }

    /// (vertices, indices)
    fn size(&self, solid: &Solid) -> (u64, u64) {
        let section = &self.sections.list[solid.section];
        let (rings, caps) = (solid.rings as u64, 2 * u64::from(solid.caps));
        let vertices = rings * section.wall.len() as u64 + caps * section.cap.len() as u64;
        (vertices, (rings - 1) * section.band.len() as u64 + caps * section.fan.len() as u64)
    }

    /// Refuses `copies` more of `solid` if they would take the mesh past the budget.
    fn afford(&self, solid: &Solid, copies: u64, parts: &str, job: &Job) -> Result<()> {
        let (vertices, indices) = self.size(solid);
        let vertices = vertices.saturating_mul(copies).saturating_add(self.vertices);
        let indices = indices.saturating_mul(copies).saturating_add(self.indices);
        let what = format_args!("pipe: its {parts}, and all before them,");
        job.afford(vertices, indices, what, "Use fewer, or fewer sides")
    }

    fn groups_used(&self) -> usize {
        self.solids.last().map_or(0, |solid| solid.groups().end)
    }

    fn room(&mut self, solid: &Solid) -> Result<&mut [Group]> {
        if self.groups.len() < solid.groups().end {
            memory::resize(&mut self.groups, solid.groups().end, Group::default())?;
        }
        Ok(&mut self.groups[solid.groups()])
    }

    fn push(&mut self, solid: Solid) -> Result<()> {
        let (vertices, indices) = self.size(&solid);
        (self.vertices, self.indices) = (self.vertices + vertices, self.indices + indices);
        memory::push(&mut self.solids, solid)
    }

    /// Moves everything into an object's frame.
    pub fn place(&mut self, to_local: DAffine3, job: &Job) {
        let (linear, points) = (to_local.matrix3, Affine::rounded(to_local));
        self.mirrored = linear.determinant() < 0.0;
        let scale = linear.x_axis.length();
        let turn = linear / scale;
        if (turn.transpose() * turn).abs_diff_eq(glam::DMat3::IDENTITY, 4e-6) {
            let (directions, used) =
                (Affine::rounded(DAffine3::from_mat3(turn)), self.groups_used());
            let groups = &mut self.groups[..used];
            frames::place(job.options.simd.level, groups, &points, &directions, scale as f32);
            self.solids.iter_mut().for_each(|solid| solid.v_rate /= scale as f32);
        } else {
            self.distortion = Some(Move::new(points));
        }
    }

    /// Fills in the counts, the bounds and the topology key.
    pub fn describe(&self, outline: &mut Outline, job: &Job) {
        let bounds = self.bounds(job.options.simd.level);
        outline.set_triangles(self.vertices as usize, self.indices as usize, bounds);
        outline.attributes = Attributes::SURFACE;
        let hasher = foldhash::quality::FixedState::default();
        let mirrored = self.mirrored && !self.solids.is_empty();
        let digest = self.solids.iter().fold(u64::from(mirrored), |digest, solid| {
            let [band, fan] = self.sections.list[solid.section].digests;
            hasher.hash_one((digest, solid.rings, band, solid.caps.then_some(fan)))
        });
        let key = [self.vertices as usize, digest as usize, (digest >> 32) as usize];
        outline.topology_key = Some(key);
    }
}
