//! Comparing rows of cells, for a bit each.

use fearless_simd::{i8x32, i16x16, prelude::*, u8x32, u8x64, u16x16, u32x8};

use super::words::{is_wide, low_bits};
use crate::voxel::quads::BRICK;

/// The cells that are compared at once. Narrow bricks need only one such half of a row.
const HALF: usize = BRICK / 2;

/// An unsigned cell of any width.
pub trait Lane: bytemuck::Pod + Default + Eq + Into<u32> {
    /// A bit for each of [`HALF`] pairs of cells, set if they are equal.
    fn equal<S: Simd>(simd: S, a: &[Self], b: &[Self]) -> u64;
}

impl Lane for u8 {
    #[inline(always)]
    fn equal<S: Simd>(simd: S, a: &[u8], b: &[u8]) -> u64 {
        u8x32::from_slice(simd, a).simd_eq(u8x32::from_slice(simd, b)).to_bitmask()
    }
}

impl Lane for u16 {
    #[inline(always)]
    fn equal<S: Simd>(simd: S, a: &[u16], b: &[u16]) -> u64 {
        let low = u16x16::from_slice(simd, &a[..16]).simd_eq(u16x16::from_slice(simd, &b[..16]));
        let high = u16x16::from_slice(simd, &a[16..]).simd_eq(u16x16::from_slice(simd, &b[16..]));
        bits(simd, simd.to_vector_mask16x16(low), simd.to_vector_mask16x16(high))
    }
}

impl Lane for u32 {
    #[inline(always)]
    fn equal<S: Simd>(simd: S, a: &[u32], b: &[u32]) -> u64 {
        bits(simd, equal_16(simd, &a[..16], &b[..16]), equal_16(simd, &a[16..], &b[16..]))
    }
}

/// All ones for each of 16 pairs that are equal.
#[inline(always)]
fn equal_16<S: Simd>(simd: S, a: &[u32], b: &[u32]) -> i16x16<S> {
    let low = u32x8::from_slice(simd, &a[..8]).simd_eq(u32x8::from_slice(simd, &b[..8]));
    let high = u32x8::from_slice(simd, &a[8..]).simd_eq(u32x8::from_slice(simd, &b[8..]));
    simd.saturating_narrow_i32x8(simd.to_vector_mask32x8(low), simd.to_vector_mask32x8(high))
}

/// The sign of each lane. They are narrowed first: AVX2 gathers a bit a lane fastest from bytes.
#[inline(always)]
fn bits<S: Simd>(simd: S, low: i16x16<S>, high: i16x16<S>) -> u64 {
    let bytes: i8x32<S> = simd.saturating_narrow_i16x16(low, high);
    bytes.simd_lt(0).to_bitmask()
}

/// Compares rows of one length. Each is given as the cells from its first to the end of the array.
#[derive(Clone, Copy)]
pub struct Rows<S> {
    pub simd: S,
    pub len: usize,
}

impl<S: Simd> Rows<S> {
    /// The cells that are not empty.
    #[inline(always)]
    pub fn filled<C: Lane>(self, row: &[C]) -> u64 {
        let empty = &[C::default(); BRICK];
        let is_empty = match row.get(..BRICK) {
            Some(row) => self.equal(row, empty),
            None => equal_near_end(&row[..self.len], empty),
        };
        !is_empty & low_bits(self.len)
    }

    /// For each of `steps`, the cells that equal those so much further on. Bits past the end of the
    /// row, or of the array, mean nothing.
    #[inline(always)]
    pub fn same<C: Lane, const N: usize>(self, row: &[C], steps: [usize; N]) -> [u64; N] {
        let mut same = [0; N];
        if let Some(row) = row.get(..steps.into_iter().fold(0, usize::max) + BRICK) {
            for i in 0..N {
                same[i] = self.equal(row, &row[steps[i]..]);
            }
        } else {
            for i in 0..N {
                same[i] = equal_near_end(&row[..self.len], row.get(steps[i]..).unwrap_or_default());
            }
        }
        same
    }

    #[inline(always)]
    fn equal<C: Lane>(self, a: &[C], b: &[C]) -> u64 {
        let (a, b) = (&a[..BRICK], &b[..BRICK]);
        if size_of::<C>() == 1 && is_wide::<S>() {
            let a = u8x64::from_slice(self.simd, bytemuck::cast_slice(a));
            return a.simd_eq(u8x64::from_slice(self.simd, bytemuck::cast_slice(b))).to_bitmask();
        }
        let low = C::equal(self.simd, &a[..HALF], &b[..HALF]);
        if size_of::<C>() > 1 && self.len <= HALF {
            return low;
        }
        low | C::equal(self.simd, &a[HALF..], &b[HALF..]) << HALF
    }
}

#[cold]
fn equal_near_end<C: Lane>(a: &[C], b: &[C]) -> u64 {
    a.iter().zip(b).rev().fold(0, |bits, (a, b)| bits * 2 + u64::from(a == b))
}
