//! The caller's buffers, and the checks that make using them safe.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::{Attribute, Format, IndexSink, Plan, VertexSink};
use crate::{Error, ErrorKind, Options, Result};

/// Room for one item a vertex or index. Interleaved streams overlap, so this is no slice.
#[derive(Clone, Copy)]
pub(crate) struct Stream {
    pub data: *mut u8,
    /// The bytes from `data` to the end of the buffer.
    pub size: usize,
    /// The bytes from one item to the next.
    pub stride: usize,
    /// The bytes in one item.
    pub item: usize,
}

/// Where [`Mesh::write`](crate::Mesh::write) puts a mesh: any of its attributes and its indices,
/// interleaved or apart.
#[derive(Default)]
#[must_use]
pub struct Buffers<'a> {
    pub(super) vertices: [Option<(Format, Stream)>; Attribute::ALL.len()],
    pub(super) indices: Option<Stream>,
    /// The first mistake made while adding streams.
    mistake: Option<String>,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> Buffers<'a> {
    /// No buffers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a buffer of vertices that hold `layout`, in that order and with no gaps.
    pub fn vertices<T: Pod>(mut self, buffer: &'a mut [T], layout: &[(Attribute, Format)]) -> Self {
        self.add_layout(buffer.as_mut_ptr().cast(), size_of_val(buffer), layout);
        self
    }

    /// Adds a stream for each field of the vertices in the `size` bytes at `data`.
    pub(super) fn add_layout(
        &mut self,
        data: *mut u8,
        size: usize,
        layout: &[(Attribute, Format)],
    ) {
        let stride = layout.iter().map(|(_, format)| format.words() * 4).sum();
        let mut offset = 0;
        for &(attribute, format) in layout {
            let (data, size) = (data.wrapping_add(offset), size.saturating_sub(offset));
            let item = format.words() * 4;
            self.add_vertices(attribute, format, Stream { data, size, stride, item });
            offset += item;
        }
    }

    /// Adds a buffer of 16-bit indices, which serve up to 65,535 vertices.
    pub fn indices16(self, buffer: &'a mut [u16]) -> Self {
        self.indices(buffer)
    }

    /// Adds a buffer of 32-bit indices.
    pub fn indices32(self, buffer: &'a mut [u32]) -> Self {
        self.indices(buffer)
    }

    fn indices<T>(mut self, buffer: &'a mut [T]) -> Self {
        let (size, item) = (size_of_val(buffer), size_of::<T>());
        self.add_indices(Stream { data: buffer.as_mut_ptr().cast(), size, stride: item, item });
        self
    }

    /// The memory of `stream` must be writable, and otherwise unused, while `self` lives.
    pub(crate) fn add_vertices(&mut self, attribute: Attribute, format: Format, stream: Stream) {
        let formats = attribute.formats();
        if !formats.contains(&format) {
            self.refuse(format!("{attribute:?} cannot be {format:?}; it takes {formats:?}"));
        } else if self.vertices[attribute as usize].replace((format, stream)).is_some() {
            self.refuse(format!("{attribute:?} is given twice"));
        }
    }

    /// As [`add_vertices`](Self::add_vertices), for items of 2 or 4 bytes.
    pub(crate) fn add_indices(&mut self, stream: Stream) {
        let Stream { stride, item, .. } = stream;
        if stride != item {
            self.refuse(format!("the Index stride is {stride}; it must be {item}"));
        } else if self.indices.replace(stream).is_some() {
            self.refuse("Index is given twice".into());
        }
    }

    fn refuse(&mut self, message: String) {
        self.mistake.get_or_insert(message);
    }

    /// Checks everything, and only then writes.
    #[expect(unsafe_code, reason = "the sinks write through the pointers that are checked here")]
    pub(super) fn fill(self, plan: &dyn Plan, options: &Options) -> Result<()> {
        let (vertex_count, index_count) =
            (plan.outline().vertex_count, plan.outline().index_count());
        self.check(vertex_count, index_count)?;
        if vertex_count > 0 && self.vertices.iter().any(Option::is_some) {
            let mut sink = VertexSink::new(vertex_count, options);
            // SAFETY: `check` found room for `vertex_count` items in each stream.
            unsafe { sink.attach(&self.vertices, &options.space) };
            plan.write_vertices(&mut sink);
            assert!(sink.is_full(), "a plan gave fewer vertices than it counted");
        }
        if let Some(stream) = self.indices.filter(|_| index_count > 0) {
            // SAFETY: `check` found room for `index_count` items in the stream.
            let mut sink = unsafe { IndexSink::new(stream, index_count, options) };
            plan.write_indices(&mut sink);
            assert!(sink.is_full(), "a plan gave fewer indices than it counted");
        }
        Ok(())
    }

    fn check(&self, vertex_count: usize, index_count: usize) -> Result<()> {
        self.check_streams("write")?;
        if self.indices.is_some_and(|stream| stream.item == 2) && vertex_count > 0xFFFF {
            return Err(Error::invalid(format!(
                "write: 16-bit indices serve up to 65535 vertices, and the mesh has \
                 {vertex_count}. Use 32-bit indices"
            )));
        }
        let uses = self.uses(vertex_count, index_count);
        for (i, used) in uses.clone().enumerate() {
            used.check_room("write")?;
            if let Some(other) = uses.clone().take(i).find(|other| other.collides_with(&used)) {
                let (a, b) = (other.name(), used.name());
                return Err(Error::invalid(format!("write: the {a} and {b} streams overlap")));
            }
        }
        Ok(())
    }

    /// Checks that each stream holds its items. Streams that are only read may overlap.
    pub(super) fn check_for_reading(&self, vertex_count: usize, index_count: usize) -> Result<()> {
        self.check_streams("read")?;
        self.uses(vertex_count, index_count).try_for_each(|used| used.check_room("read"))
    }

    fn check_streams(&self, verb: &str) -> Result<()> {
        self.mistake
            .as_ref()
            .map_or(Ok(()), |fault| Err(Error::invalid(format!("{verb}: {fault}"))))
    }

    fn uses(&self, vertex_count: usize, index_count: usize) -> impl Iterator<Item = Use> + Clone {
        let vertices = Attribute::ALL.into_iter().zip(&self.vertices);
        vertices
            .filter_map(move |(attribute, slot)| Some((Some(attribute), (*slot)?.1, vertex_count)))
            .chain(self.indices.map(|stream| (None, stream, index_count)))
            .map(|(attribute, stream, count)| Use { attribute, stream, count })
            .filter(|used| used.count > 0)
    }
}

