//! The surface between a lattice's air and the faces that bound it: a quad across each cut edge, and
//! its corners where the faces' planes meet (Ju et al., "Dual Contouring of Hermite Data", 2002).
//!
//! Edges are cut by faces and not by a change of sign, so a sheet thinner than a cell has two sides.

use glam::Vec3;

use super::lattice::{Lattice, Way};
use super::planes::Planes;
use crate::bits::Ones;
use crate::job::Job;
use crate::lists::Lists;
use crate::mesh::{Attributes, OwnedMesh};
use crate::optimize::faces::Face;
use crate::{Attribute, Result, Submesh, memory};

/// The points that share one entry in the index of walls.
const BUCKET: usize = 16;

/// A front wins over a back that is this many cells nearer: a sheet with two sides has both.
const FRONT_LEAD: f32 = 0.01;

/// Where the air at a point first meets a face, along one edge.
#[derive(Clone, Copy)]
struct Wall {
    point: u32,
    way: Way,
    /// In cells.
    distance: f32,
    normal: Vec3,
    material: u32,
}

impl Wall {
    fn is_front(&self) -> bool {
        self.normal[self.way.axis()] * self.way.sign() < 0.0
    }

    fn rank(&self) -> f32 {
        self.distance - if self.is_front() { FRONT_LEAD } else { 0.0 }
    }

    fn crossing(&self, lattice: &Lattice) -> Vec3 {
        let along = Vec3::AXES[self.way.axis()] * self.way.sign();
        lattice.coordinates(self.point as usize) + along * self.distance
    }
}

pub struct Contour<'a> {
    lattice: &'a Lattice,
    /// By point, and then by way.
    walls: Vec<Wall>,
    /// The first wall at or after each bucket of points.
    starts: Vec<u32>,
}

/// A quad's corner: one of the four cells around a wall's edge.
#[derive(Clone, Copy, PartialEq)]
struct Corner {
    wall: usize,
    /// A bit for each axis along which the cell lies forward of the wall's point.
    cell: u8,
}

impl<'a> Contour<'a> {
    /// The walls of a flooded lattice. They are yet to [`meet`](Self::meet) the faces that cut it.
    pub fn of(lattice: &'a Lattice, job: &Job, share: f32) -> Result<Self> {
        let (mut walls, mut starts) = (Vec::new(), Vec::new());
        memory::reserve(&mut starts, lattice.len().div_ceil(BUCKET))?;
        for first in (0..lattice.len()).step_by(BUCKET) {
            if first % (1 << 20) == 0 {
                job.progress(share)?;
            }
            starts.push(walls.len() as u32);
            for point in first..lattice.len().min(first + BUCKET) {
                for way in Ones(lattice.walls(point).into()) {
                    let (point, way) = (point as u32, Way(way as u8));
                    let wall = Wall { point, way, distance: 2.0, normal: Vec3::ZERO, material: 0 };
                    memory::push(&mut walls, wall)?;
                }
            }
        }
        Ok(Self { lattice, walls, starts })
    }

    /// Takes `face` for each wall to whose point it is the nearest so far.
    pub fn meet(&mut self, face: &Face) {
        let lattice = self.lattice;
        lattice.crossings(face.corners, |first, axis, along| {
            let [back, forward] = [false, true].map(|is_forward| Way::new(axis, is_forward));
            let ends = [(first, forward, along), (lattice.step(first, forward), back, 1.0 - along)];
            for (point, way, distance) in ends {
                if lattice.walls(point) != 0 {
                    let index = self.wall_at(point, way);
                    let wall = &mut self.walls[index];
                    let (normal, material) = (face.normal(), face.material);
                    let met = Wall { distance, normal, material, ..*wall };
                    if met.rank() < wall.rank() {
                        *wall = met;
                    }
                }
            }
        });
    }

    fn wall_at(&self, point: usize, way: Way) -> usize {
        let start = self.starts[point / BUCKET] as usize;
        let is_it = |wall: &Wall| wall.point as usize == point && wall.way == way;
        start + self.walls[start..].iter().position(is_it).expect("each cut edge in air has a wall")
    }

