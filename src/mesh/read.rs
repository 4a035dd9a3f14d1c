//! Reading a caller's own mesh: the way back from buffers, in any layout and space, to a plan.

use bytemuck::Pod;
use glam::Vec3;

use super::{
    Attribute, Attributes, Bounds, Buffers, Format, Mesh, OwnedMesh, Space, Stream, Submesh,
    UvOrigin, Winding,
};
use crate::check::{Check, MAX_LENGTH};
use crate::job::Job;
use crate::{Error, Result, memory};

/// Where [`Mesh::read`] finds a mesh: its positions, any other attributes and its indices,
/// interleaved or apart.
#[derive(Default)]
#[must_use]
pub struct Inputs<'a>(
    /// Its streams need only be readable, since nothing fills them.
    pub(crate) Buffers<'a>,
);

impl<'a> Inputs<'a> {
    /// No buffers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a buffer of vertices that hold `layout`, in that order and with no gaps.
    pub fn vertices<T: Pod>(mut self, buffer: &'a [T], layout: &[(Attribute, Format)]) -> Self {
        self.0.add_layout(buffer.as_ptr().cast_mut().cast(), size_of_val(buffer), layout);
        self
    }

    /// Adds a buffer of 16-bit indices.
    pub fn indices16(self, buffer: &'a [u16]) -> Self {
        self.indices(buffer)
    }

    /// Adds a buffer of 32-bit indices.
    pub fn indices32(self, buffer: &'a [u32]) -> Self {
        self.indices(buffer)
    }

    fn indices<T>(mut self, buffer: &'a [T]) -> Self {
        let (size, item) = (size_of_val(buffer), size_of::<T>());
        let data = buffer.as_ptr().cast_mut().cast();
        self.0.add_indices(Stream { data, size, stride: item, item });
        self
    }
}

impl Mesh {
    /// Makes this a copy of your own mesh, as one submesh of triangles. It is the reverse of
    /// [`write`](Self::write), so the buffers are in this mesh's space. Colours are rounded to
    /// bytes. If anything is wrong, the last mesh stays.
    pub fn read(&mut self, inputs: Inputs, vertex_count: usize, index_count: usize) -> Result<()> {
        self.rebuild(|mesh, job| read(mesh, &inputs.0, vertex_count, index_count, job))
    }

    /// Divides the triangles, in order, into submeshes of so many indices each: for a mesh of your
    /// own that has several materials. A submesh's `material` is its place in `index_counts`, and one
    /// with no indices is left out.
    pub fn set_submeshes(&mut self, index_counts: &[u32]) -> Result<()> {
        let check = Check("set_submeshes");
        if self.index_count() != 3 * self.triangle_count() {
            return Err(Error::invalid(
                "set_submeshes: the mesh has lines; it must be all triangles",
            ));
        }
        if let Some(place) = index_counts.iter().position(|count| !count.is_multiple_of(3)) {
            let field = format!("index_counts[{place}]");
            return Err(check.fail(&field, index_counts[place], "a multiple of 3"));
        }
        let sum: u64 = index_counts.iter().copied().map(u64::from).sum();
        if sum != self.index_count() as u64 {
            let rule = format!("{}, the mesh's count of indices", self.index_count());
            return Err(check.fail("the sum of index_counts", sum, rule));
        }
        self.edit(|source, _| {
            let mut mesh = source.duplicate()?;
            mesh.outline_mut().has_block_kinds = false;
            let part =
                |(material, &index_count)| Submesh { material, index_count, ..Submesh::default() };
            mesh.set_submeshes((0..).zip(index_counts).map(part))?;
            Ok((mesh, ()))
        })
    }
}

