//! Routed pipes, checked against brute-force distances from their centre lines.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use meshkiln::glam::{Mat3, Vec3, vec3};
use meshkiln::pipe::{self, HeightGround, Obstacle, PipeDesc, Site, Station, Style, Tee};
use meshkiln::{ErrorKind, Mesh, Options, Result, Space};

use crate::support::{Geometry, allocations_in, mesh_in};

/// Radius and clearance, as the descriptions here have them.
const GAP: f32 = 0.2;
const BEND: f32 = 0.3;

/// Rings cut the corners of an arc by this much.
const CHORD: f32 = 0.004;

fn between(start: Vec3, end: Vec3) -> PipeDesc<'static> {
    let (style, tolerance) = (Style::Rigid, 0.001);
    PipeDesc { start, end, style, tolerance, routed: true, sides: 6, ..Default::default() }
}

/// Along X from 0 to 10, one metre up.
fn across() -> PipeDesc<'static> {
    between(Vec3::Y, vec3(10.0, 1.0, 0.0))
}

fn block(low: [f32; 3], high: [f32; 3]) -> Obstacle {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    let axes = Vec3::AXES.map(|axis| axis * (high - low) * 0.5);
    Obstacle { shape: Obstacle::BOX, center: low.midpoint(high), axes, radius: 0.0 }
}

/// Six walls, with 2 m between each and `centre`. The first is the one towards +X.
fn room(centre: Vec3) -> Vec<Obstacle> {
    let wall = |normal: Vec3| {
        let (middle, half) = (centre + normal * 2.1, Vec3::splat(2.2) - normal.abs() * 2.1);
        block((middle - half).into(), (middle + half).into())
    };
    Vec3::AXES.into_iter().flat_map(|axis| [wall(axis), wall(-axis)]).collect()
}

fn build(
    mesh: &mut Mesh,
    pipes: &[PipeDesc],
    obstacles: &[Obstacle],
    grounded: bool,
) -> Result<()> {
    let mut ground = HeightGround(|_, _| 0.0);
    let site = Site { obstacles, ..Default::default() };
    pipe::build(mesh, pipes, Site { ground: grounded.then_some(&mut ground), ..site })
}

/// A station every 2 cm.
fn stations(mesh: &Mesh, pipe: usize) -> Vec<Station> {
    let count = (pipe::length(mesh, pipe).unwrap() / 0.02) as usize + 2;
    let distances: Vec<_> = (0..count).map(|step| step as f32 * 0.02).collect();
    let mut stations = vec![Station::default(); count];
    pipe::sample(mesh, pipe, &distances, &mut stations).unwrap();
    stations
}

fn distance(obstacle: &Obstacle, point: Vec3) -> f32 {
    let offset = point - obstacle.center;
    let within = |axis: &Vec3| axis * (offset.dot(*axis) / axis.length_squared()).clamp(-1.0, 1.0);
    let nearest = obstacle.axes.iter().filter(|axis| **axis != Vec3::ZERO).map(within).sum();
    offset.distance(nearest) - obstacle.radius
}

#[track_caller]
fn assert_clear(line: &[Station], obstacles: &[Obstacle], gap: f32) {
    for (index, obstacle) in obstacles.iter().enumerate() {
        for Station { position, .. } in line {
            let distance = distance(obstacle, *position);
            assert!(distance >= gap - CHORD, "{position} is {distance} from obstacle {index}");
        }
    }
}

/// Builds one pipe, and checks its ends, its clearance and, if it is free, its bends.
#[track_caller]
fn route(desc: &PipeDesc, obstacles: &[Obstacle], grounded: bool) -> Vec<Station> {
    let mut mesh = Mesh::new();
    build(&mut mesh, std::slice::from_ref(desc), obstacles, grounded).unwrap();
    let line = stations(&mesh, 0);
    let (first, last) = (line[0], line[line.len() - 1]);
    assert!(first.position.distance(desc.start) < 1e-4 && last.position.distance(desc.end) < 1e-4);
    assert!(first.direction.distance(desc.start_direction.normalize()) < 1e-3);
    assert!(last.direction.distance(desc.end_direction.normalize()) < 1e-3);
    assert_clear(&line, obstacles, GAP);
    let bend = if desc.bend_radius > 0.0 { desc.bend_radius } else { BEND };
    for stretch in line.windows(11).filter(|_| !grounded) {
        let turn = stretch[0].direction.distance(stretch[10].direction);
        assert!(turn <= 0.2 / bend * 1.05, "turns by {turn} at {}", stretch[5].position);
    }
    line
}

