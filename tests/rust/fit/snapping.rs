//! Where a held part goes.

use meshkiln::glam::Vec3;
use meshkiln::ldraw::{Builder, FileFormat, Library, Pose};
use meshkiln::{Options, Ray, SimdLevel, Space};

use super::{at, down_at, is_same, joints, model, turned};

#[track_caller]
fn assert_snaps(builder: &mut Builder, name: &str, near: Pose, to: Pose, studs: u32) {
    let fit = builder.snap(name, near, 15.0, None).unwrap().expect(name);
    assert!(is_same(fit.pose, to, 1e-3) && fit.studs == studs, "{name}: {fit:?}");
}

#[test]
fn each_built_in_part_stands_on_a_plate_and_carries_one() {
    // Each with the place of its origin, and its studs below and above.
    for (name, [x, y, z], below, above) in [
        ("brick-1x1", [10.0, 24.0, 10.0], 1, 1),
        ("brick-1x2", [0.0, 24.0, 10.0], 2, 2),
        ("brick-1x4", [0.0, 24.0, 10.0], 4, 4),
        ("brick-2x2", [0.0, 24.0, 0.0], 4, 4),
        ("brick-2x4", [0.0, 24.0, 0.0], 8, 8),
        ("plate-1x2", [0.0, 8.0, 10.0], 2, 2),
        ("plate-1x4", [0.0, 8.0, 10.0], 4, 4),
        ("plate-2x2", [0.0, 8.0, 0.0], 4, 4),
        ("plate-2x4", [0.0, 8.0, 0.0], 8, 8),
        ("plate-4x6", [0.0, 8.0, 0.0], 24, 24),
        ("tile-1x2", [0.0, 8.0, 10.0], 2, 0),
        ("tile-1x4", [0.0, 8.0, 10.0], 4, 0),
        ("tile-2x2", [0.0, 8.0, 0.0], 4, 0),
        ("slope-2x2", [0.0, 24.0, 10.0], 4, 2),
        ("round-brick-1x1", [10.0, 24.0, 10.0], 1, 1),
        ("round-plate-1x1", [10.0, 8.0, 10.0], 1, 1),
        ("cone-1x1", [10.0, 24.0, 10.0], 1, 1),
        ("round-brick-2x2", [0.0, 24.0, 0.0], 4, 4),
    ] {
        let (name, place) = (format!("{name}.dat"), at(x, y, z));
        let mut builder = model(&[("plate-4x6.dat", Pose::IDENTITY)]).0;
        let near = turned(at(x + 3.0, y + 2.0, z - 2.0), Vec3::new(1.0, 2.0, 1.0), 6.0);
        assert_snaps(&mut builder, &name, near, place, below);
        let item = builder.add(&name, 1, place, 0).unwrap();
        let lid = builder.add("plate-4x6.dat", 1, at(0.0, y + 8.0, 0.0), 0).unwrap();
        let joint = joints(&mut builder, lid).first().copied();
        assert_eq!(joint, (above > 0).then_some((item, above)), "{name}");
    }
}

#[test]
fn a_snapped_part_is_saved_with_whole_numbers() {
    let mut builder = Builder::new(&Library::builtin(), &Default::default()).unwrap();
    builder.add("brick-2x4.dat", 4, Pose::IDENTITY, 0).unwrap();
    let near = turned(at(0.0081, 0.0101, 0.0003), Vec3::new(0.1, 1.0, 0.0), 83.0);
    let fit = builder.snap("brick-2x4.dat", near, 0.008, None).unwrap().unwrap();
    builder.add("brick-2x4.dat", 1, fit.pose, 0).unwrap();
    let text = String::from_utf8(builder.to_bytes(FileFormat::Ldr).unwrap()).unwrap();
    assert!(text.ends_with("1 1 20 -24 0 0 0 1 0 1 0 -1 0 0 brick-2x4.dat\r\n"), "{text}");
}

