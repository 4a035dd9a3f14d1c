//! The one error type: a kind for programs, and a message that names the cause for people.

use std::borrow::Cow;
use std::{fmt, io};

/// The result of anything that can fail here.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A field or an argument is out of its range.
    InvalidArgument,
    /// A buffer is too short for the mesh.
    BufferTooSmall,
    /// The job is past the vertex budget, or past a stated limit.
    TooLarge,
    /// The system refused an allocation.
    OutOfMemory,
    /// A formula or a file's content is broken.
    Parse,
    /// A file could not be found, read or written.
    Io,
    /// A callback asked to stop.
    Canceled,
    /// The handle is in use by another call.
    Busy,
    /// No way was found for a pipe around its obstacles.
    NoRoute,
    /// A part would run into another.
    Collision,
    /// A fault in meshkiln itself.
    Internal,
}

/// A failure. It displays as `file:line: message`, with the parts that it has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", Place(.file.as_deref(), *.line))]
pub struct Error {
    kind: ErrorKind,
    file: Option<String>,
    line: u32,
    message: Cow<'static, str>,
}

impl Error {
    /// An error with no place in a file.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, file: None, line: 0, message: Cow::Owned(message.into()) }
    }

    /// It takes no memory, as there may be none left for a message.
    pub(crate) fn out_of_memory() -> Self {
        let message = Cow::Borrowed("out of memory");
        Self { kind: ErrorKind::OutOfMemory, file: None, line: 0, message }
    }

    /// The error for a stream or a file on which `what` failed.
    pub(crate) fn io(what: &str, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::OutOfMemory => Self::out_of_memory(),
            _ => Self::new(ErrorKind::Io, format!("{what}: {cause}")),
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    /// Places the error in `file`, at `line` (from 1; 0 for the file as a whole).
    pub fn at(self, file: impl Into<String>, line: u32) -> Self {
        Self { file: Some(file.into()), line, ..self }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, if one is.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line at fault, from 1; 0 if there is none.
    pub fn line(&self) -> u32 {
        self.line
    }
}

struct Place<'a>(Option<&'a str>, u32);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Place(None, _) => Ok(()),
            Place(Some(file), 0) => write!(f, "{file}: "),
            Place(Some(file), line) => write!(f, "{file}:{line}: "),
        }
    }
}
