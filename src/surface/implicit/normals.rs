//! Normals: the formula's gradient or, where it has none, the mean of the triangles around.
//!
//! A normal whose x is NaN is open: it waits for [`from_neighbours`].

use fearless_simd::{dispatch, f32x16, prelude::*};
use glam::Vec3;

use super::SWEEP_SHARE;
use super::shell::{Shell, get, set};
use crate::formula::{BATCH, LANES, Source};
use crate::job::Job;
use crate::surface::sampler::Sampling;
use crate::{Result, memory};

/// The triangles between two checks for cancelling.
const TRIANGLES_A_REPORT: usize = 1 << 17;

/// Leaves every normal open.
pub(super) fn leave_open(shell: &mut Shell) -> Result<()> {
    shell.make_room_for_normals()?;
    shell.normals[0][..shell.vertex_count].fill(f32::NAN);
    Ok(())
}

/// Says whether any normal is left open.
pub(super) fn from_gradients(
    shell: &mut Shell,
    sampling: &mut Sampling,
    job: &Job,
) -> Result<bool> {
    shell.make_room(LANES, 0)?;
    shell.make_room_for_normals()?;
    let (count, mut any_open) = (shell.vertex_count, false);
    for start in (0..count).step_by(BATCH) {
        let end = count.min(start + BATCH);
        sampling.run_points(&shell.positions.each_ref().map(|axis| &axis[start..end]))?;
        let [_, gradient @ ..] = sampling.outputs::<4>();
        let vectors = start..end.next_multiple_of(LANES);
        let normals = shell.normals.each_mut().map(|axis| axis[vectors.clone()].as_chunks_mut().0);
        any_open |= dispatch!(job.options.simd.level, simd => normalize(simd, gradient, normals));
        sampling.report(job, || SWEEP_SHARE + (1.0 - SWEEP_SHARE) * (end as f32 / count as f32))?;
    }
    Ok(any_open)
}

/// A gradient that is 0, infinite or undefined gives NaN. Says whether any did.
#[inline(always)]
fn normalize<S: Simd>(
    simd: S,
    [along_x, along_y, along_z]: [Source; 3],
    [xs, ys, zs]: [&mut [[f32; LANES]]; 3],
) -> bool {
    let (one, mut sum) = (f32x16::splat(simd, 1.0), f32x16::splat(simd, 0.0));
    for i in 0..xs.len() {
        let (x, y, z) =
            (along_x.get(i).load(simd), along_y.get(i).load(simd), along_z.get(i).load(simd));
        // Scaled first, so that the squares neither overflow nor vanish.
        let scale = one / (x.abs() + y.abs() + z.abs());
        let (x, y, z) = (x * scale, y * scale, z * scale);
        let scale = one / (x * x + y * y + z * z).sqrt();
        let (x, y, z) = (x * scale, y * scale, z * scale);
        (xs[i], ys[i], zs[i]) = (x.to_array(), y.to_array(), z.to_array());
        sum += x;
    }
    sum.is_nan().any_true()
}

/// Gives each open normal the mean of its triangles', weighted by area. `step` is about as long as
/// their sides, and keeps the areas within range.
pub(super) fn from_neighbours(shell: &mut Shell, step: f32, job: &Job) -> Result<()> {
    let Shell { positions, normals, indices, marks: is_open, .. } = shell;
    memory::refill(
        is_open,
        normals[0][..shell.vertex_count].iter().map(|x| u32::from(x.is_nan())),
    )?;
    let open = || (0..is_open.len()).filter(|&vertex| is_open[vertex] != 0);

    open().for_each(|vertex| set(normals, vertex, Vec3::ZERO));
    let scale = step.recip();
    for triangles in indices[..shell.index_count].as_chunks::<3>().0.chunks(TRIANGLES_A_REPORT) {
        for triangle in triangles {
            let triangle = triangle.map(|vertex| vertex as usize);
            if triangle.iter().all(|&vertex| is_open[vertex] == 0) {
                continue;
            }
            let [a, b, c] = triangle.map(|vertex| get(positions, vertex));
            let face = ((b - a) * scale).cross((c - a) * scale);
            for vertex in triangle.into_iter().filter(|&vertex| is_open[vertex] != 0) {
                set(normals, vertex, get(normals, vertex) + face);
            }
        }
        job.progress(1.0)?;
    }
    for vertex in open() {
        let normal = get(normals, vertex).as_dvec3().try_normalize();
        set(normals, vertex, normal.map_or(Vec3::Y, |normal| normal.as_vec3()));
    }
    Ok(())
}
