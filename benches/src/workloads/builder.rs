//! The brick builder: what an edit costs, with its snap and its collision test, as the model grows.

use std::ffi::CStr;
use std::ptr;

use anyhow::Result;
use meshkiln::ffi::*;

use crate::Bench;
use crate::plugin::{Plugin, defaults, must};
use crate::table::Table;
use crate::timing::medians;

const BRICK: &CStr = c"brick-2x4.dat";

/// Courses of bricks, each bonded to the one below.
const COURSES: u32 = 10;

pub fn run(bench: &Bench, table: &Table) -> Result<()> {
    if !bench.wants("Builder") {
        return Ok(());
    }
    let [small, large] = [[20, 25], [50, 100]].map(|size| Block::new(&bench.plugin, size));
    let [in_small, in_large] = medians([&mut small.mason(), &mut large.mason()]);
    let name = "Builder, a brick snapped, added and removed among 50,000";
    table.add(name, in_large, None, &[("the same among 5,000", in_small)]);
    Ok(())
}

/// A builder that holds a solid block of bricks. Its lengths are LDraw units.
struct Block<'a> {
    plugin: &'a Plugin,
    handle: *mut mk_builder,
    /// The bricks of a course, along x and z.
    size: [u32; 2],
}

impl<'a> Block<'a> {
    fn new(plugin: &'a Plugin, size @ [columns, rows]: [u32; 2]) -> Self {
        let line = |index: u32| {
            let (column, row, course) =
                (index % columns, index / columns % rows, index / columns / rows);
            let (x, z) = (column * 80 + course % 2 * 40, row * 40 + course % 2 * 20);
            format!("1 4 {x} -{} {z} 1 0 0 0 1 0 0 0 1 brick-2x4.dat\n", (course + 1) * 24)
        };
        let text: String = (0..columns * rows * COURSES).map(line).collect();
        let (mut desc, mut handle) = (defaults(plugin.mk_ldraw_desc_init), ptr::null_mut());
        desc.scale = 1.0;
        // SAFETY: a null library is the built-in one, and the length is the text's.
        unsafe {
            must(|error| (plugin.mk_builder_create)(ptr::null(), &desc, &mut handle, error));
            let (open, name) = (plugin.mk_builder_open_bytes, c"block.ldr".as_ptr());
            must(|error| open(handle, name, text.as_ptr(), text.len(), error));
        }
        Self { plugin, handle, size }
    }

    /// Each call holds a brick over another place on the top, snaps it, adds it and removes it. The
    /// index hears of both edits within the next collision test or snap.
    fn mason(&self) -> impl FnMut() {
        let (plugin, handle, [columns, rows], mut seed) =
            (self.plugin, self.handle, self.size, 1u32);
        move || {
            let mut next = |range: u32| {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                ((seed >> 8) % range) as f32
            };
            let vector = |x, y, z| mk_vec3 { x, y, z };
            let height = (COURSES * 24 + 27) as f32;
            let pose = mk_transform {
                x_axis: vector(1.0, 0.0, 0.0),
                y_axis: vector(0.0, 1.0, 0.0),
                z_axis: vector(0.0, 0.0, 1.0),
                origin: vector(
                    80.0 + next((columns - 2) * 80),
                    height,
                    40.0 + next((rows - 2) * 40),
                ),
            };
            let mut fit = mk_builder_fit { found: 0, studs: 0, pose };
            let (name, size, mut item, mut met) = (BRICK.as_ptr(), size_of_val(&fit), 0, 0);
            // SAFETY: the handle lives as long as the block, and the size is the fit's.
            unsafe {
                let (snap, find) = (plugin.mk_builder_snap, plugin.mk_builder_find_collision);
                must(|error| snap(handle, name, &pose, 20.0, MK_NO_ITEM, &mut fit, size, error));
                must(|error| {
                    (plugin.mk_builder_add)(handle, name, 1, &fit.pose, 0, &mut item, error)
                });
                must(|error| find(handle, name, &fit.pose, MK_NO_ITEM, &mut met, error));
                must(|error| (plugin.mk_builder_remove)(handle, item, error));
            }
            assert_eq!((fit.studs, met), (8, item));
        }
    }
}

impl Drop for Block<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and is not used again.
        unsafe { (self.plugin.mk_builder_destroy)(self.handle) }
    }
}
