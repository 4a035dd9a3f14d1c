//! The materials of `.vox` files.

use meshkiln::glam::IVec3;
use meshkiln::scene::Finish;
use meshkiln::voxel::VoxDesc;
use meshkiln::{Attribute, Mesh};

use super::faces;
use super::fixture::*;
use crate::support::Geometry;

/// Name, finish, alpha, metallic, roughness and emission.
type Look<'a> = (&'a str, Finish, u8, f32, f32, f32);

const DIFFUSE: Look = ("palette", Finish::Solid, 255, 0.0, 1.0, 0.0);

#[track_caller]
fn assert_looks(chunk: Vec<u8>, expected: Look, warning: Option<&str>) {
    let scene = load(&file(&[one_voxel(7), chunk])).unwrap();
    let [it] = scene.materials() else { panic!("{:?}", scene.materials()) };
    let found = (&*it.name, it.finish, it.color[3], it.metallic, it.roughness, it.emission);
    assert_eq!(found, expected);
    assert_eq!(Geometry::of_scene(&scene).colors[0][3], it.color[3]);
    assert_eq!(scene.warnings().len(), usize::from(warning.is_some()));
    assert!(warning.is_none_or(|words| scene.warnings()[0].contains(words)));
}

#[test]
fn each_type_reads_its_own_numbers_from_new_and_old_chunks() {
    let typed = |kind, numbers: Dictionary| material(7, &[&[("_type", kind)], numbers].concat());
    let all = [
        ("_metal", "0.5"),
        ("_rough", "0.25"),
        ("_trans", "0.6"),
        ("_emit", "0.03"),
        ("_flux", "1"),
    ];
    let metal = ("metal 7", Finish::Metal, 255, 0.5, 0.25, 0.0);
    let glass = ("glass 7", Finish::Transparent, 102, 0.0, 0.25, 0.0);
    let light = ("emit 7", Finish::Glow, 255, 0.0, 1.0, 0.3);
    for (chunk, look) in [
        (material(7, &all), DIFFUSE),
        (typed("_diffuse", &all), DIFFUSE),
        (typed("_metal", &all), metal),
        (typed("_glass", &all), glass),
        (typed("_emit", &all), light),
        (typed("_blend", &all), ("glass 7", Finish::Transparent, 102, 0.5, 0.25, 0.0)),
        (typed("_media", &all), ("glass 7", Finish::Transparent, 127, 0.0, 1.0, 0.0)),
        (typed("_metal", &[("_weight", "0,5"), ("_rough", " 2.5e-1 ")]), metal),
        (typed("_glass", &[("_alpha", "0.6"), ("_rough", "0.25")]), glass),
        (typed("_glass", &[("_weight", "9")]), ("glass 7", Finish::Transparent, 51, 0.0, 0.0, 0.0)),
        (typed("_emit", &[("_weight", "0.3")]), light),
        (typed("_emit", &[("_emit", "-1"), ("_flux", "1e30")]), DIFFUSE),
        (old_material(7, 1, 0.5, 0b11, &[1.0, 0.25]), metal),
        (old_material(7, 2, 0.6, 0b1010, &[0.25, 0.9]), glass),
        (old_material(7, 3, 0.03, 0b1110_0100, &[0.5, 1.0, 0.7]), light),
        (old_material(6, 1, 0.5, 0, &[]), DIFFUSE),
        (material(256 + 7, &[("_type", "_metal")]), DIFFUSE),
    ] {
        assert_looks(chunk, look, None);
    }
    assert_looks(typed("_emit", &[("_emit", "nan")]), DIFFUSE, Some("\"nan\" for _emit"));
    assert_looks(typed("_velvet", &all), DIFFUSE, Some("unknown type \"_velvet\""));
    assert_looks(old_material(7, 2, f32::NAN, 0, &[]), DIFFUSE, Some("MATT chunk at byte 64"));
}

#[test]
fn values_that_look_alike_share_a_material_and_unused_ones_have_none() {
    let mut chunks = vec![model([9, 1, 1], &[1, 2, 3, 4, 5].map(|it| [it * 2 - 2, 0, 0, it]))];
    chunks.extend((1..=256).map(|value| match value {
        1 => material(value, &[("_type", "_glass"), ("_trans", "0.5")]),
        2 | 4 => material(value, &[("_type", "_metal"), ("_metal", "1")]),
        9 => material(value, &[("_type", "_emit"), ("_emit", "1")]),
        _ => material(value, &[("_rough", &format!("0.{value}"))]),
    }));
    let scene = load(&file(&chunks)).unwrap();
    let names: Vec<&str> = scene.materials().iter().map(|material| &*material.name).collect();
    assert_eq!(names, ["palette", "metal 2", "glass 1"]);
    assert_eq!(*scene.nodes().next().unwrap().materials, [0, 1, 2]);
    let mut flat = Mesh::new();
    scene.flatten(&mut flat).unwrap();
    let counts: Vec<_> = flat.submeshes().map(|it| (it.material, it.index_count / 36)).collect();
    assert_eq!(counts, [(0, 2), (1, 2), (2, 1)]);
}

#[test]
fn what_is_behind_glass_keeps_its_faces_unless_all_is_opaque() {
    let voxels = [[0, 0, 0, 1], [1, 0, 0, 2], [2, 0, 0, 2]];
    let glass = material(2, &[("_type", "_glass"), ("_trans", "0.6")]);
    let bytes = file(&[model([3, 1, 1], &voxels), reds(), glass]);
    for (opaque, alpha) in [(false, 102), (true, 255)] {
        let colors = [[1, 0, 0, 255], [2, 0, 0, alpha], [2, 0, 0, alpha]];
        let cells = [-1, 0, 1].map(|x| IVec3::X * x);
        let color_at = |at| cells.iter().position(|&cell| cell == at).map(|index| colors[index]);
        let mut expected = faces::naive(cells, color_at);
        expected.extend((!opaque).then_some(([-1, 0, 0], [1, 0, 0], colors[0])));
        expected.sort_unstable();
        let scene = load_as(&bytes, &VoxDesc { opaque, ..VoxDesc::default() }).unwrap();
        assert_eq!(faces::covered(&Geometry::of_scene(&scene), 0.0), expected);
    }
}

#[test]
fn occlusion_and_watertight_reach_the_meshes() {
    let step = file(&[model([2, 1, 2], &[[0, 0, 0, 1], [1, 0, 0, 1], [0, 0, 1, 1]])]);
    let mesh = |desc| load_as(&step, &desc).unwrap().meshes().next().unwrap().1;
    let greedy = VoxDesc { greedy: true, ..VoxDesc::default() };
    let plain = mesh(greedy.clone());
    assert!(!plain.has(Attribute::Uv2));
    assert!(mesh(VoxDesc { occlusion: true, ..greedy.clone() }).has(Attribute::Uv2));
    assert!(mesh(VoxDesc { watertight: true, ..greedy }).triangle_count() > plain.triangle_count());
}
