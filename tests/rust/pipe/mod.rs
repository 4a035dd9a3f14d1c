//! What holds for a build as a whole: frames of reference, batches, bad input and memory.

mod course;
mod layouts;
mod route;
mod tube;

use std::ops::ControlFlow;
use std::slice::from_ref;
use std::sync::{Arc, Mutex};

use meshkiln::glam::{Affine3, Mat3, Vec2, Vec3};
use meshkiln::pipe::{self, HeightGround, Obstacle, PipeDesc, Site, Station, Style, Tee};
use meshkiln::{Attribute, Buffers, Error, ErrorKind, Format, Mesh, Options, SimdLevel, Space};
use meshkiln::{Ground, Hit, Ray};

use crate::support::{Geometry, allocations_in, assert_golden, mesh_in};

/// A concave profile, with points in a row along its foot.
const RAIL: [Vec2; 9] = [
    Vec2::new(-1.0, -1.0),
    Vec2::new(0.0, -1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(1.0, -0.5),
    Vec2::new(0.25, -0.5),
    Vec2::new(0.25, 1.0),
    Vec2::new(-0.25, 1.0),
    Vec2::new(-0.25, -0.5),
    Vec2::new(-1.0, -0.5),
];

fn on(ground: &mut dyn Ground) -> Site<'_> {
    Site { ground: Some(ground), ..Site::default() }
}

fn built(pipes: &[PipeDesc], site: Site) -> Mesh {
    let mut mesh = Mesh::new();
    pipe::build(&mut mesh, pipes, site).unwrap();
    mesh
}

fn free(desc: &PipeDesc) -> Geometry {
    Geometry::of(&built(from_ref(desc), Site::default()))
}

fn station(mesh: &Mesh, index: usize, distance: f32) -> Station {
    let mut out = [Station::default()];
    pipe::sample(mesh, index, &[distance], &mut out).unwrap();
    out[0]
}

fn gentle() -> impl Ground {
    HeightGround(|x: f32, z: f32| x * z / 400.0)
}

/// One of each kind.
fn assortment() -> [PipeDesc<'static>; 5] {
    const CORNERS: [Vec3; 2] = [Vec3::new(3.0, 1.5, 1.0), Vec3::new(2.0, 2.5, 4.0)];
    let capped = PipeDesc { caps: true, ..Default::default() };
    let tee = Some(Tee { axis: Vec3::new(0.0, 1.0, 3.0), radius: 0.15 });
    [
        PipeDesc { sides: 7, end_direction: Vec3::new(1.0, 2.0, 3.0), ..capped },
        PipeDesc { radii: &[1.0, 2.0, 0.5], tolerance: 0.01, tee, ..capped },
        PipeDesc {
            style: Style::Rigid,
            waypoints: &CORNERS,
            profile: &RAIL,
            flanges: true,
            ..capped
        },
        PipeDesc { waypoints: &CORNERS, closed: true, sides: 11, ..capped },
        PipeDesc {
            elevation: 0.4,
            support_spacing: 1.0,
            flanges: true,
            flange_spacing: 1.5,
            ..capped
        },
    ]
}

#[test]
fn a_batch_is_its_pipes_one_by_one_and_casts_once() {
    struct Counted(usize);
    impl Ground for Counted {
        fn cast(&mut self, rays: &[Ray], hits: &mut [Hit]) -> Result<(), Error> {
            self.0 += 1;
            gentle().cast(rays, hits)
        }
    }
    let mut ground = Counted(0);
    let batch = built(&assortment(), on(&mut ground));
    assert_eq!((ground.0, batch.submeshes().len()), (1, 1));
    let (all, mut vertices, mut triangles) = (Geometry::of(&batch), 0, Vec::new());
    for (index, desc) in assortment().iter().enumerate() {
        let mesh = built(from_ref(desc), on(&mut gentle()));
        let one = Geometry::of(&mesh);
        let range = vertices..vertices + one.positions.len();
        assert_eq!(all.positions[range.clone()], one.positions);
        assert_eq!(all.normals[range.clone()], one.normals);
        assert_eq!(all.uvs[range.clone()], one.uvs);
        assert_eq!(pipe::length(&batch, index), pipe::length(&mesh, 0));
        assert_eq!(station(&batch, index, 1.3), station(&mesh, 0, 1.3));
        triangles.extend(one.triangles.iter().map(|corners| corners.map(|i| i + vertices as u32)));
        vertices = range.end;
    }
    assert_eq!((all.positions.len(), all.triangles), (vertices, triangles));
    assert_eq!(built(&[], on(&mut ground)).vertex_count(), 0);
}

