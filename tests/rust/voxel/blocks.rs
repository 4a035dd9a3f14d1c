//! Block types, occlusion and atlases, as they reach the vertices.

use meshkiln::Attribute::{Color, Normal, Position, Tangent, Uv0, Uv2};
use meshkiln::Format::{Float32x2, Float32x3, Float32x4, Unorm8x4};
use meshkiln::glam::{IVec3, Vec2, Vec3};
use meshkiln::voxel::{self, BlockType, VoxelDesc, VoxelGrid};
use meshkiln::{Buffers, Mesh, Options, SimdLevel};

use crate::support::{Geometry, allocations_in, read};

/// Two opaque values, then a cut-out one and a transparent one.
pub const BLOCKS: [BlockType; 4] = [
    BlockType::tiled(0, 1, 2),
    BlockType::colored([10, 20, 30, 255]),
    BlockType::tiled(3, 3, 3).with_kind(BlockType::CUTOUT),
    BlockType::colored([0, 90, 200, 128]).with_kind(BlockType::TRANSPARENT),
];

/// Boxes of the values from 0 to `most`, over one another, so that merged faces have many sizes.
pub fn boxes(seed: u64, size: [usize; 3], most: u8) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut cells = vec![0; size.iter().product()];
    for count in 0..60 {
        let [xs, ys, zs] = size.map(|side| {
            let length = random.usize(1..=side.div_ceil(1 + count / 8));
            let start = random.usize(0..=side - length);
            start..start + length
        });
        let value = random.u8(0..=most + 1).saturating_sub(1);
        for (y, z) in ys.flat_map(|y| zs.clone().map(move |z| (y, z))) {
            cells[(y * size[2] + z) * size[0]..][xs.clone()].fill(value);
        }
    }
    cells
}

pub fn built(grid: &VoxelGrid, desc: &VoxelDesc) -> Mesh {
    let mut mesh = Mesh::new();
    voxel::build(&mut mesh, grid, desc).unwrap();
    mesh
}

/// Each vertex's tile and occlusion.
pub fn shading(mesh: &Mesh) -> Vec<[f32; 2]> {
    read(mesh, Uv2, Float32x2)
}

/// A voxel size for each way of mirroring.
pub fn mirrors() -> impl Iterator<Item = Vec3> {
    (0..8)
        .map(|bits| Vec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 })))
}

#[test]
fn each_face_has_its_own_colour_and_tile_and_stands_upright() {
    let colors = [0, 1, 2, 3, 4, 5].map(|face| [face, 7, 8, 255]);
    let blocks = [BlockType { kind: 0, colors, tiles: [10, 11, 12, 13, 14, 15] }];
    let grid = VoxelGrid::new(&[1u8], [1; 3]).unwrap();
    let sides = [Vec3::NEG_X, Vec3::X, Vec3::NEG_Y, Vec3::Y, Vec3::NEG_Z, Vec3::Z];
    for voxel_size in mirrors() {
        let mesh = built(&grid, &VoxelDesc { voxel_size, blocks: &blocks, ..Default::default() });
        let (geometry, shading) = (Geometry::of(&mesh), shading(&mesh));
        geometry.assert_frames_follow_the_faces();
        assert_eq!(shading.len(), 24);
        for (i, &normal) in geometry.normals.iter().enumerate() {
            let face = sides.iter().position(|&side| side * voxel_size == normal).unwrap();
            assert_eq!((geometry.colors[i], shading[i]), (colors[face], [10.0 + face as f32, 0.0]));
            // In a left-handed space, right is up × forward, and a viewer looks against the normal.
            let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
            let (right, at) = (up.cross(-normal), geometry.positions[i]);
            assert_eq!(geometry.uvs[i], Vec2::new(at.dot(right), at.dot(up)) + 0.5);
        }
    }
}

#[test]
fn a_value_past_the_blocks_keeps_its_palette_colour_and_tile() {
    let palette = [[1; 4], [2; 4], [3; 4]];
    let desc = VoxelDesc { blocks: &BLOCKS, palette: &palette, ..Default::default() };
    let mesh = built(&VoxelGrid::new(&[5u8], [1; 3]).unwrap(), &desc);
    assert_eq!(Geometry::of(&mesh).colors, [[2; 4]; 24]);
    assert_eq!(shading(&mesh), [[4.0, 0.0]; 24]);
}

#[test]
fn kinds_have_their_own_submeshes_with_tight_bounds() {
    let desc = VoxelDesc { blocks: &BLOCKS, ..Default::default() };
    let mut mesh = Mesh::new();
    let mut parts = |cells: [u8; 7]| {
        voxel::build(&mut mesh, &VoxelGrid::new(&cells, [7, 1, 1]).unwrap(), &desc).unwrap();
        Geometry::of(&mesh);
        let part = |it: meshkiln::Submesh| {
            (it.material, it.index_count / 6, it.bounds.min.x, it.bounds.max.x)
        };
        (mesh.submeshes().map(part).collect::<Vec<_>>(), mesh.topology())
    };
    let (all, _) = parts([4, 4, 1, 3, 3, 0, 2]);
    assert_eq!(all, [(0, 12, 1.5, 6.5), (1, 11, 2.5, 4.5), (2, 9, -0.5, 1.5)]);
    assert_eq!(parts([0, 4, 0, 0, 0, 0, 0]).0, [(2, 6, 0.5, 1.5)]);
    // As many faces, shared out in another way.
    assert_ne!(parts([1, 0, 1, 0, 4, 0, 0]).1, parts([1, 0, 4, 0, 4, 0, 0]).1);
}

