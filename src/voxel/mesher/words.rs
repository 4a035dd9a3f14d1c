//! What the mesher does with words of 64 bits.

use fearless_simd::{i64x8, prelude::*, u64x4, u64x8};

/// The items past the last that [`for_ones`] may overwrite.
pub const SLACK: usize = 4;

/// A word with its lowest `count` bits set, from 1 to 64.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// Writes an item for the place of each set bit, from `out[first]` on, and gives where they end.
///
/// A loop that ended with the bits would be mispredicted in most rows. This one writes four items
/// a turn, and makes those past the end of place 64.
#[inline(always)]
pub fn for_ones<T>(mut bits: u64, out: &mut [T], first: usize, item: impl Fn(usize) -> T) -> usize {
    let (mut at, end) = (first, first + bits.count_ones() as usize);
    loop {
        for out in &mut out[at..at + SLACK] {
            *out = item(bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
        }
        at += SLACK;
        if at >= end {
            return end;
        }
    }
}

/// Bit `place` of each of the first eight words.
#[inline(always)]
pub fn column<S: Simd>(simd: S, words: &[u64], place: usize) -> u8 {
    let on_top: i64x8<S> = (u64x8::from_slice(simd, &words[..8]) << (63 - place as u32)).bitcast();
    on_top.simd_lt(0).to_bitmask() as u8
}

/// Spreads `seeds` to higher bits, as far as `links` go. Bit `i` of those joins `i` to `i + 1`.
#[inline(always)]
pub fn spread(seeds: u64, links: u64) -> u64 {
    // A carry runs to the end of a row of ones, and flips each bit on its way.
    ((seeds & links).wrapping_add(links) ^ links) | seeds
}

/// Transposes four matrices of 64 x 64 bits, side by side. The four rows `i` start at `i * STRIDE`.
///
/// It swaps two quarters of each block, for blocks of 64 down to 2 bits a side. Eight rows fit in
/// registers, which is enough for three sizes of block in one pass.
#[inline(always)]
pub fn transpose<S: Simd, const STRIDE: usize>(simd: S, words: &mut [u64]) {
    for first in 0..8 {
        swap_quarters::<S, STRIDE, 8>(simd, &mut words[first * STRIDE..]);
    }
    for first in 0..8 {
        swap_quarters::<S, STRIDE, 1>(simd, &mut words[first * 8 * STRIDE..]);
    }
}

/// Takes eight rows that are `GAP` apart through the quarters of 4, 2 and 1 times `GAP` bits.
#[inline(always)]
fn swap_quarters<S: Simd, const STRIDE: usize, const GAP: usize>(simd: S, words: &mut [u64]) {
    let words = &mut words[..7 * GAP * STRIDE + 4];
    let mut rows = [u64x4::splat(simd, 0); 8];
    for (i, row) in rows.iter_mut().enumerate() {
        *row = u64x4::from_slice(simd, &words[i * GAP * STRIDE..][..4]);
    }
    swap_pairs::<S, GAP, 4>(&mut rows, [0, 1, 2, 3]);
    swap_pairs::<S, GAP, 2>(&mut rows, [0, 1, 4, 5]);
    swap_pairs::<S, GAP, 1>(&mut rows, [0, 2, 4, 6]);
    for (i, row) in rows.iter().enumerate() {
        row.store_slice(&mut words[i * GAP * STRIDE..][..4]);
    }
}

#[inline(always)]
fn swap_pairs<S: Simd, const GAP: usize, const APART: usize>(
    rows: &mut [u64x4<S>; 8],
    firsts: [usize; 4],
) {
    let bits = (GAP * APART) as u32;
    let low_halves = u64::MAX / ((1 << bits) + 1);
    for first in firsts {
        let differ = ((rows[first] >> bits) ^ rows[first + APART]) & low_halves;
        rows[first + APART] ^= differ;
        rows[first] ^= differ << bits;
    }
}
