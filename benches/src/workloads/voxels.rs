//! Chunks of 62^3 cells, from the plain array to quads, and on to position, normal, UV and indices.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use meshkiln::ffi::{mk_voxel_desc, mk_voxel_grid};
use noise::{NoiseFn, Perlin};

use super::voxel_peers::{BinaryGreedy, BlockMesh, SIDE};
use super::{time_beside, time_mesh};
use crate::Bench;
use crate::plugin::{Layout, Mesh, Output, defaults};
use crate::table::Table;
use crate::timing::medians;

/// The floats in a vertex of [`Layout::Textured`].
const FLOATS: usize = 8;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    let mut chunks = vec![("hills", hills(SIDE))];
    if let Some(corpus) = &bench.corpus {
        for name in ["treehouse", "scene_store8", "christmas_scene"] {
            chunks.push((name, cut_from(&corpus.join(format!("vox/{name}.vox")))?));
        }
    }
    let mut chunks: Vec<Chunk> = chunks
        .into_iter()
        .map(|(name, cells)| Chunk::new(bench, format!("Voxels, {name}"), cells))
        .collect();
    for chunk in chunks.iter_mut().filter(|chunk| bench.wants(&chunk.name)) {
        chunk.time_quads(bench, table)?;
        chunk.time_buffers(bench, table)?;
    }
    if chunks.len() > 1 && bench.wants(IN_TURN) {
        time_in_turn(bench, table, &mut chunks);
    }
    Ok(())
}

/// A chunk, in our form and in the peers'.
struct Chunk {
    name: String,
    cells: Vec<u8>,
    /// Points into `cells`.
    grid: mk_voxel_grid,
    binary: BinaryGreedy,
    blocks: BlockMesh,
}

/// The descriptions for culled quads, greedy quads, and greedy quads with occlusion.
fn descs(bench: &Bench) -> [mk_voxel_desc; 3] {
    [(0, 0), (1, 0), (1, 1)].map(|(greedy, occlusion)| {
        let mut desc = defaults(bench.plugin.mk_voxel_desc_init);
        (desc.greedy, desc.occlusion) = (greedy, occlusion);
        desc
    })
}

impl Chunk {
    fn new(bench: &Bench, name: String, cells: Vec<u8>) -> Self {
        let grid = grid_of(bench, &cells);
        let (binary, blocks) = (BinaryGreedy::new(&cells), BlockMesh::new(&cells));
        Self { name, cells, grid, binary, blocks }
    }

    /// A build that is not written leaves quads, as the peers do.
    fn time_quads(&mut self, bench: &Bench, table: &Table) -> Result<()> {
        let Self { name, grid, binary, blocks, .. } = self;
        let (mesh, [culled, greedy, shaded]) = (Mesh::new(&bench.plugin), descs(bench));
        let [culled_time, block_mesh, greedy_time, fast_mesh, shaded_time] = medians([
            &mut || mesh.build_voxels(grid, &culled),
            &mut || blocks.visible_block_faces(),
            &mut || mesh.build_voxels(grid, &greedy),
            &mut || binary.fast_mesh(),
            &mut || mesh.build_voxels(grid, &shaded),
        ]);

        let faces = blocks.quads();
        ensure!(binary.area() == faces, "{name}: the peers cover different faces");
        let add = |mode: &str, desc: &mk_voxel_desc, time, peer: &str, peer_time| {
            mesh.build_voxels(grid, desc);
            let (quads, area) = quads_and_area(&mesh);
            ensure!(area == faces, "{name}, {mode}: {area} faces, not {faces}");
            table.add(&format!("{name}, to {quads} {mode}"), time, None, &[(peer, peer_time)]);
            Ok(())
        };
        add("culled quads", &culled, culled_time, "`block-mesh`", block_mesh)?;
        let peer = format!("`fast_mesh`, from ready masks to {} quads", binary.quads());
        add("greedy quads", &greedy, greedy_time, &peer, fast_mesh)?;
        add("greedy quads with occlusion", &shaded, shaded_time, "ours without", greedy_time)
    }

