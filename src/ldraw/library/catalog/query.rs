//! Ranks parts by how well they answer what was typed.

use super::header::Standing;
use super::terms::{Terms, is_size};
use super::{PartInfo, number};
use crate::Result;
use crate::ldraw::limits;
use crate::ldraw::name::Key;

/// The longest query, in bytes.
const MAX_QUERY: usize = 4096;

// What a word costs, by where it is found. A part's costs add up, and the cheapest comes first.

/// The word itself, or its singular.
const EXACT: u32 = 0;
/// A size with its first two sides swapped.
const SWAPPED: u32 = 1;
/// The start of a word, some of the sides of a size, or a number without its letters.
const BEGUN: u32 = 2;
/// The first digits of a longer part number.
const FIRST_DIGITS: u32 = 12;
/// Added for the category and the keywords.
const ELSEWHERE: u32 = 5;
/// As "plate" is in "baseplate".
const INSIDE: u32 = 8;
// What a part costs for what it is.
const DECORATED: u32 = 3;
const DUPLICATE: u32 = 4;
/// Each word of a title before its "with" costs one, up to this many: a short title says little else.
const TITLE_WORDS: usize = 6;

pub struct Query {
    /// All of it, as a part's number.
    whole: String,
    words: Vec<Word>,
}

struct Word {
    text: String,
    /// It, put in another way.
    reworded: Option<String>,
    is_size: bool,
}

/// The lower, the better.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// 0 for a part's own number, 1 for one that it had, and 2 for any other match.
    kind: u8,
    /// The words, other than sizes, that are not whole words of its title or number.
    loose_words: u32,
    cost: u32,
    title_words: u32,
}

impl Query {
    pub fn new(query: &str) -> Result<Self> {
        if query.len() > MAX_QUERY {
            let does = format_args!("ldraw: the query has {} bytes", query.len());
            return Err(limits::exceeded(does, MAX_QUERY));
        }
        let key = String::from_utf8_lossy(Key::new(query.as_bytes()).bytes()).into_owned();
        let bare: Vec<&str> = key.split(' ').map(number).collect();
        let terms = Terms::new(bare.join(" ").as_bytes());
        let mut words: Vec<&str> = terms.iter().collect();
        words.sort_unstable();
        words.dedup();
        Ok(Self { whole: number(&key).into(), words: words.into_iter().map(Word::new).collect() })
    }

    /// `None` if the part lacks a word.
    pub fn rank(&self, part: &PartInfo) -> Option<Rank> {
        if self.words.is_empty() || number(&part.name) == self.whole {
            return Some(Rank::default());
        }
        if part.former_numbers.iter().any(|former| **former == self.whole) {
            return Some(Rank { kind: 1, ..Rank::default() });
        }
        let mut cost = match part.standing {
            Standing::Plain => 0,
            Standing::Decorated => DECORATED,
            Standing::Duplicate => DUPLICATE,
        };
        let mut loose_words = 0;
        for word in &self.words {
            let own = word.cost_in(part)?;
            cost += own;
            loose_words += u32::from(!word.is_size && own != EXACT);
        }
        let title_words = part.title_terms.iter().count() as u32;
        let naming =
            part.title_terms.iter().take_while(|term| !matches!(*term, "with" | "without"));
        cost += naming.take(TITLE_WORDS).count() as u32;
        Some(Rank { kind: 2, loose_words, cost, title_words })
    }
}

impl Word {
    fn new(text: &str) -> Self {
        let is_size = is_size(text);
        let mut sides: Vec<&str> = text.split('x').collect();
        let reworded = if !is_size {
            text.strip_suffix('s').filter(|singular| singular.len() > 2).map(String::from)
        } else if sides.get(1).is_some_and(|side| !side.is_empty()) {
            sides.swap(0, 1);
            Some(sides.join("x"))
        } else {
            None
        };
        Self { text: text.into(), reworded, is_size }
    }

    fn cost_in(&self, part: &PartInfo) -> Option<u32> {
        let least = |terms: &Terms| terms.iter().filter_map(|term| self.cost_as(term)).min();
        let in_name = part.name_terms.iter().filter_map(|term| self.cost_as_number(term)).min();
        let inside = || {
            let may_be = !self.is_size && self.text.len() > 2;
            (may_be && part.title_terms.iter().any(|term| term.contains(&self.text)))
                .then_some(INSIDE)
        };
        (least(&part.title_terms).into_iter().chain(in_name).min())
            .or_else(|| Some(least(&part.other_terms)? + ELSEWHERE))
            .or_else(inside)
    }

    fn cost_as(&self, term: &str) -> Option<u32> {
        let reworded = self.reworded.as_deref();
        if term == self.text {
            Some(EXACT)
        } else if Some(term) == reworded {
            Some(if self.is_size { SWAPPED } else { EXACT })
        } else if !self.is_size {
            term.starts_with(&self.text).then_some(BEGUN)
        } else if has_sides(term, &self.text) {
            Some(BEGUN)
        } else {
            reworded.filter(|sides| has_sides(term, sides)).map(|_| BEGUN + SWAPPED)
        }
    }

    fn cost_as_number(&self, term: &str) -> Option<u32> {
        match term.strip_prefix(&self.text)?.as_bytes() {
            [] => Some(EXACT),
            [b'0'..=b'9', ..] if self.is_size && self.text.contains('x') => None,
            [b'0'..=b'9', ..] => Some(FIRST_DIGITS),
            _ => Some(BEGUN),
        }
    }
}

/// Whether `term` begins with the whole numbers of `sides`, or has its one number for any side.
/// So 1x1 is in 1x1x5, and 4 in 2x4 and 4l, but 1x1 is not in 1x10.
fn has_sides(term: &str, sides: &str) -> bool {
    let begins = |term: &str| {
        term.strip_prefix(sides).is_some_and(|rest| {
            sides.ends_with('x') || !matches!(rest.as_bytes(), [b'0'..=b'9' | b'.' | b'/', ..])
        })
    };
    term.starts_with(|c: char| c.is_ascii_digit()) && (begins(term) || term.split('x').any(begins))
}
