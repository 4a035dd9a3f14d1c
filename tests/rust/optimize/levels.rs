//! Levels of detail. Lengths are in LDraw units.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::glam::{DVec3, Vec3};
use meshkiln::ldraw::{self, LdrawDesc, Library};
use meshkiln::optimize::{OptimizeDesc, Removal};
use meshkiln::scene::Finish;
use meshkiln::{Bounds, ErrorKind, Options, Scene, SimdLevel};

use super::scenes::{self, TRAIN, in_units, load_as, load_into};
use super::views::Figure;
use crate::support::{Geometry, corpus};

fn level(lod: i32) -> OptimizeDesc {
    OptimizeDesc { lod, ..Default::default() }
}

/// With every triangle of the stand-in.
fn whole(lod: i32) -> OptimizeDesc {
    OptimizeDesc { lod, ..scenes::keeping_all() }
}

pub fn load(model: &str, optimize: OptimizeDesc) -> Scene {
    scenes::load(&format!("0 BFC CERTIFY CCW\n{model}"), Some(optimize))
}

/// The line that places a built-in part with its top at a point in Unity's axes.
pub fn part(name: &str, color: u32, [x, y, z]: [i32; 3]) -> String {
    scenes::place(color, [x, -y, z], &format!("{name}.dat"))
}

/// The six sides of a box in Unity's axes, each drawn from both sides.
pub fn sheet_box(color: u32, min: [f32; 3], max: [f32; 3]) -> String {
    let corners = Bounds { min: min.into(), max: max.into() }.corners();
    let sides =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let mut text = String::from("0 BFC NOCLIP\n");
    for side in sides {
        let points = side.map(|it| corners[it]).map(|at| format!("{} {} {}", at.x, -at.y, at.z));
        writeln!(text, "4 {color} {}", points.join(" ")).unwrap();
    }
    text + "0 BFC CLIP\n"
}

fn error(scene: &Scene) -> f32 {
    scene.nodes().next().unwrap().lod_error
}

/// Each level's mesh and error.
fn chain(scene: &Scene) -> Vec<(Geometry, f32)> {
    let meshes: Vec<_> = scene.meshes().map(|(_, mesh)| mesh).collect();
    let levels = scene.nodes().filter(|node| node.lod.is_some());
    levels.map(|it| (Geometry::of(&meshes[it.mesh.unwrap() as usize]), it.lod_error)).collect()
}

#[track_caller]
fn assert_falls_and_rises(name: &str, levels: &[(Geometry, f32)]) {
    let figures: Vec<_> =
        levels.iter().map(|(mesh, error)| (mesh.triangles.len(), *error)).collect();
    assert!(figures.is_sorted_by(|a, b| a.0 > b.0 && a.1 < b.1), "{name}: {figures:?}");
}

#[test]
fn triangles_fall_and_errors_rise_and_a_level_is_the_same_alone() {
    let levels = chain(&scenes::load(TRAIN, Some(OptimizeDesc { lod_count: 5, ..level(0) })));
    assert_eq!((levels.len(), levels[0].1), (5, 0.0));
    assert_falls_and_rises("sample", &levels);
    for lod in [1, 3] {
        let alone = scenes::load(TRAIN, Some(level(lod as i32)));
        assert!(Geometry::of(&alone.meshes().next().unwrap().1) == levels[lod].0);
        assert_eq!(error(&alone), levels[lod].1);
    }
}

#[test]
fn a_level_that_would_save_nothing_repeats_the_one_before() {
    let scene = load("3 4 0 0 0 90 0 20 30 -70 0", OptimizeDesc { lod_count: 5, ..level(0) });
    let levels = chain(&scene);
    assert!(levels[0].0.triangles.len() == 1 && levels.iter().all(|level| *level == levels[0]));
}

#[test]
fn level_1_keeps_the_studs_with_fewer_sides() {
    let [full, coarse] = [0, 1].map(|lod| load(&part("plate-4x6", 4, [0; 3]), whole(lod)));
    assert_eq!(coarse.totals().bounds, full.totals().bounds);
    assert!(coarse.totals().triangles * 10 < full.totals().triangles * 6);
    // Between the most that a stud of 16 sides loses with 12, and the tolerance.
    assert!((0.2..=0.75).contains(&error(&coarse)), "{}", error(&coarse));
}

