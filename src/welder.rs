//! Gives points of a brick model that nearly coincide one index. They are in LDraw units.

use glam::Vec3;

use crate::lists::NONE;
use crate::{Result, memory};

/// Points this near on every axis are one, in LDraw units. Primitives have four decimals and are
/// scaled up, so the points of one corner can differ by several thousandths. Much more would close
/// slits that some parts really have, and change their volume.
pub const WELD: f32 = 0.0055;

/// Cells to an LDraw unit. Whole numbers, halves and quarters fall in the middle of one.
const CELLS: f32 = 4.0;

/// Adding this rounds a number to a whole one, which the low bits of the sum then hold.
const ROUNDER: f32 = 12_582_912.0;

/// A search looks at this many slots. Past that a crowd of points stays unwelded, and costs no more.
const PROBES: usize = 64;

/// A hash table of cells, with linear probing.
pub struct Welder {
    pub points: Vec<Vec3>,
    slots: Vec<u32>,
}

impl Welder {
    pub fn with_room(count: usize) -> Result<Self> {
        let mut points = Vec::new();
        memory::reserve(&mut points, count)?;
        Ok(Self { points, slots: memory::filled((count + PROBES).next_power_of_two(), NONE)? })
    }

    #[inline]
    pub fn add(&mut self, point: Vec3) -> u32 {
        self.search(point).unwrap_or_else(|free| {
            let index = self.points.len() as u32;
            self.points.push(point);
            if let Some(slot) = free {
                self.slots[slot] = index;
            }
            index
        })
    }

    /// The index of `point`, or [`NONE`].
    #[inline]
    pub fn find(&self, point: Vec3) -> u32 {
        self.search(point).unwrap_or(NONE)
    }

    /// The point's index, or else the free slot in which it belongs.
    #[inline(always)]
    fn search(&self, point: Vec3) -> Result<u32, Option<usize>> {
        self.probe(cell(point), point).or_else(|free| {
            let (low, high) = (cell(point - WELD), cell(point + WELD));
            if low == high {
                return Err(free);
            }
            let cells = (0..8)
                .map(|pick| [0, 1, 2].map(|i| if pick >> i & 1 == 0 { low[i] } else { high[i] }));
            cells.into_iter().find_map(|cell| self.probe(cell, point).ok()).ok_or(free)
        })
    }

    #[inline]
    fn probe(&self, [x, y, z]: [u32; 3], point: Vec3) -> Result<u32, Option<usize>> {
        let mixed =
            x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_mul(0x85EB_CA6B) ^ z.wrapping_mul(0xC2B2_AE35);
        let first = (u64::from(mixed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize;
        for step in 0..PROBES {
            let slot = first.wrapping_add(step) & (self.slots.len() - 1);
            let Some(&other) = self.points.get(self.slots[slot] as usize) else {
                return Err(Some(slot));
            };
            if (other - point).abs().cmple(Vec3::splat(WELD)).all() {
                return Ok(self.slots[slot]);
            }
        }
        Err(None)
    }
}

#[inline]
fn cell(point: Vec3) -> [u32; 3] {
    (point * CELLS + ROUNDER).to_array().map(f32::to_bits)
}
