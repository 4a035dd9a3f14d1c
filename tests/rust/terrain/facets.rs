//! Levels of detail, adaptive meshes and flat shading, against the full grid.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use meshkiln::terrain::{self, HeightMap, Layer, TerrainDesc};
use meshkiln::{Attribute, Buffers, ErrorKind, Format, Mesh, Options};

use crate::support::{Geometry, allocations_in, assert_golden};

const fn layer(color: [u8; 4], heights: [f32; 2], slopes: [f32; 2], blend: f32) -> Layer {
    let ([min_height, max_height], [min_slope, max_slope]) = (heights, slopes);
    Layer { color, min_height, max_height, min_slope, max_slope, blend }
}

const LAYERS: [Layer; 4] = [
    layer([70, 140, 50, 255], [0.0, 0.7], [0.0, 90.0], 0.1),
    layer([220, 200, 140, 0], [0.0, 0.4], [0.0, 20.0], 0.02),
    layer([110, 100, 90, 128], [0.0, 1.0], [30.0, 90.0], 0.3),
    layer([0, 0, 255, 255], [0.5, 0.55], [5.0, 60.0], 0.01),
];

fn hills(columns: i32, rows: i32) -> TerrainDesc<'static> {
    let desc =
        TerrainDesc { seed: 3, octaves: 3, noise_scale: 0.04, height: 20.0, ..<_>::default() };
    TerrainDesc { columns, rows, cell_size: 0.5, layers: &LAYERS, ..desc }
}

/// A patch of `side` cells whose heights are `values`.
fn mapped(values: &[f32], side: i32) -> TerrainDesc<'_> {
    let height_map = Some(HeightMap { values, width: side + 1 });
    TerrainDesc { columns: side, rows: side, height: 1.0, height_map, ..<_>::default() }
}

fn map_of(side: i32, mut height: impl FnMut(i32, i32) -> f32) -> Vec<f32> {
    (0..(side + 1) * (side + 1)).map(|i| height(i % (side + 1), i / (side + 1))).collect()
}

fn build(desc: &TerrainDesc) -> Geometry {
    let mut mesh = Mesh::new();
    terrain::build(&mut mesh, desc).unwrap();
    Geometry::of(&mesh)
}

fn full_grid(desc: &TerrainDesc) -> Geometry {
    build(&TerrainDesc { lod: 0, max_error: 0.0, flat_shading: false, ..desc.clone() })
}

/// The column and row of a position. Whole numbers of this size multiply exactly.
fn cell(desc: &TerrainDesc, position: Vec3) -> DVec2 {
    (position.xz() / desc.cell_size).round().as_dvec2()
}

fn key(cell: DVec2) -> [i64; 2] {
    [cell.x as i64, cell.y as i64]
}

/// Every 2^`lod` cells, and the end.
fn marks(cells: i32, lod: i32) -> impl Iterator<Item = i64> + Clone {
    (0..cells).step_by(1 << lod).chain([cells]).map(i64::from)
}

/// Checks that the patches tile a rectangle: triangles face up and sum to its area, each edge has
/// one twin unless it is on the outline, and vertices at one place have the same bits.
#[track_caller]
fn assert_tile(patches: &[TerrainDesc]) {
    let (mut vertices, mut edges, mut twice_area) = (BTreeMap::new(), BTreeSet::new(), 0.0);
    let (mut least, mut most) = (DVec2::MAX, DVec2::MIN);
    for desc in patches {
        let mesh = build(desc);
        let origin = DVec2::new(desc.origin_column as f64, desc.origin_row as f64);
        least = least.min(origin);
        most = most.max(origin + DVec2::new(desc.columns.into(), desc.rows.into()));
        let place = |i: usize| origin + cell(desc, mesh.positions[i]);
        for i in 0..mesh.positions.len() {
            let shading = (mesh.normals[i], mesh.tangents[i], mesh.colors[i]);
            let vertex = (mesh.positions[i].y.to_bits(), (!desc.flat_shading).then_some(shading));
            assert_eq!(*vertices.entry(key(place(i))).or_insert(vertex), vertex);
        }
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|i| place(i as usize));
            assert!((c - a).perp_dot(b - a) > 0.0, "{a} {b} {c} is flipped or has no area");
            twice_area += (c - a).perp_dot(b - a);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                assert!(edges.insert([key(from), key(to)]), "{from} {to} is doubled");
            }
        }
    }
    assert_eq!(twice_area, 2.0 * (most - least).element_product());
    for &[from, to] in &edges {
        let on_outline =
            |k: usize| from[k] == to[k] && [key(least)[k], key(most)[k]].contains(&from[k]);
        assert!(edges.contains(&[to, from]) || on_outline(0) || on_outline(1), "{from:?} {to:?}");
    }
    let used: BTreeSet<_> = edges.iter().map(|[from, _]| from).collect();
    assert_eq!(used.len(), vertices.len(), "a vertex is in no triangle");
}

