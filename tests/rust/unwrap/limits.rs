//! Resolutions, bad input, budgets and cancelling.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::edit::{self, Atlas, UnwrapDesc};
use meshkiln::glam::Vec3;
use meshkiln::{Attribute, ErrorKind, Mesh, Options, Scene, Space, ldraw};

use super::{checked, checked_with, sheet, soup};

/// Squares of one metre that do not touch.
fn tiles(count: u32) -> Mesh {
    let tile = |n: u32| sheet(1, 1, move |i, j| Vec3::new(i as f32, n as f32, j as f32));
    soup((0..count).flat_map(tile))
}

#[test]
fn too_many_charts_raise_the_resolution_with_a_warning() {
    let desc = UnwrapDesc { resolution: 30, ..Default::default() };
    let mut mesh = tiles(100);
    assert_eq!(checked_with(&mut mesh, &desc).resolution, 30);
    assert!(mesh.warnings().is_empty());
    let mut mesh = tiles(401);
    assert_eq!(checked_with(&mut mesh, &desc).resolution, 120);
    assert!(mesh.warnings()[0].contains("401 charts, too many for 30 texels"));
    let wide = UnwrapDesc { resolution: 16, padding: 64.0, ..desc };
    assert_eq!(checked_with(&mut tiles(2), &wide).resolution, 256);
}

#[test]
fn a_density_gets_the_least_resolution_that_holds_it() {
    let desc = UnwrapDesc { texels_per_meter: 10.0, ..Default::default() };
    // Three in a row, each of 10 texels and 2 of padding.
    let atlas = checked_with(&mut tiles(9), &desc);
    assert!((36..=37).contains(&atlas.resolution) && atlas.texels_per_meter == 10.0, "{atlas:?}");
    let capped = checked_with(&mut tiles(9), &UnwrapDesc { resolution: 33, ..desc });
    assert!(capped.resolution == 33 && capped.texels_per_meter < 9.0, "{capped:?}");

    let mut mesh = tiles(9);
    mesh.set_options(Options::in_space(Space::UNREAL)).unwrap();
    assert_eq!(edit::unwrap(&mut mesh, &desc).unwrap(), atlas);
    for texels_per_meter in [1e-30, 1e9] {
        edit::unwrap(&mut tiles(9), &UnwrapDesc { texels_per_meter, ..desc }).unwrap();
    }
}

#[test]
fn the_density_follows_the_size_as_far_as_a_float_goes() {
    let density = |side: f32| {
        let mut mesh = soup([[Vec3::ZERO, Vec3::X * side, Vec3::Y * side]]);
        edit::unwrap(&mut mesh, &UnwrapDesc::default()).unwrap().texels_per_meter
    };
    for side in [1e9, 1e-9, 1e-20, 1e-35, 1e-38, 1e-44] {
        let expected = (density(1.0) / side).min(f32::MAX);
        assert!((density(side) / expected - 1.0).abs() < 0.01, "{side}: {}", density(side));
    }
}

#[test]
fn what_has_no_area_has_no_chart() {
    let (point, line) = ([Vec3::ONE; 3], [Vec3::ZERO, Vec3::X, Vec3::X * 2.0]);
    for mut mesh in [Mesh::new(), soup([point, line])] {
        let triangles = mesh.triangle_count();
        assert_eq!(edit::unwrap(&mut mesh, &UnwrapDesc::default()), Ok(Atlas::default()));
        assert_eq!(mesh.triangle_count(), triangles);
    }
    assert_eq!(checked(&mut soup([point, [Vec3::ZERO, Vec3::X, Vec3::Y], line])).charts, 1);
    assert_eq!(edit::unwrap_scene(&mut Scene::new(), &UnwrapDesc::default()), Ok(Atlas::default()));
}

#[test]
fn a_bad_field_or_a_spent_budget_changes_nothing() {
    let (good, mut mesh) = (UnwrapDesc::default(), tiles(2));
    for (desc, words) in [
        (UnwrapDesc { resolution: 15, ..good }, "resolution is 15"),
        (UnwrapDesc { resolution: i32::MAX, ..good }, "from 16 to 16384"),
        (UnwrapDesc { padding: f32::NAN, ..good }, "padding is NaN"),
        (UnwrapDesc { hard_angle: -1.0, ..good }, "hard_angle is -1"),
        (UnwrapDesc { texels_per_meter: f32::INFINITY, ..good }, "texels_per_meter is inf"),
    ] {
        assert!(edit::unwrap(&mut mesh, &desc).unwrap_err().to_string().contains(words));
    }
    let mut options = Options::default();
    options.max_vertices = 11;
    mesh.set_options(options).unwrap();
    assert_eq!(edit::unwrap(&mut mesh, &good).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(!mesh.has(Attribute::Uv1));
}

/// Options that cancel at the report numbered `last`, and the shares that they hear.
fn cancelling(last: usize) -> (Options, Arc<Mutex<Vec<f32>>>) {
    let (mut options, shares) = (Options::default(), Arc::new(Mutex::new(Vec::new())));
    let heard = shares.clone();
    options.progress = Some(Arc::new(move |share| {
        let mut heard = heard.lock().unwrap();
        heard.push(share);
        if heard.len() > last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }));
    (options, shares)
}

#[test]
fn every_report_can_cancel_and_leaves_all_as_it_was() {
    let (mut mesh, mut scene) = (tiles(5000), Scene::new());
    ldraw::load_sample(&mut scene, &Default::default()).unwrap();
    let totals = scene.totals();
    for is_scene in [false, true] {
        for last in 0.. {
            let (options, shares) = cancelling(last);
            mesh.set_options(options.clone()).unwrap();
            scene.set_options(options).unwrap();
            let result = match is_scene {
                true => edit::unwrap_scene(&mut scene, &UnwrapDesc::default()),
                false => edit::unwrap(&mut mesh, &UnwrapDesc::default()),
            };
            let Err(error) = result else {
                let shares = shares.lock().unwrap();
                assert!(last > 4 && shares.is_sorted() && shares[last - 1] <= 1.0, "{shares:?}");
                break;
            };
            assert_eq!((error.kind(), scene.totals()), (ErrorKind::Canceled, totals));
            assert!(scene.meshes().all(|(_, mesh)| !mesh.has(Attribute::Uv1)));
            assert_eq!(mesh.has(Attribute::Uv1), is_scene);
        }
    }
}
