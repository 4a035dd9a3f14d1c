//! Boxes to collide with. Lengths are in LDraw units.

use meshkiln::glam::Vec3;
use meshkiln::ldraw::{self, LdrawDesc};
use meshkiln::optimize::{OptimizeDesc, Removal};
use meshkiln::{Bounds, Scene};

use super::levels::{load, part, sheet_box};
use crate::support::Geometry;

fn boxes(model: &str, remove: Removal, collider_boxes: i32) -> Vec<Bounds> {
    let scene = load(model, OptimizeDesc { remove, collider_boxes, lod: 2, ..Default::default() });
    scene.colliders().map(|collider| collider.bounds).collect()
}

fn depth_in(bounds: Bounds, point: Vec3) -> f32 {
    (point - bounds.min).min(bounds.max - point).min_element()
}

fn volume(boxes: &[Bounds]) -> f32 {
    boxes.iter().map(|it| (it.max - it.min).element_product()).sum()
}

#[test]
fn a_brick_is_one_box_without_its_studs() {
    let body = Bounds { min: Vec3::new(-40.0, -24.0, -20.0), max: Vec3::new(40.0, 0.0, 20.0) };
    for remove in [Removal::Unseen, Removal::Covered] {
        assert_eq!(boxes(&part("brick-2x4", 4, [0; 3]), remove, 16), [body]);
    }
    assert_eq!(boxes(&part("brick-2x4", 4, [0; 3]), Removal::Unseen, 0), []);
}

#[test]
fn a_gate_is_three_boxes_that_end_at_its_faces() {
    let posts = (1..=4).flat_map(|y| [-30, 30].map(|x| part("brick-1x1", 4, [x, 24 * y, 0])));
    let gate = posts.collect::<String>() + &part("brick-1x4", 1, [0, 120, 0]);
    let boxes = boxes(&gate, Removal::Unseen, 3);
    assert!(boxes.iter().all(|&it| depth_in(it, Vec3::new(0.0, 95.0, 0.0)) < 0.0), "{boxes:?}");
    assert_eq!((boxes.len(), volume(&boxes)), (3, 12.0 * 20.0 * 20.0 * 24.0), "{boxes:?}");
}

#[test]
fn a_room_is_solid_unless_it_is_to_be_walked_in() {
    let room = sheet_box(4, [0.0; 3], [200.0, 120.0, 160.0]);
    assert_eq!(boxes(&room, Removal::Unseen, 32).len(), 1);
    let walls = boxes(&room, Removal::Covered, 32);
    assert!(walls.len() >= 6 && volume(&walls) < 0.2 * 200.0 * 120.0 * 160.0, "{walls:?}");
    assert!(walls.iter().all(|it| (it.max - it.min).min_element() >= 1.0));
}

#[test]
fn more_boxes_hold_less_air_and_always_the_whole_model() {
    let mut last = f32::INFINITY;
    for collider_boxes in [1, 4, 32, 1024] {
        let (remove, mut scene) = (Removal::Nothing, Scene::new());
        let optimize = OptimizeDesc { remove, collider_boxes, lod: 2, ..Default::default() };
        let desc = LdrawDesc { scale: 1.0, optimize: Some(optimize), ..Default::default() };
        ldraw::load_sample(&mut scene, &desc).unwrap();
        let boxes: Vec<_> = scene.colliders().map(|collider| collider.bounds).collect();
        assert!(boxes.len() <= collider_boxes as usize && volume(&boxes) < last);
        last = volume(&boxes);
        // Level 2 has no studs either, and its corners are the model's own.
        for corner in Geometry::of_scene(&scene).positions {
            assert!(boxes.iter().any(|&it| depth_in(it, corner) > -0.01), "{corner} is in no box");
        }
    }
}
