//! Chunks of 62^3 cells, from the plain array to position, normal, UV and indices.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use noise::{NoiseFn, Perlin};

use super::time_mesh;
use crate::Bench;
use crate::plugin::{Layout, defaults};
use crate::table::Table;

const SIDE: usize = 62;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    let mut chunks = vec![("hills", hills())];
    if let Some(corpus) = &bench.corpus {
        for name in ["treehouse", "scene_store8", "christmas_scene"] {
            chunks.push((name, cut_from(&corpus.join(format!("vox/{name}.vox")))?));
        }
    }
    for (name, cells) in chunks {
        let name = format!("Voxels, {name}");
        if !bench.wants(&name) {
            continue;
        }
        let mut desc = defaults(bench.plugin.mk_voxel_desc_init);
        let mut grid = defaults(bench.plugin.mk_voxel_grid_init);
        (grid.cells, grid.cells_bytes) = (cells.as_ptr().cast(), cells.len());
        [grid.size_x, grid.size_y, grid.size_z] = [SIDE as i32; 3];
        let [culled, greedy] = [0, 1].map(|greedy| {
            desc.greedy = greedy;
            time_mesh(bench, Layout::Textured, |mesh| mesh.build_voxels(&grid, &desc))
        });

        let file = bench.scratch.join("chunk.bin");
        std::fs::write(&file, &cells)?;
        let managed = bench.managed(&["voxels", &file.to_string_lossy()], culled.triangles)?;
        table.add(
            &format!("{name}, culled"),
            culled.ours,
            Some(culled.floor),
            &[("managed C#", managed)],
        );
        table.add(&format!("{name}, greedy"), greedy.ours, Some(greedy.floor), &[]);
    }
    Ok(())
}

fn index(x: usize, y: usize, z: usize) -> usize {
    (y * SIDE + z) * SIDE + x
}

/// Perlin hills of earth, under three cells of grass.
fn hills() -> Vec<u8> {
    let (perlin, mut cells) = (Perlin::new(0), vec![0; SIDE.pow(3)]);
    for (x, z) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |z| (x, z))) {
        let top = (31.0 + 20.0 * perlin.get([x as f64 / 24.0, z as f64 / 24.0])) as usize;
        (0..top).for_each(|y| cells[index(x, y, z)] = if y + 3 < top { 1 } else { 2 });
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
            cells[index(at[0], at[1], at[2])] = voxel.i + 1;
        }
    }
    Ok(cells)
}
