//! A file's chunks. What is read borrows from the file's bytes.

use super::bytes::{Reader, is_set, name_of};
use super::materials::Surface;
use super::nodes::{GraphNode, Kind};
use super::{broken, palette};
use crate::job::Job;
use crate::scene::Layer;
use crate::{Result, Text, memory};

/// A voxel's coordinates are bytes, but some programs declare a larger box around them.
const MAX_MODEL_SIDE: u32 = 2048;

const CHUNK_HEADER: usize = 12;
const CHUNKS_A_REPORT: usize = 1 << 16;

pub(super) struct File<'a> {
    pub models: Vec<Model<'a>>,
    /// At least one, in the order of their ids.
    pub nodes: Vec<GraphNode<'a>>,
    /// With their ids, which rise.
    pub layers: Vec<(u32, Layer)>,
    /// The looks of the values 1, 2 and so on.
    pub surfaces: [Surface; 255],
    /// The colours of the values 1, 2 and so on.
    pub palette: [[u8; 4]; 256],
}

pub(super) struct Model<'a> {
    pub size: [usize; 3],
    /// As in the file: x, y, z and value. The first, if there is one, is not 0 in value.
    pub voxels: &'a [[u8; 4]],
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8], job: &mut Job) -> Result<Self> {
        let (mut main, end) = main_chunk(bytes)?;
        if end < bytes.len() {
            job.warn(format_args!("{} bytes after the MAIN chunk were ignored", bytes.len() - end));
        }
        let mut file = Self {
            models: Vec::new(),
            nodes: Vec::new(),
            layers: Vec::new(),
            surfaces: [Surface::DIFFUSE; 255],
            palette: palette::default(),
        };
        let mut size = None;
        let mut chunks = 0;
        while !main.rest.is_empty() {
            let (mut chunk, _) = next_chunk(&mut main, end)?;
            match &chunk.id {
                b"SIZE" => size = Some(read_size(&mut chunk)?),
                b"XYZI" => {
                    let size = size.ok_or_else(|| chunk.fail("has no SIZE chunk before it"))?;
                    let voxels = chunk.words()?;
                    let blanks = voxels.iter().take_while(|&&[.., value]| value == 0).count();
                    memory::push(&mut file.models, Model { size, voxels: &voxels[blanks..] })?;
                }
                b"RGBA" => file.read_palette(&mut chunk)?,
                b"MATL" | b"MATT" => file.read_material(&mut chunk, job)?,
                b"LAYR" => file.read_layer(&mut chunk)?,
                b"nTRN" | b"nGRP" | b"nSHP" => {
                    memory::push(&mut file.nodes, GraphNode::read(&mut chunk)?)?;
                }
                _ => {}
            }
            chunks += 1;
            if chunks % CHUNKS_A_REPORT == 0 {
                job.progress(0.0)?;
            }
        }
        memory::sort_by_key(&mut file.layers, |layer| layer.0)?;
        file.layers.dedup_by_key(|layer| layer.0);
        file.nodes.sort_unstable_by_key(|node| node.id);
        if let Some([twin, _]) = file.nodes.array_windows().find(|[a, b]| a.id == b.id) {
            return Err(broken(format!("two nodes have the id {}", twin.id)));
        }
        if file.models.is_empty() {
            return Err(broken("the file holds no model (no XYZI chunk)"));
        }
        if file.nodes.is_empty() {
            file.nodes.push(GraphNode::flip_book(file.models.len())?);
        }
        file.check_shapes()?;
        Ok(file)
    }

    pub fn frame_count(&self) -> u32 {
        self.nodes.iter().map(GraphNode::last_frame).max().unwrap_or(0) + 1
    }

    /// The index of the layer that `node` is on, if the file describes it.
    pub fn layer_of(&self, node: &GraphNode) -> Option<usize> {
        let Kind::Transform { layer: id, .. } = node.kind else { return None };
        self.layers.binary_search_by_key(&id, |layer| layer.0).ok()
    }

    /// Whether `node` is hidden, itself or by its layer.
    pub fn hides(&self, node: &GraphNode) -> bool {
        node.is_hidden || self.layer_of(node).is_some_and(|layer| self.layers[layer].1.is_hidden)
    }

    fn check_shapes(&self) -> Result<()> {
        let count = self.models.len();
        for GraphNode { id, kind, .. } in &self.nodes {
            if let Kind::Shape { models } = kind
                && let Some((_, model)) = models.list.iter().find(|key| key.1 as usize >= count)
            {
                return Err(broken(format!(
                    "node {id} shows model {model}, but the file has {count}"
                )));
            }
        }
        Ok(())
    }

    fn read_material(&mut self, chunk: &mut Reader, job: &mut Job) -> Result<()> {
        let value = chunk.u32()? as usize;
        let read = if &chunk.id == b"MATL" { Surface::read } else { Surface::read_old };
        // The editor writes one for 0 or 256 too, which no voxel has.
        if let Some(surface) = self.surfaces.get_mut(value.wrapping_sub(1)) {
            *surface = read(chunk, job)?;
        }
        Ok(())
    }

    fn read_palette(&mut self, chunk: &mut Reader) -> Result<()> {
        // The last of the 256 entries belongs to no value, and some programs leave it out.
        let entries = chunk.take(255 * 4)?.as_chunks().0;
        // MagicaVoxel takes no notice of a palette's alpha.
        for (color, &[red, green, blue, _]) in self.palette.iter_mut().zip(entries) {
            *color = [red, green, blue, 255];
        }
        Ok(())
    }

    fn read_layer(&mut self, chunk: &mut Reader) -> Result<()> {
        let (id, [name, hidden]) = (chunk.u32()?, chunk.dictionary(["_name", "_hidden"])?);
        let name = name_of(name).unwrap_or_else(|| Text::new(id));
        memory::push(&mut self.layers, (id, Layer { name, is_hidden: is_set(hidden) }))
    }
}