#[test]
fn a_batch_names_the_pipe_in_errors_and_warnings() {
    let mut pipes = [PipeDesc::default(), PipeDesc { start: Vec3::NEG_Y, ..Default::default() }];
    let mut mesh = built(&pipes, on(&mut gentle()));
    assert!(mesh.warnings()[0].starts_with("pipe 1: "), "{:?}", mesh.warnings());
    pipes[1].sides = 2;
    let error = pipe::build(&mut mesh, &pipes, Site::default()).unwrap_err();
    assert!(error.to_string().starts_with("pipe 1: sides is 2"), "{error}");
}

#[test]
fn what_would_silently_mislead_is_warned_of() {
    let warns = |pipes: &[PipeDesc], obstacles: &[Obstacle], words: &[&str]| {
        let mesh = built(pipes, Site { obstacles, ..Site::default() });
        let said = mesh.warnings();
        let is_right = said.iter().zip(words).all(|(warning, words)| warning.contains(words));
        assert!(is_right && said.len() == words.len(), "{said:?} for {words:?}");
    };
    let plain = PipeDesc { end: Vec3::new(9.0, 0.5, 2.0), ..Default::default() };
    let teed = |axis| [PipeDesc { tee: Some(Tee { axis, radius: 0.1 }), ..plain.clone() }];
    warns(&teed(Vec3::new(-3.0, 0.0, 0.1)), &[], &["tee's axis is parallel"]);
    warns(&teed(Vec3::new(1.0, 0.0, 1.0)), &[], &[]);

    let routed = [PipeDesc { routed: true, ..plain.clone() }];
    let far = Obstacle::sphere(Vec3::splat(50.0), 1.0);
    warns(from_ref(&plain), &[far], &["no pipe is routed"]);
    let aside = PipeDesc { start: Vec3::Z * 20.0, end: Vec3::new(5.0, 0.0, 20.0), ..plain.clone() };
    warns(&[routed[0].clone(), aside], &[far], &[]);
    warns(&[], &[far], &[]);

    let cube = |center| Obstacle::cuboid(center, Mat3::IDENTITY, Vec3::splat(2.0));
    for shape in [cube, |center| Obstacle::sphere(center, 1.0)] {
        let (start, end) = (plain.start, plain.end);
        warns(&routed, &[far, shape(start + Vec3::X)], &["start faces into obstacles[1]"]);
        warns(&routed, &[shape(end - Vec3::X)], &["end faces into obstacles[0]"]);
        warns(&routed, &[shape(start - Vec3::X), shape(end + Vec3::X)], &[]);
        warns(&routed, &[shape(start), shape(end)], &[]);
    }
}

#[test]
fn a_batch_reports_progress_that_never_goes_back() {
    let shares = Arc::new(Mutex::new(Vec::new()));
    let (mut options, mut mesh, seen) = (Options::default(), Mesh::new(), shares.clone());
    options.progress = Some(Arc::new(move |share| {
        seen.lock().unwrap().push(share);
        ControlFlow::Continue(())
    }));
    mesh.set_options(options).unwrap();
    pipe::build(&mut mesh, &vec![PipeDesc::default(); 200], on(&mut gentle())).unwrap();
    let shares = shares.lock().unwrap();
    assert!(shares.is_sorted() && (0.9..=1.0).contains(shares.last().unwrap()), "{shares:?}");
}

