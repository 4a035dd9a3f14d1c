//! A machine's memory: registers that each hold a value at every point of a batch.

use std::cell::Cell;

use fearless_simd::{f32x16, prelude::*};

use super::program::Operand;

/// The values in a [`Vector`].
pub(crate) const LANES: usize = 16;

/// The vectors in a register.
pub(super) const VECTORS: usize = 16;

/// One cache line of values.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Vector(pub [f32; LANES]);

#[expect(unsafe_code, reason = "the SIMD kernel")]
// SAFETY: it is sixteen floats, which fill its alignment exactly.
unsafe impl bytemuck::Zeroable for Vector {}
#[expect(unsafe_code, reason = "the SIMD kernel")]
// SAFETY: as above.
unsafe impl bytemuck::Pod for Vector {}

impl Vector {
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S) -> f32x16<S> {
        f32x16::load_array(simd, self.0)
    }

    #[inline(always)]
    pub fn of<S: Simd>(values: f32x16<S>) -> Self {
        Self(values.to_array())
    }
}

pub(super) type Register = [Cell<Vector>; VECTORS];

/// A value along a row.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    register: &'a Register,
    mask: usize,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(super) fn new(registers: &'a [Register], operand: Operand) -> Self {
        let mask = operand.mask as usize % VECTORS;
        Self { register: &registers[operand.register as usize], mask }
    }

    #[inline(always)]
    pub fn get(self, vector: usize) -> Vector {
        self.register[vector & self.mask].get()
    }

    /// The value at one column or point.
    #[inline(always)]
    pub fn at(self, index: usize) -> f32 {
        self.get(index / LANES).0[index % LANES]
    }
}
