//! Making one owned mesh from the vertices of another: the last step of every edit.

use std::ops::Range;

use super::{Attribute, Attributes, BLOCK, Bounds, Extent, OwnedMesh, Plan, Submesh};
use crate::{Result, memory};

impl OwnedMesh {
    /// A mesh whose vertex `i` is a copy of this one's vertex `sources[i]`, with zeros for those of
    /// `added` that this one lacks. The rest is as for [`set_indices`](Self::set_indices).
    pub fn rearranged(
        &self,
        added: Attributes,
        sources: &[u32],
        indices: Vec<u32>,
        counts: &[u32],
    ) -> Result<Self> {
        let attributes = self.outline().attributes;
        let mut mesh = Self::new(Attributes(attributes.0 | added.0));
        mesh.add_vertices(sources.len())?;
        attributes.iter().for_each(|attribute| mesh.copy(attribute, self, sources.iter().copied()));
        mesh.set_indices(self, indices, counts)?;
        Ok(mesh)
    }

    /// A clone that reports a lack of memory.
    pub fn duplicate(&self) -> Result<Self> {
        let outline = self.outline();
        let mut mesh = Self::new(outline.attributes);
        for attribute in outline.attributes.iter() {
            for (to, from) in mesh.components_mut(attribute).zip(self.get::<4>(attribute)) {
                *to = memory::copied(from)?;
            }
        }
        mesh.indices = memory::copied(&self.indices)?;
        *mesh.outline_mut() = outline.clone();
        Ok(mesh)
    }

    /// Gives each vertex in turn the `attribute` of one of `source`'s.
    pub fn copy(
        &mut self,
        attribute: Attribute,
        source: &Self,
        origins: impl Iterator<Item = u32> + Clone,
    ) {
        for (to, from) in self.components_mut(attribute).zip(source.get::<4>(attribute)) {
            to.iter_mut().zip(origins.clone()).for_each(|(to, origin)| *to = from[origin as usize]);
        }
    }

    /// Takes `indices`, as submeshes like those of `source` with `counts` of them each. One that has
    /// none is left out.
    pub fn set_indices(&mut self, source: &Self, indices: Vec<u32>, counts: &[u32]) -> Result<()> {
        self.indices = indices;
        self.outline_mut().has_block_kinds = source.outline().has_block_kinds;
        let parts = source.outline().submeshes.iter().zip(counts);
        self.set_submeshes(parts.map(|(&part, &index_count)| Submesh { index_count, ..part }))
    }

    /// Divides the indices among `parts`, of which only the primitive, the material and the index
    /// count are read. An empty one is left out.
    pub fn set_submeshes(&mut self, parts: impl Iterator<Item = Submesh>) -> Result<()> {
        let (mut submeshes, mut first_index) = (Vec::new(), 0);
        for part in parts.filter(|part| part.index_count > 0) {
            let part = Submesh { first_index, ..part };
            let (vertices, bounds) = self.reach_of(self.indices_of(&part));
            let (first_vertex, vertex_count) = (vertices.start as u32, vertices.len() as u32);
            memory::push(&mut submeshes, Submesh { first_vertex, vertex_count, bounds, ..part })?;
            first_index += part.index_count;
        }
        let outline = self.outline_mut();
        (outline.submeshes, outline.topology_key) = (submeshes, None);
        Ok(())
    }

    /// The least range of vertices that holds `indices`, and the box around those that they name.
    pub(super) fn reach_of(&self, indices: &[u32]) -> (Range<usize>, Bounds) {
        let Some(&start) = indices.first() else { return Default::default() };
        let (mut first, mut last, mut skips) = (start, start, false);
        for &index in indices {
            skips |= index > last + 1;
            (first, last) = (first.min(index), last.max(index));
        }
        let vertices = first as usize..last as usize + 1;
        let extents = self.get(Attribute::Position).map(|values| {
            let mut extent = Extent::EMPTY;
            // Vertices that are numbered by their first use are all used.
            if first == start && !skips {
                extent.take(&values[vertices.clone()]);
                return extent;
            }
            let mut used = [0.0; BLOCK];
            for indices in indices.chunks(BLOCK) {
                used.iter_mut().zip(indices).for_each(|(to, &index)| *to = values[index as usize]);
                extent.take(&used[..indices.len()]);
            }
            extent
        });
        (vertices, Bounds::of_extents(extents))
    }
}
