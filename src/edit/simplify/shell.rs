//! The mesh while it shrinks: points, the triangles between them, and the triangles at each point.

use fearless_simd::{Level, Simd};
use glam::{Vec2, Vec3};

use super::lanes::{LANES, Vectors};
use super::paint::Paint;
use super::quadric::Quadric;
use crate::edit::places::{SHADE, SKIN, alike, places};
use crate::edit::triangles;
use crate::job::Job;
use crate::lists::NONE;
use crate::mesh::{OwnedMesh, Plan};
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Error, ErrorKind, Result, memory};

/// All the vertices at one position.
#[derive(Clone, Copy, Default)]
pub struct Point {
    /// How many triangles it has now.
    pub valence: u32,
    /// Its triangles in the pool. Those that are gone may still be listed.
    first: u32,
    listed: u32,
    /// If not, no seam or border passes through it.
    pub may_have_seams: bool,
    /// Whether its cost may fall when a neighbour moves.
    pub is_waiting: bool,
}

/// What a triangle has beside its points. Each corner takes its attributes from two of the source's
/// vertices, since a hard edge need not be a seam in the texture.
#[derive(Clone, Copy, Default)]
pub struct Face {
    /// The source triangle's unit normal, or zero if it had no area.
    pub normal: Vec3,
    /// For the colour and the UVs.
    pub skins: [u32; 3],
    /// For the normal and the tangent.
    pub shades: [u32; 3],
    pub submesh: u32,
    /// Whether a corner has carried its normal to another point.
    pub is_bent: bool,
}

pub struct Shell {
    pub level: Level,
    pub points: Vec<Point>,
    positions: Vec<Vec3>,
    pub quadrics: Vec<Quadric>,
    /// For each of the source's vertices, its point.
    pub point_of: Vec<u32>,
    /// For each of them, its UV0. It is empty if they have none.
    pub uvs: Vec<Vec2>,
    /// For each point, a vertex of the source that lies there.
    pub vertex_of: Vec<u32>,
    /// For each of the source's triangles, its points. The first is [`NONE`] once it is gone.
    pub corners: Vec<[u32; 3]>,
    pub faces: Vec<Face>,
    /// How many triangles are left in each submesh, and in all.
    pub left_in: Vec<u32>,
    pub left: usize,
    /// Positions are multiplied by this power of two, which keeps fourth powers within `f32`.
    pub scale: f32,
    pool: Vec<u32>,
}

impl Shell {
    /// The squared sine below which two sides are in line, as far as `f32` can tell.
    pub const IN_LINE: f32 = 1e-11;

    pub fn new(mesh: &OwnedMesh, job: &Job) -> Result<Self> {
        let outline = mesh.outline();
        let size = (outline.bounds().max - outline.bounds().min).max_element().max(1e-9);
        let mut shell = Self {
            level: job.options.simd.level,
            points: Vec::new(),
            positions: Vec::new(),
            quadrics: Vec::new(),
            point_of: places(mesh, job)?,
            uvs: Vec::new(),
            vertex_of: Vec::new(),
            corners: Vec::new(),
            faces: Vec::new(),
            left_in: memory::filled(outline.submeshes.len(), 0)?,
            left: 0,
            scale: 1024.0 / f32::from_bits(size.to_bits() & f32::INFINITY.to_bits()),
            pool: Vec::new(),
        };
        let skins = alike(mesh, SKIN, &shell.point_of, job)?;
        let shades = alike(mesh, SHADE, &shell.point_of, job)?;
        let [u, v] = mesh.get(Attribute::Uv0);
        memory::refill(&mut shell.uvs, u.iter().zip(v).map(|(&u, &v)| Vec2::new(u, v)))?;
        shell.add_points(mesh)?;
        shell.add_faces(mesh, &skins, &shades, job)?;
        shell.list_faces(job)?;
        Ok(shell)
    }

    fn add_points(&mut self, mesh: &OwnedMesh) -> Result<()> {
        for vertex in 0..self.point_of.len() {
            let first = self.point_of[vertex] as usize;
            self.point_of[vertex] = if first == vertex {
                memory::push(&mut self.vertex_of, vertex as u32)?;
                self.vertex_of.len() as u32 - 1
            } else {
                self.point_of[first]
            };
        }
        let position =
            |&vertex: &u32| mesh.vector(Attribute::Position, vertex as usize) * self.scale;
        memory::refill(&mut self.positions, self.vertex_of.iter().map(position))?;
        memory::resize(&mut self.points, self.positions.len(), Point::default())?;
        memory::resize(&mut self.quadrics, self.points.len(), Quadric::default())
    }