#[test]
fn routed_pipes_keep_clear_of_the_earlier_ones_near_and_far() {
    let routed = |start: Vec3, direction: Vec3, length: f32| PipeDesc {
        start,
        end: start + direction * length,
        start_direction: direction,
        end_direction: direction,
        style: Style::Rigid,
        routed: true,
        ..Default::default()
    };
    // One long pipe, and short ones in pairs that cross it and each other.
    let mut pipes = vec![routed(Vec3::new(-5.0, 1.0, 0.0), Vec3::X, 700.0)];
    for x in (0..60).map(|pair| pair as f32 * 11.0) {
        pipes.push(routed(Vec3::new(x, 1.0, -3.0), Vec3::Z, 9.0));
        pipes.push(routed(Vec3::new(x - 3.0, 1.0, 3.0), Vec3::X, 6.0));
    }
    for mesh in [built(&pipes, Site::default()), built(&pipes, on(&mut HeightGround(|_, _| 0.0)))] {
        let line = |index| {
            let (mesh, length) = (&mesh, pipe::length(&mesh, index).unwrap());
            (0..=200).map(move |i| station(mesh, index, length * i as f32 / 200.0).position)
        };
        for index in (1..pipes.len()).step_by(2) {
            let second: Vec<Vec3> = line(index + 1).collect();
            for point in line(index) {
                assert!(point.with_x(0.0).distance(Vec3::Y) > 0.29, "pipe {index} at {point}");
                assert!(second.iter().all(|other| other.distance(point) > 0.29), "pipe {index}");
            }
        }
    }
}

#[test]
fn stations_lie_on_the_rings_and_between_them() {
    let desc = PipeDesc { radii: &[1.0, 3.0], ..Default::default() };
    let mut mesh = built(from_ref(&desc), Site::default());
    let rings = Geometry::of(&mesh).positions;
    let centres: Vec<Vec3> = rings.chunks(17).map(|ring| ring[0].midpoint(ring[8])).collect();
    let (length, mut way) = (pipe::length(&mesh, 0).unwrap(), 0.0);
    for [from, to] in centres.array_windows() {
        let distance = way + from.distance(*to) / 4.0;
        let found = station(&mesh, 0, distance);
        assert!(found.position.distance(from.lerp(*to, 0.25)) < 1e-5);
        assert!(
            found.direction.is_normalized() && found.direction.dot((to - from).normalize()) > 0.98
        );
        assert!((found.radius - (0.1 + 0.2 * distance / length)).abs() < 1e-5);
        way += from.distance(*to);
    }
    assert!((length - way).abs() < 1e-5);
    assert_eq!([-1.0, 99.0].map(|at| station(&mesh, 0, at).position), [desc.start, desc.end]);

    let refusal = |result: Result<(), Error>| result.unwrap_err().to_string();
    let out = &mut [Station::default()];
    assert!(refusal(pipe::sample(&mesh, 1, &[0.0], out)).contains("no pipe 1"));
    assert!(refusal(pipe::sample(&mesh, 0, &[f32::NAN], out)).contains("NaN"));
    assert!(refusal(pipe::sample(&mesh, 0, &[], out)).contains("0 distances"));
    assert!(refusal(pipe::sample(&Mesh::new(), 0, &[0.0], out)).contains("no pipes"));

    pipe::build(&mut mesh, &assortment()[3..4], Site::default()).unwrap();
    let length = pipe::length(&mesh, 0).unwrap();
    for laps in [-2.0, 1.0] {
        let again = station(&mesh, 0, 1.0 + laps * length).position;
        assert!(again.distance(station(&mesh, 0, 1.0).position) < 1e-4);
    }
}

#[test]
fn the_topology_changes_exactly_when_the_indices_do() {
    let plain = PipeDesc::default();
    let wider = RAIL.map(|point| point * Vec2::new(2.0, 1.0));
    let octagon =
        [(2., 1.), (1., 2.), (-1., 2.), (-2., 1.), (-2., -1.), (-1., -2.), (1., -2.), (2., -1.)]
            .map(Vec2::from);
    let mut builds = vec![
        vec![plain.clone()],
        vec![PipeDesc { radius: 0.05, radii: &[1.0, 2.0], end: Vec3::splat(4.0), ..plain }],
        vec![PipeDesc { caps: true, ..plain }],
        vec![PipeDesc { segments: 16, sides: 32, ..plain }],
        vec![PipeDesc { segments: 15, ..plain }, PipeDesc { segments: 16, ..plain }],
        vec![PipeDesc { segments: 16, ..plain }, PipeDesc { segments: 15, ..plain }],
        vec![PipeDesc { sides: 15, ..plain }],
    ];
    builds.extend([&RAIL[..], &wider, &octagon].map(|profile| vec![PipeDesc { profile, ..plain }]));
    for (a, b) in builds.iter().flat_map(|a| builds.iter().map(move |b| (a, b))) {
        let mut mesh = built(a, Site::default());
        let (topology, before) = (mesh.topology(), Geometry::of(&mesh).triangles);
        pipe::build(&mut mesh, b, Site::default()).unwrap();
        assert_eq!(mesh.topology() == topology, Geometry::of(&mesh).triangles == before);
    }
}

