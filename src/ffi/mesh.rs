//! The mesh handle: what it holds, writing it out, and reading one in.

use std::ptr;
use std::sync::RwLock;

use libc::{c_char, c_void, size_t};

use super::arguments::{self, choice, item, write_struct, write_value};
use super::guard::guard;
use super::handle::{self, Handle};
use super::options::read_options;
use super::{mk_bounds, mk_error, mk_options};
use crate::mesh::Stream;
use crate::{Attribute, Buffers, Error, Format, Inputs, Mesh, Result};

/// MK_FLOAT32X3.
pub const MK_POSITION: u32 = 0;
/// MK_FLOAT32X3, of length 1.
pub const MK_NORMAL: u32 = 1;
/// MK_FLOAT32X4: the direction in which U grows, and the sign of the bitangent.
pub const MK_TANGENT: u32 = 2;
/// MK_UNORM8X4 or MK_FLOAT32X4: sRGB and alpha.
pub const MK_COLOR: u32 = 3;
/// MK_FLOAT32X2, into a texture or a palette.
pub const MK_UV0: u32 = 4;
/// MK_FLOAT32X2, into a lightmap.
pub const MK_UV1: u32 = 5;
/// MK_FLOAT32X2: a texture layer, or a baked brick's thickness in LDraw units; and the share of
/// light that is shut out.
pub const MK_UV2: u32 = 6;
/// MK_FLOAT32X2: reserved.
pub const MK_UV3: u32 = 7;
/// MK_UINT32, or MK_UINT16 for up to 65,535 vertices. Indices lie side by side.
pub const MK_INDEX: u32 = 31;

/// Two floats.
pub const MK_FLOAT32X2: u32 = 0;
/// Three floats.
pub const MK_FLOAT32X3: u32 = 1;
/// Four floats.
pub const MK_FLOAT32X4: u32 = 2;
/// Four bytes, in which 255 stands for 1.
pub const MK_UNORM8X4: u32 = 3;
/// Indices of 16 bits.
pub const MK_UINT16: u32 = 4;
/// Indices of 32 bits.
pub const MK_UINT32: u32 = 5;

/// Three indices to a triangle.
pub const MK_TRIANGLES: u32 = 0;
/// Two indices to a line.
pub const MK_LINES: u32 = 1;

/// A mesh that any generator can build, again and again. Keep it: a rebuild reuses its memory.
pub struct mk_mesh(RwLock<Mesh>);

impl Handle for mk_mesh {
    const NAME: &str = "mesh";
    type Value = Mesh;

    fn lock(&self) -> &RwLock<Mesh> {
        &self.0
    }
}

/// Where one attribute, or the indices, are to go or are found. No alignment is needed.
/// It never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mk_stream {
    /// MK_POSITION to MK_UV3, or MK_INDEX.
    pub attribute: u32,
    /// One that the attribute takes.
    pub format: u32,
    /// The place of the first item.
    pub data: *mut c_void,
    /// The bytes from `data` to the end of the buffer.
    pub size: size_t,
    /// The bytes from one item to the next. 0 stands for the size of an item.
    pub stride: size_t,
}

/// What a mesh holds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_mesh_info {
    pub vertex_count: u32,
    pub index_count: u32,
    /// An empty mesh has none.
    pub submesh_count: u32,
    pub warning_count: u32,
    /// `1 << attribute` for each that the generator gave. Any other is written with a neutral value.
    pub attributes: u32,
    /// Stays the same while the indices and the vertex count do. If a rebuild left it unchanged,
    /// only the vertices need writing again.
    pub topology: u32,
    pub bounds: mk_bounds,
}

/// A range of indices that is drawn with one material.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct mk_submesh {
    /// MK_TRIANGLES or MK_LINES.
    pub primitive: u32,
    pub first_index: u32,
    /// The indices count from the mesh's first vertex, not from `first_vertex`.
    pub index_count: u32,
    /// The start of a range of vertices that holds all that it uses.
    pub first_vertex: u32,
    pub vertex_count: u32,
    /// In a flattened scene, the index of its material in that scene. For voxels, an MK_BLOCK_
    /// constant. After mk_mesh_set_submeshes, its place in that list. Otherwise 0.
    pub material: u32,
    pub bounds: mk_bounds,
}

/// A new, empty mesh.
#[unsafe(no_mangle)]
pub extern "C" fn mk_mesh_create() -> *mut mk_mesh {
    mk_mesh(RwLock::default()).into_raw()
}

/// Frees a mesh. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_destroy(mesh: *mut mk_mesh) {
    // SAFETY: the header's rules for pointers.
    unsafe { handle::destroy(mesh) }
}

/// Changes a mesh's options. A new space holds for what is already built, too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_set_options(
    mesh: *mut mk_mesh,
    options: *const mk_options,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || handle::change(mesh, |mesh| mesh.set_options(read_options(options)?)))
    }
}

