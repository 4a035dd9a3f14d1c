//! The centre line: its shapes, and how it meets the ground.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::ops::ControlFlow;

use meshkiln::glam::{DVec3, Vec3, Vec3Swizzles};
use meshkiln::pipe::{self, HeightGround, PipeDesc, Site, Station, Style};
use meshkiln::{ErrorKind, Ground, Hit, Mesh, Options, Ray, Result};

use crate::support::{Geometry, allocations_in};

fn build_on(mesh: &mut Mesh, desc: &PipeDesc, ground: Option<&mut dyn Ground>) -> Result<()> {
    pipe::build(mesh, std::slice::from_ref(desc), Site { ground, ..Default::default() })
}

fn free(desc: &PipeDesc) -> Mesh {
    let mut mesh = Mesh::new();
    build_on(&mut mesh, desc, None).unwrap();
    mesh
}

fn grounded(desc: &PipeDesc, height: impl FnMut(f32, f32) -> f32) -> Mesh {
    let mut mesh = Mesh::new();
    build_on(&mut mesh, desc, Some(&mut HeightGround(height))).unwrap();
    mesh
}

/// The rings' centres, of a round pipe with no caps or fittings.
fn centres(mesh: &Mesh, desc: &PipeDesc) -> Vec<Vec3> {
    let centre = |ring: &[Vec3]| ring[1..].iter().map(|corner| corner.as_dvec3()).sum::<DVec3>();
    let positions = Geometry::of(mesh).positions;
    let rings = positions.chunks(desc.sides as usize + 1);
    rings.map(|ring| (centre(ring) / f64::from(desc.sides)).as_vec3()).collect()
}

/// 2,001 evenly spaced places on the centre line of pipe `index`.
fn line(mesh: &Mesh, index: usize) -> Vec<Station> {
    let length = pipe::length(mesh, index).unwrap();
    let distances: Vec<f32> = (0..=2000).map(|step| length * step as f32 / 2000.0).collect();
    let mut stations = vec![Station::default(); distances.len()];
    pipe::sample(mesh, index, &distances, &mut stations).unwrap();
    stations
}

fn height_at(mesh: &Mesh, x: f32) -> f32 {
    line(mesh, 0).iter().find(|station| station.position.x >= x).unwrap().position.y
}

fn warns(mesh: &Mesh, words: &str) -> bool {
    mesh.warnings().iter().any(|warning| warning.contains(words))
}

#[track_caller]
fn assert_sound(mesh: &Mesh) {
    assert!(mesh.warnings().is_empty(), "{:?}", mesh.warnings());
    assert!(!has_inward_face(mesh));
}

fn has_inward_face(mesh: &Mesh) -> bool {
    let pipe = Geometry::of(mesh);
    pipe.triangles.iter().zip(pipe.corners()).any(|(triangle, [a, b, c])| {
        triangle.iter().all(|&i| (b - a).cross(c - a).dot(pipe.normals[i as usize]) < 0.0)
    })
}

/// The radius of the circle through each three centres in a row.
fn bend_radii(centres: &[Vec3]) -> impl Iterator<Item = f32> {
    centres.array_windows().map(|&[a, b, c]| {
        a.distance(b) * b.distance(c) * a.distance(c) / (2.0 * (b - a).cross(c - b).length())
    })
}

/// Along X from 0 to 10, one metre up.
fn straight() -> PipeDesc<'static> {
    let (start, end) = (Vec3::Y, Vec3::new(10.0, 1.0, 0.0));
    PipeDesc { start, end, segments: 40, height_smoothing_steps: 0, ..Default::default() }
}

fn rigid() -> PipeDesc<'static> {
    PipeDesc { style: Style::Rigid, ..straight() }
}