fn placements() -> [Affine3; 5] {
    let axes = Mat3::from_cols(Vec3::new(0.6, 0.8, 0.0), Vec3::Z, Vec3::new(0.8, -0.6, 0.0));
    [[1.0; 3], [2.0; 3], [-2.0, 2.0, 2.0], [2.0, 0.5, 3.0], [-2.0, 1.0, 1.0]].map(|scale| {
        Affine3::from_mat3_translation(
            axes * Mat3::from_diagonal(scale.into()),
            Vec3::new(7.0, -3.0, 2.0),
        )
    })
}

#[test]
fn a_moved_rotated_scaled_or_mirrored_object_shows_the_same_pipes_in_the_world() {
    let in_world = built(&assortment(), on(&mut gentle()));
    let world = Geometry::of(&in_world);
    for object in placements() {
        let mesh = built(&assortment(), Site { local_to_world: Some(object), ..on(&mut gentle()) });
        let (local, volume) = (Geometry::of(&mesh), object.matrix3.determinant());
        for (i, position) in local.positions.iter().enumerate() {
            assert!(object.transform_point3(*position).distance(world.positions[i]) < 1e-5);
            let normal = (object.matrix3.transpose() * world.normals[i]).normalize();
            assert!(
                local.normals[i].distance(normal) < 1e-4
                    && local.uvs[i].distance(world.uvs[i]) < 1e-4
            );
            assert_eq!(local.tangents[i][3], volume.signum());
        }
        assert!((local.volume() * f64::from(volume.abs()) / world.volume() - 1.0).abs() < 1e-3);
        assert_eq!((local.open_edges(), station(&mesh, 2, 1.0)), (0, station(&in_world, 2, 1.0)));
    }
}

#[test]
fn packed_vertices_have_the_bits_of_separate_streams() {
    use Attribute::{Normal, Position, Tangent, Uv0};
    let (position, normal) = ((Position, Format::Float32x3), (Normal, Format::Float32x3));
    let (tangent, uv) = ((Tangent, Format::Float32x4), (Uv0, Format::Float32x2));
    for simd in SimdLevel::available() {
        for local_to_world in placements().map(Some).into_iter().chain([None]) {
            let (mut options, mut mesh) = (Options::default(), Mesh::new());
            options.simd = simd;
            mesh.set_options(options).unwrap();
            pipe::build(&mut mesh, &assortment(), Site { local_to_world, ..on(&mut gentle()) })
                .unwrap();
            let apart = Geometry::of(&mesh);
            for layout in [
                &[position, normal, uv][..],
                &[position, normal, tangent, uv],
                &[normal, position, uv],
            ] {
                let words = |i: usize, attribute| match attribute {
                    Position => apart.positions[i].to_array().to_vec(),
                    Normal => apart.normals[i].to_array().to_vec(),
                    Tangent => apart.tangents[i].to_vec(),
                    _ => apart.uvs[i].to_array().to_vec(),
                };
                let vertex = |i| layout.iter().flat_map(move |&(attribute, _)| words(i, attribute));
                let expected: Vec<u32> =
                    (0..mesh.vertex_count()).flat_map(vertex).map(f32::to_bits).collect();
                let mut packed = vec![u32::MAX; expected.len()];
                mesh.write(Buffers::new().vertices(&mut packed, layout)).unwrap();
                assert!(packed == expected, "{layout:?} with {}", simd.name());
            }
        }
    }
}