fn read(
    mesh: &mut OwnedMesh,
    buffers: &Buffers,
    vertex_count: usize,
    index_count: usize,
    job: &Job,
) -> Result<()> {
    let (vertices, indices) = (vertex_count as u64, index_count as u64);
    job.afford(vertices, indices, "read: the streams", "Use a smaller mesh")?;
    buffers.check_for_reading(vertex_count, index_count)?;
    let given = Attribute::ALL.into_iter().zip(buffers.vertices);
    let given = given.filter_map(|(attribute, slot)| Some((attribute, slot?)));
    let attributes = given.clone().fold(Attributes::default(), |all, (one, _)| all.with(one));
    if vertex_count > 0 && !attributes.has(Attribute::Position) {
        return Err(Error::invalid("read: there is no Position stream"));
    }
    if index_count > 0 && buffers.indices.is_none() {
        return Err(Error::invalid("read: there is no Index stream"));
    }
    if !index_count.is_multiple_of(3) {
        let rule = "it must be a multiple of 3";
        return Err(Error::invalid(format!("read: index_count is {index_count}; {rule}")));
    }

    let space = &job.options.space;
    mesh.clear(attributes);
    mesh.add_vertices(vertex_count)?;
    for (done, (attribute, (format, stream))) in given.enumerate() {
        for vertex in 0..vertex_count {
            // SAFETY: `check_for_reading` found `vertex_count` items in the stream.
            #[expect(unsafe_code, reason = "the buffer kernel")]
            let bytes = unsafe { item(stream, vertex) };
            let value = convert(attribute, format, bytes, space).map_err(|fault| {
                Error::invalid(format!("read: the {attribute:?} of vertex {vertex} is {fault}"))
            })?;
            mesh.set_words(attribute, vertex, &value[..attribute.words()]);
        }
        job.progress((done + 1) as f32 / (attributes.0.count_ones() + 1) as f32)?;
    }

    memory::resize(&mut mesh.indices, index_count, 0)?;
    if let Some(stream) = buffers.indices {
        for (place, index) in mesh.indices.iter_mut().enumerate() {
            // SAFETY: `check_for_reading` found `index_count` items in the stream.
            #[expect(unsafe_code, reason = "the buffer kernel")]
            let bytes = unsafe { item(stream, place) };
            *index = match *bytes {
                [a, b] => u16::from_ne_bytes([a, b]).into(),
                _ => bytemuck::pod_read_unaligned(bytes),
            };
            if *index as usize >= vertex_count {
                return Err(Error::invalid(format!(
                    "read: index {place} is {index}, and there are {vertex_count} vertices"
                )));
            }
        }
    }
    if space.winding == Winding::CounterClockwise {
        mesh.indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
    }
    let corners =
        mesh.indices.iter().map(|&index| mesh.vector(Attribute::Position, index as usize));
    // Adding zero turns -0 into 0, between which the least and the greatest may choose either way.
    mesh.set_triangles(Bounds::around(corners.map(|corner| corner + 0.0)));
    Ok(())
}

/// The bytes of one item.
///
/// # Safety
/// The stream holds more than `index` items, which nothing changes while the result is used.
#[expect(unsafe_code, reason = "the buffer kernel")]
unsafe fn item<'a>(stream: Stream, index: usize) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(stream.data.add(index * stream.stride), stream.item) }
}

/// The words that a plan holds for one item, or what is wrong with it.
#[inline]
fn convert(
    attribute: Attribute,
    format: Format,
    bytes: &[u8],
    space: &Space,
) -> Result<[f32; 4], String> {
    let mut words = [0.0; 4];
    for (word, &bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
        *word = f32::from_ne_bytes(bytes);
    }
    let fault = |rule: &str| format!("{:?}; it must be {rule}", &words[..format.words()]);
    if format == Format::Unorm8x4 {
        return Ok(words);
    }
    if !words.iter().all(|word| word.is_finite()) {
        return Err(fault("finite"));
    }
    let (vector, [u, v, _, sign]) = (Vec3::from_slice(&words), words);
    Ok(match attribute {
        Attribute::Position => {
            let point = space.point_in(vector);
            if point.abs().max_element() > MAX_LENGTH {
                return Err(fault(&format!("within {MAX_LENGTH:?} metres of 0 on each axis")));
            }
            [point.x, point.y, point.z, 0.0]
        }
        Attribute::Normal | Attribute::Tangent => {
            let Vec3 { x, y, z } = space.direction_in(vector);
            [x, y, z, if space.flip_tangent_sign { -sign } else { sign }]
        }
        Attribute::Color => [f32::from_ne_bytes(words.map(|word| (word * 255.0 + 0.5) as u8)); 4],
        Attribute::Uv0 | Attribute::Uv1 if space.uv_origin == UvOrigin::TopLeft => {
            [u, 1.0 - v, 0.0, 0.0]
        }
        _ => words,
    })
}
