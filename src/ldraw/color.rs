//! Colours, by ldraw.org's Colour Definition specification.

use super::name::shown;
use super::words::{Words, integer, is};
use crate::Text;
use crate::scene::{Finish, Material};

/// The edge colour of a colour that names none.
const DARK_EDGE: u32 = 0x33_3333;

/// A finish's keyword, with how metallic and how rough it is.
const FINISHES: [(&str, Finish, f32, f32); 7] = [
    ("CHROME", Finish::Chrome, 1.0, 0.08),
    ("METAL", Finish::Metal, 1.0, 0.3),
    ("MATTE_METALLIC", Finish::Metal, 0.8, 0.55),
    ("PEARLESCENT", Finish::Pearl, 0.4, 0.35),
    ("RUBBER", Finish::Rubber, 0.0, 0.85),
    ("GLITTER", Finish::Glitter, 0.0, 0.15),
    ("SPECKLE", Finish::Speckle, 0.4, 0.4),
];

const PLASTIC_ROUGHNESS: f32 = 0.25;

#[derive(Clone)]
pub struct Color {
    pub code: u32,
    pub surface: Material,
    pub edge: Edge,
}

/// What colour 24 is within a colour.
#[derive(Clone, Copy)]
pub enum Edge {
    Rgb(u32),
    Code(u32),
}

impl Color {
    pub fn plastic(code: u32, name: Text, rgb: u32) -> Self {
        let surface =
            Material { roughness: PLASTIC_ROUGHNESS, ..Material::plain(name, opaque(rgb)) };
        Self { code, surface, edge: Edge::Rgb(DARK_EDGE) }
    }

    /// The colour that a code of the form `0x2RRGGBB` spells out. `0x3RRGGBB` is see-through.
    pub fn direct(code: u32) -> Option<Self> {
        let alpha = match code >> 24 {
            2 => 255,
            3 => 128,
            _ => return None,
        };
        let mut color = Self::plastic(code, Text::new(format_args!("0x{code:X}")), code);
        color.surface.color[3] = alpha;
        Some(color.settled())
    }

    /// Reads what follows `0 !COLOUR`.
    pub fn parse(mut words: Words) -> Option<Self> {
        let mut color = Self::plastic(0, shown(words.next()?), 0);
        let (mut code, mut rgb, mut alpha) = (None, None, 255);
        let level = |word| integer(word).map(|level| level.min(255) as u8);
        // What follows MATERIAL describes specks, with keywords of the same names.
        while let Some(word) = words.next().filter(|word| !is(word, "MATERIAL")) {
            match word {
                _ if is(word, "CODE") => code = integer(words.next()?),
                _ if is(word, "VALUE") => rgb = integer(words.next()?),
                _ if is(word, "ALPHA") => alpha = level(words.next()?)?,
                _ if is(word, "LUMINANCE") => {
                    color.surface.emission = f32::from(level(words.next()?)?) / 255.0;
                }
                _ if is(word, "EDGE") => {
                    let value = words.next()?;
                    let is_code = value.iter().all(u8::is_ascii_digit);
                    color.edge =
                        integer(value).map(if is_code { Edge::Code } else { Edge::Rgb })?;
                }
                _ => color.take_finish(word),
            }
        }
        while let Some(word) = words.next() {
            match word {
                _ if is(word, "VALUE") => {
                    color.surface.speck_color = opaque(integer(words.next()?)?)
                }
                _ if is(word, "FRACTION") => {
                    color.surface.speck_share = words.number()?.clamp(0.0, 1.0) as f32
                }
                // Of MINSIZE and MAXSIZE, their mean.
                _ if ["SIZE", "MINSIZE", "MAXSIZE"].iter().any(|key| is(word, key)) => {
                    let size = words.number().map_or(0.0, |size| size.clamp(0.0, 1e3) as f32);
                    let known = &mut color.surface.speck_size;
                    *known = if *known > 0.0 { known.midpoint(size) } else { size };
                }
                _ => color.take_finish(word),
            }
        }
        color.code = code?;
        color.surface.color = opaque(rgb?);
        color.surface.color[3] = alpha;
        Some(color.settled())
    }

    fn take_finish(&mut self, word: &[u8]) {
        if let Some(finish) = FINISHES.iter().find(|finish| is(word, finish.0)) {
            (_, self.surface.finish, self.surface.metallic, self.surface.roughness) = *finish;
        }
    }

    /// Gives specks a size if they have none, and the two finishes that have no keyword.
    fn settled(mut self) -> Self {
        if self.surface.speck_share > 0.0 && self.surface.speck_size == 0.0 {
            self.surface.speck_size = 1.0;
        }
        self.surface.finish = match &self.surface {
            Material { finish: Finish::Solid, emission, .. } if *emission > 0.0 => Finish::Glow,
            Material { finish: Finish::Solid, color: [.., ..=254], .. } => Finish::Transparent,
            other => other.finish,
        };
        self
    }
}

pub fn opaque(rgb: u32) -> [u8; 4] {
    (rgb << 8 | 0xFF).to_be_bytes()
}