/// The method of docs/generators.md, plainly, in the air or on the plane y = 0.1 x - 0.2 z.
fn plain_centres(desc: &PipeDesc, is_grounded: bool) -> Vec<DVec3> {
    let n = desc.segments as usize;
    let out = desc.start_direction.as_dvec3().normalize() * f64::from(desc.start_lead);
    let back = desc.end_direction.as_dvec3().normalize() * f64::from(desc.end_lead);
    let (start, end) = (desc.start.as_dvec3(), desc.end.as_dvec3());
    let (from, to) = (start + out * 2.0, end - back * 2.0);
    let mut p = vec![start, start + out];
    p.extend((0..=n - 4).map(|i| from.lerp(to, i as f64 / (n - 4) as f64)));
    p.extend([end - back, end]);
    for i in (0..desc.smoothing_steps).flat_map(|_| 2..=n - 2) {
        p[i] = p[i].midpoint(p[i - 1].midpoint(p[i + 1]));
    }
    if is_grounded {
        let floor = |p: DVec3| 0.1 * p.x - 0.2 * p.z + f64::from(desc.radius) * 1.05f64.sqrt();
        (2..=n - 2).for_each(|i| p[i].y = floor(p[i]));
        for i in (0..desc.height_smoothing_steps).flat_map(|_| 2..=n - 2) {
            p[i].y = floor(p[i]).max((p[i - 1].y + p[i + 1].y) / 2.0);
        }
    }
    p
}

#[test]
fn hoses_whose_ports_face_each_other_follow_the_plain_method() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut near = |at: Vec3| at + Vec3::from([(); 3].map(|()| (rng.f32() - 0.5) * 0.6));
        let desc = PipeDesc {
            start: near(Vec3::Y),
            end: near(Vec3::new(9.0, 1.5, 2.0)),
            start_direction: near(Vec3::X),
            end_direction: near(Vec3::X),
            start_lead: 0.3 + 0.5 * rng.f32(),
            end_lead: 0.3 + 0.5 * rng.f32(),
            segments: rng.i32(5..60),
            smoothing_steps: rng.i32(0..20),
            height_smoothing_steps: rng.i32(0..20),
            radius: 0.05,
            ..Default::default()
        };
        for (mesh, is_grounded) in
            [(free(&desc), false), (grounded(&desc, |x, z| 0.1 * x - 0.2 * z), true)]
        {
            let (expected, pipe) = (plain_centres(&desc, is_grounded), Geometry::of(&mesh));
            assert_eq!(pipe.triangles.len(), 2 * 16 * desc.segments as usize);
            for (i, (ring, centre)) in pipe.positions.chunks(17).zip(&expected).enumerate() {
                let forward = match i {
                    0 => desc.start_direction,
                    _ if i == desc.segments as usize => desc.end_direction,
                    _ => (expected[i + 1] - expected[i - 1]).as_vec3(),
                };
                for spoke in ring.iter().map(|corner| corner - centre.as_vec3()) {
                    assert!((spoke.length() - desc.radius).abs() < 2e-4, "{desc:?}, ring {i}");
                    assert!(spoke.dot(forward.normalize()).abs() < 5e-4, "{desc:?}, ring {i}");
                }
            }
        }
    }
}

#[test]
fn awkward_ports_get_turns_of_the_bend_radius() {
    for (start_direction, end, end_direction) in [
        (Vec3::NEG_X, Vec3::new(5.0, 0.0, 0.0), Vec3::NEG_X),
        (Vec3::X, Vec3::new(0.0, 0.0, 0.4), Vec3::NEG_X),
        (Vec3::X, Vec3::new(-3.0, 0.0, 0.0), Vec3::X),
        (Vec3::X, Vec3::ZERO, Vec3::X),
        (Vec3::Y, Vec3::ZERO, Vec3::NEG_Y),
        (Vec3::Y, Vec3::new(0.0, -6.0, 0.0), Vec3::Y),
        (Vec3::NEG_Z, Vec3::new(1.0, 2.0, 3.0), Vec3::NEG_X),
    ] {
        for (style, tolerance) in [(Style::Hose, 0.0), (Style::Hose, 0.002), (Style::Rigid, 0.0)] {
            let start = Vec3::Y * 9.0;
            let ports =
                PipeDesc { start, start_direction, end: start + end, end_direction, ..straight() };
            let desc = PipeDesc { style, tolerance, ..ports };
            let mesh = free(&desc);
            assert_sound(&mesh);
            assert_sound(&grounded(&desc, |_, _| 0.0));
            if tolerance > 0.0 {
                let tightest = bend_radii(&centres(&mesh, &desc)).fold(f32::MAX, f32::min);
                // Ports side by side are joined by half a circle, if the tube can take it.
                let expected = if end.length() == 0.4 { 0.2 } else { 0.3 };
                assert!((tightest - expected).abs() < 0.01, "{tightest}: {desc:?}");
            }
        }
    }
}

