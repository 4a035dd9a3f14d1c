//! Meshing an array of cells.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::glam::{IVec3, Vec2, Vec3};
use meshkiln::voxel::{self, Cell, VoxelDesc, VoxelGrid};
use meshkiln::{Attribute, Bounds, Buffers, ErrorKind, Format, Mesh, Options, Space};

use super::faces::{self, random_cells};
use crate::support::{Geometry, allocations_in, assert_golden, mesh_in};

const PALETTE: [[u8; 4]; 3] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 128]];

fn built(grid: &VoxelGrid, desc: &VoxelDesc) -> Mesh {
    let mut mesh = Mesh::new();
    voxel::build(&mut mesh, grid, desc).unwrap();
    mesh
}

fn grid_of<C: Cell>(cells: &[C], size: IVec3) -> VoxelGrid<'_> {
    VoxelGrid::new(cells, size.to_array().map(|side| side as usize)).unwrap()
}

#[test]
fn the_pyramid_has_27_voxels_and_102_faces() {
    let mesh = built(&VoxelGrid::pyramid(), &VoxelDesc::default());
    assert_eq!((mesh.vertex_count(), mesh.triangle_count()), (102 * 4, 102 * 2));
    assert_eq!(mesh.bounds(), Bounds { min: Vec3::splat(-0.5), max: Vec3::new(4.5, 2.5, 4.5) });
    let geometry = Geometry::of(&mesh);
    assert!((geometry.volume() - 27.0).abs() < 1e-9);
    assert_eq!(geometry.open_edges(), 0);
    geometry.assert_frames_follow_the_faces();
}

#[test]
fn both_modes_cover_exactly_the_faces_of_a_naive_mesher() {
    let long = [1, 2, 63, 64, 65, 127, 128, 130];
    let thin = long.into_iter().flat_map(|side| [[side, 5, 4], [3, side, 6], [7, 2, side]]);
    let sizes = thin.chain([[66, 65, 2], [2, 66, 65], [65, 2, 66], [66, 67, 65], [1, 1, 1]]);
    for (seed, size) in (0..).zip(sizes.map(IVec3::from_array)) {
        let cells = random_cells(seed, size, 4);
        let expected = faces::naive(faces::cells(size), |at| {
            let is_inside = at.cmpge(IVec3::ZERO).all() && at.cmplt(size).all();
            let value =
                is_inside.then(|| cells[((at.y * size.z + at.z) * size.x + at.x) as usize])?;
            PALETTE.get(usize::from(value).checked_sub(1)?).copied()
        });
        for greedy in [false, true] {
            let desc = VoxelDesc { greedy, palette: &PALETTE, ..VoxelDesc::default() };
            let geometry = Geometry::of(&built(&grid_of(&cells, size), &desc));
            assert!(faces::covered(&geometry, -0.5) == expected, "{size}, greedy {greedy}");
            assert!(greedy || geometry.positions.len() == expected.len() * 4);
            geometry.assert_frames_follow_the_faces();

            // Only the high bits tell these apart. The factors leave 1 over 3, so the colours hold.
            let wide: Vec<u16> = cells.iter().map(|&cell| u16::from(cell) << 8).collect();
            let wider: Vec<i32> = cells.iter().map(|&cell| i32::from(cell) << 30).collect();
            for grid in [grid_of(&wide, size), grid_of(&wider, size)] {
                assert!(Geometry::of(&built(&grid, &desc)) == geometry, "{size}, greedy {greedy}");
            }
        }
    }
}

fn greedy() -> VoxelDesc<'static> {
    VoxelDesc { greedy: true, ..VoxelDesc::default() }
}

#[test]
fn greedy_makes_six_quads_of_a_box_whatever_lies_near_it() {
    let size = IVec3::new(64, 9, 64);
    let in_box = |at: IVec3| u8::from(at.y >= 2 && at.x < 60 && at.z >= 3);
    let cells: Vec<u8> =
        faces::cells(size).map(|at| if at.y == 0 { 2 } else { in_box(at) }).collect();
    assert_eq!(built(&grid_of(&cells, size), &greedy()).vertex_count(), 12 * 4);
}

