//! The empty rectangles within a chart's box, where smaller charts can go: the hole in a ring, the
//! corner of an L.

use glam::DVec2;

use super::frame::Rect;
use super::surface::Surface;
use crate::{Result, memory};

/// A chart is drawn on at most so many cells a side: a row is one word.
const MOST_CELLS: usize = 64;

const MOST_GAPS: usize = 32;

/// A triangle that reaches into a cell by no more than this share of it only touches it.
const TOUCH: f64 = 1e-7;

/// Appends the gaps of the chart of `triangles`, whose box has `size`, to `gaps`. They are apart
/// from each other, and larger than `least` both ways. A side that is open lies at infinity.
pub fn find(
    surface: &Surface,
    triangles: &[u32],
    size: DVec2,
    least: f64,
    gaps: &mut Vec<Rect>,
) -> Result<()> {
    // The work stays in proportion to the triangles.
    let most = (16 + triangles.len()).min(MOST_CELLS);
    let counts = (size / least * 3.0).to_array().map(|count| (count as usize).clamp(1, most));
    let cell = size / DVec2::from(counts.map(|count| count as f64));
    let mut free = [span(0, counts[0]); MOST_CELLS];
    let free = &mut free[..counts[1]];
    let per_metre = cell.recip();
    for &triangle in triangles {
        draw(free, surface.flat(triangle).map(|point| point * per_metre));
    }

    let needed = (least * per_metre).to_array().map(|cells| (cells as usize).saturating_add(1));
    for _ in 0..MOST_GAPS {
        let Some([left, low, right, high]) = largest(free, needed) else { break };
        free[low..high].iter_mut().for_each(|row| *row &= !span(left, right));
        let side = |line: usize, axis: usize| match line {
            0 => f64::NEG_INFINITY,
            _ if line == counts[axis] => f64::INFINITY,
            _ => line as f64 * cell[axis],
        };
        let (min, max) = ([side(left, 0), side(low, 1)], [side(right, 0), side(high, 1)]);
        memory::push(gaps, Rect { min: min.into(), max: max.into() })?;
    }
    Ok(())
}

/// The bits from `start` up to `end`, which is greater.
#[inline]
fn span(start: usize, end: usize) -> u64 {
    u64::MAX >> (64 - (end - start)) << start
}

/// Clears each cell that a triangle reaches into.
#[inline]
fn draw(free: &mut [u64], mut flat: [DVec2; 3]) {
    let cells = |from: f64, to: f64, count: usize| {
        let first = ((from + TOUCH) as u32 as usize).min(count - 1);
        (first, ((to - TOUCH) as u32 as usize).clamp(first, count - 1) + 1)
    };
    for (i, j) in [(0, 1), (1, 2), (0, 1)] {
        if flat[i].y > flat[j].y {
            flat.swap(i, j);
        }
    }
    let [low, middle, high] = flat;
    let (first, end) = cells(low.y, high.y, free.len());
    let slope = |from: DVec2, to: DVec2| (to.x - from.x) / (to.y - from.y);
    let (long, lower, upper) = (slope(low, high), slope(low, middle), slope(middle, high));
    let mut below = [low.x; 2];
    for (row, bits) in free.iter_mut().enumerate().take(end).skip(first) {
        let (y, is_last) = ((row + 1) as f64, row + 1 == end);
        let above = match y < middle.y {
            _ if is_last => [high.x; 2],
            true => [low.x + long * (y - low.y), low.x + lower * (y - low.y)],
            false => [low.x + long * (y - low.y), middle.x + upper * (y - middle.y)],
        };
        let holds_middle = (row == first || middle.y >= y - 1.0) && (is_last || middle.y <= y);
        let xs = [below[1], above[0], above[1], if holds_middle { middle.x } else { below[0] }];
        let (left, right) = xs.into_iter().fold((below[0], below[0]), |(left, right), x| {
            (if x < left { x } else { left }, if x > right { x } else { right })
        });
        let (left, right) = cells(left, right, MOST_CELLS);
        *bits &= !span(left, right);
        below = above;
    }
}

/// The left, low, right and high sides of the largest free rectangle that has the `needed` size.
fn largest(free: &[u64], [columns, rows]: [usize; 2]) -> Option<[usize; 4]> {
    let mut best = (0, None);
    for (low, &first) in free.iter().enumerate() {
        // A rectangle that could grow downwards was seen from there.
        let fresh = first & !low.checked_sub(1).map_or(0, |below| free[below]);
        let mut common = first;
        for high in low + 1..=free.len() {
            if common & fresh == 0 {
                break;
            }
            let going_on = common & free.get(high).copied().unwrap_or(0);
            let mut runs = if going_on != common && high - low >= rows { common } else { 0 };
            while runs != 0 {
                let left = runs.trailing_zeros() as usize;
                let width = (runs >> left).trailing_ones() as usize;
                if width >= columns && width * (high - low) > best.0 {
                    best = (width * (high - low), Some([left, low, left + width, high]));
                }
                runs &= !span(left, left + width);
            }
            common = going_on;
        }
    }
    best.1
}
