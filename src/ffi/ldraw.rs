//! LDraw models.

use std::ptr;

use libc::{c_char, c_void, size_t};

use super::arguments::{self, Description};
use super::files::deliver;
use super::guard::guard;
use super::library::borrow;
use super::optimize::read_optimize;
use super::{handle, mk_error, mk_ldraw_library, mk_optimize_desc, mk_scene, mk_write_fn};
use crate::ldraw::{self, LdrawDesc, Resolution};
use crate::{Result, Scene};

/// Primitives as each part names them: mostly 16 sides to a circle.
pub const MK_RESOLUTION_STANDARD: u32 = 0;
/// 8 sides, where the library has the choice.
pub const MK_RESOLUTION_LOW: u32 = 1;
/// 48 sides, where the library has the choice.
pub const MK_RESOLUTION_HIGH: u32 = 2;

/// How an LDraw model is loaded.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_ldraw_desc {
    pub size: u32,
    /// Metres to an LDraw unit, of which a brick is 20 a stud and 24 high. Above 0.
    /// Default 0.0004, the real size. At 0.018 a minifigure is 1.8 m tall.
    pub scale: f32,
    /// How much smaller each part is made along each of its axes, in LDraw units, so that seams
    /// show. From 0 to 10; real bricks have 0.5. Default 0.
    pub gap: f32,
    /// An MK_RESOLUTION_ constant. Default MK_RESOLUTION_STANDARD.
    pub resolution: u32,
    /// Not 0 to give studs the library's logo. Default 0.
    pub stud_logos: u32,
    /// Not 0 to give each mesh its edge lines, as MK_LINES submeshes. Default 0.
    pub edge_lines: u32,
    /// Not 0 to use !TEXMAP images, in place of their fallback geometry. Default 1.
    pub textures: u32,
    /// Not 0 to give MK_UV2 the plastic's thickness, in LDraw units, and ambient occlusion. Each
    /// part shades itself, or the whole model does if it is optimised. Default 0.
    pub bake: u32,
    /// How the model is made ready for a game. Default null: each part is a node, with all its
    /// triangles.
    pub optimize: *const mk_optimize_desc,
}

/// Sets `desc` to the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_desc_init(desc: *mut mk_ldraw_desc, size: size_t) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { arguments::init(desc, size) }
}

/// Loads an .ldr, .mpd, .dat or Studio .io file, or a pack, into `scene`. What it places is looked
/// for in the file itself, in its folder, and then in `library`. A null library is the few built-in bricks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_load_file(
    scene: *mut mk_scene,
    library: *const mk_ldraw_library,
    path: *const c_char,
    desc: *const mk_ldraw_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (library, path) = (borrow(library)?, arguments::path(path)?);
            load(scene, desc, |scene, desc| ldraw::load_file(scene, &library, path, desc))
        })
    }
}

/// Loads a model from memory into `scene`. `name` stands for it in messages. What it places is
/// looked for in its own blocks, and then in `library`. A null library is the few built-in bricks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_load_bytes(
    scene: *mut mk_scene,
    library: *const mk_ldraw_library,
    name: *const c_char,
    bytes: *const u8,
    length: size_t,
    desc: *const mk_ldraw_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (library, name) = (borrow(library)?, arguments::text(name, "name")?);
            let bytes = arguments::array(bytes, length, "bytes")?;
            load(scene, desc, |scene, desc| ldraw::load_bytes(scene, &library, name, bytes, desc))
        })
    }
}

/// As mk_ldraw_load_file, and then hands `write` a pack: a zip of the model with just the parts,
/// images and colours that the load used. A pack loads with no library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_pack_file(
    scene: *mut mk_scene,
    library: *const mk_ldraw_library,
    path: *const c_char,
    desc: *const mk_ldraw_desc,
    write: mk_write_fn,
    user: *mut c_void,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let (library, path) = (borrow(library)?, arguments::path(path)?);
            load(scene, desc, |scene, desc| {
                let mut loaded = Scene::new();
                loaded.set_options(scene.options().clone())?;
                deliver(write, user, || ldraw::pack_file(&mut loaded, &library, path, desc))?;
                *scene = loaded;
                Ok(())
            })
        })
    }
}

/// Loads a small built-in model into `scene`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_ldraw_load_sample(
    scene: *mut mk_scene,
    desc: *const mk_ldraw_desc,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || load(scene, desc, ldraw::load_sample)) }
}

/// # Safety
/// The header's rules for pointers.
unsafe fn load(
    scene: *mut mk_scene,
    desc: *const mk_ldraw_desc,
    body: impl FnOnce(&mut Scene, &LdrawDesc) -> Result<()>,
) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        let desc = arguments::description(desc)?.convert()?;
        handle::change(scene, |scene| body(scene, &desc))
    }
}

// SAFETY: it begins with its size, and holds numbers and a nullable pointer with no gaps.
unsafe impl Description for mk_ldraw_desc {
    const NAME: &str = "mk_ldraw_desc";
    const FIRST_WIDE_FIELD: usize = std::mem::offset_of!(Self, optimize);

    fn defaults() -> Self {
        let desc = LdrawDesc::default();
        Self {
            size: 0,
            scale: desc.scale,
            gap: desc.gap,
            resolution: desc.resolution as u32,
            stud_logos: desc.stud_logos.into(),
            edge_lines: desc.edge_lines.into(),
            textures: desc.textures.into(),
            bake: desc.bake.into(),
            optimize: ptr::null(),
        }
    }
}

impl mk_ldraw_desc {
    /// # Safety
    /// `optimize` keeps the header's rules for pointers.
    pub(super) unsafe fn convert(self) -> Result<LdrawDesc> {
        let resolutions = [Resolution::Standard, Resolution::Low, Resolution::High];
        Ok(LdrawDesc {
            scale: self.scale,
            gap: self.gap,
            resolution: arguments::choice(&resolutions, self.resolution, "ldraw: resolution")?,
            stud_logos: self.stud_logos != 0,
            edge_lines: self.edge_lines != 0,
            textures: self.textures != 0,
            bake: self.bake != 0,
            // SAFETY: the caller's promise.
            optimize: unsafe { read_optimize(self.optimize) }?,
            ..Default::default()
        })
    }
}
