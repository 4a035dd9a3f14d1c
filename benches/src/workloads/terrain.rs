//! Four octaves of Perlin noise from frequency 1/64: position, normal, UV and 32-bit indices.

use std::hint::black_box;

use anyhow::Result;
use meshkiln::ffi::mk_terrain_desc;
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

use super::time_beside;
use crate::Bench;
use crate::plugin::{Layout, Mesh, Output, defaults, must};
use crate::process::peak_growth;
use crate::table::Table;
use crate::timing::medians;

const FREQUENCY: f32 = 1.0 / 64.0;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    // First, while the allocator has no freed memory to hand back.
    let bytes = bench.wants("Terrain, 2048 x 2048").then(|| bytes_a_vertex(bench, 2048)).flatten();
    heights_alone(bench, table);
    whole_mesh(bench, table, 256, None)?;
    whole_mesh(bench, table, 2048, bytes)?;
    two_threads(bench, table);
    Ok(())
}

pub fn describe(bench: &Bench, cells: i32) -> mk_terrain_desc {
    let mut desc = defaults(bench.plugin.mk_terrain_desc_init);
    (desc.rows, desc.columns, desc.octaves, desc.noise_scale) = (cells, cells, 4, FREQUENCY);
    desc
}

fn quick_noise(side: usize, heights: &mut [f32]) {
    let grid = quick_noise::Grid::<2>::new(side, side);
    let noise = grid.builder::<quick_noise::Fbm, quick_noise::Perlin>();
    noise.octaves(4).frequency(FREQUENCY).amplitude(1.5).fill(black_box(heights));
}

/// 256 x 256 samples, which fill the peer's vectors exactly.
fn heights_alone(bench: &Bench, table: &Table) {
    let name = "Terrain, 256 x 256 heights alone";
    if !bench.wants(name) {
        return;
    }
    let (mesh, desc) = (Mesh::new(&bench.plugin), describe(bench, 255));
    let [mut ours, mut theirs] = [(); 2].map(|()| vec![0.0; 256 * 256]);
    let get = bench.plugin.mk_terrain_get_heights;
    // SAFETY: the handle lives as long as `mesh`, and the capacity is the array's.
    let mut fill =
        || must(|e| unsafe { get(mesh.handle, &desc, ours.as_mut_ptr(), ours.len(), e) });
    let [ours, peer] = medians([&mut fill, &mut || quick_noise(256, &mut theirs)]);
    table.add(name, ours, None, &[("`quick-noise`", peer)]);
}

fn whole_mesh(bench: &Bench, table: &Table, cells: i32, bytes: Option<f64>) -> Result<()> {
    let mut name = format!("Terrain, {cells} x {cells}");
    if !bench.wants(&name) {
        return Ok(());
    }
    let desc = describe(bench, cells);
    let [mut quick, mut plain] = [(); 2].map(|()| PlainMesher::new(cells as usize));
    let fbm = Fbm::<Perlin>::new(0).set_octaves(4).set_frequency(FREQUENCY.into());
    let fbm = fbm.set_lacunarity(2.0);
    let mut with_quick_noise = || {
        quick_noise(quick.side, &mut quick.heights);
        quick.mesh();
    };
    let mut with_noise = || {
        plain.sample(|x, z| (fbm.get([x, z]) as f32 + 1.0) * 1.5);
        plain.mesh();
    };
    let build = |mesh: &Mesh| mesh.build(bench.plugin.mk_terrain_build, &desc);
    let mesh = Mesh::new(&bench.plugin);
    let timed =
        time_beside(&mesh, Layout::Textured, build, [&mut with_quick_noise, &mut with_noise]);
    let managed = bench.managed(&["terrain", &cells.to_string()], timed.triangles)?;
    let peers = [
        ("`quick-noise` and a plain mesher", timed.peers[0]),
        ("`noise` and a plain mesher", timed.peers[1]),
        ("managed C#", managed),
    ];
    name.extend(bytes.map(|bytes| format!(" ({bytes:.1} bytes a vertex beyond the output)")));
    table.add(&name, timed.ours, Some(timed.floor), &peers);
    Ok(())
}

/// The peak memory of three builds and writes, without the output.
fn bytes_a_vertex(bench: &Bench, cells: i32) -> Option<f64> {
    let (mesh, desc) = (Mesh::new(&bench.plugin), describe(bench, cells));
    let mut output = Output::default();
    let grown = peak_growth(|| {
        for _ in 0..3 {
            mesh.build(bench.plugin.mk_terrain_build, &desc);
            mesh.write(Layout::Textured, &mut output);
        }
    })?;
    let output_bytes = (output.vertices.len() + output.indices.len()) * 4;
    Some((grown - output_bytes as f64) / f64::from(mesh.info().vertex_count))
}

fn two_threads(bench: &Bench, table: &Table) {
    let name = "Terrain, 2048 x 2048, two threads";
    if !bench.wants(name) {
        return;
    }
    let desc = describe(bench, 2048);
    let [mut one, mut two] = [1, 2].map(|threads| {
        let (mesh, mut output) = (Mesh::on_threads(&bench.plugin, threads), Output::default());
        move || {
            mesh.build(bench.plugin.mk_terrain_build, &desc);
            mesh.write(Layout::Textured, &mut output);
        }
    });
    let [one, two] = medians([&mut one, &mut two]);
    table.add(name, two, None, &[("meshkiln on one thread", one)]);
}

/// The same mesh by ordinary loops, into buffers that it keeps.
struct PlainMesher {
    side: usize,
    heights: Vec<f32>,
    output: Output,
}

impl PlainMesher {
    fn new(cells: usize) -> Self {
        let side = cells + 1;
        let output =
            Output { vertices: vec![0.0; side * side * 8], indices: vec![0; cells * cells * 6] };
        Self { side, heights: vec![0.0; side * side], output }
    }

    fn sample(&mut self, height: impl Fn(f64, f64) -> f32) {
        for (z, row) in self.heights.chunks_exact_mut(self.side).enumerate() {
            for (x, sample) in row.iter_mut().enumerate() {
                *sample = height(x as f64, z as f64);
            }
        }
    }

    fn mesh(&mut self) {
        let (side, last) = (self.side, self.side - 1);
        let at = |x: usize, z: usize| self.heights[z * side + x];
        for (z, row) in self.output.vertices.chunks_exact_mut(side * 8).enumerate() {
            for (x, vertex) in row.as_chunks_mut().0.iter_mut().enumerate() {
                let fall_x = at(x.saturating_sub(1), z) - at(last.min(x + 1), z);
                let fall_z = at(x, z.saturating_sub(1)) - at(x, last.min(z + 1));
                let scale = 1.0 / (fall_x * fall_x + 4.0 + fall_z * fall_z).sqrt();
                let (u, v) = (x as f32, z as f32);
                *vertex = [u, at(x, z), v, fall_x * scale, 2.0 * scale, fall_z * scale, u, v];
            }
        }
        for (z, row) in self.output.indices.chunks_exact_mut(last * 6).enumerate() {
            for (x, cell) in row.as_chunks_mut().0.iter_mut().enumerate() {
                let (a, b) = ((z * side + x) as u32, ((z + 1) * side + x) as u32);
                *cell = [a, b, a + 1, a + 1, b, b + 1];
            }
        }
        black_box(&self.output);
    }
}
