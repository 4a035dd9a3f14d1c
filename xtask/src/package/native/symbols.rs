//! The global symbols of a static library's objects.

use anyhow::Result;
use object::{Object, ObjectSymbol};
use wasmparser::{KnownCustom, Linking, Parser, Payload, SymbolFlags, SymbolInfo};

/// Whether a member of this name only leads to a function in a DLL.
pub fn is_import(member: &str) -> bool {
    member.contains(".dll")
}

pub fn is_wasm(object: &[u8]) -> bool {
    Parser::is_core_wasm(object)
}

/// The names that an object defines for other objects, weak and hidden ones too.
pub fn globals(object: &[u8]) -> Result<Vec<String>> {
    if is_wasm(object) {
        return Ok(wasm_globals(object)?.into_iter().map(|(_, name)| name.into()).collect());
    }
    let file = object::File::parse(object)?;
    let defined = file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined());
    defined.map(|symbol| Ok(symbol.name()?.into())).collect()
}

/// Makes each symbol of a WebAssembly object local, except those in `kept`.
pub fn localize_wasm(object: &[u8], kept: &[String]) -> Result<Vec<u8>> {
    let mut changed = object.to_vec();
    for (offset, name) in wasm_globals(object)? {
        if !kept.iter().any(|it| it == name) {
            // An entry starts with its kind, and then the lowest seven bits of its flags.
            let flags = &mut changed[offset + 1];
            *flags &= !u8::try_from((SymbolFlags::BINDING_WEAK | SymbolFlags::EXPORTED).bits())?;
            *flags |= u8::try_from(SymbolFlags::BINDING_LOCAL.bits())?;
        }
    }
    Ok(changed)
}

/// Each global's name, and where its entry in the symbol table starts.
fn wasm_globals(object: &[u8]) -> Result<Vec<(usize, &str)>> {
    let mut globals = Vec::new();
    for payload in Parser::new(0).parse_all(object) {
        let Payload::CustomSection(section) = payload? else { continue };
        let KnownCustom::Linking(parts) = section.as_known() else { continue };
        for part in parts {
            let Linking::SymbolTable(table) = part? else { continue };
            for entry in table.into_iter_with_offsets() {
                let (offset, symbol) = entry?;
                let (flags, name) = match symbol {
                    SymbolInfo::Data { flags, name, .. } => (flags, Some(name)),
                    SymbolInfo::Func { flags, name, .. }
                    | SymbolInfo::Global { flags, name, .. }
                    | SymbolInfo::Event { flags, name, .. }
                    | SymbolInfo::Table { flags, name, .. } => (flags, name),
                    SymbolInfo::Section { flags, .. } => (flags, None),
                };
                if !flags.intersects(SymbolFlags::UNDEFINED | SymbolFlags::BINDING_LOCAL) {
                    globals.push((offset.try_into()?, name.unwrap_or_default()));
                }
            }
        }
    }
    Ok(globals)
}
