//! From the file's graph, in which a node may have many parents, to a scene's tree.

use super::file::File;
use super::nodes::{GraphNode, Keys, Kind, Pose};
use super::tracks::{self, Tracks};
use super::{VoxDesc, broken};
use crate::scene::{Key, Node, Track};
use crate::{Error, ErrorKind, Result, Text, memory};

/// The most of the file's nodes, with each counted as often as it is reached.
const MAX_NODES: usize = 1 << 20;
const MAX_DEPTH: usize = 1024;

/// A scene with no meshes yet.
pub(super) struct Layout {
    pub nodes: Vec<Node>,
    pub shapes: Vec<Shape>,
    pub tracks: Vec<Track>,
}

/// A scene node that shows a model.
pub(super) struct Shape {
    pub node: usize,
    pub model: usize,
    /// Whether it needs the model with X negated.
    pub is_mirrored: bool,
}

/// What a node of the file hands down to its children.
#[derive(Clone, Copy, Default)]
struct Parent {
    node: Option<u32>,
    /// A scene node cannot mirror. If this is set, its frame is the true one with X negated.
    is_mirrored: bool,
    is_transform: bool,
    is_named: bool,
}

pub(super) fn lay_out(file: &File, root: Text, desc: &VoxDesc) -> Result<Layout> {
    let mut tree = Tree {
        file,
        desc,
        root,
        unnamed_group: Text::new("group"),
        unnamed_shape: Text::new("model"),
        nodes: Vec::new(),
        shapes: Vec::new(),
        tracks: Tracks::default(),
    };
    // A few shared groups can stand for billions of nodes: find that out before making any.
    let mut count = 0;
    walk(file, desc.keep_hidden, |source, parent| {
        count += 1;
        if let (Kind::Shape { models }, true) = (&source.kind, desc.animated) {
            count += tree.tracks.of_models(source.id, models)?.len();
        }
        if count > MAX_NODES { Err(unfolds_too_far()) } else { Ok(parent) }
    })?;
    walk(file, desc.keep_hidden, |source, parent| tree.add(source, parent))?;
    Ok(Layout { nodes: tree.nodes, shapes: tree.shapes, tracks: tree.tracks.list })
}

struct Tree<'a> {
    file: &'a File<'a>,
    desc: &'a VoxDesc,
    root: Text,
    unnamed_group: Text,
    unnamed_shape: Text,
    nodes: Vec<Node>,
    shapes: Vec<Shape>,
    tracks: Tracks,
}

impl Tree<'_> {
    fn add(&mut self, source: &GraphNode, parent: Parent) -> Result<Parent> {
        let is_transform = matches!(source.kind, Kind::Transform { .. });
        let mut this = Parent { is_transform, ..parent };
        // A transform and the group or shape below it make one node.
        if is_transform || !parent.is_transform {
            let name = if parent.node.is_none() { &self.root } else { &self.unnamed_group };
            let mut node = Node::group(source.name.as_ref().unwrap_or(name).clone(), parent.node);
            node.layer = self.file.layer_of(source).map(|layer| layer as u32);
            this.is_named = source.name.is_some() || parent.node.is_none();
            this.node = Some(self.nodes.len() as u32);
            memory::push(&mut self.nodes, node)?;
        }
        // A transform has one child, so either way the node is the latest.
        let node = self.nodes.len() - 1;
        self.nodes[node].is_hidden |= self.file.hides(source);
        match &source.kind {
            Kind::Transform { poses, .. } => {
                this.is_mirrored = self.pose(node, source.id, poses, parent.is_mirrored)?;
            }
            Kind::Group => {}
            Kind::Shape { models } => self.show(node, source.id, models, this)?,
        }
        Ok(this)
    }

    /// Poses `node` with no mirroring, and says whether that leaves it a mirror image of the truth.
    fn pose(
        &mut self,
        node: usize,
        id: u32,
        poses: &Keys<Pose>,
        parent_is_mirrored: bool,
    ) -> Result<bool> {
        let (node, pose) = (&mut self.nodes[node], poses.pose_at(self.desc.frame as u32));
        let is_mirrored = parent_is_mirrored != (pose.turn().determinant() < 0.0);
        let frames = tracks::Frames { parent_is_mirrored, is_mirrored, unit: self.desc.voxel_size };
        Key { position: node.position, rotation: node.rotation, .. } = frames.key(0, pose);
        if self.desc.animated && poses.list.len() > 1 {
            node.track = Some(self.tracks.of_poses(id, poses, frames)?);
        }
        Ok(is_mirrored)
    }

    /// Makes `node` show its model, or gives it a child for each of those that take turns.
    fn show(&mut self, node: usize, id: u32, models: &Keys<u32>, this: Parent) -> Result<()> {
        let Some(shown) = models.model_at(self.desc.frame as u32) else { return Ok(()) };
        if !this.is_named {
            self.nodes[node].name = self.unnamed_shape.clone();
        }
        let shape =
            |node, model| Shape { node, model: model as usize, is_mirrored: this.is_mirrored };
        let turns = if self.desc.animated { self.tracks.of_models(id, models)? } else { &[] };
        if turns.is_empty() {
            return memory::push(&mut self.shapes, shape(node, shown));
        }
        for turn in turns {
            let child = Node {
                is_hidden: turn.model != shown,
                layer: self.nodes[node].layer,
                track: Some(turn.track),
                ..Node::group(turn.name.clone(), this.node)
            };
            memory::push(&mut self.shapes, shape(self.nodes.len(), turn.model))?;
            memory::push(&mut self.nodes, child)?;
        }
        Ok(())
    }
}

fn unfolds_too_far() -> Error {
    let message = format!("the scene graph unfolds to more than {MAX_NODES} nodes");
    Error::new(ErrorKind::TooLarge, message)
}

/// Visits the nodes, parents first, from the node with the lowest id. It does not recurse.
fn walk(
    file: &File,
    keep_hidden: bool,
    mut visit: impl FnMut(&GraphNode, Parent) -> Result<Parent>,
) -> Result<()> {
    let mut is_on_path = memory::filled(file.nodes.len(), false)?;
    let mut path = Vec::new();
    let mut next = Some((0, Parent::default()));
    let mut reached = 0;
    while let Some((index, parent)) = next.take() {
        let node = &file.nodes[index];
        reached += 1;
        if is_on_path[index] {
            return Err(broken(format!(
                "the scene graph has a cycle: node {} holds itself",
                node.id
            )));
        } else if reached > MAX_NODES {
            return Err(unfolds_too_far());
        } else if path.len() == MAX_DEPTH {
            let message = format!("the scene graph is more than {MAX_DEPTH} nodes deep");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if keep_hidden || !file.hides(node) {
            is_on_path[index] = true;
            path.push((index, visit(node, parent)?, node.children.iter()));
        }
        while let (None, Some((index, parent, children))) = (next, path.last_mut()) {
            if let Some(&child) = children.next() {
                next = Some((find(file, u32::from_le_bytes(child), *index)?, *parent));
            } else {
                is_on_path[*index] = false;
                path.pop();
            }
        }
    }
    Ok(())
}

fn find(file: &File, id: u32, parent: usize) -> Result<usize> {
    file.nodes.binary_search_by_key(&id, |node| node.id).map_err(|_| {
        broken(format!("node {} holds node {id}, which is not in the file", file.nodes[parent].id))
    })
}
