//! Reads text into [`File`]s, by ldraw.org's File Format, MPD, BFC and TEXMAP
//! specifications.

use std::sync::Arc;

use glam::{DAffine3, DVec3};

use super::color::Color;
use super::file::{Document, Face, File, Kind, Line, Mention, Paint, Reference};
use super::image::Image;
use super::limits;
use super::name::{Key, shown};
use super::texmap::{Blocks, Projection, Texmap};
use super::words::{self, Words, integer, is};
use crate::table::Table;
use crate::{Result, memory};

/// A file keeps this many faults. That is more than a load shows.
const MAX_FAULTS: usize = 1000;

/// Where a line of an MPD file belongs.
enum Section {
    File,
    /// The index of a `!DATA` block.
    Data(usize),
    Nowhere,
}

/// Reads a file. Of a `!TEXMAP` whose image is not among `images`, it reads the fallback.
pub fn parse(bytes: &[u8], images: &Table<Key, Arc<Image>>) -> Result<Document> {
    let text = words::narrowed(bytes)?;
    let mut document = Document { text_bytes: bytes.len(), ..Document::default() };
    let mut parser = Parser::default();
    let mut section = Section::File;
    for (line, mut words) in words::lines(&text) {
        let Some(mut line_type) = words.next() else { continue };
        let mut is_meta = |keyword| line_type == b"0" && words.take_keyword(keyword);
        if is_meta("FILE") {
            let ended = std::mem::take(&mut parser).finish();
            parser.file.block = Some(mention(words.rest(), line));
            if ended.block.is_some() {
                memory::push(&mut document.files, Arc::new(ended))?;
            } else if !(ended.faces.is_empty() && ended.references.is_empty()) {
                parser.fault(line, "what is drawn before the first 0 FILE belongs to no model")?;
            }
            if document.files.len() >= limits::BLOCKS {
                return Err(limits::exceeded("it has too many 0 FILE blocks", limits::BLOCKS));
            }
            section = Section::File;
        } else if is_meta("NOFILE") {
            section = if parser.file.block.is_some() { Section::Nowhere } else { Section::File };
        } else if is_meta("!DATA") {
            section =
                Section::Data(document.data.add(Key::new(words.rest()), Vec::new())? as usize);
        } else {
            let is_hidden = is_meta("!:");
            match section {
                Section::Data(index) if is_hidden => {
                    memory::reserve(&mut document.data.items[index], words.0.len())?;
                    document.data.items[index].extend(words.flatten());
                    continue;
                }
                // Outside an MPD file, nothing but the end of its text ends the model.
                Section::Data(_) | Section::Nowhere if parser.file.block.is_some() => continue,
                _ if is_hidden && !parser.texmaps.reads_hidden_lines() => continue,
                _ if is_hidden => line_type = words.next().unwrap_or(b"0"),
                _ => {}
            }
            if line_type == b"0" && words.take_keyword("!TEXMAP") {
                parser.read_texmap(line, words, images, &mut document.images)?;
            } else {
                parser.read(line, line_type, words)?;
            }
        }
    }
    memory::push(&mut document.files, Arc::new(parser.finish()))?;
    Ok(document)
}

fn mention(name: &[u8], line: u32) -> Mention {
    Mention { key: Key::new(name), name: shown(name), line }
}

#[derive(Default)]
struct Parser<'a> {
    file: File,
    mentions: Table<&'a [u8], Mention>,
    /// By code and definition.
    paints: Table<(u32, Option<u32>), Paint>,
    /// The code and the paint of the line before, which most lines repeat.
    last_paint: Option<(u32, u32)>,
    texmaps: Blocks,
    step: u32,
    written_step: u32,
    has_read_a_line: bool,
    is_certified: bool,
    is_clockwise: bool,
    is_unclipped: bool,
    inverts_next: bool,
}

impl<'a> Parser<'a> {
    fn finish(self) -> File {
        File { mentions: self.mentions.items, paints: self.paints.items, ..self.file }
    }

