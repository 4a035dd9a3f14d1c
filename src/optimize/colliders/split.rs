//! Divides the solid cells of a grid among blocks that hold little else. Each cut is the one that
//! leaves its sides the purest, as in a decision tree (Breiman et al., 1984).

use std::collections::BinaryHeap;

use super::cells::{Cells, all_cells};
use crate::{Bounds, Result, memory};

/// The cells from `first` up to `end`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    first: [usize; 3],
    end: [usize; 3],
}

impl Block {
    fn cells(self) -> usize {
        (0..3).map(|axis| self.end[axis] - self.first[axis]).product()
    }

    fn cut(self, axis: usize, at: usize) -> [Self; 2] {
        let (mut before, mut after) = (self, self);
        (before.end[axis], after.first[axis]) = (at, at);
        [before, after]
    }
}

/// The boxes around what is solid in at most `count` blocks.
pub fn split(cells: &Cells, count: usize) -> Result<Vec<Bounds>> {
    let tally = Tally::of(cells)?;
    let with_waste = |block| {
        let block = tally.trimmed(block);
        (block.cells() - tally.solids(block), block)
    };
    let mut blocks = BinaryHeap::from([with_waste(Block { first: [0; 3], end: cells.size() })]);
    while blocks.len() < count
        && let Some(&(1.., block)) = blocks.peek()
        && let Some(halves) = tally.purest_cut(block)
    {
        blocks.pop();
        blocks.extend(halves.map(with_waste));
    }
    let around = |(_, Block { first, end })| {
        all_cells(first, end).filter_map(|cell| cells.solid(cell)).reduce(Bounds::union)
    };
    Ok(blocks.into_sorted_vec().into_iter().filter_map(around).collect())
}

/// For each corner of the grid, how many solid cells lie before it on all three axes.
struct Tally {
    strides: [usize; 3],
    sums: Vec<i32>,
}

impl Tally {
    fn of(cells: &Cells) -> Result<Self> {
        let size = cells.size().map(|cells| cells + 1);
        let strides = [1, size[0], size[0] * size[1]];
        let mut sums = memory::filled(size.iter().product(), 0)?;
        for (sum, corner) in sums.iter_mut().zip(all_cells([0; 3], size)) {
            *sum =
                i32::from(!corner.contains(&0) && cells.solid(corner.map(|it| it - 1)).is_some());
        }
        for (axis, stride) in strides.into_iter().enumerate() {
            for (index, _) in all_cells([0; 3], size).enumerate().filter(|(_, it)| it[axis] > 0) {
                sums[index] += sums[index - stride];
            }
        }
        Ok(Self { strides, sums })
    }

    fn solids(&self, block: Block) -> usize {
        let term = |corner: usize| {
            let end = |axis: usize| [block.end, block.first][corner >> axis & 1][axis];
            let sum = self.sums[(0..3).map(|axis| end(axis) * self.strides[axis]).sum::<usize>()];
            if corner.count_ones().is_multiple_of(2) { sum } else { -sum }
        };
        (0..8).map(term).sum::<i32>() as usize
    }

    /// `block` without the empty layers at its sides.
    fn trimmed(&self, mut block: Block) -> Block {
        for axis in 0..3 {
            for side in 0..2 {
                while block.end[axis] - block.first[axis] > 1 {
                    let halves =
                        block.cut(axis, [block.first[axis] + 1, block.end[axis] - 1][side]);
                    if self.solids(halves[side]) > 0 {
                        break;
                    }
                    block = halves[1 - side];
                }
            }
        }
        block
    }

    fn purest_cut(&self, block: Block) -> Option<[Block; 2]> {
        let impurity = |half: Block| {
            let (solids, cells) = (self.solids(half) as f64, half.cells() as f64);
            solids * (cells - solids) / cells
        };
        let cuts = (0..3).flat_map(|axis| {
            (block.first[axis] + 1..block.end[axis]).map(move |at| block.cut(axis, at))
        });
        let rated = cuts.map(|halves| (impurity(halves[0]) + impurity(halves[1]), halves));
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, halves)| halves)
    }
}
