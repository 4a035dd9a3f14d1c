//! The surface around a centre line, against closed forms.

use std::collections::BTreeSet;
use std::f32::consts::{PI, TAU};

use meshkiln::glam::{Vec2, Vec3, Vec3Swizzles};
use meshkiln::pipe::{self, HeightGround, PipeDesc, Site, Style, Tee};

use super::{RAIL, assortment, built, free, gentle, on};
use crate::support::Geometry;

/// Along X from 0 to 10, one metre up.
fn straight() -> PipeDesc<'static> {
    PipeDesc { start: Vec3::Y, end: Vec3::new(10.0, 1.0, 0.0), segments: 40, ..Default::default() }
}

fn polygon_area(sides: i32, radius: f32) -> f32 {
    sides as f32 / 2.0 * radius * radius * libm::sinf(TAU / sides as f32)
}

fn polar(angle: f32, length: f32) -> Vec2 {
    Vec2::new(libm::cosf(angle), libm::sinf(angle)) * length
}

#[track_caller]
fn assert_near(got: f64, expected: f32, share: f64) {
    assert!((got / f64::from(expected) - 1.0).abs() < share, "{got} is not {expected}");
}

/// With equal positions as one vertex, each edge is run along once each way.
#[track_caller]
fn assert_manifold(pipe: &Geometry) {
    let mut edges = BTreeSet::new();
    for corners in pipe.corners() {
        let [a, b, c] = corners.map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
        assert!([(a, b), (b, c), (c, a)].into_iter().all(|edge| edges.insert(edge)));
    }
    assert!(edges.iter().all(|&(from, to)| from != to && edges.contains(&(to, from))));
}

#[test]
fn seven_sides_are_equally_wide() {
    let desc = PipeDesc { sides: 7, ..Default::default() };
    let pipe = free(&desc);
    assert_eq!(pipe.triangles.len(), 2 * 32 * 7);
    for side in pipe.positions.chunks(8).flat_map(|ring| ring.windows(2)) {
        assert!((side[0].distance(side[1]) - 0.2 * libm::sinf(PI / 7.0)).abs() < 1e-6);
    }
}

#[test]
fn a_capped_straight_pipe_is_a_prism_that_faces_out() {
    for sides in [3, 9, 15, 16, 600] {
        let pipe = free(&PipeDesc { sides, caps: true, ..straight() });
        let section = polygon_area(sides, 0.1);
        assert!((pipe.volume() / f64::from(10.0 * section) - 1.0).abs() < 1e-4);
        pipe.assert_frames_follow_the_faces();
    }
    assert_eq!(free(&straight()).open_edges(), 32);
}

#[test]
fn uvs_go_once_round_and_follow_the_length() {
    let pipe = free(&straight());
    for (i, (position, uv)) in pipe.positions.iter().zip(&pipe.uvs).enumerate() {
        assert_eq!(uv.x, (i % 17) as f32 / 16.0);
        assert!((uv.y * TAU * 0.1 - position.x).abs() < 1e-4);
    }
}

#[test]
fn rings_neither_collapse_nor_twist_on_and_after_a_vertical_run() {
    for (start_direction, end) in [
        (Vec3::Y, Vec3::Y * 9.0),
        (Vec3::X, Vec3::Y * 9.0),
        (Vec3::NEG_Y, Vec3::new(3.0, -6.0, 1.0)),
    ] {
        let end_direction = Vec3::new(-start_direction.x, start_direction.y, 0.0);
        let desc = PipeDesc {
            start_direction,
            end,
            end_direction,
            start_lead: 0.5,
            end_lead: 0.5,
            smoothing_steps: 20,
            ..Default::default()
        };
        let pipe = free(&desc);
        pipe.assert_frames_follow_the_faces();
        let firsts: Vec<usize> = (0..pipe.positions.len()).step_by(17).collect();
        for pair in firsts.windows(2) {
            // A twist would turn one ring's first spoke towards the next ring's tangent.
            let tangent = |i: usize| Vec3::from_slice(&pipe.tangents[i]);
            let twist = pipe.normals[pair[0]].dot(tangent(pair[1]))
                - pipe.normals[pair[1]].dot(tangent(pair[0]));
            assert!(twist.abs() < 1e-4 && pipe.normals[pair[0]].dot(pipe.normals[pair[1]]) > 0.5);
        }
    }
}

