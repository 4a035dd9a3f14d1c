//! The shipped library, loaded as an engine would load it.

use std::ffi::{CStr, c_char};
use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use libloading::Library;
use meshkiln::ffi::*;

/// Declares the functions that the workloads call, with the types that the crate gives them.
macro_rules! plugin {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Plugin {
            $(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        // Fails to compile if a type above is not the function's own.
        const _: Plugin = Plugin { $($name,)* };

        impl Plugin {
            pub fn load(path: &Path) -> Result<Self> {
                // SAFETY: the library is built from the source that the types are checked against,
                // and it is never unloaded.
                unsafe {
                    let library = Box::leak(Box::new(Library::new(path)?));
                    Ok(Self { $($name: *library.get(stringify!($name).as_bytes())?,)* })
                }
            }
        }
    };
}

plugin! {
    mk_mesh_create() -> *mut mk_mesh;
    mk_mesh_destroy(*mut mk_mesh);
    mk_mesh_set_options(*mut mk_mesh, *const mk_options, *mut mk_error) -> i32;
    mk_mesh_get_info(*const mk_mesh, *mut mk_mesh_info, usize) -> i32;
    mk_mesh_write(*const mk_mesh, *const mk_stream, usize, *mut mk_error) -> i32;
    mk_mesh_read(*mut mk_mesh, *const mk_stream, usize, u32, u32, *mut mk_error) -> i32;
    mk_weld_desc_init(*mut mk_weld_desc, usize) -> i32;
    mk_mesh_weld(*mut mk_mesh, *const mk_weld_desc, *mut mk_error) -> i32;
    mk_simplify_desc_init(*mut mk_simplify_desc, usize) -> i32;
    mk_mesh_simplify(*mut mk_mesh, *const mk_simplify_desc, *mut f32, *mut mk_error) -> i32;
    mk_terrain_desc_init(*mut mk_terrain_desc, usize) -> i32;
    mk_terrain_build(*mut mk_mesh, *const mk_terrain_desc, *mut mk_error) -> i32;
    mk_terrain_get_heights(*mut mk_mesh, *const mk_terrain_desc, *mut f32, usize, *mut mk_error) -> i32;
    mk_pipe_desc_init(*mut mk_pipe_desc, usize) -> i32;
    mk_pipe_site_init(*mut mk_pipe_site, usize) -> i32;
    mk_pipe_build(*mut mk_mesh, *const mk_pipe_desc, usize, *const mk_pipe_site, *mut mk_error) -> i32;
    mk_surface_desc_init(*mut mk_surface_desc, usize) -> i32;
    mk_surface_build(*mut mk_mesh, *const mk_surface_desc, *mut mk_error) -> i32;
    mk_voxel_grid_init(*mut mk_voxel_grid, usize) -> i32;
    mk_voxel_desc_init(*mut mk_voxel_desc, usize) -> i32;
    mk_voxel_build(*mut mk_mesh, *const mk_voxel_grid, *const mk_voxel_desc, *mut mk_error) -> i32;
    mk_voxel_world_create() -> *mut mk_voxel_world;
    mk_voxel_world_destroy(*mut mk_voxel_world);
    mk_voxel_world_get_info(*const mk_voxel_world, *mut mk_voxel_world_info, usize) -> i32;
    mk_voxel_world_set(*mut mk_voxel_world, i32, i32, i32, u32, *mut mk_error) -> i32;
    mk_voxel_world_fill_box(*mut mk_voxel_world, *const mk_voxel_box, u32, *mut mk_error) -> i32;
    mk_voxel_world_fill_heights(*mut mk_voxel_world, *const mk_int3, i32, i32, *const f32, usize, *const mk_voxel_stratum, usize, *mut mk_error) -> i32;
    mk_voxel_world_take_changed(*mut mk_voxel_world, *mut mk_int3, usize, *mut usize, *mut mk_error) -> i32;
    mk_voxel_world_build_chunk(*const mk_voxel_world, *const mk_int3, *const mk_voxel_desc, *mut mk_mesh, *mut mk_error) -> i32;
    mk_unwrap_desc_init(*mut mk_unwrap_desc, usize) -> i32;
    mk_mesh_unwrap(*mut mk_mesh, *const mk_unwrap_desc, *mut mk_atlas, usize, *mut mk_error) -> i32;
    mk_options_init(*mut mk_options, usize) -> i32;
    mk_scene_create() -> *mut mk_scene;
    mk_scene_destroy(*mut mk_scene);
    mk_scene_set_options(*mut mk_scene, *const mk_options, *mut mk_error) -> i32;
    mk_scene_get_info(*const mk_scene, *mut mk_scene_info, usize) -> i32;
    mk_scene_get_mesh(*const mk_scene, u32, *mut mk_mesh, *mut *const c_char, *mut mk_error) -> i32;
    mk_scene_flatten(*const mk_scene, *mut mk_mesh, *mut mk_error) -> i32;
    mk_ldraw_desc_init(*mut mk_ldraw_desc, usize) -> i32;
    mk_ldraw_library_open(*const c_char, *mut *mut mk_ldraw_library, *mut mk_error) -> i32;
    mk_ldraw_library_destroy(*mut mk_ldraw_library);
    mk_ldraw_load_file(*mut mk_scene, *const mk_ldraw_library, *const c_char, *const mk_ldraw_desc, *mut mk_error) -> i32;
    mk_builder_create(*const mk_ldraw_library, *const mk_ldraw_desc, *mut *mut mk_builder, *mut mk_error) -> i32;
    mk_builder_destroy(*mut mk_builder);
    mk_builder_open_bytes(*mut mk_builder, *const c_char, *const u8, usize, *mut mk_error) -> i32;
    mk_builder_add(*mut mk_builder, *const c_char, u32, *const mk_transform, u32, *mut u32, *mut mk_error) -> i32;
    mk_builder_remove(*mut mk_builder, u32, *mut mk_error) -> i32;
    mk_builder_snap(*mut mk_builder, *const c_char, *const mk_transform, f32, u32, *mut mk_builder_fit, usize, *mut mk_error) -> i32;
    mk_builder_find_collision(*mut mk_builder, *const c_char, *const mk_transform, u32, *mut u32, *mut mk_error) -> i32;
}

/// A description with its defaults.
pub fn defaults<D>(init: unsafe extern "C" fn(*mut D, usize) -> i32) -> D {
    let mut desc = std::mem::MaybeUninit::uninit();
    // SAFETY: an `_init` call that succeeds has filled the whole struct.
    unsafe {
        assert_eq!(init(desc.as_mut_ptr(), size_of::<D>()), MK_OK);
        desc.assume_init()
    }
}

/// Makes a call that must succeed.
#[track_caller]
pub fn must(call: impl FnOnce(*mut mk_error) -> i32) {
    let mut error = std::mem::MaybeUninit::uninit();
    if call(error.as_mut_ptr()) != MK_OK {
        // SAFETY: a failed call leaves a C string in the message.
        panic!("{:?}", unsafe { CStr::from_ptr((&raw const (*error.as_ptr()).message).cast()) });
    }
}

/// Which streams a workload writes.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Position and normal, interleaved.
    Lit,
    /// The same, and 32-bit indices.
    LitIndexed,
    /// Position, normal and UV, interleaved, and 32-bit indices.
    Textured,
}