    fn read(&mut self, line: u32, line_type: &[u8], words: Words<'a>) -> Result<()> {
        let inverts = std::mem::take(&mut self.inverts_next);
        let is_first = !std::mem::replace(&mut self.has_read_a_line, true);
        if line_type == b"0" {
            return self.read_meta(line, words, is_first);
        }
        let Some(texmap) = self.texmaps.take_line() else { return Ok(()) };
        match line_type {
            b"1" => self.read_reference(line, words, inverts, texmap),
            b"2" => match colored(&mut { words }) {
                Some((code, ends)) => self.add_line(line, code, ends, true),
                None => self.fault(line, "a line needs a colour and 6 numbers"),
            },
            b"3" => match colored(&mut { words }) {
                Some((code, [a, b, c])) => self.add_face(line, code, [a, b, c, a], false, texmap),
                None => self.fault(line, "a triangle needs a colour and 9 numbers"),
            },
            b"4" => match colored(&mut { words }) {
                Some((code, corners)) => {
                    self.add_face(line, code, untangled(corners), true, texmap)
                }
                None => self.fault(line, "a quad needs a colour and 12 numbers"),
            },
            b"5" => match colored(&mut { words }) {
                // It is never drawn, so its colour does not matter.
                Some((_, [a, b, _, _])) => self.add_line(line, 24, [a, b], false),
                None => self.fault(line, "a conditional line needs a colour and 12 numbers"),
            },
            _ => self.fault(line, "a line must begin with its type, from 0 to 5"),
        }
    }

    fn read_texmap(
        &mut self,
        line: u32,
        mut words: Words,
        images: &Table<Key, Arc<Image>>,
        named: &mut Table<Key, Mention>,
    ) -> Result<()> {
        let command = words.next().unwrap_or_default();
        if is(command, "FALLBACK") {
            self.texmaps.start_fallback();
        } else if is(command, "END") {
            self.texmaps.close();
        } else if is(command, "START") || is(command, "NEXT") {
            let mut texmap = None;
            if let (Some(projection), name @ [_, ..]) =
                (Projection::parse(&mut words), image_name(words))
            {
                let key = Key::new(name);
                if let Some(image) = images.get(&key).cloned() {
                    memory::push(&mut self.file.texmaps, Texmap { image, projection })?;
                    texmap = Some(self.file.texmaps.len() as u32);
                }
                named.index_or_add(key, || Ok(mention(name, line)))?;
            } else {
                self.fault(
                    line,
                    "a texture needs a method, three distinct points, its angles and an image",
                )?;
            }
            self.texmaps.open(texmap, is(command, "NEXT"))?;
        }
        Ok(())
    }

    fn fault(&mut self, line: u32, rule: &'static str) -> Result<()> {
        if self.file.faults.len() < MAX_FAULTS {
            memory::push(&mut self.file.faults, (line, rule))?;
        }
        Ok(())
    }

    fn read_meta(&mut self, line: u32, mut words: Words, is_first: bool) -> Result<()> {
        let whole = words;
        let Some(command) = words.next() else { return Ok(()) };
        if is(command, "BFC") {
            self.read_facing(words);
        } else if is(command, "!COLOUR") {
            let Some(color) = Color::parse(words) else {
                return self.fault(line, "a colour needs a name, a CODE and a VALUE");
            };
            self.file.colors.add(color.code, color)?;
            self.last_paint = None;
        } else if is(command, "!LDRAW_ORG") || is(command, "LDRAW_ORG") {
            self.file.kind = self.file.kind.or_else(|| kind(words.next()?));
        } else if (is(command, "STEP") && words.rest().is_empty()) || is(command, "ROTSTEP") {
            // A step that places nothing only turns the view.
            self.step = self.file.references.last().map_or(0, |last| last.step + 1);
            self.written_step += 1;
            self.texmaps.close_all();
        } else if is(command, "Author:") {
            self.file.author.get_or_insert_with(|| shown(words.rest()));
        } else if is_first && !is(command, "Name:") && !command.starts_with(b"!") {
            self.file.title = Some(shown(whole.rest()));
        }
        Ok(())
    }

    fn read_facing(&mut self, words: Words) {
        for word in words {
            match word {
                _ if is(word, "INVERTNEXT") => self.inverts_next = true,
                _ if is(word, "CERTIFY") => self.is_certified = true,
                _ if is(word, "NOCERTIFY") => self.is_certified = false,
                _ if is(word, "CW") => self.is_clockwise = true,
                _ if is(word, "CCW") => self.is_clockwise = false,
                _ if is(word, "CLIP") => self.is_unclipped = false,
                _ if is(word, "NOCLIP") => self.is_unclipped = true,
                // A comment that begins with "BFC".
                _ => return,
            }
        }
    }

    fn has_front(&self) -> bool {
        self.is_certified && !self.is_unclipped
    }