#[test]
fn uvs_run_from_0_to_1_on_each_face_and_tile_across_merged_quads() {
    let grid = VoxelGrid::new(&[1u8; 24], [2, 3, 4]).unwrap();
    for desc in [VoxelDesc::default(), greedy()] {
        let geometry = Geometry::of(&built(&grid, &desc));
        for (uvs, corners) in geometry.uvs.chunks(4).zip(geometry.positions.chunks(4)) {
            let (width, height) =
                (corners[0].distance(corners[1]), corners[0].distance(corners[2]));
            assert_eq!(
                uvs,
                [Vec2::ZERO, Vec2::X * width, Vec2::Y * height, Vec2::new(width, height)]
            );
            assert!(corners[2].y >= corners[0].y, "a texture stands upright");
        }
    }
}

#[test]
fn uv2_holds_the_value_less_one_of_the_cell_behind_each_face() {
    let cells: [u16; 5] = [1, 0, 300, 300, 7];
    for desc in [VoxelDesc::default(), greedy()] {
        let mesh = built(&VoxelGrid::new(&cells, [5, 1, 1]).unwrap(), &desc);
        let mut shading = vec![[f32::NAN; 2]; mesh.vertex_count()];
        let layout = [(Attribute::Uv2, Format::Float32x2)];
        mesh.write(Buffers::new().vertices(&mut shading, &layout)).unwrap();
        assert!(mesh.has(Attribute::Uv2));
        let Geometry { positions, normals, .. } = Geometry::of(&mesh);
        for (quad, shading) in shading.chunks(4).enumerate() {
            let middle = positions[quad * 4].midpoint(positions[quad * 4 + 3]);
            let cell = cells[(middle - normals[quad * 4] / 2.0).x.round() as usize];
            assert_eq!(shading, [[f32::from(cell - 1), 0.0]; 4]);
        }
    }
}

#[test]
fn a_negative_size_mirrors_the_mesh_and_does_not_turn_it_inside_out() {
    let offset = Vec3::new(10.0, -20.0, 30.0);
    for signs in (Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE }).corners() {
        for greedy in [false, true] {
            let voxel_size = Vec3::new(2.0, 0.5, 3.0) * signs;
            let desc = VoxelDesc { voxel_size, offset, greedy, ..VoxelDesc::default() };
            let mesh = built(&VoxelGrid::pyramid(), &desc);
            let ends = [Vec3::splat(-0.5), Vec3::new(4.5, 2.5, 4.5)];
            assert_eq!(mesh.bounds(), Bounds::around(ends.map(|end| end * voxel_size + offset)));
            let geometry = Geometry::of(&mesh);
            assert!((geometry.volume() - 27.0 * 3.0).abs() < 1e-6, "{signs}");
            geometry.assert_frames_follow_the_faces();
        }
    }
}

#[test]
fn the_offset_is_in_the_callers_space_and_the_size_in_metres() {
    let mut mesh = mesh_in(Space::UNREAL);
    let offset = Vec3::new(100.0, 200.0, 300.0);
    let desc = VoxelDesc { offset, voxel_size: Vec3::new(1.0, 2.0, 4.0), ..VoxelDesc::default() };
    voxel::build(&mut mesh, &VoxelGrid::new(&[1u8], [1; 3]).unwrap(), &desc).unwrap();
    let half = Vec3::new(200.0, 50.0, 100.0);
    assert!(mesh.bounds().min.abs_diff_eq(offset - half, 1e-3));
    assert!(mesh.bounds().max.abs_diff_eq(offset + half, 1e-3));
}

#[test]
fn a_grid_with_no_voxels_gives_an_empty_mesh() {
    let mut mesh = built(&VoxelGrid::pyramid(), &greedy());
    for (cells, size) in [(&[0u8; 8][..], [2; 3]), (&[], [1 << 23, 1 << 23, 0])] {
        voxel::build(&mut mesh, &VoxelGrid::new(cells, size).unwrap(), &greedy()).unwrap();
        assert_eq!((mesh.vertex_count(), mesh.submeshes().len()), (0, 0));
    }
}

