//! Merged faces that leave no T-junctions.

use std::collections::{BTreeMap, BTreeSet};

use meshkiln::glam::{IVec3, Vec3};
use meshkiln::voxel::{self, VoxelDesc, VoxelGrid};
use meshkiln::{Mesh, Options};

use super::blocks::{BLOCKS, boxes, built, mirrors, shading};
use crate::support::Geometry;

fn watertight() -> VoxelDesc<'static> {
    VoxelDesc { greedy: true, watertight: true, ..VoxelDesc::default() }
}

/// Twice the position, which is whole where voxels have the size 1.
fn doubled(position: Vec3) -> IVec3 {
    (position * 2.0).as_ivec3()
}

/// How often a vertex lies inside an edge of a quad's rim. Within a quad, triangles share their
/// vertices, so nothing opens where water, say, ends against the middle of a wall.
fn t_junctions(geometry: &Geometry) -> usize {
    let vertices: BTreeSet<_> =
        geometry.positions.iter().map(|&at| doubled(at).to_array()).collect();
    let edges = geometry.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let edges: BTreeSet<_> = edges.collect();
    let rims = edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from]));
    let inside = rims.flat_map(|ends| {
        let [from, to] = ends.map(|i| doubled(geometry.positions[i as usize]));
        let span = to - from;
        assert_eq!(span.signum().length_squared(), 1, "a rim runs along an axis");
        (1..span.abs().max_element() / 2).map(move |cells| from + span.signum() * cells * 2)
    });
    inside.filter(|at| vertices.contains(&at.to_array())).count()
}

fn joined(meshes: impl IntoIterator<Item = Mesh>) -> Geometry {
    let mut all = Geometry::of(&Mesh::new());
    for part in meshes.into_iter().map(|mesh| Geometry::of(&mesh)) {
        let base = all.positions.len() as u32;
        all.triangles.extend(part.triangles.iter().map(|triangle| triangle.map(|i| i + base)));
        all.positions.extend(part.positions);
    }
    all
}

#[track_caller]
fn assert_same_solid(ours: &Geometry, naive: &Geometry) {
    assert!((ours.area() / naive.area() - 1.0).abs() < 1e-5);
    assert!((ours.volume() / naive.volume() - 1.0).abs() < 1e-5);
}

#[test]
fn a_closed_volume_has_an_opposite_for_every_edge() {
    let sizes = [[12, 11, 10], [140, 6, 9], [7, 131, 8], [6, 9, 129], [67, 66, 68]];
    for (seed, voxel_size) in mirrors().enumerate() {
        let size = sizes[seed % sizes.len()];
        let cells = boxes(seed as u64, size, 3);
        let grid = VoxelGrid::new(&cells, size).unwrap();
        let desc = VoxelDesc { voxel_size, occlusion: seed % 2 == 1, ..watertight() };
        let sewn = Geometry::of(&built(&grid, &desc));
        let loose = Geometry::of(&built(&grid, &VoxelDesc { watertight: false, ..desc }));
        let naive = Geometry::of(&built(&grid, &VoxelDesc { greedy: false, ..desc }));
        assert!(loose.open_edges() > 0);
        assert_eq!((sewn.open_edges(), t_junctions(&sewn)), (0, 0));
        assert_same_solid(&sewn, &naive);
        // This also refuses a triangle of no area.
        sewn.assert_frames_follow_the_faces();
        let added = [
            sewn.positions.len() - loose.positions.len(),
            sewn.triangles.len() - loose.triangles.len(),
        ];
        assert_eq!(added, [t_junctions(&loose); 2], "a vertex and a triangle mend each junction");
    }
}

#[test]
fn an_edge_as_long_as_a_brick_is_cut_at_every_cell() {
    let cells: Vec<u8> = (0..128).map(|i| if i < 64 { 1 } else { 2 + i % 2 }).collect();
    let grid = VoxelGrid::new(&cells, [64, 2, 1]).unwrap();
    for voxel_size in mirrors() {
        let sewn = Geometry::of(&built(&grid, &VoxelDesc { voxel_size, ..watertight() }));
        sewn.assert_frames_follow_the_faces();
        assert_eq!((sewn.open_edges(), sewn.volume().round()), (0, 128.0));
    }
}

