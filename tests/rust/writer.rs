//! The writer: layouts, spaces and refusals.

use meshkiln::glam::{Vec2, Vec3};
use meshkiln::surface::{self, SurfaceDesc};
use meshkiln::terrain::{self, TerrainDesc};
use meshkiln::{
    Attribute, Axis, Bounds, Buffers, ErrorKind, Format, Mesh, Options, SimdLevel, Space,
};

use crate::support::{Geometry, mesh_in};

const FIELDS: [(Attribute, Format); 9] = [
    (Attribute::Position, Format::Float32x3),
    (Attribute::Normal, Format::Float32x3),
    (Attribute::Tangent, Format::Float32x4),
    (Attribute::Uv0, Format::Float32x2),
    (Attribute::Uv1, Format::Float32x2),
    (Attribute::Uv2, Format::Float32x2),
    (Attribute::Uv3, Format::Float32x2),
    (Attribute::Color, Format::Unorm8x4),
    (Attribute::Color, Format::Float32x4),
];

fn hills(mut mesh: Mesh, columns: i32, rows: i32) -> Mesh {
    terrain::build(&mut mesh, &TerrainDesc { columns, rows, ..Default::default() }).unwrap();
    mesh
}

/// One field of one vertex, as words.
fn field(apart: &Geometry, vertex: usize, field: (Attribute, Format)) -> Vec<u32> {
    let floats = match field {
        (Attribute::Position, _) => apart.positions[vertex].to_array().to_vec(),
        (Attribute::Normal, _) => apart.normals[vertex].to_array().to_vec(),
        (Attribute::Tangent, _) => apart.tangents[vertex].to_vec(),
        (Attribute::Uv0, _) => apart.uvs[vertex].to_array().to_vec(),
        (Attribute::Color, Format::Unorm8x4) => return vec![u32::MAX],
        (Attribute::Color, _) => vec![1.0; 4],
        _ => vec![0.0; 2],
    };
    floats.into_iter().map(f32::to_bits).collect()
}

#[test]
fn the_commonest_layouts_hold_what_separate_arrays_do() {
    let sheet = |formula, cells_x, upright| {
        let (mut mesh, usual) = (Mesh::new(), SurfaceDesc::default());
        surface::build(&mut mesh, &SurfaceDesc { formula, cells_x, cells_z: 5, upright, ..usual })
            .unwrap();
        mesh
    };
    let lengths = [6, 7, 8, 14, 15, 16, 31, 300];
    for (simd, columns) in SimdLevel::available().flat_map(|simd| lengths.map(|n| (simd, n))) {
        for mut mesh in [
            hills(Mesh::new(), columns, 2),
            sheet("sin(9x) z", columns, false),
            sheet("sqrt(x + z)", columns, false),
            sheet("x z", columns, true),
        ] {
            let (apart, mut options) = (Geometry::of(&mesh), Options::default());
            options.simd = simd;
            mesh.set_options(options).unwrap();
            for fields in [&[0, 1][..], &[0, 1, 3], &[0, 1, 2], &[0, 1, 2, 3]] {
                let layout: Vec<_> = fields.iter().map(|&i| FIELDS[i]).collect();
                let mut expected: Vec<u32> = (0..mesh.vertex_count())
                    .flat_map(|vertex| layout.iter().map(move |&which| (vertex, which)))
                    .flat_map(|(vertex, which)| field(&apart, vertex, which))
                    .collect();
                expected.extend([7; 40]);
                let mut words = vec![7; expected.len()];
                mesh.write(Buffers::new().vertices(&mut words, &layout)).unwrap();
                assert!(words == expected, "{layout:?}, {columns} columns, {}", simd.name());
            }
        }
    }
}

#[test]
fn any_layout_at_any_alignment_holds_what_separate_arrays_do() {
    let mut rng = fastrand::Rng::with_seed(3);
    for simd in SimdLevel::available() {
        for _ in 0..150 {
            let mut options = Options::default();
            options.simd = simd;
            let mut mesh =
                hills(Mesh::new(), [rng.i32(1..9), rng.i32(260..290)][rng.usize(..2)], 2);
            mesh.set_options(options).unwrap();
            let mut layout = FIELDS.to_vec();
            layout.remove(rng.usize(7..9));
            rng.shuffle(&mut layout);
            layout.truncate(rng.usize(1..=8));

            let apart = Geometry::of(&mesh);
            let words = (0..mesh.vertex_count())
                .flat_map(|vertex| layout.iter().map(move |&which| (vertex, which)))
                .flat_map(|(vertex, which)| field(&apart, vertex, which));
            let offset = rng.usize(..8);
            let mut expected = vec![0xAB; offset];
            expected.extend(words.flat_map(u32::to_ne_bytes).chain([0xAB; 40]));

            let mut bytes = vec![0xAB_u8; expected.len()];
            mesh.write(Buffers::new().vertices(&mut bytes[offset..], &layout)).unwrap();
            assert!(bytes == expected, "{layout:?} on {}", simd.name());
        }
    }
}

