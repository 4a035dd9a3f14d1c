use std::f32::consts::{PI, TAU};

use meshkiln::glam::{Affine3, DVec3, Mat3, Vec3};
use meshkiln::pipe::{self, HeightGround, PipeDesc};
use meshkiln::{Attribute, Buffers, Error, ErrorKind, Format, Mesh, Space};
use meshkiln::{Ground, Hit, Ray};

use crate::support::{Geometry, allocations_in, assert_golden, mesh_in};

fn free(desc: &PipeDesc) -> Geometry {
    let mut mesh = Mesh::new();
    pipe::build(&mut mesh, desc, None).unwrap();
    Geometry::of(&mesh)
}

fn grounded(desc: &PipeDesc, height: impl FnMut(f32, f32) -> f32) -> Mesh {
    let mut mesh = Mesh::new();
    pipe::build(&mut mesh, desc, Some(&mut HeightGround(height))).unwrap();
    mesh
}

fn rings<'a>(pipe: &'a Geometry, desc: &PipeDesc) -> impl Iterator<Item = &'a [Vec3]> + use<'a> {
    pipe.positions.chunks(desc.sides as usize + 1).take(desc.segments as usize + 1)
}

fn centres(pipe: &Geometry, desc: &PipeDesc) -> Vec<Vec3> {
    rings(pipe, desc).map(|ring| ring[1..].iter().sum::<Vec3>() / desc.sides as f32).collect()
}

fn heights(mesh: &Mesh, desc: &PipeDesc) -> Vec<f32> {
    centres(&Geometry::of(mesh), desc).iter().map(|centre| centre.y).collect()
}

/// Along X from 0 to 10, one metre up.
fn straight() -> PipeDesc {
    let (start, end) = (Vec3::Y, Vec3::new(10.0, 1.0, 0.0));
    PipeDesc { start, end, segments: 40, height_smoothing_steps: 0, ..Default::default() }
}

fn random(rng: &mut fastrand::Rng) -> PipeDesc {
    let mut vector = |size: f32| Vec3::from([(); 3].map(|()| (rng.f32() - 0.5) * size));
    PipeDesc {
        start: vector(10.0) + Vec3::Y * 6.0,
        end: vector(10.0) + Vec3::Y * 6.0,
        start_direction: vector(3.0),
        end_direction: vector(3.0),
        start_lead: 0.1 + rng.f32(),
        end_lead: 0.1 + rng.f32(),
        segments: rng.i32(5..60),
        sides: rng.i32(3..40),
        smoothing_steps: rng.i32(0..20),
        height_smoothing_steps: rng.i32(0..20),
        caps: true,
        ..Default::default()
    }
}

/// The method of the manual, written plainly, on the plane y = 0.3 x - 0.4 z - 5.
fn plain_centres(desc: &PipeDesc) -> Vec<DVec3> {
    let n = desc.segments as usize;
    let out = desc.start_direction.as_dvec3().normalize() * f64::from(desc.start_lead);
    let back = desc.end_direction.as_dvec3().normalize() * f64::from(desc.end_lead);
    let (start, end) = (desc.start.as_dvec3(), desc.end.as_dvec3());
    let mut p = vec![start, start + out];
    p.extend(
        (0..=n - 4).map(|i| (start + out * 2.0).lerp(end - back * 2.0, i as f64 / (n - 4) as f64)),
    );
    p.extend([end - back, end]);
    for i in (0..desc.smoothing_steps).flat_map(|_| 2..=n - 2) {
        p[i] = p[i].midpoint(p[i - 1].midpoint(p[i + 1]));
    }
    let floor = |p: DVec3| 0.3 * p.x - 0.4 * p.z - 5.0 + f64::from(desc.radius) * 1.25f64.sqrt();
    (2..=n - 2).for_each(|i| p[i].y = floor(p[i]));
    for i in (0..desc.height_smoothing_steps).flat_map(|_| 2..=n - 2) {
        p[i].y = floor(p[i]).max((p[i - 1].y + p[i + 1].y) / 2.0);
    }
    p
}

