//! What the mesher does with words of 64 bits.

use fearless_simd::{i64x8, mask8x64, prelude::*, u8x64, u64x8};

/// The items past the last that [`for_ones`] and [`list_ones`] may overwrite.
pub const SLACK: usize = 16;

/// Each place of a word, in its own lane.
pub const PLACES: [u8; 64] = {
    let (mut places, mut place) = ([0; 64], 0);
    while place < 64 {
        (places[place], place) = (place as u8, place + 1);
    }
    places
};

/// Whether a vector has a byte for each bit of a word. On such a CPU, [`places_of`] is one step.
#[inline(always)]
pub fn is_wide<S: Simd>() -> bool {
    S::u8s::LEN == 64
}

/// The places of the set `bits`, side by side.
#[inline(always)]
pub fn places_of<S: Simd>(simd: S, bits: u64) -> u8x64<S> {
    u8x64::load_array(simd, PLACES).compress(mask8x64::from_bitmask(simd, bits))
}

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
        for out in &mut out[at..at + 4] {
            *out = item(bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
        }
        at += 4;
        if at >= end {
            return end;
        }
    }
}

/// As [`for_ones`], for the items `base + place`.
#[inline(always)]
pub fn list_ones<S: Simd>(simd: S, bits: u64, out: &mut [u16], first: usize, base: u16) -> usize {
    let count = bits.count_ones() as usize;
    if !is_wide::<S>() || count > SLACK {
        return for_ones(bits, out, first, |place| base + place as u16);
    }
    let (places, out) = (places_of(simd, bits).to_array(), &mut out[first..first + SLACK]);
    for i in 0..SLACK {
        out[i] = base + u16::from(places[i]);
    }
    first + count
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

/// Transposes a matrix of 64 x 64 bits in each lane of a vector. The rows `i` start at `i * STRIDE`.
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
    let words = &mut words[..7 * GAP * STRIDE + S::u64s::LEN];
    let mut rows = [S::u64s::splat(simd, 0); 8];
    for (i, row) in rows.iter_mut().enumerate() {
        *row = S::u64s::from_slice(simd, &words[i * GAP * STRIDE..][..S::u64s::LEN]);
    }
    swap_pairs::<S, GAP, 4>(&mut rows, [0, 1, 2, 3]);
    swap_pairs::<S, GAP, 2>(&mut rows, [0, 1, 4, 5]);
    swap_pairs::<S, GAP, 1>(&mut rows, [0, 2, 4, 6]);
    for (i, row) in rows.iter().enumerate() {
        row.store_slice(&mut words[i * GAP * STRIDE..][..S::u64s::LEN]);
    }
}

#[inline(always)]
fn swap_pairs<S: Simd, const GAP: usize, const APART: usize>(
    rows: &mut [S::u64s; 8],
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
