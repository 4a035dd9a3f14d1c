//! What an edit draws: a box, a sphere, an array, or ground under heights.

use std::ops::Range;

use glam::{DVec3, IVec3, Vec3};

use super::chunk::{Cuts, Row, SIDE};
use super::span::Span;
use super::{CHECK, World};
use crate::voxel::VoxelGrid;
use crate::{Result, memory};

/// What a shape does to the cells of a cube.
pub(super) enum Cover {
    Nothing,
    All(u16),
    /// Anything else, or not known.
    Some,
}

pub(super) trait Shape {
    /// It draws nothing outside this.
    fn span(&self) -> Span;

    /// For a cube that reaches into its span.
    fn cover(&self, cube: Span) -> Cover;

    /// Whether `value` is all that it draws.
    fn draws_only(&self, _value: u16) -> bool {
        false
    }

    /// Where its rows may differ along Y or Z, given its span along that axis within a chunk.
    fn cuts(&self, range: Range<i32>) -> Cuts {
        Cuts::through(range)
    }

    /// Draws on `cells`, which start at `first`, run along X and lie within its span and one chunk.
    fn draw(&self, first: IVec3, cells: &mut [u16]);

    /// Draws on the row of a chunk that starts at `first`.
    fn draw_row(&self, first: IVec3, row: &mut Row) {
        let whole = Span { min: first, end: first + IVec3::new(World::CHUNK, 1, 1) };
        let part = whole.overlap(self.span());
        if !part.is_empty() {
            let xs = (part.min.x - first.x) as usize..(part.end.x - first.x) as usize;
            self.draw(part.min, &mut row[xs]);
        }
    }
}

pub(super) struct Block {
    pub span: Span,
    pub value: u16,
}

impl Shape for Block {
    fn span(&self) -> Span {
        self.span
    }

    fn cover(&self, cube: Span) -> Cover {
        if self.span.contains(cube) { Cover::All(self.value) } else { Cover::Some }
    }

    fn draws_only(&self, value: u16) -> bool {
        value == self.value
    }

    fn cuts(&self, range: Range<i32>) -> Cuts {
        Cuts::around(range)
    }

    fn draw(&self, _: IVec3, cells: &mut [u16]) {
        cells.fill(self.value);
    }
}

pub(super) struct Sphere {
    span: Span,
    center: DVec3,
    radius_squared: f64,
    value: u16,
}

impl Sphere {
    pub fn new(center: Vec3, radius: f32, value: u16) -> Result<Self> {
        CHECK.point("center", center)?;
        CHECK.length("radius", radius)?;
        let (center, radius) = (center.as_dvec3(), f64::from(radius));
        let (min, last) = ((center - radius).ceil(), (center + radius).floor());
        let size = (last - min + 1.0).to_array().map(|side| side as usize);
        let span = super::span_of("the sphere", min.as_ivec3().to_array(), size)?;
        Ok(Self { span, center, radius_squared: radius * radius, value })
    }

    fn reaches(&self, offset: DVec3) -> bool {
        offset.x * offset.x + (offset.y * offset.y + offset.z * offset.z) <= self.radius_squared
    }
}

impl Shape for Sphere {
    fn span(&self) -> Span {
        self.span
    }

    fn cover(&self, cube: Span) -> Cover {
        let [low, high] = [cube.min, cube.end - 1].map(|cell| cell.as_dvec3() - self.center);
        if !self.reaches(DVec3::ZERO.clamp(low, high)) {
            Cover::Nothing
        } else if self.reaches(low.abs().max(high.abs())) {
            Cover::All(self.value)
        } else {
            Cover::Some
        }
    }

    fn draws_only(&self, value: u16) -> bool {
        value == self.value
    }

    fn draw(&self, first: IVec3, cells: &mut [u16]) {
        let offset = first.as_dvec3() - self.center;
        for (cell, x) in cells.iter_mut().zip(first.x..) {
            let is_inside = self.reaches(offset.with_x(f64::from(x) - self.center.x));
            *cell = if is_inside { self.value } else { *cell };
        }
    }
}

pub(super) struct Array<'a> {
    span: Span,
    grid: &'a VoxelGrid<'a>,
}

impl<'a> Array<'a> {
    pub fn new(origin: [i32; 3], grid: &'a VoxelGrid<'a>) -> Result<Self> {
        let size = grid.region_size;
        let span = super::span_of("the array", origin, size)?;
        if !span.is_empty() {
            let mut row = memory::filled(size[0], 0)?;
            for (y, z) in (0..size[1]).flat_map(|y| (0..size[2]).map(move |z| (y, z))) {
                grid.read_row([0, y as isize, z as isize], &mut row);
                if let Some(x) = row.iter().position(|&value| value > u16::MAX.into()) {
                    let field = format!("the array's cell ({x}, {y}, {z})");
                    return Err(CHECK.fail(&field, row[x], "at most 65535"));
                }
            }
        }
        Ok(Self { span, grid })
    }
}

impl Shape for Array<'_> {
    fn span(&self) -> Span {
        self.span
    }

    fn cover(&self, _: Span) -> Cover {
        Cover::Some
    }

    fn draw(&self, first: IVec3, cells: &mut [u16]) {
        let wide = &mut [0; SIDE][..cells.len()];
        self.grid.read_row((first - self.span.min).to_array().map(|at| at as isize), wide);
        for (cell, wide) in cells.iter_mut().zip(wide) {
            *cell = *wide as u16;
        }
    }
}

