//! Adds points to a triangulation by Lawson's edge flips, with exact predicates.

use super::lattice::Point;
use crate::{Result, memory};

/// The twin of an edge on the border.
const NO_TWIN: u32 = u32::MAX;

/// Which triangles meet along which edges. Edge `3 * t + k` leaves corner `k` of triangle `t`.
#[derive(Default)]
pub(super) struct Links {
    /// For each edge, the one that runs back along it.
    twins: Vec<u32>,
    /// Each edge's two vertices and its number, while twins are sought.
    edges: Vec<(u64, u32)>,
    /// Triangles around the new point whose far edge may need a flip.
    unchecked: Vec<u32>,
}

impl Links {
    /// Finds the neighbours among `triangles`.
    pub fn connect(&mut self, triangles: &[[u32; 3]]) -> Result<()> {
        self.twins.clear();
        self.edges.clear();
        memory::resize(&mut self.twins, triangles.len() * 3, NO_TWIN)?;
        memory::reserve(&mut self.edges, triangles.len() * 3)?;
        let ends = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let keys = ends.map(|(from, to)| u64::from(from.min(to)) << 32 | u64::from(from.max(to)));
        self.edges.extend(keys.zip(0..));
        self.edges.sort_unstable_by_key(|&(key, _)| key);
        for &[(key, edge), (next_key, next_edge)] in self.edges.array_windows() {
            if key == next_key {
                self.twins[edge as usize] = next_edge;
                self.twins[next_edge as usize] = edge;
            }
        }
        Ok(())
    }

    /// Makes the last of `points` a vertex. It lies in the triangle `home`, or on an edge of it that
    /// is not on the border. Two triangles are appended, and `changed` hears once of each triangle
    /// that is new or different.
    pub fn insert(
        &mut self,
        points: &[Point],
        triangles: &mut Vec<[u32; 3]>,
        home: u32,
        mut changed: impl FnMut(u32, [u32; 3]) -> Result<()>,
    ) -> Result<()> {
        let new = points.len() as u32 - 1;
        self.split(triangles, home, new)?;
        // Every triangle here has the new vertex first, so its far edge is its second. If the
        // point fell on an edge, one has no area. That one is always flipped, since a point on a
        // chord is within the circle.
        while let Some(near) = self.unchecked.pop() {
            let [_, a, b] = triangles[near as usize];
            let twin = self.twins[near as usize * 3 + 1];
            if twin != NO_TWIN {
                let far = twin / 3;
                let (from_a, to_b) = (far * 3 + (twin + 1) % 3, far * 3 + (twin + 2) % 3);
                let apex = triangles.as_flattened()[to_b as usize];
                if in_circle([b, a, apex, new].map(|vertex| points[vertex as usize])) {
                    let [beyond_a, beyond_b, beside_b] =
                        [from_a, to_b, near * 3 + 2].map(|edge| self.twins[edge as usize]);
                    triangles[near as usize] = [new, a, apex];
                    triangles[far as usize] = [new, apex, b];
                    self.link(near * 3 + 1, beyond_a);
                    self.link(near * 3 + 2, far * 3);
                    self.link(far * 3 + 1, beyond_b);
                    self.link(far * 3 + 2, beside_b);
                    memory::reserve(&mut self.unchecked, 2)?;
                    self.unchecked.extend([near, far]);
                    continue;
                }
            }
            changed(near, [new, a, b])?;
        }
        Ok(())
    }

    /// Cuts `home` into three triangles around the vertex `new`.
    fn split(&mut self, triangles: &mut Vec<[u32; 3]>, home: u32, new: u32) -> Result<()> {
        let parts = [home, triangles.len() as u32, triangles.len() as u32 + 1];
        let [a, b, c] = triangles[home as usize];
        let beyond = [0, 1, 2].map(|k| self.twins[home as usize * 3 + k]);
        memory::reserve(triangles, 2)?;
        triangles[home as usize] = [new, a, b];
        triangles.extend([[new, b, c], [new, c, a]]);
        memory::resize(&mut self.twins, triangles.len() * 3, NO_TWIN)?;
        for k in 0..3 {
            self.link(parts[k] * 3 + 1, beyond[k]);
            self.link(parts[k] * 3 + 2, parts[(k + 1) % 3] * 3);
        }
        self.unchecked.clear();
        memory::reserve(&mut self.unchecked, 3)?;
        self.unchecked.extend(parts);
        Ok(())
    }

    fn link(&mut self, edge: u32, twin: u32) {
        self.twins[edge as usize] = twin;
        if twin != NO_TWIN {
            self.twins[twin as usize] = edge;
        }
    }
}

/// Whether `point` is strictly within the circle through a triangle that is wound as the mesh's are.
/// Coordinates have at most 24 bits, so nothing overflows.
fn in_circle([a, b, c, point]: [Point; 4]) -> bool {
    let from_point = |corner: Point| [0, 1].map(|k| i64::from(corner[k]) - i64::from(point[k]));
    let term = |[x, z]: [i64; 2], p: [i64; 2], q: [i64; 2]| {
        i128::from(x * x + z * z) * i128::from(p[0] * q[1] - p[1] * q[0])
    };
    let (a, b, c) = (from_point(a), from_point(b), from_point(c));
    term(a, b, c) + term(b, c, a) + term(c, a, b) < 0
}