    fn time_buffers(&mut self, bench: &Bench, table: &Table) -> Result<()> {
        let Self { name, cells, grid, binary, .. } = self;
        let [culled, greedy, shaded] = descs(bench);
        let culled = time_mesh(bench, Layout::Textured, |mesh| mesh.build_voxels(grid, &culled));
        let file = bench.scratch.join("chunk.bin");
        std::fs::write(&file, cells.as_slice())?;
        let managed = bench.managed(&["voxels", &file.to_string_lossy()], culled.triangles)?;
        let peers = [("managed C#", managed)];
        table.add(&format!("{name}, culled"), culled.ours, Some(culled.floor), &peers);

        let mesh = Mesh::new(&bench.plugin);
        for (mode, desc) in [("greedy", greedy), ("greedy with occlusion", shaded)] {
            let build = |mesh: &Mesh| mesh.build_voxels(grid, &desc);
            let timed = time_beside(&mesh, Layout::Textured, build, [&mut || binary.mesh()]);
            let peers = [("`binary-greedy-meshing`'s `mesh`, to quads", timed.peers[0])];
            table.add(&format!("{name}, {mode}"), timed.ours, Some(timed.floor), &peers);
        }
        Ok(())
    }
}

/// How many quads `mesh` has, and how many faces they cover. A quad's UVs run over its cells.
fn quads_and_area(mesh: &Mesh) -> (usize, usize) {
    let mut output = Output::default();
    mesh.write(Layout::Textured, &mut output);
    let quads = output.vertices.chunks(4 * FLOATS);
    let side = |quad: &[f32], float: usize| {
        quad.chunks(FLOATS).map(|vertex| vertex[float] as usize).max().unwrap_or(0)
    };
    (quads.len(), quads.map(|quad| side(quad, FLOATS - 2) * side(quad, FLOATS - 1)).sum())
}

const IN_TURN: &str = "Voxels, the four in turn";

/// One chunk after another, so that no branch predictor or cache has learnt any of them.
fn time_in_turn(bench: &Bench, table: &Table, chunks: &mut [Chunk]) {
    let (mesh, [culled, greedy, _]) = (Mesh::new(&bench.plugin), descs(bench));
    let (mut grids, mut binaries, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    for chunk in chunks {
        grids.push(&chunk.grid);
        binaries.push(&mut chunk.binary);
        blocks.push(&mut chunk.blocks);
    }
    let [culled, block_mesh, greedy, fast_mesh] = medians([
        &mut || grids.iter().for_each(|grid| mesh.build_voxels(grid, &culled)),
        &mut || blocks.iter_mut().for_each(|peer| peer.visible_block_faces()),
        &mut || grids.iter().for_each(|grid| mesh.build_voxels(grid, &greedy)),
        &mut || binaries.iter_mut().for_each(|peer| peer.fast_mesh()),
    ]);
    let peers = [("`block-mesh`", block_mesh), ("`fast_mesh`, from ready masks", fast_mesh)];
    table.add(&format!("{IN_TURN}, to culled quads"), culled, None, &peers[..1]);
    table.add(&format!("{IN_TURN}, to greedy quads"), greedy, None, &peers[1..]);
}

/// `cells` are as wide as they are deep, and as high as a chunk.
pub fn grid_of(bench: &Bench, cells: &[u8]) -> mk_voxel_grid {
    let mut grid = defaults(bench.plugin.mk_voxel_grid_init);
    let side = (cells.len() / SIDE).isqrt();
    (grid.cells, grid.cells_bytes) = (cells.as_ptr().cast(), cells.len());
    [grid.size_x, grid.size_y, grid.size_z] = [side, SIDE, side].map(|size| size as i32);
    grid
}

fn index(side: usize, [x, y, z]: [usize; 3]) -> usize {
    (y * side + z) * side + x
}

/// Perlin hills of earth, under three cells of grass.
pub fn hills(side: usize) -> Vec<u8> {
    let (perlin, mut cells) = (Perlin::new(0), vec![0; side * SIDE * side]);
    for (x, z) in (0..side).flat_map(|x| (0..side).map(move |z| (x, z))) {
        let top = (31.0 + 20.0 * perlin.get([x as f64 / 24.0, z as f64 / 24.0])) as usize;
        (0..top).for_each(|y| cells[index(side, [x, y, z])] = if y + 3 < top { 1 } else { 2 });
    }
    cells
}

/// The cells from (32, 32, 0) of the file's first model, in the file's axes.
fn cut_from(path: &Path) -> Result<Vec<u8>> {
    let file = dot_vox::load_bytes(&std::fs::read(path)?).map_err(|cause| anyhow!(cause))?;
    let mut cells = vec![0; SIDE.pow(3)];
    for voxel in &file.models.first().context("the file has no model")?.voxels {
        let at = [voxel.x.wrapping_sub(32), voxel.z, voxel.y.wrapping_sub(32)].map(usize::from);
        if at.iter().all(|&coordinate| coordinate < SIDE) {
            cells[index(SIDE, at)] = voxel.i + 1;
        }
    }
    Ok(cells)
}
