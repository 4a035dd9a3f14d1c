//! Storing the quads of one side of a brick, plane by plane.

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u32x16, u64x8};

use super::exposed::{OpenRows, open_planes};
use super::masks::Masks;
use super::merge::Rectangles;
use super::plane::{Plane, Spots, row_and_place};
use super::rows::Lane;
use super::scan::Brick;
use super::shade::Shades;
use super::words::{PLACES, SLACK, for_ones, is_wide, low_bits, places_of};
use crate::bits::Ones;
use crate::voxel::quads::{BRICK, Quad, Quads, X};
use crate::{Result, memory};

/// From this many faces in a run on, it is quicker to store a whole row than each of them.
const LONG_RUN: usize = 16;

/// What is known of the plane that is being stored.
pub struct Scratch {
    /// There only with occlusion.
    shades: Option<Shades>,
    rectangles: Rectangles,
    spots: Spots,
}

impl Scratch {
    #[inline(always)]
    pub fn new(occlusion: bool) -> Self {
        let shades = if occlusion { Some(Shades::NONE) } else { None };
        Self { shades, rectangles: Rectangles::NONE, spots: [0; _] }
    }
}

/// Adds the faces in [`Masks::faces`] to `quads`.
pub fn side<C: Lane, const AXIS: usize>(
    level: Level,
    brick: &Brick<C>,
    masks: &Masks,
    is_high: bool,
    open_rows: &OpenRows,
    Scratch { shades, rectangles, spots }: &mut Scratch,
    quads: &mut Quads,
) -> Result<()> {
    for index in Ones(open_planes(open_rows)) {
        let plane = Plane::<AXIS> { masks, is_high, index, rows: open_rows[index] };
        let cells = Cells::<C, AXIS> {
            cells: &brick.cells[index * brick.steps[AXIS]..],
            steps: brick.steps,
            index,
        };
        let (first, room) =
            (quads.count, quads.count + plane.rows.count_ones() as usize * BRICK + SLACK);
        if quads.store.len() < room {
            memory::resize(&mut quads.store, room, Quad::default())?;
        }
        if let Some(shades) = shades {
            plane.shade(level, shades);
            if quads.shades.len() < room {
                memory::resize(&mut quads.shades, room, 0)?;
            }
        }

        let out = &mut quads.store[first..];
        if brick.task.greedy {
            let lasts = plane.merge(level, shades.as_ref(), rectangles, spots);
            dispatch!(level, simd => cells.store_merged(simd, rectangles, lasts, out));
            quads.count += lasts.len();
            if let Some(shades) = &shades {
                shades.store(level, lasts, &mut quads.shades[first..]);
            }
        } else {
            quads.count += dispatch!(level, simd => cells.store_single(simd, plane, out));
            if let Some(shades) = &shades {
                shades.store(level, plane.list(level, spots), &mut quads.shades[first..]);
            }
        }
    }
    Ok(())
}

/// The cells behind a plane.
#[derive(Clone, Copy)]
struct Cells<'a, C, const AXIS: usize> {
    /// From the first on.
    cells: &'a [C],
    /// For each axis, how far the next cell is.
    steps: [usize; 3],
    /// The plane's coordinate in the brick.
    index: usize,
}

impl<C: Lane, const AXIS: usize> Cells<'_, C, AXIS> {
    #[inline(always)]
    fn store_merged<S: Simd>(
        self,
        simd: S,
        rectangles: &Rectangles,
        lasts: &[u16],
        out: &mut [Quad],
    ) {
        for (quad, &last) in out.iter_mut().zip(lasts) {
            let (row, place) = row_and_place(last);
            let [width, height] = rectangles.reach(simd, row, place);
            let Quad { shape, value } = self.face(row, place);
            let reach = Quad::pack(Quad::REACH, width) | Quad::pack(Quad::REACH + 1, height);
            *quad = Quad { shape: shape | reach, value };
        }
    }

    /// Stores a quad for each face, and says how many there are.
    #[inline(always)]
    fn store_single<S: Simd>(self, simd: S, plane: Plane<AXIS>, out: &mut [Quad]) -> usize {
        let (faces, mut count) = (plane.words(plane.masks.faces), 0);
        for row in Ones(plane.rows) {
            let stored = match size_of::<C>() == 1 && is_wide::<S>() {
                true => self.store_compressed(simd, row, faces(row), &mut out[count..]),
                false => self.store_run(row, faces(row), &mut out[count..]),
            };
            count = match stored {
                Some(len) => count + len,
                None => for_ones(faces(row), out, count, |place| self.face(row, place % BRICK)),
            };
        }
        count
    }

    /// Stores any row of bytes along X by vectors. It may overwrite a whole row of quads, and says
    /// how many count.
    #[inline(always)]
    fn store_compressed<S: Simd>(
        self,
        simd: S,
        row: usize,
        faces: u64,
        out: &mut [Quad],
    ) -> Option<usize> {
        let ([across, up], len) = (Plane::<AXIS>::axes(), faces.count_ones() as usize);
        if across != X {
            return None;
        }
        let cells = bytemuck::cast_slice(self.cells[row * self.steps[up]..].get(..BRICK)?);
        let (places, cells) = (places_of(simd, faces), u8x64::from_slice(simd, cells));
        let shape = u64::from(self.face(row, 0).shape);
        // For each byte of eight quads, which face it is of.
        let mut owners = u8x64::load_array(simd, PLACES) >> 3;
        for (index, out) in out[..BRICK].as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let places = places.swizzle_dyn(owners);
            let values: u64x8<S> = cells.swizzle_dyn(places).bitcast();
            let places: u64x8<S> = places.bitcast();
            let words: u32x16<S> = (places & 0xFF | shape | values & (0xFF << 32)).bitcast();
            let words = words.to_array();
            for i in 0..8 {
                out[i] = Quad { shape: words[2 * i], value: words[2 * i + 1] };
            }
            owners += 8;
            // Most rows have fewer than sixteen faces, which makes this branch a sure one.
            if index > 0 && len <= 8 * (index + 1) {
                break;
            }
        }
        Some(len)
    }

    /// Stores a row whose `faces` are one long run along X, as on a floor or a wall, by vectors.
    /// It overwrites a whole row of quads, and says how many count.
    #[inline(always)]
    fn store_run(self, row: usize, faces: u64, out: &mut [Quad]) -> Option<usize> {
        let ([across, up], len) = (Plane::<AXIS>::axes(), faces.count_ones() as usize);
        let first = faces.trailing_zeros() as usize % BRICK;
        if across != X || len < LONG_RUN || faces >> first != low_bits(len) {
            return None;
        }
        let cells = self.cells[row * self.steps[up] + first..].first_chunk::<BRICK>()?;
        let shape = self.face(row, first).shape;
        for (i, quad) in out[..BRICK].iter_mut().enumerate() {
            *quad = Quad { shape: shape + Quad::pack(X, i), value: cells[i].into() };
        }
        Some(len)
    }

    #[inline(always)]
    fn face(self, row: usize, place: usize) -> Quad {
        let [across, up] = Plane::<AXIS>::axes();
        let step = if across == X { 1 } else { self.steps[across] };
        Quad {
            shape: Quad::pack(AXIS, self.index) | Quad::pack(up, row) | Quad::pack(across, place),
            value: self.cells[row * self.steps[up]..][place * step].into(),
        }
    }
}