#[test]
fn a_warm_mesh_allocates_nothing_and_keeps_nothing_of_earlier_grids() {
    let sizes = [IVec3::new(70, 20, 66), IVec3::new(9, 5, 7)];
    let cells = [random_cells(2, sizes[0], 4), random_cells(1, sizes[1], 4)];
    let [large, small] = [0, 1].map(|i| grid_of(&cells[i], sizes[i]));
    let mut mesh = built(&large, &greedy());
    voxel::build(&mut mesh, &large, &greedy()).unwrap();
    for grid in [large, small, small, large] {
        assert_eq!(allocations_in(|| voxel::build(&mut mesh, &grid, &greedy()).unwrap()), 0);
        assert!(Geometry::of(&mesh) == Geometry::of(&built(&grid, &greedy())));
    }
}

#[test]
fn every_simd_level_gives_the_same_bits() {
    let size = IVec3::new(70, 12, 9);
    let cells = random_cells(1, size, 4);
    let wide: Vec<u16> = cells.iter().map(|&cell| cell.into()).collect();
    let wider: Vec<u32> = cells.iter().map(|&cell| cell.into()).collect();
    let (voxel_size, offset) = (Vec3::new(0.1, -0.7, 1.3), Vec3::new(0.3, 5.1, -2.9));
    for (greedy, hash) in [(false, 0xd9d9_af2b_ca3c_b145), (true, 0x7598_c349_083d_b101)] {
        let desc = VoxelDesc { voxel_size, offset, greedy, ..VoxelDesc::default() };
        for grid in [grid_of(&cells, size), grid_of(&wide, size), grid_of(&wider, size)] {
            assert_golden(hash, |mesh| voxel::build(mesh, &grid, &desc).unwrap());
        }
    }
}

#[test]
fn bad_input_is_named_and_leaves_the_mesh_as_it_was() {
    let mut mesh = built(&VoxelGrid::pyramid(), &VoxelDesc::default());
    let before = Geometry::of(&mesh);
    let mut options = Options::default();
    options.max_vertices = 102 * 4 - 1;
    mesh.set_options(options).unwrap();
    for (desc, cause) in [
        (VoxelDesc { voxel_size: Vec3::new(1.0, 0.0, 1.0), ..greedy() }, "voxel_size.y is 0.0"),
        (VoxelDesc { voxel_size: Vec3::NAN, ..greedy() }, "voxel_size.x is NaN"),
        (VoxelDesc { offset: Vec3::INFINITY, ..greedy() }, "offset is (inf"),
        (VoxelDesc::default(), "408 vertices; the limit is 407"),
    ] {
        let error = voxel::build(&mut mesh, &VoxelGrid::pyramid(), &desc).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(Geometry::of(&mesh) == before);
    }
    for (size, cause) in [([2, 2, 3], "has 12 cells, but"), ([1, 1, usize::MAX], "size_z is")] {
        let error = VoxelGrid::new(&[1u8; 8], size).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_long_build_reports_progress_and_can_be_cancelled_at_each_report() {
    let size = IVec3::new(128, 64, 128);
    let cells: Vec<u8> = faces::cells(size).map(|at| (at.element_sum() % 2) as u8).collect();
    let run = |reports: usize| {
        let shares = Arc::new(Mutex::new(Vec::new()));
        let (heard, mut options) = (shares.clone(), Options::default());
        options.progress = Some(Arc::new(move |share| {
            let mut heard = heard.lock().unwrap();
            heard.push(share);
            if heard.len() > reports { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        let mut mesh = built(&VoxelGrid::pyramid(), &VoxelDesc::default());
        mesh.set_options(options).unwrap();
        let outcome = voxel::build(&mut mesh, &grid_of(&cells, size), &greedy());
        (outcome.map_err(|error| error.kind()), mesh.vertex_count(), shares.lock().unwrap().clone())
    };
    let (outcome, vertices, shares) = run(usize::MAX);
    assert_eq!((outcome, vertices), (Ok(()), cells.len() / 2 * 24));
    assert!(shares.len() > 3 && shares.is_sorted() && shares.iter().all(|&share| share <= 1.0));
    for reports in 0..shares.len() {
        let (outcome, vertices, _) = run(reports);
        assert_eq!((outcome, vertices), (Err(ErrorKind::Canceled), 102 * 4));
    }
}
