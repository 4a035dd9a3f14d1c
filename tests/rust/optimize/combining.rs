//! One mesh for a model: its materials, its lines, its order, and how a load reports and fails.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use base64::Engine;
use meshkiln::ldraw::LdrawDesc;
use meshkiln::optimize::{OptimizeDesc, Removal};
use meshkiln::scene::Finish;
use meshkiln::{ErrorKind, Options, Primitive, Scene};

use super::scenes::{TRAIN, in_units, keeping_all, load, load_as, load_into, place};
use super::views::Figure;
use crate::support::{Geometry, assert_golden};

fn merging() -> OptimizeDesc {
    OptimizeDesc { merge_faces: true, ..keeping_all() }
}

#[track_caller]
fn assert_same_look(source: &Scene, result: &Scene) {
    let source = Figure::of(source);
    let difference = source.compare(&Figure::of(result), &source.random_views(3, 6, 192));
    assert!(difference.percent(difference.any) <= 0.02, "{difference:?}");
}

#[test]
fn combining_alone_keeps_every_triangle_and_the_credits() {
    let (source, result) = (load(TRAIN, None), load(TRAIN, Some(keeping_all())));
    let triangles = |scene: &Scene| {
        let geometry = Geometry::of_scene(scene);
        let corner = |vertex: u32| {
            let position = geometry.positions[vertex as usize] + 0.0;
            (position.to_array().map(f32::to_bits), geometry.colors[vertex as usize])
        };
        let mut all: Vec<_> = geometry.triangles.iter().map(|it| it.map(corner)).collect();
        all.sort();
        all
    };
    assert!(triangles(&result) == triangles(&source));
    let (before, after) = (source.totals(), result.totals());
    assert_eq!((after.parts, after.source_triangles), (before.parts, before.triangles));
    assert_eq!((after.bounds, result.nodes().len()), (before.bounds, 1));
    assert_eq!((result.sources(), result.parts()), (source.sources(), source.parts()));
}

#[test]
fn a_finish_is_one_draw_call_whatever_its_colours() {
    let mut model = String::from(
        "0 !COLOUR Milk CODE 600 VALUE #EEEEEE EDGE #000000 ALPHA 240\n\
         0 !COLOUR Jelly CODE 601 VALUE #00EE00 EDGE #000000 ALPHA 100 RUBBER\n",
    );
    let direct = (0..40).map(|shade| 0x200_0000 + shade * 0x03_0507);
    let colors = [4, 1, 47, 36, 600, 383, 334, 256, 601].into_iter().chain(direct);
    model.extend(
        (0..)
            .zip(colors)
            .map(|(i, color)| place(color, [i % 7 * 30, 0, i / 7 * 30], "brick-1x1.dat")),
    );
    let (source, result) = (load(&model, None), load(&model, Some(merging())));
    let names: BTreeSet<_> = result.materials().iter().map(|it| &*it.name).collect();
    assert_eq!(names, ["chrome", "rubber", "solid", "transparent", "transparent rubber"].into());
    assert_eq!((result.totals().draw_calls, result.textures().len()), (5, 1));
    let chrome = result.materials().iter().find(|it| it.finish == Finish::Chrome).unwrap();
    assert_eq!(chrome.metallic, 1.0);
    assert_same_look(&source, &result);
}

#[test]
fn a_print_keeps_its_texture_and_its_uvs() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [9, 9, 9]];
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    let model = format!(
        "0 FILE a.ldr\n{}0 !TEXMAP START PLANAR 0 0 0 40 0 0 0 40 0 a.png\n\
         4 1 0 0 0 20 0 0 20 40 0 0 40 0\n4 1 20 0 0 40 0 0 40 40 0 20 40 0\n0 !TEXMAP END\n\
         0 !DATA a.png\n0 !: {}\n",
        place(4, [60, 0, 0], "brick-1x1.dat"),
        base64::engine::general_purpose::STANDARD.encode(png),
    );
    let (source, result) = (load(&model, None), load(&model, Some(merging())));
    assert_eq!(result.totals().draw_calls, 2);
    assert_eq!(result.textures()[1..], source.textures()[..1]);
    assert_same_look(&source, &result);
}

#[test]
fn edge_lines_are_one_draw_call_and_go_with_their_faces() {
    let lines = |model: &str, remove| {
        let optimize = Some(OptimizeDesc { remove, ..Default::default() });
        let scene = load_as(model, &LdrawDesc { edge_lines: true, ..in_units(optimize) });
        let mesh = scene.meshes().next().unwrap().1;
        let lines: Vec<_> =
            mesh.submeshes().filter(|it| it.primitive == Primitive::Lines).collect();
        assert_eq!(lines.len(), 1);
        let colors = &Geometry::of(&mesh).colors[lines[0].first_vertex as usize..];
        (lines[0].index_count / 2, colors.iter().copied().collect::<BTreeSet<_>>().len())
    };
    let brick = place(4, [0; 3], "brick-1x1.dat");
    let stack = brick.clone() + &place(0, [0, -24, 0], "brick-1x1.dat");
    let (alone, _) = lines(&brick, Removal::Nothing);
    assert_eq!(lines(&stack, Removal::Nothing), (2 * alone, 2));
    // The lower stud's two circles are hidden. The two boxes' edges and the upper stud's are not.
    let (seen, _) = lines(&stack, Removal::Unseen);
    assert!((2 * 12 + 32..=2 * alone - 32).contains(&seen), "{seen} of 2 x {alone}");
}

