//! What must hold for any layout, tried on seeded random ones.

use std::f32::consts::TAU;

use meshkiln::Mesh;
use meshkiln::glam::{Vec2, Vec3, Vec3Swizzles};
use meshkiln::pipe::{self, HeightGround, PipeDesc, Site, Station, Style};

use crate::support::Geometry;

/// Two crossing waves. They are up to 40 degrees steep, and curve no tighter than 1.4 m.
#[derive(Clone, Copy, Debug)]
struct Hills([(Vec2, f32, f32); 2]);

impl Hills {
    fn random(rng: &mut fastrand::Rng) -> Self {
        Self([0.4, 1.2].map(|most: f32| {
            let (sin, cos) = libm::sincosf(rng.f32() * TAU);
            let frequency = most * (0.5 + 0.5 * rng.f32());
            (Vec2::new(cos, sin) * frequency, 0.42 * rng.f32() / frequency, rng.f32() * TAU)
        }))
    }

    fn height(&self, at: Vec2) -> f32 {
        self.0.iter().map(|&(wave, size, phase)| size * libm::sinf(wave.dot(at) + phase)).sum()
    }

    /// How far `point` is inside the ground, square to its surface.
    fn depth(&self, point: Vec3) -> f32 {
        let under = self.height(point.xz()) - point.y;
        if under <= 0.0 {
            return 0.0;
        }
        let slope = |&(wave, size, phase): &(Vec2, f32, f32)| {
            wave * size * libm::cosf(wave.dot(point.xz()) + phase)
        };
        under / (1.0 + self.0.iter().map(slope).sum::<Vec2>().length_squared()).sqrt()
    }
}

/// A point from 0.4 to 3.4 m above the hills, and most often low.
fn point(rng: &mut fastrand::Rng, hills: &Hills) -> Vec3 {
    let at = Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 9.0;
    Vec3::new(at.x, hills.height(at) + 0.4 + 3.0 * rng.f32() * rng.f32(), at.y)
}

/// Along an axis, level, or any way at all.
fn direction(rng: &mut fastrand::Rng) -> Vec3 {
    let any = Vec3::from([(); 3].map(|()| rng.f32() - 0.5));
    match rng.u8(0..3) {
        0 => Vec3::AXES[rng.usize(0..3)] * any.x.signum(),
        1 => any.with_y(0.0).normalize(),
        _ => any.normalize(),
    }
}

/// The deepest that a corner, an edge's middle or a face's centre is in the ground, off the leads.
fn deepest(pipe: &Geometry, desc: &PipeDesc, hills: &Hills, reach: f32) -> f32 {
    let leads = [
        (desc.start, desc.start_direction * desc.start_lead),
        (desc.end, -desc.end_direction * desc.end_lead),
    ];
    let is_on_lead = |point: Vec3| {
        leads.iter().any(|&(port, lead)| {
            let share = (point - port).dot(lead) / lead.length_squared();
            share < 1.0 && point.distance(port + lead * share.max(0.0)) < 1.01 * reach
        })
    };
    // The mesh is closed, so each edge runs each way once.
    let edges = pipe.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let middles = edges
        .filter(|(from, to)| from < to)
        .map(|(from, to)| pipe.positions[from as usize].midpoint(pipe.positions[to as usize]));
    let centres = pipe.corners().map(|[a, b, c]| (a + b + c) / 3.0);
    let points = pipe.positions.iter().copied().chain(middles).chain(centres);
    let depths = points.map(|point| (hills.depth(point), point));
    let sunk = depths.filter(|&(depth, point)| depth > 0.0 && !is_on_lead(point));
    sunk.map(|(depth, _)| depth).max_by(f32::total_cmp).unwrap_or(0.0)
}

