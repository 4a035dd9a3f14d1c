use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use meshkiln::glam::{DVec3, Vec3};
use meshkiln::surface::{self, Function, Kind, SurfaceDesc};
use meshkiln::{ErrorKind, Mesh};

use super::waves::{Wave, difference};
use super::{build, mesh_of, square};
use crate::support::{Geometry, allocations_in, assert_golden};

pub const TORUS: &str = "r = 2 + cos(v)/2; x = r*cos(u); y = sin(v)/2; z = r*sin(u)";
const SPHERE: &str = "x = sin(v)cos(u); y = cos(v); z = -sin(v)sin(u)";
const MOEBIUS: &str = "r = 2 + v*cos(u/2); x = r*cos(u); y = v*sin(u/2); z = r*sin(u)";

pub fn sheet(formula: &str, [cells_x, cells_z]: [i32; 2], v_range: [f32; 2]) -> SurfaceDesc<'_> {
    SurfaceDesc { kind: Kind::Parametric, formula, cells_x, cells_z, v_range, ..Default::default() }
}

pub fn sphere(cells: [i32; 2]) -> SurfaceDesc<'static> {
    sheet(SPHERE, cells, [0.0, PI])
}

#[track_caller]
pub fn assert_normals(geometry: &Geometry, within: f32, expected: impl Fn(Vec3) -> Vec3) {
    for (&position, &normal) in geometry.positions.iter().zip(&geometry.normals) {
        let expected = expected(position).normalize();
        assert!(normal.abs_diff_eq(expected, within), "at {position}: {normal}, not {expected}");
    }
}

/// No edge is open, no triangle is flat, and each position has one normal.
#[track_caller]
pub fn assert_closed_and_smooth(geometry: &Geometry) {
    assert_eq!(geometry.open_edges(), 0);
    assert!(geometry.corners().all(|[a, b, c]| (b - a).cross(c - a).length() > 1e-6));
    let mut normals = std::collections::BTreeMap::new();
    for (position, normal) in geometry.positions.iter().zip(&geometry.normals) {
        let first = normals.entry(position.to_array().map(f32::to_bits)).or_insert(normal);
        assert_eq!(*first, normal, "at {position}");
    }
}

pub fn out_of_torus(point: Vec3) -> Vec3 {
    point - point.with_y(0.0).normalize() * 2.0
}

#[test]
fn x_u_and_z_v_give_the_height_field() {
    for height in ["sin(3x)z", "sqrt(1 - x^2 - z^2/2)"] {
        let formula = format!("x = u; z = v; y = {height}");
        let field = build(&square(height, 16, 4.0));
        let found =
            build(&SurfaceDesc { u_range: [-2.0, 2.0], ..sheet(&formula, [16; 2], [-2.0, 2.0]) });
        assert_eq!(found.positions, field.positions);
        assert_eq!((&found.triangles, &found.uvs), (&field.triangles, &field.uvs));
        for i in (0..field.positions.len()).filter(|&i| field.positions[i].y != 0.0) {
            assert!(found.normals[i].abs_diff_eq(field.normals[i], 1e-6));
            assert!(
                found.tangents[i].iter().zip(field.tangents[i]).all(|(a, b)| (a - b).abs() < 1e-6)
            );
        }
    }
}

#[test]
fn a_torus_is_closed_and_keeps_its_uv_seam() {
    for (cells, end) in [([300, 100], TAU), ([100, 300], 6283.0 / 1000.0)] {
        let torus = build(&SurfaceDesc { u_range: [0.0, end], ..sheet(TORUS, cells, [0.0, end]) });
        assert_closed_and_smooth(&torus);
        assert_normals(&torus, 1e-5, out_of_torus);
        assert!((torus.volume() / f64::from(PI * PI) - 1.0).abs() < 1e-3);
        assert_eq!((torus.positions.len(), torus.uvs[cells[0] as usize].x), (301 * 101, 1.0));
        torus.assert_frames_follow_the_faces();
    }
    let inside_out = build(&sheet(TORUS, [24, 12], [TAU, 0.0]));
    assert_normals(&inside_out, 1e-5, |point| -out_of_torus(point));
    inside_out.assert_frames_follow_the_faces();
    assert_eq!(build(&sheet(TORUS, [24, 12], [0.0, 6.27])).open_edges(), 48);
}

