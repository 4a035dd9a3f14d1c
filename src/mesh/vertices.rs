//! The vertex writer: takes blocks from a plan, converts them to the caller's space, and
//! interleaves them into the caller's streams.

use std::mem::MaybeUninit;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::interleave::interleave;
use super::word::{Conversion, Word};
use super::{Attribute, Attributes, Block, Format, Lanes, Space, Stream};
use crate::{Options, workers};

/// The words in a vertex that has every attribute, each in its widest format.
const MAX_WORDS: usize = 22;

/// Takes a mesh's vertices, in order.
pub(crate) struct VertexSink {
    /// The output's words, run after run.
    words: [Word; MAX_WORDS],
    word_count: usize,
    /// Whether any of them has a conversion.
    converts: bool,
    /// See [`packed_width`](Self::packed_width).
    packed_width: usize,
    runs: [Run; Attribute::ALL.len()],
    run_count: usize,
    wanted: Attributes,
    vertices_left: usize,
    level: Level,
    threads: i32,
    /// Where words are converted. Most writes never need it, and never pay for clearing it.
    scratch: Option<Lanes<MAX_WORDS>>,
}

/// Words that lie side by side in each vertex, and so are stored together.
#[derive(Clone, Copy)]
struct Run {
    /// Where the next vertex goes.
    next: *mut u8,
    stride: usize,
    words: usize,
}

// SAFETY: whatever stores through a run needs its sink to itself. The sinks that `VertexSink::rows`
// makes on other threads have no vertex in common.
#[expect(unsafe_code, reason = "the buffer kernel")]
unsafe impl Sync for Run {}

#[expect(unsafe_code, reason = "the buffer kernel")]
impl VertexSink {
    /// A sink with no streams yet. They are attached in place, because a move would copy its scratch.
    #[inline(always)]
    pub(super) fn new(count: usize, options: &Options) -> Self {
        let word =
            Word { attribute: Attribute::Position, component: 0, conversion: Conversion::None };
        Self {
            words: [word; MAX_WORDS],
            word_count: 0,
            converts: false,
            packed_width: 0,
            runs: [Run { next: std::ptr::null_mut(), stride: 0, words: 0 }; Attribute::ALL.len()],
            run_count: 0,
            wanted: Attributes::default(),
            vertices_left: count,
            level: options.simd.level,
            threads: options.threads,
            scratch: None,
        }
    }

    /// # Safety
    /// Each stream has writable room for the sink's vertices, which nothing else uses while it lives.
    pub(super) unsafe fn attach(
        &mut self,
        streams: &[Option<(Format, Stream)>; Attribute::ALL.len()],
        space: &Space,
    ) {
        let mut by_address = Attribute::ALL;
        by_address.sort_unstable_by_key(|&a| streams[a as usize].map(|(_, stream)| stream.data));
        for attribute in by_address {
            if let Some((format, stream)) = streams[attribute as usize] {
                self.add(attribute, format, stream, space);
            }
        }
        self.packed_width = self.find_packed_width().unwrap_or(0);
    }

    fn find_packed_width(&self) -> Option<usize> {
        use Attribute::{Color, Normal, Position, Tangent, Uv0, Uv2};
        let layouts: [&[Attribute]; 5] = [
            &[Position, Normal],
            &[Position, Normal, Uv0],
            &[Position, Normal, Tangent],
            &[Position, Normal, Tangent, Uv0],
            &[Position, Normal, Tangent, Color, Uv0, Uv2],
        ];
        layouts.into_iter().any(|layout| self.is_packed(layout)).then_some(self.word_count)
    }

    fn add(&mut self, attribute: Attribute, format: Format, stream: Stream, space: &Space) {
        self.wanted = self.wanted.with(attribute);
        for place in 0..format.words() {
            self.words[self.word_count] = Word::new(attribute, format, place, space);
            self.converts |= self.words[self.word_count].conversion != Conversion::None;
            self.word_count += 1;
        }
        let joins = |run: &Run| {
            run.stride == stream.stride
                && run.words * 4 + stream.item <= run.stride
                && run.next.wrapping_add(run.words * 4) == stream.data
        };
        match self.runs[..self.run_count].last_mut() {
            Some(run) if joins(run) => run.words += format.words(),
            _ => {
                let run = Run { next: stream.data, stride: stream.stride, words: format.words() };
                self.runs[self.run_count] = run;
                self.run_count += 1;
            }
        }
    }

    /// Whether the caller asked for `attribute`.
    pub fn wants(&self, attribute: Attribute) -> bool {
        self.wanted.has(attribute)
    }

