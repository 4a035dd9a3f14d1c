use glam::{DVec3, Mat3, Vec3};

use super::*;
use crate::mesh::Attributes;
use crate::{Options, SimdLevel};

const ALL: std::ops::Range<f32> = f32::NEG_INFINITY..f32::INFINITY;
const IN_PLACE: Affine = Affine { linear: Mat3::IDENTITY, translation: Vec3::ZERO };

fn mesh_of(triangles: &[[Vec3; 3]]) -> OwnedMesh {
    let mut mesh = OwnedMesh::new(Attributes::of(&[Attribute::Position]));
    mesh.add_vertices(triangles.len() * 3).unwrap();
    for (index, corner) in triangles.as_flattened().iter().enumerate() {
        mesh.set(Attribute::Position, index, corner.to_array());
        mesh.indices.push(index as u32);
    }
    mesh.end_submesh(Primitive::Triangles).unwrap();
    mesh
}

fn build(instances: &[Instance], simd: SimdLevel) -> Bvh {
    Bvh::build(instances, &Job::start(&Options { simd, ..Options::default() }).unwrap()).unwrap()
}

fn alone(triangles: &[[Vec3; 3]]) -> Bvh {
    build(&[Instance { mesh: &mesh_of(triangles), to_world: IN_PLACE }], SimdLevel::default())
}

fn hits(bvh: &Bvh, ray: Ray) -> Vec<Hit> {
    let mut hits = Vec::new();
    bvh.caster().cast(ray, ALL, Faces::Both, &mut |hit| {
        hits.push(hit);
        f32::INFINITY
    });
    hits
}

fn point(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0))
}

/// The distance to the triangle's plane, the least weight of a corner there, and whether the ray
/// meets the front.
fn meet(ray: Ray, [a, b, c]: [DVec3; 3]) -> (f64, f64, bool) {
    let (origin, direction) = (ray.origin.as_dvec3(), ray.direction.as_dvec3());
    let normal = (b - a).cross(c - a);
    let distance = (a - origin).dot(normal) / direction.dot(normal);
    let [a, b, c] = [a, b, c].map(|corner| corner - origin - direction * distance);
    let weights = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(normal)));
    (distance, weights.min_element() / normal.length_squared(), direction.dot(normal) < 0.0)
}

#[test]
fn rays_hit_what_a_test_of_each_triangle_finds_on_every_level() {
    let random = &mut fastrand::Rng::with_seed(1);
    let soups = [3, 200].map(|count| {
        let triangle = |_| [point(random); 3].map(|middle| middle + point(random) * 0.4);
        (0..count).map(triangle).collect::<Vec<_>>()
    });
    let meshes = soups.each_ref().map(|soup| mesh_of(soup));
    // Sheared, and some of them mirrored.
    let place = |index: usize| {
        let shear = Mat3::from_cols(point(random), point(random), point(random)) * 0.3;
        let linear = Mat3::from_diagonal(point(random).signum()) + shear;
        let to_world = Affine { linear, translation: point(random) * 2.0 };
        Instance { mesh: &meshes[index % 2], to_world }
    };
    let instances: Vec<_> = (0..30).map(place).collect();
    let levels: Vec<_> = SimdLevel::available().map(|simd| build(&instances, simd)).collect();
    let mut count = 0;
    for index in 0..300 {
        let direction = if index % 4 == 0 { -Vec3::AXES[index % 3] } else { point(random) };
        let ray = Ray { origin: point(random) * 2.0, direction };
        let found = hits(&levels[0], ray);
        assert!(levels.iter().all(|bvh| hits(bvh, ray) == found));
        for (instance, Instance { to_world, .. }) in (0..).zip(&instances) {
            for (triangle, corners) in (0..).zip(&soups[instance as usize % 2]) {
                let (distance, weight, is_front) =
                    meet(ray, corners.map(|corner| to_world.point(corner).as_dvec3()));
                match found.iter().find(|hit| (hit.instance, hit.triangle) == (instance, triangle))
                {
                    None => assert!(weight < 1e-3),
                    Some(hit) => {
                        assert!(
                            weight > -1e-3 && (f64::from(hit.distance) - distance).abs() < 1e-2
                        );
                        assert_eq!(hit.is_front, is_front == (to_world.linear.determinant() > 0.0));
                    }
                }
            }
        }
        for (faces, is_front) in [(Faces::Fronts, true), (Faces::Backs, false)] {
            let within =
                |hit: &&Hit| hit.is_front == is_front && (0.5..3.0).contains(&hit.distance);
            let nearest =
                found.iter().filter(within).min_by(|a, b| a.distance.total_cmp(&b.distance));
            assert_eq!(levels[0].caster().first(ray, 0.5..3.0, faces), nearest.copied());
        }
        count += found.len();
    }
    assert!(count > 1000, "{count}");
}

