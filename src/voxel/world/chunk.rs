//! The cells of a chunk that holds more than one value, packed.
//!
//! Layers that repeat the one below are stored once, and so are rows that repeat the one before in
//! every layer. So the side of a box takes a few bytes. A stored cell is an index into a palette.

use std::ops::Range;

use glam::IVec3;

use super::span::Span;
use super::tree::{Node, boxed};
use crate::bits::Ones;
use crate::{Result, memory};

pub(super) const SIDE: usize = 32;

/// The cells along X.
pub(super) type Row = [u16; SIDE];

/// The width of a cell that is its own value, with no palette.
pub(super) const PLAIN: usize = 16;

/// A bit for each coordinate along one axis, set where a new run of equal slices starts. Bit 0 is set.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cuts(pub u32);

impl Cuts {
    pub const ALL: Self = Self(u32::MAX);

    /// Cuts at both ends of `range`, as far as they lie in the chunk.
    pub fn around(range: Range<i32>) -> Self {
        let bit = |at: i32| if (0..SIDE as i32).contains(&at) { 1 << at } else { 0 };
        Self(1 | bit(range.start) | bit(range.end))
    }

    /// Cuts on both sides of every slice in `range`.
    pub fn through(range: Range<i32>) -> Self {
        let below = |at: i32| ((1u64 << at.clamp(0, SIDE as i32)) - 1) as u32;
        Self(1 | below(range.end + 1) & !below(range.start))
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn runs(self) -> impl Iterator<Item = Range<i32>> {
        Ones(self.0.into()).map(move |start| self.run_at(start as i32))
    }

    pub fn run_at(self, at: i32) -> Range<i32> {
        let later = (u64::from(self.0) | 1 << SIDE) >> (at + 1);
        (self.0 & u32::MAX >> (31 - at)).ilog2() as i32..at + 1 + later.trailing_zeros() as i32
    }

    /// Which run holds `at`.
    fn index(self, at: i32) -> usize {
        (self.0 << (31 - at)).count_ones() as usize - 1
    }

    /// The cuts whose index `stays`.
    fn retain(self, stays: impl Fn(usize) -> bool) -> Self {
        let kept = Ones(self.0.into()).enumerate().filter(|&(index, _)| index == 0 || stays(index));
        Self(kept.fold(0, |cuts, (_, at)| cuts | 1 << at))
    }
}

#[derive(PartialEq)]
pub(super) struct Chunk {
    /// Along Y and along Z.
    pub cuts: [Cuts; 2],
    /// The width of a cell: 1, 2, 4, 8 or [`PLAIN`]. A row takes as many words.
    pub bits: usize,
    /// It has room for every index of that width.
    pub palette: Vec<u16>,
    pub words: Vec<u32>,
}

impl Chunk {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + palette_room(self.bits) * 2 + self.words.len() * 4
    }

    pub fn get(&self, cell: IVec3) -> u16 {
        self.cell(self.row_index(cell.y, cell.z), cell.x as usize)
    }

    /// Changes one cell in place, if its row is stored alone and the palette can take `value`.
    pub fn try_set(&mut self, cell: IVec3, value: u16) -> bool {
        if self.cuts[0].run_at(cell.y).len() > 1 || self.cuts[1].run_at(cell.z).len() > 1 {
            return false;
        }
        let index = match self.palette.iter().position(|&known| known == value) {
            Some(index) => index,
            None if self.bits == PLAIN => value.into(),
            None if self.palette.len() == palette_room(self.bits) => return false,
            None => {
                self.palette.push(value);
                self.palette.len() - 1
            }
        };
        let bit = (self.row_index(cell.y, cell.z) * SIDE + cell.x as usize) * self.bits;
        let word = &mut self.words[bit / 32];
        *word = *word & !(mask(self.bits) << (bit % 32)) | (index as u32) << (bit % 32);
        true
    }

    /// Whether every cell equals the one at `cell`, whose row is looked at first.
    pub fn is_all_like(&self, cell: IVec3) -> bool {
        let (before, after) = self.words.split_at(self.row_index(cell.y, cell.z) * self.bits);
        let pattern = repeated(after[0] & mask(self.bits), self.bits);
        after.iter().chain(before).all(|&word| word == pattern)
    }

