//! Edits against a plain map, and the chunks that they list.

use std::collections::BTreeMap;

use meshkiln::terrain::{self, TerrainDesc};
use meshkiln::voxel::{BlockType, VoxelBox, VoxelDesc};
use meshkiln::{Attribute, Buffers, Format, Mesh};

use super::*;
use crate::support::{Geometry, allocations_in};
use crate::voxel::faces::{covered, naive};

fn chunks() -> impl Iterator<Item = [i32; 3]> {
    cells(IVec3::splat(4)).map(|chunk| (chunk - 2).into())
}

#[test]
fn random_edits_match_a_map() {
    for seed in 0..6 {
        let (mut twins, mut rng) = (Twins::default(), Rng::with_seed(seed));
        for _ in 0..80 {
            let has_changed = twins.edit(&mut rng);
            assert_eq!(!changed(&mut twins.world).is_empty(), has_changed, "seed {seed}");
        }
        let expected: Vec<u16> = everywhere().map(|cell| twins.at(cell)).collect();
        assert!(all_cells(&twins.world) == expected, "seed {seed}");
        assert!(everywhere().step_by(7).all(|cell| twins.world.get(cell.into()) == twins.at(cell)));

        let solid = || twins.map.iter().filter(|(_, value)| **value != 0).map(|(cell, _)| *cell);
        let (min, max) = (solid().reduce(IVec3::min).unwrap(), solid().reduce(IVec3::max).unwrap());
        let bounds = VoxelBox { min: min.into(), size: (max - min + 1).into() };
        assert_eq!(twins.world.bounds(), Some(bounds));
        twins.world.clear().unwrap();
        assert_eq!((twins.world.bytes(), twins.world.bounds()), (0, None));
    }
}

#[test]
fn chunks_cover_the_faces_of_a_naive_mesher() {
    let (twins, mut mesh, mut found) = (Twins::random(3, 30), Mesh::new(), Vec::new());
    let palette: Vec<[u8; 4]> =
        (1..=u16::MAX).map(|value| u32::from(value).to_le_bytes()).collect();
    for chunk in twins.world.chunks().unwrap() {
        let first_cell = chunk.map(|at| at * World::CHUNK);
        let desc =
            VoxelDesc { greedy: true, palette: &palette, first_cell, ..VoxelDesc::default() };
        twins.world.build_chunk(&mut mesh, chunk, &desc).unwrap();
        found.extend(covered(&Geometry::of(&mesh), -0.5));
    }
    found.sort_unstable();
    let color_at = |cell| palette.get(usize::from(twins.at(cell).checked_sub(1)?)).copied();
    assert!(found.len() > 1000 && found == naive(everywhere(), color_at));
}

#[test]
fn remeshing_what_changed_equals_remeshing_everything() {
    let kinds = [BlockType::OPAQUE, BlockType::OPAQUE, BlockType::TRANSPARENT, BlockType::CUTOUT];
    let blocks = [0, 1, 2, 3].map(|i| BlockType::tiled(i, i, i).with_kind(kinds[i as usize]));
    for (seed, lod) in [0, 0, 1, 3, 5].into_iter().enumerate() {
        let desc = VoxelDesc {
            greedy: true,
            occlusion: true,
            blocks: &blocks,
            lod,
            ..VoxelDesc::default()
        };
        let mut mesh = Mesh::new();
        let mut remesh = |world: &World, chunk| {
            world.build_chunk(&mut mesh, chunk, &desc).unwrap();
            let mut vertices = vec![[0.0f32; 5]; mesh.vertex_count()];
            let layout =
                [(Attribute::Position, Format::Float32x3), (Attribute::Uv2, Format::Float32x2)];
            mesh.write(Buffers::new().vertices(&mut vertices, &layout)).unwrap();
            vertices
        };
        let (mut twins, mut rng) = (Twins::default(), Rng::with_seed(seed as u64));
        let mut shown: BTreeMap<_, _> = chunks().map(|chunk| (chunk, Vec::new())).collect();
        for step in 0..40 {
            twins.edit(&mut rng);
            for chunk in changed(&mut twins.world) {
                shown.insert(chunk, remesh(&twins.world, chunk));
            }
            for chunk in chunks().filter(|_| step % 2 == 1) {
                assert!(
                    shown[&chunk] == remesh(&twins.world, chunk),
                    "lod {lod}, step {step}, {chunk:?}"
                );
            }
        }
    }
}

