//! What no edit touches is saved as it came.

use meshkiln::ErrorKind;
use meshkiln::ldraw::FileFormat::{Ldr, Mpd};

use super::*;

/// All that a careless writer would change.
const ODD: &[u8] = b"\xEF\xBB\xBF0 before the first block\n\
    0 FILE main.ldr\r\n0 Caf\xE9 \r\n\r\n0 !UNKNOWN a  b\r0 BFC INVERTNEXT\n\n\
    \t1  0x2ff0000 .50 1e-005 -0 1.000 0 0 0 1 0 0 0 1  Brick-2X4.DAT  \r\n\
    1 4 too short\n7 no such type\n0 ROTSTEP 0 90 0 ABS\n0 step\n\
    1 16 0 0 0 1 0 0 0 1 0 0 0 1 s\xFCb.ldr\n0 BFC INVERTNEXT\n0 NOFILE\nloose words\n\
    0 !DATA dot.png\n0 !: iVBORw0K\n\
    0 FILE s\xFCb.ldr\n1 1 0 0 0 1 0 0 0 1 0 0 0 1 plate-1x2.dat\n\
    0 FILE s\xFCb.ldr\n0 a second block of the name\n0 FILE unused.ldr\n0 no line ending";

#[test]
fn an_odd_file_comes_back_byte_for_byte_wherever_it_is_cut() {
    let mut builder = open_bytes(ODD);
    for length in 40..=ODD.len() {
        if builder.open_bytes("odd.mpd", &ODD[..length]).is_ok() {
            assert_eq!(builder.to_bytes(Mpd).unwrap(), &ODD[..length], "cut at {length}");
        } else {
            assert_eq!(open_bytes(&ODD[..length + 70]).item_count(), 1, "cut at {length}");
        }
    }
}

#[test]
fn shuffled_lines_come_back_and_survive_edits_that_are_undone() {
    let lines: Vec<&[u8]> = ODD[3..].split_inclusive(|&byte| byte == b'\n').collect();
    let (mut random, mut builder, mut opened) = (fastrand::Rng::with_seed(1), open(""), 0);
    for _ in 0..400 {
        let text = (0..20).map(|_| random.choice(&lines[..lines.len() - 1]).unwrap().to_vec());
        let text = text.collect::<Vec<_>>().concat();
        if builder.open_bytes("a.ldr", &text).is_err() {
            continue;
        }
        opened += 1;
        let format = if text.windows(6).any(|it| it == b"0 FILE") { Mpd } else { Ldr };
        builder.insert_step(0).unwrap();
        builder.add(BRICK, 4, at(1.0, 2.0, 3.0), builder.step_count()).unwrap();
        builder.group(&ids(&builder), "all.ldr").unwrap();
        for format in [Ldr, Mpd] {
            let mut copy = open_bytes(&builder.to_bytes(format).unwrap());
            copy.enter(if format == Mpd { "all.ldr" } else { "" }).unwrap();
            assert!(copy.items().any(|item| item.color == 4));
        }
        while builder.undo() {}
        assert_eq!(builder.to_bytes(format).unwrap(), text);
    }
    assert!(opened > 100, "{opened}");
}

#[test]
fn a_name_that_is_not_utf8_works_as_it_is_shown_and_is_written_as_it_was() {
    let mut builder = open_bytes(ODD);
    let name = builder.items().nth(1).unwrap().name;
    let copy = builder.add(&name, 2, Pose::IDENTITY, 0).unwrap();
    assert!(builder.item(copy).unwrap().is_submodel);
    assert_eq!(scene_of(&builder).totals().parts, 3);
    builder.enter(&name).unwrap();
    assert_eq!(builder.item_count(), 1);
}

#[test]
fn an_edit_changes_only_the_words_that_it_must() {
    let mut builder =
        open("0 A\n1 4 1.23456789 .50 0 0.70710678 0 .707 0 1.0 0 -.707 0 .707 A  b.DAT\n");
    let item = builder.items().next().unwrap();
    builder.set_color(item.id, 0x2_00FF80).unwrap();
    let position = item.pose.position + Vec3::Z * 20.0;
    builder.set_pose(item.id, Pose { position, ..item.pose }).unwrap();
    let line = "1 0x200FF80 1.23456789 .50 20 0.70710678 0 .707 0 1.0 0 -.707 0 .707 A  b.DAT";
    assert_saves(&builder, Ldr, &format!("0 A\n{line}\n"));
}

