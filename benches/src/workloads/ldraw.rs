//! A cold load on two threads, from a library in the page cache: the library is opened anew,
//! and each part's positions, normals and indices are written.

use std::ffi::{CStr, CString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr;
use std::time::Duration;

use anyhow::{Result, ensure};
use meshkiln::ffi::mk_scene_info;

use crate::Bench;
use crate::plugin::{Layout, Mesh, Output, Plugin, defaults, must};
use crate::process::{median_time, peak_megabytes};
use crate::table::{GrowthTable, Table};
use crate::timing::medians;

const MODELS: [(&str, &str); 5] = [
    ("X-wing", "30051-1-x-wing-fighter-mini"),
    ("Eiffel Tower", "21019-1-eiffel-tower"),
    ("Tower Bridge", "10214-1-tower-bridge"),
    ("Star Destroyer", "10030-1-imperial-star-destroyer-ucs"),
    ("Millennium Falcon", "10179-1-millennium-falcon-ucs"),
];

/// Prints the median seconds of `ldr_tools`, the Rust core of ldraw2mesh, without Python's start.
const TIME_PEER: &str = "import statistics, sys, timeit; from ldraw2mesh.convert import load_scene; \
    load = lambda: load_scene(sys.argv[1], ldraw_library=sys.argv[2]); \
    print(statistics.median(timeit.repeat(load, number=1, repeat=9)))";

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    let Some(corpus) = &bench.corpus else { return Ok(()) };
    let zip = corpus.join("ldraw/complete.zip");
    for (name, file) in MODELS {
        let name = format!("LDraw, {name}");
        if bench.wants(&name) {
            let model = corpus.join(format!("ldraw/models/{file}.mpd"));
            let folder = unpacked(&zip, &bench.scratch)?.join("ldraw");
            time_loads(bench, table, &name, &model, [&folder, &zip])?;
            time_conversion(bench, table, &name, &model, &folder, &[])?;
        }
    }
    for (how, flags) in [
        ("optimised", ["--optimize"].as_slice()),
        ("baked", &["--bake"]),
        ("optimised and baked", &["--optimize", "--bake"]),
    ] {
        let name = format!("LDraw, Tower Bridge {how}");
        if bench.wants(&name) {
            let model = corpus.join(format!("ldraw/models/{}.mpd", MODELS[2].1));
            let folder = unpacked(&zip, &bench.scratch)?.join("ldraw");
            time_conversion(bench, table, &name, &model, &folder, flags)?;
        }
    }
    Ok(())
}

/// Whole processes, on a set that is placed again and again.
pub fn growth(bench: &Bench, table: &GrowthTable) -> Result<()> {
    let Some(corpus) = &bench.corpus else { return Ok(()) };
    for (work, file, copies, flags) in [
        ("Loading 12 Tower Bridges", MODELS[2].1, 12, [].as_slice()),
        ("Optimising 2 X-wings", MODELS[0].1, 2, &["--optimize"]),
    ] {
        if !bench.wants(&format!("Growth, {work}")) {
            continue;
        }
        let set = std::fs::read(corpus.join(format!("ldraw/models/{file}.mpd")))?;
        std::fs::write(bench.scratch.join("set.mpd"), set)?;
        let [small, large] = [copies, copies * 10].map(|copies| {
            let line = |i: i32| format!("1 16 {} 0 0 1 0 0 0 1 0 0 0 1 set.mpd\n", i * 700);
            let model = bench.scratch.join("copies.ldr");
            std::fs::write(&model, (0..copies).map(line).collect::<String>())?;
            let mut command = ours(bench, &model, &corpus.join("ldraw/complete.zip"));
            anyhow::Ok((median_time(command.args(flags))?, peak_megabytes(&command)))
        });
        let ((small, small_peak), (large, large_peak)) = (small?, large?);
        let peaks =
            small_peak.zip(large_peak).map(|(a, b)| format!(" (peak {a:.0} and {b:.0} MB)"));
        table.add(&format!("{work}{}", peaks.unwrap_or_default()), [small, large], None);
    }
    Ok(())
}

