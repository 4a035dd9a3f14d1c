//! Packed vertices of an even number of words, sixteen at a time, in whole 64-byte stores.

use std::arch::x86_64::*;

/// Stores sixteen vertices, given one vector a word.
///
/// # Safety
/// The CPU has AVX-512, and `out` has room for them.
#[inline]
#[target_feature(enable = "avx512f")]
pub(super) unsafe fn store_sixteen<const WIDTH: usize>(words: [__m512; WIDTH], out: *mut u8) {
    let half = WIDTH / 2;
    let zips = [
        _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
        _mm512_setr_epi32(8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31),
    ];
    for (eight, zip) in zips.into_iter().enumerate() {
        // Each holds one pair of words, for each of eight vertices.
        let mut pairs = [_mm512_setzero_pd(); WIDTH];
        for k in 0..half {
            pairs[k] =
                _mm512_castps_pd(_mm512_permutex2var_ps(words[2 * k], zip, words[2 * k + 1]));
        }
        for j in 0..half {
            let (places, masks) = &const { picks::<WIDTH>() }[j];
            // SAFETY: it reads the eight numbers of `places`.
            let places = unsafe { _mm512_loadu_epi64(places.as_ptr()) };
            let mut vector = _mm512_permutex2var_pd(pairs[0], places, pairs[1]);
            for k in 2..half {
                vector = _mm512_mask_permutexvar_pd(vector, masks[k], places, pairs[k]);
            }
            // SAFETY: the caller's promise; the vertices fill `WIDTH` vectors.
            unsafe { _mm512_storeu_pd(out.add((eight * half + j) * 64).cast(), vector) };
        }
    }
}

/// For each vector that eight vertices fill: each lane's vertex, plus 8 if it is the vertex's second
/// pair; and for each pair of a vertex, the lanes that hold it.
const fn picks<const WIDTH: usize>() -> [([i64; 8], [u8; WIDTH]); WIDTH] {
    let (mut picks, half, mut n) = ([([0; 8], [0; WIDTH]); WIDTH], WIDTH / 2, 0);
    while n < 8 * half {
        picks[n / 8].0[n % 8] = (n / half + if n % half == 1 { 8 } else { 0 }) as i64;
        picks[n / 8].1[n % half] |= 1 << (n % 8);
        n += 1;
    }
    picks
}