/// Curved stretches with a straight one between them.
fn bends(line: &[Station]) -> usize {
    let is_curved = |pair: &[Station]| pair[0].direction.distance(pair[1].direction) > 0.01;
    let curved: Vec<_> = line.windows(2).map(is_curved).collect();
    curved.windows(2).filter(|pair| !pair[0] && pair[1]).count()
}

fn length(line: &[Station]) -> f32 {
    line.len() as f32 * 0.02
}

/// A pipe with any port directions, across 100 boxes and spheres, of which three are in its way.
fn field(seed: u64, grounded: bool) -> (PipeDesc<'static>, Vec<Obstacle>) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut vector = || Vec3::from([(); 3].map(|()| rng.f32() * 2.0 - 1.0));
    let level = if grounded { vec3(1.0, 0.0, 1.0) } else { Vec3::ONE };
    let extent = if grounded { vec3(18.0, 0.0, 14.0) } else { vec3(11.0, 4.0, 4.0) };
    let [start, end] = [-0.9, 0.9].map(|x| (vector() * 0.7).with_x(x) * extent + Vec3::Y * 0.5);
    let (start_direction, end_direction) = (vector() * level, vector() * level);
    let mut obstacles = Vec::new();
    while obstacles.len() < 100 {
        let center = match obstacles.len() {
            index @ 0..3 => start.lerp(end, 0.25 + 0.25 * index as f32) + vector() * level * 0.3,
            _ => vector() * extent + Vec3::Y * 0.5,
        };
        let half = vector() * 0.45 + 0.85;
        let x = (vector() * level).normalize();
        let y = if grounded { Vec3::Y } else { x.cross(vector()).normalize() };
        let axes = [x * half.x, y * half.y, x.cross(y) * half.z];
        let obstacle = match obstacles.len() % 2 {
            0 => Obstacle { shape: Obstacle::BOX, center, axes, radius: 0.0 },
            _ => Obstacle::sphere(center, half.x),
        };
        if distance(&obstacle, start) > 1.2 && distance(&obstacle, end) > 1.2 {
            obstacles.push(obstacle);
        }
    }
    (PipeDesc { start_direction, end_direction, ..between(start, end) }, obstacles)
}

#[test]
fn cluttered_fields_are_crossed_with_clearance() {
    for seed in 0..120 {
        let (grounded, style) = (seed % 2 == 1, [Style::Rigid, Style::Hose][seed as usize / 2 % 2]);
        let (desc, obstacles) = field(seed, grounded);
        let line = route(&PipeDesc { style, ..desc.clone() }, &obstacles, grounded);
        assert!(length(&line) < 1.7 * desc.start.distance(desc.end), "seed {seed}");
    }
}

#[test]
fn wide_bends_are_clear_too() {
    for seed in 0..30 {
        let (desc, obstacles) = field(seed, false);
        route(&PipeDesc { bend_radius: 0.7, ..desc }, &obstacles[..40], false);
    }
}

#[test]
fn a_clear_way_has_no_extra_bend() {
    let aside = [block([4.0, 0.0, -3.0], [6.0, 2.0, -1.0])];
    let to = |end, end_direction| PipeDesc { end, end_direction, ..across() };
    assert_eq!(bends(&route(&across(), &aside, false)), 0);
    assert_eq!(bends(&route(&to(vec3(0.3, 1.0, 0.0), Vec3::X), &aside, false)), 0);
    assert_eq!(bends(&route(&to(vec3(8.0, 1.0, 5.0), Vec3::Z), &aside, false)), 1);
    assert_eq!(bends(&route(&to(vec3(10.0, 3.0, 4.0), Vec3::X), &aside, false)), 2);
    assert_eq!(bends(&route(&to(vec3(0.0, 1.0, 4.0), -Vec3::X), &aside, false)), 2);
}

#[test]
fn ports_may_face_any_way_however_near() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut vector = || Vec3::from([(); 3].map(|()| rng.f32() * 2.0 - 1.0));
    for size in [0.0, 0.3, 1.0, 5.0] {
        for _ in 0..60 {
            let desc = between(Vec3::ZERO, vector() * size);
            route(
                &PipeDesc { start_direction: vector(), end_direction: vector(), ..desc },
                &[],
                false,
            );
        }
        for end_direction in [Vec3::X, -Vec3::X, Vec3::Y] {
            let desc = PipeDesc { end_direction, ..between(Vec3::Y, vec3(-size, 1.0, 0.0)) };
            route(&desc, &[], false);
            route(&desc, &[], true);
        }
    }
}