#[test]
fn grid_indices_are_those_of_a_plain_loop_at_both_widths() {
    for columns in (1..20).chain([300]) {
        let mesh = hills(Mesh::new(), columns, 3);
        let across = columns as u32 + 1;
        let firsts =
            (0..3).flat_map(|row| (0..across - 1).map(move |column| row * across + column));
        let mut expected: Vec<u32> = firsts
            .flat_map(|a| [a, a + across, a + 1, a + 1, a + across, a + across + 1])
            .collect();
        expected.push(7);
        let (mut wide, mut narrow) = (vec![7; expected.len()], vec![7; expected.len()]);
        mesh.write(Buffers::new().indices32(&mut wide)).unwrap();
        mesh.write(Buffers::new().indices16(&mut narrow)).unwrap();
        assert_eq!(wide, expected);
        assert!(narrow.into_iter().map(u32::from).eq(expected));
    }
}

#[test]
fn presets_turn_points_faces_uvs_and_tangents() {
    type Turn = fn(Vec3) -> Vec3;
    let mirror: Turn = |v| Vec3::new(-v.x, v.y, v.z);
    let z_up: Turn = |v| Vec3::new(v.z, v.x, v.y);
    let unity = Geometry::of(&hills(Mesh::new(), 7, 5));
    // The last is the sign of cross(b - a, c - a) . normal in that engine's own numbers.
    for (space, turn, unit, facing) in [
        (Space::GLTF, mirror, 1.0, 1.0),
        (Space::GODOT, mirror, 1.0, -1.0),
        (Space::UNREAL, z_up, 100.0, -1.0),
    ] {
        let mesh = hills(mesh_in(space), 7, 5);
        let turned = Geometry::of(&mesh);
        assert_eq!(mesh.bounds(), Bounds::around(turned.positions.iter().copied()));
        for i in 0..unity.positions.len() {
            assert_eq!(turned.positions[i], turn(unity.positions[i]) * unit);
            assert_eq!(turned.normals[i], turn(unity.normals[i]));
            assert_eq!(turned.uvs[i], Vec2::new(unity.uvs[i].x, 1.0 - unity.uvs[i].y));
            assert_eq!(
                Vec3::from_slice(&turned.tangents[i]),
                turn(Vec3::from_slice(&unity.tangents[i]))
            );
            assert_eq!(turned.tangents[i][3], -unity.tangents[i][3]);
        }
        for (triangle, [a, b, c]) in turned.triangles.iter().zip(turned.corners()) {
            assert!((b - a).cross(c - a).dot(turned.normals[triangle[0] as usize]) * facing > 0.0);
        }
    }
}

#[test]
fn a_space_with_one_axis_twice_is_refused() {
    let mut space = Space::UNITY;
    space.forward = Axis::NegativeY;
    let error = Mesh::new().set_options(Options::in_space(space)).unwrap_err();
    assert!(error.to_string().contains("three different axes"));
}

#[test]
fn one_short_buffer_leaves_all_of_them_untouched() {
    let mesh = hills(Mesh::new(), 4, 4);
    for (vertex_floats, index_count, words) in [(25 * 6 - 1, 96, "Normal"), (25 * 6, 95, "Index")] {
        let (mut vertices, mut indices) = (vec![7.0f32; vertex_floats], vec![7; index_count]);
        let buffers = Buffers::new().vertices(&mut vertices, &FIELDS[..2]).indices32(&mut indices);
        let error = mesh.write(buffers).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BufferTooSmall);
        assert!(error.to_string().contains(words), "{error}");
        assert!(vertices.iter().all(|&v| v == 7.0) && indices.iter().all(|&i| i == 7));
    }
}

#[test]
fn sixteen_bit_indices_stop_at_65535_vertices() {
    let mut indices = vec![0; 6 * 256 * 256];
    let fits = hills(Mesh::new(), 256, 254);
    fits.write(Buffers::new().indices16(&mut indices)).unwrap();
    assert_eq!(indices.iter().max(), Some(&65_534));
    let error =
        hills(Mesh::new(), 255, 255).write(Buffers::new().indices16(&mut indices)).unwrap_err();
    assert!(error.to_string().contains("has 65536"), "{error}");
}

#[test]
fn the_budget_is_adjustable() {
    let mut options = Options::default();
    options.max_vertices = 675;
    let mut mesh = Mesh::new();
    mesh.set_options(options).unwrap();
    let error = terrain::build(&mut mesh, &TerrainDesc::default()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "terrain: 25 x 25 cells need 676 vertices; the limit is 675. Build it as chunks"
    );
}

#[test]
fn an_empty_mesh_writes_into_empty_buffers() {
    let mesh = Mesh::new();
    mesh.write(Buffers::new().vertices::<f32>(&mut [], &FIELDS[..3]).indices16(&mut [])).unwrap();
    assert_eq!(
        (mesh.vertex_count(), mesh.submeshes().len(), mesh.bounds()),
        (0, 0, Bounds::default())
    );
}

#[test]
fn listed_triangles_are_the_same_in_sixteen_bits() {
    for space in [Space::UNITY, Space::GLTF] {
        let (mut mesh, kind) = (mesh_in(space), surface::Kind::Implicit);
        let cells = SurfaceDesc { cells_x: 9, cells_y: 9, cells_z: 9, ..Default::default() };
        let ball = SurfaceDesc { kind, formula: "hypot(x, y, z) - 0.4", ..cells };
        surface::build(&mut mesh, &ball).unwrap();
        let mut narrow = vec![0u16; mesh.index_count()];
        mesh.write(Buffers::new().indices16(&mut narrow)).unwrap();
        let wide = Geometry::of(&mesh).triangles.into_flattened();
        assert!(wide.len() > 100 && narrow.into_iter().map(u32::from).eq(wide));
    }
}
