//! Expands a model into a node for each placed submodel and part, and lists the meshes they need.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};

use super::file::{Kind, Reference};
use super::flatten::Context;
use super::gather::{self, FileId, Model, ROOT};
use super::limits;
use super::palette::{Coat, Ink, Palette};
use super::pose::{self, Pose};
use super::shape::Built;
use super::survey::{Cost, Survey, is_child};
use crate::check::MAX_LENGTH;
use crate::job::Job;
use crate::scene::{Node, Origin, PartLine, Source};
use crate::table::Table;
use crate::{Result, Text, memory};

/// The share of a load that is taken to be done once the nodes are there.
pub const PROGRESS: f32 = 0.6;

/// From LDraw's axes to Unity's, and back.
pub const FLIP_Y: DVec3 = DVec3::new(1.0, -1.0, 1.0);

/// Baked matrices that agree to one part in this many share a mesh.
const BAKE_STEPS: f64 = 8192.0;

/// One mesh of a file.
pub struct Variant {
    pub file: FileId,
    /// What no node could hold of the placement, in Unity's axes.
    pub baked: DMat3,
    pub turns_over: bool,
}

pub struct Hierarchy {
    /// Their meshes are indices into `variants`.
    pub nodes: Vec<Node>,
    pub origins: Vec<Origin>,
    /// The colour of each node.
    inks: Vec<Ink>,
    pub variants: Vec<Variant>,
    /// The files that have nodes.
    pub sources: Vec<Source>,
}

/// A node whose children are being added.
struct Parent {
    node: u32,
    context: Context,
    /// Into the frame that the node really has, which is only near the one that was asked for.
    /// Children are placed relative to this, so the difference does not add up.
    from_scene: DAffine3,
}

struct Expander<'a> {
    model: &'a Model,
    survey: &'a Survey,
    palette: &'a Palette<'a>,
    scale: f64,
    nodes: Vec<Node>,
    origins: Vec<Origin>,
    inks: Vec<Ink>,
    variants: Table<(FileId, [i64; 9], bool), Variant>,
    sources: Table<FileId, Source>,
    stored: Cost,
}

impl Hierarchy {
    pub fn expand(
        model: &Model,
        survey: &Survey,
        palette: &Palette,
        scale: f64,
        job: &Job,
    ) -> Result<Self> {
        let (nodes, origins, inks, variants, sources, stored) = Default::default();
        let mut expander = Expander {
            model,
            survey,
            palette,
            scale,
            nodes,
            origins,
            inks,
            variants,
            sources,
            stored,
        };
        let count = survey.sizes[ROOT].nodes as usize;
        memory::reserve(&mut expander.nodes, count)?;
        memory::reserve(&mut expander.origins, count)?;
        memory::reserve(&mut expander.inks, count)?;

        let source = &*model.files[ROOT].source;
        let root = expander.add(ROOT, Context::TOP, None).map_err(|error| error.at(source, 0))?;
        let children = children(model)?;
        let mut chain = vec![(ROOT, root, children[ROOT].iter())];
        while let Some((id, parent, references)) = chain.last_mut() {
            let Some(&(reference, target)) = references.next() else {
                chain.pop();
                continue;
            };
            let done = expander.nodes.len();
            if done % 4096 == 1 {
                let share = done as f32 / count as f32;
                job.progress(gather::PROGRESS + (PROGRESS - gather::PROGRESS) * share)?;
            }
            let context = parent.context.enter(reference, palette.inks(*id), &model.files[target]);
            let added = (expander.add(target, context, Some(parent)))
                .map_err(|error| error.at(&*model.files[*id].source, reference.line))?;
            expander.nodes[added.node as usize].step = reference.step;
            expander.origins[added.node as usize].step = reference.written_step;
            if survey.sizes[target].nodes > 1 {
                chain.push((target, added, children[target].iter()));
            }
        }

        // A closed, smooth mesh is the thriftiest: it has a vertex to two triangles.
        let Expander {
            nodes,
            origins,
            inks,
            variants,
            sources,
            stored: Cost { triangles, .. },
            ..
        } = expander;
        let what = format_args!("{source}: {triangles} distinct triangles");
        job.afford(triangles / 2, triangles * 3, what, "Raise max_vertices")?;
        Ok(Self { nodes, origins, inks, variants: variants.items, sources: sources.items })
    }

    /// How many there are of each part in each colour, in the order in which they are first placed.
    pub fn count_parts(&self, palette: &Palette) -> Result<Vec<PartLine>> {
        let mut counts = Table::<(u32, Ink), PartLine>::default();
        for (node, &ink) in self.nodes.iter().zip(&self.inks) {
            let Some(source) = node.source.filter(|_| node.is_part) else { continue };
            let index = counts.index_or_add((source, ink), || {
                let (color_code, color_name) = palette.describe(ink);
                Ok(PartLine { source, color_code, color_name, count: 0 })
            })?;
            counts.items[index as usize].count += 1;
        }
        Ok(counts.items)
    }

