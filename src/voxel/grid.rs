//! The caller's array of cells.

use crate::check::Check;
use crate::{Error, Result};

/// The most cells along one side: up to here, `f32` holds every corner exactly.
const MAX_SIDE: usize = 1 << 23;

#[rustfmt::skip]
pub(crate) static PYRAMID: ([u8; 75], [usize; 3]) = ([
    1, 1, 1, 1, 1,  1, 0, 0, 0, 1,  1, 0, 1, 0, 1,  1, 0, 0, 0, 1,  1, 1, 1, 1, 1,
    0, 0, 0, 0, 0,  0, 1, 1, 1, 0,  0, 1, 1, 1, 0,  0, 1, 1, 1, 0,  0, 0, 0, 0, 0,
    0, 0, 0, 0, 0,  0, 0, 0, 0, 0,  0, 0, 1, 0, 0,  0, 0, 0, 0, 0,  0, 0, 0, 0, 0,
], [5, 3, 5]);

/// A box of cells, read in place. 0 is empty. X runs fastest, then Z, then Y, as in C#'s
/// `int[y, z, x]`; X is right, Y up and Z forward.
#[derive(Clone, Copy, Debug)]
pub struct VoxelGrid<'a> {
    pub(super) cells: Cells<'a>,
    /// Of the whole array, and of each neighbour.
    pub(super) size: [usize; 3],
    /// The first of the cells that are drawn.
    pub(super) region_min: [usize; 3],
    pub(super) region_size: [usize; 3],
    /// The bytes of the 27 arrays, with this one in the middle. One that is not there has none.
    arrays: [&'a [u8]; 27],
}

/// A grid's own place among its neighbors.
const MIDDLE: usize = 13;

/// An integer of 8, 16 or 32 bits. A signed one is read as the unsigned one with the same bits.
pub trait Cell: sealed::Cell {}

mod sealed {
    pub trait Cell: Sized {
        fn cells(cells: &[Self]) -> Cells<'_>;
    }

    #[derive(Clone, Copy, Debug)]
    pub enum Cells<'a> {
        U8(&'a [u8]),
        U16(&'a [u16]),
        U32(&'a [u32]),
    }
}

pub(super) use sealed::Cells;

impl<'a> Cells<'a> {
    fn bytes(self) -> &'a [u8] {
        match self {
            Self::U8(cells) => cells,
            Self::U16(cells) => bytemuck::cast_slice(cells),
            Self::U32(cells) => bytemuck::cast_slice(cells),
        }
    }

    /// The bits in a cell.
    fn width(self) -> usize {
        match self {
            Self::U8(_) => 8,
            Self::U16(_) => 16,
            Self::U32(_) => 32,
        }
    }
}

macro_rules! cells {
    ($($cell:ty => $width:ident),*) => {$(
        impl Cell for $cell {}

        impl sealed::Cell for $cell {
            fn cells(cells: &[Self]) -> Cells<'_> {
                Cells::$width(bytemuck::cast_slice(cells))
            }
        }
    )*};
}
cells!(u8 => U8, i8 => U8, u16 => U16, i16 => U16, u32 => U32, i32 => U32);

impl<'a> VoxelGrid<'a> {
    /// A grid of `size` cells along X, Y and Z, each from 0 to 2^23. `cells` holds exactly that many.
    pub fn new<C: Cell>(cells: &'a [C], size: [usize; 3]) -> Result<Self> {
        for (field, side) in ["size_x", "size_y", "size_z"].into_iter().zip(size) {
            if side > MAX_SIDE {
                let rule = format!("at most {MAX_SIDE}. Build it as chunks");
                return Err(Check("voxels").fail(field, side, rule));
            }
        }
        let [x, y, z] = size.map(|side| side as u128);
        if x * y * z != cells.len() as u128 {
            return Err(Error::invalid(format!(
                "voxels: a grid of {x} x {y} x {z} has {} cells, but the array holds {} of {} bits",
                x * y * z,
                cells.len(),
                size_of::<C>() * 8
            )));
        }
        Ok(Self::whole(C::cells(cells), size))
    }

    fn whole(cells: Cells<'a>, size: [usize; 3]) -> Self {
        let mut arrays = [[].as_slice(); 27];
        arrays[MIDDLE] = cells.bytes();
        Self { cells, size, region_min: [0; 3], region_size: size, arrays }
    }

