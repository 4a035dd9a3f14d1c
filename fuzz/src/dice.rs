//! Arguments from an input's bytes: mostly sound ones, and now and then an extreme.

use std::hash::BuildHasher;

use arbitrary::Unstructured;
use meshkiln::ffi::*;

#[rustfmt::skip]
const EXTREME_NUMBERS: [f32; 20] = [
    0.0, 1e-45, 1e-38, 1e-20, 1e-9, 1e-6, 1e-3, 0.999_999_94, 90.0, 180.0, 1e3, 1e6, 4_194_304.0,
    16_777_216.0, 1e9, 2_147_483_648.0, 1e20, f32::MAX, f32::INFINITY, f32::NAN,
];

#[rustfmt::skip]
const EXTREME_COUNTS: [i32; 16] = [
    -1, 0, 255, 256, 4096, 65_535, 65_536, 100_000, 1_000_000, (1 << 22) - 1, 1 << 22, -(1 << 22),
    1 << 23, 1 << 24, i32::MAX, i32::MIN,
];

/// Once its bytes run out, it gives the plainest values.
pub struct Dice<'a>(pub Unstructured<'a>);

pub fn hash(value: impl std::hash::Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}

/// Runs a target whose input is a file. The options follow from its hash, so the input stays a plain
/// file, and slow options stay rare however much code they cover.
pub fn for_file(file: &[u8], target: impl FnOnce(&mut Dice)) {
    let mut bytes = [0; 512];
    fastrand::Rng::with_seed(hash(file)).fill(&mut bytes);
    crate::limits::timed(|| target(&mut Dice(Unstructured::new(&bytes))));
}

impl Dice<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.arbitrary().unwrap_or(0)
    }

    /// For a `limit` up to 256.
    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.byte()) % limit.max(1)
    }

    pub fn chance(&mut self, one_in: usize) -> bool {
        self.below(one_in) == one_in - 1
    }

    pub fn flag(&mut self) -> u32 {
        self.chance(2).into()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn list<T>(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| item(self)).collect()
    }

    /// Mostly from 0 to `most`.
    pub fn count(&mut self, most: usize) -> i32 {
        match self.byte() {
            248.. => self.pick(&EXTREME_COUNTS),
            byte => (usize::from(byte) % (most + 1)) as i32,
        }
    }

    /// Mostly from 0 to `last`.
    pub fn index(&mut self, last: usize) -> u32 {
        self.count(last).cast_unsigned()
    }

    /// Mostly from -8 to 8, in quarters, so that things touch, line up and coincide.
    pub fn number(&mut self) -> f32 {
        match self.byte() {
            byte @ ..128 => f32::from((byte + 2) % 5) - 2.0,
            byte @ ..240 => f32::from((byte - 96) % 65) / 4.0 - 8.0,
            ..252 => self.pick(&EXTREME_NUMBERS) * self.pick(&[1.0, -1.0]),
            _ => self.0.arbitrary().unwrap_or(0.0),
        }
    }

    /// Mostly above 0, and up to `most`.
    pub fn size(&mut self, most: f32) -> f32 {
        match self.byte() {
            byte @ ..224 => most * f32::from(byte % 16 + 1) / 16.0,
            ..252 => self.pick(&EXTREME_NUMBERS),
            _ => self.number(),
        }
    }

    pub fn vector(&mut self) -> mk_vec3 {
        mk_vec3 { x: self.number(), y: self.number(), z: self.number() }
    }

    pub fn ray(&mut self) -> mk_ray {
        let (origin, direction) = (self.vector(), self.vector());
        trace!("  ray from {origin:?} along {direction:?}");
        mk_ray { origin, direction }
    }

    /// Mostly quarter turns about Y, at multiples of `step`.
    pub fn transform(&mut self, step: [f32; 3]) -> mk_transform {
        let vector = |x, y, z| mk_vec3 { x, y, z };
        let (cos, sin) = self.pick(&[(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (0.6, 0.8)]);
        let [x_axis, y_axis, z_axis] =
            [vector(cos, 0.0, -sin), vector(0.0, 1.0, 0.0), vector(sin, 0.0, cos)]
                .map(|axis| if self.chance(12) { self.vector() } else { axis });
        let [x, y, z] = step.map(|step| step * self.number());
        trace!("  transform {x_axis:?} {y_axis:?} {z_axis:?} at {:?}", [x, y, z]);
        mk_transform { x_axis, y_axis, z_axis, origin: vector(x, y, z) }
    }

    /// Changes a few bytes of `file`, or cuts it short.
    pub fn damage(&mut self, file: &mut Vec<u8>) {
        for _ in 0..self.below(4) {
            let place = self.0.choose_index(file.len()).unwrap_or(0);
            match self.below(8) {
                _ if file.is_empty() => {}
                0 => file.truncate(place),
                1 => file.insert(place, self.byte()),
                2 => file[place] = self.pick(&[0, 1, 2, 255]),
                _ => file[place] ^= 1 << self.below(8),
            }
        }
    }
}
