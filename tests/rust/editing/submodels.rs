//! Making, entering and nesting submodels.

use meshkiln::ldraw::FileFormat::Mpd;

use super::*;

#[test]
fn a_group_keeps_its_items_where_they_are_and_in_their_order() {
    let mut builder = open(
        "0 FILE main.ldr\n1 1 HERE a.dat\n0 STEP\n1 2 10 20 30 TURN b.dat\n0 STEP\n0 STEP\n\
         0 BFC INVERTNEXT\n1 3 10.3 0 0 TURN c.dat\n0 NOFILE\n",
    );
    let [_, b, c] = ids(&builder)[..] else { panic!() };
    let group = builder.group(&[b, c, b], "two parts.ldr").unwrap();
    let expected = "0 FILE main.ldr\n1 1 HERE a.dat\n0 STEP\n1 16 10 20 30 TURN two parts.ldr\n\
                    0 STEP\n0 STEP\n0 NOFILE\n0 FILE two parts.ldr\n0 Name: two parts.ldr\n\
                    1 2 HERE b.dat\n0 STEP\n0 BFC INVERTNEXT\n1 3 0.3 -20 -30 TURN c.dat\n";
    assert_saves(&builder, Mpd, expected);
    assert!(builder.item(group).unwrap().is_submodel && builder.item(b).is_none());
    builder.enter("TWO  parts.ldr").unwrap();
    assert_eq!(ids(&builder), [b, c]);
}

#[test]
fn a_submodel_cannot_hold_itself() {
    let mut builder =
        open("0 FILE main.ldr\n1 4 HERE a.ldr\n0 FILE a.ldr\n1 4 HERE b.ldr\n0 FILE b.ldr\n");
    assert_eq!(scene_of(&builder).totals().parts, 0);
    builder.enter("b.ldr").unwrap();
    for (name, chain) in
        [("b.ldr", "b.ldr -> b.ldr"), ("main.ldr", "b.ldr -> main.ldr -> a.ldr -> b.ldr")]
    {
        let message = refusal(&mut builder, |it| it.add(name, 4, Pose::IDENTITY, 0));
        assert!(message.ends_with(&format!("itself: {chain}")), "{message}");
    }
    builder.enter("").unwrap();
    builder.remove(ids(&builder)[0]).unwrap();
    builder.enter("b.ldr").unwrap();
    builder.add("main.ldr", 4, Pose::IDENTITY, 0).unwrap();
}

#[test]
fn a_cycle_that_nothing_places_is_kept_and_cannot_be_used() {
    let mut builder = open("0 FILE main.ldr\n0 FILE a.ldr\n1 4 HERE a.ldr\n");
    assert!(refusal(&mut builder, |it| it.enter("a.ldr")).contains("itself"));
    assert!(refusal(&mut builder, |it| it.add("a.ldr", 4, Pose::IDENTITY, 0)).contains("itself"));
}

#[test]
fn a_new_submodel_cannot_take_a_name_that_is_placed() {
    let mut builder = open("1 4 HERE beside.ldr\n");
    for name in ["Beside.ldr", "test.ldr"] {
        assert!(
            refusal(&mut builder, |it| it.add_submodel(name)).contains("no submodel or part has")
        );
    }
}

#[test]
fn nesting_stops_at_what_the_loader_takes() {
    let mut deep = open(&format!("1 4 HERE {BRICK}\n"));
    let mut levels = 0;
    while deep.group(&ids(&deep), &format!("{levels}.ldr")).is_ok() {
        levels += 1;
    }
    assert!(refusal(&mut deep, |it| it.group(&ids(it), "last.ldr")).contains("too deeply"));
    assert_eq!((levels, scene_of(&deep).totals().parts), (178, 1));

    let mut wide = open("1 4 HERE a.dat\n");
    for level in 0..20 {
        wide.group(&ids(&wide), &format!("{level}.ldr")).unwrap();
        if level < 19 {
            wide.add(&format!("{level}.ldr"), 4, Pose::IDENTITY, 0).unwrap();
        }
    }
    let message = refusal(&mut wide, |it| it.add("19.ldr", 4, Pose::IDENTITY, 0));
    assert!(message.contains("the limit is 2000000"), "{message}");
}

#[test]
fn parts_beside_the_model_and_in_a_pack_can_be_placed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.ldr");
    std::fs::write(&path, spelled("1 4 HERE beside.ldr\n")).unwrap();
    std::fs::write(folder.path().join("Beside.ldr"), spelled(&format!("1 16 HERE {BRICK}\n")))
        .unwrap();
    let library = Library::builtin();
    let pack = meshkiln::ldraw::pack_file(&mut Scene::new(), &library, &path, &units()).unwrap();

    let mut builder = Builder::new(&library, &units()).unwrap();
    for is_packed in [false, true] {
        (if is_packed { builder.open_bytes("a.zip", &pack) } else { builder.open_file(&path) })
            .unwrap();
        let warns = builder.warnings().iter().any(|it| it.contains("will lack \"beside.ldr\""));
        assert_eq!(warns, is_packed);
        builder.add("beside.ldr", 1, at(0.0, 100.0, 0.0), 0).unwrap();
        assert_eq!(scene_of(&builder).totals().parts, 2);
    }
}

#[test]
fn a_group_that_is_named_after_any_kind_of_file_is_saved_as_a_submodel() {
    for kind in ["Model", "Part", "Subpart", "Primitive"] {
        for name in ["main.dat", "other.dat"] {
            let block = |name| format!("0 FILE {name}\n0 !LDRAW_ORG {kind}\n");
            let mut builder = open(&(block("main.dat") + &block("other.dat")));
            let group = meshkiln::ldraw::Arranged { name, is_group: true, ..Default::default() };
            builder.arrange(&[group], 1.0).unwrap();
            let copy = open_bytes(&builder.to_bytes(FileFormat::Mpd).unwrap());
            assert!(copy.submodels().eq(builder.submodels()), "{name}, a {kind}");
            assert!(copy.items().next().unwrap().is_submodel, "{name}, a {kind}");
        }
    }
}

#[test]
fn a_cycle_on_either_side_of_a_texture_is_refused_when_the_file_opens() {
    let texture = "0 !TEXMAP START PLANAR 0 0 0 1 0 0 0 1 0 a.png";
    let (cycle, brick) = ("1 4 HERE loop.ldr", "1 4 HERE brick-2x4.dat");
    for (drawn, fallback) in [(cycle, brick), (brick, cycle)] {
        for textures in [false, true] {
            let text = spelled(&format!(
                "0 FILE main.ldr\n{texture}\n0 !: {drawn}\n0 !TEXMAP FALLBACK\n{fallback}\n\
                 0 !TEXMAP END\n0 FILE loop.ldr\n{cycle}\n"
            ));
            let desc = LdrawDesc { textures, ..units() };
            let mut builder = Builder::new(&Library::builtin(), &desc).unwrap();
            let message = refusal(&mut builder, |it| it.open_bytes("a.mpd", text.as_bytes()));
            assert!(message.starts_with("a.mpd") && message.contains("loop.ldr -> loop.ldr"));
        }
    }
}
