//! Quads stored straight into the commonest layouts, with the bits that blocks would give.
//!
//! A vector holds eight words of one vertex. Within a quad each word has at most two values, one
//! that depends on its size and one that does not. Both are computed, and the four vertices pick.

use std::mem::MaybeUninit;

use fearless_simd::{dispatch, f32x8, i32x8, mask32x8, prelude::*};

use super::VoxelPlan;
use super::view::{ORDERS, Placement, View};
use crate::mesh::VertexSink;
use crate::voxel::quads::{BRICK, Batch, Quad};

/// The bytes in position, normal and UV0.
const SHORT: usize = 32;
/// With a tangent, too.
const LONG: usize = 48;
/// With every attribute that voxels have, as a Unity mesh holds them.
const FULL: usize = 60;

/// What one word of a vertex is.
#[derive(Clone, Copy)]
enum Word {
    Position(usize),
    Uv(usize),
    Constant(f32),
}

/// Makes eight words of each of a batch's vertices. Every step before the pivot is exact, so the
/// rounding is that of [`Placement::place`].
struct Stamp<S: Simd> {
    /// The bits of a shape that hold each word's cell, and the worth of the lowest of them.
    cell_bits: i32x8<S>,
    cell_unit: f32x8<S>,
    reach_bits: i32x8<S>,
    reach_unit: f32x8<S>,
    /// What is added without the reach, and with it.
    starts: [f32x8<S>; 2],
    pivot: f32x8<S>,
    scale: f32x8<S>,
    offset: f32x8<S>,
    /// For each order and vertex, the words that it takes with the reach.
    picks: [[mask32x8<S>; 4]; 2],
}

/// One word's part of a [`Stamp`].
#[derive(Clone, Copy, Default)]
struct Recipe {
    cell_bits: i32,
    cell_unit: f32,
    reach_bits: i32,
    reach_unit: f32,
    starts: [f32; 2],
    pivot: f32,
    scale: f32,
    offset: f32,
    /// The bit of a corner's number that it changes with, or 0.
    corner_bit: i32,
    /// That bit, in a corner that takes it without the reach.
    near_bit: i32,
}

impl Recipe {
    fn of(word: Word, batch: &Batch, view: &View, placement: &Placement) -> Self {
        let field =
            |field| (Quad::pack(field, BRICK - 1) as i32, 1.0 / Quad::pack(field, 1) as f32);
        let plain = Self { scale: 1.0, ..Self::default() };
        let axis = match word {
            Word::Position(axis) => axis,
            Word::Constant(offset) => return Self { offset, ..plain },
            Word::Uv(way) => {
                let (reach_bits, unit) = field(Quad::REACH + way);
                return Self {
                    reach_bits,
                    reach_unit: unit,
                    starts: [0.0, 1.0],
                    corner_bit: 1 << way,
                    ..plain
                };
            }
        };
        let ((cell_bits, cell_unit), origin) = (field(axis), batch.origin[axis] as f32);
        let (pivot, scale, offset) =
            (placement.pivot[axis], placement.scale[axis], placement.offset[axis]);
        let placed = Self { cell_bits, cell_unit, pivot, scale, offset, ..plain };
        let Some(way) = batch.side.plane().iter().position(|&along| along == axis) else {
            return Self { starts: [origin + f32::from(batch.side.is_high); 2], ..placed };
        };
        let (reach_bits, unit) = field(Quad::REACH + way);
        let (corner_bit, starts) = (1 << way, [origin + 1.0, origin]);
        let near_bit = if view.runs_backward[way] { 0 } else { corner_bit };
        Self { reach_bits, reach_unit: -unit, starts, corner_bit, near_bit, ..placed }
    }
}

impl<S: Simd> Stamp<S> {
    #[inline(always)]
    fn new(simd: S, recipes: &[Recipe; 8]) -> Self {
        macro_rules! lanes {
            ($vector:ident, $($field:tt)*) => {
                $vector::load_array(simd, recipes.map(|recipe| recipe.$($field)*))
            };
        }
        let (corner_bits, near_bits) = (lanes!(i32x8, corner_bit), lanes!(i32x8, near_bit));
        let mut picks = [[corner_bits.simd_gt(0); 4]; 2];
        for (pick, &corner) in picks.as_flattened_mut().iter_mut().zip(ORDERS.as_flattened()) {
            *pick = ((corner_bits & corner as i32) ^ near_bits).simd_gt(0);
        }
        Self {
            cell_bits: lanes!(i32x8, cell_bits),
            cell_unit: lanes!(f32x8, cell_unit),
            reach_bits: lanes!(i32x8, reach_bits),
            reach_unit: lanes!(f32x8, reach_unit),
            starts: [lanes!(f32x8, starts[0]), lanes!(f32x8, starts[1])],
            pivot: lanes!(f32x8, pivot),
            scale: lanes!(f32x8, scale),
            offset: lanes!(f32x8, offset),
            picks,
        }
    }