    pub fn row_index(&self, y: i32, z: i32) -> usize {
        self.cuts[0].index(y) * self.cuts[1].count() + self.cuts[1].index(z)
    }

    /// An index past the palette's end, which only a broken file has, reads as 0.
    fn value(&self, index: u32) -> u16 {
        match self.bits {
            PLAIN => index as u16,
            _ => self.palette.get(index as usize).copied().unwrap_or(0),
        }
    }

    fn cell(&self, row: usize, x: usize) -> u16 {
        let bit = (row * SIDE + x) * self.bits;
        self.value(self.words[bit / 32] >> (bit % 32) & mask(self.bits))
    }

    #[inline]
    pub fn row(&self, index: usize) -> Row {
        match self.bits {
            1 => self.unpack::<1>(index),
            2 => self.unpack::<2>(index),
            4 => self.unpack::<4>(index),
            8 => self.unpack::<8>(index),
            _ => self.unpack::<PLAIN>(index),
        }
    }

    #[inline(always)]
    fn unpack<const BITS: usize>(&self, index: usize) -> Row {
        let words = &self.words[index * BITS..][..BITS];
        let first = words[0] & mask(BITS);
        if words.iter().all(|&word| word == repeated(first, BITS)) {
            return [self.value(first); SIDE];
        }
        std::array::from_fn(|x| self.value(words[x * BITS / 32] >> (x * BITS % 32) & mask(BITS)))
    }

    /// Whether all the cells of `span` are `value`.
    pub fn holds_only(&self, span: Span, value: u16) -> bool {
        let [layers, rows] = [(self.cuts[0], 1), (self.cuts[1], 2)]
            .map(|(cuts, axis)| cuts.index(span.min[axis])..=cuts.index(span.end[axis] - 1));
        let rows_a_layer = self.cuts[1].count();
        layers
            .flat_map(|y| rows.clone().map(move |z| y * rows_a_layer + z))
            .all(|row| (span.min.x..span.end.x).all(|x| self.cell(row, x as usize) == value))
    }

    /// Copies the cells of `span` to `out`, whose layers and rows start `strides` apart.
    pub fn copy(&self, span: Span, out: &mut [u16], strides: [usize; 2]) {
        let (first, width) = (span.min.x as usize, span.size().x as usize);
        for (layer, y) in (span.min.y..span.end.y).enumerate() {
            let mut row = self.row_index(y, span.min.z);
            for (step, z) in (span.min.z..span.end.z).enumerate() {
                row += usize::from(step > 0 && self.cuts[1].0 >> z & 1 == 1);
                let out = &mut out[layer * strides[0] + step * strides[1]..];
                match width {
                    1 => out[0] = self.cell(row, first),
                    SIDE => out[..SIDE].copy_from_slice(&self.row(row)),
                    _ => out[..width].copy_from_slice(&self.row(row)[first..first + width]),
                }
            }
        }
    }

    /// The box around the cells that are not `value`, for a chunk that starts at `origin`.
    pub fn span_unlike(&self, value: u16, origin: IVec3) -> Span {
        let mut span = Span::NONE;
        for (index, (ys, zs)) in row_runs(self.cuts).enumerate() {
            span = span.union(difference(&self.row(index), &[value; SIDE], &ys, &zs, origin));
        }
        span
    }
}

/// The Ys and the Zs that each stored row stands for, in the order of the rows.
pub(super) fn row_runs(cuts: [Cuts; 2]) -> impl Iterator<Item = (Range<i32>, Range<i32>)> {
    cuts[0].runs().flat_map(move |ys| cuts[1].runs().map(move |zs| (ys.clone(), zs)))
}

/// The box around the cells where two rows differ, if they stand for `ys` and `zs` from `origin`.
pub(super) fn difference(
    a: &Row,
    b: &Row,
    ys: &Range<i32>,
    zs: &Range<i32>,
    origin: IVec3,
) -> Span {
    if a == b {
        return Span::NONE;
    }
    let differs = |&x: &usize| a[x] != b[x];
    let [first, last] = [(0..SIDE).find(differs), (0..SIDE).rfind(differs)].map(|x| x.unwrap_or(0));
    Span {
        min: origin + IVec3::new(first as i32, ys.start, zs.start),
        end: origin + IVec3::new(last as i32 + 1, ys.end, zs.end),
    }
}

