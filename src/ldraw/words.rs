//! Lines, words and numbers, read from bytes: real files hold stray ones that are not UTF-8.

use std::borrow::Cow;

use glam::DVec3;

use super::decimal;
use crate::check::MAX_LENGTH;
use crate::{Result, memory};

/// `bytes` as they are, unless a byte-order mark says that they are UTF-16.
pub fn narrowed(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let unit = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => return Ok(bytes.into()),
    };
    let mut text = Vec::new();
    for letter in char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)) {
        let letter = letter.unwrap_or(char::REPLACEMENT_CHARACTER);
        memory::extend(&mut text, letter.encode_utf8(&mut [0; 4]).as_bytes())?;
    }
    Ok(text.into())
}

/// Each line with its number, from 1. LF, CR LF and CR all end a line.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = (u32, Words<'_>)> {
    let lines = std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let line;
        (line, text) = split_line(text);
        Some(line)
    });
    (1..).zip(lines)
}

/// The first line of `text`, and all that follows its ending.
#[inline]
pub fn split_line(text: &[u8]) -> (Words<'_>, &[u8]) {
    let (mut line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    // Files that were joined or converted have byte-order marks in their middle, or several.
    while let Some(unmarked) = line.strip_prefix("\u{FEFF}".as_bytes()) {
        line = unmarked;
    }
    (Words(line), rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default())
}

/// What is left of a line.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a [u8]);

/// Whether `text` is empty or begins with a space. Lines from web pages have no-break spaces.
#[inline]
fn ends_word(text: &[u8]) -> bool {
    matches!(text, [] | [0..=b' ', ..] | [0xC2, 0xA0, ..])
}

impl<'a> Words<'a> {
    fn skip_space(&mut self) {
        while let [0..=b' ', rest @ ..] | [0xC2, 0xA0, rest @ ..] = self.0 {
            self.0 = rest;
        }
    }

    /// Takes the next word if it is `keyword`, in any letter case.
    pub fn take_keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.next().is_some_and(|word| is(word, keyword));
        if found {
            *self = ahead;
        }
        found
    }

    /// The next word, if it is a number of a size that a model can have.
    #[inline(always)]
    pub fn number(&mut self) -> Option<f64> {
        if let [b' ', text @ ..] = self.0
            && let Some((value, length)) = decimal::parse_short(text)
        {
            self.0 = &text[length..];
            return Some(value);
        }
        self.any_number()
    }

    fn any_number(&mut self) -> Option<f64> {
        self.skip_space();
        let (value, length): (f64, _) = fast_float2::parse_partial(self.0).ok()?;
        self.0 = &self.0[length..];
        (ends_word(self.0) && value.abs() <= f64::from(MAX_LENGTH)).then_some(value)
    }

    /// The next `N` times three numbers.
    #[inline]
    pub fn vectors<const N: usize>(&mut self) -> Option<[DVec3; N]> {
        let mut vectors = [DVec3::ZERO; N];
        for vector in &mut vectors {
            *vector = DVec3::new(self.number()?, self.number()?, self.number()?);
        }
        Some(vectors)
    }

    /// All that is left, without the space around it.
    pub fn rest(mut self) -> &'a [u8] {
        self.skip_space();
        while let [rest @ .., 0..=b' '] | [rest @ .., 0xC2, 0xA0] = self.0 {
            self.0 = rest;
        }
        self.0
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.skip_space();
        let end = (0..self.0.len()).find(|&at| ends_word(&self.0[at..])).unwrap_or(self.0.len());
        let word;
        (word, self.0) = self.0.split_at(end);
        (end > 0).then_some(word)
    }
}

/// Whether `word` is `keyword`, in any letter case.
pub fn is(word: &[u8], keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword.as_bytes())
}

/// A whole number: decimal, or hexadecimal after `0x` or `#`.
pub fn integer(word: &[u8]) -> Option<u32> {
    let (digits, radix) = match word {
        &[tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            return Some(u32::from((tens - b'0') * 10 + (ones - b'0')));
        }
        [b'0', b'x' | b'X', digits @ ..] | [b'#', digits @ ..] => (digits, 16),
        _ => (word, 10),
    };
    u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}
