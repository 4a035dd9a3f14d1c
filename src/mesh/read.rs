//! Reading a caller's own mesh: the way back from buffers, in any layout and space, to a plan.

use bytemuck::Pod;

use super::{
    Attribute, Attributes, BLOCK, Buffers, Format, Mesh, OwnedMesh, Space, Stream, Submesh,
    UvOrigin, Winding, blocks,
};
use crate::check::{Check, MAX_LENGTH};
use crate::job::Job;
use crate::pace::Pace;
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
    let stages = attributes.0.count_ones() as f32 + 1.0;
    let (mut pace, mut columns) = (Pace::new(job), [[0.0; BLOCK]; 4]);
    for (done, (attribute, (format, stream))) in given.enumerate() {
        pace.until((done + 1) as f32 / stages);
        columns[format.words()..].fill([0.0; BLOCK]);
        for range in blocks(vertex_count) {
            pace.step(range.len(), range.start as f32 / vertex_count as f32)?;
            for (word, column) in columns[..format.words()].iter_mut().enumerate() {
                for (value, vertex) in column.iter_mut().zip(range.clone()) {
                    // SAFETY: `check_for_reading` found `vertex_count` items in the stream.
                    #[expect(unsafe_code, reason = "the buffer kernel")]
                    let bytes = unsafe { item(stream, vertex) };
                    *value = f32::from_ne_bytes(bytes.as_chunks().0[word]);
                }
            }
            let given = columns.each_ref().map(|column| &column[..range.len()]);
            check(attribute, format, &given[..format.words()], range.start, space)?;
            for (word, to) in mesh.components_mut(attribute).enumerate() {
                convert(attribute, format, given, word, &mut to[range.clone()], space);
            }
        }
    }

    memory::resize(&mut mesh.indices, index_count, 0)?;
    pace.until(1.0);
    for range in blocks(index_count) {
        pace.step(range.len(), range.start as f32 / index_count as f32)?;
        let stream = buffers.indices.expect("there are indices");
        for (index, place) in mesh.indices[range.clone()].iter_mut().zip(range) {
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
    mesh.set_triangles(mesh.reach_of(&mesh.indices).1);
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

/// Refuses the first bad vertex of a block that starts at `first`. `given` has a column a word.
fn check(
    attribute: Attribute,
    format: Format,
    given: &[&[f32]],
    first: usize,
    space: &Space,
) -> Result<()> {
    let (unit, most) = match attribute {
        Attribute::Position => (space.units_per_meter, MAX_LENGTH),
        _ => (1.0, f32::MAX),
    };
    let is_good = |word: &f32| word.abs() / unit <= most;
    // Without an early end, it vectorises.
    let are_good = |column: &&[f32]| column.iter().fold(true, |all, word| all & is_good(word));
    if format == Format::Unorm8x4 || given.iter().all(are_good) {
        return Ok(());
    }
    let bad = given.iter().filter_map(|column| column.iter().position(|word| !is_good(word)));
    let bad = bad.min().expect("one is bad");
    let words: Vec<f32> = given.iter().map(|column| column[bad]).collect();
    let rule = match words.iter().all(|word| word.is_finite()) {
        true => format!("within {MAX_LENGTH:?} metres of 0 on each axis"),
        false => "finite".into(),
    };
    let field = format!("the {attribute:?} of vertex {}", first + bad);
    Err(Check("read").fail(&field, format_args!("{words:?}"), rule))
}

/// Makes one `word` of what a plan holds for a block, from the columns that were `given`.
fn convert(
    attribute: Attribute,
    format: Format,
    given: [&[f32]; 4],
    word: usize,
    to: &mut [f32],
    space: &Space,
) {
    fn map(to: &mut [f32], from: &[f32], change: impl Fn(f32) -> f32) {
        to.iter_mut().zip(from).for_each(|(to, &from)| *to = change(from));
    }
    match (attribute, space.axes().get(word).map(|axis| (given[axis.index()], axis.sign()))) {
        (Attribute::Position, Some((from, sign))) => {
            map(to, from, |it| it * sign / space.units_per_meter);
        }
        (Attribute::Normal | Attribute::Tangent, Some((from, sign))) => {
            map(to, from, |it| it * sign);
        }
        (Attribute::Tangent, None) if space.flip_tangent_sign => map(to, given[word], |it| -it),
        (Attribute::Uv0 | Attribute::Uv1, _)
            if word == 1 && space.uv_origin == UvOrigin::TopLeft =>
        {
            map(to, given[word], |it| 1.0 - it);
        }
        (Attribute::Color, _) if format != Format::Unorm8x4 => {
            for (i, to) in to.iter_mut().enumerate() {
                *to = f32::from_ne_bytes(given.map(|column| (column[i] * 255.0 + 0.5) as u8));
            }
        }
        _ => to.copy_from_slice(given[word]),
    }
}
