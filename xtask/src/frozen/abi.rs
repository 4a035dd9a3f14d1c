//! The facts of the C ABI: functions, constants, layouts and defaults.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::header::{Function, Header, Struct, Variable};
use crate::c;
use crate::cargo::Built;

pub fn facts(sh: &Shell, header: &Header, built: &Built) -> Result<Vec<String>> {
    let source = sh.create_dir(c::FOLDER)?.join("defaults.c");
    sh.write_file(&source, defaults_program(header))?;
    let program = c::compile(sh, &[source], &built.generated, built.shared()?)?;
    let mut facts = declared(header)?;
    facts.extend(cmd!(sh, "{program}").quiet().read()?.lines().map(String::from));
    Ok(facts)
}

fn declared(header: &Header) -> Result<Vec<String>> {
    let constants = header.constants.iter().filter(|(name, _)| name != "MK_ABI_VERSION");
    let mut facts: Vec<_> = constants.map(|(name, value)| format!("{name} = {value}")).collect();
    facts.extend(header.handles.iter().map(|name| format!("{name} is a handle")));
    for Function { head, parameters } in &header.functions {
        let kinds: Vec<_> = parameters.iter().map(|parameter| parameter.kind.as_str()).collect();
        facts.push(format!("{}({}) returns {}", head.name, kinds.join(", "), head.kind));
    }
    for item in &header.structs {
        let (name, mut wide, mut narrow) = (&item.name, 0, 0);
        for field in &item.fields {
            if field.name != "reserved" {
                let length = field.length.map(|length| format!("[{length}]")).unwrap_or_default();
                let Variable { name: field, kind, .. } = field;
                facts
                    .push(format!("{name}.{field} is {kind}{length} at {wide} (32-bit: {narrow})"));
            }
            wide += header.size_of(field, 8)?;
            narrow += header.size_of(field, 4)?;
        }
        if item.comment.contains("never grows") {
            facts.push(format!("{name} has {wide} bytes (32-bit: {narrow})"));
        } else {
            ensure!(
                can_grow(header, item),
                "{name} must come with its size, or say that it never grows"
            );
            facts.push(format!("{name} comes with its size"));
        }
    }
    Ok(facts)
}

fn is_description(item: &Struct) -> bool {
    item.fields.first().is_some_and(|first| first.name == "size" && first.kind == "uint32_t")
}

/// Whether the library is told the caller's size of `item`, wherever that is used.
fn can_grow(header: &Header, item: &Struct) -> bool {
    let is_item = |it: &Variable| it.kind.split([' ', '*']).any(|word| word == item.name);
    let has_its_size = |list: &[Variable], index: usize| {
        let is_size_next = list.get(index + 1).is_some_and(|next| next.name == "size");
        list[index].is_pointer() && (is_description(item) || is_size_next)
    };
    let fields = header.structs.iter().map(|other| &other.fields);
    let mut lists = fields.chain(header.functions.iter().map(|function| &function.parameters));
    lists.all(|list| (0..list.len()).all(|i| !is_item(&list[i]) || has_its_size(list, i)))
}

/// A program that prints what each `_init` call sets.
fn defaults_program(header: &Header) -> String {
    let mut body = String::new();
    for item @ Struct { name, .. } in header.structs.iter().filter(|item| is_description(item)) {
        let presets = header.constants.iter().filter(|(name, _)| name.starts_with("MK_SPACE_"));
        let calls = match name.as_str() {
            "mk_space" => presets.map(|(preset, _)| (preset, format!(", {preset}"))).collect(),
            _ => vec![(name, String::new())],
        };
        for (title, rest) in calls {
            body += &format!("{{\n{name} it;\nif ({name}_init(&it, sizeof it{rest})) return 1;\n");
            for field in item.fields[1..].iter().filter(|field| field.name != "reserved") {
                body += &print_field(header, title, "", field);
            }
            body += "}\n";
        }
    }
    format!("#include <meshkiln.h>\n#include <stdio.h>\nint main(void) {{\n{body}return 0;\n}}\n")
}

fn print_field(header: &Header, title: &str, parent: &str, field: &Variable) -> String {
    let path = format!("{parent}.{}", field.name);
    let paths = match field.length {
        Some(length) => (0..length).map(|index| format!("{path}[{index}]")).collect(),
        None => vec![path],
    };
    let print = |path: &String| {
        if let Some(nested) = header.find_struct(&field.kind) {
            return nested.fields.iter().map(|it| print_field(header, title, path, it)).collect();
        }
        let (format, value) = match field.kind.as_str() {
            "const char *" => ("%s", format!("it{path} ? it{path} : \"null\"")),
            "float" => ("%.9g", format!("(double)it{path}")),
            _ if field.is_pointer() => ("%s", format!("it{path} ? \"set\" : \"null\"")),
            _ => ("%lld", format!("(long long)it{path}")),
        };
        format!("printf(\"{title}{path} starts as {format}\\n\", {value});\n")
    };
    paths.iter().map(print).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "extern \"C\" {
#define MK_NONE (-1)
typedef struct mk_mesh mk_mesh;
typedef int32_t (*mk_fn)(void *user);
/// It never
/// grows.
typedef struct mk_pair {
  float both[2];
} mk_pair;
typedef struct mk_info {
  /// A comment; with marks, {}.
  const char *const *names;
  uint32_t reserved;
  struct mk_pair pair;
} mk_info;
struct mk_mesh *mk_get(struct mk_info *info,
                       size_t size);
";

    fn facts_of(text: &str) -> Result<Vec<String>> {
        declared(&Header::parse(text)?)
    }

    #[test]
    fn each_kind_of_declaration_gives_its_facts() -> Result<()> {
        let expected = [
            "MK_NONE = (-1)",
            "mk_mesh is a handle",
            "mk_fn(void *) returns int32_t",
            "mk_get(mk_info *, size_t) returns mk_mesh *",
            "mk_pair.both is float[2] at 0 (32-bit: 0)",
            "mk_pair has 8 bytes (32-bit: 8)",
            "mk_info.names is const char *const * at 0 (32-bit: 0)",
            "mk_info.pair is mk_pair at 12 (32-bit: 8)",
            "mk_info comes with its size",
        ];
        assert_eq!(facts_of(HEADER)?, expected);
        Ok(())
    }

    #[test]
    fn a_struct_that_could_not_grow_safely_must_say_that_it_never_does() {
        for (from, to, name) in [("never", "", "mk_pair"), ("t size", "t count", "mk_info")] {
            let refusal = facts_of(&HEADER.replace(from, to)).unwrap_err();
            assert!(refusal.to_string().starts_with(&format!("{name} must come with its size")));
        }
    }
}