/// A caller's buffers.
#[derive(Clone, Default)]
pub struct Output {
    pub vertices: Vec<f32>,
    pub indices: Vec<u32>,
}

impl Output {
    /// The floor: what it costs to fill the buffers with a constant.
    pub fn fill(&mut self) {
        black_box(&mut self.vertices).fill(black_box(1.5));
        black_box(&mut self.indices).fill(black_box(7));
    }
}

/// A mesh handle.
pub struct Mesh<'a> {
    plugin: &'a Plugin,
    pub handle: *mut mk_mesh,
}

impl<'a> Mesh<'a> {
    pub fn new(plugin: &'a Plugin) -> Self {
        // SAFETY: it takes nothing.
        Self { plugin, handle: unsafe { (plugin.mk_mesh_create)() } }
    }

    pub fn on_threads(plugin: &'a Plugin, threads: i32) -> Self {
        let (mesh, mut options) = (Self::new(plugin), defaults(plugin.mk_options_init));
        options.threads = threads;
        // SAFETY: the handle lives as long as `mesh`.
        must(|error| unsafe { (plugin.mk_mesh_set_options)(mesh.handle, &options, error) });
        mesh
    }

    /// Builds `desc`, whose pointers must be good.
    pub fn build<D>(
        &self,
        build: unsafe extern "C" fn(*mut mk_mesh, *const D, *mut mk_error) -> i32,
        desc: &D,
    ) {
        // SAFETY: the handle lives as long as `self`.
        must(|error| unsafe { build(self.handle, desc, error) });
    }

