//! How a model is made ready for a game.

use crate::Result;
use crate::check::Check;
use crate::non_exhaustive::NonExhaustive;

/// The coarsest level of detail.
pub(crate) const LAST_LOD: i32 = 4;

/// The most boxes that a group may ask for.
const MAX_COLLIDER_BOXES: i32 = 1024;

/// How a model is made ready for a game. The defaults give one mesh that looks as the model does
/// from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct OptimizeDesc {
    /// Which triangles are left out. Default [`Removal::Unseen`].
    pub remove: Removal,
    /// Whether faces of one colour in one plane are drawn with fewer triangles. Default `true`.
    pub merge_faces: bool,
    /// Submodels or parts that stay nodes of their own, so that they can move. They hide nothing of
    /// the rest, and the rest hides nothing of them. A name matches in any case, with or without
    /// its ending. Default none.
    pub separate: Vec<String>,
    /// Above 0, the model is cut into cells of about this many metres, for culling. Default 0.
    pub split_size: f32,
    /// The first level of detail that is made, from 0, the full model, to 4. Default 0.
    pub lod: i32,
    /// How many levels are made. At least 1, and they end at level 4. Default 1.
    pub lod_count: i32,
    /// The model, and each separate submodel, gets at most this many boxes to collide with.
    /// Up to 1024. Default 0.
    pub collider_boxes: i32,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

/// Which triangles are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Removal {
    /// Those that cannot be seen from outside.
    #[default]
    Unseen,
    /// Only those that touching parts cover, so that a camera can go inside.
    Covered,
    /// None.
    Nothing,
}

impl Default for OptimizeDesc {
    fn default() -> Self {
        Self {
            remove: Removal::Unseen,
            merge_faces: true,
            separate: Vec::new(),
            split_size: 0.0,
            lod: 0,
            lod_count: 1,
            collider_boxes: 0,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

impl OptimizeDesc {
    pub(crate) fn validate(&self) -> Result<()> {
        let check = Check("optimize");
        check.length("split_size", self.split_size)?;
        check.count("lod", self.lod, 0..=LAST_LOD)?;
        let left = LAST_LOD + 1 - self.lod;
        if !(1..=left).contains(&self.lod_count) {
            let range = format!("from 1 to {left}, as lod is {}", self.lod);
            return Err(check.fail("lod_count", self.lod_count, range));
        }
        check.count("collider_boxes", self.collider_boxes, 0..=MAX_COLLIDER_BOXES).map(drop)
    }
}