#[test]
fn a_spheres_poles_are_single_points() {
    let turned = "x = sin(u)cos(v); y = cos(u); z = sin(u)sin(v)";
    let archimedes = "r = sqrt(1 - v^2); x = r*cos(u); y = v; z = r*sin(u)";
    for desc in [
        sphere([64, 64]),
        sphere([5, 2]),
        SurfaceDesc { u_range: [0.0, PI], ..sheet(turned, [64; 2], [0.0, TAU]) },
        sheet(archimedes, [64; 2], [-1.0, 1.0]),
    ] {
        let ball = build(&desc);
        assert_closed_and_smooth(&ball);
        assert_normals(&ball, 1e-5, |point| point);
        assert_eq!(ball.triangles.len() as i32, 2 * desc.cells_x * (desc.cells_z - 1));
        if desc.cells_x == 64 {
            assert!((ball.volume() / f64::from(PI * 4.0 / 3.0) - 1.0).abs() < 4e-3);
            ball.assert_frames_follow_the_faces();
        }
    }
    let egg =
        build(&sheet("x = 3 + 2sin(v)cos(u); y = 3cos(v); z = -sin(v)sin(u)", [16; 2], [0.0, PI]));
    assert_closed_and_smooth(&egg);
    assert_normals(&egg, 1e-5, |point| (point - Vec3::X * 3.0) / Vec3::new(4.0, 9.0, 1.0));
}

#[test]
fn a_cones_tip_has_the_normal_of_each_side() {
    let cone = build(&sheet("x = v*cos(u); y = -2v; z = -v*sin(u)", [12, 1], [0.0, 1.0]));
    assert_eq!((cone.triangles.len(), cone.open_edges()), (12, 12));
    for (normal, uv) in cone.normals.iter().zip(&cone.uvs) {
        let (sine, cosine) = libm::sincosf(uv.x * TAU);
        assert!(normal.abs_diff_eq(Vec3::new(cosine, 0.5, -sine).normalize(), 1e-5));
    }
    let hourglass = build(&sheet("x = v*cos(u); y = v; z = v*sin(u)", [64, 4], [-1.0, 1.0]));
    assert!(hourglass.normals.iter().all(|normal| (normal.y.abs() - 0.707).abs() < 2e-3));
}

#[test]
fn a_thin_wire_has_no_poles_and_a_crease_stays_sharp() {
    let wire = build(&sheet("x = cos(u)/1000; y = v; z = sin(u)/1000", [8, 4], [0.0, 500.0]));
    assert_eq!((wire.triangles.len(), wire.open_edges()), (64, 16));

    let drop = build(&sheet("x = sin(u/2); y = v; z = sin(u)/2", [32, 1], [0.0, 1.0]));
    assert_eq!(drop.positions[0], drop.positions[32]);
    assert!(drop.normals[0].dot(drop.normals[32]).abs() < 1e-5);
}

#[test]
fn reversed_seams_close() {
    let strip = build(&sheet(MOEBIUS, [40, 5], [-0.5, 0.5]));
    for row in 0..=5 {
        let (start, end) = (row * 41, (5 - row) * 41 + 40);
        assert_eq!(strip.positions[start], strip.positions[end]);
        assert_eq!(strip.normals[start], -strip.normals[end]);
    }
    strip.assert_frames_follow_the_faces();

    let klein = "r = 3 + cos(u/2)sin(v) - sin(u/2)sin(2v)
        x = r*cos(u); y = sin(u/2)sin(v) + cos(u/2)sin(2v); z = r*sin(u)";
    let bottle = build(&sheet(klein, [20; 2], [0.0, TAU])).positions;
    assert!(
        (0..=20)
            .all(|i| bottle[i * 21] == bottle[(20 - i) * 21 + 20] && bottle[i] == bottle[420 + i])
    );
}

#[test]
fn a_function_gets_normals_from_neighbours_across_seams() {
    let torus = |points: &[f32], results: &mut [f32]| {
        for (&[u, v], result) in points.as_chunks().0.iter().zip(results.as_chunks_mut().0) {
            let r = 2.0 + libm::cosf(v) / 2.0;
            *result = [r * libm::cosf(u), libm::sinf(v) / 2.0, r * libm::sinf(u)];
        }
        Ok(())
    };
    let desc = SurfaceDesc { function: Some(Function(&torus)), ..sheet("", [24, 12], [0.0, TAU]) };
    let found = build(&desc);
    assert_closed_and_smooth(&found);
    assert_normals(&found, 1e-5, out_of_torus);
    found.assert_frames_follow_the_faces();
}

