use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use meshkiln::glam::{DVec3, Vec3};
use meshkiln::surface::{self, Function, Kind, SurfaceDesc};
use meshkiln::{Attribute, ErrorKind, Format, Inputs, Mesh, Options, Scene, ldraw, terrain};

use super::parametric::{
    TORUS, assert_closed_and_smooth, assert_normals, out_of_torus, sheet, sphere,
};
use super::waves::{Wave, difference};
use super::{RIPPLE, build, mesh_of, square};
use crate::support::{Geometry, allocations_in, assert_golden};

fn moved<'a>(source: &'a Mesh, formula: &'a str) -> SurfaceDesc<'a> {
    SurfaceDesc { kind: Kind::Displacement, formula, source: Some(source), ..Default::default() }
}

/// A mesh that has nothing but positions.
fn bare(positions: &[Vec3], triangles: &[[u32; 3]]) -> Mesh {
    let positions: Vec<_> = positions.iter().map(Vec3::to_array).collect();
    let inputs = Inputs::new().vertices(&positions, &[(Attribute::Position, Format::Float32x3)]);
    let mut mesh = Mesh::new();
    mesh.read(inputs.indices32(triangles.as_flattened()), positions.len(), triangles.len() * 3)
        .unwrap();
    mesh
}

#[test]
fn a_displaced_plane_is_the_height_field() {
    let plane = mesh_of(&square("0", 40, 1.0));
    for formula in ["sin(9x)z + x^2", RIPPLE, "sqrt(0.2001 - x^2 - z^2)"] {
        let (mesh, field) = (mesh_of(&moved(&plane, formula)), mesh_of(&square(formula, 40, 1.0)));
        assert_eq!((mesh.warnings(), mesh.vertex_count()), (field.warnings(), 41 * 41));
        let (found, field) = (Geometry::of(&mesh), Geometry::of(&field));
        assert!(found.corners().eq(field.corners()));
        for (&i, &j) in found.triangles.as_flattened().iter().zip(field.triangles.as_flattened()) {
            let (i, j) = (i as usize, j as usize);
            assert_eq!(found.uvs[i], field.uvs[j]);
            assert!(found.normals[i].abs_diff_eq(field.normals[j], 1e-5), "{formula}");
            assert!(
                found.tangents[i].iter().zip(field.tangents[j]).all(|(a, b)| (a - b).abs() < 1e-5)
            );
        }
    }
    let nowhere = mesh_of(&moved(&plane, "ln(-1)"));
    assert_eq!((Geometry::of(&nowhere).triangles.len(), nowhere.submeshes().len()), (0, 0));
    assert_eq!(mesh_of(&moved(&Mesh::new(), "x")).vertex_count(), 0);
}

#[test]
fn a_constant_makes_a_larger_sphere() {
    let ball = mesh_of(&sphere([64, 64]));
    let larger = build(&moved(&ball, "0.5"));
    assert_eq!(larger.open_edges(), 0);
    assert_normals(&larger, 1e-5, |point| point);
    assert!(larger.positions.iter().all(|position| (position.length() - 1.5).abs() < 1e-5));
    assert!((larger.volume() / f64::from(PI * 4.5) - 1.0).abs() < 4e-3);
    larger.assert_frames_follow_the_faces();
}

#[test]
fn random_normals_on_curved_sources_agree_with_finite_differences() {
    let mut rng = Rng::with_seed(6);
    let of_torus: fn(DVec3) -> DVec3 = |p| p - p.with_y(0.0).normalize() * 2.0;
    // A torus's curvature is estimated, with an error that falls as the square of a cell's size.
    for (desc, within, outwards) in [
        (sheet(TORUS, [32, 24], [0.0, TAU]), 0.032, of_torus),
        (sheet(TORUS, [128, 96], [0.0, TAU]), 0.002, of_torus),
        (sphere([16, 12]), 1e-4, |p| p),
    ] {
        let source = mesh_of(&desc);
        let before = Geometry::of(&source);
        for _ in 0..8 {
            let wave = Wave::random(&mut rng, &["x", "y", "z"], 2);
            let formula = format!("0.2 + sin({})/4", wave.text);
            let place = |p| p + outwards(p).normalize() * (0.2 + libm::sin((wave.value)(p)) / 4.0);
            let after = build(&moved(&source, &formula));
            for (i, position) in before.positions.iter().enumerate() {
                let (at, tangent) = (position.as_dvec3(), Vec3::from_slice(&before.tangents[i]));
                let steps = [tangent, before.normals[i].cross(tangent)];
                let [along, across] = steps.map(|step| difference(place, at, step.as_dvec3()));
                assert!(after.positions[i].as_dvec3().abs_diff_eq(place(at), 1e-5));
                let error = after.normals[i].as_dvec3().distance(along.cross(across).normalize());
                assert!(error < within, "{formula} at {at}: {error}");
            }
        }
    }
}

