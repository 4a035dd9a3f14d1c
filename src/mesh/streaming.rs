//! Stores that go around the cache. An ordinary store first reads its line, so an output that is
//! far larger than the cache crosses to memory twice. These send it once.
//!
//! They are quick only if a whole line is stored at a stroke: a line that is left half done for a
//! moment is sent in parts. So the bytes are gathered first.
#![expect(unsafe_code, reason = "the buffer kernel")]

use std::mem::MaybeUninit;

/// A smaller buffer is likely to be in some cache still, and is better left there for the caller.
const LEAST_BYTES: usize = 6 << 20;
const LINE: usize = 64;
/// Bytes are sent as soon as they are this many, so that sending overlaps making the next ones.
const BURST: usize = 256;
/// A larger piece gets ordinary stores.
const LARGEST_PIECE: usize = 3072;

type Byte = MaybeUninit<u8>;

#[repr(align(64))]
struct Stage([Byte; BURST + LARGEST_PIECE + LINE]);

/// Fills a buffer piece by piece, and streams it if it is large. It is complete once this is dropped.
pub(crate) struct Streamer<'a> {
    /// From the place of the first staged byte on.
    out: &'a mut [Byte],
    stage: Stage,
    staged: usize,
    streams: bool,
}

/// Whether a buffer of so many bytes is streamed.
pub(super) fn suits(bytes: usize) -> bool {
    cfg!(target_arch = "x86_64") && bytes >= LEAST_BYTES
}

impl<'a> Streamer<'a> {
    #[inline(always)]
    pub fn new<const BYTES: usize>(out: &'a mut [MaybeUninit<[u8; BYTES]>]) -> Self {
        let len = size_of_val(out);
        // SAFETY: these are the same bytes.
        let out = unsafe { std::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), len) };
        Self { out, stage: Stage([const { Byte::uninit() }; _]), staged: 0, streams: suits(len) }
    }

    /// Whether it wants small pieces. If not, any size will do.
    pub fn streams(&self) -> bool {
        self.streams
    }

    /// The room for the next `count` items, all of which must be written.
    #[inline(always)]
    pub fn room<const BYTES: usize>(&mut self, count: usize) -> &mut [MaybeUninit<[u8; BYTES]>] {
        let len = count.checked_mul(BYTES).expect("too many items");
        let is_staged = self.streams && len <= LARGEST_PIECE;
        if self.staged >= if is_staged { BURST } else { 1 } {
            self.send(!is_staged);
        }
        let room = if is_staged {
            self.staged += len;
            &mut self.stage.0[self.staged - len..self.staged]
        } else {
            self.out.split_off_mut(..len).expect("too many items")
        };
        // SAFETY: these are the same bytes, and the items need no alignment.
        unsafe { std::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), count) }
    }

    /// Sends the staged bytes up to the last whole line, or `all` of them.
    #[inline(never)]
    fn send(&mut self, all: bool) {
        let mut staged = &self.stage.0[..self.staged];
        let head = (self.out.as_ptr().addr().wrapping_neg() % LINE).min(staged.len());
        let mut take = |len| self.out.split_off_mut(..len).expect("too many items");
        if head > 0 {
            take(head).copy_from_slice(&staged[..head]);
            staged = &staged[head..];
        }
        let (lines, tail) = staged.as_chunks();
        for (out, line) in take(size_of_val(lines)).as_chunks_mut().0.iter_mut().zip(lines) {
            // SAFETY: the head ended at a line, and each piece was written. Nothing reads the
            // buffer while `self` holds it, and dropping that sets a fence.
            unsafe { store_line(line, out) };
        }
        let left = if all { 0 } else { tail.len() };
        if all {
            take(tail.len()).copy_from_slice(tail);
        }
        // A whole line is copied, as a fixed length needs no call.
        let first = self.staged - left;
        self.stage.0.copy_within(first..first + LINE, 0);
        self.staged = left;
    }
}

impl Drop for Streamer<'_> {
    fn drop(&mut self) {
        if self.streams && !std::thread::panicking() {
            self.send(true);
        }
        #[cfg(target_arch = "x86_64")]
        if self.streams {
            // SAFETY: every x86-64 CPU has the instruction.
            unsafe { std::arch::x86_64::_mm_sfence() };
        }
    }
}

/// # Safety
/// `line` is initialised, and `out` starts a line. Nothing else touches it before a fence.
#[inline(always)]
unsafe fn store_line(line: &[Byte; LINE], out: &mut [Byte; LINE]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the caller's promise.
    unsafe {
        use std::arch::x86_64::{__m128i, _mm_stream_si128};
        let quarters = line.as_ptr().cast::<[__m128i; 4]>().read_unaligned();
        for (i, quarter) in quarters.into_iter().enumerate() {
            _mm_stream_si128(out.as_mut_ptr().cast::<__m128i>().add(i), quarter);
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    out.copy_from_slice(line);
}
