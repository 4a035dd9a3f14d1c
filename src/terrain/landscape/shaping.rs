//! The height map, and the steps from a share to a height: the island, the curve and the scale.
//! Saved worlds depend on the order of the operations here.

use fearless_simd::{Level, dispatch};

use super::Window;
use crate::Result;
use crate::check::Check;
use crate::mesh::{BLOCK, blocks};
use crate::terrain::desc::MAX_SHARE;
use crate::terrain::{HeightMap, TerrainDesc};

/// The column (axis 0) or row (axis 1) of the endless grid that is `window`'s `index`th.
#[inline(always)]
fn cell(desc: &TerrainDesc, window: &Window, axis: usize, index: usize) -> i64 {
    [desc.origin_column, desc.origin_row][axis].saturating_add(window.cell(axis, index))
}

/// Copies the shares of `window` from `map`.
pub(super) fn read_map(
    map: HeightMap,
    desc: &TerrainDesc,
    window: &Window,
    out: &mut [f32],
    stride: usize,
) -> Result<()> {
    let width = map.width as usize;
    let sides = [width, map.values.len() / width];
    let at = |axis, i| cell(desc, window, axis, i).clamp(0, sides[axis] as i64 - 1) as usize;
    for row in 0..window.rows {
        let from = &map.values[at(1, row) * width..][..width];
        let shares = &mut out[row * stride..][..window.columns];
        for (column, share) in shares.iter_mut().enumerate() {
            *share = from[at(0, column)];
        }
        // A fold is vectorised, where a search is not.
        if shares.iter().fold(true, |good, share| good & (share.abs() <= MAX_SHARE)) {
            continue;
        }
        for (column, &share) in shares.iter().enumerate() {
            let field = format!("height_map at column {}, row {}", at(0, column), at(1, row));
            Check("terrain").within(&field, share, -MAX_SHARE..=MAX_SHARE)?;
        }
    }
    Ok(())
}

/// Turns the shares of `window` into heights.
pub(super) fn shape(
    level: Level,
    desc: &TerrainDesc,
    window: &Window,
    out: &mut [f32],
    stride: usize,
) {
    let has_island = desc.island_size > 0.0;
    let radii_a_cell = 2.0 * f64::from(desc.cell_size) / f64::from(desc.island_size);
    // The square of the way from the island's middle along one axis, in radii.
    let squared = |axis, index| {
        let radii = (cell(desc, window, axis, index) as f64 * radii_a_cell - 1.0).clamp(-2.0, 2.0);
        (radii * radii) as f32
    };
    let steepness = 1.0 / desc.island_falloff.max(1e-9);
    let mut columns = [0.0; BLOCK];
    dispatch!(level, _ => for strip in blocks(window.columns) {
        if has_island {
            for (square, column) in columns.iter_mut().zip(strip.clone()) {
                *square = squared(0, column);
            }
        }
        for row in 0..window.rows {
            let shares = &mut out[row * stride..][strip.clone()];
            if has_island {
                let row = squared(1, row);
                for (share, column) in shares.iter_mut().zip(&columns) {
                    let inland = ((1.0 - (column + row).sqrt()) * steepness).clamp(0.0, 1.0);
                    *share *= inland * inland * (3.0 - 2.0 * inland);
                }
            }
            if !desc.curve.is_empty() {
                follow(desc.curve, shares);
            }
            for share in shares {
                *share *= desc.height;
            }
        }
    });
}

/// Maps `shares` through `curve`. Below 0 and above 1, its ends go on.
fn follow(curve: &[f32], shares: &mut [f32]) {
    // From here on, a float has no fraction, and its low bits count whole numbers.
    const WHOLE: f32 = (1 << 23) as f32;
    let (last, spans) = (curve.len() - 1, (curve.len() - 1) as f32);
    // Only the look-ups are done one by one.
    let (mut befores, mut ends) = ([0; BLOCK], [[0.0; BLOCK]; 2]);
    for (share, before) in shares.iter_mut().zip(&mut befores) {
        let at = share.clamp(0.0, 1.0) * spans;
        let whole = (at + WHOLE) - WHOLE;
        let whole = if whole > at { whole - 1.0 } else { whole };
        (*before, *share) = ((whole + WHOLE).to_bits() as u16, at - whole);
    }
    let [froms, tos] = &mut ends;
    for ((&before, from), to) in befores[..shares.len()].iter().zip(&mut *froms).zip(&mut *tos) {
        let before = usize::from(before);
        (*from, *to) = (curve[last.min(before)], curve[last.min(before + 1)]);
    }
    for ((share, &from), &to) in shares.iter_mut().zip(&*froms).zip(&*tos) {
        *share = from + (to - from) * *share;
    }
}
