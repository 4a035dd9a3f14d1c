//! Builds a tower of the built-in bricks, and saves it: `cargo run --example tower -- tower.mpd`.

use std::path::Path;

use meshkiln::glam::Vec3;
use meshkiln::ldraw::{Builder, LdrawDesc, Library, Pose};

const BRICK_HEIGHT: f32 = 24.0;
const INHERITED: u32 = 16;

fn main() -> meshkiln::Result<()> {
    // At scale 1, lengths are LDraw units: a stud is 20.
    let desc = LdrawDesc { scale: 1.0, ..LdrawDesc::default() };
    let mut builder = Builder::new(&Library::builtin(), &desc)?;

    let wall = |z| Pose::at(Vec3::new(0.0, 0.0, z));
    let front = builder.add("brick-1x4.dat", INHERITED, wall(-30.0), 0)?;
    let back = builder.add("brick-1x4.dat", INHERITED, wall(30.0), 0)?;
    let ground_floor = builder.group(&[front, back], "two walls.ldr")?;
    builder.set_color(ground_floor, 4)?;

    // The submodel's origin is its front wall. Each floor lies across the one below.
    for (floor, color) in [(1, 14), (2, 1), (3, 2)] {
        let turn = [0.0, (floor % 2) as f32, 0.0, 1.0];
        let mut pose = Pose::from_trs(Vec3::Y * BRICK_HEIGHT * floor as f32, turn, Vec3::ONE);
        pose.position += pose.axes * wall(-30.0).position;
        builder.add("two walls.ldr", color, pose, floor)?;
    }
    builder.add_comment("A roof goes here", 4)?;

    let path = std::env::args_os().nth(1).unwrap_or("tower.mpd".into());
    builder.save_file(Path::new(&path))
}
