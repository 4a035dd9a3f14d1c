//! From cells and heights to a vertex's place, UV and slopes. Every kind of patch uses
//! these, so that two of them agree to the bit where they meet.

use glam::Vec3;

use super::TerrainDesc;
use super::desc::MAX_SHARE;
use crate::Bounds;
use crate::mesh::{Place, Slopes};

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub cell_size: f32,
    /// What turns the rise across two cells into a slope.
    pub per_metre: f32,
    uv_scale: f32,
    /// U and V at the first vertex, less their whole part: a texture runs on across patches.
    uv_start: [f32; 2],
}

impl Frame {
    pub fn new(desc: &TerrainDesc) -> Self {
        let repeats_a_cell = f64::from(desc.cell_size) / f64::from(desc.uv_scale);
        let uv_start = [desc.origin_column, desc.origin_row].map(|cell| {
            let repeats = cell as f64 * repeats_a_cell;
            (repeats - repeats.floor()) as f32
        });
        // Past this, the square of a slope would overflow and leave a normal of length 0.
        let greatest_share = if desc.keeps_to_height() { 1.0 } else { MAX_SHARE };
        let per_metre = (0.5 / desc.cell_size).min(4e18 / (desc.height.abs() * greatest_share));
        Self { cell_size: desc.cell_size, per_metre, uv_scale: desc.uv_scale, uv_start }
    }

    /// The X of a column of the patch, or the Z of a row.
    #[inline(always)]
    pub fn place(&self, cell: i32) -> f32 {
        cell as f32 * self.cell_size
    }

    /// The box around the patch of `desc`, whose heights run from `low` to `high`.
    pub fn bounds(&self, desc: &TerrainDesc, (low, high): (f32, f32)) -> Bounds {
        let max = Vec3::new(self.place(desc.columns), high, self.place(desc.rows));
        Bounds { min: Vec3::new(0.0, low, 0.0), max }
    }

    /// The U (axis 0) at an X, or the V (axis 1) at a Z.
    #[inline(always)]
    pub fn uv(&self, axis: usize, place: f32) -> f32 {
        place / self.uv_scale + self.uv_start[axis]
    }

    /// The slopes at vertices whose neighbours at -X, +X, -Z and +Z have these heights.
    #[inline(always)]
    pub fn slopes<'a>(&self, neighbors: [&'a [f32]; 4]) -> Between<'a> {
        Between { neighbors, per_metre: self.per_metre }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Between<'a> {
    neighbors: [&'a [f32]; 4],
    per_metre: f32,
}

impl Slopes for Between<'_> {
    #[inline(always)]
    fn fall<P: Place>(&self, axis: usize, at: P) -> P::Value {
        (at.of(self.neighbors[2 * axis]) - at.of(self.neighbors[2 * axis + 1])) * self.per_metre
    }

    #[inline(always)]
    fn rise_along_x<P: Place>(&self, at: P) -> P::Value {
        let [west, east, ..] = self.neighbors;
        (at.of(east) - at.of(west)) * self.per_metre
    }
}
