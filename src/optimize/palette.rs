//! Puts the colours of each finish into one material, which reads them from a small texture.

use glam::Vec2;

use super::soup::Soup;
use crate::scene::{Content, Finish, Material, Texture};
use crate::table::Table;
use crate::{Result, Text, memory};

/// The materials of an optimised scene.
pub(super) struct Palette {
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    /// For each of the source's materials.
    pub swatches: Vec<Swatch>,
    /// The material of every line, if there are any.
    pub for_lines: u32,
}

/// How one of the source's materials is drawn now.
#[derive(Clone, Copy, Default)]
pub(super) struct Swatch {
    pub material: u32,
    /// The middle of its texel. A print has none, and keeps its own UVs.
    pub uv: Option<Vec2>,
    pub color: [u8; 4],
}

/// What one material can draw. Glass needs blending, so it never shares with what is opaque.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Plain { finish: u8, is_glass: bool },
    Print(usize),
}

/// The colours of one kind.
struct Family {
    /// The one that the most triangles have. It gives the family its roughness, glow and specks.
    commonest: usize,
    most_alpha: u8,
}

impl Palette {
    /// For the materials of `source` that `soups` use.
    pub fn new<'a>(source: &Content, soups: impl Iterator<Item = &'a Soup>) -> Result<Self> {
        let (counts, has_lines) = count_uses(source, soups)?;
        let used = || (0..counts.len()).filter(|&index| counts[index].is_some());
        let mut swatches = memory::filled(counts.len(), Swatch::default())?;
        let mut families = Table::<Kind, Family>::default();
        for index in used() {
            let Material { finish, color: [.., alpha], texture, .. } = source.materials[index];
            let plain = Kind::Plain { finish: finish as u8, is_glass: alpha < u8::MAX };
            let kind = texture.map_or(plain, |_| Kind::Print(index));
            let material =
                families.index_or_add(kind, || Ok(Family { commonest: index, most_alpha: 0 }))?;
            let family = &mut families.items[material as usize];
            family.most_alpha = family.most_alpha.max(alpha);
            if counts[index] > counts[family.commonest] {
                family.commonest = index;
            }
            swatches[index] =
                Swatch { material, uv: None, color: source.plain_color(index as u32) };
        }

        let colors = || used().filter(|&index| source.materials[index].texture.is_none());
        let side = (colors().count().max(1) - 1).isqrt() + 1;
        let side = side.next_power_of_two().max(4);
        let mut pixels = memory::filled(side * side, [u8::MAX; 4])?;
        for (texel, index) in colors().enumerate() {
            let swatch = &mut swatches[index];
            let most = u32::from(families.items[swatch.material as usize].most_alpha);
            pixels[texel] = swatch.color;
            // The material's alpha multiplies it.
            pixels[texel][3] = (u32::from(swatch.color[3]) * 255).div_ceil(most.max(1)) as u8;
            let middle = Vec2::new((texel % side) as f32, (side - 1 - texel / side) as f32) + 0.5;
            swatch.uv = Some(middle / side as f32);
        }
        let (name, side) = (Text::new("palette"), side as u32);
        let textures = vec![Texture { name, width: side, height: side, pixels, is_palette: true }];

        let mut palette = Self { materials: Vec::new(), textures, swatches, for_lines: 0 };
        for family in &families.items {
            palette.add_material(source, family)?;
        }
        if has_lines {
            let solid = Kind::Plain { finish: Finish::Solid as u8, is_glass: false };
            palette.for_lines = families.index(&solid).unwrap_or(families.items.len() as u32);
            if palette.for_lines as usize == palette.materials.len() {
                let plain = Material::plain(Text::new(Finish::Solid.name()), [u8::MAX; 4]);
                memory::push(&mut palette.materials, Material { texture: Some(0), ..plain })?;
            }
        }
        Ok(palette)
    }

    fn add_material(&mut self, source: &Content, family: &Family) -> Result<()> {
        let mut material = source.materials[family.commonest].clone();
        if let Some(print) = material.texture.map(|index| &source.textures[index as usize]) {
            material.texture = Some(self.textures.len() as u32);
            let (name, pixels) = (print.name.clone(), memory::copied(&print.pixels)?);
            memory::push(&mut self.textures, Texture { name, pixels, ..*print })?;
        } else {
            let says_glass = family.most_alpha == u8::MAX || material.finish == Finish::Transparent;
            let prefix = if says_glass { "" } else { "transparent " };
            material.name = Text::new(format_args!("{prefix}{}", material.finish.name()));
            material.color = [u8::MAX, u8::MAX, u8::MAX, family.most_alpha];
            material.texture = Some(0);
        }
        memory::push(&mut self.materials, material)
    }
}

/// For each material that is used, its triangles; and whether there are any lines.
fn count_uses<'a>(
    source: &Content,
    soups: impl Iterator<Item = &'a Soup>,
) -> Result<(Vec<Option<usize>>, bool)> {
    let (mut counts, mut has_lines) = (memory::filled(source.materials.len(), None)?, false);
    for soup in soups {
        let material = |vertex: u32| soup.vertices[vertex as usize].material as usize;
        soup.triangles.iter().for_each(|it| *counts[material(it[0])].get_or_insert(0) += 1);
        soup.lines.iter().for_each(|it| _ = counts[material(it[0])].get_or_insert(0));
        has_lines |= !soup.lines.is_empty();
    }
    Ok((counts, has_lines))
}
