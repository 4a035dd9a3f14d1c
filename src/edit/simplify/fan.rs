//! The triangles around one point, and the seams and borders that pass through it.

use fearless_simd::{dispatch, prelude::*, u32x8};
use glam::Vec3;

use super::lanes::LANES;
use super::shell::Shell;
use crate::bits::Ones;
use crate::lists::NONE;

/// A point with more triangles stays until it has lost some. It bounds the time of each step, and
/// lets a `u64` be a set of a fan's triangles.
pub const MAX_VALENCE: usize = 64;

/// A number for each triangle of a fan, and room past the last.
pub type Column = [u32; MAX_VALENCE + LANES];

/// Which of a triangle's `corners` is `center`, and the other two in the triangle's order.
#[inline(always)]
pub fn seen_from(center: u32, [a, b, c]: [u32; 3]) -> (u32, [u32; 2]) {
    let corner = usize::from(b == center) + 2 * usize::from(c == center);
    let order = [b, c, a, b];
    (corner as u32, [order[corner], order[corner + 1]])
}

/// What one triangle of a fan shows along one of its two edges to the centre.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub submesh: u32,
    /// At the centre, and at the rim.
    pub skins: [u32; 2],
}

/// Its triangles are its blades.
pub struct Fan {
    pub center: u32,
    pub count: usize,
    pub faces: Column,
    /// Which of each triangle's corners the centre is.
    pub corners: Column,
    /// The points that come after it and before it.
    pub rims: [Column; 2],
    /// The neighbours to which a seam or a border leads.
    pub seams: Vec<u32>,
    /// Whether any of those is a border.
    pub is_open: bool,
}

impl Fan {
    pub fn new() -> Self {
        let (faces, corners, rims) = ([0; _], [0; _], [[0; _]; 2]);
        Self { center: NONE, count: 0, faces, corners, rims, seams: Vec::new(), is_open: false }
    }

    /// Becomes the fan of `center`, or an empty one if that has too many triangles.
    #[inline]
    pub fn gather(&mut self, shell: &mut Shell, center: u32) {
        (self.center, self.count, self.is_open) = (center, 0, false);
        self.seams.clear();
        let point = shell.points[center as usize];
        if point.valence as usize > MAX_VALENCE {
            return;
        }
        shell.tidy(center);
        let mut count = 0;
        for &face in shell.faces_at(center) {
            let points = shell.corners[face as usize];
            self.faces[count] = face;
            (self.corners[count], [self.rims[0][count], self.rims[1][count]]) =
                seen_from(center, points);
            count += usize::from(points[0] != NONE);
        }
        self.count = count;
        if point.may_have_seams {
            dispatch!(shell.level, simd => self.find_seams(simd, shell));
        }
    }

    #[inline(always)]
    pub fn all(&self) -> u64 {
        u64::MAX.unbounded_shr((MAX_VALENCE - self.count) as u32)
    }

    /// The blades that have `point` on that `side` of their rim.
    #[inline(always)]
    pub fn with<S: Simd>(&self, simd: S, side: usize, point: u32) -> u64 {
        let chunks = self.rims[side].as_chunks::<LANES>().0;
        let mut blades = u32x8::from_slice(simd, &chunks[0]).simd_eq(point).to_bitmask();
        let mut first = LANES;
        while first < self.count {
            blades |= u32x8::from_slice(simd, &chunks[first / LANES]).simd_eq(point).to_bitmask()
                << first;
            first += LANES;
        }
        blades & self.all()
    }

    #[inline(always)]
    pub fn touching<S: Simd>(&self, simd: S, point: u32) -> u64 {
        self.with(simd, 0, point) | self.with(simd, 1, point)
    }

    /// Which of a blade's corners are the centre and that `side` of its rim.
    #[inline(always)]
    pub fn edge(&self, blade: usize, side: usize) -> [usize; 2] {
        let corner = self.corners[blade] as usize;
        [corner, [1, 2, 0, 1][corner + side]]
    }

    /// The side of a blade's rim on which `point` is.
    #[inline(always)]
    pub fn side_of(&self, blade: usize, point: u32) -> usize {
        usize::from(self.rims[1][blade] == point)
    }

    #[inline(always)]
    pub fn look(&self, shell: &Shell, blade: usize, side: usize) -> Look {
        let (face, [near, far]) =
            (&shell.faces[self.faces[blade] as usize], self.edge(blade, side));
        Look { submesh: face.submesh, skins: [face.skins[near], face.skins[far]] }
    }

    /// The sum of the blades' normals in the source.
    pub fn normal(&self, shell: &Shell) -> Vec3 {
        self.faces[..self.count].iter().map(|&face| shell.faces[face as usize].normal).sum()
    }

    /// An edge is no seam if a triangle of the same look goes on beyond it. The triangle's own back
    /// does not count.
    #[inline(always)]
    fn find_seams<S: Simd>(&mut self, simd: S, shell: &Shell) {
        // For each side of the rim, the blades that meet another there, and one of their look.
        let (mut met, mut matched) = ([0u64; 2], [0u64; 2]);
        for blade in 0..self.count {
            for other in Ones(self.with(simd, 1, self.rims[0][blade])) {
                let meets = self.rims[0][other] != self.rims[1][blade];
                let matches = meets & (self.look(shell, blade, 0) == self.look(shell, other, 1));
                met = [met[0] | u64::from(meets) << blade, met[1] | u64::from(meets) << other];
                matched[0] |= u64::from(matches) << blade;
                matched[1] |= u64::from(matches) << other;
            }
        }
        self.is_open = met[0] & met[1] != self.all();
        for (side, matched) in matched.into_iter().enumerate() {
            for blade in Ones(self.all() & !matched) {
                if !self.seams.contains(&self.rims[side][blade]) {
                    self.seams.push(self.rims[side][blade]);
                }
            }
        }
    }
}
