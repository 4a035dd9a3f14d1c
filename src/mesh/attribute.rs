//! What a vertex can hold, and how each thing can be stored.

/// One property of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attribute {
    /// Three floats.
    Position,
    /// Three floats, of length 1.
    Normal,
    /// Four floats: the direction in which U grows, and the sign of the bitangent.
    Tangent,
    /// sRGB and alpha, as four bytes or as those over 255.
    Color,
    /// Two floats, into a texture or a palette.
    Uv0,
    /// Two floats, into a lightmap.
    Uv1,
    /// Two floats: a texture layer, or a baked brick's thickness in LDraw units; and the share of
    /// light that is shut out.
    Uv2,
    /// Two floats, reserved.
    Uv3,
}

/// How an [`Attribute`] is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Two `f32`.
    Float32x2,
    /// Three `f32`.
    Float32x3,
    /// Four `f32`.
    Float32x4,
    /// Four bytes, in which 255 stands for 1.
    Unorm8x4,
}

impl Attribute {
    pub(crate) const ALL: [Self; 8] = [
        Self::Position,
        Self::Normal,
        Self::Tangent,
        Self::Color,
        Self::Uv0,
        Self::Uv1,
        Self::Uv2,
        Self::Uv3,
    ];

    /// The formats that the attribute can be written in. Plans hold it in the first.
    pub(crate) fn formats(self) -> &'static [Format] {
        match self {
            Self::Position | Self::Normal => &[Format::Float32x3],
            Self::Tangent => &[Format::Float32x4],
            Self::Color => &[Format::Unorm8x4, Format::Float32x4],
            Self::Uv0 | Self::Uv1 | Self::Uv2 | Self::Uv3 => &[Format::Float32x2],
        }
    }

    /// How many 32-bit words a plan holds it in.
    pub(crate) fn words(self) -> usize {
        self.formats()[0].words()
    }
}

impl Format {
    /// The size in 32-bit words.
    pub(crate) fn words(self) -> usize {
        match self {
            Self::Unorm8x4 => 1,
            Self::Float32x2 => 2,
            Self::Float32x3 => 3,
            Self::Float32x4 => 4,
        }
    }
}

/// A set of attributes: bit `n` stands for the `n`th of [`Attribute::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attributes(pub u32);

impl Attributes {
    /// What a lit, textured surface needs.
    pub const SURFACE: Self =
        Self::of(&[Attribute::Position, Attribute::Normal, Attribute::Tangent, Attribute::Uv0]);

    pub const fn of(attributes: &[Attribute]) -> Self {
        match attributes {
            [] => Self(0),
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    pub const fn with(self, attribute: Attribute) -> Self {
        Self(self.0 | 1 << attribute as u32)
    }

    pub fn has(self, attribute: Attribute) -> bool {
        self.with(attribute) == self
    }

    pub fn iter(self) -> impl Iterator<Item = Attribute> {
        Attribute::ALL.into_iter().filter(move |&attribute| self.has(attribute))
    }
}