#[test]
fn a_cell_lists_the_neighbours_that_it_touches_and_no_buried_ones() {
    let mut world = World::new();
    world.fill_box([-64; 3], [128; 3], 1).unwrap();
    assert_eq!(changed(&mut world).len(), 4 * 4 * 4 - 2 * 2 * 2);
    // The first round makes the chunk anew, and the second changes it in place.
    for value in [0, 2] {
        world.set([0, 0, 0], value).unwrap();
        assert_eq!(sorted(changed(&mut world)), [[-1, 0, 0], [0, -1, 0], [0, 0, -1], [0, 0, 0]]);
    }
    world.set([5, 5, 5], 0).unwrap();
    assert_eq!(changed(&mut world), [[0, 0, 0]]);
    // A cell on top shades the corners of four chunks, and leaves the empty ones beside it alone.
    for value in [3, 4] {
        world.set([0, 64, 0], value).unwrap();
        let expected = [[-1, 1, -1], [-1, 1, 0], [0, 1, -1], [0, 1, 0], [0, 2, 0]];
        assert_eq!(sorted(changed(&mut world)), expected);
    }
}

#[test]
fn memory_comes_back_cell_by_cell() {
    let (mut world, side) = (World::new(), IVec3::splat(32));
    world.fill_box([0; 3], [32; 3], 9).unwrap();
    let solid = world.bytes();
    for (cell, index) in cells(side).zip(0..) {
        world.set(cell.into(), index % 700).unwrap();
    }
    assert!(cells(side).zip(0..).all(|(cell, index)| world.get(cell.into()) == index % 700));
    assert!(world.bytes() > solid + 60_000);
    for (value, bytes) in [(9, solid), (0, 0)] {
        cells(side).for_each(|cell| world.set(cell.into(), value).unwrap());
        assert_eq!(world.bytes(), bytes);
    }
}

#[test]
fn ground_follows_the_terrains_heights() {
    let desc = TerrainDesc {
        columns: 99,
        rows: 69,
        height: 90.0,
        noise_scale: 0.03,
        ..TerrainDesc::default()
    };
    let (mut world, mut heights) = (World::new(), vec![0.0; 100 * 70]);
    terrain::heights(&mut Mesh::new(), &desc, &mut heights).unwrap();
    let heights: Vec<f32> = heights.iter().map(|height| height + 200.0).collect();
    let strata = [(1, 2), (3, 3), (1, 4)].map(|(depth, value)| Stratum { depth, value });
    world.fill_heights([-50, -200, 3], [100, 70], &heights, &strata).unwrap();
    for (index, height) in (0..).zip(heights) {
        let (x, z) = (index % 100 - 50, index / 100 + 3);
        let hit = world.raycast(IVec3::new(x, 100, z).as_vec3(), Vec3::NEG_Y, 999.0, &[]).unwrap();
        assert!((300.0 - hit.distance - height).abs() <= 0.5);
        let mut column = vec![0; hit.cell[1] as usize + 202];
        world.read([x, -201, z], [1, column.len(), 1], &mut column).unwrap();
        let [0, stone @ .., 3, 3, 3, 2] = &column[..] else { panic!("{column:?}") };
        assert!(stone.iter().all(|&value| value == 4));
    }
}

#[test]
fn warm_edits_and_builds_allocate_nothing() {
    let (mut world, mut mesh) = (small_world(), Mesh::new());
    for lod in [0, 2] {
        let mut dig_and_fill = || {
            for value in [0, 1, 0, 1] {
                world.set([0, 9, 9], value).unwrap();
                assert_eq!(world.take_changed(&mut [[0; 3]; 8]), 2);
                world
                    .build_chunk(&mut mesh, [0; 3], &VoxelDesc { lod, ..VoxelDesc::default() })
                    .unwrap();
            }
        };
        dig_and_fill();
        assert_eq!(allocations_in(dig_and_fill), 0);
    }
}

#[test]
fn threads_build_from_one_world() {
    let world = &Twins::random(1, 20).world;
    let build = move || {
        let mut mesh = Mesh::new();
        let built = chunks().map(|chunk| {
            world.build_chunk(&mut mesh, chunk, &VoxelDesc::default()).unwrap();
            mesh.vertex_count()
        });
        built.collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        for thread in [scope.spawn(build), scope.spawn(build)] {
            assert_eq!(thread.join().unwrap(), build());
        }
    });
}