#[test]
fn a_part_snaps_below_another_and_only_within_reach() {
    let (mut builder, items) = model(&[("brick-2x4.dat", Pose::IDENTITY)]);
    assert_snaps(&mut builder, "plate-1x2.dat", at(18.0, -27.0, 12.0), at(20.0, -24.0, 10.0), 2);
    let high = at(0.0, 124.0, 0.0);
    let mut snap = |reach, ignore| builder.snap("brick-2x2.dat", high, reach, ignore).unwrap();
    assert_eq!(snap(99.0, None), None);
    assert_eq!(snap(100.0, None).unwrap().pose, at(0.0, 24.0, 0.0));
    assert_eq!(snap(f32::INFINITY, None).unwrap().pose, at(0.0, 24.0, 0.0));
    assert_eq!(snap(100.0, Some(items[0])), None);
}

#[test]
fn a_part_on_one_stud_keeps_a_deliberate_twist() {
    let mut builder = model(&[("brick-1x1.dat", Pose::IDENTITY)]).0;
    let [near, place] = [at(2.0, 26.0, 1.0), at(0.0, 24.0, 0.0)];
    let twist = |pose, degrees| turned(pose, Vec3::Y, degrees);
    assert_snaps(&mut builder, "brick-1x1.dat", twist(near, 15.0), place, 1);
    assert_snaps(&mut builder, "brick-1x1.dat", twist(near, 30.0), twist(place, 30.0), 1);
}

#[test]
fn a_part_takes_the_slant_of_what_it_joins() {
    let slant = turned(Pose::IDENTITY, Vec3::new(1.0, 1.0, 0.3), 22.0);
    let mut builder = model(&[("brick-2x2.dat", slant)]).0;
    let position = slant.axes * Vec3::new(0.0, 8.0, 0.0);
    assert_snaps(&mut builder, "plate-2x2.dat", Pose::at(position), Pose { position, ..slant }, 4);
}

#[test]
fn a_sideways_stud_takes_a_part() {
    let mut builder = model(&[("side-stud.dat", Pose::IDENTITY)]).0;
    let place = turned(at(18.0, -10.0, 0.0), Vec3::Z, -90.0);
    let near = turned(at(20.0, -8.0, 1.0), Vec3::Z, -70.0);
    assert_snaps(&mut builder, "round-plate-1x1.dat", near, place, 1);
    // Pointing at the stud, or beside it, turns an upright part.
    for y in [-9.0, -18.0] {
        let ray = Ray { origin: Vec3::new(100.0, y, 1.0), direction: Vec3::NEG_X };
        let fit = builder.snap_to_ray("round-plate-1x1.dat", ray, Pose::IDENTITY, None).unwrap();
        assert!(is_same(fit.unwrap().pose, place, 1e-3), "{fit:?}");
    }
}

#[test]
fn only_a_hollow_stud_takes_a_pin() {
    let centered = at(0.0, 8.0, 0.0);
    let mut hollow = model(&[("jumper.dat", Pose::IDENTITY)]).0;
    assert_snaps(&mut hollow, "plate-1x2.dat", at(1.0, 9.0, 1.0), centered, 1);
    let mut solid = model(&[("brick-1x1.dat", Pose::IDENTITY)]).0;
    assert_snaps(&mut solid, "plate-1x2.dat", at(1.0, 9.0, 1.0), at(10.0, 8.0, 0.0), 1);
    assert!(solid.find_collision("plate-1x2.dat", centered, None).unwrap().is_some());
    // A tube takes either.
    assert_snaps(&mut solid, "plate-2x2.dat", at(1.0, 9.0, 1.0), centered, 1);
}

#[test]
fn a_ray_down_an_open_stud_means_the_stud() {
    let (alone, floor) =
        (("open-stud.dat", Pose::IDENTITY), ("plate-4x6.dat", at(0.0, -300.0, 0.0)));
    for parts in [&[alone][..], &[alone, floor]] {
        let (mut builder, items) = model(parts);
        let ray = down_at(1.0, 0.5);
        assert_eq!(builder.pick(ray, None).unwrap().map(|it| it.item), items.get(1).copied());
        let fit = builder.snap_to_ray("brick-1x1.dat", ray, Pose::IDENTITY, None).unwrap().unwrap();
        assert!(is_same(fit.pose, at(0.0, 24.0, 0.0), 1e-3) && fit.studs == 1, "{fit:?}");
    }
}

