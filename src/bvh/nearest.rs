//! How far a point is from the nearest triangle.

use glam::{DVec3, Vec3};

use super::Bvh;
use super::tree::{LANES, LEAF, Tree};
use crate::mesh::Affine;

impl Bvh {
    /// The distance from `point` to either side of the nearest triangle, or infinity if there is none.
    pub fn distance(&self, point: Vec3) -> f32 {
        let mut least = f64::INFINITY;
        search(&self.tree, 0, point, 1.0, &mut least, &mut |instance, least| {
            let body = &self.bodies[instance];
            let shape = &self.shapes[body.shape as usize];
            let to_world = body.to_mesh.as_dmat3().inverse();
            let local = body.to_mesh * (point - body.origin);
            let stretch = Affine { linear: body.to_mesh, translation: Vec3::ZERO }.stretch();
            search(&shape.tree, 0, local, stretch.into(), least, &mut |pack, least| {
                let pack = &shape.packs[pack];
                for lane in (0..LANES).filter(|&lane| pack.triangles[lane] != u32::MAX) {
                    let corners = pack.corners.map(|axes| Vec3::from(axes.map(|it| it[lane])));
                    let corners = corners.map(|corner| to_world * (corner - local).as_dvec3());
                    *least = least.min(from_origin(corners));
                }
            });
        });
        least as f32
    }
}

/// Visits the leaves below `node` that may be nearer than `least`, the nearer first. A length in the
/// tree is at most `stretch` times that in the world. No tree is deeper than `MAX_DEPTH`.
fn search(
    tree: &Tree,
    node: u32,
    point: Vec3,
    stretch: f64,
    least: &mut f64,
    visit: &mut dyn FnMut(usize, &mut f64),
) {
    let node = &tree.nodes[node as usize];
    let mut children: [_; LANES] = std::array::from_fn(|lane| {
        let [min, max] = [0, 3].map(|first| [0, 1, 2].map(|axis| node.sides[first + axis][lane]));
        let outside = (Vec3::from(min) - point).max(point - Vec3::from(max)).max(Vec3::ZERO);
        (outside.as_dvec3().length() / stretch, node.children[lane])
    });
    children.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (distance, child) in children {
        match (distance < *least, child & LEAF) {
            (false, _) => break,
            (true, 0) => search(tree, child, point, stretch, least, visit),
            (true, _) => visit((child & !LEAF) as usize, least),
        }
    }
}

fn from_origin([a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| from.cross(to).dot(normal) > 0.0) {
        return a.dot(normal).abs() / normal.length();
    }
    let to_edge = |(from, to): (DVec3, DVec3)| {
        let along = -from.dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
        (from + (to - from) * along.clamp(0.0, 1.0)).length()
    };
    edges.into_iter().map(to_edge).fold(f64::INFINITY, f64::min)
}