#[test]
fn level_2_of_a_plate_is_a_bare_tray_and_a_stud_away_from_it() {
    let scene = load(&part("plate-4x6", 4, [0; 3]), whole(2));
    let tray = Geometry::of_scene(&scene);
    assert_eq!((tray.triangles.len(), tray.open_edges()), (28, 0));
    assert!((tray.volume() - (120.0 * 80.0 * 8.0 - 112.0 * 72.0 * 4.0)).abs() < 0.01);
    assert!((error(&scene) - 4.0).abs() < 1e-3, "{}", error(&scene));
}

#[test]
fn a_foot_a_stud_over_a_hole_and_an_enlarged_stud_stay() {
    let heights = |model: &str| {
        let Bounds { min, max } = load(model, whole(2)).totals().bounds;
        (min.y, max.y)
    };
    assert_eq!(heights(&part("round-brick-1x1", 4, [0; 3])), (-24.0, 0.0));
    let floor = |from: i32| format!("4 4 {from} 0 -40 40 0 -40 40 0 40 {from} 0 40\n");
    let knob = part("meshkiln-knob", 4, [0; 3]);
    assert_eq!(heights(&(floor(-40) + &knob)), (0.0, 0.0));
    assert_eq!(heights(&(floor(0) + &knob)), (0.0, 4.0));
    assert_eq!(heights("1 4 0 0 0 5 0 0 0 5 0 0 0 5 plate-2x2.dat"), (-40.0, 20.0));
}

#[test]
fn faces_that_only_seem_to_meet_get_no_gap() {
    // A drum of 48 sides. The rims of its lids have twice the corners, and miss it by a rounding.
    let rim = |step: i32| {
        let angle = f64::from(step) * std::f64::consts::TAU / 48.0;
        DVec3::new(libm::cos(angle), 0.0, libm::sin(angle)) * 20.0
    };
    let text = |at: DVec3, y: i32| format!("{:.4} {y} {:.4}", at.x, at.z);
    let mut drum = String::new();
    for (a, b) in (0..48).map(|step| (rim(step), rim((step + 1) % 48))) {
        writeln!(drum, "4 4 {} {} {} {}", text(a, 0), text(a, 30), text(b, 30), text(b, 0))
            .unwrap();
        for (a, b) in [(a, a.midpoint(b)), (a.midpoint(b), b)].map(|(a, b)| (a * 1.002, b * 1.002))
        {
            writeln!(drum, "3 4 0 0 0 {} {}", text(a, 0), text(b, 0)).unwrap();
            writeln!(drum, "3 4 0 30 0 {} {}", text(b, 30), text(a, 30)).unwrap();
        }
    }
    let [full, fine, coarse] = [0, 1, 2].map(|lod| Geometry::of_scene(&load(&drum, whole(lod))));
    assert!(full.open_edges() > 0 && fine.triangles.len() < 100);
    assert_eq!((fine.open_edges(), coarse.open_edges()), (0, 0));
}

/// The area of each colour that faces -Z.
fn front_area(geometry: &Geometry, is_color: impl Fn([u8; 4]) -> bool) -> f32 {
    let faces = geometry.triangles.iter().zip(geometry.corners());
    let faces = faces.filter(|(triangle, _)| is_color(geometry.colors[triangle[0] as usize]));
    faces.map(|(_, [a, b, c])| (-(b - a).cross(c - a).z / 2.0).max(0.0)).sum()
}

