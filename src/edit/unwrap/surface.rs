//! A mesh's triangles, how they are joined, and where each lies in the plane.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3};

use crate::job::Job;
use crate::lists::{Lists, NONE};
use crate::mesh::{OwnedMesh, Plan};
use crate::pace::Pace;
use crate::{Attribute, Primitive, Result, edit, memory};

/// A triangle has no area if its height is less than this share of its length.
const NO_HEIGHT: f64 = 1e-7;

/// The cosine between two faces past which their edge is a seam, however it is shaded.
const FOLDED: f32 = -0.6;

/// Of the triangles on one edge, so many at a time may pair with each other.
const CROWD: usize = 16;

/// Triangle `t` has the corners `3 t`, `3 t + 1` and `3 t + 2`. An edge has the number of the corner
/// at which it starts.
pub struct Surface<'a> {
    pub mesh: &'a OwnedMesh,
    positions: Vec<Vec3>,
    /// For each vertex, the first at its position.
    pub places: Vec<u32>,
    /// For each corner, its vertex.
    pub vertices: Vec<u32>,
    /// For each triangle. It is zero if the triangle has no area.
    pub normals: Vec<Vec3>,
    pub areas: Vec<f64>,
    /// For each edge, the one that runs back along it in the same chart, or [`NONE`].
    pub twins: Vec<u32>,
    /// For each corner, its point in its chart, in metres. Triangles run anticlockwise.
    pub points: Vec<DVec2>,
    /// The triangles that have an area. Each connected piece is a range of it.
    pub order: Vec<u32>,
    /// For each triangle, whether the search for pieces has yet to reach it.
    is_waiting: Vec<bool>,
    found: Vec<u32>,
}

/// The corners of a triangle, which are also its edges.
#[inline]
pub fn corners(triangle: u32) -> [usize; 3] {
    [0, 1, 2].map(|k| triangle as usize * 3 + k)
}

