//! One file a generator.

mod builder;
mod edit;
pub mod growth;
mod implicit;
mod ldraw;
mod pipe;
mod surface;
mod terrain;
mod unwrap;
mod voxel_peers;
mod voxel_world;
mod voxels;

use std::time::Duration;

use anyhow::Result;

use crate::Bench;
use crate::plugin::{Layout, Mesh, Output};
use crate::table::Table;
use crate::timing::medians_of;

pub const ALL: [fn(&Bench, &Table) -> Result<()>; 10] = [
    terrain::run,
    surface::run,
    implicit::run,
    pipe::run,
    voxels::run,
    voxel_world::run,
    ldraw::run,
    builder::run,
    edit::run,
    unwrap::run,
];

/// What a warm handle takes to build and write a mesh.
struct Timed<const PEERS: usize> {
    ours: Duration,
    floor: Duration,
    peers: [Duration; PEERS],
    triangles: u32,
}

fn time_mesh(bench: &Bench, layout: Layout, build: impl FnMut(&Mesh)) -> Timed<0> {
    time_beside(&Mesh::new(&bench.plugin), layout, build, [])
}

/// Times `mesh`, its floor and its peers in turns.
fn time_beside<const PEERS: usize>(
    mesh: &Mesh,
    layout: Layout,
    mut build: impl FnMut(&Mesh),
    peers: [&mut dyn FnMut(); PEERS],
) -> Timed<PEERS> {
    let mut output = Output::default();
    build(mesh);
    mesh.write(layout, &mut output);
    let mut same_size = output.clone();
    let mut ours = || {
        build(mesh);
        mesh.write(layout, &mut output);
    };
    let mut floor = || same_size.fill();
    let mut contenders: Vec<&mut dyn FnMut()> = vec![&mut ours, &mut floor];
    contenders.extend(peers.into_iter().map(|peer| peer as &mut dyn FnMut()));
    let times = medians_of(&mut contenders);
    let peers = std::array::from_fn(|i| times[2 + i]);
    Timed { ours: times[0], floor: times[1], peers, triangles: mesh.info().index_count / 3 }
}
