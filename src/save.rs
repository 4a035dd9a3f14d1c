//! Output files, which appear whole or not at all. It is public for the `meshkiln` command, and
//! no part of the stable API.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Result};

/// Makes the file at `path` with `write`. If that fails, what was there before stays.
pub fn save(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    replace(path, write).map_err(|error| cannot_write(path, &error))
}

/// As [`save`], for a user's own work: it is on the disk before it takes the old file's place.
pub(crate) fn save_durably(path: &Path, bytes: &[u8]) -> Result<()> {
    save(path, |out| {
        out.write_all(bytes)?;
        out.flush()?;
        out.get_ref().sync_all()
    })
}

/// The error for a file or a folder that could not be made.
pub fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write {}: {error}", path.display()))
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    // A link stays a link, and the file that it names is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let (draft, file) = create_draft(path.parent().unwrap_or(&path))?;
    let fill = || {
        // First, so that a private file's text is never open to others.
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions())?;
        }
        let mut out = BufWriter::with_capacity(1 << 16, &file);
        write(&mut out)?;
        out.flush()
    };
    let filled = fill();
    drop(file);
    filled.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// A new file in `folder`, under a name that Unity does not import. The `tempfile` crate would bring
/// a source of randomness and system bindings into every platform's plugin.
fn create_draft(folder: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 0;
    loop {
        let path = folder.join(format!(".meshkiln-{number}.tmp"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && number < 10_000 => {
                number += 1;
            }
            outcome => return outcome.map(|file| (path, file)),
        }
    }
}
