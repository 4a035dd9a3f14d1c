//! Bringing together positions that are nearly the same.

use foldhash::HashMap;
use glam::DVec3;

use crate::job::Job;
use crate::lists::NONE;
use crate::mesh::OwnedMesh;
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Result, memory};

/// Moves each place to the nearest earlier one within `distance` that has not moved itself. So a
/// row of close points does not run together into one.
pub fn snap(mesh: &OwnedMesh, places: &mut [u32], distance: f32, job: &Job) -> Result<()> {
    /// Adding this rounds a number to a whole one, which the bits of the sum then tell apart.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    let distance = f64::from(distance);
    // In cells this wide, most searches look at one or two.
    let per_unit = 1.0 / (distance * 12.0);
    let cell = |point: DVec3| (point * per_unit + ROUNDER).to_array().map(f64::to_bits);
    let position = |vertex: u32| mesh.vector(Attribute::Position, vertex as usize).as_dvec3();
    // Cells that share a key only make a longer list.
    let key = |[x, y, z]: [u64; 3]| {
        (x.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32) ^ y)
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            .rotate_left(32)
            ^ z
    };

    let mut lasts = HashMap::<u64, u32>::default();
    let count = places.iter().enumerate().filter(|&(v, &place)| place as usize == v).count();
    lasts.try_reserve(count).map_err(memory::refused)?;
    let mut befores = memory::filled(places.len(), NONE)?;
    let mut pace = Pace::over(job, 0.0..1.0);
    for vertex in 0..places.len() {
        pace.step(LOOKUP, vertex as f32 / places.len() as f32)?;
        if places[vertex] as usize != vertex {
            places[vertex] = places[places[vertex] as usize];
            continue;
        }
        let point = position(vertex as u32);
        let (low, high) = (cell(point - distance), cell(point + distance));
        let straddled = (0..3).fold(0, |axes, i| axes | usize::from(low[i] != high[i]) << i);
        let mut nearest = (distance * distance, NONE);
        for pick in (0..=straddled).filter(|pick| pick & !straddled == 0) {
            let cell = [0, 1, 2].map(|i| if pick >> i & 1 == 0 { low[i] } else { high[i] });
            let mut other = lasts.get(&key(cell)).copied().unwrap_or(NONE);
            while other != NONE {
                let found = (position(other).distance_squared(point), other);
                nearest = if found < nearest { found } else { nearest };
                other = befores[other as usize];
            }
        }
        match nearest.1 {
            NONE => befores[vertex] = lasts.insert(key(cell(point)), vertex as u32).unwrap_or(NONE),
            other => places[vertex] = other,
        }
    }
    Ok(())
}
