//! Shape, error and limits.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::edit::{self, SimplifyDesc};
use meshkiln::glam::Vec3;
use meshkiln::{ErrorKind, Mesh, Options, Space, ldraw, terrain};

use super::fixtures::*;
use crate::support::{Geometry, assert_golden, corpus};

const BALL: &str = "x^2 + y^2 + z^2 - 1";
const RING: &str = "(sqrt(x^2 + z^2) - 0.8)^2 + y^2 - 0.09";

#[test]
fn a_plane_becomes_two_triangles_and_a_box_twelve() {
    let (_, after, error) = simplify(plain(&floor(30)), to_error(1e-9));
    assert_eq!(
        (after.triangles.len(), after.positions.len(), after.area(), error),
        (2, 4, 900.0, 0.0)
    );

    let (_, after, error) = simplify(plain(&cuboid([5, 6, 7])), to_error(1e-9));
    assert_eq!((after.triangles.len(), after.positions.len(), error), (12, 24, 0.0));
    assert!((after.volume() - 210.0).abs() < 1e-9 && after.open_edges() == 0);
}

#[test]
fn rounding_does_not_hold_up_a_tilted_plane_far_from_the_origin() {
    let tilted = sheet([30; 2], |x, z| Vec3::new(x + 500.0, 0.37 * x + 0.71 * z, z - 900.0));
    assert_eq!(simplify(plain(&tilted), to_error(1e-3)).1.triangles.len(), 2);
}

#[test]
fn the_error_bounds_the_true_distance_and_is_near_it() {
    let meshes: [fn() -> Mesh; 3] = [|| hills(|_| {}), || implicit(BALL), || implicit(RING)];
    for make in meshes {
        let mut last = 0.0;
        for share in [0.3, 0.1, 0.03] {
            let (before, after, error) = simplify(make(), to_share(share));
            let goal = (before.triangles.len() as f32 * share).round() as usize;
            assert!((goal - 1..=goal).contains(&after.triangles.len()));
            let truth = furthest(&before.positions, &after);
            assert!(truth <= error * 1.001 && error < truth * 1.6, "{truth} is given as {error}");
            let centers: Vec<_> = after.corners().map(|[a, b, c]| (a + b + c) / 3.0).collect();
            assert!(furthest(&centers[..centers.len().min(100)], &before) < error * 1.5);
            assert!(error > last);
            last = error;
        }
    }
}

#[test]
fn it_stops_at_the_count_or_the_error_whichever_is_first() {
    let (before, after, error) = simplify(implicit(BALL), to_error(0.02));
    assert!((0.015..=0.02).contains(&error) && furthest(&before.positions, &after) <= 0.02);
    // Equal triangles that sag by 0.02 have sides of 0.346, and 242 of them cover the ball.
    assert!((242..600).contains(&after.triangles.len()), "{}", after.triangles.len());
    let (_, after, _) =
        simplify(implicit(BALL), SimplifyDesc { triangles: 1000, ..to_error(0.02) });
    assert_eq!(after.triangles.len(), 1000);
    let (before, after, error) = simplify(implicit(BALL), to_share(1.0));
    assert!(before == after && error == 0.0);
}

#[test]
fn closed_shapes_stay_closed_and_face_out() {
    for (formula, euler) in [(BALL, 2), (RING, 0)] {
        for triangles in [1000, 200, 50] {
            let (_, after, _) =
                simplify(implicit(formula), SimplifyDesc { triangles, ..to_share(0.0) });
            let edges = edges(&after);
            assert!(after.open_edges() == 0 && edges.values().all(|&count| count == 1));
            let mut points: Vec<_> = edges.keys().map(|edge| edge[0]).collect();
            points.dedup();
            assert_eq!(points.len() + after.triangles.len(), edges.len() / 2 + euler);
            if formula == BALL {
                assert!(after.corners().all(|corners| normal(corners).dot(corners[0]) > 0.0));
            }
        }
    }
}

