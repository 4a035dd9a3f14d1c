//! Finds the submodels and parts that the user names.

use unicode_normalization::UnicodeNormalization;

use crate::scene::Source;
use crate::suggest::{distance, quoted};
use crate::table::Table;
use crate::{Error, Result, memory};

/// An error lists this many names that the model does have.
const SUGGESTIONS: usize = 5;

/// The wanted names, each as it was written.
pub(super) struct Names<'a>(Table<String, &'a str>);

impl<'a> Names<'a> {
    pub fn new(names: &'a [String]) -> Result<Self> {
        let mut table = Table::default();
        for name in names {
            table.index_or_add(plain(name), || Ok(name.as_str()))?;
        }
        Ok(Self(table))
    }

    /// For each of `sources`, whether it is named. A name that fits none is an error.
    pub fn among(&self, sources: &[Source]) -> Result<Vec<bool>> {
        let mut is_found = memory::filled(self.0.items.len(), false)?;
        let mut is_named = memory::filled(sources.len(), false)?;
        for (source, is_named) in sources.iter().zip(&mut is_named) {
            let name = plain(&source.name);
            for index in [&name, stem(&name)].into_iter().filter_map(|form| self.0.index(form)) {
                (is_found[index as usize], *is_named) = (true, true);
            }
        }
        match is_found.iter().position(|found| !found) {
            Some(index) => Err(unknown(self.0.items[index], sources)),
            None => Ok(is_named),
        }
    }
}

/// In lower case, with one kind of slash and single spaces.
fn plain(name: &str) -> String {
    let words: Vec<_> = name.split_whitespace().collect();
    words.join(" ").replace('\\', "/").to_lowercase().nfc().collect()
}

/// Without its ending.
fn stem(name: &str) -> &str {
    let is_ending =
        |ending: &str| ending.len() == 3 && ending.bytes().all(|b| b.is_ascii_lowercase());
    name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(stem, _)| stem)
}

fn unknown(name: &str, sources: &[Source]) -> Error {
    let wanted = plain(name);
    let wanted = stem(&wanted);
    let mut nearest = Vec::new();
    // The first is the model itself.
    for source in sources.iter().skip(1) {
        let known = plain(&source.name);
        let is_like = known.contains(wanted) || plain(&source.title).contains(wanted);
        nearest.push((!is_like, distance(wanted, stem(&known)), &*source.name, &*source.title));
        nearest.sort_unstable();
        nearest.truncate(SUGGESTIONS);
    }
    let describe = |&(.., name, title): &(_, _, &str, &str)| match plain(title) {
        title if title.is_empty() || title == stem(&plain(name)) => format!("\"{name}\""),
        title => format!("\"{name}\" ({title})"),
    };
    let nearest: Vec<_> = nearest.iter().map(describe).collect();
    let advice = match nearest.is_empty() {
        true => String::new(),
        false => format!(". The nearest are {}", nearest.join(", ")),
    };
    let name = quoted(name);
    Error::invalid(format!(
        "optimize: separate names {name}, which the model does not place{advice}"
    ))
}
