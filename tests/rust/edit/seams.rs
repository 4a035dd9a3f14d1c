//! What simplifying keeps: borders, colours, UVs, normals, submeshes and lines.

use meshkiln::edit::{self, SimplifyDesc};
use meshkiln::glam::Vec3;
use meshkiln::{Buffers, Mesh, Primitive, Scene, ldraw, pipe};

use super::fixtures::*;
use crate::support::Geometry;

fn area_in(geometry: &Geometry, color: [u8; 4]) -> f64 {
    let mut part = geometry.clone();
    part.triangles.retain(|corners| corners.iter().all(|&i| geometry.colors[i as usize] == color));
    part.area()
}

#[test]
fn locked_borders_keep_every_edge_and_a_missed_count_is_a_warning() {
    let mut mesh = hills(|_| {});
    let before = border(&Geometry::of(&mesh));
    edit::simplify(
        &mut mesh,
        &SimplifyDesc { triangles: 20, lock_borders: true, ..Default::default() },
    )
    .unwrap();
    assert_eq!(border(&Geometry::of(&mesh)), before);
    assert!((158..200).contains(&mesh.triangle_count()));
    assert!(mesh.warnings()[0].contains("triangles are left, not 20"));
}

#[test]
fn a_hole_in_a_sheet_of_one_or_two_sides_keeps_its_outline() {
    let ring = sheet([120, 6], |around, out| {
        let (sin, cos) = libm::sincosf(around % 120.0 * std::f32::consts::TAU / 120.0);
        Vec3::new(sin, 0.0, cos) * (1.0 + out / 6.0)
    });
    let outline = border(&Geometry::of(&plain(&ring)));
    let backs: Vec<_> = ring.iter().map(|&[a, b, c]| [c, b, a]).collect();
    for triangles in [ring.clone(), [ring, backs].concat()] {
        let (_, mut after, error) = simplify(plain(&triangles), to_error(0.02));
        let (is_up, normals) = (normal(triangles[0]).y > 0.0, after.normals.clone());
        after.triangles.retain(|corners| (normals[corners[0] as usize].y > 0.0) == is_up);
        assert!(after.triangles.len() < 90, "{}", after.triangles.len());
        let coarse = border(&after);
        for [point, _] in &outline {
            assert!(coarse.iter().any(|&edge| from_segment(*point, edge) <= error * 1.001));
        }
    }
}

#[test]
fn patches_of_colour_keep_their_outlines_until_the_error_is_their_size() {
    let paint = |_, center: Vec3| {
        let is_dot = (center.x as i32, center.z as i32) == (25, 25);
        if is_dot || (center.x < 12.0 && center.z < 9.0) { BLUE } else { RED }
    };
    for (error, blue) in [(0.1, 109.0), (2.5, 108.0)] {
        let (_, after, _) = simplify(soup(&floor(30), paint), to_error(error));
        assert_eq!((area_in(&after, BLUE), area_in(&after, RED)), (blue, 900.0 - blue));
        assert!(after.triangles.len() <= 16);
    }
}

#[test]
fn a_blend_of_colours_on_a_plane_stays_where_it_is() {
    let center = Vec3::new(20.0, 0.0, 20.0);
    let paint = |corner: Vec3, _| if corner.distance(center) < 12.0 { BLUE } else { RED };
    let (before, after, _) = simplify(soup(&floor(40), paint), to_share(0.05));
    for color in [RED, BLUE] {
        assert!((area_in(&after, color) / area_in(&before, color) - 1.0).abs() < 0.1);
    }
}

#[test]
fn a_texture_does_not_cross_its_seam() {
    let mut mesh = Mesh::new();
    let desc = pipe::PipeDesc { sides: 32, caps: true, ..Default::default() };
    pipe::build(&mut mesh, &[desc], pipe::Site::default()).unwrap();
    let (before, after, _) = simplify(mesh, to_share(0.25));
    assert_eq!(after.open_edges(), 0);
    after.assert_frames_follow_the_faces();
    for vertex in after.positions.iter().zip(&after.uvs) {
        assert!(before.positions.iter().zip(&before.uvs).any(|old| old == vertex));
    }
}

#[test]
fn facets_stay_flat_and_their_texture_whole() {
    let (before, after, error) = simplify(hills(|desc| desc.flat_shading = true), to_share(0.1));
    assert!(error < 1.3 * simplify(hills(|_| {}), to_share(0.1)).2);
    for (triangle, corners) in after.triangles.iter().zip(after.corners()) {
        assert!(triangle.iter().all(|&i| after.normals[i as usize].dot(normal(corners)) > 0.999));
    }
    for vertex in after.positions.iter().zip(&after.uvs) {
        assert!(before.positions.iter().zip(&before.uvs).any(|old| old == vertex));
    }
    after.assert_frames_follow_the_faces();
}

#[test]
fn submeshes_keep_their_ground_and_at_least_a_triangle() {
    let divided = || {
        let mut mesh = plain(&floor(20));
        mesh.set_submeshes(&[600, 0, 1797, 3]).unwrap();
        mesh
    };
    let mut mesh = divided();
    edit::simplify(&mut mesh, &to_error(0.01)).unwrap();
    let first = mesh.submeshes().next().unwrap();
    assert_eq!((first.index_count, first.bounds.max), (6, Vec3::new(20.0, 0.0, 5.0)));
    for mut mesh in [mesh, divided()] {
        edit::simplify(&mut mesh, &to_share(0.0)).unwrap();
        assert_eq!(mesh.submeshes().map(|part| part.material).collect::<Vec<_>>(), [0, 2, 3]);
    }
    for (counts, words) in
        [(&[601, 1799][..], "index_counts[0] is 601"), (&[600], "is 600; it must be 2400")]
    {
        assert!(divided().set_submeshes(counts).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn edge_lines_follow_the_surface() {
    let (mut scene, mut mesh) = (Scene::new(), Mesh::new());
    ldraw::load_sample(&mut scene, &ldraw::LdrawDesc { edge_lines: true, ..Default::default() })
        .unwrap();
    scene.flatten(&mut mesh).unwrap();
    let line_indices = |mesh: &Mesh| mesh.index_count() - 3 * mesh.triangle_count();
    let before = line_indices(&mesh);
    assert!(mesh.set_submeshes(&[]).unwrap_err().to_string().contains("has lines"));
    edit::weld(&mut mesh, &Default::default()).unwrap();
    assert_eq!(line_indices(&mesh), before);
    edit::simplify(&mut mesh, &to_share(0.5)).unwrap();
    assert!((before / 4..before * 3 / 4).contains(&line_indices(&mesh)));

    let (after, mut indices) = (Geometry::of(&mesh), vec![0; mesh.index_count()]);
    mesh.write(Buffers::new().indices32(&mut indices)).unwrap();
    let lines = mesh.submeshes().find(|part| part.primitive == Primitive::Lines).unwrap();
    let ends = indices[lines.first_index as usize..].iter().map(|&i| after.positions[i as usize]);
    assert!(furthest(&ends.step_by(11).collect::<Vec<_>>(), &after) < 1e-6);
}