#[test]
fn ports_that_are_closer_than_their_leads_get_a_straight_piece() {
    for style in [Style::Hose, Style::Rigid] {
        let mesh = free(&PipeDesc { style, end: Vec3::new(0.3, 1.0, 0.0), ..straight() });
        assert_sound(&mesh);
        assert!((pipe::length(&mesh, 0).unwrap() - 0.3).abs() < 1e-5);
    }
}

#[test]
fn a_hose_passes_through_its_waypoints_and_repeats_change_nothing() {
    let [a, b] = [Vec3::new(3.0, 2.0, 2.0), Vec3::new(6.0, 0.0, -2.0)];
    let desc = PipeDesc { waypoints: &[a, b], ..straight() };
    let rings = centres(&free(&desc), &desc);
    assert_eq!(rings.len(), 41);
    assert!([a, b].iter().all(|point| rings.iter().any(|ring| ring.distance(*point) < 1e-5)));
    let repeated = [desc.start, a, a, a, b, b, desc.end];
    for style in [Style::Hose, Style::Rigid] {
        let mesh = free(&PipeDesc { style, waypoints: &repeated, ..desc });
        assert_sound(&mesh);
        assert_eq!(Geometry::of(&mesh), Geometry::of(&free(&PipeDesc { style, ..desc })));
    }
}

#[test]
fn a_loop_through_points_of_a_circle_keeps_to_its_tolerance_with_few_rings() {
    let waypoints = [Vec3::new(4.0, 0.0, 4.0), Vec3::Z * 8.0, Vec3::new(-4.0, 0.0, 4.0)];
    for tolerance in [0.05, 0.002] {
        let ring = PipeDesc { closed: true, waypoints: &waypoints, tolerance, ..straight() };
        let desc = PipeDesc { start: Vec3::ZERO, start_lead: 0.001, ..ring };
        let mesh = free(&desc);
        assert_eq!(Geometry::of(&mesh).open_edges(), 0);
        let off = |station: &Station| (station.position.distance(Vec3::Z * 4.0) - 4.0).abs();
        assert!(line(&mesh, 0).iter().all(|station| off(station) < tolerance + 2e-4));
        let fewest = TAU / (8.0 * tolerance / 4.0).sqrt();
        assert!((centres(&mesh, &desc).len() as f32) < fewest * 1.05 + 11.0);
    }
}

#[test]
fn rigid_pipe_is_runs_and_elbows_which_shrink_to_fit() {
    for (side, radius) in [(4.0, 0.5), (0.6, 0.3), (0.1, 0.05)] {
        let waypoints = [Vec3::new(5.0, 1.0, 0.0), Vec3::new(5.0, 1.0, side)];
        let end = Vec3::new(10.0, 1.0, side);
        let desc =
            PipeDesc { waypoints: &waypoints, end, bend_radius: 0.5, tolerance: 1e-4, ..rigid() };
        let mesh = free(&desc);
        let expected = 10.0 + side - 2.0 * radius * (2.0 - FRAC_PI_2);
        assert!((pipe::length(&mesh, 0).unwrap() - expected).abs() < 1e-3);
        assert_eq!(warns(&mesh, "folds"), radius < desc.radius);
    }
}

#[test]
fn rings_follow_the_radii() {
    let radii = [1.0, 1.0, 3.0, 1.0, 1.0];
    for desc in [rigid(), PipeDesc { tolerance: 0.01, ..straight() }] {
        for Station { position, radius, .. } in line(&free(&PipeDesc { radii: &radii, ..desc }), 0)
        {
            let expected = 0.1 + 0.2 * (1.0 - (position.x - 5.0).abs() / 2.5).max(0.0);
            assert!((radius - expected).abs() < 1e-4);
        }
    }
}

