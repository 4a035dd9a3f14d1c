//! Hierarchies that go through an engine's transforms and back into a builder.

use std::fs;

use meshkiln::glam::{DAffine3, DQuat, DVec3};
use meshkiln::ldraw::{self, Arranged, Builder, FileFormat, LdrawDesc, Library, Pose};
use meshkiln::{ErrorKind, Options, Scene, Space};

use super::spelled;
use crate::support::corpus;

const UNIT: f32 = 0.018;

/// Two equal trees, a mirrored one, a sheared brick, a missing part and a loose face.
const GARDEN: &str = "0 FILE garden.ldr
0 // by the gate
1 2 0 0.00 0 1 0 0 0 1 0 0 0 1 plate-4x6.dat
1 4 100 -8 0 0.707 0 0.707 0 1 0 -0.707 0 0.707 tree.ldr
0 STEP
0 ROTSTEP 0 90 0 REL
0 !UNKNOWN meta
1 1 200 -8 0 1 0 0 0 1 0 0 0 1 TREE.ldr
1 14 300 -8 0 -1 0 0 0 1 0 0 0 1 tree.ldr
1 15 0 -24 90 1 0.5 0 0 1 0 0 0 1 brick-1x2.dat
1 15 HERE nowhere.dat
0 FILE tree.ldr
0 Name: tree.ldr
1 70 0 -24 0 1 0 0 0 1 0 0 0 1 round-brick-1x1.dat
0 // the crown
3 16 UP
0 STEP
1 16 10 -48 0 1 0 0 0 1 0 0 0 1 cone-1x1.dat
";

#[derive(Clone)]
struct Object {
    parent: Option<usize>,
    is_group: bool,
    name: String,
    color: u32,
    pose: DAffine3,
    step: u32,
}

/// The scene's nodes but its top, with the rounding that `f32` transforms give.
fn objects_of(library: &Library, bytes: &[u8], space: Space) -> Vec<Object> {
    let mut scene = Scene::new();
    scene.set_options(Options::in_space(space)).unwrap();
    let desc = LdrawDesc { scale: UNIT, ..LdrawDesc::default() };
    ldraw::load_bytes(&mut scene, library, "test.mpd", bytes, &desc).unwrap();
    let rounded = |map: DAffine3| {
        DAffine3::from_cols_array(&map.to_cols_array().map(|it| (it as f32).into()))
    };
    let (mut frames, mut objects) = (vec![DAffine3::IDENTITY], Vec::new());
    for (index, node) in scene.nodes().enumerate().skip(1) {
        let (parent, origin) = (node.parent.unwrap() as usize, scene.origin(index).unwrap());
        assert_eq!(origin.unit, UNIT * space.units_per_meter);
        let local = DAffine3::from_scale_rotation_translation(
            node.scale.as_dvec3(),
            DQuat::from_array(node.rotation.map(f64::from)),
            node.position.as_dvec3(),
        );
        frames.push(rounded(frames[parent] * rounded(local)));
        objects.push(Object {
            parent: parent.checked_sub(1),
            is_group: !node.is_part,
            name: node.name.to_string(),
            color: origin.color,
            pose: frames[index] * DAffine3::from_mat3(origin.rest.as_dmat3()),
            step: origin.step,
        });
    }
    objects
}

fn nodes_of(objects: &[Object]) -> Vec<Arranged<'_>> {
    let pose = |it: &Object| Pose {
        position: it.pose.translation.as_vec3(),
        axes: it.pose.matrix3.as_mat3(),
    };
    (objects.iter())
        .map(|it| Arranged {
            parent: it.parent.map(|parent| parent as u32),
            is_group: it.is_group,
            name: &it.name,
            color: it.color,
            pose: pose(it),
            step: it.step,
            item: None,
        })
        .collect()
}

fn garden() -> (Builder, Vec<Object>) {
    let (library, text) = (Library::builtin(), spelled(GARDEN));
    let mut builder = Builder::new(&library, &LdrawDesc::default()).unwrap();
    builder.open_bytes("test.mpd", text.as_bytes()).unwrap();
    (builder, objects_of(&library, text.as_bytes(), Space::UNITY))
}

fn text_of(builder: &Builder) -> String {
    String::from_utf8(builder.to_bytes(FileFormat::Mpd).unwrap()).unwrap()
}

fn arranged(builder: &mut Builder, objects: &[Object]) -> String {
    builder.arrange(&nodes_of(objects), UNIT).unwrap();
    text_of(builder)
}

