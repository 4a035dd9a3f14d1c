//! The vertices and triangles found so far.

use fearless_simd::Level;
use glam::Vec3;

use crate::job::Job;
use crate::{Bounds, Result, memory};

const UNUSED: u32 = u32::MAX;

/// Its arrays never shrink, and are longer than its counts: what lies beyond those is room to write.
#[derive(Default)]
pub(super) struct Shell {
    pub positions: [Vec<f32>; 3],
    pub normals: [Vec<f32>; 3],
    pub indices: Vec<u32>,
    pub vertex_count: usize,
    pub index_count: usize,
    /// Scratch, with a word for each vertex.
    pub marks: Vec<u32>,
}

#[inline]
fn lengthen<T: Clone + Default>(vec: &mut Vec<T>, len: usize) -> Result<()> {
    if vec.len() < len { memory::resize(vec, len, T::default()) } else { Ok(()) }
}

/// One vertex's position or normal.
#[inline]
pub(super) fn get([x, y, z]: &[Vec<f32>; 3], vertex: usize) -> Vec3 {
    Vec3::new(x[vertex], y[vertex], z[vertex])
}

#[inline]
pub(super) fn set([x, y, z]: &mut [Vec<f32>; 3], vertex: usize, value: Vec3) {
    [x[vertex], y[vertex], z[vertex]] = value.to_array();
}

impl Shell {
    pub fn clear(&mut self) {
        (self.vertex_count, self.index_count) = (0, 0);
    }

    pub fn indices(&self) -> &[u32] {
        &self.indices[..self.index_count]
    }

    /// Makes room for this many more positions and indices.
    #[inline]
    pub fn make_room(&mut self, vertices: usize, indices: usize) -> Result<()> {
        for axis in &mut self.positions {
            lengthen(axis, self.vertex_count + vertices)?;
        }
        lengthen(&mut self.indices, self.index_count + indices)
    }

    /// Makes as much room for normals as there is for positions.
    pub fn make_room_for_normals(&mut self) -> Result<()> {
        self.normals.iter_mut().try_for_each(|axis| lengthen(axis, self.positions[0].len()))
    }

    /// Refuses to go on once the mesh is past the budget.
    #[inline]
    pub fn afford(&self, job: &Job) -> Result<()> {
        let (vertices, indices) = (self.vertex_count as u64, self.index_count as u64);
        job.afford(vertices, indices, "surface: the cells meshed so far", "Use fewer cells")
    }

    /// Gives its number.
    pub fn add_vertex(&mut self, position: Vec3, normal: Vec3) -> u32 {
        set(&mut self.positions, self.vertex_count, position);
        set(&mut self.normals, self.vertex_count, normal);
        self.vertex_count += 1;
        self.vertex_count as u32 - 1
    }

    pub fn add_triangle(&mut self, triangle: [u32; 3]) {
        self.indices[self.index_count..][..3].copy_from_slice(&triangle);
        self.index_count += 3;
    }

    /// Removes each triangle with a NaN in a position, and the vertices that no other uses.
    pub fn leave_out_undefined(&mut self) -> Result<()> {
        let (vertex_count, index_count) = (self.vertex_count, self.index_count);
        memory::reset(&mut self.marks, vertex_count, UNUSED)?;
        self.clear();
        for first in (0..index_count).step_by(3) {
            let triangle = [0, 1, 2].map(|corner| self.indices[first + corner]);
            if triangle.iter().all(|&vertex| !get(&self.positions, vertex as usize).is_nan()) {
                triangle.iter().for_each(|&vertex| self.marks[vertex as usize] = 0);
                self.add_triangle(triangle);
            }
        }
        for vertex in 0..vertex_count {
            if self.marks[vertex] != UNUSED {
                self.marks[vertex] =
                    self.add_vertex(get(&self.positions, vertex), get(&self.normals, vertex));
            }
        }
        for index in &mut self.indices[..self.index_count] {
            *index = self.marks[*index as usize];
        }
        Ok(())
    }

    pub fn bounds(&self, level: Level) -> Bounds {
        if self.vertex_count == 0 {
            return Bounds::default();
        }
        Bounds::of_axes(level, self.positions.each_ref().map(|axis| &axis[..self.vertex_count]))
    }
}