#[test]
fn frames_keep_their_length_and_do_not_twist_over_a_long_helix() {
    let coil = |i: i32| polar(i as f32, 1.0).extend(i as f32 / 10.0);
    let waypoints: Vec<Vec3> = (1..400).map(coil).collect();
    let (start, end) = (coil(0), coil(400));
    let (start_direction, end_direction) = (coil(1) - start, end - coil(399));
    let pipe = free(&PipeDesc {
        start,
        end,
        start_direction,
        end_direction,
        waypoints: &waypoints,
        segments: 20_000,
        sides: 4,
        ..straight()
    });
    for [a, b] in pipe.normals.as_chunks::<5>().0.array_windows() {
        assert!(
            (a[0].dot(b[1]) - b[0].dot(a[1])).abs() < 1e-5 && (b[0].length() - 1.0).abs() < 1e-5
        );
    }
}

#[test]
fn a_loop_is_a_torus_whose_texture_meets_itself() {
    let waypoints: Vec<Vec3> =
        (1..48).map(|i| polar(TAU * i as f32 / 48.0, 3.0).extend(0.0)).collect();
    let (start, start_direction) = (Vec3::X * 3.0, Vec3::Y);
    let desc = PipeDesc {
        start,
        start_direction,
        start_lead: 0.01,
        waypoints: &waypoints,
        closed: true,
        caps: true,
        tolerance: 1e-3,
        ..straight()
    };
    let pipe = free(&desc);
    assert_near(pipe.volume(), TAU * 3.0 * polygon_area(16, 0.1), 2e-3);
    assert_manifold(&pipe);
    assert!((pipe.uvs.last().unwrap().y - 30.0).abs() < 1e-4);
}

#[test]
fn a_loop_that_leaves_its_plane_spreads_its_twist_evenly() {
    let waypoints = [
        Vec3::new(4.0, 1.0, 0.0),
        Vec3::new(4.0, 5.0, 1.0),
        Vec3::new(0.0, 4.0, 5.0),
        Vec3::new(-4.0, 1.0, 3.0),
    ];
    let desc =
        PipeDesc { waypoints: &waypoints, closed: true, segments: 400, sides: 4, ..straight() };
    let pipe = free(&desc);
    assert_manifold(&pipe);
    let rings = pipe.normals.as_chunks::<5>().0;
    assert_eq!(rings.first(), rings.last());
    let rate = |i: usize| {
        let twist = rings[i][0].dot(rings[i + 1][1]) - rings[i + 1][0].dot(rings[i][1]);
        twist / (pipe.uvs[5 * i + 5].y - pipe.uvs[5 * i].y)
    };
    assert!(rate(0).abs() > 0.01, "{}", rate(0));
    (1..rings.len() - 1).for_each(|i| assert_near(rate(i).into(), rate(0), 0.02));
    assert_manifold(&free(&PipeDesc { profile: &RAIL, ..desc }));
}

#[test]
fn a_pipe_that_widens_is_a_cone_whose_normals_lean_back() {
    let desc = PipeDesc { radius: 1.0, radii: &[1.0, 6.0], caps: true, ..straight() };
    let pipe = free(&desc);
    assert_near(pipe.volume(), 10.0 / 3.0 * (1.0 + 6.0 + 36.0) * polygon_area(16, 1.0), 1e-4);
    for (position, normal) in pipe.positions.iter().zip(&pipe.normals).take(41 * 17) {
        let outward = (position - Vec3::Y).with_x(0.0).normalize();
        assert!(normal.distance((outward - Vec3::X * 0.5).normalize()) < 1e-4);
    }
    // A pyramid's faces are flat, and each leans by its own distance from the axis.
    let pipe = free(&PipeDesc { profile: &RAIL, ..desc });
    for (triangle, [a, b, c]) in pipe.triangles.iter().zip(pipe.corners()) {
        let face = (b - a).cross(c - a).normalize();
        assert!(triangle.iter().all(|&i| pipe.normals[i as usize].distance(face) < 1e-3));
    }
}

