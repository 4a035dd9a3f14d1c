//! Queries, against a search of every triangle that the mesh writes.

use fastrand::Rng;
use meshkiln::glam::{Affine3, DVec3, Mat3, Vec3};
use meshkiln::pipe::{self, PipeDesc, Site};
use meshkiln::terrain::{self, Query, TerrainDesc};
use meshkiln::{Bounds, ErrorKind, Hit, Mesh, Options, Ray, Space};

use crate::support::{Geometry, allocations_in, mesh_in};

const SPACES: [Space; 4] = [Space::UNITY, Space::GLTF, Space::GODOT, Space::UNREAL];

fn hills() -> TerrainDesc<'static> {
    TerrainDesc {
        rows: 20,
        columns: 37,
        cell_size: 0.7,
        height: 6.0,
        octaves: 3,
        ..Default::default()
    }
}

/// Each kind of mesh, in each space, and the way up there.
fn terrains() -> impl Iterator<Item = (Mesh, Vec3)> {
    let kinds = [
        hills(),
        TerrainDesc { rows: 1, columns: 3, height: -2.0, ..hills() },
        TerrainDesc { columns: 36, lod: 2, neighbor_lods: [0, 1, 2, 1], ..hills() },
        TerrainDesc { max_error: 0.3, ..hills() },
        TerrainDesc { rows: 9, flat_shading: true, ..hills() },
    ];
    kinds.into_iter().flat_map(|desc| {
        SPACES.map(|space| {
            let up = if space == Space::UNREAL { Vec3::Z } else { Vec3::Y };
            (built(&desc, space), up)
        })
    })
}

fn built(desc: &TerrainDesc, space: Space) -> Mesh {
    let mut mesh = mesh_in(space);
    terrain::build(&mut mesh, desc).unwrap();
    mesh
}

fn triangles(mesh: &Mesh) -> Vec<[Vec3; 3]> {
    let Geometry { positions, triangles, .. } = Geometry::of(mesh);
    triangles.iter().map(|corners| corners.map(|i| positions[i as usize])).collect()
}

/// Meets each triangle's plane, and keeps the nearest point that is inside all three edges.
fn naive(triangles: &[[Vec3; 3]], ray: Ray, up: Vec3) -> Option<Hit> {
    let (origin, direction) = (ray.origin.as_dvec3(), ray.direction.as_dvec3());
    let hits = triangles.iter().filter_map(|corners| {
        let [a, b, c] = corners.map(DVec3::from);
        let normal = (b - a).cross(c - a).normalize();
        let distance = (a - origin).dot(normal) / direction.dot(normal);
        let point = origin + direction * distance;
        let is_inside =
            |(from, to): (DVec3, DVec3)| (to - from).cross(point - from).dot(normal) >= 0.0;
        let normal = normal.as_vec3() * normal.as_vec3().dot(up).signum();
        (distance >= 0.0 && [(a, b), (b, c), (c, a)].into_iter().all(is_inside))
            .then_some((distance, Hit { point: point.as_vec3(), normal }))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, hit)| hit)
}

/// A point in `bounds`, grown by `more` times its size on each side.
fn around(bounds: Bounds, more: f32, rng: &mut Rng) -> Vec3 {
    let share = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * (1.0 + 2.0 * more) - more;
    bounds.min + (bounds.max - bounds.min) * share
}

fn random_rays(bounds: Bounds, count: usize) -> Vec<Ray> {
    let mut rng = Rng::with_seed(5);
    let ray = |i: usize| {
        let origin = around(bounds, 0.6, &mut rng);
        let mut direction = around(bounds, 0.1, &mut rng) - origin;
        // Half lie in the plane of two axes, and some of those along one.
        for axis in [i % 6, i % 7].into_iter().filter(|&axis| axis < 3) {
            direction[axis] = 0.0;
        }
        Ray { origin, direction }
    };
    (0..count).map(ray).collect()
}

const STALE: Hit = Hit { point: Vec3::ONE, normal: Vec3::ONE };

fn raycast(query: Query, rays: &[Ray]) -> Vec<Hit> {
    let mut hits = vec![STALE; rays.len()];
    query.raycast(rays, &mut hits).unwrap();
    hits
}

fn sample(query: Query, points: &[Vec3]) -> Vec<Hit> {
    let mut hits = vec![STALE; points.len()];
    query.sample(points, &mut hits).unwrap();
    hits
}

