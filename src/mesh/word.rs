//! Where each word of an output vertex comes from, and how the caller's space and format change it.

use super::{Attribute, Format, Space, UvOrigin};

/// One 32-bit word of an output vertex.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub attribute: Attribute,
    pub component: usize,
    pub conversion: Conversion,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Conversion {
    None,
    Scale(f32),
    OneMinus,
    /// The byte at this place in a packed colour, over 255.
    Byte(usize),
}

impl Word {
    /// The source of the word at `place` within an attribute.
    pub fn new(attribute: Attribute, format: Format, place: usize, space: &Space) -> Self {
        let scale =
            |factor| if factor == 1.0 { Conversion::None } else { Conversion::Scale(factor) };
        let turned = |unit: f32| {
            let mut axes = space.axes().into_iter().enumerate();
            let (from, axis) = axes.find(|(_, axis)| axis.index() == place).expect("a valid space");
            (from, scale(axis.sign() * unit))
        };
        let (component, conversion) = match (attribute, place) {
            (Attribute::Position, _) => turned(space.units_per_meter),
            (Attribute::Normal | Attribute::Tangent, 0..3) => turned(1.0),
            (Attribute::Tangent, _) if space.flip_tangent_sign => (place, scale(-1.0)),
            (Attribute::Color, _) if format == Format::Float32x4 => (0, Conversion::Byte(place)),
            (Attribute::Uv0 | Attribute::Uv1, 1) if space.uv_origin == UvOrigin::TopLeft => {
                (place, Conversion::OneMinus)
            }
            _ => (place, Conversion::None),
        };
        Self { attribute, component, conversion }
    }
}

impl Conversion {
    #[inline(always)]
    pub fn apply(self, from: &[f32], to: &mut [f32]) {
        let pairs = to.iter_mut().zip(from);
        match self {
            Self::None => pairs.for_each(|(to, from)| *to = *from),
            Self::Scale(factor) => pairs.for_each(|(to, from)| *to = from * factor),
            Self::OneMinus => pairs.for_each(|(to, from)| *to = 1.0 - from),
            Self::Byte(place) => pairs.for_each(|(to, from)| {
                *to = f32::from((u32::from_le(from.to_bits()) >> (8 * place)) as u8) / 255.0;
            }),
        }
    }
}
