//! Smooth and hard edges, against the shapes that the faces stand for.

use std::f32::consts::TAU;

use meshkiln::glam::Vec3;
use meshkiln::ldraw::Library;

use super::{geometry, in_units, load_as};
use crate::support::{Geometry, corpus};

fn line(kind: u32, points: &[Vec3]) -> String {
    let numbers: String =
        points.iter().map(|p| format!(" {:.3} {:.3} {:.3}", p.x, p.y, p.z)).collect();
    format!("{kind} 16{numbers}\n")
}

fn certified(lines: impl IntoIterator<Item = String>) -> Geometry {
    geometry(&format!("0 BFC CERTIFY CCW\n{}", lines.into_iter().collect::<String>()))
}

/// A point of a cylinder of radius 13 around Y.
fn rim(side: usize, sides: usize, y: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(TAU * side as f32 / sides as f32);
    Vec3::new(13.0 * cos, y, 13.0 * sin)
}

fn wall(side: usize, sides: usize) -> [Vec3; 4] {
    [
        rim(side, sides, 0.0),
        rim(side, sides, 12.0),
        rim(side + 1, sides, 12.0),
        rim(side + 1, sides, 0.0),
    ]
}

/// The greatest angle between a normal and the way out from the Y axis, in degrees.
fn worst_angle(vertices: impl IntoIterator<Item = (Vec3, Vec3)>) -> f32 {
    let angle = |(position, normal): (Vec3, Vec3)| {
        2.0 * libm::asinf(position.with_y(0.0).normalize().distance(normal) / 2.0)
    };
    vertices.into_iter().map(angle).fold(0.0, f32::max).to_degrees()
}

fn vertices(geometry: &Geometry) -> impl Iterator<Item = (Vec3, Vec3)> {
    geometry.positions.iter().copied().zip(geometry.normals.iter().copied())
}

/// Two faces that meet along the Z axis from 0 to 12, each cut into `pieces`, with `lines` there.
fn is_smooth(degrees: f32, pieces: [usize; 2], lines: &str) -> bool {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    let strips = |out: Vec3, count: usize, reverse: bool| {
        (0..count).map(move |i| {
            let [a, b] = [i, i + 1].map(|i| Vec3::Z * (12.0 * i as f32 / count as f32));
            line(4, &if reverse { [b, a, a + out, b + out] } else { [a, b, b + out, a + out] })
        })
    };
    let faces = strips(Vec3::X * 9.0, pieces[0], false).chain(strips(
        Vec3::new(-cos, sin, 0.0) * 9.0,
        pieces[1],
        true,
    ));
    let hinge = certified(faces.chain([format!("{lines}\n")]));
    let on_hinge: Vec<Vec3> = vertices(&hinge)
        .filter(|(at, _)| at.x == 0.0 && at.y == 0.0)
        .map(|vertex| vertex.1)
        .collect();
    let is_mean =
        |normal: &Vec3| (libm::acosf(normal.y.abs()).to_degrees() - degrees / 2.0).abs() < 1.0;
    assert!(on_hinge.iter().all(is_mean) || !on_hinge.iter().any(is_mean), "{on_hinge:?}");
    is_mean(&on_hinge[0])
}

#[test]
fn lines_decide_an_edge_and_the_angle_decides_the_rest() {
    for pieces in [[1, 1], [3, 3], [1, 3], [2, 3]] {
        assert!(is_smooth(20.0, pieces, "") && !is_smooth(60.0, pieces, ""));
        assert!(!is_smooth(20.0, pieces, "2 24 0 0 0 0 0 12"));
        assert!(!is_smooth(20.0, pieces, "2 24 0 0 40 0 0 -40"));
        assert!(is_smooth(60.0, pieces, "5 24 0 0 12 0 0 0 9 0 0 0 9 0"));
        assert!(!is_smooth(20.0, pieces, "5 24 0 0 12 0 0 0 9 0 0 0 9 0\n2 24 0 0 0 0 0 12"));
        assert!(is_smooth(20.0, pieces, "2 24 0 0 12 0 0 20\n2 24 0 1 0 0 1 12"));
    }
    assert!(!is_smooth(20.0, [1, 1], "2 24 0 0 3 0 0 5"));
}

