//! The look-up tables. Rows refer to each other by position, so that they need no relocations.

use std::collections::HashMap;
use std::iter::once;

use super::Registry;
use super::json::{Availability, Grammar, Instruction, Kind, Operand};

/// A static array in the making. Equal runs of rows are stored once.
#[derive(Default)]
struct Table {
    rows: Vec<String>,
    runs: HashMap<Vec<String>, usize>,
}

impl Table {
    /// Adds rows, and returns the expression that refers to them.
    fn run(&mut self, rows: Vec<String>) -> String {
        let len = rows.len();
        let start = *self.runs.entry(rows).or_insert_with_key(|rows| {
            self.rows.extend_from_slice(rows);
            self.rows.len() - len
        });
        format!("Run({start}, {len})")
    }
}

#[derive(Default)]
struct Tables {
    text: Vec<String>,
    text_len: usize,
    text_starts: HashMap<String, usize>,
    capabilities: Table,
    extensions: Table,
    operands: Table,
    instructions: Table,
    enumerants: Table,
    names: Table,
}

impl Tables {
    fn text(&mut self, text: &str) -> String {
        let start = *self.text_starts.entry(text.to_owned()).or_insert_with(|| {
            self.text.push(format!("    {text:?},\n"));
            self.text_len += text.len();
            self.text_len - text.len()
        });
        format!("Text({start}, {})", text.len())
    }

    fn availability(&mut self, of: &Availability) -> String {
        let version = |text: Option<&str>| match text {
            None | Some("None") => "None".to_owned(),
            Some(number) => format!("Some(Version::V{})", number.replace('.', "_")),
        };
        let paths = |owner: &str, names: &[String]| -> Vec<_> {
            names.iter().map(|name| format!("{owner}::{name}")).collect()
        };
        format!(
            "Availability::new({}, {}, {}, {})",
            version(of.version.as_deref().or(Some("1.0"))),
            version(of.last_version.as_deref()),
            self.capabilities.run(paths("Capability", &of.capabilities)),
            self.extensions.run(paths("Extension", &of.extensions)),
        )
    }

    fn operands(&mut self, operands: &[Operand]) -> String {
        let rows = operands.iter().map(|operand| {
            let quantifier = match operand.quantifier.as_deref() {
                None => "One",
                Some("?") => "Optional",
                Some(_) => "Variadic",
            };
            let name = self.text(operand.name.replace('\'', "").lines().next().unwrap_or(""));
            format!("Operand::new(K::{}, {quantifier}, {name})", operand.kind)
        });
        let rows = rows.collect();
        self.operands.run(rows)
    }

    /// A run of `(name, position)`, in the order that `find_name` searches.
    fn names<'a>(&mut self, rows: impl Iterator<Item = (&'a String, &'a Vec<String>)>) -> String {
        let mut names: Vec<_> = (rows.enumerate())
            .flat_map(|(row, (name, aliases))| once(name).chain(aliases).map(move |it| (it, row)))
            .collect();
        names.sort_by_key(|&(name, _)| (name.len(), name));
        let rows =
            names.iter().map(|(name, row)| format!("({}, {row})", self.text(name))).collect();
        self.names.run(rows)
    }

    fn instructions(&mut self, grammar: &Grammar) -> String {
        let rows = grammar.instructions.iter().map(|it| {
            let class = class(it);
            let (name, operands) = (self.text(&it.opname), self.operands(&it.operands));
            let availability = self.availability(&it.availability);
            let has = |kind: &str| it.operands.iter().any(|operand| operand.kind == kind);
            let results = (has("IdResultType"), has("IdResult"));
            format!(
                "/* {} */ Instruction::new({name}, {}, Class::{class}, {results:?}, {operands}, {availability})",
                it.opname, it.opcode
            )
        });
        let rows = rows.collect();
        let names = self.names(grammar.instructions.iter().map(|it| (&it.opname, &it.aliases)));
        format!("SetRow {{ instructions: {}, names: {names} }}", self.instructions.run(rows))
    }

    fn kind(&mut self, kind: &Kind) -> String {
        let rows = kind.enumerants.iter().map(|it| {
            let (name, parameters) = (self.text(&it.enumerant), self.operands(&it.parameters));
            let availability = self.availability(&it.availability);
            format!(
                "/* {} */ Enumerant::new({name}, {}, {parameters}, {availability})",
                it.enumerant, it.value
            )
        });
        let rows = rows.collect();
        let names = self.names(kind.enumerants.iter().map(|it| (&it.enumerant, &it.aliases)));
        format!(
            "KindRow {{ name: {}, category: Category::{}, enumerants: {}, names: {names} }}",
            self.text(&kind.kind),
            kind.category,
            self.enumerants.run(rows)
        )
    }
}

