//! Random numbers, points and directions, with the same bits on every CPU.

use glam::{Vec2, Vec3};

/// SplitMix64 (Steele, Lea and Flood, 2014).
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Self(seed).bits())
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// From 0 to below 1.
    pub fn share(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// As [`share`](Self::share), in finer steps.
    pub fn fine_share(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// From 1 to 2 to the power of `octaves`, and as often in each octave.
    pub fn scale(&mut self, octaves: u32) -> f32 {
        let at = self.share() * octaves as f32;
        (1u32 << at as u32) as f32 * (1.0 + at - (at as u32) as f32)
    }

    /// A point in the unit disc across `axis`, which has length 1.
    pub fn across(&mut self, axis: Vec3) -> Vec3 {
        let (u, v) = axis.any_orthonormal_pair();
        loop {
            let at = Vec2::new(self.share(), self.share()) * 2.0 - 1.0;
            if at.length_squared() < 0.9999 {
                return u * at.x + v * at.y;
            }
        }
    }

    /// The direction of a random line through a surface: more often steep, by the cosine.
    pub fn away_from(&mut self, normal: Vec3) -> Vec3 {
        let across = self.across(normal);
        across + normal * (1.0 - across.length_squared()).sqrt()
    }

    /// A point in a triangle, more often near the edge from corner `side`, and near that edge's ends:
    /// what shows of a triangle that is mostly covered is a ledge or a tip. It stays about `margin`
    /// from the edges.
    pub fn near_edge(&mut self, corners: [Vec3; 3], side: usize, margin: f32) -> Vec3 {
        let (a, b, c) = (corners[side], corners[[1, 2, 0][side]], corners[[2, 0, 1][side]]);
        let (inward, along) = (self.share(), self.share());
        let least = (margin / (c - a.midpoint(b)).length()).min(0.1);
        let inward = least + (1.0 - 2.0 * least) * inward * inward * inward;
        let along = least + (1.0 - 2.0 * least) * along * along * (3.0 - 2.0 * along);
        a.lerp(b, along).lerp(c, inward)
    }

    /// A point in a triangle, as likely at any place.
    pub fn within(&mut self, [a, b, c]: [Vec3; 3]) -> Vec3 {
        let (u, v) = (self.share(), self.share());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        a + (b - a) * u + (c - a) * v
    }
}