#[test]
fn a_cube_keeps_its_hard_edges_and_does_not_split() {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let side = Vec3::new(normal.y, normal.z, normal.x);
        let (up, first) = (normal.cross(side), positions.len() as u32);
        positions
            .extend([-side - up, side - up, side + up, up - side].map(|corner| corner + normal));
        triangles.extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|i| first + i)));
    }
    let cube = bare(&positions, &triangles);
    let mesh = mesh_of(&moved(&cube, "sqrt(3)"));
    assert!(mesh.has(Attribute::Normal) && !mesh.has(Attribute::Tangent));
    let larger = Geometry::of(&mesh);
    for (i, face) in positions.as_chunks::<4>().0.iter().flat_map(|face| [face; 4]).enumerate() {
        assert!(larger.positions[i].abs_diff_eq(positions[i] * 2.0, 1e-6));
        assert!(larger.normals[i].abs_diff_eq((face[0] + face[2]) / 2.0, 1e-6));
    }
    assert_eq!(build(&moved(&cube, "noise(x, y/3, z) + x/5")).open_edges(), 0);
}

#[test]
fn a_source_without_normals_is_smooth_across_its_seams() {
    let torus = build(&sheet(TORUS, [64, 48], [0.0, TAU]));
    let found = build(&moved(&bare(&torus.positions, &torus.triangles), "0"));
    assert_eq!(found.positions, torus.positions);
    assert_closed_and_smooth(&found);
    assert_normals(&found, 5e-3, out_of_torus);
}

#[test]
fn a_function_gets_normals_from_triangles_across_seams() {
    let lean = |points: &[f32], results: &mut [f32]| {
        points.chunks(3).zip(results).for_each(|(point, result)| *result = point[2] / 8.0);
        Ok(())
    };
    let torus = mesh_of(&sheet(TORUS, [64, 48], [0.0, TAU]));
    let exact = build(&moved(&torus, "z/8"));
    let found = build(&SurfaceDesc { function: Some(Function(&lean)), ..moved(&torus, "") });
    assert_eq!(found.positions, exact.positions);
    assert!(found.normals.iter().zip(exact.normals).all(|(a, b)| a.abs_diff_eq(b, 0.02)));
    assert_closed_and_smooth(&found);
    found.assert_frames_follow_the_faces();
}

#[test]
fn zero_changes_nothing_and_holes_keep_the_submeshes_in_order() {
    let (mut scene, mut model, mut hills) = (Scene::new(), Mesh::new(), Mesh::new());
    ldraw::load_sample(&mut scene, &Default::default()).unwrap();
    scene.flatten(&mut model).unwrap();
    terrain::build(&mut hills, &Default::default()).unwrap();
    assert!(model.submeshes().len() > 1);
    for source in [model, hills] {
        let mesh = mesh_of(&moved(&source, "0"));
        assert!(mesh.submeshes().eq(source.submeshes()));
        let (before, after) = (Geometry::of(&source), Geometry::of(&mesh));
        assert!(after.normals.iter().zip(&before.normals).all(|(a, b)| a.abs_diff_eq(*b, 1e-5)));
        let mut tangents = after.tangents.as_flattened().iter().zip(before.tangents.as_flattened());
        assert!(!source.has(Attribute::Tangent) || tangents.all(|(a, b)| (a - b).abs() < 1e-5));
        let (normals, tangents) = (before.normals.clone(), before.tangents.clone());
        assert!(Geometry { normals, tangents, ..after } == before);

        let middle = (source.bounds().min.x + source.bounds().max.x) / 2.0;
        let half = build(&moved(&source, &format!("0*sqrt(x - ({middle}))")));
        assert!(
            half.corners().eq(before.corners().filter(|all| all.iter().all(|p| p.x >= middle)))
        );
    }
}

#[test]
fn it_follows_its_source_and_allocates_nothing_when_warm() {
    let (mut source, mut mesh) = (Mesh::new(), Mesh::new());
    let mut frame = |time: f32, source_moves: bool| {
        if source_moves {
            surface::build(&mut source, &SurfaceDesc { time, ..square("t", 20, 1.0) }).unwrap();
        }
        surface::build(&mut mesh, &SurfaceDesc { time, ..moved(&source, "t") }).unwrap();
        (mesh.bounds().max.y, mesh.topology())
    };
    let first = [frame(0.0, true), frame(1.0, true)];
    assert_eq!(first, [(0.0, 1), (2.0, 1)]);
    let allocations = allocations_in(|| {
        let later = [frame(2.0, false), frame(3.0, false), frame(4.0, true), frame(5.0, true)];
        assert_eq!(later, [(3.0, 1), (4.0, 1), (8.0, 1), (10.0, 1)]);
    });
    assert_eq!(allocations, 0);

    // Each of these is the first build of a mesh, perhaps at the address of the one before.
    for height in [1.0, 2.0, 3.0] {
        let other = mesh_of(&SurfaceDesc { time: height, ..square("t", 4, 1.0) });
        surface::build(&mut mesh, &moved(&other, "0")).unwrap();
        assert_eq!((mesh.bounds().max.y, mesh.topology()), (height, 2));
    }
    let mut options = Options::default();
    options.max_vertices = 100;
    mesh.set_options(options).unwrap();
    let error = surface::build(&mut mesh, &moved(&source, "0")).unwrap_err();
    assert_eq!((error.kind(), mesh.vertex_count()), (ErrorKind::TooLarge, 25));
}

#[test]
fn every_simd_level_gives_the_same_bits() {
    let ball = mesh_of(&sphere([40, 20]));
    let desc = moved(&ball, "noise(3x, 3y, 3z)/4 + sqrt(y + 0.9)");
    assert_golden(0x494c_489b_7dde_9bf1, |mesh| surface::build(mesh, &desc).unwrap());
}