#[test]
fn the_tube_touches_level_and_sloping_ground_without_sinking() {
    for (along, across) in [(0.0, 0.0), (0.0, 1.0), (-0.5, 0.0), (-0.3, -2.0)] {
        let (start, end) = (Vec3::Y * 0.4, Vec3::new(10.0, 0.4 + 10.0 * along, 0.0));
        let desc = PipeDesc { start, end, sides: 256, ..straight() };
        let ground = |x: f32, z: f32| along * x + across * z;
        let pipe = Geometry::of(&grounded(&desc, ground));
        for ring in pipe.positions.chunks(257).take(38).skip(3) {
            let gap = ring.iter().map(|p| p.y - ground(p.x, p.z)).fold(f32::MAX, f32::min);
            assert!(gap.abs() < 1e-4, "{gap} on slope ({along}, {across})");
        }
    }
}

#[test]
fn a_hose_lies_on_waves_at_its_elevation() {
    let waves = |x: f32, _| 0.3 * libm::sinf(x);
    for (tolerance, elevation) in [(0.0, 0.0), (0.002, 0.0), (0.002, 0.4)] {
        let desc = PipeDesc { tolerance, elevation, ..straight() };
        let mesh = grounded(&desc, waves);
        for at in line(&mesh, 0)[400..1600].iter().map(|station| station.position) {
            let slope = 0.3 * libm::cosf(at.x);
            let gap = at.y - elevation - waves(at.x, 0.0) - 0.1 * (1.0 + slope * slope).sqrt();
            assert!((-0.002..0.007).contains(&gap), "{gap} at {at}");
        }
    }
}

#[test]
fn a_ridge_between_two_rings_or_beside_the_centre_line_is_cleared() {
    let desc = PipeDesc { segments: 10, ..straight() };
    for (crest, half_width) in [(4.3, 0.3), (5.7, 0.15)] {
        let ridge = |x: f32, _| 0.3 * (1.0 - (x - crest).abs() / half_width).max(0.0);
        assert!((0.398..0.6).contains(&height_at(&grounded(&desc, ridge), crest)));
    }
    // In a V of 45 degrees the middle ray alone would let it sink by 0.4 radii.
    let in_gutter = height_at(&grounded(&desc, |_, z| (z.abs() - 0.001).max(0.0)), 5.0);
    assert!((in_gutter - (0.1 * 2f32.sqrt() - 0.001)).abs() < 1e-4, "{in_gutter}");
}

#[test]
fn a_waypoint_holds_a_hose_up_but_not_down() {
    let waypoints = [Vec3::new(3.0, -2.0, 0.0), Vec3::new(6.0, 1.5, 0.0)];
    let mesh = grounded(&PipeDesc { waypoints: &waypoints, ..straight() }, |_, _| 0.0);
    assert_sound(&mesh);
    assert!(
        (height_at(&mesh, 3.0) - 0.1).abs() < 1e-4 && (height_at(&mesh, 6.0) - 1.5).abs() < 0.01
    );
}

#[test]
fn rigid_pipe_keeps_its_line_over_low_ground_and_takes_few_bends_over_a_hill() {
    let desc = rigid();
    assert_eq!(Geometry::of(&grounded(&desc, |_, _| 0.0)), Geometry::of(&free(&desc)));
    let hill = |x: f32, _| 2.0 * libm::expf(-(x - 5.0) * (x - 5.0) / 2.0);
    let mesh = grounded(&desc, hill);
    assert_sound(&mesh);
    assert!((2.1..2.5).contains(&height_at(&mesh, 5.0)));
    let rings = centres(&mesh, &desc);
    let is_run = |[a, b]: &&[Vec3; 2]| a.distance(*b) > 0.5;
    assert!(rings.array_windows().filter(is_run).count() <= 3 && rings.len() < 20);
    assert!(bend_radii(&rings).all(|radius| radius > 0.29));
}

/// Level ground at 0, with a slab at 8 over its middle.
struct Roofed;

impl Ground for Roofed {
    fn cast(&mut self, rays: &[Ray], hits: &mut [Hit]) -> Result<()> {
        for (Ray { origin, .. }, hit) in rays.iter().zip(hits) {
            let is_on_slab = origin.y > 8.0 && (4.0..6.0).contains(&origin.x);
            *hit =
                Hit { point: origin.with_y(if is_on_slab { 8.0 } else { 0.0 }), normal: Vec3::Y };
        }
        Ok(())
    }
}