#[test]
fn one_wall_takes_few_bends() {
    let wall = [block([4.9, -2.0, -3.0], [5.1, 3.0, 3.0])];
    let over = route(&across(), &wall, false);
    assert!(bends(&over) == 3 && length(&over) < 11.5, "{} bends", bends(&over));
    let around = route(&across(), &wall, true);
    assert!(around.iter().all(|station| station.position.y < 1.01) && length(&around) < 12.6);
}

#[test]
fn a_window_is_found_in_a_closed_room() {
    // Its four boards overlap, so none of their corners or middles is at the window.
    for (width, bend_radius) in [(1.0, 0.0), (0.6, 0.0), (0.8, 0.6)] {
        let mut walls = room(Vec3::Y);
        walls[0] = block([2.0, -1.2, -2.2], [2.2, 1.7, 2.2]);
        walls.push(block([2.0, 1.7 + width, -2.2], [2.2, 3.2, 2.2]));
        walls.push(block([2.0, -1.2, -2.2], [2.2, 3.2, 0.7]));
        walls.push(block([2.0, -1.2, 0.7 + width], [2.2, 3.2, 2.2]));
        route(&PipeDesc { bend_radius, ..across() }, &walls, false);
    }
}

#[test]
fn both_ends_get_out_of_pockets_that_open_away() {
    let (mut walls, mut far) = (room(Vec3::Y), room(across().end));
    walls.remove(1);
    far.remove(0);
    route(&across(), &[&walls[..], &far[..]].concat(), false);
    let upright = [walls[0], walls[3], walls[4], far[0], far[3], far[4]];
    route(&across(), &upright, true);
}

#[test]
fn a_grounded_pipe_winds_through_doorways_over_a_floor_and_under_a_roof() {
    let mut walls = vec![
        block([-9.0, -1.0, -9.0], [19.0, 0.0, 9.0]),
        block([-9.0, 3.0, -9.0], [19.0, 3.2, 9.0]),
    ];
    for (x, door) in [(2.0, 4.0), (4.0, -5.0), (6.0, 3.0), (8.0, -2.0)] {
        walls.push(block([x, 0.0, -60.0], [x + 0.2, 3.0, door]));
        walls.push(block([x, 0.0, door + 0.7], [x + 0.2, 3.0, 60.0]));
    }
    let desc = PipeDesc { elevation: 0.2, ..across() };
    assert!(length(&route(&desc, &walls, true)) < 36.0);
    assert!(length(&route(&desc, &walls, false)) < 45.0);
}

#[test]
fn waypoints_are_corners_of_the_route() {
    let waypoints = [vec3(3.0, 1.0, 4.0), vec3(3.0, 1.0, 4.0), vec3(7.0, 4.0, -4.0)];
    let obstacles = [Obstacle::sphere(vec3(5.0, 2.5, 0.0), 1.5)];
    for closed in [false, true] {
        let end = if closed { Vec3::Y } else { across().end };
        let desc = PipeDesc { waypoints: &waypoints, closed, end, ..across() };
        let mut mesh = Mesh::new();
        build(&mut mesh, &[desc], &obstacles, false).unwrap();
        let line = stations(&mesh, 0);
        assert_clear(&line, &obstacles, GAP);
        // The sharpest elbow passes 1.24 bend radii from its corner.
        let passes = waypoints.map(|waypoint| {
            line.iter().position(|station| station.position.distance(waypoint) < 1.25 * BEND)
        });
        assert!(passes[0].is_some() && passes[0] < passes[2]);
    }
}

#[test]
fn ports_on_their_machines_leave_them_and_go_round() {
    let machines =
        [block([0.0, 0.0, -1.0], [2.0, 2.0, 1.0]), block([8.0, 0.0, -1.0], [10.6, 2.0, 1.0])];
    let desc = PipeDesc { start_direction: -Vec3::X, end_direction: -Vec3::X, ..across() };
    for grounded in [false, true] {
        let mut mesh = Mesh::new();
        build(&mut mesh, std::slice::from_ref(&desc), &machines, grounded).unwrap();
        let line = stations(&mesh, 0);
        assert_clear(&line[11..line.len() - 43], &machines, GAP);
    }
}

