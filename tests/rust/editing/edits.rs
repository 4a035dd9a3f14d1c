//! Single edits: the text that they write, and what they refuse.

use meshkiln::ErrorKind;
use meshkiln::ldraw::FileFormat::{Ldr, Mpd};

use super::*;

#[test]
fn a_new_model_is_plain_ldraw() {
    let mut builder = Builder::new(&Library::builtin(), &LdrawDesc::default()).unwrap();
    assert_eq!(scene_of(&builder).totals().parts, 0);
    builder.add(BRICK, 4, Pose::IDENTITY, 0).unwrap();
    let quarter_turn =
        Pose::from_trs(Vec3::new(0.008, 0.0096, 0.0), [0.0, 1.0, 0.0, 1.0], Vec3::ONE);
    builder.add(" Brick-2x4.DAT ", 0x2FF8000, quarter_turn, 1).unwrap();
    builder.add_comment("The top", 1).unwrap();
    let expected = "0 FILE main.ldr\r\n0 Untitled\r\n1 4 HERE brick-2x4.dat\r\n0 STEP\r\n\
                    1 0x2FF8000 20 -24 0 0 0 1 0 1 0 -1 0 0 brick-2x4.dat\r\n0 // The top\r\n";
    assert_saves(&builder, Mpd, expected);
    assert_eq!(scene_of(&builder).totals().parts, 2);
}

#[test]
fn a_name_cannot_add_a_line() {
    let mut builder = open("1 4 HERE a.dat\n");
    let all = ids(&builder);
    for end in ["\n", "\r", "\r\n", "\0", "\x0B", "\x0C", "\x1A", "\u{85}", "\u{2028}", "\u{2029}"]
    {
        for name in [format!("b.dat{end}0 STEP"), format!("b.dat{end}")] {
            assert!(
                refusal(&mut builder, |it| it.add(&name, 4, Pose::IDENTITY, 0)).contains("name")
            );
            assert!(refusal(&mut builder, |it| it.add_submodel(&name)).contains("name"));
            assert!(refusal(&mut builder, |it| it.group(&all, &name)).contains("name"));
            assert!(builder.load_part(&name, 4, &mut Scene::new()).is_err());
        }
    }
    for name in ["", " ", "\u{A0}", &"a".repeat(256)] {
        assert!(refusal(&mut builder, |it| it.add_submodel(name)).contains("name"));
    }
    builder.open_bytes("a\n0 STEP\n.ldr", b"0 A\n").unwrap();
    assert_saves(&builder, Mpd, "0 FILE main.ldr\n0 A\n");
}

#[test]
fn a_block_with_no_name_cannot_be_placed() {
    let mut builder = open("0 FILE a.ldr\n0 FILE\n1 4 HERE a.dat\n");
    assert!(refusal(&mut builder, |it| it.add(" ", 4, Pose::IDENTITY, 0)).contains("name"));
}

#[test]
fn a_comment_stays_a_comment() {
    let mut builder = open("0 A\n");
    builder
        .add_comment(&spelled("STEP\r\n1 4 HERE a.dat\r\rFILE b\u{2028}0 NOFILE\0x"), 0)
        .unwrap();
    let expected = "0 A\n0 // STEP\n0 // 1 4 HERE a.dat\n0 //\n0 // FILE b 0 NOFILE x\n";
    assert_saves(&builder, Ldr, expected);
}

#[test]
fn bad_arguments_are_named_and_change_nothing() {
    let mut builder = open("1 4 HERE a.dat\n1 4 HERE a.dat\n");
    let [id, gone] = ids(&builder)[..] else { panic!() };
    builder.remove(gone).unwrap();
    builder.set_color(id, 1).unwrap();
    builder.undo();
    let scaled = |factor| Pose { axes: Pose::IDENTITY.axes * factor, ..Pose::IDENTITY };
    for (pose, field) in [
        (at(f32::NAN, 0.0, 0.0), "position"),
        (at(0.0, f32::INFINITY, 0.0), "position"),
        (at(0.0, 0.0, 2e9), "position"),
        (scaled(0.0), "axes"),
        (scaled(1e-8), "axes"),
        (scaled(1e20), "axes"),
        (Pose::from_trs(Vec3::ZERO, [0.0; 4], Vec3::ONE), "axes"),
    ] {
        assert!(refusal(&mut builder, |it| it.set_pose(id, pose)).contains(field));
        assert!(refusal(&mut builder, |it| it.add(BRICK, 4, pose, 0)).contains(field));
    }
    for id in [gone, ItemId(0), ItemId(1), ItemId(u32::MAX)] {
        assert!(refusal(&mut builder, |it| it.remove(id)).contains("item is"));
        assert!(refusal(&mut builder, |it| it.group(&[id], "a.ldr")).contains("item is"));
    }
    assert!(refusal(&mut builder, |it| it.set_color(id, u32::MAX)).contains("color is -1"));
    assert!(refusal(&mut builder, |it| it.set_step(id, 100_000)).contains("from 0 to 99999"));
    assert!(refusal(&mut builder, |it| it.insert_step(2)).contains("from 0 to 1"));
    assert!(refusal(&mut builder, |it| it.remove_step(0)).contains("only step"));
    assert!(refusal(&mut builder, |it| it.group(&[], "a.ldr")).contains("items"));
    assert!(refusal(&mut builder, |it| it.enter("a.dat")).contains("no submodel"));
}

