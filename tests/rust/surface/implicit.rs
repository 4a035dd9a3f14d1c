use std::collections::BTreeSet;
use std::f64::consts::PI;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::glam::{Vec2, Vec3, Vec3Swizzles};
use meshkiln::surface::{self, Function, Kind, SurfaceDesc};
use meshkiln::{Bounds, ErrorKind, Mesh, Options};

use super::{build, mesh_of};
use crate::support::{Geometry, allocations_in, assert_golden};

const SPHERE: &str = "x^2 + y^2 + z^2 = 0.16";
const GYROID: &str = "max(abs(sin(12x)cos(12y) + sin(12y)cos(12z) + sin(12z)cos(12x)) - 0.3, \
    12(sqrt(x^2 + y^2 + z^2) - 0.9))";

fn boxed(formula: &str, cells: [i32; 3], size: [f32; 3]) -> SurfaceDesc<'_> {
    let ([cells_x, cells_y, cells_z], [size_x, size_y, size_z]) = (cells, size);
    let desc = SurfaceDesc { kind: Kind::Implicit, formula, ..SurfaceDesc::default() };
    SurfaceDesc { cells_x, cells_y, cells_z, size_x, size_y, size_z, ..desc }
}

fn cube(formula: &str, cells: i32) -> SurfaceDesc<'_> {
    boxed(formula, [cells; 3], [1.0; 3])
}

fn mesh_of_field(desc: SurfaceDesc, field: impl Fn(Vec3) -> f32) -> Mesh {
    let function = |points: &[f32], values: &mut [f32]| {
        for (value, point) in values.iter_mut().zip(points.chunks(3)) {
            *value = field(Vec3::from_slice(point));
        }
        Ok(())
    };
    mesh_of(&SurfaceDesc { function: Some(Function(&function)), ..desc })
}

/// Cells of 1 m, whose samples are `values`: along x, then y, then z.
fn mesh_of_samples(cells: [i32; 3], values: &[f32]) -> Mesh {
    let size = cells.map(|cells| cells as f32);
    mesh_of_field(boxed("", cells, size), |point| {
        let [x, y, z] = (point + Vec3::from(size) / 2.0).to_array().map(|at| at as i32);
        values[(x + (cells[0] + 1) * (y + (cells[1] + 1) * z)) as usize]
    })
}

/// The triangles' directed edges, by position. Checks that none is there twice, that every
/// triangle has an area, and that every vertex is used.
#[track_caller]
fn edges(geometry: &Geometry) -> BTreeSet<[[u32; 3]; 2]> {
    let mut edges = BTreeSet::new();
    for corners in geometry.corners() {
        let [a, b, c] = corners.map(Vec3::as_dvec3);
        assert!((b - a).cross(c - a).length() > 0.0, "{corners:?} has no area");
        let [a, b, c] = corners.map(|corner| corner.to_array().map(f32::to_bits));
        assert!([[a, b], [b, c], [c, a]].into_iter().all(|edge| edges.insert(edge)), "{corners:?}");
    }
    let used: BTreeSet<_> = geometry.triangles.iter().flatten().collect();
    assert_eq!(used.len(), geometry.positions.len());
    edges
}

/// Checks that every edge has two triangles, wound oppositely. Gives the Euler number.
#[track_caller]
fn assert_watertight(geometry: &Geometry) -> i64 {
    let edges = edges(geometry);
    assert!(edges.iter().all(|&[from, to]| edges.contains(&[to, from])), "an edge is open");
    let points: BTreeSet<_> = edges.iter().map(|edge| edge[0]).collect();
    points.len() as i64 - edges.len() as i64 / 2 + geometry.triangles.len() as i64
}

#[track_caller]
fn assert_near(value: f64, truth: f64, share: f64) {
    assert!((value - truth).abs() <= share * truth, "{value} is not {truth}");
}

#[track_caller]
fn assert_normals(geometry: &Geometry, tolerance: f32, truth: impl Fn(Vec3) -> Vec3) {
    for (&position, normal) in geometry.positions.iter().zip(&geometry.normals) {
        assert!(
            normal.abs_diff_eq(truth(position).normalize(), tolerance),
            "{normal} at {position}"
        );
    }
}

