//! Merged boxes.

use fastrand::Rng;
use meshkiln::glam::{IVec3, Vec3};
use meshkiln::voxel::{self, VoxelBox, VoxelGrid, World};

use super::faces::cells;

/// The cells of the boxes, each as often as it is covered.
fn cells_of(boxes: &[VoxelBox]) -> Vec<IVec3> {
    let of = |found: &VoxelBox| {
        let min = IVec3::from(found.min);
        cells(found.size.into()).map(move |step| min + step)
    };
    let mut all: Vec<IVec3> = boxes.iter().flat_map(of).collect();
    all.sort_unstable_by_key(|cell| [cell.y, cell.z, cell.x]);
    all
}

#[test]
fn boxes_cover_each_solid_cell_of_a_region_once() {
    let (mut rng, mut boxes) = (Rng::with_seed(0), Vec::new());
    for _ in 0..60 {
        let size =
            [rng.choice([1, 7, 64, 65, 129, 200]).unwrap(), rng.usize(1..7), rng.usize(1..7)];
        let (gaps, passable) =
            (rng.choice([0.0, 0.002, 0.1, 0.9]).unwrap(), &[9, 4][..rng.usize(..3)]);
        let whole = size.map(|side| side + 2);
        let value = |_| if rng.f32() < gaps { [0, 4, 9][rng.usize(..3)] } else { rng.u8(1..4) };
        let array: Vec<u8> = (0..whole.iter().product()).map(value).collect();
        let grid = VoxelGrid::new(&array, whole).unwrap().with_region([1; 3], size).unwrap();
        voxel::boxes(&grid, passable, &mut boxes).unwrap();

        let is_solid = |cell: &IVec3| {
            let [x, y, z] = cell.to_array().map(|at| at as usize + 1);
            let value = u32::from(array[(y * whole[2] + z) * whole[0] + x]);
            value != 0 && !passable.contains(&value)
        };
        let expected: Vec<IVec3> =
            cells(size.map(|side| side as i32).into()).filter(is_solid).collect();
        assert_eq!(cells_of(&boxes), expected);
        assert!(gaps > 0.0 || boxes.len() == 1);
    }
}

#[test]
fn a_chunk_has_few_boxes_counted_from_its_first_cell() {
    let (mut world, mut boxes) = (World::new(), Vec::new());
    world.fill_box([-40, 0, 0], [40, 10, 32], 1).unwrap();
    world.fill_box([-20, 10, 3], [5, 30, 4], 2).unwrap();
    world.fill_sphere(Vec3::new(-5.0, 20.0, 20.0), 4.0, 5).unwrap();
    world.chunk_boxes([-1, 0, 0], &[5], &mut boxes).unwrap();
    let expected = [([0; 3], [32, 10, 32]), ([12, 10, 3], [5, 22, 4])];
    assert_eq!(boxes, expected.map(|(min, size)| VoxelBox { min, size }));
    world.chunk_boxes([5, 5, 5], &[], &mut boxes).unwrap();
    assert_eq!(boxes, []);
}
