//! What a sound `.vox` file loads as.

use meshkiln::glam::{IVec3, Vec3, Vec3Swizzles};
use meshkiln::voxel::{self, VoxDesc};
use meshkiln::{Bounds, Scene};

use super::faces;
use super::fixture::*;
use crate::support::Geometry;

fn geometry(chunks: &[Vec<u8>]) -> Geometry {
    Geometry::of_scene(&load(&file(chunks)).unwrap())
}

#[test]
fn z_is_up_and_the_pivot_is_half_the_size_rounded_down() {
    let scene = load(&file(&[model([3, 4, 9], &[[2, 0, 8, 1]])])).unwrap();
    let min = Vec3::new(1.0, 4.0, -2.0);
    assert_eq!(scene.totals().bounds, Bounds { min, max: min + 1.0 });
}

/// Every rotation's code, with the rows of its matrix.
fn rotations() -> Vec<(String, [IVec3; 3])> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let rotation = |order: [usize; 3], signs: usize| {
        let rows = [0, 1, 2].map(|row| IVec3::AXES[order[row]] * [1, -1][signs >> row & 1]);
        ((order[0] + order[1] * 4 + signs * 16).to_string(), rows)
    };
    orders.into_iter().flat_map(|order| (0..8).map(move |signs| rotation(order, signs))).collect()
}

#[test]
fn nested_rotations_and_mirrors_put_each_voxel_where_the_matrices_do() {
    let voxels = [[0, 0, 0, 1], [1, 0, 0, 2], [2, 1, 0, 3], [0, 1, 4, 4]];
    let times = |rows: [IVec3; 3], point: IVec3| IVec3::from_array(rows.map(|row| row.dot(point)));
    let rotations = rotations();
    for (outer_code, outer) in &rotations {
        for (inner_code, inner) in &rotations {
            let bytes = file(&[
                model([3, 2, 5], &voxels),
                reds(),
                transform(0, &[], 1, -1, &[&[("_r", outer_code), ("_t", "1 -2 3")]]),
                group(1, &[2]),
                transform(2, &[], 3, 0, &[&[("_r", inner_code), ("_t", "-7 5 11")]]),
                shape(3, &[(0, &[])]),
            ]);
            // In half voxels, so that the centres are whole numbers.
            let placed = voxels.map(|[x, y, z, value]| {
                let centre =
                    (IVec3::new(x.into(), y.into(), z.into()) - IVec3::new(1, 1, 2)) * 2 + 1;
                let centre = times(*inner, centre) + IVec3::new(-7, 5, 11) * 2;
                let centre = times(*outer, centre) + IVec3::new(1, -2, 3) * 2;
                (((centre - 1) / 2).xzy(), [value, 0, 0, 255])
            });
            let color_at =
                |at| placed.iter().find(|(cell, _)| *cell == at).map(|(_, color)| *color);
            let scene = load(&bytes).unwrap();
            let geometry = Geometry::of_scene(&scene);
            let expected = faces::naive(placed.map(|(cell, _)| cell), color_at);
            assert_eq!(faces::covered(&geometry, 0.0), expected, "{outer_code}, {inner_code}");
            assert!((geometry.volume() - 4.0).abs() < 1e-3);
            assert!(scene.nodes().all(|node| node.scale == Vec3::ONE));
        }
    }
}

#[test]
fn hidden_things_are_left_out_and_models_are_shared_unless_mirrored() {
    let scene = load(&file(&sample())).unwrap();
    let nodes: Vec<_> = scene.nodes().collect();
    let nodes: Vec<_> = nodes.iter().map(|node| (&*node.name, node.parent, node.mesh)).collect();
    let expected = [
        ("house", None, None),
        ("door", Some(0), Some(0)),
        ("model", Some(0), Some(0)),
        ("model", Some(0), Some(1)),
        ("empty", Some(0), None),
    ];
    assert_eq!(nodes, expected);
    assert_eq!(Geometry::of_scene(&scene).colors, [[1, 0, 0, 255]; 3 * 24]);
}

