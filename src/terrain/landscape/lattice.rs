//! Where the grid's vertices fall on an octave's noise lattice, and the gradient at each of its
//! points. Saved worlds depend on every bit of this file.

use super::TerrainDesc;

/// One axis of a lattice. Coordinates are fixed point, 64.64, and wrap: so a vertex far from the
/// origin is placed as exactly as one near it.
#[derive(Clone, Copy)]
pub(super) struct LatticeAxis {
    /// The coordinate of the patch's first vertex.
    start: u128,
    /// The distance between vertices.
    step: u128,
    key: u32,
}

/// The X and Z axes of an octave's lattice.
pub(super) fn axes(desc: &TerrainDesc, octave: u32) -> [LatticeAxis; 2] {
    // The product of two f32 is exact in f64.
    let step = f64::from(desc.cell_size) * f64::from(desc.noise_scale);
    let step = ((step * (1u128 << 64) as f64) as u128) << octave;
    [(0, desc.origin_column), (1, desc.origin_row)].map(|(axis, origin)| {
        let key = mix(mix(desc.seed as u32).wrapping_add(mix(1 + 2 * octave + axis)));
        // Noise is zero on the lattice, so whole-number steps must start well off it: the shift is
        // from a quarter to three quarters of a lattice cell.
        let shift = (1 << 62) + (u128::from(mix(key ^ 0x5bd1_e995)) << 31);
        LatticeAxis { start: step.wrapping_mul(origin as u128).wrapping_add(shift), step, key }
    })
}

impl LatticeAxis {
    pub const ZERO: Self = Self { start: 0, step: 0, key: 0 };

    /// The lattice line at or before the patch's `vertex`, and the share of the way to the next.
    #[inline(always)]
    pub fn locate(&self, vertex: isize) -> (u32, f32) {
        let at = self.start.wrapping_add(self.step.wrapping_mul(vertex as u128));
        ((at >> 64) as u32, ((at as u64) >> 40) as i32 as f32 / (1 << 24) as f32)
    }

    /// What a lattice line adds to the hash of its points. No two lines give the same.
    #[inline(always)]
    pub fn hash(&self, line: u32) -> u32 {
        mix(mix(line) ^ self.key)
    }
}

/// The gradient where two lines cross, as the sign bits of its X and Z. Each is 1 or -1.
#[inline(always)]
pub(super) fn gradient_signs(x_hash: u32, z_hash: u32) -> (u32, u32) {
    let hash = (x_hash ^ z_hash).wrapping_mul(0x9e37_79b1);
    let hash = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b);
    (hash & 1 << 31, hash << 1 & 1 << 31)
}

/// The finaliser of MurmurHash3: one to one, and each bit in moves every bit out.
#[inline(always)]
fn mix(value: u32) -> u32 {
    let value = (value ^ value >> 16).wrapping_mul(0x85eb_ca6b);
    let value = (value ^ value >> 13).wrapping_mul(0xc2b2_ae35);
    value ^ value >> 16
}