    /// Builds voxels, whose pointers must be good.
    pub fn build_voxels(&self, grid: &mk_voxel_grid, desc: &mk_voxel_desc) {
        // SAFETY: the handle lives as long as `self`.
        must(|error| unsafe { (self.plugin.mk_voxel_build)(self.handle, grid, desc, error) });
    }

    /// Builds pipes, whose pointers must be good, among `obstacles`.
    pub fn build_pipes(&self, descs: &[mk_pipe_desc], obstacles: &[mk_obstacle]) {
        let mut site = defaults(self.plugin.mk_pipe_site_init);
        (site.obstacles, site.obstacle_count) = (obstacles.as_ptr(), obstacles.len());
        // SAFETY: the handle lives as long as `self`.
        must(|error| unsafe {
            (self.plugin.mk_pipe_build)(self.handle, descs.as_ptr(), descs.len(), &site, error)
        });
    }

    pub fn info(&self) -> mk_mesh_info {
        let mut info = mk_mesh_info::default();
        // SAFETY: the handle lives as long as `self`.
        unsafe { (self.plugin.mk_mesh_get_info)(self.handle, &mut info, size_of_val(&info)) };
        info
    }

    /// Sizes `output` for the mesh, and writes it.
    pub fn write(&self, layout: Layout, output: &mut Output) {
        let (floats, indexed) = match layout {
            Layout::Lit => (6, false),
            Layout::LitIndexed => (6, true),
            Layout::Textured => (8, true),
        };
        let info = self.info();
        output.vertices.resize(info.vertex_count as usize * floats, 0.0);
        output.indices.resize(if indexed { info.index_count as usize } else { 0 }, 0);

        let (vertices, bytes) = (output.vertices.as_mut_ptr(), output.vertices.len() * 4);
        let field = |attribute, format, offset: usize| mk_stream {
            attribute,
            format,
            data: vertices.wrapping_add(offset).cast(),
            size: bytes - offset * 4,
            stride: floats * 4,
        };
        let (data, size) = (output.indices.as_mut_ptr().cast(), output.indices.len() * 4);
        let streams = [
            field(MK_POSITION, MK_FLOAT32X3, 0),
            field(MK_NORMAL, MK_FLOAT32X3, 3),
            mk_stream { attribute: MK_INDEX, format: MK_UINT32, data, size, stride: 4 },
            field(MK_UV0, MK_FLOAT32X2, 6),
        ];
        let count = 2 + usize::from(indexed) + usize::from(floats == 8);
        // SAFETY: the handle lives as long as `self`, and the streams lie in `output`.
        must(|error| unsafe {
            (self.plugin.mk_mesh_write)(self.handle, streams.as_ptr(), count, error)
        });
    }
}

impl Drop for Mesh<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing uses the handle after this.
        unsafe { (self.plugin.mk_mesh_destroy)(self.handle) }
    }
}
