//! Real sets, whose bricks their authors have put where they belong.

use std::collections::BTreeMap;

use meshkiln::Scene;
use meshkiln::glam::Vec3;
use meshkiln::ldraw::{Builder, FileFormat, Item, Library, Pose};

use super::{at, builder_on, is_same, joints, turned};
use crate::support::corpus;

/// A set with each part as an item.
fn open(library: &Library, set: &str) -> Builder {
    let mut builder = builder_on(library);
    builder.open_file(&corpus("ldraw/models").unwrap().join(set)).unwrap();
    builder.open_bytes(set, &builder.to_bytes(FileFormat::Ldr).unwrap()).unwrap();
    builder
}

/// What a part calls itself, or the part that it has moved to.
fn title(builder: &Builder, name: &str) -> String {
    let mut scene = Scene::new();
    let source = builder.load_part(name, 16, &mut scene).ok().and(scene.sources().last());
    let title = source.map_or("", |source| &source.title).trim_start_matches(['~', '=', '_']);
    match title.strip_prefix("Moved to ") {
        Some(new) => self::title(builder, &format!("{}.dat", new.trim())),
        None => title.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

/// Every part whose title begins with Brick, Plate or Tile.
fn bricks(builder: &Builder) -> Vec<(Item, String)> {
    let mut titles = BTreeMap::new();
    let titled = builder.items().map(|item| {
        let known =
            titles.entry(item.name.to_string()).or_insert_with(|| title(builder, &item.name));
        (item, known.clone())
    });
    titled
        .filter(|it| ["Brick ", "Plate ", "Tile "].iter().any(|kind| it.1.starts_with(kind)))
        .collect()
}

/// Prints the share of `items` that pass, with those that do not, and gives it.
fn share(what: &str, items: &[(Item, String)], mut passes: impl FnMut(&Item) -> bool) -> f64 {
    let mut failed = BTreeMap::<_, u32>::new();
    for (item, title) in items.iter().filter(|it| !passes(&it.0)) {
        *failed.entry(format!("{} {title}", item.name)).or_default() += 1;
    }
    let (passed, count) = (items.len() - failed.values().sum::<u32>() as usize, items.len());
    let share = passed as f64 / count as f64;
    println!("{what}: {passed} of {count}, {:.2}%. Not: {failed:?}", share * 100.0);
    share
}

/// `item`'s pose, moved along its own axes.
fn shifted(item: &Item, by: [f32; 3]) -> Pose {
    Pose { position: item.pose.position + item.pose.axes * Vec3::from(by), ..item.pose }
}

fn judge(set: &str, least_count: usize) {
    let Some(zip) = corpus("ldraw/complete.zip") else { return };
    let builder = &mut open(&Library::open(zip).unwrap(), set);
    let bricks = bricks(builder);
    assert!(bricks.len() >= least_count, "{}", bricks.len());
    let collides = |builder: &mut Builder, item: &Item, pose| {
        builder.find_collision(&item.name, pose, Some(item.id)).unwrap().is_some()
    };
    println!("{set}");
    let connected = share("connected", &bricks, |it| !joints(builder, it.id).is_empty());
    let free = share("not colliding", &bricks, |it| !collides(builder, it, it.pose));
    let both = share("both", &bricks, |it| {
        !joints(builder, it.id).is_empty() && !collides(builder, it, it.pose)
    });
    let returned = share("snapped back", &bricks, |it| {
        let fit = builder.snap(&it.name, shifted(it, [2.0, 2.0, -1.5]), 8.0, Some(it.id)).unwrap();
        fit.is_some_and(|fit| fit.pose.position.distance(it.pose.position) < 0.5)
    });
    // Wrong places: pressed a plate's height into what holds it, and half a stud off the grid.
    let sunk = share("refused a plate up or down", &bricks, |it| {
        [-8.0, 8.0].into_iter().any(|y| collides(builder, it, shifted(it, [0.0, y, 0.0])))
    });
    let aside = share("refused half a stud aside", &bricks, |it| {
        collides(builder, it, shifted(it, [0.0, 0.0, 10.0]))
    });
    let twice = share("refused twice in one place", &bricks, |it| {
        builder.find_collision(&it.name, it.pose, None).unwrap().is_some()
    });
    let shares = [connected, free, both, returned, sunk, aside];
    assert!(shares.iter().all(|&share| share > 0.98) && twice == 1.0, "{shares:?} {twice}");
}

#[test]
fn kings_castle_holds_together() {
    judge("6080-kings-castle.mpd", 400);
}

#[test]
fn cafe_corner_holds_together() {
    judge("10182-1-cafe-corner.mpd", 1400);
}

#[test]
fn real_parts_join_in_the_ways_that_they_are_made_for() {
    let Some(zip) = corpus("ldraw/complete.zip") else { return };
    let library = Library::open(zip).unwrap();
    let forward = |pose| turned(pose, Vec3::X, -90.0);
    for (why, fixed, held, place, studs) in [
        ("a tile on a headlight's face", "4070", "3070b", forward(at(0.0, -10.0, -14.0)), 1),
        ("a plate in a headlight's back", "4070", "3024", forward(at(0.0, -10.0, 10.0)), 1),
        ("a stud in a Technic hole", "3700", "3024", forward(at(0.0, -10.0, 10.0)), 1),
        ("a pin in a jumper's stud", "3794a", "3023", at(0.0, 8.0, 0.0), 1),
        ("a tile midway on a jumper", "3794a", "3069b", at(0.0, 8.0, 0.0), 1),
        ("a round brick on four studs", "3003", "3941", at(0.0, 24.0, 0.0), 4),
        ("a plate on studs that are cut short", "3941", "3022", at(0.0, 8.0, 0.0), 4),
        ("an arch on its two feet", "3010", "3659", at(0.0, 24.0, 0.0), 2),
        ("a cone on a cone", "4589", "4589", at(0.0, 24.0, 0.0), 1),
        ("a head on a stud", "3005", "3626b", at(0.0, 24.0, 0.0), 1),
        ("a large plate on a baseplate", "3811", "91405", at(0.0, 8.0, 0.0), 256),
    ] {
        let mut builder = builder_on(&library);
        builder.add(&format!("{fixed}.dat"), 4, Pose::IDENTITY, 0).unwrap();
        let near = Pose { position: place.position + Vec3::new(1.5, 1.0, -2.0), ..place };
        let fit = builder.snap(&format!("{held}.dat"), near, 10.0, None).unwrap().expect(why);
        assert!(is_same(fit.pose, place, 0.01) && fit.studs == studs, "{why}: {fit:?}");
    }
}
