//! Gives each colour code its meaning, and makes materials of the colours that are drawn.

use std::iter::successors;
use std::sync::Arc;

use super::color::{Color, Edge, opaque};
use super::file::Paint;
use super::gather::{FileId, Model};
use super::image::Image;
use super::library::Library;
use super::limits;
use super::name::Key;
use crate::job::Job;
use crate::scene::{Material, Texture};
use crate::table::Table;
use crate::{Result, Text, memory};

/// For colour 16 at the top of a model, and for codes that nothing defines.
const NEUTRAL: u32 = 0xA0_A0A0;

/// One of a palette's colours or that colour's edge: twice the colour's index, plus one for the
/// edge. The first colour stands for whichever is inherited, and is neutral where none is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ink(pub u32);

impl Ink {
    /// Colour 16.
    pub const MAIN: Self = Self(0);
    /// Colour 24.
    const EDGE: Self = Self(1);

    /// What it is within a file that was placed with `outer`.
    #[inline]
    pub fn within(self, outer: Self) -> Self {
        if self.0 <= Self::EDGE.0 { Self(outer.0 | self.0) } else { self }
    }
}

/// What one submesh is covered with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coat {
    pub ink: Ink,
    /// The index of one of the palette's images.
    pub image: Option<u32>,
}

impl Coat {
    pub fn bare(ink: Ink) -> Self {
        Self { ink, image: None }
    }
}

/// Tells one colour from another.
#[derive(PartialEq, Eq, Hash)]
enum Origin {
    /// A file of the model, and the index of one of its definitions.
    Defined(FileId, u32),
    Code(u32),
}

pub struct Palette<'a> {
    library: &'a Library,
    colors: Table<Origin, Color>,
    /// For each file, for each of its paints.
    inks: Vec<Vec<Ink>>,
    images: Table<Key, Arc<Image>>,
    /// For each file, for each of its texmaps, the index of its image.
    file_images: Vec<Vec<u32>>,
    materials: Table<Coat, Material>,
    textures: Vec<Texture>,
    pixels: u64,
}

impl<'a> Palette<'a> {
    pub fn new(model: &Model, library: &'a Library, job: &mut Job) -> Result<Self> {
        let (colors, inks, images, file_images, materials, textures) = Default::default();
        let mut palette =
            Self { library, colors, inks, images, file_images, materials, textures, pixels: 0 };
        palette
            .colors
            .add(Origin::Code(16), Color::plastic(16, Text::new("Main_Colour"), NEUTRAL))?;
        if !library.has_colors() {
            job.warn(format_args!(
                "the library ({library}) has no LDConfig.ldr, so only common colours are known"
            ));
        }
        for (id, entry) in model.files.iter().enumerate() {
            let mut inks = Vec::new();
            for paint in entry.file.paints.iter().filter(|_| entry.is_used) {
                memory::push(&mut inks, palette.resolve(model, id, paint, job)?)?;
            }
            memory::push(&mut palette.inks, inks)?;
            let mut images = Vec::new();
            for image in entry.file.texmaps.iter().map(|texmap| &texmap.image) {
                memory::push(
                    &mut images,
                    palette.images.index_or_add(image.key.clone(), || Ok(image.clone()))?,
                )?;
            }
            memory::push(&mut palette.file_images, images)?;
        }
        Ok(palette)
    }

    /// The ink for each of a file's paints.
    pub fn inks(&self, file: FileId) -> &[Ink] {
        &self.inks[file]
    }

    /// The index of the image of each of a file's texmaps.
    pub fn images(&self, file: FileId) -> &[u32] {
        &self.file_images[file]
    }

    pub fn image(&self, index: u32) -> &Image {
        &self.images.items[index as usize]
    }

    /// The code of an ink's colour.
    pub fn code(&self, ink: Ink) -> u32 {
        self.colors.items[ink.0 as usize / 2].code
    }

    /// The code and the name of an ink's colour.
    pub fn describe(&self, ink: Ink) -> (u32, Text) {
        let color = &self.colors.items[ink.0 as usize / 2];
        (color.code, color.surface.name.clone())
    }

    fn resolve(&mut self, model: &Model, id: FileId, paint: &Paint, job: &mut Job) -> Result<Ink> {
        let code = paint.code;
        match code {
            16 => return Ok(Ink::MAIN),
            24 => return Ok(Ink::EDGE),
            _ => {}
        }
        let placer = |&file: &FileId| model.files[file].first_placer;
        let definition = paint.definition.map(|index| (id, index)).or_else(|| {
            successors(placer(&id), placer)
                .find_map(|file| Some((file, model.files[file].file.colors.index(&code)?)))
        });
        let index = match definition {
            Some((file, index)) => self.colors.index_or_add(Origin::Defined(file, index), || {
                Ok(model.files[file].file.colors.items[index as usize].clone())
            }),
            None => self.colors.index_or_add(Origin::Code(code), || {
                let known = self.library.color(code).cloned().or_else(|| Color::direct(code));
                Ok(known.unwrap_or_else(|| {
                    let place = model.files[id].place(paint.line);
                    job.warn(format_args!(
                        "{place}: colour {code} is not defined; it is drawn grey"
                    ));
                    Color::plastic(code, Text::new(format_args!("Unknown_{code}")), NEUTRAL)
                }))
            }),
        };
        Ok(Ink(index? * 2))
    }

    /// The index of the material for `coat`.
    pub fn material(&mut self, coat: Coat) -> Result<u32> {
        if let Some(index) = self.materials.index(&coat) {
            return Ok(index);
        }
        let mut material = self.bare_material(coat.ink);
        if let Some(image) = coat.image.map(|index| &self.images.items[index as usize]) {
            self.pixels += image.pixel_count();
            if self.pixels > limits::PIXELS {
                return Err(limits::too_many_pixels());
            }
            material.name = Text::new(format_args!("{} on {}", image.name, material.name));
            material.texture = Some(self.textures.len() as u32);
            memory::push(&mut self.textures, image.on(material.color, material.name.clone())?)?;
            // The texture holds the colour now. An alpha below 255 still says "see-through".
            material.color = [255, 255, 255, if material.is_see_through() { 254 } else { 255 }];
        }
        self.materials.add(coat, material)
    }

    /// It is in LDraw units until [`Self::finish`]. An edge is not plastic.
    fn bare_material(&self, ink: Ink) -> Material {
        let Color { surface, edge, .. } = &self.colors.items[ink.0 as usize / 2];
        if ink.0 & Ink::EDGE.0 == 0 {
            return Material { ldraw_unit: 1.0, ..surface.clone() };
        }
        let color = match *edge {
            Edge::Rgb(rgb) => opaque(rgb),
            Edge::Code(code) => {
                self.library.color(code).map_or(opaque(NEUTRAL), |color| color.surface.color)
            }
        };
        Material::plain(Text::new(format_args!("{}_Edge", surface.name)), color)
    }

    /// `scale` is the metres in an LDraw unit.
    pub fn finish(mut self, scale: f32) -> (Vec<Material>, Vec<Texture>) {
        self.materials.items.iter_mut().for_each(|material| material.ldraw_unit *= scale);
        (self.materials.items, self.textures)
    }
}
