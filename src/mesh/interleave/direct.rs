//! Rows whose vertices go from registers straight into the commonest layouts. The square roots of
//! one group then overlap the stores of the last, which separate passes over a block cannot do.

use fearless_simd::{f32x8, prelude::*};

/// A row of at least eight vertices.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX2 has the kernel"))]
pub(crate) trait DirectRow: Copy {
    fn len(&self) -> usize;
    fn position<S: Simd>(&self, simd: S, at: Eight) -> [f32x8<S>; 3];
    fn normal<S: Simd>(&self, simd: S, at: Eight) -> [f32x8<S>; 3];
    fn tangent<S: Simd>(&self, simd: S, at: Eight) -> [f32x8<S>; 4];
    fn uv<S: Simd>(&self, simd: S, at: Eight) -> [f32x8<S>; 2];
}

/// Eight vertices of a row.
#[derive(Clone, Copy)]
pub(crate) struct Eight {
    first: usize,
    row_length: usize,
}

impl Eight {
    /// Their values among the row's. Cutting to the row first leaves one check for all slices.
    #[inline(always)]
    pub fn of<S: Simd>(self, simd: S, values: &[f32]) -> f32x8<S> {
        f32x8::from_slice(simd, &values[..self.row_length][self.first..][..8])
    }
}

/// Stores `row` as packed vertices of `WIDTH` words: position and normal (6), with UV (8), with
/// tangent (10), or with tangent and UV (12).
///
/// # Safety
/// `len` is at least 8, and `out` has room for that many.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
pub(in crate::mesh) unsafe fn store_row<const WIDTH: usize>(
    simd: fearless_simd::Avx2,
    row: &impl DirectRow,
    len: usize,
    out: *mut u8,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            // A copy, which the compiler knows that no store can change.
            let row = *row;
            let at = |first| Eight { first, row_length: len };
            let mut first = 0;
            let mut units = (row.normal(simd, at(0)), row.tangent(simd, at(0)));
            loop {
                let ([x, y, z], [u, v]) = (row.position(simd, at(first)), row.uv(simd, at(first)));
                let ([nx, ny, nz], [tx, ty, tz, tw]) = units;
                let all = match WIDTH {
                    8 => [x, y, z, nx, ny, nz, u, v, u, u, u, u],
                    _ => [x, y, z, nx, ny, nz, tx, ty, tz, tw, u, v],
                };
                // The last group goes back over some vertices, so that it is whole.
                let next = (first + 8).min(len - 8);
                units = (row.normal(simd, at(next)), row.tangent(simd, at(next)));
                let mut words = [x.into(); WIDTH];
                for (word, values) in words.iter_mut().zip(all) {
                    *word = values.into();
                }
                // SAFETY: `simd` shows that the CPU has AVX2, and `first + 8` is at most `len`.
                unsafe { super::avx2::store_eight(words, out.add(first * WIDTH * 4)) };
                if next == first {
                    break;
                }
                first = next;
            }
        },
    );
}
