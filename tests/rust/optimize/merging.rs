//! Faces of one colour in one plane.

use std::collections::BTreeSet;
use std::fmt::Write;

use meshkiln::glam::{DVec2, Vec3, Vec3Swizzles};
use meshkiln::optimize::OptimizeDesc;

use super::scenes::{keeping_all, load, place};
use crate::support::Geometry;

fn merged(model: &str) -> Geometry {
    Geometry::of_scene(&load(model, Some(OptimizeDesc { merge_faces: true, ..keeping_all() })))
}

fn unmerged(model: &str) -> Geometry {
    Geometry::of_scene(&load(model, None))
}

/// A level rectangle that faces up.
fn tile(color: u32, [x, z]: [i32; 2], [width, depth]: [i32; 2]) -> String {
    let (far_x, far_z) = (x + width, z + depth);
    format!("4 {color} {x} 0 {z} {far_x} 0 {z} {far_x} 0 {far_z} {x} 0 {far_z}\n")
}

/// A square for each digit, in the colour of that code.
fn mosaic(rows: &[&str]) -> String {
    let mut model = String::from("0 BFC CERTIFY CCW\n");
    for (z, row) in (0..).zip(rows) {
        for (x, color) in (0..).zip(row.chars()).filter_map(|(x, c)| Some((x, c.to_digit(10)?))) {
            model += &tile(color, [x, z], [1, 1]);
        }
    }
    model
}

/// The colours of the triangles that lie over `point`, which must all face up.
fn colors_over(geometry: &Geometry, point: DVec2) -> Vec<[u8; 4]> {
    let mut colors = Vec::new();
    for (corners, triangle) in geometry.corners().zip(&geometry.triangles) {
        assert!((corners[1] - corners[0]).cross(corners[2] - corners[0]).y > 0.0);
        let [a, b, c] = corners.map(|corner| corner.xz().as_dvec2() - point);
        if [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)].iter().all(|&side| side < 0.0) {
            colors.push(geometry.colors[triangle[0] as usize]);
        }
    }
    colors.sort();
    colors
}

/// The corners that lie in the middle of another triangle's edge.
fn t_junctions(geometry: &Geometry) -> usize {
    let points: BTreeSet<_> =
        geometry.positions.iter().map(|it| it.to_array().map(f32::to_bits)).collect();
    let edges: Vec<_> = geometry.corners().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    let is_on = |p: Vec3, (a, b): (Vec3, Vec3)| {
        (a - p).cross(b - p).length() < 1e-4 && (a - p).dot(b - p) < 0.0
    };
    let points = points.into_iter().map(|bits| Vec3::from(bits.map(f32::from_bits)));
    points.filter(|&point| edges.iter().any(|&edge| is_on(point, edge))).count()
}

#[test]
fn an_area_of_n_corners_and_h_holes_takes_n_plus_2h_minus_2_triangles() {
    let cases: [(&[&str], usize); 5] = [
        (&["4444", "4444", "4444"], 4 - 2),
        (&["44..", "44..", "4444"], 6 - 2),
        (&["44444", "44.44", "44444"], 8 + 2 - 2),
        (&["4444444", "4.4.4.4", "4444444", "4.4.4.4", "4444444"], 28 + 12 - 2),
        // Two holes that meet at a corner are one, which comes to that corner twice.
        (&["444444", "444444", "44.444", "444.44", "444444", "444444"], 12 + 2 - 2),
    ];
    for (rows, triangles) in cases {
        assert_eq!(merged(&mosaic(rows)).triangles.len(), triangles, "{rows:?}");
    }
}

#[test]
fn a_wall_in_running_bond_is_one_face() {
    let mut model = String::from("0 BFC CERTIFY CCW\n");
    for course in 0..6 {
        let joints: &[i32] = if course % 2 == 0 { &[0, 4, 8, 12] } else { &[0, 2, 6, 10, 12] };
        model.extend(joints.windows(2).map(|x| tile(4, [x[0], course], [x[1] - x[0], 1])));
    }
    assert_eq!(merged(&model).triangles.len(), 2);
}

#[test]
fn a_long_strip_joins_all_the_tiles_that_end_on_it() {
    let tiles: String = (0..200)
        .map(|x| tile(4, [x, 1], [1, 1 + x % 2]) + &tile(4, [x, 2 + x % 2], [1, 2 - x % 2]))
        .collect();
    let model = format!("0 BFC CERTIFY CCW\n{}{tiles}", tile(4, [0, 0], [200, 1]));
    assert_eq!(merged(&model).triangles.len(), 2);
}

#[test]
fn parts_merge_when_they_are_turned_and_far_from_the_origin() {
    let part = format!(
        "0 FILE step.dat\n0 !LDRAW_ORG Unofficial_Part\n0 BFC CERTIFY CCW\n{}\
         4 16 0 0 0 0 8 0 40 8 0 40 0 0\n",
        tile(16, [0, 0], [40, 20]),
    );
    let row: String = (0..5).map(|i| place(4, [i * 40, 0, 0], "step.dat")).collect();
    let turn = "0.36 0.48 -0.8 -0.8 0.6 0 0.48 0.64 0.6";
    let turned =
        format!("0 FILE a.ldr\n1 4 900 -700 1100 {turn} row.ldr\n0 FILE row.ldr\n{row}{part}");
    assert_eq!(merged(&turned).triangles.len(), 2 + 2);
}

