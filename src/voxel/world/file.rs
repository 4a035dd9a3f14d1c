//! A world as bytes. docs/generators.md gives the format.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::World;
use super::chunk::{Chunk, Cuts, PLAIN, Packer};
use super::edit::{Swap, is_too_wide, over_budget};
use super::span::{Cube, Span};
use super::tree::{BRANCH_BYTES, Node};
use crate::memory::Growing;
use crate::voxel::disk;
use crate::{Error, ErrorKind, Result, memory, save};

const MAGIC: [u8; 4] = *b"MKVW";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 4;

const UNIFORM: u8 = 0;
const BRANCH: u8 = 1;
const CHUNK: u8 = 2;

/// The tree of an empty world, which takes no memory.
const LEAST_TREE_BYTES: u64 = 3;

/// A loaded world may have an exposed chunk for each of this many bytes of the budget.
const BYTES_AN_EXPOSED_CHUNK: usize = 1024;

impl World {
    /// The cells, compressed and with a checksum. Equal cells give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let out_of_memory = |_| Error::out_of_memory();
        let file = Growing(memory::filled(HEADER_BYTES, 0)?);
        let mut tree = BufWriter::new(DeflateEncoder::new(file, Compression::new(4)));
        write_node(&self.root, &mut Packer::default(), &mut tree).map_err(out_of_memory)?;
        let encoder = tree.into_inner().map_err(|cause| out_of_memory(cause.into_error()))?;
        let tree_bytes = encoder.total_in();
        let Growing(mut file) = encoder.finish().map_err(out_of_memory)?;

        let file_bytes = (file.len() + CHECKSUM_BYTES) as u64;
        let header = [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &file_bytes.to_le_bytes(),
            &tree_bytes.to_le_bytes(),
        ];
        file[..HEADER_BYTES].copy_from_slice(&header.concat());
        memory::reserve(&mut file, CHECKSUM_BYTES)?;
        file.extend(checksum(&file));
        Ok(file)
    }

    /// Writes [`to_bytes`](Self::to_bytes) to `path`. If that fails, or the power does, the file that
    /// was there stays whole.
    pub fn save_file(&self, path: &Path) -> Result<()> {
        save::save_durably(path, &self.to_bytes()?)
    }

    /// Replaces the cells with saved ones. The budget stays. Every chunk that had faces, or has them
    /// now, counts as changed.
    pub fn load_file(&mut self, path: &Path) -> Result<()> {
        // Cells that fit the budget never compress to so many bytes.
        let limit = (self.budget as u64).saturating_mul(2).saturating_add(1 << 16);
        let loaded = disk::read(path, limit).and_then(|bytes| self.load_bytes(&bytes));
        loaded.map_err(|error| error.at(path.display().to_string(), 0))
    }

    /// As [`load_file`](Self::load_file), from memory.
    pub fn load_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let (tree_bytes, compressed) = open(bytes)?;
        let budget = self.budget;
        if tree_bytes.saturating_sub(LEAST_TREE_BYTES) > budget as u64 {
            let what = format_args!("the saved world needs more memory (over {tree_bytes} bytes)");
            return Err(over_budget(what, budget));
        }
        let mut reader = Reader {
            tree: BufReader::new(DeflateDecoder::new(compressed)),
            left: tree_bytes,
            packer: Packer::default(),
            bytes: 0,
            budget,
        };
        let node = reader.node(Cube::ROOT)?;
        let is_at_end = reader.left == 0 && matches!(reader.tree.read(&mut [0]), Ok(0));
        if !is_at_end || !reader.tree.get_ref().get_ref().is_empty() {
            return Err(broken("its cells do not end where its header says"));
        }
        let swap = Swap { cube: Cube::ROOT, node, old_bytes: self.bytes };
        self.commit(&mut [swap], &[Span::WORLD], reader.limit(), &|| reader.too_many())?;
        self.bytes = reader.bytes;
        Ok(())
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn write_node(node: &Node, packer: &mut Packer, out: &mut impl Write) -> io::Result<()> {
    match node {
        Node::Uniform(value) => {
            out.write_all(&[UNIFORM])?;
            out.write_all(&value.to_le_bytes())
        }
        Node::Branch(children) => {
            out.write_all(&[BRANCH])?;
            children.iter().try_for_each(|child| write_node(child, packer, out))
        }
        Node::Chunk(chunk) => match packer.repack(&chunk[0]).map_err(io::Error::other)? {
            Node::Chunk(tight) => write_chunk(&tight[0], out),
            other => write_node(&other, packer, out),
        },
    }
}

fn write_chunk(chunk: &Chunk, out: &mut impl Write) -> io::Result<()> {
    out.write_all(&[CHUNK, chunk.bits as u8])?;
    chunk.cuts.iter().try_for_each(|cuts| out.write_all(&cuts.0.to_le_bytes()))?;
    out.write_all(&(chunk.palette.len() as u16).to_le_bytes())?;
    chunk.palette.iter().try_for_each(|value| out.write_all(&value.to_le_bytes()))?;
    chunk.words.iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

fn refusal(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Parse, format!("voxel world: {message}"))
}

