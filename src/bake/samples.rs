//! Spreads samples over a triangle, and sums them into its share of the least-squares problem.

use glam::{DVec3, Vec2, Vec3};

use super::probe::{Fan, Probe};

/// One sample does for a triangle of so much area and so long a side, in LDraw units. Beyond that,
/// their number grows as the root, since the values to be found are still only three.
const AREA_A_SAMPLE: f64 = 40.0;
const LENGTH_A_SAMPLE: f64 = 10.0;

/// Samples come in threes, one for each turn of the corners.
const MAX_TRIPLES: usize = 24;

/// About how far from a corner its sample lies, in LDraw units.
const TIP: f64 = 2.0;

/// The weight of a sample that is out of sight, as under a stud or a brick. At full weight its
/// darkness would creep out over the part of the face that shows.
const OUT_OF_SIGHT: f32 = 0.01;

/// What a slope costs, beside a misfit. It is measured against the triangle's length, so a sliver
/// is held level across its width, where a change would show as a streak. Thickness jumps at every
/// rib behind a face, which vertices cannot follow, so it is held nearer to the mean.
const STIFFNESS: Vec2 = Vec2::new(0.25, 0.005);

/// A sliver that is longer than this many widths is no stiffer for it.
const MAX_SLIMNESS: f64 = 30.0;

/// A triangle's cost for the values `x` at its corners is, up to a constant, the sum over `i` of
/// `masses[i] x[i]^2 - 2 loads[i] x[i] + springs[i] (x[i + 1] - x[i + 2])^2`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    pub masses: [f32; 3],
    pub loads: [Vec2; 3],
    pub springs: [Vec2; 3],
    /// By how much occlusion differs among the samples.
    pub contrast: f32,
}

impl Moments {
    /// All zeros if the triangle has no area. If it is longer than `long`, in LDraw units, its
    /// contrast takes in its corners.
    pub(super) fn of(corners: [Vec3; 3], long: f32, probe: &mut Probe) -> Self {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3() / f64::from(probe.unit()));
        let sides = [c - b, a - c, b - a];
        let cross = sides[1].cross(sides[2]);
        let area = cross.length() / 2.0;
        let mut moments = Self::default();
        if !(1e-9..1e24).contains(&area) {
            return moments;
        }
        let normal = (cross / (2.0 * area)).as_vec3();
        let length = sides.map(DVec3::length_squared).into_iter().fold(0.0, f64::max).sqrt();

        let wanted = (area / AREA_A_SAMPLE).max(length / LENGTH_A_SAMPLE);
        let (mut least, mut most) = (1.0f32, 0.0f32);
        let mut take = |shares: Vec3, fan: &Fan, weight: f64| {
            let [a, b, c] = corners;
            let sample = probe.sample(a + ((b - a) * shares.y + (c - a) * shares.z), normal, fan);
            // One that is out of sight beside one that is not shows where a part stands on the face.
            let shut = if sample.is_in_sight { sample.value.y } else { 1.0 };
            (least, most) = (least.min(shut), most.max(shut));
            let sight = if sample.is_in_sight { 1.0 } else { OUT_OF_SIGHT };
            moments.add(shares, sample.value, weight as f32 * sight);
        };
        if wanted <= 1.0 {
            take(Vec3::splat(1.0 / 3.0), &Fan::new(normal, 0, 1), area);
        } else {
            let triples = ((wanted / 3.0).sqrt().ceil() as usize).min(MAX_TRIPLES);
            for nth in 0..triples {
                let (fan, [x, y, z]) = (Fan::new(normal, nth, triples), place(nth));
                for shares in [[x, y, z], [z, x, y], [y, z, x]] {
                    take(shares.into(), &fan, area / (3 * triples) as f64);
                }
            }
        }
        if length > f64::from(long) {
            // A shadow that covers only a tip still darkens the vertex there.
            let (fan, inset) = (Fan::new(normal, 0, 1), (TIP / length).min(0.1) as f32);
            for tip in Vec3::AXES {
                take(tip * (1.0 - 3.0 * inset) + inset, &fan, 0.0);
            }
        }
        moments.contrast = most - least;
        moments.stiffen(sides, area, length);
        moments
    }

    fn add(&mut self, shares: Vec3, value: Vec2, weight: f32) {
        for i in 0..3 {
            self.masses[i] += weight * shares[i];
            self.loads[i] += weight * shares[i] * value;
            self.springs[i] -= weight * shares[(i + 1) % 3] * shares[(i + 2) % 3];
        }
    }

    /// Adds the square of the slope, by the cotangent formula.
    fn stiffen(&mut self, sides: [DVec3; 3], area: f64, length: f64) {
        let weight = f64::from(self.masses.iter().sum::<f32>());
        let span = length.min(MAX_SLIMNESS * 2.0 * area / length) / (2.0 * area);
        for (i, spring) in self.springs.iter_mut().enumerate() {
            let dot = sides[(i + 1) % 3].dot(sides[(i + 2) % 3]);
            *spring -= STIFFNESS * (weight * span * span * dot) as f32;
        }
    }
}

/// The `nth` of a sequence of points that spreads evenly over the third of a triangle between its
/// middle and one side, as shares of the corners (Roberts's R2 sequence, folded).
fn place(nth: usize) -> [f32; 3] {
    let at = (Vec2::new(0.2, 0.5) + Vec2::new(0.754_877_7, 0.569_840_3) * nth as f32).fract();
    let Vec2 { x: along, y: inward } = if at.x + at.y > 1.0 { 1.0 - at } else { at };
    let third = inward / 3.0;
    [1.0 - along - inward + third, along + third, third]
}
