//! Nodes, their poses, and the meshes that they share.

use meshkiln::glam::{DAffine3, DMat3, DVec3, Vec3};

use super::*;

#[test]
fn submodels_and_parts_get_nodes_and_primitives_do_not() {
    let scene = load(
        "1 4 HERE wing.ldr
        1 1 HERE wing.ldr
        1 1 HERE meshkiln-knob.dat
        0 FILE wing.ldr
        1 16 HERE brick-2x4.dat
        1 16 HERE pair.dat
        0 FILE pair.dat
        0 !LDRAW_ORG Unofficial_Shortcut
        1 16 HERE corner.dat
        1 16 HERE corner.dat",
    );
    let nodes: Vec<_> = scene.nodes().collect();
    let listed: Vec<_> = nodes.iter().map(|n| (&*n.name, n.parent, n.is_part, n.mesh)).collect();
    let expected = [
        ("main.ldr", None, false, Some(0)),
        ("wing.ldr", Some(0), false, None),
        ("brick-2x4.dat", Some(1), true, Some(1)),
        ("pair.dat", Some(1), true, Some(2)),
        ("wing.ldr", Some(0), false, None),
        ("brick-2x4.dat", Some(4), true, Some(1)),
        ("pair.dat", Some(4), true, Some(2)),
    ];
    assert_eq!(listed, expected);
    assert_eq!(scene.totals().parts, 4);
}

#[test]
fn the_default_is_real_size_with_y_up() {
    let mut scene = Scene::new();
    let brick = b"1 4 100 -24 20 1 0 0 0 1 0 0 0 1 brick-2x4.dat";
    ldraw::load_bytes(&mut scene, &Library::builtin(), "a", brick, &LdrawDesc::default()).unwrap();
    let bounds = scene.totals().bounds;
    assert!(bounds.min.abs_diff_eq(Vec3::new(0.024, 0.0, 0.0), 1e-7));
    assert!(bounds.max.abs_diff_eq(Vec3::new(0.056, 0.0112, 0.016), 1e-7));
}

#[test]
fn mirrors_share_one_baked_mesh_and_no_scale_is_negative() {
    let scene = load(
        "1 4 HERE corner.dat
        1 4 0 0 0 -1 0 0 0 1 0 0 0 1 corner.dat
        1 4 9 0 0 1 0 0 0 1 0 0 0 -2 corner.dat
        1 4 0 0 0 0 1 0 1 0 0 0 0 1 sub.ldr
        0 FILE sub.ldr
        1 16 HERE corner.dat
        1 16 0 0 0 1 0 0 0 -1 0 0 0 1 corner.dat",
    );
    let names: Vec<_> = scene.meshes().map(|(name, _)| name.to_string()).collect();
    assert_eq!(names, ["corner.dat", "corner.dat (mirrored)"]);
    assert!(scene.nodes().all(|node| node.scale.min_element() > 0.0));
    assert!((Geometry::of_scene(&scene).volume() - 24.0).abs() < 1e-4);
}

/// Places `corner.dat` through a chain of submodels, and checks its vertices against the product
/// of the matrices.
#[track_caller]
fn assert_placed(chain: &[DAffine3], slack: f64) -> Scene {
    let mut text = String::new();
    for (level, map) in chain.iter().enumerate() {
        let rows = map.matrix3.transpose().to_cols_array();
        let numbers = map.translation.to_array().into_iter().chain(rows);
        let numbers: Vec<_> = numbers.map(|number| number.to_string()).collect();
        text += &format!("1 16 {} {level}.ldr\n0 FILE {level}.ldr\n", numbers.join(" "));
    }
    let scene = load(&(text + "1 4 HERE corner.dat"));
    let product = chain.iter().fold(DAffine3::IDENTITY, |outer, inner| outer * *inner);
    let placed = Geometry::of_scene(&scene);
    for corner in [DVec3::ZERO, DVec3::X * 2.0, DVec3::Y * 3.0, DVec3::Z * 4.0] {
        let expected = product.transform_point3(corner) * DVec3::new(1.0, -1.0, 1.0);
        let is_near = |position: &Vec3| position.as_dvec3().distance(expected) < slack;
        assert!(placed.positions.iter().any(is_near), "no vertex at {expected} for {chain:?}");
    }
    let volume = 4.0 * product.matrix3.determinant().abs();
    assert!((placed.volume() - volume).abs() < 0.02 * volume + 0.01, "inside out: {chain:?}");
    assert!(scene.nodes().all(|node| node.scale.min_element() > 0.0));
    scene
}

#[test]
fn any_chain_of_matrices_puts_a_part_where_their_product_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let numbers = [(); 3].map(|()| [(); 12].map(|()| f64::from(random.i32(-3..=3)) / 2.0));
        assert_placed(&numbers.map(|numbers| DAffine3::from_cols_array(&numbers)), 0.1);
    }
}

#[test]
fn rounded_turns_are_not_baked_and_their_error_does_not_add_up() {
    let turn =
        DMat3::from_cols_array(&[0.866, 0.0, 0.5, 0.354, 0.707, -0.612, -0.354, 0.707, 0.612]);
    let step = DAffine3::from_mat3_translation(turn, DVec3::new(700.0, -300.0, 0.0));
    let scene = assert_placed(&[step; 5], 0.01);
    assert_eq!(&**scene.meshes().next().unwrap().0, "corner.dat");
    assert!(scene.nodes().all(|node| node.scale == Vec3::ONE));
}

#[test]
fn a_stretch_is_a_scale_and_a_shear_is_baked() {
    let scene = load(
        "1 4 0 0 0 2 0 0 0 3 0 0 0 4 corner.dat
        1 4 0 0 0 1 0.5 0 0 1 0 0 0 1 corner.dat",
    );
    assert_eq!(scene.nodes().nth(1).unwrap().scale, Vec3::new(2.0, 3.0, 4.0));
    let names: Vec<_> = scene.meshes().map(|(name, _)| name.to_string()).collect();
    assert_eq!(names, ["corner.dat", "corner.dat (deformed)"]);
}

#[test]
fn a_group_is_its_own_faces_and_its_parts_in_its_own_frame() {
    let scene = load(
        "1 4 HERE corner.dat\n1 4 100 0 0 1 0 0 0 1 0 0 0 1 a.ldr\n1 4 HERE corner.dat
        0 FILE a.ldr\n1 1 HERE b.ldr\n1 1 10 0 0 1 0 0 0 1 0 0 0 1 corner.dat\n3 2 UP
        0 FILE b.ldr\n1 1 HERE corner.dat",
    );
    let mut mesh = meshkiln::Mesh::new();
    for (index, triangles, max_x) in [(0, 8, 2.0), (2, 6, 12.0), (3, 4, 2.0)] {
        scene.flatten_group(index, &mut mesh).unwrap();
        assert_eq!((mesh.triangle_count(), mesh.bounds().max.x), (triangles, max_x));
    }
    assert!(scene.flatten_group(7, &mut mesh).unwrap_err().to_string().contains("no node 7"));
}
