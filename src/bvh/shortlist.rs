//! A few triangles that stopped recent rays. A ray near those is mostly stopped by one of them too,
//! and so needs no walk through the trees (Haines and Greenberg's shadow cache, 1986).

use fearless_simd::{Level, dispatch};
use glam::Vec3;

use super::pack::{Pack, Shear};
use super::tree::LANES;
use super::{Bvh, Faces};
use crate::Ray;
use crate::bits::Ones;

const PACKS: usize = 2;

pub(crate) struct Shortlist {
    packs: [Pack; PACKS],
    /// The place that is overwritten next.
    next: usize,
    level: Level,
}

impl Bvh {
    /// An empty list.
    pub fn shortlist(&self) -> Shortlist {
        Shortlist { packs: [Pack::EMPTY; PACKS], next: 0, level: self.level }
    }
}

impl Shortlist {
    /// Takes a triangle in the rays' frame, in place of the oldest.
    pub fn add(&mut self, corners: [Vec3; 3]) {
        self.packs[self.next / LANES].set(self.next % LANES, 0, corners);
        self.next = (self.next + 1) % (PACKS * LANES);
    }

    /// The distance to one of the triangles that lies ahead of `ray`.
    pub fn hit(&self, ray: Ray, faces: Faces) -> Option<f32> {
        dispatch!(self.level, simd => {
            let shear = Shear::of(ray);
            for pack in &self.packs {
                let Some(crossings) = shear.cross(simd, pack, faces) else { continue };
                for lane in Ones(crossings.lanes) {
                    if crossings.distances[lane] > 0.0 {
                        return Some(crossings.distances[lane]);
                    }
                }
            }
            None
        })
    }
}
