//! A lattice of points around some faces: which of its edges they cut, and which points are in air.

use glam::{UVec3, Vec3};

use crate::job::Job;
use crate::{Bounds, Result, memory};

/// Where the points lie within the whole multiples of a cell. Near the middle, so that cells are
/// centred on the planes in which bricks meet, and off it, so that no face passes through a point.
const OFFSET: Vec3 = Vec3::new(0.513, 0.521, 0.507);

/// Faces are this many cells larger than they are, so that no edge slips between two of them.
const OVERLAP: f32 = 0.002;

/// The bits of a point's flags that say which of its six edges are cut.
const CUTS: u8 = 0x3f;
const AIR: u8 = 0x40;

/// One of the six ways from a point.
#[derive(Clone, Copy, PartialEq)]
pub struct Way(pub u8);

impl Way {
    pub fn new(axis: usize, is_forward: bool) -> Self {
        Self(axis as u8 * 2 + u8::from(is_forward))
    }

    pub fn axis(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub fn is_forward(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its direction's one coordinate.
    pub fn sign(self) -> f32 {
        if self.is_forward() { 1.0 } else { -1.0 }
    }
}

pub struct Lattice {
    origin: Vec3,
    cell: f32,
    size: [usize; 3],
    strides: [usize; 3],
    /// For each point, X fastest.
    flags: Vec<u8>,
}

impl Lattice {
    /// How many points a lattice around `bounds` has along each axis. Two layers lie outside.
    pub fn size_around(bounds: Bounds, cell: f32) -> UVec3 {
        ((bounds.max - bounds.min) / cell).as_uvec3().saturating_add(UVec3::splat(7))
    }

    pub fn around(bounds: Bounds, cell: f32) -> Result<Self> {
        let size = Self::size_around(bounds, cell).to_array().map(|points| points as usize);
        Ok(Self {
            origin: ((bounds.min / cell).floor() - 3.0 + OFFSET) * cell,
            cell,
            size,
            strides: [1, size[0], size[0] * size[1]],
            flags: memory::filled(size.iter().product(), 0)?,
        })
    }

    pub fn len(&self) -> usize {
        self.flags.len()
    }

    /// The lattice's coordinates of a point, in which a cell has the size 1.
    pub fn coordinates(&self, point: usize) -> Vec3 {
        Vec3::from([0, 1, 2].map(|axis| (point / self.strides[axis] % self.size[axis]) as f32))
    }

    pub fn position(&self, coordinates: Vec3) -> Vec3 {
        self.origin + coordinates * self.cell
    }

    pub fn step(&self, point: usize, way: Way) -> usize {
        let stride = self.strides[way.axis()];
        if way.is_forward() { point + stride } else { point - stride }
    }

    pub fn is_cut(&self, point: usize, way: Way) -> bool {
        self.flags[point] >> way.0 & 1 == 1
    }

    /// A bit for each way in which the air at `point` meets a face.
    pub fn walls(&self, point: usize) -> u8 {
        if self.is_air(point) { self.flags[point] & CUTS } else { 0 }
    }

    fn is_air(&self, point: usize) -> bool {
        self.flags[point] & AIR != 0
    }

    /// Visits each edge that a triangle cuts: its first point, its axis, and how far along it is cut.
    pub fn crossings(&self, corners: [Vec3; 3], mut visit: impl FnMut(usize, usize, f32)) {
        self.ruler()(corners, &mut visit);
    }

    /// Marks the edges that a triangle cuts.
    pub fn cut(&mut self, corners: [Vec3; 3]) {
        self.ruler()(corners, &mut |point, axis, _| {
            self.flags[point] |= 1 << Way::new(axis, true).0;
            self.flags[point + self.strides[axis]] |= 1 << Way::new(axis, false).0;
        });
    }

    fn ruler<V: FnMut(usize, usize, f32)>(&self) -> impl Fn([Vec3; 3], &mut V) + use<V> {
        let Self { origin, cell, size, strides, .. } = *self;
        // Far from the origin, rounding may put a corner anywhere.
        let last = Vec3::from(size.map(|points| points as f32)) - 2.5;
        move |corners, visit| {
            let corners = corners.map(|at| ((at - origin) / cell).clamp(Vec3::splat(1.5), last));
            for axis in 0..3 {
                let axes = [(axis + 1) % 3, (axis + 2) % 3, axis];
                let turned = corners.map(|corner| Vec3::from(axes.map(|axis| corner[axis])));
                rasterize(turned, |u, v, depth| {
                    let layer = depth as usize;
                    let row = u * strides[axes[0]] + v * strides[axes[1]];
                    visit(row + layer * strides[axis], axis, depth - layer as f32);
                });
            }
        }
    }

    /// Lets in the air from outside.
    pub fn flood(&mut self, job: &Job, share: f32) -> Result<()> {
        // The outermost layer starts as air, so that no flood steps off the lattice.
        let [width, height, depth] = self.size;
        for (row, flags) in self.flags.chunks_mut(width).enumerate() {
            let (y, z) = (row % height, row / height);
            if y == 0 || z == 0 || y == height - 1 || z == depth - 1 {
                flags.fill(AIR);
            }
            (flags[0], flags[width - 1]) = (AIR, AIR);
        }
        self.flood_from(self.strides.iter().sum(), job, share)
    }

    /// Lets air into each closed space that has room for a cube of twice `span`, and some smaller.
    pub fn flood_rooms(&mut self, span: f32, job: &Job, share: f32) -> Result<()> {
        let side = ((span / self.cell).ceil() as usize).max(2);
        let [_, row, layer] = self.strides;
        let [xs, ys, zs] = self.size.map(|points| (0..points.saturating_sub(side)).step_by(side));
        for z in zs {
            job.progress(share)?;
            for (x, y) in ys.clone().flat_map(|y| xs.clone().map(move |x| (x, y))) {
                let first = x + y * row + z * layer;
                let mut rows = (0..side * side).map(|i| first + i % side * row + i / side * layer);
                if rows.all(|start| self.flags[start..][..side].iter().all(|&flags| flags == 0)) {
                    self.flood_from(first, job, share)?;
                }
            }
        }
        Ok(())
    }

    /// Fills a run along X at a time.
    fn flood_from(&mut self, seed: usize, job: &Job, share: f32) -> Result<()> {
        let [left, right] = [false, true].map(|is_forward| Way::new(0, is_forward));
        let (mut pending, mut filled) = (vec![seed as u32], 0);
        while let Some(seed) = pending.pop() {
            if self.is_air(seed as usize) {
                continue;
            }
            let leads_on =
                |point, way| !self.is_cut(point, way) && !self.is_air(self.step(point, way));
            let [first, last] = [left, right].map(|way| {
                let mut end = seed as usize;
                while leads_on(end, way) {
                    end = self.step(end, way);
                }
                end
            });
            for way in (2..6).map(Way) {
                let mut is_in_run = false;
                for point in first..last + 1 {
                    let (beside, is_open) = (self.step(point, way), leads_on(point, way));
                    if is_open && (!is_in_run || self.is_cut(beside, left)) {
                        memory::push(&mut pending, beside as u32)?;
                    }
                    is_in_run = is_open;
                }
            }
            self.flags[first..=last].iter_mut().for_each(|flags| *flags |= AIR);
            filled += last - first + 1;
            if filled > 1 << 18 {
                filled = 0;
                job.progress(share)?;
            }
        }
        Ok(())
    }
}

/// Visits the whole X and Y that a triangle covers, with its Z there. All are above 1.
fn rasterize([a, b, c]: [Vec3; 3], mut visit: impl FnMut(usize, usize, f32)) {
    let whole = |from: f32, to: f32| (from - OVERLAP) as usize + 1..(to + OVERLAP) as usize + 1;
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    let normal = (b - a).cross(c - a);
    if whole(min.x, max.x).is_empty() || normal.z.abs() <= 1e-4 * normal.abs().max_element() {
        return;
    }
    for row in whole(min.y, max.y) {
        let y = (row as f32).clamp(min.y, max.y);
        let (mut from, mut to) = (max.x, min.x);
        for (p, q) in [(a, b), (b, c), (c, a)] {
            if p.y != q.y && (p.y - y) * (q.y - y) <= 0.0 {
                let x = p.x + (q.x - p.x) * ((y - p.y) / (q.y - p.y));
                (from, to) = (from.min(x), to.max(x));
            }
        }
        for column in whole(from, to) {
            let rise = (normal.x * (column as f32 - a.x) + normal.y * (y - a.y)) / normal.z;
            visit(column, row, (a.z - rise).clamp(min.z, max.z));
        }
    }
}
