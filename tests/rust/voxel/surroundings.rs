//! What the cells around a face do to it: regions, neighbours, kinds and occlusion.

use meshkiln::glam::{IVec3, Vec3};
use meshkiln::voxel::{self, BlockType, Cell, VoxelDesc, VoxelGrid};
use meshkiln::{Attribute, Buffers, Format, Mesh, Options, SimdLevel};

use super::faces::{self, random_cells};
use crate::support::{Geometry, allocations_in};

/// The kinds of the values 1 to 4. The value 5 has no block, so it is opaque too.
const KINDS: [u32; 4] =
    [BlockType::TRANSPARENT, BlockType::OPAQUE, BlockType::CUTOUT, BlockType::TRANSPARENT];
const PALETTE: [[u8; 4]; 5] = [[1; 4], [2; 4], [3; 4], [4; 4], [5; 4]];

/// The share of light that each step of shade shuts out.
const SHADE: f32 = 0.25;

/// A cell, the direction in which its face looks, its value, and the shades of its [`corners`].
type Face = ([i32; 3], [i32; 3], u8, [u8; 4]);

/// The two steps from the middle of a face toward each of its corners.
fn corners(normal: IVec3) -> [[IVec3; 2]; 4] {
    let a = IVec3::new(normal.y, normal.z, normal.x);
    let b = normal.cross(a);
    [[a, b], [a, -b], [-a, b], [-a, -b]]
}

fn naive(size: IVec3, desc: &VoxelDesc, value_at: impl Fn(IVec3) -> u8) -> Vec<Face> {
    let kind = |value: u8| {
        desc.blocks.get(usize::from(value) - 1).map_or(BlockType::OPAQUE, |block| block.kind)
    };
    let is_opaque = |at| value_at(at) != 0 && kind(value_at(at)) == BlockType::OPAQUE;
    let mut found = Vec::new();
    for cell in faces::cells(size).filter(|&cell| value_at(cell) != 0) {
        for normal in IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let (value, front) = (value_at(cell), cell + normal);
            if is_opaque(front) || kind(value) == BlockType::TRANSPARENT && value_at(front) == value
            {
                continue;
            }
            let shades =
                corners(normal).map(|[a, b]| match [a, b, a + b].map(|to| is_opaque(front + to)) {
                    _ if !desc.occlusion => 0,
                    [true, true, _] => 3,
                    around => around.map(u8::from).iter().sum(),
                });
            found.push((cell.to_array(), normal.to_array(), value, shades));
        }
    }
    found.sort_unstable();
    found
}

/// The faces that a mesh covers, with the shades that its triangles interpolate at their corners.
fn covered(mesh: &Mesh) -> Vec<Face> {
    let geometry = Geometry::of(mesh);
    let mut shading = vec![[0f32; 2]; mesh.vertex_count()];
    let layout = [(Attribute::Uv2, Format::Float32x2)];
    mesh.write(Buffers::new().vertices(&mut shading, &layout)).unwrap();
    let shade_in = |triangle: &[u32; 3], point: Vec3| {
        let [a, b, c] = triangle.map(|i| geometry.positions[i as usize] - point);
        let areas = [b.cross(c), c.cross(a), a.cross(b)].map(|normal| normal.element_sum());
        let weights = Vec3::from_array(areas) / areas.iter().sum::<f32>();
        let shades = Vec3::from_array(triangle.map(|i| shading[i as usize][1]));
        (weights.min_element() >= 0.0).then(|| weights.dot(shades) / SHADE)
    };

    let mut found = Vec::new();
    for quad in geometry.triangles.chunks(2) {
        let vertex = quad[0][0] as usize;
        let normal = geometry.normals[vertex].as_ivec3();
        let points =
            quad.iter().flatten().map(|&i| (geometry.positions[i as usize] + 0.5).as_ivec3());
        let low = points.clone().reduce(IVec3::min).unwrap() - normal.max(IVec3::ZERO);
        let high = points.reduce(IVec3::max).unwrap() - normal.min(IVec3::ZERO);
        for cell in faces::cells(high - low).map(|step| low + step) {
            let shades = corners(normal).map(|[a, b]| {
                let point = cell.as_vec3() + (normal + a + b).as_vec3() / 2.0;
                let shade = quad.iter().find_map(|triangle| shade_in(triangle, point)).unwrap();
                assert!((shade - shade.round()).abs() < 1e-4, "a shade of {shade} at {point}");
                shade.round() as u8
            });
            found.push((cell.to_array(), normal.to_array(), geometry.colors[vertex][0], shades));
        }
    }
    found.sort_unstable();
    found
}

fn blocks() -> [BlockType; 4] {
    std::array::from_fn(|i| BlockType { kind: KINDS[i], colors: [PALETTE[i]; 6], tiles: [0; 6] })
}

