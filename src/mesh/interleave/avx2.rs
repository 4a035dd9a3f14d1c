//! Packed vertices of an even number of words, eight at a time, in whole 32-byte stores. The
//! portable kernel needs twice the stores, and stores are what limits it.

use std::arch::x86_64::*;

/// As [`super::interleave`], for `WIDTH` sources and a stride of that many words.
///
/// # Safety
/// The same. The CPU has AVX2, and `len` is at least 8.
#[target_feature(enable = "avx2")]
pub(super) unsafe fn interleave<const WIDTH: usize>(
    sources: &[*const f32],
    len: usize,
    out: *mut u8,
) {
    let sources: [*const f32; WIDTH] = std::array::from_fn(|w| sources[w]);
    for group in 0..len.div_ceil(8) {
        // The last group goes back over some vertices, so that it is whole.
        let first = (group * 8).min(len - 8);
        let mut words = [_mm256_setzero_ps(); WIDTH];
        for (word, source) in words.iter_mut().zip(sources) {
            // SAFETY: each source holds `len` values.
            *word = unsafe { _mm256_loadu_ps(source.add(first)) };
        }
        // SAFETY: these eight vertices are among the `len`.
        unsafe { store_eight(words, out.add(first * WIDTH * 4)) };
    }
}

/// Stores eight vertices, given one vector a word.
///
/// # Safety
/// The CPU has AVX2, and `out` has room for them.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) unsafe fn store_eight<const WIDTH: usize>(words: [__m256; WIDTH], out: *mut u8) {
    for (i, vector) in transpose(words).into_iter().enumerate() {
        // SAFETY: the caller's promise.
        unsafe { _mm256_storeu_ps(out.cast::<f32>().add(i * 8), vector) };
    }
}

/// From one vector a word to eight vertices, one after another. Until the last step, each half of
/// a vector works on four vertices of its own.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose<const WIDTH: usize>(words: [__m256; WIDTH]) -> [__m256; WIDTH] {
    let half = WIDTH / 2;
    // Pairs of words: first those of vertices 0 and 1, then those of vertices 2 and 3.
    let mut pairs = words;
    for k in 0..half {
        pairs[k] = _mm256_unpacklo_ps(words[2 * k], words[2 * k + 1]);
        pairs[half + k] = _mm256_unpackhi_ps(words[2 * k], words[2 * k + 1]);
    }
    // The vector that holds the output's nth pair, and whether it is the second there.
    let pair = |n: usize| (pairs[n / half / 2 * half + n % half], n / half % 2 == 1);
    let mut fours = words;
    for (j, four) in fours.iter_mut().enumerate() {
        *four = match (pair(2 * j), pair(2 * j + 1)) {
            ((a, false), (b, false)) => _mm256_shuffle_ps::<0b01_00_01_00>(a, b),
            ((a, false), (b, true)) => _mm256_shuffle_ps::<0b11_10_01_00>(a, b),
            ((a, true), (b, false)) => _mm256_shuffle_ps::<0b01_00_11_10>(a, b),
            ((a, true), (b, true)) => _mm256_shuffle_ps::<0b11_10_11_10>(a, b),
        };
    }
    let mut out = words;
    for k in 0..half {
        out[k] = _mm256_permute2f128_ps::<0x20>(fours[2 * k], fours[2 * k + 1]);
        out[half + k] = _mm256_permute2f128_ps::<0x31>(fours[2 * k], fours[2 * k + 1]);
    }
    out
}