/// Checks that each vertex is the full grid's, and gives their columns and rows.
#[track_caller]
fn vertices_of_the_grid(desc: &TerrainDesc, mesh: &Geometry) -> BTreeSet<[i64; 2]> {
    let grid = full_grid(desc);
    let vertex = |of: &Geometry, i: usize| {
        (of.positions[i], of.normals[i], of.tangents[i], of.uvs[i], of.colors[i])
    };
    let mut cells = BTreeSet::new();
    for (i, &position) in mesh.positions.iter().enumerate() {
        let at = cell(desc, position);
        let in_grid = at.y * f64::from(desc.columns + 1) + at.x;
        assert_eq!(vertex(mesh, i), vertex(&grid, in_grid as usize), "at {at}");
        assert!(cells.insert(key(at)), "{at} is doubled");
    }
    cells
}

/// The vertices that the sides must have.
fn sides(desc: &TerrainDesc) -> BTreeSet<[i64; 2]> {
    let [west, east, south, north] = desc.neighbor_lods.map(|lod| lod.min(desc.lod));
    (marks(desc.rows, west).map(|row| [0, row]))
        .chain(marks(desc.rows, east).map(|row| [desc.columns.into(), row]))
        .chain(marks(desc.columns, south).map(|column| [column, 0]))
        .chain(marks(desc.columns, north).map(|column| [column, desc.rows.into()]))
        .collect()
}

fn lattice(desc: &TerrainDesc) -> impl Iterator<Item = [i64; 2]> {
    let columns = marks(desc.columns, desc.lod);
    marks(desc.rows, desc.lod).flat_map(move |row| columns.clone().map(move |x| [x, row]))
}

/// The furthest that a vertex of the level's grid is from the mesh, by trying every vertex in each
/// triangle's box.
fn greatest_error(desc: &TerrainDesc, mesh: &Geometry) -> f64 {
    let (grid, mut greatest) = (full_grid(desc), 0.0);
    let wanted: BTreeSet<_> = lattice(desc).collect();
    for corners in mesh.corners() {
        let [a, b, c] = corners.map(|corner| cell(desc, corner));
        let (least, most) = (key(a.min(b).min(c)), key(a.max(b).max(c)));
        for x in least[0]..=most[0] {
            for &at in wanted.range([x, least[1]]..=[x, most[1]]) {
                let p = DVec2::from(at.map(|cell| cell as f64));
                let weights = [(b, c), (c, a), (a, b)].map(|(u, v)| (v - p).perp_dot(u - p));
                let weights = DVec3::from(weights);
                if weights.min_element() >= 0.0 {
                    let heights = DVec3::from(corners.map(|corner| corner.y.into()));
                    let truth = grid.positions[(p.y * f64::from(desc.columns + 1) + p.x) as usize];
                    let error = weights.dot(heights) / weights.element_sum() - f64::from(truth.y);
                    greatest = error.abs().max(greatest);
                }
            }
        }
    }
    greatest
}

/// Checks all that an adaptive mesh promises, and gives it.
#[track_caller]
fn adaptive(desc: &TerrainDesc) -> Geometry {
    let mesh = build(desc);
    assert_tile(std::slice::from_ref(desc));
    let (vertices, sides) = (vertices_of_the_grid(desc, &mesh), sides(desc));
    assert!(vertices.is_superset(&sides));
    assert!(vertices.is_subset(&lattice(desc).chain(sides).collect()));
    let error = greatest_error(desc, &mesh);
    assert!(error <= f64::from(desc.max_error) + 1e-12, "{error} is past {}", desc.max_error);
    mesh
}