#[test]
fn a_point_that_a_neighbour_needs_stays() {
    // The red strip's side has the corner between blue and green in its middle.
    let flat = merged(&mosaic(&["4444", "1122"]));
    assert_eq!((flat.triangles.len(), t_junctions(&flat)), (3 + 2 + 2, 0));
    // So too round a fold.
    let skirt = |color, x, far| format!("4 {color} {x} 0 0 {x} 1 0 {far} 1 0 {far} 0 0\n");
    for (second, triangles) in [(1, 2 + 2), (2, 3 + 2 + 2)] {
        let folded = merged(&(mosaic(&["44"]) + &skirt(1, 0, 1) + &skirt(second, 1, 2)));
        assert_eq!((folded.triangles.len(), t_junctions(&folded)), (triangles, 0));
    }
}

#[test]
fn random_mosaics_keep_their_colours_and_gain_no_crack() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut before, mut after) = (0, 0);
    for round in 0..60 {
        let inks = [".124444444", "..44444", "14", ".4444444444444"][round % 4];
        let mut row =
            |_| (0..12).map(|_| random.choice(inks.chars().collect::<Vec<_>>()).unwrap()).collect();
        let rows: Vec<String> = (0..12).map(&mut row).collect();
        let model = mosaic(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let (source, result) = (unmerged(&model), merged(&model));
        assert_eq!(t_junctions(&result), 0, "{rows:?}");
        assert_eq!(result.area(), source.area());
        for _ in 0..200 {
            let point = DVec2::new(random.f64(), random.f64()) * 12.0;
            assert_eq!(colors_over(&result, point), colors_over(&source, point), "{rows:?}");
        }
        (before, after) = (before + source.triangles.len(), after + result.triangles.len());
    }
    assert!(after < before * 2 / 3, "{after} of {before}");
}

#[test]
fn faces_that_overlap_cover_each_point_as_often_as_before() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..150 {
        let mut model = String::from("0 BFC CERTIFY CCW\n");
        for _ in 0..random.usize(2..40) {
            let mut pair =
                |range: std::ops::Range<i32>| [(); 2].map(|()| random.i32(range.clone()));
            model += &tile(47, pair(0..6), pair(1..4));
        }
        let (source, result) = (unmerged(&model), merged(&model));
        assert!(result.triangles.len() <= source.triangles.len());
        for _ in 0..100 {
            let point = DVec2::new(random.f64(), random.f64()) * 9.0;
            assert_eq!(colors_over(&result, point), colors_over(&source, point), "{model}");
        }
    }
}

#[test]
fn a_gentle_arc_is_not_straightened() {
    // Each point is 0.0005 from the line between its neighbours, and the middle 5 from the chord.
    let mut model = String::from("0 BFC CERTIFY CCW\n");
    let z = |x: i32| 10.0 - f64::from(x * x) / 2000.0;
    for x in -100..100 {
        writeln!(model, "3 4 0 0 0 {} 0 {} {x} 0 {}", x + 1, z(x + 1), z(x)).unwrap();
    }
    assert!((merged(&model).area() - unmerged(&model).area()).abs() < 200.0 * 0.003);
}

#[test]
fn a_smooth_surface_merges_only_where_its_shading_stays() {
    // A level sheet that is shaded round towards a rim, whose far edge is straight or wavy.
    let sheet = |wave: i32| {
        let mut model = String::from("0 BFC CERTIFY CCW\n");
        let point = |x: i32, z: i32| {
            let drop = if x == 4 { 3 + wave * (z % 2) } else { 0 };
            format!("{} {drop} {}", x * 10, z * 10)
        };
        for (x, z) in (0..16).map(|i| (i % 4, i / 4)) {
            let corners = [point(x, z), point(x + 1, z), point(x + 1, z + 1), point(x, z + 1)];
            writeln!(model, "4 4 {}", corners.join(" ")).unwrap();
        }
        let (source, result) = (unmerged(&model), merged(&model));
        for (&position, &normal) in source.positions.iter().zip(&source.normals) {
            assert!(
                normals_at(&result, position).any(|it| it.abs_diff_eq(normal, 0.03)),
                "{position}"
            );
        }
        result.triangles.len()
    };
    let (straight, wavy) = (sheet(0), sheet(3));
    assert!(straight <= 3 * 2 && wavy > straight, "{straight}, {wavy}");
}

/// How each triangle that lies over or under `point` is shaded there.
fn normals_at(geometry: &Geometry, point: Vec3) -> impl Iterator<Item = Vec3> {
    geometry.corners().zip(&geometry.triangles).filter_map(move |(corners, triangle)| {
        let [a, b, c] = corners.map(|corner| (corner - point).xz());
        let weights = [c.perp_dot(b), a.perp_dot(c), b.perp_dot(a)];
        let parts = (0..3).map(|k| geometry.normals[triangle[k] as usize] * weights[k]);
        weights.iter().all(|&weight| weight >= 0.0).then(|| parts.sum::<Vec3>().normalize())
    })
}
