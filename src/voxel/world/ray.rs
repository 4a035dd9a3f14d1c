//! Rays through a world.
//!
//! A ray visits the cells that a walk from face to face would, but crosses a box of one value in one
//! step. Where it meets two planes at once, it crosses X before Y before Z, so it never slips between
//! cells that share an edge.

use glam::{DVec3, IVec3, Vec3};

use super::World;
use super::span::Span;
use super::tree::Node;

/// Where a ray first meets a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoxelHit {
    /// The cell that it meets.
    pub cell: [i32; 3],
    /// Out of the face that it enters by: `cell + normal` is where to build. Zero if it starts inside.
    pub normal: [i32; 3],
    /// From the ray's origin, in cells.
    pub distance: f32,
    /// What the cell holds.
    pub value: u16,
}

impl World {
    /// The first cell within `max_distance` that is not empty and whose value is not `passable`.
    ///
    /// `direction` may have any length, and `max_distance` may be infinite. A ray with no direction, or
    /// one that is not finite, misses. A ray that runs in the plane between two cells is in the higher.
    pub fn raycast(
        &self,
        origin: Vec3,
        direction: Vec3,
        max_distance: f32,
        passable: &[u32],
    ) -> Option<VoxelHit> {
        let mut walk = Walk::start(origin, direction)?;
        let mut leaf = self.root.leaf(walk.cell);
        while walk.distance() <= max_distance && Span::WORLD.holds(walk.cell) {
            if !leaf.1.span().holds(walk.cell) {
                leaf = self.root.leaf(walk.cell);
            }
            let (value, alike) = match leaf {
                (Node::Uniform(value), cube) => (*value, cube.span()),
                (Node::Chunk(chunk), cube) => {
                    let local = walk.cell - cube.min;
                    let (ys, zs) =
                        (chunk[0].cuts[0].run_at(local.y), chunk[0].cuts[1].run_at(local.z));
                    let min = cube.min + IVec3::new(local.x, ys.start, zs.start);
                    let end = cube.min + IVec3::new(local.x + 1, ys.end, zs.end);
                    (chunk[0].get(local), Span { min, end })
                }
                (Node::Branch(_), _) => unreachable!("a leaf is no branch"),
            };
            if value != 0 && !passable.contains(&value.into()) {
                let (cell, normal) = (walk.cell.to_array(), walk.normal.to_array());
                return Some(VoxelHit { cell, normal, distance: walk.distance(), value });
            }
            walk.leave(alike);
        }
        None
    }
}

/// A ray on its way. Its space is shifted by half a cell, so that faces lie on whole numbers.
struct Walk {
    /// Where the ray starts, or enters the world.
    start: DVec3,
    /// Of length 1.
    direction: DVec3,
    step: IVec3,
    /// From the ray's origin to `start`.
    approach: f64,
    /// From `start` to `cell`.
    travelled: f64,
    cell: IVec3,
    normal: IVec3,
}

impl Walk {
    fn start(origin: Vec3, direction: Vec3) -> Option<Self> {
        let (origin, direction) = (origin.as_dvec3() + 0.5, direction.as_dvec3().try_normalize()?);
        if !origin.is_finite() {
            return None;
        }
        let step = IVec3::from_array(
            direction.to_array().map(|d| i32::from(d > 0.0) - i32::from(d < 0.0)),
        );
        let reach = f64::from(World::REACH);
        let (mut start, mut approach) = (origin, 0.0);
        for axis in (0..3).filter(|&axis| step[axis] != 0) {
            let wall = -reach * f64::from(step[axis]);
            let distance = (wall - origin[axis]) / direction[axis];
            if distance > approach {
                (start, approach) = (origin + direction * distance, distance);
                start[axis] = wall;
            }
        }
        if start.abs().max_element() > reach + 0.5 {
            return None;
        }
        let (mut cell, mut normal) = (IVec3::ZERO, IVec3::ZERO);
        for axis in 0..3 {
            if approach > 0.0 && step[axis] != 0 {
                // Rounding may have left it just outside.
                start[axis] = start[axis].clamp(-reach, reach);
            }
            cell[axis] = start[axis].floor() as i32;
            if step[axis] != 0 && start[axis] == start[axis].floor() {
                cell[axis] -= i32::from(step[axis] < 0);
                normal = IVec3::AXES[axis] * -step;
            }
        }
        let walk = Self { start, direction, step, approach, travelled: 0.0, cell, normal };
        Span::WORLD.holds(cell).then_some(walk)
    }

    fn distance(&self) -> f32 {
        (self.approach + self.travelled) as f32
    }

    /// How far from the start it leaves the cells whose coordinate on `axis` is `at`.
    fn exit(&self, axis: usize, at: i32) -> f64 {
        (f64::from(at + i32::from(self.step[axis] > 0)) - self.start[axis]) / self.direction[axis]
    }

    /// Moves to the first cell beyond `span`, which holds the present one.
    fn leave(&mut self, span: Span) {
        let last = IVec3::select(self.step.cmpgt(IVec3::ZERO), span.end - 1, span.min);
        let mut way_out = (f64::INFINITY, 0);
        for axis in (0..3).filter(|&axis| self.step[axis] != 0) {
            let exit = (self.exit(axis, last[axis]), axis);
            way_out = if exit < way_out { exit } else { way_out };
        }
        let (travelled, out) = way_out;
        for axis in 0..3 {
            let (first, step) = (self.cell[axis], self.step[axis]);
            if axis == out || step == 0 || first == last[axis] {
                continue;
            }
            // The guess may be a cell off. The planes decide, as they do for single steps.
            let guess = (self.start[axis] + self.direction[axis] * travelled) as i32;
            let mut at = guess.clamp(first.min(last[axis]), first.max(last[axis]));
            while at != last[axis] && (self.exit(axis, at), axis) < way_out {
                at += step;
            }
            while at != first && (self.exit(axis, at - step), axis) > way_out {
                at -= step;
            }
            self.cell[axis] = at;
        }
        self.cell[out] = last[out] + self.step[out];
        (self.travelled, self.normal) = (travelled, IVec3::AXES[out] * -self.step);
    }
}
