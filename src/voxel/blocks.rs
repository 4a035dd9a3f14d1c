//! What the cells of one value look like.

/// The look of the cells of one value. Its faces come in the order -X, +X, -Y, +Y, -Z, +Z, along
/// the grid's axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockType {
    /// [`OPAQUE`](Self::OPAQUE), [`CUTOUT`](Self::CUTOUT) or [`TRANSPARENT`](Self::TRANSPARENT).
    /// It is also the [`material`](crate::Submesh::material) of the submesh that holds its faces.
    pub kind: u32,
    /// Each face's vertex colour: sRGB and alpha.
    pub colors: [[u8; 4]; 6],
    /// Each face's tile of an atlas, or layer of a texture array. Below 2^24.
    pub tiles: [u32; 6],
}

impl BlockType {
    /// It hides the faces beside it, and shades corners.
    pub const OPAQUE: u32 = 0;
    /// It has holes, as leaves have, and hides nothing.
    pub const CUTOUT: u32 = crate::mesh::CUTOUT;
    /// It is see-through, as water is, and hides only the faces of equal cells.
    pub const TRANSPARENT: u32 = crate::mesh::TRANSPARENT;

    /// An opaque block of one colour, with tile 0.
    pub const fn colored(color: [u8; 4]) -> Self {
        Self { kind: Self::OPAQUE, colors: [color; 6], tiles: [0; 6] }
    }

    /// An opaque, white block with one tile on its top, one on its sides and one on its bottom.
    pub const fn tiled(top: u32, sides: u32, bottom: u32) -> Self {
        Self { tiles: [sides, sides, bottom, top, sides, sides], ..Self::colored([u8::MAX; 4]) }
    }

    /// The same block, of another kind.
    #[must_use]
    pub const fn with_kind(self, kind: u32) -> Self {
        Self { kind, ..self }
    }
}
