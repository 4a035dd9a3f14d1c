//! Rows of a height field, whose vertices go from registers straight into the commonest layouts. The
//! square roots of one group then overlap the stores of the last, which passes over a block cannot do.

use std::mem::MaybeUninit;

use fearless_simd::{Avx2, Avx512, f32x8, f32x16, prelude::*};

use crate::mesh::sloped::Real;
use crate::mesh::{Place, SlopedRow, Slopes, VertexSink};

impl<T: Slopes> SlopedRow<'_, T> {
    /// Writes the row and gives true, if the CPU and the layout have a kernel for that. If not, the
    /// same vertices must be pushed as blocks.
    #[inline]
    pub fn write_packed(&self, sink: &mut VertexSink) -> bool {
        match (sink.level().as_avx512(), sink.level().as_avx2()) {
            (Some(simd), _) if self.x.len() >= 16 => self.write_with(simd, sink),
            (_, Some(simd)) if self.x.len() >= 8 => self.write_with(simd, sink),
            _ => false,
        }
    }

    #[inline]
    fn write_with<S: Wide>(&self, simd: S, sink: &mut VertexSink) -> bool {
        let len = self.x.len();
        match sink.packed_width() {
            6 => store_row::<S, 6, 24>(simd, self, sink.claim_packed(len)),
            8 => store_row::<S, 8, 32>(simd, self, sink.claim_packed(len)),
            10 => store_row::<S, 10, 40>(simd, self, sink.claim_packed(len)),
            12 => store_row::<S, 12, 48>(simd, self, sink.claim_packed(len)),
            _ => return false,
        }
        true
    }
}

/// A level that can store a group of packed vertices.
trait Wide: Simd {
    type Floats: Real + SimdBase<Self, Element = f32>;

    /// # Safety
    /// `out` has room for a vertex for each lane.
    unsafe fn store<const WIDTH: usize>(self, words: [Self::Floats; WIDTH], out: *mut u8);
}

macro_rules! wide {
    ($level:ident, $floats:ident, $store:path) => {
        impl Real for $floats<$level> {
            #[inline(always)]
            fn inverse_root(self) -> Self {
                Self::splat(self.simd, 1.0) / self.sqrt()
            }
        }

        impl Wide for $level {
            type Floats = $floats<Self>;

            #[inline(always)]
            unsafe fn store<const WIDTH: usize>(self, words: [Self::Floats; WIDTH], out: *mut u8) {
                let mut vectors = [words[0].into(); WIDTH];
                for (vector, word) in vectors.iter_mut().zip(words) {
                    *vector = word.into();
                }
                // SAFETY: `self` shows that the CPU has the level. The room is the caller's promise.
                unsafe { $store(vectors, out) }
            }
        }
    };
}
wide!(Avx2, f32x8, super::avx2::store_eight);
wide!(Avx512, f32x16, super::avx512::store_sixteen);

/// A vertex of a row for each lane.
#[derive(Clone, Copy)]
struct Group<S> {
    simd: S,
    first: usize,
    row_length: usize,
}

impl<S: Wide> Place for Group<S> {
    type Value = S::Floats;

    /// Cutting to the row first leaves one check for all slices.
    #[inline(always)]
    fn of(self, values: &[f32]) -> S::Floats {
        S::Floats::from_slice(self.simd, &values[..self.row_length][self.first..][..S::Floats::LEN])
    }
}

/// Stores `row`, which is at least a group long, as packed vertices of `WIDTH` words: position and
/// normal (6), with UV (8), with tangent (10), or with tangent and UV (12).
#[inline(never)]
fn store_row<S: Wide, const WIDTH: usize, const BYTES: usize>(
    simd: S,
    row: &SlopedRow<impl Slopes>,
    out: &mut [MaybeUninit<[u8; BYTES]>],
) {
    const { assert!(BYTES == WIDTH * 4) };
    simd.vectorize(
        #[inline(always)]
        || {
            // Copies, which the compiler knows that no store can change.
            let (row, len, out) = (*row, out.len(), out.as_mut_ptr());
            let last = len.checked_sub(S::Floats::LEN).expect("a row is at least a group long");
            let at = |first| Group { simd, first, row_length: len };
            let (z, v) = (S::Floats::splat(simd, row.z), S::Floats::splat(simd, row.v));
            let (tz, tw) = (S::Floats::splat(simd, 0.0), S::Floats::splat(simd, -1.0));
            let mut first = 0;
            let mut units = (row.slopes.normal(at(0)), row.slopes.tangent(at(0)));
            loop {
                let (x, y, u) = (at(first).of(row.x), at(first).of(row.y), at(first).of(row.u));
                let ([nx, ny, nz], [tx, ty]) = units;
                let all = match WIDTH {
                    8 => [x, y, z, nx, ny, nz, u, v, u, u, u, u],
                    _ => [x, y, z, nx, ny, nz, tx, ty, tz, tw, u, v],
                };
                // The last group goes back over some vertices, so that it is whole.
                let next = (first + S::Floats::LEN).min(last);
                if next != first {
                    units = (row.slopes.normal(at(next)), row.slopes.tangent(at(next)));
                }
                let words = *all.first_chunk::<WIDTH>().expect("no vertex is wider");
                // SAFETY: `first` is at most `last`, so the group is among the `len` vertices.
                unsafe { simd.store(words, out.add(first).cast()) };
                if next == first {
                    break;
                }
                first = next;
            }
        },
    );
}
