//! Simplifying and welding, from a caller's arrays to new ones with no unused vertex.

use std::hint::black_box;

use anyhow::{Result, ensure};
use meshkiln::ffi::*;
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::time_beside;
use crate::Bench;
use crate::plugin::{Layout, Mesh, Output, defaults, must};
use crate::table::Table;

/// A position and a normal.
type Vertex = [f32; 6];

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    let plugin = &bench.plugin;
    let hills = |mesh: &Mesh| {
        let mut desc = defaults(plugin.mk_terrain_desc_init);
        (desc.rows, desc.columns, desc.octaves) = (256, 256, 4);
        (desc.cell_size, desc.height, desc.noise_scale) = (1.0, 30.0, 1.0 / 64.0);
        mesh.build(plugin.mk_terrain_build, &desc);
    };
    let gyroid = |mesh: &Mesh| {
        let mut desc = defaults(plugin.mk_surface_desc_init);
        (desc.kind, desc.formula) = (MK_SURFACE_IMPLICIT, super::implicit::GYROID.as_ptr());
        [desc.cells_x, desc.cells_y, desc.cells_z] = [64; 3];
        [desc.size_x, desc.size_y, desc.size_z] = [2.0; 3];
        mesh.build(plugin.mk_surface_build, &desc);
    };
    for (shape, build) in [("hills", &hills as &dyn Fn(&Mesh)), ("gyroid ball", &gyroid)] {
        let (mesh, mut source) = (Mesh::new(plugin), Output::default());
        build(&mesh);
        mesh.write(Layout::LitIndexed, &mut source);
        let (vertices, triangles) = (source.vertices.as_chunks().0, source.indices.len() / 3);
        for goal in [triangles / 2, triangles / 10] {
            let name = format!("Simplify, {shape}, {triangles} triangles to {goal}");
            if bench.wants(&name) {
                simplify(bench, table, &name, vertices, &source.indices, goal)?;
            }
        }
        let name = format!("Weld, {shape}, {triangles} loose triangles");
        if bench.wants(&name) {
            let soup: Vec<_> = source.indices.iter().map(|&i| vertices[i as usize]).collect();
            weld(bench, table, &name, &soup)?;
        }
    }
    Ok(())
}

fn simplify(
    bench: &Bench,
    table: &Table,
    name: &str,
    vertices: &[Vertex],
    indices: &[u32],
    goal: usize,
) -> Result<()> {
    let plugin = &bench.plugin;
    let mut desc = defaults(plugin.mk_simplify_desc_init);
    desc.triangles = goal as i32;
    let ours = |mesh: &Mesh| {
        read(bench, mesh, vertices, indices);
        // SAFETY: the handle lives as long as `mesh`.
        must(|error| unsafe { (plugin.mk_mesh_simplify)(mesh.handle, &desc, &mut 0.0, error) });
    };
    let adapter =
        VertexDataAdapter::new(meshopt::typed_to_bytes(vertices), size_of::<Vertex>(), 0)?;
    let mut left = 0;
    let mut peer = || {
        let mut kept =
            meshopt::simplify(indices, &adapter, 3 * goal, 1.0, SimplifyOptions::None, None);
        black_box(meshopt::optimize_vertex_fetch(&mut kept, vertices));
        left = kept.len() / 3;
    };
    let timed = time_beside(&Mesh::new(plugin), Layout::LitIndexed, ours, [&mut peer]);
    for left in [left, timed.triangles as usize] {
        ensure!(left.abs_diff(goal) <= goal / 100, "{name}: {left} triangles are left");
    }
    table.add(name, timed.ours, None, &[("`meshopt`, which estimates its error", timed.peers[0])]);
    Ok(())
}

fn weld(bench: &Bench, table: &Table, name: &str, soup: &[Vertex]) -> Result<()> {
    let plugin = &bench.plugin;
    let mut desc = defaults(plugin.mk_weld_desc_init);
    (desc.distance, desc.crease_angle) = (0.0, 0.0);
    let indices: Vec<u32> = (0..soup.len() as u32).collect();
    let ours = |mesh: &Mesh| {
        read(bench, mesh, soup, &indices);
        mesh.build(plugin.mk_mesh_weld, &desc);
    };
    let mut left = 0;
    let mut peer = || {
        let (count, remap) = meshopt::generate_vertex_remap(soup, Some(&indices));
        black_box(meshopt::remap_vertex_buffer(soup, count, &remap));
        black_box(meshopt::remap_index_buffer(Some(&indices), count, &remap));
        left = count;
    };
    let mesh = Mesh::new(plugin);
    let timed = time_beside(&mesh, Layout::LitIndexed, ours, [&mut peer]);
    let own = mesh.info().vertex_count as usize;
    ensure!(left.abs_diff(own) <= own / 100, "{name}: the peer left {left} vertices, and we {own}");
    table.add(name, timed.ours, None, &[("`meshopt`, which compares bytes", timed.peers[0])]);
    Ok(())
}

fn read(bench: &Bench, mesh: &Mesh, vertices: &[Vertex], indices: &[u32]) {
    let field = |attribute, offset: usize| {
        let floats = &vertices.as_flattened()[offset..];
        let (data, size) = (floats.as_ptr().cast_mut().cast(), size_of_val(floats));
        mk_stream { attribute, format: MK_FLOAT32X3, data, size, stride: size_of::<Vertex>() }
    };
    let (data, size) = (indices.as_ptr().cast_mut().cast(), size_of_val(indices));
    let order = mk_stream { attribute: MK_INDEX, format: MK_UINT32, data, size, stride: 4 };
    let streams = [field(MK_POSITION, 0), field(MK_NORMAL, 3), order];
    let counts = (vertices.len() as u32, indices.len() as u32);
    // SAFETY: the handle lives as long as `mesh`, and the streams lie in the two slices.
    must(|error| unsafe {
        (bench.plugin.mk_mesh_read)(mesh.handle, streams.as_ptr(), 3, counts.0, counts.1, error)
    });
}
