//! Small pictures of scenes.

use libc::size_t;

use super::arguments::array_mut;
use super::guard::guard;
use super::{handle, mk_error, mk_scene};
use crate::export::thumbnail;
use crate::{Error, ErrorKind};

/// Draws a square picture of a scene from above and in front, in software, on a pale backdrop: four
/// bytes a pixel, sRGB and alpha, row after row from the top. `side` is from 1 to 128, and the scene
/// may have up to 1,000,000 triangles. `capacity` is the bytes at `pixels`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mk_scene_draw_thumbnail(
    scene: *const mk_scene,
    side: u32,
    pixels: *mut u8,
    capacity: size_t,
    error: *mut mk_error,
) -> i32 {
    // SAFETY: the header's rules for pointers.
    unsafe {
        guard(error, || {
            let image = handle::read(scene, |scene| thumbnail(scene, side))?;
            let bytes = image.pixels.as_flattened();
            if capacity < bytes.len() {
                let message = format!("pixels has {capacity} bytes, and needs {}", bytes.len());
                return Err(Error::new(ErrorKind::BufferTooSmall, message));
            }
            array_mut(pixels, bytes.len(), "pixels")?.copy_from_slice(bytes);
            Ok(())
        })
    }
}
