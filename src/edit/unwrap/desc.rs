//! What an atlas is made for, and what came of it.

use crate::Result;
use crate::check::Check;
use crate::non_exhaustive::NonExhaustive;

/// The most texels a side that may be asked for.
const MAX_RESOLUTION: i32 = 16384;

/// The lightmap that a mesh is unwrapped for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnwrapDesc {
    /// Texels along each side. From 16 to 16384. Default 1024.
    pub resolution: i32,
    /// The least gap between two charts, in texels along U or V. Half of it is left at the edge.
    /// From 0 to 64. Default 2, with which bilinear filtering never mixes two charts.
    pub padding: f32,
    /// An edge is a seam if the normals on its two sides differ by more degrees than this.
    /// From 0 to 180. Default 40.
    pub hard_angle: f32,
    /// Above 0, a mesh gets the least resolution that holds so many texels to a metre,
    /// if that is no more than `resolution`. Default 0.
    pub texels_per_meter: f32,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for UnwrapDesc {
    fn default() -> Self {
        Self {
            resolution: 1024,
            padding: 2.0,
            hard_angle: 40.0,
            texels_per_meter: 0.0,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl UnwrapDesc {
    pub(super) fn validate(&self) -> Result<()> {
        let check = Check("unwrap");
        check.count("resolution", self.resolution, 16..=MAX_RESOLUTION)?;
        check.within("padding", self.padding, 0.0..=64.0)?;
        check.within("hard_angle", self.hard_angle, 0.0..=180.0)?;
        check.length("texels_per_meter", self.texels_per_meter)
    }
}

/// How a mesh lies in its lightmap. It is all zeros if no triangle has an area.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Atlas {
    /// The connected pieces.
    pub charts: u32,
    /// The share of the lightmap that triangles cover, from 0 to 1.
    pub fill: f32,
    /// Texels to a metre, at `resolution`.
    pub texels_per_meter: f32,
    /// The texels a side at which the padding holds. It is more than was asked for, with a warning,
    /// if that had no room for so many charts.
    pub resolution: u32,
}

impl Atlas {
    /// One for many: all their charts, their mean fill, and the least density and the greatest
    /// resolution among them.
    pub(super) fn of_all(atlases: &[Self]) -> Self {
        let used = atlases.iter().copied().filter(|atlas| atlas.charts > 0);
        let count = used.clone().count() as f32;
        let sum = used.reduce(|all, one| Self {
            charts: all.charts.saturating_add(one.charts),
            fill: all.fill + one.fill,
            texels_per_meter: all.texels_per_meter.min(one.texels_per_meter),
            resolution: all.resolution.max(one.resolution),
        });
        sum.map_or_else(Self::default, |sum| Self { fill: sum.fill / count, ..sum })
    }
}
