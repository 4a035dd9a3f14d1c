//! Where the grid's vertices fall on a noise lattice, and the hash of each of its points. Saved
//! worlds depend on every bit of this file.

use fearless_simd::{Level, dispatch, prelude::*};

use super::row::{MAX_LANES, get, lanes};
use crate::terrain::TerrainDesc;

/// What one line further along X, and along Z, adds to a line's hash.
pub(super) const LINE_STRIDES: [u32; 2] = [0x9e37_79b1, 0x27d4_eb2f];

/// The lattice of one octave, or of one component of the warp.
#[derive(Clone, Copy, Default)]
pub(super) struct Lattice {
    /// Lattice cells to a cell of the grid.
    step: f64,
    origin: [i64; 2],
    keys: [u32; 2],
}

impl Lattice {
    /// Each `layer` of a seed has a lattice unrelated to the others.
    pub fn new(desc: &TerrainDesc, layer: u32, step: f64) -> Self {
        let key = |axis| mix(mix(desc.seed as u32).wrapping_add(mix(1 + 2 * layer + axis)));
        Self { step, origin: [desc.origin_column, desc.origin_row], keys: [key(0), key(1)] }
    }

    /// How the lattice's `axis` follows the grid's own, `stretch` times as fast as the step.
    pub fn along(&self, axis: usize, stretch: f64) -> Ruler {
        let key = self.keys[axis];
        // Gradient noise is zero on the lattice, so whole-number steps must start well off it: the
        // shift is from a quarter to three quarters of a lattice cell.
        let shift = (1 << 62) + (u128::from(mix(key ^ 0x5bd1_e995)) << 31);
        let step = fixed(self.step * stretch);
        let at = step.wrapping_mul(self.origin[axis] as u128).wrapping_add(shift);
        Ruler { at, step, stride: LINE_STRIDES[axis], key }
    }

    /// What the grid's other axis adds to the lattice's `axis`, if the lattice is skewed.
    pub fn across(&self, axis: usize, skew: f64) -> Ruler {
        let step = fixed(self.step * skew);
        let at = step.wrapping_mul(self.origin[1 - axis] as u128);
        Ruler { at, step, stride: LINE_STRIDES[axis], key: 0 }
    }
}

/// A step in fixed point. Lines wrap at 2^32, so a step of a high power of two would soon come
/// round, or never move. From 4,096 on, where neighbours are long unrelated, it is made odd.
fn fixed(step: f64) -> u128 {
    const ONE: f64 = (1u128 << 64) as f64;
    if step < 4096.0 {
        return (step * ONE) as u128;
    }
    (libm::fmod(step, (1u64 << 32) as f64) * ONE) as u128 | 1 << 64
}

/// Evenly spaced places on one axis of a lattice. They are fixed point, 64.64, and wrap: so a
/// vertex far from the origin is placed as exactly as one near it, however it was reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Ruler {
    at: u128,
    step: u128,
    stride: u32,
    key: u32,
}

impl Ruler {
    /// Every `step`th place, from the `first` on.
    #[inline(always)]
    pub fn every(self, step: u32, first: i64) -> Self {
        let at = self.at.wrapping_add(self.step.wrapping_mul(first as u128));
        Self { at, step: self.step.wrapping_mul(step.into()), ..self }
    }

    /// Gives the hash of the line at or before the current place, and the share of the way to the
    /// next line, in 24 bits. Then moves on.
    #[inline(always)]
    pub fn advance(&mut self) -> (u32, f32) {
        let at = self.at;
        self.at = at.wrapping_add(self.step);
        let line = ((at >> 64) as u32).wrapping_mul(self.stride).wrapping_add(self.key);
        (line, (at as u64 >> 40) as i32 as f32 * SHARE_UNIT)
    }

    /// [`Self::advance`], for each of `lines` and `shares`, which are whole groups.
    #[inline(never)]
    pub fn lay(&mut self, level: Level, lines: &mut [u32], shares: &mut [f32]) {
        dispatch!(level, simd => self.lay_groups(simd, lines, shares));
        self.at = self.at.wrapping_add(self.step.wrapping_mul(lines.len() as u128));
    }

