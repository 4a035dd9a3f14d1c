//! Shapes whose atlas is known, and shapes that are made to go wrong.

use std::f32::consts::TAU;

use meshkiln::edit::UnwrapDesc;
use meshkiln::glam::{DVec2, Vec3};

use super::judge::{Face, faces, judge};
use super::{checked, checked_with, sheet, soup};

/// A point on a circle of `sides` about the Y axis.
fn round(step: u32, sides: u32, radius: f32, y: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf((step % sides) as f32 * TAU / sides as f32);
    Vec3::new(radius * cos, y, radius * sin)
}

fn square(side: f32, at: Vec3) -> Vec<[Vec3; 3]> {
    sheet(1, 1, |i, j| at + Vec3::new(i as f32, 0.0, j as f32) * side)
}

/// Checks that every edge keeps its length.
#[track_caller]
fn assert_unstretched(faces: &[Face]) {
    let scales = faces.iter().flat_map(|face| {
        [(0, 1), (1, 2), (2, 0)].map(|(a, b)| {
            face.uvs[a].distance(face.uvs[b]) / face.corners[a].distance(face.corners[b])
        })
    });
    let (least, most) = scales.fold((f64::MAX, 0.0), |(a, b), it| (it.min(a), it.max(b)));
    assert!(most < least * 1.001, "{least} {most}");
}

#[test]
fn the_judge_sees_overlaps_and_gaps() {
    let face = |x: f64| {
        let uvs = [[0.0, 0.1], [0.0, 0.3], [0.2, 0.1]].map(|uv| DVec2::from(uv) + DVec2::X * x);
        Face { corners: uvs.map(|uv| uv.extend(x)), uvs }
    };
    assert!((judge(&[face(0.1), face(0.299)], 0.0).overlap - 0.0005).abs() < 1e-9);
    let apart = judge(&[face(0.1), face(0.31)], 0.5);
    assert!(apart.overlap == 0.0 && (apart.gap - 0.01).abs() < 1e-9 && apart.charts == 2);
}

#[test]
fn a_square_fills_all_but_the_padding() {
    for (resolution, padding) in [(16, 2.0), (1024, 0.0), (100, 7.5), (16384, 64.0)] {
        let desc = UnwrapDesc { resolution, padding, ..Default::default() };
        let atlas = checked_with(&mut soup(square(4.0, Vec3::ZERO)), &desc);
        let texels = resolution as f32 - padding;
        assert_eq!((atlas.charts, atlas.resolution), (1, resolution as u32));
        assert!((0.995..=1.0).contains(&(atlas.texels_per_meter * 4.0 / texels)), "{atlas:?}");
    }
}

#[test]
fn a_tube_and_a_cone_unroll_in_one_piece_without_stretch() {
    let tube = sheet(24, 6, |i, j| round(i, 24, 1.0, j as f32));
    let cone = (0..24).map(|i| [Vec3::Y, round(i, 24, 2.0, 0.0), round(i + 1, 24, 2.0, 0.0)]);
    for mut mesh in [soup(tube), soup(cone)] {
        assert_eq!(checked(&mut mesh).charts, 1);
        assert_unstretched(&faces(&mesh));
    }
}

#[test]
fn an_edge_past_the_hard_angle_is_a_seam() {
    let charts = |hard_angle| {
        let mut prism = soup(sheet(6, 1, |i, j| round(i, 6, 1.0, j as f32 * 6.0)));
        checked_with(&mut prism, &UnwrapDesc { hard_angle, ..Default::default() }).charts
    };
    assert_eq!([0.0, 59.0, 61.0, 180.0].map(charts), [6, 6, 1, 1]);
}

#[test]
fn a_long_strip_is_cut_to_fill_the_square() {
    let mut strip = soup(sheet(400, 1, |i, j| Vec3::new(i as f32, 0.0, j as f32)));
    let atlas = checked(&mut strip);
    assert!(atlas.fill > 0.8 && atlas.charts <= 24, "{atlas:?}");
}

