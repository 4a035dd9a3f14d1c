//! Reading a whole file.

use std::path::Path;

use crate::{Error, ErrorKind, Result};

/// The bytes of the file at `path`, unless there are more than `limit`.
pub(super) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::io("cannot read the file", cause);
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Error::new(ErrorKind::Io, "this is a folder or a device, not a file"));
    }
    if metadata.len() > limit {
        let message = format!("the file has {} bytes; the limit is {limit}", metadata.len());
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    std::fs::read(path).map_err(unreadable)
}
