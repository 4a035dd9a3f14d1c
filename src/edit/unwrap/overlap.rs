//! Whether a piece lies on top of itself.

use glam::DVec2;

use super::frame::Rect;
use super::surface::{Surface, corners, next};
use crate::lists::{Lists, NONE};
use crate::pace::Pace;
use crate::{Result, memory};

/// Triangles may reach into each other by this share of their piece's size: the rounding of a UV.
const ROUNDING: f64 = 6e-8;

/// A piece of so few triangles needs no grid.
const FEW: usize = 40;

/// The search gives up after so many steps for each triangle, which keeps its time linear.
const EFFORT: usize = 512;

#[derive(Default)]
pub struct Overlaps {
    /// The triangles on the border, with their boxes.
    outer: Vec<(u32, Rect)>,
    entries: Vec<(u32, u32)>,
}

impl Overlaps {
    /// Whether no two of `triangles` overlap, for certain. They are right side up, and lie in a box
    /// of `size` at the origin.
    pub fn are_absent(
        &mut self,
        surface: &Surface,
        triangles: &[u32],
        size: DVec2,
        pace: &mut Pace,
    ) -> Result<bool> {
        if is_star(surface, triangles, size / 2.0) {
            return Ok(true);
        }
        // Where the number of layers changes, there is a border. So if any two triangles overlap,
        // one on the border overlaps another.
        let is_outer = |triangle| corners(triangle).iter().any(|&it| surface.twins[it] == NONE);
        self.outer.clear();
        for &triangle in triangles.iter().filter(|&&triangle| is_outer(triangle)) {
            memory::push(&mut self.outer, (triangle, Rect::around(surface.flat(triangle))))?;
        }
        let slack = ROUNDING * size.x;
        let collide = |a: u32, a_rect: &Rect, (b, b_rect): &(u32, Rect)| {
            a_rect.min.cmplt(b_rect.max).all()
                && b_rect.min.cmplt(a_rect.max).all()
                && (a < *b || !is_outer(a))
                && !lies_outside(surface.flat(a), surface.flat(*b), slack)
                && !lies_outside(surface.flat(*b), surface.flat(a), slack)
        };
        if triangles.len() <= FEW {
            return Ok(triangles.iter().all(|&triangle| {
                let rect = Rect::around(surface.flat(triangle));
                !self.outer.iter().any(|other| collide(triangle, &rect, other))
            }));
        }

        let grid = Grid::for_boxes(&self.outer, size, triangles.len());
        let allowed = (triangles.len() as u64) * EFFORT as u64;
        self.entries.clear();
        for (number, &(_, rect)) in self.outer.iter().enumerate() {
            for cell in grid.cells(rect) {
                memory::push(&mut self.entries, (cell, number as u32))?;
            }
            if self.entries.len() / 16 > triangles.len() {
                return Ok(false);
            }
        }
        let lists = Lists::new(grid.counts[0] as usize * grid.counts[1] as usize, &self.entries)?;
        let mut spent = 0;
        for &triangle in triangles {
            let rect = Rect::around(surface.flat(triangle));
            for cell in grid.cells(rect) {
                let near = lists.of(cell as usize);
                pace.tick(1 + near.len())?;
                spent += 1 + near.len() as u64;
                // Two boxes are compared in the first cell that they share.
                let mut others = near.iter().map(|&number| &self.outer[number as usize]);
                let is_first = |other: &Rect| grid.cell(rect.min.max(other.min)) == cell;
                if spent > allowed
                    || others.any(|it| is_first(&it.1) && collide(triangle, &rect, it))
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Whether the border goes once round `center` and never turns back. No point is then covered twice.
fn is_star(surface: &Surface, triangles: &[u32], center: DVec2) -> bool {
    let mut rounds = 0;
    let goes_on = surface.border(triangles).all(|edge| {
        let (from, to) = (surface.points[edge] - center, surface.points[next(edge)] - center);
        rounds += usize::from(from.y < 0.0 && to.y >= 0.0);
        from.perp_dot(to) > 0.0
    });
    triangles.len() <= 2 || goes_on && rounds == 1
}

/// Whether `other` lies beyond one edge of `triangle`.
#[inline]
fn lies_outside(triangle: [DVec2; 3], other: [DVec2; 3], slack: f64) -> bool {
    [(0, 1), (1, 2), (2, 0)].into_iter().any(|(from, to)| {
        let edge = triangle[to] - triangle[from];
        let least = slack * edge.abs().max_element();
        other.iter().all(|&point| edge.perp_dot(point - triangle[from]) <= least)
    })
}

struct Grid {
    counts: [u32; 2],
    per_metre: DVec2,
}

impl Grid {
    /// Its cells are about the size of the mean box, and no more than `most`.
    fn for_boxes(boxes: &[(u32, Rect)], size: DVec2, most: usize) -> Self {
        let mean = boxes.iter().map(|(_, rect)| rect.size()).sum::<DVec2>() / boxes.len() as f64;
        let wanted = size / mean;
        let fitting = wanted * (most as f64 / wanted.element_product()).sqrt().min(1.0);
        let counts = fitting.to_array().map(|count| (count as u32).clamp(1, most as u32));
        Self { counts, per_metre: DVec2::from(counts.map(f64::from)) / size }
    }

    #[inline]
    fn column_and_row(&self, point: DVec2) -> [u32; 2] {
        [0, 1].map(|i| ((point[i] * self.per_metre[i]) as u32).min(self.counts[i] - 1))
    }

    #[inline]
    fn cell(&self, point: DVec2) -> u32 {
        let [column, row] = self.column_and_row(point);
        row * self.counts[0] + column
    }

    #[inline]
    fn cells(&self, rect: Rect) -> impl Iterator<Item = u32> {
        let ([left, low], [right, high]) =
            (self.column_and_row(rect.min), self.column_and_row(rect.max));
        let width = self.counts[0];
        (low..high + 1).flat_map(move |row| row * width + left..row * width + right + 1)
    }
}