/// Holds both kinds of query to [`naive`]. `upper` tells the terrain's upper side.
#[track_caller]
fn assert_agrees(query: Query, triangles: &[[Vec3; 3]], up: Vec3, upper: Vec3) {
    let bounds = Bounds::around(triangles.iter().flatten().copied());
    let size = bounds.max.distance(bounds.min);
    let rays = random_rays(bounds, 400);
    let points: Vec<_> = rays.iter().map(|ray| ray.origin).collect();
    let from_above = |&point| Ray { origin: point + up * 4.0 * size, direction: -up };
    let plumb: Vec<_> = points.iter().map(from_above).collect();
    for (rays, hits) in [(&rays, raycast(query, &rays)), (&plumb, sample(query, &points))] {
        let count = hits.iter().filter(|hit| hit.normal != Vec3::ZERO).count();
        assert!((20..380).contains(&count), "{count} hits");
        for (&ray, hit) in rays.iter().zip(hits) {
            let expected = naive(triangles, ray, upper).unwrap_or_default();
            let is_near = hit.point.distance(expected.point) <= 2e-5 * size
                && hit.normal.distance(expected.normal) <= 1e-4;
            assert!(is_near, "{ray:?}: {hit:?} is not {expected:?}");
        }
    }
}

fn on(ground: &mut dyn meshkiln::Ground) -> Site<'_> {
    Site { ground: Some(ground), ..Site::default() }
}

#[test]
fn queries_agree_with_the_written_triangles() {
    for (mesh, up) in terrains() {
        assert_agrees(Query::new(&mesh).unwrap(), &triangles(&mesh), up, up);
    }
}

#[test]
fn a_placed_terrain_answers_in_the_world() {
    for (mesh, up) in terrains() {
        let tilted = Mat3::from_cols_array(&[0.8, 0.6, 0.0, -0.6, 0.8, 0.3, 0.0, 0.0, -1.5]);
        for linear in [Mat3::from_diagonal(Vec3::new(2.0, 0.5, -1.0)), tilted] {
            let placement = Affine3::from_mat3_translation(linear, Vec3::new(-9.0, 4.0, 2.5));
            let mut placed = triangles(&mesh);
            placed.iter_mut().flatten().for_each(|at| *at = placement.transform_point3(*at));
            let query = Query::new(&mesh).unwrap().placed(placement).unwrap();
            assert_agrees(query, &placed, up, linear * up);
        }
    }
}

#[test]
fn a_vertex_has_its_own_height_to_the_bit_and_the_border_ends_there() {
    for (mesh, up) in terrains() {
        let query = Query::new(&mesh).unwrap();
        let vertices = Geometry::of(&mesh).positions;
        let points: Vec<_> = vertices.iter().map(|&vertex| vertex - up * 1000.0).collect();
        let far = |&vertex| Ray { origin: vertex + up * f32::MAX, direction: up * -1e-30 };
        let rays: Vec<_> = vertices.iter().map(far).collect();
        for hits in [sample(query, &points), raycast(query, &rays)] {
            assert!(hits.iter().all(|hit| hit.normal.is_normalized() && hit.normal.dot(up) > 0.0));
            assert!(hits.iter().map(|hit| hit.point).eq(vertices.iter().copied()));
        }
        let Bounds { min, max } = mesh.bounds();
        let outside = [min.with_x(min.x.next_down()), max.with_x(max.x.next_up())];
        assert_eq!(sample(query, &outside), [Hit::default(); 2]);
    }
}

#[test]
fn no_ray_slips_through_an_edge_or_a_vertex() {
    let mut rng = Rng::with_seed(1);
    for (mesh, up) in terrains() {
        let (bounds, mut rays) = (mesh.bounds(), Vec::new());
        let size = bounds.max.distance(bounds.min);
        let is_inner =
            |at: &Vec3| ((*at - bounds.min).min(bounds.max - *at) + up).min_element() > 0.0;
        let targets =
            triangles(&mesh).into_iter().flat_map(|[a, b, c]| [a, a.midpoint(b), b.midpoint(c)]);
        let targets: Vec<_> = targets.filter(is_inner).collect();
        for &target in &targets {
            // Steeper than any slope, so that the target is the only hit.
            let lean = Vec3::from([(); 3].map(|()| f32::from(rng.i8(-1..=1)))) / 32.0;
            let origin = target + (up + lean) * size * if rng.bool() { 1.0 } else { -1.0 };
            rays.push(Ray { origin, direction: target - origin });
        }
        assert!(!targets.is_empty());
        for (hit, target) in raycast(Query::new(&mesh).unwrap(), &rays).iter().zip(targets) {
            assert!(
                hit.normal != Vec3::ZERO && hit.point.distance(target) < 1e-5 * size,
                "{target}"
            );
        }
    }
}

#[test]
fn level_ground_is_hit_along_its_lines_and_not_from_within_its_plane() {
    for flat_shading in [false, true] {
        let desc = TerrainDesc { height: 0.0, flat_shading, ..Default::default() };
        let mesh = built(&desc, Space::UNITY);
        let target = Vec3::new(8.0, 0.0, 16.0);
        let ways = [[1., -1., 0.], [0., -1., -4.], [3., -1., -3.], [-2., 2., -2.], [1., 0., 1.]];
        let rays =
            ways.map(Vec3::from).map(|way| Ray { origin: target - way * 64.0, direction: way });
        let hit = Hit { point: target, normal: Vec3::Y };
        let hits = raycast(Query::new(&mesh).unwrap(), &rays);
        for (found, expected) in hits.iter().zip([hit, hit, hit, hit, Hit::default()]) {
            assert!(found.point.distance(expected.point) < 1e-5 && found.normal == expected.normal);
        }
    }
}

