//! 100 segments of 16 sides, smoothed 10 times, with no ground: position, normal, UV and indices.

use anyhow::Result;
use meshkiln::ffi::{MK_OBSTACLE_BOX, MK_OBSTACLE_SPHERE, mk_obstacle, mk_pipe_desc, mk_vec3};

use super::{time_beside, time_mesh};
use crate::Bench;
use crate::plugin::{Layout, Mesh, Output, defaults};
use crate::table::Table;
use crate::timing::medians_of;

const ONE: &str = "Pipe, 100 x 16";
const FROM_CSHARP: &str = "Pipe, 100 x 16, called from C#";
const MANY: &str = "Pipes, 200 in one call";
const ROUTED: &str = "Pipe, routed among 100 obstacles";
const SCENES: u64 = 16;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    let pipes = row(bench, 200);
    if bench.wants(FROM_CSHARP) {
        let timed = time_mesh(bench, Layout::Textured, |mesh| mesh.build_pipes(&pipes[..1], &[]));
        let [managed, wrapped] = bench.managed_in_turns(&["pipe"], timed.triangles)?;
        let peer = [("managed C#, without UVs", managed)];
        table.add(ONE, timed.ours, Some(timed.floor), &peer);
        table.add(FROM_CSHARP, wrapped, None, &peer);
    }

    if bench.wants(MANY) {
        let mut twenty = job(bench, &pipes[..20], &[]);
        let build = |mesh: &Mesh| mesh.build_pipes(&pipes, &[]);
        let timed = time_beside(&Mesh::new(&bench.plugin), Layout::Textured, build, [&mut twenty]);
        let peer = [("ten times 20 in one call", timed.peers[0] * 10)];
        table.add(MANY, timed.ours, Some(timed.floor), &peer);
    }
    if bench.wants(ROUTED) {
        time_routes(bench, table, &pipes);
    }
    Ok(())
}

/// Whole routed builds, written out, beside that of `pipes`.
fn time_routes(bench: &Bench, table: &Table, pipes: &[mk_pipe_desc]) {
    let (start, end) = (vector(0.0, 0.0, 0.0), vector(50.0, 0.0, 0.0));
    let routed = [mk_pipe_desc { start, end, routed: 1, ..pipes[0] }];
    let scenes: Vec<_> = (0..SCENES).map(obstacles).collect();
    let mut jobs = vec![job(bench, pipes, &[])];
    jobs.extend(scenes.iter().map(|scene| job(bench, &routed, scene)));
    let mut contenders: Vec<_> = jobs.iter_mut().map(|job| job as &mut dyn FnMut()).collect();
    let mut times = medians_of(&mut contenders);
    let peer = [("200 pipes in one call", times.remove(0))];
    times.sort();
    table.add(&format!("{ROUTED}, the median scene"), times[times.len() / 2], None, &peer);
    table.add(&format!("{ROUTED}, the slowest of {SCENES}"), times[times.len() - 1], None, &peer);
}

/// Builds and writes, on a handle and buffers of its own.
fn job(bench: &Bench, descs: &[mk_pipe_desc], obstacles: &[mk_obstacle]) -> impl FnMut() {
    let (mesh, mut output) = (Mesh::new(&bench.plugin), Output::default());
    move || {
        mesh.build_pipes(descs, obstacles);
        mesh.write(Layout::Textured, &mut output);
    }
}

/// Equal pipes, a metre apart.
pub fn row(bench: &Bench, count: u8) -> Vec<mk_pipe_desc> {
    let pipe = |place: u8| {
        let mut desc = defaults(bench.plugin.mk_pipe_desc_init);
        (desc.segments, desc.sides, desc.smoothing_steps) = (100, 16, 10);
        desc.start.z += f32::from(place);
        desc.end.z += f32::from(place);
        desc
    };
    (0..count).map(pipe).collect()
}

/// Pillars and spheres in a field 42 m long and 20 m wide. Ten stand on the line between the ports.
fn obstacles(seed: u64) -> Vec<mk_obstacle> {
    let mut state = seed;
    let mut random = move |least: f32, most: f32| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (most - least) * (state >> 40) as f32 / (1 << 24) as f32
    };
    let obstacle = |i: u32| {
        let off_the_line = if i < 10 { 0.0 } else { 1.0 };
        let (y, z) = (random(-2.0, 2.0) * off_the_line, random(-10.0, 10.0) * off_the_line);
        let center = vector(random(4.0, 46.0), y, z);
        if i.is_multiple_of(2) {
            let radius = random(0.5, 1.5);
            return mk_obstacle { shape: MK_OBSTACLE_SPHERE, center, radius, ..Default::default() };
        }
        let (x, z, depth) = (random(0.4, 0.9), random(-0.6, 0.6), random(0.5, 1.5));
        mk_obstacle {
            shape: MK_OBSTACLE_BOX,
            center,
            x_axis: vector(x, 0.0, z),
            y_axis: vector(0.0, 10.0, 0.0),
            z_axis: vector(-z * depth, 0.0, x * depth),
            radius: 0.0,
        }
    };
    (0..100).map(obstacle).collect()
}

fn vector(x: f32, y: f32, z: f32) -> mk_vec3 {
    mk_vec3 { x, y, z }
}