    /// The words without the reach, and with it.
    #[inline(always)]
    fn ends(&self, shape: u32) -> [f32x8<S>; 2] {
        let cell = (self.cell_bits & shape as i32).to_float::<f32x8<S>>() * self.cell_unit;
        let reach = (self.reach_bits & shape as i32).to_float::<f32x8<S>>();
        let mut ends = [cell, cell + reach * self.reach_unit];
        for (end, start) in ends.iter_mut().zip(self.starts) {
            *end = (*end + start - self.pivot) * self.scale + self.offset;
        }
        ends
    }
}

impl VoxelPlan {
    /// Writes a batch's quads and gives true, if the layout has a kernel.
    pub(super) fn pack_quads(&self, batch: &Batch, sink: &mut VertexSink) -> bool {
        match sink.packed_width() * 4 {
            _ if !self.paints.uvs_count_cells() => return false,
            SHORT => self.pack::<SHORT>(batch, sink),
            LONG => self.pack::<LONG>(batch, sink),
            FULL => self.pack::<FULL>(batch, sink),
            _ => return false,
        }
        true
    }

    fn pack<const BYTES: usize>(&self, batch: &Batch, sink: &mut VertexSink) {
        let view = View::of(batch, &self.placement);
        let ([x, y, z], [u, v]) = ([0, 1, 2].map(Word::Position), [0, 1].map(Word::Uv));
        let [nx, ny, nz] = view.normal.map(Word::Constant);
        let [tx, ty, tz, tw] = view.tangent.map(Word::Constant);
        let later = Word::Constant(0.0);
        // A vertex's first eight words and its last eight, which overlap.
        let (head, tail) = match BYTES {
            SHORT => ([x, y, z, nx, ny, nz, u, v], [later; 8]),
            LONG => ([x, y, z, nx, ny, nz, tx, ty], [ny, nz, tx, ty, tz, tw, u, v]),
            _ => ([x, y, z, nx, ny, nz, tx, ty], [ty, tz, tw, later, u, v, later, later]),
        };
        let recipes = [head, tail]
            .map(|words| words.map(|word| Recipe::of(word, batch, &view, &self.placement)));
        let level = sink.level();
        let out = sink.claim_packed::<BYTES>(batch.quads.len() * 4).as_chunks_mut().0;
        if self.quads.shades.is_empty() {
            dispatch!(level, simd => self.store::<_, BYTES, false>(simd, batch, view, &recipes, out));
        } else {
            dispatch!(level, simd => self.store::<_, BYTES, true>(simd, batch, view, &recipes, out));
        }
    }

    #[inline(always)]
    fn store<S: Simd, const BYTES: usize, const IS_SHADED: bool>(
        &self,
        simd: S,
        batch: &Batch,
        view: View,
        [head, tail]: &[[Recipe; 8]; 2],
        out: &mut [[MaybeUninit<[u8; BYTES]>; 4]],
    ) {
        let (head, tail) = (Stamp::new(simd, head), Stamp::new(simd, tail));
        let places = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let (is_color, is_tile, is_occlusion) =
            (places.simd_eq(3), places.simd_eq(6), places.simd_eq(7));
        let quads = &self.quads.store[batch.quads.clone()];
        let shades = self.quads.shades.get(batch.quads.clone()).unwrap_or_default();
        for (index, (quad, out)) in quads.iter().zip(out).enumerate() {
            let shades = if IS_SHADED { Some(shades[index]) } else { None };
            let order = shades.map_or(0, |shades| view.order(shades));
            let (heads, mut tails) = (head.ends(quad.shape), tail.ends(quad.shape));
            if BYTES == FULL {
                let (color, tile) = self.paints.color_and_tile(quad.value, batch.side);
                let color: f32x8<S> = i32x8::splat(simd, color as i32).bitcast();
                for words in &mut tails {
                    *words = is_tile
                        .select(f32x8::splat(simd, tile as f32), is_color.select(color, *words));
                }
            }
            for (vertex, out) in out.iter_mut().enumerate() {
                let out: &mut [MaybeUninit<u8>; BYTES] = out.as_mut();
                let words = head.picks[order][vertex].select(heads[1], heads[0]);
                out[..SHORT].write_copy_of_slice(bytemuck::cast_slice(&words.to_array()));
                if BYTES > SHORT {
                    let mut words = tail.picks[order][vertex].select(tails[1], tails[0]);
                    if let (FULL, Some(shades)) = (BYTES, shades) {
                        let occlusion = view.occlusion(shades, ORDERS[order][vertex]);
                        words = is_occlusion.select(f32x8::splat(simd, occlusion), words);
                    }
                    out[BYTES - SHORT..]
                        .write_copy_of_slice(bytemuck::cast_slice(&words.to_array()));
                }
            }
        }
    }
}