fn broken(cause: impl std::fmt::Display) -> Error {
    refusal(format_args!("the saved world is damaged: {cause}"))
}

/// Checks all but the tree, and gives the length of that and its compressed bytes.
fn open(file: &[u8]) -> Result<(u64, &[u8])> {
    let length = file.len();
    if !file.starts_with(&MAGIC[..length.min(MAGIC.len())]) {
        return Err(refusal("these bytes are not a saved world, which begins with \"MKVW\""));
    }
    if length < HEADER_BYTES + CHECKSUM_BYTES {
        return Err(refusal(format_args!(
            "the saved world is cut short: it has only {length} bytes"
        )));
    }
    let number = |at: usize, bytes: usize| {
        file[at..at + bytes].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
    };
    let (version, file_bytes, tree_bytes) = (number(4, 4), number(8, 8), number(16, 8));
    if version > VERSION.into() {
        return Err(refusal(format_args!(
            "the saved world has version {version}, and this library reads up to {VERSION}. Use a newer meshkiln"
        )));
    }
    if file_bytes != length as u64 {
        let fault =
            if file_bytes > length as u64 { "is cut short" } else { "has bytes after its end" };
        return Err(refusal(format_args!(
            "the saved world {fault}: it has {length} bytes, and its header says {file_bytes}"
        )));
    }
    let (body, stored) = file.split_at(length - CHECKSUM_BYTES);
    if checksum(body) != stored {
        return Err(broken("its checksum does not match"));
    }
    if version == 0 {
        return Err(broken("its version is 0"));
    }
    Ok((tree_bytes, &body[HEADER_BYTES..]))
}

/// Reads a tree as it is inflated, so nothing is allocated for a length that is only claimed.
struct Reader<'a> {
    tree: BufReader<DeflateDecoder<&'a [u8]>>,
    /// The bytes of the tree that the header says are still to come.
    left: u64,
    packer: Packer,
    /// The memory of the nodes so far.
    bytes: usize,
    budget: usize,
}

impl Reader<'_> {
    fn limit(&self) -> usize {
        (self.budget / BYTES_AN_EXPOSED_CHUNK).max(64)
    }

    fn too_many(&self) -> Error {
        let limit = self.limit();
        over_budget(format_args!("the saved world shows more chunks (over {limit})"), self.budget)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        let left = self.left.checked_sub(bytes.len() as u64);
        self.left = left.ok_or_else(|| broken("its cells go on past the length in its header"))?;
        self.tree
            .read_exact(bytes)
            .map_err(|cause| broken(format_args!("its cells cannot be read: {cause}")))
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > self.budget {
            return Err(over_budget("the saved world needs more memory", self.budget));
        }
        Ok(())
    }

    fn node(&mut self, cube: Cube) -> Result<Node> {
        let fault = |what: &str| broken(format_args!("at cell {}, {what}", cube.min));
        match self.take()? {
            [UNIFORM] => match u16::from_le_bytes(self.take()?) {
                value if is_too_wide(cube, value, self.limit()) => Err(self.too_many()),
                value => Ok(Node::Uniform(value)),
            },
            [BRANCH] if !cube.is_chunk() => {
                self.spend(BRANCH_BYTES)?;
                let mut children = Node::children(0)?;
                for (index, child) in children.iter_mut().enumerate() {
                    *child = self.node(cube.child(index))?;
                }
                let mut branch = Node::Branch(children);
                if branch.merge() {
                    Err(fault("a branch holds only one value"))
                } else {
                    Ok(branch)
                }
            }
            [CHUNK] if cube.is_chunk() => {
                let chunk =
                    self.chunk()?.ok_or_else(|| fault("a chunk's counts are impossible"))?;
                self.spend(chunk.bytes())?;
                match self.packer.repack(&chunk)? {
                    Node::Chunk(tight) if tight[0] == chunk => Ok(Node::Chunk(tight)),
                    _ => Err(fault("a chunk's cells do not match its palette and its cuts")),
                }
            }
            [tag] => Err(fault(&format!("a node of kind {tag} cannot stand"))),
        }
    }

    fn chunk(&mut self) -> Result<Option<Chunk>> {
        let bits = usize::from(self.take::<1>()?[0]);
        let cuts = [self.take()?, self.take()?].map(|bytes| Cuts(u32::from_le_bytes(bytes)));
        let values = usize::from(u16::from_le_bytes(self.take()?));
        let has_width = bits.is_power_of_two() && bits <= PLAIN;
        if !has_width || values > 1 << bits.min(8) || cuts[0].0 & cuts[1].0 & 1 == 0 {
            return Ok(None);
        }
        let mut palette: Vec<u16> = memory::filled(values, 0)?;
        let mut words: Vec<u32> = memory::filled(cuts[0].count() * cuts[1].count() * bits, 0)?;
        self.fill(bytemuck::cast_slice_mut(&mut palette))?;
        self.fill(bytemuck::cast_slice_mut(&mut words))?;
        palette.iter_mut().for_each(|value| *value = u16::from_le(*value));
        words.iter_mut().for_each(|word| *word = u32::from_le(*word));
        Ok(Some(Chunk { cuts, bits, palette, words }))
    }
}
