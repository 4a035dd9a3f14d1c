//! Moves the vertices of another mesh outwards, by a formula of their positions.
//!
//! A vertex at `p` goes to `p + d m`, for the distance `d` and its direction `m`. A tangent `e` of
//! the source thus becomes `e + (grad d . e) m + d dm/de`, and two of those give the new normal.

mod base;
mod curvature;
mod joints;

use fearless_simd::{Level, dispatch, f32x16, mask32x16, prelude::*};
use glam::DVec3;

use self::base::Base;
use super::SurfaceDesc;
use super::frames::{Frames, Part};
use super::holes::is_defined;
use super::sampler::Sampler;
use crate::check::MAX_LENGTH;
use crate::formula::{BATCH, DISPLACEMENT, Form, LANES, Source, Vector};
use crate::job::Job;
use crate::mesh::{IndexSink, Outline, Plan, VertexSink, blocks};
use crate::{Attribute, Bounds, Mesh, Primitive, Result, Submesh, memory};

pub(super) fn build(mesh: &mut Mesh, desc: &SurfaceDesc) -> Result<()> {
    let source = desc.source.expect("the description was checked");
    mesh.rebuild(|plan: &mut DisplacePlan, job| plan.plan(desc, source, job))
}

#[derive(Default)]
struct DisplacePlan {
    outline: Outline,
    sampler: Sampler,
    base: Base,
    frames: Frames,
    /// The formula at each vertex.
    distances: Vec<Vector>,
    /// Whether `remainder` is drawn, in place of the source's indices.
    has_holes: bool,
    remainder: Vec<u32>,
    /// For mending: the area vectors of the triangles at each leading vertex, added up.
    fans: Vec<DVec3>,
}

impl DisplacePlan {
    fn plan(&mut self, desc: &SurfaceDesc, source: &Mesh, job: &mut Job) -> Result<()> {
        let count = source.vertex_count();
        let (vertices, indices) = (count as u64, source.index_count() as u64);
        job.afford(vertices, indices, "surface: the source's triangles", "Use a smaller source")?;
        self.base.follow(source, job)?;
        self.frames.resize(count.div_ceil(LANES))?;
        memory::resize(&mut self.distances, count.div_ceil(LANES), Vector::splat(0.0))?;
        memory::resize(&mut self.fans, count, DVec3::ZERO)?;

        let form = Form { signature: &DISPLACEMENT, derivatives: true, scattered: true };
        let mut sampling = self.sampler.start(desc, form, job)?;
        let (mut all_defined, mut all_sound) = (true, true);
        for start in (0..count).step_by(BATCH) {
            let end = count.min(start + BATCH);
            let points: [&[f32]; 3] = self.base.mesh.get(Attribute::Position);
            sampling.run_points(&points.map(|axis| &axis[start..end]))?;
            let vectors = start / LANES..end.div_ceil(LANES);
            let (defined, sound) = displace(
                job.options.simd.level,
                &sampling.outputs(),
                &self.base.seats[vectors.clone()],
                &mut self.distances[vectors.clone()],
                &mut self.frames,
                vectors.start,
            );
            (all_defined, all_sound) = (all_defined && defined, all_sound && sound);
            sampling.report(job, || end as f32 / count as f32)?;
        }

        self.has_holes = !all_defined;
        self.describe(job.options.simd.level)?;
        if self.has_holes {
            self.sampler.warn_of_holes(job);
        }
        if !all_sound {
            self.mend_normals();
        }
        Ok(())
    }

    /// Makes the outline: the source's, with new bounds, and without what has an undefined corner.
    fn describe(&mut self, level: Level) -> Result<()> {
        let (mesh, outline) = (&self.base.mesh, &mut self.outline);
        outline.vertex_count = mesh.outline().vertex_count;
        outline.attributes = mesh.outline().attributes.with(Attribute::Normal);
        outline.topology_key = self.base.topology_key;
        outline.submeshes.clear();
        self.remainder.clear();
        let distances: &[f32] = bytemuck::cast_slice(&self.distances);
        for (&submesh, &is_dense) in mesh.outline().submeshes.iter().zip(&self.base.dense) {
            let (first_index, mut indices) = (outline.index_count(), mesh.indices_of(&submesh));
            if self.has_holes {
                memory::reserve(&mut self.remainder, indices.len())?;
                let corners = if submesh.primitive == Primitive::Lines { 2 } else { 3 };
                let is_whole =
                    |part: &&[u32]| part.iter().all(|&i| is_defined(distances[i as usize]));
                self.remainder.extend(indices.chunks(corners).filter(is_whole).flatten());
                indices = &self.remainder[first_index..];
            }
            if indices.is_empty() {
                continue;
            }
            let bounds = if is_dense && !self.has_holes {
                let first = submesh.first_vertex as usize;
                let range = first..first + submesh.vertex_count as usize;
                Bounds::of_axes(level, self.frames.slices(Part::Position, range))
            } else {
                // Adding zero turns -0 into 0, as an `Extent` does.
                Bounds::around(
                    indices.iter().map(|&i| self.frames.get(Part::Position, i as usize) + 0.0),
                )
            };
            let (first_index, index_count) = (first_index as u32, indices.len() as u32);
            let kept = Submesh { first_index, index_count, bounds, ..submesh };
            memory::push(&mut outline.submeshes, kept)?;
        }
        if self.has_holes {
            outline.topology_key = Some(outline.key_from(&self.remainder));
        }
        Ok(())
    }