#[test]
fn bounds_leave_out_cells_whose_faces_are_all_hidden() {
    let cells = [1u8; 5 * 4 * 5];
    let grid = VoxelGrid::new(&cells, [5, 4, 5]).unwrap().with_region([1; 3], [3; 3]).unwrap();
    let bounds = built(&grid, &VoxelDesc::default()).bounds();
    assert_eq!((bounds.min, bounds.max), (Vec3::new(-0.5, 2.5, -0.5), Vec3::splat(2.5)));
}

#[test]
fn an_atlas_is_read_from_its_top_left() {
    let blocks = [BlockType::tiled(0, 5, 7)];
    let desc = VoxelDesc { blocks: &blocks, atlas: [4, 2], ..Default::default() };
    let grid = VoxelGrid::new(&[1u8, 0, 11], [3, 1, 1]).unwrap();
    let atlas = Geometry::of(&built(&grid, &desc));
    let plain = Geometry::of(&built(&grid, &VoxelDesc { atlas: [0; 2], ..desc }));
    for (i, (uv, within)) in atlas.uvs.iter().zip(plain.uvs).enumerate() {
        let corner = match atlas.normals[i].y {
            _ if atlas.positions[i].x > 1.0 => Vec2::new(0.5, 0.5), // Tile 10 goes round to 2.
            1.0 => Vec2::new(0.0, 0.5),
            0.0 => Vec2::new(0.25, 0.0),
            _ => Vec2::new(0.75, 0.0),
        };
        let place = (*uv - corner) * Vec2::new(4.0, 2.0);
        assert!(place.abs_diff_eq(within, 1e-3), "{place} for {within}");
        assert!(place.min_element() > 0.0 && place.max_element() < 1.0);
    }
}

#[test]
fn occlusion_counts_the_cells_around_a_corner_and_picks_the_lighter_diagonal() {
    let size = [9, 8, 7];
    let mut random = fastrand::Rng::with_seed(3);
    let cells: Vec<u8> = (0..9 * 8 * 7).map(|_| random.u8(0..9).saturating_sub(4)).collect();
    let is_opaque = |at: Vec3| {
        let at = at.round().as_ivec3();
        let inside = at.min_element() >= 0 && at.cmplt(IVec3::new(9, 8, 7)).all();
        inside && matches!(cells[((at.y * 7 + at.z) * 9 + at.x) as usize], 1 | 2)
    };
    for (voxel_size, atlas) in mirrors().zip([[0, 0], [1, 4], [2, 2]].into_iter().cycle()) {
        let desc =
            VoxelDesc { voxel_size, atlas, occlusion: true, blocks: &BLOCKS, ..Default::default() };
        let mesh = built(&VoxelGrid::new(&cells, size).unwrap(), &desc);
        let (geometry, shading) = (Geometry::of(&mesh), shading(&mesh));
        geometry.assert_frames_follow_the_faces();
        for (i, &[tile, occlusion]) in shading.iter().enumerate() {
            let middle = geometry.positions[i & !3..][..4].iter().sum::<Vec3>() / 4.0;
            let front = (middle + geometry.normals[i] / 2.0) * voxel_size;
            let out = (geometry.positions[i] - middle) * 2.0 * voxel_size;
            let beside = Vec3::AXES
                .into_iter()
                .filter(|&axis| out.dot(axis) != 0.0 && is_opaque(front + out * axis));
            let shut = match beside.count() {
                2 => 3,
                sides => sides + usize::from(is_opaque(front + out)),
            };
            assert_eq!(occlusion, shut as f32 / 4.0);
            let looks_missing = geometry.uvs[i] == Vec2::new(tile, occlusion);
            assert!(occlusion == 0.0 || !looks_missing, "a shader would drop this occlusion");
        }
        for [a, b] in geometry.triangles.as_chunks().0 {
            let sum = |is_shared: bool| -> f32 {
                let corners = a.iter().filter(|i| b.contains(i) == is_shared);
                let corners = corners.chain(b.iter().filter(|i| !is_shared && !a.contains(i)));
                corners.map(|&i| shading[i as usize][1]).sum()
            };
            assert!(sum(true) <= sum(false));
        }
    }
}