/// Tells what a mesh holds. `size` is `sizeof *info`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_get_info(
    mesh: *const mk_mesh,
    info: *mut mk_mesh_info,
    size: size_t,
) -> i32 {
    let describe = |mesh: &Mesh| {
        Ok(mk_mesh_info {
            vertex_count: mesh.vertex_count() as u32,
            index_count: mesh.index_count() as u32,
            submesh_count: mesh.submeshes().len() as u32,
            warning_count: mesh.warnings().len() as u32,
            attributes: mesh.outline().attributes.0,
            topology: mesh.topology(),
            bounds: mesh.bounds().into(),
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(ptr::null_mut(), || {
            write_struct(handle::read(mesh, describe)?, info, size, "mk_mesh_info")
        })
    }
}

/// Describes one submesh. `size` is `sizeof *submesh`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_get_submesh(
    mesh: *const mk_mesh,
    index: u32,
    submesh: *mut mk_submesh,
    size: size_t,
    error: *mut mk_error,
) -> i32 {
    let describe = |mesh: &Mesh| {
        let submesh = item(&mesh.outline().submeshes, index, "submesh")?;
        Ok(mk_submesh {
            primitive: submesh.primitive as u32,
            first_index: submesh.first_index,
            index_count: submesh.index_count,
            first_vertex: submesh.first_vertex,
            vertex_count: submesh.vertex_count,
            material: submesh.material,
            bounds: mesh.options().space.bounds_out(submesh.bounds).into(),
        })
    };
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || write_struct(handle::read(mesh, describe)?, submesh, size, "mk_submesh"))
    }
}

/// Gives one warning of the last good build. The text lasts until the mesh is changed or destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_get_warning(
    mesh: *const mk_mesh,
    index: u32,
    text: *mut *const c_char,
    error: *mut mk_error,
) -> i32 {
    let find = |mesh: &Mesh| Ok(item(mesh.warnings(), index, "warning")?.as_c_ptr());
    // SAFETY: the header's rules for pointers.
    unsafe { guard(error, || write_value(handle::read(mesh, find)?, text, "text")) }
}

/// Writes a mesh into your buffers: any attributes and the indices, interleaved or apart. Bytes that
/// no stream names are not touched, and nothing is read back. If any stream does not fit, nothing
/// is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_write(
    mesh: *const mk_mesh,
    streams: *const mk_stream,
    stream_count: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers, which cover the memory that each stream names.
    unsafe {
        guard(error, || {
            let buffers = buffers_of(streams, stream_count, "write")?;
            handle::read(mesh, |mesh| mesh.write(buffers))
        })
    }
}

/// Makes a mesh a copy of your own, as one submesh of triangles. It is the reverse of mk_mesh_write:
/// the streams are in the mesh's space, in any layout, and are only read. MK_POSITION and MK_INDEX
/// are needed. Colours are rounded to bytes. If anything is wrong, the last mesh stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_read(
    mesh: *mut mk_mesh,
    streams: *const mk_stream,
    stream_count: size_t,
    vertex_count: u32,
    index_count: u32,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers, which cover the memory that each stream names.
    unsafe {
        guard(error, || {
            let inputs = Inputs(buffers_of(streams, stream_count, "read")?);
            handle::change(mesh, |mesh| {
                mesh.read(inputs, vertex_count as usize, index_count as usize)
            })
        })
    }
}

/// Divides the triangles, in order, into submeshes of so many indices each: for a mesh of your own
/// that has several materials. A submesh's `material` is its place in `index_counts`, and one with no
/// indices is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_mesh_set_submeshes(
    mesh: *mut mk_mesh,
    index_counts: *const u32,
    count: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let index_counts = arguments::array(index_counts, count, "index_counts")?;
            handle::change(mesh, |mesh| mesh.set_submeshes(index_counts))
        })
    }
}

/// Gathers the streams. Messages begin with `verb`.
///
/// # Safety
/// The header's rules for pointers, for as long as the result is used.
unsafe fn buffers_of<'a>(
    streams: *const mk_stream,
    count: size_t,
    verb: &str,
) -> Result<Buffers<'a>> {
    let named = |fault: Error| Error::invalid(format!("{verb}: {fault}"));
    let most = Attribute::ALL.len() + 1;
    if count > most {
        let count = count as isize;
        return Err(Error::invalid(format!(
            "{verb}: stream_count is {count}; it must be from 0 to {most}"
        )));
    }
    let mut buffers = Buffers::new();
    // SAFETY: the caller's promise.
    for stream in unsafe { arguments::array(streams, count, "streams") }? {
        stream.add_to(&mut buffers).map_err(named)?;
    }
    Ok(buffers)
}

impl mk_stream {
    fn add_to(&self, buffers: &mut Buffers) -> Result<()> {
        let stream = |item| {
            let stride = if self.stride == 0 { item } else { self.stride };
            Stream { data: self.data.cast(), size: self.size, stride, item }
        };
        match (self.attribute, self.format) {
            (MK_INDEX, MK_UINT16) => buffers.add_indices(stream(2)),
            (MK_INDEX, MK_UINT32) => buffers.add_indices(stream(4)),
            (MK_INDEX, _) | (_, MK_UINT16 | MK_UINT32) => {
                return Err(Error::invalid(
                    "MK_INDEX, and nothing else, takes the format MK_UINT16 or MK_UINT32",
                ));
            }
            (attribute, format) => {
                let formats =
                    [Format::Float32x2, Format::Float32x3, Format::Float32x4, Format::Unorm8x4];
                let attribute = choice(&Attribute::ALL, attribute, "a stream's attribute")?;
                let format = choice(&formats, format, "a stream's format")?;
                buffers.add_vertices(attribute, format, stream(format.words() * 4));
            }
        }
        Ok(())
    }
}