/// With and without merging, occlusion and `blocks`.
fn modes(blocks: &[BlockType]) -> impl Iterator<Item = VoxelDesc<'_>> {
    (0..8).map(move |mode| VoxelDesc {
        greedy: mode & 1 != 0,
        occlusion: mode & 2 != 0,
        blocks: if mode & 4 != 0 { blocks } else { &[] },
        palette: &PALETTE,
        ..VoxelDesc::default()
    })
}

fn sides(size: IVec3) -> [usize; 3] {
    size.to_array().map(|side| side as usize)
}

fn index(at: IVec3, size: IVec3) -> usize {
    ((at.y * size.z + at.z) * size.x + at.x) as usize
}

/// One large volume, cut into 27 arrays of one size.
struct Chunks<C> {
    size: IVec3,
    arrays: [Option<Vec<C>>; 27],
}

impl Chunks<u8> {
    /// Cuts up `whole`, and keeps the places that `keeps` picks.
    fn cut(whole: &[u8], size: IVec3, mut keeps: impl FnMut(usize) -> bool) -> Self {
        let places: Vec<IVec3> = faces::cells(IVec3::splat(3)).collect();
        let arrays = std::array::from_fn(|place| {
            let cell = |at| whole[index(places[place] * size + at, size * 3)];
            keeps(place).then(|| faces::cells(size).map(cell).collect())
        });
        Self { size, arrays }
    }

    /// `at` is counted from the middle array's first cell.
    fn value(&self, at: IVec3) -> u8 {
        let array = &self.arrays[index(at.div_euclid(self.size) + 1, IVec3::splat(3))];
        array.as_ref().map_or(0, |cells| cells[index(at.rem_euclid(self.size), self.size)])
    }

    fn widened<C: From<u8>>(&self) -> Chunks<C> {
        let widen = |cells: &Vec<u8>| cells.iter().map(|&cell| cell.into()).collect();
        Chunks { size: self.size, arrays: self.arrays.each_ref().map(|a| a.as_ref().map(widen)) }
    }
}

impl<C: Cell> Chunks<C> {
    fn middle(&self, [min, size]: [IVec3; 2]) -> VoxelGrid<'_> {
        let arrays = self.arrays.each_ref().map(Option::as_deref);
        let grid = VoxelGrid::new(arrays[13].unwrap(), sides(self.size)).unwrap();
        grid.with_region(sides(min), sides(size)).unwrap().with_neighbors(&arrays).unwrap()
    }
}

#[test]
fn every_mode_has_the_faces_and_the_shades_of_a_naive_mesher() {
    let long = [1, 31, 33, 63, 64, 65, 130];
    let thin = long.into_iter().flat_map(|side| [[side, 5, 4], [3, side, 6], [5, 2, side]]);
    let sizes = thin.chain([[64, 65, 2], [1, 64, 65], [65, 2, 64], [1, 1, 1], [20, 21, 22]]);
    let mut meshes: Vec<Mesh> = SimdLevel::available()
        .map(|simd| {
            let (mut mesh, mut options) = (Mesh::new(), Options::default());
            options.simd = simd;
            mesh.set_options(options).unwrap();
            mesh
        })
        .collect();
    let (blocks, mut random) = (blocks(), fastrand::Rng::with_seed(8));
    for (seed, size) in (0..).zip(sizes.map(IVec3::from_array)) {
        let whole = random_cells(seed, size * 3, 6);
        let all = [IVec3::ZERO, size];
        let min = size.map(|side| random.i32(0..side.min(3)));
        let part = [min, (size - min).map(|side| side - random.i32(0..side.min(2)))];
        for (region, share_kept) in [(all, 0.0), (all, 1.0), (part, 0.6)] {
            let chunks =
                Chunks::cut(&whole, size, |place| place == 13 || random.f32() < share_kept);
            let (wide, wider) = (chunks.widened::<u16>(), chunks.widened::<i32>());
            let grids = [chunks.middle(region), wide.middle(region), wider.middle(region)];
            for (mode, desc) in modes(&blocks).enumerate() {
                let case = format!("{size}, region {region:?}, kept {share_kept}, mode {mode}");
                let expected = naive(region[1], &desc, |at| chunks.value(at + region[0]));
                let mut first = None;
                for (level, mesh) in meshes.iter_mut().enumerate() {
                    for grid in &grids {
                        voxel::build(mesh, grid, &desc).unwrap();
                        let first = first.get_or_insert_with(|| {
                            assert!(covered(mesh) == expected, "{case}");
                            vertices(mesh)
                        });
                        assert!(vertices(mesh) == *first, "{case}, level {level}");
                    }
                }
            }
        }
    }
}

/// Each vertex's position, tile and occlusion.
fn vertices(mesh: &Mesh) -> Vec<[f32; 5]> {
    let mut vertices = vec![[0.0; 5]; mesh.vertex_count()];
    let layout = [(Attribute::Position, Format::Float32x3), (Attribute::Uv2, Format::Float32x2)];
    mesh.write(Buffers::new().vertices(&mut vertices, &layout)).unwrap();
    vertices
}

