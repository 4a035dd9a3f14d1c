//! A mesh that holds every vertex and index: the plan for work that needs the whole topology.

use std::any::Any;
use std::borrow::Cow;
use std::ops::Range;

use glam::Vec3;

use super::{
    Attribute, Attributes, Block, Bounds, Buffers, Extent, IndexSink, Outline, Plan, Primitive,
    Submesh, VertexSink, blocks,
};
use crate::{Options, Result, SimdLevel, memory};

/// Vertices, one array a component, and indices. Built a submesh at a time: append its vertices
/// and indices, then call [`end_submesh`](Self::end_submesh).
#[derive(Clone, Default)]
pub(crate) struct OwnedMesh {
    outline: Outline,
    /// By attribute, then by component, as in a [`Block`].
    components: [[Vec<f32>; 4]; Attribute::ALL.len()],
    pub indices: Vec<u32>,
}

impl OwnedMesh {
    /// An empty mesh whose vertices will have `attributes`.
    pub fn new(attributes: Attributes) -> Self {
        Self { outline: Outline { attributes, ..Outline::default() }, ..Self::default() }
    }

    /// As [`new`](Self::new), with room for so many vertices and indices.
    pub fn with_room(attributes: Attributes, vertices: usize, indices: usize) -> Result<Self> {
        let mut mesh = Self::new(attributes);
        for attribute in attributes.iter() {
            for component in &mut mesh.components[attribute as usize][..attribute.words()] {
                memory::reserve(component, vertices)?;
            }
        }
        memory::reserve(&mut mesh.indices, indices)?;
        Ok(mesh)
    }