#[test]
fn hidden_things_are_kept_on_request_but_not_drawn() {
    let mut chunks = sample();
    chunks[4] = group(1, &[2, 3, 4, 5, 6, 7, 8]);
    chunks.extend([transform(8, &[("_hidden", "1")], 9, -1, &[&[]]), group(9, &[2])]);
    let desc = VoxDesc { keep_hidden: true, ..VoxDesc::default() };
    let (kept, plain) = (load_as(&file(&chunks), &desc).unwrap(), load(&file(&chunks)).unwrap());
    let layers: Vec<_> = kept.layers().iter().map(|it| (&*it.name, it.is_hidden)).collect();
    assert_eq!(layers, [("shown", false), ("9", true)]);
    let nodes: Vec<_> = kept.nodes().map(|node| (node.is_hidden, node.layer)).collect();
    let (shown, hidden) = ((false, Some(0)), (true, Some(0)));
    let (root, on_hidden_layer, on_none) = ((false, None), (true, Some(1)), (true, None));
    assert_eq!(nodes, [root, shown, shown, shown, hidden, on_hidden_layer, shown, on_none, shown]);
    assert_eq!((kept.meshes().len(), plain.meshes().len()), (3, 2));
    assert_eq!(kept.totals(), plain.totals());
    assert_eq!(Geometry::of_scene(&kept), Geometry::of_scene(&plain));
}

#[test]
fn a_scene_with_nothing_to_draw_loads_with_a_warning() {
    let scene = load(&file(&[one_voxel(0)])).unwrap();
    assert_eq!(scene.totals().triangles, 0);
    assert!(scene.warnings()[0].contains("nothing to draw"));
}

#[test]
fn an_animation_shows_its_first_frame() {
    let without_graph =
        geometry(&[chunk("PACK", &words(&[2]), &[]), one_voxel(1), one_voxel(2), reds()]);
    let with_graph = geometry(&[
        one_voxel(2),
        one_voxel(1),
        reds(),
        transform(0, &[], 1, -1, &[&[("_f", "5"), ("_t", "9 9 9")], &[("_f", "0")]]),
        shape(1, &[(0, &[("_f", "3")]), (1, &[("_f", "0")])]),
    ]);
    assert_eq!(without_graph.colors, [[1, 0, 0, 255]; 24]);
    assert_eq!(with_graph, without_graph);
}

#[test]
fn unknown_chunks_and_the_order_of_nodes_change_nothing() {
    let mut chunks = sample();
    chunks[3..].reverse();
    chunks.insert(1, chunk("odd!", b"abc", &one_voxel(9)));
    chunks.push(chunk("IMAP", &(0..=255).rev().collect::<Vec<u8>>(), &[]));
    chunks.push(chunk("MATT", &words(&[1, 1, 0, 0]), &[]));
    assert_eq!(geometry(&chunks), geometry(&sample()));
}

#[test]
fn uvs_point_to_the_middle_of_the_texel_that_has_the_vertex_colour() {
    let row: Vec<[u8; 4]> = (1..=255).map(|value| [value - 1, 0, 0, value]).collect();
    let scene = load(&file(&[model([255, 1, 1], &row)])).unwrap();
    let texture = &scene.textures()[scene.materials()[0].texture.unwrap() as usize];
    let geometry = Geometry::of_scene(&scene);
    for (uv, color) in geometry.uvs.iter().zip(&geometry.colors) {
        let texel = uv.x * texture.width as f32;
        assert_eq!((texel.fract(), uv.y, texture.pixels[texel as usize]), (0.5, 0.5, *color));
    }
    // From the table of the default palette in the format's notes.
    for (value, [red, green, blue]) in [
        (1, [0xff, 0xff, 0xff]),
        (2, [0xff, 0xff, 0xcc]),
        (7, [0xff, 0xcc, 0xff]),
        (215, [0, 0, 0x33]),
        (216, [0xee, 0, 0]),
        (228, [0, 0xbb, 0]),
        (245, [0, 0, 0x11]),
        (255, [0x11, 0x11, 0x11]),
    ] {
        assert_eq!(texture.pixels[value - 1], [red, green, blue, 255]);
    }
}

#[test]
fn a_file_on_disk_loads_at_the_given_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Häuschen 1.VOX");
    std::fs::write(&path, file(&sample())).unwrap();
    let mut scene = Scene::new();
    voxel::load_file(
        &mut scene,
        &path,
        &VoxDesc { voxel_size: 0.25, greedy: true, ..VoxDesc::default() },
    )
    .unwrap();
    let expected = Bounds { min: Vec3::X * 0.5, max: Vec3::new(2.0, 0.25, 0.25) };
    assert_eq!(scene.totals().bounds, expected);
    assert_eq!(&*scene.nodes().next().unwrap().name, "Häuschen 1");
}
