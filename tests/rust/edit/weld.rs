//! Joining vertices.

use meshkiln::edit::{self, WeldDesc};
use meshkiln::glam::Vec3;
use meshkiln::{Mesh, Options, Space};

use super::fixtures::*;
use crate::support::Geometry;

fn weld(mut mesh: Mesh, desc: WeldDesc) -> Geometry {
    edit::weld(&mut mesh, &desc).unwrap();
    Geometry::of(&mesh)
}

fn within(distance: f32) -> WeldDesc {
    WeldDesc { distance, ..Default::default() }
}

fn smooth(crease_angle: f32) -> WeldDesc {
    WeldDesc { crease_angle, ..Default::default() }
}

#[test]
fn a_cube_keeps_its_hard_edges_until_the_angle_passes_them() {
    let cube = cuboid([1; 3]);
    let hard = weld(plain(&cube), smooth(89.0));
    assert_eq!((hard.positions.len(), hard.corners().collect::<Vec<_>>()), (24, cube.clone()));
    let round = weld(plain(&cube), smooth(90.0));
    assert_eq!(round.positions.len(), 8);
    // However each side was cut into triangles, the normals lie along the diagonals.
    for (position, normal) in round.positions.iter().zip(&round.normals) {
        assert!(normal.abs_diff_eq((position - 0.5).normalize(), 1e-6));
    }
}

#[test]
fn seams_stay_unless_told_and_light_goes_smoothly_over_them() {
    let painted = || soup(&cuboid([1; 3]), |_, center| if center.y == 1.0 { RED } else { BLUE });
    let kept = weld(painted(), smooth(180.0));
    assert_eq!(kept.positions.len(), 12);
    assert!(kept.normals.iter().all(|normal| (normal.y * normal.y - 1.0 / 3.0).abs() < 1e-6));
    assert_eq!(weld(painted(), WeldDesc { keep_seams: false, ..smooth(180.0) }).positions.len(), 8);
}

#[test]
fn facets_become_the_smooth_grid_again() {
    let welded = weld(hills(|desc| desc.flat_shading = true), smooth(180.0));
    assert_eq!((welded.positions.len(), welded.triangles.len()), (41 * 41, 3200));
    welded.assert_frames_follow_the_faces();
}

#[test]
fn cracks_close_wherever_they_lie() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut shake =
        |corner: Vec3| corner * 1.013 + Vec3::new(random.f32(), random.f32(), random.f32()) * 0.01;
    let cracked: Vec<_> = cuboid([9, 8, 7]).iter().map(|corners| corners.map(&mut shake)).collect();
    let closed = weld(plain(&cracked), WeldDesc { distance: 0.018, ..smooth(180.0) });
    assert_eq!((closed.open_edges(), closed.positions.len()), (0, cracked.len() / 2 + 2));
    assert_eq!(weld(plain(&cracked), within(0.0)).positions.len(), cracked.len() * 3);

    let mut in_centimetres = plain(&cracked);
    in_centimetres.set_options(Options::in_space(Space::UNREAL)).unwrap();
    let same = weld(in_centimetres, WeldDesc { distance: 0.018, ..smooth(180.0) });
    assert_eq!((same.open_edges(), same.positions.len()), (0, closed.positions.len()));
}

#[test]
fn it_snaps_as_a_search_of_all_earlier_points_does() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut point = || Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0;
    let triangles: Vec<_> = (0..1500).map(|_| [point(), point(), point()]).collect();
    let mut stayed = Vec::<Vec3>::new();
    let mut snap = |point: Vec3| {
        let near = stayed.iter().copied().filter(|other| other.distance(point) <= 0.1);
        near.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or_else(|| {
            stayed.push(point);
            point
        })
    };
    let mut expected: Vec<_> = triangles.iter().map(|corners| corners.map(&mut snap)).collect();
    expected.retain(|[a, b, c]| a != b && b != c && c != a);
    assert!(stayed.len() < 3000 && expected.len() < 1500);
    assert!(weld(plain(&triangles), within(0.1)).corners().eq(expected));
}

#[test]
fn each_submesh_gets_vertices_of_its_own() {
    let mut mesh = plain(&floor(2));
    mesh.set_submeshes(&[12, 12]).unwrap();
    edit::weld(&mut mesh, &Default::default()).unwrap();
    let ranges = mesh.submeshes().map(|part| (part.material, part.first_vertex, part.vertex_count));
    assert_eq!(ranges.collect::<Vec<_>>(), [(0, 0, 6), (1, 6, 6)]);
}

#[test]
fn bad_fields_are_named_and_extremes_are_no_fault() {
    for (desc, words) in
        [(within(-1.0), "weld: distance is -1.0"), (smooth(f32::NAN), "crease_angle is NaN")]
    {
        assert!(edit::weld(&mut Mesh::new(), &desc).unwrap_err().to_string().contains(words));
    }
    assert_eq!(weld(Mesh::new(), within(1.0)).positions, []);
    assert_eq!(weld(plain(&floor(3)), within(1e9)).positions, []);
    assert_eq!(weld(plain(&floor(3)), within(1e-44)).positions.len(), 16);
}