#[test]
fn a_profile_in_either_winding_is_an_upright_prism_with_u_by_perimeter() {
    let profile =
        [(0.0, 0.0), (3.0, 0.0), (3.0, 1.0), (1.0, 1.0), (1.0, 2.0), (0.0, 2.0), (0.0, 0.0)]
            .map(Vec2::from);
    let backwards: Vec<Vec2> = profile.iter().rev().copied().collect();
    let along_z = PipeDesc {
        end: Vec3::new(0.0, 1.0, 10.0),
        start_direction: Vec3::Z,
        end_direction: Vec3::Z,
        caps: true,
        ..straight()
    };
    let pipe = free(&PipeDesc { profile: &profile, ..along_z });
    assert_eq!(pipe, free(&PipeDesc { profile: &backwards, ..along_z }));
    assert_near(pipe.volume(), 10.0 * 0.04, 1e-5);
    assert_manifold(&pipe);
    pipe.assert_frames_follow_the_faces();
    for (i, u) in [0, 3, 3, 4, 4, 6, 6, 7, 7, 8, 8, 10].into_iter().enumerate() {
        assert!(pipe.positions[i].xy().distance(profile[i.div_ceil(2)] * 0.1 + Vec2::Y) < 1e-6);
        assert_eq!(pipe.uvs[i].x, u as f32 / 10.0);
    }
    let round: Vec<Vec2> = (0..=12).map(|i| polar(TAU * i as f32 / 12.0, 1.0)).collect();
    assert_eq!(free(&PipeDesc { profile: &round, ..straight() }).positions.len(), 41 * 13);
}

#[test]
fn caps_cover_any_star_once() {
    let mut rng = fastrand::Rng::with_seed(7);
    for count in (3..60).chain([4096]) {
        let profile: Vec<Vec2> =
            (0..count).map(|i| polar(TAU * i as f32 / count as f32, 0.2 + rng.f32())).collect();
        let edges = || (0..count).map(|i| (profile[i], profile[(i + 1) % count]));
        let area: f32 = edges().map(|(a, b)| a.perp_dot(b) / 2.0).sum();
        let perimeter: f32 = edges().map(|(a, b)| a.distance(b)).sum();
        let pipe = free(&PipeDesc {
            profile: &profile,
            radius: 1.0,
            segments: 5,
            caps: true,
            ..straight()
        });
        assert_near(pipe.volume(), 10.0 * area, 1e-4);
        assert!(
            (pipe.area() - f64::from(10.0 * perimeter + 2.0 * area)).abs() < 1e-4 * pipe.area()
        );
        assert_manifold(&pipe);
    }
}

#[test]
fn a_profile_stays_upright_on_a_spiral_ramp() {
    let ramp = |i: i32| polar(i as f32 / 2.0, 3.0).extend(i as f32 / 2.0).xzy();
    let waypoints: Vec<Vec3> = (1..24).map(ramp).collect();
    let (start, end) = (ramp(0), ramp(24));
    let (start_direction, end_direction) = (ramp(1) - ramp(-1), ramp(25) - ramp(23));
    let pipe = free(&PipeDesc {
        start,
        end,
        start_direction,
        end_direction,
        waypoints: &waypoints,
        profile: &RAIL,
        segments: 200,
        ..straight()
    });
    // A ring's first three vertices are the rail's foot.
    for ring in pipe.positions.chunks(17) {
        assert!(
            (ring[0].y - ring[2].y).abs() < 1e-5 && ring.iter().any(|p| p.y > ring[0].y + 0.15)
        );
    }
}

