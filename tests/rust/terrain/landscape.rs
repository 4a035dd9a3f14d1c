//! The kinds of noise, and what shapes them.

use meshkiln::terrain::{self, Fractal, HeightMap, Noise, TerrainDesc};
use meshkiln::{Mesh, Options, SimdLevel};

use super::{correlation, reference};
use crate::support::allocations_in;

const NOISES: [Noise; 4] = [Noise::Perlin, Noise::Simplex, Noise::Value, Noise::Cellular];
const FRACTALS: [Fractal; 3] = [Fractal::Fbm, Fractal::Ridged, Fractal::Billow];

/// Every noise with every fractal, 1 high, with `side` vertices a side.
fn kinds(side: i32) -> impl Iterator<Item = TerrainDesc<'static>> {
    NOISES.into_iter().flat_map(move |noise| {
        FRACTALS.map(|fractal| TerrainDesc { noise, fractal, ..square(side) })
    })
}

fn square(side: i32) -> TerrainDesc<'static> {
    TerrainDesc { rows: side - 1, columns: side - 1, height: 1.0, ..Default::default() }
}

fn heights_in(mesh: &mut Mesh, desc: &TerrainDesc) -> Vec<f32> {
    let mut out = vec![f32::NAN; (desc.rows as usize + 1) * (desc.columns as usize + 1)];
    terrain::heights(mesh, desc, &mut out).unwrap();
    out
}

fn heights(desc: &TerrainDesc) -> Vec<f32> {
    heights_in(&mut Mesh::new(), desc)
}

fn range(values: &[f32]) -> (f32, f32) {
    assert!(values.iter().all(|value| value.is_finite()));
    values.iter().fold((f32::MAX, f32::MIN), |(low, high), &v| (low.min(v), high.max(v)))
}

fn mean_and_deviation(values: &[f32]) -> (f32, f32) {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    let squares = values.iter().map(|value| (value - mean) * (value - mean));
    (mean, (squares.sum::<f32>() / values.len() as f32).sqrt())
}

#[test]
fn every_kind_agrees_with_its_reference() {
    let mut rng = fastrand::Rng::with_seed(1);
    // Far out, it is the reference that rounds.
    for (origin, tolerance) in
        [(0, 5e-6), (-300, 5e-6), (1_000_000_000, 3e-5), (-999_999_999, 3e-5)]
    {
        for (kind, warp) in kinds(2).flat_map(|kind| [(kind.clone(), 0.0), (kind, 9.0)]) {
            let desc = TerrainDesc {
                seed: rng.i32(..),
                rows: rng.i32(1..40),
                columns: rng.i32(1..330),
                origin_column: origin,
                origin_row: -origin / 3,
                cell_size: 0.1 + rng.f32(),
                height: rng.f32() * 200.0 - 100.0,
                noise_scale: 0.01 + rng.f32() / 5.0,
                octaves: rng.i32(1..=10),
                lacunarity: 1.0 + rng.f32() * 1.2,
                gain: 0.2 + rng.f32() * 0.4,
                warp,
                warp_scale: 0.5 + rng.f32(),
                ..kind
            };
            let (heights, across) = (heights(&desc), desc.columns as usize + 1);
            let mut compared = 0;
            for (i, height) in heights.iter().enumerate().step_by(3) {
                if let Some(share) = reference::share(&desc, i % across, i / across) {
                    let error = (f64::from(height / desc.height) - share).abs();
                    // The warp is a float, and steep ground magnifies its rounding.
                    let tolerance = tolerance + f64::from(warp) * 2e-6;
                    assert!(error < tolerance, "{desc:?}: vertex {i} is off by {error}");
                    compared += 1;
                }
            }
            assert!(compared > heights.len() / 6, "{desc:?}");
        }
    }
}

