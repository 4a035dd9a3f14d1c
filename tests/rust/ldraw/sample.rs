//! The built-in bricks and model.

use std::thread;

use meshkiln::Options;

use super::*;
use crate::support::assert_golden;

fn sample(threads: i32) -> Scene {
    let (mut scene, mut options) = (Scene::new(), Options::default());
    options.threads = threads;
    scene.set_options(options).unwrap();
    ldraw::load_sample(&mut scene, &LdrawDesc::default()).unwrap();
    scene
}

#[test]
fn the_sample_is_whole_and_the_same_on_any_number_of_threads() {
    let alone = sample(1);
    assert_eq!(warnings(&alone), [""; 0]);
    assert!(alone.nodes().any(|node| !node.is_part && node.parent > Some(0)));
    for threads in [2, 7] {
        let scene = sample(threads);
        assert!(scene.nodes().eq(alone.nodes()));
        assert_eq!(scene.materials(), alone.materials());
        assert_eq!(Geometry::of_scene(&scene), Geometry::of_scene(&alone));
    }
}

#[test]
fn the_bits_of_a_model_never_change() {
    let scene = load(
        "1 4 10 -8 30 0.866 0 0.5 0 1 0 -0.5 0 0.866 sub.ldr
        0 FILE sub.ldr
        1 16 0 0 0 -1 0 0 0 0.707 -0.707 0 0.707 0.707 slope-2x2.dat
        1 0x2102030 5 5 5 1 0.3 0 0 1 0 0 0 2 cone-1x1.dat
        3 1 UP",
    );
    assert_golden(0xb1be_30f7_eb85_1e3a, |mesh| scene.flatten(mesh).unwrap());
}

#[test]
fn the_walls_of_every_built_in_part_face_out() {
    let bricks = include_str!("../../../src/ldraw/builtin/bricks.mpd");
    let names: Vec<_> = bricks.lines().filter_map(|l| l.strip_prefix("0 FILE parts/")).collect();
    assert!(names.len() > 10);
    for name in names {
        // A face that is turned over makes the volume depend on where the part is. Studs and tubes
        // stand on whole faces, so that holds only for moves along those.
        let volume = |at| geometry(&format!("1 4 {at} 1 0 0 0 1 0 0 0 1 {name}")).volume();
        assert!(volume("0 0 0") > 0.0, "{name}");
        assert!((volume("0 0 0") - volume("50 0 30")).abs() < 0.5, "{name}");
    }
}

#[test]
fn threads_share_a_library() {
    let (library, model) = (Library::builtin(), spelled("1 4 HERE tile-2x2.dat"));
    let triangles = || try_bytes(&library, model.as_bytes()).unwrap().totals().triangles;
    // Two open boxes and the sole between them; a tube's two walls and its rim.
    let expected = 2 * (5 + 5 + 4) + 2 * 3 * 16;
    thread::scope(|scope| {
        for worker in [(); 4].map(|()| scope.spawn(triangles)) {
            assert_eq!(worker.join().unwrap(), expected);
        }
    });
}
