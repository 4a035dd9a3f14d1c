//! Someone else's Rust plugin, with a standard library of its own.

use std::panic;

/// Gives 1 if a panic was caught with its message, and left this thread in order.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches() -> i32 {
    panic::set_hook(Box::new(|_| {}));
    let caught = panic::catch_unwind(|| panic!("on purpose"));
    let is_whole = caught.is_err_and(|it| it.downcast_ref() == Some(&"on purpose"));
    (is_whole && !std::thread::panicking()).into()
}
