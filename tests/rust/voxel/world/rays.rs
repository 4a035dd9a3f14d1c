//! Rays, against a walk from cell to cell.

use super::*;

/// Visits every cell in turn. A ray that starts on a face starts in the cell that it heads into.
fn walk(
    twins: &Twins,
    origin: Vec3,
    direction: Vec3,
    max: f32,
    passable: &[u32],
) -> Option<([i32; 3], [i32; 3], f32, u16)> {
    let (start, direction) = (origin.as_dvec3() + 0.5, direction.as_dvec3().try_normalize()?);
    let (mut cell, mut normal, mut distance) = (start.floor().as_ivec3(), IVec3::ZERO, 0.0);
    let axes = || (0..3).filter(|&axis| direction[axis] != 0.0);
    let step = direction.signum().as_ivec3();
    for axis in axes().filter(|&axis| start[axis].fract() == 0.0) {
        cell[axis] -= i32::from(step[axis] < 0);
        normal = -step * IVec3::AXES[axis];
    }
    while distance <= max {
        let value = twins.at(cell);
        if value != 0 && !passable.contains(&value.into()) {
            return Some((cell.into(), normal.into(), distance, value));
        }
        let exit = |axis: usize| {
            (f64::from(cell[axis] + step[axis].max(0)) - start[axis]) / direction[axis]
        };
        let axis = axes().min_by(|&a, &b| exit(a).total_cmp(&exit(b)))?;
        (distance, normal) = (exit(axis) as f32, -step * IVec3::AXES[axis]);
        cell -= normal;
    }
    None
}

#[test]
fn rays_match_a_naive_walk() {
    let (mut rng, mut hits) = (Rng::with_seed(5), 0);
    for seed in 0..4 {
        let twins = Twins::random(seed, 25);
        for ray in 0..3000 {
            // Half of them run along faces and through edges and corners.
            let mut vector = |reach: i32| {
                Vec3::from([(); 3].map(|()| match ray % 2 {
                    0 => rng.i32(-reach..=reach) as f32 / 2.0,
                    _ => (rng.f32() - 0.5) * reach as f32,
                }))
            };
            let (origin, direction) = (vector(100), vector(2));
            let origin = if ray % 3 == 0 { origin - direction * 200.0 } else { origin };
            let (max, passable) = (rng.f32() * 500.0, &[1, 3][..rng.usize(0..3)]);
            let hit = twins.world.raycast(origin, direction, max, passable);
            let hit = hit.map(|hit| (hit.cell, hit.normal, hit.distance, hit.value));
            assert_eq!(hit, walk(&twins, origin, direction, max, passable), "{origin} {direction}");
            hits += usize::from(hit.is_some());
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn odd_rays_have_plain_answers() {
    let world = small_world();
    let cast = |origin: [f32; 3], direction: [f32; 3], max| {
        let hit = world.raycast(origin.into(), direction.into(), max, &[]);
        hit.map(|hit| (hit.cell, hit.normal, hit.distance))
    };
    let (down, far) = ([0.0, -1.0, 0.0], f32::INFINITY);
    assert_eq!(cast([0.2, 3.0, 1.0], down, 0.0), Some(([0, 3, 1], [0; 3], 0.0)));
    assert_eq!(cast([0.0, 31.5, 1.0], down, far), Some(([0, 31, 1], [0, 1, 0], 0.0)));
    assert_eq!(cast([0.0, 31.5, 1.0], [0.0, 1.0, 0.0], far), None);
    assert_eq!(cast([0.0, 40.0, 1.0], down, 8.4), None);
    for length in [1e-44, 3e38] {
        assert_eq!(
            cast([0.0, 40.0, 1.0], [0.0, -length, 0.0], 8.5),
            Some(([0, 31, 1], [0, 1, 0], 8.5))
        );
    }
    assert_eq!(cast([0.0, 3e38, 1.0], down, far), Some(([0, 31, 1], [0, 1, 0], 3e38)));
    let (cell, normal, _) = cast([-1e8, 1e8, 9.0], [1.0, -1.0, 0.0], far).unwrap();
    assert_eq!((cell, normal), ([-31, 31, 9], [0, 1, 0]));
    let edge = World::REACH as f32;
    let at_the_edge = Some(([-World::REACH, 7, World::REACH - 1], [-1, 0, 0], 9.5));
    assert_eq!(cast([-edge - 10.0, 7.0, edge - 1.0], [1.0, 0.0, 0.0], far), at_the_edge);
    for origin in [[1e30; 3], [-1e30, 0.0, 5e6], [50.0; 3]] {
        assert_eq!(cast(origin, [1.0, 1e-40, 1.0], far), None);
    }
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(cast([0.0, bad, 1.0], down, far), None);
        assert_eq!(cast([0.0, 40.0, 1.0], [0.0, -bad, 0.0], far), None);
    }
    assert_eq!(cast([1.0; 3], [0.0; 3], far), None);
    assert_eq!(cast([1.0; 3], down, f32::NAN), None);
    assert_eq!(cast([1.0; 3], down, -1.0), None);
}