#[test]
fn vertices_are_in_the_order_of_their_use_and_are_seldom_loaded_twice() {
    // A rough sheet of 40 x 40 quads, in no order.
    let mut random = fastrand::Rng::with_seed(1);
    let heights: Vec<f32> = (0..41 * 41).map(|_| random.f32()).collect();
    let point = |x: usize, z: usize| format!("{} {} {}", x * 10, heights[z * 41 + x], z * 10);
    let quad = |i: usize| {
        let (x, z) = (i % 40, i / 40);
        format!(
            "4 4 {} {} {} {}\n",
            point(x, z),
            point(x + 1, z),
            point(x + 1, z + 1),
            point(x, z + 1)
        )
    };
    let mut quads: Vec<_> = (0..1600).map(quad).collect();
    random.shuffle(&mut quads);
    let model = format!("0 BFC CERTIFY CCW\n{}", quads.concat());
    let result = Geometry::of_scene(&load(&model, Some(keeping_all())));
    assert_eq!(result.positions.len(), 41 * 41);

    let (mut cache, mut misses, mut next) = (VecDeque::from([u32::MAX; 16]), 0, 0);
    for &vertex in result.triangles.as_flattened() {
        assert!(vertex <= next);
        next += u32::from(vertex == next);
        if !cache.contains(&vertex) {
            cache.pop_front();
            cache.push_back(vertex);
            misses += 1;
        }
    }
    // As the file has them it is 2 misses a triangle, and the least is 0.53.
    assert!(f64::from(misses) / 3200.0 < 0.72, "{misses}");
}

#[test]
fn the_result_is_the_same_on_any_cpu_and_thread_count() {
    for threads in [1, 3] {
        assert_golden(0x4c32_21a3_1d3d_e7e0, |mesh| {
            let mut options = mesh.options().clone();
            options.threads = threads;
            let mut scene = Scene::new();
            scene.set_options(options).unwrap();
            load_into(&mut scene, TRAIN, &in_units(Some(merging()))).unwrap();
            scene.flatten(mesh).unwrap();
        });
    }
}

#[test]
fn progress_rises_and_a_cancel_at_any_call_leaves_the_last_scene() {
    let desc = in_units(Some(OptimizeDesc { separate: vec!["cab".into()], ..merging() }));
    let run = |stop: usize| {
        let mut scene = load(&place(4, [0; 3], "brick-1x1.dat"), None);
        let shares = Arc::new(Mutex::new(Vec::new()));
        let (heard, mut options) = (shares.clone(), Options::default());
        options.progress = Some(Arc::new(move |share| {
            let mut heard = heard.lock().unwrap();
            heard.push(share);
            if heard.len() == stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        scene.set_options(options).unwrap();
        let result = load_into(&mut scene, TRAIN, &desc);
        let shares: Vec<f32> = shares.lock().unwrap().clone();
        (result, scene.totals().parts, shares)
    };
    let (_, _, shares) = run(0);
    assert!(
        shares.is_sorted() && shares[0] == 0.0 && shares[shares.len() - 1] <= 1.0,
        "{shares:?}"
    );
    let reading = shares.iter().filter(|&&share| share <= 0.05).count();
    assert!(shares.len() > reading + 4, "{shares:?}");
    for stop in reading..=shares.len() {
        let (result, parts, heard) = run(stop);
        assert_eq!(
            (result.unwrap_err().kind(), parts, heard.len()),
            (ErrorKind::Canceled, 1, stop)
        );
    }
}

#[test]
fn a_bad_field_is_named() {
    let base = keeping_all;
    for (desc, words) in [
        (OptimizeDesc { split_size: f32::NAN, ..base() }, "split_size is NaN"),
        (OptimizeDesc { split_size: -1.0, ..base() }, "split_size is -1"),
        (OptimizeDesc { split_size: 1e-9, ..base() }, "at most 1000000 cells"),
        (OptimizeDesc { lod: 5, ..base() }, "lod is 5; it must be from 0 to 4"),
        (OptimizeDesc { lod_count: 0, ..base() }, "lod_count is 0"),
        (OptimizeDesc { lod: 3, lod_count: 3, ..base() }, "lod_count is 3; it must be from 1 to 2"),
        (OptimizeDesc { collider_boxes: -1, ..base() }, "collider_boxes is -1"),
    ] {
        let error = load_into(&mut Scene::new(), TRAIN, &in_units(Some(desc))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_model_past_the_limit_is_refused_before_it_is_combined() {
    let many = |name| (0..300).map(|i| place(4, [i * 200, 0, 0], name)).collect::<String>();
    let model = format!("0 FILE a.ldr\n{}0 FILE b.ldr\n{}", many("b.ldr"), many("plate-4x6.dat"));
    let error =
        load_into(&mut Scene::new(), &model, &in_units(Some(Default::default()))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert!(error.to_string().contains("the limit is 50000000"), "{error}");
}
