//! The peers of the voxel mesher, each with a chunk in the form that it asks for.

use std::collections::BTreeSet;
use std::hint::black_box;

use binary_greedy_meshing as bgm;
use block_mesh::ndshape::ConstShape3u32;
use block_mesh::{RIGHT_HANDED_Y_UP_CONFIG, UnitQuadBuffer, Voxel, VoxelVisibility};

/// The cells along a chunk's side: the most that binary-greedy-meshing takes.
pub const SIDE: usize = 62;
const PADDED: usize = SIDE + 2;

/// The chunk in the same order, with a rim of empty cells.
fn padded<T: Clone>(cells: &[u8], convert: fn(u8) -> T) -> Vec<T> {
    let mut padded = vec![convert(0); PADDED.pow(3)];
    for (i, &cell) in cells.iter().enumerate() {
        let [x, z, y] = [i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE].map(|at| at + 1);
        padded[(y * PADDED + z) * PADDED + x] = convert(cell);
    }
    padded
}

/// binary-greedy-meshing, which makes greedy quads.
pub struct BinaryGreedy {
    mesher: bgm::Mesher<SIDE>,
    cells: Vec<u16>,
    opaque: Box<[u64]>,
    transparent: Box<[u64]>,
}

impl BinaryGreedy {
    pub fn new(cells: &[u8]) -> Self {
        let cells = padded(cells, u16::from);
        let opaque = bgm::compute_opaque_mask::<SIDE>(&cells, &BTreeSet::new());
        let transparent = bgm::compute_transparent_mask::<SIDE>(&cells, &BTreeSet::new());
        Self { mesher: bgm::Mesher::new(), cells, opaque, transparent }
    }

    /// From masks that are ready. It overwrites all else, so only its quads are cleared.
    pub fn fast_mesh(&mut self) {
        self.mesher.quads.iter_mut().for_each(Vec::clear);
        self.mesher.fast_mesh(black_box(&self.cells), &self.opaque, &self.transparent);
    }

    /// From the plain array.
    pub fn mesh(&mut self) {
        self.mesher.clear();
        self.mesher.mesh(black_box(&self.cells), &BTreeSet::new());
    }

    pub fn quads(&self) -> usize {
        self.mesher.quads.iter().map(Vec::len).sum()
    }

    /// The faces that its quads cover.
    pub fn area(&self) -> usize {
        self.mesher.quads.iter().flatten().map(|quad| (quad.width() * quad.height()) as usize).sum()
    }
}

#[derive(Clone)]
struct Block(u8);

impl Voxel for Block {
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == 0 { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

/// block-mesh, making a quad of each face.
pub struct BlockMesh {
    cells: Vec<Block>,
    faces: UnitQuadBuffer,
}

impl BlockMesh {
    pub fn new(cells: &[u8]) -> Self {
        Self { cells: padded(cells, Block), faces: UnitQuadBuffer::new() }
    }

    pub fn visible_block_faces(&mut self) {
        const ALL: u32 = PADDED as u32;
        self.faces.reset();
        block_mesh::visible_block_faces(
            black_box(self.cells.as_slice()),
            &ConstShape3u32::<ALL, ALL, ALL>,
            [0; 3],
            [ALL - 1; 3],
            &RIGHT_HANDED_Y_UP_CONFIG.faces,
            &mut self.faces,
        );
    }

    pub fn quads(&self) -> usize {
        self.faces.num_quads()
    }
}
