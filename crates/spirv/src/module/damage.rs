//! The ways in which an instruction can fail to match its grammar.

use std::fmt;

use spirula_grammar::{ExtInstSet, OperandKind};

use crate::{Id, InstId};

/// What is wrong with one instruction.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Damage {
    /// The instruction. If the fault [ends the module](Fault::ends_module), it is one past the last.
    pub inst: InstId,
    /// The word within the instruction at which the fault shows.
    pub word: usize,
    /// The fault.
    pub fault: Fault,
}

/// A way in which an instruction fails to match its grammar.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The word count is 0.
    ZeroWordCount,
    /// The word count reaches past the end of the module.
    Truncated {
        /// The word count.
        needed: usize,
        /// The words that are left.
        left: usize,
    },
    /// The grammar has no such opcode.
    UnknownOpcode(u32),
    /// The words end before the operand of this name.
    MissingOperand(&'static str),
    /// This many words follow the last operand.
    ExtraWords(usize),
    /// The operand kind has no such value or bit.
    UnknownEnumerant(OperandKind, u32),
    /// A string has no terminator.
    UnterminatedString,
    /// An id is 0.
    ZeroId,
    /// The result was already defined, at this instruction.
    Redefinition(Id, InstId),
    /// A literal's size depends on this type, which is no scalar type defined before it.
    NotANumberType(Id),
    /// The size of `OpSwitch`'s literals depends on this selector, which is no earlier integer.
    NotAnIntegerSelector(Id),
    /// An import names a set that is neither known nor non-semantic.
    UnknownSet(String),
    /// An extended instruction's set is no earlier `OpExtInstImport`.
    NotAnImport(Id),
    /// The set has no instruction with this number.
    UnknownExtInst(ExtInstSet, u32),
    /// An extended instruction's set is a damaged import.
    DamagedImport,
}

impl Fault {
    /// Whether the start of the next instruction is lost.
    pub fn ends_module(&self) -> bool {
        matches!(self, Self::ZeroWordCount | Self::Truncated { .. })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ZeroWordCount => f.write_str("the word count is 0, so no more can be read"),
            Self::Truncated { needed, left } => write!(
                f,
                "the module seems truncated: an instruction of {needed} words has only {left}"
            ),
            Self::UnknownOpcode(opcode) => write!(f, "unknown opcode {opcode}"),
            Self::MissingOperand(name) => {
                write!(f, "the instruction ends before its `{name}` operand")
            }
            Self::ExtraWords(1) => f.write_str("1 word follows the last operand"),
            Self::ExtraWords(count) => write!(f, "{count} words follow the last operand"),
            Self::UnknownEnumerant(kind, value) => write!(f, "{value} is no `{}`", kind.name()),
            Self::UnterminatedString => f.write_str("the string has no terminating NUL"),
            Self::ZeroId => f.write_str("0 is no valid id"),
            Self::Redefinition(id, _) => write!(f, "`{id}` is defined more than once"),
            Self::NotANumberType(id) => {
                write!(f, "expected an integer or floating-point scalar type, found `{id}`")
            }
            Self::NotAnIntegerSelector(id) => {
                write!(f, "expected an integer scalar value as the selector, found `{id}`")
            }
            Self::UnknownSet(name) => write!(f, "unknown extended instruction set {name:?}"),
            Self::NotAnImport(id) => {
                write!(f, "expected an earlier `OpExtInstImport`, found `{id}`")
            }
            Self::UnknownExtInst(set, number) => {
                write!(f, "`{}` has no instruction {number}", set.name())
            }
            Self::DamagedImport => f.write_str("the instruction's set is unknown"),
        }
    }
}
