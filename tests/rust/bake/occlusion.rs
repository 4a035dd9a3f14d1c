//! Occlusion, against integrals over the sky.

use std::f32::consts::PI;

use super::*;

const REACH: f32 = 40.0;

/// On a floor, at `x` from an endless wall. With `k = x / 40`, a direction whose share towards the
/// wall is `s` counts `1 - k / s`, and has the density `2 sqrt(1 - s^2) / pi`.
fn beside_a_wall(x: f32) -> f32 {
    let k = (x / REACH).clamp(1e-9, 1.0);
    let root = (1.0 - k * k).sqrt();
    (libm::acosf(k) + k * root - 2.0 * k * libm::logf((1.0 + root) / k)) / PI
}

/// Under an endless ceiling, at `height`.
fn under_a_ceiling(height: f32) -> f32 {
    let rest = (1.0 - height / REACH).max(0.0);
    rest * rest
}

/// It faces up at y = 0, from x = 0 on.
fn floor(cells: [u32; 2]) -> String {
    sheet(Vec3::new(0.0, 0.0, -100.0), Vec3::Z * 200.0, Vec3::X * 200.0, cells)
}

fn wall() -> String {
    block([-20.0, 0.0, -300.0], [0.0, 300.0, 300.0], 1)
}

#[test]
fn an_inside_corner_shuts_out_half_the_light_and_less_further_off() {
    assert_near(beside_a_wall(0.0), 0.5, 1e-4);
    let baked = Baked::load(&[(RED, floor([25, 50]) + &wall())], &alone());
    for x in [0.0, 4.0, 8.0, 16.0, 32.0, 60.0] {
        assert_near(
            baked.on_top(x, 1.0, 0.0).y,
            beside_a_wall(x),
            if x == 0.0 { 0.07 } else { 0.04 },
        );
    }
}

#[test]
fn a_ceiling_shuts_out_less_the_higher_it_is() {
    for height in [2.0, 10.0, 20.0, 30.0, 41.0] {
        let ceiling = block([-300.0, height, -300.0], [500.0, height + 4.0, 300.0], 1);
        let baked = Baked::load(&[(RED, floor([1, 1]) + &ceiling)], &alone());
        assert_near(baked.on_top(80.0, 1.0, 0.0).y, under_a_ceiling(height), 0.01);
    }
}

#[test]
fn parts_shade_each_other_only_in_one_mesh_and_glass_never_does() {
    let ceiling = || block([-300.0, 10.0, -300.0], [500.0, 14.0, 300.0], 1);
    let shut = |color, desc: &LdrawDesc| {
        Baked::load(&[(RED, floor([1, 1])), (color, ceiling())], desc).on_top(80.0, 1.0, 0.0).y
    };
    assert_near(shut(RED, &combined()), under_a_ceiling(10.0), 0.01);
    assert_eq!((shut(RED, &alone()), shut(CLEAR, &combined())), (0.0, 0.0));

    let mut apart = combined();
    apart.optimize.as_mut().unwrap().separate.push("part1".into());
    assert_eq!(shut(RED, &apart), 0.0, "what can move leaves no shadow behind");
}

#[test]
fn a_floor_of_two_triangles_is_cut_to_hold_the_shadow_of_a_wall() {
    // The wall stands across the middle, so the floor has no vertex near it.
    let ground = block([-300.0, -8.0, -200.0], [300.0, 0.0, 200.0], 1);
    let parts = [(RED, ground), (1, wall())];
    for desc in [combined(), optimized()] {
        let baked = Baked::load(&parts, &desc);
        for z in [-90.0, 1.0, 55.0] {
            for x in [4.0, 8.0, 16.0, 60.0, 200.0] {
                assert_near(baked.on_top(x, z, 0.0).y, beside_a_wall(x), 0.06);
            }
        }
        let plain = Geometry::of_scene(&load(&model(&parts), &LdrawDesc { bake: false, ..desc }));
        assert!(baked.geometry.triangles.len() <= plain.triangles.len() * 3 / 2 + 1024);
        assert_eq!(baked.geometry.open_edges(), 0);
        assert!((baked.geometry.area() / plain.area() - 1.0).abs() < 1e-6);
        assert!((baked.geometry.volume() / plain.volume() - 1.0).abs() < 1e-6);
    }
}

#[test]
fn the_dark_under_a_brick_does_not_creep_out_beside_it() {
    // It covers all but a strip, and is too low to shade that. Nothing is long enough to be cut.
    let base = block([0.0, -4.0, 0.0], [20.0, 0.0, 20.0], 1);
    let cover = block([0.0, 0.0, 0.0], [12.0, 0.5, 20.0], 1);
    let shut = Baked::load(&[(RED, base), (1, cover)], &combined()).on_top(16.0, 10.0, 0.0).y;
    assert!(shut < 0.08, "{shut}");
}

#[test]
fn no_seam_shows_where_the_colour_changes() {
    let half = |z| sheet(Vec3::new(0.0, 0.0, z), Vec3::Z * 20.0, Vec3::X * 20.0, [1, 1]);
    let post = block([-4.0, 0.0, -20.0], [0.0, 30.0, -2.0], 1);
    let printed = half(-20.0) + &half(0.0).replace("4 16 ", "4 1 ") + &post;
    let baked = Baked::load(&[(RED, printed)], &alone());
    let [before, after] = [-1e-3, 1e-3].map(|z| baked.on_top(2.0, z, 0.0).y);
    assert!(before > 0.05, "{before}");
    assert_near(before, after, 1e-3);
}