/// The children of the chunk that holds all others, and where they end.
fn main_chunk(bytes: &[u8]) -> Result<(Reader<'_>, usize)> {
    if !b"VOX ".starts_with(&bytes[..bytes.len().min(4)]) {
        return Err(broken("this is not a MagicaVoxel file: it does not begin with \"VOX \""));
    }
    if bytes.len() < 8 + CHUNK_HEADER {
        return Err(broken(format!("the file is cut short: it has only {} bytes", bytes.len())));
    }
    let mut file = Reader { rest: &bytes[8..], id: *b"VOX ", start: 0 };
    let (main, children) = next_chunk(&mut file, bytes.len())?;
    if &main.id != b"MAIN" {
        return Err(main.fail("stands where the MAIN chunk should"));
    }
    Ok((Reader { rest: children, ..main }, bytes.len() - file.rest.len()))
}

/// Takes a chunk from `parent`, which ends at byte `end`, and gives its content and its children.
fn next_chunk<'a>(parent: &mut Reader<'a>, end: usize) -> Result<(Reader<'a>, &'a [u8])> {
    let start = end - parent.rest.len();
    let id = parent.u32()?.to_le_bytes();
    let mut chunk = Reader { rest: parent.rest, id, start };
    let (content, children) = (chunk.u32()?, chunk.u32()?);
    let body = chunk.take(u64::from(content) + u64::from(children))?;
    parent.rest = chunk.rest;
    let (content, children) = body.split_at(content as usize);
    Ok((Reader { rest: content, ..chunk }, children))
}

fn read_size(chunk: &mut Reader) -> Result<[usize; 3]> {
    let size = [chunk.u32()?, chunk.u32()?, chunk.u32()?];
    let [x, y, z] = size.map(u32::cast_signed);
    if size.iter().any(|&side| side > MAX_MODEL_SIDE) {
        return Err(chunk.fail(format_args!(
            "gives a size of {x} x {y} x {z}; each side must be from 0 to {MAX_MODEL_SIDE}"
        )));
    }
    Ok([x, z, y].map(|side| side as usize))
}