fn time_loads(
    bench: &Bench,
    table: &Table,
    name: &str,
    model: &Path,
    [folder, zip]: [&Path; 2],
) -> Result<()> {
    let output = peer(bench).args(["-c", TIME_PEER]).arg(model).arg(folder).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let peers = [(
        "`ldr_tools`, from the folder",
        Duration::from_secs_f64(str::from_utf8(&output.stdout)?.trim().parse()?),
    )];

    let model = c_path(model)?;
    for (source, library) in [("folder", c_path(folder)?), ("zip", c_path(zip)?)] {
        let mut outputs = Vec::new();
        load(&bench.plugin, &library, &model, &mut outputs);
        let [ours] = medians([&mut || load(&bench.plugin, &library, &model, &mut outputs)]);
        table.add(&format!("{name}, {source}"), ours, None, &peers);
    }
    Ok(())
}

/// Whole processes. We get `flags` too, while the peer only ever converts.
fn time_conversion(
    bench: &Bench,
    table: &Table,
    name: &str,
    model: &Path,
    folder: &Path,
    flags: &[&str],
) -> Result<()> {
    let glb = bench.scratch.join("model.glb");
    let (mut ours, mut theirs) = (ours(bench, model, folder), peer(bench));
    ours.args(flags).arg("-o").arg(&glb);
    theirs.args(["-c", "import sys; from ldraw2mesh.cli import main; sys.exit(main())"]);
    theirs.arg(model).arg("--ldraw-library").arg(folder).arg("-o").arg(&glb);
    let (name, peers) = (
        with_peak(&format!("{name}, to .glb"), &ours),
        [("`ldraw2mesh`", median_time(&mut theirs)?)],
    );
    table.add(&name, median_time(&mut ours)?, None, &peers);
    Ok(())
}

fn ours(bench: &Bench, model: &Path, library: &Path) -> Command {
    let mut command = Command::new(&bench.command);
    command.arg("ldraw").arg(model).args(["--threads", "2", "--library"]).arg(library);
    command
}

fn peer(bench: &Bench) -> Command {
    let mut command = Command::new(&bench.python);
    command.env("RAYON_NUM_THREADS", "2");
    command
}

fn with_peak(name: &str, command: &Command) -> String {
    peak_megabytes(command).map_or(name.into(), |peak| format!("{name} (peak {peak:.0} MB)"))
}

pub fn c_path(path: &Path) -> Result<CString> {
    Ok(CString::new(path.to_string_lossy().as_bytes())?)
}

fn unpacked(zip: &Path, scratch: &Path) -> Result<PathBuf> {
    let (folder, partial) = (scratch.join("library"), scratch.join("library.partial"));
    if !folder.exists() {
        zip::ZipArchive::new(File::open(zip)?)?.extract(&partial)?;
        std::fs::rename(partial, &folder)?;
    }
    Ok(folder)
}

fn load(plugin: &Plugin, library_path: &CStr, model: &CStr, outputs: &mut Vec<Output>) {
    let (mut options, desc) =
        (defaults(plugin.mk_options_init), defaults(plugin.mk_ldraw_desc_init));
    options.threads = 2;
    let (mut library, mut info, mesh) =
        (ptr::null_mut(), mk_scene_info::default(), Mesh::new(plugin));
    // SAFETY: each handle is used between its creation and its destruction, and the rest are locals.
    unsafe {
        let scene = (plugin.mk_scene_create)();
        must(|error| (plugin.mk_scene_set_options)(scene, &options, error));
        must(|error| (plugin.mk_ldraw_library_open)(library_path.as_ptr(), &mut library, error));
        must(|error| (plugin.mk_ldraw_load_file)(scene, library, model.as_ptr(), &desc, error));
        (plugin.mk_scene_get_info)(scene, &mut info, size_of_val(&info));
        assert_eq!(info.missing_count, 0);
        outputs.resize_with(info.mesh_count as usize, Output::default);
        for (index, output) in (0..).zip(outputs) {
            must(|error| {
                (plugin.mk_scene_get_mesh)(scene, index, mesh.handle, ptr::null_mut(), error)
            });
            mesh.write(Layout::LitIndexed, output);
        }
        (plugin.mk_ldraw_library_destroy)(library);
        (plugin.mk_scene_destroy)(scene);
    }
}
