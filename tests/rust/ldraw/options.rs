//! Gaps, primitive resolution, stud logos and edge lines.

use meshkiln::glam::Vec3;
use meshkiln::ldraw::{self, LdrawDesc, Library, Resolution};
use meshkiln::{Primitive, Scene};

use super::{colors_of, in_units, library_of, load_as, spelled};
use crate::support::{Geometry, corpus};

#[test]
fn a_gap_shrinks_each_part_about_its_middle() {
    let desc = LdrawDesc { gap: 0.5, ..in_units() };
    let bounds = load_as(&desc, &Library::builtin(), "1 4 HERE corner.dat").totals().bounds;
    assert!(bounds.min.abs_diff_eq(Vec3::new(0.25, -2.75, 0.25), 1e-6));
    assert!(bounds.max.abs_diff_eq(Vec3::new(1.75, -0.25, 3.75), 1e-6));
    let error = ldraw::load_sample(&mut Scene::new(), &LdrawDesc { gap: f32::NAN, ..in_units() })
        .unwrap_err();
    assert!(error.to_string().contains("gap is NaN"));
}

#[test]
fn resolution_and_logos_swap_the_primitives_that_the_library_has() {
    let triangles =
        |count: usize| spelled(&format!("0 BFC CERTIFY\n{}", "3 16 UP\n".repeat(count)));
    let library = library_of(&[
        (
            "parts/a.dat",
            spelled("0 BFC CERTIFY\n1 16 HERE ring.dat\n1 16 HERE Stud.dat").as_bytes(),
        ),
        ("p/ring.dat", triangles(2).as_bytes()),
        ("p/8/ring.dat", triangles(1).as_bytes()),
        ("p/48/ring.dat", triangles(6).as_bytes()),
        ("p/stud.dat", triangles(10).as_bytes()),
        ("p/stud-logo3.dat", triangles(30).as_bytes()),
    ]);
    // One library serves them all, so its cache must keep them apart.
    for (resolution, stud_logos, expected) in [
        (Resolution::Low, false, 11),
        (Resolution::Standard, false, 12),
        (Resolution::High, true, 36),
        (Resolution::Standard, true, 32),
    ] {
        let scene = load_as(
            &LdrawDesc { resolution, stud_logos, ..in_units() },
            &library,
            "1 4 HERE a.dat",
        );
        assert_eq!(scene.totals().triangles, expected);
    }
}

#[test]
fn real_parts_load_at_every_resolution_and_keep_their_size() {
    let Some(zip) = corpus("ldraw/complete.zip") else { return };
    let library = Library::open(zip).unwrap();
    let load = |desc: &LdrawDesc| {
        let mut scene = Scene::new();
        let model = corpus("ldraw/models/6080-kings-castle.mpd").unwrap();
        ldraw::load_file(&mut scene, &library, &model, desc).unwrap();
        assert!(scene.warnings().is_empty(), "{:?}", scene.warnings());
        scene.totals()
    };
    let [low, standard, high] = [Resolution::Low, Resolution::Standard, Resolution::High]
        .map(|resolution| load(&LdrawDesc { resolution, ..in_units() }));
    let logos = load(&LdrawDesc { stud_logos: true, ..in_units() });
    assert!(
        low.triangles * 10 < standard.triangles * 7
            && standard.triangles * 2 < high.triangles.min(logos.triangles)
    );
    assert!(
        [low, high, logos]
            .iter()
            .all(|other| other.bounds.min.abs_diff_eq(standard.bounds.min, 1.0))
    );
}

#[test]
fn edge_lines_are_submeshes_in_the_edge_color() {
    let text = "0 BFC CERTIFY\n0 !COLOUR Mine CODE 900 VALUE #FF0000 EDGE #00FF00\n1 900 HERE a.dat
0 FILE a.dat\n0 BFC CERTIFY\n3 16 UP\n2 24 0 0 0 3 0 0\n2 24 0 0 0 0 -7 0\n5 24 0 0 0 0 0 2 1 1 1 2 2 2";
    let scene = load_as(&LdrawDesc { edge_lines: true, ..in_units() }, &Library::builtin(), text);
    let (_, mesh) = scene.meshes().next().unwrap();
    let submeshes: Vec<_> =
        mesh.submeshes().map(|submesh| (submesh.primitive, submesh.index_count)).collect();
    assert_eq!(submeshes, [(Primitive::Triangles, 3), (Primitive::Lines, 4)]);
    assert_eq!(colors_of(&scene), [[255, 0, 0, 255], [0, 255, 0, 255]]);
    assert_eq!((scene.totals().triangles, scene.totals().bounds.max.y), (1, 7.0));
    assert_eq!(Geometry::of_scene(&scene).area(), 3.0);
    assert_eq!(
        load_as(&in_units(), &Library::builtin(), text)
            .meshes()
            .next()
            .unwrap()
            .1
            .submeshes()
            .len(),
        1
    );
}
