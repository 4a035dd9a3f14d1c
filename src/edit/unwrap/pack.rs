//! Packs the charts' boxes into a square of a given side. Each free rectangle takes the greatest
//! box that fits it, and what is left of it is cut in two: a guillotine packing. Small rectangles
//! go first, so that small charts end up in the gaps of large ones.

use glam::DVec2;

use super::charts::Charts;
use crate::pace::Pace;
use crate::{Result, memory};

/// The share of the side by which a box may be too large, so that rounding does not keep it out of
/// the row that its equal began.
const SLACK: f64 = 1e-12;

/// Where a chart goes.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// The low corner of its box, without padding.
    corner: DVec2,
    /// Whether it is turned a quarter turn.
    stands: bool,
}

impl Spot {
    /// A point of a chart of `size`, in the square.
    #[inline]
    pub fn place(self, point: DVec2, size: DVec2) -> DVec2 {
        self.corner + if self.stands { DVec2::new(size.y - point.y, point.x) } else { point }
    }
}

/// Which box is the greatest. Neither suits every mesh.
#[derive(Clone, Copy)]
pub enum Greatest {
    Longest = 0,
    Thickest = 1,
}

#[derive(Clone, Copy)]
struct Space {
    corner: DVec2,
    size: DVec2,
}

pub struct Packer<'a> {
    charts: &'a Charts,
    /// The axis of the charts' sizes by which they are sorted.
    axis: usize,
    /// The charts, from the greatest, and their sizes along that axis.
    order: Vec<u32>,
    keys: Vec<f64>,
    /// A binary tree over the order, of the least size along the other axis.
    full: Vec<f64>,
    /// The same, of the charts that wait.
    waiting: Vec<f64>,
    spaces: Vec<Space>,
}

impl<'a> Packer<'a> {
    pub fn new(charts: &'a Charts, greatest: Greatest) -> Result<Self> {
        let (axis, list) = (greatest as usize, &charts.list);
        let key = |i: usize| ([axis, 1 - axis].map(|axis| !list[i].size[axis].to_bits()), i as u32);
        let mut sorted = memory::collect((0..list.len()).map(key))?;
        sorted.sort_unstable();
        let (mut order, mut keys) = (Vec::new(), Vec::new());
        memory::refill(&mut order, sorted.iter().map(|&(_, chart)| chart))?;
        memory::refill(&mut keys, order.iter().map(|&chart| list[chart as usize].size[axis]))?;

        let leaves = (list.len() + 1).next_power_of_two();
        let mut full = memory::filled(2 * leaves, f64::INFINITY)?;
        for (leaf, &chart) in full[leaves..].iter_mut().zip(&order) {
            *leaf = list[chart as usize].size[1 - axis];
        }
        (1..leaves).rev().for_each(|node| full[node] = least_below(&full, node));
        let waiting = memory::copied(&full)?;
        Ok(Self { charts, axis, order, keys, full, waiting, spaces: Vec::new() })
    }

    /// Finds `spots` that are `padding` apart in a square of `side`, or says that it cannot.
    pub fn pack(
        &mut self,
        side: f64,
        padding: f64,
        spots: &mut [Spot],
        pace: &mut Pace,
    ) -> Result<bool> {
        self.waiting.copy_from_slice(&self.full);
        self.spaces.clear();
        // Each chart takes one space and leaves two, and its gaps.
        memory::reserve(&mut self.spaces, 1 + spots.len() + self.charts.gaps.len())?;
        self.spaces.push(Space { corner: DVec2::ZERO, size: DVec2::splat(side) });
        let mut left = spots.len();
        while left > 0
            && let Some(space) = self.spaces.pop()
        {
            pace.tick(8)?;
            let room = space.size - padding + SLACK * side;
            let Some(number) = self.take([room.max_element(), room.min_element()]) else {
                continue;
            };
            let chart = &self.charts.list[number];
            // What is left of the square stays as wide as the square, for the long charts to come.
            let is_main = space.size.x == side;
            let (lying, standing) = (chart.size, DVec2::new(chart.size.y, chart.size.x));
            let stands = match [lying, standing].map(|size| size.cmple(room).all()) {
                [true, true] if is_main => self.axis == 0,
                [true, true] => (room - standing).min_element() < (room - lying).min_element(),
                [lies, _] => !lies,
            };
            let spot = Spot { corner: space.corner + padding / 2.0, stands };
            self.divide(space, if stands { standing } else { lying } + padding, is_main, padding);

            for gap in &self.charts.gaps[chart.gaps.clone()] {
                let min = (gap.min + padding / 2.0).max(DVec2::splat(-padding / 2.0));
                let max = (gap.max - padding / 2.0).min(chart.size + padding / 2.0);
                if (max - min).min_element() > padding {
                    let [a, b] = [min, max].map(|point| spot.place(point, chart.size));
                    self.spaces.push(Space { corner: a.min(b), size: (b - a).abs() });
                }
            }
            spots[number] = spot;
            left -= 1;
        }
        Ok(left == 0)
    }

    /// Leaves what is free of `space` once its corner is `taken`, as two spaces, one of which is as
    /// large as can be.
    #[inline]
    fn divide(&mut self, space: Space, taken: DVec2, is_main: bool, padding: f64) {
        let rest = space.size - taken;
        let mut beside =
            Space { corner: space.corner + DVec2::X * taken.x, size: DVec2::new(rest.x, taken.y) };
        let mut above =
            Space { corner: space.corner + DVec2::Y * taken.y, size: DVec2::new(taken.x, rest.y) };
        let larger_first = if is_main || rest.x * taken.y < taken.x * rest.y {
            above.size.x = space.size.x;
            [above, beside]
        } else {
            beside.size.y = space.size.y;
            [beside, above]
        };
        self.spaces.extend(larger_first.into_iter().filter(|it| it.size.min_element() >= padding));
    }

    /// Takes the greatest waiting chart that is no longer and no thicker than `room`.
    #[inline]
    fn take(&mut self, room: [f64; 2]) -> Option<usize> {
        let (tree, most) = (&mut self.waiting, room[1 - self.axis]);
        if tree[1] > most {
            return None;
        }
        let leaves = tree.len() / 2;
        let mut node = leaves + self.keys.partition_point(|&key| key > room[self.axis]);
        while tree[node] > most {
            // On to the largest subtree that starts where this one ends.
            node = (node + 1) >> (node + 1).trailing_zeros();
            if node == 1 {
                return None;
            }
        }
        while node < leaves {
            node = 2 * node + usize::from(tree[2 * node] > most);
        }
        let chart = self.order[node - leaves];
        tree[node] = f64::INFINITY;
        while node > 1 {
            node /= 2;
            tree[node] = least_below(tree, node);
        }
        Some(chart as usize)
    }
}

#[inline]
fn least_below(tree: &[f64], node: usize) -> f64 {
    let (a, b) = (tree[2 * node], tree[2 * node + 1]);
    if a < b { a } else { b }
}
