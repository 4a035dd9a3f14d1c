//! An `.ldr` file, in which submodels' parts take their place.

use meshkiln::ErrorKind;
use meshkiln::ldraw::FileFormat::Ldr;

use super::*;
use crate::support::Geometry;

#[test]
fn poses_colours_and_inversions_are_composed() {
    let builder = open(
        "0 FILE main.ldr\n0 Main\n1 7  HERE a.dat\n0 STEP\n\
         0 BFC INVERTNEXT\n1 4 100 0 0 0 0 1 0 1 0 -1 0 0 outer.ldr\n0 STEP\n1 2 HERE inner.ldr\n\
         0 FILE outer.ldr\n0 Author: Someone\n0 !LDRAW_ORG Model\n1 16 10 0 0 -1 0 0 0 1 0 0 0 1 inner.ldr\n\
         0 FILE inner.ldr\n0 // a note\n1 16 0 0 5 TURN b.dat\n0 STEP\n0 BFC INVERTNEXT\n1 1 HERE c.dat\n\
         0 FILE unplaced.ldr\n1 1 HERE d.dat\n",
    );
    let expected = "0 Main\n1 7  HERE a.dat\n0 STEP\n\
                    0 // BFC INVERTNEXT\n0 // Author: Someone\n0 // !LDRAW_ORG Model\n0 // a note\n\
                    0 BFC INVERTNEXT\n1 4 105 0 -10 0 0 1 0 1 0 1 0 0 b.dat\n\
                    0 // BFC INVERTNEXT\n1 1 100 0 -10 0 0 1 0 1 0 1 0 0 c.dat\n0 STEP\n\
                    1 2 0 0 5 TURN b.dat\n0 BFC INVERTNEXT\n1 1 HERE c.dat\n";
    assert_saves(&builder, Ldr, expected);
}

#[test]
fn what_cannot_be_inlined_stays_a_block_and_looks_the_same() {
    let face = "3 16 0 0 0 3 0 0 0 0 2\n";
    for block in [
        format!("0 !LDRAW_ORG Unofficial_Part\n1 16 HERE {BRICK}\n"),
        format!("{face}1 16 HERE {BRICK}\n"),
        format!("0 !COLOUR Mine CODE 4 VALUE #102030 EDGE #000000\n1 4 HERE {BRICK}\n"),
        "0 BFC CERTIFY CCW\n1 16 HERE meshkiln-knob.dat\n".into(),
    ] {
        let builder = open(&format!(
            "0 FILE main.ldr\n1 1 HERE plain.ldr\n1 4 0 90 0 TURN {BRICK}\n\
             0 FILE plain.ldr\n1 16 50 0 0 TURN kept.ldr\n0 FILE kept.ldr\n{block}"
        ));
        let expected = format!(
            "0 FILE main.ldr\n1 1 50 0 0 TURN kept.ldr\n1 4 0 90 0 TURN {BRICK}\n0 FILE kept.ldr\n{block}"
        );
        assert_saves(&builder, Ldr, &expected);
        let hash = |builder: &Builder| Geometry::of_scene(&scene_of(builder)).hash();
        assert_eq!(hash(&open(&expected)), hash(&builder));
    }
}

#[test]
fn a_texture_keeps_its_image_and_the_files_that_it_draws() {
    let text = "0 FILE main.ldr\n0 !TEXMAP START PLANAR 0 0 0 1 0 0 0 1 0 a.png\n0 !: 1 4 HERE drawn.ldr\n\
                0 !TEXMAP END\n0 !TEXMAP NEXT PLANAR 0 0 0 1 0 0 0 1 0 a.png\n1 4 HERE next.ldr\n\
                0 FILE drawn.ldr\n1 4 HERE a.dat\n0 FILE next.ldr\n1 4 HERE b.dat\n0 !DATA a.png\n0 !: AAAA\n";
    assert_saves(&open(text), Ldr, text);
}

#[test]
fn numbers_that_could_not_be_read_again_are_refused() {
    let builder = open("0 FILE a\n1 4 9e8 0 0 TURN b\n0 FILE b\n1 4 9e8 0 0 TURN c.dat\n");
    assert_eq!(builder.to_bytes(Ldr).unwrap_err().kind(), ErrorKind::TooLarge);
}