#[test]
fn what_is_above_the_ports_is_climbed_unless_it_is_past_max_climb() {
    let (mut mesh, low) = (Mesh::new(), PipeDesc { max_climb: Some(2.0), ..straight() });
    build_on(&mut mesh, &straight(), Some(&mut Roofed)).unwrap();
    assert!((height_at(&mesh, 5.0) - 8.1).abs() < 1e-4);
    build_on(&mut mesh, &low, Some(&mut Roofed)).unwrap();
    assert_sound(&mesh);
    assert!((height_at(&mesh, 5.0) - 0.1).abs() < 1e-5);
    let tunnelled = grounded(&low, |x, _| if (4.0..6.0).contains(&x) { 8.0 } else { 0.0 });
    assert!(
        (height_at(&tunnelled, 5.0) - 0.1).abs() < 1e-5 && warns(&tunnelled, "Raise max_climb")
    );
}

#[test]
fn the_pipe_spans_a_gap_where_rays_miss() {
    let banks = |x: f32, _| match x {
        ..3.0 => 5.0,
        7.0.. => 4.0,
        _ => f32::NAN,
    };
    for tolerance in [0.0, 0.01] {
        let (start, end) = (Vec3::Y * 5.5, Vec3::new(10.0, 4.5, 0.0));
        let mesh = grounded(&PipeDesc { start, end, tolerance, ..straight() }, banks);
        assert_sound(&mesh);
        for x in [3.5, 5.0, 6.5] {
            assert!((height_at(&mesh, x) - (5.1 - (x - 3.0) / 4.0)).abs() < 0.1);
        }
    }
}

#[test]
fn with_no_ground_at_all_it_warns_and_hangs_free() {
    for desc in [straight(), PipeDesc { start_direction: Vec3::Y, ..straight() }, rigid()] {
        let mesh = grounded(&desc, |_, _| f32::NAN);
        assert!(warns(&mesh, "no ray"));
        assert_eq!(Geometry::of(&mesh), Geometry::of(&free(&desc)));
    }
}

#[test]
fn a_hose_from_a_port_in_a_wall_of_ground_rests_on_the_floor_beyond() {
    let (start, end) = (Vec3::new(1.0, 0.75, 0.0), Vec3::new(8.0, 0.75, 0.0));
    for (wall, tolerance, elevation) in [(1.0, 0.0, 0.0), (2.0, 0.01, 0.0), (4.0, 0.0, 0.1)] {
        for (start, end, ahead) in [(start, end, Vec3::X), (end, start, Vec3::NEG_X)] {
            let ports = PipeDesc { start, end, radius: 0.2, ..Default::default() };
            let (start_direction, end_direction) = (ahead, ahead);
            let desc = PipeDesc { start_direction, end_direction, tolerance, elevation, ..ports };
            let mesh = grounded(&desc, |x, _| if x <= 1.3 { wall } else { 0.0 });
            let lowest = mesh.bounds().min.y;
            assert!((-0.004..0.3).contains(&lowest), "{lowest} beside a wall of {wall}");
            assert!(warns(&mesh, "leave it out of the ground"));
        }
    }
}

#[test]
fn a_buried_lead_is_a_warning() {
    for desc in [straight(), rigid()] {
        // The lead's inner end is at x = 9.75, and the tube's underside 0.102 below its centre.
        let mesh = grounded(&desc, |x, _| x / 5.0);
        assert!(warns(&mesh, "the end is 1.052 m under") && !warns(&mesh, "the start"));
    }
    let upright = PipeDesc { start: Vec3::ZERO, start_direction: Vec3::Y, ..straight() };
    assert_sound(&grounded(&upright, |_, _| 0.0));
}