fn random_patch(random: &mut fastrand::Rng) -> TerrainDesc<'static> {
    let mut side = || {
        let most = [3, 20, 90][random.usize(..3)];
        random.i32(1..=most)
    };
    let desc = hills(side(), side());
    let mut lod = || [0, 0, 1, 1, 2, 2, 3, 4, 7, 16][random.usize(..10)];
    let (lod, neighbor_lods) = (lod(), [(); 4].map(|()| lod()));
    let [origin_column, origin_row] = [(); 2].map(|()| random.i64(-1000..1000));
    TerrainDesc { lod, neighbor_lods, origin_column, origin_row, ..desc }
}

#[test]
fn a_level_has_its_own_vertices_of_the_full_grid_and_those_of_its_sides() {
    let mut random = fastrand::Rng::with_seed(1);
    let banded = [1, 2].map(|lod| TerrainDesc { lod, ..hills(1501, 403) });
    for desc in (0..300).map(|_| random_patch(&mut random)).chain(banded) {
        let expected: BTreeSet<_> = lattice(&desc).chain(sides(&desc)).collect();
        assert_eq!(vertices_of_the_grid(&desc, &build(&desc)), expected, "{desc:?}");
        assert_tile(&[desc]);
    }
}

#[test]
fn among_equals_a_level_has_the_triangles_of_a_grid_of_larger_cells() {
    let triangles = |desc: &TerrainDesc| -> Vec<_> {
        let rotated = |[a, b, c]: [[u32; 2]; 3]| [a, b, c].min([b, c, a]).min([c, a, b]);
        let place = |corner: Vec3| [corner.x as u32, corner.z as u32];
        build(desc).corners().map(|corners| rotated(corners.map(place))).collect()
    };
    let level = TerrainDesc { lod: 2, neighbor_lods: [2; 4], cell_size: 1.0, ..hills(24, 20) };
    assert_eq!(triangles(&level), triangles(&TerrainDesc { cell_size: 4.0, ..hills(6, 5) }));
}

#[test]
fn any_two_levels_meet_along_either_axis() {
    let levels = [0, 1, 2, 3, 4, 5, 16];
    for (first, second) in levels.into_iter().flat_map(|a| levels.map(|b| (a, b))) {
        for (columns, rows, origin) in [(16, 16, 0), (21, 13, -17), (1, 9, -1_000_000_000)] {
            for (axis, told) in [(0, true), (1, true), (0, false), (1, false)] {
                let patch = |lod| TerrainDesc {
                    lod,
                    origin_column: origin,
                    origin_row: origin,
                    ..hills(columns, rows)
                };
                let (mut a, mut b) = (patch(first), patch(second));
                match axis {
                    0 => b.origin_column += i64::from(columns),
                    _ => b.origin_row += i64::from(rows),
                }
                if told {
                    (a.neighbor_lods[axis * 2 + 1], b.neighbor_lods[axis * 2]) = (second, first);
                }
                assert_tile(&[a, b]);
            }
        }
    }
}

#[test]
fn four_patches_of_any_kinds_meet_at_their_corner() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..150 {
        let [widths, depths] = [(); 2].map(|()| [random.i32(1..40), random.i32(1..40)]);
        let lods = [(); 4].map(|()| random.i32(0..6));
        let flat_shading = random.u8(..4) == 0;
        let patches = [0, 1, 2, 3].map(|i| TerrainDesc {
            origin_column: [-widths[0], 0][i % 2].into(),
            origin_row: [-depths[0], 0][i / 2].into(),
            lod: lods[i],
            neighbor_lods: [lods[i ^ 1], lods[i ^ 1], lods[i ^ 2], lods[i ^ 2]],
            max_error: [0.0, 0.1][random.usize(..2)],
            flat_shading,
            ..hills(widths[i % 2], depths[i / 2])
        });
        assert_tile(&patches);
    }
}

#[test]
fn an_adaptive_mesh_of_any_size_and_level_keeps_within_its_error() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let max_error = [1e-30, 0.01, 0.1, 1.0, 1e9][random.usize(..5)];
        adaptive(&TerrainDesc { max_error, ..random_patch(&mut random) });
    }
    for lod in [0, 1, 2] {
        adaptive(&TerrainDesc { max_error: 0.3, lod, ..hills(700, 270) });
    }
}