#[test]
fn submeshes_share_their_vertices_and_added_ones_are_interpolated() {
    let size = [70, 12, 14];
    for (seed, voxel_size) in mirrors().enumerate() {
        let cells = boxes(10 + seed as u64, size, 4);
        let grid = VoxelGrid::new(&cells, size).unwrap();
        let desc = VoxelDesc { voxel_size, occlusion: true, blocks: &BLOCKS, ..watertight() };
        let [sewn, naive] = [true, false].map(|greedy| built(&grid, &VoxelDesc { greedy, ..desc }));
        let [(sewn, sewn_shading), (naive, naive_shading)] =
            [sewn, naive].map(|mesh| (Geometry::of(&mesh), shading(&mesh)));
        assert_eq!(t_junctions(&sewn), 0);
        assert_same_solid(&sewn, &naive);

        // A corner of a unit face, by its position and normal, and the face's middle.
        let key = |points: [Vec3; 3]| points.map(|point| doubled(point).to_array());
        let mut expected = BTreeMap::new();
        for (i, &at) in naive.positions.iter().enumerate() {
            let middle = naive.positions[i & !3..][..4].iter().sum::<Vec3>() / 4.0;
            expected
                .insert(key([at, naive.normals[i], middle]), (naive.colors[i], naive_shading[i]));
        }
        for (triangle, corners) in sewn.triangles.iter().zip(sewn.corners()) {
            let first = triangle[0] as usize;
            let (normal, right) = (sewn.normals[first], Vec3::from_slice(&sewn.tangents[first]));
            let (up, centre) = (right.cross(normal), corners.iter().sum::<Vec3>() / 3.0);
            for (i, at) in triangle.map(|i| i as usize).into_iter().zip(corners) {
                let inward = |way: Vec3| way * (centre - at).dot(way).signum() / 2.0;
                // The unit face at this vertex, on the side of the triangle.
                let face = key([at, normal, at + inward(right) + inward(up)]);
                assert_eq!((sewn.colors[i], sewn_shading[i]), expected[&face]);
                let (moved, uv) = (at - corners[0], sewn.uvs[i] - sewn.uvs[first]);
                assert_eq!([uv.x, uv.y], [moved.dot(right), moved.dot(up)]);
            }
        }
    }
}

#[test]
fn chunks_meet_in_the_same_bits() {
    let (size, side) = ([21, 10, 18], [7, 5, 6]);
    let chunks = || (0..18).map(|i| [i % 3, i / 9, i / 3 % 3]);
    for seed in 20..24 {
        let cells = boxes(seed, size, 3);
        let grid = VoxelGrid::new(&cells, size).unwrap();
        let placed = VoxelDesc {
            voxel_size: Vec3::new(0.1, -0.7, 1.3),
            offset: Vec3::splat(0.3),
            ..watertight()
        };
        let first = |chunk: [usize; 3]| [0, 1, 2].map(|axis| chunk[axis] * side[axis]);
        let desc = |chunk| VoxelDesc { first_cell: first(chunk).map(|cell| cell as i32), ..placed };
        let regions = chunks()
            .map(|chunk| built(&grid.with_region(first(chunk), side).unwrap(), &desc(chunk)));

        let cut_out = |[x, y, z]: [usize; 3]| -> Vec<u8> {
            let rows =
                (y..y + side[1]).flat_map(|y| (z..z + side[2]).map(move |z| y * size[2] + z));
            rows.flat_map(|row| &cells[row * size[0] + x..][..side[0]]).copied().collect()
        };
        let arrays: BTreeMap<_, _> = chunks().map(|chunk| (chunk, cut_out(first(chunk)))).collect();
        let among_neighbors = chunks().map(|chunk @ [x, y, z]| {
            let around = std::array::from_fn(|i| {
                let at = [x + i % 3, y + i / 9, z + i / 3 % 3].map(|at| at.wrapping_sub(1));
                arrays.get(&at).map(Vec::as_slice)
            });
            let grid = VoxelGrid::new(&arrays[&chunk], side).unwrap();
            built(&grid.with_neighbors(&around).unwrap(), &desc(chunk))
        });

        let naive = Geometry::of(&built(&grid, &VoxelDesc { greedy: false, ..placed }));
        for all in [joined(regions), joined(among_neighbors)] {
            assert_eq!(all.open_edges(), 0);
            assert_same_solid(&all, &naive);
        }
    }
}

#[test]
fn added_vertices_count_toward_the_budget() {
    let cells = boxes(5, [12; 3], 3);
    let grid = VoxelGrid::new(&cells, [12; 3]).unwrap();
    let mut mesh = built(&grid, &watertight());
    let before = Geometry::of(&mesh);
    let mut options = Options::default();
    options.max_vertices = mesh.vertex_count() as u32 - 1;
    mesh.set_options(options).unwrap();
    let error = voxel::build(&mut mesh, &grid, &watertight()).unwrap_err();
    assert!(error.to_string().contains("Turn off watertight"), "{error}");
    assert_eq!(Geometry::of(&mesh), before);
}
