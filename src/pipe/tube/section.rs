//! Cross-sections: the corners and triangles that every ring and cap of one shape share.

use std::f64::consts::TAU;
use std::hash::BuildHasher;

use glam::{DVec2, Vec2};

use super::profile::Profile;
use super::ring::{Corner, Corners};
use crate::{Result, memory};

/// The cosine of 35 degrees. A profile that turns by more has a hard edge there.
const SHARP: f64 = 0.819;
/// How many of the latest sections are searched for one that fits.
const SEARCHED: usize = 8;

/// The sections of one build. Each keeps its tables for the next.
#[derive(Default)]
pub(super) struct Sections {
    pub list: Vec<Section>,
    used: usize,
    scratch: Profile,
}

impl Sections {
    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// The index of the section for `profile`, or if that is empty for a circle of `sides`.
    pub fn find(&mut self, sides: i32, profile: &[Vec2]) -> Result<usize> {
        let sides = if profile.is_empty() { sides as usize } else { 0 };
        let fits = |section: &Section| section.sides == Some(sides) && section.profile == profile;
        let mut latest = (0..self.used).rev().take(SEARCHED);
        if let Some(index) = latest.find(|&index| fits(&self.list[index])) {
            return Ok(index);
        }
        if self.used == self.list.len() {
            memory::push(&mut self.list, Section::default())?;
        }
        if !fits(&self.list[self.used]) {
            self.list[self.used].set(sides, profile, &mut self.scratch)?;
        }
        self.used += 1;
        Ok(self.used - 1)
    }
}

/// Its lengths are in radii. Its corners run counter-clockwise, with x down and y to the right, so
/// a circle's first corner is the one that touches level ground.
#[derive(Default)]
pub(super) struct Section {
    /// 0 for a profile, and `None` while it is half made.
    sides: Option<usize>,
    profile: Vec<Vec2>,
    /// The first comes again at the end, and one at a hard edge comes twice.
    pub wall: Corners,
    /// The triangles between a ring and the next.
    pub band: Vec<u32>,
    pub cap: Corners,
    /// The triangles of a cap that faces forward.
    pub fan: Vec<u32>,
    /// Of `band` and of `fan`.
    pub digests: [u64; 2],
    pub perimeter: f32,
    /// The distance to its farthest corner.
    pub reach: f32,
    /// The corners of the box around it, in the profile's own x and y.
    pub extent: [Vec2; 2],
    /// Where a post ends inside it, in the profile's own x and y.
    pub seat: Vec2,
    /// How many equal turns leave a profile as it is.
    pub symmetry: usize,
}

impl Section {
    /// Whether `band` joins each corner to the next.
    pub fn is_smooth(&self) -> bool {
        self.band.len() == 6 * (self.wall.len() - 1)
    }

    fn set(&mut self, sides: usize, profile: &[Vec2], scratch: &mut Profile) -> Result<()> {
        self.sides = None;
        memory::refill(&mut self.profile, profile.iter().copied())?;
        self.wall.clear();
        self.cap.clear();
        self.fan.clear();
        if profile.is_empty() {
            self.set_circle(sides)?;
        } else {
            scratch.set(profile)?;
            self.set_profile(scratch)?;
        }

        self.band.clear();
        memory::reserve(&mut self.band, 6 * self.wall.len())?;
        let next = self.wall.len() as u32;
        for (i, [a, b]) in (0..).zip(self.wall.points.array_windows()) {
            if a != b {
                self.band.extend([i, i + 1, i + next, i + 1, i + next + 1, i + next]);
            }
        }
        let hasher = foldhash::quality::FixedState::default();
        self.digests = [hasher.hash_one(&self.band), hasher.hash_one(&self.fan)];
        self.sides = Some(sides);
        Ok(())
    }

    fn set_circle(&mut self, sides: usize) -> Result<()> {
        (self.perimeter, self.reach) = (TAU as f32, 1.0);
        (self.extent, self.seat) = ([Vec2::NEG_ONE, Vec2::ONE], Vec2::ZERO);
        self.push_cap_corner(Vec2::ZERO)?;
        for corner in 0..=sides {
            let (sin, cos) = libm::sincos(TAU * (corner % sides) as f64 / sides as f64);
            let point = DVec2::new(cos, sin).as_vec2();
            let uv = Vec2::new(corner as f32 / sides as f32, 0.0);
            self.wall.push(Corner { point, normal: point, uv })?;
            self.push_cap_corner(point)?;
        }
        memory::reserve(&mut self.fan, 3 * sides)?;
        self.fan.extend((1..=sides as u32).flat_map(|side| [0, side, side + 1]));
        Ok(())
    }

    fn set_profile(&mut self, profile: &mut Profile) -> Result<()> {
        let count = profile.len();
        let points = || (0..count).map(|i| profile.at(i));
        let edge = |i: usize| profile.at(i + 1) - profile.at(i);
        let perimeter: f64 = (0..count).map(|i| edge(i).length()).sum();
        let least = points().fold(DVec2::INFINITY, DVec2::min);
        let most = points().fold(DVec2::NEG_INFINITY, DVec2::max);
        self.perimeter = perimeter as f32;
        self.reach = points().map(DVec2::length).fold(0.0, f64::max) as f32;
        self.extent = [least.as_vec2(), most.as_vec2()];
        self.seat = profile.seat(least.x.midpoint(most.x)).as_vec2();
        self.symmetry = profile.symmetry();

        let mut way = 0.0;
        for i in 0..=count {
            let point = profile.at(i).perp().as_vec2();
            let uv = Vec2::new((way / perimeter) as f32, 0.0);
            // A quarter turn one way gives an edge's normal, and the change of axes undoes it.
            let [before, after] = [i + count - 1, i].map(|i| edge(i).normalize());
            let normals = match before.dot(after) < SHARP {
                true => [(i > 0).then_some(before), (i < count).then_some(after)],
                false => [Some((before + after).normalize()), None],
            };
            for normal in normals.into_iter().flatten() {
                self.wall.push(Corner { point, normal: normal.as_vec2(), uv })?;
            }
            if i < count {
                self.push_cap_corner(point)?;
            }
            way += edge(i).length();
        }
        profile.triangulate(&mut self.fan)
    }

    fn push_cap_corner(&mut self, point: Vec2) -> Result<()> {
        let uv = point * (0.5 / self.reach) + Vec2::new(0.5, 0.0);
        self.cap.push(Corner { point, normal: Vec2::ZERO, uv })
    }
}