#[test]
fn no_ray_slips_through_a_corner_or_an_edge() {
    let random = &mut fastrand::Rng::with_seed(2);
    let corners: [[Vec3; 20]; 20] = std::array::from_fn(|x| {
        std::array::from_fn(|z| Vec3::new(x as f32 * 0.1, random.f32() * 0.01, z as f32 * 0.1))
    });
    let mut triangles = Vec::new();
    for (x, z) in (0..19).flat_map(|x| (0..19).map(move |z| (x, z))) {
        triangles.push([corners[x][z], corners[x][z + 1], corners[x + 1][z + 1]]);
        triangles.push([corners[x][z], corners[x + 1][z + 1], corners[x + 1][z]]);
    }
    let bvh = alone(&triangles);
    for index in 0..20_000 {
        let (x, z) = (random.usize(1..18), random.usize(1..18));
        let along = if index % 2 == 0 { 0.0 } else { random.f32() };
        let target = corners[x][z].lerp(corners[x + 1][z + random.usize(0..2)], along);
        let origin = target + point(random) * (index % 3 * 20) as f32 + Vec3::Y * 100.0;
        let ray = Ray { origin, direction: target - origin };
        let hit = bvh.caster().first(ray, ALL, Faces::Fronts);
        assert!(hit.is_some_and(|hit| (hit.distance - 1.0).abs() < 1e-4), "{ray:?}");
    }
}

#[test]
fn heaps_and_ever_wider_gaps_make_no_tree_too_deep() {
    let at = |x: f32| [Vec3::new(x, 0.0, 0.0), Vec3::new(x, 0.0, 1.0), Vec3::new(x, 1.0, 0.0)];
    let ray = Ray { origin: Vec3::new(0.0, 0.25, 0.25), direction: Vec3::X };
    assert_eq!(hits(&alone(&[at(1.0); 5000]), ray).len(), 5000);
    let spread = std::iter::successors(Some(1e-30), |x| Some(x * 1.02)).take(6000);
    assert_eq!(hits(&alone(&spread.map(at).collect::<Vec<_>>()), ray).len(), 6000);
}

#[test]
fn what_is_empty_flat_or_not_finite_is_not_hit() {
    let good = [Vec3::ZERO, Vec3::Y, Vec3::X];
    let ray = Ray { origin: Vec3::new(0.25, 0.25, -1.0), direction: Vec3::Z };
    let mesh = mesh_of(&[[Vec3::ZERO, Vec3::Y, Vec3::INFINITY], [ray.origin; 3], good]);
    let maps = [Mat3::ZERO, Mat3::NAN, Mat3::IDENTITY].map(|linear| Affine { linear, ..IN_PLACE });
    let bvh = build(&maps.map(|to_world| Instance { mesh: &mesh, to_world }), SimdLevel::default());
    assert_eq!(hits(&bvh, ray), [Hit { instance: 2, triangle: 2, distance: 1.0, is_front: true }]);
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::ZERO] {
        assert_eq!(hits(&bvh, Ray { direction: bad, ..ray }), []);
    }
    assert_eq!(hits(&bvh, Ray { origin: Vec3::NAN, ..ray }), []);
    assert_eq!(hits(&alone(&[]), ray), []);
    assert_eq!(hits(&build(&[], SimdLevel::default()), ray), []);
}

