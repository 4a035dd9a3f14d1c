//! Voxel worlds: what an edit costs as the world grows, and what fills cost in time and memory.

use anyhow::Result;
use meshkiln::ffi::*;

use crate::Bench;
use crate::plugin::{Layout, Mesh, Output, Plugin, defaults, must};
use crate::table::Table;
use crate::timing::medians;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    if !bench.wants("Voxel world") {
        return Ok(());
    }
    let plugin = &bench.plugin;
    let [small, large] =
        [512, 1620].map(|side| World::of_hills(plugin, side, &hills(plugin, side)));
    let [in_small, in_large] = medians([&mut small.digger(), &mut large.digger()]);
    let peer = ("the same in 1,620 x 1,620", in_large);
    table.add("Voxel world, an edit and its remesh in 512 x 512", in_small, None, &[peer]);

    let heights = hills(plugin, 512);
    let fills: [(&str, &dyn Fn() -> _); 4] = [
        ("empty", &|| World::new(plugin)),
        ("a box of 4,096^3", &|| World::of_box(plugin, 0)),
        ("the box off the chunks' grid", &|| World::of_box(plugin, 7)),
        ("hills of 512 x 512", &|| World::of_hills(plugin, 512, &heights)),
    ];
    for (name, fill) in fills {
        let [time] = medians([&mut || drop(fill())]);
        let kilobytes = fill().bytes().div_ceil(1000);
        table.add(&format!("Voxel world, {name} ({kilobytes} KB)"), time, None, &[]);
    }
    Ok(())
}

fn hills(plugin: &Plugin, side: i32) -> Vec<f32> {
    let (mesh, mut desc) = (Mesh::new(plugin), defaults(plugin.mk_terrain_desc_init));
    (desc.columns, desc.rows) = (side - 1, side - 1);
    (desc.height, desc.noise_scale, desc.octaves) = (96.0, 0.01, 4);
    let mut heights = vec![0.0; (side * side) as usize];
    // SAFETY: the handle lives as long as `mesh`, and the length is the array's.
    must(|error| unsafe {
        (plugin.mk_terrain_get_heights)(
            mesh.handle,
            &desc,
            heights.as_mut_ptr(),
            heights.len(),
            error,
        )
    });
    heights
}

/// A world handle, which lives as long as this does.
struct World<'a> {
    plugin: &'a Plugin,
    handle: *mut mk_voxel_world,
}

impl<'a> World<'a> {
    fn new(plugin: &'a Plugin) -> Self {
        // SAFETY: it takes nothing.
        Self { plugin, handle: unsafe { (plugin.mk_voxel_world_create)() } }
    }

    fn of_box(plugin: &'a Plugin, first: i32) -> Self {
        let world = Self::new(plugin);
        let region = mk_voxel_box { min: [first; 3].into(), size: [4096; 3].into() };
        // SAFETY: the handle is live.
        must(|error| unsafe { (plugin.mk_voxel_world_fill_box)(world.handle, &region, 1, error) });
        world
    }

    /// Grass and earth on stone.
    fn of_hills(plugin: &'a Plugin, side: i32, heights: &[f32]) -> Self {
        let strata =
            [(1, 2), (3, 3), (1, 4)].map(|(depth, value)| mk_voxel_stratum { depth, value });
        let (world, origin) = (Self::new(plugin), mk_int3::default());
        let (fill, count) = (plugin.mk_voxel_world_fill_heights, heights.len());
        // SAFETY: the handle is live, and the lengths are the arrays'.
        must(|error| unsafe {
            fill(
                world.handle,
                &origin,
                side,
                side,
                heights.as_ptr(),
                count,
                strata.as_ptr(),
                3,
                error,
            )
        });
        world
    }

    fn bytes(&self) -> u64 {
        let mut info = mk_voxel_world_info { bytes: 0, budget: 0, changed_count: 0 };
        let size = size_of_val(&info);
        // SAFETY: the handle is live.
        unsafe { (self.plugin.mk_voxel_world_get_info)(self.handle, &mut info, size) };
        info.bytes
    }

    fn take_changed(&self) -> Option<mk_int3> {
        let (mut chunk, mut count) = (mk_int3::default(), 0);
        // SAFETY: the handle is live.
        must(|error| unsafe {
            (self.plugin.mk_voxel_world_take_changed)(self.handle, &mut chunk, 1, &mut count, error)
        });
        (count == 1).then_some(chunk)
    }

    /// Each call digs or refills one cell, and builds and writes the chunks that this changes.
    fn digger(&self) -> impl FnMut() {
        while self.take_changed().is_some() {}
        let (plugin, mut value) = (self.plugin, 4);
        let (mesh, mut output) = (Mesh::new(plugin), Output::default());
        let mut desc = defaults(plugin.mk_voxel_desc_init);
        (desc.greedy, desc.occlusion) = (1, 1);
        move || {
            value = 4 - value;
            // SAFETY: the handle is live.
            must(|error| unsafe {
                (plugin.mk_voxel_world_set)(self.handle, 200, 40, 200, value, error)
            });
            while let Some(chunk) = self.take_changed() {
                // SAFETY: both handles are live.
                must(|error| unsafe {
                    (plugin.mk_voxel_world_build_chunk)(
                        self.handle,
                        &chunk,
                        &desc,
                        mesh.handle,
                        error,
                    )
                });
                mesh.write(Layout::Textured, &mut output);
            }
        }
    }
}

impl Drop for World<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing uses the handle after this.
        unsafe { (self.plugin.mk_voxel_world_destroy)(self.handle) }
    }
}