    /// Gives each node a material for each submesh of its mesh.
    pub fn paint(&mut self, meshes: &[Built], palette: &mut Palette) -> Result<()> {
        let drawn = self.nodes.iter().filter_map(|node| Some(&meshes[node.mesh? as usize]));
        let submeshes: u64 = drawn.map(|built| built.coats.len() as u64).sum();
        if submeshes > limits::SUBMESHES {
            let does = format_args!("its parts have {submeshes} colours between them");
            return Err(limits::exceeded(does, limits::SUBMESHES));
        }
        let mut lists = Table::<(u32, Ink), Arc<[u32]>>::default();
        for (node, &outer) in self.nodes.iter_mut().zip(&self.inks) {
            let Some(mesh) = node.mesh else { continue };
            let list = lists.index_or_add((mesh, outer), || {
                let coats = meshes[mesh as usize].coats.iter();
                coats
                    .map(|coat| palette.material(Coat { ink: coat.ink.within(outer), ..*coat }))
                    .collect()
            })?;
            node.materials = lists.items[list as usize].clone();
        }
        Ok(())
    }
}

/// For each file, the references that make nodes, each with the file that it places.
fn children(model: &Model) -> Result<Vec<Vec<(&Reference, FileId)>>> {
    let mut lists = memory::filled(model.files.len(), Vec::new())?;
    for (list, entry) in lists.iter_mut().zip(&model.files).filter(|(_, entry)| entry.is_used) {
        for reference in &entry.file.references {
            if let Some(target) = entry.target(reference)
                && is_child(entry.kind, model.files[target].kind)
            {
                memory::push(list, (reference, target))?;
            }
        }
    }
    Ok(lists)
}

impl Expander<'_> {
    fn add(&mut self, id: FileId, context: Context, parent: Option<&Parent>) -> Result<Parent> {
        let (entry, size) = (&self.model.files[id], self.survey.sizes[id]);
        let flip = DMat3::from_diagonal(FLIP_Y);
        let wanted = DAffine3::from_mat3_translation(
            flip * context.placement.matrix3 * flip,
            context.placement.translation * FLIP_Y * self.scale,
        );
        let from_scene = parent.map_or(DAffine3::IDENTITY, |parent| parent.from_scene);
        let local = from_scene * wanted;
        let is_in_range = |value: &f64| value.abs() <= f64::from(MAX_LENGTH);
        if ![wanted, local].iter().all(|map| map.to_cols_array().iter().all(is_in_range)) {
            return Err(limits::too_far());
        }

        let pose = Pose::nearest(&local, size.nodes > 1);
        let held = pose.affine();
        let mesh = (size.mesh.triangles > 0)
            .then(|| {
                self.variant(id, context.turns_over, pose::rest(&held.matrix3, &local.matrix3))
            })
            .transpose()?;
        let source = self.sources.index_or_add(id, || {
            let or_empty = |text: &Option<Text>| text.clone().unwrap_or_else(|| Text::new(""));
            let (title, author) = (or_empty(&entry.file.title), or_empty(&entry.file.author));
            Ok(Source { name: entry.name.clone(), title, author })
        })?;
        let node = self.nodes.len() as u32;
        self.nodes.push(Node {
            position: pose.position,
            rotation: pose.rotation,
            scale: pose.scale,
            mesh,
            source: Some(source),
            is_part: entry.kind == Kind::Part,
            ..Node::group(entry.name.clone(), parent.map(|parent| parent.node))
        });
        self.inks.push(context.ink);
        let into_node = held.inverse();
        self.origins.push(Origin {
            color: self.palette.code(context.ink),
            step: 0,
            unit: self.scale as f32,
            rest: (into_node.matrix3 * local.matrix3).as_mat3(),
        });
        Ok(Parent { node, context, from_scene: into_node * from_scene })
    }

    fn variant(&mut self, file: FileId, turns_over: bool, baked: DMat3) -> Result<u32> {
        let steps = baked.to_cols_array().map(|entry| (entry * BAKE_STEPS).round() as i64);
        self.variants.index_or_add((file, steps, turns_over), || {
            self.stored.add(self.survey.sizes[file].mesh);
            let stored = self.stored.triangles.saturating_add(self.stored.placements);
            if stored > limits::STORED {
                let does = format_args!("meshes need at least {stored} triangles and primitives");
                return Err(limits::exceeded(does, limits::STORED));
            }
            if self.stored.lines > limits::STORED_LINES {
                let does = format_args!("meshes have at least {} lines", self.stored.lines);
                return Err(limits::exceeded(does, limits::STORED_LINES));
            }
            Ok(Variant { file, baked, turns_over })
        })
    }
}