#[test]
fn random_pipes_follow_the_method_and_are_watertight() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let desc = random(&mut rng);
        let pipe = Geometry::of(&grounded(&desc, |x, z| 0.3 * x - 0.4 * z - 5.0));
        let expected = plain_centres(&desc);
        for (i, (ring, centre)) in rings(&pipe, &desc).zip(&expected).enumerate() {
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
        assert_eq!(pipe.open_edges(), 0);
    }
}

#[test]
fn seven_sides_are_equally_wide() {
    let desc = PipeDesc { sides: 7, ..Default::default() };
    let pipe = free(&desc);
    assert_eq!(pipe.triangles.len(), 2 * 32 * 7);
    for side in rings(&pipe, &desc).flat_map(|ring| ring.windows(2)) {
        assert!((side[0].distance(side[1]) - 0.2 * libm::sinf(PI / 7.0)).abs() < 1e-6);
    }
}

#[test]
fn a_capped_straight_pipe_is_a_prism_that_faces_out() {
    for sides in [3, 16, 600] {
        let pipe = free(&PipeDesc { sides, caps: true, ..straight() });
        let section = sides as f32 / 2.0 * 0.01 * libm::sinf(TAU / sides as f32);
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
fn the_tube_touches_level_and_sloping_ground_without_sinking() {
    for (along, across) in [(0.0, 0.0), (0.0, 1.0), (-0.5, 0.0)] {
        let desc = PipeDesc { sides: 256, ..straight() };
        let ground = |x: f32, z: f32| along * x + across * z;
        let pipe = Geometry::of(&grounded(&desc, ground));
        for ring in rings(&pipe, &desc).take(38).skip(3) {
            let gap = ring.iter().map(|p| p.y - ground(p.x, p.z)).fold(f32::MAX, f32::min);
            assert!(gap.abs() < 1e-4, "{gap} on slope ({along}, {across})");
        }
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
        let firsts: Vec<usize> = (0..=32).map(|ring| ring * 17).collect();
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
fn a_hill_above_the_ports_is_climbed_unless_it_is_past_max_climb() {
    let hill = |x: f32, _| if (4.0..6.0).contains(&x) { 8.0 } else { 0.0 };
    assert!((heights(&grounded(&straight(), hill), &straight())[20] - 8.1).abs() < 1e-5);
    let low = PipeDesc { max_climb: Some(2.0), ..straight() };
    let tunnelled = grounded(&low, hill);
    assert!((heights(&tunnelled, &low)[20] - 0.1).abs() < 1e-5);
    assert!(tunnelled.warnings()[0].contains("Raise max_climb"));
}

#[test]
fn the_pipe_spans_a_gap_where_rays_miss() {
    let desc = PipeDesc { start: Vec3::Y * 6.0, end: Vec3::new(10.0, 6.0, 0.0), ..straight() };
    let mesh = grounded(&desc, |x, _| {
        if x < 3.0 {
            5.0
        } else if x > 7.0 {
            4.0
        } else {
            f32::NAN
        }
    });
    let heights = heights(&mesh, &desc);
    assert!(heights[2..39].windows(2).all(|pair| (-1e-5..0.08).contains(&(pair[0] - pair[1]))));
    assert!(!mesh.warnings().iter().any(|warning| warning.contains("no ray")));
}

#[test]
fn with_no_ground_at_all_it_warns_and_hangs_free() {
    let mesh = grounded(&PipeDesc::default(), |_, _| f32::NAN);
    assert!(mesh.warnings()[0].contains("no ray"));
    assert_eq!(Geometry::of(&mesh), free(&PipeDesc::default()));
}

#[test]
fn a_pipe_that_folds_warns_and_few_others_do() {
    let mut rng = fastrand::Rng::with_seed(4);
    let (mut folded, mut false_alarms) = (0, 0);
    for _ in 0..400 {
        let (desc, mut mesh) =
            (PipeDesc { sides: 32, caps: false, ..random(&mut rng) }, Mesh::new());
        pipe::build(&mut mesh, &desc, None).unwrap();
        let pipe = Geometry::of(&mesh);
        let faces_in = |(triangle, [a, b, c]): (&[u32; 3], [Vec3; 3])| {
            triangle.iter().all(|&i| (b - a).cross(c - a).dot(pipe.normals[i as usize]) < 0.0)
        };
        let folds = pipe.triangles.iter().zip(pipe.corners()).any(faces_in);
        let warns = mesh.warnings().iter().any(|warning| warning.contains("folds"));
        assert!(warns || !folds, "{desc:?}");
        folded += i32::from(folds);
        false_alarms += i32::from(warns && !folds);
    }
    assert!((20..300).contains(&folded) && false_alarms < folded / 2, "{folded}, {false_alarms}");
    assert!(grounded(&PipeDesc::default(), |_, _| 0.0).warnings().is_empty());
}

#[test]
fn a_buried_lead_is_a_warning() {
    let mesh = grounded(&straight(), |x, _| x / 5.0);
    assert!(!mesh.warnings().iter().any(|warning| warning.contains("the start")));
    assert!(mesh.warnings()[0].contains("the end is 0.950 m under"));
}

#[test]
fn a_moved_rotated_scaled_or_mirrored_object_shows_the_same_pipe_in_the_world() {
    let desc = PipeDesc {
        caps: true,
        start: Vec3::new(0.0, 0.2, 0.0),
        end: Vec3::new(5.0, 0.7, 2.0),
        ..Default::default()
    };
    let slope = |x: f32, _| x / 10.0;
    let world = Geometry::of(&grounded(&desc, slope));
    for scale in [Vec3::ONE, Vec3::new(2.0, 0.5, 3.0), Vec3::new(-2.0, 1.0, 1.0)] {
        let axes = Mat3::from_cols(Vec3::new(0.6, 0.8, 0.0), Vec3::Z, Vec3::new(0.8, -0.6, 0.0));
        let object = Affine3::from_mat3_translation(
            axes * Mat3::from_diagonal(scale),
            Vec3::new(7.0, -3.0, 2.0),
        );
        let local =
            Geometry::of(&grounded(&PipeDesc { local_to_world: Some(object), ..desc }, slope));
        for (local, world) in local.positions.iter().zip(&world.positions) {
            assert!(object.transform_point3(*local).distance(*world) < 1e-5);
        }
        assert!(
            (local.volume() * f64::from(scale.element_product().abs()) / world.volume() - 1.0)
                .abs()
                < 1e-3
        );
        local.assert_frames_follow_the_faces();
    }
}

#[test]
fn ports_rays_and_hits_are_in_the_meshs_space() {
    let unreal = |p: Vec3| Vec3::new(p.z, p.x, p.y);
    let object =
        Affine3::from_mat3_translation(Mat3::from_diagonal(Vec3::new(1.0, 2.0, 4.0)), Vec3::X);
    let unity = PipeDesc { local_to_world: Some(object), ..Default::default() };
    let desc = PipeDesc {
        start: unreal(unity.start) * 100.0,
        end: unreal(unity.end) * 100.0,
        start_direction: Vec3::Y,
        end_direction: Vec3::Y,
        local_to_world: Some(Affine3::from_mat3_translation(
            Mat3::from_diagonal(Vec3::new(4.0, 1.0, 2.0)),
            Vec3::Y * 100.0,
        )),
        ..unity
    };
    let mut mesh = mesh_in(Space::UNREAL);
    let answer = |ray: &Ray| {
        assert_eq!(ray.direction, Vec3::NEG_Z);
        Hit { point: ray.origin.with_z(-ray.origin.y / 2.0), normal: Vec3::new(0.0, 0.5, 1.0) }
    };
    let hits: Vec<Hit> = pipe::rays(&mut mesh, &desc).unwrap().iter().map(answer).collect();
    assert_eq!((hits.len(), mesh.vertex_count()), (31, 0));
    pipe::build(&mut mesh, &desc, Some(&mut hits.as_slice())).unwrap();
    let expected = Geometry::of(&grounded(&unity, |x, _| -x / 2.0));
    for (got, expected) in Geometry::of(&mesh).positions.iter().zip(expected.positions) {
        assert!(got.distance(unreal(expected) * 100.0) < 1e-2);
    }
}

#[test]
fn degenerate_layouts_give_sound_meshes() {
    for end in [Vec3::ZERO, Vec3::X, Vec3::NEG_X * 5.0, Vec3::splat(1e9)] {
        for (end_direction, lead) in
            [(Vec3::X, 0.25), (Vec3::NEG_X, 0.25), (Vec3::Y * 1e-30, 1e-9), (Vec3::Z, 1e9)]
        {
            for smoothing_steps in [0, 10] {
                let (start, start_lead, end_lead) = (Vec3::ZERO, lead, lead);
                let desc = PipeDesc {
                    start,
                    end,
                    end_direction,
                    start_lead,
                    end_lead,
                    smoothing_steps,
                    caps: true,
                    ..Default::default()
                };
                assert_eq!(free(&desc).open_edges(), 0);
            }
        }
    }
}

#[test]
fn bad_input_names_its_field_and_keeps_the_last_mesh() {
    struct Broken;
    impl Ground for Broken {
        fn cast(&mut self, _: &[Ray], _: &mut [Hit]) -> Result<(), Error> {
            Err(Error::new(ErrorKind::Io, "no physics"))
        }
    }
    let good = PipeDesc::default();
    let mut mesh = grounded(&good, |_, _| 0.0);
    let before = Geometry::of(&mesh);
    let mut refused = |desc: &PipeDesc, ground: Option<&mut dyn Ground>, words: &str| {
        let message = pipe::build(&mut mesh, desc, ground).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
        assert_eq!(Geometry::of(&mesh), before);
    };
    for (desc, words) in [
        (PipeDesc { start: Vec3::NAN, ..good }, "start is (NaN"),
        (PipeDesc { end: Vec3::INFINITY, ..good }, "end is (inf"),
        (PipeDesc { start_direction: Vec3::ZERO, ..good }, "start_direction"),
        (PipeDesc { end_direction: Vec3::NAN, ..good }, "end_direction"),
        (PipeDesc { end_lead: -1.0, ..good }, "end_lead is -1.0"),
        (PipeDesc { segments: 4, ..good }, "segments is 4"),
        (PipeDesc { sides: -3, ..good }, "sides is -3"),
        (PipeDesc { segments: 1_000_000, sides: 4096, ..good }, "the limit is 268435456"),
        (PipeDesc { segments: 1_000_000, smoothing_steps: 99_999, ..good }, "smoothing_steps"),
        (PipeDesc { radius: 0.0, ..good }, "radius is 0.0"),
        (PipeDesc { max_climb: Some(f32::NAN), ..good }, "max_climb"),
        (PipeDesc { local_to_world: Some(Affine3::ZERO), ..good }, "local_to_world"),
    ] {
        refused(&desc, None, words);
    }
    refused(&good, Some(&mut Broken), "no physics");
    refused(&good, Some(&mut [Hit::default(); 30].as_slice()), "30 hits for 31 rays");
    refused(&good, Some(&mut [Hit { point: Vec3::NAN, normal: Vec3::Y }; 31].as_slice()), "point");
    refused(&good, Some(&mut [Hit { point: Vec3::Y, normal: Vec3::NAN }; 31].as_slice()), "normal");
}

#[test]
fn a_warm_mesh_allocates_nothing() {
    let mut mesh = Mesh::new();
    let mut vertices = vec![[0.0f32; 3]; 33 * 17];
    let mut frame = |step: i32| {
        let desc = PipeDesc { end: Vec3::new(step as f32, 1.0, 4.0), ..Default::default() };
        pipe::build(&mut mesh, &desc, Some(&mut HeightGround(|_, _| 0.0))).unwrap();
        let layout = [(Attribute::Position, Format::Float32x3)];
        mesh.write(Buffers::new().vertices(&mut vertices, &layout)).unwrap();
    };
    (0..2).for_each(&mut frame);
    assert_eq!(allocations_in(|| (2..9).for_each(&mut frame)), 0);
}

#[test]
fn a_pipe_has_the_same_bits_everywhere() {
    assert_golden(0xe006_fcb0_4ed7_3d7b, |mesh| {
        let desc = PipeDesc {
            caps: true,
            sides: 7,
            end_direction: Vec3::new(1.0, 2.0, 3.0),
            ..Default::default()
        };
        pipe::build(mesh, &desc, Some(&mut HeightGround(|x: f32, z: f32| x * z / 40.0))).unwrap();
    });
}
