//! Numbers as bits: the masks that meshers walk, and the keys that find equal points.

use glam::Vec3;

/// Equal for equal vectors. Adding zero turns -0 into 0.
#[inline]
pub(crate) fn key_of(vector: Vec3) -> [u32; 3] {
    (vector + 0.0).to_array().map(f32::to_bits)
}

/// The places of a word's set bits, from the lowest.
pub(crate) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(place as usize)
    }
}