#[test]
fn a_shortlist_holds_the_last_triangles_and_a_caster_stops_without_fuel() {
    let at = |z: f32| [Vec3::ZERO, Vec3::Y, Vec3::X].map(|corner| corner + Vec3::Z * z);
    let ray = Ray { origin: Vec3::new(0.25, 0.25, 0.0), direction: Vec3::Z };
    let bvh = alone(&[at(2.0)]);
    let mut list = bvh.shortlist();
    assert_eq!(list.hit(ray, Faces::Both), None);
    list.add(at(2.0));
    assert_eq!([Faces::Fronts, Faces::Backs].map(|faces| list.hit(ray, faces)), [Some(2.0), None]);
    (0..16).for_each(|_| list.add(at(-1.0)));
    assert_eq!(list.hit(ray, Faces::Both), None);

    let mut caster = bvh.caster();
    caster.fuel = 3;
    assert_eq!([(); 2].map(|()| caster.first(ray, ALL, Faces::Both).is_some()), [true, false]);
}

#[test]
fn a_turned_box_is_crossed_between_its_own_sides() {
    let mesh = mesh_of(&[[Vec3::NEG_ONE, Vec3::ONE, Vec3::X]]);
    let linear = Mat3::from_cols(Vec3::new(1.0, 0.0, 1.0), Vec3::Y, Vec3::new(-1.0, 0.0, 1.0));
    let to_world = Affine { linear, translation: Vec3::X * 5.0 };
    let bvh = build(&[Instance { mesh: &mesh, to_world }], SimdLevel::default());
    let mut crossed = Vec::new();
    let ray = Ray { origin: Vec3::Z * 1.5, direction: Vec3::X };
    bvh.caster().cross_boxes(ray, ALL, &mut |_, inside| crossed.extend([inside.start, inside.end]));
    assert!(glam::Vec2::from_slice(&crossed).abs_diff_eq([4.5, 5.5].into(), 1e-4), "{crossed:?}");
}

#[test]
fn the_nearest_triangle_is_as_near_as_the_nearest_of_many_points_on_them() {
    const STEPS: usize = 60;
    let random = &mut fastrand::Rng::with_seed(2);
    let triangle = |_| [point(random); 3].map(|middle| middle + point(random) * 0.3);
    let triangles: Vec<_> = (0..20).map(triangle).collect();
    let mesh = mesh_of(&triangles);
    let place = |_| {
        let shear = Mat3::from_cols(point(random), point(random), point(random)) * 0.3;
        let linear = Mat3::from_diagonal(point(random) * 0.5 + 1.0) + shear;
        Instance { mesh: &mesh, to_world: Affine { linear, translation: point(random) * 2.0 } }
    };
    let instances: Vec<_> = (0..10).map(place).collect();
    let mut points = Vec::new();
    for (instance, triangle) in
        instances.iter().flat_map(|it| triangles.iter().map(move |t| (it, t)))
    {
        let [a, b, c] = triangle.map(|corner| instance.to_world.point(corner));
        let weights = (0..=STEPS).flat_map(|s| (0..=STEPS - s).map(move |t| (s as f32, t as f32)));
        points.extend(weights.map(|(s, t)| a + ((b - a) * s + (c - a) * t) / STEPS as f32));
    }
    let bvh = build(&instances, SimdLevel::default());
    for from in (0..100).map(|_| point(random) * 3.0) {
        let naive = points.iter().map(|at| at.distance(from)).min_by(f32::total_cmp).unwrap();
        assert!((-1e-5..0.01).contains(&(naive - bvh.distance(from))), "{from}");
    }
    assert_eq!(alone(&[]).distance(Vec3::ZERO), f32::INFINITY);
}