    /// Takes each missing normal from the triangles around it, on both sides of a smooth seam.
    fn mend_normals(&mut self) {
        let (frames, leaders) = (&mut self.frames, &self.base.joints.leaders);
        let indices = if self.has_holes { &self.remainder } else { &self.base.mesh.indices };
        self.fans.fill(DVec3::ZERO);
        for corners in triangles(&self.outline, indices) {
            if corners.iter().any(|&vertex| frames.lacks_normal(vertex)) {
                let [a, b, c] = corners.map(|vertex| frames.get(Part::Position, vertex).as_dvec3());
                let area = (b - a).cross(c - a);
                corners.iter().for_each(|&vertex| self.fans[leaders[vertex] as usize] += area);
            }
        }
        for (vertex, &leader) in leaders.iter().enumerate() {
            if frames.lacks_normal(vertex) {
                let (direction, tangent) = self.base.direction_and_tangent(vertex);
                let old = self.base.joints.normals[vertex].as_dvec3();
                let normal = self.fans[leader as usize].normalize_or(old);
                // The old tangent, raised along the direction until it lies in the new plane.
                let facing = normal.dot(direction);
                let along = (tangent * facing - direction * normal.dot(tangent)) * facing;
                frames.orient(vertex, normal.as_vec3(), along);
            }
        }
    }
}

/// The corners of each triangle. `indices` are those of all the submeshes.
fn triangles<'a>(outline: &'a Outline, indices: &'a [u32]) -> impl Iterator<Item = [usize; 3]> {
    let faces = outline.submeshes.iter().filter(|part| part.primitive == Primitive::Triangles);
    faces
        .flat_map(|part| {
            indices[part.first_index as usize..][..part.index_count as usize].as_chunks().0
        })
        .map(|&[a, b, c]| [a as usize, b as usize, c as usize])
}

/// Moves one run's vertices, from the vector `first` on. Says whether all their distances are
/// defined, and all have normals. A vertex with no distance stays where it is.
#[inline(never)]
fn displace(
    level: Level,
    outputs: &[Source; 4],
    seats: &[base::Seats],
    distances: &mut [Vector],
    frames: &mut Frames,
    first: usize,
) -> (bool, bool) {
    dispatch!(level, simd => {
        let zero = f32x16::splat(simd, 0.0);
        let mut all_defined = mask32x16::splat(simd, true);
        let mut all_sound = all_defined;
        for (i, (seats, kept)) in seats.iter().zip(distances).enumerate() {
            let [position, direction, tangent, bitangent, turn_along, turn_across] = seats;
            *kept = outputs[0].get(i);
            let defined = kept.load(simd).abs().simd_le(MAX_LENGTH);
            let distance = defined.select(kept.load(simd), zero);
            let (mut rise_along, mut rise_across) = (zero, zero);
            for c in 0..3 {
                let slope = outputs[1 + c].get(i).load(simd);
                rise_along += slope * tangent[c].load(simd);
                rise_across += slope * bitangent[c].load(simd);
            }
            let [mut point, mut along, mut across] = [[zero; 3]; 3];
            for c in 0..3 {
                let outwards = direction[c].load(simd);
                point[c] = position[c].load(simd) + distance * outwards;
                along[c] = tangent[c].load(simd) + rise_along * outwards + distance * turn_along[c].load(simd);
                across[c] = bitangent[c].load(simd) + rise_across * outwards + distance * turn_across[c].load(simd);
            }
            all_defined &= defined;
            all_sound &= frames.store(simd, first + i, point, along, across);
        }
        (all_defined.all_true(), all_sound.all_true())
    })
}

impl Plan for DisplacePlan {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        for range in blocks(self.outline.vertex_count) {
            let mut block = self.base.mesh.block(range.clone());
            block.set(Attribute::Position, self.frames.slices(Part::Position, range.clone()));
            block.set(Attribute::Normal, self.frames.slices(Part::Normal, range.clone()));
            if self.outline.attributes.has(Attribute::Tangent) {
                let [.., sign] = block.get::<4>(Attribute::Tangent);
                let [x, y, z] = self.frames.slices(Part::Tangent, range);
                block.set(Attribute::Tangent, [x, y, z, sign]);
            }
            sink.push(&block);
        }
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        let indices = if self.has_holes { &self.remainder } else { &self.base.mesh.indices };
        for part in &self.outline.submeshes {
            sink.push(
                part.primitive,
                &indices[part.first_index as usize..][..part.index_count as usize],
                0,
            );
        }
    }
}