#[test]
fn a_volume_of_several_bricks_each_way_has_the_shades_of_a_naive_mesher() {
    let (size, blocks, mut mesh) = (IVec3::new(66, 67, 65), blocks(), Mesh::new());
    let cells = random_cells(1, size, 6);
    let desc = modes(&blocks).last().unwrap();
    voxel::build(&mut mesh, &VoxelGrid::new(&cells, sides(size)).unwrap(), &desc).unwrap();
    let is_inside = |at: IVec3| at.div_euclid(size) == IVec3::ZERO;
    let expected = naive(size, &desc, |at| if is_inside(at) { cells[index(at, size)] } else { 0 });
    assert!(covered(&mesh) == expected);
}

#[test]
fn chunks_with_their_neighbors_and_regions_both_add_up_to_the_whole() {
    let (size, three, blocks) = (IVec3::new(7, 5, 6), IVec3::splat(3), blocks());
    let cells = random_cells(2, size * 3, 6);
    let whole = VoxelGrid::new(&cells, sides(size * 3)).unwrap();
    let chunks = Chunks::cut(&cells, size, |_| true);
    let mut mesh = Mesh::new();
    for desc in modes(&blocks) {
        let mut faces_of = |grid: &VoxelGrid, first: IVec3| {
            let desc = VoxelDesc { offset: first.as_vec3(), ..desc.clone() };
            voxel::build(&mut mesh, grid, &desc).unwrap();
            covered(&mesh)
        };
        let mut found = Vec::new();
        for place in faces::cells(three) {
            let around: Vec<_> = faces::cells(three)
                .map(|step| place + step - 1)
                .map(|at| (at.div_euclid(three) == IVec3::ZERO).then(|| index(at, three)))
                .map(|place| chunks.arrays[place?].as_deref())
                .collect();
            let chunk = VoxelGrid::new(around[13].unwrap(), sides(size)).unwrap();
            let chunk = chunk.with_neighbors(&around.try_into().unwrap()).unwrap();
            let region = whole.with_region(sides(place * size), sides(size)).unwrap();
            let faces = faces_of(&chunk, place * size);
            assert!(faces == faces_of(&region, place * size));
            found.extend(faces);
        }
        found.sort_unstable();
        assert!(found == faces_of(&whole, IVec3::ZERO));
    }
}

#[test]
fn an_evenly_shaded_strip_still_merges() {
    // A floor with a wall along one edge, endless along X.
    let size = IVec3::new(12, 2, 8);
    let cells: Vec<u8> = faces::cells(size).map(|at| u8::from(at.y == 0 || at.z == 0)).collect();
    let grid = VoxelGrid::new(&cells, sides(size)).unwrap();
    let floor = grid.with_region([1, 0, 1], [10, 1, 6]).unwrap();
    let desc = VoxelDesc { greedy: true, occlusion: true, ..VoxelDesc::default() };
    let mut mesh = Mesh::new();
    voxel::build(&mut mesh, &floor, &desc).unwrap();
    assert_eq!(mesh.vertex_count(), 3 * 4, "the underside, the strip by the wall, and the rest");
}

#[test]
fn a_warm_mesh_allocates_nothing_in_any_mode() {
    let (size, blocks, mut mesh) = (IVec3::new(9, 8, 7), blocks(), Mesh::new());
    let chunks = Chunks::cut(&random_cells(2, size * 3, 6), size, |_| true);
    for desc in modes(&blocks) {
        let mut build = || voxel::build(&mut mesh, &chunks.middle([IVec3::ZERO, size]), &desc);
        (0..2).for_each(|_| build().unwrap());
        assert_eq!(allocations_in(|| build().unwrap()), 0);
    }
}

#[test]
fn a_region_outside_the_grid_or_a_neighbour_unlike_it_is_named() {
    let grid = VoxelGrid::new(&[1u8; 8], [2; 3]).unwrap();
    let (mut short, mut wide) = ([None; 27], [None; 27]);
    (short[4], wide[22]) = (Some([1u8; 7].as_slice()), Some([1u16; 4].as_slice()));
    for (outcome, cause) in [
        (grid.with_region([0, 1, 0], [2; 3]), "2 cells from 1 on along Y, but the grid has 2"),
        (grid.with_region([0, 0, usize::MAX], [2; 3]), "along Z"),
        (grid.with_neighbors(&short), "neighbour 4 holds 7 cells of 8 bits, but the grid has 8"),
        (grid.with_neighbors(&wide), "neighbour 22 holds 4 cells of 16 bits"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }

    let mut mesh = Mesh::new();
    let nothing = grid.with_region([2; 3], [0; 3]).unwrap();
    voxel::build(&mut mesh, &nothing, &VoxelDesc::default()).unwrap();
    assert_eq!(mesh.vertex_count(), 0);
}
