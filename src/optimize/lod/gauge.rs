//! Measures how far a level lies from the full model, by sampling each against the other (Cignoni,
//! Rocchini and Scopigno, "Metro", 1998). Only what can be seen from outside is sampled, as often as
//! it is seen.

use glam::Vec3;

use crate::bvh::{Bvh, Faces};
use crate::job::Job;
use crate::mesh::{Affine, Attributes, OwnedMesh};
use crate::optimize::dice::Dice;
use crate::optimize::faces;
use crate::optimize::soup::{Placed, Soup};
use crate::{Attribute, Primitive, Ray, Result, memory};

/// The share of what is in view that lies within the error. The rest is the odd corner of a hollow,
/// which would hold a level back until it was a speck.
const WITHIN: f32 = 0.99;

/// The points that are tried on a surface: 16 for each triangle, within these bounds.
const TRIES: (usize, usize) = (1 << 11, 1 << 16);

/// A surface, and points of it that are in view.
pub struct Gauge {
    bvh: Bvh,
    samples: Vec<Vec3>,
}

impl Gauge {
    pub fn of(placed: &[Placed], job: &Job) -> Result<Self> {
        let bvh = faces::bvh(placed, job)?;
        let samples = samples(placed, &bvh, job)?;
        Ok(Self { bvh, samples })
    }

    /// The greater of the distances from this surface to `level`, and from `level` to this one.
    pub fn error_of(&self, level: &Soup, job: &Job) -> Result<f32> {
        let mut mesh = OwnedMesh::new(Attributes::of(&[Attribute::Position]));
        mesh.add_vertices(level.vertices.len())?;
        for (index, vertex) in level.vertices.iter().enumerate() {
            mesh.set(Attribute::Position, index, vertex.position.to_array());
        }
        mesh.indices = memory::copied(level.triangles.as_flattened())?;
        mesh.end_submesh(Primitive::Triangles)?;
        let whole =
            Placed { mesh_index: 0, mesh: &mesh, materials: &[0], to_group: Affine::IDENTITY };
        let other = Self::of(&[whole], job)?;
        Ok(self.distance_to(&other, job)?.max(other.distance_to(self, job)?))
    }

    fn distance_to(&self, other: &Self, job: &Job) -> Result<f32> {
        let mut distances = Vec::new();
        memory::reserve(&mut distances, self.samples.len())?;
        for some in self.samples.chunks(1024) {
            job.progress(1.0)?;
            distances.extend(some.iter().map(|&point| other.bvh.distance(point)));
        }
        distances.retain(|distance| distance.is_finite());
        distances.sort_unstable_by(f32::total_cmp);
        Ok(distances.get((distances.len() as f32 * WITHIN) as usize).copied().unwrap_or(0.0))
    }
}

/// Spreads points evenly over the faces, and keeps each from which one random line is clear.
fn samples(placed: &[Placed], bvh: &Bvh, job: &Job) -> Result<Vec<Vec3>> {
    let survey = faces::survey(placed, job, 0.0..0.2, |_| true)?;
    let Some(bounds) = survey.bounds.filter(|_| survey.area > 0.0) else { return Ok(Vec::new()) };
    let clearance = 1e-5 * bounds.min.abs().max(bounds.max.abs()).max_element();
    let triangles: usize = placed.iter().map(|it| it.mesh.indices.len() / 3).sum();
    let tries = triangles.saturating_mul(16).clamp(TRIES.0, TRIES.1);
    let step = survey.area / tries as f64;

    let (mut dice, mut caster, mut samples) = (Dice::new(0), bvh.caster(), Vec::new());
    memory::reserve(&mut samples, tries + 1)?;
    let (mut tried, mut area, mut next) = (0.0, 0.0, step * dice.fine_share());
    faces::each(placed, job, 0.2..1.0, |face| {
        area += face.area();
        while next < area {
            tried += 1.0;
            next = step * (tried + dice.fine_share());
            let (point, normal) = (dice.within(face.corners), face.normal());
            let ray = Ray { origin: point + normal * clearance, direction: dice.away_from(normal) };
            // What would hide it from an eye, this line meets from the back.
            if caster.first(ray, 0.0..f32::INFINITY, Faces::Backs).is_none() {
                samples.push(point);
            }
        }
    })?;
    Ok(samples)
}
