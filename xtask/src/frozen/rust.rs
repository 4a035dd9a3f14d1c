//! The facts of the Rust API, read from rustdoc's pages. They show what the compiler found to be
//! public and not hidden, and unlike rustdoc's JSON they need no nightly toolchain.

use anyhow::{Context, Result};
use xshell::Shell;

use crate::cargo;

/// Traits that the compiler grants or derives, and that no user relies on.
const UNPROMISED: [&str; 4] = ["Freeze", "Unpin", "UnwindSafe", "StructuralPartialEq"];

pub fn facts(sh: &Shell) -> Result<Vec<String>> {
    let built = cargo::build(sh, &["doc", "--quiet", "--locked", "--no-deps", "--lib"])?;
    let index = built.files.first().context("Cargo wrote no documentation")?;
    let page = |name| sh.read_file(index.with_file_name(name));

    let mut facts = vec![format!("glam is {}", glam_series(&sh.read_file("Cargo.toml")?)?)];
    facts.extend(spans(&sh.read_file(index)?, "id=\"reexport.", "</code>").map(text_after_tag));
    let all = page("all.html".to_owned())?;
    for list in spans(&all, "<ul class=\"all-items\">", "</ul>") {
        for link in spans(list, "<a href=\"", "</a>") {
            let (file, path) = link.split_once("\">").context("a link has no text")?;
            let found =
                item_facts(&page(file.to_owned())?).with_context(|| format!("in {file}"))?;
            facts.extend(found.iter().map(|fact| format!("{path}: {fact}")));
        }
    }
    Ok(facts)
}

/// Its types are in our signatures, so a version that is not compatible would be a break.
fn glam_series(manifest: &str) -> Result<&str> {
    spans(manifest, "\nglam = { version = \"", "\"").next().context("Cargo.toml has no glam")
}

fn item_facts(page: &str) -> Result<Vec<String>> {
    let declaration = spans(page, "<pre class=\"rust item-decl\"", "</pre>").next();
    let declaration = text_after_tag(declaration.context("there is no declaration")?);
    let headers = |section: &str, level: &str| -> Vec<String> {
        let rest = page.split(&format!("<h2 id=\"{section}\"")).nth(1).unwrap_or_default();
        // The headings within a comment are of lower levels.
        let own = rest.split("<h2 id=").next().unwrap_or_default();
        spans(own, &format!("<{level} class=\"code-header\""), &format!("</{level}>"))
            .map(text_after_tag)
            .collect()
    };
    if declaration.starts_with("pub type") || !declaration.contains(['{', ';']) {
        return Ok(vec![without_parameter_names(&declaration)]);
    }

    let (head, body) = declaration.split_once(" {").unwrap_or((&declaration, ""));
    let mut members: Vec<_> =
        spans(page, "<span id=\"structfield.", "</code>").map(text_after_tag).collect();
    members.extend(spans(page, "<section id=\"variant.", "</h3>").map(text_after_tag));
    members.extend(headers("required-methods", "h4").iter().map(|it| without_parameter_names(it)));

    let mut facts = vec![head.to_owned()];
    // A user may then name every member: in a literal, a match or an impl.
    if !head.contains("non_exhaustive") && !body.contains("private fields") && !members.is_empty() {
        facts.push(format!("has just {} members", members.len()));
    }
    facts.extend(members);
    for id in ["implementations", "provided-methods"] {
        facts.extend(headers(id, "h4").iter().map(|it| without_parameter_names(it)));
    }
    for id in ["trait-implementations", "synthetic-implementations", "foreign-impls"] {
        let is_promised =
            |it: &String| !it.contains('!') && !UNPROMISED.iter().any(|name| it.contains(name));
        facts.extend(headers(id, "h3").into_iter().filter(is_promised));
    }
    Ok(facts)
}

/// Each piece of `text` between `start` and the next `end`.
fn spans<'a>(text: &'a str, start: &str, end: &str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// The words of some HTML that begins within a tag, on one line.
fn text_after_tag(html: &str) -> String {
    let html = html.replace("<div", " <div");
    let text: String = html.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect();
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let marks = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&#39;", "'"),
        ("&amp;", "&"),
        ("§", ""),
        ("( ", "("),
        (", )", ")"),
    ];
    marks.iter().fold(line, |line, (from, to)| line.replace(from, to))
}

/// A parameter can be renamed with no break.
fn without_parameter_names(signature: &str) -> String {
    let Some((name, rest)) = signature.split_once('(') else { return signature.to_owned() };
    let (parameters, bounds) = rest.split_at(rest.find(" where ").unwrap_or(rest.len()));
    let pieces = parameters.split_inclusive(": ").map(|piece| match piece.strip_suffix(": ") {
        Some(named) => named.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_'),
        None => piece,
    });
    format!("{name}({}{bounds}", pieces.collect::<String>())
}
