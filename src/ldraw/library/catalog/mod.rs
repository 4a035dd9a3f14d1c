//! A library's parts by their titles, for a palette to list and search.

mod header;
mod query;
mod shelves;
mod terms;

use std::cmp::Ordering;
use std::fmt;

use header::{Header, Standing};
use query::Query;
use terms::Terms;

use super::{Library, Store};
use crate::job::Job;
use crate::ldraw::words::narrowed;
use crate::table::Table;
use crate::{Options, Result, Text, memory, workers};

/// What most models are built of. These categories come first, in this order.
const BASICS: [&str; 4] = ["Brick", "Plate", "Tile", "Slope"];

/// The parts of a library that a builder would pick: neither those that have moved, nor those
/// whose title begins with `~`, which only make up others.
///
/// ```
/// let library = meshkiln::ldraw::Library::builtin();
/// let catalog = library.catalog(&Default::default())?;
/// let found = catalog.search("plate 4x2", None)?;
/// assert_eq!(&*catalog.parts()[found[0] as usize].name, "plate-2x4.dat");
/// # Ok::<(), meshkiln::Error>(())
/// ```
pub struct Catalog {
    parts: Vec<PartInfo>,
    categories: Vec<Text>,
}

/// One part of a [`Catalog`].
pub struct PartInfo {
    /// What a model calls it: `3001.dat`.
    pub name: Text,
    /// As it describes itself, with single spaces: `Brick 2 x 4`. If it does not, its name.
    pub title: Text,
    /// Its `!CATEGORY`, or else the first word of its title.
    pub category: Text,
    standing: Standing,
    title_terms: Terms,
    name_terms: Terms,
    /// Those of its category and keywords.
    other_terms: Terms,
    /// The numbers of the parts that have moved to it.
    former_numbers: Vec<Text>,
}

impl Library {
    /// The library's parts. The first call reads the head of each, with the threads and the
    /// progress callback of `options`. A library [from a reader](Self::from_reader) must have a
    /// `parts.lst`, in which each line begins with the name of a part.
    pub fn catalog(&self, options: &Options) -> Result<&Catalog> {
        if let Some(catalog) = self.0.catalog.get() {
            return Ok(catalog);
        }
        options.validate()?;
        // No lock is held meanwhile, so that a callback may use the library.
        let read = Catalog::read(self, &Job::start(options)?)?;
        Ok(self.0.catalog.get_or_init(|| read))
    }
}

impl Catalog {
    /// Every part: plain ones before prints and duplicates, bricks, plates, tiles and slopes before
    /// the rest, and then by title, with 2 before 10.
    pub fn parts(&self) -> &[PartInfo] {
        &self.parts
    }

    /// The categories that have parts, from A to Z.
    pub fn categories(&self) -> &[Text] {
        &self.categories
    }

    /// The indices of the [parts](Self::parts) that have each word of `query` in their number,
    /// title, category or keywords, the best first. A word may be cut short, and a size may be
    /// written `2x4`, `2 x 4` or `4x2`. A query with no words finds them all, in their order.
    /// `category` keeps to one, in any letter case.
    pub fn search(&self, query: &str, category: Option<&str>) -> Result<Vec<u32>> {
        let query = Query::new(query)?;
        let category = category.map(|name| {
            self.categories.iter().find(|known| known.eq_ignore_ascii_case(name.trim()))
        });
        let mut ranked = Vec::new();
        for (index, part) in (0..).zip(&self.parts) {
            if category.is_none_or(|wanted| wanted == Some(&part.category))
                && let Some(rank) = query.rank(part)
            {
                memory::push(&mut ranked, (rank, index))?;
            }
        }
        ranked.sort_unstable();
        let mut found = Vec::new();
        memory::refill(&mut found, ranked.into_iter().map(|(_, index)| index))?;
        Ok(found)
    }

    fn read(library: &Library, job: &Job) -> Result<Self> {
        /// The parts between two reports of progress: about a millisecond's.
        const BATCH: usize = 64;
        let (store, files) = (&library.0.store, shelves::list(library)?);
        let mut batches = Vec::new();
        memory::refill(&mut batches, files.chunks(BATCH))?;
        let threads = if matches!(store, Store::Reader(_)) { 1 } else { job.options.threads };
        let headers = workers::map_on(threads, job, 0.0..0.95, &batches, |batch| {
            let read = |file: &shelves::Listed| {
                let Some(head) = shelves::read_head(store, file)? else {
                    return Ok(Header::Hidden);
                };
                Ok(Header::parse(&file.name, &narrowed(&head)?))
            };
            memory::try_collect(batch.iter().map(read))
        })?;

        let (mut parts, mut moves) = (Table::<&str, PartInfo>::default(), Vec::new());
        let mut categories = Table::<String, Text>::default();
        for (file, header) in files.iter().zip(headers.into_iter().flatten()) {
            match header {
                Header::Hidden => {}
                Header::MovedTo(name) => memory::push(&mut moves, (number(&file.name), name))?,
                Header::Part(mut part) => {
                    // Of the ways to spell a category, the first holds.
                    let key = part.category.to_ascii_lowercase();
                    let index = categories.index_or_add(key, || Ok(part.category.clone()))?;
                    part.category = categories.items[index as usize].clone();
                    parts.add(number(&file.name), part)?;
                }
            }
        }
        for (former, name) in moves {
            if let Some(index) = parts.index(number(&name)) {
                memory::push(&mut parts.items[index as usize].former_numbers, Text::new(former))?;
            }
        }
        job.progress(0.96)?;

        let (mut parts, mut categories) = (parts.items, categories.items);
        parts.sort_unstable_by(PartInfo::in_palette);
        memory::sort_by_key(&mut categories, |name| name.to_ascii_lowercase())?;
        Ok(Self { parts, categories })
    }
}

impl PartInfo {
    fn in_palette(&self, other: &Self) -> Ordering {
        let group = |part: &Self| {
            let basic = BASICS.iter().position(|&basic| *part.category == *basic);
            // "Duplo Brick" is in the category of bricks, and "Round brick" too.
            let is_variant = basic.is_some() && !part.title.starts_with(&*part.category);
            (part.standing, is_variant || basic.is_none(), basic.filter(|_| !is_variant))
        };
        (group(self).cmp(&group(other)))
            .then_with(|| self.title_terms.natural_order(&other.title_terms))
            .then_with(|| self.name_terms.natural_order(&other.name_terms))
            .then_with(|| self.name.cmp(&other.name))
    }
}

/// A part's name without its ending.
fn number(name: &str) -> &str {
    name.strip_suffix(".dat").unwrap_or(name)
}

impl fmt::Debug for PartInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} ({})", self.name, self.title, self.category)
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Catalog of {} parts", self.parts.len())
    }
}
