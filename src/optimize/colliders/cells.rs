//! A coarse grid that knows the box around what is solid in each cell.

use glam::Vec3;

use crate::job::Job;
use crate::optimize::faces::{self, Face};
use crate::optimize::soup::Placed;
use crate::{Bounds, Result, memory};

const MAX_CELLS: f32 = (1 << 18) as f32;

/// The places within a cell's width among which a border is chosen.
const CHOICES: usize = 16;

/// A face that is within this share of a cell from a border lies in it.
const SLACK: f32 = 0.002;

/// How large a hollow may be and still count as solid.
#[derive(Clone, Copy)]
pub struct Hollow {
    pub width: f32,
    pub height: f32,
}

pub struct Cells {
    /// Along each axis, where each cell starts, and then where the last one ends.
    borders: [Vec<f32>; 3],
    /// The mean size of a cell.
    pub side: f32,
    /// X fastest.
    solids: Vec<Option<Bounds>>,
}

impl Cells {
    /// The cells that the faces of `placed`, which lie within `bounds`, pass through.
    pub fn of(placed: &[Placed], bounds: Bounds, least_side: f32, job: &Job) -> Result<Self> {
        let extent = bounds.max - bounds.min;
        let mut side = least_side.max(extent.max_element() / 512.0).max(f32::MIN_POSITIVE);
        while (extent / side + 1.0).element_product() > MAX_CELLS {
            side *= 1.05;
        }
        let borders = borders(placed, bounds, side, job)?;
        let solids = memory::filled(borders.iter().map(|it| it.len() - 1).product(), None)?;
        let mut cells = Self { borders, side, solids };
        faces::each(placed, job, 0.2..0.7, |face| {
            cells.add(&Polygon::of(face), face.normal(), 0, [0; 3]);
        })?;
        Ok(cells)
    }

    pub fn size(&self) -> [usize; 3] {
        self.borders.each_ref().map(|borders| borders.len() - 1)
    }

    pub fn solid(&self, cell: [usize; 3]) -> Option<Bounds> {
        self.solids[self.index(cell)]
    }

    fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        let [width, height, _] = self.size();
        x + width * (y + height * z)
    }

    /// Cuts `polygon` at the borders of `axis` and those after it. Earlier axes have set `cell`.
    fn add(&mut self, polygon: &Polygon, normal: Vec3, axis: usize, mut cell: [usize; 3]) {
        let bounds = Bounds::around(polygon.corners().iter().copied());
        if axis == 3 {
            let index = self.index(cell);
            self.solids[index] = Some(self.solids[index].map_or(bounds, |it| it.union(bounds)));
            return;
        }
        let (min, max, slack) = (bounds.min[axis], bounds.max[axis], self.side * SLACK);
        // A face that lies in a border belongs to the cell behind it.
        let ends = match max - min > 2.0 * slack {
            true => [min + slack, max - slack],
            false => [min - 2.0 * slack * normal[axis]; 2],
        };
        let inner = &self.borders[axis][1..self.size()[axis]];
        let [first, last] = ends.map(|end| inner.partition_point(|&border| border < end));
        let mut rest = *polygon;
        for slab in first..=last {
            let mut piece = rest;
            if slab < last {
                [piece, rest] = rest.split(axis, self.borders[axis][slab + 1]);
            }
            cell[axis] = slab;
            if piece.len > 0 {
                self.add(&piece, normal, axis + 1, cell);
            }
        }
    }

    /// Makes solid what has walls on four sides and a roof, as the inside of a brick has.
    pub fn fill(&mut self, hollow: Hollow) -> Result<()> {
        const ROOFED: u8 = 1 << 1;
        const NARROW: u8 = 1 << 3;
        let size = self.size();
        // A bit for each axis along which a cell is shut in.
        let mut marks = memory::filled(self.solids.len(), 0u8)?;
        for axis in 0..3 {
            let borders = &self.borders[axis];
            let mut starts = size;
            starts[axis] = 1;
            for mut cell in all_cells([0; 3], starts) {
                let mut index = |along| {
                    cell[axis] = along;
                    self.index(cell)
                };
                let mut open_from = 0;
                for wall in 0..size[axis] {
                    if self.solids[index(wall)].is_none() {
                        continue;
                    }
                    let is_narrow = borders[wall] - borders[open_from] <= hollow.width;
                    for along in open_from..wall {
                        marks[index(along)] |= match axis {
                            1 if borders[wall] - borders[along] <= hollow.height => ROOFED,
                            0 | 2 if open_from > 0 => 1 << axis | (u8::from(is_narrow) * NARROW),
                            _ => 0,
                        };
                    }
                    open_from = wall + 1;
                }
            }
        }
        for (cell, marks) in all_cells([0; 3], size).zip(marks) {
            if marks == 0b111 | NARROW {
                let corner = |step| [0, 1, 2].map(|axis| self.borders[axis][cell[axis] + step]);
                let (index, min, max) = (self.index(cell), corner(0).into(), corner(1).into());
                self.solids[index] = Some(Bounds { min, max });
            }
        }
        Ok(())
    }
}