#[test]
fn nonsense_misses_and_misuse_is_named() {
    let mut mesh = built(&hills(), Space::UNITY);
    let query = Query::new(&mesh).unwrap();
    let (origin, direction) = (Vec3::new(3.0, 9.0, 3.0), Vec3::NEG_Y);
    for bad in [f32::NAN, f32::INFINITY, f32::MIN] {
        let rays = [
            Ray { origin: origin.with_x(bad), direction },
            Ray { origin, direction: direction.with_z(bad) },
            Ray { origin, direction: Vec3::ZERO },
        ];
        assert_eq!(raycast(query, &rays), [Hit::default(); 3]);
        let hits = sample(query, &[origin.with_z(bad), origin.with_y(bad), origin]);
        assert!(hits[0] == Hit::default() && hits[1] == hits[2] && hits[1] != hits[0]);
    }
    let mut hits = [STALE];
    assert_eq!(
        query.sample(&[origin; 2], &mut hits).unwrap_err().kind(),
        ErrorKind::BufferTooSmall
    );
    assert_eq!(hits, [STALE]);
    let squashed = query.placed(Affine3::from_scale(Vec3::new(1.0, 0.0, 1.0)));
    assert!(squashed.err().unwrap().to_string().contains("local_to_world"));

    let error =
        pipe::build(&mut mesh_in(Space::UNREAL), &[PipeDesc::default()], on(&mut { query }));
    assert!(error.unwrap_err().to_string().contains("one space"));
    pipe::build(&mut mesh, &[PipeDesc::default()], Site::default()).unwrap();
    for mesh in [mesh, Mesh::new()] {
        assert!(Query::new(&mesh).err().unwrap().to_string().contains("holds no terrain"));
    }
}

#[test]
fn the_index_follows_each_build_and_space_and_keeps_its_memory() {
    for flat_shading in [false, true] {
        let mut mesh = Mesh::new();
        for seed in 0..4 {
            terrain::build(&mut mesh, &TerrainDesc { seed, flat_shading, ..hills() }).unwrap();
            let (rays, mut hits) = (random_rays(mesh.bounds(), 9), [STALE; 9]);
            let ask = || Query::new(&mesh).unwrap().raycast(&rays, &mut hits).unwrap();
            assert_eq!(allocations_in(ask) == 0, seed >= 2);
            assert_agrees(Query::new(&mesh).unwrap(), &triangles(&mesh), Vec3::Y, Vec3::Y);
        }
        mesh.set_options(Options::in_space(Space::UNREAL)).unwrap();
        assert_agrees(Query::new(&mesh).unwrap(), &triangles(&mesh), Vec3::Z, Vec3::Z);
    }
}

#[test]
fn threads_that_race_for_the_index_get_the_same_answers() {
    for max_error in [0.0, 0.05] {
        let desc = TerrainDesc { rows: 128, columns: 128, max_error, ..hills() };
        let [mesh, alone] = [(); 2].map(|()| built(&desc, Space::UNITY));
        let rays = random_rays(mesh.bounds(), 200);
        let expected = raycast(Query::new(&alone).unwrap(), &rays);
        let (query, start) = (Query::new(&mesh).unwrap(), std::sync::Barrier::new(4));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    start.wait();
                    assert_eq!(raycast(query, &rays), expected);
                });
            }
        });
    }
}

#[test]
fn a_pipe_rests_on_a_placed_terrain_and_warns_of_a_hill_above_its_rays() {
    let land = built(&hills(), Space::UNITY);
    let shift = Vec3::new(-3.0, -7.0, -5.0);
    let mut ground = Query::new(&land).unwrap().placed(Affine3::from_translation(shift)).unwrap();
    let desc = [PipeDesc { sides: 4, height_smoothing_steps: 0, ..PipeDesc::default() }];
    let mut mesh = Mesh::new();
    let triangles: Vec<_> =
        triangles(&land).iter().map(|corners| corners.map(|at| at + shift)).collect();
    let rays = pipe::rays(&mut mesh, &desc, Site::default()).unwrap();
    let hits: Vec<_> = rays.iter().map(|&ray| naive(&triangles, ray, Vec3::Y).unwrap()).collect();
    pipe::build(&mut mesh, &desc, on(&mut hits.as_slice())).unwrap();
    let expected = Geometry::of(&mesh).positions;

    pipe::build(&mut mesh, &desc, on(&mut ground)).unwrap();
    let found = Geometry::of(&mesh).positions;
    assert!(found.iter().zip(expected).all(|(a, b)| a.distance(b) < 1e-4));
    assert!(mesh.bounds().min.y < -1.0);

    let mut overhead = ground.placed(Affine3::from_translation(shift.with_y(50.0))).unwrap();
    pipe::build(&mut mesh, &desc, on(&mut overhead)).unwrap();
    assert!(mesh.warnings().iter().any(|warning| warning.contains("too high to climb")));
}