    fn read_reference(
        &mut self,
        line: u32,
        words: Words<'a>,
        inverts: bool,
        texmap: u32,
    ) -> Result<()> {
        let Some((code, placement, name)) = reference(words) else {
            return self.fault(line, "a reference needs a colour, 12 numbers and a file name");
        };
        let reference = Reference {
            placement,
            mention: self.mentions.index_or_add(name, || Ok(mention(name, line)))?,
            paint: self.paint(code, line)?,
            texmap,
            line,
            step: self.step,
            written_step: self.written_step,
            turns_over: inverts != (placement.matrix3.determinant() < 0.0),
            has_front: self.has_front(),
        };
        memory::push(&mut self.file.references, reference)
    }

    fn add_line(&mut self, line: u32, code: u32, ends: [DVec3; 2], is_hard: bool) -> Result<()> {
        let color = self.paint(code, line)?;
        memory::push(&mut self.file.lines, Line { ends: ends.map(DVec3::as_vec3), color, is_hard })
    }

    fn add_face(
        &mut self,
        line: u32,
        code: u32,
        corners: [DVec3; 4],
        is_quad: bool,
        texmap: u32,
    ) -> Result<()> {
        let mut face = Face {
            corners: corners.map(DVec3::as_vec3),
            color: self.paint(code, line)?,
            texmap,
            is_quad,
            has_front: self.has_front(),
        };
        if self.is_clockwise {
            face.turn_over();
        }
        memory::push(&mut self.file.faces, face)
    }

    fn paint(&mut self, code: u32, line: u32) -> Result<u32> {
        if let Some((_, paint)) = self.last_paint.filter(|last| last.0 == code) {
            return Ok(paint);
        }
        let definition = self.file.colors.index(&code);
        let paint = self
            .paints
            .index_or_add((code, definition), || Ok(Paint { code, line, definition }))?;
        self.last_paint = Some((code, paint));
        Ok(paint)
    }
}

/// The name of a texture's image: in quotes, or else all that comes before a gloss map.
fn image_name(words: Words<'_>) -> &[u8] {
    let rest = words.rest();
    if let [b'"', quoted @ ..] = rest {
        return quoted.split(|&byte| byte == b'"').next().unwrap_or_default();
    }
    let gloss = rest.windows(10).position(|window| is(window.trim_ascii(), "GLOSSMAP"));
    Words(&rest[..gloss.unwrap_or(rest.len())]).rest()
}

/// The colour, placement and name that follow the 1 of a line.
#[inline]
pub fn reference(mut words: Words<'_>) -> Option<(u32, DAffine3, &[u8])> {
    let (code, [origin, rows @ ..]) = colored::<4>(&mut words)?;
    let matrix = glam::DMat3::from_cols(rows[0], rows[1], rows[2]).transpose();
    let name = Some(words.rest()).filter(|name| !name.is_empty())?;
    Some((code, DAffine3::from_mat3_translation(matrix, origin), name))
}

/// A colour code and `N` vectors.
#[inline]
fn colored<const N: usize>(words: &mut Words) -> Option<(u32, [DVec3; N])> {
    Some((integer(words.next()?)?, words.vectors()?))
}

/// Reads a file type, such as `Part`, `Unofficial_Shortcut` or `48_Primitive`.
fn kind(word: &[u8]) -> Option<Kind> {
    match word.rsplit(|&byte| byte == b'_').next()? {
        last if is(last, "Part") || is(last, "Shortcut") => Some(Kind::Part),
        last if is(last, "Subpart") || is(last, "Primitive") => Some(Kind::Piece),
        last if is(last, "Model") => Some(Kind::Model),
        _ => None,
    }
}

/// Orders a quad's corners so that the triangles 0 1 2 and 0 2 3 cover it once. A concave quad is
/// split at its dent, and a bow-tie faces as its first three corners do.
fn untangled([a, b, c, d]: [DVec3; 4]) -> [DVec3; 4] {
    let agreement = |[a, b, c, d]: [DVec3; 4]| (b - a).cross(c - a).dot((c - a).cross(d - a));
    if agreement([a, b, c, d]) >= 0.0 {
        return [a, b, c, d];
    }
    let orders = [[b, c, d, a], [b, d, c, a], [a, d, b, c]];
    orders.into_iter().find(|&order| agreement(order) >= 0.0).unwrap_or([a, b, c, d])
}
