//! Making one owned mesh from the vertices of another: the last step of every edit.

use glam::Vec3;

use super::{Attribute, Attributes, Bounds, OwnedMesh, Plan, Submesh};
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
