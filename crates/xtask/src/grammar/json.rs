//! The Khronos JSON grammars, as far as spirula reads them.

use std::path::Path;

use anyhow::Context;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Grammar {
    pub instructions: Vec<Instruction>,
    #[serde(default)]
    pub operand_kinds: Vec<Kind>,
}

#[derive(Deserialize)]
pub struct Instruction {
    pub opname: String,
    pub opcode: u32,
    pub class: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub operands: Vec<Operand>,
    #[serde(flatten)]
    pub availability: Availability,
}

#[derive(Deserialize)]
pub struct Operand {
    pub kind: String,
    pub quantifier: Option<String>,
    #[serde(default)]
    pub name: String,
}

#[derive(Deserialize)]
pub struct Availability {
    pub version: Option<String>,
    #[serde(rename = "lastVersion")]
    pub last_version: Option<String>,
    #[serde(default)]
    pub capabilities: Vec<String>,
    #[serde(default)]
    pub extensions: Vec<String>,
}

#[derive(Deserialize)]
pub struct Kind {
    pub kind: String,
    pub category: String,
    #[serde(default)]
    pub enumerants: Vec<Enumerant>,
}

#[derive(Deserialize)]
pub struct Enumerant {
    pub enumerant: String,
    #[serde(deserialize_with = "number_or_hex")]
    pub value: u32,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub parameters: Vec<Operand>,
    #[serde(flatten)]
    pub availability: Availability,
}

fn number_or_hex<'de, D: serde::Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    let value = serde_json::Value::deserialize(input)?;
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let parsed = match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => text.parse(),
    };
    parsed.map_err(serde::de::Error::custom)
}

impl Grammar {
    /// Reads a grammar, in order of value, with `prefix` before the names of its own operand kinds.
    pub fn read(path: &Path, prefix: &str) -> anyhow::Result<Self> {
        let read = || anyhow::Ok(serde_json::from_slice::<Self>(&std::fs::read(path)?)?);
        let mut grammar = read().with_context(|| format!("cannot read {}", path.display()))?;
        grammar.instructions.sort_by_key(|instruction| instruction.opcode);
        for kind in &mut grammar.operand_kinds {
            kind.enumerants.sort_by_key(|enumerant| enumerant.value);
            let operands = grammar.instructions.iter_mut().flat_map(|it| &mut it.operands);
            for operand in operands.filter(|operand| operand.kind == kind.kind) {
                operand.kind.insert_str(0, prefix);
            }
            kind.kind.insert_str(0, prefix);
        }
        Ok(grammar)
    }
}