#[test]
fn a_hull_is_one_surface_whose_colours_end_where_the_bricks_do() {
    let (red, blue) = (0x2ff0000, 0x20000ff);
    let row = |y: i32, color| (0..5).map(move |x| part("brick-2x4", color, [80 * x, 24 * y, 0]));
    let wall: String = (1..=6).flat_map(|y| row(y, if y <= 4 { red } else { blue })).collect();
    let coping: String = (0..10).map(|x| part("tile-2x2", blue, [40 * x - 20, 152, 0])).collect();
    let desc = OptimizeDesc { merge_faces: false, ..level(3) };
    let hull = Geometry::of_scene(&load(&(wall + &coping), desc));
    let blue = front_area(&hull, |color| color == [0, 0, 255, 255]);
    assert!((blue / (400.0 * 56.0) - 1.0).abs() < 0.02, "{blue}");
    let Bounds { min, max } = Bounds::around(hull.positions.iter().copied());
    assert!(min.abs_diff_eq(Vec3::new(-40.0, 0.0, -20.0), 1.0), "{min}");
    assert!(max.abs_diff_eq(Vec3::new(360.0, 152.0, 20.0), 1.0), "{max}");
    let above_the_hollows = |corners: &[Vec3; 3]| corners.iter().any(|corner| corner.y > 30.0);
    let count = hull.corners().filter(above_the_hollows).count();
    assert!(count < 80, "{count} triangles for 40 parts, each with a front and a back");
}

#[test]
fn a_hull_keeps_a_doorway_open_and_the_wall_above_it_shut() {
    // The wall is 320 wide and 192 high. Its doorway runs from 100 to 180, and is 120 high.
    let mut wall = part("brick-1x4", 4, [100, 144, 0]) + &part("brick-1x4", 4, [180, 144, 0]);
    for (x, y) in (0..8).flat_map(|x| (1..=8).map(move |y| (x, y))) {
        if !matches!((x, y), (3..=4, ..=5) | (2..=5, 6)) {
            wall += &part("brick-1x2", 4, [40 * x, 24 * y, 0]);
        }
    }
    for (lod, margin) in [(3, 6), (4, 12)] {
        let hull = Geometry::of_scene(&load(&wall, level(lod)));
        // Whether, seen from one side, there is a face in the near half of the wall.
        let is_covered = |x: i32, y: i32, side: f32| {
            hull.corners().any(|corners| {
                let [a, b, c] = corners.map(|it| it - Vec3::new(x as f32, y as f32, 0.0));
                let weights = Vec3::new(b.cross(c).z, c.cross(a).z, a.cross(b).z) * side;
                weights.min_element() >= 0.0 && weights.dot(Vec3::new(a.z, b.z, c.z)) * side > 0.0
            })
        };
        for (x, side) in (100 + margin..=180 - margin).flat_map(|x| [(x, -1.0), (x, 1.0)]) {
            assert!(!is_covered(x, 120 - margin, side), "level {lod} fills the doorway at {x}");
            assert!(is_covered(x, 120 + margin, side), "level {lod} has no lintel at {x}");
        }
    }
}

#[test]
fn a_hull_shuts_a_brick_from_below_but_not_a_frame_that_has_no_roof() {
    let floor = |model: &str| {
        let hull = Geometry::of_scene(&load(model, whole(3)));
        let low = hull.corners().filter(|corners| corners.iter().all(|it| it.y < -23.0));
        low.map(|[a, b, c]| -(b - a).cross(c - a).y / 2.0).sum::<f32>()
    };
    let shut = floor(&part("brick-2x4", 4, [0; 3]));
    assert!((shut / (80.0 * 40.0) - 1.0).abs() < 0.05, "{shut}");
    let side =
        |[x, z]: [f32; 2], [to_x, to_z]: [f32; 2]| sheet_box(4, [x, -24.0, z], [to_x, 0.0, to_z]);
    let frame = side([0.0, 0.0], [80.0, 4.0])
        + &side([0.0, 36.0], [80.0, 40.0])
        + &side([0.0, 4.0], [4.0, 36.0])
        + &side([76.0, 4.0], [80.0, 36.0]);
    let rim = floor(&frame);
    assert!(rim < 1.2 * (80.0 * 40.0 - 72.0 * 32.0), "{rim}");
}

#[test]
fn glass_stays_glass_and_what_is_behind_it_stays() {
    let model = sheet_box(33, [-100.0; 3], [100.0; 3]) + &sheet_box(4, [-40.0; 3], [40.0; 3]);
    for lod in 1..=4 {
        let scene = load(&model, level(lod));
        assert!(scene.materials().iter().any(|material| material.finish == Finish::Transparent));
        let solid = front_area(&Geometry::of_scene(&scene), |color| color[3] == 255);
        assert!((solid / 6400.0 - 1.0).abs() < 0.02, "level {lod}: {solid}");
    }
}

