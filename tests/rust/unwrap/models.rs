//! Brick models.

use meshkiln::edit::{self, UnwrapDesc};
use meshkiln::ldraw::{self, LdrawDesc, Library};
use meshkiln::{Mesh, Primitive, Scene};

use super::checked;
use super::judge::{faces, judge};
use crate::support::{Geometry, corpus};

fn flattened(scene: &Scene) -> Mesh {
    let mut mesh = Mesh::new();
    scene.flatten(&mut mesh).unwrap();
    mesh
}

#[test]
fn each_mesh_of_a_scene_gets_a_square_of_its_own() {
    let mut scene = Scene::new();
    ldraw::load_sample(&mut scene, &LdrawDesc { edge_lines: true, ..Default::default() }).unwrap();
    let drawn = |scene: &Scene| {
        let parts = flattened(scene)
            .submeshes()
            .map(|it| (it.primitive, it.material, it.index_count))
            .collect::<Vec<_>>();
        (parts, Geometry::of_scene(scene).corners().collect::<Vec<_>>())
    };
    let before = drawn(&scene);
    assert!(before.0.iter().any(|part| part.0 == Primitive::Lines));
    let atlas = edit::unwrap_scene(&mut scene, &UnwrapDesc::default()).unwrap();
    assert!(drawn(&scene) == before);
    assert_eq!(scene.totals().vertices, flattened(&scene).vertex_count() as u64);

    let padding = 2.0 / 1024.0;
    let verdicts: Vec<_> = scene.meshes().map(|(_, mesh)| judge(&faces(&mesh), padding)).collect();
    assert!(verdicts.iter().all(|it| it.overlap < 1e-7 && it.gap >= padding), "{verdicts:?}");
    assert_eq!(verdicts.iter().map(|it| it.charts).sum::<usize>(), atlas.charts as usize);
    let fill = verdicts.iter().map(|it| it.fill).sum::<f64>() / verdicts.len() as f64;
    assert!((fill - f64::from(atlas.fill)).abs() < 1e-4);
}

#[test]
fn real_models_are_sound_and_the_x_wing_fills_60_percent() {
    let Some(library) = corpus("ldraw/complete.zip") else { return };
    let library = Library::open(library).unwrap();
    for (model, optimize, fill) in [
        ("30051-1-x-wing-fighter-mini", None, 0.6),
        ("30051-1-x-wing-fighter-mini", Some(Default::default()), 0.6),
        ("1180-1-space-port-moon-buggy", None, 0.5),
        ("4489-1-at-at-mini", None, 0.5),
        ("41590-1-iron-man", None, 0.5),
    ] {
        let (mut scene, desc) = (Scene::new(), LdrawDesc { optimize, ..Default::default() });
        let path = corpus(&format!("ldraw/models/{model}.mpd")).unwrap();
        ldraw::load_file(&mut scene, &library, &path, &desc).unwrap();
        let atlas = checked(&mut flattened(&scene));
        assert!(atlas.resolution == 1024 && atlas.fill >= fill, "{model}: {atlas:?}");
    }
}
