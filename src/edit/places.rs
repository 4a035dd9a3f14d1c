//! Finding the vertices that are alike, bit for bit.

use std::hash::{BuildHasher, Hash};

use crate::job::Job;
use crate::mesh::{OwnedMesh, Plan};
use crate::{Attribute, Result, memory};

/// For each vertex, the first that has exactly its position.
pub(crate) fn places(mesh: &OwnedMesh, job: &Job) -> Result<Vec<u32>> {
    let [x, y, z] = mesh.get(Attribute::Position);
    // Adding zero turns -0 into 0.
    let bits = |value: f32| (value + 0.0).to_bits();
    firsts(mesh.outline().vertex_count, job, |i| (bits(x[i]), bits(y[i]), bits(z[i])))
}

/// For each of `count` items, the first that has the same `key`. The hash's seed changes from call
/// to call, so no input is slow every time, and the result does not depend on it.
pub(crate) fn firsts<K: Hash + Eq>(
    count: usize,
    job: &Job,
    key: impl Fn(usize) -> K,
) -> Result<Vec<u32>> {
    let hasher = foldhash::fast::RandomState::default();
    let mut slots = memory::filled((count + count / 2 + 1).next_power_of_two(), u32::MAX)?;
    let mask = slots.len() - 1;
    let mut firsts = memory::filled(count, 0)?;
    for (item, first) in firsts.iter_mut().enumerate() {
        super::let_cancel(job, item, 0.0)?;
        let own = key(item);
        let mut slot = hasher.hash_one(&own) as usize & mask;
        while slots[slot] != u32::MAX && key(slots[slot] as usize) != own {
            slot = (slot + 1) & mask;
        }
        *first = slots[slot].min(item as u32);
        slots[slot] = *first;
    }
    Ok(firsts)
}