#[test]
fn a_sail_and_a_mast_that_are_thinner_than_a_cell_survive() {
    let sail = "0 BFC NOCLIP\n4 15 0 0 0 200 0 90 200 -300 90 0 -300 0\n0 BFC CLIP\n";
    let mast = "1 0 -51 0 1 3 0 0 0 -400 0 0 0 3 meshkiln-wall.dat\n";
    for (model, least) in [(sail, 95.0), (mast, 40.0)] {
        let source = Figure::of(&load(model, whole(0)));
        let views = source.random_views(1, 8, 256);
        let difference = source.compare(&Figure::of(&load(model, level(3))), &views);
        let kept = 100.0 - difference.percent(difference.silhouette);
        assert!(kept > least, "{kept}% of {model}");
    }
}

#[test]
fn a_closed_room_has_walls_only_if_it_is_to_be_walked_in() {
    let room = sheet_box(4, [0.0; 3], [200.0, 120.0, 160.0]);
    let walls = |remove| {
        let hull = Geometry::of_scene(&load(&room, OptimizeDesc { remove, ..level(3) }));
        (hull.area() / (2.0 * (200.0 * 120.0 + 120.0 * 160.0 + 160.0 * 200.0)) * 10.0).round()
    };
    assert_eq!([Removal::Unseen, Removal::Covered].map(walls), [10.0, 20.0]);
}

#[test]
fn a_print_keeps_its_colour_on_a_hull() {
    use base64::Engine;
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 8, 8);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data([[0, 255, 0]; 64].as_flattened()).unwrap();
    let model = format!(
        "0 FILE a.ldr\n0 !TEXMAP NEXT PLANAR 0 -200 0 200 -200 0 0 0 0 a.png\n\
         4 4 0 0 0 200 0 0 200 -200 0 0 -200 0\n0 !DATA a.png\n0 !: {}\n",
        base64::engine::general_purpose::STANDARD.encode(png)
    );
    let [source, hull] = [0, 3].map(|lod| {
        let scene = scenes::load(&model, Some(level(lod)));
        assert!(scene.textures().iter().any(|texture| !texture.is_palette));
        Figure::of(&scene)
    });
    let difference = source.compare(&hull, &source.random_views(1, 4, 64));
    assert!(difference.percent(difference.any - difference.depth) < 1.0, "{difference:?}");
}

#[test]
fn any_scale_gives_much_the_same_levels() {
    let model = part("wheel-2x2", 0, [0; 3]) + &part("brick-2x4", 4, [0, 60, 0]);
    let errors = |scale: f32| {
        let desc = LdrawDesc { scale, ..in_units(Some(OptimizeDesc { lod_count: 4, ..whole(1) })) };
        let levels = chain(&load_as(&model, &desc)).into_iter();
        levels.map(|(mesh, error)| (mesh.triangles.len(), error / scale)).collect::<Vec<_>>()
    };
    let expected = errors(1.0);
    for scale in [1.0 / 65536.0, 4096.0] {
        for (ours, theirs) in errors(scale).iter().zip(&expected) {
            assert!(ours.0.abs_diff(theirs.0) * 10 <= theirs.0, "{scale}: {ours:?} {theirs:?}");
            assert!((ours.1 - theirs.1).abs() <= 0.2 * theirs.1, "{scale}: {ours:?} {theirs:?}");
        }
    }
}

#[test]
fn odd_models_have_every_level_and_finite_errors() {
    let far_apart = part("plate-1x2", 4, [0; 3]) + &part("plate-1x2", 4, [900_000; 3]);
    let far_away = part("brick-1x1", 4, [90_000_000, 0, 0]);
    let no_area = "3 4 0 0 0 10 0 0 20 0 0\n".to_owned() + &part("tile-1x2", 33, [0; 3]);
    let speck = "3 4 0 0 0 0.02 0 0 0 0.02 0";
    for model in [&far_apart, &far_away, &no_area, speck, &part("meshkiln-knob", 4, [0; 3])] {
        for lod in 1..=4 {
            let scene = load(model, OptimizeDesc { collider_boxes: 3, ..whole(lod) });
            assert!(error(&scene).is_finite(), "level {lod} of {model}");
            assert!(!Geometry::of_scene(&scene).triangles.is_empty(), "level {lod} of {model}");
        }
    }
}

