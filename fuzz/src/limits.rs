//! The time and memory that one input may take. Time is the CPU's, so a busy machine changes nothing.

use std::alloc::{GlobalAlloc, Layout, System};

/// After this long, progress callbacks cancel and no more work is begun.
const PATIENCE_MICROSECONDS: i64 = 200_000;

/// Work that goes on for this long has not asked its callback.
const HANG_SECONDS: i64 = 5;

/// Twice the largest image that an LDraw file may hold.
const MAX_ALLOCATION: usize = 512 << 20;

/// Runs one input against the clock.
pub fn timed(input: impl FnOnce()) {
    extern "C" fn hang(_: i32) {
        panic!("a hang: {HANG_SECONDS} seconds of work");
    }
    let mut timer: libc::itimerval = crate::call::zeroed();
    timer.it_value.tv_sec = HANG_SECONDS;
    raw!(libc::signal(libc::SIGPROF, hang as *const () as libc::sighandler_t));
    raw!(libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut()));
    input();
    raw!(libc::setitimer(libc::ITIMER_PROF, &crate::call::zeroed(), std::ptr::null_mut()));
}

pub fn is_late() -> bool {
    let mut timer: libc::itimerval = crate::call::zeroed();
    raw!(libc::getitimer(libc::ITIMER_PROF, &mut timer));
    let left = timer.it_value;
    (HANG_SECONDS - left.tv_sec) * 1_000_000 - i64::from(left.tv_usec as i32)
        > PATIENCE_MICROSECONDS
}

/// Refuses huge requests, which then show as MK_ERROR_OUT_OF_MEMORY or an abort.
struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

// SAFETY: it passes each request on to the system's allocator, or refuses it.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > MAX_ALLOCATION {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(memory, layout) }
    }
}