#[test]
fn a_lead_along_a_floor_is_not_pushed_off_it() {
    let obstacles =
        [block([-50.0, 0.0, -50.0], [50.0, 0.85, 50.0]), block([4.0, 0.0, -1.0], [5.0, 9.0, 1.0])];
    let mut mesh = Mesh::new();
    build(&mut mesh, &[across()], &obstacles, false).unwrap();
    let line = stations(&mesh, 0);
    assert!(length(&line) < 11.0);
    assert_clear(&line, &obstacles[..1], 0.14);
    assert_clear(&line, &obstacles[1..], GAP);
}

fn beads(line: &[Station]) -> Vec<Obstacle> {
    line.iter().map(|station| Obstacle::sphere(station.position, station.radius)).collect()
}

#[test]
fn later_pipes_avoid_earlier_ones() {
    let crossing = |x: f32| PipeDesc {
        start_direction: Vec3::Z,
        end_direction: Vec3::Z,
        ..between(vec3(x, 1.0, -4.0), vec3(10.0 - x, 1.0, 4.0))
    };
    let pipes = [across(), crossing(5.0), crossing(3.0), crossing(7.0)];
    for (grounded, style) in
        [(false, Style::Rigid), (false, Style::Hose), (true, Style::Rigid), (true, Style::Hose)]
    {
        let mut mesh = Mesh::new();
        build(&mut mesh, &pipes.clone().map(|pipe| PipeDesc { style, ..pipe }), &[], grounded)
            .unwrap();
        for later in 1..pipes.len() {
            for earlier in 0..later {
                assert_clear(&stations(&mesh, later), &beads(&stations(&mesh, earlier)), GAP);
            }
        }
    }
}

#[test]
fn a_tee_ends_in_its_trunk() {
    let tee = Some(Tee { axis: Vec3::X, radius: 0.1 });
    let branch = between(vec3(2.0, 1.0, 4.0), vec3(5.0, 1.0, 0.0));
    let mut mesh = Mesh::new();
    build(&mut mesh, &[across(), PipeDesc { end_direction: Vec3::Z, tee, ..branch }], &[], false)
        .unwrap();
    let line = stations(&mesh, 1);
    assert!(line[line.len() - 1].position.distance(vec3(5.0, 1.0, 0.0)) < 1e-4);
    assert_clear(&line[..line.len() - 17], &beads(&stations(&mesh, 0)), GAP);
}

#[test]
fn no_route_names_the_cause_and_keeps_the_old_mesh() {
    let mut mesh = Mesh::new();
    build(&mut mesh, &[across()], &[], false).unwrap();
    let before = Geometry::of(&mesh).hash();
    let waypoints = [vec3(5.0, 1.0, 0.0)];
    let via = PipeDesc { waypoints: &waypoints, ..across() };
    let ball = |x: f32| {
        vec![Obstacle::sphere(vec3(5.0, 9.0, 0.0), 1.0), Obstacle::sphere(vec3(x, 1.0, 0.0), 0.1)]
    };
    for (desc, obstacles, grounded, cause) in [
        (across(), room(Vec3::Y), false, "the start is enclosed"),
        (across(), room(across().end), false, "the end is enclosed"),
        (
            across(),
            [&room(Vec3::Y)[..2], &room(Vec3::Y)[4..]].concat(),
            true,
            "the start is enclosed",
        ),
        (across(), ball(9.7), false, "the lead at the end runs into obstacles[1]"),
        (via.clone(), ball(5.0), false, "waypoints[0] is in or too near obstacles[1]"),
        (via, room(waypoints[0]), false, "waypoints[0]"),
    ] {
        let error = build(&mut mesh, &[desc], &obstacles, grounded).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoRoute);
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(Geometry::of(&mesh).hash(), before);
    }
}

