//! Guesses what an unknown name was meant to be.

/// No guess is made for a name longer than this, in characters, and a message shows no more of it.
const LONGEST: usize = 40;

/// `text` in quotes, for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// What to write in place of the lower-case `name`, given the names that mean something.
pub fn guess(name: &str, values: &[&str], functions: &[&str]) -> Option<String> {
    let name = name.rsplit(['.', ':']).next()?;
    if name.chars().count() > LONGEST {
        return None;
    }
    let run_together = values.iter().find_map(|&value| {
        let (before, after) = (name.strip_suffix(value), name.strip_prefix(value));
        match (before, after) {
            (Some(function), _) if functions.contains(&function) => {
                Some(format!("{function}({value})"))
            }
            (_, Some(rest)) if values.contains(&rest) || functions.contains(&rest) => {
                Some(format!("{value}*{rest}"))
            }
            (_, Some(power @ ("2" | "3"))) => Some(format!("{value}^{power}")),
            _ => None,
        }
    });
    run_together.or_else(|| {
        let scored = values.iter().chain(functions).map(|known| (distance(name, known), known));
        let (edits, nearest) = scored.min_by_key(|&(edits, _)| edits)?;
        (edits <= name.chars().count() / 3).then(|| nearest.to_string())
    })
}

/// The insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
pub fn distance(a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|text| text.chars().take(2 * LONGEST).collect::<String>());
    strsim::osa_distance(&a, &b)
}

#[test]
fn a_letter_too_many_is_one_edit_even_where_it_looks_like_a_swap() {
    assert_eq!(distance("radius", "radiusu"), 1);
}
