//! Thickness, against the slabs and walls that it is measured in.

use super::*;

fn slab(thickness: f32) -> [(u32, String); 1] {
    [(RED, block([-500.0, -thickness, -500.0], [500.0, 0.0, 500.0], 2))]
}

#[test]
fn a_slab_is_as_thick_as_it_is() {
    for thickness in [0.25, 1.0, 4.0, 8.0, 24.0] {
        for desc in [alone(), combined(), optimized()] {
            let shade = Baked::load(&slab(thickness), &desc).on_top(10.0, 20.0, 0.0);
            assert_near(shade.x, thickness, 0.02 * thickness);
            assert_eq!(shade.y, 0.0, "nothing shades a convex part");
        }
    }
}

#[test]
fn what_is_thicker_than_forty_or_has_no_back_is_forty() {
    assert_near(Baked::load(&slab(90.0), &alone()).on_top(0.0, 0.0, 0.0).x, 40.0, 1.0);
    let open = sheet(Vec3::ZERO, Vec3::Z * 10.0, Vec3::X * 10.0, [1, 1]);
    assert_near(Baked::load(&[(RED, open)], &alone()).on_top(3.0, 4.0, 0.0).x, 40.0, 0.01);
}

#[test]
fn it_is_in_ldraw_units_at_any_scale() {
    for scale in [1e-8, 0.0004, 0.018, 1e5] {
        let baked = Baked::load(&slab(4.0), &LdrawDesc { scale, ..alone() });
        assert_near(baked.on_top(10.0 * scale, 20.0 * scale, 0.0).x, 4.0, 0.08);
    }
}

#[test]
fn a_part_with_no_winding_is_measured_too() {
    let text = model(&slab(4.0)).replace("0 BFC CERTIFY CCW\n", "");
    assert_near(Baked::of(&load(&text, &alone())).on_top(10.0, 20.0, 0.0).x, 4.0, 0.08);
}

#[test]
fn a_wall_keeps_its_thickness_when_its_back_is_removed() {
    // The slab's underside is sealed in by the block below it.
    let [slab] = slab(4.0);
    let parts = [slab, (1, block([-600.0, -100.0, -600.0], [600.0, -4.0, 600.0], 1))];
    let baked = Baked::load(&parts, &optimized());
    let is_underside = |[a, b, c]: [Vec3; 3]| a.y == -4.0 && (b - a).cross(c - a).y < 0.0;
    assert!(!baked.geometry.corners().any(is_underside));
    assert_near(baked.on_top(10.0, 20.0, 0.0).x, 4.0, 0.08);
}

#[test]
fn the_rim_of_a_thin_wall_is_thin() {
    let wall = block([-100.0, -100.0, -1.0], [100.0, 0.0, 1.0], 1);
    let rim = Baked::load(&[(RED, wall)], &alone()).on_top(0.0, 0.0, 0.0).x;
    assert!((2.0..8.0).contains(&rim), "{rim}");
}

#[test]
fn a_stud_is_thicker_than_the_top_that_it_stands_on() {
    let baked = Baked::of(&load("1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat", &alone()));
    let (top, stud) = (baked.on_top(0.5, 1.0, 0.0).x, baked.on_top(10.5, 11.0, 4.0).x);
    assert!((3.5..6.0).contains(&top) && (6.5..10.0).contains(&stud), "{top}, {stud}");
}

#[test]
fn coarse_levels_have_the_thickness_of_the_parts_that_they_stand_for() {
    let place =
        |i| format!("1 4 {} 0 {} 1 0 0 0 1 0 0 0 1 plate-4x6.dat\n", i % 2 * 120, i / 2 * 80);
    let text: String = (0..4).map(place).collect();
    for lod in 1..=4 {
        let desc =
            LdrawDesc { optimize: Some(OptimizeDesc { lod, ..Default::default() }), ..alone() };
        let shade = Baked::of(&load(&text, &desc)).on_top(20.5, 1.0, 20.0);
        assert!((3.0..9.0).contains(&shade.x) && shade.y < 0.3, "level {lod}: {shade}");
    }
}
