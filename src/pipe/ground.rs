//! Two grounds that need no physics engine.

use glam::Vec3;

use crate::{Error, Ground, Hit, Ray, Result};

/// The answers to [`rays`](super::rays).
impl Ground for &[Hit] {
    fn cast(&mut self, rays: &[Ray], hits: &mut [Hit]) -> Result<()> {
        if self.len() != rays.len() {
            let (given, needed) = (self.len(), rays.len());
            return Err(Error::invalid(format!("pipe: there are {given} hits for {needed} rays")));
        }
        hits.copy_from_slice(self);
        Ok(())
    }
}

/// Ground given as y at (x, z), for a space in which Y is up. Where it is not finite there is none.
pub struct HeightGround<F>(pub F);

impl<F: FnMut(f32, f32) -> f32> Ground for HeightGround<F> {
    fn cast(&mut self, rays: &[Ray], hits: &mut [Hit]) -> Result<()> {
        for (ray, hit) in rays.iter().zip(hits) {
            if ray.direction != Vec3::NEG_Y {
                return Err(Error::invalid("pipe: a HeightGround needs a space in which Y is up"));
            }
            let Vec3 { x, z, .. } = ray.origin;
            let y = self.0(x, z);
            if y.is_finite() {
                let along_x = slope(x, y, |x| self.0(x, z));
                let along_z = slope(z, y, |z| self.0(x, z));
                *hit =
                    Hit { point: Vec3::new(x, y, z), normal: Vec3::new(-along_x, 1.0, -along_z) };
            }
        }
        Ok(())
    }
}

/// The gentler of the slopes on the two sides of `at`, so that a cliff beside it does not count.
fn slope(at: f32, height: f32, mut height_at: impl FnMut(f32) -> f32) -> f32 {
    let reach = 1.0 / 512.0 + at.abs() * 1e-5;
    let slopes =
        [at - reach, at + reach].map(|beside| (height_at(beside) - height) / (beside - at));
    let finite = slopes.into_iter().filter(|slope| slope.is_finite());
    finite.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
}