#[test]
fn no_triangle_of_an_uneven_plane_or_of_hills_turns_over() {
    let mut random = fastrand::Rng::with_seed(1);
    let shifts: Vec<_> =
        (0..31 * 31).map(|_| Vec3::new(random.f32(), 0.0, random.f32()) * 0.45).collect();
    let uneven = sheet([30; 2], |x, z| Vec3::new(x, 0.0, z) + shifts[(z * 31.0 + x) as usize]);
    for share in [0.5, 0.2, 0.05] {
        for mesh in [plain(&uneven), hills(|_| {})] {
            assert!(
                simplify(mesh, to_share(share)).1.corners().all(|corners| normal(corners).y > 0.0)
            );
        }
    }
}

#[test]
fn a_thin_rod_keeps_its_length_and_specks_go() {
    let scaled = |size, by: Vec3, at: Vec3| {
        cuboid(size).into_iter().map(move |corners| corners.map(|it| it * by + at))
    };
    let rod = scaled([2, 2, 100], Vec3::new(0.001, 0.001, 0.1), Vec3::ZERO);
    let specks = (1..20).flat_map(|i| scaled([1; 3], Vec3::splat(0.01), Vec3::X * i as f32));
    let (_, after, _) = simplify(plain(&rod.chain(specks).collect::<Vec<_>>()), to_error(0.05));
    assert!(after.positions.iter().all(|position| position.x < 0.5));
    assert!(furthest(&[Vec3::ZERO, Vec3::Z * 5.0, Vec3::Z * 10.0], &after) <= 0.05);
}

#[test]
fn any_size_gives_the_same_shape() {
    let ball: Vec<_> = Geometry::of(&implicit(BALL)).corners().collect();
    let at = |scale: f32| {
        let scaled: Vec<_> = ball.iter().map(|corners| corners.map(|it| it * scale)).collect();
        let (_, after, error) = simplify(plain(&scaled), to_share(0.1));
        (
            after.corners().map(|corners| corners.map(|it| it / scale)).collect::<Vec<_>>(),
            error / scale,
        )
    };
    assert!(at(1.0) == at((1 << 29) as f32) && at(1.0) == at(1.0 / (1 << 25) as f32));
}

#[test]
fn lengths_are_metres_in_every_space() {
    let (_, metres, error) = simplify(hills(|_| {}), to_error(0.125));
    let mut mesh = hills(|_| {});
    mesh.set_options(Options::in_space(Space::UNREAL)).unwrap();
    let (_, centimetres, same) = simplify(mesh, to_error(0.125));
    assert_eq!((centimetres.triangles.len(), same), (metres.triangles.len(), error));
}

#[test]
fn tangled_soup_stays_within_its_error() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..200 {
        // So few places give doubled, opposed, flat and empty triangles, and many on one edge.
        let mut corner = || Vec3::from([(); 3].map(|()| random.i32(0..2 + round % 4) as f32));
        let mut triangles: Vec<_> =
            (0..5 + round).map(|_| [corner(), corner(), corner()]).collect();
        triangles.push([Vec3::X, Vec3::Y, Vec3::Z]);
        let mesh = soup(&triangles, |_, center| if center.x > 1.0 { RED } else { BLUE });
        let (before, after, error) = simplify(mesh, to_share(round as f32 % 7.0 / 8.0));
        assert!((1..before.triangles.len()).contains(&after.triangles.len()) && error < 40.0);
        assert!(after.corners().all(|[a, b, c]| a != b && b != c && c != a));
        assert!(after.positions.iter().all(|position| before.positions.contains(position)));
        if round % 4 == 0 {
            let whole = before.corners().filter(|[a, b, c]| a != b && b != c && c != a);
            assert!(furthest(&whole.flatten().collect::<Vec<_>>(), &after) <= error + 1e-4);
        }
    }
}

#[test]
fn a_point_with_thousands_of_triangles_holds_nothing_up() {
    let rim = |i: i32| {
        let (sin, cos) = libm::sincosf((i % 5000) as f32 * std::f32::consts::TAU / 5000.0);
        Vec3::new(sin, 0.0, cos)
    };
    let disc: Vec<_> = (0..5000).map(|i| [Vec3::ZERO, rim(i), rim(i + 1)]).collect();
    let (_, after, _) = simplify(plain(&disc), to_error(0.01));
    assert!(after.triangles.len() < 50 && after.area() > 3.08);
    let book: Vec<_> = (0..5000).map(|i| [Vec3::ZERO, Vec3::Y, rim(i)]).collect();
    assert_eq!(simplify(plain(&book), to_error(0.01)).1.triangles.len(), 5000);
}

