//! A ball of gyroid on 128^3 cells, from the formula to positions, normals and 32-bit indices.

use std::ffi::CStr;
use std::hint::black_box;

use anyhow::{Result, ensure};
use fast_surface_nets::ndshape::ConstShape3u32;
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use meshkiln::ffi::MK_SURFACE_IMPLICIT;

use super::time_beside;
use crate::Bench;
use crate::plugin::{Layout, Mesh, defaults};
use crate::table::Table;

const CELLS: u32 = 128;
const SIDE: u32 = CELLS + 1;

pub const GYROID: &CStr =
    c"max(abs(sin(12x)cos(12y) + sin(12y)cos(12z) + sin(12z)cos(12x)) - 0.3, \
    12(sqrt(x^2 + y^2 + z^2) - 0.9))";

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    let name = "Surface, gyroid ball";
    if !bench.wants(name) {
        return Ok(());
    }
    let mut desc = defaults(bench.plugin.mk_surface_desc_init);
    (desc.kind, desc.formula) = (MK_SURFACE_IMPLICIT, GYROID.as_ptr());
    [desc.cells_x, desc.cells_y, desc.cells_z] = [CELLS as i32; 3];
    [desc.size_x, desc.size_y, desc.size_z] = [2.0; 3];

    let [mut plain, mut tabled] = [(); 2].map(|()| Peer::new());
    let mut as_written = || plain.mesh(Axis::at);
    let mut with_a_table = || {
        let axes: [Axis; SIDE as usize] = std::array::from_fn(Axis::at);
        tabled.mesh(|i| axes[i]);
    };
    let build = |mesh: &Mesh| mesh.build(bench.plugin.mk_surface_build, &desc);
    let mesh = Mesh::new(&bench.plugin);
    let timed = time_beside(&mesh, Layout::LitIndexed, build, [&mut as_written, &mut with_a_table]);

    for peer in [plain, tabled] {
        let ratio = (peer.buffer.indices.len() / 3) as f64 / f64::from(timed.triangles);
        ensure!((ratio - 1.0).abs() < 0.02, "the peer made {ratio} times our triangles");
    }
    let peers = [
        ("compiled Rust and `fast-surface-nets`", timed.peers[0]),
        ("the same, with sines and cosines tabled by hand", timed.peers[1]),
    ];
    table.add(name, timed.ours, Some(timed.floor), &peers);
    Ok(())
}

/// What the field needs of one coordinate.
#[derive(Clone, Copy)]
struct Axis {
    square: f32,
    sin: f32,
    cos: f32,
}

impl Axis {
    fn at(sample: usize) -> Self {
        let coordinate = sample as f32 * (2.0 / CELLS as f32) - 1.0;
        let (sin, cos) = (12.0 * coordinate).sin_cos();
        Self { square: coordinate * coordinate, sin, cos }
    }
}

/// Keeps its buffers from run to run, as our handle does.
struct Peer {
    field: Vec<f32>,
    buffer: SurfaceNetsBuffer,
}

impl Peer {
    fn new() -> Self {
        Self { field: vec![0.0; SIDE.pow(3) as usize], buffer: SurfaceNetsBuffer::default() }
    }

    fn mesh(&mut self, axis: impl Fn(usize) -> Axis) {
        let side = SIDE as usize;
        for (row, values) in self.field.chunks_exact_mut(side).enumerate() {
            let (y, z) = (axis(row % side), axis(row / side));
            for (column, value) in values.iter_mut().enumerate() {
                let x = axis(column);
                let sheet = (x.sin * y.cos + y.sin * z.cos + z.sin * x.cos).abs() - 0.3;
                *value = sheet.max(12.0 * ((x.square + y.square + z.square).sqrt() - 0.9));
            }
        }
        let shape = ConstShape3u32::<SIDE, SIDE, SIDE>;
        surface_nets(black_box(&self.field), &shape, [0; 3], [CELLS; 3], &mut self.buffer);
        black_box(&self.buffer);
    }
}
