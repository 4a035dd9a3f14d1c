//! Lists a library's parts, and reads no more of each than its header.

use std::io::Read;

use super::header;
use crate::ldraw::file::Kind;
use crate::ldraw::library::{Library, SHELVES, Store, builtin};
use crate::ldraw::name::Key;
use crate::ldraw::words::{lines, narrowed};
use crate::{Error, ErrorKind, Result, memory};

/// The list that LDraw's `mklist` writes.
const LIST: &str = "parts.lst";

/// A header is read in steps of this many bytes. Nearly all end within the first.
const STEP: u64 = 1024;

/// What a header says after this many bytes is not looked at.
const MAX_HEAD: usize = 16 << 10;

pub struct Listed {
    /// In lower case.
    pub name: String,
    /// The index of the first of the shelves that may have it.
    shelf: usize,
}

/// Each name once, in order.
pub fn list(library: &Library) -> Result<Vec<Listed>> {
    let no_list = || no_list().at(&*library.0.name, 0);
    let mut files = Vec::new();
    for (shelf, &(folder, _)) in SHELVES.iter().enumerate().filter(|(_, it)| it.1 == Kind::Part) {
        let mut add = |name: &[u8]| match str::from_utf8(name) {
            Ok(name) if is_part_name(name) => {
                memory::push(&mut files, Listed { name: name.into(), shelf })
            }
            _ => Ok(()),
        };
        match &library.0.store {
            Store::Builtin => builtin::files()
                .filter_map(|(path, _)| path.strip_prefix(folder))
                .try_for_each(|name| add(name.as_bytes()))?,
            Store::Folder(library) => {
                library.names_in(folder).try_for_each(|name| add(name.bytes()))?;
            }
            Store::Archive(zip) | Store::Bundle(zip) => zip.names_in(folder).try_for_each(add)?,
            Store::Reader(_) if shelf > 0 => {}
            Store::Reader(read) => lines(&narrowed(&read(LIST)?.ok_or_else(no_list)?)?)
                .filter_map(|(_, mut words)| words.next())
                .try_for_each(|name| add(Key::new(name).bytes()))?,
        }
    }
    files.sort_unstable_by(|a, b| (&a.name, a.shelf).cmp(&(&b.name, b.shelf)));
    files.dedup_by(|later, first| later.name == first.name);
    Ok(files)
}

/// The start of a part's file, or `None` if it is not there after all. One that is damaged gives
/// what could be read, so that it spoils no search; placing it tells what is wrong.
pub fn read_head(store: &Store, file: &Listed) -> Result<Option<Vec<u8>>> {
    for (folder, _) in SHELVES[file.shelf..].iter().filter(|shelf| shelf.1 == Kind::Part) {
        let path = format!("{folder}{}", file.name);
        let head = match store {
            Store::Folder(library) => library.peek(&path).map(|file| file.map(head_of)),
            Store::Archive(zip) | Store::Bundle(zip) => {
                zip.peek(&path).map(|entry| entry.map(head_of))
            }
            _ => store.read(&path, true)?.map(|bytes| Ok(head_of(&*bytes))),
        };
        if let Some(head) = head {
            return Ok(Some(head.unwrap_or_default()));
        }
    }
    Ok(None)
}

fn head_of(mut file: impl Read) -> Vec<u8> {
    let mut head = Vec::with_capacity(STEP as usize);
    while matches!(file.by_ref().take(STEP).read_to_end(&mut head), Ok(1..))
        && head.len() < MAX_HEAD
        && !header::is_whole(&head)
    {}
    head
}

/// Whether a model could place a file of this name, and it lies on the shelf itself.
fn is_part_name(name: &str) -> bool {
    name.ends_with(".dat") && !name.contains(['/', ':', '\0']) && !name.starts_with('.')
}

fn no_list() -> Error {
    let message = format!(
        "its parts cannot be listed, as its reader has no {LIST}: \
         a text in which each line begins with the name of a part"
    );
    Error::new(ErrorKind::Io, message)
}
