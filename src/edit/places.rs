//! Finding the vertices that are alike, bit for bit.

use std::hash::{BuildHasher, Hash};

use crate::job::Job;
use crate::lists::NONE;
use crate::mesh::{OwnedMesh, Plan};
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Result, memory};

/// For each vertex, the first that has exactly its position.
pub(crate) fn places(mesh: &OwnedMesh, job: &Job) -> Result<Vec<u32>> {
    let [x, y, z] = mesh.get(Attribute::Position);
    // Adding zero turns -0 into 0.
    let bits = |value: f32| (value + 0.0).to_bits();
    firsts(mesh.outline().vertex_count, job, |i| (bits(x[i]), bits(y[i]), bits(z[i])))
}

/// What is painted on a vertex.
pub(super) const SKIN: &[Attribute] =
    &[Attribute::Color, Attribute::Uv0, Attribute::Uv1, Attribute::Uv2, Attribute::Uv3];

/// What a vertex is lit by.
pub(super) const SHADE: &[Attribute] = &[Attribute::Normal, Attribute::Tangent];

/// The words of some attributes, as far as a mesh has them. Each comes with the bits of its -0.
pub(super) struct Words<'a>(Vec<(&'a [f32], u32)>);

impl<'a> Words<'a> {
    pub fn new(mesh: &'a OwnedMesh, attributes: &[Attribute]) -> Self {
        let mut columns = Vec::new();
        for &attribute in attributes {
            // Colours are bytes.
            let zero = if attribute == Attribute::Color { 0 } else { (-0.0f32).to_bits() };
            let words = mesh.get::<4>(attribute).into_iter().filter(|words| !words.is_empty());
            columns.extend(words.map(|words| (words, zero)));
        }
        Self(columns)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of one vertex, with 0 for -0.
    #[inline]
    pub fn key(&self, vertex: u32) -> [u32; 9] {
        let mut key = [0; _];
        for (word, &(words, zero)) in key.iter_mut().zip(&self.0) {
            let bits = words[vertex as usize].to_bits();
            *word = if bits == zero { 0 } else { bits };
        }
        key
    }

    /// Whether two vertices have the very same bits.
    #[inline]
    pub fn are_same(&self, a: u32, b: u32) -> bool {
        self.0.iter().all(|(words, _)| words[a as usize].to_bits() == words[b as usize].to_bits())
    }
}

/// For each vertex that shares its place, the first of all such that has the same `attributes`,
/// wherever that lies. A vertex that is alone stands for itself, if the mesh has any of them.
pub(super) fn alike(
    mesh: &OwnedMesh,
    attributes: &[Attribute],
    places: &[u32],
    job: &Job,
) -> Result<Vec<u32>> {
    let words = Words::new(mesh, attributes);
    let mut alike = memory::filled(places.len(), 0)?;
    if words.is_empty() {
        return Ok(alike);
    }
    let mut is_shared = memory::filled(places.len(), false)?;
    for (vertex, &place) in (0..).zip(places) {
        is_shared[place as usize] |= place != vertex;
        alike[vertex as usize] = vertex;
    }
    let mut shared = Vec::new();
    for (vertex, _) in (0u32..).zip(places).filter(|&(_, &place)| is_shared[place as usize]) {
        memory::push(&mut shared, vertex)?;
    }
    let key = |item: usize| words.key(shared[item]);
    for (&vertex, first) in shared.iter().zip(firsts(shared.len(), job, key)?) {
        alike[vertex as usize] = shared[first as usize];
    }
    Ok(alike)
}

/// For each of `count` items, the first that has the same `key`. The hash's seed changes from call
/// to call, so no input is slow every time, and the result does not depend on it.
pub(crate) fn firsts<K: Hash + Eq>(
    count: usize,
    job: &Job,
    key: impl Fn(usize) -> K,
) -> Result<Vec<u32>> {
    let hasher = foldhash::fast::RandomState::default();
    let mut slots = memory::filled((count + count / 2 + 1).next_power_of_two(), NONE)?;
    let mask = slots.len() - 1;
    let mut firsts = memory::filled(count, 0)?;
    let mut pace = Pace::new(job);
    for (item, first) in firsts.iter_mut().enumerate() {
        pace.tick(LOOKUP)?;
        let own = key(item);
        let mut slot = hasher.hash_one(&own) as usize & mask;
        while slots[slot] != NONE && key(slots[slot] as usize) != own {
            slot = (slot + 1) & mask;
        }
        *first = slots[slot].min(item as u32);
        slots[slot] = *first;
    }
    Ok(firsts)
}