    /// The vector instructions that the plan should use.
    pub fn level(&self) -> Level {
        self.level
    }

    pub(super) fn is_full(&self) -> bool {
        self.vertices_left == 0
    }

    /// Writes the next `rows` rows of `row_length` vertices, on several threads if they are many.
    /// `write` gets each band of rows, and a sink that it must fill with their vertices.
    pub fn rows(
        &mut self,
        rows: usize,
        row_length: usize,
        write: impl Fn(Range<usize>, &mut Self) + Sync,
    ) {
        if self.threads == 1 {
            return write(0..rows, self);
        }
        let count = rows.checked_mul(row_length).filter(|&count| count <= self.vertices_left);
        let count = count.expect("too many vertices");
        workers::in_bands(self.threads, rows, row_length, |band| {
            let mut sink = self.part(band.start * row_length, band.len() * row_length);
            write(band, &mut sink);
            assert!(sink.is_full(), "a plan gave fewer vertices than its rows have");
        });
        self.skip(count);
    }

    /// A sink for `count` of the vertices to come, from `first` on.
    fn part(&self, first: usize, count: usize) -> Self {
        let mut part = Self { threads: 1, scratch: None, ..*self };
        part.skip(first);
        part.vertices_left = count;
        part
    }

    fn skip(&mut self, count: usize) {
        self.vertices_left -= count;
        for run in &mut self.runs[..self.run_count] {
            run.next = run.next.wrapping_add(count.wrapping_mul(run.stride));
        }
    }

    /// The words in a vertex, if it is position and normal (6), with UV (8), with tangent (10),
    /// with both (12), or with tangent, colour, UV and UV2 (15): in that order, in Unity's space and
    /// with no gaps. Otherwise 0. A plan that can make such vertices whole may
    /// [claim](Self::claim_packed) their room.
    pub fn packed_width(&self) -> usize {
        self.packed_width
    }

    fn is_packed(&self, layout: &[Attribute]) -> bool {
        let words = self.words[..self.word_count].iter();
        let wanted = layout.iter().flat_map(|&a| (0..a.words()).map(move |place| (a, place)));
        self.run_count == 1
            && !self.converts
            && self.runs[0].stride == self.word_count * 4
            && words.map(|word| (word.attribute, word.component)).eq(wanted)
    }

    /// The room for the next `count` packed vertices, all of which the plan must write.
    pub fn claim_packed<const BYTES: usize>(
        &mut self,
        count: usize,
    ) -> &mut [MaybeUninit<[u8; BYTES]>] {
        let Run { next, stride, words } = self.runs[0];
        assert!(self.run_count == 1 && stride == BYTES && words * 4 == BYTES, "not packed");
        assert!(count <= self.vertices_left, "too many vertices");
        self.skip(count);
        // SAFETY: the run's streams had room for these vertices, and cover every byte of them.
        // Bytes need no alignment, and the sink gives out each vertex once.
        unsafe { std::slice::from_raw_parts_mut(next.cast(), count) }
    }

    /// Writes the next vertices.
    pub fn push(&mut self, block: &Block) {
        let len = block.len();
        self.vertices_left = self.vertices_left.checked_sub(len).expect("too many vertices");

        let words = &self.words[..self.word_count];
        let mut sources = [std::ptr::null(); MAX_WORDS];
        for (source, word) in sources.iter_mut().zip(words) {
            *source = block.component(word.attribute, word.component).as_ptr();
        }
        if self.converts {
            let scratch = match &mut self.scratch {
                Some(scratch) => scratch,
                none => new_scratch(none),
            };
            for ((source, word), lane) in sources.iter_mut().zip(words).zip(scratch.iter_mut()) {
                if word.conversion != Conversion::None {
                    let values = block.component(word.attribute, word.component);
                    dispatch!(self.level, _ => word.conversion.apply(values, lane));
                    *source = lane.as_ptr();
                }
            }
        }

        let mut rest = sources.as_slice();
        for run in &mut self.runs[..self.run_count] {
            let sources = rest.split_off(..run.words).expect("each word is in one run");
            // SAFETY: every source is `len` long. The run is made of streams that had room for all
            // the vertices, and `vertices_left` shows that these are among them.
            unsafe { interleave(self.level, sources, len, run.next, run.stride) };
            run.next = run.next.wrapping_add(len.wrapping_mul(run.stride));
        }
    }
}

/// Out of line, or every `push` would set up a stack frame as large as the scratch.
#[inline(never)]
fn new_scratch(place: &mut Option<Lanes<MAX_WORDS>>) -> &mut Lanes<MAX_WORDS> {
    place.insert(Lanes::new())
}