#[test]
fn a_cylinder_is_welded_and_round_though_its_points_differ_in_the_third_decimal() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut nudge =
        |point: Vec3| point + Vec3::from([(); 3].map(|()| rng.i32(-2..=2) as f32 / 1000.0));
    let tube = certified((0..16).map(|side| line(4, &wall(side, 16).map(&mut nudge))));
    assert_eq!((tube.positions.len(), tube.open_edges()), (32, 32));
    assert!(worst_angle(vertices(&tube)) < 0.2);
}

#[test]
fn a_print_with_t_junctions_does_not_crease_its_cylinder() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut lines = Vec::new();
    for side in 0..16 {
        let [a, b, c, d] = wall(side, 16);
        let mut triangles = vec![[a, b, c], [a, c, d]];
        for _ in 0..if side % 3 == 0 { 0 } else { 25 } {
            let mut cut = triangles.swap_remove(rng.usize(..triangles.len()));
            let longest = (0..3).max_by(|&i, &j| {
                cut[i].distance(cut[(i + 1) % 3]).total_cmp(&cut[j].distance(cut[(j + 1) % 3]))
            });
            cut.rotate_left(longest.unwrap());
            let split = cut[0].lerp(cut[1], 0.3 + 0.4 * rng.f32());
            triangles.extend([[cut[0], split, cut[2]], [split, cut[1], cut[2]]]);
        }
        lines.extend(
            triangles
                .iter()
                .map(|corners| line(3, corners).replacen("16", ["16", "4"][rng.usize(..2)], 1)),
        );
    }
    // Flat shading is off by 11 degrees, and so are plain averages at the print's points.
    let worst = worst_angle(vertices(&certified(lines)));
    assert!(worst < 1.0, "{worst}");
}

#[test]
fn both_sides_of_an_uncertified_sheet_are_smooth_and_apart() {
    let turned = |side: usize, [a, b, c, d]: [Vec3; 4]| {
        if side.is_multiple_of(2) { [a, b, c, d] } else { [d, c, b, a] }
    };
    let tube =
        geometry(&(0..16).map(|side| line(4, &turned(side, wall(side, 16)))).collect::<String>());
    let outward = vertices(&tube).map(|(at, normal)| (at, normal * normal.dot(at).signum()));
    assert!(tube.positions.len() == 64 && worst_angle(outward) < 0.1);
}

#[test]
fn a_crowd_of_faces_and_lines_at_one_point_is_shaded() {
    let fan = (0..20_000).flat_map(|i| {
        let [a, b] = [i, i + 1].map(|i| rim(i, 20_000, (i % 2) as f32 * 0.01) * 100.0);
        [line(3, &[Vec3::ZERO, a, b]), line(2, &[Vec3::Y, a])]
    });
    assert_eq!(certified(fan).triangles.len(), 20_000);
}

fn real_part(name: &str) -> Option<Geometry> {
    let library = Library::open(corpus("ldraw/complete.zip")?).unwrap();
    Some(Geometry::of_scene(&load_as(&in_units(), &library, &format!("1 14 HERE {name}"))))
}

#[test]
fn a_real_bricks_stud_is_round_and_its_corners_are_sharp() {
    let Some(brick) = real_part("3005.dat") else { return };
    let (stud, rest): (Vec<_>, Vec<_>) = vertices(&brick)
        .partition(|(at, normal)| at.y >= 0.0 && at.x.abs() < 7.0 && normal.y.abs() < 0.9);
    assert!(stud.len() == 32 && worst_angle(stud) < 0.1);
    assert!(rest.iter().all(|(_, normal)| normal.abs().max_element() > 0.9999));
}

#[test]
fn real_printed_heads_have_no_creases() {
    for name in ["3626bp01.dat", "3626bp35.dat", "3626bp63.dat", "3626bpa1.dat", "3626cp01.dat"] {
        let Some(head) = real_part(name) else { return };
        // The upright part of the head, where the face is. Around it the normals may lean up or down.
        let face = vertices(&head)
            .filter(|(at, _)| (-16.9..-4.1).contains(&at.y) && at.with_y(0.0).length() > 12.5);
        let level: Vec<_> = face.map(|(at, normal)| (at, normal.with_y(0.0).normalize())).collect();
        assert!(level.len() > 50);
        let worst = worst_angle(level);
        assert!(worst < 3.0, "{name}: {worst}");
    }
}