#[test]
fn a_riser_rolls_a_rail_upright_by_small_steps_and_leaves_a_square_duct_alone() {
    let waypoints = [Vec3::new(2.0, 1.0, 0.0), Vec3::new(2.0, 5.0, 0.0)];
    let square = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
    for end_direction in [Vec3::NEG_X, Vec3::Z] {
        let end = waypoints[1] + end_direction * 2.0;
        let desc = PipeDesc {
            end,
            end_direction,
            waypoints: &waypoints,
            style: Style::Rigid,
            ..straight()
        };
        let rail = free(&PipeDesc { profile: &RAIL, ..desc });
        let feet: Vec<Vec3> = rail.normals.iter().step_by(17).copied().collect();
        assert!(feet[0].y < -0.9999 && feet[feet.len() - 1].y < -0.9999);
        assert!(feet.array_windows().all(|[a, b]| a.dot(*b) > 0.85));

        let duct = free(&PipeDesc { profile: &square, ..desc });
        for [a, b] in duct.normals.as_chunks::<8>().0.array_windows() {
            assert!((a[0].dot(b[2]) - b[0].dot(a[2])).abs() < 1e-4);
        }
    }
}

#[test]
fn flanges_are_discs_at_the_ends_the_elbows_and_the_spacing() {
    let disc = 0.04 * polygon_area(16, 0.135);
    let extra = |desc: PipeDesc| {
        let bare = free(&PipeDesc { caps: true, ..desc });
        let pipe = free(&PipeDesc { caps: true, flanges: true, ..desc });
        let middle = |flange: &[Vec3]| flange[0].midpoint(flange[17 + 8]);
        let places: Vec<Vec3> =
            pipe.positions[bare.positions.len()..].chunks(70).map(middle).collect();
        assert_near(pipe.volume() - bare.volume(), places.len() as f32 * disc, 1e-3);
        places
    };
    let places = extra(PipeDesc { flange_spacing: 2.5, ..straight() });
    assert_eq!(
        places.iter().map(|at| (at.x * 1e3).round()).collect::<Vec<_>>(),
        [24., 2500., 5000., 7500., 9976.]
    );
    let corner = Vec3::new(4.0, 1.0, 0.0);
    let (end, end_direction) = (corner + Vec3::Z * 4.0, Vec3::Z);
    let places = extra(PipeDesc {
        style: Style::Rigid,
        waypoints: &[corner],
        end,
        end_direction,
        ..straight()
    });
    assert_eq!(places.len(), 4);
    assert!(places[1].distance(corner - Vec3::X * 0.3) < 1e-4);
    assert!(places[2].distance(corner + Vec3::Z * 0.3) < 1e-4);
}

#[test]
fn posts_run_from_inside_the_pipe_into_the_ground() {
    let desc = PipeDesc { style: Style::Rigid, caps: true, ..straight() };
    let slope = |x: f32, _| x / 20.0;
    let [bare, held] = [0.0, 2.0].map(|support_spacing| {
        Geometry::of(&built(&[PipeDesc { support_spacing, ..desc }], on(&mut HeightGround(slope))))
    });
    let posts = held.positions[bare.positions.len()..].chunks(70);
    assert!((4..=5).contains(&posts.len()));
    for post in posts {
        assert!(post[..17].iter().all(|p| (0.05..0.1).contains(&(slope(p.x, p.z) - p.y))));
        assert!(post[17..34].iter().all(|p| p.with_x(0.0).distance(Vec3::Y) < 0.041));
    }
    held.assert_frames_follow_the_faces();
}

#[test]
fn a_tee_gets_a_sleeve_round_the_other_pipe() {
    let (axis, bare) = (Vec3::new(0.0, 0.6, 0.8), PipeDesc { caps: true, ..straight() });
    let (pipe, bare) =
        (free(&PipeDesc { tee: Some(Tee { axis, radius: 0.2 }), ..bare }), free(&bare));
    assert_near(pipe.volume() - bare.volume(), 0.75 * polygon_area(16, 0.25), 1e-4);
    for spoke in pipe.positions[bare.positions.len()..][..34].iter().map(|p| p - straight().end) {
        assert!((spoke.cross(axis).length() - 0.25).abs() < 1e-5);
        assert!((spoke.dot(axis).abs() - 0.375).abs() < 1e-5);
    }
}

#[test]
fn every_kind_of_pipe_and_fitting_is_a_closed_solid() {
    for desc in assortment() {
        for site in [Site::default(), on(&mut gentle())] {
            let mut mesh = meshkiln::Mesh::new();
            pipe::build(&mut mesh, std::slice::from_ref(&desc), site).unwrap();
            assert_manifold(&Geometry::of(&mesh));
        }
    }
}