#[test]
fn a_sphere_has_its_volume_area_and_normals() {
    let mesh = mesh_of(&boxed(SPHERE, [60, 37, 41], [1.0, 0.9, 1.1]));
    let sphere = Geometry::of(&mesh);
    assert!(mesh.warnings().is_empty());
    assert_eq!(assert_watertight(&sphere), 2);
    assert_near(sphere.volume(), 4.0 / 3.0 * PI * 0.064, 0.005);
    assert_near(sphere.area(), 4.0 * PI * 0.16, 0.005);
    assert!(sphere.positions.iter().all(|position| (position.length() - 0.4).abs() < 3e-4));
    assert_normals(&sphere, 1e-6, |position| position);
}

#[test]
fn a_torus_has_its_volume_area_and_normals() {
    let torus = build(&boxed("hypot(hypot(x, z) - 0.3, y) - 0.1", [64, 20, 64], [1.0, 0.3, 1.0]));
    assert_eq!(assert_watertight(&torus), 0);
    assert_near(torus.volume(), 2.0 * PI * PI * 0.3 * 0.01, 0.01);
    assert_near(torus.area(), 4.0 * PI * PI * 0.3 * 0.1, 0.005);
    assert_normals(&torus, 1e-5, |point| point - point.with_y(0.0).normalize() * 0.3);
}

#[test]
fn the_gyroid_ball_is_watertight_and_holds_what_a_count_of_points_says() {
    let ball = build(&boxed(GYROID, [64; 3], [1.0; 3]));
    assert!(assert_watertight(&ball) < -20);
    let mut random = fastrand::Rng::with_seed(1);
    let inside = (0..100_000).filter(|_| {
        let [x, y, z] = [(); 3].map(|()| libm::sincos(12.0 * (random.f64() - 0.5)));
        (x.0 * y.1 + y.0 * z.1 + z.0 * x.1).abs() < 0.3
    });
    assert_near(ball.volume(), inside.count() as f64 / 1e5, 0.03);
    assert_watertight(&build(&boxed(GYROID, [24; 3], [2.0; 3])));
}

#[test]
fn every_case_of_one_cell_is_watertight() {
    for case in 1..256 {
        let values: [f32; 8] = std::array::from_fn(|i| if case >> i & 1 == 1 { -1.0 } else { 1.0 });
        let cell = Geometry::of(&mesh_of_samples([1; 3], &values));
        assert_watertight(&cell);
        assert!(cell.volume() > 0.02 && cell.volume() < 1.0 + 1e-9, "case {case}");
    }
}

#[test]
fn random_fields_are_watertight_even_with_exact_zeros() {
    let mut random = fastrand::Rng::with_seed(6);
    let shapes =
        [[9, 8, 7], [1, 9, 9], [55, 2, 2], [56, 2, 1], [113, 1, 2], [256, 1, 1], [1, 257, 1]];
    for cells in shapes {
        for levels in [&[-1.0, 1.0][..], &[-1.0, 0.0], &[-3e38, -0.3, -1e-44, -0.0, 0.0, 0.7, 3e38]]
        {
            let count = cells.iter().map(|&cells| cells as usize + 1).product();
            let values: Vec<f32> = (0..count).map(|_| *random.choice(levels).unwrap()).collect();
            let solid = Geometry::of(&mesh_of_samples(cells, &values));
            assert_eq!(assert_watertight(&solid) % 2, 0);
            assert!(solid.volume() > 0.0);
        }
    }
}

#[test]
fn a_plane_through_samples_stays_watertight_on_the_finest_side() {
    let half = build(&cube("y", 4));
    assert_eq!(assert_watertight(&half), 2);
    assert_near(half.volume(), 0.5, 1e-3);
    let end = build(&boxed("x > 524280", [1 << 20, 1, 1], [1_048_576.0, 1.0, 1.0]));
    assert_eq!(assert_watertight(&end), 2);
}

