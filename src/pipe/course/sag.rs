//! A hose's heights over a floor, as a curve of height against distance. Its two ends stay put.

use super::soundings::NO_FLOOR;
use crate::{Result, memory};

/// The sine of the steepest slope at which a hose falls.
const STEEPEST_FALL: f32 = 0.98;

/// Spans each stretch that has no floor with a straight line.
pub(super) fn span_gaps(places: &[f32], heights: &mut [f32]) {
    let mut held = 0;
    for index in 1..heights.len() {
        if heights[index] != NO_FLOOR {
            let (from, rise) = (heights[held], heights[index] - heights[held]);
            let length = (places[index] - places[held]).max(f32::MIN_POSITIVE);
            for gap in held + 1..index {
                heights[gap] = from + rise * ((places[gap] - places[held]) / length);
            }
            held = index;
        }
    }
}

/// Raises the curve until it goes over every edge in an arc of `radius` or wider. `sines` are those
/// of the slopes at which it leaves its two ends, going inwards.
pub(super) fn round_edges(places: &[f32], heights: &mut [f32], sines: [f32; 2], radius: f32) {
    let last = heights.len() - 1;
    for (is_forward, mut sine) in [(true, sines[0]), (false, sines[1])] {
        for step in 1..last {
            let (from, to) =
                if is_forward { (step - 1, step) } else { (last - step + 1, last - step) };
            let run = (places[to] - places[from]).abs();
            // Along a circle, the sine of the slope changes evenly with the distance.
            let turn = run / (2.0 * radius);
            let steepest = (sine - turn).max(-STEEPEST_FALL);
            let fallen = heights[from] + run * steepest / (1.0 - steepest * steepest).sqrt();
            if fallen >= heights[to] {
                (heights[to], sine) = (fallen, steepest - turn);
            } else {
                // Rising ground does not throw it into the air.
                let rise = heights[to] - heights[from];
                sine = (rise / (rise * rise + run * run).sqrt() - turn).min(sine.max(0.0));
            }
        }
    }
}

/// Raises the curve to the lowest one that nowhere sags tighter than `radius`: an upper hull, with
/// parabolas in place of straight lines.
pub(super) fn hang(
    places: &[f32],
    heights: &mut [f32],
    radius: f32,
    hull: &mut Vec<usize>,
) -> Result<()> {
    let hanging = |heights: &[f32], from: usize, at: usize, to: usize| {
        let (behind, ahead) = (places[at] - places[from], places[to] - places[at]);
        let share = behind / (behind + ahead).max(f32::MIN_POSITIVE);
        super::lerp(heights[from], heights[to], share) - behind * ahead / (2.0 * radius)
    };
    hull.clear();
    memory::reserve(hull, heights.len())?;
    for to in 0..heights.len() {
        while let [.., from, at] = hull[..]
            && heights[at] < hanging(heights, from, at, to)
        {
            hull.pop();
        }
        hull.push(to);
    }
    for &[from, to] in hull.array_windows() {
        for at in from + 1..to {
            heights[at] = heights[at].max(hanging(heights, from, at, to));
        }
    }
    Ok(())
}
