//! Which triangles are left out. The models are blocks, whose faces can be counted.

use meshkiln::glam::Vec3;
use meshkiln::ldraw::LdrawDesc;
use meshkiln::optimize::{OptimizeDesc, Removal};
use meshkiln::{Options, Scene, SimdLevel};

use super::scenes::{TRAIN, in_units, keeping_all, load, load_as, load_into, place};
use super::views::Figure;
use crate::support::Geometry;

const RED: u32 = 4;
const BLUE: u32 = 1;
const GLASS: u32 = 47;

/// A cube from -1 to 1.
const CUBE: &str = "0 FILE cube.dat
0 !LDRAW_ORG Unofficial_Part
0 BFC CERTIFY CCW
1 16 0 -1 0 1 0 0 0 2 0 0 0 1 meshkiln-cup.dat
4 16 1 1 -1 -1 1 -1 -1 1 1 1 1 1
";

fn block(color: u32, [x, y, z]: [i32; 3], [a, b, c]: [i32; 3]) -> String {
    format!("1 {color} {x} {y} {z} {a} 0 0 0 {b} 0 0 0 {c} cube.dat\n")
}

fn model(lines: &str) -> String {
    format!("0 FILE main.ldr\n0 BFC CERTIFY CCW\n{lines}\n{CUBE}")
}

fn removing(remove: Removal) -> Option<OptimizeDesc> {
    Some(OptimizeDesc { remove, ..keeping_all() })
}

/// How many triangles `remove` leaves whose corners all lie `within` that distance on each axis.
fn left_within(lines: &str, remove: Removal, within: f32) -> usize {
    let geometry = Geometry::of_scene(&load(&model(lines), removing(remove)));
    let is_within = |corner: &Vec3| corner.abs().max_element() <= within + 0.01;
    geometry.corners().filter(|corners| corners.iter().all(is_within)).count()
}

/// A cube of 20 in a room of 120, with a floor, a roof and three walls. The fourth, at z = 70, is `wall`.
fn room(wall: &str) -> String {
    block(BLUE, [0; 3], [10; 3])
        + &block(RED, [0, 70, 0], [80, 10, 80])
        + &block(RED, [0, -70, 0], [80, 10, 80])
        + &block(RED, [70, 0, 0], [10, 60, 80])
        + &block(RED, [-70, 0, 0], [10, 60, 80])
        + &block(RED, [0, 0, -70], [60, 60, 10])
        + wall
}

#[test]
fn of_a_heap_of_touching_cubes_only_the_skin_is_left() {
    let cubes: String = (0..64)
        .map(|i| block(RED, [i % 4, i / 4 % 4, i / 16].map(|at| at * 20), [10; 3]))
        .collect();
    let turned =
        "1 16 1234 -567 89 0.6 0.48 0.64 -0.8 0.36 0.48 0 -0.8 0.6 heap.ldr\n0 FILE heap.ldr\n";
    for lines in [cubes.clone(), turned.to_owned() + &cubes] {
        for (scale, remove) in [
            (1e-6, Removal::Unseen),
            (0.0004, Removal::Unseen),
            (0.0004, Removal::Covered),
            (1000.0, Removal::Unseen),
        ] {
            let scene = load_as(&model(&lines), &LdrawDesc { scale, ..in_units(removing(remove)) });
            assert_eq!(scene.totals().triangles, 6 * 16 * 2, "{scale} {remove:?}");
        }
    }
    assert_eq!(load(&model(&cubes), removing(Removal::Nothing)).totals().triangles, 64 * 12);
}

#[test]
fn a_closed_room_is_emptied_unless_a_camera_may_enter() {
    let closed = room(&block(RED, [0, 0, 70], [60, 60, 10]));
    assert_eq!(left_within(&closed, Removal::Unseen, 60.0), 0);
    // The cube, and the inner faces of the two walls that are no larger than the room.
    assert_eq!(left_within(&closed, Removal::Covered, 60.0), 12 + 4);
}

#[test]
fn bricks_in_a_room_that_may_be_entered_keep_what_they_would_in_the_open() {
    let bricks = place(BLUE, [0, 0, 0], "brick-2x4.dat")
        + &place(BLUE, [20, -24, 0], "brick-2x2.dat")
        + &place(BLUE, [-30, -24, 10], "cone-1x1.dat");
    let closed = room(&block(RED, [0, 0, 70], [60, 60, 10]));
    let furnished = bricks.clone() + closed.split_once('\n').unwrap().1;
    let in_the_open = left_within(&bricks, Removal::Unseen, 50.0);
    assert!(in_the_open > 500 && in_the_open < left_within(&bricks, Removal::Nothing, 50.0));
    assert_eq!(left_within(&furnished, Removal::Covered, 50.0), in_the_open);
}

#[test]
fn a_room_within_one_part_may_be_entered_too() {
    let house = "1 4 0 0 0 1 0 0 0 1 0 0 0 1 house.dat\n0 FILE house.dat\n0 !LDRAW_ORG Unofficial_Part\n\
        0 BFC CERTIFY CCW\n";
    let lines = house.to_owned() + &room(&block(RED, [0, 0, 70], [60, 60, 10]));
    assert_eq!(left_within(&lines, Removal::Unseen, 10.0), 0);
    assert_eq!(left_within(&lines, Removal::Covered, 10.0), 12);
}