    /// The mesh that `plan` stands for, which may be the plan itself.
    pub fn of(plan: &dyn Plan, simd: SimdLevel) -> Result<Cow<'_, Self>> {
        if let Some(owned) = (plan as &dyn Any).downcast_ref() {
            return Ok(Cow::Borrowed(owned));
        }
        let mut mesh = Self::default();
        mesh.expand(plan, simd, &mut Vec::new())?;
        Ok(Cow::Owned(mesh))
    }

    /// Becomes the mesh that `plan` stands for, in the memory that it has. `packed` is scratch.
    pub fn expand(
        &mut self,
        plan: &dyn Plan,
        simd: SimdLevel,
        packed: &mut Vec<f32>,
    ) -> Result<()> {
        let options = Options { simd, ..Options::default() };
        let outline = plan.outline();
        self.clear(outline.attributes);
        self.add_vertices(outline.vertex_count)?;
        self.outline.submeshes.clone_from(&outline.submeshes);
        memory::resize(&mut self.indices, outline.index_count(), 0)?;
        Buffers::new().indices32(&mut self.indices).fill(plan, &options)?;

        for attribute in outline.attributes.iter() {
            let words = attribute.words();
            memory::resize(packed, outline.vertex_count * words, 0.0)?;
            let layout = [(attribute, attribute.formats()[0])];
            Buffers::new().vertices(packed, &layout).fill(plan, &options)?;
            for (c, component) in
                self.components[attribute as usize][..words].iter_mut().enumerate()
            {
                component.iter_mut().zip(packed.chunks(words)).for_each(|(to, from)| *to = from[c]);
            }
        }
        Ok(())
    }

    /// As [`new`](Self::new), and it keeps its memory.
    pub fn clear(&mut self, attributes: Attributes) {
        self.outline.set_triangles(0, 0, Bounds::default());
        (self.outline.attributes, self.outline.topology_key) = (attributes, None);
        self.components.iter_mut().flatten().for_each(Vec::clear);
        self.indices.clear();
    }

    /// Makes one submesh of triangles of all that it holds.
    pub fn set_triangles(&mut self, bounds: Bounds) {
        self.outline.set_triangles(self.outline.vertex_count, self.indices.len(), bounds);
        self.outline.topology_key = Some(self.outline.key_from(&self.indices));
    }

    /// Appends `count` vertices of zeros, and says which they are.
    pub fn add_vertices(&mut self, count: usize) -> Result<Range<usize>> {
        let added = self.outline.vertex_count..self.outline.vertex_count + count;
        for attribute in self.outline.attributes.iter() {
            for component in &mut self.components[attribute as usize][..attribute.words()] {
                memory::resize(component, added.end, 0.0)?;
            }
        }
        self.outline.vertex_count = added.end;
        Ok(added)
    }

    /// Gives every vertex zeros for those of `added` that it lacks.
    pub fn add_attributes(&mut self, added: Attributes) -> Result<()> {
        self.outline.attributes.0 |= added.0;
        self.add_vertices(0).map(drop)
    }

    /// Makes a submesh of the vertices and indices that came after the last one, if there are any.
    pub fn end_submesh(&mut self, primitive: Primitive) -> Result<()> {
        let first_index = self.outline.index_count();
        if first_index == self.indices.len() {
            return Ok(());
        }
        let last = self.outline.submeshes.last();
        let first_vertex = last.map_or(0, |last| last.first_vertex + last.vertex_count);
        let positions: [&[f32]; 3] = self.get(Attribute::Position);
        let mut extents = [Extent::EMPTY; 3];
        for (extent, values) in extents.iter_mut().zip(positions) {
            extent.take(&values[first_vertex as usize..]);
        }
        let submesh = Submesh {
            primitive,
            first_index: first_index as u32,
            index_count: (self.indices.len() - first_index) as u32,
            first_vertex,
            vertex_count: self.outline.vertex_count as u32 - first_vertex,
            bounds: Bounds::of_extents(extents),
            material: 0,
        };
        memory::push(&mut self.outline.submeshes, submesh)
    }

    /// An attribute's components. They are empty if the mesh lacks it.
    pub fn get<const N: usize>(&self, attribute: Attribute) -> [&[f32]; N] {
        std::array::from_fn(|c| self.components[attribute as usize][c].as_slice())
    }

    /// An attribute's components, for some of the vertices.
    pub fn get_mut<const N: usize>(
        &mut self,
        attribute: Attribute,
        vertices: Range<usize>,
    ) -> [&mut [f32]; N] {
        let components =
            self.components[attribute as usize].first_chunk_mut().expect("at most four");
        components.each_mut().map(|component| &mut component[vertices.clone()])
    }

    /// Each word of an attribute that the mesh has, for all the vertices.
    pub(super) fn components_mut(
        &mut self,
        attribute: Attribute,
    ) -> impl Iterator<Item = &mut Vec<f32>> {
        self.components[attribute as usize][..attribute.words()].iter_mut()
    }

    pub(super) fn outline_mut(&mut self) -> &mut Outline {
        &mut self.outline
    }

    /// Sets an attribute of one vertex.
    #[inline]
    pub fn set<const N: usize>(&mut self, attribute: Attribute, vertex: usize, value: [f32; N]) {
        self.set_words(attribute, vertex, &value);
    }

    /// As [`set`](Self::set), for an attribute that is chosen at run time.
    #[inline]
    pub fn set_words(&mut self, attribute: Attribute, vertex: usize, words: &[f32]) {
        for (component, &word) in self.components[attribute as usize].iter_mut().zip(words) {
            component[vertex] = word;
        }
    }

    /// The position, normal or tangent of one vertex.
    #[inline]
    pub fn vector(&self, attribute: Attribute, vertex: usize) -> Vec3 {
        let [x, y, z] = self.get(attribute);
        Vec3::new(x[vertex], y[vertex], z[vertex])
    }

    /// The vertices in `range`, which is no longer than a block.
    pub fn block(&self, range: Range<usize>) -> Block<'_> {
        let mut block = Block::new(range.len());
        for attribute in self.outline.attributes.iter() {
            let a = attribute as usize;
            for c in 0..attribute.words() {
                block.set_component(attribute, c, &self.components[a][c][range.clone()]);
            }
        }
        block
    }

    /// The index of the submesh that holds a triangle, if all lines come after the triangles.
    #[inline]
    pub fn submesh_of(&self, triangle: u32) -> usize {
        self.outline.submeshes.partition_point(|part| part.first_index <= triangle * 3) - 1
    }

    /// The indices of `submesh`.
    pub fn indices_of(&self, submesh: &Submesh) -> &[u32] {
        &self.indices[submesh.first_index as usize..][..submesh.index_count as usize]
    }
}

impl Plan for OwnedMesh {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        blocks(self.outline.vertex_count).for_each(|range| sink.push(&self.block(range)));
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        for submesh in &self.outline.submeshes {
            sink.push(submesh.primitive, self.indices_of(submesh), 0);
        }
    }
}
