//! Levels of detail.

use std::collections::HashSet;

use fastrand::Rng;
use meshkiln::Mesh;
use meshkiln::glam::{IVec3, Vec3};
use meshkiln::voxel::{self, BlockType, Stratum, VoxelDesc, VoxelGrid, World};

use super::faces::{Face, cells, covered, naive};
use crate::support::Geometry;

const PALETTE: [[u8; 4]; 3] = [[1; 4], [2; 4], [3; 4]];

fn at_level(lod: i32) -> VoxelDesc<'static> {
    VoxelDesc { lod, greedy: true, palette: &PALETTE, ..VoxelDesc::default() }
}

fn faces_of(world: &World, chunk: IVec3, desc: VoxelDesc) -> Vec<Face> {
    let (mut mesh, first_cell) = (Mesh::new(), (chunk * World::CHUNK).into());
    world.build_chunk(&mut mesh, chunk.into(), &VoxelDesc { first_cell, ..desc }).unwrap();
    covered(&Geometry::of(&mesh), -0.5)
}

#[test]
fn a_cube_of_an_array_is_solid_if_any_of_its_cells_is() {
    let (mut rng, mut mesh) = (Rng::with_seed(0), Mesh::new());
    for lod in [1, 2, 3, 5].repeat(4) {
        let size = IVec3::new(rng.i32(1..70), rng.i32(1..20), rng.i32(1..20));
        let array: Vec<u8> =
            cells(size).map(|_| u8::from(rng.u32(..8u32.pow(lod.min(3) as u32)) == 0)).collect();
        let grid = VoxelGrid::new(&array, size.to_array().map(|side| side as usize)).unwrap();
        voxel::build(&mut mesh, &grid, &at_level(lod)).unwrap();
        let solid = cells(size).zip(&array).filter(|(_, value)| **value != 0);
        let cubes: HashSet<IVec3> = solid.map(|(cell, _)| cell >> lod).collect();
        let color_at = |cell: IVec3| cubes.contains(&(cell >> lod)).then_some(PALETTE[0]);
        let whole_cubes = (((size - 1) >> lod) + 1) << lod;
        assert!(covered(&Geometry::of(&mesh), -0.5) == naive(cells(whole_cubes), color_at));
    }
}

#[test]
fn grass_stays_on_top_and_paint_on_a_wall() {
    let mut world = World::new();
    let heights: Vec<f32> = (0..32 * 32).map(|i| (9 + i % 32 / 3 + i / 32 / 5) as f32).collect();
    let strata = [(1, 2), (1, 1)].map(|(depth, value)| Stratum { depth, value });
    world.fill_heights([0; 3], [32, 32], &heights, &strata).unwrap();
    world.fill_box([-32, 63, -9], [96, 65, 18], 1).unwrap();
    world.fill_box([-32, 64, 9], [96, 64, 1], 3).unwrap();
    for lod in 1..=5 {
        for (chunk, normal, color) in
            [(IVec3::ZERO, [0, 1, 0], 2), (IVec3::new(0, 2, 0), [0, 0, 1], 3)]
        {
            let mut faces = faces_of(&world, chunk, at_level(lod));
            faces.retain(|face| face.1 == normal);
            assert!(
                faces.len() == 32 * 32 && faces.iter().all(|face| face.2 == [color; 4]),
                "lod {lod}"
            );
        }
    }
}

#[test]
fn chunks_at_any_levels_leave_no_hole() {
    let water = BlockType::colored([9; 4]).with_kind(BlockType::TRANSPARENT);
    let blocks = [BlockType::colored([1; 4]), water];
    for seed in 0..6 {
        let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
        world.fill_box([0; 3], [64, 36, 64], 1).unwrap();
        for _ in 0..40 {
            let center = Vec3::from([(); 3].map(|()| 12.0 + rng.f32() * 40.0));
            world.fill_sphere(center, rng.f32() * 11.0, rng.u16(0..3)).unwrap();
        }
        let (mut drawn, mut cubes, mut lods) = (HashSet::new(), HashSet::new(), [0; 8]);
        let index = |chunk: IVec3| chunk.dot(IVec3::new(1, 2, 4)) as usize & 7;
        for chunk in cells(IVec3::splat(2)) {
            let lod = rng.choice([0, 0, 1, 1, 2, 3, 4, 5]).unwrap();
            lods[index(chunk)] = lod;
            let faces = faces_of(&world, chunk, VoxelDesc { blocks: &blocks, ..at_level(lod) });
            drawn.extend(faces);
            let own = cells(IVec3::splat(32)).map(|cell| cell + chunk * 32);
            cubes.extend(
                own.filter(|&cell| world.get(cell.into()) == 1).map(|cell| cell >> lod << lod),
            );
        }
        // Every face between what is shown as opaque and what is not must be there.
        let color_at = |cell: IVec3| {
            let lod = lods[index(cell >> 5)];
            cubes.contains(&(cell >> lod << lod)).then_some([1; 4])
        };
        let needed = naive(cells(IVec3::splat(64)), color_at);
        assert_eq!(needed.iter().find(|face| !drawn.contains(face)), None, "seed {seed}");
    }
}

#[test]
fn a_coarse_lake_has_no_walls_inside() {
    let mut world = World::new();
    world.fill_box([-32; 3], [96, 41, 96], 1).unwrap();
    let blocks = [BlockType::colored([9; 4]).with_kind(BlockType::TRANSPARENT)];
    let faces = faces_of(&world, IVec3::ZERO, VoxelDesc { blocks: &blocks, ..at_level(2) });
    assert!(faces.len() == 32 * 32 && faces.iter().all(|face| face.1 == [0, 1, 0]));
}