#[test]
fn bad_obstacles_are_named_by_index() {
    let good = Obstacle::sphere(Vec3::Z * 5.0, 1.0);
    let axes = [Vec3::INFINITY; 3];
    for (bad, field) in [
        (Obstacle { shape: 3, ..good }, ".shape"),
        (Obstacle { radius: -1.0, ..good }, ".radius"),
        (Obstacle { center: Vec3::NAN, ..good }, ".center"),
        (Obstacle { shape: Obstacle::BOX, axes, ..good }, "'s axis"),
    ] {
        let error = build(&mut Mesh::new(), &[across()], &[good, good, bad], false).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        assert!(error.to_string().contains(&format!("obstacles[2]{field} is")), "{error}");
    }
    let error = build(&mut Mesh::new(), &[across()], &vec![good; 100_001], false).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn obstacles_with_no_thickness_still_block() {
    let middle = vec3(5.0, 1.0, 0.0);
    for thin in [
        block([5.0, -1.0, -2.0], [5.0, 3.0, 2.0]),
        block(middle.into(), middle.into()),
        Obstacle::capsule(middle - Vec3::Y, middle + Vec3::Y, 0.0),
    ] {
        route(&across(), &[thin], false);
    }
}

#[test]
fn every_space_gives_the_same_route() {
    let (desc, obstacles) = field(8, false);
    let expected = route(&desc, &obstacles, false);
    // Z is up, and a unit is a centimetre.
    let turn = Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::X);
    let mirror = Mat3::from_diagonal(vec3(-1.0, 1.0, 1.0));
    for (space, turn, scale) in [(Space::UNREAL, turn, 100.0), (Space::GLTF, mirror, 1.0)] {
        let place = |point: Vec3| turn * point * scale;
        let moved = |obstacle: &Obstacle| Obstacle {
            center: place(obstacle.center),
            axes: obstacle.axes.map(place),
            ..*obstacle
        };
        let desc = PipeDesc {
            start_direction: turn * desc.start_direction,
            end_direction: turn * desc.end_direction,
            ..between(place(desc.start), place(desc.end))
        };
        let mut mesh = mesh_in(space);
        build(&mut mesh, &[desc], &obstacles.iter().map(moved).collect::<Vec<_>>(), false).unwrap();
        for (station, expected) in stations(&mesh, 0).iter().zip(&expected) {
            assert!(station.position.distance(place(expected.position)) < 1e-3 * scale);
        }
    }
}

#[test]
fn a_warm_route_allocates_nothing_and_owes_nothing_to_the_last_one() {
    let (desc, obstacles) = field(2, false);
    let rebuild =
        |mesh: &mut Mesh| build(mesh, std::slice::from_ref(&desc), &obstacles, false).unwrap();
    let mut mesh = Mesh::new();
    build(&mut mesh, &[across()], &field(4, false).1[..3], false).unwrap();
    (0..2).for_each(|_| rebuild(&mut mesh));
    assert_eq!(allocations_in(|| rebuild(&mut mesh)), 0);
    let mut fresh = Mesh::new();
    rebuild(&mut fresh);
    assert_eq!(Geometry::of(&mesh), Geometry::of(&fresh));
}

#[test]
fn a_long_search_can_be_cancelled() {
    let mut obstacles = room(Vec3::Y);
    obstacles.resize(50_000, Obstacle::sphere(Vec3::Z * 99.0, 1.0));
    let calls = AtomicUsize::new(0);
    let mut options = Options::default();
    options.progress = Some(Arc::new(move |_| match calls.fetch_add(1, Ordering::Relaxed) {
        0..5 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    }));
    let mut mesh = Mesh::new();
    mesh.set_options(options).unwrap();
    let error = build(&mut mesh, &[across()], &obstacles, false).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Canceled);
}

#[test]
fn a_grounded_branch_does_not_climb_its_own_trunk() {
    for style in [Style::Hose, Style::Rigid] {
        let trunk =
            PipeDesc { start: Vec3::Y * 0.1, end: vec3(6.0, 0.1, 0.0), ..Default::default() };
        let branch = PipeDesc {
            start_direction: Vec3::NEG_Z,
            end_direction: Vec3::NEG_Z,
            tee: Some(Tee { axis: Vec3::X, radius: 0.1 }),
            style,
            ..between(vec3(3.0, 0.1, 3.0), vec3(3.0, 0.1, 0.0))
        };
        let (mut mesh, mut level) = (Mesh::new(), HeightGround(|_, _| 0.0));
        let site = Site { ground: Some(&mut level), ..Default::default() };
        pipe::build(&mut mesh, &[trunk, branch], site).unwrap();
        assert!(mesh.warnings().is_empty(), "{style:?}: {:?}", mesh.warnings());
        assert!((pipe::length(&mesh, 1).unwrap() - 3.0).abs() < 0.01, "{style:?}");
    }
}