/// The instruction's class. Types and constants are also told by name, as many have none.
fn class(instruction: &Instruction) -> String {
    let named = |prefix: &str| instruction.opname.starts_with(prefix);
    match instruction.class.as_deref() {
        _ if named("OpType") => "TypeDeclaration".to_owned(),
        _ if named("OpConstant") || named("OpSpecConstant") => "ConstantCreation".to_owned(),
        None | Some("@exclude" | "Reserved") => "Unclassified".to_owned(),
        Some(class) => class.replace("_and_", "And").replace(['-', '_'], ""),
    }
}

fn array(name: &str, element: &str, rows: &[String], per_line: usize) -> String {
    let lines: String =
        rows.chunks(per_line).map(|it| format!("    {},\n", it.join(", "))).collect();
    format!("\npub static {name}: [{element}; {}] = [\n{lines}];\n", rows.len())
}

/// For each opcode its row, or one past all rows.
fn opcode_rows(core: &Grammar) -> Vec<String> {
    let mut rows = Vec::new();
    for (row, instruction) in core.instructions.iter().enumerate() {
        rows.resize(instruction.opcode as usize, "!0".to_owned());
        rows.push(row.to_string());
    }
    rows
}

pub fn source(registry: &Registry) -> String {
    let mut tables = Tables::default();
    let core = tables.instructions(&registry.core);
    let sets: Vec<_> = registry.sets.iter().map(|(_, set)| tables.instructions(set)).collect();
    let kinds: Vec<_> = registry.kinds().map(|kind| tables.kind(kind)).collect();
    let extensions: Vec<_> = registry.extensions().iter().map(|name| tables.text(name)).collect();
    let generators: Vec<_> = (registry.generators.iter())
        .map(|(number, name)| format!("({number}, {})", tables.text(name)))
        .collect();
    [
        "\nuse crate::Quantifier::{One, Optional, Variadic};\n".to_owned(),
        "use crate::pool::{KindRow, Run, SetRow, Text};\n".to_owned(),
        "use crate::{OperandKind as K, *};\n".to_owned(),
        format!("\npub const CORE: SetRow = {core};\n"),
        array("SETS", "SetRow", &sets, 1),
        array("KINDS", "KindRow", &kinds, 1),
        array("INSTRUCTIONS", "Instruction", &tables.instructions.rows, 1),
        array("OPCODE_ROWS", "u16", &opcode_rows(&registry.core), 32),
        array("ENUMERANTS", "Enumerant", &tables.enumerants.rows, 1),
        array("OPERANDS", "Operand", &tables.operands.rows, 2),
        array("CAPABILITIES", "Capability", &tables.capabilities.rows, 2),
        array("EXTENSIONS", "Extension", &tables.extensions.rows, 2),
        array("NAMES", "(Text, u16)", &tables.names.rows, 4),
        array("EXTENSION_NAMES", "Text", &extensions, 4),
        array("GENERATORS", "(u16, Text)", &generators, 4),
        format!("\npub const TEXT: &str = concat!(\n{});\n", tables.text.concat()),
    ]
    .concat()
}