#[test]
fn the_box_caps_the_solid_with_flat_normals() {
    let wave = build(&boxed("y = sin(x)", [300, 20, 3], [6.0, 3.0, 2.0]));
    assert_eq!(assert_watertight(&wave), 2);
    assert_near(wave.volume(), 6.0 * 1.5 * 2.0, 1e-3);
    let half = Vec3::new(3.0, 1.5, 1.0);
    let mut walls = BTreeSet::new();
    for (triangle, [a, b, c]) in wave.triangles.iter().zip(wave.corners()) {
        let wall = (0..3).find(|&i| a[i].abs() == half[i] && a[i] == b[i] && a[i] == c[i]);
        walls.extend(wall.map(|axis| (axis, a[axis] > 0.0)));
        for (vertex, point) in triangle.iter().zip([a, b, c]) {
            let slope = Vec3::new(-libm::cosf(point.x), 1.0, 0.0);
            let truth = wall.map_or(slope, |axis| Vec3::AXES[axis] * a[axis]).normalize();
            assert!(wave.normals[*vertex as usize].abs_diff_eq(truth, 1e-6));
            assert!(truth.dot((b - a).cross(c - a)) > 0.0);
        }
    }
    assert_eq!(walls.len(), 5);
}

#[test]
fn a_condition_is_the_solid_in_which_it_holds() {
    let can = build(&cube("x^2 + z^2 < 0.09 and abs(y) < 0.21", 48));
    assert_eq!(assert_watertight(&can), 2);
    assert_near(can.volume(), PI * 0.09 * 0.42, 0.015);
    let hollow = build(&cube("x^2 + y^2 + z^2 > 0.16", 24));
    assert_eq!(assert_watertight(&hollow), 4);
    assert_near(hollow.volume(), 1.0 - 4.0 / 3.0 * PI * 0.064, 0.005);
}

#[test]
fn uvs_are_a_view_from_above_and_tangents_follow_them() {
    let slab = build(&boxed("abs(y - x/5 - z/9) - 0.2", [8, 9, 10], [2.0, 2.0, 3.0]));
    for (i, (position, normal)) in slab.positions.iter().zip(&slab.normals).enumerate() {
        assert!(slab.uvs[i].abs_diff_eq(position.xz() / Vec2::new(2.0, 3.0) + 0.5, 1e-6));
        assert!(normal.dot(Vec3::from_slice(&slab.tangents[i])).abs() < 1e-6);
    }
    let mut faces = slab.clone();
    faces.triangles.retain(|triangle| slab.normals[triangle[0] as usize].y != 0.0);
    assert!(faces.triangles.len() > 300);
    faces.assert_frames_follow_the_faces();
}

#[test]
fn without_a_gradient_normals_come_from_the_neighbours() {
    let called = Geometry::of(&mesh_of_field(cube("", 32), |point| point.length_squared() - 0.16));
    assert_eq!(called.triangles, build(&cube(SPHERE, 32)).triangles);
    assert_normals(&called, 0.07, |position| position);

    let stepped = build(&cube("floor(4y + 0.5) + 0.5", 5));
    let on_top = |i: &usize| stepped.positions[*i].xz().abs().max_element() < 0.5;
    let top = (0..stepped.normals.len()).filter(on_top).filter(|&i| stepped.positions[i].y > -0.5);
    assert_eq!(top.map(|i| stepped.normals[i]).collect::<Vec<_>>(), [Vec3::Y; 16]);

    for scaled in ["1e-30*(x^2 + y^2 + z^2 - 0.16)", "1e30*(x^2 + y^2 + z^2 - 0.16)"] {
        assert_normals(&build(&cube(scaled, 9)), 1e-6, |position| position);
    }
}

