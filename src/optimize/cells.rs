//! The grid by which a model is cut for culling.

use glam::{UVec3, Vec3};

use crate::check::Check;
use crate::{Bounds, Result};

/// The most cells, empty ones included.
const MAX_CELLS: f64 = 1e6;

/// Equal cells that fill a box.
pub(super) struct Cells {
    origin: Vec3,
    to_a_metre: Vec3,
    counts: UVec3,
}

impl Cells {
    /// One cell that holds everything.
    pub const WHOLE: Self = Self { origin: Vec3::ZERO, to_a_metre: Vec3::ZERO, counts: UVec3::ONE };

    /// The fewest cells no larger than `size`, if that is above 0.
    pub fn over(bounds: Bounds, size: f32) -> Result<Self> {
        if size == 0.0 {
            return Ok(Self::WHOLE);
        }
        let extent = (bounds.max - bounds.min).as_dvec3();
        // A model that is a rounding error longer than two cells does not get a third.
        let counts = (extent / f64::from(size) - 1e-3).ceil().max(glam::DVec3::ONE);
        if counts.element_product() > MAX_CELLS {
            let [x, y, z] = extent.as_vec3().to_array();
            let rule =
                format!("0, or cut the model's {x} x {y} x {z} m into at most {MAX_CELLS} cells");
            return Err(Check("optimize").fail("split_size", format!("{size:?}"), rule));
        }
        let to_a_metre = (counts / extent.max(glam::DVec3::splat(1e-30))).as_vec3();
        Ok(Self { origin: bounds.min, to_a_metre, counts: counts.as_uvec3() })
    }

    /// The number of the cell that is nearest to `point`.
    pub fn of(&self, point: Vec3) -> u32 {
        let at = ((point - self.origin) * self.to_a_metre).as_uvec3().min(self.counts - 1);
        (at.z * self.counts.y + at.y) * self.counts.x + at.x
    }

    /// Where a cell lies in the grid, for a node's name.
    pub fn name(&self, cell: u32) -> String {
        let UVec3 { x, y, .. } = self.counts;
        format!("cell {},{},{}", cell % x, cell / x % y, cell / x / y)
    }
}