#[test]
fn every_kind_uses_its_range_and_stays_in_it() {
    for kind in kinds(300) {
        for (octaves, warp, least_span) in [(1, 0.0, 0.95), (1, 3.0, 0.95), (4, 0.0, 0.65)] {
            let desc = TerrainDesc { octaves, warp, noise_scale: 0.31, ..kind };
            let (low, high) = range(&heights(&desc));
            assert!(
                low >= 0.0 && high <= 1.0 && high - low > least_span,
                "{desc:?}: {low}, {high}"
            );
        }
        let (low, high) = range(&heights(&TerrainDesc { height: -7.0, ..kind }));
        assert!(low >= -7.0 && high <= 0.0);
    }
}

#[test]
fn far_out_the_ground_is_as_smooth_as_at_the_origin() {
    // With 500 vertices to a hill, a place that was rounded would show as a kink.
    let roughness = |desc: &TerrainDesc| {
        let h = heights(desc);
        let step = if desc.rows == 1 { 1 } else { 2 };
        let bend = |i: usize| (h[i * step] - 2.0 * h[(i + 1) * step] + h[(i + 2) * step]).abs();
        (0..49_990).map(bend).sum::<f32>()
    };
    for kind in kinds(2) {
        for (warp, rows, columns) in [(0.0, 1, 50_000), (200.0, 1, 50_000), (200.0, 50_000, 1)] {
            let near = TerrainDesc { warp, rows, columns, noise_scale: 0.0021, ..kind };
            let usual = roughness(&near);
            assert!(usual < 8.0, "{near:?}: {usual}");
            for far in [1_000_000_000, -1_000_000_000, 1 << 60] {
                let far = TerrainDesc { origin_column: far, origin_row: far / -3, ..near };
                let ratio = roughness(&far) / usual;
                assert!((0.6..1.6).contains(&ratio), "{far:?}: {ratio}");
            }
        }
    }
}

#[test]
fn the_ground_does_not_repeat() {
    let shifts = (2..32).map(|power| 1i64 << power).chain([3, 5, 255, 257, 289]);
    for noise in NOISES {
        let desc = TerrainDesc { noise, noise_scale: 1.0, ..square(100) };
        let here = heights(&desc);
        for shift in shifts.clone() {
            for (origin_column, origin_row) in [(shift, 0), (0, shift), (shift, -shift)] {
                let there = heights(&TerrainDesc { origin_column, origin_row, ..desc });
                let likeness = correlation(&here, &there);
                assert!(
                    likeness.abs() < 0.06,
                    "{noise:?}, {origin_column}, {origin_row}: {likeness}"
                );
            }
        }
    }
}

#[test]
fn no_seed_is_worse_than_another() {
    let seeds = (-100..100).chain([i32::MIN, i32::MIN + 1, i32::MAX, 1 << 16, 1 << 30]);
    for noise in NOISES {
        let of = |seed| heights(&TerrainDesc { seed, noise, noise_scale: 0.77, ..square(100) });
        let (usual_mean, usual_deviation) = mean_and_deviation(&of(12_345));
        for seed in seeds.clone() {
            let heights = of(seed);
            let (mean, deviation) = mean_and_deviation(&heights);
            assert!((mean - usual_mean).abs() < 0.02, "{noise:?}, seed {seed}: {mean}");
            assert!((deviation / usual_deviation - 1.0).abs() < 0.05, "{noise:?}, seed {seed}");
            let likeness = correlation(&heights, &of(seed.wrapping_add(1)));
            assert!(likeness.abs() < 0.06, "{noise:?}, seed {seed}: {likeness}");
        }
    }
}

#[test]
fn whole_number_steps_never_give_flat_ground() {
    let mut mesh = Mesh::new();
    let steps = [(0.5, 1.0), (1.0, 1.0), (8.0, 0.25), (3.0, 1.0), (2.0, 128.0), (65536.0, 65536.0)];
    for kind in kinds(24) {
        for (seed, (cell_size, noise_scale)) in (0..600).zip(steps.into_iter().cycle()) {
            let warp = if seed % 5 == 0 { 1e9 } else { 0.0 };
            let desc = TerrainDesc { seed, cell_size, noise_scale, warp, ..kind };
            let (_, deviation) = mean_and_deviation(&heights_in(&mut mesh, &desc));
            assert!(deviation > 0.06, "{desc:?}: {deviation}");
        }
    }
}

