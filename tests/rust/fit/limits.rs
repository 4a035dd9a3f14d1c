//! Bad arguments, odd files, and cancelling.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use meshkiln::glam::Vec3;
use meshkiln::ldraw::{ItemId, Library, Pose};
use meshkiln::{ErrorKind, Options, Ray};

use super::{at, builder_on, down_at, joints, model};

#[test]
fn bad_arguments_are_named() {
    let (mut builder, name) = (model(&[("brick-2x4.dat", Pose::IDENTITY)]).0, "brick-1x1.dat");
    let ray = |origin, direction| Ray { origin, direction };
    for (error, word) in [
        (builder.pick(ray(Vec3::NAN, Vec3::Y), None).unwrap_err(), "origin"),
        (builder.pick(ray(Vec3::Y, Vec3::ZERO), None).unwrap_err(), "direction"),
        (builder.pick(ray(Vec3::Y, Vec3::INFINITY), None).unwrap_err(), "direction"),
        (builder.snap(name, Pose::IDENTITY, -1.0, None).unwrap_err(), "reach"),
        (builder.snap(name, Pose::IDENTITY, f32::NAN, None).unwrap_err(), "reach"),
        (builder.snap(name, Pose::at(Vec3::NAN), 1.0, None).unwrap_err(), "position"),
        (builder.find_collision("a\nb", Pose::IDENTITY, None).unwrap_err(), "name"),
        (builder.connections(ItemId(9999)).unwrap_err(), "9999"),
    ] {
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
fn missing_flat_and_vast_parts_are_in_nobodys_way() {
    let mut builder = builder_on(&Library::builtin());
    let text = "0 FILE main.ldr
        1 4 0 0 0 1 0 0 0 1 0 0 0 1 nowhere.dat
        1 4 0 0 0 1 0 0 0 0 0 0 0 1 brick-2x4.dat
        1 4 0 0 0 1e9 0 0 0 1e9 0 0 0 1e9 brick-2x4.dat
        1 4 0 500 0 1 0 0 0 1 0 0 0 1 gutter.dat
        0 FILE gutter.dat
        0 !LDRAW_ORG Unofficial_Part
        3 16 0 0 0 0 0 0 0 0 0
        4 16 0 0 6 1e8 0 6 1e8 -8 6 0 -8 6
        4 16 0 0 -6 1e8 0 -6 1e8 -8 -6 0 -8 -6";
    builder.open_bytes("odd.mpd", text.as_bytes()).unwrap();
    let brick = builder.add("brick-2x4.dat", 1, Pose::IDENTITY, 0).unwrap();
    assert_eq!(builder.pick(down_at(0.0, 0.0), None).unwrap().unwrap().item, brick);
    for item in builder.items().collect::<Vec<_>>() {
        assert_eq!(joints(&mut builder, item.id), []);
    }
    let refusal = builder.snap_to_ray("3001", down_at(0.0, 0.0), Pose::IDENTITY, None).unwrap_err();
    assert!(refusal.to_string().contains("ends in \".dat\""), "{refusal}");
    assert!(builder.snap("nowhere.dat", Pose::IDENTITY, 100.0, None).is_err());
    builder.set_strict(false);
    assert_eq!(builder.snap("nowhere.dat", Pose::IDENTITY, 100.0, None).unwrap(), None);
}

#[test]
fn a_query_can_be_cancelled_at_every_report_and_asked_again() {
    for allowed in 0.. {
        let parts = [("plate-4x6.dat", Pose::IDENTITY), ("pair.ldr", at(-40.0, 24.0, 0.0))];
        let (mut builder, calls) = (model(&parts).0, AtomicU32::new(0));
        let mut options = Options::default();
        options.progress = Some(Arc::new(move |_| match calls.fetch_add(1, Relaxed) {
            call if call == allowed => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }));
        builder.set_options(options).unwrap();
        let mut snap = || builder.snap("brick-1x2.dat", at(-38.0, 50.0, 9.0), 15.0, None);
        let first = snap();
        if first.is_ok() {
            assert!(allowed > 5);
            break;
        }
        assert_eq!(first.unwrap_err().kind(), ErrorKind::Canceled);
        assert_eq!(snap().unwrap().unwrap().pose, at(-40.0, 48.0, 10.0));
    }
}
