//! Poses in the caller's space, against where the loader puts the same parts.

use meshkiln::ldraw::FileFormat::Ldr;
use meshkiln::{Options, Space};

use super::*;

#[test]
fn a_pose_puts_a_part_where_the_scene_has_it_in_every_space() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut number = || random.f32() * 2.0 - 1.0;
    for space in [Space::UNITY, Space::GLTF, Space::UNREAL] {
        let mut builder = Builder::new(&Library::builtin(), &LdrawDesc::default()).unwrap();
        builder.set_options(Options::in_space(space)).unwrap();
        let position = Vec3::new(number(), number(), number()) * space.units_per_meter;
        let pose = Pose::from_trs(position, [0; 4].map(|_| number()), Vec3::new(1.0, 2.0, 3.0));
        let id = builder.add(BRICK, 4, pose, 0).unwrap();

        let mut scene = Scene::new();
        scene.set_options(Options::in_space(space)).unwrap();
        builder.load_model(&mut scene).unwrap();
        let node = scene.nodes().last().unwrap();
        let drawn = Pose::from_trs(node.position, node.rotation, node.scale);
        for found in [drawn, builder.item(id).unwrap().pose] {
            assert!(found.position.abs_diff_eq(position, 1e-6 * space.units_per_meter));
            assert!(found.axes.abs_diff_eq(pose.axes, 2e-5), "{found:?} is not {pose:?}");
        }
    }
}

#[test]
fn whole_units_stay_whole_through_metres_in_f32() {
    let mut builder = Builder::new(&Library::builtin(), &LdrawDesc::default()).unwrap();
    builder.set_strict(false);
    let mut expected = String::from("0 Untitled\r\n");
    for units in (-100_000..100_000).step_by(997) {
        let position = Vec3::X * units as f32 * 0.0004;
        builder.add("a", 4, Pose::from_trs(position, [0.5; 4], Vec3::ONE), 0).unwrap();
        expected += &format!("1 4 {units} 0 0 0 0 1 -1 0 0 0 -1 0 a\r\n");
    }
    assert_saves(&builder, Ldr, &expected);
}

#[test]
fn a_mirror_survives_position_rotation_and_scale() {
    let pose = open("1 4 1 2 3 0 0 2 0 1 0 1 0 0 a.dat\n").items().next().unwrap().pose;
    let (position, rotation, scale) = pose.to_trs();
    assert_eq!((position, scale), (Vec3::new(1.0, -2.0, 3.0), Vec3::new(-1.0, 1.0, 2.0)));
    assert!(Pose::from_trs(position, rotation, scale).axes.abs_diff_eq(pose.axes, 1e-6));
}
