//! The named constants: opcodes, enumerants, operand kinds, extensions and instruction sets.

use std::iter::once;

use super::json::{Grammar, Kind};
use super::{Registry, identifier};

pub fn source(registry: &Registry) -> String {
    let mut out = String::from("\nuse crate::Op;\nuse crate::newtype::*;\n");
    let kinds = registry.kinds().map(|kind| kind.kind.as_str());
    out += &enumeration("A kind of operand.", "OperandKind", kinds);
    out += &enumeration("A SPIR-V extension.", "Extension", registry.extensions());
    let sets = registry.sets.iter().map(|(name, _)| *name);
    out += &enumeration("An extended instruction set with a known grammar.", "ExtInstSet", sets);
    out += &opcodes("Op", &registry.core, "Op");
    for kind in registry.kinds() {
        out += &enumerants(kind);
    }
    for (name, grammar) in &registry.sets {
        out += &format!("\nextended_set!({name});");
        out += &opcodes(name, grammar, "");
    }
    out
}

fn enumeration<'a>(doc: &str, name: &str, variants: impl IntoIterator<Item = &'a str>) -> String {
    let variants: Vec<_> = variants.into_iter().collect();
    let list = |prefix: &str| -> String {
        variants.iter().map(|variant| format!("    {prefix}{variant},\n")).collect()
    };
    format!(
        "\n/// {doc}\n#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]\n\
         pub enum {name} {{\n{}}}\n\n\
         impl {name} {{\n    pub const ALL: [Self; {}] = [\n{}    ];\n}}\n",
        list(""),
        variants.len(),
        list("    Self::"),
    )
}

fn opcodes(name: &str, grammar: &Grammar, prefix: &str) -> String {
    let values = grammar.instructions.iter().flat_map(|instruction| {
        let names = once(&instruction.opname).chain(&instruction.aliases);
        names.map(|name| (name.strip_prefix(prefix).unwrap_or(name), instruction.opcode))
    });
    constants(name, values)
}

fn enumerants(kind: &Kind) -> String {
    let declare = match kind.category.as_str() {
        "ValueEnum" => "value_enum",
        "BitEnum" => "bit_enum",
        _ => return String::new(),
    };
    let values = kind.enumerants.iter().flat_map(|enumerant| {
        let names = once(&enumerant.enumerant).chain(&enumerant.aliases);
        names.map(|name| (name.as_str(), enumerant.value))
    });
    format!("\n{declare}!({});{}", kind.kind, constants(&kind.kind, values))
}

fn constants<'a>(owner: &str, values: impl Iterator<Item = (&'a str, u32)>) -> String {
    let lines = values.map(|(name, value)| {
        format!("    pub const {}: Self = Self({value});\n", identifier(name))
    });
    format!("\nimpl {owner} {{\n{}}}\n", lines.collect::<String>())
}
