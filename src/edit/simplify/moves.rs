//! The neighbours that a point might move to, and a first price for each. Every cost and error is a
//! squared distance.

use fearless_simd::{dispatch, f32x8, prelude::*};

use super::fan::{Fan, MAX_VALENCE};
use super::lanes::{LANES, Vectors};
use super::shell::Shell;
use super::witnesses::square_from_edge;
use crate::{Result, memory};

/// The cost of what may not be done.
pub const NEVER: f32 = f32::INFINITY;

/// Where nothing else differs, as on a plane, the shortest edge goes first.
const LENGTH_COST: f32 = 1e-10;

/// Each triangle of a fan may bring two neighbours.
const CHUNKS: usize = 2 * MAX_VALENCE / LANES;

#[derive(Clone, Copy)]
pub struct Move {
    pub to: u32,
    /// The error, as far as the quadric and the seams tell it.
    pub error: f32,
    pub cost: f32,
}

pub struct Moves {
    /// The cost of the cheapest that is left.
    pub least: f32,
    pub max_error: f32,
    lock_borders: bool,
    /// For each point, a distance within which its seams are of the source's.
    drifts: Vec<f32>,
    count: usize,
    targets: [[u32; LANES]; CHUNKS],
    errors: [[f32; LANES]; CHUNKS],
    costs: [[f32; LANES]; CHUNKS],
}

impl Moves {
    pub fn new(shell: &Shell, max_error: f32, lock_borders: bool) -> Result<Self> {
        let drifts = memory::filled(shell.points.len(), 0.0)?;
        let (targets, errors, costs) = ([[0; _]; _], [[0.0; _]; _], [[0.0; _]; _]);
        Ok(Self { least: NEVER, max_error, lock_borders, drifts, count: 0, targets, errors, costs })
    }

    /// Lists the moves of a fan's centre. One on a seam moves only along it.
    #[inline]
    pub fn list(&mut self, shell: &Shell, fan: &Fan) {
        self.count = if fan.seams.is_empty() { fan.count } else { fan.seams.len() };
        if self.lock_borders && fan.is_open {
            self.count = 0;
        }
        for (place, &to) in fan.seams.iter().enumerate() {
            let drift = self.drift(shell, fan, to);
            self.targets.as_flattened_mut()[place] = to;
            self.errors.as_flattened_mut()[place] = drift * drift;
        }
        dispatch!(shell.level, simd => self.price(simd, shell, fan));
    }

    #[inline(always)]
    fn price<S: Simd>(&mut self, simd: S, shell: &Shell, fan: &Fan) {
        let quadric = &shell.quadrics[fan.center as usize];
        let center = Vectors::splat(simd, shell.position(fan.center));
        let never = f32x8::splat(simd, NEVER);
        let places = f32x8::from_slice(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let mut least = never;
        for chunk in 0..self.count.div_ceil(LANES) {
            if fan.seams.is_empty() {
                (self.targets[chunk], self.errors[chunk]) =
                    (fan.rims[0].as_chunks().0[chunk], [0.0; _]);
            }
            let steps = shell.positions(simd, &self.targets[chunk]) - center;
            let (mean, drift) =
                (quadric.mean(simd, steps), f32x8::from_slice(simd, &self.errors[chunk]));
            let error = mean.simd_gt(drift).select(mean, drift);
            let is_move =
                places.simd_lt((self.count - chunk * LANES) as f32) & error.simd_le(self.max_error);
            let cost = is_move.select(error + steps.square() * LENGTH_COST, never);
            (self.errors[chunk], self.costs[chunk]) = (error.to_array(), cost.to_array());
            least = least.min(cost);
        }
        self.least = least.reduce_min();
    }

    /// Takes the cheapest off the list. There must be one.
    #[inline]
    pub fn take(&mut self) -> Move {
        let costs = &mut self.costs.as_flattened_mut()[..self.count.next_multiple_of(LANES)];
        // Costs are not negative, so their bits are in their order.
        let keys =
            (0u64..).zip(&*costs).map(|(place, cost)| u64::from(cost.to_bits()) << 32 | place);
        let (mut first, mut second) = (u64::MAX, u64::MAX);
        for key in keys {
            (first, second) = (first.min(key), second.min(first.max(key)));
        }
        let place = first as u32 as usize;
        self.least = f32::from_bits((second >> 32) as u32);
        let cost = std::mem::replace(&mut costs[place], NEVER);
        Move {
            to: self.targets.as_flattened()[place],
            error: self.errors.as_flattened()[place],
            cost,
        }
    }

    /// Notes how far the seams drift as a fan's centre moves to `to`.
    #[inline]
    pub fn make(&mut self, shell: &Shell, fan: &Fan, to: u32) {
        if !fan.seams.is_empty() {
            let drift = self.drift(shell, fan, to);
            for &end in &fan.seams {
                self.drifts[end as usize] = self.drifts[end as usize].max(drift);
            }
        }
    }

    /// A bound on how far the centre's seams are from the source's once it has moved to `to`.
    fn drift(&self, shell: &Shell, fan: &Fan, to: u32) -> f32 {
        let from_target = |point| shell.position(point) - shell.position(to);
        let (center, own) = (from_target(fan.center), self.drifts[fan.center as usize]);
        match fan.seams[..] {
            // An edge has drifted no further than either of its ends says.
            [a, b] => {
                let before = own.min(self.drifts[a as usize].max(self.drifts[b as usize]));
                before + square_from_edge(center, from_target(if a == to { b } else { a })).sqrt()
            }
            _ => own + center.length(),
        }
    }
}
