//! The unit in which plans hand vertices to the writer: a few hundred of them, one slice for each
//! component. That suits vector arithmetic, and stays in the first-level cache.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use super::Attribute;

/// The most vertices in a block. It holds a row of 256 cells, and divides by 16.
pub(crate) const BLOCK: usize = 272;

/// A component that is 0 in every vertex.
pub(crate) static ZERO: [f32; BLOCK] = [0.0; BLOCK];
/// A component that is 1 in every vertex.
pub(crate) static ONE: [f32; BLOCK] = [1.0; BLOCK];
/// A component that is -1 in every vertex.
pub(crate) static MINUS_ONE: [f32; BLOCK] = [-1.0; BLOCK];
static WHITE: [u32; BLOCK] = [u32::MAX; BLOCK];

/// Stack scratch for `N` components of a block.
#[repr(align(64))]
pub(crate) struct Lanes<const N: usize>([[f32; BLOCK]; N]);

impl<const N: usize> Lanes<N> {
    pub fn new() -> Self {
        Self([[0.0; BLOCK]; N])
    }

    /// The components, as [`Block::set`] takes them.
    pub fn slices(&self) -> [&[f32]; N] {
        std::array::from_fn(|i| self.0[i].as_slice())
    }
}

impl<const N: usize> Deref for Lanes<N> {
    type Target = [[f32; BLOCK]; N];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const N: usize> DerefMut for Lanes<N> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Splits `0..count` into the fewest blocks, of nearly equal length.
#[inline]
pub(crate) fn blocks(count: usize) -> impl Iterator<Item = Range<usize>> {
    // Most calls are for one short row, and two divisions would show in its time.
    let step = match count {
        ..=BLOCK => BLOCK,
        _ => count.div_ceil(count.div_ceil(BLOCK)).next_multiple_of(16),
    };
    let from = move |start: usize| (start < count).then(|| start..count.min(start + step));
    std::iter::successors(from(0), move |last| from(last.end))
}

/// Up to [`BLOCK`] vertices, in Unity's space. An attribute that is not set has its neutral value:
/// white, the tangent (1, 0, 0, 1), the normal (0, 1, 0), and zeros for the rest.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    len: usize,
    /// By attribute, then by component, the first of `len` values: a block is set up for every row,
    /// and slices would double that cost. Colours are packed bytes, in the bits of one `f32`.
    components: [[*const f32; 4]; Attribute::ALL.len()],
    borrow: PhantomData<&'a [f32]>,
}

impl<'a> Block<'a> {
    #[inline]
    pub fn new(len: usize) -> Self {
        assert!(len <= BLOCK);
        let components = [[ZERO.as_ptr(); 4]; Attribute::ALL.len()];
        let mut block = Self { len, components, borrow: PhantomData };
        block.set(Attribute::Normal, [&ZERO, &ONE, &ZERO]);
        block.set(Attribute::Tangent, [&ONE, &ZERO, &ZERO, &ONE]);
        block.set_colors(&WHITE);
        block
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Sets an attribute's components. Each slice holds at least the block's length.
    #[inline]
    pub fn set<const N: usize>(&mut self, attribute: Attribute, components: [&'a [f32]; N]) {
        debug_assert_eq!(N, attribute.words());
        for (c, values) in components.into_iter().enumerate() {
            self.set_component(attribute, c, values);
        }
    }

    #[inline]
    pub fn set_component(&mut self, attribute: Attribute, component: usize, values: &'a [f32]) {
        self.components[attribute as usize][component] = values[..self.len].as_ptr();
    }

    /// An attribute's components.
    #[inline]
    pub fn get<const N: usize>(&self, attribute: Attribute) -> [&'a [f32]; N] {
        std::array::from_fn(|c| self.component(attribute, c))
    }

    #[inline]
    #[expect(unsafe_code, reason = "the buffer kernel")]
    pub fn component(&self, attribute: Attribute, component: usize) -> &'a [f32] {
        let first = self.components[attribute as usize][component];
        // SAFETY: it came from a slice of at least `len` values that lives for 'a.
        unsafe { std::slice::from_raw_parts(first, self.len) }
    }

    /// Sets the colours, each the bytes R, G, B, A in memory order.
    #[inline]
    pub fn set_colors(&mut self, colors: &'a [u32]) {
        self.set(Attribute::Color, [bytemuck::cast_slice(colors)]);
    }
}
