//! A hierarchy of named nodes that share meshes, materials and textures.

mod flatten;
mod items;
mod origin;
pub(crate) mod placement;
pub(crate) mod track;

use std::sync::Arc;

pub(crate) use items::VertexAlpha;
pub use items::{Collider, Finish, Layer, Material, Node, PartLine, Source, Texture};
pub use origin::Origin;
pub use track::{Key, Track, TrackKind};

use crate::job::Job;
use crate::mesh::{OwnedMesh, Plan};
use crate::{Bounds, Mesh, Options, Result, Text, memory};

/// What a file of many meshes loads into. A failed load leaves the last good one in place.
#[derive(Default)]
pub struct Scene {
    options: Options,
    content: Content,
    totals: Totals,
    warnings: Vec<Text>,
}

/// What a generator puts into a scene, in Unity's space.
#[derive(Default)]
pub(crate) struct Content {
    /// Depth first: all that lies below a node comes right after it.
    pub nodes: Vec<Node>,
    /// Each with its name. None is empty.
    pub meshes: Vec<(Text, Arc<dyn Plan>)>,
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    pub layers: Vec<Layer>,
    pub tracks: Vec<Track>,
    pub last_frame: u32,
    pub sources: Vec<Source>,
    pub parts: Vec<PartLine>,
    /// One for each node, or none.
    pub origins: Vec<Origin>,
    /// The names of files that were referred to and not found.
    pub missing: Vec<Text>,
    pub colliders: Vec<Collider>,
    /// The totals of the model that it was made from, if it is optimised.
    pub source_totals: Option<Totals>,
}

impl Content {
    /// A material's colour where it has no print. A decal's border holds that.
    pub fn plain_color(&self, material: u32) -> [u8; 4] {
        let material = &self.materials[material as usize];
        material.texture.map_or(material.color, |texture| self.textures[texture as usize].pixels[0])
    }
}

/// A scene as it is drawn, with every placement counted and hidden nodes left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    /// The vertices.
    pub vertices: u64,
    /// The triangles.
    pub triangles: u64,
    /// The parts that the model places.
    pub parts: u32,
    /// The triangles before the model was optimised.
    pub source_triangles: u64,
    /// The submeshes.
    pub draw_calls: u64,
    /// The least box around the vertices.
    pub bounds: Bounds,
}

impl Scene {
    /// An empty scene, with default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options. A new space holds for the scene already loaded, too.
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        options.validate()?;
        self.options = options;
        Ok(())
    }

    /// Counts and bounds.
    pub fn totals(&self) -> Totals {
        Totals { bounds: self.options.space.bounds_out(self.totals.bounds), ..self.totals }
    }

    /// The nodes. A parent comes before its children.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> {
        self.content.nodes.iter().map(|node| node.in_space(&self.options.space))
    }

    /// The meshes, each with its name and the scene's options. No vertices are copied, and a mesh
    /// stays good after the scene is gone.
    pub fn meshes(&self) -> impl ExactSizeIterator<Item = (&Text, Mesh)> {
        let meshes = self.content.meshes.iter();
        meshes.map(|(name, plan)| (name, Mesh::of_plan(plan.clone(), self.options.clone())))
    }

    /// The materials.
    pub fn materials(&self) -> &[Material] {
        &self.content.materials
    }

    /// The textures.
    pub fn textures(&self) -> &[Texture] {
        &self.content.textures
    }

    /// The layers, hidden ones too. Only `.vox` files have them.
    pub fn layers(&self) -> &[Layer] {
        &self.content.layers
    }

    /// The frames in the file, whether or not they were loaded. At least 1.
    pub fn frame_count(&self) -> u32 {
        self.content.last_frame + 1
    }

    /// The animation, if it was asked for. Nodes may share a track.
    pub fn tracks(&self) -> impl ExactSizeIterator<Item = Track> {
        self.content.tracks.iter().map(|track| track.in_space(&self.options.space))
    }

    /// The boxes to collide with, in the order of their nodes. Only an optimised model has them.
    pub fn colliders(&self) -> impl ExactSizeIterator<Item = Collider> {
        let colliders = self.content.colliders.iter();
        colliders.map(|&it| Collider { bounds: self.options.space.bounds_out(it.bounds), ..it })
    }

    /// The files that the nodes were made from, with their authors. Only LDraw has them.
    pub fn sources(&self) -> &[Source] {
        &self.content.sources
    }

    /// How many there are of each part in each colour. Only LDraw has the list.
    pub fn parts(&self) -> &[PartLine] {
        &self.content.parts
    }

    /// The names of files that were referred to and not found.
    pub fn missing(&self) -> &[Text] {
        &self.content.missing
    }

    /// What the last good load had to say.
    pub fn warnings(&self) -> &[Text] {
        &self.warnings
    }

    /// Builds all that is not hidden into `mesh`, with a submesh for each material and the colours in
    /// the vertices too. The options that count are the mesh's.
    pub fn flatten(&self, mesh: &mut Mesh) -> Result<()> {
        self.flatten_placements(&placement::placements(&self.content)?, mesh)
    }

    /// As [`flatten`](Self::flatten), for one submodel: the mesh of the node at `index` and those of
    /// its children that are parts, and neither hidden nor animated, in that node's frame.
    pub fn flatten_group(&self, index: usize, mesh: &mut Mesh) -> Result<()> {
        self.flatten_placements(&placement::of_group(&self.content, index)?, mesh)
    }

    fn flatten_placements(
        &self,
        placements: &[placement::Placement],
        mesh: &mut Mesh,
    ) -> Result<()> {
        mesh.rebuild(|plan: &mut flatten::Flattened, job| plan.plan(&self.content, placements, job))
    }

    pub(crate) fn content(&self) -> &Content {
        &self.content
    }

    /// Replaces each mesh with what `edit` makes of it and its name, or none if one fails. An edit
    /// keeps the submeshes, and moves nothing.
    pub(crate) fn edit_meshes(
        &mut self,
        mut edit: impl FnMut(&Text, &OwnedMesh, &mut Job) -> Result<OwnedMesh>,
    ) -> Result<()> {
        let mut job = Job::start(&self.options)?;
        let size = |plan: &dyn Plan| plan.outline().index_count() as u64;
        let total: u64 = self.content.meshes.iter().map(|(_, plan)| size(&**plan)).sum();
        let (mut meshes, mut done) = (Vec::new(), 0);
        job.span = 0.0..0.0;
        for (name, plan) in &self.content.meshes {
            done += size(&**plan);
            job.span = job.span.end..done as f32 / total as f32;
            job.progress(0.0)?;
            let edited = edit(name, &*OwnedMesh::of(&**plan, self.options.simd)?, &mut job)?;
            memory::push(&mut meshes, (name.clone(), Arc::new(edited) as Arc<dyn Plan>))?;
        }
        let before = std::mem::replace(&mut self.content.meshes, meshes);
        let totals = placement::totals(&self.content, &job);
        self.totals = totals.inspect_err(|_| self.content.meshes = before)?;
        for warning in job.finish() {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        Ok(())
    }

    /// Runs `load`, whose result becomes the scene if it succeeds.
    pub(crate) fn reload(&mut self, load: impl FnOnce(&mut Job) -> Result<Content>) -> Result<()> {
        let mut job = Job::start(&self.options)?;
        let content = load(&mut job)?;
        self.totals = placement::totals(&content, &job)?;
        self.content = content;
        self.warnings = job.finish();
        Ok(())
    }
}