#[test]
fn a_large_batch_is_its_pipes_one_by_one_at_any_alignment() {
    use Attribute::{Normal, Position, Tangent, Uv0};
    let (position, normal) = ((Position, Format::Float32x3), (Normal, Format::Float32x3));
    let (tangent, uv) = ((Tangent, Format::Float32x4), (Uv0, Format::Float32x2));
    let wide = PipeDesc { segments: 400, sides: 301, caps: true, ..Default::default() };
    let narrow = PipeDesc { segments: 9000, sides: 7, caps: true, ..Default::default() };
    let tapered = PipeDesc { radii: &[1.0, 2.0], flanges: true, ..Default::default() };
    let railed = PipeDesc { profile: &RAIL, caps: true, ..Default::default() };
    let pipes = [tapered, narrow, wide.clone(), railed, wide];
    let (short, long) = (&[position, normal, uv][..], &[position, normal, tangent, uv][..]);
    let cases = [
        (Space::UNITY, short, 0),
        (Space::UNITY, long, 0),
        (Space::UNITY, short, 1),
        (Space::GLTF, short, 3),
    ];
    for (space, layout, misalignment) in cases {
        let written = |pipes: &[PipeDesc]| {
            let mut mesh = mesh_in(space);
            pipe::build(&mut mesh, pipes, Site::default()).unwrap();
            let lens = [mesh.vertex_count() * 4 * (layout.len() - 1), mesh.index_count()];
            let mut buffers = lens.map(|len| vec![u32::MAX; len + 7]);
            let [vertices, indices] = buffers.each_mut().map(|words| {
                let (skip, len) = (words.as_ptr().align_offset(16) + misalignment, words.len() - 7);
                &mut words[skip..][..len]
            });
            mesh.write(Buffers::new().vertices(vertices, layout).indices32(indices)).unwrap();
            (vertices.to_vec(), indices.to_vec(), mesh.vertex_count() as u32)
        };
        let mut expected = (Vec::new(), Vec::new(), 0);
        for (vertices, indices, count) in pipes.chunks(1).map(written) {
            expected.0.extend(vertices);
            expected.1.extend(indices.iter().map(|index| index + expected.2));
            expected.2 += count;
        }
        assert!(written(&pipes) == expected, "{layout:?}, {misalignment} words off");
    }
}

#[test]
fn ports_rays_and_hits_are_in_the_meshs_space() {
    let unreal = |p: Vec3| Vec3::new(p.z, p.x, p.y);
    let object =
        Affine3::from_mat3_translation(Mat3::from_diagonal(Vec3::new(1.0, 2.0, 4.0)), Vec3::X);
    let unity = PipeDesc { waypoints: &[Vec3::new(2.5, 0.0, 0.5)], ..Default::default() };
    let desc = PipeDesc {
        start: unreal(unity.start) * 100.0,
        end: unreal(unity.end) * 100.0,
        start_direction: Vec3::Y,
        end_direction: Vec3::Y,
        waypoints: &[unreal(unity.waypoints[0]) * 100.0],
        ..unity
    };
    let local_to_world = Some(Affine3::from_mat3_translation(
        Mat3::from_diagonal(Vec3::new(4.0, 1.0, 2.0)),
        Vec3::Y * 100.0,
    ));
    let mut mesh = mesh_in(Space::UNREAL);
    let answer = |ray: &Ray| {
        assert_eq!(ray.direction, Vec3::NEG_Z);
        Hit { point: ray.origin.with_z(-ray.origin.y / 2.0), normal: Vec3::new(0.0, 0.5, 1.0) }
    };
    let hits: Vec<Hit> = pipe::rays(&mut mesh, from_ref(&desc), Site::default())
        .unwrap()
        .iter()
        .map(answer)
        .collect();
    assert_eq!(mesh.vertex_count(), 0);
    pipe::build(&mut mesh, &[desc], Site { local_to_world, ..on(&mut hits.as_slice()) }).unwrap();
    let mut slope = HeightGround(|x: f32, _| -x / 2.0);
    let in_unity = built(&[unity], Site { local_to_world: Some(object), ..on(&mut slope) });
    let (got, expected) = (station(&mesh, 0, 2.0), station(&in_unity, 0, 2.0));
    assert!(got.position.distance(unreal(expected.position) * 100.0) < 1e-2);
    assert!(got.direction.distance(unreal(expected.direction)) < 1e-3);
    let expected = Geometry::of(&in_unity);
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
    let mut mesh = built(from_ref(&good), on(&mut gentle()));
    let count = pipe::rays(&mut mesh, from_ref(&good), Site::default()).unwrap().len();
    let before = Geometry::of(&mesh);
    let mut refused = |desc: &PipeDesc, site: Site, words: &str| {
        let message = pipe::build(&mut mesh, from_ref(desc), site).unwrap_err().to_string();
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
        (PipeDesc { waypoints: &[Vec3::X, Vec3::NAN], ..good }, "waypoints[1] is (NaN"),
        (PipeDesc { radii: &[1.0, 1.0, 0.0], ..good }, "radii[2] is 0.0"),
        (PipeDesc { radii: &vec![1.0; 100_001], ..good }, "radii has 100001 items"),
        (PipeDesc { profile: &[Vec2::X, Vec2::Y, Vec2::NAN], ..good }, "profile[2] is NaN"),
        (PipeDesc { profile: &[Vec2::X, Vec2::Y, Vec2::X], ..good }, "3 different points"),
        (PipeDesc { profile: &[Vec2::X, Vec2::NEG_X, Vec2::ZERO], ..good }, "crosses itself"),
        (
            PipeDesc { profile: &[Vec2::ZERO, Vec2::ONE, Vec2::X, Vec2::Y], ..good },
            "point 0 meets the edge from point 2",
        ),
        (PipeDesc { flange_spacing: -1.0, ..good }, "flange_spacing is -1.0"),
        (PipeDesc { flanges: true, flange_spacing: 1e-9, radius: 1e-9, ..good }, "its flanges"),
        (PipeDesc { tee: Some(Tee { axis: Vec3::ZERO, radius: 1.0 }), ..good }, "tee's axis"),
    ] {
        refused(&desc, Site::default(), words);
    }
    refused(
        &good,
        Site { local_to_world: Some(Affine3::ZERO), ..Site::default() },
        "local_to_world",
    );
    refused(&good, on(&mut Broken), "no physics");
    refused(&good, on(&mut [Hit::default(); 2].as_slice()), &format!("2 hits for {count} rays"));
    for (point, normal, words) in [(Vec3::NAN, Vec3::Y, "point"), (Vec3::Y, Vec3::NAN, "normal")] {
        refused(&good, on(&mut vec![Hit { point, normal }; count].as_slice()), words);
    }
}