#[test]
fn progress_rises_and_any_report_can_cancel() {
    let model = part("round-plate-1x1", 4, [0; 3]) + &part("tile-1x2", 33, [0, 20, 0]);
    let desc = in_units(Some(OptimizeDesc { lod_count: 2, collider_boxes: 2, ..whole(2) }));
    let run = |cancel_at: usize| {
        let shares = Arc::new(Mutex::new(Vec::new()));
        let (mut scene, mut options, heard) = (Scene::new(), Options::default(), shares.clone());
        options.progress = Some(Arc::new(move |share| {
            let mut heard = heard.lock().unwrap();
            heard.push(share);
            if heard.len() > cancel_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        scene.set_options(options).unwrap();
        let result = load_into(&mut scene, &model, &desc);
        (result.map_err(|error| error.kind()), shares.lock().unwrap().clone())
    };
    let (result, shares) = run(usize::MAX);
    assert!(result.is_ok() && shares.is_sorted(), "{shares:?}");
    for report in 0..shares.len() {
        assert_eq!(run(report), (Err(ErrorKind::Canceled), shares[..=report].to_vec()));
    }
}

#[test]
fn levels_and_boxes_are_the_same_on_every_cpu_and_thread_count() {
    let desc = in_units(Some(OptimizeDesc { lod_count: 4, collider_boxes: 8, ..whole(1) }));
    for (simd, threads) in SimdLevel::available().zip(1..) {
        let (mut scene, mut options) = (Scene::new(), Options::default());
        (options.simd, options.threads) = (simd, threads);
        scene.set_options(options).unwrap();
        ldraw::load_sample(&mut scene, &desc).unwrap();
        let levels = chain(&scene).into_iter();
        let corners = scene.colliders().flat_map(|it| [it.bounds.min, it.bounds.max]);
        let hash = (levels.flat_map(|(mesh, error)| [mesh.hash(), error.to_bits().into()]))
            .chain(corners.flat_map(|corner| corner.to_array().map(|it| it.to_bits().into())))
            .fold(0u64, |hash, word| hash.rotate_left(7) ^ word);
        assert_eq!(hash, 0x349b_e416_ce7d_6fc7, "{} gives {hash:#018x}", simd.name());
    }
}

fn real(name: &str, optimize: Option<OptimizeDesc>) -> Option<Scene> {
    let library = Library::open(corpus("ldraw/complete.zip")?).unwrap();
    let (mut scene, desc) = (Scene::new(), LdrawDesc { optimize, ..Default::default() });
    ldraw::load_file(&mut scene, &library, &corpus(&format!("ldraw/models/{name}"))?, &desc)
        .unwrap();
    Some(scene)
}

#[test]
fn real_models_lose_triangles_and_gain_error_at_each_level() {
    let names = [
        "30051-1-x-wing-fighter-mini.mpd",
        "1180-1-space-port-moon-buggy.mpd",
        "41590-1-iron-man.mpd",
    ];
    for name in names {
        let Some(scene) = real(name, Some(OptimizeDesc { lod_count: 5, ..level(0) })) else {
            return;
        };
        assert_falls_and_rises(name, &chain(&scene));
    }
}

#[test]
fn tower_bridge_at_level_3_is_small_and_keeps_its_silhouette() {
    let name = "10214-1-tower-bridge.mpd";
    let Some((source, hull)) = real(name, None).zip(real(name, Some(level(3)))) else { return };
    assert!(hull.totals().triangles < 50_000, "{}", hull.totals().triangles);
    let source = Figure::of(&source);
    let difference = source.compare(&Figure::of(&hull), &source.random_views(3, 8, 1024));
    assert!(difference.percent(difference.silhouette) < 2.0, "{difference:?}");
}
