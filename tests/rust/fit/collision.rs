//! What may touch, and what may not overlap.

use meshkiln::ErrorKind;
use meshkiln::glam::{Mat3, Vec3};
use meshkiln::ldraw::Pose;

use super::{at, joints, model, turned};

fn collide(first: (&str, Pose), second: (&str, Pose)) -> bool {
    let [one, other] = [(first, second), (second, first)].map(|(placed, held)| {
        model(&[placed]).0.find_collision(held.0, held.1, None).unwrap().is_some()
    });
    assert_eq!(one, other, "{first:?} and {second:?}");
    one
}

#[test]
fn bricks_touch_but_do_not_overlap() {
    let low = ("brick-2x4.dat", Pose::IDENTITY);
    for (pose, collides) in [
        (at(0.0, 24.0, 0.0), false),
        (at(80.0, 0.0, 0.0), false),
        (at(79.5, 0.0, 0.0), false),
        (at(0.2, 23.8, 0.2), false),
        (at(10.0, 28.0, 0.0), false),
        (at(0.0, 0.0, 0.0), true),
        (at(79.0, 0.0, 0.0), true),
        (at(0.0, 23.0, 0.0), true),
        (at(0.0, 16.0, 0.0), true),
        (at(10.0, 24.0, 0.0), true),
        (at(0.0, 24.0, 10.0), true),
        (at(0.0, 24.0, 1.5), true),
        (turned(at(0.0, 24.0, 0.0), Vec3::Y, 10.0), true),
    ] {
        assert_eq!(collide(low, ("brick-2x4.dat", pose)), collides, "{pose:?}");
    }
}

#[test]
fn a_part_within_another_collides_unless_it_is_in_a_cavity() {
    for block in ["block.dat", "lump.dat"] {
        let here = (block, Pose::IDENTITY);
        assert!(collide(here, ("bead.dat", at(3.0, 1.0, -5.0))), "{block}");
        assert!(collide(here, here), "{block}");
        assert!(!collide(here, (block, at(40.0, 0.0, 0.0))), "{block}");
        // No face of a stud crosses the block that sits on it.
        assert!(collide(here, ("brick-1x1.dat", at(0.0, -20.0, 0.0))), "{block}");
        assert!(!collide(here, ("brick-1x1.dat", at(0.0, -24.0, 0.0))), "{block}");
    }
    assert!(!collide(("brick-1x1.dat", Pose::IDENTITY), ("bead.dat", at(0.0, -14.0, 0.0))));
}

#[test]
fn a_sheet_may_lie_on_a_part_but_not_pass_through_it() {
    let tile = ("tile-2x2.dat", Pose::IDENTITY);
    assert!(!collide(tile, ("sheet.dat", Pose::IDENTITY)));
    assert!(collide(tile, ("sheet.dat", turned(at(25.0, -4.0, 3.0), Vec3::X, 90.0))));
}

/// How far two cubes of 40 must move to part, by the separating axis theorem.
fn penetration(pose: Pose) -> f32 {
    let theirs = [pose.axes.x_axis, pose.axes.y_axis, pose.axes.z_axis];
    let crossed = Vec3::AXES.into_iter().flat_map(|own| theirs.map(|other| own.cross(other)));
    let depths = Vec3::AXES.into_iter().chain(theirs).chain(crossed).filter_map(|axis| {
        let axis = axis.try_normalize()?;
        let reach = axis.abs().element_sum() + (pose.axes.transpose() * axis).abs().element_sum();
        Some(20.0 * reach - axis.dot(pose.position).abs())
    });
    depths.min_by(f32::total_cmp).unwrap()
}

#[test]
fn turned_cubes_agree_with_the_separating_axes() {
    let (mut random, mut counts) = (fastrand::Rng::with_seed(4), [0; 2]);
    let mut builder = model(&[("block.dat", Pose::IDENTITY)]).0;
    for _ in 0..2000 {
        let [way, axis] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| random.f32() - 0.5)));
        let position = way.normalize() * (40.0 + 20.0 * random.f32());
        let pose = turned(Pose::at(position), axis, random.f32() * 180.0);
        let collides = builder.find_collision("block.dat", pose, None).unwrap().is_some();
        // Two corners that meet have the least plastic to share.
        let depth = penetration(pose);
        assert!(if collides { depth > 0.5 } else { depth < 2.0 }, "{depth} at {pose:?}");
        counts[usize::from(collides)] += 1;
    }
    assert!(counts[0] > 500 && counts[1] > 500, "{counts:?}");
}

#[test]
fn a_refusal_names_both_parts_and_changes_nothing() {
    let (mut builder, items) = model(&[("brick-2x4.dat", Pose::IDENTITY)]);
    let revision = builder.revision();
    let error = builder.add("plate-1x2.dat", 1, at(0.0, 4.0, 0.0), 0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Collision);
    let message = error.to_string();
    assert!(message.contains("\"plate-1x2.dat\" would run into \"brick-2x4.dat\""), "{message}");
    assert_eq!((builder.revision(), builder.item_count()), (revision, 1));
    // A part is never in its own way.
    builder.set_pose(items[0], at(5.0, 0.0, 0.0)).unwrap();
}

#[test]
fn a_submodel_collides_part_by_part_and_follows_its_edits() {
    let (mut builder, items) = model(&[("pair.ldr", Pose::IDENTITY)]);
    let between = at(40.0, 0.0, 0.0);
    assert_eq!(builder.find_collision("brick-2x2.dat", between, None).unwrap(), None);
    assert_eq!(builder.find_collision("pair.ldr", between, None).unwrap(), None);
    assert_eq!(
        builder.find_collision("pair.ldr", at(-80.0, 0.0, 0.0), None).unwrap(),
        Some(items[0])
    );
    let bridge = builder.add("brick-2x4.dat", 1, at(40.0, 24.0, 0.0), 0).unwrap();
    assert_eq!(joints(&mut builder, items[0]), [(bridge, 4)]);

    builder.enter("pair.ldr").unwrap();
    builder.add("brick-2x2.dat", 1, between, 0).unwrap();
    builder.enter("").unwrap();
    assert_eq!(joints(&mut builder, bridge), [(items[0], 8)]);
    assert!(builder.undo());
    builder.enter("").unwrap();
    assert_eq!(joints(&mut builder, bridge), [(items[0], 4)]);
}

#[test]
fn mirrored_and_distant_parts_behave_alike() {
    let mirror = Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0));
    for (x, axes) in [(0.0, mirror), (1e6, Mat3::IDENTITY)] {
        let (mut builder, items) = model(&[("brick-2x4.dat", Pose { axes, ..at(x, 0.0, 0.0) })]);
        assert!(builder.add("brick-2x2.dat", 1, at(x + 10.0, 24.0, 0.0), 0).is_err());
        let top = builder.add("brick-2x2.dat", 1, at(x + 20.0, 24.0, 0.0), 0).unwrap();
        assert_eq!(joints(&mut builder, top), [(items[0], 4)]);
    }
}