#[test]
fn lines_that_speak_of_the_next_stay_with_it() {
    let first = "0 !LDCAD GROUP_NXT [ids=0]\n0 MLCAD BTG g\n0 BFC INVERTNEXT\n\n1 1 HERE a.dat\n";
    let mut builder = open(&format!("0 // a note\n{first}1 2 HERE b.dat\n"));
    let a = ids(&builder)[0];
    builder.set_step(a, 1).unwrap();
    assert_saves(&builder, Ldr, &format!("0 // a note\n1 2 HERE b.dat\n0 STEP\n{first}"));
    builder.remove(a).unwrap();
    assert_saves(&builder, Ldr, "0 // a note\n1 2 HERE b.dat\n0 STEP\n");
}

#[test]
fn a_new_line_is_not_caught_by_a_loose_invertnext_or_a_missing_line_ending() {
    for (text, expected) in [
        ("0 BFC INVERTNEXT\n0 STEP\n", "1 4 HERE a.dat\n0 BFC INVERTNEXT\n0 STEP\n"),
        ("0 BFC INVERTNEXT\n", "1 4 HERE a.dat\n0 BFC INVERTNEXT\n"),
        ("0 A\r\n0 B", "0 A\r\n0 B\r\n1 4 HERE a.dat\r\n"),
    ] {
        let mut builder = open(text);
        builder.add("a.dat", 4, Pose::IDENTITY, 0).unwrap();
        assert_saves(&builder, Ldr, expected);
    }
}

#[test]
fn a_plain_file_gains_a_file_line_that_names_nothing_it_places() {
    let builder = open("\u{FEFF}0 NOFILE\n0 !DATA a.png\n0 !: AAAA\n1 4 HERE test.ldr\n");
    let expected =
        "\u{FEFF}0 FILE test-2.ldr\n1 4 HERE test.ldr\n0 NOFILE\n0 !DATA a.png\n0 !: AAAA\n";
    assert_saves(&builder, Mpd, expected);
}

#[test]
fn utf16_is_saved_as_utf8() {
    let text = spelled("\u{FEFF}0 Café\n1 4 HERE a.dat\n");
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_saves(&open_bytes(&wide), Ldr, &text);
}

#[test]
fn the_loader_and_the_builder_skip_any_number_of_byte_order_marks() {
    for marks in 0..4 {
        let marks = "\u{FEFF}".repeat(marks);
        let text =
            format!("{marks}0 FILE a.ldr\n1 4 HERE b.ldr\n{marks}0 FILE b.ldr\n1 4 HERE {BRICK}\n");
        let builder = open(&text);
        assert_eq!((builder.warnings().len(), builder.submodels().count()), (0, 2));
        assert_eq!(scene_of(&builder).totals().parts, 1);
        assert_saves(&builder, Mpd, &text);
    }
}

#[test]
fn a_model_with_a_faulty_line_opens_again_once_it_is_emptied() {
    for (header, format) in [("", Mpd), ("0 FILE a.ldr\n", Mpd), ("0 A house\n", Ldr)] {
        let mut builder = open(&format!("{header}1 4 too short\n1 4 HERE {BRICK}\n"));
        builder.remove(ids(&builder)[0]).unwrap();
        let copy = open_bytes(&builder.to_bytes(format).unwrap());
        assert_eq!((copy.item_count(), copy.warnings().len()), (0, 1));
    }
}

#[test]
fn a_failed_open_keeps_the_model_and_its_history() {
    let mut builder = open("1 4 HERE nowhere.dat\n");
    assert!(builder.warnings()[0].contains("test.ldr:1: part \"nowhere.dat\""));
    builder.remove(ids(&builder)[0]).unwrap();
    let cycle = spelled("0 FILE a.ldr\n1 4 HERE a.ldr\n");
    assert!(
        refusal(&mut builder, |it| it.open_bytes("a", cycle.as_bytes())).contains("places itself")
    );
    assert!(
        refusal(&mut builder, |it| it.open_bytes("a.png", b"\x89PNG\r\n")).starts_with("a.png:1:")
    );
    assert_eq!(builder.open_file("nowhere.ldr".as_ref()).unwrap_err().kind(), ErrorKind::Io);
    assert!(builder.undo());
    assert_eq!(builder.item_count(), 1);
}
