//! The triangles for each way that a cell's corners can be inside.
//!
//! They are found by walking round the cell's faces (Bloomenthal, "Polygonization of implicit
//! surfaces", 1988). A face with two inside corners across from each other joins them. That depends
//! on the face alone, so the cells on its two sides agree; and no other edge of a triangle lies in a
//! face. Every edge therefore has exactly two triangles.

use std::sync::LazyLock;

use fearless_simd::{Level, prelude::*, u32x8};
use glam::IVec3;

/// The lines of parallel edges that a row of cells touches: four along x, by `y + 2z`; two along y,
/// by `z`; and two along z, by `y`.
pub(super) const LINES: usize = 8;

/// A cell has at most five triangles.
pub(super) const MAX_INDICES: usize = 15;

/// The indices that are stored whether a cell has them or not, which is quicker than asking.
const STORED: usize = 16;

/// By the inside corners, of which `x + 2y + 4z` is the bit.
pub(super) static CASES: LazyLock<[Case; 256]> = LazyLock::new(|| std::array::from_fn(Case::new));

#[derive(Default)]
#[repr(align(64))]
pub(super) struct Case {
    /// For each line, 1 if the cell's first edge in it has a vertex.
    passed: [u32; LINES],
    /// For each index, its edge's line, plus [`LINES`] if it is the cell's second vertex in it.
    slots: [u8; STORED],
    index_count: u8,
}

/// An edge of the cell from 0 to 2, as its middle.
type Middle = IVec3;

impl Case {
    /// Stores the cell's indices, and gives their count. `next` holds each line's next vertex, and
    /// moves on past the cell.
    #[inline(always)]
    pub fn write<S: Simd>(&self, next: &mut u32x8<S>, indices: &mut [u32; STORED]) -> usize {
        let after = *next + u32x8::load_array(next.simd, self.passed);
        let (level, firsts) = (next.simd.level(), std::mem::replace(next, after).to_array());
        look_up(level, firsts, &self.slots, indices);
        self.index_count.into()
    }

    fn new(inside: usize) -> Self {
        let mut case = Self::default();
        let mut links = links(inside);
        for (passed, link) in case.passed.iter_mut().zip(links) {
            *passed = link.is_some().into();
        }
        while let Some(mut at) = links.iter().position(Option::is_some) {
            let (mut polygon, mut length) = ([Middle::ZERO; 12], 0);
            while let Some(edge) = links[at].take() {
                (polygon[length], at) = (edge, slot(edge));
                length += 1;
            }
            case.fill(&polygon[..length]);
        }
        case
    }

    fn fill(&mut self, polygon: &[Middle]) {
        if let [first, _, .., last] = *polygon {
            let (_, apex) = best_apex(polygon).expect("no polygon needs a diagonal in a face");
            for edge in [first, polygon[apex], last] {
                let (line, is_second) = (slot(edge) % LINES, slot(edge) >= LINES);
                let before = if is_second { self.passed[line] as usize } else { 0 };
                self.slots[usize::from(self.index_count)] = (line + LINES * before) as u8;
                self.index_count += 1;
            }
            self.fill(&polygon[..=apex]);
            self.fill(&polygon[apex..]);
        }
    }
}

/// The vertex in each of `slots`, given the cell's first in each line.
#[inline(always)]
fn look_up(level: Level, firsts: [u32; LINES], slots: &[u8; STORED], indices: &mut [u32; STORED]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        use std::arch::x86_64::*;
        fearless_simd::kernel!(
            #[inline(always)]
            fn permute(avx2: Avx2, firsts: __m256i, slots: i64) -> __m256i {
                let slots = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(slots));
                _mm256_add_epi32(
                    _mm256_permutevar8x32_epi32(firsts, slots),
                    _mm256_srli_epi32::<3>(slots),
                )
            }
        );
        for (indices, &slots) in indices.as_chunks_mut::<8>().0.iter_mut().zip(slots.as_chunks().0)
        {
            *indices =
                bytemuck::cast(permute(avx2, bytemuck::cast(firsts), i64::from_le_bytes(slots)));
        }
        return;
    }
    let _ = level;
    for (index, &slot) in indices[..MAX_INDICES].iter_mut().zip(slots) {
        *index = firsts[usize::from(slot) % LINES] + u32::from(slot) / LINES as u32;
    }
}

fn slot(edge: Middle) -> usize {
    let [x, y, z] = edge.to_array().map(|coordinate| coordinate as usize / 2);
    match edge.to_array() {
        [1, _, _] => y + 2 * z,
        [_, 1, _] => 4 + z + LINES * x,
        _ => 6 + y + LINES * x,
    }
}

/// By the slot of each edge that has a vertex, the edge that follows it round its polygon.
fn links(inside: usize) -> [Option<Middle>; 2 * LINES] {
    let is_inside = |corner: IVec3| inside >> corner.dot(IVec3::new(1, 2, 4)) & 1 == 1;
    let mut links = [None; 2 * LINES];
    for axis in 0..3 {
        let [out, u, v] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
        // Both faces turn positively about their outward normals.
        for face in [[IVec3::ZERO, v, u + v, u], [out, out + u, out + u + v, out + v]] {
            let corner = |i: usize| face[i % 4];
            for exit in (0..4).filter(|&i| is_inside(corner(i)) && !is_inside(corner(i + 1))) {
                let entry = (exit + 1..exit + 4).find(|&i| is_inside(corner(i + 1)));
                let entry = entry.expect("the walk comes back to where it left");
                links[slot(corner(entry) + corner(entry + 1))] =
                    Some(corner(exit) + corner(exit + 1));
            }
        }
    }
    links
}

/// Of the ways to cut `polygon` into triangles with no diagonal in a face, the one with the least
/// sum of squared diagonals: that sum, and the corner that makes a triangle with the first and last.
fn best_apex(polygon: &[Middle]) -> Option<(i32, usize)> {
    let cost = |part: &[Middle]| match *part {
        [first, _, .., last] => {
            let in_a_face = (first.cmpeq(last) & first.cmpne(IVec3::ONE)).any();
            (!in_a_face).then(|| Some(best_apex(part)?.0 + first.distance_squared(last)))?
        }
        _ => Some(0),
    };
    let apexes = 1..polygon.len() - 1;
    apexes.filter_map(|apex| Some((cost(&polygon[..=apex])? + cost(&polygon[apex..])?, apex))).min()
}