#[test]
fn an_adaptive_mesh_keeps_within_its_error_on_awkward_maps() {
    const SIDE: i32 = 100;
    let mut random = fastrand::Rng::with_seed(4);
    let maps = [
        map_of(SIDE, |_, _| random.f32()),
        map_of(SIDE, |x, z| ((x + z) % 2 * (20_000 - z * SIDE - x)) as f32),
        map_of(SIDE, |x, z| (x * x + z * z) as f32),
        map_of(SIDE, |x, z| f32::from(x + 2 * z > 130)),
        map_of(SIDE, |x, z| f32::from((x, z) == (1, 99))),
        map_of(SIDE, |x, z| x as f32 / 3.0 + z as f32 / 7.0),
    ];
    for map in &maps {
        for max_error in [1e-40, 0.4, 30.0] {
            adaptive(&TerrainDesc { max_error, ..mapped(map, SIDE) });
        }
    }
}

#[test]
fn an_adaptive_mesh_spends_few_triangles() {
    let plane = map_of(64, |x, z| (x + 2 * z) as f32);
    let mesh = adaptive(&TerrainDesc { max_error: 0.001, ..mapped(&plane, 64) });
    assert_eq!(mesh.positions.len(), 4 * 64, "a plane needs its sides alone");

    // It beats a level of detail at that level's own error.
    let smooth = TerrainDesc { noise_scale: 0.02, ..hills(256, 256) };
    let level = build(&TerrainDesc { lod: 2, ..smooth.clone() });
    let max_error = greatest_error(&smooth, &level) as f32;
    let mesh = adaptive(&TerrainDesc { max_error, ..smooth });
    assert!(mesh.triangles.len() * 3 < level.triangles.len() * 2, "{}", mesh.triangles.len());
}

#[test]
fn flat_shading_gives_the_same_faces_each_with_its_own_frame() {
    let mut random = fastrand::Rng::with_seed(5);
    for i in 0..60 {
        let smooth = TerrainDesc { max_error: [0.0, 0.1][i % 2], ..random_patch(&mut random) };
        let desc = TerrainDesc { flat_shading: true, ..smooth.clone() };
        let (smooth, flat) = (build(&smooth), build(&desc));
        assert!(flat.corners().eq(smooth.corners()));
        assert!(flat.triangles.as_flattened().iter().copied().eq(0..flat.positions.len() as u32));
        let uvs = smooth.triangles.as_flattened().iter().map(|&i| smooth.uvs[i as usize]);
        assert!(uvs.eq(flat.uvs.iter().copied()));
        flat.assert_frames_follow_the_faces();
        for (face, corners) in flat.corners().enumerate() {
            let [a, b, c] = corners.map(Vec3::as_dvec3);
            let normal = (b - a).cross(c - a).normalize();
            assert!(flat.normals[face * 3].as_dvec3().distance(normal) < 1e-6);
            assert_painted(&desc, flat.colors[face * 3], (a + b + c).y / 3.0, normal);
            let shading = |i: usize| (flat.normals[i], flat.tangents[i], flat.colors[i]);
            assert!((1..3).all(|k| shading(face * 3 + k) == shading(face * 3)));
        }
    }
}

#[test]
fn the_steepest_faces_have_normals_of_length_one() {
    let map = map_of(40, |x, z| ((x * z) % 3 - 1) as f32 * 1e6);
    let cliffs = TerrainDesc { height: 1e9, cell_size: 1e-9, layers: &LAYERS, ..mapped(&map, 40) };
    let mesh = build(&TerrainDesc { lod: 5, flat_shading: true, ..cliffs });
    assert!(mesh.normals.iter().all(|normal| normal.is_normalized() && normal.y > 0.0));
}

