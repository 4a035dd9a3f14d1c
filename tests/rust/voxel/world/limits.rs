//! Huge fills, the budget, the world's edge and bad arguments.

use meshkiln::voxel::{VoxelBox, VoxelDesc};
use meshkiln::{ErrorKind, Mesh, Result};

use super::*;

#[track_caller]
fn assert_refused(
    world: &mut World,
    kind: ErrorKind,
    words: &str,
    edit: impl FnOnce(&mut World) -> Result<()>,
) {
    let state = |world: &World| (world.to_bytes().unwrap(), world.bytes(), world.changed_count());
    let before = state(world);
    let error = edit(world).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    assert!(state(world) == before);
}

#[test]
fn a_huge_box_costs_only_its_surface() {
    let mut world = World::new();
    world.fill_box([0; 3], [4096; 3], 1).unwrap();
    assert!(world.bytes() < 16 << 10, "{}", world.bytes());
    assert_eq!(world.changed_count(), 128usize.pow(3) - 126usize.pow(3));
    world.clear().unwrap();
    changed(&mut world);

    world.fill_box([-1001; 3], [2048; 3], 1).unwrap();
    let surface = 65usize.pow(3) - 63usize.pow(3);
    assert!(world.bytes() < surface * 256, "{}", world.bytes());
    assert_eq!(sorted(changed(&mut world)), sorted(world.chunks().unwrap()));
    assert_eq!(world.chunks().unwrap().len(), surface);
    assert_eq!(world.bounds(), Some(VoxelBox { min: [-1001; 3], size: [2048; 3] }));
    world.fill_box([-1001; 3], [2048; 3], 1).unwrap();
    assert_eq!(world.changed_count(), 0);
    world.fill_sphere(Vec3::ZERO, 4e6, 0).unwrap();
    assert_eq!((world.bytes(), world.changed_count()), (0, surface));
}

#[test]
fn a_fill_past_the_budget_changes_nothing() {
    let world = &mut small_world();
    world.set([1, 1, 1], 2).unwrap();
    let too_many = |world: &mut World, edit: &dyn Fn(&mut World) -> Result<()>| {
        assert_refused(world, ErrorKind::TooLarge, "changes more chunks", edit);
    };
    too_many(world, &|world| world.fill_box([-World::REACH; 3], [1 << 23; 3], 1));
    too_many(world, &|world| world.fill_box([-77; 3], [1_000_000; 3], 1));
    too_many(world, &|world| world.fill_sphere(Vec3::ZERO, 4e6, 1));
    world.set_budget(1 << 20).unwrap();
    // This one takes no memory, and is found out only once it is in place.
    too_many(world, &|world| world.fill_box([-128; 3], [256; 3], 1));
    let stone = [Stratum { depth: 1, value: 1 }];
    too_many(world, &|world| world.fill_heights([0; 3], [1, 1], &[4e6], &stone));

    world.set_budget(world.bytes() + 100).unwrap();
    let cause = "needs more memory";
    assert_refused(world, ErrorKind::TooLarge, cause, |world| world.set([99, 0, 0], 1));
    assert_refused(world, ErrorKind::TooLarge, cause, |world| {
        world.fill_sphere(Vec3::ZERO, 30.0, 5)
    });
    assert_refused(world, ErrorKind::InvalidArgument, "bytes in use", |world| world.set_budget(9));
    world.clear().unwrap();
    world.set([99, 0, 0], 1).unwrap();
}

#[test]
fn bad_arguments_are_named() {
    let mut world = small_world();
    let mut refused = |words, edit: &dyn Fn(&mut World) -> Result<()>| {
        assert_refused(&mut world, ErrorKind::InvalidArgument, words, edit);
    };
    refused("the cell reaches 4194304 along Y", &|world| world.set([0, World::REACH, 0], 1));
    refused("reaches -2147483648 along X", &|world| world.set([i32::MIN; 3], 1));
    refused("along Z", &|world| world.fill_box([0; 3], [1, 1, usize::MAX], 1));
    refused("center", &|world| world.fill_sphere(Vec3::NAN, 1.0, 1));
    refused("radius", &|world| world.fill_sphere(Vec3::ZERO, -1.0, 1));
    refused("the sphere reaches", &|world| world.fill_sphere(Vec3::splat(1e9), 1e9, 1));
    refused("(1, 0, 0) is 65536", &|world| {
        world.write([0; 3], &VoxelGrid::new(&[1, 65536], [2, 1, 1])?)
    });
    refused("length is 3", &|world| world.read([0; 3], [2, 1, 1], &mut [0; 3]));
    let stone = [Stratum { depth: 1, value: 1 }];
    refused("number of heights", &|world| world.fill_heights([0; 3], [2, 2], &[1.0], &stone));
    refused("number of strata", &|world| world.fill_heights([0; 3], [1, 1], &[1.0], &[]));
    refused("column 1 of row 0", &|world| {
        world.fill_heights([0; 3], [2, 1], &[1.0, f32::NAN], &stone)
    });
    refused("the ground reaches", &|world| world.fill_heights([9; 3], [1, 1], &[1e30], &stone));
}

#[test]
fn empty_shapes_draw_nothing() {
    let mut world = World::new();
    let stone = [Stratum { depth: 1, value: 1 }];
    world.fill_box([0; 3], [5, 0, 5], 1).unwrap();
    world.fill_sphere(Vec3::splat(0.5), 0.4, 1).unwrap();
    world.fill_heights([0; 3], [0, 5], &[], &stone).unwrap();
    world.fill_heights([0; 3], [1, 1], &[-0.1], &stone).unwrap();
    world.write([0; 3], &VoxelGrid::new::<u8>(&[], [0, 1 << 21, 1 << 21]).unwrap()).unwrap();
    world.read([0; 3], [0, 9, 9], &mut []).unwrap();
    assert_eq!((world.bytes(), world.changed_count()), (0, 0));
}

#[test]
fn the_worlds_corners_have_faces_and_nothing_lies_beyond() {
    let (mut world, mut mesh) = (World::new(), Mesh::new());
    for first in [-World::REACH, World::REACH - 32] {
        world.fill_box([first; 3], [32; 3], 1).unwrap();
        assert_eq!(changed(&mut world), [[first / 32; 3]]);
        world.build_chunk(&mut mesh, [first / 32; 3], &VoxelDesc::default()).unwrap();
        assert_eq!(mesh.triangle_count(), 6 * 32 * 32 * 2);
    }
    for beyond in [i32::MIN, -World::REACH - 1, World::REACH, i32::MAX] {
        world.build_chunk(&mut mesh, [beyond; 3], &VoxelDesc::default()).unwrap();
        assert_eq!((world.get([beyond; 3]), mesh.triangle_count()), (0, 0));
    }
}
