//! What a ray meets.

use meshkiln::Ray;
use meshkiln::glam::{Mat3, Vec3};
use meshkiln::ldraw::Pose;

use super::{at, down_at, model};

#[test]
fn a_slope_gives_its_point_and_normal_however_it_is_scaled() {
    for scale in [1.0, 2.0, -1.0] {
        let axes = Mat3::from_diagonal(Vec3::new(1.0, 1.0, scale));
        let (mut builder, items) = model(&[("slope-2x2.dat", Pose { axes, ..Pose::IDENTITY })]);
        let ray = Ray { direction: Vec3::NEG_Y * 1e-3, ..down_at(3.0, -25.0 * scale) };
        let pick = builder.pick(ray, None).unwrap().unwrap();
        assert_eq!(pick.item, items[0]);
        assert!(pick.point.abs_diff_eq(Vec3::new(3.0, -15.0, -25.0 * scale), 1e-3), "{pick:?}");
        assert!(pick.normal.abs_diff_eq(Vec3::new(0.0, 1.0, -1.0 / scale).normalize(), 1e-5));
        assert!((pick.distance - 1015.0).abs() < 1e-3);
    }
}

#[test]
fn a_ray_passes_gaps_and_what_is_ignored() {
    let (mut builder, items) =
        model(&[("pair.ldr", at(0.0, 24.0, 0.0)), ("plate-4x6.dat", Pose::IDENTITY)]);
    let mut pick = |ray, ignore| builder.pick(ray, ignore).unwrap().map(|pick| pick.item);
    assert_eq!(pick(down_at(0.0, 0.0), None), Some(items[0]));
    assert_eq!(pick(down_at(40.0, 0.0), None), Some(items[1]));
    assert_eq!(pick(down_at(0.0, 0.0), Some(items[0])), Some(items[1]));
    assert_eq!(pick(Ray { direction: Vec3::Y, ..down_at(0.0, 0.0) }, None), None);
}

#[test]
fn a_ray_from_far_away_or_from_within_still_meets_the_face() {
    let mut builder = model(&[("block.dat", Pose::IDENTITY)]).0;
    for (y, face) in [(1e9, 20.0), (0.0, -20.0)] {
        let ray = Ray { origin: Vec3::new(1.0, y, 2.0), direction: Vec3::NEG_Y };
        let pick = builder.pick(ray, None).unwrap().unwrap();
        assert!(pick.point.abs_diff_eq(Vec3::new(1.0, face, 2.0), 1e-3), "{pick:?}");
        assert_eq!(pick.normal, Vec3::Y);
    }
}
