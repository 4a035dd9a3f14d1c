//! The pipes laid so far, as capsules, for a routed pipe to keep clear of.

use std::ops::Range;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::Obstacle;
use crate::{Bounds, Result, memory};

/// How far a centre line may stray from a capsule's segment, over the pipe's reach.
const SLACK: f32 = 0.25;
/// A pipe that covers more cells than this is looked at by every search.
const MAX_CELLS: i64 = 64;
/// Below this depth a line is split in the middle, which bounds the time and the stack.
const MAX_DEPTH: u32 = 16;

/// A hashed grid over the ground plan, so that a search costs as much as what it finds.
#[derive(Default)]
pub(super) struct Neighbors {
    capsules: Vec<Obstacle>,
    /// Each pipe's box and capsules.
    pipes: Vec<(Bounds, Range<usize>)>,
    cell_size: f32,
    /// For each bucket, its latest entry.
    buckets: Vec<Option<usize>>,
    /// A pipe, and the entry before it in the same bucket.
    entries: Vec<(usize, Option<usize>)>,
    large: Vec<usize>,
    found: Vec<usize>,
}

impl Neighbors {
    /// Starts again, for about `count` pipes that each span about `span` metres.
    pub fn reset(&mut self, count: usize, span: f32) -> Result<()> {
        self.capsules.clear();
        self.pipes.clear();
        self.entries.clear();
        self.large.clear();
        self.buckets.clear();
        self.cell_size = span;
        memory::resize(&mut self.buckets, (4 * count).next_power_of_two(), None)
    }

    /// Adds the pipe that lies within `reach` of `centers`.
    pub fn add(&mut self, centers: &[Vec3], reach: f32) -> Result<()> {
        let (pipe, first) = (self.pipes.len(), self.capsules.len());
        self.cover(centers, reach, 0)?;
        let bounds = grown(Bounds::around(centers.iter().copied()), reach * (1.0 + SLACK));
        memory::push(&mut self.pipes, (bounds, first..self.capsules.len()))?;
        let Some(buckets) = self.buckets_of(bounds, MAX_CELLS) else {
            return memory::push(&mut self.large, pipe);
        };
        for bucket in buckets {
            let before = self.buckets[bucket].replace(self.entries.len());
            memory::push(&mut self.entries, (pipe, before))?;
        }
        Ok(())
    }

    /// Splits `line` at its farthest point until each part is nearly straight (Douglas and Peucker).
    fn cover(&mut self, line: &[Vec3], reach: f32, depth: u32) -> Result<()> {
        let (from, to) = (line[0], line[line.len() - 1]);
        let (along, mut farthest) = (to - from, (0, 0.0));
        let scaled = along / along.length_squared().max(f32::MIN_POSITIVE);
        for (i, &point) in line.iter().enumerate().take(line.len() - 1).skip(1) {
            let nearest = from + along * (point - from).dot(scaled).clamp(0.0, 1.0);
            if point.distance_squared(nearest) > farthest.1 {
                farthest = (i, point.distance_squared(nearest));
            }
        }
        let stray = f32::sqrt(farthest.1);
        if stray <= SLACK * reach {
            return memory::push(&mut self.capsules, Obstacle::capsule(from, to, reach + stray));
        }
        let split = if depth < MAX_DEPTH { farthest.0 } else { line.len() / 2 };
        self.cover(&line[..=split], reach, depth + 1)?;
        self.cover(&line[split..], reach, depth + 1)
    }

    /// Appends the capsules that may reach into `area`, in the order in which they came.
    pub fn find(&mut self, area: Bounds, out: &mut Vec<Obstacle>) -> Result<()> {
        self.found.clear();
        match self.buckets_of(area, self.pipes.len() as i64) {
            None => {
                (0..self.pipes.len()).try_for_each(|pipe| memory::push(&mut self.found, pipe))?
            }
            Some(buckets) => {
                self.large.iter().try_for_each(|&pipe| memory::push(&mut self.found, pipe))?;
                for mut entry in buckets.map(|bucket| self.buckets[bucket]) {
                    while let Some((pipe, before)) = entry.map(|entry| self.entries[entry]) {
                        memory::push(&mut self.found, pipe)?;
                        entry = before;
                    }
                }
                self.found.sort_unstable();
                self.found.dedup();
            }
        }
        let pipes = self.found.iter().map(|&pipe| &self.pipes[pipe]);
        let near = pipes.filter(|(bounds, _)| overlap(*bounds, area));
        near.flat_map(|(_, capsules)| &self.capsules[capsules.clone()])
            .filter(|capsule| is_capsule_in(capsule, area))
            .try_for_each(|&capsule| memory::push(out, capsule))
    }

    /// The bucket of each cell under `bounds`, unless there are more than `most`.
    fn buckets_of(&self, bounds: Bounds, most: i64) -> Option<impl Iterator<Item = usize> + use<>> {
        let cell = |corner: Vec3| (corner.xz() / self.cell_size).floor().as_ivec2();
        let (low, high, mask) = (cell(bounds.min), cell(bounds.max), self.buckets.len() - 1);
        let [wide, deep] = [0, 1].map(|axis| i64::from(high[axis]) - i64::from(low[axis]) + 1);
        let cells =
            (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
        let bucket = move |cell: IVec2| {
            let key = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
            ((key ^ key >> 19).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize & mask
        };
        (wide.saturating_mul(deep) <= most).then(|| cells.map(bucket))
    }
}

pub(super) fn grown(bounds: Bounds, margin: f32) -> Bounds {
    Bounds { min: bounds.min - margin, max: bounds.max + margin }
}

/// Whether `obstacle` is a capsule whose box reaches into `area`.
pub(super) fn is_capsule_in(obstacle: &Obstacle, area: Bounds) -> bool {
    let half = obstacle.axes[0].abs() + obstacle.radius;
    let bounds = Bounds { min: obstacle.center - half, max: obstacle.center + half };
    obstacle.shape == Obstacle::CAPSULE && overlap(bounds, area)
}

fn overlap(a: Bounds, b: Bounds) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}
