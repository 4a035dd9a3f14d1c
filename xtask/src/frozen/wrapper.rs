//! The facts of `meshkiln.hpp`: its public signatures.

use anyhow::{Result, ensure};

use super::header::Header;

/// It also fails if the wrapper lacks a function of `header`.
pub fn facts(text: &str, header: &Header) -> Result<Vec<String>> {
    let words: Vec<_> = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').collect();
    for name in header.functions.iter().map(|function| function.head.name.as_str()) {
        let needs_none = name.ends_with("_fn") || name == "mk_abi_version";
        ensure!(needs_none || words.contains(&name), "meshkiln.hpp does not wrap {name}");
    }

    let (mut facts, mut class, mut signature) = (Vec::new(), None, String::new());
    for line in text.lines() {
        let indent = line.len() - line.trim_start().len();
        let is_member =
            class.is_some() && indent == 4 && line[4..].starts_with(char::is_alphabetic);
        if let Some(head) = line.strip_prefix("class ") {
            class = head.rsplit(' ').nth(1);
        } else if line.trim() == "private:" {
            class = None;
        } else if is_member || line.starts_with("inline ") || !signature.is_empty() {
            signature += &format!(" {}", line.trim());
            // A default argument may be a pair of braces.
            signature = signature.replace("= {}", "={}");
            if let Some((head, _)) = signature.split_once(" {") {
                facts.push(format!("{}:{head}", class.unwrap_or("meshkiln")));
                signature.clear();
            }
        }
    }
    Ok(facts)
}
