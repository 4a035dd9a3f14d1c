//! The file's material for each value, and the few scene materials that stand for them.

use super::bytes::Reader;
use crate::job::Job;
use crate::scene::{Finish, Material};
use crate::{Result, Text};

/// Blending has no refraction, so clearer glass than this could not be seen at all.
const MOST_CLEARNESS: f32 = 0.8;
const CLOUD_CLEARNESS: f32 = 0.5;
const DEFAULT_ROUGHNESS: f32 = 0.1;

/// How one value looks. Each number is in hundredths, so that near twins share a material.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    metallic: u8,
    roughness: u8,
    clearness: u8,
    emission: u8,
}

fn hundredths(share: f32) -> u8 {
    (share.clamp(0.0, 1.0) * 100.0 + 0.5) as u8
}

impl Surface {
    pub const DIFFUSE: Self = Self { metallic: 0, roughness: 100, clearness: 0, emission: 0 };

    fn glossy(metallic: f32, roughness: f32, clearness: f32) -> Self {
        Self {
            metallic: hundredths(metallic),
            roughness: hundredths(roughness),
            clearness: hundredths(clearness.min(MOST_CLEARNESS)),
            emission: 0,
        }
    }

    /// Each step of `power` makes it ten times as bright.
    fn glowing(emission: f32, power: f32) -> Self {
        let emission = hundredths(emission * libm::exp10f(power.clamp(0.0, 10.0)));
        Self { emission, ..Self::DIFFUSE }
    }

    /// Reads a `MATL` chunk after its id. The editor keeps the numbers of types that were tried
    /// before, so only the type's own count. It leaves out those that are 0.
    pub fn read(chunk: &mut Reader, job: &mut Job) -> Result<Self> {
        const KEYS: [&str; 8] =
            ["_type", "_weight", "_metal", "_rough", "_trans", "_alpha", "_emit", "_flux"];
        let values = chunk.dictionary(KEYS)?;
        let kind = values[0].map_or(b"_diffuse".as_slice(), <[u8]>::trim_ascii);
        // The first of `keys` that holds a number.
        let mut number = |keys: &[&str]| {
            keys.iter().find_map(|key| {
                let value = values[KEYS.iter().position(|known| known == key)?]?;
                let text = String::from_utf8_lossy(&value[..value.len().min(64)]);
                // Some programs print numbers in their user's language.
                let number = text.trim().replace(',', ".").parse().ok();
                let number = number.filter(|number: &f32| number.is_finite());
                if number.is_none() {
                    job.warn(
                        chunk.fail(format_args!("has {text:?} for {key}, which is no number")),
                    );
                }
                number
            })
        };
        Ok(match kind {
            b"_diffuse" => Self::DIFFUSE,
            b"_metal" | b"_plastic" | b"_glass" | b"_blend" => {
                let (metallic, clearness): (&[&str], &[&str]) = match kind {
                    b"_metal" => (&["_metal", "_weight"], &[]),
                    b"_glass" => (&[], &["_trans", "_alpha", "_weight"]),
                    b"_blend" => (&["_metal"], &["_trans", "_alpha"]),
                    _ => (&[], &[]),
                };
                let [metallic, roughness, clearness] =
                    [metallic, &["_rough"], clearness].map(|keys| number(keys).unwrap_or(0.0));
                Self::glossy(metallic, roughness, clearness)
            }
            b"_emit" => Self::glowing(
                number(&["_emit", "_weight"]).unwrap_or(0.0),
                number(&["_flux"]).unwrap_or(0.0),
            ),
            b"_media" | b"_cloud" => Self::glossy(0.0, 1.0, CLOUD_CLEARNESS),
            _ => {
                let kind = kind[..kind.len().min(40)].escape_ascii();
                job.warn(
                    chunk.fail(format_args!("has the unknown type \"{kind}\": it is diffuse")),
                );
                Self::DIFFUSE
            }
        })
    }

    /// Reads a `MATT` chunk after its id: a type, a weight, and a number for each bit that is set.
    pub fn read_old(chunk: &mut Reader, job: &mut Job) -> Result<Self> {
        const ROUGHNESS: usize = 1;
        const POWER: usize = 5;
        let (kind, weight, bits) = (chunk.u32()?, f32::from_bits(chunk.u32()?), chunk.u32()?);
        let mut numbers = [0.0; POWER + 1];
        numbers[ROUGHNESS] = DEFAULT_ROUGHNESS;
        for (_, number) in numbers.iter_mut().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1) {
            *number = f32::from_bits(chunk.u32()?);
        }
        let is_sound = weight.is_finite() && numbers.iter().all(|number| number.is_finite());
        Ok(match (kind, is_sound) {
            (0, _) => Self::DIFFUSE,
            (1, true) => Self::glossy(weight, numbers[ROUGHNESS], 0.0),
            (2, true) => Self::glossy(0.0, numbers[ROUGHNESS], weight),
            (3, true) => Self::glowing(weight, numbers[POWER]),
            _ => {
                job.warn(chunk.fail("has an unknown type, or a broken number: it is diffuse"));
                Self::DIFFUSE
            }
        })
    }

    pub fn made_opaque(self) -> Self {
        Self { clearness: 0, ..self }
    }

    pub fn is_clear(self) -> bool {
        self.clearness > 0
    }

    pub fn alpha(self) -> u8 {
        ((100 - u32::from(self.clearness)) * 255 / 100) as u8
    }

    /// It is named after the lowest `value` that has it.
    fn material(self, value: usize) -> Material {
        let (name, finish) = match self {
            Self { clearness: 1.., .. } => (format!("glass {value}"), Finish::Transparent),
            Self { emission: 1.., .. } => (format!("emit {value}"), Finish::Glow),
            Self { metallic: 1.., .. } => (format!("metal {value}"), Finish::Metal),
            Self { roughness: ..100, .. } => (format!("gloss {value}"), Finish::Solid),
            _ => ("palette".into(), Finish::Solid),
        };
        let [metallic, roughness, emission] =
            [self.metallic, self.roughness, self.emission].map(|count| f32::from(count) / 100.0);
        let plain = Material::plain(Text::new(name), [255, 255, 255, self.alpha()]);
        Material { metallic, roughness, emission, finish, texture: Some(0), ..plain }
    }
}

/// The materials of the values that are drawn: one for each surface, with the clear ones last.
pub(super) struct Materials {
    pub list: Vec<Material>,
    /// For the values 1, 2 and so on, an index into `list`.
    pub of_value: [u32; 255],
}

impl Materials {
    pub fn of(surfaces: &[Surface; 255], is_drawn: &[bool; 255]) -> Self {
        let first_alike =
            surfaces.map(|surface| surfaces.iter().take_while(|&&other| other != surface).count());
        let mut drawn: Vec<usize> =
            (0..255).filter(|&index| is_drawn[index]).map(|index| first_alike[index]).collect();
        drawn.sort_unstable_by_key(|&index| {
            (surfaces[index].is_clear(), surfaces[index] != Surface::DIFFUSE, index)
        });
        drawn.dedup();
        let mut list: Vec<_> =
            drawn.iter().map(|&index| surfaces[index].material(index + 1)).collect();
        if list.is_empty() {
            list.push(Surface::DIFFUSE.material(1));
        }
        let place_of = |first| drawn.iter().position(|&index| index == first).unwrap_or(0) as u32;
        Self { list, of_value: first_alike.map(place_of) }
    }
}