/// The loader must find in `saved` just the parts of `objects`, where they are and in their colours.
#[track_caller]
fn assert_shows(library: &Library, saved: &[u8], objects: &[Object]) {
    let mut found = objects_of(library, saved, Space::UNITY);
    found.retain(|it| !it.is_group);
    for wanted in objects.iter().filter(|it| !it.is_group) {
        let at = found.iter().position(|it| {
            it.color == wanted.color
                && it.pose.abs_diff_eq(wanted.pose, 0.1 * f64::from(UNIT))
                && it.name.eq_ignore_ascii_case(&wanted.name)
        });
        found.remove(at.unwrap_or_else(|| panic!("no {} at {}", wanted.name, wanted.pose)));
    }
    assert!(found.is_empty(), "{} parts too many", found.len());
}

fn shift(object: &mut Object, x: f64) {
    object.pose.translation.x += x * f64::from(UNIT);
}

#[test]
fn an_untouched_hierarchy_changes_nothing_in_any_space() {
    for space in [Space::UNITY, Space::GLTF, Space::UNREAL] {
        let (mut builder, _) = garden();
        builder.set_options(Options::in_space(space)).unwrap();
        let objects = objects_of(&Library::builtin(), spelled(GARDEN).as_bytes(), space);
        let items = builder.arrange(&nodes_of(&objects), UNIT * space.units_per_meter).unwrap();
        assert_eq!((text_of(&builder), builder.can_undo()), (spelled(GARDEN), false));
        let top: Vec<_> = builder.items().map(|item| item.id).take(5).collect();
        assert_eq!(items.into_iter().flatten().collect::<Vec<_>>(), top);
    }
}

#[test]
fn a_move_and_a_colour_change_only_their_words() {
    let (mut builder, mut objects) = garden();
    shift(&mut objects[0], 30.0);
    objects[1..4].iter_mut().for_each(|it| shift(it, 20.0));
    objects[10].color = 0x2FF_8000;
    let expected = spelled(GARDEN)
        .replace("1 2 0 0.00", "1 2 30 0.00")
        .replace("4 100 -8", "4 120 -8")
        .replace("15 0 -24 90", "0x2FF8000 0 -24 90");
    assert_eq!(arranged(&mut builder, &objects), expected);
}

#[test]
fn a_submodel_that_all_placements_change_alike_is_changed_in_place() {
    let (mut builder, mut objects) = garden();
    [2, 5, 8].into_iter().for_each(|trunk| objects[trunk].color = 0);
    assert_eq!(arranged(&mut builder, &objects), spelled(GARDEN).replace("1 70 ", "1 0 "));

    // An engine must hear that its trees look different, after an undo too.
    for _ in 0..2 {
        let changed = builder.take_changed().unwrap();
        assert!(builder.items().all(|item| changed.contains(&item.id)));
        builder.undo();
    }
    assert_eq!(text_of(&builder), spelled(GARDEN));
}

#[test]
fn one_changed_placement_gets_a_copy_with_the_comments_and_faces() {
    let (mut builder, mut objects) = garden();
    shift(&mut objects[6], -10.0);
    let original = spelled(GARDEN);
    let copy = original[original.find("0 FILE tree").unwrap()..].replace("tree.ldr", "tree-2.ldr");
    let line = "1 1 200 -8 0 1 0 0 0 1 0 0 0 1 TREE.ldr\n";
    let moved = format!("nowhere.dat\n{}", line.replace("TREE", "tree-2"));
    let expected = original.replace(line, "").replace("nowhere.dat\n", &moved);
    assert_eq!(arranged(&mut builder, &objects), expected + &copy.replace("16 10 -48", "16 0 -48"));
}

#[test]
fn deleting_every_object_leaves_the_lines_that_had_none() {
    let (mut builder, _) = garden();
    arranged(&mut builder, &[]);
    let left: Vec<_> = builder.items().map(|item| item.name.to_string()).collect();
    assert_eq!(left, ["nowhere.dat"]);
}

#[test]
fn in_a_new_model_equal_groups_share_a_submodel_whatever_their_colour() {
    let (library, objects) = (Library::builtin(), garden().1);
    let mut builder = Builder::new(&library, &LdrawDesc::default()).unwrap();
    assert_shows(&library, arranged(&mut builder, &objects).as_bytes(), &objects);
    assert_eq!(builder.submodels().count(), 2);
}

