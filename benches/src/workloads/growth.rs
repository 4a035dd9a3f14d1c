//! Each kind of work at two sizes, the second ten times the first. A mesh is built and written.

use std::ffi::CStr;

use anyhow::Result;
use meshkiln::ffi::*;

use super::{implicit, ldraw, pipe, surface, terrain, voxels};
use crate::Bench;
use crate::plugin::{Layout, Mesh, Output, defaults, must};
use crate::table::GrowthTable;
use crate::timing::medians_of;

const TORUS: &CStr = c"x = (2 + cos(v)) cos(u); y = sin(v); z = (2 + cos(v)) sin(u)";

pub fn run(bench: &Bench) -> Result<()> {
    let (plugin, table) = (&bench.plugin, GrowthTable::start());
    let grow = |work: &str, sizes: [i32; 2], build: &dyn Fn(&Mesh, i32)| {
        if bench.wants(&format!("Growth, {work}")) {
            time_sizes(bench, &table, work, sizes, build);
        }
    };

    let hills = |mesh: &Mesh, cells| {
        mesh.build(plugin.mk_terrain_build, &terrain::describe(bench, cells));
    };
    grow("Terrain of 256 x 256", [256, 810], &hills);
    grow("Adaptive terrain of 128 x 128", [128, 405], &|mesh, cells| {
        let desc = mk_terrain_desc { max_error: 0.01, ..terrain::describe(bench, cells) };
        mesh.build(plugin.mk_terrain_build, &desc);
    });

    for (work, kind, formula, sizes, size) in [
        ("Ripple of 128 x 128", MK_SURFACE_HEIGHT, surface::RIPPLE, [128, 405], 1.0),
        ("Torus of 128 x 128", MK_SURFACE_PARAMETRIC, TORUS, [128, 405], 1.0),
        ("Gyroid ball of 64^3", MK_SURFACE_IMPLICIT, implicit::GYROID, [64, 138], 2.0),
    ] {
        grow(work, sizes, &|mesh, cells| {
            let mut desc = defaults(plugin.mk_surface_desc_init);
            (desc.kind, desc.formula) = (kind, formula.as_ptr());
            [desc.cells_x, desc.cells_y, desc.cells_z] = [cells; 3];
            [desc.size_x, desc.size_y, desc.size_z] = [size; 3];
            mesh.build(plugin.mk_surface_build, &desc);
        });
    }

    let pipes = pipe::row(bench, 200);
    grow("A pipe of 100 segments", [100, 1000], &|mesh, segments| {
        mesh.build_pipes(&[mk_pipe_desc { segments, ..pipes[0] }], &[]);
    });
    for count in [2, 20] {
        grow(&format!("{count} pipes in one call"), [count, count * 10], &|mesh, count| {
            mesh.build_pipes(&pipes[..count as usize], &[]);
        });
    }

    let cells = [62, 196].map(voxels::hills);
    grow("Greedy voxel hills of 62^3", [0, 1], &|mesh, which| {
        let cells = &cells[which as usize];
        let desc = mk_voxel_desc { greedy: 1, ..defaults(plugin.mk_voxel_desc_init) };
        mesh.build_voxels(&voxels::grid_of(bench, cells), &desc);
    });

    grow("Welding hills of 64 x 64", [64, 202], &|mesh, cells| {
        let desc = mk_terrain_desc { flat_shading: 1, ..terrain::describe(bench, cells) };
        mesh.build(plugin.mk_terrain_build, &desc);
        let desc = mk_weld_desc { crease_angle: 180.0, ..defaults(plugin.mk_weld_desc_init) };
        mesh.build(plugin.mk_mesh_weld, &desc);
    });
    grow("Simplifying them to a half", [64, 202], &|mesh, cells| {
        hills(mesh, cells);
        let desc = defaults(plugin.mk_simplify_desc_init);
        // SAFETY: the handle lives as long as `mesh`.
        must(|error| unsafe { (plugin.mk_mesh_simplify)(mesh.handle, &desc, &mut 0.0, error) });
    });
    grow("Their lightmap UVs", [64, 202], &|mesh, cells| {
        hills(mesh, cells);
        let (desc, no_atlas) = (defaults(plugin.mk_unwrap_desc_init), std::ptr::null_mut());
        // SAFETY: the handle lives as long as `mesh`.
        must(|error| unsafe { (plugin.mk_mesh_unwrap)(mesh.handle, &desc, no_atlas, 0, error) });
    });

    ldraw::growth(bench, &table)
}

/// Times both sizes and both floors in turns.
fn time_sizes(
    bench: &Bench,
    table: &GrowthTable,
    work: &str,
    sizes: [i32; 2],
    build: &dyn Fn(&Mesh, i32),
) {
    let [(mut small, mut small_floor), (mut large, mut large_floor)] = sizes.map(|size| {
        let (mesh, mut output) = (Mesh::new(&bench.plugin), Output::default());
        build(&mesh, size);
        mesh.write(Layout::Textured, &mut output);
        let mut same_size = output.clone();
        let ours = move || {
            build(&mesh, size);
            mesh.write(Layout::Textured, &mut output);
        };
        (ours, move || same_size.fill())
    });
    let times = medians_of(&mut [&mut small, &mut large, &mut small_floor, &mut large_floor]);
    table.add(work, [times[0], times[1]], Some([times[2], times[3]]));
}
