//! What the dialect consists of: its operations, type constraints, enumerations and records.

mod arithmetic;
pub mod constraint;
pub mod decoration;
mod enumerants;
mod enumeration;
mod extended;
mod family;
mod group;
mod memory;
mod record;
mod structure;
mod syntax;

pub use constraint::{Constraint, TypeClass};
pub use enumeration::Enumeration;
pub use family::*;
pub use record::{Field, Presence, Record, Written};
use spirula_grammar::{ExtInstSet, Op};
use spirula_spirv::flow::is_terminator;

use crate::ir::{Name, Names};

/// The version of our own spelling, which a module that uses it states.
pub const OWN_VERSION: u32 = 1;
/// What the names of our own operations, types and attributes start with.
pub const OWN_PREFIX: &str = "spirula.";

/// Which operation: a family, and a name in it.
#[derive(Clone, Copy)]
pub struct Kind {
    pub family: &'static Family,
    pub name: Name,
}

impl Kind {
    /// `name` is as [`operations`] gives it.
    pub fn new(names: &mut Names, family: &'static Family, name: &str) -> Self {
        let is_builtin = name.starts_with("func.") || name.starts_with("builtin.");
        let prefix = if is_builtin { "" } else { "spirv." };
        Self { family, name: names.intern(&[prefix, name].concat()) }
    }

    /// The operation of this full name, such as `spirv.IAdd` or `spirula.OpDPdx`.
    pub fn named(names: &mut Names, name: &str) -> Option<Self> {
        if let Some(instruction) = name.strip_prefix(OWN_PREFIX) {
            return Some(Self::own(names, Op::from_name(instruction)?));
        }
        let short = name.strip_prefix("spirv.").unwrap_or(name);
        let (family, _) = operations().find(|operation| operation.1 == short)?;
        Some(Self::new(names, family, short)).filter(|kind| names.text(kind.name) == name)
    }

    /// Our own spelling of an instruction.
    pub fn own(names: &mut Names, op: Op) -> Self {
        let family = if is_terminator(op) { &structure::OWN_EXIT } else { &structure::OWN };
        Self { family, name: names.intern(&format!("{OWN_PREFIX}{op}")) }
    }
}

/// Whether an instruction declares a type.
pub fn is_type(op: Op) -> bool {
    op.info().is_some_and(|info| info.name().starts_with("OpType"))
}

/// Every operation but our own, with its name. Those of the dialect lack `spirv.`.
pub fn operations() -> impl Iterator<Item = (&'static Family, &'static str)> {
    let tables = [
        structure::FAMILIES,
        memory::FAMILIES,
        arithmetic::FAMILIES,
        extended::FAMILIES,
        group::FAMILIES,
    ];
    let families = tables.into_iter().flatten();
    families.flat_map(|family| family.names.split(' ').map(move |name| (family, name)))
}

/// The instruction that an operation stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Opcode {
    Core(Op),
    Extended(ExtInstSet, u32),
}

impl Opcode {
    /// Follows from the name: `spirv.KHR.AssumeTrue` is `OpAssumeTrueKHR`.
    pub fn of(name: &str) -> Option<Self> {
        if let Some(instruction) = name.strip_prefix(OWN_PREFIX) {
            return Op::from_name(instruction).map(Self::Core);
        }
        let name = name.strip_prefix("spirv.").unwrap_or(name);
        let (vendor, name) = name.split_once('.').unwrap_or(("", name));
        let set = match vendor {
            "GL" => ExtInstSet::GlslStd450,
            "CL" => ExtInstSet::OpenClStd,
            _ => return Op::from_name(&format!("Op{name}{vendor}")).map(Self::Core),
        };
        Some(Self::Extended(set, set.instruction_named(name)?.opcode.into()))
    }

    pub fn has_result(self) -> bool {
        match self {
            Self::Core(op) => op.info().is_some_and(|info| info.has_result),
            Self::Extended(..) => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dialect_has_306_operations() {
        let mut names = Names::default();
        let kinds: Vec<_> = operations().map(|it| Kind::new(&mut names, it.0, it.1)).collect();
        let mut all: Vec<_> = kinds.iter().map(|kind| names.text(kind.name)).collect();
        all.retain(|name| name.starts_with("spirv."));
        all.sort_unstable();
        all.dedup();
        assert_eq!(all.len(), 306);
    }

    #[test]
    fn every_instruction_has_an_opcode() {
        for (family, name) in operations() {
            let is_instruction = matches!(family.role, Role::Instruction | Role::Exit);
            assert!(!is_instruction || Opcode::of(name).is_some(), "{name}");
        }
    }
}