#[test]
fn bad_fields_are_named_and_an_empty_mesh_is_no_fault() {
    let mut mesh = hills(|_| {});
    let before = Geometry::of(&mesh);
    for (desc, words) in [
        (to_share(1.5), "simplify: share is 1.5"),
        (to_share(f32::NAN), "share is NaN"),
        (to_error(-1.0), "max_error is -1.0"),
        (SimplifyDesc { triangles: -3, ..Default::default() }, "triangles is -3"),
    ] {
        assert!(edit::simplify(&mut mesh, &desc).unwrap_err().to_string().contains(words));
    }
    assert_eq!(Geometry::of(&mesh), before);
    assert_eq!(edit::simplify(&mut Mesh::new(), &Default::default()), Ok(0.0));
    assert_eq!(simplify(plain(&[[Vec3::ONE; 3]; 4]), to_share(0.5)).1.positions, []);
}

#[test]
fn progress_rises_and_any_call_can_cancel() {
    let edits: [fn(&mut Mesh) -> meshkiln::Result<()>; 2] = [
        |mesh| edit::simplify(mesh, &to_share(0.2)).map(drop),
        |mesh| edit::weld(mesh, &Default::default()),
    ];
    for edit in edits {
        for last in 1.. {
            let mut mesh =
                hills(|desc| (desc.rows, desc.columns, desc.flat_shading) = (80, 80, true));
            let (topology, shares) = (mesh.topology(), Arc::new(Mutex::new(Vec::new())));
            let (mut options, heard) = (Options::default(), shares.clone());
            options.progress = Some(Arc::new(move |share| {
                let mut heard = heard.lock().unwrap();
                heard.push(share);
                if heard.len() == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }));
            mesh.set_options(options).unwrap();
            let Err(fault) = edit(&mut mesh) else {
                assert!(
                    last > 5 && shares.lock().unwrap().is_sorted() && mesh.topology() != topology
                );
                break;
            };
            assert_eq!(
                (fault.kind(), mesh.topology(), mesh.triangle_count()),
                (ErrorKind::Canceled, topology, 12800)
            );
        }
    }
}

#[test]
fn a_real_model_reaches_its_count_in_every_colour() {
    let (Some(library), Some(models)) = (corpus("ldraw/complete.zip"), corpus("ldraw/models"))
    else {
        return;
    };
    let mut paths = std::fs::read_dir(models).unwrap().map(|entry| entry.unwrap().path());
    let path = paths.find(|path| path.to_string_lossy().contains("30051")).unwrap();
    let (mut scene, mut mesh) = (meshkiln::Scene::new(), Mesh::new());
    ldraw::load_file(
        &mut scene,
        &ldraw::Library::open(library).unwrap(),
        &path,
        &Default::default(),
    )
    .unwrap();
    scene.flatten(&mut mesh).unwrap();
    let materials = |mesh: &Mesh| mesh.submeshes().map(|part| part.material).collect::<Vec<_>>();
    let (before, colors) = (Geometry::of(&mesh), materials(&mesh));
    let error = edit::simplify(&mut mesh, &to_share(0.3)).unwrap();
    assert!(mesh.triangle_count() <= 6066 && materials(&mesh) == colors);
    let sample: Vec<_> = before.positions.into_iter().step_by(17).collect();
    assert!(furthest(&sample, &Geometry::of(&mesh)) <= error && error < 0.002);
}

#[test]
fn the_same_bits_everywhere() {
    assert_golden(0x0bf6_1e89_c08e_09cc, |mesh| {
        terrain::build(mesh, &Default::default()).unwrap();
        edit::simplify(mesh, &to_share(0.2)).unwrap();
    });
    assert_golden(0x7a23_207d_5e02_855a, |mesh| {
        let mut scene = meshkiln::Scene::new();
        ldraw::load_sample(&mut scene, &Default::default()).unwrap();
        scene.flatten(mesh).unwrap();
        edit::weld(mesh, &edit::WeldDesc { crease_angle: 50.0, ..Default::default() }).unwrap();
        edit::simplify(mesh, &to_share(0.2)).unwrap();
    });
}