#[test]
fn what_shows_through_glass_or_a_slit_stays() {
    let window = block(GLASS, [0, 0, 70], [60, 60, 10]);
    // Five sides of the cube: the far one faces away from the window.
    assert_eq!(left_within(&room(&window), Removal::Unseen, 10.0), 10);
    // The near side alone, through a slit of 2 in a wall of 20.
    let slit = block(RED, [31, 0, 70], [30, 60, 10]) + &block(RED, [-31, 0, 70], [30, 60, 10]);
    let geometry = Geometry::of_scene(&load(&model(&room(&slit)), removing(Removal::Unseen)));
    let on = |at: Vec3| {
        let is_on = |it: &Vec3| it.abs().max_element() < 10.1 && it.dot(at) > 9.9;
        geometry.corners().filter(|corners| corners.iter().all(is_on)).count()
    };
    assert_eq!([Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X].map(on), [2, 0, 0, 0]);
}

#[test]
fn the_backs_of_faces_hide_nothing() {
    let part = "1 4 0 0 0 1 0 0 0 1 0 0 0 1 a.dat\n0 FILE a.dat\n0 !LDRAW_ORG Unofficial_Part\n\
        0 BFC CERTIFY CCW\n0 BFC INVERTNEXT\n";
    let lines = part.to_owned() + &block(RED, [0; 3], [50; 3]) + &block(BLUE, [0; 3], [10; 3]);
    assert_eq!(left_within(&lines, Removal::Unseen, 50.0), 24);
    assert_eq!(left_within(&lines.replace("0 BFC INVERTNEXT\n", ""), Removal::Unseen, 50.0), 12);
}

#[test]
fn faces_in_one_place_both_stay() {
    let twins = block(RED, [0; 3], [10; 3]) + &block(BLUE, [0; 3], [10; 3]);
    assert_eq!(left_within(&twins, Removal::Unseen, 10.0), 24);
    let nested = block(RED, [0; 3], [10; 3]) + &block(BLUE, [0; 3], [9; 3]);
    assert_eq!(left_within(&nested, Removal::Unseen, 10.0), 12);
}

#[test]
fn a_brick_covers_the_studs_below_it_and_they_its_hollow() {
    let brick = |y: i32| place(RED, [0, y, 0], "brick-2x4.dat");
    for remove in [Removal::Unseen, Removal::Covered] {
        let geometry = Geometry::of_scene(&load(&(brick(0) + &brick(-24)), removing(remove)));
        // Between the heights of 0 and 24 lies the upper brick, of which four sides show.
        let is_between = |corners: &[Vec3; 3]| {
            (-0.01..23.99).contains(&(corners.iter().map(|corner| corner.y).sum::<f32>() / 3.0))
        };
        assert_eq!(geometry.corners().filter(is_between).count(), 8, "{remove:?}");
    }
}

#[test]
fn parts_that_stand_free_keep_their_outsides_however_far_apart() {
    let lines = [("brick-2x4.dat", 0), ("cone-1x1.dat", 300), ("plate-4x6.dat", 100_000)];
    let lines: String = lines.map(|(name, x)| place(RED, [x, 0, 0], name)).concat();
    let (source, optimized) = (load(&lines, None), load(&lines, removing(Removal::Unseen)));
    // The cone's top is a disc of 16 triangles, all under its stud.
    assert_eq!(optimized.totals().triangles, source.totals().triangles - 16);
}

#[test]
fn the_sample_looks_the_same_with_far_fewer_triangles() {
    let (source, optimized) = (load(TRAIN, None), load(TRAIN, removing(Removal::Unseen)));
    assert!(optimized.totals().triangles * 3 < source.totals().triangles * 2);
    let source = Figure::of(&source);
    let difference = source.compare(&Figure::of(&optimized), &source.random_views(1, 16, 384));
    assert!(difference.percent(difference.any) <= 0.02, "{difference:?}");
}

#[test]
fn thousands_of_parts_in_one_place_are_kept_with_a_warning() {
    let lines = block(GLASS, [0; 3], [10; 3]).repeat(20_000);
    let scene = load(&model(&lines), removing(Removal::Unseen));
    assert_eq!(scene.totals().triangles, 20_000 * 12);
    assert!(scene.warnings()[0].contains("too many faces lie in one place"));
}

#[test]
fn every_thread_count_and_cpu_keeps_the_same_triangles() {
    for (remove, golden) in
        [(Removal::Unseen, 0x1a3a18162f9c2), (Removal::Covered, 0x1b0a99da2851e)]
    {
        for (simd, threads) in SimdLevel::available().zip([3, 1, 2, 7].into_iter().cycle()) {
            let (mut scene, mut options) = (Scene::new(), Options::default());
            (options.simd, options.threads) = (simd, threads);
            scene.set_options(options).unwrap();
            load_into(&mut scene, TRAIN, &in_units(removing(remove))).unwrap();
            // A sum, so that it holds for any order of the triangles.
            let geometry = Geometry::of_scene(&scene);
            let numbers = geometry.corners().flatten().flat_map(|corner| corner.to_array());
            let hash: u64 = numbers.map(|number| u64::from((number + 0.0).to_bits())).sum();
            assert_eq!(hash, golden, "{remove:?} on {} gives {hash:#x}", simd.name());
        }
    }
}
