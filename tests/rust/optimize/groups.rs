//! Submodels that stay separate, and cells.

use std::collections::BTreeSet;

use meshkiln::glam::Vec3;
use meshkiln::optimize::OptimizeDesc;
use meshkiln::{ErrorKind, Scene};

use super::scenes::{TRAIN, in_units, keeping_all, load, load_into, place};
use super::views::Figure;
use crate::support::Geometry;

fn separating(names: &[&str], desc: OptimizeDesc) -> Option<OptimizeDesc> {
    Some(OptimizeDesc { separate: names.iter().map(|&name| name.into()).collect(), ..desc })
}

#[test]
fn a_separate_submodel_has_its_own_pivot_and_shares_its_mesh() {
    let scene = load(TRAIN, separating(&["AXLE", "Wagon.ldr"], keeping_all()));
    let nodes: Vec<_> = scene.nodes().collect();
    let outline: Vec<_> = nodes.iter().map(|it| (&*it.name, it.parent, it.mesh.unwrap())).collect();
    // The engine's axles are red, and the wagon's yellow.
    let (red, yellow) = (("axle.ldr", Some(0), 1), ("axle.ldr", Some(4), 3));
    let wagon = ("wagon.ldr", Some(0), 2);
    assert_eq!(outline[1..], [red, red, red, wagon, yellow, yellow]);
    // The engine stands at (50, -56, 0), turned round, with its first axle at (-60, 0, 0).
    assert!(nodes[1].position.abs_diff_eq(Vec3::new(110.0, 56.0, 0.0), 1e-4));
    assert!(nodes[5].position.abs_diff_eq(Vec3::new(-40.0, 0.0, 0.0), 1e-4));
    assert_eq!(scene.totals().triangles, scene.totals().source_triangles);
}

#[test]
fn separate_things_stay_where_they_were_however_they_are_placed() {
    let model = format!(
        "0 FILE a.ldr\n\
         1 4 0 0 0 1 0 0 0 1 0 0 0 1 b.ldr\n\
         1 4 0 0 90 0.866 0 0.5 0 1 0 -0.5 0 0.866 b.ldr\n\
         1 4 0 90 0 -1 0 0 0 1 0 0 0 1 b.ldr\n\
         1 4 0 -90 0 0 0 2 0 2 0 -2 0 0 b.ldr\n\
         1 4 150 0 0 1 0.5 0 0 2 0 0 0 1 b.ldr\n\
         0 FILE b.ldr\n{}1 1 -20 0 30 0 0 1 0 3 0 -1 0 0 tile-1x2.dat\n",
        place(16, [30, 0, 0], "slope-2x2.dat"),
    );
    let source = Figure::of(&load(&model, None));
    for names in [&["b"][..], &["tile-1x2"], &["b", "tile-1x2", "slope-2x2.dat"]] {
        let scene = load(&model, separating(names, keeping_all()));
        let difference = source.compare(&Figure::of(&scene), &source.random_views(1, 6, 192));
        assert!(difference.percent(difference.any) < 0.02, "{names:?}: {difference:?}");
    }
    // The turned and the enlarged one share the first one's mesh. The model itself has none.
    let scene = load(&model, separating(&["b"], keeping_all()));
    let meshes: Vec<_> = scene.nodes().map(|node| node.mesh).collect();
    assert_eq!(meshes, [None, Some(0), Some(0), Some(1), Some(0), Some(2)]);
}

#[test]
fn what_is_separate_neither_hides_nor_is_hidden() {
    let (base, lid) = (place(4, [0; 3], "brick-2x2.dat"), place(1, [0, -8, 0], "tile-2x2.dat"));
    let triangles = |model: &str, names: &[&str]| {
        load(model, separating(names, Default::default())).totals().triangles
    };
    let (both, alone) = (base.clone() + &lid, triangles(&base, &[]) + triangles(&lid, &[]));
    assert!(triangles(&both, &[]) < alone - 4 * 40);
    assert_eq!(triangles(&both, &["tile-2x2"]), alone);
}

#[test]
fn a_word_of_a_title_leads_to_its_part() {
    let model = "1 4 0 0 0 1 0 0 0 1 0 0 0 1 3821.ldr\n1 4 0 0 0 1 0 0 0 1 0 0 0 1 wheel-2x2.dat\n";
    let model =
        format!("0 FILE a.ldr\n{model}0 FILE 3821.ldr\n0 Left  Door\n3 4 0 0 0 9 0 0 0 9 0");
    let desc = in_units(separating(&["door"], keeping_all()));
    let error = load_into(&mut Scene::new(), &model, &desc).unwrap_err();
    assert!(error.to_string().contains("are \"3821.ldr\" (left door)"), "{error}");
}

#[test]
fn an_unknown_name_is_refused_with_the_nearest() {
    for (name, nearest) in [("wagin", "wagon.ldr"), ("eng", "engine.ldr"), ("axle.dat", "axle.ldr")]
    {
        let desc = in_units(separating(&["cab", name], keeping_all()));
        let error = load_into(&mut Scene::new(), TRAIN, &desc).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        let words =
            format!("\"{name}\", which the model does not place. The nearest are \"{nearest}\"");
        assert!(error.to_string().contains(&words), "{error}");
    }
}

#[test]
fn cells_share_out_the_triangles_by_where_they_lie() {
    // Four towers in a row of 620 units, with nothing in the third of five cells.
    let tower = |x| place(4, [x, 0, 0], "brick-1x1.dat") + &place(47, [x, -24, 0], "brick-1x1.dat");
    let model = [0, 150, 450, 600].map(tower).concat();
    let scene = load(&model, Some(OptimizeDesc { split_size: 130.0, ..keeping_all() }));
    let names: Vec<_> = scene.nodes().skip(1).map(|node| node.name.to_string()).collect();
    assert_eq!(names, ["cell 0,0,0", "cell 1,0,0", "cell 3,0,0", "cell 4,0,0"]);
    let totals = scene.totals();
    assert_eq!((totals.triangles, totals.draw_calls), (totals.source_triangles, 8));
    let middles = scene.meshes().map(|(_, mesh)| mesh.bounds().min.x + 10.0);
    assert_eq!(middles.collect::<Vec<_>>(), [0.0, 150.0, 450.0, 600.0]);
}

#[test]
fn cells_leave_the_surface_as_it_is() {
    let corners = |split_size| {
        let desc = OptimizeDesc { split_size, merge_faces: true, ..keeping_all() };
        let geometry = Geometry::of_scene(&load(TRAIN, Some(desc)));
        let bits = |corner: Vec3| (corner + 0.0).to_array().map(f32::to_bits);
        geometry.corners().map(|corners| corners.map(bits)).collect::<BTreeSet<_>>()
    };
    assert!(corners(50.0) == corners(0.0));
}