#[test]
fn the_budget_counts_every_pipe_and_fitting() {
    let need = built(&assortment(), on(&mut gentle())).vertex_count() as u32;
    for (max_vertices, outcome) in [(need, Ok(())), (need - 1, Err(ErrorKind::TooLarge))] {
        let (mut options, mut mesh) = (Options::default(), Mesh::new());
        options.max_vertices = max_vertices;
        mesh.set_options(options).unwrap();
        let result = pipe::build(&mut mesh, &assortment(), on(&mut gentle()));
        assert_eq!(result.map_err(|error| error.kind()), outcome);
    }
}

#[test]
fn a_warm_mesh_allocates_nothing() {
    let (mut mesh, mut vertices) = (Mesh::new(), vec![[0.0f32; 3]; 50_000]);
    let mut frame = |step: i32| {
        let profile = RAIL.map(|point| point * (1.0 + step as f32 / 1e3));
        let (start, end) = (Vec3::new(2.0, 0.5, -9.0), Vec3::new(7.0, 0.5, -6.0));
        let [a, b, c, d, e] = assortment();
        let routed =
            PipeDesc { start, end, routed: true, style: Style::Rigid, ..Default::default() };
        let pipes = [PipeDesc { profile: &profile, ..a }, b, c, d, e, routed];
        pipe::build(&mut mesh, &pipes, on(&mut gentle())).unwrap();
        assert_eq!(mesh.warnings(), []);
        let layout = [(Attribute::Position, Format::Float32x3)];
        mesh.write(Buffers::new().vertices(&mut vertices, &layout)).unwrap();
    };
    (1..3).for_each(&mut frame);
    assert_eq!(allocations_in(|| (3..10).for_each(&mut frame)), 0);
}

#[test]
fn pipes_have_the_same_bits_everywhere() {
    assert_golden(0x9f51_80b1_8427_981d, |mesh| {
        pipe::build(mesh, &assortment(), on(&mut gentle())).unwrap()
    });
    assert_golden(0xcdba_8e08_2cb1_37b2, |mesh| {
        let site = Site { local_to_world: Some(placements()[2]), ..Site::default() };
        pipe::build(mesh, &assortment(), site).unwrap();
    });
}
