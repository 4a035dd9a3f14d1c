//! Text as the words by which it is searched.

use std::cmp::Ordering;

use crate::ldraw::name::Key;

/// Words and numbers that the library spells otherwise.
const SYNONYMS: [(&str, &str); 9] = [
    ("1/3", "0.333"),
    ("2/3", "0.667"),
    ("tire", "tyre"),
    ("tires", "tyres"),
    ("gray", "grey"),
    ("center", "centre"),
    ("windshield", "windscreen"),
    ("minifigure", "minifig"),
    ("minifigures", "minifigs"),
];

/// Words in lower case, with a space between them. A size is one word: `2x4x0.667`.
pub struct Terms(Box<str>);

impl Terms {
    pub fn new(text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(Key::new(text).bytes()).replace(['×', '*'], "x");
        let mut terms = String::with_capacity(text.len());
        let mut last = 0;
        for word in words(&text) {
            if !terms.is_empty() && !continues_size(&terms[last..], word) {
                terms.push(' ');
                last = terms.len();
            }
            // No synonym has an x, so this splits only what may be a size.
            for (index, side) in word.split('x').enumerate() {
                terms += if index == 0 { "" } else { "x" };
                terms += SYNONYMS.iter().find(|pair| pair.0 == side).map_or(side, |pair| pair.1);
            }
        }
        Self(terms.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    /// As the alphabet has it, but for digits, which count as the number that they make.
    pub fn natural_order(&self, other: &Self) -> Ordering {
        fn runs(terms: &Terms) -> impl Iterator<Item = (u8, usize, &[u8])> {
            let runs = terms.0.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
            runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
        }
        runs(self).cmp(runs(other))
    }
}

/// Whether it is a number, or numbers with an `x` after each but perhaps the last.
pub fn is_size(word: &str) -> bool {
    let is_number = |side: &str| {
        side.starts_with(|c: char| c.is_ascii_digit())
            && side.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'/'))
    };
    !word.is_empty() && word.split_terminator('x').all(is_number)
}

fn continues_size(last: &str, word: &str) -> bool {
    is_size(last)
        && match word.strip_prefix('x') {
            _ if last.ends_with('x') => word.starts_with(|c: char| c.is_ascii_digit()),
            Some(rest) => rest.is_empty() || is_size(rest),
            None => false,
        }
}

/// Runs of letters and digits. A point or a slash between digits is part of a number.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let ends = text.char_indices().chain([(text.len(), ' ')]).filter(move |&(at, c)| {
        let is_within_number =
            matches!(c, '.' | '/') && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
        !c.is_alphanumeric() && !is_within_number
    });
    let mut start = 0;
    ends.map(move |(at, c)| &text[std::mem::replace(&mut start, at + c.len_utf8())..at])
        .filter(|word| !word.is_empty())
}