/// A stream, and the number of items (above 0) that it must hold.
struct Use {
    /// `None` for the indices.
    attribute: Option<Attribute>,
    stream: Stream,
    count: usize,
}

impl Use {
    fn name(&self) -> String {
        self.attribute.map_or("Index".into(), |attribute| format!("{attribute:?}"))
    }

    /// The bytes from the first item's start to the last one's end.
    fn span(&self) -> u128 {
        (self.count as u128 - 1) * self.stream.stride as u128 + self.stream.item as u128
    }

    fn check_room(&self, verb: &str) -> Result<()> {
        let Stream { data, size, stride, item } = self.stream;
        let (kind, fault) = if data.is_null() {
            (ErrorKind::InvalidArgument, "data is null".into())
        } else if stride < item {
            (ErrorKind::InvalidArgument, format!("stride is {stride}; it must be at least {item}"))
        } else if size > isize::MAX as usize {
            (ErrorKind::InvalidArgument, format!("size is negative ({})", size as isize))
        } else if self.span() > size as u128 {
            let (count, need) = (self.count, self.span());
            (ErrorKind::BufferTooSmall, format!("size is {size} bytes; {count} items need {need}"))
        } else {
            return Ok(());
        };
        Err(Error::new(kind, format!("{verb}: the {} stream's {fault}", self.name())))
    }

    /// Streams may share memory only as different fields of one vertex.
    fn collides_with(&self, other: &Self) -> bool {
        let (first, second) =
            if self.stream.data <= other.stream.data { (self, other) } else { (other, self) };
        let (a, b) = (first.stream, second.stream);
        let gap = b.data.addr() - a.data.addr();
        let apart = gap as u128 >= first.span();
        let interleaved = a.stride == b.stride && gap >= a.item && gap + b.item <= a.stride;
        !(apart || interleaved)
    }
}
