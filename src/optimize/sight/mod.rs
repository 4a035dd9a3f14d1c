//! Decides which placed triangles can be seen.
//!
//! A triangle is kept when a clear line from it to an eye is found. Glass hides nothing, nor does the
//! back of a face. Most triangles are found by a few lines from each in random directions. What
//! shows only through windows and slits is found by random lines from the eye's side, and each such
//! find leads to more: to its neighbours, and to whatever else shows through the same gap (Wonka et
//! al., "Guided visibility sampling", 2006; Bittner et al., "Adaptive global visibility sampling",
//! 2009). The share of random lines that still meet something new is the share of a picture that
//! would be wrong (Good, "The population frequencies of species", 1953), so it says when to stop.

mod eye;
mod model;
mod neighbors;
mod probes;
mod search;

use model::Model;
use search::Search;

use super::Removal;
use super::soup::Placed;
use crate::job::Job;
use crate::mesh::Plan;
use crate::scene::Material;
use crate::{ErrorKind, Result, memory};

/// A bit for each placed triangle. They count through the placements, and then through each mesh.
pub(crate) struct Kept(Vec<u64>);

impl Kept {
    fn none(count: usize) -> Result<Self> {
        memory::filled(count.div_ceil(64), 0).map(Self)
    }

    #[inline]
    pub fn get(&self, triangle: usize) -> bool {
        self.0[triangle / 64] >> (triangle % 64) & 1 == 1
    }

    /// Sets a bit, and says whether it was clear.
    fn insert(&mut self, triangle: usize) -> bool {
        let was_clear = !self.get(triangle);
        self.0[triangle / 64] |= 1 << (triangle % 64);
        was_clear
    }
}

/// The triangles of `placed` that `remove` leaves. `unit` is the length of an LDraw unit.
pub(crate) fn keep(
    placed: &[Placed],
    materials: &[Material],
    remove: Removal,
    unit: f32,
    job: &mut Job,
) -> Result<Kept> {
    if remove != Removal::Nothing {
        let model = Model::new(placed, materials, unit, remove == Removal::Covered, job)?;
        let found = Search::new(&model, job)?.run();
        match found {
            Err(error) if error.kind() == ErrorKind::TooLarge => {
                job.warn(format_args!("optimize: {error}, so all are kept"));
            }
            found => return found,
        }
    }
    let count: usize = placed.iter().map(|part| part.mesh.outline().triangle_count()).sum();
    memory::filled(count.div_ceil(64), u64::MAX).map(Kept)
}