#[test]
fn a_node_keeps_the_item_that_it_names() {
    let mut builder = Builder::new(&Library::builtin(), &LdrawDesc::default()).unwrap();
    let at = |x| Pose::at([x, 0.0, 0.0].into());
    let brick =
        |x, item| Arranged { name: "brick-1x1.dat", pose: at(x), item, ..Default::default() };
    let before = builder.arrange(&[brick(0.0, None), brick(40.0, None)], 1.0).unwrap();
    let swapped = [brick(40.0, before[0]), brick(0.0, before[1]), brick(80.0, before[0])];
    let after = builder.arrange(&swapped, 1.0).unwrap();
    assert_eq!((&after[..2], builder.item_count()), (&before[..], 3));
}

#[test]
fn any_rearrangement_is_saved_as_it_looks_and_is_one_undo() {
    let library = Library::builtin();
    for seed in 0..150 {
        let (mut random, (mut builder, mut objects)) = (fastrand::Rng::with_seed(seed), garden());
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..objects.len());
            let groups: Vec<_> = (0..objects.len()).filter(|&it| objects[it].is_group).collect();
            let parent = random.choice(groups).filter(|_| random.bool());
            let turn = DQuat::from_xyzw(random.f64(), random.f64(), 0.3, 0.5).normalize();
            match random.u32(..5) {
                0 => objects[at].pose *= DAffine3::from_rotation_translation(turn, DVec3::X),
                1 => objects[at].color = random.u32(..6),
                2 => objects[at].step = random.u32(..4),
                3 if !objects[at].is_group => {
                    objects.remove(at);
                    let parents = objects.iter_mut().filter_map(|it| it.parent.as_mut());
                    parents.filter(|parent| **parent > at).for_each(|parent| *parent -= 1);
                }
                // A copy, which may go into the group that it is a copy of, or bear the model's name.
                _ => {
                    let mut copy = Object { parent, ..objects[at].clone() };
                    if copy.is_group && random.bool() {
                        copy.name = "garden.ldr".into();
                    }
                    objects.push(copy);
                }
            }
        }
        let saved = arranged(&mut builder, &objects);
        assert_shows(&library, saved.as_bytes(), &objects);
        builder.undo();
        assert_eq!((text_of(&builder), builder.can_undo()), (spelled(GARDEN), false), "{seed}");
    }
}

#[test]
fn a_bad_node_is_named_and_changes_nothing() {
    type Spoil = fn(&mut Vec<Object>);
    let cases: [(Spoil, &str); 8] = [
        (|it| it[0].parent = Some(1), "node 0 (\"plate-4x6.dat\") has a parent"),
        (|it| it[2].parent = Some(0), "no earlier group"),
        (|it| it[0].pose.translation.y = f64::NAN, "not within 1e9"),
        (|it| it[1].pose.matrix3 *= 0.0, "is flat"),
        (|it| it[0].pose.matrix3 *= 0.0, "\"plate-4x6.dat\" is flat"),
        (|it| it[0].name = "a\n0 STEP".into(), "line breaks"),
        (|it| it[0].step = u32::MAX, "step"),
        (|it| it[0].name = "garden.ldr".into(), "cannot hold itself"),
    ];
    for (spoil, message) in cases {
        let (mut builder, mut objects) = garden();
        objects[5].color = 0;
        spoil(&mut objects);
        let error = builder.arrange(&nodes_of(&objects), UNIT).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!((text_of(&builder), &**builder.current()), (spelled(GARDEN), "garden.ldr"));
    }

    let (mut builder, _) = garden();
    assert!(builder.arrange(&[], 0.0).unwrap_err().to_string().contains("unit"));
    let link = |it: u32| Arranged {
        parent: it.checked_sub(1),
        is_group: true,
        name: "deep.ldr",
        ..Default::default()
    };
    let chain: Vec<_> = (0..5000).map(link).collect();
    assert_eq!(builder.arrange(&chain, 1.0).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn every_real_set_comes_back_as_it_was_and_takes_moves() {
    let Some(folder) = corpus("ldraw/models") else { return };
    let library = Library::open(corpus("ldraw/complete.zip").unwrap()).unwrap();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        let mut objects = objects_of(&library, &bytes, Space::UNITY);
        let mut builder = Builder::new(&library, &LdrawDesc::default()).unwrap();
        builder.open_bytes("test.mpd", &bytes).unwrap();
        builder.arrange(&nodes_of(&objects), UNIT).unwrap();
        assert!(!builder.can_undo(), "{} was changed", path.display());

        objects.iter_mut().filter(|it| !it.is_group).step_by(50).for_each(|it| shift(it, 7.0));
        builder.arrange(&nodes_of(&objects), UNIT).unwrap();
        assert_shows(&library, &builder.to_bytes(FileFormat::Mpd).unwrap(), &objects);
    }
}