#[track_caller]
fn assert_painted(desc: &TerrainDesc, color: [u8; 4], height: f64, normal: DVec3) {
    let share = height / f64::from(desc.height);
    let slope = libm::atan2(normal.xz().length(), normal.y).to_degrees() / 90.0;
    let mut expected = [255.0; 4];
    for layer in desc.layers {
        let step = |inside: f64| {
            let t = (inside / f64::from(layer.blend) + 0.5).clamp(0.0, 1.0);
            3.0 * t * t - 2.0 * t * t * t
        };
        let within = |value: f64, least: f32, most: f32| {
            (if least > 0.0 { step(value - f64::from(least)) } else { 1.0 })
                * (if most < 1.0 { step(f64::from(most) - value) } else { 1.0 })
        };
        let cover = within(share, layer.min_height, layer.max_height)
            * within(slope, layer.min_slope / 90.0, layer.max_slope / 90.0);
        for (value, byte) in expected.iter_mut().zip(layer.color) {
            *value = *value * (1.0 - cover) + f64::from(byte) * cover;
        }
    }
    let near =
        color.iter().zip(expected).all(|(&byte, value)| (f64::from(byte) - value).abs() < 0.7);
    assert!(near, "{color:?} is not {expected:?}");
}

#[test]
fn colours_follow_height_and_slope() {
    for height in [20.0, -20.0, 300.0] {
        let desc = TerrainDesc { height, ..hills(300, 60) };
        let mesh = build(&desc);
        for (i, &color) in mesh.colors.iter().enumerate() {
            assert_painted(&desc, color, mesh.positions[i].y.into(), mesh.normals[i].as_dvec3());
        }
        assert!(mesh.colors.iter().collect::<BTreeSet<_>>().len() > 100);
    }
}

#[test]
fn hard_edges_include_their_limits_and_outer_limits_are_open() {
    const WHITE: [u8; 4] = [255; 4];
    let [low, middle, high] = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]];
    let layers = [
        layer(low, [0.0, 0.125], [0.0, 90.0], 0.0),
        layer(middle, [0.25, 0.5], [0.0, 90.0], 0.0),
        layer(high, [0.75, 1.0], [0.0, 90.0], 0.0),
    ];
    let values = [-3.0, 0.125, 0.249_999_99, 0.25, 0.5, 0.500_000_06, 0.75, 9.0];
    let desc = TerrainDesc { layers: &layers, height: 4.0, ..mapped(&values, 7) };
    assert_eq!(build(&desc).colors[..8], [low, low, WHITE, middle, middle, WHITE, high, high]);
    assert!(build(&TerrainDesc { height: 0.0, ..desc }).colors.iter().all(|&color| color == low));
}

#[test]
fn colours_are_the_same_without_normals_and_absent_without_layers() {
    let mut mesh = Mesh::new();
    terrain::build(&mut mesh, &TerrainDesc { lod: 1, layers: &[], ..hills(9, 9) }).unwrap();
    assert!(!mesh.has(Attribute::Color));
    terrain::build(&mut mesh, &TerrainDesc { lod: 1, ..hills(9, 9) }).unwrap();
    assert!(mesh.has(Attribute::Color));
    let mut both = vec![[0u32; 4]; mesh.vertex_count()];
    let layout = [(Attribute::Normal, Format::Float32x3), (Attribute::Color, Format::Unorm8x4)];
    mesh.write(Buffers::new().vertices(&mut both, &layout)).unwrap();
    assert!(both.iter().map(|vertex| vertex[3].to_ne_bytes()).eq(Geometry::of(&mesh).colors));
}

fn kinds<'a>(desc: &TerrainDesc<'a>) -> [TerrainDesc<'a>; 4] {
    [
        TerrainDesc { lod: 2, neighbor_lods: [0, 1, 2, 3], ..desc.clone() },
        TerrainDesc { flat_shading: true, ..desc.clone() },
        TerrainDesc { max_error: 0.05, ..desc.clone() },
        TerrainDesc { max_error: 0.2, lod: 1, flat_shading: true, ..desc.clone() },
    ]
}

#[test]
fn every_simd_level_gives_the_golden_meshes() {
    let mut random = fastrand::Rng::with_seed(6);
    let map = map_of(75, |x, z| (x * (75 - z) % 2000) as f32 / 2000.0 + random.f32() / 100.0);
    let desc = TerrainDesc { rows: 66, height: 10.0, layers: &LAYERS, ..mapped(&map, 75) };
    let hashes = [
        0xec00_5985_75b9_2d4a,
        0xb45f_83f5_6926_dbe4,
        0x9f4f_2197_9387_471a,
        0x797c_f7d5_7bdf_8c9d,
    ];
    for (desc, hash) in kinds(&desc).iter().zip(hashes) {
        assert_golden(hash, |mesh| terrain::build(mesh, desc).unwrap());
    }
}