    #[inline(always)]
    fn lay_groups<S: Simd>(self, simd: S, lines: &mut [u32], shares: &mut [f32]) {
        let Self { mut at, step, stride, key } = self;
        // The way from the first lane to each, in three words from the lowest up.
        let (mut ways, mut way) = ([[0; MAX_LANES]; 3], 0u128);
        for lane in 0..lanes(simd) {
            for (word, ways) in ways.iter_mut().enumerate() {
                ways[lane] = (way >> (32 * word)) as u32;
            }
            way = way.wrapping_add(step);
        }
        let [low, middle, high]: [S::u32s; 3] =
            [get(simd, &ways[0], 0), get(simd, &ways[1], 0), get(simd, &ways[2], 0)];
        let shares = shares.chunks_exact_mut(lanes(simd));
        for (lines, shares) in lines.chunks_exact_mut(lanes(simd)).zip(shares) {
            let (_, carry) = add_with_carry::<S>(low, at as u32, S::u32s::splat(simd, 0));
            let (share, carry) = add_with_carry::<S>(middle, (at >> 32) as u32, carry);
            ((high + (at >> 64) as u32 + carry) * stride + key).store_slice(lines);
            let share: S::f32s = (share >> 8).cast_signed().to_float();
            (share * SHARE_UNIT).store_slice(shares);
            at = at.wrapping_add(way);
        }
    }
}

/// `a + b + carry`, and what that carries on.
#[inline(always)]
fn add_with_carry<S: Simd>(a: S::u32s, b: u32, carry: S::u32s) -> (S::u32s, S::u32s) {
    let sum = a + b + carry;
    (sum, ((a & b) | ((a | b) & !sum)) >> 31)
}

const SHARE_UNIT: f32 = 1.0 / (1 << 24) as f32;

/// The hash of the point where two lines cross. Its high bits are the best.
#[inline(always)]
pub(super) fn point_hash<S: Simd>(x_line: S::u32s, z_line: S::u32s) -> S::u32s {
    crossing_hash::<S>(stirred::<S>(x_line), z_line)
}

/// The first step of [`point_hash`] for an X line. The two axes are stirred in different ways, or a
/// long way along both would change the same high bits twice, and the ground would repeat.
#[inline(always)]
pub(super) fn stirred<S: Simd>(x_line: S::u32s) -> S::u32s {
    x_line ^ x_line >> 16
}

/// The rest of [`point_hash`].
#[inline(always)]
pub(super) fn crossing_hash<S: Simd>(stirred_x_line: S::u32s, z_line: S::u32s) -> S::u32s {
    let hash = (stirred_x_line ^ (z_line << 5 | z_line >> 27)) * 0x85eb_ca6b;
    (hash ^ hash >> 15) * 0xc2b2_ae35
}

/// `value`, negated where the top bit of `hash` is set.
#[inline(always)]
pub(super) fn flipped<S: Simd>(value: S::f32s, hash: S::u32s) -> S::f32s {
    S::f32s::from_bits(value.to_bits() ^ (hash & 1 << 31))
}

/// `hash` as a signed number from -1 to 1.
#[inline(always)]
pub(super) fn signed_share<S: Simd>(hash: S::u32s) -> S::f32s {
    hash.cast_signed().to_float::<S::f32s>() * (1.0 / (1u32 << 31) as f32)
}

/// 6t^5 - 15t^4 + 10t^3
#[inline(always)]
pub(super) fn fade<S: Simd>(t: S::f32s) -> S::f32s {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// The finaliser of MurmurHash3: one to one, and each bit in moves every bit out.
fn mix(value: u32) -> u32 {
    let value = (value ^ value >> 16).wrapping_mul(0x85eb_ca6b);
    let value = (value ^ value >> 13).wrapping_mul(0xc2b2_ae35);
    value ^ value >> 16
}
