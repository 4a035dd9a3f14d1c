//! Making one owned mesh from the vertices of another: the last step of every edit.

use glam::Vec3;

use super::{Attribute, Attributes, Bounds, OwnedMesh, Plan, Submesh};
use crate::{Result, memory};

impl OwnedMesh {
    /// A mesh whose vertex `i` is a copy of this one's vertex `sources[i]`, with zeros for those of
    /// `added` that this one lacks. Its submeshes are this one's, with `counts` of the `indices`
    /// each. One that has none is left out.
    pub fn rearranged(
        &self,
        added: Attributes,
        sources: &[u32],
        indices: Vec<u32>,
        counts: &[u32],
    ) -> Result<Self> {
        let outline = self.outline();
        let mut mesh = Self::new(Attributes(outline.attributes.0 | added.0));
        mesh.add_vertices(sources.len())?;
        for attribute in outline.attributes.iter() {
            for (to, from) in mesh.components_mut(attribute).zip(self.get::<4>(attribute)) {
                to.iter_mut().zip(sources).for_each(|(to, &source)| *to = from[source as usize]);
            }
        }
        mesh.indices = indices;
        let parts = outline.submeshes.iter().zip(counts);
        mesh.set_submeshes(parts.map(|(&part, &index_count)| Submesh { index_count, ..part }))?;
        mesh.outline_mut().has_block_kinds = outline.has_block_kinds;
        Ok(mesh)
    }

    /// As [`rearranged`](Self::rearranged), for `indices` of this mesh's own vertices. It keeps those
    /// that they use, in the order of their first use.
    pub fn reindexed(&self, mut indices: Vec<u32>, counts: &[u32]) -> Result<Self> {
        let mut numbers = memory::filled(self.outline().vertex_count, u32::MAX)?;
        let mut sources = Vec::new();
        memory::reserve(&mut sources, numbers.len().min(indices.len()))?;
        for index in &mut indices {
            let number = &mut numbers[*index as usize];
            if *number == u32::MAX {
                *number = sources.len() as u32;
                sources.push(*index);
            }
            *index = *number;
        }
        self.rearranged(Attributes::default(), &sources, indices, counts)
    }

    /// Divides the indices among `parts`, of which only the primitive, the material and the index
    /// count are read. An empty one is left out.
    pub fn set_submeshes(&mut self, parts: impl Iterator<Item = Submesh>) -> Result<()> {
        let (mut submeshes, mut first_index) = (Vec::new(), 0);
        for part in parts.filter(|part| part.index_count > 0) {
            let part = Submesh { first_index, ..part };
            let (mut first, mut last) = (u32::MAX, 0);
            let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
            for &index in self.indices_of(&part) {
                let corner = self.vector(Attribute::Position, index as usize);
                (first, last) = (first.min(index), last.max(index));
                (min, max) = (min.min(corner), max.max(corner));
            }
            // Adding zero turns -0 into 0, between which `min` and `max` may choose either way.
            let bounds = Bounds { min: min + 0.0, max: max + 0.0 };
            let (first_vertex, vertex_count) = (first, last - first + 1);
            memory::push(&mut submeshes, Submesh { first_vertex, vertex_count, bounds, ..part })?;
            first_index += part.index_count;
        }
        let outline = self.outline_mut();
        (outline.submeshes, outline.topology_key) = (submeshes, None);
        Ok(())
    }
}