#[test]
fn small_charts_go_into_the_hole_of_a_large_one() {
    let corner = |i: u32| [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]][i as usize % 4];
    let frame = sheet(4, 1, |i, j| Vec3::new(corner(i)[0], 0.0, corner(i)[1]) * (4.0 + j as f32));
    let tiles = (1..=25).flat_map(|i| square(1.0, Vec3::Y * i as f32));
    let atlas = checked(&mut soup(frame.into_iter().chain(tiles)));
    assert!(atlas.charts == 26 && atlas.texels_per_meter > 101.0, "{atlas:?}");
}

#[test]
fn what_lies_flat_on_top_of_itself_is_cut() {
    // Their layers have the same outline, so no two borders cross.
    for (turns, rise) in [(1.05, 1e-3), (2.0, 1e-3), (9.0, 0.02)] {
        let ramp =
            sheet((turns * 40.0) as u32, 3, |i, j| round(i, 40, 2.0 + j as f32, i as f32 * rise));
        assert!(checked(&mut soup(ramp)).charts as f32 >= turns);
    }
    // It has more than a full turn about its middle.
    let rim = |i: u32| round(i, 16, 1.0, (i % 2) as f32 * 0.3 - 0.15);
    let mut ruff = soup((0..16).map(|i| [Vec3::ZERO, rim(i), rim(i + 1)]));
    checked_with(&mut ruff, &UnwrapDesc { hard_angle: 180.0, ..Default::default() });
}

#[test]
fn doubled_and_two_sided_faces_each_get_their_own_place() {
    let front = sheet(5, 5, |i, j| Vec3::new(i as f32, 0.0, j as f32));
    let back = front.iter().map(|&[a, b, c]| [c, b, a]).collect();
    checked(&mut soup([front.clone(), back, front.clone(), front].concat()));
    let pages = (0..100).map(|i| [[Vec3::ZERO, Vec3::Y], [Vec3::Y, Vec3::ZERO]][i % 2]);
    checked(&mut soup(pages.zip(0..).map(|([a, b], i)| [a, b, round(i, 100, 1.0, 0.5)])));
}

#[test]
fn seeded_soups_and_crumpled_sheets_are_sound() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let desc = UnwrapDesc {
            resolution: random.i32(64..2000),
            padding: random.f32() * 4.0,
            hard_angle: [40.0, 90.0, 180.0][random.usize(..3)],
            ..Default::default()
        };
        let (count, roughness) = (random.usize(1..400), [1e-3, 0.05, 0.4, 2.0][random.usize(..4)]);
        let mut point = || Vec3::from_array([(); 3].map(|()| random.f32() - 0.5));
        let noise: Vec<_> = (0..1200).map(|_| point()).collect();
        let triangles = match seed % 4 {
            0 => noise.as_chunks().0[..count].to_vec(),
            // On a small lattice, triangles share edges, lie on each other and have no area.
            1 => noise.as_chunks::<3>().0.iter().map(|it| it.map(|p| (p * 3.0).round())).collect(),
            2 => sheet(20, 20, |i, j| {
                Vec3::new(i as f32, 0.0, j as f32) + noise[(j * 21 + i) as usize] * roughness
            }),
            _ => sheet(20, 20, |i, j| {
                round(i, 20, 3.0, j as f32) + noise[(j * 21 + i % 20) as usize] * roughness
            }),
        };
        checked_with(&mut soup(triangles), &desc);
    }
}

#[test]
fn size_and_place_do_not_matter() {
    for (radius, x) in [(1e-9, 0.0), (1.0, 5e3), (1e8, 0.0)] {
        let tube = sheet(16, 4, |i, j| round(i, 16, 1.0, j as f32 * 1.5) * radius + Vec3::X * x);
        let atlas = checked(&mut soup(tube));
        assert!(atlas.charts == 1 && atlas.fill > 0.9, "{atlas:?}");
    }
}