#[test]
fn the_ends_of_every_range_stay_within_the_height() {
    let mut mesh = Mesh::new();
    for (kind, bits) in kinds(3).flat_map(|kind| (0..256).map(move |bits| (kind.clone(), bits))) {
        let end = |bit: i32, low: f32, high: f32| if bits >> bit & 1 == 0 { low } else { high };
        let desc = TerrainDesc {
            cell_size: end(0, 1e-9, 1e9),
            noise_scale: end(1, 1e-9, 1e9),
            lacunarity: end(2, 1.0, 8.0),
            gain: end(3, 0.0, 1.0),
            warp: end(4, 0.0, 1e9),
            warp_scale: end(5, 1.0 / 64.0, 64.0),
            island_size: end(6, 0.0, 1e-9),
            island_falloff: end(7, 0.0, 1.0),
            origin_column: if bits % 3 == 0 { 0 } else { i64::MAX },
            origin_row: if bits % 3 == 0 { 0 } else { i64::MIN },
            octaves: 16,
            ..kind
        };
        let (low, high) = range(&heights_in(&mut mesh, &desc));
        assert!(low >= 0.0 && high <= 1.0, "{desc:?}");
    }
}

#[test]
fn an_island_sinks_smoothly_to_its_shore() {
    let land = TerrainDesc { cell_size: 0.5, origin_column: -20, origin_row: -10, ..square(300) };
    for island_falloff in [0.0, 0.3, 1.0] {
        let island =
            heights(&TerrainDesc { island_size: 100.1, island_falloff, height: 8.0, ..land });
        for (i, (height, share)) in island.into_iter().zip(heights(&land)).enumerate() {
            let (x, z) = ((i % 300) as f64 / 2.0 - 10.0, (i / 300) as f64 / 2.0 - 5.0);
            let inland = 1.0 - libm::hypot(x - 50.05, z - 50.05) / 50.05;
            let t = (inland / f64::from(island_falloff)).clamp(0.0, 1.0);
            let expected = 8.0 * f64::from(share) * (3.0 * t * t - 2.0 * t * t * t);
            assert!((f64::from(height) - expected).abs() < 1e-5, "vertex {i}");
            assert!(inland > 0.0 || height == 0.0);
        }
    }
}

#[test]
fn a_curve_maps_shares_along_straight_lines() {
    let values = [-5.0, 0.0, 0.125, 0.25, 0.4, 0.625, 1.0, 9.0];
    let height_map = Some(HeightMap { values: &values, width: 8 });
    let curve = &[0.5, 0.1, 0.1, 2.0, -1.0];
    let desc = TerrainDesc { height_map, curve, columns: 7, height: 10.0, ..square(2) };
    assert_eq!(heights(&desc)[..8], [5.0, 5.0, 3.0, 1.0, 1.0, 10.5, -10.0, -10.0]);

    // It comes after the island, and so can lift the sea.
    let island = TerrainDesc { island_size: 20.0, ..square(30) };
    let flipped = heights(&TerrainDesc { curve: &[1.0, 0.0], ..island });
    assert!(heights(&island).iter().zip(flipped).all(|(share, flipped)| 1.0 - share == flipped));
}

#[test]
fn a_height_map_is_read_by_cell_and_its_edge_goes_on() {
    let values: Vec<f32> = (0..12).map(|i| i as f32 - 2.0).collect();
    let height_map = Some(HeightMap { values: &values, width: 4 });
    for origin in [-2, 1, i64::MIN, i64::MAX] {
        let (origin_column, origin_row) = (origin, origin);
        let desc = TerrainDesc { height_map, origin_column, origin_row, height: 2.0, ..square(8) };
        for (i, height) in (0..).zip(heights(&desc)) {
            let [column, row] = [i % 8, i / 8].map(|cell| origin.saturating_add(cell));
            assert_eq!(height, 2.0 * values[(row.clamp(0, 2) * 4 + column.clamp(0, 3)) as usize]);
        }
    }
}

