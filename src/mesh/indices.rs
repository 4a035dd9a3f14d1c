//! The index writer: stores a plan's indices in the caller's width and winding.
#![expect(unsafe_code, reason = "the buffer kernel")]

use fearless_simd::{Level, dispatch, prelude::*, u16x16, u32x16};

use super::{Primitive, Stream, Winding};
use crate::{Options, workers};

/// Takes a mesh's indices, in order, wound as in Unity.
pub(crate) struct IndexSink {
    /// Where the next index goes.
    next: *mut u8,
    indices_left: usize,
    /// The bytes in an index: 2 or 4.
    width: usize,
    reverse: bool,
    level: Level,
    threads: i32,
}

/// Where some cells' indices start.
struct Start(*mut u8);

// SAFETY: each thread stores the rows of its own band.
unsafe impl Sync for Start {}

/// Rows of cells of two triangles each: a grid, a tube, or a list of quads.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    /// The indices of the first cell.
    pub first: [u32; 6],
    /// The cells in a row.
    pub columns: usize,
    /// What each cell adds to the indices of the one before it.
    pub column_step: u32,
    pub rows: usize,
    /// What each row adds to the indices of the one before it.
    pub row_step: u32,
}

impl Cells {
    /// The cells of a grid of `columns + 1` vertices a row. `corners` picks six of a cell's
    /// corners: 0 its first, 1 the next in the row, 2 and 3 the same in the next row.
    pub fn grid(columns: usize, rows: usize, corners: [u32; 6]) -> Self {
        let row_step = columns as u32 + 1;
        let first = corners.map(|corner| corner % 2 + corner / 2 * row_step);
        Self { first, columns, column_step: 1, rows, row_step }
    }
}

impl IndexSink {
    /// # Safety
    /// The stream has writable room for `count` indices, which nothing else uses while the sink lives.
    pub(super) unsafe fn new(stream: Stream, count: usize, options: &Options) -> Self {
        Self {
            next: stream.data,
            indices_left: count,
            width: stream.item,
            reverse: options.space.winding == Winding::CounterClockwise,
            level: options.simd.level,
            threads: options.threads,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.indices_left == 0
    }

    /// Reverses the winding of the triangles that follow.
    pub fn turn_over(&mut self) {
        self.reverse = !self.reverse;
    }

    /// Writes whole primitives, with `base` added to each index.
    pub fn push(&mut self, primitive: Primitive, indices: &[u32], base: u32) {
        let reverse = self.reverse && primitive == Primitive::Triangles;
        let out = self.claim(indices.len());
        // SAFETY: `claim` gave room for these indices, at this width.
        dispatch!(self.level, _ => unsafe {
            match self.width {
                2 => store_list::<u16>(indices, base, reverse, out.cast()),
                _ => store_list::<u32>(indices, base, reverse, out.cast()),
            }
        });
    }

    /// Writes the triangles of `cells`, row after row.
    pub fn cells(&mut self, mut cells: Cells) {
        if self.reverse {
            cells.first.chunks_mut(3).for_each(<[u32]>::reverse);
        }
        let row_length = cells.columns.saturating_mul(6);
        let start = &Start(self.claim(row_length.saturating_mul(cells.rows)));
        let (level, width) = (self.level, self.width);
        workers::in_bands(self.threads, cells.rows, cells.columns, |band| {
            let out = start.0.wrapping_add(band.start * row_length * width);
            let first = cells.first.map(|index| index + band.start as u32 * cells.row_step);
            let cells = Cells { first, rows: band.len(), ..cells };
            // SAFETY: `claim` gave room for six indices a cell, at this width.
            dispatch!(level, simd => unsafe {
                match width {
                    2 => store_cells::<_, u16x16<_>>(simd, cells, out.cast()),
                    _ => store_cells::<_, u32x16<_>>(simd, cells, out.cast()),
                }
            });
        });
    }

    /// Takes the room for the next `count` indices.
    fn claim(&mut self, count: usize) -> *mut u8 {
        self.indices_left = self.indices_left.checked_sub(count).expect("too many indices");
        let after = self.next.wrapping_add(count * self.width);
        std::mem::replace(&mut self.next, after)
    }
}

trait Index: Copy {
    fn narrow(index: u32) -> Self;
}

impl Index for u16 {
    #[inline(always)]
    fn narrow(index: u32) -> Self {
        index as u16
    }
}

impl Index for u32 {
    #[inline(always)]
    fn narrow(index: u32) -> Self {
        index
    }
}

/// Stores `indices`, each plus `base`.
///
/// # Safety
/// `out` has room for them.
#[inline(always)]
unsafe fn store<I: Index>(indices: &[u32], base: u32, out: *mut I) {
    for (i, index) in indices.iter().enumerate() {
        // SAFETY: the caller's promise.
        unsafe { out.add(i).write_unaligned(I::narrow(index.wrapping_add(base))) };
    }
}

/// # Safety
/// `out` has room for `indices`.
#[inline(always)]
unsafe fn store_list<I: Index>(indices: &[u32], base: u32, reverse: bool, out: *mut I) {
    // SAFETY: the caller's promise; each triangle goes to its own place among the indices.
    unsafe {
        if !reverse {
            return store(indices, base, out);
        }
        for (i, &[a, b, c]) in indices.as_chunks().0.iter().enumerate() {
            store(&[c, b, a], base, out.add(i * 3));
        }
    }
}

/// `V` is a vector of sixteen indices: eight cells fill three of them.
///
/// # Safety
/// `out` has room for six indices a cell.
#[inline(always)]
unsafe fn store_cells<S: Simd, V: SimdInt<S, Element: Index>>(
    simd: S,
    cells: Cells,
    mut out: *mut V::Element,
) {
    let group: [u32; 48] =
        std::array::from_fn(|i| cells.first[i % 6] + (i / 6) as u32 * cells.column_step);
    let narrowed = group.map(V::Element::narrow);
    let vectors = [0, 16, 32].map(|at| V::from_slice(simd, &narrowed[at..at + 16]));
    let rest = &group[..cells.columns % 8 * 6];
    for row in 0..cells.rows {
        let mut base = row as u32 * cells.row_step;
        // SAFETY: the caller's promise; a row stores `cells.columns * 6` indices.
        unsafe {
            for _ in 0..cells.columns / 8 {
                let offset = V::splat(simd, Index::narrow(base));
                for vector in vectors {
                    out.cast::<V::Array>().write_unaligned((vector + offset).to_array());
                    out = out.add(16);
                }
                base += 8 * cells.column_step;
            }
            if cells.columns < 8 {
                store(rest, base, out);
            } else if !rest.is_empty() {
                // The last group goes back over some cells, so that it is whole.
                let back = 8 - cells.columns % 8;
                let offset = V::splat(simd, Index::narrow(base - back as u32 * cells.column_step));
                for (i, vector) in vectors.into_iter().enumerate() {
                    let at = out.sub(back * 6).add(i * 16).cast::<V::Array>();
                    at.write_unaligned((vector + offset).to_array());
                }
            }
            out = out.add(rest.len());
        }
    }
}
