//! The samples along one side of a grid that is centred on the origin.

use crate::{Result, memory};

#[derive(Default)]
pub(super) struct Side {
    pub coordinates: Vec<f32>,
    /// From 0 to 1.
    pub shares: Vec<f32>,
    size: f32,
}

impl Side {
    pub fn lay_out(&mut self, cells: i32, size: f32) -> Result<()> {
        if (self.len(), self.size) == (cells as usize + 1, size) {
            return Ok(());
        }
        memory::resize(&mut self.shares, cells as usize + 1, 0.0)?;
        self.size = 0.0;
        memory::resize(&mut self.coordinates, cells as usize + 1, 0.0)?;
        self.size = size;
        let half_cell = f64::from(size) / f64::from(2 * cells);
        for (i, (coordinate, share)) in (0..).zip(self.coordinates.iter_mut().zip(&mut self.shares))
        {
            // Counting from the middle makes it exactly 0, and the two halves mirror images.
            *coordinate = (f64::from(2 * i - cells) * half_cell) as f32;
            *share = i as f32 / cells as f32;
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.coordinates.len()
    }
}