#[test]
fn undefined_points_lose_their_triangles_and_nothing_is_nan() {
    let bitten = format!("{TORUS} + 0*sqrt(abs(u - pi) - 0.1)");
    let mesh = mesh_of(&sheet(&bitten, [24, 12], [0.0, TAU]));
    let torus = Geometry::of(&mesh);
    assert_eq!((torus.triangles.len(), torus.open_edges()), (2 * 22 * 12, 24));
    assert!(mesh.warnings()[0].contains("left out"));

    for formula in [
        "x = 0; y = 0; z = 0",
        "x = u; y = 0; z = 0",
        "x = u + v; y = u + v; z = 0",
        "x = u; y = ln(-1); z = v",
        "x = 1/u; y = 1/v; z = tan(u v)",
        "x = u*1e-30; y = v*1e-30; z = 0",
        "x = u; y = sin(1e30*u); z = v",
        "x = u*v; y = u^2*v; z = floor(v)*u",
    ] {
        for cells in [[1, 1], [2, 1], [7, 9]] {
            build(&sheet(formula, cells, [0.0, 2.0]));
        }
    }
}

#[test]
fn random_normals_agree_with_finite_differences() {
    let (mut rng, mut compared) = (Rng::with_seed(6), 0);
    for _ in 0..100 {
        let [x, y, z] = [(); 3].map(|()| Wave::random(&mut rng, &["u", "v"], 3));
        let formula = format!("x = u + {}; y = {}; z = v + {}", x.text, y.text, z.text);
        let place =
            |at: DVec3| DVec3::new(at.x + (x.value)(at), (y.value)(at), at.y + (z.value)(at));
        let found =
            build(&SurfaceDesc { u_range: [0.25, 1.25], ..sheet(&formula, [8; 2], [0.5, 1.5]) });
        for (i, uv) in found.uvs.iter().enumerate() {
            let at = uv.as_dvec2().extend(0.0) + DVec3::new(0.25, 0.5, 0.0);
            let [along_u, along_v] = [DVec3::X, DVec3::Y].map(|step| difference(place, at, step));
            let normal = along_v.cross(along_u);
            if normal.length() > 0.1 {
                assert!(
                    found.normals[i].as_dvec3().abs_diff_eq(normal.normalize(), 1e-4),
                    "{formula}"
                );
                let tangent = Vec3::from_slice(&found.tangents[i]).as_dvec3();
                assert!(tangent.abs_diff_eq(along_u.normalize(), 1e-4), "{formula}");
                compared += 1;
            }
        }
    }
    assert!(compared > 7000, "{compared}");
}

#[test]
fn topology_follows_the_indices_and_an_animation_allocates_nothing() {
    let formula =
        "r = v + max(t - 2, 0); x = r*cos(u); y = t*v + 0*sqrt(5.5 - t - v); z = r*sin(u)";
    let at = |time| SurfaceDesc { time, ..sheet(formula, [9, 4], [0.0, 1.0]) };
    let mut mesh = Mesh::new();
    let steps = [0.0, 1.0, 1.5, 3.0, 4.0, 4.6, 4.7, 4.9, 1.0, 2.0].map(|time| {
        surface::build(&mut mesh, &at(time)).unwrap();
        assert_eq!(Geometry::of(&mesh), build(&at(time)));
        (mesh.topology(), Geometry::of(&mesh).triangles)
    });
    assert!(steps.windows(2).all(|pair| (pair[0].0 == pair[1].0) == (pair[0].1 == pair[1].1)));
    assert_eq!(steps[9].0 - steps[0].0, 4);
    let frame = |time| surface::build(&mut mesh, &at(time)).unwrap();
    assert_eq!(allocations_in(|| [0.1, 0.2, 3.0].into_iter().for_each(frame)), 0);

    let error = surface::build(&mut mesh, &sheet(TORUS, [70_000; 2], [0.0, 1.0])).unwrap_err();
    assert_eq!((error.kind(), Geometry::of(&mesh)), (ErrorKind::TooLarge, build(&at(3.0))));
}

#[test]
fn every_simd_level_gives_the_same_bits() {
    assert_golden(0xc7ec_cfcd_0c2e_2566, |mesh| surface::build(mesh, &sphere([40, 20])).unwrap());
}