/// The corner at which `edge` ends.
#[inline]
pub fn next(edge: usize) -> usize {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

impl<'a> Surface<'a> {
    /// Joins the triangles by position, across every edge that is not hard.
    pub fn of(mesh: &'a OwnedMesh, hard_angle: f32, job: &Job, pace: &mut Pace) -> Result<Self> {
        let outline = mesh.outline();
        let count = outline.triangle_count();
        let mut surface = Self {
            mesh,
            positions: Vec::new(),
            places: edit::places(mesh, job)?,
            vertices: Vec::new(),
            normals: memory::filled(count, Vec3::ZERO)?,
            areas: memory::filled(count, 0.0)?,
            twins: memory::filled(count * 3, NONE)?,
            points: Vec::new(),
            order: Vec::new(),
            is_waiting: memory::filled(count, false)?,
            found: Vec::new(),
        };
        let positions = (0..outline.vertex_count).map(|i| mesh.vector(Attribute::Position, i));
        memory::refill(&mut surface.positions, positions)?;
        memory::reserve(&mut surface.vertices, count * 3)?;
        for submesh in outline.submeshes.iter().filter(|it| it.primitive == Primitive::Triangles) {
            surface.vertices.extend_from_slice(mesh.indices_of(submesh));
        }
        memory::reserve(&mut surface.found, count)?;
        surface.measure(pace)?;
        surface.join(hard_angle, pace)?;
        surface.points = memory::filled(count * 3, DVec2::ZERO)?;
        Ok(surface)
    }

    fn measure(&mut self, pace: &mut Pace) -> Result<()> {
        memory::reserve(&mut self.order, self.areas.len())?;
        for triangle in 0..self.areas.len() as u32 {
            pace.tick(4)?;
            let [a, b, c] = corners(triangle).map(|corner| self.position(corner));
            let cross = (b - a).cross(c - a);
            let length = cross.length();
            if length > NO_HEIGHT * (a.distance_squared(b) + a.distance_squared(c)) {
                self.normals[triangle as usize] = (cross * length.recip()).as_vec3();
                self.areas[triangle as usize] = length / 2.0;
                self.order.push(triangle);
            }
        }
        Ok(())
    }

    fn join(&mut self, hard_angle: f32, pace: &mut Pace) -> Result<()> {
        // Without the slack, rounding would part the halves of a flat quad at an angle of 0.
        let soft = libm::cosf(hard_angle.to_radians()) - 1e-6;
        let mut edges = Vec::new();
        memory::reserve(&mut edges, self.order.len() * 3)?;
        for edge in self.order.iter().flat_map(|&triangle| corners(triangle)) {
            pace.tick(1)?;
            let (from, to) = (self.place(edge), self.place(next(edge)));
            edges.push((from.min(to), u64::from(from.max(to)) << 32 | edge as u64));
        }
        let by_start = Lists::new(self.places.len(), &edges)?;
        drop(edges);

        let mut sorted = Vec::new();
        for place in 0..self.places.len() {
            memory::refill(&mut sorted, by_start.of(place).iter().copied())?;
            pace.step(1 + sorted.len() * 4, place as f32 / self.places.len() as f32)?;
            sorted.sort_unstable();
            for along in sorted.chunk_by(|a, b| a >> 32 == b >> 32) {
                match *along {
                    [_] => {}
                    [a, b] => self.join_if_soft(b as u32 as usize, a as u32 as usize, soft),
                    _ => along.chunks(CROWD).for_each(|crowd| while self.join_best(crowd, soft) {}),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn join_if_soft(&mut self, a: usize, b: usize, soft: f32) {
        if self.fit(a, b, soft).is_some() {
            (self.twins[a], self.twins[b]) = (b as u32, a as u32);
        }
    }

    /// Joins the two loose edges that suit each other best, and says if there were any.
    fn join_best(&mut self, crowd: &[u64], soft: f32) -> bool {
        let edges = crowd.iter().map(|&it| it as u32 as usize).filter(|&it| self.twins[it] == NONE);
        let pairs = edges
            .clone()
            .flat_map(|a| edges.clone().take_while(move |&b| b < a).map(move |b| (a, b)));
        let fitting = pairs.filter_map(|(a, b)| Some((self.fit(a, b, soft)?, a, b)));
        let best = fitting.max_by(|one, other| one.0.total_cmp(&other.0));
        best.inspect(|&(_, a, b)| self.join_if_soft(a, b, soft)).is_some()
    }

    /// How well two edges between the same places suit each other, unless they make a hard edge.
    /// Where parts touch, a triangle goes first with one that shares its vertices.
    #[inline(always)]
    fn fit(&self, a: usize, b: usize, soft: f32) -> Option<f32> {
        let flatness = self.normals[a / 3].dot(self.normals[b / 3]);
        if flatness < FOLDED || self.place(a) == self.place(b) {
            return None;
        }
        let mut score = flatness;
        for (a, b) in [(a, next(b)), (next(a), b)] {
            if self.shading(a, b, flatness) < soft {
                return None;
            }
            score += if self.vertices[a] == self.vertices[b] { 2.0 } else { 0.0 };
        }
        Some(score)
    }

    /// The cosine between the normals of two corners, or `flatness` if they have none.
    #[inline]
    fn shading(&self, a: usize, b: usize, flatness: f32) -> f32 {
        if !self.mesh.outline().attributes.has(Attribute::Normal) {
            return flatness;
        }
        if self.vertices[a] == self.vertices[b] {
            return 1.0;
        }
        let [a, b] =
            [a, b].map(|it| self.mesh.vector(Attribute::Normal, self.vertices[it] as usize));
        Some(a.dot(b) / (a.length_squared() * b.length_squared()).sqrt())
            .filter(|it| it.is_finite())
            .unwrap_or(flatness)
    }

    #[inline]
    pub fn position(&self, corner: usize) -> DVec3 {
        self.positions[self.vertices[corner] as usize].as_dvec3()
    }

    #[inline]
    pub fn place(&self, corner: usize) -> u32 {
        self.places[self.vertices[corner] as usize]
    }

    /// The corners of a triangle in the plane.
    #[inline]
    pub fn flat(&self, triangle: u32) -> [DVec2; 3] {
        self.points.as_chunks().0[triangle as usize]
    }

    /// The area of a triangle in the plane.
    #[inline]
    pub fn flat_area(&self, triangle: u32) -> f64 {
        let [a, b, c] = self.flat(triangle);
        (b - a).perp_dot(c - a) / 2.0
    }

    /// The edges of `triangles` that have no twin.
    #[inline]
    pub fn border(&self, triangles: &[u32]) -> impl Iterator<Item = usize> {
        let edges = triangles.iter().flat_map(|&triangle| corners(triangle));
        edges.filter(|&edge| self.twins[edge] == NONE)
    }

    /// Makes a seam of each edge of `piece` for which, with its twin, `is_seam` holds.
    pub fn sever(
        &mut self,
        piece: Range<usize>,
        pace: &mut Pace,
        mut is_seam: impl FnMut(&Self, usize, usize) -> bool,
    ) -> Result<()> {
        for at in piece {
            pace.tick(2)?;
            for edge in corners(self.order[at]) {
                let twin = self.twins[edge];
                if twin != NONE && edge < twin as usize && is_seam(self, edge, twin as usize) {
                    (self.twins[edge], self.twins[twin as usize]) = (NONE, NONE);
                }
            }
        }
        Ok(())
    }

    /// Sorts a `range` of the order, which is joined to nothing else, into its connected pieces,
    /// and appends those to `pieces`.
    pub fn find_pieces(
        &mut self,
        range: Range<usize>,
        pieces: &mut Vec<Range<usize>>,
        pace: &mut Pace,
    ) -> Result<()> {
        let triangles = &mut self.order[range.clone()];
        triangles.iter().for_each(|&triangle| self.is_waiting[triangle as usize] = true);
        self.found.clear();
        for &seed in triangles.iter() {
            if !std::mem::take(&mut self.is_waiting[seed as usize]) {
                continue;
            }
            let (first, mut done) = (self.found.len(), self.found.len());
            self.found.push(seed);
            while let Some(&triangle) = self.found.get(done) {
                pace.tick(3)?;
                for twin in corners(triangle).map(|edge| self.twins[edge]) {
                    if twin != NONE && std::mem::take(&mut self.is_waiting[twin as usize / 3]) {
                        self.found.push(twin / 3);
                    }
                }
                done += 1;
            }
            memory::push(pieces, range.start + first..range.start + done)?;
        }
        triangles.copy_from_slice(&self.found);
        Ok(())
    }
}