#[test]
fn a_warm_rebuild_allocates_nothing() {
    for desc in kinds(&hills(70, 50)) {
        let mut mesh = Mesh::new();
        (0..2).for_each(|_| terrain::build(&mut mesh, &desc).unwrap());
        let mut positions = vec![[0.0f32; 3]; mesh.vertex_count()];
        let mut indices = vec![0; mesh.index_count()];
        let allocations = allocations_in(|| {
            terrain::build(&mut mesh, &desc).unwrap();
            let layout = [(Attribute::Position, Format::Float32x3)];
            let buffers = Buffers::new().vertices(&mut positions, &layout);
            mesh.write(buffers.indices32(&mut indices)).unwrap();
        });
        assert_eq!(allocations, 0);
    }
}

#[test]
fn a_reused_mesh_equals_a_new_one_and_its_topology_tells_the_truth() {
    let (mut mesh, mut random) = (Mesh::new(), fastrand::Rng::with_seed(7));
    let mut last = (mesh.topology(), Vec::new());
    for seed in 0..200 {
        let mut desc = TerrainDesc { seed, ..kinds(&hills(18, 18))[random.usize(..4)].clone() };
        desc.neighbor_lods.rotate_left(random.usize(..2));
        terrain::build(&mut mesh, &desc).unwrap();
        let geometry = Geometry::of(&mesh);
        assert_eq!(geometry, build(&desc));
        if mesh.topology() == last.0 {
            assert_eq!(geometry.triangles, last.1);
        } else if desc.max_error == 0.0 {
            assert_ne!(geometry.triangles, last.1);
        }
        last = (mesh.topology(), geometry.triangles);
    }
}

#[test]
fn the_budget_counts_what_is_made() {
    for desc in kinds(&hills(70, 50)) {
        let expected = build(&desc);
        let (mut mesh, mut options) = (Mesh::new(), Options::default());
        options.max_vertices = expected.positions.len() as u32;
        mesh.set_options(options.clone()).unwrap();
        terrain::build(&mut mesh, &desc).unwrap();
        options.max_vertices -= 1;
        mesh.set_options(options).unwrap();
        let error = terrain::build(&mut mesh, &desc).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert!(error.to_string().contains("chunks"), "{error}");
        assert_eq!(Geometry::of(&mesh), expected);
    }
}

#[test]
fn a_vast_patch_is_refused_in_full_and_cheap_at_a_coarse_level() {
    let vast = hills(1 << 23, (1 << 23) - 5);
    for desc in kinds(&vast) {
        assert_eq!(
            terrain::build(&mut Mesh::new(), &desc).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
    let coarse = TerrainDesc { lod: 16, neighbor_lods: [16; 4], ..vast };
    assert_eq!(build(&coarse).positions.len(), 129 * 129);
    assert_tile(&[TerrainDesc { max_error: 3.0, neighbor_lods: [12; 4], ..coarse }]);
}

#[test]
fn progress_rises_and_a_build_can_be_cancelled_at_each_report() {
    let adaptive = TerrainDesc { max_error: 0.5, ..hills(400, 400) };
    for desc in [adaptive, TerrainDesc { lod: 1, ..hills(900, 900) }] {
        let (mut mesh, expected) = (Mesh::new(), build(&desc));
        for allowed in 0.. {
            let shares = Arc::new(Mutex::new(Vec::new()));
            let (heard, mut options) = (shares.clone(), Options::default());
            options.progress = Some(Arc::new(move |share| {
                let mut heard = heard.lock().unwrap();
                heard.push(share);
                if heard.len() > allowed {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            }));
            mesh.set_options(options).unwrap();
            if let Err(error) = terrain::build(&mut mesh, &desc) {
                assert_eq!((error.kind(), mesh.vertex_count()), (ErrorKind::Canceled, 0));
                continue;
            }
            let shares = shares.lock().unwrap();
            assert!(shares.len() > 1 && shares.is_sorted() && shares[shares.len() - 1] <= 1.0);
            assert_eq!(Geometry::of(&mesh), expected);
            break;
        }
    }
}
