//! A strip's values, in *groups* of as many columns as the CPU's vectors hold. Each column is
//! computed alone, so the width of a group changes no bits.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;

use crate::mesh::BLOCK;

/// The columns in the widest group.
pub(super) const MAX_LANES: usize = 16;

/// The columns in a group.
#[inline(always)]
pub(super) fn lanes<S: Simd>(_: S) -> usize {
    S::f32s::LEN
}

/// The groups that `columns` of a strip reach into. Its bound spares a check at each access.
#[inline(always)]
pub(super) fn groups<S: Simd>(simd: S, columns: usize) -> usize {
    columns.div_ceil(lanes(simd)).min(BLOCK / lanes(simd))
}

/// One group of `values`.
#[inline(always)]
pub(super) fn get<S: Simd, V: SimdBase<S>>(simd: S, values: &[V::Element], group: usize) -> V {
    V::from_slice(simd, &values[group * V::LEN..(group + 1) * V::LEN])
}

#[inline(always)]
pub(super) fn set<S: Simd, V: SimdBase<S>>(values: &mut [V::Element], group: usize, vector: V) {
    vector.store_slice(&mut values[group * V::LEN..(group + 1) * V::LEN]);
}

/// A value for each column of a strip, or for each row of a band.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Row<T = f32, const N: usize = BLOCK>(pub [T; N]);

impl<const N: usize> Row<f32, N> {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, group: usize) -> S::f32s {
        get(simd, &self.0, group)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, _: S, group: usize, values: S::f32s) {
        set::<S, _>(&mut self.0, group, values);
    }
}

impl<const N: usize> Row<u32, N> {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, group: usize) -> S::u32s {
        get(simd, &self.0, group)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, _: S, group: usize, values: S::u32s) {
        set::<S, _>(&mut self.0, group, values);
    }
}

impl<T: Copy + Default, const N: usize> Default for Row<T, N> {
    fn default() -> Self {
        Self([T::default(); N])
    }
}

impl<T, const N: usize> Deref for Row<T, N> {
    type Target = [T; N];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for Row<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
