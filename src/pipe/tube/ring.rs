//! Rings of vertices. Every component of a ring is `constant + a cos + b sin`, so one kernel
//! makes the wall and the caps.

use std::f64::consts::TAU;

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::frames::Frame;
use crate::mesh::{BLOCK, Lanes};
use crate::{Result, memory};

/// The corners of a regular polygon, eight at a time, with the first again at the end.
#[derive(Default)]
pub(super) struct Polygon {
    pub sides: usize,
    groups: Vec<Corners>,
}

#[derive(Clone, Default)]
struct Corners {
    cos: [f32; 8],
    sin: [f32; 8],
    /// The share of the way round.
    share: [f32; 8],
}

impl Polygon {
    pub fn set_sides(&mut self, sides: usize) -> Result<()> {
        if sides == self.sides {
            return Ok(());
        }
        memory::resize(&mut self.groups, (sides + 1).div_ceil(8), Corners::default())?;
        for corner in 0..=sides {
            let (sin, cos) = libm::sincos(TAU * (corner % sides) as f64 / sides as f64);
            let (group, lane) = (&mut self.groups[corner / 8], corner % 8);
            (group.cos[lane], group.sin[lane]) = (cos as f32, sin as f32);
            group.share[lane] = corner as f32 / sides as f32;
        }
        self.sides = sides;
        Ok(())
    }
}

/// A constant, and what the cosine and the sine multiply.
type Wave = [Vec3; 3];

/// The first `count` corners of a polygon, as vertices.
pub(super) struct Ring {
    count: usize,
    position: Wave,
    normal: Wave,
    tangent: Wave,
    /// U and V, in x and y.
    uv: Wave,
    /// What the share of the way round adds to U.
    u_around: f32,
}

impl Ring {
    /// A ring of the wall. U goes once round, and V along at the same rate.
    #[inline(always)]
    pub fn wall(frame: &Frame, radius: f32, sides: usize) -> Self {
        let Frame { centre, across, beside, distance, .. } = *frame;
        let v = distance / (std::f32::consts::TAU * radius);
        Self {
            count: sides + 1,
            position: [centre, across * radius, beside * radius],
            normal: [Vec3::ZERO, across, beside],
            tangent: [Vec3::ZERO, beside, -across],
            uv: [Vec3::Y * v, Vec3::ZERO, Vec3::ZERO],
            u_around: 1.0,
        }
    }

    /// The centre and the rim of a cap that faces `facing` (1 or -1) times forward.
    pub fn cap(frame: &Frame, radius: f32, sides: usize, facing: f32) -> [Self; 2] {
        let constant = |value| [value, Vec3::ZERO, Vec3::ZERO];
        let middle = Vec3::new(0.5, 0.5, 0.0);
        let centre = Self {
            count: 1,
            position: constant(frame.centre),
            normal: constant(frame.forward * facing),
            tangent: constant(frame.across),
            uv: constant(middle),
            u_around: 0.0,
        };
        let position = Self::wall(frame, radius, sides).position;
        let uv = [middle, Vec3::X * 0.5, Vec3::Y * (0.5 * facing)];
        let rim = Self { count: sides + 1, position, uv, ..centre };
        [centre, rim]
    }
}

/// Gathers rings into blocks. What is not asked for is not computed.
pub(super) struct Batch {
    pub len: usize,
    pub positions: Lanes<3>,
    pub normals: Option<Lanes<3>>,
    pub tangents: Option<Lanes<3>>,
    pub uvs: Option<Lanes<2>>,
}

impl Batch {
    #[inline(always)]
    pub fn new(normals: bool, tangents: bool, uvs: bool) -> Self {
        Self {
            len: 0,
            positions: Lanes::new(),
            normals: normals.then(Lanes::new),
            tangents: tangents.then(Lanes::new),
            uvs: uvs.then(Lanes::new),
        }
    }

    /// Adds a ring, calling `flush` first whenever the batch is full.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        polygon: &Polygon,
        ring: &Ring,
        flush: &mut dyn FnMut(&Self),
    ) {
        let mut left = ring.count;
        for corners in &polygon.groups[..left.div_ceil(8)] {
            if self.len + 8 > BLOCK {
                flush(self);
                self.len = 0;
            }
            let at = self.len;
            let angle = [
                f32x8::load_array_ref(simd, &corners.cos),
                f32x8::load_array_ref(simd, &corners.sin),
            ];
            store(&ring.position, angle, &mut self.positions, at);
            if let Some(normals) = &mut self.normals {
                store(&ring.normal, angle, normals, at);
            }
            if let Some(tangents) = &mut self.tangents {
                store(&ring.tangent, angle, tangents, at);
            }
            if let Some(uvs) = &mut self.uvs {
                let around = f32x8::load_array_ref(simd, &corners.share) * ring.u_around;
                (value(&ring.uv, 0, angle) + around).store_slice(&mut uvs[0][at..at + 8]);
                value(&ring.uv, 1, angle).store_slice(&mut uvs[1][at..at + 8]);
            }
            self.len += left.min(8);
            left -= left.min(8);
        }
    }
}

#[inline(always)]
fn value<S: Simd>(wave: &Wave, axis: usize, [cos, sin]: [f32x8<S>; 2]) -> f32x8<S> {
    (cos * wave[1][axis] + sin * wave[2][axis]) + wave[0][axis]
}

#[inline(always)]
fn store<S: Simd>(wave: &Wave, angle: [f32x8<S>; 2], lanes: &mut Lanes<3>, at: usize) {
    for axis in 0..3 {
        value(wave, axis, angle).store_slice(&mut lanes[axis][at..at + 8]);
    }
}