#[test]
fn undefined_samples_lose_their_triangles_with_a_warning() {
    let mesh = mesh_of(&cube("x^2 + y^2 + z^2 - 0.16 + 0*sqrt(x)", 20));
    assert!(matches!(mesh.warnings(), [warning] if warning.contains("undefined")));
    let (half, whole) = (Geometry::of(&mesh), build(&cube(SPHERE, 20)));
    assert!(
        half.corners().eq(whole.corners().filter(|corners| corners.iter().all(|p| p.x >= 0.0)))
    );
    assert_normals(&half, 0.2, |position| position);

    let mut random = fastrand::Rng::with_seed(2);
    let levels = [-1.0, -0.5, -2.0, 0.0, 1.0, 2.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
    let values: Vec<f32> = (0..1000).map(|_| random.choice(levels).unwrap()).collect();
    assert!(edges(&Geometry::of(&mesh_of_samples([9; 3], &values))).len() > 1000);
}

#[test]
fn a_box_without_a_change_of_sign_says_so() {
    for formula in ["x^2 + 1", "0", "sqrt(-1 - x^2)"] {
        let mesh = mesh_of(&cube(formula, 3));
        assert_eq!((mesh.vertex_count(), mesh.bounds()), (0, Bounds::default()));
        assert!(mesh.warnings().last().unwrap().contains("never changes sign"), "{formula}");
    }
    let mesh = mesh_of(&boxed("-1", [1; 3], [1.0, 2.0, 3.0]));
    assert!(matches!(mesh.warnings(), [warning] if warning.contains("the whole box")));
    let full = Geometry::of(&mesh);
    assert_eq!((full.positions.len(), assert_watertight(&full), full.area()), (24, 2, 22.0));
}

#[test]
fn limits_are_refused_and_leave_the_last_mesh() {
    let mut mesh = mesh_of(&cube("y - x/3", 12));
    let before = Geometry::of(&mesh);
    let mut options = Options::default();
    options.max_vertices = before.positions.len() as u32;
    mesh.set_options(options).unwrap();
    for (desc, cause) in [
        (cube(SPHERE, 1 << 20), "samples; the limit is 2147483648"),
        (boxed(SPHERE, [1, 5000, 5000], [1.0; 3]), "samples on one wall"),
        (cube(GYROID, 1000), "vertices; the limit is"),
        (cube("-1", 12), "vertices; the limit is"),
    ] {
        let error = surface::build(&mut mesh, &desc).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(Geometry::of(&mesh), before);
    }
    surface::build(&mut mesh, &cube("y - x/3", 12)).unwrap();
    assert_eq!(Geometry::of(&mesh), before);
}

#[test]
fn a_long_build_reports_its_progress_and_can_be_cancelled() {
    for (stop, finishes) in [(2.0, true), (0.3, false)] {
        let shares = Arc::new(Mutex::new(Vec::new()));
        let (heard, mut options, mut mesh) = (shares.clone(), Options::default(), Mesh::new());
        options.progress = Some(Arc::new(move |share| {
            heard.lock().unwrap().push(share);
            if share > stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        mesh.set_options(options).unwrap();
        let result = surface::build(&mut mesh, &boxed(GYROID, [100; 3], [2.0; 3]));
        assert_eq!(result.err().map(|e| e.kind()), (!finishes).then_some(ErrorKind::Canceled));
        assert_eq!(mesh.vertex_count() > 0, finishes);
        let shares = shares.lock().unwrap();
        assert!(shares.len() > 2 && shares.is_sorted() && shares.last() <= Some(&1.0));
    }
}

#[test]
fn the_topology_stays_exactly_while_the_indices_do() {
    let (mut mesh, mut last, mut seen) = (Mesh::new(), Vec::new(), BTreeSet::new());
    for frame in 0..60 {
        let (topology, time) = (mesh.topology(), frame as f32 / 400.0);
        let desc = SurfaceDesc { time, ..cube("(x - t)^2 + y^2 + z^2 = 0.1", 6) };
        surface::build(&mut mesh, &desc).unwrap();
        let triangles = Geometry::of(&mesh).triangles;
        assert_eq!(mesh.topology() == topology, triangles == last);
        seen.insert((frame > 0, triangles == last));
        last = triangles;
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_warm_rebuild_allocates_nothing() {
    for formula in ["x^2 + y^2 + z^2 = 0.3 - t", "sqrt(x) + y + t", "floor(y + t) + 0.5", "1 + t"] {
        let mut mesh = Mesh::new();
        let mut frame = |time| {
            surface::build(&mut mesh, &SurfaceDesc { time, ..cube(formula, 16) }).unwrap();
        };
        [0.0, 0.0, 0.1, 0.1].into_iter().for_each(&mut frame);
        assert_eq!(allocations_in(|| [0.0, 0.1, 0.05].into_iter().for_each(frame)), 0, "{formula}");
    }
}

#[test]
fn every_simd_level_gives_the_same_bits() {
    let torn = "sqrt(abs(x)) + sin(9y)cos(7z)/3 - sqrt(0.4 - z)";
    for (hash, formula) in [(0xb95f_61f3_a7e3_83a2, GYROID), (0xe282_9fb9_b865_93f6, torn)] {
        let desc = boxed(formula, [34, 21, 18], [2.0, 1.5, 1.0]);
        assert_golden(hash, |mesh| surface::build(mesh, &desc).unwrap());
    }
}