#[test]
fn a_strict_builder_refuses_a_part_that_is_nowhere() {
    let mut builder = Builder::new(&Library::builtin(), &units()).unwrap();
    let error = builder.add("3001x.dat", 4, Pose::IDENTITY, 0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().contains("\"3001x.dat\" is not in"), "{error}");
    assert!(refusal(&mut builder, |it| it.add_submodel(BRICK)).contains("no submodel or part has"));
    builder.set_strict(false);
    builder.add("3001x.dat", 4, Pose::IDENTITY, 0).unwrap();
}

#[test]
fn steps_come_and_go_below_the_header() {
    let mut builder = open("0 A\n1 1 HERE a.dat\n0 ROTSTEP END\n0 // two\n1 2 HERE b.dat\n");
    for step in [2, 1, 0] {
        builder.insert_step(step).unwrap();
    }
    let expected =
        "0 A\n0 STEP\n1 1 HERE a.dat\n0 ROTSTEP END\n0 STEP\n0 // two\n1 2 HERE b.dat\n0 STEP\n";
    assert_saves(&builder, Ldr, expected);
    for step in [4, 3, 0] {
        builder.remove_step(step).unwrap();
    }
    assert_saves(&builder, Ldr, "0 A\n1 1 HERE a.dat\n0 ROTSTEP END\n0 // two\n1 2 HERE b.dat\n");
}

#[test]
fn an_edit_that_changes_nothing_is_no_edit() {
    let mut builder = open("1 4 0.1234567 0 0 1 0 0 0 0 0 0 0 1 flat.dat\n");
    let item = builder.items().next().unwrap();
    builder.take_changed().unwrap();
    builder.set_pose(item.id, item.pose).unwrap();
    builder.set_color(item.id, item.color).unwrap();
    builder.set_step(item.id, item.step).unwrap();
    assert!(!builder.can_undo() && builder.changed_count() == 0);
}

#[test]
fn a_part_is_drawn_with_the_models_own_parts_and_colours() {
    let builder = open(
        "0 FILE main.ldr\n0 !COLOUR Mine CODE 600 VALUE #102030 EDGE #000000\n\
         0 FILE own.dat\n0 !LDRAW_ORG Unofficial_Part\n1 16 HERE face.dat\n\
         0 FILE face.dat\n0 !LDRAW_ORG Unofficial_Subpart\n0 BFC CERTIFY CCW\n3 16 0 0 0 3 0 0 0 0 2\n",
    );
    assert_eq!(builder.submodels().count(), 1);
    let mut scene = Scene::new();
    builder.load_part("OWN.dat", 600, &mut scene).unwrap();
    assert_eq!((scene.totals().parts, scene.materials()[0].color), (1, [0x10, 0x20, 0x30, 255]));
    assert_eq!(scene.totals().bounds.max, Vec3::new(3.0, 0.0, 2.0));
    assert_eq!(builder.load_part("no.dat", 4, &mut scene).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_plain_rgb_colour_is_refused_with_its_cure() {
    let mut builder = open("0 !COLOUR Own CODE 9000 VALUE #010203 EDGE 0\n1 700000 HERE a.dat\n");
    let id = ids(&builder)[0];
    let message = refusal(&mut builder, |it| it.add(BRICK, 0xFF_8000, at(0.0, 0.0, 0.0), 0));
    assert!(message.ends_with("for #FF8000, give 0x2FF8000"), "{message}");
    // Another library may have it.
    builder.set_color(id, 10_047).unwrap();
    builder.set_strict(true);
    assert!(refusal(&mut builder, |it| it.set_color(id, 0x00_FF00)).ends_with("0x200FF00"));
    for color in [9000, 700_000, 511, 0x200_FF00] {
        builder.set_color(id, color).unwrap();
    }
}

#[test]
fn an_unknown_submodel_is_answered_with_those_that_exist() {
    let blocks = |count| (0..count).map(|i| format!("0 FILE {i}.ldr\n")).collect::<String>();
    let answer = |count| refusal(&mut open(&blocks(count)), |it| it.enter("door"));
    assert!(answer(2).ends_with("\"door\"; the model has \"0.ldr\", \"1.ldr\""));
    assert!(answer(11).ends_with("\"7.ldr\" and 3 more"));
}
