//! Whether a move takes the surface far from where it was. Witnesses tell that only for the source's
//! points: a doorway's corner can slide along its lintel, and still lie on the wall that fills it.

use fearless_simd::prelude::*;

use super::fan::Fan;
use super::harm;
use super::lanes::{LANES, Vectors};
use super::shell::Shell;
use super::witnesses::Homes;

/// The points of a blade that are measured, as shares of the way to the two ends of its rim.
const SAMPLES: [[f32; 2]; 3] = [[0.25, 0.0], [0.5, 0.0], [1.0 / 3.0, 1.0 / 3.0]];

pub struct Strays {
    /// The greatest distance, squared.
    most: f32,
    before: Homes,
}

impl Strays {
    pub fn within(distance: f32) -> Self {
        Self { most: distance * distance, before: Homes::default() }
    }

    /// Whether `fan`, and what it is `after` its centre moves to `to`, are too far apart.
    #[inline(always)]
    pub fn forbid<S: Simd>(
        &mut self,
        simd: S,
        shell: &Shell,
        fan: &Fan,
        to: u32,
        after: &Homes,
    ) -> bool {
        let [center, target] = [fan.center, to].map(|point| shell.position(point));
        if after.blades == 0 || center.distance_squared(target) <= self.most {
            return false;
        }
        self.before.blades = fan.all();
        harm::turned(simd, shell, fan, fan.center, &mut self.before);
        let ways = [(target, after, center, &self.before), (center, &self.before, target, after)];
        for (apex, own, origin, other) in ways {
            let (offset, apex) = (Vectors::splat(simd, apex - origin), Vectors::splat(simd, apex));
            for chunk in 0..fan.count.div_ceil(LANES) {
                let u = shell.positions(simd, &fan.rims[0].as_chunks().0[chunk]) - apex;
                let v = shell.positions(simd, &fan.rims[1].as_chunks().0[chunk]) - apex;
                let lanes = own.blades >> (chunk * LANES);
                for [s, t] in SAMPLES {
                    let points = offset + u.scaled(s.simd_into(simd)) + v.scaled(t.simd_into(simd));
                    if !other.are_near(simd, points, lanes, self.most) {
                        return true;
                    }
                }
            }
        }
        false
    }
}
