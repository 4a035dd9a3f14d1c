//! Models made ready for games.

mod colliders;
mod combining;
mod corpus;
mod groups;
mod levels;
mod merging;
mod scenes;
mod sight;
mod views;

use meshkiln::Scene;
use meshkiln::ldraw::{self, LdrawDesc, Library};

use views::Figure;

#[test]
fn the_judge_of_views_sees_a_lost_part_and_another_colour() {
    let figure = |second: &str| {
        let model = format!("1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat\n{second}");
        let (mut scene, desc) = (Scene::new(), LdrawDesc::default());
        ldraw::load_bytes(&mut scene, &Library::builtin(), "a.ldr", model.as_bytes(), &desc)
            .unwrap();
        Figure::of(&scene)
    };
    let source = figure("1 1 10 -24 10 1 0 0 0 1 0 0 0 1 brick-1x1.dat");
    let views = source.random_views(1, 8, 128);
    assert_eq!(source.compare(&source, &views).any, 0);
    let lost = source.compare(&figure(""), &views);
    assert!(lost.percent(lost.silhouette) > 1.0 && lost.depth > lost.silhouette, "{lost:?}");
    let green = source.compare(&figure("1 2 10 -24 10 1 0 0 0 1 0 0 0 1 brick-1x1.dat"), &views);
    assert!(green.depth == 0 && green.percent(green.any) > 5.0, "{green:?}");
}
