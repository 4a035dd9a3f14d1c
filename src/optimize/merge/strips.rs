//! Finds the points within a box. They are sorted into upright strips, and by height in each.

use glam::DVec2;

use crate::{Result, memory};

#[derive(Default)]
pub(super) struct Strips {
    left: f64,
    to_a_unit: f64,
    /// Where each strip starts, and then where the last one ends.
    starts: Vec<usize>,
    /// Each point's strip, height and number.
    entries: Vec<(u32, f64, u32)>,
}

impl Strips {
    /// Holds `points` from now on, each by its number.
    pub fn fill(&mut self, points: impl Iterator<Item = (u32, DVec2)> + Clone) -> Result<()> {
        let (mut count, mut left, mut right) = (0usize, f64::INFINITY, f64::NEG_INFINITY);
        for (_, point) in points.clone() {
            (count, left, right) = (count + 1, left.min(point.x), right.max(point.x));
        }
        let strips = (count / 8).isqrt().max(1);
        (self.left, self.to_a_unit) = (left, strips as f64 / (right - left).max(1.0));
        memory::reset(&mut self.starts, strips + 1, 0)?;
        self.entries.clear();
        memory::reserve(&mut self.entries, count)?;
        for (number, point) in points {
            let strip = self.strip(point.x);
            self.starts[strip + 1] += 1;
            self.entries.push((strip as u32, point.y, number));
        }
        (0..strips).for_each(|strip| self.starts[strip + 1] += self.starts[strip]);
        self.entries
            .sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        Ok(())
    }

    fn strip(&self, x: f64) -> usize {
        (((x - self.left) * self.to_a_unit) as usize).min(self.starts.len() - 2)
    }

    /// The numbers of the points from `min` to `max`, and of some that lie beside them.
    pub fn within(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = u32> {
        (self.strip(min.x)..self.strip(max.x) + 1).flat_map(move |strip| {
            let entries = &self.entries[self.starts[strip]..self.starts[strip + 1]];
            let entries = &entries[entries.partition_point(|entry| entry.1 < min.y)..];
            entries.iter().take_while(move |entry| entry.1 <= max.y).map(|entry| entry.2)
        })
    }
}
