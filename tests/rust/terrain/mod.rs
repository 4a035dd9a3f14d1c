mod facets;
mod landscape;
mod query;
mod reference;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::glam::{Vec2, Vec3};
use meshkiln::terrain::{self, TerrainDesc};
use meshkiln::{Attribute, Buffers, ErrorKind, Format, Mesh, Options, Space};

use crate::support::{Geometry, allocations_in, assert_golden};

fn build(desc: &TerrainDesc) -> Geometry {
    let mut mesh = Mesh::new();
    terrain::build(&mut mesh, desc).unwrap();
    Geometry::of(&mesh)
}

fn heights(desc: &TerrainDesc) -> Vec<f32> {
    build(desc).positions.iter().map(|position| position.y).collect()
}

fn correlation(a: &[f32], b: &[f32]) -> f32 {
    let centred = |values: &[f32]| {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let (a, b) = (centred(a), centred(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
fn the_default_is_25_by_25_cells_from_the_origin() {
    let terrain = build(&TerrainDesc::default());
    assert_eq!((terrain.positions.len(), terrain.triangles.len()), (26 * 26, 2 * 25 * 25));
    assert_eq!(terrain.triangles[..2], [[0, 26, 1], [1, 26, 27]]);
    assert_eq!(terrain.positions[27].with_y(0.0), Vec3::new(1.0, 0.0, 1.0));
    assert!(terrain.positions.iter().all(|position| (0.0..=3.0).contains(&position.y)));
    terrain.assert_frames_follow_the_faces();
}

#[test]
fn positions_do_not_drift_and_uvs_follow_them() {
    let desc =
        TerrainDesc { rows: 2, columns: 9000, cell_size: 0.1, uv_scale: 4.0, ..Default::default() };
    let terrain = build(&desc);
    for (i, (position, uv)) in terrain.positions.iter().zip(&terrain.uvs).enumerate() {
        let (x, z) = ((i % 9001) as f32 * 0.1, (i / 9001) as f32 * 0.1);
        assert_eq!((position.x, position.z, *uv), (x, z, Vec2::new(x, z) / 4.0));
    }
}

#[test]
fn normals_are_those_of_the_triangles_around_them() {
    let terrain = build(&TerrainDesc { cell_size: 0.2, columns: 300, ..Default::default() });
    let mut sums = vec![(Vec3::ZERO, 0); terrain.positions.len()];
    for (triangle, [a, b, c]) in terrain.triangles.iter().zip(terrain.corners()) {
        for &i in triangle {
            sums[i as usize].0 += (b - a).cross(c - a);
            sums[i as usize].1 += 1;
        }
    }
    for ((sum, _), normal) in
        sums.iter().zip(&terrain.normals).filter(|((_, faces), _)| *faces == 6)
    {
        assert!(sum.normalize().distance(*normal) < 0.02);
    }
}

#[test]
fn whole_number_steps_do_not_give_flat_ground() {
    for seed in 0..200 {
        for (cell_size, noise_scale) in [(1.0, 1.0), (4.0, 0.25), (2.0, 128.0)] {
            let heights =
                heights(&TerrainDesc { seed, cell_size, noise_scale, ..Default::default() });
            let spread = heights.iter().fold(0.0f32, |most, height| most.max((height - 1.5).abs()));
            assert!(spread > 0.5, "seed {seed}, step {}", cell_size * noise_scale);
        }
    }
}

#[test]
fn another_seed_gives_an_unrelated_terrain() {
    let of = |seed| heights(&TerrainDesc { seed, rows: 100, columns: 100, ..Default::default() });
    for seed in [-1, 0, 1, 255, i32::MAX - 1] {
        assert_eq!(of(seed), of(seed));
        assert!(correlation(&of(seed), &of(seed + 1)).abs() < 0.15);
    }
}

#[test]
fn octaves_add_fine_detail_to_the_same_hills() {
    let of = |octaves| {
        heights(&TerrainDesc {
            octaves,
            rows: 200,
            columns: 200,
            noise_scale: 0.03,
            ..Default::default()
        })
    };
    let roughness = |h: &[f32]| {
        let bends = h.chunks(201).flat_map(|row| row.windows(3));
        bends.map(|w| (w[0] - 2.0 * w[1] + w[2]).abs()).sum::<f32>()
    };
    assert!(correlation(&of(1), &of(4)) > 0.8);
    assert!(roughness(&of(4)) > 3.0 * roughness(&of(1)));
}

#[test]
fn a_patch_is_a_piece_of_the_endless_grid() {
    let whole = TerrainDesc {
        rows: 30,
        columns: 600,
        cell_size: 0.3,
        octaves: 3,
        origin_column: -310,
        origin_row: 999_999_990,
        ..Default::default()
    };
    let part = TerrainDesc {
        rows: 10,
        columns: 20,
        origin_column: -10,
        origin_row: 1_000_000_000,
        ..whole
    };
    let (whole, part) = (build(&whole), build(&part));
    for i in 0..part.positions.len() {
        let j = (i / 21 + 10) * 601 + i % 21 + 300;
        assert_eq!(
            (part.positions[i].y, part.normals[i]),
            (whole.positions[j].y, whole.normals[j])
        );
    }
}

#[test]
fn a_seed_gives_the_same_bits_everywhere() {
    assert_golden(0x0501_e752_d7b4_5649, |mesh| {
        let desc = TerrainDesc {
            seed: 7,
            columns: 300,
            octaves: 4,
            cell_size: 0.7,
            origin_row: -9,
            ..Default::default()
        };
        terrain::build(mesh, &desc).unwrap();
    });
}

#[test]
fn bad_input_names_its_field_and_keeps_the_last_mesh() {
    let mut mesh = Mesh::new();
    let good = TerrainDesc::default();
    terrain::build(&mut mesh, &good).unwrap();
    let before = Geometry::of(&mesh);
    for (desc, words) in [
        (TerrainDesc { rows: -1, ..good }, "rows is -1"),
        (TerrainDesc { columns: 0, ..good }, "columns is 0"),
        (TerrainDesc { columns: i32::MAX, rows: i32::MAX, ..good }, "chunks"),
        (TerrainDesc { columns: 70_000, rows: 70_000, ..good }, "the limit is 268435456"),
        (TerrainDesc { cell_size: 0.0, ..good }, "cell_size is 0.0"),
        (TerrainDesc { height: f32::NAN, ..good }, "height is NaN"),
        (TerrainDesc { noise_scale: f32::INFINITY, ..good }, "noise_scale is inf"),
        (TerrainDesc { uv_scale: -2.0, ..good }, "uv_scale is -2.0"),
        (TerrainDesc { octaves: 17, ..good }, "octaves is 17"),
    ] {
        let message = terrain::build(&mut mesh, &desc).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
        assert_eq!(Geometry::of(&mesh), before);
    }
}

#[test]
fn the_ends_of_every_range_give_a_sound_mesh() {
    for bits in 0..32 {
        let end = |bit: i32| if bits >> bit & 1 == 0 { 1e-9 } else { 1e9 };
        let (cell_size, height, noise_scale, uv_scale) = (end(0), -end(1), end(2), end(3));
        let (origin_column, origin_row) = (i64::MIN, i64::MAX);
        build(&TerrainDesc {
            cell_size,
            height,
            noise_scale,
            uv_scale,
            origin_column,
            origin_row,
            octaves: 16,
            curve: &[-1e6, 1e6][..bits as usize / 16 * 2],
            ..Default::default()
        });
    }
}

#[test]
fn a_long_build_reports_progress_and_can_be_cancelled_at_each_report() {
    let long = TerrainDesc { rows: 2_000, columns: 500, ..Default::default() };
    for cancel_at in 0..5 {
        let mut mesh = Mesh::new();
        terrain::build(&mut mesh, &TerrainDesc::default()).unwrap();
        let shares = Arc::new(Mutex::new(Vec::new()));
        let heard = shares.clone();
        let mut options = Options::default();
        options.progress = Some(Arc::new(move |share| {
            let mut heard = heard.lock().unwrap();
            heard.push(share);
            if heard.len() > cancel_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        mesh.set_options(options).unwrap();
        let outcome = terrain::build(&mut mesh, &long).map_err(|error| error.kind());
        let expected =
            if cancel_at < 4 { (Err(ErrorKind::Canceled), 676) } else { (Ok(()), 2_001 * 501) };
        assert_eq!((outcome, mesh.vertex_count()), expected);
        assert!(shares.lock().unwrap().is_sorted());
        if outcome.is_err() {
            assert_eq!(Geometry::of(&mesh), build(&TerrainDesc::default()));
            let mut out = vec![-1.0; 2_001 * 501];
            shares.lock().unwrap().clear();
            terrain::heights(&mut mesh, &long, &mut out).unwrap_err();
            assert!(out.iter().all(|&height| height == -1.0));
        }
    }
}

#[test]
fn a_warm_mesh_allocates_nothing_and_keeps_its_topology() {
    let mut mesh = Mesh::new();
    let mut vertices = vec![[0.0f32; 3]; 676];
    let mut frame = |mesh: &mut Mesh, seed| {
        terrain::build(mesh, &TerrainDesc { seed, ..Default::default() }).unwrap();
        let layout = [(Attribute::Position, Format::Float32x3)];
        mesh.write(Buffers::new().vertices(&mut vertices, &layout)).unwrap();
    };
    (0..2).for_each(|seed| frame(&mut mesh, seed));
    let topology = mesh.topology();
    assert_eq!(allocations_in(|| (2..9).for_each(|seed| frame(&mut mesh, seed))), 0);
    assert_eq!(mesh.topology(), topology);
    terrain::build(&mut mesh, &TerrainDesc { rows: 24, ..Default::default() }).unwrap();
    assert_ne!(mesh.topology(), topology);
}

#[test]
fn heights_alone_are_those_of_the_mesh() {
    let desc = TerrainDesc { rows: 7, columns: 300, origin_row: -9, ..Default::default() };
    let (mut mesh, mut out) = (Mesh::new(), vec![-1.0; 8 * 301 + 1]);
    terrain::heights(&mut mesh, &desc, &mut out).unwrap();
    assert_eq!((out.pop(), mesh.vertex_count()), (Some(-1.0), 0));
    assert_eq!(out, heights(&desc));
    let error = terrain::heights(&mut mesh, &desc, &mut out[1..]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BufferTooSmall);
}

#[test]
fn a_texture_runs_on_from_one_patch_to_the_next() {
    for origin_column in [0, -10, 999_999_990] {
        let left = TerrainDesc { columns: 10, uv_scale: 7.0, origin_column, ..Default::default() };
        let right = TerrainDesc { origin_column: origin_column + 10, ..left };
        let jump = build(&left).uvs[10].x - build(&right).uvs[0].x;
        assert!((jump - jump.round()).abs() < 1e-5, "{jump} at {origin_column}");
    }
}

#[test]
fn threads_change_no_bit() {
    let desc = TerrainDesc { rows: 701, columns: 600, octaves: 3, ..Default::default() };
    let on = |threads| {
        let (mut mesh, mut options) = (Mesh::new(), Options::in_space(Space::UNREAL));
        options.threads = threads;
        mesh.set_options(options).unwrap();
        terrain::build(&mut mesh, &desc).unwrap();
        (Geometry::of(&mesh), mesh.bounds())
    };
    let alone = on(1);
    assert!(on(2) == alone && on(8) == alone);
}

#[test]
fn a_layer_that_can_never_paint_is_named() {
    let color = [255, 0, 0, 255];
    let layer = |[min_height, max_height, min_slope, max_slope]: [f32; 4]| terrain::Layer {
        color,
        min_height,
        max_height,
        min_slope,
        max_slope,
        blend: 0.0,
    };
    for idle in [[0.0; 4], [0.8, 0.2, 0.0, 90.0], [20.0, 30.0, 0.0, 90.0], [0.0, 1.0, 50.0, 40.0]] {
        for lod in [0, 1] {
            let (mut mesh, layers) = (Mesh::new(), &[[0.0, 1.0, 0.0, 90.0], idle].map(layer));
            terrain::build(&mut mesh, &TerrainDesc { layers, lod, ..Default::default() }).unwrap();
            assert!(matches!(mesh.warnings(), [only] if only.contains("layer 1")), "{idle:?}");
        }
    }
}
