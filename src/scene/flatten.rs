//! A whole scene as one mesh. The plan holds each source mesh once, and places it while writing.

use std::any::Any;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::Content;
use super::placement::{GrowingBounds, Placement};
use crate::job::Job;
use crate::mesh::{
    Affine, Attributes, BLOCK, IndexSink, Move, Mover, Outline, OwnedMesh, Plan, VertexSink, blocks,
};
use crate::{Attribute, Primitive, Result, Submesh, memory};

#[derive(Default)]
pub(super) struct Flattened {
    outline: Outline,
    /// Those of the scene's meshes that are placed, each an [`OwnedMesh`].
    sources: Vec<Option<Arc<dyn Plan>>>,
    /// In the order in which they are written.
    pieces: Vec<Piece>,
}

/// One placement of one submesh.
struct Piece {
    source: u32,
    submesh: u32,
    material: u32,
    is_lines: bool,
    color: u32,
    /// Its rank in the scene, which keeps the order steady among pieces of one material.
    rank: u32,
    to_scene: Affine,
}

impl Flattened {
    pub fn plan(&mut self, content: &Content, placements: &[Placement], job: &Job) -> Result<()> {
        let submeshes =
            placements.iter().flat_map(|at| &content.meshes[at.mesh].1.outline().submeshes);
        let (vertices, indices) = submeshes.fold((0, 0), |(vertices, indices), submesh| {
            (vertices + u64::from(submesh.vertex_count), indices + u64::from(submesh.index_count))
        });
        let what = format_args!("flatten: {} placed meshes", placements.len());
        job.afford(vertices, indices, what, "Draw the scene's nodes, which share their meshes")?;

        self.take_sources(content, placements, job)?;
        self.list_pieces(content, placements)?;
        self.outline_submeshes(job)
    }

    fn take_sources(
        &mut self,
        content: &Content,
        placements: &[Placement],
        job: &Job,
    ) -> Result<()> {
        self.sources.clear();
        self.outline.attributes = Attributes::of(&[Attribute::Position, Attribute::Color]);
        memory::resize(&mut self.sources, content.meshes.len(), None)?;
        for &Placement { mesh, .. } in placements {
            if self.sources[mesh].is_some() {
                continue;
            }
            let plan = &content.meshes[mesh].1;
            self.outline.attributes.0 |= plan.outline().attributes.0;
            let source = match OwnedMesh::of(&**plan, job.options.simd)? {
                Cow::Borrowed(_) => plan.clone(),
                Cow::Owned(expanded) => Arc::new(expanded),
            };
            self.sources[mesh] = Some(source);
        }
        Ok(())
    }

    fn list_pieces(&mut self, content: &Content, placements: &[Placement]) -> Result<()> {
        self.pieces.clear();
        for Placement { node, mesh, to_scene } in placements {
            let submeshes = &content.meshes[*mesh].1.outline().submeshes;
            for (index, (submesh, &material)) in submeshes.iter().zip(&*node.materials).enumerate()
            {
                let piece = Piece {
                    source: *mesh as u32,
                    submesh: index as u32,
                    material,
                    is_lines: submesh.primitive == Primitive::Lines,
                    color: u32::from_ne_bytes(content.plain_color(material)),
                    rank: self.pieces.len() as u32,
                    to_scene: *to_scene,
                };
                memory::push(&mut self.pieces, piece)?;
            }
        }
        self.pieces.sort_unstable_by_key(|piece| (piece.is_lines, piece.material, piece.rank));
        Ok(())
    }

    fn outline_submeshes(&mut self, job: &Job) -> Result<()> {
        let mut submeshes = std::mem::take(&mut self.outline.submeshes);
        submeshes.clear();
        let (mut first_vertex, mut first_index) = (0, 0);
        let alike = |a: &Piece, b: &Piece| (a.material, a.is_lines) == (b.material, b.is_lines);
        for pieces in self.pieces.chunk_by(alike) {
            let material = pieces[0].material;
            let mut merged = Submesh { first_index, first_vertex, material, ..Submesh::default() };
            let mut bounds = GrowingBounds::default();
            for piece in pieces {
                let (mesh, submesh) = self.source(piece);
                merged.primitive = submesh.primitive;
                merged.index_count += submesh.index_count;
                merged.vertex_count += submesh.vertex_count;
                if bounds.needs_vertices(submesh.bounds, &piece.to_scene) {
                    let level = job.options.simd.level;
                    bounds.add_vertices(mesh, vertices_of(submesh), &piece.to_scene, level);
                }
            }
            first_vertex += merged.vertex_count;
            first_index += merged.index_count;
            memory::push(
                &mut submeshes,
                Submesh { bounds: bounds.0.unwrap_or_default(), ..merged },
            )?;
        }
        self.outline.submeshes = submeshes;
        self.outline.vertex_count = first_vertex as usize;
        Ok(())
    }

    fn source(&self, piece: &Piece) -> (&OwnedMesh, &Submesh) {
        let plan: &dyn Any = self.sources[piece.source as usize].as_deref().expect("it is placed");
        let mesh: &OwnedMesh = plan.downcast_ref().expect("every source is an OwnedMesh");
        (mesh, &mesh.outline().submeshes[piece.submesh as usize])
    }
}

fn vertices_of(submesh: &Submesh) -> Range<usize> {
    submesh.first_vertex as usize..(submesh.first_vertex + submesh.vertex_count) as usize
}

impl Plan for Flattened {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn write_vertices(&self, sink: &mut VertexSink) {
        let mut mover = Mover::new();
        for piece in &self.pieces {
            let (mesh, submesh) = self.source(piece);
            let to_scene = Move::new(piece.to_scene);
            let colors = [piece.color; BLOCK];
            let first = submesh.first_vertex as usize;
            for range in blocks(submesh.vertex_count as usize) {
                let mut block = mesh.block(first + range.start..first + range.end);
                if !mesh.outline().attributes.has(Attribute::Color) {
                    block.set_colors(&colors);
                }
                mover.push(sink, &block, &to_scene);
            }
        }
    }

    fn write_indices(&self, sink: &mut IndexSink) {
        let mut first_vertex = 0u32;
        for piece in &self.pieces {
            let (mesh, submesh) = self.source(piece);
            let base = first_vertex.wrapping_sub(submesh.first_vertex);
            sink.push(submesh.primitive, mesh.indices_of(submesh), base);
            first_vertex += submesh.vertex_count;
        }
    }
}
