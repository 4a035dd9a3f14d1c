//! Lightmap UVs at 1024 texels, from a caller's positions, normals and indices to new indices and
//! UVs. We use one thread, and xatlas as many as it likes.

use std::ffi::CString;
use std::mem::MaybeUninit;
use std::path::Path;
use std::process::Command;
use std::ptr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use meshkiln::ffi::*;

use super::ldraw::c_path;
use crate::Bench;
use crate::plugin::{Layout, Mesh, Output, Plugin, defaults, must};
use crate::table::Table;
use crate::timing::medians;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    // The peer is installed along with the real models' own.
    let Some(corpus) = &bench.corpus else { return Ok(()) };
    let (plugin, mesh) = (&bench.plugin, Mesh::new(&bench.plugin));
    let name = "Lightmap UVs, X-wing";
    if bench.wants(name) {
        load_x_wing(plugin, corpus, &mesh)?;
        compare(bench, table, name, &mesh)?;
    }
    let name = "Lightmap UVs, gyroid";
    if bench.wants(name) {
        let formula = CString::new("sin(9x)cos(9y) + sin(9y)cos(9z) + sin(9z)cos(9x)")?;
        let mut desc = defaults(plugin.mk_surface_desc_init);
        (desc.kind, desc.formula) = (MK_SURFACE_IMPLICIT, formula.as_ptr());
        (desc.cells_x, desc.cells_y, desc.cells_z) = (48, 48, 48);
        mesh.build(plugin.mk_surface_build, &desc);
        compare(bench, table, name, &mesh)?;
    }
    Ok(())
}

fn compare(bench: &Bench, table: &Table, name: &str, mesh: &Mesh) -> Result<()> {
    let mut source = Output::default();
    mesh.write(Layout::LitIndexed, &mut source);
    let files = ["unwrap.vertices", "unwrap.indices"].map(|file| bench.scratch.join(file));
    std::fs::write(
        &files[0],
        Vec::from_iter(source.vertices.iter().flat_map(|it| it.to_ne_bytes())),
    )?;
    std::fs::write(
        &files[1],
        Vec::from_iter(source.indices.iter().flat_map(|it| it.to_ne_bytes())),
    )?;

    let mut made = Output::default();
    let atlas = unwrap(&bench.plugin, mesh, &mut source, &mut made);
    let [ours] = medians([&mut || _ = unwrap(&bench.plugin, mesh, &mut source, &mut made)]);

    let mut peer = Command::new(&bench.python);
    peer.args(["-c", include_str!("unwrap.py")]).args(files).arg(atlas.resolution.to_string());
    let output = peer.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let words = str::from_utf8(&output.stdout)?.split_whitespace();
    let numbers = words.map(str::parse::<f64>).collect::<Result<Vec<_>, _>>()?;
    let &[seconds, charts, fill, texels] =
        numbers.first_chunk().context("xatlas said too little")?;

    let with_atlas = |name: &str, charts: f64, fill: f64, texels: f64| {
        format!("{name} ({charts} charts fill {:.0}% of {texels})", fill * 100.0)
    };
    table.add(
        &with_atlas(name, atlas.chart_count.into(), atlas.fill.into(), atlas.resolution.into()),
        ours,
        None,
        &[(&with_atlas("xatlas", charts, fill, texels), Duration::from_secs_f64(seconds))],
    );
    Ok(())
}

/// Reads `source` into `mesh`, unwraps it, and writes its lightmap UVs and indices to `made`.
fn unwrap(plugin: &Plugin, mesh: &Mesh, source: &mut Output, made: &mut Output) -> mk_atlas {
    fn stream<T>(attribute: u32, format: u32, items: &mut [T], stride: usize) -> mk_stream {
        mk_stream {
            attribute,
            format,
            size: size_of_val(items),
            data: items.as_mut_ptr().cast(),
            stride,
        }
    }
    let (vertices, indices) = (source.vertices.len() as u32 / 6, source.indices.len() as u32);
    let positions = stream(MK_POSITION, MK_FLOAT32X3, &mut source.vertices, 24);
    let (data, size) = (positions.data.wrapping_byte_add(12), positions.size - 12);
    let normals = mk_stream { attribute: MK_NORMAL, data, size, ..positions };
    let inputs = [positions, normals, stream(MK_INDEX, MK_UINT32, &mut source.indices, 4)];
    let (desc, mut atlas) = (defaults(plugin.mk_unwrap_desc_init), MaybeUninit::uninit());
    // SAFETY: the handle lives as long as `mesh`, the streams lie in `source` and `made`, and a
    // call that succeeds has filled the atlas.
    unsafe {
        must(|error| {
            (plugin.mk_mesh_read)(mesh.handle, inputs.as_ptr(), 3, vertices, indices, error)
        });
        must(|error| {
            (plugin.mk_mesh_unwrap)(
                mesh.handle,
                &desc,
                atlas.as_mut_ptr(),
                size_of::<mk_atlas>(),
                error,
            )
        });
        made.vertices.resize(mesh.info().vertex_count as usize * 2, 0.0);
        made.indices.resize(indices as usize, 0);
        let outputs = [
            stream(MK_UV1, MK_FLOAT32X2, &mut made.vertices, 8),
            stream(MK_INDEX, MK_UINT32, &mut made.indices, 4),
        ];
        must(|error| (plugin.mk_mesh_write)(mesh.handle, outputs.as_ptr(), 2, error));
        atlas.assume_init()
    }
}

/// Builds every triangle of the model into `mesh`.
fn load_x_wing(plugin: &Plugin, corpus: &Path, mesh: &Mesh) -> Result<()> {
    let zip = c_path(&corpus.join("ldraw/complete.zip"))?;
    let model = c_path(&corpus.join("ldraw/models/30051-1-x-wing-fighter-mini.mpd"))?;
    let (mut library, desc) = (ptr::null_mut(), defaults(plugin.mk_ldraw_desc_init));
    // SAFETY: each handle is used between its creation and its destruction, and the rest are locals.
    unsafe {
        let scene = (plugin.mk_scene_create)();
        must(|error| (plugin.mk_ldraw_library_open)(zip.as_ptr(), &mut library, error));
        must(|error| (plugin.mk_ldraw_load_file)(scene, library, model.as_ptr(), &desc, error));
        must(|error| (plugin.mk_scene_flatten)(scene, mesh.handle, error));
        (plugin.mk_ldraw_library_destroy)(library);
        (plugin.mk_scene_destroy)(scene);
    }
    Ok(())
}