#[test]
fn ten_thousand_layouts_are_closed_meet_their_ports_and_stay_out_of_the_ground() {
    let mut mesh = Mesh::new();
    // By [is rigid][is grounded].
    let (mut counts, mut folded) = ([[0; 2]; 2], [[0; 2]; 2]);
    let (mut buried, mut worst) = (0, 0.0f32);
    for seed in 0..10_000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let hills = Hills::random(rng);
        let count = rng.usize(0..7).saturating_sub(3);
        let mut waypoints: Vec<Vec3> = (0..count).map(|_| point(rng, &hills)).collect();
        if rng.u8(0..8) == 0 {
            waypoints.extend(waypoints.last().copied());
        }
        let count = if rng.u8(0..5) == 0 { rng.usize(1..5) } else { 0 };
        let radii: Vec<f32> = (0..count).map(|_| 0.6 + 0.7 * rng.f32()).collect();
        let mut desc = PipeDesc {
            start: point(rng, &hills),
            end: point(rng, &hills),
            start_direction: direction(rng),
            end_direction: direction(rng),
            start_lead: 0.1 + 0.3 * rng.f32(),
            end_lead: 0.1 + 0.3 * rng.f32(),
            radius: 0.05 + 0.1 * rng.f32(),
            segments: rng.i32(12..40),
            sides: rng.i32(3..6),
            smoothing_steps: rng.i32(0..20),
            height_smoothing_steps: rng.i32(0..20),
            style: if rng.bool() { Style::Rigid } else { Style::Hose },
            tolerance: if rng.u8(0..3) == 0 { 0.005 + 0.03 * rng.f32() } else { 0.0 },
            closed: rng.u8(0..10) == 0,
            max_climb: Some(4.0),
            waypoints: &waypoints,
            radii: &radii,
            caps: true,
            ..Default::default()
        };
        if desc.closed {
            (desc.end_direction, desc.end_lead) = (desc.start_direction, desc.start_lead);
        }
        if desc.closed || rng.u8(0..30) == 0 {
            desc.end = desc.start;
        }
        let (is_rigid, is_grounded) = (desc.style == Style::Rigid, rng.u8(0..3) > 0);
        let mut ground = HeightGround(|x, z| hills.height(Vec2::new(x, z)));
        let mut fresh = Mesh::new();
        for mesh in [&mut mesh, &mut fresh] {
            let site = Site { ground: is_grounded.then_some(&mut ground), ..Default::default() };
            pipe::build(mesh, std::slice::from_ref(&desc), site).unwrap();
        }

        // This checks that every number is finite.
        let pipe = Geometry::of(&mesh);
        assert_eq!(pipe.open_edges(), 0, "seed {seed}");
        assert!(pipe == Geometry::of(&fresh), "seed {seed} depends on the pipes before it");
        let mut ends = [Station::default(); 2];
        pipe::sample(&mesh, 0, &[0.0, pipe::length(&mesh, 0).unwrap()], &mut ends).unwrap();
        let ports = [(desc.start, desc.start_direction), (desc.end, desc.end_direction)];
        for (end, (port, direction)) in ends.iter().zip(ports) {
            assert_eq!(end.position, port, "seed {seed}");
            assert!(end.direction.distance(direction) < 1e-6, "seed {seed}");
            let on_rim = pipe.positions.iter().map(|corner| corner - port).filter(|spoke| {
                spoke.dot(direction).abs() < 1e-5 && (spoke.length() - end.radius).abs() < 1e-5
            });
            assert!(on_rim.count() >= desc.sides as usize, "seed {seed}");
        }

        let warns = |words| mesh.warnings().iter().any(|warning| warning.contains(words));
        counts[usize::from(is_rigid)][usize::from(is_grounded)] += 1;
        folded[usize::from(is_rigid)][usize::from(is_grounded)] += i32::from(warns("folds"));
        if warns("under the ground") {
            buried += 1;
        } else if is_grounded {
            let widest = radii.iter().copied().max_by(f32::total_cmp).unwrap_or(1.0);
            let sunk = deepest(&pipe, &desc, &hills, desc.radius * widest) / desc.radius;
            assert!(sunk <= 0.02, "seed {seed} sinks by {sunk} radii");
            worst = worst.max(sunk);
        }
    }
    println!("{folded:?} of {counts:?} fold, {buried} have a buried lead, the worst sinks {worst}");
    assert!(buried < 50, "{buried}");
    assert!(folded.as_flattened().iter().sum::<i32>() < 250, "{folded:?} of {counts:?}");
}
