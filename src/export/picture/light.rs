//! A sun that casts soft shadows, and a sky that reaches less far into corners.
//!
//! Both effects look at points spread over a disc. Each sample of a pixel takes a different few of
//! them, and averaging the pixel gathers them all (Keller and Heidrich's interleaved sampling).

use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3};

use super::THUMBNAIL_SIDE;
use super::camera::Camera;
use super::raster::DepthMap;
use crate::Result;
use crate::export::geometry::Piece;
use crate::scene::Material;

/// The way to the sun on screen: it is behind the viewer's left shoulder, whatever the view.
const TO_SUN: Vec3 = Vec3::new(-0.6, 0.64, 0.48);
const SUN: Vec3 = Vec3::new(0.68, 0.64, 0.56);
const SKY_ABOVE: Vec3 = Vec3::new(0.48, 0.51, 0.58);
const SKY_BELOW: Vec3 = Vec3::new(0.21, 0.20, 0.19);

/// The side of the sun's depth map, and the radius of a shadow's soft edge in it, in samples.
const SHADOW_MAP_SIDE: usize = 2048;
const SHADOW_BLUR: f32 = 4.0;
/// The side of that map for a thumbnail, whose time would otherwise all go into it.
const SMALL_SHADOW_MAP_SIDE: usize = 512;
/// How far off a surface can shut out the sky, as a share of the picture's shorter side.
const CORNER_REACH: f32 = 0.025;
const TAPS_PER_SAMPLE: usize = 4;

pub(super) struct Lighting<'a> {
    seen: &'a DepthMap,
    sunlit: DepthMap,
    /// From the eye's screen to the sun's.
    to_sun_screen: DAffine3,
    sun_turn: DMat3,
    /// Along each side of a pixel.
    samples: usize,
    /// For each sample of a pixel, its points of the unit disc.
    taps: Vec<[Vec2; TAPS_PER_SAMPLE]>,
    corner_reach: f32,
}

impl<'a> Lighting<'a> {
    pub fn new(opaque: &[Piece], eye: &Camera, seen: &'a DepthMap, samples: usize) -> Result<Self> {
        let to_sun = TO_SUN.as_dvec3().normalize();
        let right = DVec3::Y.cross(to_sun).normalize();
        let sun_turn = DMat3::from_cols(right, to_sun.cross(right), to_sun).transpose();
        let is_small = eye.size[0].max(eye.size[1]) <= THUMBNAIL_SIDE as usize * samples;
        let side = if is_small { SMALL_SHADOW_MAP_SIDE } else { SHADOW_MAP_SIDE };
        let sun = Camera::framing(opaque, sun_turn * eye.turn, [side; 2]);

        let per_pixel = samples * samples;
        let tap = |nth: usize| sunflower(nth, per_pixel * TAPS_PER_SAMPLE);
        let taps =
            (0..per_pixel).map(|sample| std::array::from_fn(|i| tap(i * per_pixel + sample)));
        Ok(Self {
            seen,
            sunlit: DepthMap::of(opaque, &sun)?,
            to_sun_screen: sun.to_screen * eye.to_screen.inverse(),
            sun_turn,
            samples,
            taps: taps.collect(),
            corner_reach: CORNER_REACH * eye.size[0].min(eye.size[1]) as f32,
        })
    }

    /// The light that a surface sends to the eye. `normal` is on screen, and `color` is linear.
    pub fn shade(
        &self,
        x: usize,
        y: usize,
        depth: f32,
        normal: Vec3,
        color: Vec3,
        material: &Material,
    ) -> Vec3 {
        let point = Vec3::new(x as f32, y as f32, depth);
        let taps = &self.taps[y % self.samples * self.samples + x % self.samples];
        let facing = normal.dot(TO_SUN);
        let sun = if facing > 0.0 {
            SUN * facing * self.sun_share(point, normal, taps)
        } else {
            Vec3::ZERO
        };
        let sky =
            SKY_BELOW.lerp(SKY_ABOVE, 0.5 + 0.5 * normal.y) * self.sky_share(point, normal, taps);

        // Schlick's stand-in for a power of the cosine.
        let cosine = normal.dot((TO_SUN + Vec3::Z).normalize()).max(0.0);
        let gloss = 1.0 - material.roughness;
        let power = 8.0 + 200.0 * gloss * gloss;
        let highlight = gloss * cosine / (power - power * cosine + cosine);
        let mirror = Vec3::splat(0.12).lerp(color * 1.5, material.metallic);

        let diffuse = color * (sun + sky) * (1.0 - 0.25 * material.metallic);
        let lit = diffuse + mirror * (sun * highlight + sky * 0.12);
        lit.lerp(color, material.emission).min(Vec3::ONE)
    }

    fn sun_share(&self, point: Vec3, normal: Vec3, taps: &[Vec2]) -> f32 {
        // Lifting the point off its surface keeps the surface from shading itself.
        let lift = self.sun_turn * normal.as_dvec3() * f64::from(SHADOW_BLUR + 1.5);
        let point = (self.to_sun_screen.transform_point3(point.as_dvec3()) + lift).as_vec3();
        let is_lit = |&&tap: &&Vec2| {
            let nearest = self.sunlit.point_near(point.truncate() + tap * SHADOW_BLUR);
            nearest.is_none_or(|nearest| nearest.z <= point.z)
        };
        taps.iter().filter(is_lit).count() as f32 / taps.len() as f32
    }

    /// Screen-space ambient occlusion: what is close by and above the surface hides some sky.
    fn sky_share(&self, point: Vec3, normal: Vec3, taps: &[Vec2]) -> f32 {
        let near = taps.iter().map(|&tap| point.truncate() + tap * self.corner_reach);
        let hidden = near.filter_map(|at| self.seen.point_near(at)).map(|other| {
            let distance = other.distance(point).max(1.0);
            let rise = (normal.dot(other - point) / distance - 0.1).max(0.0);
            rise * (1.0 - distance / (4.0 * self.corner_reach)).max(0.0)
        });
        (1.0 - 2.0 * hidden.sum::<f32>() / taps.len() as f32).max(0.0)
    }
}

/// The `nth` of `count` points that are spread evenly over the unit disc (Vogel's spiral).
fn sunflower(nth: usize, count: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let (sin, cos) = libm::sincosf(nth as f32 * GOLDEN_ANGLE);
    Vec2::new(cos, sin) * ((nth as f32 + 0.5) / count as f32).sqrt()
}
