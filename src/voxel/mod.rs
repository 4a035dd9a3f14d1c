//! The faces of voxels, from an array of cells or a MagicaVoxel file.
//!
//! ```
//! use meshkiln::{Mesh, voxel};
//!
//! let mut mesh = Mesh::new();
//! let two_blocks = voxel::VoxelGrid::new(&[1u8, 0, 2], [3, 1, 1])?;
//! voxel::build(&mut mesh, &two_blocks, &voxel::VoxelDesc::default())?;
//! assert_eq!(mesh.triangle_count(), 24);
//! # Ok::<(), meshkiln::Error>(())
//! ```

mod blocks;
mod boxes;
mod coarse;
mod desc;
mod disk;
mod grid;
mod mesher;
mod plan;
mod quads;
mod vox;
mod world;

use std::path::Path;

pub use blocks::BlockType;
pub use boxes::{VoxelBox, boxes};
pub use desc::VoxelDesc;
pub use grid::{Cell, VoxelGrid};
pub use vox::VoxDesc;
pub use world::{Stratum, VoxelHit, World};

pub(crate) use grid::PYRAMID;

use crate::{Mesh, Result, Scene};

/// Builds the exposed faces of `grid` into `mesh`: position, normal, tangent, colour, UV0, UV2.
pub fn build(mesh: &mut Mesh, grid: &VoxelGrid, desc: &VoxelDesc) -> Result<()> {
    mesh.rebuild(|plan: &mut plan::VoxelPlan, job| plan.plan(grid, desc, job))
}

/// Loads a `.vox` file into `scene`.
pub fn load_file(scene: &mut Scene, path: &Path, desc: &VoxDesc) -> Result<()> {
    desc.validate()?;
    let name = path.to_string_lossy();
    let bytes = disk::read(path, vox::MAX_FILE_BYTES).map_err(|error| error.at(&*name, 0))?;
    load_bytes(scene, &name, &bytes, desc)
}

/// As [`load_file`], from memory. `name` is for errors and for the root node.
pub fn load_bytes(scene: &mut Scene, name: &str, bytes: &[u8], desc: &VoxDesc) -> Result<()> {
    desc.validate()?;
    scene.reload(|job| vox::load(name, bytes, desc, job).map_err(|error| error.at(name, 0)))
}
