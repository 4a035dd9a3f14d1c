//! Measures one point of a surface, with rays. Lengths are in LDraw units.

use glam::{Vec2, Vec3};

use crate::Ray;
use crate::bvh::{Bvh, Caster, Faces, Hit};

/// What lies further off than this shuts out no light: two studs.
const REACH: f32 = 40.0;

/// A point from which no ray gets this far is taken to be out of sight.
const CLEAR: f32 = 4.0 * REACH;

/// The least and the greatest thickness.
const THINNEST: f32 = 0.1;
const THICKEST: f32 = 40.0;

/// The wall of a brick. Thicknesses are averaged as `WALL / (WALL + thickness)`, which falls as the
/// light that gets through does, so the rim of a thin wall does not make it count as thick.
const WALL: f32 = 4.0;

/// Rays start this far off a face, so that they pass what lies in its plane.
const LIFT: f32 = 0.05;

/// The rays that measure occlusion at a point.
const RAYS: usize = 16;

/// The tangent of the angle by which the rays that measure thickness lean.
const LEAN: f32 = 0.5;

/// A surface with more than this error dips into the parts that it stands for, and still shows
/// there. So where it seems to be out of sight, no more than `BURIED` of its light is shut out.
const COARSE: f32 = 2.0;
const BURIED: f32 = 0.3;

/// The leaves that a ray may visit. Only parts that are piled in one place need more.
const FUEL: u64 = 512;

/// The cosine and the sine of the golden angle.
const GOLDEN_TURN: Vec2 = Vec2::new(-0.737_368_9, 0.675_490_3);

/// The faces that rays meet, in the frame of the surface that is baked.
pub(crate) struct Surroundings<'a> {
    pub bvh: &'a Bvh,
    /// Whether a face shuts out light.
    pub is_opaque: &'a (dyn Fn(Hit) -> bool + Sync),
    /// The length of an LDraw unit.
    pub unit: f32,
    /// How far the surface may lie from these faces, if it only stands for them.
    pub error: f32,
}

/// Directions about a normal, more often steep by the cosine: a turn of Vogel's spiral, lifted off
/// its disc. Neighbouring points share theirs, so what is wrong with so few does not show as noise.
pub struct Fan([Vec3; RAYS]);

impl Fan {
    /// The `nth` of `count` fans that make up one spiral.
    pub fn new(normal: Vec3, nth: usize, count: usize) -> Self {
        let (u, v) = normal.any_orthonormal_pair();
        let mut turn = (0..nth * RAYS).fold(Vec2::X, |turn, _| turn.rotate(GOLDEN_TURN));
        Self(std::array::from_fn(|ray| {
            turn = turn.rotate(GOLDEN_TURN);
            let square = (ray as f32 + (nth as f32 + 0.5) / count as f32) / RAYS as f32;
            (u * turn.x + v * turn.y) * square.sqrt() + normal * (1.0 - square).sqrt()
        }))
    }
}

/// What holds at a point.
pub struct Sample {
    /// How thin it is, and how much light is shut out. Both are from 0 to 1.
    pub value: Vec2,
    pub is_in_sight: bool,
}

/// The thickness and the occlusion that a sample's value, or a fit to many, stands for.
pub fn to_uv(value: Vec2) -> [f32; 2] {
    let thickness = WALL / value.x.max(thinness(THICKEST)) - WALL;
    // Adding zero turns -0 into 0.
    [thickness.clamp(THINNEST, THICKEST), value.y.clamp(0.0, 1.0) + 0.0]
}

fn thinness(thickness: f32) -> f32 {
    WALL / (WALL + thickness)
}

/// Casts one thread's rays.
pub struct Probe<'a> {
    caster: Caster<'a>,
    around: &'a Surroundings<'a>,
    /// That of the surroundings, in LDraw units.
    error: f32,
}

impl<'a> Probe<'a> {
    pub fn new(around: &'a Surroundings<'a>) -> Self {
        Self { caster: around.bvh.caster(), around, error: around.error / around.unit }
    }

    pub fn unit(&self) -> f32 {
        self.around.unit
    }

    pub fn sample(&mut self, point: Vec3, normal: Vec3, fan: &Fan) -> Sample {
        let unit = self.unit();
        let lift = LIFT + 4.0 * f32::EPSILON * point.abs().max_element() / unit;
        let origin = point + normal * ((lift + self.error / 2.0) * unit);
        let (mut shut, mut is_in_sight) = (0.0, false);
        for (index, direction) in fan.0.into_iter().enumerate() {
            // The last skims the face, and would get far through any slit.
            let seeks_sight = !is_in_sight && index < RAYS - 1;
            let ray = Ray { origin, direction: direction * unit };
            match self.nearest_opaque(ray, if seeks_sight { CLEAR } else { REACH }) {
                Some(distance) => shut += (1.0 - distance / REACH).max(0.0),
                None => is_in_sight |= seeks_sight,
            }
        }
        let most = if self.error > COARSE && !is_in_sight { BURIED } else { 1.0 };
        let thinness = self.thinness(point, normal, lift);
        Sample { value: Vec2::new(thinness, (shut / RAYS as f32).min(most)), is_in_sight }
    }

    fn nearest_opaque(&mut self, ray: Ray, end: f32) -> Option<f32> {
        let (mut nearest, is_opaque) = (None, self.around.is_opaque);
        self.caster.fuel = FUEL;
        self.caster.cast(ray, 0.0..end, Faces::Both, &mut |hit| match is_opaque(hit) {
            true => *nearest.insert(hit.distance),
            false => f32::INFINITY,
        });
        nearest
    }

    /// By the depths at which four rays come out (Shapira, Shamir and Cohen-Or's shape diameter,
    /// 2008). They lean, so that the rim of a thin wall is thin too. Studs stand on a face that has
    /// no holes for them, so only the back of a face ends the plastic.
    fn thinness(&mut self, mut origin: Vec3, normal: Vec3, lift: f32) -> f32 {
        let (unit, error) = (self.unit(), self.error);
        self.caster.fuel = FUEL;
        if error > 0.0 {
            let inward = Ray { origin, direction: -normal * unit };
            let entry = self.caster.first(inward, -error - lift..error + REACH, Faces::Fronts);
            origin += inward.direction * entry.map_or(0.0, |hit| hit.distance);
        }
        let (u, v) = normal.any_orthonormal_pair();
        let depths = [u, v, -u, -v].map(|side| {
            let ray = Ray { origin, direction: (side * LEAN - normal) * unit };
            self.caster
                .first(ray, lift..THICKEST, Faces::Backs)
                .map_or(THICKEST, |hit| hit.distance)
        });
        depths.map(thinness).iter().sum::<f32>() / 4.0
    }
}
