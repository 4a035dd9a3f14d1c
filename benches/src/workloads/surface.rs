//! One frame of an animated formula on 128 x 128 cells: position and normal.

use std::ffi::CStr;
use std::hint::black_box;

use anyhow::Result;
use fidget::context::Tree;
use fidget::eval::{Function, MathFunction};
use fidget::jit::JitFunction;
use fidget::shape::{EzShape, Shape};
use fidget::types::Grad;
use fidget::vm::VmFunction;

use super::time_beside;
use crate::Bench;
use crate::plugin::{Layout, Mesh, defaults};
use crate::table::Table;

pub const RIPPLE: &CStr = c"0.1*sin(40*sqrt(x^2+z^2) - t) * exp(-4*(x^2+z^2))";

const SIDE: usize = 129;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    // The peer's y stands for t.
    let (x, t, z) = Tree::axes();
    let squares = x.square() + z.square();
    let bowl = x.square() * 0.8 + z.square() * 0.1;
    let ripple = (squares.sqrt() * 40.0 - t).sin() * 0.1 * (squares * -4.0).exp();
    for (name, managed, formula, tree) in [
        ("Surface, bowl", "bowl", c"0.8*x^2 + 0.1*z^2", bowl),
        ("Surface, ripple", "ripple", RIPPLE, ripple),
    ] {
        if !bench.wants(name) {
            continue;
        }
        let mut desc = defaults(bench.plugin.mk_surface_desc_init);
        desc.formula = formula.as_ptr();
        let build = |mesh: &Mesh| {
            desc.time = (desc.time + 0.01) % 6.0;
            mesh.build(bench.plugin.mk_surface_build, &desc);
        };
        let peers: [&mut dyn FnMut(); 4] = [
            &mut gradients::<JitFunction>(&tree, SIDE),
            &mut gradients::<JitFunction>(&tree, SIDE * SIDE),
            &mut gradients::<VmFunction>(&tree, SIDE),
            &mut gradients::<VmFunction>(&tree, SIDE * SIDE),
        ];
        let timed = time_beside(&Mesh::new(&bench.plugin), Layout::Lit, build, peers);
        let [jit_rows, jit_whole, vm_rows, vm_whole] = timed.peers;
        let peers = [
            ("`fidget` JIT, value and gradient alone", jit_rows.min(jit_whole)),
            ("`fidget` VM, value and gradient alone", vm_rows.min(vm_whole)),
            ("managed C#, without normals", bench.managed(&[managed], timed.triangles)?),
        ];
        table.add(name, timed.ours, Some(timed.floor), &peers);
    }
    Ok(())
}

/// Evaluates `tree` and its gradient over the grid, `batch` points at a time, from ready inputs.
fn gradients<F: Function + MathFunction + Clone>(tree: &Tree, batch: usize) -> impl FnMut() {
    let shape = Shape::<F>::from(tree.clone());
    let (tape, mut evaluator) = (shape.ez_grad_slice_tape(), Shape::<F>::new_grad_slice_eval());
    let at = |i: usize| i as f32 / (SIDE - 1) as f32 - 0.5;
    let xs: Vec<_> = (0..SIDE * SIDE).map(|i| Grad::new(at(i % SIDE), 1.0, 0.0, 0.0)).collect();
    let zs: Vec<_> = (0..SIDE * SIDE).map(|i| Grad::new(at(i / SIDE), 0.0, 0.0, 1.0)).collect();
    let ts = vec![Grad::from(1.5); batch];
    move || {
        for (xs, zs) in xs.chunks(batch).zip(zs.chunks(batch)) {
            black_box(evaluator.eval(&tape, xs, &ts, zs).expect("the slices are equally long"));
        }
    }
}
