//! The kernels that turn one slice a component into the caller's vertices.
//!
//! They only store, front to back, so they suit mapped GPU memory, and they need no alignment.
#![expect(unsafe_code, reason = "the buffer kernel")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod direct;

use fearless_simd::{Level, dispatch, f32x4, prelude::*};

/// Stores word `w` of vertex `v`, `sources[w][v]`, at `out + v * stride + w * 4`.
///
/// # Safety
/// Each source holds `len` values, and the bytes named above are writable.
pub(super) unsafe fn interleave(
    level: Level,
    sources: &[*const f32],
    len: usize,
    out: *mut u8,
    stride: usize,
) {
    #[cfg(target_arch = "x86_64")]
    if level.as_avx2().is_some() && stride == sources.len() * 4 && len >= 8 {
        // SAFETY: the caller's promise, and the checks above.
        unsafe {
            match sources.len() {
                6 => return avx2::interleave::<6>(sources, len, out),
                8 => return avx2::interleave::<8>(sources, len, out),
                10 => return avx2::interleave::<10>(sources, len, out),
                12 => return avx2::interleave::<12>(sources, len, out),
                _ => {}
            }
        }
    }
    // A known width lets the compiler unroll. These are the widths of the common layouts.
    macro_rules! by_width {
        ($($width:literal)*) => {
            match sources.len() {
                $($width => dispatch!(level, simd => {
                    let sources: [*const f32; $width] = std::array::from_fn(|w| sources[w]);
                    // SAFETY: the caller's promise.
                    unsafe { kernel(simd, &sources, len, out, stride) }
                }),)*
                // SAFETY: the caller's promise.
                _ => dispatch!(level, simd => unsafe { kernel(simd, sources, len, out, stride) }),
            }
        };
    }
    by_width!(1 2 3 6 8 9 12 13)
}

/// # Safety
/// As for [`interleave`].
#[inline(always)]
unsafe fn kernel<S: Simd>(
    simd: S,
    sources: &[*const f32],
    len: usize,
    out: *mut u8,
    stride: usize,
) {
    let width = sources.len();
    // SAFETY: the caller's promise; each call covers vertices below `len`.
    unsafe {
        if width < 4 && stride == width * 4 {
            // With a constant stride the compiler vectorises this loop.
            one_by_one(sources, 0..len, out, width * 4);
        } else if width < 4 {
            one_by_one(sources, 0..len, out, stride);
        } else {
            for group in 0..len / 4 {
                four_at_once(simd, sources, group * 4, out, stride);
            }
            one_by_one(sources, len / 4 * 4..len, out, stride);
        }
    }
}

/// # Safety
/// As for [`interleave`], with `vertices` below `len`.
#[inline(always)]
unsafe fn one_by_one(
    sources: &[*const f32],
    vertices: std::ops::Range<usize>,
    out: *mut u8,
    stride: usize,
) {
    for v in vertices {
        for (w, source) in sources.iter().enumerate() {
            // SAFETY: the caller's promise. The word moves as an integer: a colour is no float.
            unsafe {
                let word = source.add(v).cast::<u32>().read();
                out.add(v * stride + w * 4).cast::<u32>().write_unaligned(word);
            }
        }
    }
}

/// Transposes four vertices, four words at a time. If the width does not divide by four, the last
/// step goes back over some words, so that nothing outside the run is touched.
///
/// # Safety
/// As for [`interleave`], with `first + 4 <= len` and at least four sources.
#[inline(always)]
unsafe fn four_at_once<S: Simd>(
    simd: S,
    sources: &[*const f32],
    first: usize,
    out: *mut u8,
    stride: usize,
) {
    for step in 0..sources.len().div_ceil(4) {
        let w = (step * 4).min(sources.len() - 4);
        // SAFETY: `w + 3` is a source, and each holds `first + 4` values.
        let load = |i: usize| unsafe {
            let four = sources.get_unchecked(w + i).add(first).cast::<[f32; 4]>();
            f32x4::load_array(simd, four.read())
        };
        let mut vertices = [[0.0f32; 4]; 4];
        f32x4::store_four_interleaved(
            [load(0), load(1), load(2), load(3)],
            vertices.as_flattened_mut(),
        );
        for (v, words) in vertices.into_iter().enumerate() {
            // SAFETY: words `w..w + 4` of vertex `first + v` are writable.
            unsafe {
                out.add((first + v) * stride + w * 4).cast::<[f32; 4]>().write_unaligned(words)
            };
        }
    }
}
