//! Makes finished meshes of a soup: one for each cell, welded, painted and ordered.

use glam::Vec3;

use super::cells::Cells;
use super::order;
use super::palette::Palette;
use super::soup::{Soup, Vertex};
use crate::bits::key_of;
use crate::edit::firsts;
use crate::job::Job;
use crate::lists::NONE;
use crate::mesh::{Attributes, OwnedMesh};
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Primitive, Result, memory};

const ATTRIBUTES: [Attribute; 4] =
    [Attribute::Position, Attribute::Normal, Attribute::Color, Attribute::Uv0];

/// The mesh of one cell.
pub(super) struct Assembled {
    pub cell: u32,
    pub mesh: OwnedMesh,
    /// For each submesh, the index of one of the palette's materials.
    pub materials: Vec<u32>,
}

/// A triangle or a line, with its fields in the order by which they are sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    cell: u32,
    is_line: bool,
    material: u32,
    /// Of two faces in one place, the one that was drawn first still is.
    source_material: u32,
    index: u32,
}

/// A mesh for each cell that holds anything, in the cells' order.
pub(super) fn meshes(
    soup: &Soup,
    cells: &Cells,
    palette: &Palette,
    job: &Job,
) -> Result<Vec<Assembled>> {
    let items = sorted_items(soup, cells, palette, job)?;
    let numbers = memory::filled(soup.vertices.len(), NONE)?;
    let mut assembler = Assembler { soup, palette, job, numbers, pace: Pace::new(job) };
    let mut attributes = Attributes::of(&ATTRIBUTES);
    if !soup.shades.is_empty() {
        attributes = attributes.with(Attribute::Uv2);
    }
    let mut meshes = Vec::new();
    for of_cell in items.chunk_by(|a, b| a.cell == b.cell) {
        let mut mesh = OwnedMesh::with_room(attributes, 0, of_cell.len() * 3)?;
        let mut materials = Vec::new();
        for submesh in of_cell.chunk_by(|a, b| (a.is_line, a.material) == (b.is_line, b.material)) {
            for alike in submesh.chunk_by(|a, b| a.source_material == b.source_material) {
                assembler.add(alike, &mut mesh)?;
            }
            let Item { is_line, material, .. } = submesh[0];
            mesh.end_submesh(if is_line { Primitive::Lines } else { Primitive::Triangles })?;
            memory::push(&mut materials, material)?;
        }
        memory::push(&mut meshes, Assembled { cell: of_cell[0].cell, mesh, materials })?;
    }
    Ok(meshes)
}

fn sorted_items(soup: &Soup, cells: &Cells, palette: &Palette, job: &Job) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    memory::reserve(&mut items, soup.triangles.len() + soup.lines.len())?;
    let triangles = soup.triangles.iter().map(|it| it.as_slice()).enumerate();
    let mut pace = Pace::new(job);
    for (index, corners) in triangles.chain(soup.lines.iter().map(|it| it.as_slice()).enumerate()) {
        pace.tick(LOOKUP)?;
        let sum: Vec3 = corners.iter().map(|&it| soup.vertices[it as usize].position).sum();
        let source_material = soup.vertices[corners[0] as usize].material;
        let is_line = corners.len() == 2;
        let material = match is_line {
            true => palette.for_lines,
            false => palette.swatches[source_material as usize].material,
        };
        let cell = cells.of(sum / corners.len() as f32);
        items.push(Item { cell, is_line, material, source_material, index: index as u32 });
    }
    items.sort_unstable();
    Ok(items)
}

struct Assembler<'a> {
    soup: &'a Soup,
    palette: &'a Palette,
    job: &'a Job<'a>,
    /// Scratch for [`renumber`].
    numbers: Vec<u32>,
    pace: Pace<'a>,
}

impl Assembler<'_> {
    /// Appends triangles, or lines, of one colour.
    fn add(&mut self, items: &[Item], mesh: &mut OwnedMesh) -> Result<()> {
        let soup = self.soup;
        let mut indices = Vec::new();
        memory::reserve(&mut indices, items.len() * 3)?;
        for item in items {
            match item.is_line {
                true => indices.extend(soup.lines[item.index as usize]),
                false => indices.extend(soup.triangles[item.index as usize]),
            }
        }
        let used = renumber(&mut indices, &mut self.numbers)?;
        let vertex = |number: u32| &soup.vertices[used[number as usize] as usize];
        let welded = firsts(used.len(), self.job, |number| bits(vertex(number as u32)))?;
        indices.iter_mut().for_each(|index| *index = welded[*index as usize]);
        if !items[0].is_line {
            let pause = || self.pace.tick(LOOKUP);
            indices = order::for_cache(indices.as_chunks().0, used.len(), pause)?.into_flattened();
        }

        // Vertices are stored in the order in which they are fetched.
        let fetched = renumber(&mut indices, &mut self.numbers)?;
        let added = mesh.add_vertices(fetched.len())?;
        mesh.indices.extend(indices.iter().map(|index| index + added.start as u32));
        let swatch = self.palette.swatches[items[0].source_material as usize];
        let color = f32::from_ne_bytes(swatch.color);
        for (index, &number) in added.zip(&fetched) {
            self.pace.tick(LOOKUP)?;
            let Vertex { position, normal, uv, .. } = *vertex(number);
            mesh.set(Attribute::Position, index, position.to_array());
            mesh.set(Attribute::Normal, index, normal.to_array());
            mesh.set(Attribute::Color, index, [color]);
            mesh.set(Attribute::Uv0, index, swatch.uv.unwrap_or(uv).to_array());
            if let Some(&shade) = soup.shades.get(used[number as usize] as usize) {
                mesh.set(Attribute::Uv2, index, shade);
            }
        }
        Ok(())
    }
}

/// Numbers the vertices of `indices` in the order of their first use, and gives their old numbers.
/// `numbers` is all [`NONE`] before and after.
fn renumber(indices: &mut [u32], numbers: &mut [u32]) -> Result<Vec<u32>> {
    let mut used = Vec::new();
    for index in indices {
        let number = &mut numbers[*index as usize];
        if *number == NONE {
            *number = used.len() as u32;
            memory::push(&mut used, *index)?;
        }
        *index = *number;
    }
    used.iter().for_each(|&old| numbers[old as usize] = NONE);
    Ok(used)
}

/// Equal for vertices that are welded. Normals that only rounding tells apart are the same.
fn bits(vertex: &Vertex) -> ([u32; 3], [i16; 3], [u32; 3]) {
    let normal = vertex.normal.to_array().map(|part| (part * 2048.0 + 2048.5) as i16);
    (key_of(vertex.position), normal, key_of(vertex.uv.extend(0.0)))
}
