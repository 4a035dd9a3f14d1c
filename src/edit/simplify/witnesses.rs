//! Measures the error. Each point that was removed stays behind as a witness, listed at the
//! triangle that is nearest to it, and is measured again whenever that triangle changes
//! (after Ciampalini et al., "Multiresolution decimation based on global error", 1997).

use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec3;

use super::fan::{Fan, MAX_VALENCE};
use super::lanes::{LANES, Stored, Vectors, lane};
use super::shell::Shell;
use crate::bits::Ones;
use crate::lists::NONE;
use crate::{Result, memory};

/// A squared distance is rounding, and counts as none, up to this share of the point's own square.
const ROUNDING: f32 = 2.5e-13;

/// The triangles that witnesses may move to. They have one corner in common, the origin.
#[derive(Default)]
pub struct Homes {
    /// Which of them count. With none, the last of a loose piece goes, and its witnesses with it.
    pub blades: u64,
    chunks: [Shapes; MAX_VALENCE / LANES],
}

#[derive(Default)]
struct Shapes {
    faces: [u32; LANES],
    sides: [Stored; 2],
    /// A point's dot products with these are its coordinates along the sides.
    duals: [Stored; 2],
}

impl Homes {
    /// `over` is the cross product of the sides over its own square.
    #[inline(always)]
    pub fn shape<S: Simd>(
        &mut self,
        chunk: usize,
        &faces: &[u32; LANES],
        [u, v]: [Vectors<S>; 2],
        over: Vectors<S>,
    ) {
        let duals = [v.cross(over).stored(), over.cross(u).stored()];
        self.chunks[chunk] = Shapes { faces, sides: [u.stored(), v.stored()], duals };
    }

    /// For each of `points`, a triangle and the squared distance to a point of it: the nearest, if
    /// it is over any triangle.
    #[inline(always)]
    fn near<S: Simd>(&self, simd: S, points: Vectors<S>) -> (u32x8<S>, f32x8<S>) {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let mut faces = u32x8::splat(simd, NONE);
        let mut least = if self.blades == 0 { points.square() } else { zero + f32::INFINITY };
        for blade in Ones(self.blades) {
            let (Shapes { faces: own, sides, duals }, i) =
                (&self.chunks[blade / LANES], blade % LANES);
            let s = points.dot(Vectors::splat(simd, lane(&duals[0], i))).max(zero).min(one);
            let t = points.dot(Vectors::splat(simd, lane(&duals[1], i))).max(zero).min(one - s);
            let along_u = Vectors::splat(simd, lane(&sides[0], i)).scaled(s);
            let square =
                (points - along_u - Vectors::splat(simd, lane(&sides[1], i)).scaled(t)).square();
            let is_nearer = square.simd_lt(least);
            faces = is_nearer.select(u32x8::splat(simd, own[i]), faces);
            least = is_nearer.select(square, least);
        }
        (faces, least)
    }

    /// Whether those of `points` that are in `lanes` lie within the squared distance `most`.
    #[inline(always)]
    pub fn are_near<S: Simd>(&self, simd: S, points: Vectors<S>, lanes: u64, most: f32) -> bool {
        let doubtful = self.near(simd, points).1.simd_gt(most).to_bitmask() & lanes;
        let points = points.stored();
        Ones(doubtful).all(|i| self.nearest(lane(&points, i), (NONE, f32::INFINITY)).1 <= most)
    }

    /// Improves on what [`near`](Self::near) found for a point that is nearest to an edge, or over a sliver.
    fn nearest(&self, point: Vec3, mut found: (u32, f32)) -> (u32, f32) {
        for blade in Ones(self.blades) {
            let (Shapes { faces, sides, .. }, i) = (&self.chunks[blade / LANES], blade % LANES);
            let (u, v) = (lane(&sides[0], i), lane(&sides[1], i));
            let (edges, normal) = ([(point, u), (point - u, v - u), (point - v, -v)], u.cross(v));
            let square = if edges.iter().all(|&(point, edge)| edge.cross(point).dot(normal) > 0.0) {
                let height = point.dot(normal);
                beyond_rounding(
                    height * height / (normal.length_squared() + f32::MIN_POSITIVE),
                    point,
                )
            } else {
                edges
                    .iter()
                    .map(|&(point, edge)| square_from_edge(point, edge))
                    .fold(found.1, f32::min)
            };
            found = if square < found.1 { (faces[i], square) } else { found };
        }
        found
    }
}