#[test]
fn a_bad_value_in_a_height_map_is_named() {
    for bad in [f32::NAN, f32::INFINITY, -2e6] {
        let mut values = [0.5; 400];
        values[3 * 20 + 11] = bad;
        let height_map = Some(HeightMap { values: &values, width: 20 });
        let desc = TerrainDesc { height_map, origin_column: 5, ..square(10) };
        let message = terrain::build(&mut Mesh::new(), &desc).unwrap_err().to_string();
        assert!(
            message.contains(&format!("height_map at column 11, row 3 is {bad:?}")),
            "{message}"
        );
    }
}

#[test]
fn a_warm_mesh_changes_kind_without_allocating() {
    let (mut mesh, mut out) = (Mesh::new(), [0.0; 100]);
    let mut tour = || {
        for (kind, octaves) in kinds(10).zip(1..) {
            for warp in [0.0, 2.0] {
                terrain::heights(&mut mesh, &TerrainDesc { octaves, warp, ..kind }, &mut out)
                    .unwrap();
            }
        }
    };
    tour();
    assert_eq!(allocations_in(tour), 0);
}

/// Saved worlds rely on these: a hash that changes is a broken promise.
#[test]
fn every_kind_and_modifier_gives_the_same_bits_everywhere() {
    let base = TerrainDesc {
        seed: -7,
        rows: 40,
        columns: 290,
        origin_column: -100,
        origin_row: 1_000_000_000,
        cell_size: 0.7,
        height: 33.0,
        noise_scale: 0.05,
        octaves: 6,
        ..Default::default()
    };
    let values: Vec<f32> = (0..3000).map(|i| (i * i % 97) as f32 / 90.0).collect();
    let height_map = Some(HeightMap { values: &values, width: 100 });
    let curve = &[0.1, 0.0, 0.3, 0.3, 0.9, 1.0];
    let descs: Vec<_> =
        (kinds(2).map(|TerrainDesc { noise, fractal, .. }| TerrainDesc { noise, fractal, ..base }))
            .chain(NOISES.map(|noise| TerrainDesc { noise, warp: 11.0, warp_scale: 1.3, ..base }))
            .chain([
                TerrainDesc { lacunarity: 2.3, gain: 0.41, ..base },
                TerrainDesc { island_size: 60.0, origin_row: 20, ..base },
                TerrainDesc { curve, ..base },
                TerrainDesc { height_map, curve, origin_row: -3, ..base },
            ])
            .collect();
    let expected: [u64; 20] = [
        0x41cc_c8b5_a548_10fa,
        0x7dbf_0123_f91f_24b9,
        0x5589_b8e7_8da2_f492,
        0x5bf3_946a_4c22_94c0,
        0xee87_2b30_eeaf_019d,
        0x9db5_52e6_0fde_fc7c,
        0x4726_973c_788c_b3bf,
        0xb957_1f8d_51db_a7bb,
        0x913f_39c2_0143_cc8a,
        0xa6bb_e4d3_10e7_da56,
        0x08dd_b183_d890_7179,
        0x6313_b40b_6d27_4b9c,
        0x5ed4_b937_41b4_a0f7,
        0x1e49_19d3_68d3_681a,
        0x01d9_2d02_72f1_16e3,
        0xf268_7f15_c853_4ea3,
        0x6e74_fb2c_87a0_01ce,
        0x4758_42fd_415d_653b,
        0xcee0_e9c7_d08e_df79,
        0x7405_1f00_e384_2493,
    ];
    for simd in SimdLevel::available() {
        let (mut mesh, mut options) = (Mesh::new(), Options::default());
        options.simd = simd;
        mesh.set_options(options).unwrap();
        let hash = |desc| {
            let bytes = heights_in(&mut mesh, desc).into_iter().flat_map(f32::to_le_bytes);
            bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            })
        };
        let hashes: Vec<u64> = descs.iter().map(hash).collect();
        assert!(hashes == expected, "{} gives {hashes:016x?}", simd.name());
    }
}