    /// Draws only the `size` cells from `min` on, and takes `min` as the mesh's cell (0, 0, 0).
    /// The rest of the array still hides faces and shades corners.
    pub fn with_region(self, min: [usize; 3], size: [usize; 3]) -> Result<Self> {
        for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
            let (min, size, side) = (min[axis], size[axis], self.size[axis]);
            if min > side || size > side - min {
                return Err(Error::invalid(format!(
                    "voxels: the region takes {size} cells from {min} on along {name}, but the grid has {side}"
                )));
            }
        }
        Ok(Self { region_min: min, region_size: size, ..self })
    }

    /// Gives the arrays around this one, as `[y][z][x]`, each of its size and width. They hide
    /// faces and shade corners. The middle one is not used. The six that share a side with it are
    /// enough to hide faces; occlusion uses all 26.
    pub fn with_neighbors<C: Cell>(mut self, neighbors: &[Option<&'a [C]>; 27]) -> Result<Self> {
        let (bytes, width) = (self.cells.bytes().len(), self.cells.width());
        for (place, neighbor) in neighbors.iter().enumerate().filter(|&(i, _)| i != MIDDLE) {
            let cells = neighbor.map(C::cells);
            if let Some(cells) = cells
                && (cells.bytes().len(), cells.width()) != (bytes, width)
            {
                return Err(Error::invalid(format!(
                    "voxels: neighbour {place} holds {} cells of {} bits, but the grid has {} of {width}",
                    cells.bytes().len() / size_of::<C>(),
                    cells.width(),
                    bytes / (width / 8),
                )));
            }
            self.arrays[place] = cells.map(Cells::bytes).unwrap_or_default();
        }
        Ok(self)
    }

    /// The sample: a hollow pyramid of 27 voxels, 5 x 3 x 5.
    pub fn pyramid() -> Self {
        Self::whole(Cells::U8(&PYRAMID.0), PYRAMID.1)
    }

    /// Where the cell at (x, y, z) lies in the array.
    #[inline(always)]
    pub(super) fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        (y * self.size[2] + z) * self.size[0] + x
    }

    /// Finds a cell that is counted from the region's first, and may lie outside it: the place of
    /// its array among the 27, and its index there. There is none beyond the neighbors.
    #[inline(always)]
    pub(super) fn locate(&self, cell: [isize; 3]) -> Option<(usize, usize)> {
        let (mut place, mut within) = (0, [0; 3]);
        for (axis, stride) in [1, 9, 3].into_iter().enumerate() {
            let (at, side) =
                (cell[axis] + self.region_min[axis] as isize, self.size[axis] as isize);
            let step = isize::from(at >= side) - isize::from(at < 0);
            within[axis] =
                usize::try_from(at - step * side).ok().filter(|&at| at < side as usize)?;
            place += (step + 1) as usize * stride;
        }
        (!self.arrays[place].is_empty()).then(|| (place, self.index(within)))
    }

    /// The array at `place` among the 27. `C` has the grid's width.
    #[inline(always)]
    pub(super) fn array<C: bytemuck::Pod>(&self, place: usize) -> &'a [C] {
        bytemuck::try_cast_slice(self.arrays[place]).unwrap_or_default()
    }

    /// Fills `out` with the cells from `first` on along X, counted as for [`locate`](Self::locate).
    pub(super) fn read_row(&self, first: [isize; 3], out: &mut [u32]) {
        fn widen<C: Copy + Into<u32>>(cells: &[C], out: &mut [u32]) {
            out.iter_mut().zip(cells).for_each(|(out, &cell)| *out = cell.into());
        }
        let ([x, y, z], mut done) = (first, 0);
        while done < out.len() {
            let Some((place, index)) = self.locate([x + done as isize, y, z]) else {
                out[done] = 0;
                done += 1;
                continue;
            };
            let count = (self.size[0] - index % self.size[0]).min(out.len() - done);
            let out = &mut out[done..done + count];
            match self.cells {
                Cells::U8(_) => widen(&self.array::<u8>(place)[index..], out),
                Cells::U16(_) => widen(&self.array::<u16>(place)[index..], out),
                Cells::U32(_) => widen(&self.array::<u32>(place)[index..], out),
            }
            done += count;
        }
    }
}