#[test]
fn a_submodel_snaps_as_one() {
    let mut builder = model(&[("plate-4x6.dat", Pose::IDENTITY)]).0;
    assert_snaps(&mut builder, "pair.ldr", at(-37.0, 27.0, 2.0), at(-40.0, 24.0, 0.0), 8);
}

#[test]
fn a_pointer_puts_a_part_on_below_or_beside_what_it_meets() {
    let parts = [
        ("plate-4x6.dat", Pose::IDENTITY),
        ("brick-2x2.dat", at(-40.0, 24.0, 0.0)),
        ("block.dat", at(300.0, 0.0, 0.0)),
    ];
    let mut builder = model(&parts).0;
    let mut point = |origin: [f32; 3], direction| {
        let ray = Ray { origin: origin.into(), direction };
        let fit = builder.snap_to_ray("brick-1x1.dat", ray, at(7.0, 7.0, 7.0), None).unwrap();
        fit.map(|fit| ((fit.pose.position * 100.0).round() / 100.0, fit.studs))
    };
    assert_eq!(point([32.0, 99.0, 11.0], Vec3::NEG_Y), Some((Vec3::new(30.0, 24.0, 10.0), 1)));
    assert_eq!(point([-48.0, 99.0, 3.0], Vec3::NEG_Y), Some((Vec3::new(-50.0, 48.0, 10.0), 1)));
    assert_eq!(point([32.0, -99.0, 11.0], Vec3::Y), Some((Vec3::new(30.0, -8.0, 10.0), 1)));
    assert_eq!(point([99.0, 12.0, 11.0], Vec3::NEG_X), Some((Vec3::new(-10.0, 24.0, 10.0), 1)));
    assert_eq!(point([303.0, 99.0, 1.0], Vec3::NEG_Y), Some((Vec3::new(303.0, 44.0, 1.0), 0)));
    assert_eq!(point([200.0, 99.0, 0.0], Vec3::NEG_Y), None);
}

#[test]
fn it_speaks_the_space_of_the_options() {
    let mut builder = model(&[("slope-2x2.dat", at(100.0, 0.0, 0.0))]).0;
    builder.set_options(Options::in_space(Space::GLTF)).unwrap();
    let pick = builder.pick(down_at(-110.0, -20.0), None).unwrap().unwrap();
    assert!(pick.point.abs_diff_eq(Vec3::new(-110.0, -10.0, -20.0), 1e-3), "{pick:?}");
    assert_snaps(&mut builder, "brick-1x1.dat", at(-108.0, 25.0, 1.0), at(-110.0, 24.0, 0.0), 1);
}

#[test]
fn a_heap_of_snapped_parts_is_the_same_on_every_cpu() {
    for simd in SimdLevel::available() {
        let mut builder = model(&[("plate-4x6.dat", Pose::IDENTITY)]).0;
        let mut options = Options::default();
        options.simd = simd;
        builder.set_options(options).unwrap();
        let mut random = fastrand::Rng::with_seed(5);
        for name in ["brick-2x4.dat", "cone-1x1.dat", "slope-2x2.dat", "side-stud.dat"].repeat(10) {
            let ray = down_at(random.f32() * 120.0 - 60.0, random.f32() * 80.0 - 40.0);
            let rotation = [0.0, random.f32(), 0.0, 0.5];
            let held = Pose::from_trs(Vec3::ZERO, rotation, Vec3::ONE);
            if let Some(fit) = builder.snap_to_ray(name, ray, held, None).unwrap() {
                builder.add(name, 1, fit.pose, 0).unwrap();
            }
        }
        assert!(builder.item_count() > 35, "{}", builder.item_count());
        let mut crc = flate2::Crc::new();
        crc.update(&builder.to_bytes(FileFormat::Mpd).unwrap());
        assert_eq!(crc.sum(), 0xeba4_4dc5, "{} gives {:#010x}", simd.name(), crc.sum());
    }
}
