//! Opcodes, and what the grammar says about each.

use std::fmt;

use crate::generated::tables::{CORE, INSTRUCTIONS, OPCODE_ROWS, OPERANDS};
use crate::pool::{Run, Text, find_name};
use crate::{Availability, Operand};

/// An opcode. The constants leave out the prefix: `Op::Load` is `OpLoad`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Op(pub u16);

impl Op {
    /// The opcode's grammar, if it has one.
    #[inline]
    pub const fn info(self) -> Option<&'static Instruction> {
        if self.0 as usize >= OPCODE_ROWS.len() {
            return None;
        }
        let row = OPCODE_ROWS[self.0 as usize] as usize;
        if row < INSTRUCTIONS.len() { Some(&INSTRUCTIONS[row]) } else { None }
    }

    /// Its chapter in the specification.
    #[inline]
    pub const fn class(self) -> Class {
        match self.info() {
            Some(info) => info.class,
            None => Class::Unclassified,
        }
    }

    /// The opcode of a name or an alias, such as `OpLoad`.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(Self(INSTRUCTIONS[find_name(CORE.names, name)?].opcode))
    }

    /// All known opcodes, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        CORE.instructions.of(&INSTRUCTIONS).iter().map(|instruction| Self(instruction.opcode))
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.info() {
            Some(info) => f.write_str(info.name()),
            None => write!(f, "opcode {}", self.0),
        }
    }
}

impl fmt::Debug for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The chapter of the specification that describes an instruction. Many that extensions add have
/// none, but all types and all constants do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Class {
    /// In no chapter.
    Unclassified,
    /// `OpNop`, `OpUndef` and a few hints.
    Miscellaneous,
    /// Names, sources and lines.
    Debug,
    /// Decorations and their groups.
    Annotation,
    /// Extensions, imports and extended instructions.
    Extension,
    /// Capabilities, the memory model, entry points and their modes.
    ModeSetting,
    /// Types.
    TypeDeclaration,
    /// Constants and specialization constants.
    ConstantCreation,
    /// Variables, loads, stores and access chains.
    Memory,
    /// Functions, their parameters and calls.
    Function,
    /// Sampling, reading, writing and querying images.
    Image,
    /// Conversions and casts.
    Conversion,
    /// Building composites, and taking them apart.
    Composite,
    /// Arithmetic and linear algebra.
    Arithmetic,
    /// Shifts, masks and bit fields.
    Bit,
    /// Comparisons, boolean logic and selection.
    RelationalAndLogical,
    /// Differences between neighbouring invocations.
    Derivative,
    /// Labels, branches, merges and phis.
    ControlFlow,
    /// Atomic operations.
    Atomic,
    /// A geometry shader's output.
    Primitive,
    /// Control and memory barriers.
    Barrier,
    /// Operations that every invocation of a group must reach.
    Group,
    /// OpenCL's queues and events.
    DeviceSideEnqueue,
    /// OpenCL's pipes.
    Pipe,
    /// Subgroup operations among the active invocations.
    NonUniform,
    /// ARM's tensors.
    Tensor,
    /// ARM's graphs.
    Graph,
}

/// The grammar of a core instruction, or of one in an extended set.
#[derive(Debug)]
pub struct Instruction {
    name: Text,
    /// The opcode, or the number within its extended set.
    pub opcode: u16,
    /// Its chapter in the specification.
    pub class: Class,
    /// Whether the first operand is a result type.
    pub has_result_type: bool,
    /// Whether it defines an id.
    pub has_result: bool,
    operands: Run,
    /// What enables it.
    pub availability: Availability,
}

impl Instruction {
    pub(crate) const fn new(
        name: Text,
        opcode: u16,
        class: Class,
        (has_result_type, has_result): (bool, bool),
        operands: Run,
        availability: Availability,
    ) -> Self {
        Self { name, opcode, class, has_result_type, has_result, operands, availability }
    }

    /// The name, such as `OpLoad` or `Sqrt`.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    /// All operands, the result type and the result among them.
    #[inline]
    pub const fn operands(&self) -> &'static [Operand] {
        self.operands.of(&OPERANDS)
    }

    /// The operands after the result type and the result.
    #[inline]
    pub const fn arguments(&self) -> &'static [Operand] {
        self.operands().split_at(self.has_result_type as usize + self.has_result as usize).1
    }
}