#[test]
fn a_pipe_that_folds_warns_and_few_others_do() {
    let mut rng = fastrand::Rng::with_seed(4);
    let (mut folded, mut false_alarms) = (0, 0);
    for _ in 0..300 {
        let mut vector = || Vec3::from([(); 3].map(|()| rng.f32() - 0.5)) * 6.0;
        let (start_direction, end, end_direction) = (vector(), vector(), vector());
        let style = if rng.bool() { Style::Rigid } else { Style::Hose };
        let bend_radius = 0.02 + 0.2 * rng.f32();
        let ports = PipeDesc { start_direction, end, end_direction, ..straight() };
        let mesh = free(&PipeDesc { style, bend_radius, ..ports });
        let (folds, warns) = (has_inward_face(&mesh), warns(&mesh, "folds"));
        assert!(warns || !folds, "{ports:?}");
        folded += i32::from(folds);
        false_alarms += i32::from(warns && !folds);
    }
    assert!(folded > 20 && false_alarms < folded / 2, "{folded}, {false_alarms}");
}

#[test]
fn a_routed_pipe_on_the_ground_passes_over_an_earlier_one() {
    let (start, end) = (Vec3::new(5.0, 0.1, -5.0), Vec3::new(5.0, 0.1, 5.0));
    let first =
        PipeDesc { start, end, start_direction: Vec3::Z, end_direction: Vec3::Z, ..straight() };
    for style in [Style::Hose, Style::Rigid] {
        let (start, end) = (Vec3::Y * 0.1, Vec3::new(10.0, 0.1, 0.0));
        let second = PipeDesc { style, start, end, routed: true, ..straight() };
        let (mut mesh, mut ground) = (Mesh::new(), HeightGround(|_, _| 0.0));
        let site = Site { ground: Some(&mut ground), ..Default::default() };
        pipe::build(&mut mesh, &[first.clone(), second], site).unwrap();
        assert_sound(&mesh);
        let apart = |station: &Station| station.position.xy().distance([5.0, 0.1].into());
        let nearest = line(&mesh, 1).iter().map(apart).fold(f32::MAX, f32::min);
        assert!((0.299..0.45).contains(&nearest), "{nearest}");
    }
}

#[test]
fn routed_pipes_lie_on_hills_and_seldom_fold() {
    let hills = |x: f32, z: f32| 0.8 * libm::sinf(0.5 * x) + 0.4 * libm::cosf(0.9 * z + 0.3 * x);
    let (mut rng, mut folded) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..200 {
        let [(start, start_direction), (end, end_direction)] = [0.0, 7.0].map(|least| {
            let (x, z) = (least + 5.0 * rng.f32(), 9.0 * rng.f32());
            let (sin, cos) = libm::sincosf(TAU * rng.f32());
            (Vec3::new(x, hills(x, z) + 0.6, z), Vec3::new(cos, 0.0, sin))
        });
        let style = if rng.bool() { Style::Rigid } else { Style::Hose };
        let tolerance = if rng.bool() { 0.01 } else { 0.0 };
        let ports = PipeDesc { start, start_direction, end, end_direction, ..Default::default() };
        let mesh = grounded(&PipeDesc { style, tolerance, routed: true, sides: 6, ..ports }, hills);
        folded += i32::from(warns(&mesh, "folds"));
        assert!(Geometry::of(&mesh).positions.iter().all(|p| hills(p.x, p.z) - p.y < 0.002));
    }
    assert!(folded <= 4, "{folded}");
}

#[test]
fn supports_stand_only_where_there_is_a_gap_and_ground() {
    let ground = |x: f32, _| match x {
        3.5..4.5 => f32::NAN,
        5.5..6.5 => 0.9,
        _ => 0.0,
    };
    let pipe = Geometry::of(&grounded(&PipeDesc { support_spacing: 2.0, ..rigid() }, ground));
    let mut feet: Vec<f32> =
        pipe.positions.iter().filter(|corner| corner.y < 0.89).map(|foot| foot.x.round()).collect();
    feet.dedup();
    assert_eq!(feet, [2.0, 8.0]);
}

