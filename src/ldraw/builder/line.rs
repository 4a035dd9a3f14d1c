//! The text of single lines. All that a caller's strings become is written here, and stays text.

use std::fmt;

use glam::DAffine3;

use super::document::Placed;
use crate::check::Check;
use crate::ldraw::limits;
use crate::ldraw::words::{self, Words};
use crate::{Result, memory};

/// The longest name that an edit takes, in bytes.
const MAX_NAME: usize = 255;

/// Any program can draw the codes below this, which began as mixtures of the first sixteen.
pub const CLASSIC_CODES: u32 = 512;

/// LDraw's and Studio's codes lie below this.
pub const KNOWN_CODES: u32 = 200_000;

/// Codes from here on spell out a colour, and are written in hexadecimal.
const DIRECT_COLORS: u32 = 0x200_0000;

/// Whether some reader or editor may take `letter` for the end of a line, or drop it.
fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{FEFF}')
}

/// `name` without the spaces around it, if a line can end with it.
pub fn checked_name(name: &str) -> Result<&str> {
    let trimmed = name.trim();
    if trimmed.len() > MAX_NAME {
        let value = format_args!("{} bytes long", trimmed.len());
        return Err(Check("builder").fail("name", value, format_args!("{MAX_NAME} at most")));
    }
    if trimmed.is_empty() || name.contains(is_unsafe) {
        let rule = "some text, with no line breaks or control characters";
        return Err(Check("builder").fail("name", format_args!("{name:?}"), rule));
    }
    Ok(trimmed)
}

/// `color`, if a line can hold it. A code from `unusual` on that is not `known` is taken for a plain
/// `0xRRGGBB`.
pub fn checked_color(color: u32, unusual: u32, known: impl FnOnce() -> bool) -> Result<u32> {
    if color >= 0x800_0000 {
        return Err(Check("builder").fail("color", color as i32, "an LDraw code, or 0x2RRGGBB"));
    }
    if (unusual..DIRECT_COLORS).contains(&color) && !known() {
        let rule = format_args!(
            "a code that the library or the model has, or 0x2RRGGBB: for #{rgb:06X}, give 0x2{rgb:06X}",
            rgb = color & 0xFF_FFFF
        );
        return Err(Check("builder").fail("color", color, rule));
    }
    Ok(color)
}

/// Text that grows a line at a time.
pub struct Lines {
    pub bytes: Vec<u8>,
    /// What ends a new line.
    ending: &'static [u8],
}

impl Lines {
    pub fn new(ending: &'static [u8]) -> Self {
        Self { bytes: Vec::new(), ending }
    }

    /// Appends lines as they are. The last line of a file may have come without its ending.
    pub fn copy(&mut self, text: &[u8]) -> Result<()> {
        if !text.is_empty() && !matches!(self.bytes.last(), None | Some(b'\n' | b'\r')) {
            self.append(self.ending)?;
        }
        self.append(text)
    }

    /// Appends one line: `start`, which is not empty, and `rest`.
    pub fn line(&mut self, start: &str, rest: &[u8]) -> Result<()> {
        self.copy(start.as_bytes())?;
        self.append(rest)?;
        self.append(self.ending)
    }

    pub fn end_line(&mut self) -> Result<()> {
        self.append(self.ending)
    }

    /// Appends each line of a caller's `text` as a comment.
    pub fn comment(&mut self, text: &str) -> Result<()> {
        for (_, Words(line)) in words::lines(text.as_bytes()) {
            self.copy(b"0 //")?;
            for piece in String::from_utf8_lossy(line).split(is_unsafe).filter(|it| !it.is_empty())
            {
                self.append(b" ")?;
                self.append(piece.as_bytes())?;
            }
            self.append(self.ending)?;
        }
        Ok(())
    }

    /// Appends a file's lines as comments, so that none of them has any effect.
    pub fn quote(&mut self, text: &[u8]) -> Result<()> {
        for (_, mut words) in words::lines(text) {
            words.take_keyword("0");
            match words.rest() {
                [] => {}
                rest @ [b'/', b'/', ..] => self.line("0 ", rest)?,
                rest => self.line("0 // ", rest)?,
            }
        }
        Ok(())
    }

    /// Appends a line that places the file `name`.
    pub fn place(&mut self, name: &[u8], color: u32, placement: &DAffine3) -> Result<()> {
        let numbers = numbers(placement).map(|number| number.to_string()).join(" ");
        self.line(&format!("1 {} {numbers} ", Code(color)), name)
    }

    /// Appends `line`, which says `old`, changed to say `new`. What is the same keeps its spelling.
    pub fn reword(&mut self, line: &[u8], old: &Placed, new: &Placed) -> Result<()> {
        let color = (old.color != new.color).then(|| Code(new.color).to_string());
        let pairs = numbers(&old.placement).into_iter().zip(numbers(&new.placement));
        let changes = pairs.map(|(old, new)| (old != new).then(|| new.to_string()));
        let (mut words, _) = words::split_line(line);
        words.next();
        self.copy(b"1 ")?;
        for change in [color].into_iter().chain(changes) {
            let word = words.next().unwrap_or_default();
            self.append(change.as_ref().map_or(word, String::as_bytes))?;
            self.append(b" ")?;
        }
        self.append(words.rest())?;
        self.append(self.ending)
    }

    fn append(&mut self, text: &[u8]) -> Result<()> {
        if (self.bytes.len() + text.len()) as u64 > limits::TEXT_BYTES {
            let limit = format_args!("{} MB", limits::TEXT_BYTES >> 20);
            return Err(limits::exceeded("there is too much text to write", limit));
        }
        memory::extend(&mut self.bytes, text)
    }
}

/// Splits text before its last line.
pub fn split_last(text: &[u8]) -> (&[u8], &[u8]) {
    let ending = memchr::memrchr2(b'\n', b'\r', text.trim_ascii_end());
    text.split_at(ending.map_or(0, |at| at + 1))
}

/// In a line's order: the position, and then the matrix by rows.
fn numbers(placement: &DAffine3) -> [f64; 12] {
    let (position, rows) = (placement.translation, placement.matrix3.transpose().to_cols_array());
    std::array::from_fn(|i| if i < 3 { position[i] } else { rows[i - 3] })
}

struct Code(u32);

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            code @ DIRECT_COLORS.. => write!(f, "0x{code:07X}"),
            code => write!(f, "{code}"),
        }
    }
}
