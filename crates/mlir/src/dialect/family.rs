//! The vocabulary of the operation tables.

use super::{Constraint, Enumeration};
use crate::ir::Name;
use crate::verify::Check;

/// Operations that differ only in name and opcode.
pub struct Family {
    /// Separated by spaces, and without `spirv.`.
    pub names: &'static str,
    pub role: Role,
    /// The custom form after the name. The parser and the printer both follow it.
    pub syntax: &'static [Piece],
    /// Only the last can be optional or repeated.
    pub operands: &'static [Slot],
    pub result: Option<Slot>,
    /// In the order that the instruction has them.
    pub attributes: &'static [Inherent],
    /// What the verifier checks once the rest of this description holds.
    pub check: Option<Check>,
}

/// A family with nothing in it, for the tables to fill.
pub const BARE: Family = Family {
    names: "",
    role: Role::Instruction,
    syntax: &[Piece::Dictionary],
    operands: &[],
    result: None,
    attributes: &[],
    check: None,
};

/// What sets a family apart, where code must tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// One instruction, which the family's description covers in full.
    Instruction,
    /// Likewise, but it ends a block and has no successor.
    Exit,
    AddressOf,
    BlockWrite,
    Branch,
    BranchConditional,
    BuiltinCall,
    BuiltinCast,
    BuiltinFunction,
    BuiltinModule,
    BuiltinReturn,
    Constant,
    CopyMemory,
    EntryPoint,
    ExecutionMode,
    Function,
    GlobalVariable,
    Graph,
    GraphConstant,
    GraphEntryPoint,
    GraphOutputs,
    Loop,
    Merge,
    Module,
    /// Any instruction, in our own spelling.
    Own,
    /// Likewise, but it ends a block.
    OwnExit,
    ReferenceOf,
    ReplicatedConstant,
    Selection,
    SpecComposite,
    SpecConstant,
    SpecOperation,
    SpecReplicate,
    Store,
    Switch,
    Undefined,
    Variable,
    Yield,
}

impl Role {
    pub fn is_terminator(self) -> bool {
        use Role::*;
        matches!(self, Exit | OwnExit | BuiltinReturn | GraphOutputs | Merge | Yield)
            || self.is_branch()
    }

    pub fn is_branch(self) -> bool {
        matches!(self, Self::Branch | Self::BranchConditional | Self::Switch)
    }

    pub fn is_module(self) -> bool {
        matches!(self, Self::BuiltinModule | Self::Module)
    }

    pub fn is_function(self) -> bool {
        matches!(self, Self::BuiltinFunction | Self::Function | Self::Graph)
    }

    /// Whether its region cannot use the values around it.
    pub fn is_isolated(self) -> bool {
        self.is_module() || self.is_function()
    }

    pub fn has_region(self) -> bool {
        self.is_isolated() || matches!(self, Self::Loop | Self::Selection | Self::SpecOperation)
    }

    pub fn is_own(self) -> bool {
        matches!(self, Self::Own | Self::OwnExit)
    }
}

/// An operand or a result.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    pub accepts: Constraint,
    pub count: Count,
    pub tie: Tie,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Any,
}

/// How a type follows from another. The parser infers it so, and the verifier checks it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    Free,
    /// The type of this operand.
    Operand(u8),
    /// The type of the result.
    Result,
    Bool,
    I32,
    /// Booleans, in the shape of the first operand.
    Comparison,
    /// What the first operand points to.
    Pointee,
    /// What the result points to.
    ResultPointee,
    /// The component of the first operand.
    Component,
    /// The first member of the result.
    ResultMember,
    /// The image inside the first operand.
    Image,
    /// The part of the first operand that `indices` selects.
    Extracted,
}

pub const fn one(accepts: Constraint) -> Slot {
    tied(accepts, Tie::Free)
}

pub const fn tied(accepts: Constraint, tie: Tie) -> Slot {
    Slot { accepts, count: Count::One, tie }
}

/// A slot with the type of the first operand.
pub const fn same(accepts: Constraint) -> Slot {
    tied(accepts, Tie::Operand(0))
}

pub const fn optional(accepts: Constraint) -> Slot {
    Slot { count: Count::Optional, ..one(accepts) }
}

pub const fn many(accepts: Constraint) -> Slot {
    Slot { count: Count::Any, ..one(accepts) }
}

/// An attribute that belongs to an operation's definition. Any other is discardable.
#[derive(Debug, Clone, Copy)]
pub struct Inherent {
    pub key: Name,
    pub holds: Holds,
    pub required: bool,
    /// How many of the operation's operands come before it in the instruction.
    pub position: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Enum(Enumeration),
    /// An enumerant that the instruction takes as the id of a constant.
    EnumConstant(Enumeration),
    /// A power of two, which follows a memory access mask that has `Aligned`.
    Alignment,
    I32,
    I32Array,
    Bool,
    String,
    Symbol,
    Symbols,
    Type,
    FunctionType,
    Dictionaries,
    Requirements,
    Linkage,
    Anything,
}

pub const fn needs(key: Name, holds: Holds) -> Inherent {
    Inherent { key, holds, required: true, position: 0 }
}

pub const fn allows(key: Name, holds: Holds) -> Inherent {
    Inherent { required: false, ..needs(key, holds) }
}

impl Inherent {
    pub const fn after(self, position: u8) -> Self {
        Self { position, ..self }
    }
}

/// A step of a custom form. Numbers count operands, or else the family's attributes.
#[derive(Debug, Clone, Copy)]
pub enum Piece {
    /// A space, which means nothing to the parser.
    Space,
    /// `, `
    Comma,
    /// ` : `
    Colon,
    /// ` -> `
    Arrow,
    /// Any other text, printed as it is.
    Text(&'static str),
    /// Read if its first token is there, and printed if it has anything to show.
    Optional(&'static [Piece]),
    /// All operands, with commas.
    Operands,
    Operand(u8),
    OperandsFrom(u8),
    TypeOf(u8),
    TypesFrom(u8),
    ResultTypes,
    /// `(operand types) -> result types`
    FunctionType,
    /// The storage class of the first operand, in quotes.
    Storage,
    /// The type that the first operand points to.
    Pointee,
    /// `{...}`, with the attributes that no other piece shows.
    Dictionary,
    /// `bind(0, 1) built_in("Name") {...}`
    Decorations,
    /// An attribute in its usual spelling, but for an `i32`, which is a bare number.
    Attribute(u8),
    /// The items of an array, without brackets or types.
    List(u8),
    /// `<Enumerant>`
    Angled(u8),
    /// `"Enumerant"`
    Quoted(u8),
    /// `@name`
    SymbolName,
    Successor(u8),
    /// The whole form is written by hand, for the family's role.
    ByHand,
}

impl Family {
    /// The slot of the operand at `index`.
    pub fn operand(&self, index: usize) -> Option<&Slot> {
        self.operands.get(index).or(self.operands.last().filter(|slot| slot.count == Count::Any))
    }

    pub fn fewest_operands(&self) -> usize {
        let last_is_spare = self.operands.last().is_some_and(|slot| slot.count != Count::One);
        self.operands.len() - usize::from(last_is_spare)
    }

    pub fn is_inherent(&self, key: Name) -> bool {
        self.attributes.iter().any(|inherent| inherent.key == key)
    }
}