fn mask(bits: usize) -> u32 {
    (1 << bits) - 1
}

/// A word whose cells all hold `index`.
#[inline(always)]
fn repeated(index: u32, bits: usize) -> u32 {
    index * (u32::MAX / mask(bits))
}

fn palette_room(bits: usize) -> usize {
    if bits == PLAIN { 0 } else { 1 << bits }
}

/// How tightly to pack.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// As small as can be. Equal cells give equal chunks.
    Tight,
    /// With the cuts as they are and a spare index, so that later cells can be set in place.
    Roomy,
}

/// Makes chunks of rows.
#[derive(Default)]
pub(super) struct Packer {
    /// A row for each of [`row_runs`].
    pub rows: Vec<Row>,
    values: Vec<u16>,
    /// For each value, its place in `values`. Those of other values are left over from before.
    places: Vec<u8>,
}

impl Packer {
    /// The same cells, packed tightly.
    pub fn repack(&mut self, chunk: &Chunk) -> Result<Node> {
        let count = chunk.words.len() / chunk.bits;
        memory::refill(&mut self.rows, (0..count).map(|index| chunk.row(index)))?;
        self.pack(chunk.cuts, Fit::Tight)
    }

    pub fn pack(&mut self, mut cuts: [Cuts; 2], fit: Fit) -> Result<Node> {
        if fit == Fit::Tight {
            cuts = self.drop_repeats(cuts);
        }
        let is_listed = self.list_values()?;
        if let [value] = self.values[..] {
            return Ok(Node::Uniform(value));
        }
        let needed = self.values.len() + usize::from(fit == Fit::Roomy);
        let bits = [1, 2, 4, 8].into_iter().find(|bits| is_listed && needed <= 1 << bits);
        let bits = bits.unwrap_or(PLAIN);
        let mut palette = Vec::new();
        if bits != PLAIN {
            memory::reserve(&mut palette, palette_room(bits))?;
            palette.extend_from_slice(&self.values);
        }
        let mut words = memory::filled(self.rows.len() * bits, 0)?;
        let index = |value: u16| match bits {
            PLAIN => u32::from(value),
            _ => self.places[usize::from(value)].into(),
        };
        for (row, words) in self.rows.iter().zip(words.chunks_exact_mut(bits)) {
            if *row == [row[0]; SIDE] {
                words.fill(repeated(index(row[0]), bits));
                continue;
            }
            for (word, cells) in words.iter_mut().zip(row.chunks_exact(32 / bits)) {
                *word = cells.iter().rfold(0, |word, &value| word << bits | index(value));
            }
        }
        Ok(Node::Chunk(boxed([Chunk { cuts, bits, palette, words }])?))
    }

    fn drop_repeats(&mut self, cuts: [Cuts; 2]) -> [Cuts; 2] {
        let (rows, across) = (&self.rows, cuts[1].count());
        let layer = |y: usize| &rows[y * across..][..across];
        let kept = [
            cuts[0].retain(|y| layer(y) != layer(y - 1)),
            cuts[1].retain(|z| rows.chunks_exact(across).any(|layer| layer[z] != layer[z - 1])),
        ];
        if kept != cuts {
            for (to, (ys, zs)) in row_runs(kept).enumerate() {
                self.rows[to] =
                    self.rows[cuts[0].index(ys.start) * across + cuts[1].index(zs.start)];
            }
            self.rows.truncate(kept[0].count() * kept[1].count());
        }
        kept
    }

    /// Lists the values in the order in which they appear. False if a palette cannot hold them.
    fn list_values(&mut self) -> Result<bool> {
        self.values.clear();
        memory::reserve(&mut self.values, 256)?;
        memory::resize(&mut self.places, 1 << 16, 0)?;
        for row in &self.rows {
            for &value in if *row == [row[0]; SIDE] { &row[..1] } else { row } {
                let place = &mut self.places[usize::from(value)];
                if self.values.get(usize::from(*place)) != Some(&value) {
                    let Ok(next) = u8::try_from(self.values.len()) else { return Ok(false) };
                    *place = next;
                    self.values.push(value);
                }
            }
        }
        Ok(true)
    }
}
