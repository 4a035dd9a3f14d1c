//! The open faces on one side of a brick's cells.
//!
//! An opaque cell hides any face, and a transparent cell hides that of its *twin*: an equal cell.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::masks::{Masks, SeeThrough, word_at, word_steps};
use super::rows::Lane;
use super::scan::Brick;
use super::words::low_bits;
use crate::bits::Ones;
use crate::voxel::quads::{BRICK, Side, X, Y, Z};

/// For each plane, a bit for each row that has faces. Other rows of [`Masks::faces`] mean nothing.
pub type OpenRows = [u64; BRICK];

/// Fills in [`Masks::faces`], eight words at a time.
pub fn find(level: Level, masks: &mut Masks, side: Side) -> OpenRows {
    dispatch!(level, simd => match (side.axis == Y, masks.see_through.is_some()) {
        (false, false) => find_with::<_, false, false>(simd, masks, side),
        (false, true) => find_with::<_, false, true>(simd, masks, side),
        (true, false) => find_with::<_, true, false>(simd, masks, side),
        (true, true) => find_with::<_, true, true>(simd, masks, side),
    })
}

/// A slab is one plane, unless the side `IS_LEVEL`: then it holds a row of every plane.
#[inline(always)]
fn find_with<S: Simd, const IS_LEVEL: bool, const SEES_THROUGH: bool>(
    simd: S,
    masks: &mut Masks,
    side: Side,
) -> OpenRows {
    let (height, [plane_step, _]) = (masks.size[Y].min(BRICK), word_steps(side.axis));
    let mut open_rows = [0; BRICK];
    let none = u64x8::splat(simd, 0);
    for slab in Ones(masks.used[if side.axis == X { X } else { Z }]) {
        let here = word_at(slab as isize, 0);
        let front = if side.is_high { here + plane_step } else { here - plane_step };
        let (mut filled, hiding) =
            (&masks.opaque[here..][..BRICK], &masks.opaque[front..][..BRICK]);
        let mut twins = [filled; 3];
        if SEES_THROUGH && let Some(SeeThrough { filled: all, transparent }) = &masks.see_through {
            filled = &all[here..][..BRICK];
            let same = &masks.same[side.axis][here.min(front)..][..BRICK];
            twins = [&transparent[here..][..BRICK], &transparent[front..][..BRICK], same];
        }
        let out = &mut masks.faces[here..][..BRICK];
        let mut closed_rows = 0;
        for y in (0..BRICK).step_by(8).take_while(|&y| y < height) {
            let mut faces = eight(simd, filled, y) & !eight(simd, hiding, y);
            if SEES_THROUGH {
                let [here, front, same] = twins;
                faces &= !(eight(simd, here, y) & eight(simd, front, y) & eight(simd, same, y));
            }
            faces.store_slice(&mut out[y..y + 8]);
            let is_closed = faces.simd_eq(none);
            if IS_LEVEL {
                let open = is_closed.select(none, u64x8::splat(simd, 1 << slab));
                (eight(simd, &open_rows, y) | open).store_slice(&mut open_rows[y..y + 8]);
            } else {
                closed_rows |= is_closed.to_bitmask() << y;
            }
        }
        if !IS_LEVEL {
            open_rows[slab] = !closed_rows & low_bits(height);
        }
    }
    // The last vector may have reached into the rim.
    open_rows[masks.size[side.axis]..].fill(0);
    open_rows
}

#[inline(always)]
fn eight<S: Simd>(simd: S, words: &[u64], first: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &words[first..first + 8])
}

/// Takes out the faces whose twin is in the rim, of which the masks know too little.
pub fn hide_twins_in_rim<C: Lane>(
    brick: &Brick<C>,
    masks: &mut Masks,
    side: Side,
    open_rows: &mut OpenRows,
) {
    let Some(SeeThrough { transparent, .. }) = &masks.see_through else { return };
    let (last, mut beyond) = (masks.size[side.axis] - 1, [0; 3]);
    beyond[side.axis] = if side.is_high { last as isize + 1 } else { -1 };
    let Some(rim) = brick.rim_from(beyond) else { return };

    let plane = if side.is_high { last } else { 0 };
    let cells = &brick.cells[plane * brick.steps[side.axis]..];
    let [across, up] = side.plane().map(|axis| brick.steps[axis]);
    let [plane_step, row_step] = word_steps(side.axis);
    for row in Ones(open_rows[plane]) {
        let word = word_at(0, 0) + plane * plane_step + row * row_step;
        for place in Ones(masks.faces[word] & transparent[word]) {
            let at = row * up + place * across;
            masks.faces[word] ^= u64::from(cells[at] == rim[at]) << place;
        }
        open_rows[plane] ^= u64::from(masks.faces[word] == 0) << row;
    }
}

/// A bit for each plane that has faces.
pub fn open_planes(open_rows: &OpenRows) -> u64 {
    open_rows.iter().rev().fold(0, |bits, &rows| bits * 2 + u64::from(rows != 0))
}

/// The least and the greatest corner of the faces, if there are any, in a brick at `origin`.
pub fn corners(
    masks: &Masks,
    side: Side,
    open_rows: &OpenRows,
    origin: [usize; 3],
) -> Option<[[i32; 3]; 2]> {
    let (planes, [across, up]) = (open_planes(open_rows), side.plane());
    if planes == 0 {
        return None;
    }
    let span = |bits: u64| [bits.trailing_zeros(), u64::BITS - bits.leading_zeros()];
    let [plane_step, row_step] = word_steps(side.axis);
    let mut places = 0;
    for plane in Ones(planes) {
        for row in Ones(open_rows[plane]) {
            places |= masks.faces[word_at(0, 0) + plane * plane_step + row * row_step];
        }
        // The faces reach no further than the cells.
        if span(places) == span(masks.used[across]) {
            break;
        }
    }
    let ([first, end], rise) = (span(planes), u32::from(side.is_high));
    let mut spans = [[first + rise, end - 1 + rise]; 3];
    spans[across] = span(places);
    spans[up] = span(open_rows.iter().fold(0, |all, rows| all | rows));
    Some([0, 1].map(|end| [X, Y, Z].map(|axis| origin[axis] as i32 + spans[axis][end] as i32)))
}
