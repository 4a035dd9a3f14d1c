//! Merged boxes, for colliders.

use std::ops::Range;

use super::VoxelGrid;
use crate::{Result, memory};

/// A box of cells. As cells are centred on whole numbers, its corner is at `min` less a half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VoxelBox {
    /// Its first cell.
    pub min: [i32; 3],
    /// Its cells along X, Y and Z.
    pub size: [i32; 3],
}

/// Replaces `out` with boxes that cover the cells that `grid` draws exactly, with no overlap, but for
/// those that are empty or whose value is `passable`. Cells of different values merge.
///
/// Each box starts at the first cell that is left, and grows along X, then Z, then Y.
pub fn boxes(grid: &VoxelGrid, passable: &[u32], out: &mut Vec<VoxelBox>) -> Result<()> {
    out.clear();
    if grid.region_size.contains(&0) {
        return Ok(());
    }
    let [_, height, depth] = grid.region_size;
    let mut left = Bits::of(grid, passable)?;
    for word in 0..left.words.len() {
        while left.words[word] != 0 {
            let row = word / left.words_a_row;
            let (y, z) = (row / depth, row % depth);
            let x = word % left.words_a_row * 64 + left.words[word].trailing_zeros() as usize;
            let xs = x..left.end_of_run(row, x);
            let rows = (0..depth - z).take_while(|step| left.has(row + step, &xs)).count();
            let layer = |step: usize| row + step * depth..row + step * depth + rows;
            let is_full = |&step: &usize| layer(step).all(|row| left.has(row, &xs));
            let layers = 1 + (1..height - y).take_while(is_full).count();
            (0..layers).flat_map(layer).for_each(|row| left.remove(row, &xs));
            let [min, size] = [[x, y, z], [xs.len(), layers, rows]].map(|v| v.map(|c| c as i32));
            memory::push(out, VoxelBox { min, size })?;
        }
    }
    Ok(())
}

/// A bit for each cell. Each row along X starts a new word.
struct Bits {
    words: Vec<u64>,
    words_a_row: usize,
}

impl Bits {
    fn of(grid: &VoxelGrid, passable: &[u32]) -> Result<Self> {
        let [width, height, depth] = grid.region_size;
        let words_a_row = width.div_ceil(64);
        let mut words = memory::filled(words_a_row * height * depth, 0)?;
        let mut cells = memory::filled(width.next_multiple_of(8), 0)?;
        let mut passable = memory::copied(passable)?;
        passable.sort_unstable();
        for (row, words) in words.chunks_exact_mut(words_a_row).enumerate() {
            grid.read_row([0, (row / depth) as isize, (row % depth) as isize], &mut cells[..width]);
            if !passable.is_empty() {
                let runs = cells.chunk_by_mut(|a, b| a == b);
                runs.filter(|run| passable.binary_search(&run[0]).is_ok())
                    .for_each(|run| run.fill(0));
            }
            for (word, cells) in words.iter_mut().zip(cells.chunks(64)) {
                *word = cells.as_chunks().0.iter().rfold(0, |word, cells| word << 8 | solid(cells));
            }
        }
        Ok(Self { words, words_a_row })
    }

    /// The first clear bit of a row after `x`.
    fn end_of_run(&self, row: usize, mut x: usize) -> usize {
        for word in &self.words[row * self.words_a_row..][x / 64..self.words_a_row] {
            let (room, run) = (64 - x % 64, (word >> (x % 64)).trailing_ones() as usize);
            x += run;
            if run < room {
                break;
            }
        }
        x
    }

    fn has(&self, row: usize, xs: &Range<usize>) -> bool {
        masks(xs).all(|(word, mask)| self.words[row * self.words_a_row + word] & mask == mask)
    }

    fn remove(&mut self, row: usize, xs: &Range<usize>) {
        masks(xs).for_each(|(word, mask)| self.words[row * self.words_a_row + word] &= !mask);
    }
}

/// A bit for each cell that is not empty.
fn solid(cells: &[u32; 8]) -> u64 {
    // The product gathers the lowest bit of each byte into the highest byte.
    u64::from_le_bytes(cells.map(|cell| u8::from(cell != 0))).wrapping_mul(0x0102_0408_1020_4080)
        >> 56
}

/// The words of a row that `xs` reaches into, each with its bits there.
fn masks(xs: &Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (xs.start / 64..xs.end.div_ceil(64)).map(|word| {
        let (before, after) =
            (xs.start.saturating_sub(word * 64), (word * 64 + 64).saturating_sub(xs.end));
        (word, u64::MAX << before & u64::MAX >> after)
    })
}
