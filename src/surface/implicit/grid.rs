//! Where the samples lie, and where a vertex lies between two of them.

use crate::surface::SurfaceDesc;
use crate::surface::side::Side;
use crate::{Error, ErrorKind, Result};

/// The most samples in the box. It bounds the time.
const MAX_SAMPLES: u64 = 1 << 31;

/// The most samples on one wall of the box. It bounds the memory.
const MAX_WALL_SAMPLES: u64 = 1 << 24;

/// The least share of an edge that parts its vertex from either end. So no two vertices meet at a
/// sample that is exactly 0, and every triangle has an area.
const MARGIN: f32 = 1.0 / 1024.0;

#[derive(Default)]
pub(super) struct Grid {
    sides: [Side; 3],
    /// [`MARGIN`], or more along a side whose coordinates are too coarse to hold it.
    margins: [f32; 3],
    pub size: [f32; 3],
}

/// An edge of a cell, along its own axis.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    start: f32,
    length: f32,
    margin: f32,
}

impl Grid {
    /// Refuses a box of too many samples before it allocates.
    pub fn lay_out(&mut self, desc: &SurfaceDesc) -> Result<()> {
        let cells @ [cells_x, cells_y, cells_z] = [desc.cells_x, desc.cells_y, desc.cells_z];
        let [x, y, z] = cells.map(|cells| cells as u64 + 1);
        for (need, place, limit) in [
            (x * y * z, "", MAX_SAMPLES),
            ((x * y).max(y * z).max(z * x), " on one wall of the box", MAX_WALL_SAMPLES),
        ] {
            if need > limit {
                let message = format!(
                    "surface: {cells_x} x {cells_y} x {cells_z} cells need {need} samples{place}; \
                     the limit is {limit}. Use fewer cells"
                );
                return Err(Error::new(ErrorKind::TooLarge, message));
            }
        }
        self.size = [desc.size_x, desc.size_y, desc.size_z];
        self.margins = cells.map(|cells| MARGIN.max(cells as f32 * f32::EPSILON));
        (0..3).try_for_each(|axis| self.sides[axis].lay_out(cells[axis], self.size[axis]))
    }

    /// The samples along each axis.
    #[inline]
    pub fn counts(&self) -> [usize; 3] {
        [self.sides[0].len(), self.sides[1].len(), self.sides[2].len()]
    }

    #[inline]
    pub fn coordinates(&self, axis: usize) -> &[f32] {
        &self.sides[axis].coordinates
    }

    /// The edge from the sample `first` along `axis` to the next.
    #[inline]
    pub fn edge(&self, axis: usize, first: usize) -> Edge {
        let (start, end) = (self.coordinates(axis)[first], self.coordinates(axis)[first + 1]);
        Edge { start, length: end - start, margin: self.margins[axis] }
    }

    /// The longest edge of a cell.
    pub fn longest_step(&self) -> f32 {
        let [x, y, z] = [0, 1, 2].map(|axis| self.edge(axis, 0).length);
        x.max(y).max(z)
    }
}

impl Edge {
    /// Where the line through the values at its ends is 0, or NaN unless both are finite.
    #[inline]
    pub fn crossing(self, first: f32, second: f32) -> f32 {
        let share = first / (first - second) + second * 0.0;
        let share = if share < self.margin { self.margin } else { share };
        let share = if share > 1.0 - self.margin { 1.0 - self.margin } else { share };
        self.start + self.length * share
    }
}
