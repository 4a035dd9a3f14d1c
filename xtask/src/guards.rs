//! Describes the header to `tests/guards`, which then spoils each parameter and field that it has.

use std::fmt::Write;

use anyhow::{Context, Result};

/// The text of `api.h`: a `type` for each of the header's, and a `function` for each that gives a status.
pub fn api(header: &str) -> Result<String> {
    let (mut out, mut names) = (String::new(), String::new());
    let code = code(header);
    let mut statements = code.split(';').map(str::trim);
    while let Some(statement) = statements.next() {
        if let Some((head, first)) = statement.split_once('{') {
            let name = last_word(head);
            let rest = statements.by_ref().take_while(|field| !field.starts_with('}'));
            let fields: Vec<_> = [first].into_iter().chain(rest).collect();
            let described = describe(&mut out, name, name, &fields)?;
            writeln!(out, "static const type type_{name} = {described};")?;
        } else if let Some((_, rest)) = statement.split_once("(*") {
            let (name, _) = rest.split_once(')').context("a callback has no name")?;
            writeln!(out, "SIMPLE({name}, CALLBACK, sizeof({name}))")?;
        } else if let Some((head, list)) = statement.split_once('(') {
            writeln!(names, "    \"{}\",", last_word(head))?;
            if head.starts_with("int32_t ") {
                function(&mut out, last_word(head), list.trim_end_matches(')'))?;
            }
        } else if statement.starts_with("typedef struct") {
            writeln!(out, "SIMPLE({}, HANDLE, 1)", last_word(statement))?;
        }
    }
    Ok(format!("{out}static const char *const FUNCTIONS[] = {{\n{names}}};\n"))
}

/// The header without its comments, its directives and the braces of `extern "C"`.
fn code(header: &str) -> String {
    let is_code = |line: &&str| {
        !line.trim_start().starts_with(['#', '/', '*']) && !line.contains("extern \"C\"")
    };
    header.lines().filter(is_code).collect::<Vec<_>>().join(" ")
}

fn function(out: &mut String, name: &str, list: &str) -> Result<()> {
    let mut parameters: Vec<_> = list.split(',').map(str::trim).collect();
    let has_error = parameters.pop_if(|last| last.contains("mk_error")).is_some();
    let passed: Vec<_> = parameters.iter().map(|it| format!("it->{}", last_word(it))).collect();
    let passed = passed.join(", ") + if has_error { ", error" } else { "" };
    let holder = format!("{name}_arguments");
    writeln!(out, "typedef struct {{ {}; }} {holder};", parameters.join("; "))?;
    writeln!(out, "CALL({name}, {passed})")?;
    let described = describe(out, name, &holder, &parameters)?;
    writeln!(
        out,
        "static const function function_{name} = {{{described}, call_{name}, {has_error}}};"
    )?;
    Ok(())
}

/// Lists the members of the struct `holder`, and gives its `type`.
fn describe(out: &mut String, name: &str, holder: &str, declarations: &[&str]) -> Result<String> {
    writeln!(out, "static const member members_{name}[] = {{")?;
    for declaration in declarations {
        let declaration = declaration.split('[').next().unwrap_or_default();
        let of = words(declaration).find(|word| !matches!(*word, "const" | "struct"));
        let (of, stars) = (of.context("a member has no type")?, declaration.matches('*').count());
        writeln!(out, "    MEMBER({holder}, {}, {of}, {stars}),", last_word(declaration))?;
    }
    writeln!(out, "}};")?;
    Ok(format!("{{\"{name}\", STRUCT, sizeof({holder}), members_{name}, COUNT(members_{name})}}"))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split([' ', '*']).filter(|word| !word.is_empty())
}

fn last_word(text: &str) -> &str {
    words(text).next_back().unwrap_or_default()
}