/// A band of the ground that [`World::fill_heights`] lays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stratum {
    /// How many cells thick it is. The last stratum goes all the way down, whatever this says.
    pub depth: u32,
    /// What its cells hold. 0 makes them empty.
    pub value: u16,
}

const MAX_STRATA: usize = 256;

pub(super) struct Ground {
    span: Span,
    /// For each column, the Y of the cell above its top one.
    ends: Vec<i32>,
    /// For each column of chunks, the least and the greatest of its `ends`.
    tiles: Vec<[i32; 2]>,
    /// For each stratum, how far below the top cell the next one starts, and its value.
    strata: Vec<(u32, u16)>,
}

impl Ground {
    pub fn new(
        origin: [i32; 3],
        size: [usize; 2],
        heights: &[f32],
        strata: &[Stratum],
    ) -> Result<Self> {
        let [columns, rows] = size;
        if columns.checked_mul(rows) != Some(heights.len()) {
            let rule = format!("{columns} columns x {rows} rows");
            return Err(CHECK.fail("the number of heights", heights.len(), rule));
        }
        if !(1..=MAX_STRATA).contains(&strata.len()) {
            let rule = format!("from 1 to {MAX_STRATA}");
            return Err(CHECK.fail("the number of strata", strata.len(), rule));
        }
        if let Some(index) = heights.iter().position(|height| !height.is_finite()) {
            let field =
                format!("the height in column {} of row {}", index % columns, index / columns);
            return Err(CHECK.fail(&field, heights[index], "finite"));
        }
        let cells =
            |&height: &f32| if height < 0.0 { 0 } else { (height as i32).saturating_add(1) };
        let tallest = heights.iter().map(cells).max().unwrap_or(0);
        let span = super::span_of("the ground", origin, [columns, tallest as usize, rows])?;
        let mut ground = Self { span, ends: Vec::new(), tiles: Vec::new(), strata: Vec::new() };
        if span.is_empty() {
            return Ok(ground);
        }
        memory::refill(&mut ground.ends, heights.iter().map(|height| origin[1] + cells(height)))?;
        let mut depth = 0u32;
        for (index, stratum) in strata.iter().enumerate() {
            depth = if index + 1 == strata.len() {
                u32::MAX
            } else {
                depth.saturating_add(stratum.depth)
            };
            memory::push(&mut ground.strata, (depth, stratum.value))?;
        }
        let count = ground.tile(span.end.x - 1, span.end.z - 1) + 1;
        memory::resize(&mut ground.tiles, count, [i32::MAX, i32::MIN])?;
        for (ends, z) in ground.ends.chunks_exact(columns).zip(span.min.z..) {
            for (&end, x) in ends.iter().zip(span.min.x..) {
                let index = ground.tile(x, z);
                let [least, greatest] = ground.tiles[index];
                ground.tiles[index] = [least.min(end), greatest.max(end)];
            }
        }
        Ok(ground)
    }

    fn tile(&self, x: i32, z: i32) -> usize {
        let chunks = self.span.whole_chunks();
        let count = |cells: i32| cells as usize / SIDE;
        count(z - chunks.min.z) * count(chunks.size().x) + count(x - chunks.min.x)
    }

    /// Which stratum lies `depth` cells below a column's top one.
    fn stratum(&self, depth: i32) -> usize {
        self.strata.partition_point(|&(next, _)| next <= depth as u32)
    }
}

impl Shape for Ground {
    fn span(&self) -> Span {
        self.span
    }

    fn cover(&self, cube: Span) -> Cover {
        let inside = cube.overlap(self.span);
        let [mut least, mut greatest] = [i32::MAX, i32::MIN];
        for z in (inside.whole_chunks().min.z..inside.end.z).step_by(SIDE) {
            for tile in &self.tiles[self.tile(inside.min.x, z)..=self.tile(inside.end.x - 1, z)] {
                [least, greatest] = [least.min(tile[0]), greatest.max(tile[1])];
            }
        }
        if greatest <= inside.min.y {
            return Cover::Nothing;
        }
        if inside != cube || least < cube.end.y {
            return Cover::Some;
        }
        let stratum = self.stratum(least - cube.end.y);
        if stratum == self.stratum(greatest - 1 - cube.min.y) {
            Cover::All(self.strata[stratum].1)
        } else {
            Cover::Some
        }
    }

    fn draw(&self, first: IVec3, cells: &mut [u16]) {
        let from = (first - self.span.min).as_uvec3();
        let ends = &self.ends[from.z as usize * self.span.size().x as usize + from.x as usize..];
        let ends = &ends[..cells.len()];
        let (least, greatest) = ends
            .iter()
            .fold((i32::MAX, i32::MIN), |(low, high), &end| (low.min(end), high.max(end)));
        if greatest <= first.y {
            return;
        }
        // Each stratum that the row meets is drawn over those below it. Air has a negative depth,
        // which as an unsigned number is past them all.
        let [top, bottom] = [least, greatest].map(|end| self.stratum((end - 1 - first.y).max(0)));
        for &(next, value) in self.strata[top..=bottom].iter().rev() {
            let next = next.min(i32::MAX as u32);
            for (cell, &end) in cells.iter_mut().zip(ends) {
                *cell = if ((end - 1 - first.y) as u32) < next { value } else { *cell };
            }
        }
    }
}