#[test]
fn rays_are_three_abreast_at_the_spacing_and_bounded() {
    let mut mesh = Mesh::new();
    let mut rays = |ray_spacing| {
        let pipes = [PipeDesc { ray_spacing, ..straight() }];
        pipe::rays(&mut mesh, &pipes, Site::default()).map(<[Ray]>::to_vec)
    };
    for (ray_spacing, spacing) in [(0.0, 0.1), (2.0, 2.0)] {
        let rays = rays(ray_spacing).unwrap();
        assert_eq!(rays.len(), 3 * ((10.0 / spacing) as usize + 1));
        for (index, ray) in rays.iter().enumerate() {
            let across = [0.0, -0.2 / 3.0, 0.2 / 3.0][index % 3];
            let expected = Vec3::new((index / 3) as f32 * spacing, 11.0, across);
            assert!(ray.origin.distance(expected) < 1e-4);
        }
    }
    let error = rays(1e-7).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("Raise ray_spacing"));
    let fine = PipeDesc { tolerance: 1e-20, start_direction: Vec3::Z, ..straight() };
    assert!(build_on(&mut mesh, &fine, None).unwrap_err().to_string().contains("Raise tolerance"));
}

#[test]
fn extreme_sizes_give_a_finite_mesh_or_a_refusal() {
    let sizes = [1e-9, 1e-4, 0.3, 1e8];
    let (mut rng, mut mesh, mut built) = (fastrand::Rng::with_seed(7), Mesh::new(), 0);
    for _ in 0..600 {
        let mut size = || sizes[rng.usize(0..4)];
        let [x, y, z, start_lead, end_lead, radius, bend_radius, elevation] =
            [(); 8].map(|()| size());
        let style = if rng.bool() { Style::Rigid } else { Style::Hose };
        let is_curved = style == Style::Rigid || rng.u8(0..4) == 0;
        let waypoints = [Vec3::new(z, x, y), Vec3::ZERO, Vec3::new(z, x, y)];
        let desc = PipeDesc {
            start: Vec3::X * sizes[rng.usize(0..4)],
            end: Vec3::new(x, y, z),
            start_direction: Vec3::AXES[rng.usize(0..3)],
            end_direction: -Vec3::AXES[rng.usize(0..3)],
            waypoints: &waypoints[..rng.usize(0..4)],
            style,
            tolerance: if is_curved { radius.max(bend_radius) } else { 0.0 },
            closed: rng.u8(0..5) == 0,
            sides: 3,
            ..PipeDesc { start_lead, end_lead, radius, bend_radius, elevation, ..straight() }
        };
        // Few rays keep it quick.
        let desc = PipeDesc { ray_spacing: 1e9, ..desc };
        let mut ground = HeightGround(|x: f32, _| libm::sinf(x * PI));
        match build_on(&mut mesh, &desc, rng.bool().then_some(&mut ground)) {
            Ok(()) => {
                built += 1;
                Geometry::of(&mesh);
            }
            Err(error) => assert!(error.to_string().starts_with("pipe"), "{error}"),
        }
    }
    assert!(built > 500, "{built}");
}

#[test]
fn long_work_can_be_cancelled() {
    let mut options = Options::default();
    let cancel = |share| {
        if share > 0.0 && share < 1.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    options.progress = Some(std::sync::Arc::new(cancel));
    let mut mesh = Mesh::new();
    mesh.set_options(options).unwrap();
    for desc in [
        PipeDesc { segments: 10_000, smoothing_steps: 1000, ..straight() },
        PipeDesc { ray_spacing: 5e-4, ..rigid() },
    ] {
        let error = build_on(&mut mesh, &desc, Some(&mut Roofed)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Canceled);
    }
}

#[test]
fn every_kind_of_course_rebuilds_without_allocating() {
    let (waypoints, radii) = ([Vec3::new(4.0, 0.0, 3.0)], [1.0, 1.5, 1.0]);
    let rich =
        PipeDesc { waypoints: &waypoints, radii: &radii, support_spacing: 1.0, ..straight() };
    for desc in
        [straight(), PipeDesc { tolerance: 0.01, ..rich }, PipeDesc { style: Style::Rigid, ..rich }]
    {
        let mut mesh = Mesh::new();
        let mut frame = |_| {
            let mut ground = HeightGround(|x: f32, _| -1.5 * libm::cosf(x * TAU / 10.0));
            build_on(&mut mesh, &desc, Some(&mut ground)).unwrap();
        };
        (0..2).for_each(&mut frame);
        assert_eq!(allocations_in(|| (0..2).for_each(&mut frame)), 0);
    }
}