/// The squared distance of `point` from the segment between the origin and `end`.
#[inline]
pub fn square_from_edge(point: Vec3, end: Vec3) -> f32 {
    let along = point.dot(end) / (end.length_squared() + f32::MIN_POSITIVE);
    beyond_rounding((point - end * along.clamp(0.0, 1.0)).length_squared(), point)
}

#[inline]
fn beyond_rounding(square: f32, point: Vec3) -> f32 {
    if square > point.length_squared() * ROUNDING { square } else { 0.0 }
}

pub struct Witnesses {
    /// For each triangle its first witness, and for each witness the next.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    /// Those that a move concerns, and the homes last found for them. Both have room for all.
    called: Vec<u32>,
    homes: Vec<u32>,
    pub count: usize,
}

impl Witnesses {
    pub fn new(shell: &Shell) -> Result<Self> {
        let room = shell.points.len() + LANES;
        Ok(Self {
            firsts: memory::filled(shell.faces.len(), NONE)?,
            nexts: memory::filled(shell.points.len(), NONE)?,
            called: memory::filled(room, 0)?,
            homes: memory::filled(room, 0)?,
            count: 0,
        })
    }

    /// Calls up a fan's centre, which is to be removed, and the witnesses of its triangles.
    #[inline]
    pub fn call(&mut self, fan: &Fan) {
        // The lists are walked in turns, so that no step waits for the one before it.
        let mut count = 1;
        self.called[0] = fan.center;
        for &face in &fan.faces[..fan.count] {
            self.called[count] = self.firsts[face as usize];
            count += usize::from(self.called[count] != NONE);
        }
        let mut done = 1;
        while done < count {
            self.called[count] = self.nexts[self.called[done] as usize];
            count += usize::from(self.called[count] != NONE);
            done += 1;
        }
        self.called[count..][..LANES].fill(fan.center);
        self.count = count;
    }

    /// Finds a home for each that was called, among `homes` around `origin`. Gives the greatest
    /// squared distance, or `known` if that is more.
    #[inline(always)]
    pub fn measure<S: Simd>(
        &mut self,
        simd: S,
        shell: &Shell,
        origin: u32,
        homes: &Homes,
        known: f32,
    ) -> f32 {
        let (origin, mut worst) = (shell.position(origin), known);
        let chunks = self.called.as_chunks().0.iter().zip(self.homes.as_chunks_mut().0);
        for (called, found) in chunks.take(self.count.div_ceil(LANES)) {
            let points = shell.positions(simd, called) - Vectors::splat(simd, origin);
            let (faces, squares) = homes.near(simd, points);
            *found = faces.to_array();
            for i in Ones(squares.simd_gt((points.square() * ROUNDING).max(worst)).to_bitmask()) {
                let rough = (found[i], squares.to_array()[i]);
                if rough.1 > worst {
                    let (face, square) = homes.nearest(shell.position(called[i]) - origin, rough);
                    (found[i], worst) = (face, worst.max(square));
                }
            }
        }
        worst
    }

    /// Moves those that were called from a fan's triangles to the homes last found for them.
    #[inline]
    pub fn settle(&mut self, fan: &Fan) {
        fan.faces[..fan.count].iter().for_each(|&face| self.firsts[face as usize] = NONE);
        for (&point, &home) in self.called[..self.count].iter().zip(&self.homes) {
            if let Some(first) = self.firsts.get_mut(home as usize) {
                self.nexts[point as usize] = std::mem::replace(first, point);
            }
        }
    }
}
