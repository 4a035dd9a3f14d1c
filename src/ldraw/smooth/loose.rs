//! Lines that match no edge end to end: they span several, or a part of one.

use glam::Vec3;

use super::ON;
use crate::ldraw::file::Line;
use crate::{Bounds, Result, memory};

/// The lines in one box. Lines that follow each other in a file lie near each other.
const GROUP: usize = 16;

/// The boxes and lines that a search may look at, on average. Real parts need far fewer. Past that
/// the angle decides, so that time stays in proportion to size.
const WORK_A_SEARCH: usize = 4096;

pub struct LooseLines<'a> {
    lines: Vec<&'a Line>,
    boxes: Vec<Bounds>,
    work_left: usize,
}

impl<'a> LooseLines<'a> {
    pub fn new(loose: impl Iterator<Item = &'a Line>, searches: usize) -> Result<Self> {
        let (mut lines, mut boxes) = (Vec::new(), Vec::new());
        for line in loose {
            memory::push(&mut lines, line)?;
        }
        for group in lines.chunks(GROUP) {
            let Bounds { min, max } = Bounds::around(group.iter().flat_map(|line| line.ends));
            memory::push(&mut boxes, Bounds { min: min - ON, max: max + ON })?;
        }
        Ok(Self { lines, boxes, work_left: (searches + 256).saturating_mul(WORK_A_SEARCH) })
    }

    /// What the lines along the edge from `a` to `b` say of it, if there are any.
    pub fn is_hard(&mut self, a: Vec3, b: Vec3) -> Option<bool> {
        self.work_left = self.work_left.checked_sub(self.boxes.len())?;
        let (min, max) = (a.min(b), a.max(b));
        let (low, high, mut verdict) = (min - 2.0 * ON, max + 2.0 * ON, None);
        for (group, bounds) in self.lines.chunks(GROUP).zip(&self.boxes) {
            if (min.cmple(bounds.max) & max.cmpge(bounds.min)).all() {
                self.work_left = self.work_left.saturating_sub(GROUP);
                let near = group.iter().filter(|Line { ends: [from, to], .. }| {
                    (low.cmple(from.max(*to)) & high.cmpge(from.min(*to))).all()
                });
                let along = near.filter(|line| share_a_stretch([a, b], line.ends));
                verdict = verdict.max(along.map(|line| line.is_hard).max());
            }
        }
        verdict
    }
}

/// Whether two segments lie along each other for more than a point.
fn share_a_stretch(one: [Vec3; 2], other: [Vec3; 2]) -> bool {
    let squared = |[a, b]: [Vec3; 2]| a.distance_squared(b);
    let ([from, to], short) =
        if squared(one) > squared(other) { (one, other) } else { (other, one) };
    let length = from.distance(to);
    let direction = (to - from) / length;
    let [a, b] = short.map(|end| (end - from).dot(direction));
    let is_beside = |end: &Vec3| (*end - from).cross(direction).length_squared() < ON * ON;
    a.max(b).min(length) - a.min(b).max(0.0) > ON && short.iter().all(is_beside)
}
