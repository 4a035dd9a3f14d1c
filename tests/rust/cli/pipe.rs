//! `meshkiln pipe`

use std::f64::consts::PI;

use meshkiln::glam::DVec3;

use super::bad_input::assert_refused;
use super::pictures::picture;
use super::read::Triangles;
use super::shell::{Shell, assert_near, bounds_of};

const STRAIGHT: &str = "pipe --from 0,1,-5 --from-dir 0,0,1 --to 0,1,5 --to-dir 0,0,1 --caps";

fn drawn(shell: &Shell, line: &str) -> Triangles {
    shell.run(&format!("{line} -o pipe.glb"));
    Triangles::of_glb(&shell.read("pipe.glb"))
}

#[test]
fn profiles_and_radii_give_their_volumes() {
    let shell = Shell::new();
    let duct = format!("{STRAIGHT} --profile -2,-1,2,-1,2,1,-2,1");
    assert_near(bounds_of(&shell.report(&duct)), [-0.2, 0.9, -5.0], [0.2, 1.1, 5.0], 1e-5);
    assert!((drawn(&shell, &duct).volume() - 0.8).abs() < 1e-4);
    let frustum = drawn(&shell, &format!("{duct} --radii 1,2")).volume();
    assert!((frustum - 0.8 * 7.0 / 3.0).abs() < 1e-3, "{frustum}");
}

#[test]
fn a_rigid_loop_has_the_length_of_its_runs_and_elbows() {
    let square = "pipe --from 0,0,0 --from-dir 1,0,0 --closed --style rigid --sides 256 \
        --via 3,0,0 --via 3,0,6 --via -3,0,6 --via -3,0,0 --bend-radius 1 --tolerance 0.001";
    let length = drawn(&Shell::new(), square).volume() / (PI * 0.01);
    assert!((length - (16.0 + 2.0 * PI)).abs() < 0.05, "{length}");
}

#[test]
fn flanges_stand_out_and_supports_reach_the_ground() {
    let shell = Shell::new();
    let bounds = |flags: &str| bounds_of(&shell.report(&format!("{STRAIGHT} {flags}")));
    assert!(bounds("--flanges").max.x > 0.11 && bounds("").max.x < 0.101);
    let triangles = |flags: &str| drawn(&shell, &format!("{STRAIGHT} {flags}")).0.len();
    assert!(triangles("--flange-spacing 2") > triangles("--flanges"));
    let raised = "--ground 0 --elevation 0.5 --ray-spacing 0.3";
    assert!(
        bounds(raised).min.y > 0.49
            && bounds(&format!("{raised} --support-spacing 2")).min.y <= 0.0
    );
}

#[test]
fn it_keeps_clear_of_obstacles_which_only_a_picture_shows() {
    let shell = Shell::new();
    let line = format!("{STRAIGHT} --sphere 0,1,-2,0.5 --box 0,1,2,2,2,1 --clearance 0.3");
    for corner in drawn(&shell, &line).corners() {
        let outside_box =
            (corner.position - DVec3::new(0.0, 1.0, 2.0)).abs() - DVec3::new(1.0, 1.0, 0.5);
        assert!(outside_box.max(DVec3::ZERO).length() > 0.29);
        assert!(corner.position.distance(DVec3::new(0.0, 1.0, -2.0)) > 0.79);
    }
    let covered =
        |flags: &str| picture(&shell, &format!("{STRAIGHT} --view 0,90 {flags}")).covered();
    let bare = covered("");
    for scenery in ["--sphere 3,1,0,2", "--box 3,1,0,3,3,3", "--ground 0"] {
        assert!(covered(scenery) > 3.0 * bare, "{scenery}");
    }
    assert!(covered("--ground sqrt(-1-x^2)") > 0.0);
}

#[test]
fn bad_flags_are_named() {
    let shell = Shell::new();
    for (flags, words) in [
        ("--profile 1,0,0,1,-1", "--profile"),
        ("--style bendy", "rigid"),
        ("--closed", "--to"),
        ("--support-spacing 2", "--ground"),
        ("--box 1,2,3", "6 numbers"),
        ("--via 0,1,0 --sphere 0,1,0,2", "route"),
    ] {
        assert_refused(&shell, &format!("{STRAIGHT} {flags}"), words);
    }
}