/// The cells from `first` up to `end`, X fastest.
pub fn all_cells(first: [usize; 3], end: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    let row = move |y, z| (first[0]..end[0]).map(move |x| [x, y, z]);
    (first[2]..end[2]).flat_map(move |z| (first[1]..end[1]).flat_map(move |y| row(y, z)))
}

/// Borders about `side` apart. Each moves to the largest floor or wall near it, so that boxes end there.
fn borders(placed: &[Placed], bounds: Bounds, side: f32, job: &Job) -> Result<[Vec<f32>; 3]> {
    #[derive(Clone, Copy, Default)]
    struct Choice {
        area: f64,
        largest: f64,
        place: f32,
    }
    let counts = ((bounds.max - bounds.min) / side).round().max(Vec3::ONE).as_uvec3();
    let none = |count: u32| memory::filled((count as usize - 1) * CHOICES, Choice::default());
    let mut choices = [none(counts.x)?, none(counts.y)?, none(counts.z)?];
    faces::each(placed, job, 0.1..0.2, |face| {
        let (normal, area) = (face.normal().abs(), face.area());
        let axis = normal.max_position();
        let place = face.corners[0][axis];
        let index = ((place - bounds.min[axis]) / side - 0.5) * CHOICES as f32;
        if normal[axis] > 0.99999
            && index >= 0.0
            && let Some(choice) = choices[axis].get_mut(index as usize)
        {
            choice.area += area;
            if area > choice.largest {
                (choice.largest, choice.place) = (area, place);
            }
        }
    })?;
    let along = |axis: usize| {
        let inner = choices[axis].chunks(CHOICES).enumerate().map(|(index, near)| {
            let best =
                near.iter().filter(|it| it.area > 0.0).max_by(|a, b| a.area.total_cmp(&b.area));
            best.map_or(bounds.min[axis] + (index + 1) as f32 * side, |best| best.place)
        });
        let mut borders = Vec::new();
        memory::reserve(&mut borders, inner.len() + 2)?;
        borders.extend([bounds.min[axis]].into_iter().chain(inner).chain([bounds.max[axis]]));
        Result::<_>::Ok(borders)
    };
    Ok([along(0)?, along(1)?, along(2)?])
}

/// What is left of a triangle within a cell's six sides.
#[derive(Clone, Copy, Default)]
struct Polygon {
    corners: [Vec3; 12],
    len: usize,
}

impl Polygon {
    fn of(face: &Face) -> Self {
        let mut polygon = Self::default();
        face.corners.into_iter().for_each(|corner| polygon.push(corner));
        polygon
    }

    fn corners(&self) -> &[Vec3] {
        &self.corners[..self.len]
    }

    /// Nine corners are the most, unless rounding has dented a sliver.
    fn push(&mut self, corner: Vec3) {
        if let Some(slot) = self.corners.get_mut(self.len) {
            *slot = corner;
            self.len += 1;
        }
    }

    /// What lies before `border`, and what lies after it.
    fn split(&self, axis: usize, border: f32) -> [Self; 2] {
        let mut halves = [Self::default(); 2];
        for (index, &p) in self.corners().iter().enumerate() {
            let q = self.corners[(index + 1) % self.len];
            halves[usize::from(p[axis] > border)].push(p);
            if (p[axis] > border) != (q[axis] > border) {
                let mut cut = p + (q - p) * ((border - p[axis]) / (q[axis] - p[axis]));
                cut[axis] = border;
                halves.iter_mut().for_each(|half| half.push(cut));
            }
        }
        halves
    }
}