    fn add_faces(
        &mut self,
        mesh: &OwnedMesh,
        skins: &[u32],
        shades: &[u32],
        job: &Job,
    ) -> Result<()> {
        memory::reserve(&mut self.corners, mesh.outline().triangle_count())?;
        memory::reserve(&mut self.faces, mesh.outline().triangle_count())?;
        let paint = Paint::of(mesh);
        let mut balances = memory::filled(self.points.len(), 0u64)?;
        let mut normals = memory::filled(self.points.len(), Vec3::ZERO)?;
        let mut pace = Pace::new(job);
        for (submesh, part) in mesh.outline().submeshes.iter().enumerate() {
            for &vertices in triangles(mesh, part) {
                pace.tick(LOOKUP)?;
                let [i, j, k] = vertices;
                let pick = |of: &[u32]| [of[i as usize], of[j as usize], of[k as usize]];
                let [a, b, c] = pick(&self.point_of);
                if a == b || b == c || c == a {
                    self.corners.push([NONE; 3]);
                    self.faces.push(Face::default());
                    continue;
                }
                let sides =
                    [self.position(b) - self.position(a), self.position(c) - self.position(a)];
                let (normal, area) = normal_and_area(sides);
                let mut quadric = Quadric::of_surface(normal, area);
                if let Some(plane) = paint.plane(vertices, sides, normal, area) {
                    quadric += plane;
                }
                let (skins, shades) = (pick(skins), pick(shades));
                let marks = [
                    mark(a, skins[0], submesh),
                    mark(b, skins[1], submesh),
                    mark(c, skins[2], submesh),
                ];
                for (i, corner) in [a, b, c].into_iter().enumerate() {
                    self.quadrics[corner as usize] += quadric;
                    self.points[corner as usize].valence += 1;
                    // Around a point with no seam, each edge leaves once as it arrives once.
                    let edges = marks[(i + 1) % 3].wrapping_sub(marks[(i + 2) % 3]);
                    let balance = &mut balances[corner as usize];
                    *balance = balance.wrapping_add(edges.wrapping_mul(marks[i] | 1));
                    normals[corner as usize] += normal;
                }
                self.corners.push([a, b, c]);
                let submesh = submesh as u32;
                self.faces.push(Face { normal, skins, shades, submesh, is_bent: false });
                self.left_in[submesh as usize] += 1;
                self.left += 1;
            }
        }
        for (point, (balance, normal)) in self.points.iter_mut().zip(balances.iter().zip(normals)) {
            // The two sides of a sheet balance, even at its border.
            point.may_have_seams = *balance != 0 || normal.length_squared() < 1e-4;
        }
        Ok(())
    }

    fn list_faces(&mut self, job: &Job) -> Result<()> {
        let mut first = 0;
        for point in &mut self.points {
            point.first = first;
            first += point.valence;
        }
        // Merged lists go to the end, and take about this much again.
        memory::reserve(&mut self.pool, first as usize * 2)?;
        self.pool.resize(first as usize, 0);
        let mut pace = Pace::new(job);
        for (face, corners) in self.corners.iter().enumerate() {
            pace.tick(LOOKUP)?;
            for &corner in corners.iter().filter(|&&corner| corner != NONE) {
                let point = &mut self.points[corner as usize];
                self.pool[(point.first + point.listed) as usize] = face as u32;
                point.listed += 1;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn position(&self, point: u32) -> Vec3 {
        self.positions[point as usize]
    }

    #[inline(always)]
    pub fn positions<S: Simd>(&self, simd: S, points: &[u32; LANES]) -> Vectors<S> {
        Vectors::gather(simd, &self.positions, points, |&position| position)
    }

    /// Drops from a point's list the triangles that are gone, once they are many.
    #[inline(always)]
    pub fn tidy(&mut self, point: u32) {
        let point = &mut self.points[point as usize];
        if point.listed / 2 > point.valence + 2 {
            let list = &mut self.pool[point.first as usize..][..point.listed as usize];
            point.listed = keep_living(list, &self.corners) as u32;
        }
    }

    /// The triangles at a point, and some that are gone.
    #[inline]
    pub fn faces_at(&self, point: u32) -> &[u32] {
        let point = &self.points[point as usize];
        &self.pool[point.first as usize..][..point.listed as usize]
    }

    #[inline]
    pub fn remove(&mut self, face: u32) {
        for corner in std::mem::replace(&mut self.corners[face as usize], [NONE; 3]) {
            self.points[corner as usize].valence -= 1;
        }
        self.left_in[self.faces[face as usize].submesh as usize] -= 1;
        self.left -= 1;
    }

    /// Lists the triangles of `from` at `to`.
    #[inline]
    pub fn merge_lists(&mut self, from: u32, to: u32) -> Result<()> {
        let [giver, taker] = [from, to].map(|point| self.points[point as usize]);
        let (first, room) = (self.pool.len(), (giver.listed + taker.listed) as usize);
        if first as u64 + room as u64 > u32::MAX.into() {
            let message = "simplify: the mesh has too many triangles. Simplify it in pieces";
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        memory::reserve(&mut self.pool, room)?;
        self.pool.extend_from_within(taker.first as usize..(taker.first + taker.listed) as usize);
        self.pool.extend_from_within(giver.first as usize..(giver.first + giver.listed) as usize);
        let kept = keep_living(&mut self.pool[first..], &self.corners);
        self.pool.truncate(first + kept);
        let valence = giver.valence + taker.valence;
        self.points[to as usize] = Point { first: first as u32, listed: valence, valence, ..taker };
        self.points[from as usize] = Point { listed: 0, valence: 0, ..giver };
        Ok(())
    }
}

/// Moves the triangles that are not gone to the front of `list`, and says how many they are.
#[inline(always)]
fn keep_living(list: &mut [u32], corners: &[[u32; 3]]) -> usize {
    let mut kept = 0;
    for i in 0..list.len() {
        list[kept] = list[i];
        kept += usize::from(corners[list[i] as usize][0] != NONE);
    }
    kept
}

/// A digest of a corner.
#[inline(always)]
fn mark(point: u32, skin: u32, submesh: usize) -> u64 {
    let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    mix(mix(u64::from(point) << 32 | u64::from(skin)) ^ submesh as u64)
}

/// The unit normal and twice the area of the triangle with these two sides. Both are zero if its
/// corners are in line.
#[inline(always)]
pub fn normal_and_area([u, v]: [Vec3; 2]) -> (Vec3, f32) {
    let cross = u.cross(v);
    let square = cross.length_squared();
    if square <= u.length_squared() * v.length_squared() * Shell::IN_LINE + 1e-30 {
        return (Vec3::ZERO, 0.0);
    }
    let area = square.sqrt();
    (cross * (1.0 / area), area)
}
