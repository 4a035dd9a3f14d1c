//! Measures the error. Each point that was removed stays behind as a witness, listed at the
//! triangle that is nearest to it, and is measured again whenever that triangle changes
//! (after Ciampalini et al., "Multiresolution decimation based on global error", 1997).

use glam::Vec3;

use super::shell::{NONE, Shell};
use crate::{Result, memory};

const LANES: usize = 4;

/// A triangle that witnesses may move to, with one corner at the origin.
#[derive(Clone, Copy)]
pub struct Home {
    face: u32,
    sides: [Vec3; 2],
    /// A point's dot products with these are its coordinates along the sides.
    duals: [Vec3; 2],
}

impl Home {
    /// `normal` and `area` are as `normal_and_area` gives them.
    #[inline]
    pub fn new(face: u32, [u, v]: [Vec3; 2], normal: Vec3, area: f32) -> Self {
        let over = if area > 0.0 { normal * (1.0 / area) } else { Vec3::ZERO };
        Self { face, sides: [u, v], duals: [v.cross(over), over.cross(u)] }
    }

    /// The origin alone, for the last of a loose piece. Its witnesses are dismissed.
    pub const NOWHERE: Self = Self { face: NONE, sides: [Vec3::ZERO; 2], duals: [Vec3::ZERO; 2] };

    /// The squared distance to a point of the triangle: the nearest one, if `point` is over it.
    #[inline(always)]
    fn rough_square(&self, point: Vec3) -> f32 {
        let clamp = |value: f32, most: f32| {
            let value = if value > 0.0 { value } else { 0.0 };
            if value < most { value } else { most }
        };
        let s = clamp(point.dot(self.duals[0]), 1.0);
        let t = clamp(point.dot(self.duals[1]), 1.0 - s);
        (point - self.sides[0] * s - self.sides[1] * t).length_squared()
    }

    fn exact_square(&self, point: Vec3) -> f32 {
        let [u, v] = self.sides;
        let edges = [(point, u), (point, v), (point - u, v - u)];
        let squares = edges.into_iter().map(|(point, edge)| square_from_edge(point, edge));
        squares.fold(self.rough_square(point), f32::min)
    }
}

/// The squared distance of `point` from the segment between the origin and `end`.
#[inline]
pub fn square_from_edge(point: Vec3, end: Vec3) -> f32 {
    let along = point.dot(end) / end.length_squared().max(f32::MIN_POSITIVE);
    (point - end * along.clamp(0.0, 1.0)).length_squared()
}

/// A few of the witnesses that a collapse concerns, side by side so that they vectorise.
#[derive(Clone, Copy, Default)]
struct Group {
    axes: [[f32; LANES]; 3],
    points: [u32; LANES],
    homes: [u32; LANES],
}

pub struct Witnesses {
    /// For each triangle its first witness, and for each witness the next.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    /// Those that were called. The first of each group also fills its spare lanes.
    groups: Vec<Group>,
    called: usize,
}

impl Witnesses {
    pub fn new(shell: &Shell) -> Result<Self> {
        Ok(Self {
            firsts: memory::filled(shell.faces.len(), NONE)?,
            nexts: memory::filled(shell.points.len(), NONE)?,
            groups: Vec::new(),
            called: 0,
        })
    }

    /// Calls up `point`, which is to be removed, and the witnesses of its triangles. Says how many.
    #[inline]
    pub fn call(&mut self, shell: &Shell, point: u32) -> Result<usize> {
        self.groups.clear();
        self.called = 0;
        self.add(shell, point)?;
        for &face in shell.faces_at(point) {
            let mut witness = self.firsts[face as usize];
            while witness != NONE {
                self.add(shell, witness)?;
                witness = self.nexts[witness as usize];
            }
        }
        Ok(self.called)
    }

    #[inline(always)]
    fn add(&mut self, shell: &Shell, point: u32) -> Result<()> {
        let position = shell.position(point).to_array();
        let (group, lane) = (self.called / LANES, self.called % LANES);
        if lane == 0 {
            let axes = position.map(|coordinate| [coordinate; LANES]);
            memory::push(&mut self.groups, Group { axes, ..Group::default() })?;
        }
        let group = &mut self.groups[group];
        (0..3).for_each(|axis| group.axes[axis][lane] = position[axis]);
        group.points[lane] = point;
        self.called += 1;
        Ok(())
    }

    /// Finds a home for each that was called, among `homes` around `origin`. Gives the greatest
    /// squared distance, or `known` if that is more.
    #[inline]
    pub fn measure(&mut self, origin: Vec3, homes: &[Home], known: f32) -> f32 {
        let mut worst = known;
        for group in &mut self.groups {
            let [x, y, z] = [0, 1, 2].map(|axis| group.axes[axis].map(|c| c - origin[axis]));
            let (mut least, mut faces) = ([f32::INFINITY; LANES], [homes[0].face; LANES]);
            for home in homes {
                for lane in 0..LANES {
                    let square = home.rough_square(Vec3::new(x[lane], y[lane], z[lane]));
                    let is_nearer = square < least[lane];
                    faces[lane] = if is_nearer { home.face } else { faces[lane] };
                    least[lane] = if is_nearer { square } else { least[lane] };
                }
            }
            group.homes = faces;
            for (lane, mut least) in least.into_iter().enumerate() {
                if least > worst {
                    for home in homes {
                        let square = home.exact_square(Vec3::new(x[lane], y[lane], z[lane]));
                        if square < least {
                            (least, group.homes[lane]) = (square, home.face);
                        }
                    }
                    worst = worst.max(least);
                }
            }
        }
        worst
    }

    /// Moves those that were called from the triangles `left` to the homes last found for them.
    #[inline]
    pub fn settle(&mut self, left: &[u32]) {
        left.iter().for_each(|&face| self.firsts[face as usize] = NONE);
        for place in 0..self.called {
            let (group, lane) = (&self.groups[place / LANES], place % LANES);
            if let Some(first) = self.firsts.get_mut(group.homes[lane] as usize) {
                let point = group.points[lane];
                self.nexts[point as usize] = std::mem::replace(first, point);
            }
        }
    }
}
