//! Reads the declarations of `meshkiln.h`, in the few forms that cbindgen writes.

use anyhow::{Context, Result, bail};

#[derive(Default)]
pub struct Header {
    /// Each macro's name and value.
    pub constants: Vec<(String, String)>,
    pub handles: Vec<String>,
    pub structs: Vec<Struct>,
    /// The functions, and the types of callbacks.
    pub functions: Vec<Function>,
}

pub struct Struct {
    pub name: String,
    pub comment: String,
    pub fields: Vec<Variable>,
}

pub struct Function {
    /// Its name, and what it returns.
    pub head: Variable,
    pub parameters: Vec<Variable>,
}

/// A field or a parameter.
pub struct Variable {
    pub name: String,
    /// Of one item, if it is an array.
    pub kind: String,
    pub length: Option<usize>,
}

impl Header {
    pub fn parse(text: &str) -> Result<Self> {
        let (_, body) = text.split_once("extern \"C\" {").context("the header has no body")?;
        let (mut header, mut comment, mut code) = (Self::default(), String::new(), String::new());
        for line in body.lines() {
            if let Some(text) = line.strip_prefix("///") {
                comment += text;
            } else if let Some(constant) = line.strip_prefix("#define ") {
                let (name, value) = constant.split_once(' ').context("a macro has no value")?;
                header.constants.push((name.into(), value.into()));
                comment.clear();
            } else if !line.trim_start().starts_with(['#', '/']) {
                code += &line.trim().replace("struct ", "");
                if code.ends_with(';') && code.contains('{') == code.contains('}') {
                    header.declare(&code, &comment).with_context(|| format!("in {code}"))?;
                    (code, comment) = Default::default();
                }
            }
        }
        Ok(header)
    }

    fn declare(&mut self, code: &str, comment: &str) -> Result<()> {
        let code = code.trim_start_matches("typedef ").trim_end_matches(';');
        if let Some((name, rest)) = code.split_once(" {") {
            let (fields, _) = rest.split_once('}').context("a struct has no end")?;
            let fields =
                fields.split_terminator(';').map(Variable::parse).collect::<Result<_>>()?;
            self.structs.push(Struct { name: name.into(), comment: comment.into(), fields });
        } else if let Some((head, list)) = code.trim_end_matches(')').rsplit_once('(') {
            let parameters = list.split(',').filter(|&parameter| parameter != "void");
            self.functions.push(Function {
                head: Variable::parse(&head.replace("(*", "").replace(')', ""))?,
                parameters: parameters.map(Variable::parse).collect::<Result<_>>()?,
            });
        } else {
            self.handles.push(Variable::parse(code)?.name);
        }
        Ok(())
    }

    pub fn find_struct(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|found| found.name == name)
    }

    /// The bytes of a field, where a pointer has so many. `cargo xtask c` checks that no struct has
    /// a gap, so these add up to offsets.
    pub fn size_of(&self, field: &Variable, pointer: usize) -> Result<usize> {
        let item = match (field.kind.as_str(), self.find_struct(&field.kind)) {
            (_, Some(nested)) => {
                nested.fields.iter().map(|field| self.size_of(field, pointer)).sum::<Result<_>>()?
            }
            ("char" | "uint8_t", _) => 1,
            ("float" | "int32_t" | "uint32_t", _) => 4,
            ("int64_t" | "uint64_t", _) => 8,
            (kind, _) if kind == "size_t" || field.is_pointer() => pointer,
            (kind, _) => bail!("the size of {kind} is not known"),
        };
        Ok(item * field.length.unwrap_or(1))
    }
}

impl Variable {
    fn parse(code: &str) -> Result<Self> {
        let (code, length) = match code.trim_end_matches(']').split_once('[') {
            Some((code, length)) => (code, Some(length.parse()?)),
            None => (code, None),
        };
        let (kind, name) = code.split_at(code.rfind([' ', '*']).context("it has no type")? + 1);
        Ok(Self { name: name.into(), kind: kind.trim().into(), length })
    }

    pub fn is_pointer(&self) -> bool {
        self.kind.ends_with('*') || self.kind.ends_with("_fn")
    }
}
