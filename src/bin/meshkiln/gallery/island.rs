//! The gallery's voxels: a slice of sea with a wooded island and a lighthouse.

use meshkiln::glam::{IVec2, IVec3, Vec3Swizzles};
use meshkiln::terrain::{self, TerrainDesc};
use meshkiln::{Mesh, Result};

pub const SIZE: [usize; 3] = [44, 30, 44];

/// A cell's value: its place in [`PALETTE`], from 1.
#[derive(Clone, Copy)]
enum Block {
    Water = 1,
    Sand,
    Grass,
    Earth,
    Leaves,
    White,
    Red,
    Lamp,
}

pub const PALETTE: [[u8; 4]; 8] = [
    [70, 150, 216, 255],
    [232, 208, 148, 255],
    [126, 186, 88, 255],
    [136, 98, 68, 255],
    [52, 128, 80, 255],
    [244, 244, 240, 255],
    [208, 62, 52, 255],
    [255, 214, 72, 255],
];

const SEA_LEVEL: i32 = 3;
const LIGHTHOUSE: IVec2 = IVec2::new(29, 27);
const TREES: [[i32; 2]; 5] = [[12, 14], [19, 10], [13, 23], [20, 19], [19, 31]];

/// X runs fastest, then Z, then Y.
pub fn cells() -> Result<Vec<u8>> {
    let [width, height, depth] = SIZE.map(|side| side as i32);
    let hills = TerrainDesc {
        seed: 7,
        columns: width - 1,
        rows: depth - 1,
        height: 12.0,
        noise_scale: 0.06,
        island_size: (width - 1) as f32,
        island_falloff: 0.6,
        ..TerrainDesc::default()
    };
    let mut heights = vec![0.0; SIZE[0] * SIZE[2]];
    terrain::heights(&mut Mesh::new(), &hills, &mut heights)?;
    // The y of the highest block of land.
    let ground = |at: IVec2| 1 + heights[(at.y * width + at.x) as usize] as i32;

    let places = (0..width * height * depth)
        .map(|i| IVec3::new(i % width, i / (width * depth), i / width % depth));
    let block = |at: IVec3| {
        land(at, ground(at.xz()))
            .or_else(|| lighthouse(at, ground(LIGHTHOUSE)))
            .or_else(|| tree(at, ground))
    };
    Ok(places.map(|at| block(at).map_or(0, |block| block as u8)).collect())
}

fn land(at: IVec3, top: i32) -> Option<Block> {
    match at.y {
        y if y > top => (y <= SEA_LEVEL).then_some(Block::Water),
        y if y < top => Some(Block::Earth),
        y if y <= SEA_LEVEL + 1 => Some(Block::Sand),
        _ => Some(Block::Grass),
    }
}

fn lighthouse(at: IVec3, foot: i32) -> Option<Block> {
    let (block, radius_squared) = match at.y - foot {
        level @ ..12 => (if level.div_euclid(3) % 2 == 0 { Block::White } else { Block::Red }, 5),
        12 => (Block::White, 10),
        13..=15 => (Block::Lamp, 2),
        16 => (Block::Red, 5),
        17 => (Block::Red, 1),
        _ => return None,
    };
    (at.xz().distance_squared(LIGHTHOUSE) <= radius_squared).then_some(block)
}

fn tree(at: IVec3, ground: impl Fn(IVec2) -> i32) -> Option<Block> {
    TREES.into_iter().map(IVec2::from).find_map(|foot| {
        let crown = IVec3::new(foot.x, ground(foot) + 6, foot.y);
        let is_trunk = at.xz() == foot && at.y < crown.y;
        (at.distance_squared(crown) <= 6)
            .then_some(Block::Leaves)
            .or(is_trunk.then_some(Block::Earth))
    })
}
