//! Counts what a model expands to without expanding it, and refuses cycles and excess.

use super::file::{Face, Kind};
use super::gather::{FileId, Model, ROOT};
use super::library::Search;
use super::limits;
use crate::{Error, ErrorKind, Result, memory};

/// What it takes to build a mesh. The counts stop at their type's end.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub triangles: u64,
    pub lines: u64,
    /// The references and textures that must be looked at to find them.
    pub placements: u64,
}

impl Cost {
    pub fn add(&mut self, other: Self) {
        self.triangles = self.triangles.saturating_add(other.triangles);
        self.placements = self.placements.saturating_add(other.placements);
        self.lines = self.lines.saturating_add(other.lines);
    }

    /// Whether it draws nothing, and has no line that could shade something else.
    pub fn is_empty(&self) -> bool {
        self.triangles == 0 && self.lines == 0
    }

    /// All that must be looked at.
    pub fn steps(&self) -> u64 {
        self.triangles.saturating_add(self.lines).saturating_add(self.placements)
    }
}

/// What one file expands to.
#[derive(Clone, Copy, Default)]
pub struct Size {
    /// With all that it places.
    pub whole: Cost,
    /// Its own mesh as a node: without what its children draw.
    pub mesh: Cost,
    /// Its node and those below it.
    pub nodes: u64,
    /// The files in its longest chain. 0 until it has been measured.
    depth: usize,
}

pub struct Survey {
    /// For each file.
    pub sizes: Vec<Size>,
}

/// Whether a `placed` file gets a node below that of its `placer`.
pub fn is_child(placer: Kind, placed: Kind) -> bool {
    placer == Kind::Model && placed != Kind::Piece
}

impl Survey {
    pub fn of(model: &Model) -> Result<Self> {
        let mut survey = Self { sizes: memory::filled(model.files.len(), Size::default())? };
        // Each file on the way down, with the references that it has still to follow.
        let mut chain = vec![(ROOT, model.files[ROOT].file.references.iter())];
        while let Some((id, references)) = chain.last_mut() {
            let (id, entry) = (*id, &model.files[*id]);
            let Some(reference) = references.next() else {
                survey.sizes[id] = survey.measure(model, id);
                chain.pop();
                continue;
            };
            let Some(target) = entry.target(reference) else { continue };
            let depth = survey.sizes[target].depth;
            if depth == 0
                && let Some(start) = chain.iter().position(|link| link.0 == target)
            {
                let ids = chain[start..].iter().map(|link| link.0).chain([target]);
                let names: Vec<&str> = ids.map(|id| &*model.files[id].name).collect();
                let message = format!("a file places itself: {}", names.join(" -> "));
                return Err(
                    Error::new(ErrorKind::Parse, message).at(&*entry.source, reference.line)
                );
            }
            if chain.len() + depth.max(1) > limits::DEPTH {
                return Err(limits::too_deep().at(&*entry.source, reference.line));
            }
            if depth == 0 {
                chain.push((target, model.files[target].file.references.iter()));
            }
        }
        let nodes = survey.sizes[ROOT].nodes;
        if nodes > limits::NODES {
            return Err(limits::too_many_nodes(nodes).at(&*model.files[ROOT].source, 0));
        }
        Ok(survey)
    }

    /// The size of a file, once all that it places has been measured.
    fn measure(&self, model: &Model, id: FileId) -> Size {
        let entry = &model.files[id];
        let triangles = entry.file.faces.iter().map(Face::triangles).sum();
        let own = Cost {
            triangles,
            lines: entry.file.lines.len() as u64,
            placements: (entry.file.references.len() + entry.file.texmaps.len()) as u64,
        };
        let mut size = Size { whole: own, mesh: own, nodes: 1, depth: 1 };
        for target in entry.file.references.iter().filter_map(|reference| entry.target(reference)) {
            let placed = self.sizes[target];
            let cost = if placed.whole.is_empty() { Cost::default() } else { placed.whole };
            size.depth = size.depth.max(placed.depth + 1);
            size.whole.add(cost);
            if is_child(entry.kind, model.files[target].kind) {
                size.nodes = size.nodes.saturating_add(placed.nodes);
            } else {
                size.mesh.add(cost);
            }
        }
        size
    }

    /// Refuses a model of which nothing can be drawn. Some parts are empty on purpose.
    pub fn require_faces(&self, model: &Model, search: &Search) -> Result<()> {
        let root = &model.files[ROOT];
        if self.sizes[ROOT].whole.triangles > 0 {
            return Ok(());
        }
        let (kind, line, cause) = match (&model.missing[..], root.file.faults.first()) {
            ([only], _) => (ErrorKind::Io, 0, format!("\"{only}\" is not in {search}")),
            ([first, more @ ..], _) => {
                let names = format!("\"{first}\" and {} more", more.len());
                (ErrorKind::Io, 0, format!("{names} are not in {search}"))
            }
            ([], Some(&(line, rule))) => (ErrorKind::Parse, line, rule.into()),
            ([], None) if model.files.iter().any(|it| it.is_used && it.kind == Kind::Part) => {
                return Ok(());
            }
            ([], None) => (ErrorKind::Parse, 0, "it has no parts and no faces".into()),
        };
        Err(Error::new(kind, format!("nothing could be loaded: {cause}")).at(&*root.source, line))
    }
}