#[test]
fn packed_layouts_have_the_bits_of_separate_streams() {
    let size = [70, 9, 66];
    let cells = boxes(1, size, 20);
    let (position, normal, uv) = ((Position, Float32x3), (Normal, Float32x3), (Uv0, Float32x2));
    let tangent = (Tangent, Float32x4);
    let layouts: [&[_]; 3] = [
        &[position, normal, uv],
        &[position, normal, tangent, uv],
        &[position, normal, tangent, (Color, Unorm8x4), uv, (Uv2, Float32x2)],
    ];
    for (case, mirror) in mirrors().enumerate() {
        let desc = VoxelDesc {
            voxel_size: Vec3::new(0.1, 0.7, 1.3) * mirror,
            offset: Vec3::new(0.3, 0.0, -2.9),
            first_cell: [-40, 0, 4_000_001],
            greedy: case != 2,
            occlusion: case % 3 != 0,
            watertight: case > 4,
            blocks: &BLOCKS,
            ..Default::default()
        };
        let mut mesh = built(&VoxelGrid::new(&cells, size).unwrap(), &desc);
        let count = mesh.vertex_count();
        for (simd, layout) in SimdLevel::available().flat_map(|simd| layouts.map(|it| (simd, it))) {
            let mut options = Options::default();
            options.simd = simd;
            mesh.set_options(options).unwrap();
            let words = |layout: &[_], width: usize| {
                let mut words = vec![0u32; count * width];
                mesh.write(Buffers::new().vertices(&mut words, layout)).unwrap();
                words
            };
            let widths = layout.iter().map(|field| match field.1 {
                Unorm8x4 => 1,
                Float32x2 => 2,
                Float32x3 => 3,
                _ => 4,
            });
            let (stride, mut start) = (widths.clone().sum(), 0);
            let packed = words(layout, stride);
            for (&field, width) in layout.iter().zip(widths) {
                let within = packed.chunks(stride).map(|vertex| &vertex[start..start + width]);
                assert!(within.eq(words(&[field], width).chunks(width)), "{field:?}, case {case}");
                start += width;
            }
        }
    }
}

#[test]
fn a_warm_rebuild_with_every_option_allocates_nothing() {
    let size = [70, 20, 66];
    let cells = boxes(2, size, 4);
    let grid = VoxelGrid::new(&cells, size).unwrap();
    let desc = VoxelDesc {
        greedy: true,
        occlusion: true,
        watertight: true,
        blocks: &BLOCKS,
        ..Default::default()
    };
    let mut mesh = built(&grid, &desc);
    voxel::build(&mut mesh, &grid, &desc).unwrap();
    let (mut vertices, mut indices) =
        (vec![[0f32; 3]; mesh.vertex_count()], vec![0; mesh.index_count()]);
    let allocations = allocations_in(|| {
        voxel::build(&mut mesh, &grid, &desc).unwrap();
        let buffers = Buffers::new().vertices(&mut vertices, &[(Position, Float32x3)]);
        mesh.write(buffers.indices32(&mut indices)).unwrap();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_bad_look_is_named() {
    let (plain, odd) = (VoxelDesc::default, [BLOCKS[0], BLOCKS[0].with_kind(3)]);
    let (far, many) = ([BlockType::tiled(1 << 24, 0, 0)], vec![BLOCKS[0]; 65_537]);
    for (desc, cause) in [
        (VoxelDesc { blocks: &odd, ..plain() }, "blocks[1].kind is 3"),
        (VoxelDesc { blocks: &far, ..plain() }, "blocks[0].tiles[3] is 16777216"),
        (VoxelDesc { blocks: &many, ..plain() }, "blocks is 65537"),
        (VoxelDesc { blocks: &BLOCKS, atlas: [3, 1], ..plain() }, "blocks[2].tiles[0] is 3"),
        (VoxelDesc { atlas: [4, 0], ..plain() }, "atlas is 4 x 0"),
        (VoxelDesc { atlas: [4, 4], greedy: true, ..plain() }, "Meshkiln/Lit"),
        (VoxelDesc { lod: 6, ..plain() }, "lod is 6"),
        (
            VoxelDesc { first_cell: [0, i32::MIN, 0], ..plain() },
            "first_cell is [0, -2147483648, 0]",
        ),
    ] {
        let error = voxel::build(&mut Mesh::new(), &VoxelGrid::pyramid(), &desc).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
#[cfg(feature = "export")]
fn each_kind_is_exported_with_its_alpha_mode() {
    use meshkiln::export::{Model, write_glb};

    let desc = VoxelDesc { blocks: &BLOCKS, ..Default::default() };
    let row = |cells: &[u8]| built(&VoxelGrid::new(cells, [cells.len(), 1, 1]).unwrap(), &desc);
    let model = Model::default().with_mesh("pond", &row(&[4]), [0; 4]);
    let mut file = Vec::new();
    write_glb(&model.with_mesh("all", &row(&[4, 3, 1]), [0; 4]), &mut file).unwrap();
    let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let json: serde_json::Value = serde_json::from_slice(&file[20..20 + length]).unwrap();
    let modes = |mesh: usize| -> Vec<_> {
        let primitives = json["meshes"][mesh]["primitives"].as_array().unwrap().iter();
        let materials =
            primitives.map(|it| &json["materials"][it["material"].as_u64().unwrap() as usize]);
        materials.map(|material| material["alphaMode"].as_str().unwrap()).collect()
    };
    assert_eq!([modes(0), modes(1)], [vec!["BLEND"], vec!["OPAQUE", "MASK", "BLEND"]]);
}
