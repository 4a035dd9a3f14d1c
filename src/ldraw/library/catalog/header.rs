//! What the lines before a part's geometry say of it, by ldraw.org's specifications of the header
//! and of `!CATEGORY` and `!KEYWORDS`.

use super::terms::Terms;
use super::{PartInfo, number};
use crate::Text;
use crate::ldraw::name::{Key, shown};
use crate::ldraw::words::{Words, is, lines};

/// The category of a part that has no title.
const NO_CATEGORY: &str = "Other";

pub enum Header {
    Part(PartInfo),
    /// The name that it has now.
    MovedTo(String),
    /// It only makes up other parts, or is obsolete.
    Hidden,
}

/// How likely a part is to be the one that is meant, from the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Plain,
    /// It has a print or a sticker, or is one.
    Decorated,
    /// Another part under a second number or in a fixed colour, or one by another maker.
    Duplicate,
}

impl Header {
    /// Reads `head`, the start of the file `name`.
    pub fn parse(name: &str, head: &[u8]) -> Self {
        let (mut title, mut category, mut keywords) = (None, None, Vec::new());
        let mut is_first = true;
        for (_, mut words) in lines(head).take_while(|&(_, line)| !is_geometry(line)) {
            let (Some(b"0"), whole, Some(command)) = (words.next(), words, words.next()) else {
                continue;
            };
            if is(command, "FILE") {
                continue;
            } else if is(command, "!CATEGORY") {
                category = category.or_else(|| spaced(words));
            } else if is(command, "!KEYWORDS") {
                keywords.extend(words.rest().iter().chain(b","));
            } else if is_first && !is_command(command) {
                title = Some(whole.rest());
            }
            is_first = false;
        }

        let title = title.unwrap_or_default();
        if let Some(rest) = title.strip_prefix(b"~") {
            let mut words = Words(rest);
            if !(words.take_keyword("Moved") && words.take_keyword("to")) {
                return Self::Hidden;
            }
            return Self::MovedTo(String::from_utf8_lossy(Key::new(words.rest()).bytes()).into());
        }
        let marks = title.iter().take_while(|mark| b"=_|".contains(mark)).count();
        let mut words = Words(&title[marks..]);
        let title = spaced(words).unwrap_or_else(|| Text::new(name));
        let category = category.or_else(|| words.next().map(shown));
        let category = category.unwrap_or_else(|| Text::new(NO_CATEGORY));
        keywords.extend(category.bytes());

        let title_terms = Terms::new(title.as_bytes());
        let is_decorated = title_terms
            .iter()
            .any(|term| matches!(term, "pattern" | "patterns" | "sticker" | "stickers"));
        Self::Part(PartInfo {
            standing: match marks {
                0 if is_decorated => Standing::Decorated,
                0 => Standing::Plain,
                _ => Standing::Duplicate,
            },
            title_terms,
            name_terms: Terms::new(number(name).as_bytes()),
            other_terms: Terms::new(&keywords),
            former_numbers: Vec::new(),
            name: Text::new(name),
            title,
            category,
        })
    }
}

/// Whether `head` reaches past the header.
pub fn is_whole(head: &[u8]) -> bool {
    lines(head).any(|(_, line)| is_geometry(line))
}

fn is_geometry(mut line: Words) -> bool {
    matches!(line.next(), Some([b'1'..=b'5']))
}

fn is_command(word: &[u8]) -> bool {
    word.starts_with(b"!") || ["Name:", "Author:", "BFC", "//"].iter().any(|known| is(word, known))
}

/// The words with one space between them, if there are any. Titles pad their numbers.
fn spaced(words: Words) -> Option<Text> {
    let text = words.collect::<Vec<_>>().join(&b' ');
    (!text.is_empty()).then(|| shown(&text))
}