    /// Positions alone, with a submesh for each material, which it names. Backs of faces are left out.
    pub fn mesh(&self, job: &Job, share: f32) -> Result<OwnedMesh> {
        let mut fronts = Vec::new();
        memory::reserve(&mut fronts, self.walls.len())?;
        let walls = self.walls.iter().zip(0u32..).filter(|(wall, _)| wall.is_front());
        fronts.extend(walls.map(|(wall, index)| (wall.material, index)));
        let materials = 0..fronts.iter().map(|&(material, _)| material + 1).max().unwrap_or(0);
        let of_material = Lists::new(materials.len(), &fronts)?;
        let walls_of = |material: u32| of_material.of(material as usize);

        let mut mesh = OwnedMesh::new(Attributes::of(&[Attribute::Position]));
        memory::reserve(&mut mesh.indices, fronts.len() * 6)?;
        let mut vertex_of = memory::filled(self.walls.len() * 4, u32::MAX)?;
        let (mut vertices, mut ring) = (Vec::new(), Vec::new());
        for (done, wall) in materials.clone().flat_map(walls_of).map(|&it| it as usize).enumerate()
        {
            if done % (1 << 13) == 0 {
                job.progress(share)?;
            }
            let mut quad = [0; 4];
            for (vertex, corner) in quad.iter_mut().zip(self.corners_of(wall)) {
                if vertex_of[self.slot(corner)] == u32::MAX {
                    self.ring_around(corner, &mut ring);
                    ring.iter().for_each(|&it| vertex_of[self.slot(it)] = vertices.len() as u32);
                    memory::push(&mut vertices, self.place(&ring))?;
                }
                *vertex = vertex_of[self.slot(corner)];
            }
            mesh.indices.extend(self.halves(&self.walls[wall], quad, &vertices));
        }

        mesh.add_vertices(vertices.len())?;
        for (vertex, &at) in vertices.iter().enumerate() {
            mesh.set(Attribute::Position, vertex, self.lattice.position(at).to_array());
        }
        mesh.set_submeshes(materials.map(|material| {
            let index_count = walls_of(material).len() as u32 * 6;
            Submesh { material, index_count, ..Submesh::default() }
        }))?;
        Ok(mesh)
    }

    /// Clockwise from the air.
    fn corners_of(&self, wall: usize) -> [Corner; 4] {
        let way = self.walls[wall].way;
        let [ahead, u, v] = [0, 1, 2].map(|turn| 1 << ((way.axis() + turn) % 3));
        let cells =
            if way.is_forward() { [0, v, u | v, u].map(|it| it | ahead) } else { [0, u, u | v, v] };
        cells.map(|cell| Corner { wall, cell })
    }

    /// A number of its own for each corner.
    fn slot(&self, Corner { wall, cell }: Corner) -> usize {
        let axis = self.walls[wall].way.axis();
        wall * 4 + usize::from((cell | cell << 3) >> (axis + 1) & 3)
    }

    /// The corners that are one vertex with `first`. It follows the air around each side of the cell
    /// from one wall to the next, so two sheets through a cell stay apart.
    fn ring_around(&self, first: Corner, ring: &mut Vec<Corner>) {
        ring.clear();
        let Wall { point, way, .. } = self.walls[first.wall];
        let (mut corner, mut point) = (first, point as usize);
        let (mut axis, mut across) = (way.axis(), (way.axis() + 1) % 3);
        loop {
            ring.push(corner);
            let third = 3 - axis - across;
            let way = loop {
                (axis, across) = (across, axis);
                let way = Way::new(axis, corner.cell >> axis & 1 == 1);
                if self.lattice.is_cut(point, way) {
                    break way;
                }
                point = self.lattice.step(point, way);
                corner.cell ^= 1 << axis;
            };
            (corner.wall, across) = (self.wall_at(point, way), third);
            if corner == first {
                return;
            }
        }
    }

    /// The point of a cell that is nearest to the planes of the walls in `ring`.
    fn place(&self, ring: &[Corner]) -> Vec3 {
        let Corner { wall, cell } = ring[0];
        let behind = Vec3::from([0, 1, 2].map(|axis| f32::from(!cell >> axis & 1)));
        let least = self.lattice.coordinates(self.walls[wall].point as usize) - behind;
        let (mut planes, mut sum) = (Planes::NONE, Vec3::ZERO);
        for wall in ring.iter().map(|corner| &self.walls[corner.wall]) {
            let crossing = wall.crossing(self.lattice) - least;
            planes.add(wall.normal, wall.normal.dot(crossing), 1.0);
            sum += crossing;
        }
        let at = planes.nearest(sum / ring.len() as f32, 0.01);
        least + at.clamp(Vec3::splat(-0.25), Vec3::splat(1.25))
    }

    /// Divides a quad along the diagonal that lies nearer to its wall's plane.
    fn halves(&self, wall: &Wall, [a, b, c, d]: [u32; 4], vertices: &[Vec3]) -> [u32; 6] {
        let crossing = wall.crossing(self.lattice);
        let height = |vertex: u32| wall.normal.dot(vertices[vertex as usize] - crossing);
        if (height(a) + height(c)).abs() <= (height(b) + height(d)).abs() {
            [a, b, c, a, c, d]
        } else {
            [b, c, d, b, d, a]
        }
    }
}
